//! Finds the classes that a Java program uses from other files.
//!
//! Only those classes are taken. The rest of their files is blanked, since a neighbour may be another
//! solution, with a `Main` and a `Node` of its own.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::search::{Gathering, project_top};
use crate::course::language::Family;
use crate::source::syntax::java_outline::{JavaOutline, ends_type};
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::is_name;
use crate::text::names;

/// Among other solutions, a class of one of these names is somebody's exercise, and the library's is meant.
const LIBRARY: &str = "ArrayDeque ArrayList Arrays BigDecimal BigInteger BitSet Boolean BufferedReader BufferedWriter \
    Calendar Character Collection Collections Comparable Comparator Date Deque Double Exception File HashMap HashSet \
    Hashtable IOException InputStreamReader Integer Iterator LinkedHashMap LinkedHashSet LinkedList List Long Map Math \
    Number Object Optional OutputStreamWriter Override PrintWriter PriorityQueue Process Queue Random Reader Scanner Set \
    Stack Stream String StringBuffer StringBuilder StringTokenizer System Thread Timer TreeMap TreeSet Vector Writer";
/// The same, for a file that imports from `java.awt`.
const AWT: [&str; 3] = ["Point", "Rectangle", "Color"];

struct File {
    name: String,
    text: String,
    outline: JavaOutline,
    /// The package that it is built in: its own, or that of the neighbour which uses it.
    package: Option<String>,
}

/// The files that have been opened, each with the types that are used of it.
type Used = BTreeMap<String, (Rc<File>, BTreeSet<String>)>;

pub fn gather(gathering: &mut Gathering) {
    let Some((name, text)) = gathering.next() else {
        return;
    };
    let outline = JavaOutline::of(&text);
    let main = Rc::new(File {
        package: outline.package.clone(),
        name,
        text,
        outline,
    });
    let mut taken: HashSet<_> = main
        .outline
        .types
        .iter()
        .map(|it| (main.package.clone(), it.name.clone()))
        .collect();
    let mut used = Used::new();
    let mut pending = vec![(Rc::clone(&main), 0..main.text.len())];
    while let Some((user, span)) = pending.pop() {
        for (package, class) in references(&user, span) {
            let is_own = package.is_none() && user.outline.types.iter().any(|it| it.name == class);
            if package.is_none() && !is_own && user.outline.declared.contains(&class) {
                continue;
            }
            let Some((holder, package)) = (match is_own {
                true => Some((user.name.clone(), user.package.clone())),
                false => find(gathering, &user, package, &class),
            }) else {
                continue;
            };
            if holder == main.name || !taken.insert((package.clone(), class.clone())) {
                continue;
            }
            let (file, classes) = used.entry(holder).or_insert_with_key(|name| {
                let text = gathering.pool.text(name);
                (
                    Rc::new(File {
                        name: name.clone(),
                        outline: JavaOutline::of(&text),
                        text,
                        package,
                    }),
                    BTreeSet::new(),
                )
            });
            let declaration = file.outline.types.iter().find(|it| it.name == class);
            pending.extend(declaration.map(|it| (Rc::clone(file), it.span.clone())));
            classes.insert(class);
        }
    }
    for (name, (file, classes)) in used {
        gathering.keep(&name);
        if let Some(root) = source_root(&file).filter(|_| names::folder(&name) != gathering.home())
        {
            gathering.reach(root);
        }
        gathering.parts.compiled.insert(name.clone());
        gathering
            .parts
            .rewritten
            .insert(name, with_only(&file, &classes));
    }
}

/// Returns the types that a part of a file may name, each with its package where that is spelled out or imported.
fn references(file: &File, span: Range<usize>) -> BTreeSet<(Option<String>, String)> {
    let code = tokens::of(&file.text[span], Family::Java);
    let is_declared = |run: &&[&str]| {
        ends_type(run.first()) && matches!(run[2], "=" | ";" | "," | ")" | ":" | "(")
    };
    let variables: HashSet<&str> = code
        .windows(3)
        .filter(is_declared)
        .map(|run| run[1])
        .collect();
    let mut found = BTreeSet::new();
    let mut add_path = |path: &[&str]| {
        let at = path
            .iter()
            .position(|word| !word.starts_with(char::is_lowercase))
            .unwrap_or(path.len() - 1);
        found.extend(
            (at > 0 && path[at] != "*").then(|| (Some(path[..at].join(".")), path[at].to_owned())),
        );
    };
    let mut simple = BTreeSet::new();
    for (at, &word) in code.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |at| code[at]);
        if is_name(word)
            && before != "."
            && before != "package"
            && (before == "new" || !variables.contains(word))
        {
            let rest = code[at + 1..]
                .chunks_exact(2)
                .take_while(|pair| pair[0] == ".")
                .map(|pair| pair[1]);
            add_path(&[word].into_iter().chain(rest).collect::<Vec<_>>());
            simple.insert(word);
        }
    }
    for import in &file.outline.imports {
        let path: Vec<&str> = import.path.iter().map(String::as_str).collect();
        if path
            .last()
            .is_some_and(|last| simple.remove(last) || *last == "*")
        {
            add_path(&path);
        }
    }
    found.extend(simple.into_iter().map(|word| (None, word.to_owned())));
    found
}

