//! Reads sentences in English or Korean into conditions.
//!
//! A sentence is understood only if all of it is. Nothing is picked out of one that says more.

mod clause;
mod descriptions;
mod english;
mod formula;
mod glossary;
mod korean;
mod korean_terms;
mod legends;
mod letters;
mod patterns;
mod remarks;
mod sentences;
mod story;
mod unnamed;

use glossary::Glossary;

use super::condition::Condition;
use super::kind::{Example, Parameter};
use super::line::{BoundLine, Reading};
use crate::text::is_hangul;

/// No more sentences than this are read, and none of more bytes. The rest count as not understood.
const MAX_SENTENCES: usize = 200;
const MAX_SENTENCE_LENGTH: usize = 1000;

/// Reads the lines that list a statement's conditions, and any promise in its story.
pub fn statement(
    parameters: &[Parameter],
    examples: &[Example],
    story: &[String],
    condition_lines: &[String],
) -> (Vec<BoundLine>, Vec<Condition>) {
    let story = sentences::of(story);
    let mut listed = sentences::of(condition_lines);
    let legend = legends::join(&mut listed);
    let readable = |sentences: &[String]| -> Vec<String> {
        let first = sentences.iter().take(MAX_SENTENCES);
        first
            .filter(|sentence| sentence.len() <= MAX_SENTENCE_LENGTH)
            .cloned()
            .collect()
    };
    let mut glossary = Glossary::new(parameters, examples);
    glossary.learn(&readable(&story), &readable(&listed), korean_terms::term);
    for entry in legend.iter().take(MAX_SENTENCES) {
        glossary.define(&entry.meaning, &entry.key);
    }

    let mut lines = Vec::new();
    let mut conditions = Vec::new();
    for (index, sentence) in listed.iter().enumerate() {
        let clauses = translate(sentence, &glossary).filter(|_| index < MAX_SENTENCES);
        let reading = read_clauses(clauses, &glossary, &mut conditions);
        lines.push(BoundLine {
            text: sentence.clone(),
            reading,
        });
    }

    // A sentence that names no parameter can only be placed once the others have been, and one of those
    // may come after it.
    for _ in 0..2 {
        for line in lines.iter_mut().take(MAX_SENTENCES) {
            if line.reading == Reading::NotUnderstood && line.text.len() <= MAX_SENTENCE_LENGTH {
                let clauses = unnamed::translate(&line.text, &glossary, &conditions);
                line.reading = read_clauses(clauses, &glossary, &mut conditions);
            }
        }
    }

    for sentence in story {
        if story::promises_more(&sentence, parameters, &conditions) {
            let clauses = translate(&sentence, &glossary).filter(|clauses| !clauses.is_empty());
            lines.push(BoundLine {
                reading: read_clauses(clauses, &glossary, &mut conditions),
                text: sentence,
            });
        }
    }
    (lines, conditions)
}

/// Reads a line that a person wrote: a clause, or else a sentence as a statement would have it.
pub fn typed_line(
    parameters: &[Parameter],
    examples: &[Example],
    line: &str,
) -> (Reading, Vec<Condition>) {
    let glossary = Glossary::new(parameters, examples);
    let clauses = if line.len() <= MAX_SENTENCE_LENGTH && clause::parse(line, parameters).is_some()
    {
        Some(vec![line.to_owned()])
    } else {
        translate(&sentences::cleaned(line), &glossary).filter(|clauses| !clauses.is_empty())
    };
    let mut conditions = Vec::new();
    let reading = read_clauses(clauses, &glossary, &mut conditions);
    (reading, conditions)
}

fn translate(sentence: &str, glossary: &Glossary) -> Option<Vec<String>> {
    if sentence.len() > MAX_SENTENCE_LENGTH {
        return None;
    }
    let sentence = glossary.spelled_out(sentence);
    if sentence.len() > MAX_SENTENCE_LENGTH {
        return None;
    }
    let mut clauses = if sentence.contains(is_hangul) {
        korean::translate(&sentence, glossary)?
    } else {
        english::translate(&sentence, glossary)?
    };
    // A definition such as `n == nums.length` has become `nums.length == nums.length`.
    clauses.retain(|clause| {
        clause::parse(clause, glossary.parameters).is_none_or(|rules| !rules.is_empty())
    });
    Some(clauses)
}

