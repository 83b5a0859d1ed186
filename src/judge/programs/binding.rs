//! Decides which function of a source is called, and which argument goes to each of its parameters.

use regex_lite::Regex;
use serde::Serialize;

use crate::bounds::kind::{is_linked_list_name, is_tree_name};
use crate::course::language::Family;
use crate::course::{ANY_FUNCTION, Call, Input, Languages, Problem, Source, USUAL_FUNCTION};
use crate::error::IoResult;
use crate::files::blob::Blob;
use crate::files::text_file;
use crate::judge::compare::values::{text_of, type_of};
use crate::program::CALL_VARIABLE;
use crate::source::syntax::signature::{DeclaredParameter, Signature, signatures};
use crate::text::names;

#[derive(Clone, Default, Serialize)]
pub struct Binding {
    pub function: String,
    /// For each parameter, the line of a test's input that it gets. It is empty if they are in order.
    order: Vec<usize>,
    /// The parameters that get a number as a string.
    quoted: Vec<usize>,
    /// Whether it is declared to return integers of 32 bits.
    #[serde(skip)]
    returns_int: bool,
    /// What the driver is told: what to build for each parameter, and whether the answer is in place.
    driver_words: Vec<&'static str>,
}

/// How deeply a value or a type nests lists, and whether they hold strings.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Nesting {
    depth: usize,
    holds_text: bool,
}

impl Nesting {
    fn of_value(value: &str) -> Self {
        Self::of_type(&type_of(value))
    }

    fn of_type(name: &str) -> Self {
        let name = name.to_lowercase();
        let lists = ["[]", "vector<", "list<", "list[", "listnode", "treenode"];
        Self {
            depth: lists.iter().map(|list| name.matches(list).count()).sum(),
            holds_text: name.contains("str") || name.contains("char"),
        }
    }
}

impl Binding {
    pub fn of(problem: &Problem, call: &Call, source: &Source, languages: &Languages) -> Self {
        let read = |source: &Source| {
            let family = languages
                .named(&source.language)
                .map_or(Family::Plain, |language| language.family);
            let text = text_file::read(source.content()).unwrap_or_default();
            (signatures(&text, family), text)
        };
        let arguments = nestings_of_arguments(problem);
        let count = arguments.len();

        // The site accepted the reference, so that has the site's name and order.
        let reference = problem.references.first().map(read).unwrap_or_default().0;
        let model = choose(&reference, call, count, None);
        let (own, text) = read(source);
        let mut binding = Self {
            function: call.function.replace(
                ANY_FUNCTION,
                model.map_or(USUAL_FUNCTION, |model| &model.name),
            ),
            ..Self::default()
        };

        if let Some(signature) = choose(&own, call, count, model) {
            binding.function.clone_from(&signature.name);
            binding.returns_int = signature.returns_int;
            let parameters = &signature.parameters[..count.min(signature.parameters.len())];
            let order = order_by_name(parameters, call, &arguments)
                .or_else(|| order_by_name(model?.parameters.get(..count)?, call, &arguments))
                .or_else(|| order_by_type(parameters, call, &arguments));
            binding.order = order.filter(|order| !order.is_sorted()).unwrap_or_default();

            for (position, parameter) in parameters.iter().enumerate() {
                let is_string =
                    Nesting::of_type(&parameter.declared_type) == Nesting::of_type("string");
                if call.lacks_quotes && is_string {
                    binding.quoted.push(position);
                }
                binding
                    .driver_words
                    .push(structure_of(parameter, call, &text));
            }
        }
        if call.is_in_place {
            binding.driver_words.push("in_place");
        }
        binding
    }

    /// Returns a test's input as this function has to get it.
    pub fn input_for(&self, input: &Blob) -> IoResult<Blob> {
        if self.order.is_empty() && self.quoted.is_empty() {
            return Ok(input.clone());
        }
        let text = text_of(input)?;
        let mut lines: Vec<&str> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        if lines.len() == self.order.len() {
            lines = self.order.iter().map(|&line| lines[line]).collect();
        }

        let mut bound = String::new();
        for (position, line) in lines.into_iter().enumerate() {
            let needs_quotes = self.quoted.contains(&position) && !line.starts_with(['"', '[']);
            let quote = if needs_quotes { "\"" } else { "" };
            bound += &format!("{quote}{line}{quote}\n");
        }
        Ok(bound.into())
    }

    /// Returns false if the function's type is too narrow for an answer. A site chooses that type by its
    /// own tests, which may stay far below its bounds.
    pub fn can_return(&self, answer: &Blob) -> bool {
        !self.returns_int
            || text_of(answer).is_ok_and(|answer| !type_of(&answer).starts_with("long"))
    }

