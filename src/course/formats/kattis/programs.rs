//! A package's programs, each a file or a folder.

use std::sync::Arc;

use super::config::CONFIG;
use super::package::Package;
use crate::course::folder::Folder;
use crate::course::language::{SCRIPTED, is_other_language};
use crate::course::source::Source;
use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::names;

/// Returns the files and folders directly in `parent`.
pub fn names_in<'a>(folder: &'a Folder, parent: &str) -> Vec<&'a str> {
    let child = |name: &'a str| {
        name[parent.len() + 1..]
            .find('/')
            .map_or(name, |end| &name[..parent.len() + 1 + end])
    };
    let is_live =
        |name: &&str| !names::file_name(name).starts_with('-') && !name.ends_with("disabled");
    let mut children: Vec<_> = folder.under(parent).map(child).filter(is_live).collect();
    children.dedup();
    children
}

/// Returns the program at `name`, if it is one, or else its language if that has no row.
pub fn program(
    package: &Package,
    folder: &Arc<Folder>,
    name: &str,
) -> Option<Result<Source, Message>> {
    let files: Vec<&str> = if folder.files.contains_key(name) {
        vec![names::file_name(name)]
    } else {
        folder
            .under(name)
            .map(|file| &file[name.len() + 1..])
            .collect()
    };
    let path = |file: &str| {
        if folder.files.contains_key(name) {
            name.to_owned()
        } else {
            format!("{name}/{file}")
        }
    };
    let language = |file: &&str| match package.languages.of_file(file) {
        _ if is_python_2(&folder.files[&path(file)]) => package.languages.named("python2"),
        // The format tells C++ from C by the case of the ending.
        _ if file.ends_with(".C") => package.languages.named("cpp"),
        language => language,
    };
    let sources: Vec<_> = files
        .iter()
        .filter_map(|file| Some((*file, language(file)?)))
        .collect();
    let script = files
        .iter()
        .find(|file| ["run", "build"].contains(file))
        .filter(|_| !folder.files.contains_key(name));
    let Some((entry, language)) = script.map(|script| (*script, SCRIPTED)).or_else(|| {
        let entry = Source::entry_among(
            sources
                .iter()
                .map(|(file, _)| (*file, &folder.files[&path(file)])),
        )?;
        Some((
            entry,
            sources
                .iter()
                .find(|(file, _)| *file == entry)?
                .1
                .name
                .as_str(),
        ))
    }) else {
        let ending = |file: &&str| {
            if is_python_2(&folder.files[&path(file)]) {
                "py2".to_owned()
            } else {
                names::split_ending(file).1.to_owned()
            }
        };
        let other = files
            .iter()
            .map(ending)
            .find(|ending| is_other_language(ending))?;
        return Some(Err(if other == "py2" {
            message::python_2()
        } else {
            message::language_of_ending(other)
        }));
    };
    let whole = (!folder.files.contains_key(name)).then(|| name.to_owned());
    Some(Ok(Source {
        whole,
        ..Source::new(folder, &path(entry), language)
    }))
}

fn is_python_2(content: &Blob) -> bool {
    let head = content.head(100).unwrap_or_default();
    String::from_utf8_lossy(&head)
        .lines()
        .next()
        .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
}

pub fn output_validators(package: &Package) -> Result<Vec<Source>, Diagnostic> {
    let Package { folder, config, .. } = package;
    let is_wanted = config.is("custom") || config.is("interactive");
    if config.is_legacy() && !is_wanted {
        return Ok(Vec::new());
    }
    // `output_validator/` is itself the program, though some packages put one more folder in it.
    let is_flat = folder
        .inside("output_validator")
        .any(|name| !name.ends_with(".md"));
    let mut names = if is_flat {
        vec!["output_validator"]
    } else {
        names_in(folder, "output_validator")
    };
    if names.is_empty() {
        names = names_in(folder, "output_validators");
    }
    let refuse =
        |name: &str, language| package.refusal(name, message::output_validator_in(language));
    let found = names.iter().filter_map(|name| {
        Some(program(package, folder, name)?.map_err(|language| refuse(name, language)))
    });
    let validators = found.collect::<Result<Vec<_>, _>>()?;
    if validators.is_empty() && (is_wanted || !names.is_empty()) {
        return Err(package.fault(CONFIG, message::no_output_validator()));
    }
    Ok(validators)
}

pub fn input_validators(package: &Package, unsupported: &mut Vec<Message>) -> Vec<Source> {
    let names = ["input_validators", "input_format_validators"]
        .into_iter()
        .flat_map(|parent| names_in(&package.folder, parent));
    let usable = |name| {
        program(package, &package.folder, name)?
            .map_err(|language| {
                unsupported.push(message::not_run(
                    name,
                    message::language_unsupported(language),
                ))
            })
            .ok()
    };
    names.filter_map(usable).collect()
}
