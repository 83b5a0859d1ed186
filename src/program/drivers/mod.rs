//! Adds to a unit whatever has to start it: a launcher for a package, or a driver that calls its function.
//!
//! Every driver reads one JSON argument from each line of standard input, sends what the function prints to standard
//! error, and writes its value to standard output as JSON. If it cannot make the call, its last line on standard error
//! is [`COMPLAINT`] and the words that say why, with a tab before each.

use std::collections::BTreeSet;

use serde_json::json;

use super::unit::Unit;
use crate::course::language::{Family, Language};
use crate::course::{Source, Start};
use crate::error::skip::Skip;
use crate::files::blob::Blob;
use crate::source;
use crate::source::syntax::tokens;
use crate::source::{COutline, JavaOutline};
use crate::text::names;

pub const COMPLAINT: &str = "banrye-call";

/// Returns whether there is a driver for functions in a language.
pub fn can_call(language: &Language) -> bool {
    matches!(
        language.family,
        Family::Python | Family::Java | Family::Javascript
    ) || language.is_cpp()
}

/// Returns the units to try for a source, each with what starts it.
///
/// A Java file among other solutions is first built alone, as a judge would build it. A name in it may only seem to be
/// a neighbour's class, and that neighbour may not even compile.
pub fn units(source: &Source, language: &Language, most: u64) -> Result<Vec<Unit>, Skip> {
    let mut units = vec![Unit::read(source, language, most)?];
    let is_loose = !source.is_project && source.whole.is_none();
    if language.family == Family::Java && is_loose && !units[0].companions.is_empty() {
        units.insert(0, Unit::read_alone(source, language, most)?);
    }
    units
        .iter_mut()
        .for_each(|unit| add(unit, language.family, &source.start));
    Ok(units)
}

fn add(unit: &mut Unit, family: Family, start: &Start) {
    let function = if let Start::Call(function) = start {
        Some(function.as_str())
    } else {
        None
    };
    match (family, function) {
        (Family::Python, _) => python(unit, function),
        (Family::Javascript, _) => node(unit, function),
        (Family::Java, Some(function)) => {
            let class = JavaOutline::of(&unit.text)
                .class_with(function)
                .unwrap_or_else(|| "Solution".to_owned());
            unit.class = vec!["banrye.Call".to_owned(), class, function.to_owned()];
            unit.companions.insert(
                "BanryeCall.java".to_owned(),
                Blob::Embedded(include_bytes!("Call.java")),
            );
            unit.compiled_too.push("BanryeCall.java".to_owned());
        }
        (Family::C, Some(function)) => cpp(unit, function),
        // A member may have kept the `main` with which they tried their functions.
        (Family::C, None) if matches!(start, Start::Driver(_)) => {
            for name in unit.compiled_too.clone() {
                let text = without_main(&unit.text_of(&name));
                unit.companions.insert(name, text.into());
            }
        }
        _ => {}
    }
}

fn python(unit: &mut Unit, function: Option<&str>) {
    if function.is_none() && unit.search_path.is_empty() {
        return;
    }
    let path = [
        vec![names::folder(&unit.entry).to_owned()],
        unit.search_path.clone(),
    ]
    .concat();
    // JSON's strings and lists are Python's too.
    let arguments = json!([unit.entry, path, unit.package, function.unwrap_or("")]);
    launch(
        unit,
        "banrye_start.py",
        format!("{}\n\nstart(*{arguments})\n", include_str!("start.py")),
    );
}

