//! Writes the `main` that calls a C++ function. `call.h` has the code that it uses.

use std::collections::BTreeSet;

use crate::course::USUAL_FUNCTION;
use crate::course::language::Family;
use crate::files::blob::Blob;
use crate::program::unit::Unit;
use crate::source::COutline;
use crate::source::syntax::tokens;

/// Puts the driver after the member's text, so that their lines keep their numbers and their first
/// header stays first.
pub fn add_driver(unit: &mut Unit, function: &str) {
    let outline = COutline::of(&unit.text);
    let mut text = rename_main(&unit.text);
    // If a brace was left open, this is the first error, and it points at the member's file.
    text += "\nnamespace banrye {}\n";
    for name in &outline.macros {
        text += &format!("#undef {name}\n");
    }
    text += "#include <banrye_call.h>\n";
    text += &main_calling(function, &outline);

    unit.text = text;
    let header = Blob::Embedded(include_bytes!("call.h"));
    unit.other_files.insert("banrye_call.h".to_owned(), header);
}

/// Gives `main` a name that is unique to this text, so that another `main` can be linked with it.
pub fn rename_main(text: &str) -> String {
    let new_name = format!("main_{}", &blake3::hash(text.as_bytes()).to_hex()[..8]);
    tokens::pieces(text, Family::C)
        .map(|(_, token)| if token == "main" { &new_name } else { token })
        .collect()
}

/// Returns a `main` that calls a function or a class's method. Of its overloads, it calls the one
/// with the fewest parameters that can take the test's arguments.
fn main_calling(function: &str, outline: &COutline) -> String {
    let definitions: Vec<_> = outline
        .defined
        .iter()
        .filter(|symbol| symbol.name == function)
        .collect();
    // Programmers calls a free function. LeetCode calls the method, even if a helper has its name.
    let rank = |class: &Option<&str>| match class {
        Some("Solution") if function != USUAL_FUNCTION => 0,
        None => 1,
        Some("Solution") => 2,
        Some(_) => 3,
    };
    let class = definitions
        .iter()
        .map(|symbol| symbol.scope.as_deref())
        .min_by_key(rank)
        .flatten();
    let parameter_counts: BTreeSet<_> = definitions
        .iter()
        .filter(|symbol| symbol.scope.as_deref() == class)
        .map(|symbol| symbol.parameters)
        .collect();

    let address = match class {
        Some(class) => format!("&::{class}::{function}"),
        None => format!("&::{function}"),
    };
    let callee = match class {
        Some(class) => format!("owner<::{class}>().{function}"),
        None => format!("::{function}"),
    };

    let mut declarations = String::new();
    let mut calls = String::new();
    if parameter_counts.len() <= 1 {
        calls = format!("answer<Callee>(decltype(parameters_of({address}))());");
    } else {
        for count in &parameter_counts {
            let condition = if Some(count) == parameter_counts.last() {
                "true".to_owned()
            } else {
                format!("arguments().size() <= {count}")
            };
            declarations += &overload_selectors(*count);
            calls +=
                &format!("if ({condition}) answer<Callee>(decltype(with_{count}({address}))());\n");
        }
    }

    format!(
        "namespace banrye {{\n\
        BANRYE_CALLEE({callee});\n\
        {declarations}static void start() {{ {calls} }}\n\
        }}\n\
        int main() {{ banrye::start(); }}\n"
    )
}

/// Declares the templates `with_N`, which pick the overload with N parameters and give their types.
/// There is one for a function, one for a method and one for a `const` method.
fn overload_selectors(count: usize) -> String {
    let names: Vec<_> = (0..count).map(|index| format!("T{index}")).collect();
    let parameters: String = names.iter().map(|name| format!("class {name}, ")).collect();
    let types = names.join(", ");

    let selector = format!("Types<{types}> with_{count}");
    format!(
        "template <{parameters}class R> {selector}(R (*)({types}));\n\
        template <{parameters}class R, class C> {selector}(R (C::*)({types}));\n\
        template <{parameters}class R, class C> {selector}(R (C::*)({types}) const);\n"
    )
}
