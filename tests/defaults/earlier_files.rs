//! A rerun loses neither what somebody typed into a report, nor a good report to a failed run.

use crate::support::{DIFFERENCE, Run, SUM, Site};

type Breakage = fn(&Site);

/// Each flag with its destination, and a file that it writes.
const REPORTS: [(&str, &str); 7] = [
    ("--csv=out/a.csv", "out/a.csv"),
    ("--lms=out/b.csv", "out/b.csv"),
    ("--markdown=out/a.md", "out/a.md"),
    ("--html=out/a.html", "out/a.html"),
    ("--junit=out/a.xml", "out/a.xml"),
    ("--json=out/a.json", "out/a.json"),
    ("--feedback=out/pages", "out/pages/ant.html"),
];

fn course() -> Site {
    let site = Site::with_sum();
    site.write(
        "banrye.toml",
        "[[assignments]]\nname = 'hw'\nproblems = ['1000']\n",
    );
    site.write("class.csv", "Name\nant\nbee\n");
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/1000.sh", DIFFERENCE);
    site
}

fn grade(site: &Site) -> Run {
    let flags = REPORTS.map(|(flag, _)| flag);
    site.run(&[&["grade", "-a", "hw", "--roster", "class.csv"][..], &flags].concat())
}

fn files() -> impl Iterator<Item = &'static str> {
    REPORTS.into_iter().map(|(_, file)| file)
}

#[test]
fn a_report_that_was_edited_is_kept_and_one_that_was_not_is_replaced() {
    let site = course();
    grade(&site).exits(1);
    site.write("submissions/bee/1000.sh", SUM);
    let run = grade(&site).exits(0);
    assert!(!run.stderr.contains("kept"), "{run}");

    for round in 1..=2 {
        let edited: Vec<_> = files().map(|file| site.read(file) + "\n").collect();
        for (file, content) in files().zip(&edited) {
            site.write(file, content);
        }
        grade(&site).says(&[&format!("kept as b.kept-{round}.csv")]);
        for (file, content) in files().zip(&edited) {
            assert_eq!(
                &site.read(&file.replace('.', &format!(".kept-{round}."))),
                content
            );
        }
    }
}

#[test]
fn an_edit_outlasts_the_cache() {
    let site = course();
    grade(&site);
    let edited = site.read("out/b.csv").replace("33.33", "60");
    site.write("out/b.csv", &edited);
    site.run(&["cache", "--clear"]).exits(0);
    grade(&site);
    assert_eq!(site.read("out/b.kept-1.csv"), edited);
}

#[test]
fn a_run_that_fails_leaves_the_earlier_reports_and_names_its_cause_once() {
    let failures: [(&str, Breakage); 2] = [
        ("soon", |site| {
            _ = site.write("problems/1000-sum/problem.toml", "time_limit = 'soon'\n")
        }),
        ("toolchain fails", |site| {
            let language =
                "[languages.shell]\nextensions = ['sh']\nrun = 'false'\nself_test = 'echo 42'\n";
            site.write("banrye.toml", site.read("banrye.toml") + language);
        }),
    ];
    for (cause, fail) in failures {
        let site = course();
        grade(&site);
        let earlier: Vec<_> = files().map(|file| site.read(file)).collect();
        fail(&site);
        let run = grade(&site).exits(2).says(&["out/b.csv is left as it was"]);
        assert_eq!(run.stderr.matches(cause).count(), 1, "{run}");
        assert_eq!(
            files().map(|file| site.read(file)).collect::<Vec<_>>(),
            earlier
        );
    }
}
