//! Ordinary programs and toolchains work in the sandbox.

use std::os::unix::fs::symlink;

use super::setting;
use super::stage::Stage;
use crate::needs;
use crate::support::{Run, SUM};

#[test]
fn what_ordinary_solutions_do_works() {
    needs!("gcc");
    let unread = format!("close-stdin\n{}", "7 ".repeat(2 << 20));
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        stage.limit("time_limit = 20");
        let programs = [
            "reopen-stdin",
            "reopen-stdout",
            "map-stdin private",
            "map-stdin shared",
            &unread,
            "burn-in-threads 4",
            "descend 24",
            "create file; read file",
            "read /dev/urandom",
            "read /proc/self/status",
            "raise",
            "shell echo a | sort > sorted && test -s sorted && mktemp > /dev/null",
        ];
        stage.expect("AC", &programs);
    }
}

#[test]
fn a_shell_wrapper_starts_the_program_beside_it() {
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        stage.hand_in("adder", SUM);
        stage.hand_in(
            "1000.sh",
            "#!/bin/sh\ncat /dev/stdin | \"$(dirname \"$0\")/adder\" > /dev/stdout\n",
        );
        stage.grade(&[]).gives("1000.sh", "AC");
    }
}

/// A stand-in for Python that needs its own `lib` folder, and spoils its answer if it sees `secret`.
fn install_interpreter(stage: &Stage, prefix: &str) -> String {
    let (secret, tool) = (
        stage.put("home/.ssh/key", "secret"),
        format!("{prefix}/bin/python3"),
    );
    let (library, path) = (
        stage.put(&format!("{prefix}/lib/sum"), SUM),
        stage.path(&tool),
    );
    let cases = format!(
        "*sys.executable*) echo {path};;\n*py_compile*) ;;\n*) cat {secret}; sh {library};;"
    );
    stage.put(&tool, format!("#!/bin/sh\ncase \"$*\" in\n{cases}\nesac\n"))
}

fn grade_with_first_on_path(stage: &Stage, folder: &str) {
    stage.hand_in("1000.py", "pass\n");
    let path = format!("{}:/usr/bin:/bin", stage.path(folder));
    let verdict = if stage.setting.is_confined() {
        "AC"
    } else {
        "WA"
    };
    Run::of(stage.grading(&[]).env("PATH", path)).gives("1000.py", verdict);
}

#[test]
fn a_toolchain_in_the_home_folder_works_and_opens_no_more_of_it() {
    for setting in setting::all() {
        for prefix in ["home/miniconda3", "home/.local", "home"] {
            let stage = Stage::new(setting);
            install_interpreter(&stage, prefix);
            grade_with_first_on_path(&stage, &format!("{prefix}/bin"));
        }
    }
}

#[test]
fn a_toolchain_behind_a_shim_or_a_link_works() {
    for setting in setting::all() {
        let stage = Stage::new(setting);
        install_interpreter(&stage, "home/.pyenv/versions/3");
        stage.put("home/.pyenv/version", "3");
        let shim = "#!/bin/sh\nexec \"$HOME/.pyenv/versions/$(cat \"$HOME/.pyenv/version\")/bin/python3\" \"$@\"\n";
        stage.put("home/.pyenv/shims/python3", shim);
        grade_with_first_on_path(&stage, "home/.pyenv/shims");

        let stage = Stage::new(setting);
        install_interpreter(&stage, "home/.sdkman/candidates/python/3");
        symlink("3", stage.path("home/.sdkman/candidates/python/current")).unwrap();
        grade_with_first_on_path(&stage, "home/.sdkman/candidates/python/current/bin");
    }
}
