//! The files that go into one build, decoded and named as the language needs them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::languages::standard_header;
use super::size_budget::SizeBudget;
use crate::course::language::{Family, Language};
use crate::course::{LARGEST_EXECUTABLE, LIBRARIES, Source};
use crate::error::skip::Skip;
use crate::files::blob::Blob;
use crate::source;
use crate::source::{Dependencies, JavaOutline, RustLibrary};
use crate::text::names;

#[derive(Clone, Default)]
pub struct Unit {
    /// The name of the main file. Where possible it does not depend on the user's name for that
    /// file, so that equal sources share a build.
    pub entry: String,
    /// The text of the main file.
    pub text: String,
    pub other_files: BTreeMap<String, Blob>,
    /// The other files that the compiler must be told about.
    pub other_sources: Vec<String>,
    /// The name that the member's own file is built under. It is the main file unless a driver is.
    pub member_file: String,
    /// The file that an interpreter is started on, if that is not the main file.
    pub launcher: Option<String>,
    /// Java's main class, with any arguments that it needs.
    pub class: Vec<String>,
    /// A library that is built first.
    pub library: Option<RustLibrary>,
    /// The version of the language that the project asks for.
    pub standard: Option<String>,
    /// The folders that Python imports from, besides the main file's.
    pub search_path: Vec<String>,
    /// The package that Python's main file is run in.
    pub package: String,
}

impl Unit {
    /// Reads a source with its dependencies, if together they have at most `max_size` bytes.
    pub fn read(source: &Source, language: &Language, max_size: u64) -> Result<Self, Skip> {
        let mut budget = SizeBudget(max_size);
        let main_file = source.main_file();
        let text = budget.read_text(main_file, &source.folder.files[main_file])?;
        let dependencies = source::dependencies_of(source, language, &text);
        if source.whole.is_some() {
            budget = SizeBudget(budget.0.max(LARGEST_EXECUTABLE));
        }
        Self::new(source, language, text, &dependencies, budget)
    }

    /// Reads a source as a judge that takes one file would.
    pub fn read_alone(source: &Source, language: &Language, max_size: u64) -> Result<Self, Skip> {
        let mut budget = SizeBudget(max_size);
        let text = budget.read_text(&source.name, source.content())?;
        let dependencies = Dependencies::none(&source.name);
        Self::new(source, language, text, &dependencies, budget)
    }

    fn new(
        source: &Source,
        language: &Language,
        text: String,
        dependencies: &Dependencies,
        mut budget: SizeBudget,
    ) -> Result<Self, Skip> {
        let library = dependencies.library.as_ref().map(|library| RustLibrary {
            name: library.name.clone(),
            root_file: dependencies.relative_to_root(&library.root_file),
        });
        let mut unit = Self {
            text: remove_coding_line(text, language),
            standard: dependencies.standard.clone(),
            library,
            ..Self::default()
        };

        for name in &dependencies.files {
            unit.add_file(name, source, language, dependencies, &mut budget)?;
        }
        unit.add_header_aliases(dependencies);
        unit.add_standard_header(language);
        unit.set_python_paths(source, dependencies);

        let main_file = dependencies.relative_to_root(source.main_file());
        unit.set_entry(&main_file, language, dependencies.keeps_name);
        Ok(unit)
    }

    fn add_file(
        &mut self,
        name: &str,
        source: &Source,
        language: &Language,
        dependencies: &Dependencies,
        budget: &mut SizeBudget,
    ) -> Result<(), Skip> {
        let original = &source.folder.files[name];
        let mut built_as = dependencies.relative_to_root(name);
        let content = if !is_source_code(name, language) {
            budget.pin(name, original)?
        } else if let Some(rewritten) = dependencies.rewritten.get(name) {
            built_as = dependencies.relative_to_root(&rewritten.name);
            // Two files may each have a public class of one name, in different packages.
            while self.other_files.contains_key(&built_as) {
                built_as = format!("other/{built_as}");
            }
            budget.pin(name, &rewritten.text.clone().into())?
        } else {
            remove_coding_line(budget.read_text(name, original)?, language).into()
        };

        if dependencies.compiled.contains(name) {
            self.other_sources.push(built_as.clone());
        }
        if name == source.name {
            self.member_file = built_as.clone();
        }
        self.other_files.insert(built_as, content);
        Ok(())
    }

    /// Where an `#include` looks for a header in vain, puts a file that includes the real one.
    fn add_header_aliases(&mut self, dependencies: &Dependencies) {
        for (alias, header) in &dependencies.header_aliases {
            let up_to_root = "../".repeat(alias.matches('/').count());
            let header = dependencies.relative_to_root(header);
            self.other_files
                .entry(alias.clone())
                .or_insert_with(|| format!("#include \"{up_to_root}{header}\"\n").into());
        }
    }

