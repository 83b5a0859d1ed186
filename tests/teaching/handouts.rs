//! A hand-out is a course that works, and holds no secret.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fixture::{course, exception, scores};
use crate::functions::fixture::{FULL_SCORE, FULLEST, FULLEST_FROM_ZERO, JAR_BOUNDS, jars_page};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site, has, zip};

const CHECKER: &str =
    "#!/bin/sh\nread a b < $1\nread x < $2\n[ \"$x\" -eq $((a + b)) ] || exit 1\n";
const KATTIS_CHECKER: &str = "#!/bin/sh\nread a b < $1\nread x\n[ $4 = flag -a \"$x\" -eq $((a + b)) ] && exit 42\nexit 43\n";
const INTERACTOR: &str =
    "#!/bin/sh\nread a b < $1\necho $a $b\nread x\n[ \"$x\" = $((a + b)) ] || exit 1\n";
/// Only a checker takes this for right.
const PADDED_SUM: &str = "#!/bin/sh\nread a b\necho 00$((a + b))\n";
const POLYGON: &str = r#"<problem short-name="p"><names><name language="english" value="Sum"/></names>
<statements><statement language="english" path="statements/problem.tex" type="application/x-tex"/></statements>
<tutorials><tutorial language="english" path="statements/tutorial.tex" type="application/x-tex"/></tutorials>
<judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>67108864</memory-limit><test-count>3</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true"/><test description="@"/><test method="generated" cmd="gen @"/></tests></testset></judging>
<files><executables><executable><source path="files/gen.sh"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.sh"/></checker>
<solutions><solution tag="main"><source path="solutions/@.sh"/></solution></solutions></assets></problem>"#;

