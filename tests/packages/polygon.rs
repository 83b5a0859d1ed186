//! Polygon packages.

use crate::support::{DIFFERENCE, SUM, Site};

/// Accepts any two numbers that add up to the input's sum, and calls anything else a presentation error.
const CHECKER: &str = "#!/bin/sh\nread a b < $1\nread x < $2\ncase $x in *[!0-9-]*) exit 2;; esac\n[ $x = $((a + b)) ]\n";

/// Package `add`. Its `testset` and `assets` elements hold what is given, and `more` follows them.
fn package(testset: &str, assets: &str, more: &str) -> Site {
    let site = Site::new();
    let descriptor = format!(
        r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="3" short-name="a-plus-b">
  <names><name language="korean" value="두 수의 합"/><name language="english" value="Two Numbers"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>500</time-limit>
      <memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      {testset}
    </testset>
  </judging>
  <assets>{assets}</assets>
  {more}
</problem>
"#
    );
    put(&site, "problem.xml", &descriptor);
    for (name, input, answer) in [
        ("01", "1 2\n", "3\n"),
        ("02", "5 0\n", "5\n"),
        ("03", "20 22\n", "42\n"),
    ] {
        put(&site, &format!("tests/{name}"), input);
        put(&site, &format!("tests/{name}.a"), answer);
    }
    site
}

const THREE: &str =
    r#"<test-count>3</test-count><tests><test sample="true"/><test/><test/></tests>"#;

fn put(site: &Site, name: &str, content: &str) {
    site.write(&format!("problems/add/{name}"), content);
}

