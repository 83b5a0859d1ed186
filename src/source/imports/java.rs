//! Finds the classes that a Java program uses from other files.
//!
//! Only those classes are taken. The rest of their files is blanked, because a neighbouring file
//! may be another solution, with a `Main` and a `Node` of its own.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::search::{ImportSearch, RewrittenFile, project_top};
use crate::course::language::Family;
use crate::source::syntax::java_outline::{JavaOutline, JavaType, ends_type};
use crate::source::syntax::tokens;
use crate::source::syntax::tokens::is_name;
use crate::text::names;

/// Among other solutions, a class with one of these names is somebody's exercise, and the standard
/// library's class is meant.
const STANDARD_CLASSES: &str = "ArrayDeque ArrayList Arrays BigDecimal BigInteger BitSet Boolean \
    BufferedReader BufferedWriter Calendar Character Collection Collections Comparable Comparator \
    Date Deque Double Exception File HashMap HashSet Hashtable IOException InputStreamReader \
    Integer Iterator LinkedHashMap LinkedHashSet LinkedList List Long Map Math Number Object \
    Optional OutputStreamWriter Override PrintWriter PriorityQueue Process Queue Random Reader \
    Scanner Set Stack Stream String StringBuffer StringBuilder StringTokenizer System Thread Timer \
    TreeMap TreeSet Vector Writer";
/// The same, for a file that imports from `java.awt`.
const AWT_CLASSES: &str = "Point Rectangle Color";
/// The standard classes that people also write for themselves. All of them need an import.
const COLLECTION_CLASSES: &str =
    "Stack Queue Deque List LinkedList ArrayList Vector Set Map HashMap";

struct JavaFile {
    name: String,
    text: String,
    outline: JavaOutline,
    /// The package that it is built in: its own, or that of the neighbour which uses it.
    package: Option<String>,
}

/// A file that the program uses, with the classes that it uses of it.
struct UsedFile {
    file: Rc<JavaFile>,
    classes: BTreeSet<String>,
}

/// A name in the code that may be a class.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ClassReference {
    /// The package, if it is spelled out or the class is imported.
    package: Option<String>,
    class: String,
}

/// The file that declares a class, and the package that it is to be built in.
struct ClassLocation {
    file: String,
    package: Option<String>,
}

pub fn follow_imports(search: &mut ImportSearch) {
    let Some((name, text)) = search.next_file() else {
        return;
    };
    let outline = JavaOutline::of(&text);
    let main = JavaFile {
        package: outline.package.clone(),
        name,
        text,
        outline,
    };

    for (name, used) in used_files(search, Rc::new(main)) {
        search.add(&name);
        if names::folder(&name) != search.main_folder()
            && let Some(root) = source_root(&used.file)
        {
            search.widen_root(root);
        }

        let rewritten = keep_only(&used.file, &used.classes);
        search.found.compiled.insert(name.clone());
        search.found.rewritten.insert(name, rewritten);
    }
}

/// Returns the other files whose classes `main` uses, directly or not, by their names.
fn used_files(search: &ImportSearch, main: Rc<JavaFile>) -> BTreeMap<String, UsedFile> {
    let mut used_files = BTreeMap::new();
    let mut known_classes: HashSet<_> = main
        .outline
        .types
        .iter()
        .map(|java_type| (main.package.clone(), java_type.name.clone()))
        .collect();
    // The parts of files whose references are yet to be followed.
    let mut pending = vec![(Rc::clone(&main), 0..main.text.len())];

    while let Some((user, span)) = pending.pop() {
        for reference in references(&user, span) {
            let Some(location) = locate(search, &user, &reference) else {
                continue;
            };
            let class = reference.class;
            if location.file == main.name
                || !known_classes.insert((location.package.clone(), class.clone()))
            {
                continue;
            }

            let used = used_files
                .entry(location.file.clone())
                .or_insert_with(|| open(search, location));
            if let Some(declaration) = used.file.outline.type_named(&class) {
                pending.push((Rc::clone(&used.file), declaration.span.clone()));
            }
            used.classes.insert(class);
        }
    }
    used_files
}

fn open(search: &ImportSearch, location: ClassLocation) -> UsedFile {
    let text = search.sources.text(&location.file);
    let file = JavaFile {
        name: location.file,
        outline: JavaOutline::of(&text),
        text,
        package: location.package,
    };
    UsedFile {
        file: Rc::new(file),
        classes: BTreeSet::new(),
    }
}

