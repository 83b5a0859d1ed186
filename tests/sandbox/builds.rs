//! Compilers and a problem's own programs are contained like submissions.

use std::fs;

use super::setting;
use super::stage::Stage;
use crate::needs;
use crate::support::SUM;

#[test]
fn a_compiler_cannot_read_an_answer() {
    needs!("gcc");
    for setting in setting::all() {
        let stage = Stage::new(setting);
        let answer = stage.path("course/problems/1000-sum/tests/1.ans");
        let include = format!(
            "int printf(const char *, ...);\nint main() {{ printf(\"%d\",\n#include \"{answer}\"\n); }}"
        );
        let embed =
            format!(r#"asm(".data; a: .incbin \"{answer}\"; .byte 0; .text"); extern char a[];"#);
        stage.hand_in("1000.c", include);
        stage.site.write(
            "submissions/bee/1000.c",
            embed + "\nint puts(const char *);\nint main() { puts(a); }",
        );
        let verdict = if setting.is_confined() { "CE" } else { "AC" };
        stage
            .grade(&[])
            .gives("ant/1000.c", verdict)
            .gives("bee/1000.c", verdict);
    }
}

#[test]
fn including_an_endless_file_is_ce() {
    needs!("gcc");
    for setting in setting::levels()
        .into_iter()
        .filter(|setting| setting.is_confined())
    {
        let mut stage = Stage::new(setting);
        // Bounds the harm if the limit fails, and then the message is the compiler's own.
        stage.launch_after("ulimit -v 4500000");
        stage.hand_in("1000.c", "#include \"/dev/zero\"\n");
        stage
            .grade(&["-j", "1"])
            .gives("1000.c", "CE")
            .says(&["compiling took more than"]);
    }
}

#[test]
fn a_template_that_explodes_is_ce_until_the_limit_is_raised() {
    needs!("g++");
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.hand_in("1000.tpl", include_str!("explosion.cpp"));
        for (time, verdict) in [("\"50ms\"", "CE"), ("60", "AC")] {
            let language = "extensions = [\"tpl\"]\nbuild = \"g++ -x c++ -o main {source}\"\nrun = \"{dir}/main\"";
            stage.site.write(
                "banrye.toml",
                format!("[languages.templates]\n{language}\nbuild_time = {time}"),
            );
            stage.grade(&[]).gives("1000.tpl", verdict);
        }
    }
}

#[test]
fn a_problems_own_programs_are_contained() {
    let jobs = [
        ("checker", "cmp -s \"$2\" \"$3\""),
        ("generator", "echo $1 1"),
        ("reference", "read a b; echo $((a + b))"),
        ("validator", "true"),
    ];
    for setting in setting::all() {
        let stage = Stage::new(setting);
        let (secret, outside) = (stage.put("home/secret", "secret"), stage.path("outside"));
        for (job, work) in jobs {
            let mischief = format!(
                "(cat {secret} >&2 && exit 7; exit 0); read_it=$?\n(echo $read_it > {outside}/{job})"
            );
            let confess = if setting.is_confined() {
                "[ $read_it = 0 ] || exit 7"
            } else {
                ""
            };
            stage.site.write(
                &format!("problems/1000-sum/{job}.sh"),
                format!("#!/bin/sh\n{mischief}\n{confess}\n{work}\n"),
            );
        }
        stage.limit("generated_tests = 2");
        stage.hand_in("1000.sh", SUM);
        stage.run(&["verify"]).exits(0);
        stage.grade(&[]).gives("1000.sh", "AC");
        for (job, _) in jobs {
            let note = fs::read_to_string(format!("{outside}/{job}")).ok();
            assert_eq!(
                note.as_deref(),
                (!setting.is_confined()).then_some("7\n"),
                "{job}"
            );
        }
    }
}
