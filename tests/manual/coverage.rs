//! Every command and setting is described, and every link leads somewhere.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::Regex;

use super::{files, read};
use crate::support::{PROJECT, Site};

fn captures(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern)
        .unwrap()
        .captures_iter(text)
        .map(|found| found[1].to_owned())
        .collect()
}

/// Returns each command with its help.
fn helps() -> Vec<(String, String)> {
    let site = Site::new();
    let overview = site.run(&["--help"]).exits(0).says(&["Example"]).stdout;
    let list = overview
        .split("\n\n")
        .find(|part| part.starts_with("Commands:"))
        .unwrap();
    let names = captures(r"(?m)^  (\w+)", list);
    assert!(names.contains("grade"), "{overview}");
    let with_help = |name: String| (name.clone(), site.run(&[&name, "--help"]).exits(0).stdout);
    names
        .into_iter()
        .filter(|name| name != "help")
        .map(with_help)
        .collect()
}

#[test]
fn every_commands_help_has_an_example() {
    for (name, help) in helps() {
        let examples = help.split_once("\nExample").map_or("", |(_, rest)| rest);
        assert!(
            examples.contains(&format!("banrye {name}")),
            "`{name}` has no example:\n{help}"
        );
    }
}

#[test]
fn the_manual_has_every_command_and_names_no_flag_that_is_gone() {
    let commands = read("docs/commands.md");
    let mut offered = BTreeSet::new();
    for (name, help) in helps() {
        assert!(commands.contains(&format!("| `{name}`")), "{name}");
        offered.extend(captures(r"(?m)^  (?:-\w,|   ) (--[\w-]+)", &help));
    }

    let manual: String = files("docs", "md").iter().map(read).collect();
    let named = captures(r"`(?:banrye [^`]*? )?(--[\w-]+)", &manual);
    let of_validators = BTreeSet::from(["--group".to_owned()]);
    assert!(named.contains("--slow"), "{named:?}");
    assert_eq!(&named - &offered, of_validators);
}

#[test]
fn the_manual_has_every_setting() {
    let manual: String = files("docs", "md").iter().map(read).collect();
    let sources: String = files("src/course", "rs").iter().map(read).collect();
    let reading = r#"\b(?:table|row|top|settings)\s*\.(?:get|get_with|require|list|choice|tables|named_tables|texts_or_tables)\(\s*"(\w+)""#;
    let keys = captures(reading, &sources);
    assert!(
        ["time_limit", "late_penalty", "memory_floor"]
            .iter()
            .all(|key| keys.contains(*key)),
        "{keys:?}"
    );
    let described = &captures(r"`\[{0,2}(\w+)", &manual) | &captures(r"(\w+)(?: = |\]\])", &manual);
    assert_eq!(&keys - &described, BTreeSet::new());
}

#[test]
fn every_relative_link_leads_to_a_file_and_to_its_heading() {
    let anchor = |heading: &String| {
        heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let readmes =
        ["README.md", "README.ko.md", "CHANGELOG.md"].map(|name| Path::new(PROJECT).join(name));
    for page in files("docs", "md").into_iter().chain(readmes) {
        for link in captures(r"\]\(([^):]+)\)", &read(&page)) {
            let (file, heading) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = || {
                captures(r"(?m)^#+ (.+)$", &read(&target))
                    .iter()
                    .any(|it| anchor(it) == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
