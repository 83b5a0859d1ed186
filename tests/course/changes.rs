//! `--changed-since`.

use super::column;
use super::repository::{commit, git, group};
use crate::needs;
use crate::support::{DIFFERENCE, SUM, Site};

fn graded(site: &Site) -> Vec<String> {
    let run = site
        .grade(&["--changed-since", "main", "--exit-zero"])
        .exits(0);
    column(&run, "path")
        .iter()
        .map(|path| path.trim_start_matches("submissions/").to_owned())
        .collect()
}

#[test]
fn only_the_branchs_own_changes_are_graded_through_renames_and_deletions() {
    needs!("git");
    let site = group();
    git(&site, &["checkout", "--quiet", "-b", "work"]);
    assert!(graded(&site).is_empty());
    git(
        &site,
        &[
            "mv",
            "submissions/개미 2/1000.sh",
            "submissions/개미 2/1000 합.sh",
        ],
    );
    git(&site, &["rm", "--quiet", "submissions/ant/2000.sh"]);
    commit(&site);
    git(&site, &["checkout", "--quiet", "main"]);
    site.write("submissions/ant/1000.sh", DIFFERENCE);
    commit(&site);
    git(&site, &["checkout", "--quiet", "work"]);
    site.write("submissions/bee/2000.sh", SUM);
    assert_eq!(graded(&site), ["bee/2000.sh", "개미 2/1000 합.sh"]);
}

#[test]
fn a_changed_problem_or_setting_brings_all_that_depends_on_it() {
    needs!("git");
    let site = group();
    git(&site, &["checkout", "--quiet", "-b", "work"]);
    site.write("README.md", "notes\n");
    git(
        &site,
        &[
            "rm",
            "--quiet",
            "problems/1000-sum/tests/2.in",
            "problems/1000-sum/tests/2.ans",
        ],
    );
    assert_eq!(graded(&site), ["ant/1000.sh", "개미 2/1000.sh"]);
    site.write("banrye.toml", "disputed_tests = ['2000/hard']\n");
    assert_eq!(graded(&site).len(), 4);
}

#[test]
fn a_helpers_helper_that_changes_or_goes_brings_the_files_that_use_it() {
    needs!("git", "python3");
    let site = group();
    site.write(
        "submissions/bee/1000.py",
        "from adding import add\nprint(add(*map(int, input().split())))\n",
    );
    site.write(
        "submissions/bee/2000.py",
        "print(sum(map(int, input().split())))\n",
    );
    site.write("submissions/bee/adding.py", "from deep.core import add\n");
    let core = site.write(
        "submissions/bee/deep/core.py",
        "def add(a, b):\n    return a + b\n",
    );
    commit(&site);
    site.write(
        "submissions/bee/deep/core.py",
        "def add(a, b):\n    return a - b\n",
    );
    assert_eq!(graded(&site), ["bee/1000.py"]);
    std::fs::remove_file(core).unwrap();
    assert_eq!(graded(&site), ["bee/1000.py"]);
}

#[test]
fn history_that_is_not_there_is_explained() {
    needs!("git");
    let site = group();
    let first = git(&site, &["rev-parse", "HEAD"]);
    site.write("submissions/bee/1000.sh", SUM);
    commit(&site);
    site.run(&["grade", "--changed-since", "no-such"])
        .exits(2)
        .says(&["no-such", "fetch"]);
    git(
        &site,
        &[
            "clone",
            "--quiet",
            "--depth",
            "1",
            &format!("file://{}", site.root.display()),
            "../shallow",
        ],
    );
    site.run(&["-C", "../shallow", "grade", "--changed-since", &first])
        .exits(2)
        .says(&["shallow", "fetch-depth: 0"]);
    let plain = Site::with_sum();
    plain
        .run(&["grade", "--changed-since", "main"])
        .exits(2)
        .says(&["git repository"]);
}
