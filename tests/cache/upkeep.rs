//! The size limit, `cache` and `completions`.

use crate::support::{Run, SUM, Site};

fn size(site: &Site) -> u64 {
    let files = walkdir::WalkDir::new(&site.cache)
        .into_iter()
        .map(Result::unwrap)
        .filter(|file| file.file_type().is_file());
    files.map(|file| file.metadata().unwrap().len()).sum()
}

#[test]
fn the_cache_stays_under_its_limit_and_grading_goes_on() {
    let site = Site::with_sum();
    for round in 0..6 {
        site.write(
            "submissions/ant/1000.sh",
            format!("{SUM}# {round} {}\n", "x".repeat(300_000)),
        );
        Run::of(site.command(&["grade"]).env("BANRYE_CACHE_LIMIT", "1MB")).exits(0);
        assert!(
            (300_000..1 << 20).contains(&size(&site)),
            "round {round}: {}",
            size(&site)
        );
    }
    Run::of(site.command(&["grade"]).env("BANRYE_CACHE_LIMIT", "lots"))
        .exits(2)
        .says(&["BANRYE_CACHE_LIMIT", "lots"]);
}

#[test]
fn clearing_removes_only_what_the_cache_made() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    site.grade(&[]).exits(0);
    let mine = site.write("../cache/data/thesis.txt", "mine");
    site.run(&["cache"]).exits(0).says(&["of at most 4096 MiB"]);
    site.run(&["cache", "--clear"]).exits(0).says(&["Cleared"]);
    assert!(mine.exists() && size(&site) < 100);
    assert_eq!(site.grade(&[]).exits(0).result("1000.sh")["cached"], false);
}

#[test]
fn neither_clearing_nor_trimming_takes_a_users_file_for_an_entry() {
    let site = Site::with_sum();
    site.write("submissions/ant/1000.sh", SUM);
    let hash = "0123456789abcdef".repeat(4);
    let names = [
        "data/MidtermScores024/a.csv",
        "builds/build-abcdef/a.out",
        "scratch/x",
        "lock",
        &format!("data/{hash}"),
    ];
    let mine = names.map(|name| site.write(&format!("../cache/{name}"), "x".repeat(500_000)));
    Run::of(site.command(&["grade"]).env("BANRYE_CACHE_LIMIT", "1MB")).exits(0);
    site.run(&["cache", "--clear"]).exits(0);
    for file in mine {
        assert_eq!(
            file.metadata().map(|found| found.len()).ok(),
            Some(500_000),
            "{file:?}"
        );
    }
}

#[test]
fn completions_name_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Site::new()
            .run(&["completions", shell])
            .exits(0)
            .says(&["stress", "changed-since"]);
    }
}
