//! Removes whole test cases from an input that holds several, and parts that nothing counts.

use super::shrinker::Shrinker;
use super::stop::Result;
use crate::inputs::structure::axes::Carrier;
use crate::inputs::structure::document::{Document, marked, remove};
use crate::inputs::structure::spans::{HEAD_WIDTH, Structure};
use crate::threads::parallel;

/// A case whose first line does not tell its length is looked for among this many lines.
const LONGEST_CASE: usize = 300;
/// More lines than this are not taken apart one at a time.
const MOST_LINES: usize = 60;

/// Drops cases from an input whose first line may count them. The validator tells where each ends, since it accepts a
/// case on its own under a count of one.
pub fn drop_cases(shrinker: &mut Shrinker) -> Result<()> {
    let text = shrinker.best.clone();
    let document = Document::parse(&text);
    let total = document.lines.len();
    let Some(count) = document
        .count((0, 0))
        .filter(|&count| (2..total - 1).contains(&count) && document.lines[0].len() == 1)
    else {
        return Ok(());
    };
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut starts = vec![1];
    while let Some(&start) = starts.last().filter(|&&start| start < total) {
        let numbers = (0..HEAD_WIDTH).filter_map(|token| document.count((start, token)));
        let told = numbers.flat_map(|number| [number + 1, number, number + 2]);
        let like_last = starts.iter().nth_back(1).map(|before| start - before);
        let lengths = like_last
            .into_iter()
            .chain([1, 2, 3])
            .chain(told)
            .chain(4..=LONGEST_CASE);
        let ends = lengths
            .map(|length| start + length)
            .filter(|end| (start + 1..=total).contains(end));
        let oracle = shrinker.oracle;
        let is_case = |end| {
            oracle
                .is_valid(&format!("1\n{}", lines[start..end].concat()))
                .map(|is| is.then_some(end))
        };
        let Some((_, end)) = parallel::find_first(ends, is_case)? else {
            return Ok(());
        };
        starts.push(end);
    }
    if starts.len() != count + 1 {
        return Ok(());
    }
    shrinker.take_away(count, |gone| {
        let kept = starts.windows(2).zip(gone).filter(|(_, gone)| !**gone);
        let kept: String = kept
            .map(|(case, _)| lines[case[0]..case[1]].concat())
            .collect();
        vec![format!("{}\n{kept}", count - marked(gone))]
    })
}

/// Inputs that end at a sentinel or at the end of the file, and strings of any length.
pub fn drop_uncounted(shrinker: &mut Shrinker) -> Result<()> {
    shrinker.for_each_guess(stretches, |shrinker, document, starts| {
        shrinker.take_away(starts.len() - 1, |gone| {
            let is_gone = |line| {
                starts
                    .partition_point(|&start| start <= line)
                    .checked_sub(1)
                    .is_some_and(|part| gone.get(part) == Some(&true))
            };
            let mut kept = document.clone();
            remove(
                &mut kept.lines,
                0,
                1,
                &(0..document.lines.len()).map(is_gone).collect::<Vec<_>>(),
            );
            vec![kept.text()]
        })
    })?;
    shrinker.for_each_guess(lists, |shrinker, document, (items, carriers)| {
        shrinker.take_away(*items, |gone| {
            let mut kept = document.clone();
            carriers
                .iter()
                .for_each(|carrier| carrier.remove(&mut kept, gone));
            vec![kept.text()]
        })
    })
}

/// Ways to cut the lines into parts, each given by where its parts start and the last one ends.
fn stretches(document: &Document) -> Vec<Vec<usize>> {
    let total = document.lines.len();
    let shape = Structure::of(document);
    // Cases that each start with a count of their own lines.
    let mut counted = vec![0];
    while let Some(span) = shape
        .spans
        .iter()
        .find(|span| Some(&span.count.0) == counted.last() && span.start == span.count.0 + 1)
    {
        counted.push(span.lines().end);
    }
    let like_first =
        (0..total).filter(|&line| document.lines[line].len() == document.lines[0].len());
    let ways = [
        counted,
        like_first.chain([total]).collect(),
        shape.heads.into_iter().chain([total]).collect(),
        (0..=total).collect(),
    ];
    crate::inputs::structure::document::distinct(ways)
        .into_iter()
        .filter(|starts| starts.len() > 2)
        .collect()
}

/// Returns each line's tokens and each string's characters, alone or with all others of that length.
fn lists(document: &Document) -> Vec<(usize, Vec<Carrier>)> {
    let mut lists = Vec::new();
    for (line, tokens) in document.lines.iter().enumerate().take(MOST_LINES) {
        lists.push((
            tokens.len(),
            vec![Carrier::Tokens {
                line,
                start: 0,
                width: 1,
            }],
        ));
        let strings = (0..tokens.len().min(4))
            .filter(|&token| document.count((line, token)).is_none() || tokens.len() == 1);
        lists.extend(strings.map(|token| {
            (
                tokens[token].chars().count(),
                vec![Carrier::Characters((line, token))],
            )
        }));
    }
    lists.retain(|(items, _)| *items > 1);
    let is_string = |carriers: &[Carrier]| matches!(carriers[0], Carrier::Characters(_));
    let alike = |(items, carriers): &(usize, Vec<Carrier>)| {
        let peers = lists
            .iter()
            .filter(|(other, others)| other == items && is_string(others) == is_string(carriers));
        (
            *items,
            peers.map(|(_, carriers)| carriers[0]).collect::<Vec<_>>(),
        )
    };
    crate::inputs::structure::document::distinct(
        lists.iter().map(alike).chain(lists.iter().cloned()),
    )
}
