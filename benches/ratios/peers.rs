//! The programs that banrye is raced against, each installed on first use.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::race::Track;

/// The command lines that run `./sum` on every test with one worker.
pub struct Peers {
    pub oj: String,
    pub bt: String,
}

fn installed(track: &Track) -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    if !home.join("bin/bt").exists() {
        let home = home.display();
        track.run(&format!(
            "python3 -m venv '{home}' && '{home}/bin/pip' install online-judge-tools bapctools setuptools"
        ));
    }
    home.join("bin")
}

pub fn tabox(track: &Track) -> String {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("built");
    if !home.join("bin/tabox").exists() {
        track.run(&format!(
            "cargo install --root '{}' tabox@1.3.7 --features binary",
            home.display()
        ));
    }
    format!("'{}/bin/tabox'", home.display())
}

impl Peers {
    /// oj asks PyPI for updates unless its cache says that it just has.
    pub fn oj(track: &Track) -> String {
        let now = SystemTime::UNIX_EPOCH.elapsed().expect("a clock").as_secs();
        let asked = format!(r#"{{"time": {now}, "version": "0.0.0"}}"#);
        track.write(
            ".peers/online-judge-tools/pypi.json",
            format!(r#"{{"online-judge-tools": {asked}, "online-judge-api-client": {asked}}}"#),
        );
        format!("'{}'", installed(track).join("oj").display())
    }

    pub fn for_sum(track: &Track, count: usize) -> Self {
        for test in 1..=count {
            for (input, answer) in [
                ("oj/{}.in", "oj/{}.out"),
                ("bt/sum/data/secret/{}.in", "bt/sum/data/secret/{}.ans"),
            ] {
                track.write(
                    &input.replace("{}", &test.to_string()),
                    format!("{test} 1\n"),
                );
                track.write(
                    &answer.replace("{}", &test.to_string()),
                    format!("{}\n", test + 1),
                );
            }
        }
        let config = "problem_format_version: 2025-09\nname: Sum\nuuid: 00000000-0000-4000-8000-000000000000\nlimits:\n  time_limit: 2.0\n";
        track.write("bt/sum/problem.yaml", config);
        track.write("bt/sum/statement/problem.en.tex", "\\problemname{Sum}\n");
        track.write("bt/sum/submissions/accepted/sum.c", crate::overhead::SUM);
        // bt exits with 1 over any warning, so its verdict is read from what it prints.
        let bt = installed(track).join("bt");
        let bt = format!(
            "cd bt/sum && '{}' run -G -j 1 --no-bar 2>&1 | grep -E 'sum.c.*(AC|ACCEPTED)'",
            bt.display()
        );
        track.run(&bt);
        Self {
            oj: format!(
                "{} test -c ./sum -d oj --mle 256 --tle 2 --silent",
                Self::oj(track)
            ),
            bt,
        }
    }
}