/// Adds the conditions of a sentence's clauses to `conditions`, if the examples keep all of them.
fn read_clauses(
    clauses: Option<Vec<String>>,
    glossary: &Glossary,
    conditions: &mut Vec<Condition>,
) -> Reading {
    let Some(clauses) = clauses else {
        return Reading::NotUnderstood;
    };
    let Some(new_conditions) = clause::conditions_of(&clauses, glossary.parameters) else {
        return Reading::NotUnderstood;
    };
    for (number, example) in (1..).zip(glossary.examples) {
        if !new_conditions
            .iter()
            .all(|condition| condition.holds(example))
        {
            return Reading::Contradicted(number);
        }
    }
    conditions.extend(new_conditions);
    Reading::Understood(clauses)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounds::kind::parameters_of;

    /// Returns how the last of these lines is read, for a function of a few kinds of parameter.
    fn last_reading(story: &[&str], lines: &[&str]) -> Reading {
        let names = ["jars", "k", "word", "pairs"].map(str::to_owned);
        let examples = [serde_json::from_str(r#"[[2, 4], 2, "ab", [[1, 2]]]"#).unwrap()];
        let parameters = parameters_of(&names, &examples).unwrap();
        let owned = |lines: &[&str]| Vec::from_iter(lines.iter().map(|&line| line.to_owned()));
        let (mut lines, _) = statement(&parameters, &examples, &owned(story), &owned(lines));
        lines.pop().unwrap().reading
    }

    #[test]
    fn a_sentence_in_either_language_becomes_its_clauses() {
        for (lines, clauses) in [
            (
                &["1 ≤ k ≤ jars의 길이 ≤ 1,000"][..],
                "1 <= k <= jars.length <= 1000",
            ),
            (
                &["jars의 각 원소는 9 미만의 자연수입니다."],
                "jars[i] < 9; 1 <= jars[i]",
            ),
            (
                &["word는 길이 1 이상, 8 이하인 문자열입니다."],
                "1 <= word.length; word.length <= 8",
            ),
            (
                &["word는 알파벳 소문자와 '_'로만 이루어져 있습니다."],
                "word consists of [a-z_]",
            ),
            (
                &["jars는 비내림차순으로 정렬되어 있습니다."],
                "jars are ascending",
            ),
            (
                &["jars에는 같은 값이 중복해서 들어있지 않습니다."],
                "jars are distinct",
            ),
            (
                &["pairs의 원소는 [a, b] 형태입니다.", "1 ≤ a < b ≤ k"],
                "1 <= pairs[i][0] < pairs[i][1] <= k",
            ),
            (
                &[
                    "1 ≤ k ≤ 5",
                    "1 ≤ pairs[i][j] ≤ 5",
                    "각 단지는 0 이상 9 이하입니다.",
                ],
                "0 <= jars[i]; jars[i] <= 9",
            ),
            (&["jars[i]는 i번째 단지의 무게를 의미합니다."], ""),
            (
                &["n == jars.length", "1 <= n <= 2 * 10^4"],
                "1 <= jars.length <= 2 * 10^4",
            ),
            (
                &["word consists of only lowercase English letters and digits."],
                "word consists of [a-z0-9]",
            ),
            (&["word[i] is either 'a' or 'b'."], "word consists of [ab]"),
            (
                &["word consists of lowercase letters 'a', 'b' and 'c'."],
                "word consists of [abc]",
            ),
            (
                &["All the values of jars are unique."],
                "jars[i] are distinct",
            ),
            (
                &["jars is strictly increasing."],
                "jars[i] are ascending; jars[i] are distinct",
            ),
            (&["jars.length is even."], "jars.length % 2 == 0"),
            (
                &["jars는 최대 30개로 구성되어 있습니다."],
                "jars.length <= 30",
            ),
            (&["k는 7을 넘지 않습니다."], "k <= 7"),
            (
                &["단지의 개수(jars의 길이)는 40개 이하입니다."],
                "jars.length <= 40",
            ),
            (
                &[
                    "word는 다음 2개의 문자들로만 이루어져 있습니다.",
                    "a : 빈 칸",
                    "b : 꿀",
                ],
                "word consists of [ab]",
            ),
            (&["깨진 단지는 빈 단지로 간주합니다."], ""),
        ] {
            let Reading::Understood(found) = last_reading(&[], lines) else {
                panic!("{lines:?}");
            };
            assert_eq!(found.join("; "), clauses);
        }
    }

    #[test]
    fn a_sentence_that_says_any_more_is_not_understood() {
        for line in [
            "k는 1 이상 9 이하인 소수입니다.",
            "k는 1 이상 9 이하이며, jars의 합으로 만들 수 있는 값입니다.",
            "word는 올바른 낱말을 나타냅니다.",
            "각 단지는 0 이상 9 이하입니다.",
            "답이 있는 경우만 주어지므로 그 답을 return 합니다.",
            "word consists of lowercase letters and is a palindrome.",
            "All the values of pairs are unique.",
            "jars[i] <= jars[i + 1]",
            "jars[i] != jars[j]",
            "pairs[i][i] == 1",
            "1 <= k <= 5 unless jars is empty",
            "1 <= word <= 5",
            "jars와 pairs는 서로 다릅니다.",
            "모든 단지는 꿀이 든 것으로 간주합니다.",
            "word는 다음 3개의 문자들로만 이루어져 있습니다.",
        ] {
            assert_eq!(last_reading(&[], &[line]), Reading::NotUnderstood, "{line}");
        }
    }

    #[test]
    fn a_condition_may_call_a_list_by_the_words_that_the_story_has_for_it() {
        let line = ["같은 무게를 가진 단지는 없습니다."];
        let story = ["단지의 무게가 담긴 배열 jars와 곰의 수 k가 주어집니다."];
        assert_eq!(
            last_reading(&story, &line),
            Reading::Understood(vec!["jars[i] are distinct".to_owned()])
        );

        let ambiguous = ["단지의 무게 jars와 뚜껑의 무게 pairs가 주어집니다."];
        assert_eq!(last_reading(&ambiguous, &line), Reading::NotUnderstood);
    }

    #[test]
    fn a_promise_in_the_story_counts_unless_the_list_has_it_too() {
        let story = ["You are given a sorted array jars."];
        assert_eq!(
            last_reading(&story, &["1 <= k <= 5"]),
            Reading::NotUnderstood
        );
        assert_ne!(
            last_reading(&story, &["jars is sorted in ascending order."]),
            Reading::NotUnderstood
        );
        assert_ne!(
            last_reading(&["Given jars, return them sorted."], &["1 <= k <= 5"]),
            Reading::NotUnderstood
        );
    }
}
