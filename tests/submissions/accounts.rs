//! Each member and problem is graded, or handed in and not graded, or absent, in every report (H4, H5).

use super::fixture::{PYTHON, course, put, rows, tar_gz, verdicts};
use crate::needs;
use crate::support::{Run, SUM};

#[test]
fn what_cannot_be_graded_is_told_from_absence_in_every_report() {
    let site = course();
    site.write("banrye.toml", "members = [\"absent\"]\nmissing_toolchain = \"skip\"\n[languages.zz]\nextensions = [\"zz\"]\nrun = \"no-such-tool\"\n");
    let cases = [
        (
            "ruby",
            "ruby/sum.rb",
            "puts 3",
            "no language is set up for .rb",
        ),
        ("rar", "rar.rar", "Rar!", "a .rar archive is not opened"),
        (
            "seven",
            "seven/sum.7z",
            "7z",
            "it is damaged, or is no 7z file",
        ),
        ("book", "book/sum.ipynb", "{}", "a notebook is not run"),
        ("empty", "empty/sum.py", "", "holds no code"),
        ("tool", "tool/sum.zz", "1", "is not installed"),
        ("typo", "typo/smu.sh", SUM, "Did you mean sum?"),
        ("broken", "broken.zip", "no zip", "cannot be unpacked"),
        (
            "half",
            "half/sum/add.c",
            "int add(int a) { return a; }",
            "only defines functions",
        ),
        ("paper", "paper/sum.pdf", "%PDF", "not a program"),
    ];
    cases
        .iter()
        .for_each(|(_, path, content, _)| _ = site.write(&format!("submissions/{path}"), content));
    put(
        &site,
        "submissions/ant",
        &[("sum.sh", SUM), ("sum.pdf", "%PDF")],
    );
    let mut command = site.command(&[
        "grade",
        "--json",
        "a.json",
        "--csv",
        "a.csv",
        "--html",
        "a.html",
        "--markdown",
        "a.md",
        "--junit",
        "a.xml",
    ]);
    let run = Run::of(command.env("GITHUB_ACTIONS", "true"))
        .exits(0)
        .says(&["? handed in, not graded", "- not submitted"]);
    let line = |text: &str, member: &str| {
        text.lines()
            .find(|line| line.trim_start_matches(['"', '|', ' ']).starts_with(member))
            .unwrap()
            .to_owned()
    };
    let (csv, markdown) = (site.read("a.csv"), site.read("a.md"));
    for (member, path, _, reason) in cases {
        assert!(
            line(&run.stdout, member).contains('?') && line(&markdown, member).contains("**?**"),
            "{member}\n{run}"
        );
        assert!(
            line(&csv, member).contains("sum: handed in, not graded")
                && line(&csv, member).contains(reason),
            "{csv}"
        );
        for report in [
            &run.stdout,
            &markdown.replace('\\', ""),
            &site.read("a.html"),
            &site.read("a.xml"),
            &site.read("a.json"),
        ] {
            assert!(report.contains(reason), "{member}\n{report}");
        }
        assert!(
            run.stdout
                .contains(&format!("::warning file=submissions/{path},")),
            "{run}"
        );
    }
    assert!(!line(&run.stdout, "absent").contains('?') && line(&csv, "absent").ends_with("\"\""));
    assert!(!run.stdout.contains("ant/sum.pdf"), "{run}");
    let merged = site.run(&["merge", "a.json", "--json", "-", "--csv", "b.csv"]);
    assert_eq!(site.read("b.csv"), csv);
    assert!(rows(&merged, "skipped", &["member", "problem"]).contains(&"ruby sum".to_owned()));
}

#[test]
fn a_broken_problem_keeps_its_column_and_a_report_on_one_member_names_no_other() {
    let site = course();
    site.write("problems/other/tests/1.ans", "1\n");
    put(
        &site,
        "submissions",
        &[
            ("ant/sum.sh", SUM),
            ("ant/other.sh", SUM),
            ("bee/sum.sh", SUM),
            ("bee/private.pdf", ""),
        ],
    );
    let run = site
        .run(&["grade", "--csv", "-"])
        .exits(2)
        .says(&["\"other\",\"sum\"", "other: handed in, not graded"]);
    assert_eq!(run.stdout.matches("handed in").count(), 1);
    assert!(!site.grade(&["-m", "ant"]).stdout.contains("bee"));
}

#[test]
fn a_source_with_txt_added_and_a_tar_file_are_graded() {
    needs!("python3");
    let site = course();
    put(
        &site,
        "submissions/ant",
        &[
            ("sum.py.txt", "from helper import *\n"),
            ("helper.py.txt", PYTHON),
        ],
    );
    site.write(
        "submissions/bee.tar.gz",
        tar_gz(&[("./sum.py", PYTHON), ("./._sum.py", "junk")]),
    );
    site.write("submissions/cat/sum.TGZ", tar_gz(&[("main.py", PYTHON)]));
    assert_eq!(
        verdicts(&site.grade(&[]).exits(0)),
        ["ant AC", "bee AC", "cat AC"]
    );
}

#[test]
fn no_guess_overrules_a_named_file_or_an_exact_path() {
    needs!("python3", "gcc");
    let site = crate::support::Site::new();
    site.test("hello", "1", "", "Hello\n");
    let harness = "def solution(name):\n    print(name)\nsolution('Hello')\n";
    let files = [
        ("submissions/ant/hello.py", harness),
        ("submissions/bee/hello/Main.py", harness),
        (
            "submissions/cat/hello/mine.py",
            "def solution():\n    print('Hello')\nsolution()\n",
        ),
        ("submissions/dog/hello.c", "int hello(void) { return 0; }\n"),
        ("loose.py", harness),
    ];
    put(&site, ".", &files);
    let run = site.grade(&[]).says(&["only defines functions"]);
    assert_eq!(verdicts(&run), ["ant AC", "bee AC", "cat AC", "dog CE"]);
    site.grade(&["loose.py", "-p", "hello"]).exits(0);
}

#[test]
fn a_members_name_that_is_nearly_a_listed_ones_gets_a_suggestion() {
    let site = course();
    site.write("banrye.toml", "members = [\"cricket\", \"beetle\"]\n");
    put(
        &site,
        "submissions",
        &[
            ("criket/sum.sh", SUM),
            ("beetle/sum.sh", SUM),
            ("beetles/sum.sh", SUM),
        ],
    );
    let run = site.grade(&[]).exits(0).says(&["did you mean `cricket`"]);
    assert_eq!(
        rows(&run, "warnings", &["path"]),
        ["submissions/criket/sum.sh"]
    );
}

#[test]
fn a_function_for_no_known_problem_is_not_told_to_read_its_input() {
    let site = course();
    put(
        &site,
        "submissions",
        &[
            ("ant/answer.py", "def solution(a):\n    return a\n"),
            ("ant/sum.sh", SUM),
        ],
    );
    let reason = site.grade(&[]).item("skipped", "answer.py")["reason"].to_string();
    assert!(
        reason.contains("no known problem that calls them") && !reason.contains("input"),
        "{reason}"
    );
}