    pub fn environment(&self) -> (String, String) {
        (CALL_VARIABLE.to_owned(), self.driver_words.join(" "))
    }
}

fn nestings_of_arguments(problem: &Problem) -> Vec<Nesting> {
    let first_input = problem.tests.iter().find_map(|test| match &test.input {
        Input::File(input) => text_file::read(input).ok(),
        Input::Generated { .. } => None,
    });
    let text = first_input.unwrap_or_default();
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(Nesting::of_value)
        .collect()
}

/// Returns the function to call. Where any name will do, it is the one with the reference's name, or
/// else the one that has the problem's parameters and that no other calls.
fn choose<'a>(
    all: &'a [Signature],
    call: &Call,
    count: usize,
    model: Option<&Signature>,
) -> Option<&'a Signature> {
    let candidates = all
        .iter()
        .filter(|signature| call.function == ANY_FUNCTION || signature.name == call.function);
    candidates.min_by_key(|signature| {
        let has_models_name = model.is_some_and(|model| model.name == signature.name);
        let has_other_names = signature
            .parameters
            .iter()
            .any(|own| position_of(own, call).is_none());
        (
            !has_models_name,
            !signature.takes(count),
            !signature.is_in_solution,
            signature.is_used_elsewhere,
            has_other_names,
        )
    })
}

fn position_of(parameter: &DeclaredParameter, call: &Call) -> Option<usize> {
    names::position_in_any_case(&parameter.name, call.parameters.iter().map(String::as_str))
}

/// Gives each parameter the argument of its name, and the others those that are left. A member may
/// have used one of the names for something else, so all must match unless the arguments' types differ.
fn order_by_name(
    parameters: &[DeclaredParameter],
    call: &Call,
    arguments: &[Nesting],
) -> Option<Vec<usize>> {
    let named: Vec<Option<usize>> = parameters
        .iter()
        .map(|parameter| position_of(parameter, call))
        .collect();
    let mut unnamed = (0..arguments.len()).filter(|line| !named.contains(&Some(*line)));
    let order: Vec<usize> = named
        .iter()
        .map(|line| line.or_else(|| unnamed.next()))
        .collect::<Option<_>>()?;
    if named.iter().all(Option::is_none) || !is_permutation(&order, arguments.len()) {
        return None;
    }

    let moves_past_its_like = |(position, &line): (usize, &usize)| {
        position != line && arguments[position] == arguments[line]
    };
    let is_certain =
        named.iter().all(Option::is_some) || !order.iter().enumerate().any(moves_past_its_like);
    is_certain.then_some(order)
}

/// Gives each parameter the first free argument of its declared type. A problem that names no
/// parameters was written by hand, and its order is the one to keep.
fn order_by_type(
    parameters: &[DeclaredParameter],
    call: &Call,
    arguments: &[Nesting],
) -> Option<Vec<usize>> {
    let mut order = Vec::new();
    for parameter in parameters
        .iter()
        .filter(|parameter| !parameter.declared_type.is_empty())
    {
        let wanted = Nesting::of_type(&parameter.declared_type);
        order.push(
            (0..arguments.len())
                .find(|line| arguments[*line] == wanted && !order.contains(line))?,
        );
    }
    (!call.parameters.is_empty() && is_permutation(&order, arguments.len())).then_some(order)
}

fn is_permutation(order: &[usize], count: usize) -> bool {
    order.len() == count && (0..count).all(|line| order.contains(&line))
}

/// Returns what a parameter is built as: a `tree`, a linked `list`, several `lists`, or a plain `value`.
/// A script tells its types in annotations or in comments, or else by its names and by what it does.
fn structure_of(parameter: &DeclaredParameter, call: &Call, source: &str) -> &'static str {
    if call.function == USUAL_FUNCTION {
        return "value";
    }
    let name = regex_lite::escape(&parameter.name);
    let comment = Regex::new(&format!(r"\{{[^{{}}\n]*\}} {name}\b|:type {name}:.*"));
    let mut declared = parameter.declared_type.as_str();
    if declared.is_empty()
        && let Ok(comment) = comment
    {
        declared = comment.find(source).map_or("", |found| found.as_str());
    }

    let is_undeclared = declared.is_empty();
    if declared.contains("TreeNode")
        || (is_undeclared && is_tree_name(&name) && source.contains(".left"))
    {
        "tree"
    } else if declared.contains("ListNode") && Nesting::of_type(declared).depth > 1 {
        "lists"
    } else if declared.contains("ListNode")
        || (is_undeclared && is_linked_list_name(&name) && source.contains(".next"))
    {
        "list"
    } else {
        "value"
    }
}