/// Returns the file that declares a type for `user`, with the package that it is then built in.
fn find(
    gathering: &Gathering,
    user: &File,
    package: Option<String>,
    class: &str,
) -> Option<(String, Option<String>)> {
    if let Some(package) = package {
        return in_package(gathering, user, &package, class).map(|holder| (holder, Some(package)));
    }
    let imports = || user.outline.imports.iter().map(|import| &import.path[..]);
    let is_library = LIBRARY.split_whitespace().any(|known| known == class)
        || (AWT.contains(&class)
            && imports().any(|path| path.get(1).is_some_and(|word| word == "awt")));
    if is_library && !gathering.request.is_project {
        return None;
    }
    let beside = holders(gathering, names::folder(&user.name), class)
        .into_iter()
        .next();
    // Of the library's classes that people write for themselves, none is to be had without an import.
    let is_at_hand = imports()
        .any(|path| path.last().is_some_and(|last| last == "*" || last == class))
        || ![
            "Stack",
            "Queue",
            "Deque",
            "List",
            "LinkedList",
            "ArrayList",
            "Vector",
            "Set",
            "Map",
            "HashMap",
        ]
        .contains(&class);
    let is_exercise = |holder: &String| gathering.pool.shape(holder, Family::Java).is_solution();
    let beside = beside.filter(|holder| !(is_library && is_at_hand && is_exercise(holder)));
    let imported = || {
        let mut packages = imports().filter_map(|path| {
            Some(
                path.split_last()
                    .filter(|(last, _)| *last == "*")?
                    .1
                    .join("."),
            )
        });
        packages.find_map(|package| {
            Some((in_package(gathering, user, &package, class)?, Some(package)))
        })
    };
    beside
        .map(|holder| (holder, user.package.clone()))
        .or_else(imported)
}

fn in_package(gathering: &Gathering, user: &File, package: &str, class: &str) -> Option<String> {
    if package.starts_with("java.") || package.starts_with("javax.") {
        return None;
    }
    let root = source_root(user).unwrap_or(names::folder(&user.name));
    let usual = names::join(root, &package.replace('.', "/"))?;
    // An LMS hands a project's files over without their folders, and people move folders about.
    let elsewhere = gathering
        .pool
        .ending_in(&format!("{class}.java"))
        .into_iter()
        .map(str::to_owned);
    let elsewhere = elsewhere
        .filter(|name| names::is_within(name, project_top(root)) && gathering.can_use(name));
    let is_in_it = |name: &String| {
        JavaOutline::of(&gathering.pool.text(name))
            .package
            .as_deref()
            == Some(package)
    };
    holders(gathering, &usual, class)
        .into_iter()
        .chain(elsewhere)
        .find(is_in_it)
}

/// Returns the usable files of a folder that declare a type, first the one that is named after it.
fn holders(gathering: &Gathering, folder: &str, class: &str) -> Vec<String> {
    let mut holders = gathering
        .pool
        .java_types(folder)
        .get(class)
        .cloned()
        .unwrap_or_default();
    holders.retain(|name| gathering.can_use(name));
    holders.sort_by_key(|name| names::split_ending(names::file_name(name)).0 != class);
    holders
}

/// Returns the folder at which a file's package starts, if its folders spell that package.
fn source_root(file: &File) -> Option<&str> {
    let mut words = file
        .outline
        .package
        .iter()
        .flat_map(|package| package.rsplit('.'));
    words.try_fold(names::folder(&file.name), |folder, word| {
        (names::file_name(folder) == word).then(|| names::folder(folder))
    })
}

/// Returns the name and the text that a file is built with when only `classes` are used of it. Lines keep their numbers.
fn with_only(file: &File, classes: &BTreeSet<String>) -> (String, String) {
    let (kept, unused): (Vec<_>, Vec<_>) = file
        .outline
        .types
        .iter()
        .partition(|it| classes.contains(&it.name));
    let words: HashSet<&str> = kept
        .iter()
        .flat_map(|it| tokens::of(&file.text[it.span.clone()], Family::Java))
        .collect();
    let idle = file.outline.imports.iter().filter(|it| {
        it.path
            .last()
            .is_some_and(|last| last != "*" && !words.contains(last.as_str()))
    });
    let mut gaps: Vec<_> = unused
        .iter()
        .map(|it| &it.span)
        .chain(idle.map(|it| &it.span))
        .chain([&file.outline.package_span])
        .collect();
    gaps.sort_by_key(|span| span.start);
    let mut text = file
        .package
        .as_ref()
        .map(|package| format!("package {package};"))
        .unwrap_or_default();
    let mut at = 0;
    for gap in gaps.into_iter().filter(|gap| !gap.is_empty()) {
        let start = gap.start.max(at);
        text += &file.text[at..start];
        at = gap.end.max(start);
        text.extend(file.text[start..at].matches('\n'));
    }
    text += &file.text[at..];
    let public = kept
        .iter()
        .find(|it| it.public)
        .and_then(|it| names::join(names::folder(&file.name), &format!("{}.java", it.name)));
    (public.unwrap_or_else(|| file.name.clone()), text)
}
