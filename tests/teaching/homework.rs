//! An assignment called `hw`, and the ways in which a class hands it in.

use std::io::Cursor;

use sevenz_rust2::{ArchiveEntry, ArchiveWriter};

use crate::support::{Run, Site, zip};

pub const TWICE: &str = "#!/bin/sh\nread n\necho $((n * 2))\n";
pub const THRICE: &str = "#!/bin/sh\nread n\necho $((n * 3))\n";
pub const WRONG: &str = "#!/bin/sh\necho wrong\n";

pub const ONE_PROBLEM: &str = "[[assignments]]\nname = 'hw'\nproblems = ['twice']\n";
pub const TWO_PROBLEMS: &str = "[[assignments]]\nname = 'hw'\nproblems = ['twice', 'thrice']\n";

/// Returns a course with the problems `twice` and `thrice`, and these settings.
pub fn homework(settings: &str) -> Site {
    let site = Site::new();
    for (problem, factor) in [("twice", 2), ("thrice", 3)] {
        site.test(problem, "sample/1", "1\n", format!("{factor}\n"));
        site.test(problem, "2", "7\n", format!("{}\n", factor * 7));
    }
    site.write("banrye.toml", settings);
    site
}

/// Returns the same, with a class list in `class.csv`.
pub fn homework_with_list(settings: &str, list: &str) -> Site {
    let site = homework(&format!("roster = 'class.csv'\n{settings}"));
    site.write("class.csv", list);
    site
}

pub fn seven_zip<N: AsRef<str>, C: AsRef<[u8]>>(entries: &[(N, C)]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, content) in entries {
        let entry = ArchiveEntry::new_file(name.as_ref());
        archive
            .push_archive_entry(entry, Some(content.as_ref()))
            .unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Returns each member with their grade, as in `ant 90`, or with `?` if it is not final.
#[track_caller]
pub fn grades(run: &Run) -> Vec<String> {
    let report = run.json();
    let mut lines = Vec::new();
    for grade in report["assignment"]["grades"].as_array().unwrap() {
        let member = grade["member"].as_str().unwrap();
        match grade["score"].as_f64() {
            Some(score) => lines.push(format!("{member} {score}")),
            None => lines.push(format!("{member} ?")),
        }
    }
    lines.sort();
    lines
}

/// Asserts that the files give the same grades as the folder `mail` and as `mail.zip`.
#[track_caller]
pub fn assert_grades(site: &Site, files: &[(&str, &str)], expected: &[&str]) {
    _ = std::fs::remove_dir_all(site.root.join("mail"));
    for (name, content) in files {
        site.write(&format!("mail/{name}"), content);
    }
    site.write("mail.zip", zip(files));
    for packing in ["mail", "mail.zip"] {
        let run = site.grade(&["-a", "hw", packing]);
        assert_eq!(grades(&run), expected, "{packing}: {files:?}");
    }
}
