//! Lends a Java source the classes of its neighbours that it turns out to need.

use super::java_outline::{Outline, Type};
use super::{companions, unit::Unit};
use crate::base::names;
use crate::course::{LARGEST_SOURCE, Source};

/// Adds to `unit` the classes that `javac` could not find and a neighbour declares, and returns
/// whether there were any. Only the class is taken, since its file may have others that would clash.
pub fn borrow(unit: &mut Unit, source: &Source, messages: &str) -> bool {
    let missing = messages.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["symbol:", "class" | "variable", name] | [.., "package", name, "does", "not", "exist"] => Some(name),
        _ => None,
    });
    let mut missing: Vec<_> =
        missing.filter(|name| !unit.compiled_too.contains(&format!("near/{name}.java"))).collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() {
        return false;
    }
    let package = Outline::of(&unit.text).package.map(|name| format!("package {name};")).unwrap_or_default();
    let neighbours = source.folder.inside(names::folder(&source.name));
    let mut neighbours: Vec<_> = neighbours.filter(|name| name.ends_with(".java") && *name != source.name).collect();
    neighbours.sort_by_key(|name| !missing.contains(&names::split_ending(names::file_name(name)).0));
    let wanted = missing.len();
    for neighbour in neighbours {
        let Ok(text) = companions::text_of(neighbour, &source.folder.files[neighbour], &mut { LARGEST_SOURCE }) else {
            continue;
        };
        if !missing.iter().any(|name| text.contains(name)) {
            continue;
        }
        let outline = Outline::of(&text);
        let imports: String = outline.imports.iter().map(|span| &text[span.clone()]).collect();
        for Type { name, span, .. } in outline.types {
            if missing.extract_if(.., |missing| *missing == name).count() > 0 {
                let file = format!("near/{name}.java");
                unit.companions.push((file.clone(), format!("{package}{imports}\n{}\n", &text[span]).into()));
                unit.compiled_too.push(file);
            }
        }
    }
    missing.len() < wanted
}
