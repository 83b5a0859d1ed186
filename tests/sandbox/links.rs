//! Nothing among the submissions leads the grader, or the sandbox, to files outside them.

use std::fs;
use std::os::unix::fs::symlink;

use super::setting;
use super::stage::Stage;
use crate::needs;

#[test]
fn a_link_among_the_submissions_is_never_followed_out_of_them() {
    needs!("gcc");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        // A compiler's complaint would quote it.
        let secret = stage.put("outside/1000.c", "#error the_secret\n");
        stage.hand_in("1000.c", "#include \"linked.h\"\n");
        let submissions = stage.site.root.join("submissions");
        fs::create_dir(submissions.join("bee")).unwrap();
        let links = [
            ("ant/linked.h", &secret),
            ("bee/1000.c", &secret),
            ("cricket", &stage.path("outside")),
        ];
        links
            .iter()
            .for_each(|(name, target)| symlink(target, submissions.join(name)).unwrap());
        for paths in [
            &[][..],
            &[
                "submissions/ant/1000.c",
                "submissions/bee/1000.c",
                "submissions/cricket",
            ],
        ] {
            let run = stage.grade(paths).gives("ant/1000.c", "CE");
            assert!(!run.to_string().contains("the_secret"), "{run}");
            for link in ["bee/1000.c", "cricket"] {
                assert_eq!(run.item("skipped", link)["code"], "symlink");
            }
        }
        fs::remove_file(submissions.join("ant/linked.h")).unwrap();
        fs::copy(&secret, submissions.join("ant/linked.h")).unwrap();
        stage.grade(&[]).says(&["the_secret"]);
    }
}

#[test]
fn a_script_cannot_widen_its_view_by_naming_an_interpreter() {
    for setting in setting::all() {
        let stage = Stage::new(setting);
        let answer = stage.path("course/problems/1000-sum/tests/1.ans");
        // As a toolchain, this would come with the `lib` folder beside it.
        let spy = stage.put(
            "course/submissions/spy",
            format!("#!/bin/sh\ncat {answer}\n"),
        );
        symlink(
            "../problems/1000-sum/tests",
            stage.path("course/submissions/lib"),
        )
        .unwrap();
        stage.hand_in("1000.sh", format!("#!{spy}\n"));
        let result = stage.grade(&[]).result("ant/1000.sh");
        assert_eq!(
            result["verdict"] == "AC",
            !setting.is_confined(),
            "{result:#}"
        );
    }
}
