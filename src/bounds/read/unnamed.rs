//! Places a Korean condition that calls a parameter by what it means, such as `각 숫자는 1 이상 50 이하`.
//!
//! It is understood only if just one value that still lacks such a condition fits it, or if the story
//! describes just one of those in its words.

use super::glossary::Glossary;
use super::patterns::regex;
use super::{clause, korean};
use crate::bounds::condition::{BoundRule, Condition};
use crate::bounds::kind::ValueKind;
use crate::bounds::place::Place;
use crate::bounds::ranges::Ranges;
use crate::bounds::term::Quantity;

pub fn translate(sentence: &str, glossary: &Glossary, known: &[Condition]) -> Option<Vec<String>> {
    on_only_list(sentence, glossary)
        .or_else(|| on_described_items(sentence, glossary))
        .or_else(|| on_value(sentence, glossary, known))
}

/// Translates that the items which the story describes in these words differ, or are in order.
fn on_described_items(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    let items_of = |phrase: &str| {
        let place = glossary
            .descriptions
            .place_of(phrase)?
            .innermost(glossary.parameters);
        (place.depth() == 1).then(|| place.name(glossary.parameters))
    };

    let no_repeats = regex!(
        r"^(?:같은 ([가-힣 ]+)[을를] 가진 [가-힣]+|(?:서로 다른 두 )?([가-힣 ]+)[이가] 같은 [가-힣]+)",
        r"[은는] (?:없|존재하지 않|주어지지 않)습니다$",
    );
    if let Some(found) = no_repeats.captures(sentence) {
        let phrase = found.get(1).or(found.get(2))?.as_str();
        return Some(vec![format!("{} are distinct", items_of(phrase)?)]);
    }
    let found = regex!(r"^([가-힣 ]+)[은는] (비?(?:오름|내림)차순.*)$").captures(sentence)?;
    korean::translate_predicate(vec![items_of(&found[1])?], &found[2], glossary)
}

/// Translates what can only be said of a list, where the function takes just one.
fn on_only_list(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    let mut lists = glossary
        .parameters
        .iter()
        .filter(|parameter| parameter.kind.is_list());
    let list = lists.next().filter(|_| lists.next().is_none())?;

    let is_tree = regex!(
        r"^[가-힣 ]* 하나의 트리 (?:구조 )?형태(?:입니다|가 아닌 경우는 입력으로 주어지지 않습니다)$"
    );
    if is_tree.is_match(sentence) {
        return Some(vec![format!("{} is a tree", list.name)]);
    }
    let has_plain_items = list.kind.item().is_some_and(|item| !item.is_list());
    if has_plain_items && regex!("^(?:같은|중복)").is_match(sentence) {
        return korean::translate_predicate(vec![list.name.clone()], sentence, glossary);
    }
    None
}

fn on_value(sentence: &str, glossary: &Glossary, known: &[Condition]) -> Option<Vec<String>> {
    let parts =
        regex!(r#"^([가-힣, ]+?)(?:은|는| :) ((?:[-\d"']|최[대소] \d|[가-힣]+ [소대]문자).*)$"#)
            .captures(sentence)?;
    let (subject, predicate) = (&parts[1], &parts[2]);

    let fits_examples = |clauses: &Vec<String>| {
        clause::conditions_of(clauses, glossary.parameters).is_some_and(|conditions| {
            let holds = |condition: &Condition| {
                glossary
                    .examples
                    .iter()
                    .all(|example| condition.holds(example))
            };
            !conditions.is_empty() && conditions.iter().all(holds)
        })
    };
    let translate_for =
        |subjects| korean::translate_predicate(subjects, predicate, glossary).filter(fits_examples);

    let mut candidates = candidates(subject, predicate, glossary, known);
    if regex!(r"^(?:(?:각|모든) (?:단어|문자열)|문자열)(?:의 길이)?$").is_match(subject)
    {
        return translate_for(candidates);
    }
    if let Some(described) = glossary.descriptions.place_of(subject) {
        let is_described = |candidate: &String| {
            let place = glossary.place(candidate.trim_end_matches(".length"));
            place.is_some_and(|place| place.argument == described.argument)
        };
        if candidates.iter().any(is_described) {
            candidates.retain(is_described);
        }
    }
    let mut readings = candidates
        .into_iter()
        .filter_map(|candidate| translate_for(vec![candidate]));
    readings.next().filter(|_| readings.next().is_none())
}

/// Returns the terms that a subject may stand for.
fn candidates(
    subject: &str,
    predicate: &str,
    glossary: &Glossary,
    known: &[Condition],
) -> Vec<String> {
    let parameters = glossary.parameters;
    let ranges = Ranges::new(known);
    let is_count = regex!(r"(?:개수|대수|의 수)$").is_match(subject)
        || regex!(r"^(?:최[대소] )?\d+ ?(?:[개명편대]|문제)").is_match(predicate);
    let is_length = subject.ends_with("길이");
    let is_about_items = regex!(r"^(?:각|모든) |별 ").is_match(subject);

    let mut candidates = Vec::new();
    for place in Place::all(parameters) {
        let name = place.name(parameters);
        let lacks_length = !ranges.of(&Quantity::Length(place.clone())).has_ceiling();
        let lacks_range = !ranges.of(&Quantity::Value(place.clone())).has_ceiling();
        let has_letters = |condition: &Condition| matches!(&condition.rule, BoundRule::Letters(own, _) if *own == place);

        // A table's height is the number of its rows.
        let is_height =
            |item: &ValueKind| item.is_list() && subject.ends_with("높이") && !is_about_items;

        match place.kind(parameters) {
            ValueKind::List(item)
                if (is_count || is_height(item)) && place.depth() == 0 && lacks_length =>
            {
                candidates.push(format!("{name}.length"));
            }
            ValueKind::Text if is_length && lacks_length => {
                candidates.push(format!("{name}.length"))
            }
            ValueKind::Text if !is_length && !is_count && !known.iter().any(has_letters) => {
                candidates.push(name)
            }
            ValueKind::Integer if lacks_range && !is_length => {
                let is_item = place.depth() > 0;
                if (is_item && !is_count) || (!is_item && !is_about_items) {
                    candidates.push(name);
                }
            }
            _ => {}
        }
    }
    candidates
}