/// A problem in one format. `@` stands for a marker, in its paths and its files.
struct Format {
    id: &'static str,
    folder: &'static str,
    files: Vec<(&'static str, String)>,
    /// A program's ending, one that passes the samples, and one that does not.
    programs: [&'static str; 3],
}

fn formats() -> Vec<Format> {
    let format = |id, folder, right, files: &[(&'static str, &str)]| Format {
        id,
        folder,
        files: files
            .iter()
            .map(|&(name, text)| (name, text.to_owned()))
            .collect(),
        programs: ["sh", right, DIFFERENCE],
    };
    let reference = "#!/bin/sh\nread a b rest # @\necho $((a + b))\n";
    let generator = "#!/bin/sh\necho 4 5 @\n";
    let function = format!("# @\n{FULLEST}");
    let page = jars_page(&format!("### 제출 일자\n\n@\n\n{FULL_SCORE}"), &JAR_BOUNDS);
    let calling = |format: Format| Format {
        programs: [
            "py",
            FULLEST_FROM_ZERO,
            "def solution(jars):\n    return 0\n",
        ],
        ..format
    };
    vec![
        format(
            "own",
            "problems/own",
            PADDED_SUM,
            &[
                (
                    "problem.toml",
                    "# @\ngenerated_tests = 2\n[[subtasks]]\nname = 'x@'\npoints = 100\ntests = ['x@', 'generated']\n",
                ),
                ("statement.md", "Add them. <!-- @ -->\n\n<!--\n\n@\n-->\n"),
                ("tests/sample/1.in", "1 2\n"),
                ("tests/x@/@.in", "3 4 @\n"),
                ("reference.sh", reference),
                ("generator.sh", generator),
                ("validator.sh", "#!/bin/sh\n# @\n"),
                ("explain.sh", "#!/bin/sh\necho @\n"),
                ("checker.sh", CHECKER),
                ("solutions/wrong_answer/@.sh", "#!/bin/sh\necho @\n"),
                ("notes.txt", "@"),
            ],
        ),
        format(
            "plain",
            "problems/plain",
            SUM,
            &[
                ("sample1.in", "1 2\n"),
                ("sample1.out", "3\n"),
                ("@.in", "@\n"),
                ("@.out", "@\n"),
            ],
        ),
        format(
            "talk",
            "problems/talk",
            SUM,
            &[
                ("tests/sample/1.in", "1 2\n"),
                ("tests/2.in", "@\n"),
                ("interactor.sh", INTERACTOR),
                ("reference.sh", reference),
            ],
        ),
        format(
            "kattis",
            "problems/kattis",
            PADDED_SUM,
            &[
                (
                    "problem.yaml",
                    "name: Sum\nauthor: A@\nvalidation: custom\nvalidator_flags: flag\n",
                ),
                ("problem_statement/problem.en.tex", "Add them. % @\n"),
                ("problem_statement/solution.en.tex", "@"),
                ("data/sample/1.in", "1 2\n"),
                ("data/sample/1.ans", "3\n"),
                ("data/secret/@.in", "3 4\n@\n"),
                ("data/secret/@.ans", "7\n@\n"),
                ("data/secret/@.desc", "@"),
                ("output_validators/sum/run", KATTIS_CHECKER),
                ("submissions/accepted/@.sh", reference),
            ],
        ),
        format(
            "polygon",
            "problems/polygon",
            PADDED_SUM,
            &[
                ("problem.xml", POLYGON),
                ("tests/01", "1 2\n"),
                ("tests/02", "3 4 @\n"),
                ("files/check.sh", CHECKER),
                ("files/gen.sh", generator),
                ("solutions/@.sh", reference),
                ("statements/problem.tex", "Add them."),
                ("statements/tutorial.tex", "@"),
            ],
        ),
        format(
            "7001",
            "catalogue/testcase/boj/7001",
            SUM,
            &[
                ("metadata.yaml", "title: A+B\n"),
                ("sample_1.in", "1 2\n"),
                ("testcase_@.txt", "3 4 @\n"),
                ("correct_@.sh", reference),
                ("generator_1.sh", generator),
            ],
        ),
        calling(format(
            "call",
            "problems/call",
            "",
            &[
                ("problem.toml", "call = 'solution'\nparameters = ['jars']\n"),
                ("tests/sample/1.in", "[3, 9]\n"),
                ("tests/2.in", "[@]\n"),
                ("reference.py", &function),
            ],
        )),
        calling(format(
            "programmers/77001",
            "saved/@/프로그래머스/1/77001. 꿀단지",
            "",
            &[("README.md", &page), ("꿀단지.py", &function)],
        )),
    ]
}

/// Returns the path and the content of every file in a folder or a zip.
fn contents(place: &Path) -> Vec<(String, String)> {
    let mut files = Vec::new();
    if place.is_file() {
        let mut archive = zip::ZipArchive::new(std::fs::File::open(place).unwrap()).unwrap();
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).unwrap();
            let mut text = String::new();
            entry.read_to_string(&mut text).unwrap();
            files.push((String::from_utf8_lossy(entry.name_raw()).into_owned(), text));
        }
        return files;
    }
    for entry in walkdir::WalkDir::new(place).into_iter().flatten() {
        if let Ok(text) = std::fs::read_to_string(entry.path()) {
            files.push((
                entry
                    .path()
                    .strip_prefix(place)
                    .unwrap()
                    .display()
                    .to_string(),
                text,
            ));
        }
    }
    files
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(25), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_handout_of_any_format_works_and_holds_no_byte_of_a_secret(
        marker in "[1-9][0-9]{8}",
        place in prop::sample::select(vec!["../kit", "../kit.zip"]),
        locale in prop::sample::select(vec!["en", "ko"]),
        hides in any::<bool>(),
    ) {
        if !has("python3") {
            return Ok(());
        }
        let site = Site::new();
        let formats = formats();
        for format in &formats {
            for (name, text) in &format.files {
                site.write(&format!("{}/{name}", format.folder).replace('@', &marker), text.replace('@', &marker));
            }
        }
        let ids: Vec<_> = formats.iter().map(|format| format.id).collect();
        site.write("class.csv", format!("학번,성명\n{marker},김가람\n"));
        site.write(&format!("submissions/{marker}/own.sh"), format!("{SUM}# {marker}\n"));
        site.write("banrye.toml", format!(
            "# {marker}\nroster = 'class.csv'\nproblems = ['catalogue', 'saved']\nhide_secret_tests = {hides}\n\
            [languages.shell]\nextensions = ['sh']\nrun = 'sh {{dir}}/{{source}}'\n\
            [[assignments]]\nname = 'hw'\nproblems = {ids:?}\n{}",
            exception(&marker, "score = 5").replace("agreed", &marker)
        ));
        site.run(&["handout", "-a", "hw", place, "--locale", locale]).exits(0).says(&["judge-programs/checker-1/checker.sh"]);

        let student = Site::new();
        for (name, text) in contents(&site.root.join(place)) {
            for secret in [marker.as_str(), "김가람", site.top.to_str().unwrap()] {
                prop_assert!(!name.contains(secret) && !text.contains(secret), "{name} has {secret}");
            }
            student.write(&name, text);
        }
        for Format { id, programs: [ending, right, wrong], .. } in formats {
            let file = format!("mine.{ending}");
            student.write(&file, right);
            let run = student.grade(&[&file, "-p", id]).exits(0).says(&["secret tests follow"]);
            prop_assert_eq!(&run.json()["warnings"], &serde_json::json!([]));
            student.run(&["run", &file, "-p", id]).exits(0).says(&["secret tests follow"]);
            student.write(&file, wrong);
            student.grade(&[&file, "-p", id]).exits(1).gives(&file, "WA");
        }
    }
}

#[test]
fn a_handout_keeps_the_rules_the_limits_the_starter_files_and_the_pictures() {
    let site = course("scoring = 'all-or-nothing'\ndue = 2026-03-09T23:59:00+09:00\n");
    for (name, content) in [
        (
            "problem.toml",
            "time_limit = 1.5\ntolerance = 0.01\nforbid = ['expr']\n",
        ),
        (
            "statement.md",
            "Add. ![two](img/two.svg) ![far](../far.svg)",
        ),
        ("img/two.svg", "<svg/>"),
        ("img/answer.svg", "<svg>unused</svg>"),
        ("../far.svg", "<svg>far</svg>"),
        ("starter/1000.sh", "#!/bin/sh\n# Your work goes here.\n"),
        ("tests/sample/2.args", "'a b'"),
        ("tests/sample/2.files/data.txt", "7"),
        ("tests/sample/2.ans", "a b 7\n"),
    ] {
        site.write(&format!("problems/1000-sum/{name}"), content);
    }
    site.run(&["handout", "-a", "week1", "kit"])
        .exits(0)
        .says(&["1000: 2 samples, 1 starter file", "It has no statement"]);

    let page = site.read("kit/problems/1000/statement.html");
    for shown in [
        "Time limit 1.5 s",
        "must not use <code>expr</code>",
        "<img src=\"img/two.svg\"",
        "[far]",
        "Python 6.5 s",
    ] {
        assert!(page.contains(shown), "{shown} in {page}");
    }
    let names: Vec<_> = contents(&site.root.join("kit"))
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    assert_eq!(
        Vec::from_iter(names.iter().filter(|name| name.ends_with(".svg"))),
        ["problems/1000/img/two.svg"]
    );
    assert!(site.read("kit/README.txt").contains("2026-03-09 23:59"));

    let close = "#!/bin/sh\n[ $# = 1 ] && echo $1 $(cat data.txt) || echo 3.001\n";
    site.write("kit/1000.sh", close);
    let run = site.run(&["-C", "kit", "grade", "--json", "-"]).exits(0);
    assert_eq!(run.json()["results"].as_array().unwrap().len(), 1);
    assert_eq!(run.result("1000.sh")["time_limit_ms"], 1500);
    site.write("kit/1000.sh", "#!/bin/sh\nexpr 1 + 2\n");
    site.run(&["-C", "kit", "run", "1000.sh"])
        .exits(1)
        .says(&["forbids `expr`"]);
}

#[test]
fn a_file_that_would_give_a_secret_away_stops_the_handout() {
    needs!("python3");
    let reference = "from adding import add\nprint(add(input()))\n";
    for (name, content) in [
        ("checker.py", "import reference\n"),
        ("checker.py", "from adding import add\n"),
        ("starter/mine.py", &reference.replace('\n', "\r\n")),
        ("include/default/data.txt", "20 22\n"),
    ] {
        let site = course("");
        site.write("problems/1000-sum/reference.py", reference);
        site.write(
            "problems/1000-sum/adding.py",
            "def add(line): return sum(map(int, line.split()))\n",
        );
        site.write(&format!("problems/1000-sum/{name}"), content);
        site.run(&["handout", "-a", "week1", "kit"])
            .exits(2)
            .says(&["would give this away"]);
        assert!(!site.root.join("kit").exists());
    }
}

#[test]
fn a_problem_with_no_sample_is_refused_with_the_way_out() {
    let site = Site::new();
    site.test("p", "1", "1\n", "1\n");
    site.write(
        "banrye.toml",
        "[[assignments]]\nname = 'hw'\nproblems = ['p']\n",
    );
    site.run(&["handout", "-a", "hw", "kit"])
        .exits(2)
        .says(&["no sample", "tests/sample/1.in"]);
}

#[test]
fn a_handout_replaces_only_an_untouched_one_and_is_nobodys_work() {
    let site = course("");
    site.write("problems/echo/starter/echo.sh", "#!/bin/sh\n");
    for place in ["kit", "kit", "kit.zip", "kit.zip"] {
        site.run(&["handout", "-a", "week1", place]).exits(0);
    }
    site.write("class.csv", "학번,성명\n20260001,김가람\n20260002,이나래\n");
    site.write("mail/20260001_1000.sh", SUM);
    let run = site.grade(&["-a", "week1", "--roster", "class.csv", "mail"]);
    assert_eq!(scores(&run), ["김가람 60 0", "이나래 0 0"]);

    site.run(&["handout", "-a", "week1", "problems/kit"])
        .exits(2)
        .says(&["outside problems/"]);
    site.write("kit/problems/echo/.mine", SUM);
    site.write("other.zip", zip(&[("a", "b")]));
    for place in ["kit", "other.zip", "mail", "banrye.toml"] {
        site.run(&["handout", "-a", "week1", place])
            .exits(2)
            .says(&["not a hand-out as banrye wrote it"]);
    }
    assert_eq!(site.read("kit/problems/echo/.mine"), SUM);
}

#[test]
fn in_a_handout_that_is_handed_back_only_the_students_own_files_are_work() {
    needs!("python3");
    let site = course("");
    site.write("problems/echo/starter/echo.py", "from tool import line\n");
    site.write("problems/echo/starter/tool.py", "line = input()\n");
    site.write("problems/1000-sum/checker.sh", CHECKER);
    site.write(
        "class.csv",
        "학번,성명\n20260001,김가람\n20260002,이나래\n20260003,박다온\n",
    );
    site.run(&["handout", "-a", "week1", "../kit"]).exits(0);

    let edited = (
        "problems/echo/starter/echo.py",
        "from tool import line\nprint(line)\n",
    );
    for (number, work) in [
        (20260001, vec![("1000.sh", SUM), edited]),
        (20260002, vec![("problems/1000/main.sh", SUM)]),
        (20260003, vec![]),
    ] {
        let mut files = BTreeMap::from_iter(contents(&site.top.join("kit")));
        files.extend(
            work.iter()
                .map(|&(name, text)| (name.to_owned(), text.to_owned())),
        );
        let entries: Vec<_> = files
            .iter()
            .map(|(name, text)| (format!("kit/{name}"), text))
            .collect();
        site.write(&format!("../zips/{number}.zip"), zip(&entries));
        for (name, text) in entries {
            site.write(&format!("../folders/{number}/{name}"), text);
        }
    }
    for place in ["../zips", "../folders"] {
        let run = site.grade(&["-a", "week1", "--roster", "class.csv", place]);
        assert_eq!(
            scores(&run),
            ["김가람 100 0", "박다온 0 0", "이나래 60 0"],
            "{run}"
        );
    }
}