/// Returns the classes that a part of a file may name.
fn references(file: &JavaFile, span: Range<usize>) -> BTreeSet<ClassReference> {
    let code = tokens::of(&file.text[span], Family::Java);
    let variables = declared_names(&code);
    let mut references = BTreeSet::new();
    let mut simple_names = BTreeSet::new();

    for (index, &word) in code.iter().enumerate() {
        let previous = code[..index].last().copied().unwrap_or("");
        let starts_a_path = is_name(word) && previous != "." && previous != "package";
        if !starts_a_path || (previous != "new" && variables.contains(word)) {
            continue;
        }
        simple_names.insert(word);
        if let Some(reference) = qualified_reference(&dotted_path(&code[index..])) {
            references.insert(reference);
        }
    }

    for import in &file.outline.imports {
        let path: Vec<&str> = import.path.iter().map(String::as_str).collect();
        let Some(&last) = path.last() else { continue };
        let is_used = simple_names.remove(last) || last == "*";
        if is_used && let Some(reference) = qualified_reference(&path) {
            references.insert(reference);
        }
    }

    for name in simple_names {
        references.insert(ClassReference {
            package: None,
            class: name.to_owned(),
        });
    }
    references
}

/// Returns the names of the variables and methods that `code` declares.
fn declared_names<'a>(code: &[&'a str]) -> HashSet<&'a str> {
    code.array_windows()
        .filter(|[before, _, after]| {
            ends_type(before) && matches!(*after, "=" | ";" | "," | ")" | ":" | "(")
        })
        .map(|[_, name, _]| *name)
        .collect()
}

/// Returns the words of the path, such as `a.b.C`, that `code` starts with.
fn dotted_path<'a>(code: &[&'a str]) -> Vec<&'a str> {
    let mut path = vec![code[0]];
    let mut rest = &code[1..];
    while let [".", word, after @ ..] = rest {
        path.push(word);
        rest = after;
    }
    path
}

/// Splits `a.b.C.d` into the package `a.b` and the class `C`. The class is the first word that does
/// not start in lower case, or else the last word.
fn qualified_reference(path: &[&str]) -> Option<ClassReference> {
    let class_index = path
        .iter()
        .position(|word| !word.starts_with(char::is_lowercase))
        .unwrap_or(path.len() - 1);
    if class_index == 0 || path[class_index] == "*" {
        return None;
    }
    Some(ClassReference {
        package: Some(path[..class_index].join(".")),
        class: path[class_index].to_owned(),
    })
}

/// Finds the top-level class that a reference in the file `user` means.
fn locate(
    search: &ImportSearch,
    user: &JavaFile,
    reference: &ClassReference,
) -> Option<ClassLocation> {
    let class = &reference.class;
    if let Some(package) = &reference.package {
        return locate_in_package(search, user, package, class);
    }
    if user.outline.type_named(class).is_some() {
        return Some(ClassLocation {
            file: user.name.clone(),
            package: user.package.clone(),
        });
    }
    let is_nested = user.outline.all_type_names.contains(class);
    let is_standard = is_standard_class(user, class);
    if is_nested || (is_standard && !search.request.is_project) {
        return None;
    }

    let beside = files_declaring(search, names::folder(&user.name), class);
    if let Some(file) = beside.into_iter().next() {
        let standard_class_is_meant = is_standard
            && is_standard_class_in_scope(user, class)
            && search.sources.shape(&file, Family::Java).is_solution();
        if !standard_class_is_meant {
            let package = user.package.clone();
            return Some(ClassLocation { file, package });
        }
    }

    for import in &user.outline.imports {
        if let [package @ .., last] = &import.path[..]
            && last == "*"
            && let Some(location) = locate_in_package(search, user, &package.join("."), class)
        {
            return Some(location);
        }
    }
    None
}

fn is_listed(list: &str, class: &str) -> bool {
    // Most names are in no list, which one search of the whole text shows.
    list.contains(class) && list.split_whitespace().any(|listed| listed == class)
}

