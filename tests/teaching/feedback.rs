//! Each member's page holds their own work, and nothing else.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fixture::{ECHO, course, exception};
use crate::support::{DIFFERENCE, SUM, Site, zip};

/// Ways to fail that quote the input, the member's own marker `@`, or a path.
const PROGRAMS: [(&str, &str); 9] = [
    ("sh", "#!/bin/sh\ncat # @\n"),
    ("sh", "#!/bin/sh\ncat; echo @\n"),
    (
        "sh",
        "#!/bin/sh\nread a; [ $a = open ] && echo $a || echo $a @\n",
    ),
    ("sh", "#!/bin/sh\necho $0 $PWD @; cat >&2; exit 1\n"),
    ("py", "import json\njson.loads(input())  # @\n"),
    (
        "py",
        "a = input()\nprint(a) if a == 'open' else __import__(a)  # @\n",
    ),
    ("py", "print(input() @\n"),
    ("pdf", "@"),
    ("zip", "@"),
];

fn markers(member: usize) -> [String; 5] {
    ["NAME", "98765", "FILE", "TEXT", "REASON"]
        .map(|kind| format!("{kind}{member}{member}{member}"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_page_holds_another_member_a_secret_test_or_a_path(
        work in prop::collection::vec(prop::collection::vec(0..PROGRAMS.len(), 1..3), 3..6),
        locale in prop::sample::select(vec!["en", "ko"]),
        hides in any::<bool>(),
        fault in 0..4,
    ) {
        if !crate::support::has("python3") {
            return Ok(());
        }
        let site = Site::new();
        site.test("p", "sample/1", "open\n", "open\n");
        site.test("p", "SECRETNAME", "SECRET\n", "SECRET\n");
        site.test("p", "2", "S\n", "SECRETANSWER\n");
        if fault == 0 {
            site.write("problems/p/checker.sh", "#!/bin/sh\ncmp -s $2 $3 && exit; cat $1 $2 $3 >&2; echo $0 SECRETCHECKER >&2; exit 9\n");
        }
        let (mut entries, mut settings) = (Vec::new(), format!("hide_secret_tests = {hides}\n[[assignments]]\nname = 'w'\nproblems = 'p'\n"));
        for (member, programs) in work.iter().enumerate() {
            let [name, id, file, text, reason] = markers(member);
            for (at, &program) in programs.iter().enumerate() {
                let (ending, content) = PROGRAMS[program];
                entries.push((format!("{name}_{id}_assignsubmission_file/p_{at}_{file}.{ending}"), content.replace('@', &text)));
            }
            settings += &exception(&name, "score = 5").replace("agreed", &reason);
        }
        site.write("banrye.toml", settings);
        let download = site.write("../downloads/class.zip", zip(&entries));
        let flags = ["-a", "w", "--locale", locale, "--show-secrets", "--feedback", "out", download.to_str().unwrap()];
        let report = site.grade(&flags).stdout;
        prop_assert!(report.contains("SECRET") || !report.contains("\"failure\""), "the teacher's report keeps everything");
        for member in 0..work.len() {
            let [name, .., reason] = markers(member);
            let page = site.read(&format!("out/{name}.html"));
            prop_assert!(page.contains(&name) && page.contains(&reason));
            let others = (0..work.len()).filter(|other| *other != member).flat_map(markers);
            let places = [site.top.to_str().unwrap(), "class.zip", "SECRET", "/lib/python", "show-secrets"].map(str::to_owned);
            for marker in others.chain(places) {
                let around = page.find(&marker).map(|at| &page[page.floor_char_boundary(at - 80)..page.ceil_char_boundary(at + 80)]);
                prop_assert_eq!(around, None);
            }
        }
    }
}

#[test]
fn a_page_shows_the_failing_sample_though_a_secret_test_is_smaller() {
    let site = course("");
    site.test("1000-sum", "sample/1", "1000 2000\n", "3000\n");
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    let report = site
        .grade(&["--feedback", "out"])
        .exits(1)
        .result("1000.sh");
    assert_eq!(report["failure"]["input"]["text"], "20 22\n");
    let page = site.read("out/ant.html");
    assert!(page.contains("1000 2000") && page.contains("-1000") && !page.contains("20 22"));
}

#[test]
fn every_member_gets_a_file_of_their_own_whatever_they_are_called() {
    let site = course("");
    let long = "가".repeat(120);
    let names = [
        "../up",
        "a/b",
        "a:b",
        "a_b",
        "Ant",
        "ant",
        "CON",
        ".",
        "-rf",
        &format!("{long}1"),
        &format!("{long}2"),
    ];
    site.write("banrye.toml", format!("members = {names:?}"));
    site.write("submissions/ant/echo.sh", ECHO);
    site.run(&["grade", "--feedback", "out"]).exits(0);
    let files = site
        .root
        .join("out")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let files: std::collections::BTreeSet<_> = files.map(|name| name.to_lowercase()).collect();
    assert_eq!(files.len(), names.len());
    assert!(
        files
            .iter()
            .all(|name| !name.starts_with(['.', '-']) && !name.contains(':') && name != "con.html"),
        "{files:?}"
    );
    assert!(site.read("out/a_b.html").contains("<h1>a_b:"));
    site.write("out/a_b.html", "my own notes");
    site.run(&["grade", "--feedback", "out"])
        .exits(2)
        .says(&["a_b.html"]);
}

#[test]
fn a_report_of_one_member_names_no_classmate_and_no_folder() {
    let site = course("");
    let file =
        |student, name, content| (format!("{student}_assignsubmission_file/{name}"), content);
    let entries = [
        file("ant_1", "1000.sh", SUM),
        file("ant_1", "a.pdf", ""),
        file("OTHER_2", "1000.sh", SUM),
    ];
    let entries = [
        &entries[..],
        &[
            file("OTHER_2", "b.pdf", ""),
            file("OTHER_2", "../../../c", ""),
            file("OTHER_3", "d.zip", "x"),
        ],
    ]
    .concat();
    let download = site.write("../class.zip", zip(&entries));
    site.run(&[
        "grade",
        "-p",
        "1000",
        download.to_str().unwrap(),
        "-m",
        "ant",
        "--html",
        "ant.html",
    ]);
    let page = site.read("ant.html");
    assert!(
        page.contains("1000.sh")
            && !page.contains("OTHER")
            && !page.contains(site.top.to_str().unwrap())
    );
}

#[test]
fn a_page_speaks_to_its_member_of_files_that_were_not_graded() {
    let site = course("[languages.zz]\nextensions = ['zz']\nrun = 'no-such-tool'\n");
    let cases = [
        ("ant", "1000.zz", "1", "no fault of yours"),
        (
            "bee",
            "1000.pdf",
            "%PDF",
            "a language that this course takes",
        ),
        (
            "cat",
            "answer.py",
            "print(input() * 2)",
            "does not tell which problem",
        ),
        ("dog", "1000.py", "", "holds no code"),
    ];
    for (member, name, content, _) in cases {
        site.write(&format!("submissions/{member}/FOLDER/{name}"), content);
    }
    site.run(&["grade", "-a", "week1", "--feedback", "out"]);
    for (member, name, _, says) in cases {
        let page = site.read(&format!("out/{member}.html"));
        assert!(
            page.contains(name) && page.contains(says) && !page.contains("FOLDER"),
            "{member}"
        );
    }
}

#[test]
fn a_page_numbers_secret_tests_and_files_of_one_name_and_keeps_what_a_program_said() {
    let site = course("");
    site.test("1000-sum", "SECRETNAME", "7 0\n", "7\n");
    site.write(
        "submissions/ant/first/1000.sh",
        "#!/bin/sh\nread a b\n[ $a = 7 ] || echo $((a + b))\n",
    );
    site.write(
        "submissions/ant/second/1000.sh",
        format!(
            "#!/bin/sh\necho {}/$((6 * 7))/x; echo a/$((6 * 8)) >&2\n",
            site.root.display()
        ),
    );
    site.run(&["grade", "--feedback", "out"]).exits(1);
    let page = site.read("out/ant.html");
    for shown in ["1000.sh (2)", "test #3", "sample/1", "…/42/x", "a/48"] {
        assert!(page.contains(shown), "{shown}");
    }
    assert!(!page.contains("SECRETNAME") && !page.contains("first/") && !page.contains("second/"));
}

#[test]
fn a_page_lists_the_problems_that_were_asked_and_of_a_large_collection_only_the_members_own() {
    for (count, flags, is_listed) in [
        (30, &[][..], true),
        (31, &[], false),
        (31, &["-a", "all"], true),
    ] {
        let site = Site::new();
        let ids = Vec::from_iter((1..=count).map(|number| format!("task{number}x")));
        for id in &ids {
            site.test(id, "1", "a\n", "a\n");
            site.write(&format!("submissions/ant/{id}.sh"), ECHO);
        }
        site.write("submissions/bee/task1x.sh", ECHO);
        site.write(
            "banrye.toml",
            format!("[[assignments]]\nname = 'all'\nproblems = {ids:?}"),
        );
        site.run(&[&["grade", "--feedback", "out"], flags].concat())
            .exits(0);
        let page = site.read("out/bee.html");
        assert_eq!(
            (page.contains("task1x"), page.contains("task2x")),
            (true, is_listed),
            "{count} {flags:?}"
        );
    }
}

#[test]
fn an_answer_that_looks_like_a_path_is_shown_whole() {
    let site = Site::new();
    site.test("p", "sample/1", "a\n", "/home/work/notes\n");
    site.write("submissions/ant/p.sh", ECHO);
    site.run(&["grade", "--feedback", "out"]).exits(1);
    assert!(
        site.read("out/ant.html")
            .contains("expected `/home/work/notes`")
    );
}
