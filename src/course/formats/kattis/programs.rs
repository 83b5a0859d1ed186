//! Finds a package's programs, each of which is a file or a folder.

use super::config::CONFIG;
use super::package::Package;
use crate::course::folder::Folder;
use crate::course::language::{Language, SCRIPTED, is_other_language};
use crate::course::source::Source;
use crate::error::Diagnostic;
use crate::files::blob::Blob;
use crate::message;
use crate::message::Message;
use crate::text::names;

/// What a file or a folder of the package turns out to be.
pub enum PackageProgram {
    Supported(Source),
    /// A program in a language that has no row. The message names the language.
    Unsupported(Message),
    NoProgram,
}

/// One file of a program.
struct ProgramFile<'a> {
    /// Its path in the package.
    path: &'a str,
    /// Its path in the program.
    name: &'a str,
    content: &'a Blob,
}

/// Returns the files and folders directly in `parent`, except those that are switched off.
pub fn names_in<'a>(folder: &'a Folder, parent: &str) -> Vec<&'a str> {
    let start = parent.len() + 1;
    let mut children = Vec::new();
    for path in folder.under(parent) {
        let child = match path[start..].find('/') {
            Some(length) => &path[..start + length],
            None => path,
        };
        let is_disabled = names::file_name(child).starts_with('-') || child.ends_with("disabled");
        if !is_disabled {
            children.push(child);
        }
    }
    children.dedup();
    children
}

/// Reads the file or the folder at `path` as a program.
pub fn program(package: &Package, path: &str) -> PackageProgram {
    let folder = &package.folder;
    let is_folder = !folder.files.contains_key(path);
    let files = program_files(folder, path);

    let script = files
        .iter()
        .find(|file| matches!(file.name, "run" | "build"));
    let main = match script {
        Some(script) if is_folder => Some((script.path, SCRIPTED)),
        _ => main_file(package, &files),
    };
    if let Some((main_path, language)) = main {
        return PackageProgram::Supported(Source {
            whole: is_folder.then(|| path.to_owned()),
            ..Source::new(folder, main_path, language)
        });
    }

    for file in &files {
        let (_, extension) = names::split_ending(file.name);
        if is_python_2(file.content) || extension == "py2" {
            return PackageProgram::Unsupported(message::python_2());
        }
        if is_other_language(extension) {
            return PackageProgram::Unsupported(message::language_of_ending(extension));
        }
    }
    PackageProgram::NoProgram
}

fn program_files<'a>(folder: &'a Folder, program: &'a str) -> Vec<ProgramFile<'a>> {
    let file = |path: &'a str, name| ProgramFile {
        path,
        name,
        content: &folder.files[path],
    };
    if folder.files.contains_key(program) {
        return vec![file(program, names::file_name(program))];
    }
    folder
        .under(program)
        .map(|path| file(path, &path[program.len() + 1..]))
        .collect()
}

/// Returns the path of a program's main file, and the name of its language.
fn main_file<'a>(package: &'a Package, files: &[ProgramFile<'a>]) -> Option<(&'a str, &'a str)> {
    let sources: Vec<_> = files
        .iter()
        .filter_map(|file| Some((file, language_of(package, file)?)))
        .collect();
    let main = Source::entry_among(sources.iter().map(|(file, _)| (file.name, file.content)))?;
    let (file, language) = sources.into_iter().find(|(file, _)| file.name == main)?;
    Some((file.path, &language.name))
}

fn language_of<'a>(package: &'a Package, file: &ProgramFile) -> Option<&'a Language> {
    let language = if is_python_2(file.content) {
        package.languages.named("python2")
    } else if file.name.ends_with(".C") {
        // The format tells C++ from C by the case of the extension.
        package.languages.named("cpp")
    } else {
        package.languages.of_file(file.name)
    };
    Some(language?)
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
    let is_required = config.has_type("custom") || config.has_type("interactive");
    if config.is_legacy() && !is_required {
        return Ok(Vec::new());
    }

    // `output_validator/` is itself the program, though some packages put one more folder in it.
    let is_flat = folder
        .inside("output_validator")
        .any(|name| !name.ends_with(".md"));
    let mut paths = if is_flat {
        vec!["output_validator"]
    } else {
        names_in(folder, "output_validator")
    };
    if paths.is_empty() {
        paths = names_in(folder, "output_validators");
    }

    let mut validators = Vec::new();
    for path in &paths {
        match program(package, path) {
            PackageProgram::Supported(source) => validators.push(source),
            PackageProgram::Unsupported(language) => {
                return Err(package.refusal(path, message::output_validator_in(language)));
            }
            PackageProgram::NoProgram => {}
        }
    }
    if validators.is_empty() && (is_required || !paths.is_empty()) {
        return Err(package.fault(CONFIG, message::no_output_validator()));
    }
    Ok(validators)
}

/// Returns the input validators that can be run, and adds a message about each other one.
pub fn input_validators(package: &Package, unsupported: &mut Vec<Message>) -> Vec<Source> {
    let mut validators = Vec::new();
    for parent in ["input_validators", "input_format_validators"] {
        for path in names_in(&package.folder, parent) {
            match program(package, path) {
                PackageProgram::Supported(source) => validators.push(source),
                PackageProgram::Unsupported(language) => {
                    let why = message::language_unsupported(language);
                    unsupported.push(message::not_run(path, why));
                }
                PackageProgram::NoProgram => {}
            }
        }
    }
    validators
}
