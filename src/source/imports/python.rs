//! Finds the modules and packages that a Python program imports.

use super::search::ImportSearch;
use crate::course::language::Family;
use crate::source::syntax::tokens;
use crate::text::names;

/// Among other solutions, a file called `heapq.py` is somebody's exercise, and the standard
/// library's module is meant.
const STANDARD_MODULES: &str = "abc array ast bisect calendar cmath code collections copy \
    dataclasses datetime decimal enum fractions functools graphlib heapq json math numbers \
    operator pprint queue random re statistics string struct test threading token types typing";
/// The interpreter has these before it looks at any file.
const BUILT_IN_MODULES: [&str; 6] = ["__future__", "io", "itertools", "os", "sys", "time"];

/// An import such as `from ..a.b import c, d`.
struct Import {
    /// How many dots the module starts with, which is 0 for an absolute import.
    level: usize,
    path: Vec<String>,
    /// The names that are imported from the module. Any of them may be a module too.
    names: Vec<String>,
}

impl Import {
    fn absolute(module: &str) -> Self {
        Self {
            level: 0,
            path: split_module(module),
            names: Vec::new(),
        }
    }
}

pub fn follow_imports(search: &mut ImportSearch) {
    while let Some((importer, text)) = search.next_file() {
        for import in parse_imports(&text) {
            if import.level == 0 {
                follow_absolute(search, &importer, &import);
            } else {
                follow_relative(search, &importer, &import);
            }
        }
    }
}

fn follow_absolute(search: &mut ImportSearch, importer: &str, import: &Import) {
    let Some(root) = find_root(search, importer, import) else {
        return;
    };
    follow_from(search, &root, import);
    if root != search.main_folder() {
        search.found.search_path.insert(root);
    }
}

fn follow_relative(search: &mut ImportSearch, importer: &str, import: &Import) {
    // Each dot goes up one folder, starting from the file itself.
    let mut package = importer;
    for _ in 0..import.level {
        package = names::folder(package);
    }
    let is_found = follow_from(search, package, import);
    if !is_found || !names::is_within(search.main_folder(), package) {
        return;
    }

    // The main file can import like this only if it is run as part of a package.
    let root = names::folder(package);
    search.widen_root(root);
    let known_root = search.found.package_root.as_ref();
    if known_root.is_none_or(|known| root.len() <= known.len()) {
        search.found.package_root = Some(root.to_owned());
    }
    search.follow_path(package, "__init__.py");
}

/// Returns the folder from which an absolute import finds one of the member's own files.
fn find_root(search: &ImportSearch, importer: &str, import: &Import) -> Option<String> {
    let top_module = import.path.first()?.as_str();
    if BUILT_IN_MODULES.contains(&top_module) {
        return None;
    }

    let module = import.path.join("/");
    let mut candidates = module_files(&module).to_vec();
    for name in &import.names {
        candidates.push(format!("{module}/{name}.py"));
    }
    let file_under = |root: &str| {
        candidates
            .iter()
            .filter_map(|candidate| names::join(root, candidate))
            .find(|name| name != importer && search.can_use(name))
    };

    let main_folder = search.main_folder();
    let mut standard_modules = STANDARD_MODULES.split_whitespace();
    if standard_modules.any(|standard| standard == top_module) {
        let file = file_under(main_folder)?;
        return replaces_standard_module(search, &file).then(|| main_folder.to_owned());
    }

    // An IDE puts a project's top on the path, so the folders above the main file are tried.
    let mut folder = main_folder;
    loop {
        if file_under(folder).is_some() {
            return Some(folder.to_owned());
        }
        if folder.is_empty() {
            break;
        }
        folder = names::folder(folder);
    }

    // People also add other folders to the path by hand.
    let file = format!("{module}.py");
    let root = search
        .find_by_suffix(&file, importer)
        .into_iter()
        .filter(|name| *name != importer)
        .find_map(|name| name.strip_suffix(&file))?;
    Some(root.trim_end_matches('/').to_owned())
}

