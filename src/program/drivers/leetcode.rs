//! Gives a source in LeetCode's form the imports and the node types that the site supplies.

use crate::course::USUAL_FUNCTION;
use crate::course::language::{Family, Language};
use crate::files::blob::Blob;
use crate::program::unit::Unit;
use crate::source::JavaOutline;
use crate::source::syntax::tokens;

const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";

const JAVA_LIST_NODE: &str = "
class ListNode {
    int val;
    ListNode next;
    ListNode() {}
    ListNode(int value) { val = value; }
    ListNode(int value, ListNode rest) { val = value; next = rest; }
}
";

const JAVA_TREE_NODE: &str = "
class TreeNode {
    int val;
    TreeNode left;
    TreeNode right;
    TreeNode() {}
    TreeNode(int value) { val = value; }
    TreeNode(int value, TreeNode lower, TreeNode upper) { val = value; left = lower; right = upper; }
}
";

const JAVA_PAIR: &str = "
class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) { super(key, value); }
}
";

/// A copy of a C++ source without our first lines. The compiler's messages quote it by line number.
const AS_WRITTEN: &str = "banrye_solution.cpp";
const NODES_HEADER: &str = "banrye_nodes.h";

/// Returns the compiler that a refused source needs, if the fault lies with the one that was used.
pub fn missing_compiler(unit: &Unit, messages: &str) -> Option<&'static str> {
    if !unit.other_files.contains_key(NODES_HEADER) {
        return None;
    }

    let first_error = messages
        .lines()
        .find(|line| line.contains(": error: ") || line.contains(": sorry, "))?;
    let stops_at_this =
        first_error.contains("expected identifier before") && first_error.contains("this");
    if stops_at_this && unit.text.contains("this auto") {
        Some("GCC 14")
    } else if first_error.contains("unimplemented: capture of variably-modified type") {
        Some("Clang in place of GCC")
    } else {
        None
    }
}

/// Returns whether a source is in LeetCode's form. Programmers supplies nothing to its `solution`.
pub fn is_in_its_form(unit: &Unit, family: Family, function: &str) -> bool {
    function != USUAL_FUNCTION && declares(&tokens::of(&unit.text, family), "Solution")
}

fn declares(code: &[&str], name: &str) -> bool {
    code.windows(2).any(|words| {
        ["class", "struct", "record", "interface"].contains(&words[0]) && words[1] == name
    })
}

pub fn add_imports(unit: &mut Unit, language: &Language) {
    match language.family {
        Family::Java => add_for_java(unit),
        Family::C => add_for_cpp(unit, language),
        Family::Python => add_for_python(unit),
        _ => {}
    }
}

/// The additions start no new line before the member's text ends, so its lines keep their numbers.
fn add_for_java(unit: &mut Unit) {
    let code = tokens::of(&unit.text, Family::Java);
    let mut classes = String::new();
    let supplied = [
        ("ListNode", JAVA_LIST_NODE),
        ("TreeNode", JAVA_TREE_NODE),
        ("Pair", JAVA_PAIR),
    ];
    for (name, class) in supplied {
        let is_in_other_file = unit
            .other_sources
            .iter()
            .any(|file| file.ends_with(&format!("{name}.java")));
        if code.contains(&name) && !declares(&code, name) && !is_in_other_file {
            classes += class;
        }
    }

    let after_package = JavaOutline::of(&unit.text).package_span.end;
    unit.text.insert_str(after_package, JAVA_IMPORTS);
    unit.text += &classes;
}

fn add_for_cpp(unit: &mut Unit, language: &Language) {
    let code = tokens::of(&unit.text, Family::C);
    let mut prelude = "#include <bits/stdc++.h>\nusing namespace std;\n".to_owned();
    let has_own_headers = unit
        .other_files
        .keys()
        .any(|file| !file.starts_with("bits/"));
    for name in ["ListNode", "TreeNode"] {
        if declares(&code, name) || has_own_headers {
            prelude += &format!("#define BANRYE_HAS_{name}\n");
        }
    }
    prelude += &format!("#include <banrye_nodes.h>\n#line 1 \"{AS_WRITTEN}\"\n");

    unit.other_files
        .insert(AS_WRITTEN.to_owned(), unit.text.clone().into());
    unit.member_file = AS_WRITTEN.to_owned();
    unit.text.insert_str(0, &prelude);
    unit.add_standard_header(language);
    let nodes = Blob::Embedded(include_bytes!("nodes.h"));
    unit.other_files.insert(NODES_HEADER.to_owned(), nodes);
}

/// The driver uses this module if it finds it.
fn add_for_python(unit: &mut Unit) {
    let module = Blob::Embedded(include_bytes!("banrye_leetcode.py"));
    unit.other_files
        .insert("banrye_leetcode.py".to_owned(), module);
}
