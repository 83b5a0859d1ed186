//! Translates the English sentences of LeetCode's constraints into clauses.

use super::glossary::Glossary;
use super::patterns::regex;
use super::{clause, letters};
use crate::bounds::kind::{ValueKind, is_tree_name};
use crate::bounds::place::{Place, Step};

pub fn translate(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    let preamble = regex!(
        r"(?i)^(?:it(?: is|'s) guaranteed|the (?:input|test cases) (?:is|are) generated(?: such)?",
        r"|you (?:may|can) assume)(?: that)? ",
    );
    let sentence = preamble.replace(sentence, "");
    let sentence = regex!(r" for (?:each|all|every) \w+\[\w\]$").replace(&sentence, "");

    if sentence.contains(['<', '>', '=']) && clause::parse(&sentence, glossary.parameters).is_some()
    {
        return Some(vec![sentence.into_owned()]);
    }
    if let Some(found) = regex!(r"^(\S+) ==? ⟨(\d+)⟩$").captures(&sentence) {
        return Some(vec![format!("{}.length == {}", &found[1], &found[2])]);
    }
    if let Some(found) = regex!(r"^('.') <= (\S+) <= ('.')$").captures(&sentence) {
        let range = format!("{} to {}", &found[1], &found[3]);
        return Some(vec![letters::clause(
            &found[2],
            &range,
            glossary.parameters,
        )?]);
    }
    on_nodes(&sentence, glossary)
        .or_else(|| on_edges(&sentence, glossary))
        .or_else(|| on_subjects(&sentence, glossary))
}

fn on_nodes(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    let count = regex!(
        r"^The number of (?:the )?nodes in (?:the|each|both)(?: given| binary| linked)? (?:tree|list)s?",
        r" (?:is|will be) in the range \[([^,]+), ?([^,]+)\]$",
    );
    let found = count.captures(sentence)?;
    let mut clauses = Vec::new();
    for name in glossary.node_lists() {
        clauses.push(format!("{} <= {name}.length <= {}", &found[1], &found[2]));
        if is_tree_name(name) {
            clauses.push(format!("{name} is a binary tree"));
        }
    }
    Some(clauses).filter(|clauses| !clauses.is_empty())
}

fn on_edges(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    let is_simple = regex!(r"^There are no (?:repeated|duplicate|multiple) (\w+)$");
    if let Some(found) = is_simple.captures(sentence) {
        let mut tables = glossary
            .parameters
            .iter()
            .filter(|parameter| parameter.kind.item().is_some_and(ValueKind::is_list));
        let edges = &tables.next().filter(|_| tables.next().is_none())?.name;
        let are_edges = ["edges", "roads", "connections", "highways"].contains(&&found[1]);
        return are_edges.then(|| vec![format!("{edges} has no repeated edge")]);
    }

    let pairs = regex!(
        r"^All (?:the )?pairs \((\w+)\[\w\]\[0\], (\w+)\[\w\]\[1\]\) are (?:distinct|unique)$"
    );
    let found = pairs
        .captures(sentence)
        .filter(|found| found[1] == found[2])?;
    Some(vec![format!("{} has no repeated edge", &found[1])])
}

/// Translates a sentence that says something of one or more parameters.
fn on_subjects(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    let verb = regex!(
        r" (?:only )?(?:consists?|contains?|is|are|will be|represents|has|have|do|does|don't|==) "
    );
    let (subjects, predicates) = sentence.split_at(verb.find(sentence)?.start());

    let items = regex!(
        r"(?i)^(?:all|each|every|the)(?: the| of the)?",
        r"(?: (value|element|integer|number|string|word|character)s? (?:of|in))? ",
    );
    let means_innermost = items
        .captures(subjects)
        .is_some_and(|found| found.get(1).is_some());
    let subjects = items.replace(subjects, "");

    let mut clauses = Vec::new();
    for subject in regex!(r",? and |, ").split(&subjects) {
        let subject = match subject {
            "the tree" | "the list" => *glossary.node_lists().first()?,
            _ => subject,
        };
        let marked =
            regex!(r",? and (is|are|does|has|have) ").replace_all(predicates.trim(), "\n$1 ");
        for predicate in marked.lines() {
            let on_place = || on_place(subject, predicate, means_innermost, glossary);
            clauses.extend(on_number(subject, predicate).or_else(on_place)?);
        }
    }
    Some(clauses)
}

