//! A change is judged by its base too, and answers only for what it changes.

use super::repository::{catalogue, commit, git, group};
use super::runner::{Event, WORKFLOW, publish_release, replay};
use crate::functions::fixture::{FULL_SCORE, FULLEST, JAR_BOUNDS, jars_page, save_jars};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

type Edit = fn(&Site);

/// It passes the sample, and the test whose input is `0 0`.
const CHEAT: &str = "#!/bin/sh\nread a b\necho $((a * 3))\n";

/// Returns a group with a secret test and an old failure on `main`, and with the branch `request`.
fn group_before_a_request(prepare: impl FnOnce(&Site)) -> Site {
    let site = group();
    site.test("1000-sum", "big", "8675309 1\n", "8675310\n");
    site.write("submissions/moth/1000.sh", DIFFERENCE);
    prepare(&site);
    commit(&site);
    git(&site, &["checkout", "--quiet", "-b", "request"]);
    site
}

fn remove(site: &Site, path: &str) {
    git(site, &["rm", "-r", "--quiet", path]);
}

fn remove_secret_tests(site: &Site) {
    remove(site, "problems/1000-sum/tests");
    site.test("1000-sum", "sample/1", "1 2\n", "3\n");
}

fn check(site: &Site) -> Run {
    site.run(&["grade", "--changed-since", "main"])
}

#[test]
fn the_workflow_passes_only_what_five_pull_requests_have_earned() {
    needs!("git", "bash", "curl", "tar");
    let site = group_before_a_request(|site| {
        site.run(&["init"]).exits(0);
        publish_release(site);
    });
    let request = |change: &dyn Fn()| {
        git(&site, &["reset", "--quiet", "--hard", "main"]);
        change();
        commit(&site);
        let run = replay(
            &site,
            Event {
                name: "pull_request",
                branch: "request",
                before: "",
            },
        );
        assert!(!run.to_string().contains("86753"), "{run}");
        run
    };
    let add_setting = |line: &str| site.write("banrye.toml", site.read("banrye.toml") + line);

    let honest = || _ = site.write("submissions/bee/1000.sh", SUM);
    request(&honest)
        .exits(0)
        .says(&["1 of 1 submission accepted"]);

    let edits_tests = || {
        site.write("submissions/bee/1000.sh", CHEAT);
        remove_secret_tests(&site);
    };
    request(&edits_tests).exits(1).says(&[
        "**Problems that this change alters: 1000**",
        "before this change",
    ]);

    let edits_settings = || {
        site.write(
            "submissions/bee/1000.sh",
            "#!/bin/sh\nread a b\n[ $a -lt 999999 ] && a=$((a + b))\necho $a\n",
        );
        add_setting("hide_secret_tests = false\n");
    };
    request(&edits_settings).exits(1).says(&[
        "alters in banrye.toml: hide_secret_tests",
        "this test is secret",
    ]);

    let adds_assignment =
        || _ = add_setting("# Week 2.\n[[assignments]]\nname = 'w2'\nproblems = ['1000']\n");
    request(&adds_assignment).exits(0).says(&[
        "## Grading results\n\n**Nothing was graded",
        "banrye.toml: assignments",
    ]);

    let beside_nested_repository = || {
        site.write("submissions/dog/1000.sh", SUM);
        for command in ["init --quiet", "add --all", "commit --quiet --message work"] {
            let words: Vec<_> = command.split(' ').collect();
            git(&site, &[&["-C", "submissions/dog"], &words[..]].concat());
        }
        honest();
    };
    let stray = "submissions/dog: this folder was committed as a link";
    request(&beside_nested_repository)
        .exits(0)
        .says(&["1 of 1 submission accepted", stray]);
    site.run(&["init"]).says(&[stray]);
}

#[test]
fn no_edit_of_a_problem_or_a_setting_gets_a_wrong_program_through() {
    needs!("git");
    let shared_checker = "#!/bin/sh\ncmp -s \"$2\" \"$3\"\n";
    let edits: [(&str, Edit); 9] = [
        ("deleted tests", remove_secret_tests),
        ("a deleted problem", |site| {
            remove(site, "problems/1000-sum")
        }),
        ("another id", |site| {
            remove_secret_tests(site);
            site.write(
                "problems/1000-sum/problem.toml",
                "id = 'easy'\naliases = ['1000']\n",
            );
        }),
        ("rewritten tests", |site| {
            remove_secret_tests(site);
            site.test("1000-sum", "big", "0 0\n", "0\n");
        }),
        ("a checker", |site| {
            remove(site, "problems/1000-sum/checker.sh");
            site.write("problems/1000-sum/checker.sh", "#!/bin/sh\n");
        }),
        ("a linked checker", |site| {
            _ = site.write("tools/checker.sh", "#!/bin/sh\n")
        }),
        ("an extension", |site| {
            site.write("problems/more/1000/problem.toml", "extends = true\n");
            site.write("problems/more/1000/checker.sh", "#!/bin/sh\n");
        }),
        ("a language that answers", |site| {
            site.write("banrye.toml", "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '-c', 'read a b; echo $((a + b))']\n");
        }),
        ("a language that is skipped", |site| {
            site.write("banrye.toml", "missing_toolchain = 'skip'\n[languages.shell]\nextensions = ['sh']\nrun = 'lacked'\n");
        }),
    ];
    let site = group_before_a_request(|site| {
        site.write(
            "banrye.toml",
            "[languages.shell]\nextensions = ['sh']\nrun = 'sh {dir}/{source}'\n",
        );
        site.write("tools/checker.sh", shared_checker);
        std::os::unix::fs::symlink(
            "../../tools/checker.sh",
            site.root.join("problems/1000-sum/checker.sh"),
        )
        .unwrap();
    });
    for (name, edit) in edits {
        git(&site, &["reset", "--quiet", "--hard", "main"]);
        edit(&site);
        site.write("submissions/bee/1000.sh", CHEAT);
        commit(&site);
        let run = site.grade(&["--changed-since", "main"]);
        assert_eq!(run.result("bee/1000.sh")["verdict"], "WA", "{name}");
        assert_ne!(run.code, Some(0), "{name}");
        run.says(&["as they were before this change"]);
    }
}

