//! Kattis/ICPC problem packages: the legacy version, 2025-09, and the drafts between them.

mod arguments;
mod config;
mod data;
mod groups;
mod package;
mod programs;
mod solutions;
mod warnings;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use config::CONFIG;
use config::Config;
use package::Package;

use super::heading::{Heading, localized_title};
use super::{extras, latex, yaml};
use crate::course::expectation::Expected;
use crate::course::folder::Folder;
use crate::course::languages::Languages;
use crate::course::problem::Problem;
use crate::course::rules::{
    Answers, Argument, Budget, FeedbackFiles, HelperTime, Protocol, Rules, TimeRule,
};
use crate::error::{Diagnostic, Diagnostics};
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::message;
use crate::text::localized::Localized;
use crate::text::units::{KIB, MIB};
use crate::text::{names, units};
use crate::verdict::Verdict;

pub const PROTOCOL: Protocol = Protocol {
    arguments: [Argument::Input, Argument::Answer, Argument::FeedbackFolder],
    accept: 42,
    reject: &[(43, Verdict::Wa)],
    partial_exit: None,
    partial_mark: None,
    feedback: Some(FeedbackFiles {
        messages: ["teammessage.txt", "judgemessage.txt"],
        points: "score.txt",
        share_of_points: "score_multiplier.txt",
        next_pass: "nextpass.in",
    }),
};

pub fn heading(path: &Path) -> Heading {
    let file = path.join(CONFIG);
    let titles = yaml::read::<Config>(&file, &file.clone().into())
        .map(|config| config.titles())
        .unwrap_or_default();
    Heading {
        id: names::of_file(path),
        titles,
        ..Heading::default()
    }
}

pub fn load(folder: &Arc<Folder>, languages: &Languages) -> Result<Problem, Diagnostics> {
    Package::open(folder, languages)
        .and_then(|package| problem(&package))
        .map_err(|fault| vec![fault])
}

fn problem(package: &Package) -> Result<Problem, Diagnostic> {
    let Package { folder, config, .. } = package;
    if let Some(what) = config.unsupported() {
        return Err(package.refusal(CONFIG, what));
    }
    let mut unsupported = config.unenforced();

    // In an interactive problem, the output validator is the interactor.
    let mut checkers = programs::output_validators(package)?;
    let validator_count = checkers.len();
    let mut interactor = None;
    if config.has_type("interactive") {
        if validator_count > 1 {
            return Err(package.refusal(CONFIG, message::several_interactors()));
        }
        interactor = checkers.pop();
    }

    let mut tests = data::tests(package, &["data/sample", "data/secret"], validator_count)?;
    let mut scoring = None;
    if config.has_type("scoring") {
        scoring = Some(groups::scoring(package, &mut tests, validator_count > 0)?);
    }
    for name in ["data/invalid_output", "data/valid_output"] {
        if folder.has_files_under(name) {
            unsupported.push(message::folder_not_checked(name));
        }
    }

    let solutions = solutions::all(package, &mut unsupported)?;
    let references = solutions
        .iter()
        .filter(|solution| solution.expected == Some(Expected::Accepted))
        .map(|solution| solution.source.clone())
        .collect();

    let titles = config.titles();
    let invalid_folders = ["data/invalid_input", "data/invalid_inputs"];
    Ok(Problem {
        title: localized_title(titles.first(), &titles),
        statement: Localized {
            en: statement(folder, "en").or_else(|| statement(folder, "")),
            ko: statement(folder, "ko"),
        },
        usual_setup: Arc::new(data::usual_setup(package, &tests, validator_count)?),
        warnings: warnings::in_package(package, validator_count > 0),
        tests,
        invalid_inputs: data::tests(package, &invalid_folders, validator_count)?,
        references,
        validators: programs::input_validators(package, &mut unsupported),
        checkers,
        interactor,
        solutions,
        scoring,
        included: extras::included(folder, |name| Some(config::language_code(name).to_owned())),
        unsupported,
        ..Problem::new(rules(package)?)
    })
}

fn rules(package: &Package) -> Result<Rules, Diagnostic> {
    let stated_time = stated_time(package)?;
    Ok(Rules {
        budget: Budget {
            time: stated_time.unwrap_or(TimeRule::PROVISIONAL),
            memory: size_limit(package, "memory", MIB)?.unwrap_or(2048 * MIB),
            output: size_limit(package, "output", MIB)?.unwrap_or(8 * MIB),
        },
        time_rule: stated_time.is_none().then(|| package.config.time_rule()),
        language_bonus: false,
        languages: package.config.languages(),
        code_limit: size_limit(package, "code", KIB)?,
        wrong_spacing: Verdict::Wa,
        // Kattis refuses the allocation itself, so there such a program never gets to time out.
        counts_reserved_memory: true,
        answers: Answers::Opaque,
        helper_time: HelperTime {
            factor: 1,
            least: Duration::from_secs(60),
        },
        // Its input validators decide no verdict, and are often in an outdated language.
        optional_programs: true,
        takes_new_inputs: false,
        ..Rules::with(PROTOCOL)
    })
}

/// Returns in bytes a limit that the package states in `unit`s.
fn size_limit(package: &Package, key: &str, unit: u64) -> Result<Option<u64>, Diagnostic> {
    let limit = package.limit(key)?;
    Ok(limit.map(|limit| limit.clamp(1.0, 1e6) as u64 * unit))
}

/// Returns the time limit in `problem.yaml`, or else the one in the file `.timelimit`.
fn stated_time(package: &Package) -> Result<Option<Duration>, Diagnostic> {
    if let Some(seconds) = package.limit("time_limit")? {
        let time = units::parse_time(&seconds.to_string());
        return Ok(Some(time.map_err(|why| package.fault(CONFIG, why))?));
    }

    // Dot files are not in the folder's listing.
    let path = package.folder.root.join(".timelimit");
    if !path
        .symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file())
    {
        return Ok(None);
    }
    let text = text_file::read(&path.clone().into())
        .map_err(|error| Diagnostic::unreadable(&path, error))?;
    let time = units::parse_time(text.trim()).map_err(|why| Diagnostic::new(path, why))?;
    Ok(Some(time))
}

/// Returns the statement in Markdown, or else as LaTeX source. An empty `language` takes any.
fn statement(folder: &Folder, language: &str) -> Option<Blob> {
    let prefix = format!("problem.{language}");
    let with_extension = |extension: &str| {
        let name = folder
            .inside("statement")
            .chain(folder.inside("problem_statement"))
            .find(|name| {
                names::file_name(name).starts_with(&prefix) && name.ends_with(extension)
            })?;
        Some(&folder.files[name])
    };

    match with_extension(".md") {
        Some(markdown) => Some(markdown.clone()),
        None => latex::as_markdown(with_extension(".tex")?),
    }
}