fn is_standard_class(user: &JavaFile, class: &str) -> bool {
    let imports_awt = || {
        let mut imports = user.outline.imports.iter();
        imports.any(|import| import.path.get(1).is_some_and(|word| word == "awt"))
    };
    is_listed(STANDARD_CLASSES, class) || (is_listed(AWT_CLASSES, class) && imports_awt())
}

fn is_standard_class_in_scope(user: &JavaFile, class: &str) -> bool {
    let is_imported = user
        .outline
        .imports
        .iter()
        .filter_map(|import| import.path.last())
        .any(|last| last == "*" || last == class);
    is_imported || !is_listed(COLLECTION_CLASSES, class)
}

fn locate_in_package(
    search: &ImportSearch,
    user: &JavaFile,
    package: &str,
    class: &str,
) -> Option<ClassLocation> {
    if package.starts_with("java.") || package.starts_with("javax.") {
        return None;
    }
    let root = source_root(user).unwrap_or(names::folder(&user.name));
    let usual_folder = names::join(root, &package.replace('.', "/"))?;
    let in_usual_folder = files_declaring(search, &usual_folder, class);

    // An LMS hands a project's files over without their folders, and people move folders about.
    let elsewhere = search
        .sources
        .ending_in(&format!("{class}.java"))
        .into_iter()
        .filter(|name| names::is_within(name, project_top(root)) && search.can_use(name))
        .map(str::to_owned);

    let file = in_usual_folder.into_iter().chain(elsewhere).find(|name| {
        let outline = JavaOutline::of(&search.sources.text(name));
        outline.package.as_deref() == Some(package)
    })?;
    Some(ClassLocation {
        file,
        package: Some(package.to_owned()),
    })
}

/// Returns the usable files of a folder that declare a class. One named after the class is first.
fn files_declaring(search: &ImportSearch, folder: &str, class: &str) -> Vec<String> {
    let files_by_type = search.sources.java_types(folder);
    let mut files = files_by_type.get(class).cloned().unwrap_or_default();
    files.retain(|name| search.can_use(name));
    files.sort_by_key(|name| names::split_ending(names::file_name(name)).0 != class);
    files
}

/// Returns the folder at which a file's package starts, if its folders spell that package.
fn source_root(file: &JavaFile) -> Option<&str> {
    let mut folder = names::folder(&file.name);
    if let Some(package) = &file.outline.package {
        for word in package.rsplit('.') {
            if names::file_name(folder) != word {
                return None;
            }
            folder = names::folder(folder);
        }
    }
    Some(folder)
}

/// Rewrites a file so that it has only `classes`, and the imports that they use.
fn keep_only(file: &JavaFile, classes: &BTreeSet<String>) -> RewrittenFile {
    let (kept, unused): (Vec<&JavaType>, Vec<&JavaType>) = file
        .outline
        .types
        .iter()
        .partition(|java_type| classes.contains(&java_type.name));
    let kept_words: HashSet<&str> = kept
        .iter()
        .flat_map(|java_type| tokens::of(&file.text[java_type.span.clone()], Family::Java))
        .collect();

    let mut removed: Vec<_> = unused.iter().map(|java_type| &java_type.span).collect();
    for import in &file.outline.imports {
        if let Some(last) = import.path.last()
            && last != "*"
            && !kept_words.contains(last.as_str())
        {
            removed.push(&import.span);
        }
    }
    removed.push(&file.outline.package_span);

    let mut text = match &file.package {
        Some(package) => format!("package {package};"),
        None => String::new(),
    };
    text += &blank_out(&file.text, removed);

    // `javac` wants a public class in a file of its name.
    let folder = names::folder(&file.name);
    let name = kept
        .iter()
        .find(|java_type| java_type.is_public)
        .and_then(|public| names::join(folder, &format!("{}.java", public.name)))
        .unwrap_or_else(|| file.name.clone());
    RewrittenFile { name, text }
}

/// Removes `spans` from a text, except their line breaks, so that lines keep their numbers.
fn blank_out(text: &str, mut spans: Vec<&Range<usize>>) -> String {
    spans.retain(|span| !span.is_empty());
    spans.sort_by_key(|span| span.start);

    let mut result = String::new();
    let mut position = 0;
    for span in spans {
        let start = span.start.max(position);
        let end = span.end.max(start);
        result += &text[position..start];
        result.extend(text[start..end].matches('\n'));
        position = end;
    }
    result + &text[position..]
}
