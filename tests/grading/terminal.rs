//! What a person sees after grading.

use unicode_width::UnicodeWidthStr;

use super::helpers::{one_sum, script};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

#[track_caller]
fn line_starting<'a>(run: &'a Run, start: &str) -> &'a str {
    run.stdout
        .lines()
        .find(|line| line.starts_with(start))
        .unwrap_or_else(|| panic!("no line `{start}`\n{run}"))
}

#[test]
fn the_table_lines_up_with_hangul_and_shows_who_has_not_submitted() {
    let site = Site::with_sum();
    site.test("1001", "1", "5 3\n", "2\n");
    site.write("banrye.toml", "members = [\"ant\", \"귀뚜라미\", \"moth\"]");
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/ant/1001.sh", DIFFERENCE);
    site.write("submissions/귀뚜라미/1001.sh", SUM);
    for (locale, heading) in [("en", "member"), ("ko", "멤버")] {
        let run = site.run(&["grade", "--locale", locale]).exits(1);
        let column_of = |start, cell| {
            let line = line_starting(&run, start);
            line[..line
                .rfind(cell)
                .unwrap_or_else(|| panic!("no `{cell}`\n{run}"))]
                .width()
        };
        let (first, second) = (column_of(heading, "1000"), column_of(heading, "1001"));
        assert_eq!(
            [
                column_of("ant", "AC"),
                column_of("귀뚜라미", "WA"),
                column_of("moth", "-")
            ],
            [second; 3],
            "{run}"
        );
        assert_eq!(column_of("귀뚜라미", "-"), first, "{run}");
    }
}

#[test]
fn a_member_whose_folder_holds_no_program_yet_has_a_row() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/1000.sh", SUM);
    site.write("submissions/moth/.gitkeep", "");
    assert!(line_starting(&site.run(&["grade"]).exits(0), "moth").contains('-'));
}

#[test]
fn hundreds_of_problems_fit_the_screen() {
    for members in [2, 30] {
        let site = Site::new();
        for id in 1000..1200 {
            site.test(&id.to_string(), "1", "1 2\n", "3\n");
        }
        for (member, id) in (0..members).zip(1100..) {
            let text = if member == 1 { DIFFERENCE } else { SUM };
            site.write(&format!("submissions/member{member}/{id}.sh"), text);
        }
        let run = site
            .run(&["grade"])
            .exits(1)
            .says(&["member0", "solved: 1100", "1101"]);
        assert!(run.stdout.lines().all(|line| line.width() <= 100), "{run}");
        assert!(run.stdout.lines().count() < 250, "{run}");
    }
}

#[test]
fn a_failure_shows_its_strip_and_its_smallest_failing_test() {
    let site = Site::new();
    for (name, input, answer) in [
        ("1", "1000 2000\n", "3000\n"),
        ("2", "5 0\n", "5\n"),
        ("tiny", "70 8\n", "78\n"),
    ] {
        site.test("1000", name, input, answer);
    }
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    let run = site.run(&["grade"]).exits(1);
    let run = run.says(&[
        "[W·W]",
        "smallest failing test: tiny",
        "│ 70 8",
        "│ 78",
        "│ 62",
    ]);
    assert!(!run.stdout.contains("1000 2000"), "{run}");
}

#[test]
fn the_first_difference_is_marked_and_white_space_is_visible() {
    let site = Site::new();
    site.test("1", "1", "\n", "same\n정답 1 2\n");
    site.write(
        "submissions/ant/1.sh",
        script("printf 'same\\n정답 1\\t2\\n'"),
    );
    let run = site
        .run(&["grade"])
        .exits(1)
        .says(&["PE", "정답·1·2", "정답·1→2"]);
    let mut lines = run.stdout.lines().skip_while(|line| !line.contains('→'));
    let mut column_of = |mark| {
        lines
            .next()
            .and_then(|line| Some(line[..line.find(mark)?].width()))
            .unwrap()
    };
    assert_eq!(column_of('→'), column_of('^'), "{run}");
}

#[test]
fn huge_or_binary_evidence_is_cut_short_and_harmless() {
    let site = Site::new();
    site.test(
        "1",
        "1",
        "7 ".repeat(100_000) + &"\n8".repeat(100_000),
        "9\n".repeat(100_000),
    );
    site.write(
        "submissions/ant/1.sh",
        script(r"printf '\033[2J\377'; head -c 300000 /dev/zero; seq 100000 >&2"),
    );
    let run = site.run(&["grade"]).exits(1).says(&["WA"]);
    assert!(
        run.stdout.lines().count() < 80 && run.stdout.lines().all(|line| line.width() <= 200),
        "{run}"
    );
    assert!(!run.stdout.contains(['\x1b', '\0']), "{run}");
}

#[test]
fn a_crash_is_explained_by_its_exception_and_line_or_its_signal() {
    needs!("python3");
    let site = one_sum("");
    site.write(
        "submissions/ant/1000.py",
        "def share(n):\n    return n // 0\n\nprint(share(1))\n",
    );
    site.write("submissions/bee/1000.sh", script("kill -FPE $$"));
    site.write("submissions/moth/1000.sh", script("exit 7"));
    let run = site.run(&["grade"]).exits(1);
    let run = run.says(&[
        "ZeroDivisionError",
        "(line 2)",
        "1000.py\", line 2",
        "SIGFPE",
        "exit code 7",
    ]);
    assert!(!run.stdout.contains(site.cache.to_str().unwrap()), "{run}");
}

#[test]
fn a_compile_error_shows_its_first_messages_only() {
    needs!("gcc");
    let site = one_sum("");
    let mistakes: String = (1..=50)
        .map(|number| format!("int v{number} = missing_{number};\n"))
        .collect();
    site.write("submissions/ant/1000.c", mistakes);
    let run = site
        .run(&["grade"])
        .exits(1)
        .says(&["Compile error", "1000.c:1:", "missing_1"]);
    assert!(!run.stdout.contains("missing_50"), "{run}");
}

#[test]
fn a_pipe_gets_no_colour_and_no_progress_unless_asked() {
    let site = one_sum("");
    site.write("submissions/ant/1000.sh", SUM);
    let run = site.run(&["grade"]).exits(0);
    assert!(
        ![&run.stdout, &run.stderr]
            .iter()
            .any(|text| text.contains(['\x1b', '\r'])),
        "{run}"
    );
    site.run(&["grade", "--color", "always"]).says(&["\x1b["]);
}
