//! Places a Korean condition that calls a parameter by what it means, such as `각 숫자는 1 이상 50 이하`.
//!
//! It is understood only if just one value that still lacks such a condition fits it.

use super::glossary::Glossary;
use super::patterns::regex;
use super::{clause, korean};
use crate::bounds::condition::{BoundRule, Condition};
use crate::bounds::kind::ValueKind;
use crate::bounds::place::Place;
use crate::bounds::ranges::Ranges;
use crate::bounds::term::Quantity;

pub fn translate(sentence: &str, glossary: &Glossary, known: &[Condition]) -> Option<Vec<String>> {
    on_only_list(sentence, glossary).or_else(|| on_value(sentence, glossary, known))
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
    let parts = regex!(r#"^([가-힣 ]+?)(?:은|는| :) ((?:[-\d"']|[가-힣]+ [소대]문자).*)$"#)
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

    let candidates = candidates(subject, predicate, glossary, known);
    if regex!(r"^(?:(?:각|모든) (?:단어|문자열)|문자열)(?:의 길이)?$").is_match(subject)
    {
        return translate_for(candidates);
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
    let is_count =
        regex!(r"(?:개수|의 수)$").is_match(subject) || regex!(r"^\d+[개명편]").is_match(predicate);
    let is_length = subject.ends_with("길이");
    let is_about_items = regex!(r"^(?:각|모든) |별 ").is_match(subject);

    let mut candidates = Vec::new();
    for place in Place::all(parameters) {
        let name = place.name(parameters);
        let lacks_length = !ranges.of(&Quantity::Length(place.clone())).has_ceiling();
        let lacks_range = !ranges.of(&Quantity::Value(place.clone())).has_ceiling();
        let has_letters = |condition: &Condition| matches!(&condition.rule, BoundRule::Letters(own, _) if *own == place);

        match place.kind(parameters) {
            ValueKind::List(_) if is_count && place.depth() == 0 && lacks_length => {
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
