//! Lists the pairs of different members' programs that share many rare passages.
//!
//! It reads only the sources that the gradebook holds, so `merge` finds the same pairs as `grade`.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;

use super::problem_info::ProblemInfo;
use super::submission::SubmissionResult;
use crate::course::Languages;
use crate::course::language::Family;
use crate::source::{PassageHash, Passages, RankedProgram, Ranking};

/// A pair is listed from this similarity on.
const MIN_SIMILARITY: f64 = 0.5;

/// Two programs that share many passages which few others have.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SimilarPair {
    pub problem: String,
    pub paths: [String; 2],
    pub members: [String; 2],
    /// From 0 to 1: how much of the one program the other has too, with rare passages counting most.
    pub similarity: f64,
    /// The lines of each program's whole text that hold a shared passage.
    #[serde(skip)]
    pub shared_lines: [BTreeSet<u32>; 2],
}

/// Reads the passages that are a member's own.
struct PassageReader<'a> {
    languages: &'a Languages,
    /// The passages of each problem's starter files.
    given: HashMap<&'a str, HashSet<PassageHash>>,
}

impl<'a> PassageReader<'a> {
    fn new(problems: &'a [ProblemInfo], languages: &'a Languages) -> Self {
        let mut given: HashMap<&str, HashSet<_>> = HashMap::new();
        for problem in problems {
            for file in &problem.starters {
                let language = languages.of_file(&file.name);
                let family = language.map_or(Family::Plain, |language| language.family);
                let passages = Passages::of_every_function(&file.text, family);
                given
                    .entry(&problem.id)
                    .or_default()
                    .extend(passages.hashes());
            }
        }
        Self { languages, given }
    }

    fn read(&self, result: &SubmissionResult) -> Passages {
        let language = self.languages.named(&result.language);
        let family = language.map_or(Family::Plain, |language| language.family);
        let passages = Passages::of(&result.whole_text(), family);
        match self.given.get(result.problem.as_str()) {
            Some(given) => passages.without(given),
            None => passages,
        }
    }
}

/// Returns the pairs, the most similar first. Two members have at most one for each problem.
pub fn similar_pairs(
    results: &[SubmissionResult],
    problems: &[ProblemInfo],
    languages: &Languages,
) -> Vec<SimilarPair> {
    let mut results: Vec<&SubmissionResult> = results.iter().collect();
    results.retain(|result| result.member.is_some());
    results.sort_by_key(|&result| (&result.problem, &result.member));
    let reader = PassageReader::new(problems, languages);
    let programs = ranked_programs(&results, &reader);
    let ranking = Ranking::new(&programs);

    let mut found = Vec::new();
    for pair in ranking.likely_pairs() {
        let [one, other] = pair.map(|index| results[index]);
        let are_partners = one
            .owners()
            .any(|owner| other.owners().any(|it| it == owner));
        let similarity = ranking.similarity(pair);
        if similarity >= MIN_SIMILARITY && !are_partners {
            found.push((similarity, pair));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut seen = HashSet::new();
    found.retain(|(_, pair)| seen.insert(pair.map(|index| programs[index].author)));

    let mut passages = HashMap::new();
    let mut pairs = Vec::new();
    for (similarity, [one, other]) in found {
        let mut lines_shared = |own: usize, with: usize| {
            let own = passages
                .entry(own)
                .or_insert_with(|| reader.read(results[own]));
            own.lines_with(|hash| programs[with].passages.binary_search(&hash).is_ok())
        };
        let both = [results[one], results[other]];
        pairs.push(SimilarPair {
            problem: both[0].problem.clone(),
            paths: both.map(|result| result.path.clone()),
            members: both.map(|result| result.member.clone().unwrap_or_default()),
            similarity: (similarity * 1000.0).round() / 1000.0,
            shared_lines: [lines_shared(one, other), lines_shared(other, one)],
        });
    }
    pairs
}

/// The results must be sorted by problem, and then by member.
fn ranked_programs(results: &[&SubmissionResult], reader: &PassageReader) -> Vec<RankedProgram> {
    let mut programs = Vec::new();
    for (problem, of_problem) in results.chunk_by(|a, b| a.problem == b.problem).enumerate() {
        for attempts in of_problem.chunk_by(|a, b| a.member == b.member) {
            let author = programs.len();
            for result in attempts {
                let passages: BTreeSet<_> = reader.read(result).hashes().collect();
                programs.push(RankedProgram {
                    problem,
                    author,
                    passages: Vec::from_iter(passages),
                });
            }
        }
    }
    programs
}
