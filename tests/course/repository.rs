//! A course under git, with two problems and two members on `main`.

use crate::support::{Run, SUM, Site};

pub fn git(site: &Site, arguments: &[&str]) -> String {
    Run::of(&mut site.git(arguments))
        .exits(0)
        .stdout
        .trim()
        .to_owned()
}

pub fn commit(site: &Site) -> String {
    git(site, &["add", "--all"]);
    git(site, &["commit", "--quiet", "--message", "work"]);
    git(site, &["rev-parse", "HEAD"])
}

pub fn group() -> Site {
    let site = Site::with_sum();
    site.test("2000-again", "1", "2 2\n", "4\n");
    site.write("problems/1000-sum/reference.sh", SUM);
    for file in [
        "ant/1000.sh",
        "ant/2000.sh",
        "개미 2/1000.sh",
        "개미 2/2000.sh",
    ] {
        site.write(&format!("submissions/{file}"), SUM);
    }
    git(&site, &["init", "--quiet"]);
    commit(&site);
    site
}

/// A catalogue under git with problem 3000, and its commit.
pub fn catalogue() -> (Site, String) {
    let site = Site::new();
    for (name, content) in [
        ("metadata.yaml", "title: Sum\n"),
        ("sample_1.in", "2 3\n"),
        ("sample_1.out", "5\n"),
    ] {
        site.write(&format!("testcase/boj/3000/{name}"), content);
    }
    git(&site, &["init", "--quiet"]);
    let rev = commit(&site);
    (site, rev)
}