fn on_number(subject: &str, predicate: &str) -> Option<Vec<String>> {
    let clause = match predicate {
        "is even" | "are even" => format!("{subject} % 2 == 0"),
        "is odd" | "are odd" => format!("{subject} % 2 == 1"),
        "are equal" => format!("{} are equally long", subject.strip_suffix(".length")?),
        _ => {
            let divisor =
                regex!(r"^is (?:divisible by|a multiple of) (\S+)$").captures(predicate)?;
            format!("{subject} % {} == 0", &divisor[1])
        }
    };
    Some(vec![clause])
}

fn on_place(
    subject: &str,
    predicate: &str,
    means_innermost: bool,
    glossary: &Glossary,
) -> Option<Vec<String>> {
    let parameters = glossary.parameters;
    let place = glossary.place(subject)?;
    let name = place.name(parameters);

    if regex!(r"^(?:is|represents) a (?:valid )?tree$").is_match(predicate) {
        return Some(vec![format!("{name} is a tree")]);
    }
    let no_zero = regex!(
        r"^(?:(?:does not|do not|don't) (?:contain|have)(?: any)?|(?:has|have) no) leading zeroe?s",
        r"(?: except for (?:the )?zero itself)?$",
    );
    if no_zero.is_match(predicate) {
        return Some(vec![format!("{name} has no leading zero")]);
    }
    if let Some(clauses) = on_items(&place, predicate, means_innermost, glossary) {
        return Some(clauses);
    }

    let choices = regex!(
        r"^(?:only )?(?:consists?|contains?|is|are|will be|==)(?: only)?(?: of| one of)? ?(.+)$"
    );
    let clause = letters::clause(subject, &choices.captures(predicate)?[1], parameters)?;
    Some(vec![clause])
}

/// Translates a predicate about the items of a list together.
fn on_items(
    place: &Place,
    predicate: &str,
    means_innermost: bool,
    glossary: &Glossary,
) -> Option<Vec<String>> {
    let parameters = glossary.parameters;
    let items = if place.depth() == 0 {
        place.then(Step::Each)
    } else {
        place.clone()
    };
    let name = items.name(parameters);
    // "All values of a grid are unique" speaks of the whole grid, which no clause can.
    if items.depth() > 1 || (means_innermost && items.kind(parameters).is_list()) {
        return None;
    }
    let distinct = format!("{name} are distinct");

    if regex!(
        r"^(?:are|is|consists? of|contains?)(?: all)? (?:pairwise )?(?:distinct|unique)(?: \w+)?$"
    )
    .is_match(predicate)
    {
        return Some(vec![distinct]);
    }
    if regex!(r"^(?:have|are of) the same length$").is_match(predicate) {
        return Some(vec![format!("{name} are equally long")]);
    }

    let permutation = regex!(
        r"^is a permutation of (?:all )?(?:the )?(?:integers |numbers )?",
        r"(?:(?:in the range )?\[([^,]+), ?(.+)\]|from (\S+) to (.+))$",
    );
    if let Some(found) = permutation.captures(predicate) {
        let low = found.get(1).or(found.get(3))?.as_str();
        let high = found.get(2).or(found.get(4))?.as_str();
        let length = format!("{}.length == {high} - {low} + 1", place.name(parameters));
        return Some(vec![distinct, format!("{low} <= {name} <= {high}"), length]);
    }

    let order = regex!(
        r"^(?:is|are) (?:sorted in (?:an? )?)?(strictly )?",
        r"(non-decreasing|ascending|increasing|(non-increasing|descending|decreasing))(?: order)?$",
    );
    let found = order.captures(predicate)?;
    let direction = if found.get(3).is_some() {
        "descending"
    } else {
        "ascending"
    };
    let mut clauses = vec![format!("{name} are {direction}")];
    // "Increasing" is often meant strictly, and a list without repeats is valid either way.
    if found.get(1).is_some() || ["increasing", "decreasing"].contains(&&found[2]) {
        clauses.push(distinct);
    }
    Some(clauses)
}
