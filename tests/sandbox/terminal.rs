//! Control characters from a submission or a file name never reach the terminal raw.

use super::setting;
use super::stage::Stage;

#[test]
fn control_characters_and_bad_utf8_are_shown_harmlessly() {
    // Clear the screen, set the title, go back, a one-character CSI, and a byte that is no UTF-8.
    let noise = r"printf 'MARK\033[2J\033]0;title\007\r\010\302\233\377'";
    for setting in setting::confined() {
        let stage = Stage::new(setting);
        stage.hand_in("1000.sh", format!("#!/bin/sh\n{noise}\n"));
        stage.site.write(
            "submissions/bee/1000.sh",
            format!("#!/bin/sh\n{noise} >&2\nexit 1\n"),
        );
        stage
            .site
            .write("submissions/NAME\x1b[2J\x07/1000.sh", "#!/bin/sh\necho 0\n");
        stage
            .site
            .write("submissions/ant/STRAY\x1b]0;title\x07\u{9b}.py", "");
        // With colour on, nothing strips escapes on the way out.
        let runs = [
            stage
                .run(&["grade", "--color", "always"])
                .exits(1)
                .says(&["MARK", "NAME"]),
            stage
                .run(&["list", "--color", "always"])
                .says(&["NAME", "STRAY"]),
            stage
                .grade(&[])
                .says(&["MARK", "NAME"])
                .gives("ant/1000.sh", "WA")
                .gives("bee/1000.sh", "RE"),
            stage
                .run(&["grade", "--color", "always", "GONE\x1b[2J.c"])
                .exits(2)
                .says(&["GONE"]),
        ];
        let colour = regex_lite::Regex::new("\x1b\\[[0-9;]*m").unwrap();
        for run in runs {
            let shown = run.to_string();
            assert!(
                !colour
                    .replace_all(&shown, "")
                    .contains(|c: char| c.is_control() && c != '\n'),
                "{shown:?}"
            );
        }
    }
}