fn node(unit: &mut Unit, function: Option<&str>) {
    let scripts: Vec<_> = unit
        .files()
        .into_iter()
        .map(|(name, _)| name)
        .filter(|name| name.ends_with(".js"))
        .collect();
    let compiled = unit
        .entry
        .strip_suffix(".ts")
        .map(|stem| format!("{stem}.js"));
    // Node would otherwise go by whatever `package.json` lies above the cache.
    if !scripts.is_empty() || compiled.is_some() {
        let has_modules = compiled.is_none()
            && scripts
                .iter()
                .any(|name| source::is_module(&unit.text_of(name)));
        let package = json!({ "type": if has_modules { "module" } else { "commonjs" } });
        unit.companions
            .insert("package.json".to_owned(), package.to_string().into());
    }
    unit.launcher.clone_from(&compiled);
    if let Some(function) = function {
        unit.text += &format!(
            "\n;if (typeof {function} === \"function\") globalThis.banryeFunction = {function};\n\
            if (typeof Solution === \"function\") globalThis.banryeClass = Solution;\n"
        );
        let arguments = json!([compiled.as_ref().unwrap_or(&unit.entry), function]);
        launch(
            unit,
            "banrye_call.cjs",
            format!("{}\ncall(...{arguments});\n", include_str!("call.cjs")),
        );
    }
}

fn launch(unit: &mut Unit, name: &str, text: String) {
    unit.companions.insert(name.to_owned(), text.into());
    unit.launcher = Some(name.to_owned());
}

/// Puts the driver after the member's text, so that their lines keep their numbers and their first header its place.
fn cpp(unit: &mut Unit, function: &str) {
    let outline = COutline::of(&unit.text);
    // An empty namespace is the first error where a brace is left open, and one that points at the member's file.
    unit.text = without_main(&unit.text) + "\nnamespace banrye {}\n";
    unit.text
        .extend(outline.macros.iter().map(|name| format!("#undef {name}\n")));
    unit.text += &format!(
        "#include <banrye_call.h>\n{}\n",
        cpp_main(function, &outline)
    );
    unit.companions.insert(
        "banrye_call.h".to_owned(),
        Blob::Embedded(include_bytes!("call.h")),
    );
}

/// Returns a `main` that calls a function, or a class's method. Of its overloads, that is the one with the fewest
/// parameters that can take the test's arguments.
fn cpp_main(function: &str, outline: &COutline) -> String {
    let namesakes = || {
        outline
            .defined
            .iter()
            .filter(|symbol| symbol.name == function)
    };
    let scopes = namesakes().map(|symbol| symbol.scope.as_deref());
    let scope = scopes
        .min_by_key(|scope| (scope.is_some(), *scope != Some("Solution")))
        .flatten();
    let counts: BTreeSet<_> = namesakes()
        .filter(|it| it.scope.as_deref() == scope)
        .map(|it| it.parameters)
        .collect();
    let (address, callee) = match scope {
        Some(class) => (
            format!("&::{class}::{function}"),
            format!("owner<::{class}>().{function}"),
        ),
        None => (format!("&::{function}"), format!("::{function}")),
    };
    let mut text = format!("namespace banrye {{\nBANRYE_CALLEE({callee});\n");
    let mut calls = String::new();
    for count in counts.iter().filter(|_| counts.len() > 1) {
        let types: Vec<_> = (0..*count).map(|at| format!("T{at}")).collect();
        let (declared, types): (String, _) = (
            types.iter().map(|it| format!("class {it}, ")).collect(),
            types.join(", "),
        );
        for (owner, pointer, constness) in [
            ("", "*", ""),
            (", class C", "C::*", ""),
            (", class C", "C::*", " const"),
        ] {
            text += &format!(
                "template <{declared}class R{owner}> Types<{types}> with_{count}(R ({pointer})({types}){constness});\n"
            );
        }
        let condition = if Some(count) == counts.last() {
            "true".to_owned()
        } else {
            format!("arguments().size() <= {count}")
        };
        calls +=
            &format!("if ({condition}) answer<Callee>(decltype(with_{count}({address}))());\n");
    }
    if calls.is_empty() {
        calls = format!("answer<Callee>(decltype(parameters_of({address}))());");
    }
    text + &format!("static void start() {{ {calls} }}\n}}\nint main() {{ banrye::start(); }}")
}

fn without_main(text: &str) -> String {
    let other = format!("main_{}", &blake3::hash(text.as_bytes()).to_hex()[..8]);
    tokens::pieces(text, Family::C)
        .map(|(_, piece)| if piece == "main" { &other } else { piece })
        .collect()
}