    pub(super) fn add_standard_header(&mut self, language: &Language) {
        if !language.is_cpp() {
            return;
        }
        let is_wanted = standard_header::is_named_in(&self.text)
            || self
                .other_files
                .keys()
                .filter(|name| is_source_code(name, language))
                .any(|name| standard_header::is_named_in(&self.text_of(name)));
        if is_wanted {
            let content = Blob::Embedded(standard_header::CONTENT);
            self.other_files
                .insert(standard_header::FILE.to_owned(), content);
        }
    }

    fn set_python_paths(&mut self, source: &Source, dependencies: &Dependencies) {
        for folder in &dependencies.search_path {
            self.search_path.push(dependencies.relative_to_root(folder));
        }
        if let Some(root) = &dependencies.package_root {
            self.search_path.push(dependencies.relative_to_root(root));
            let main_folder = names::folder(source.main_file());
            let package_folder = names::below(main_folder, root).unwrap_or("");
            self.package = package_folder.replace('/', ".");
        }
    }

    /// Chooses the name under which the file that the user calls `main_file` is built.
    fn set_entry(&mut self, main_file: &str, language: &Language, keeps_name: bool) {
        let extension = self.entry_extension(main_file, language);
        let path_with_stem = |stem: &str| {
            let path = format!("{}/{stem}.{extension}", names::folder(main_file));
            path.trim_start_matches('/').to_owned()
        };

        self.entry = if language.family == Family::Java {
            let outline = JavaOutline::of(&self.text);
            self.class = vec![outline.main_class()];
            let required = path_with_stem(&outline.file_stem());
            if self.other_files.contains_key(&required) {
                format!("entry/{required}")
            } else {
                required
            }
        } else {
            let usual = path_with_stem("main");
            if keeps_name || self.other_files.contains_key(&usual) {
                main_file.to_owned()
            } else {
                usual
            }
        };
        if self.member_file.is_empty() {
            self.member_file = self.entry.clone();
        }
    }

    fn entry_extension<'a>(&self, main_file: &str, language: &'a Language) -> &'a str {
        let usual = language.extensions[0].as_str();
        if language.family != Family::Javascript || usual == "ts" {
            usual
        } else if names::split_ending(main_file).1 == "mjs" || source::is_module(&self.text) {
            "mjs"
        } else {
            "cjs"
        }
    }

    /// Returns the file that an interpreter is started on.
    pub fn file_to_run(&self) -> &str {
        self.launcher.as_ref().unwrap_or(&self.entry)
    }

    /// Returns all its files, with the main file last.
    pub fn files(&self) -> Vec<(String, Blob)> {
        let mut files: Vec<_> = self.other_files.clone().into_iter().collect();
        files.push((self.entry.clone(), self.text.clone().into()));
        files
    }

    /// Returns the text of one of its files.
    pub fn text_of(&self, name: &str) -> String {
        match self.other_files.get(name) {
            Some(content) => {
                String::from_utf8_lossy(&content.read().unwrap_or_default()).into_owned()
            }
            None => self.text.clone(),
        }
    }
}

/// Returns whether a file is source code, and not data that has to stay byte for byte.
fn is_source_code(name: &str, language: &Language) -> bool {
    let extension = names::split_ending(name).1.to_lowercase();
    let is_c_or_header = extension == "c" || LIBRARIES.contains(&extension.as_str());
    language.extensions.contains(&extension) || (language.family == Family::C && is_c_or_header)
}

/// Blanks a Python line such as `# coding: cp949`, because the text has been converted to UTF-8.
fn remove_coding_line(text: String, language: &Language) -> String {
    static CODING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A((?:[^\n]*\n)?)[ \t]*#.*coding[:=].*").expect("valid"));

    if language.family != Family::Python {
        return text;
    }
    CODING.replace(&text, "$1#").into_owned()
}

/// Puts the user's own name for a file into messages that have the name it was built under.
pub fn restore_file_name(messages: &str, built_as: &str, own_name: &str) -> String {
    // Kotlin and Java stack traces give only the file name, so every mention is cut down to that.
    let built_name = names::file_name(built_as);
    let own_name = names::file_name(own_name);
    let messages = messages
        .replace(&format!("./{built_as}"), built_as)
        .replace(built_as, built_name);

    let mut pieces = messages.split(built_name);
    let mut restored = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // `domain.c` is not `main.c`.
        let is_other_name = restored.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        restored += if is_other_name { built_name } else { own_name };
        restored += piece;
    }
    restored
}
