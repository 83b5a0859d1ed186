//! Interactive problems: whoever fails first is to blame.

use super::{MODERN, package, put};
use crate::support::Site;

/// Asks for a sum, and accepts it if nothing follows.
fn interactor(accept: u8, reject: u8) -> String {
    format!(
        "#!/bin/sh\nread a b < \"$1\"\necho $a $b\nread sum || exit {reject}\n[ \"$sum\" = $((a + b)) ] || exit {reject}\nread more && exit {reject}\nexit {accept}\n"
    )
}

const SPIN: &str = "i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done";

fn own_problem(interactor: &str) -> Site {
    let site = Site::new();
    put(
        &site,
        &[
            ("problem.toml", "time_limit = \"200ms\"\n"),
            ("tests/1.in", "1 2\n"),
            ("interactor.sh", interactor),
        ],
    );
    site
}

fn each_solver_gets_its_verdict(site: &Site) {
    let solvers = [
        ("right", "read a b; echo $((a + b))", "AC"),
        ("wrong", "read a b; echo 0", "WA"),
        ("silent", "true", "WA"),
        ("chatty", "read a b; echo 3; echo 3", "WA"),
        ("wrong-then-crash", "echo 0; exit 1", "WA"),
        ("wrong-then-spin", &format!("echo 0; {SPIN}"), "WA"),
        ("crash", "exit 1", "RE"),
        ("closes-then-crash", "exec >&-; sleep 0.2; exit 1", "RE"),
        ("right-then-crash", "read a b; echo 3; exit 1", "RE"),
        (
            "right-then-spin",
            &format!("read a b; echo 3; {SPIN}"),
            "TLE",
        ),
        ("deadlock", "read a b; read more", "TLE"),
    ];
    for (name, body, _) in solvers {
        site.write(
            &format!("submissions/{name}/add.sh"),
            format!("#!/bin/sh\n{body}\n"),
        );
    }
    solvers
        .iter()
        .fold(site.grade(&[]).exits(1), |run, (name, _, verdict)| {
            run.gives(&format!("/{name}/add.sh"), verdict)
        });
}

#[test]
fn our_interactor_decides_by_who_failed_first() {
    each_solver_gets_its_verdict(&own_problem(&interactor(0, 1)));
}

#[test]
fn a_packages_interactor_decides_by_who_failed_first() {
    let site = package(&format!(
        "{MODERN}type: interactive\nlimits: {{ time_limit: 0.2 }}\n"
    ));
    put(&site, &[("output_validator/run", &interactor(42, 43))]);
    each_solver_gets_its_verdict(&site);
}

#[test]
fn an_interactor_that_dies_or_hangs_is_never_the_solvers_fault() {
    for body in ["exit 3", "echo 1 2; read sum; kill -SEGV $$", "sleep 20"] {
        let site = own_problem(&format!("#!/bin/sh\n{body}\n"));
        site.write(
            "submissions/ant/add.sh",
            "#!/bin/sh\nread a b || exit 1\necho $((a + b))\n",
        );
        site.grade(&[])
            .exits(2)
            .gives("add.sh", "JE")
            .says(&["interactor.sh"]);
    }
}

#[test]
fn an_interactor_that_writes_to_a_finished_solver_goes_on_to_its_checker() {
    let site = own_problem("#!/bin/sh\nread sum\nhead -c 300000 /dev/zero\necho $sum > \"$2\"\n");
    put(
        &site,
        &[("checker.sh", "#!/bin/sh\n[ \"$(cat \"$2\")\" = 3 ]\n")],
    );
    site.write("submissions/ant/add.sh", "#!/bin/sh\necho 3\n");
    site.write("submissions/bee/add.sh", "#!/bin/sh\necho 4\n");
    site.grade(&[])
        .gives("ant/add.sh", "AC")
        .gives("bee/add.sh", "WA");
}

#[test]
fn a_solver_that_asks_without_listening_is_too_slow_however_slow_the_interactor() {
    for pause in ["true", "sleep 0.05"] {
        let site = own_problem(&format!(
            "#!/bin/sh\nwhile read query; do {pause}; echo an answer; done\nexit 1\n"
        ));
        site.write(
            "submissions/ant/add.sh",
            "#!/bin/sh\nyes question | head -n 1000000\n",
        );
        site.grade(&[]).exits(1).gives("add.sh", "TLE");
    }
}

#[test]
fn an_interactor_that_rejects_the_reference_too_blames_no_solver() {
    let (right, wrong) = (
        "#!/bin/sh\nread a b\necho $((a + b))\n",
        "#!/bin/sh\nread a b\necho 0\n",
    );
    for (interactor, verdict) in [
        (interactor(0, 1), "WA"),
        // One rejects once the solver has ended, and the other while the solver still waits for it.
        (interactor(1, 1), "JE"),
        ("#!/bin/sh\nexit 1\n".to_owned(), "JE"),
    ] {
        let site = own_problem(&interactor);
        put(&site, &[("reference.sh", right)]);
        site.write("submissions/ant/add.sh", wrong);
        let run = site.grade(&[]).gives("add.sh", verdict);
        assert_eq!(
            run.stdout.contains("rejects the reference too"),
            verdict == "JE",
            "{run}"
        );
    }
}
