//! What each command prints, whole, in English and in Korean.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test terminal::` rewrites the snapshots.

use crate::support::{DIFFERENCE, Run, SUM, Site};

/// Holds the output of `commands`, in each language, to the snapshot `name`.
#[track_caller]
fn snapshot(name: &str, site: &Site, commands: &[&str]) {
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.add_filter(r" +[\d.]+ m?s +[\d.]+ (B|KiB|MiB)\b", "  [time]  [memory]");
    settings.add_filter(r"(; slowest|\. 가장 느린) .*", "$1 [time and test]");
    settings.add_filter(r"(?m) +$", "");
    for locale in ["en", "ko"] {
        let shown = |line: &&str| {
            let words: Vec<_> = line
                .split(' ')
                .chain(["--locale", locale, "--sandbox", "none"])
                .collect();
            let run = Run::of(
                site.command(&words)
                    .env("COLUMNS", "100")
                    .env("BANRYE_CACHE_DIR", site.top.join(locale)),
            );
            format!(
                "$ banrye {line}\n{}{}[exit {}]\n",
                run.stdout,
                run.stderr,
                run.code.unwrap()
            )
        };
        let text = commands.iter().map(shown).collect::<Vec<_>>().join("\n");
        settings.bind(|| insta::assert_snapshot!(format!("{name}.{locale}"), text));
    }
}

fn course() -> Site {
    let site = Site::with_sum();
    site.write("problems/1000-sum/problem.toml", "title = 'Two Numbers'\n");
    site.write(
        "problems/1000-sum/statement.md",
        "# Two Numbers\n\nPrint the sum of two numbers.\n",
    );
    site.write("problems/1000-sum/reference.sh", SUM);
    site.write("problems/1000-sum/generator.sh", "#!/bin/sh\necho $1 7\n");
    site.write(
        "problems/1000-sum/validator.sh",
        "#!/bin/sh\ngrep -qx '[0-9][0-9]* [0-9][0-9]*' || { echo not two numbers; exit 1; }\n",
    );
    site.write("submissions/ant/1000.sh", SUM);
    site.write("submissions/bee/1000.sh", DIFFERENCE);
    site
}

#[test]
fn a_class_with_passes_failures_and_skipped_files() {
    let site = course();
    site.write(
        "banrye.toml",
        "members = ['ant', 'bee', 'moth', '나비', 'wasp']\n",
    );
    site.write(
        "submissions/moth/1000.sh",
        "#!/bin/sh\nread a b\n[ $b = 0 ] && { echo 'b is 0' >&2; exit 3; }\necho $((a + b))\n",
    );
    site.write(
        "submissions/나비/1000.sh",
        "#!/bin/sh\nread a b\necho \" $((a + b))\"\n",
    );
    site.write("submissions/wasp/2000.sh", SUM);
    snapshot("class", &site, &["list", "grade"]);
}

#[test]
fn an_authors_commands_on_a_sound_problem_and_on_one_with_mistakes() {
    let site = course();
    site.write(
        "problems/1000-sum/solutions/wrong_answer/minus.sh",
        DIFFERENCE,
    );
    snapshot(
        "sound",
        &site,
        &[
            "show 1000",
            "verify",
            "regen --check",
            "stress submissions/bee/1000.sh",
        ],
    );
    site.test("1000-sum", "3", "1 1 \n", "3\n");
    site.write("problems/1000-sum/check.py", "pass\n");
    snapshot("mistakes", &site, &["verify", "regen --check"]);
}

#[test]
fn errors_in_a_flag_in_settings_and_in_a_problems_program() {
    let site = course();
    site.write("problems/2000/problem.toml", "time_limt = 1\n");
    site.write(
        "problems/1000-sum/checker.sh",
        "#!/bin/sh\necho out of order >&2\nexit 9\n",
    );
    snapshot(
        "errors",
        &site,
        &[
            "grade -p 100",
            "show 2000",
            "grade -m ant",
            "merge problems/2000/problem.toml",
        ],
    );
}
