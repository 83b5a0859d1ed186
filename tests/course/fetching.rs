//! Problems from git.

use super::repository::{catalogue, commit, git, group};
use crate::needs;
use crate::support::{DIFFERENCE, Run, SUM, Site};

fn course(url: &str, rev: &str) -> Site {
    let site = Site::new();
    site.write(
        "banrye.toml",
        format!("problems = [{{ git = '{url}', rev = '{rev}' }}]\n"),
    );
    site.write("submissions/ant/3000.sh", SUM);
    site
}

#[test]
fn a_revision_is_fetched_once_and_then_works_offline_however_small_the_cache() {
    needs!("git");
    let (problems, rev) = catalogue();
    git(
        &problems,
        &["tag", "--annotate", "--message", "first", "v1"],
    );
    problems.write("testcase/boj/3000/sample_1.out", "6\n");
    commit(&problems);
    let path = problems.root.to_str().unwrap().to_owned();
    let sites = [
        course(&format!("file://{path}"), &rev),
        course(&path, &rev[..8]),
        course(&path, "v1"),
    ];
    let grade = |site: &Site| Run::of(site.command(&["grade"]).env("BANRYE_CACHE_LIMIT", "1KiB"));
    sites
        .iter()
        .for_each(|site| _ = grade(site).exits(0).says(&["Fetching"]));
    course(&path, "main").run(&["list"]).exits(2).says(&[
        "banrye.toml",
        "no commit or tag `main`",
        "branch",
    ]);
    drop(problems);
    sites
        .iter()
        .for_each(|site| assert_eq!(grade(site).exits(0).stderr, ""));
    sites[0].run(&["cache", "--clear"]).exits(0);
    grade(&sites[0])
        .exits(2)
        .says(&["cannot fetch the problems from file://"]);
}

#[test]
fn an_entry_that_is_not_pinned_or_not_an_address_is_refused_with_its_line() {
    for (entry, says) in [
        ("'https://example.org/a'", "an address and a revision"),
        (
            "{ git = 'https://example.org/a' }",
            "an address and a revision",
        ),
        (
            "{ git = '--upload-pack=sh', rev = 'v1' }",
            "not the address",
        ),
        (
            "{ git = 'a', rev = '--upload-pack=sh' }",
            "not a commit or a tag",
        ),
        ("{ git = 'a', rev = 'a:b' }", "not a commit or a tag"),
    ] {
        let site = Site::new();
        site.write("banrye.toml", format!("\nproblems = [{entry}]\n"));
        site.run(&["list"]).exits(2).says(&["banrye.toml:2", says]);
    }
}

#[test]
fn neither_the_settings_nor_the_repository_can_make_git_run_a_command() {
    needs!("git");
    let (problems, _) = catalogue();
    problems.write(".gitattributes", "* filter=marks text eol=crlf\n");
    let rev = commit(&problems);
    let site = course(problems.root.to_str().unwrap(), &rev);
    let mark = site.top.join("ran");
    let hook = site.write(
        "../hooks/post-index-change",
        format!("#!/bin/sh\n: > '{}'\ncat\n", mark.display()),
    );
    let (hook, hooks) = (hook.display(), site.top.join("hooks"));
    let settings = format!(
        "[filter \"marks\"]\nsmudge = {hook}\n[core]\nhooksPath = {}\n[protocol]\nallow = always\n",
        hooks.display()
    );
    let settings = site.write("../gitconfig", settings);
    let grade = || {
        Run::of(
            site.command(&["grade"])
                .env("GIT_CONFIG_GLOBAL", &settings)
                .env("GIT_DIR", "elsewhere"),
        )
    };
    grade().exits(0);
    git(
        &site,
        &[
            "clone",
            "--quiet",
            "--bare",
            problems.root.to_str().unwrap(),
            "inner.git",
        ],
    );
    for (url, says) in [
        (format!("ext::{hook}"), "not allowed"),
        ("inner".to_owned(), "lies inside this one"),
    ] {
        site.write(
            "banrye.toml",
            format!("problems = [{{ git = '{url}', rev = '{rev}' }}]\n"),
        );
        grade().exits(2).says(&[says]);
    }
    assert!(!mark.exists() && !site.root.join("elsewhere").exists());
}

#[test]
fn nothing_is_written_into_a_fetched_problem() {
    needs!("git");
    let problems = group();
    problems.write("problems/1000-sum/tests/2.ans", "6\n");
    problems.write("problems/2000-again/reference.sh", SUM);
    problems.write("problems/2000-again/generator.sh", "#!/bin/sh\necho 5 7\n");
    problems.test("2000-again", "1", "2 0\n", "2\n");
    let site = course(problems.root.to_str().unwrap(), &commit(&problems));
    site.run(&["regen", "1000"])
        .exits(1)
        .says(&["not ours to write"]);
    site.write("2000.sh", DIFFERENCE);
    site.run(&["stress", "2000.sh", "--save"]).exits(1);
    assert_eq!(site.read("problems/2000/tests/stress/1.in"), "5 7\n");
}
