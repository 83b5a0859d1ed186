//! `run --watch` runs again on every save.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::needs;
use crate::support::Site;

#[test]
fn each_save_of_the_program_its_part_or_the_input_runs_it_again() {
    needs!("python3");
    let site = Site::new();
    site.write("main.py", "import part\nprint('first', part.N, input())\n");
    site.write("part.py", "N = 1\n");
    site.write("mine.txt", "a\n");
    let mut command = site.command(&["run", "main.py", "--input", "mine.txt", "--watch"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let output = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || {
        output
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let sees = |wanted: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok())
            .any(|line| line.contains(wanted))
    };

    let mut seen = vec![sees("first 1 a")];
    for (name, content, wanted) in [
        ("part.py", "N = 2\n", "first 2 a"),
        ("mine.txt", "b\n", "first 2 b"),
        ("main.py", "print(", "CE"),
        ("main.py", "print('last')\n", "last"),
    ] {
        // Editors save by putting a new file in the place of the old one.
        std::fs::rename(site.write("../saved", content), site.root.join(name)).unwrap();
        seen.push(seen.iter().all(|it| *it) && sees(wanted));
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(
        (child.wait().unwrap().code(), seen),
        (Some(130), vec![true; 5])
    );
}