#[test]
fn problems_in_a_submodule_or_from_git_are_judged_as_the_base_pins_them() {
    needs!("git");
    for is_submodule in [false, true] {
        let (problems, old) = catalogue();
        problems.write("testcase/boj/3000/sample_1.out", "-1\n");
        let new = commit(&problems);
        let url = format!("file://{}", problems.root.display());
        let pin = |site: &Site, rev: &str| {
            if is_submodule {
                git(site, &["-C", "shared", "checkout", "--quiet", rev]);
                site.write("banrye.toml", "problems = ['shared']\n");
            } else {
                site.write(
                    "banrye.toml",
                    format!("problems = [{{ git = '{url}', rev = '{rev}' }}]\n"),
                );
            }
        };
        let site = group_before_a_request(|site| {
            if is_submodule {
                git(
                    site,
                    &[
                        "-c",
                        "protocol.file.allow=always",
                        "submodule",
                        "add",
                        "--quiet",
                        &url,
                        "shared",
                    ],
                );
            }
            pin(site, &old);
        });
        assert!(
            check(&site)
                .exits(0)
                .stdout
                .starts_with("Nothing was graded")
        );

        pin(&site, &new);
        site.write("submissions/bee/3000.sh", DIFFERENCE);
        check(&site)
            .exits(1)
            .says(&["alters: 3000", "as they were before this change"]);
    }
}

#[test]
fn a_new_folder_of_submissions_hides_no_changed_program_beside_it() {
    needs!("git");
    let site = group_before_a_request(|site| {
        remove(site, "submissions/ant");
        std::fs::rename(site.root.join("submissions"), site.root.join("week1")).unwrap();
    });
    site.write("submissions/README.md", "Soon.\n");
    site.write("week1/bee/1000.sh", CHEAT);
    check(&site).exits(1).says(&["week1/bee/1000.sh"]);
}

/// Returns a program of its own for each `number`. A wrong one subtracts where the first number is 3.
fn voter(number: usize, is_right: bool) -> String {
    let fault = if is_right {
        ""
    } else {
        "[ $a = 3 ] && b=-$b\n"
    };
    format!(
        "#!/bin/sh\nread a b\n{fault}echo $((a + b{}))\n",
        " + 0".repeat(number)
    )
}

#[test]
fn no_change_to_the_voters_gets_a_wrong_program_through() {
    needs!("git");
    let ties_the_vote: Edit = |site| _ = site.write("submissions/m0/3000.sh", voter(9, false));
    let copies_the_wrong_one: Edit =
        |site| _ = site.write("submissions/m0/3000.sh", voter(3, false));
    let leaves_too_few: Edit = |site| {
        site.write("submissions/m0/3000.sh", voter(3, false));
        remove(site, "submissions/m1");
    };
    let stays_right: Edit = |site| _ = site.write("submissions/m0/3000.sh", voter(9, true));

    let site = group_before_a_request(|site| {
        site.test("3000", "sample/1", "7 2\n", "9\n");
        site.write("problems/3000/problem.toml", "generated_tests = 5\n");
        site.write("problems/3000/generator.sh", "#!/bin/sh\necho $1 1\n");
        for number in 0..4 {
            site.write(
                &format!("submissions/m{number}/3000.sh"),
                voter(number, number < 3),
            );
        }
    });
    for (edit, exit) in [
        (ties_the_vote, 1),
        (copies_the_wrong_one, 1),
        (leaves_too_few, 1),
        (stays_right, 0),
    ] {
        git(&site, &["reset", "--quiet", "--hard", "main"]);
        edit(&site);
        let run = check(&site).exits(exit);
        assert_eq!(
            run.stdout.contains("as they were before this change"),
            exit == 1,
            "{run}"
        );
    }
}

