//! Adds the code that starts a unit: a launcher for a package, or a driver that calls its function.
//!
//! Every driver reads one JSON argument from each line of standard input. It sends what the
//! function prints to standard error, and writes the function's value to standard output as JSON.
//! If it cannot make the call, its last line on standard error is [`COMPLAINT`] and the words that
//! say why, with a tab before each.

mod cpp;
pub mod leetcode;

use serde_json::json;

use super::unit::Unit;
use crate::course::language::{Family, Language};
use crate::course::{Source, Start};
use crate::error::skip::Skip;
use crate::files::blob::Blob;
use crate::source;
use crate::source::{COutline, JavaOutline};
use crate::text::names;

pub const COMPLAINT: &str = "banrye-call";

/// This environment variable has a word for each parameter, which says what a script's driver builds
/// for it: a `value`, a `tree`, a linked `list` or several `lists`. The word `in_place` may follow, which
/// makes the first argument the answer of a function that returns nothing.
pub const CALL_VARIABLE: &str = "BANRYE_CALL";

/// The ways to build one source.
pub struct Units {
    pub first: Unit,
    /// What to try if the compiler refuses the first.
    pub fallback: Option<Unit>,
}

/// Returns the units to try for a source, each with the code that starts it.
///
/// A Java file among other solutions is first built alone, as a judge would build it. A name in it
/// may only seem to be a neighbour's class, and that neighbour may not even compile.
pub fn units(source: &Source, language: &Language, max_size: u64) -> Result<Units, Skip> {
    let is_for_leetcode = |unit: &Unit| matches!(&source.start, Start::Call(function) if leetcode::is_in_its_form(unit, language.family, function));
    let with_driver = |mut unit: Unit| {
        if is_for_leetcode(&unit) {
            leetcode::add_imports(&mut unit, language);
        }
        add_driver(&mut unit, language.family, &source.start);
        unit
    };

    let unit = Unit::read(source, language, max_size)?;
    let is_among_others = !source.is_project && source.whole.is_none();
    if language.family == Family::Java && is_among_others && !unit.other_files.is_empty() {
        return Ok(Units {
            first: with_driver(Unit::read_alone(source, language, max_size)?),
            fallback: Some(with_driver(unit)),
        });
    }
    // A C++ source with headers of its own may use a name that LeetCode's would clash with.
    if language.is_cpp() && is_for_leetcode(&unit) && !COutline::of(&unit.text).includes.is_empty()
    {
        let mut as_it_is = unit.clone();
        add_driver(&mut as_it_is, language.family, &source.start);
        return Ok(Units {
            first: as_it_is,
            fallback: Some(with_driver(unit)),
        });
    }
    Ok(Units {
        first: with_driver(unit),
        fallback: None,
    })
}

fn add_driver(unit: &mut Unit, family: Family, start: &Start) {
    match (family, start) {
        (Family::Python, Start::Call(function)) => add_python_launcher(unit, function),
        (Family::Python, _) if !unit.search_path.is_empty() => add_python_launcher(unit, ""),
        (Family::Javascript, Start::Call(function)) => {
            prepare_for_node(unit);
            add_node_driver(unit, function);
        }
        (Family::Javascript, _) => prepare_for_node(unit),
        (Family::Java, Start::Call(function)) => add_java_driver(unit, function),
        (Family::C, Start::Call(function)) => cpp::add_driver(unit, function),
        // A member may have kept the `main` with which they tested their functions.
        (Family::C, Start::Driver(_)) => {
            for name in unit.other_sources.clone() {
                let text = cpp::rename_main(&unit.text_of(&name));
                unit.other_files.insert(name, text.into());
            }
        }
        _ => {}
    }
}

fn add_java_driver(unit: &mut Unit, function: &str) {
    const FILES: [(&str, &[u8]); 2] = [
        ("BanryeCall.java", include_bytes!("Call.java")),
        ("BanryeNodes.java", include_bytes!("Nodes.java")),
    ];

    let class = JavaOutline::of(&unit.text)
        .class_with(function)
        .unwrap_or_else(|| "Solution".to_owned());
    unit.class = vec!["banrye.Call".to_owned(), class, function.to_owned()];

    for (name, content) in FILES {
        unit.other_files
            .insert(name.to_owned(), Blob::Embedded(content));
        unit.other_sources.push(name.to_owned());
    }
}

/// Adds a script that sets the import path and runs the main file. It then calls `function`, unless
/// that is empty.
fn add_python_launcher(unit: &mut Unit, function: &str) {
    let mut search_path = vec![names::folder(&unit.entry).to_owned()];
    search_path.extend_from_slice(&unit.search_path);

    // JSON's strings and lists are Python's too.
    let arguments = json!([unit.entry, search_path, unit.package, function]);
    let script = format!("{}\n\nstart(*{arguments})\n", include_str!("start.py"));
    set_launcher(unit, "banrye_start.py", script);
}

/// Says what kind of modules the `.js` files are, and which file TypeScript compiles to.
fn prepare_for_node(unit: &mut Unit) {
    let scripts: Vec<_> = unit
        .files()
        .into_iter()
        .map(|(name, _)| name)
        .filter(|name| name.ends_with(".js"))
        .collect();
    let typescript_stem = unit.entry.strip_suffix(".ts");
    let is_typescript = typescript_stem.is_some();
    unit.launcher = typescript_stem.map(|stem| format!("{stem}.js"));

    // Node would otherwise go by whatever `package.json` lies above the cache.
    if is_typescript || !scripts.is_empty() {
        let is_module = |name: &String| source::is_module(&unit.text_of(name));
        let has_modules = !is_typescript && scripts.iter().any(is_module);
        let package = json!({ "type": if has_modules { "module" } else { "commonjs" } });
        unit.other_files
            .insert("package.json".to_owned(), package.to_string().into());
    }
}

fn add_node_driver(unit: &mut Unit, function: &str) {
    unit.text += &format!(
        "\n;if (typeof {function} === \"function\") globalThis.banryeFunction = {function};\n\
        if (typeof Solution === \"function\") globalThis.banryeClass = Solution;\n"
    );

    let arguments = json!([unit.file_to_run(), function]);
    let script = format!("{}\ncall(...{arguments});\n", include_str!("call.cjs"));
    set_launcher(unit, "banrye_call.cjs", script);
}

fn set_launcher(unit: &mut Unit, name: &str, script: String) {
    unit.other_files.insert(name.to_owned(), script.into());
    unit.launcher = Some(name.to_owned());
}
