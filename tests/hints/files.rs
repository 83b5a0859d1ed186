//! A file that a source names gets a note only where the run bears it out (H8, H12).

use super::notes;
use crate::needs;
use crate::support::Site;

#[test]
fn a_path_that_is_never_reached_gets_no_note() {
    needs!("gcc", "node", "python3");
    let site = Site::with_sum();
    let c = |opening: &str, sign: char| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n#ifndef ONLINE_JUDGE\n{opening}\n#endif\nint a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a {sign} b); }}\n"
        )
    };
    let sources = [
        ("ant/1000.c", c("freopen(\"input.txt\", \"r\", stdin);", '+'), "AC"),
        ("bee/1000.c", c("freopen(\"C:/in.txt\", \"r\", stdin);\nfreopen(\"out.txt\", \"w\", stdout);", '-'), "WA"),
        ("cat/1000.js", "const path = process.platform !== 'win32' ? '/dev/stdin' : './input.txt';\nconsole.log(eval(require('fs').readFileSync(path, 'utf8').replace(' ', '+')));\n".into(), "AC"),
        ("dog/1000.py", "if False:\n    open('input.txt')\nprint(0)\n".into(), "WA"),
    ];
    sources
        .iter()
        .for_each(|(path, text, _)| _ = site.write(&format!("submissions/{path}"), text));
    let run = site.grade(&[]);
    for (path, _, verdict) in sources {
        let result = run.result(path);
        assert!(
            result["verdict"] == verdict && notes(&result).is_empty(),
            "{result:#}"
        );
    }
}

#[test]
fn a_file_that_the_program_writes_is_left_alone() {
    needs!("python3", "node");
    let site = Site::new();
    site.test("log", "1", "5\n", "1\n");
    site.write("submissions/ant/log.py", "NAME = \"log.txt\"\nwith open(NAME, \"a\") as f:\n    f.write(input() + \"\\n\")\nprint(len(open(NAME).readlines()))\n");
    site.write(
        "submissions/bee/log.py",
        "open('first.txt', 'w')\nopen('log.txt', 'a').write('x\\n')\nprint(len(open('log.txt').readlines()))\n",
    );
    site.write("submissions/cat/log.js", "const fs = require('fs');\nconst name = 'log.txt';\nfs.appendFileSync(name, 'x');\nconsole.log(fs.readFileSync(name).length);\n");
    site.grade(&[]).exits(0);
}