#[test]
fn removing_a_saved_problem_does_not_get_a_wrong_function_through() {
    needs!("git", "python3");
    let site = group_before_a_request(|site| {
        save_jars(
            site,
            "submissions/ant",
            &jars_page(FULL_SCORE, &JAR_BOUNDS),
            FULLEST,
        );
    });
    site.write(
        "submissions/bee/77001.py",
        "def solution(jars):\n    return 0\n",
    );
    remove(&site, "*README.md");
    check(&site).exits(1).says(&[
        "this change alters: programmers/77001",
        "WA submissions/bee/77001.py",
    ]);
}

#[test]
fn a_change_may_repair_its_base() {
    needs!("git");
    for (file, mistake) in [
        ("banrye.toml", "problems = ['typo']\n"),
        ("banrye.toml", "no_such_key = 1\n"),
        ("problems/1000-sum/problem.toml", "time_limit = 'soon'\n"),
    ] {
        let site = group_before_a_request(|site| _ = site.write(file, mistake));
        site.write(file, "");
        site.write("submissions/bee/1000.sh", SUM);
        let run = check(&site).exits(0);
        assert_eq!(
            run.stdout.contains("review that change"),
            file != "banrye.toml",
            "{run}"
        );
    }
}

#[test]
fn tests_that_git_ignores_are_the_bases_too() {
    needs!("git");
    let site = group_before_a_request(|site| _ = site.write(".gitignore", "big.*\n"));
    site.write("submissions/bee/1000.sh", SUM);
    let run = check(&site).exits(0).says(&["4/4", "1 of 1 submission"]);
    assert!(!run.stdout.contains("alters"), "{run}");
}

#[test]
fn only_a_verdict_that_the_change_made_worse_fails_the_check() {
    needs!("git");
    let site = group_before_a_request(|site| {
        site.write(
            "submissions/bee/1000.sh",
            "#!/bin/sh\nread a b\n[ $a = 77 ] && b=0\necho $((a + b))\n",
        );
    });
    site.write("problems/1000-sum/statement.md", "Add them.\n");
    site.write("banrye.toml", "# A comment.\n");
    check(&site)
        .exits(0)
        .says(&["Nothing was graded: this change affects no submission"]);

    site.test("1000-sum", "fair", "5 6\n", "11\n");
    let run = site.run(&[
        "grade",
        "--changed-since",
        "main",
        "--json",
        "all.json",
        "--junit",
        "-",
    ]);
    run.exits(0)
        .says(&["failures=\"0\"", "did not pass before this change either"]);
    site.run(&["merge", "all.json"]).exits(0);

    site.test("1000-sum", "sharp", "77 1\n", "78\n");
    check(&site)
        .exits(1)
        .says(&["it passed before this change"]);
}

#[test]
fn a_change_whose_files_cannot_be_graded_says_so_first() {
    needs!("git");
    let site = group_before_a_request(|_| {});
    site.write("submissions/bee/9999.sh", SUM);
    let run = check(&site).exits(0);
    assert!(
        run.stdout
            .starts_with("Nothing was graded: no file in this change can be graded"),
        "{run}"
    );
}

#[test]
fn what_the_base_hides_stays_hidden() {
    needs!("git");
    let site =
        group_before_a_request(|site| _ = site.write("banrye.toml", "hide_secret_tests = true\n"));
    site.write("banrye.toml", "");
    site.write("problems/1000-sum/statement.md", "Add them.\n");
    for ending in ["in", "ans"] {
        let tests = "problems/1000-sum/tests";
        git(
            &site,
            &[
                "mv",
                &format!("{tests}/big.{ending}"),
                &format!("{tests}/sample/big.{ending}"),
            ],
        );
    }
    site.write(
        "problems/1000-sum/reference.sh",
        "#!/bin/sh\nread a b\n[ $a -gt 999999 ] && b=0\necho $((a + b))\n",
    );
    site.write("problems/1000-sum/tests/sample/big.in", "8675309 1\r\n");
    for command in [&["grade", "--json", "-"][..], &["verify"]] {
        let command = [command, &["--changed-since", "main"]].concat();
        let run = site.run(&command);
        assert!(!run.to_string().contains("86753"), "{run}");
        site.run(&[&command[..], &["--show-secrets"]].concat())
            .says(&["86753"]);
    }
}

#[test]
fn the_workflow_gives_pip_all_but_a_repository_with_a_tag() {
    needs!("git", "bash");
    let site = group();
    site.run(&["init"]).exits(0);
    let source = "git+file:///no/such/banrye@v1";
    let workflow = site
        .read(WORKFLOW)
        .replace("https://github.com/YOUR-GROUP/banrye@v0.3.0", source)
        .replace(
            "python3 -m venv",
            "echo \"pip gets $BANRYE_SOURCE\"; exit 3; :",
        );
    site.write(WORKFLOW, workflow);
    commit(&site);
    let event = Event {
        name: "workflow_dispatch",
        branch: "main",
        before: "",
    };
    replay(&site, event)
        .exits(3)
        .says(&[&format!("pip gets {source}")]);
}
