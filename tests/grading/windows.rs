//! Files saved on Windows, and settings typed loosely, grade as clean ones do.

use super::helpers::{assert_verdicts, column, one_sum, script, windows_forms};
use crate::support::{DIFFERENCE, SUM, Site};

#[test]
fn test_files_saved_on_windows_give_the_same_verdicts() {
    for settings in ["", "compare = \"exact\""] {
        let site = Site::new();
        site.write("problems/1000/problem.toml", settings);
        for ((form, input), (_, answer)) in windows_forms("20 22\n")
            .into_iter()
            .zip(windows_forms("42\n"))
        {
            site.test("1000", form, input, answer);
        }
        site.test("1000", "unended", "20 22", "42\n");
        site.write("submissions/ant/1000.sh", SUM);
        site.write("submissions/bee/1000.sh", DIFFERENCE);
        let run = site.grade(&[]);
        assert_eq!(
            column(&run.result("ant/1000.sh")["tests"], "verdict"),
            ["AC"; 6],
            "{settings}"
        );
        assert_eq!(
            column(&run.result("bee/1000.sh")["tests"], "verdict"),
            ["WA"; 6],
            "{settings}"
        );
    }
}

#[test]
fn an_answer_with_hangul_is_read_in_any_encoding() {
    let site = Site::new();
    let forms = windows_forms("정답 입니다\n");
    for (form, answer) in &forms {
        site.test(form, "1", "\n", answer);
        site.write(
            &format!("submissions/ant/{form}.sh"),
            script("echo 정답 입니다"),
        );
    }
    assert_verdicts(
        &site.grade(&[]),
        forms.iter().map(|(form, _)| (format!("{form}.sh"), "AC")),
    );
}

#[test]
fn settings_saved_on_windows_are_read() {
    let course = windows_forms("# 스터디\nmembers = [\"개미\", \"ant\"]\n");
    for ((form, problem), (_, course)) in windows_forms("title = \"더하기\"\ntime_limit = 3\n")
        .into_iter()
        .zip(course)
    {
        let site = one_sum("");
        site.write("problems/1000-sum/problem.toml", problem);
        site.write("banrye.toml", course);
        site.write("submissions/ant/1000.sh", SUM);
        let run = site.grade(&[]).exits(0).says(&["더하기", "개미"]);
        assert_eq!(run.result("1000.sh")["time_limit_ms"], 3000, "{form}");
    }
}

#[test]
fn limits_may_be_typed_loosely() {
    let spellings = [
        ("3", "128"),
        ("3.0", "\"128\""),
        ("\"3\"", "\"128MB\""),
        ("\"3s\"", "\"128MiB\""),
        ("\"3 s\"", "\"128 mb\""),
        ("\"3000ms\"", "\"131072 KB\""),
        ("\"3 seconds\"", "\"0.125GiB\""),
        ("\"3 초\"", "\"128M\""),
    ];
    let site = Site::new();
    for (id, (time, memory)) in (100..).zip(spellings) {
        site.test(&format!("folder{id}"), "1", "1 2\n", "3\n");
        let settings = format!(
            "id = {id}\ntime_limit = {time}\nmemory_limit = {memory}\ncompare = \"Tokens\""
        );
        site.write(&format!("problems/folder{id}/problem.toml"), settings);
        site.write(&format!("submissions/ant/{id}.sh"), SUM);
    }
    let run = site.grade(&[]).exits(0);
    for (id, spelling) in (100..).zip(spellings) {
        let result = run.result(&format!("{id}.sh"));
        assert_eq!(
            [&result["time_limit_ms"], &result["memory_limit_kib"]],
            [3000, 128 * 1024],
            "{spelling:?}"
        );
    }
}
