//! Finds the modules and packages that a Python program imports.

use super::search::Gathering;
use crate::course::language::Family;
use crate::source::syntax::tokens;
use crate::text::names;

/// Among other solutions, a file called `heapq.py` is somebody's exercise, and the library's module is meant.
const LIBRARY: &str = "abc array ast bisect calendar cmath code collections copy dataclasses datetime decimal enum \
    fractions functools graphlib heapq json math numbers operator pprint queue random re statistics string struct test \
    threading token types typing";
/// The interpreter has these before it looks at any file.
const BUILT_IN: [&str; 6] = ["__future__", "io", "itertools", "os", "sys", "time"];

/// A module that is imported.
struct Import {
    /// How many dots it starts with.
    level: usize,
    path: Vec<String>,
    /// The names that are taken from it, any of which may be a module too.
    names: Vec<String>,
}

pub fn gather(gathering: &mut Gathering) {
    while let Some((asker, text)) = gathering.next() {
        for import in imports(&text) {
            let folder = names::folder(&asker);
            if import.level == 0 {
                let Some(root) = root_of(gathering, &asker, &import) else {
                    continue;
                };
                take(gathering, &root, &import);
                gathering
                    .parts
                    .search_path
                    .extend((root != gathering.home()).then_some(root));
                continue;
            }
            let package = (1..import.level).fold(folder, |folder, _| names::folder(folder));
            // The main file can import like this only if it is run as part of a package.
            if take(gathering, package, &import) && names::is_within(gathering.home(), package) {
                let above = names::folder(package).to_owned();
                gathering.reach(&above);
                let known = gathering
                    .parts
                    .package_root
                    .take()
                    .filter(|known| known.len() < above.len());
                gathering.parts.package_root = known.or(Some(above));
                gathering.take_at(package, "__init__.py");
            }
        }
    }
}

/// Returns the folder from which an absolute import finds one of the member's own files.
fn root_of(gathering: &Gathering, asker: &str, import: &Import) -> Option<String> {
    let first = import
        .path
        .first()
        .filter(|first| !BUILT_IN.contains(&first.as_str()))?;
    let module = import.path.join("/");
    let submodules = import
        .names
        .iter()
        .map(|name| format!("{module}/{name}.py"));
    let tails: Vec<_> = [format!("{module}.py"), format!("{module}/__init__.py")]
        .into_iter()
        .chain(submodules)
        .collect();
    let file_in = |root: &str| {
        let mut files = tails.iter().filter_map(|tail| names::join(root, tail));
        files.find(|name| name != asker && gathering.can_use(name))
    };
    let home = gathering.home();
    if LIBRARY.split_whitespace().any(|known| known == first) {
        let own = file_in(home)
            .filter(|name| gathering.request.is_project && name != gathering.request.name)?;
        let is_exercise = gathering.pool.shape(&own, Family::Python).is_solution()
            && !gathering.pool.text(&own).contains("__name__");
        return (!is_exercise).then(|| home.to_owned());
    }
    // An IDE puts a project's top on the path, and people add folders to it by hand.
    let mut above = std::iter::successors(Some(home), |folder| {
        (!folder.is_empty()).then(|| names::folder(folder))
    });
    let below = || {
        let tail = &tails[0];
        let found = *gathering
            .search(tail, asker)
            .iter()
            .find(|name| name.ends_with(tail) && **name != asker)?;
        Some(found[..found.len() - tail.len()].trim_end_matches('/'))
    };
    above
        .find(|root| file_in(root).is_some())
        .or_else(below)
        .map(str::to_owned)
}

/// Takes the files that an import from `root` runs, and returns whether there are any.
fn take(gathering: &mut Gathering, root: &str, import: &Import) -> bool {
    let packages = (1..=import.path.len()).map(|length| import.path[..length].join("/"));
    let named = import.names.iter().map(|name| {
        [&import.path[..], std::slice::from_ref(name)]
            .concat()
            .join("/")
    });
    let files = packages
        .chain(named)
        .flat_map(|module| [format!("{module}.py"), format!("{module}/__init__.py")]);
    let files = files.chain(import.path.is_empty().then(|| "__init__.py".to_owned()));
    // A star imports whichever modules the package lists.
    let package = names::join(root, &import.path.join("/")).filter(|_| import.names == ["*"]);
    let listed = package
        .iter()
        .flat_map(|package| gathering.pool.folder.inside(package));
    let listed = listed
        .filter(|name| name.ends_with(".py"))
        .filter_map(|name| names::below(name, root));
    let files = files.chain(listed.map(str::to_owned).collect::<Vec<_>>());
    let found: Vec<_> = files
        .filter_map(|file| gathering.take_at(root, &file))
        .collect();
    gathering.parts.compiled.extend(
        found
            .iter()
            .filter(|name| *name != gathering.request.name)
            .cloned(),
    );
    let found = !found.is_empty();
    if found {
        gathering.reach(root);
    }
    found
}

fn imports(text: &str) -> Vec<Import> {
    if !text.contains("import") {
        return Vec::new();
    }
    let code = tokens::code_of(text, Family::Python)
        .unwrap_or_else(|| text.to_owned())
        .replace("\\\n", " ");
    let first_words = |list: &str| -> Vec<String> {
        list.split(',')
            .filter_map(|item| item.split_whitespace().next())
            .map(names::nfc)
            .collect()
    };
    let dotted = |module: &str| {
        module
            .split('.')
            .filter(|word| !word.is_empty())
            .map(names::nfc)
            .collect()
    };
    let words = if text.contains("import_module") {
        tokens::of(text, Family::Python)
    } else {
        Vec::new()
    };
    let by_call = words
        .windows(3)
        .filter(|run| run[0] == "import_module")
        .filter_map(|run| tokens::unquoted(run[2]));
    let mut found: Vec<_> = by_call
        .map(|it| Import {
            level: 0,
            path: dotted(it),
            names: Vec::new(),
        })
        .collect();
    for statement in code.split(['\n', ';', ':']).map(str::trim) {
        if let Some(modules) = statement.strip_prefix("import ") {
            found.extend(first_words(modules).iter().map(|it| Import {
                level: 0,
                path: dotted(it),
                names: Vec::new(),
            }));
        } else if let Some((module, list)) = statement
            .strip_prefix("from ")
            .and_then(|rest| rest.split_once(" import"))
        {
            // A list in parentheses may go on over several lines.
            let long = list.trim_start().starts_with('(').then(|| {
                code[tokens::span(list, &code).start..]
                    .split(['(', ')'])
                    .nth(1)
            });
            let module = module.trim();
            let level = module.len() - module.trim_start_matches('.').len();
            found.push(Import {
                level,
                path: dotted(module),
                names: first_words(long.flatten().unwrap_or(list)),
            });
        }
    }
    found
}