/// Returns whether a member's file is meant in place of the standard module of its name.
fn replaces_standard_module(search: &ImportSearch, file: &str) -> bool {
    if !search.request.is_project || file == search.request.name {
        return false;
    }
    let is_exercise = search.sources.shape(file, Family::Python).is_solution()
        && !search.sources.text(file).contains("__name__");
    !is_exercise
}

/// Returns the two files that the module at a path such as `a/b` can be.
fn module_files(module: &str) -> [String; 2] {
    [format!("{module}.py"), format!("{module}/__init__.py")]
}

/// Follows the files that an import from `root` runs, and returns whether there are any.
fn follow_from(search: &mut ImportSearch, root: &str, import: &Import) -> bool {
    let mut is_found = false;
    for file in files_run_by(search, root, import) {
        let Some(name) = search.follow_path(root, &file) else {
            continue;
        };
        is_found = true;
        if name != search.request.name {
            search.found.compiled.insert(name);
        }
    }

    if is_found {
        search.widen_root(root);
    }
    is_found
}

/// Returns the paths from `root` of the files that an import runs if they exist.
fn files_run_by(search: &ImportSearch, root: &str, import: &Import) -> Vec<String> {
    let mut files = Vec::new();
    for length in 1..=import.path.len() {
        files.extend(module_files(&import.path[..length].join("/")));
    }
    for name in &import.names {
        let mut submodule = import.path.clone();
        submodule.push(name.clone());
        files.extend(module_files(&submodule.join("/")));
    }
    if import.path.is_empty() {
        files.push("__init__.py".to_owned());
    }

    // A star imports whichever modules the package lists.
    if import.names == ["*"]
        && let Some(package) = names::join(root, &import.path.join("/"))
    {
        for name in search.sources.folder.inside(&package) {
            if name.ends_with(".py")
                && let Some(file) = names::below(name, root)
            {
                files.push(file.to_owned());
            }
        }
    }
    files
}

fn parse_imports(text: &str) -> Vec<Import> {
    if !text.contains("import") {
        return Vec::new();
    }
    let mut imports = import_module_calls(text);

    let code = tokens::bare_code(text, Family::Python)
        .unwrap_or_else(|| text.to_owned())
        .replace("\\\n", " ");
    for statement in code.split(['\n', ';', ':']).map(str::trim) {
        if let Some(list) = statement.strip_prefix("import ") {
            for module in listed_names(list) {
                imports.push(Import::absolute(&module));
            }
        } else if let Some(rest) = statement.strip_prefix("from ")
            && let Some((module, list)) = rest.split_once(" import")
        {
            let module = module.trim();
            imports.push(Import {
                level: module.len() - module.trim_start_matches('.').len(),
                path: split_module(module),
                names: listed_names(whole_list(list, &code)),
            });
        }
    }
    imports
}

/// Returns the imports of the form `importlib.import_module("a.b")`.
fn import_module_calls(text: &str) -> Vec<Import> {
    if !text.contains("import_module") {
        return Vec::new();
    }
    tokens::of(text, Family::Python)
        .array_windows()
        .filter(|[function, _, _]| *function == "import_module")
        .filter_map(|[_, _, argument]| tokens::unquoted(argument))
        .map(Import::absolute)
        .collect()
}

/// Returns all of a list whose first line is `start`, a slice of `code`. A list in parentheses may
/// go on over several lines.
fn whole_list<'a>(start: &'a str, code: &'a str) -> &'a str {
    if !start.trim_start().starts_with('(') {
        return start;
    }
    let rest = &code[tokens::span(start, code).start..];
    rest.split(['(', ')']).nth(1).unwrap_or(start)
}

/// Returns `a` and `c` for the list `a as b, c`.
fn listed_names(list: &str) -> Vec<String> {
    list.split(',')
        .filter_map(|item| item.split_whitespace().next())
        .map(names::nfc)
        .collect()
}

fn split_module(module: &str) -> Vec<String> {
    module
        .split('.')
        .filter(|word| !word.is_empty())
        .map(names::nfc)
        .collect()
}