fn program(element: &str, attributes: &str, path: &str) -> String {
    format!(r#"<{element} {attributes}><source path="{path}"/></{element}>"#)
}

fn solutions(tagged: &[(&str, &str)]) -> String {
    let each = tagged
        .iter()
        .map(|(tag, name)| program("solution", &format!(r#"tag="{tag}""#), name));
    format!("<solutions>{}</solutions>", each.collect::<String>())
}

fn result(site: &Site, body: &str) -> serde_json::Value {
    site.write("mine.sh", format!("#!/bin/sh\nread a b\n{body}\n"));
    site.grade(&["mine.sh", "-p", "add", "--all-tests"])
        .result("mine.sh")
}

#[test]
fn the_descriptor_gives_limits_titles_and_samples() {
    let site = package(THREE, "", "");
    site.write("banrye.toml", "hide_secret_tests = true\n");
    let graded = result(&site, "echo $((a + b))");
    assert_eq!(
        (&graded["verdict"], &graded["total"]),
        (&"AC".into(), &3.into())
    );
    assert_eq!(
        (&graded["time_limit_ms"], &graded["memory_limit_kib"]),
        (&500.into(), &65536.into())
    );
    let shown = site
        .run(&["show", "a-plus-b", "--locale", "ko"])
        .exits(0)
        .says(&["두 수의 합", "1 2"]);
    assert!(!shown.stdout.contains("20 22"), "{shown}");
    site.run(&["show", "add"]).exits(0).says(&["Two Numbers"]);
}

#[test]
fn the_named_checker_decides() {
    let site = package(
        THREE,
        &program("checker", r#"type="testlib""#, "files/check.sh"),
        "",
    );
    put(&site, "files/check.sh", CHECKER);
    for (body, verdict) in [
        ("echo 0$((a + b)) | sed s/^0//", "AC"),
        ("echo 7", "WA"),
        ("echo seven", "PE"),
    ] {
        assert_eq!(result(&site, body)["verdict"], verdict, "{body}");
    }
    put(
        &site,
        "tests/02.a",
        "an answer that the checker does not read\n",
    );
    assert_eq!(result(&site, "echo $((a + b))")["verdict"], "AC");
}

#[test]
fn the_checker_reads_what_the_interactor_wrote() {
    let assets =
        program("checker", "", "files/check.sh") + &program("interactor", "", "files/talk.sh");
    let site = package(THREE, &assets, "");
    put(&site, "files/check.sh", CHECKER);
    put(
        &site,
        "files/talk.sh",
        "#!/bin/sh\ncat $1\nread reply\n[ \"$reply\" ] || exit 1\necho $reply > $2\n",
    );
    for (body, verdict) in [
        ("echo $((a + b))", "AC"),
        ("echo $((a - b))", "WA"),
        ("echo", "WA"),
    ] {
        assert_eq!(result(&site, body)["verdict"], verdict, "{body}");
    }
}

#[test]
fn a_test_without_a_file_is_generated_and_answered_by_the_main_solution() {
    let tests = r#"<tests><test/><test/><test/><test method="generated" cmd="gen 70 7"/></tests>"#;
    let files = format!(
        "<files><executables>{}</executables></files>",
        program("executable", "", "files/gen.sh")
    );
    let site = package(tests, &solutions(&[("main", "solutions/sum.sh")]), &files);
    put(&site, "files/gen.sh", "#!/bin/sh\necho $1 $2\n");
    put(&site, "solutions/sum.sh", SUM);
    let graded = result(&site, "[ $a = 70 ] && echo 0 || echo $((a + b))");
    assert_eq!(
        (
            &graded["failure"]["test"],
            &graded["failure"]["expected"]["text"]
        ),
        (&"04".into(), &"77\n".into())
    );
}

#[test]
fn groups_give_points_by_their_policy_and_dependencies() {
    let groups = r#"<tests>
        <test group="1" points="10.0"/><test group="2" points="20.0"/><test group="2" points="30.0"/>
        <test group="3" points="15"/><test group="3" points="25"/></tests>
      <groups>
        <group name="1" points-policy="each-test"/>
        <group name="2" points="50.0" points-policy="complete-group"/>
        <group name="3" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group>
      </groups>"#;
    let site = package(groups, "", "");
    for (name, input, answer) in [("04", "4 0\n", "4\n"), ("05", "6 0\n", "6\n")] {
        put(&site, &format!("tests/{name}"), input);
        put(&site, &format!("tests/{name}.a"), answer);
    }
    for (wrong_on, points) in [(0, 100.0), (20, 50.0), (4, 85.0), (1, 50.0)] {
        let graded = result(
            &site,
            &format!("[ $a = {wrong_on} ] && echo no || echo $((a + b))"),
        );
        assert_eq!(
            (graded["points"].as_f64(), graded["max_points"].as_f64()),
            (Some(points), Some(100.0)),
            "{wrong_on}"
        );
    }
}

#[test]
fn verify_holds_each_solution_to_its_tag() {
    let tags = [
        ("main", "sum.sh"),
        ("wrong-answer", "minus.sh"),
        ("rejected", "crash.sh"),
        ("time-limit-exceeded", "spin.sh"),
        ("time-limit-exceeded-or-accepted", "again.sh"),
        ("do-not-run", "absent.sh"),
        ("accepted", "sum.pas"),
    ];
    let site = package(THREE, &solutions(&tags), "");
    let spin = "#!/bin/sh\ni=0\nwhile [ $i -lt 30000000 ]; do i=$((i + 1)); done\n";
    let crash = "#!/bin/sh\nexit 3\n";
    for (name, body) in [
        ("sum.sh", SUM),
        ("again.sh", SUM),
        ("minus.sh", DIFFERENCE),
        ("crash.sh", crash),
    ] {
        put(&site, name, body);
    }
    put(&site, "spin.sh", spin);
    put(&site, "sum.pas", "begin end.\n");
    let said = [
        "sum.sh gets AC",
        "minus.sh gets WA",
        "crash.sh gets RE",
        "spin.sh gets TLE",
        "sum.pas is not run",
    ];
    site.run(&["verify"]).exits(0).says(&said);
    put(&site, "spin.sh", DIFFERENCE);
    put(&site, "minus.sh", crash);
    site.run(&["verify"])
        .exits(1)
        .says(&["spin.sh should get TLE", "minus.sh should get WA"]);
}

#[test]
fn the_validator_is_told_the_group_and_must_reject_its_invalid_tests() {
    let validator = r#"<validators><validator><source path="files/val.sh"/><testset>
        <input-path-pattern>files/bad/%02d</input-path-pattern>
        <tests><test verdict="valid"/><test verdict="invalid"/></tests></testset></validator></validators>"#;
    let site = package(
        r#"<tests><test group="small"/><test group="small"/><test group="large"/></tests>"#,
        validator,
        "",
    );
    put(
        &site,
        "files/val.sh",
        "#!/bin/sh\nread a b\n[ $a -ge 0 ] && { [ \"$4\" != small ] || [ $a -lt 10 ]; }\n",
    );
    put(&site, "files/bad/01", "1 1\n");
    put(&site, "files/bad/02", "-1 1\n");
    site.run(&["verify"])
        .exits(0)
        .says(&["3 inputs valid", "1 invalid input rejected"]);
    put(&site, "tests/02", "50 0\n");
    site.run(&["verify"]).exits(1).says(&["02"]);
}

#[test]
fn what_would_change_a_verdict_is_refused_with_its_line() {
    let deep = "<a>".repeat(200_000);
    for (from, to, cause) in [
        (r#"input-file="""#, r#"run-count="3""#, "problem.xml:4: "),
        (r#"input-file="""#, r#"run-count="2""#, "run-count"),
        ("<time-limit>500", "<time-limit>fast", "time-limit"),
        ("<time-limit>500", "<time-limit>0", "time-limit"),
        ("<test-count>3", "<test-count>4", "tests/04"),
        (
            "<test-count>3",
            "<test-count>99999999999",
            "problem.xml:5: ",
        ),
        (
            "<assets>",
            r#"<assets><checker><source path="gone.cpp"/></checker>"#,
            "gone.cpp",
        ),
        (
            "<assets>",
            r#"<assets><checker><source path="../../../etc/passwd"/></checker>"#,
            "passwd",
        ),
        (
            "<assets>",
            r#"<files><resources><file path="g.cpp" for-types="cpp.*"/></resources></files><assets>"#,
            "grader",
        ),
        ("</judging>", "</judgin>", "XML"),
        ("<assets>", &deep, "XML"),
    ] {
        let site = package(THREE, "", "");
        put(
            &site,
            "problem.xml",
            &site.read("problems/add/problem.xml").replace(from, to),
        );
        site.write("mine.sh", SUM);
        site.grade(&["mine.sh", "-p", "add"])
            .exits(2)
            .says(&[cause]);
    }
}

#[test]
fn a_descriptor_that_lists_no_tests_leaves_them_to_be_found() {
    let site = package("", "", "");
    put(
        &site,
        "problem.xml",
        &format!(
            "<problem><assets>{}</assets></problem>",
            program("checker", "", "check.sh")
        ),
    );
    put(&site, "check.sh", "#!/bin/sh\n");
    let graded = result(&site, "echo anything");
    assert_eq!(
        (&graded["verdict"], &graded["total"]),
        (&"AC".into(), &3.into())
    );
}

#[test]
fn tests_and_solutions_that_people_put_beside_the_listed_ones_count() {
    let site = package(THREE, &solutions(&[("main", "sum.sh")]), "");
    put(&site, "sum.sh", SUM);
    put(&site, "statement.md", "Add them.\n");
    put(&site, "tests/stress/1.in", "7 7\n");
    put(&site, "solutions/accepted/minus.sh", DIFFERENCE);
    let graded = result(&site, "[ $a = 7 ] && echo 0 || echo $((a + b))");
    assert_eq!(
        (&graded["failure"]["test"], &graded["time_limit_ms"]),
        (&"stress/1".into(), &500.into())
    );
    site.run(&["verify"])
        .exits(1)
        .says(&["minus.sh should get AC"]);
}

#[test]
fn a_named_input_file_and_another_judges_descriptor_draw_a_warning() {
    for (from, to) in [
        (r#"input-file="""#, r#"input-file="add.in""#),
        ("problem", "fps"),
    ] {
        let site = package(THREE, "", "");
        put(
            &site,
            "problem.xml",
            &site.read("problems/add/problem.xml").replace(from, to),
        );
        site.write("mine.sh", SUM);
        site.grade(&["mine.sh", "-p", "add"])
            .exits(0)
            .says(&["warning: problems/add/problem.xml"]);
    }
}
