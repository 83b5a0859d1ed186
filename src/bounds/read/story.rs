//! Finds the sentences of a statement's story that promise something about the input.

use super::patterns::regex;
use crate::bounds::condition::{BoundRule, Condition};
use crate::bounds::kind::Parameter;
use crate::text::{identifiers, is_hangul};

/// Returns whether a sentence promises more than the listed `conditions` do.
pub fn promises_more(sentence: &str, parameters: &[Parameter], conditions: &[Condition]) -> bool {
    let promise = regex!(
        r"(?i)guaranteed|guarantees|(?:may|can) assume|(?:is|are) generated|test ?cases|will always|always be",
        r"|보장|주어지지 않|경우만|경우는 없|항상.*(?:존재|주어)",
    );
    // What can be proved holds for every input anyway.
    if regex!("can be (?:shown|prove[dn])|증명").is_match(sentence) {
        return false;
    }
    let names_parameter = identifiers(&sentence.replace(is_hangul, " "))
        .any(|word| parameters.iter().any(|own| own.name == word));
    if promise.is_match(sentence) || (names_parameter && sentence.contains("이루어져 있")) {
        return true;
    }

    // What comes after these words describes the answer.
    let task =
        regex!(r"(?i)\b(?:return|find|determine|count|check|merge|your task)\b|질 때|집니다");
    let givens = task
        .find(sentence)
        .map_or(sentence, |found| &sentence[..found.end()]);
    if !regex!(r"(?i)given|you have|there (?:is|are|exists)|represent|주어[질집진지]")
        .is_match(givens)
    {
        return false;
    }

    let lacks = |is_kind: fn(&BoundRule) -> bool| {
        !conditions.iter().any(|condition| is_kind(&condition.rule))
    };
    let is_distinct = regex!(r"(?i)distinct|unique|permutation|duplicate|서로 다른|중복");
    let is_sorted = regex!(r"(?i)sorted|[nd]e?creasing|[ae]scending|정렬된|차순");
    let is_tree = regex!(r"(?i)\btree|트리");
    let is_special = regex!(
        r"(?i)search tree|\bBST|(?:complete|perfect|full|special) binary|graph|connected|acyclic|\bvalid",
        r"|overlap|disjoint|rotated|palindrom|\bprime|balanced|symmetric|anagram|\bcycle|circular(?:ly)? linked",
        r"|\b(?:even|odd) (?:integer|number)|traversal|format|올바른|그래프|대칭",
    );
    let has_parity = regex!(r"(?i)\b(?:even|odd) (?:length|size)");
    let has_remainder = conditions
        .iter()
        .any(|condition| condition.clause.contains('%'));
    is_special.is_match(givens)
        || (has_parity.is_match(givens) && !has_remainder)
        || (is_distinct.is_match(givens) && lacks(|rule| matches!(rule, BoundRule::Distinct(_))))
        || (is_sorted.is_match(givens) && lacks(|rule| matches!(rule, BoundRule::NeverNext(..))))
        || (is_tree.is_match(givens)
            && lacks(|rule| matches!(rule, BoundRule::Tree(_) | BoundRule::BinaryTree(_))))
}
