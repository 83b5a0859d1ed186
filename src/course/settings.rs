//! Reads `banrye.toml`.

use std::path::Path;

use super::assignment::Assignment;
use super::exception_tables::read_assignments;
use super::languages::Languages;
use super::layout::COURSE_SETTINGS;
use super::origin::Origin;
use super::toml_file;
use super::toml_file::Table;
use crate::error::{Diagnostic, Diagnostics};
use crate::message;

#[derive(Default)]
pub struct Settings {
    pub problems: Vec<Origin>,
    pub members: Vec<String>,
    pub layouts: Vec<String>,
    pub missing_toolchain: MissingToolchain,
    /// Where it is not set, they are hidden in CI.
    pub hide_secret_tests: Option<bool>,
    /// Tests or folders of tests that count for nobody, each after its problem's id.
    pub disputed_tests: Vec<String>,
    /// The path of the class list.
    pub roster: Option<String>,
    pub assignments: Vec<Assignment>,
    /// These are shown whenever an assignment is chosen.
    pub assignment_warnings: Diagnostics,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum MissingToolchain {
    #[default]
    Fail,
    Skip,
}

impl Settings {
    /// Returns the settings in `root`, and the languages with its changes applied.
    pub fn read(root: &Path) -> Result<(Self, Languages), Diagnostics> {
        let (settings, languages, faults) = Self::read_what_is_valid(root);
        if faults.is_empty() {
            Ok((settings, languages))
        } else {
            Err(faults)
        }
    }

    /// Returns the same as [`Self::read`] without the values that have mistakes, and those mistakes.
    pub fn read_what_is_valid(root: &Path) -> (Self, Languages, Diagnostics) {
        let path = root.join(COURSE_SETTINGS);
        let mut languages = Languages::built_in();
        if !path.exists() {
            return (Self::default(), languages, Vec::new());
        }

        let (settings, faults) = toml_file::read(&path, &path.clone().into(), |table| {
            let settings = Self::of_table(table);
            table.named_tables("languages", |name, row| languages.change(name, row));
            if let Err(why) = languages.check_fallbacks() {
                table.report(why);
            }
            settings
        });
        (settings, languages, faults)
    }

    fn of_table(table: &mut Table) -> Self {
        let policies = [
            ("fail", MissingToolchain::Fail),
            ("skip", MissingToolchain::Skip),
        ];
        let (assignments, assignment_warnings) = read_assignments(table);
        Self {
            problems: Origin::read_all(table),
            members: table.list("members").unwrap_or_default(),
            layouts: table.list("layouts").unwrap_or_default(),
            missing_toolchain: table
                .choice("missing_toolchain", &policies)
                .unwrap_or_default(),
            hide_secret_tests: table.get("hide_secret_tests"),
            disputed_tests: table.list("disputed_tests").unwrap_or_default(),
            roster: table.get("roster"),
            assignments,
            assignment_warnings,
        }
    }
}

/// Returns a warning about a file in `root` that was meant to be the settings, if they are missing.
pub fn misnamed(root: &Path) -> Option<Diagnostic> {
    const WRONG_NAMES: [&str; 5] = [
        "banrye.toml.txt",
        "banrye.toml.toml",
        "banrye.txt",
        "Banrye.toml",
        ".banrye.toml",
    ];

    if root.join(COURSE_SETTINGS).exists() {
        return None;
    }
    let path = WRONG_NAMES
        .into_iter()
        .map(|name| root.join(name))
        .find(|path| path.is_file())?;
    Some(Diagnostic::new(path, message::misnamed(COURSE_SETTINGS)))
}
