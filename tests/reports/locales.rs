//! Results hold no language, so one grading can be shown in English or in Korean.

use crate::support::{DIFFERENCE, Site};

fn site() -> Site {
    let site = Site::with_sum();
    site.write("problems/1000-sum/tests/3.ans", "");
    site.write("problems/1000-sum/tests/3.in", "0 0\n");
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    site.write("submissions/bee/1000.sh", "#!/bin/sh\nexit 3\n");
    site.write("submissions/bee/notes.pdf", "%PDF");
    site
}

#[test]
fn a_grading_in_another_language_runs_nothing_again() {
    let site = site();
    site.grade(&[]);
    let korean = site.grade(&["--locale", "ko"]).result("ant/1000.sh");
    assert_eq!(korean["cached"], true);
    assert!(
        korean["message"].as_str().unwrap().contains("정답은 `3`"),
        "{korean:#}"
    );
}

#[test]
fn a_saved_report_is_shown_in_either_language_as_if_it_were_graded_in_it() {
    let site = site();
    site.grade(&[]);
    for (saved, shown) in [("en", "ko"), ("ko", "en")] {
        site.run(&["grade", "--json", "saved.json", "--locale", saved])
            .exits(1);
        for format in ["--json", "--markdown", "--junit", "--csv", "--html"] {
            let graded = site
                .run(&["grade", format, "-", "--locale", shown])
                .exits(1);
            let merged = site
                .run(&["merge", "saved.json", format, "-", "--locale", shown])
                .exits(1);
            assert!(
                graded.stdout == merged.stdout,
                "{format} in {shown}:\n{graded}\n{merged}"
            );
        }
    }
}
