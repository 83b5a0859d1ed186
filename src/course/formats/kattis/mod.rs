//! Kattis/ICPC problem packages: the legacy version, 2025-09, and the drafts between them.

mod arguments;
mod config;
mod data;
mod groups;
mod oversights;
mod package;
mod programs;
mod solutions;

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

const PROTOCOL: Protocol = Protocol {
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
    let read = || {
        let content = folder.files.get(CONFIG).cloned().unwrap_or_default();
        let config: Config = yaml::read(&folder.path(CONFIG), &content)?;
        problem(&Package {
            folder: config.fill_in(folder)?,
            as_written: folder,
            config,
            languages,
        })
    };
    read().map_err(|fault| vec![fault])
}

fn problem(package: &Package) -> Result<Problem, Diagnostic> {
    let Package { folder, config, .. } = package;
    if let Some(what) = config.unsupported() {
        return Err(package.refusal(CONFIG, what));
    }
    let mut unsupported = config.unenforced();
    let mut checkers = programs::output_validators(package)?;
    let validator_count = checkers.len();
    let interactor = if config.is("interactive") {
        checkers.pop()
    } else {
        None
    };
    if config.is("interactive") && !checkers.is_empty() {
        return Err(package.refusal(CONFIG, message::several_interactors()));
    }
    let mut tests = data::tests(package, &["data/sample", "data/secret"], validator_count)?;
    let scoring = config
        .is("scoring")
        .then(|| groups::scoring(package, &mut tests, validator_count > 0))
        .transpose()?;
    let unchecked = ["data/invalid_output", "data/valid_output"].into_iter();
    unsupported.extend(
        unchecked
            .filter(|name| folder.under(name).next().is_some())
            .map(message::folder_not_checked),
    );
    let solutions = solutions::all(package, &mut unsupported)?;
    let accepted = solutions
        .iter()
        .filter(|solution| solution.expected == Some(Expected::Accepted));
    let included = extras::included(folder, |name| Some(config::language_code(name).to_owned()));
    let titles = config.titles();
    Ok(Problem {
        title: localized_title(titles.first(), &titles),
        statement: Localized {
            en: statement(folder, "en").or_else(|| statement(folder, "")),
            ko: statement(folder, "ko"),
        },
        usual_setup: Arc::new(data::usual_setup(package, &tests, validator_count)?),
        warnings: oversights::in_package(package, validator_count > 0),
        tests,
        invalid_inputs: data::tests(
            package,
            &["data/invalid_input", "data/invalid_inputs"],
            validator_count,
        )?,
        references: accepted.map(|solution| solution.source.clone()).collect(),
        validators: programs::input_validators(package, &mut unsupported),
        checkers,
        interactor,
        solutions,
        scoring,
        included,
        unsupported,
        ..Problem::new(rules(package)?)
    })
}

fn rules(package: &Package) -> Result<Rules, Diagnostic> {
    let size = |key: &str, unit: u64| {
        let limit = package
            .config
            .limit(key)
            .map_err(|why| package.fault(CONFIG, why))?;
        Ok::<_, Diagnostic>(limit.map(|limit| limit.clamp(1.0, 1e6) as u64 * unit))
    };
    let stated_time = stated_time(package)?;
    Ok(Rules {
        budget: Budget {
            time: stated_time.unwrap_or(TimeRule::PROVISIONAL),
            memory: size("memory", MIB)?.unwrap_or(2048 * MIB),
            output: size("output", MIB)?.unwrap_or(8 * MIB),
        },
        time_rule: stated_time.is_none().then(|| package.config.time_rule()),
        language_bonus: false,
        languages: package.config.languages(),
        code_limit: size("code", KIB)?,
        wrong_spacing: Verdict::Wa,
        // Kattis refuses the allocation itself, so there such a program never gets as far as a timeout.
        counts_reserved_memory: true,
        answers: Answers::Opaque,
        helper_time: HelperTime {
            factor: 1,
            least: Duration::from_secs(60),
        },
        // Its input validators decide no verdict, and are often in a language of their day.
        optional_programs: true,
        takes_new_inputs: false,
        ..Rules::with(PROTOCOL)
    })
}

fn stated_time(package: &Package) -> Result<Option<Duration>, Diagnostic> {
    // Dot files are not in the folder's listing.
    let file = package.folder.root.join(".timelimit");
    let (path, typed) = match package
        .config
        .limit("time_limit")
        .map_err(|why| package.fault(CONFIG, why))?
    {
        Some(seconds) => (package.folder.path(CONFIG), seconds.to_string()),
        None if file.symlink_metadata().is_ok_and(|found| found.is_file()) => {
            let typed = text_file::read(&file.clone().into())
                .map_err(|error| Diagnostic::unreadable(&file, error))?;
            (file, typed)
        }
        None => return Ok(None),
    };
    units::parse_time(typed.trim())
        .map(Some)
        .map_err(|why| Diagnostic::new(path, why))
}

/// Returns the statement in Markdown, or else as LaTeX source. An empty `language` takes any.
fn statement(folder: &Folder, language: &str) -> Option<Blob> {
    let files: Vec<&str> = folder
        .inside("statement")
        .chain(folder.inside("problem_statement"))
        .collect();
    let find = |ending: &str| {
        let is_it = |name: &&&str| {
            names::file_name(name).starts_with(&format!("problem.{language}"))
                && name.ends_with(ending)
        };
        files.iter().find(is_it).map(|name| &folder.files[*name])
    };
    find(".md")
        .cloned()
        .or_else(|| latex::as_markdown(find(".tex")?))
}
