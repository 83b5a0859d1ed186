//! Compares an output with an answer, in bounded memory.
//!
//! Both are walked together, skipping whatever is byte for byte the same. Each place where they
//! part is inside a token or inside a gap of white space, and is settled by the rule for that.

use std::ops::Range;

use crate::course::{Comparison, LetterCase, Spacing, Tolerance};
use crate::error::IoResult;
use crate::files::blob::{Blob, Window};
use crate::text::is_space;

/// Longer tokens are compared as ASCII text only.
const LONGEST_NUMBER: u64 = 4096;

/// The first difference that matters, as byte offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Whether the tokens agree, and only the white space does not.
    pub only_spacing: bool,
    pub expected: u64,
    pub actual: u64,
}

fn is_token(byte: u8) -> bool {
    !is_space(byte)
}

pub fn compare(expected: &Blob, actual: &Blob, rule: &Comparison) -> IoResult<Option<Difference>> {
    let (mut expected, mut actual) = (Side::new(expected)?, Side::new(actual)?);
    if rule.spacing == Spacing::Ending {
        actual.at = start_of_ending(&mut expected, &mut actual)?;
    }
    let mut spacing = None;
    loop {
        let same = common_length(&mut expected, &mut actual, u64::MAX)?;
        let here = Difference {
            only_spacing: false,
            expected: expected.at,
            actual: actual.at,
        };
        let next = [
            expected.bytes.byte(expected.at)?,
            actual.bytes.byte(actual.at)?,
        ];
        if next == [None, None] {
            return Ok(spacing);
        }
        let going_on = next.map(|byte| byte.is_some_and(is_token));
        let after_token = same > 0 && expected.bytes.byte(expected.at - 1)?.is_some_and(is_token);
        if going_on == [true, true] || (after_token && going_on != [false, false]) {
            let tokens = runs(&mut expected, &mut actual, same, is_token)?;
            if !tokens_agree(&mut expected, &mut actual, tokens, rule)? {
                return Ok(Some(here));
            }
            continue;
        }
        let gaps = runs(&mut expected, &mut actual, same, is_space)?;
        let ended = expected.is_over();
        if ended != actual.is_over() {
            // Point at the token that has no partner.
            let (expected, actual) = if ended {
                (here.expected, actual.at)
            } else {
                (expected.at, here.actual)
            };
            return Ok(Some(Difference {
                expected,
                actual,
                ..here
            }));
        }
        if spacing.is_none() && !gaps_agree(&mut expected, &mut actual, gaps, rule.spacing, ended)?
        {
            spacing = Some(Difference {
                only_spacing: true,
                ..here
            });
        }
    }
}

/// Returns where the output's last tokens start, when they are as many as the answer has. A prompt such as `n:` may
/// be joined to the first.
fn start_of_ending(expected: &mut Side, actual: &mut Side) -> IoResult<u64> {
    let (mut left, mut start) = (expected.bytes.len(), actual.bytes.len());
    let (mut wanted, mut given_end) = (left..left, start);
    loop {
        left = expected.bytes.skip_back(left, 0, is_space)?;
        if left == 0 {
            break;
        }
        wanted = expected.bytes.skip_back(left, 0, is_token)?..left;
        left = wanted.start;
        given_end = actual.bytes.skip_back(start, 0, is_space)?;
        start = actual.bytes.skip_back(given_end, 0, is_token)?;
    }
    let is_no_mark = |byte| !b":>?=".contains(&byte);
    let has_own_mark = expected
        .bytes
        .skip_back(wanted.end, wanted.start, is_no_mark)?
        > wanted.start;
    let after_prompt = actual.bytes.skip_back(given_end, start, is_no_mark)?;
    Ok(if has_own_mark || after_prompt == given_end {
        start
    } else {
        after_prompt
    })
}

struct Side<'a> {
    bytes: Window<'a>,
    at: u64,
}

impl<'a> Side<'a> {
    fn new(blob: &'a Blob) -> IoResult<Self> {
        Ok(Self {
            bytes: blob.window()?,
            at: 0,
        })
    }

    fn is_over(&self) -> bool {
        self.at == self.bytes.len()
    }

    /// Returns a gap as `lines` sees it: its line breaks, and where the indentation after them starts.
    fn shape(&mut self, gap: &Range<u64>) -> IoResult<(u64, u64)> {
        let indent = self
            .bytes
            .skip_back(gap.end, gap.start, |byte| byte != b'\n')?;
        Ok((self.bytes.count_newlines(gap.start..indent)?, indent))
    }
}

/// Moves both sides past at most `most` bytes that they share, and counts them.
fn common_length(left: &mut Side, right: &mut Side, most: u64) -> IoResult<u64> {
    let mut total = 0;
    loop {
        let (a, b) = (left.bytes.from(left.at)?, right.bytes.from(right.at)?);
        let length = a
            .len()
            .min(b.len())
            .min(usize::try_from(most - total).unwrap_or(usize::MAX));
        let blocks = a[..length]
            .as_chunks::<32>()
            .0
            .iter()
            .zip(b.as_chunks::<32>().0);
        let mut same = 32 * blocks.take_while(|(a, b)| a == b).count();
        same += a[same..length]
            .iter()
            .zip(&b[same..])
            .take_while(|(a, b)| a == b)
            .count();
        total += same as u64;
        left.at += same as u64;
        right.at += same as u64;
        if same < length || length == 0 {
            return Ok(total);
        }
    }
}

/// Returns the run of `kind` that each side is in, whose start lies within the `same` bytes just passed.
/// Both sides move to the end of theirs.
fn runs(
    left: &mut Side,
    right: &mut Side,
    same: u64,
    kind: impl Fn(u8) -> bool + Copy,
) -> IoResult<[Range<u64>; 2]> {
    let back = left.at - left.bytes.skip_back(left.at, left.at - same, kind)?;
    let starts = (left.at - back, right.at - back);
    left.at = left.bytes.skip(left.at, kind)?;
    right.at = right.bytes.skip(right.at, kind)?;
    Ok([starts.0..left.at, starts.1..right.at])
}

fn tokens_agree(
    expected: &mut Side,
    actual: &mut Side,
    tokens: [Range<u64>; 2],
    rule: &Comparison,
) -> IoResult<bool> {
    let [wanted, given] = tokens;
    if rule.case == LetterCase::Ignored
        && (wanted.end - wanted.start).max(given.end - given.start) <= LONGEST_NUMBER
    {
        let lower = |side: &mut Side, token: &Range<u64>| -> IoResult<_> {
            Ok(
                str::from_utf8(&side.bytes.slice(token.start, token.end - token.start)?)
                    .ok()
                    .map(str::to_lowercase),
            )
        };
        if lower(expected, &wanted)?
            .zip(lower(actual, &given)?)
            .is_some_and(|(one, other)| one == other)
        {
            return Ok(true);
        }
    }
    if rule.case != LetterCase::Matters && wanted.end - wanted.start == given.end - given.start {
        let mut pairs = wanted
            .clone()
            .zip(given.clone())
            .map(|(a, b)| Ok([expected.bytes.byte(a)?, actual.bytes.byte(b)?]));
        let differs = |pair: &IoResult<[Option<u8>; 2]>| !matches!(pair, Ok([Some(a), Some(b)]) if a.eq_ignore_ascii_case(b));
        if pairs.find(differs).transpose()?.is_none() {
            return Ok(true);
        }
    }
    let Some(tolerance) = rule.tolerance else {
        return Ok(false);
    };
    Ok(
        match (number(expected, &wanted)?, number(actual, &given)?) {
            (Some(wanted), Some(given)) => is_close(wanted, given, tolerance),
            _ => false,
        },
    )
}

/// Reads a number in decimal or scientific notation only: not `inf`, `nan` or hexadecimal.
fn number(side: &mut Side, token: &Range<u64>) -> IoResult<Option<f64>> {
    let length = token.end - token.start;
    if length > LONGEST_NUMBER {
        return Ok(None);
    }
    let bytes = side.bytes.slice(token.start, length)?;
    Ok(str::from_utf8(&bytes)
        .ok()
        .and_then(|text| text.parse().ok())
        .filter(|number: &f64| number.is_finite()))
}

pub fn is_close(wanted: f64, given: f64, tolerance: Tolerance) -> bool {
    let bound = tolerance.absolute.max(tolerance.relative * wanted.abs());
    // A difference of exactly the bound must pass, though neither number is exact in binary.
    let rounding = (2.0 * f64::EPSILON * wanted.abs().max(given.abs())).min(bound / 1024.0);
    (wanted - given).abs() <= bound + rounding
}

/// Returns whether `spacing` forgives the difference between two gaps.
fn gaps_agree<'a>(
    left: &mut Side<'a>,
    right: &mut Side<'a>,
    gaps: [Range<u64>; 2],
    spacing: Spacing,
    last: bool,
) -> IoResult<bool> {
    match spacing {
        Spacing::Exact => return Ok(false),
        Spacing::Tokens | Spacing::Ending => return Ok(true),
        Spacing::Lines | Spacing::Flow if last => return Ok(true),
        Spacing::Lines | Spacing::Flow => {}
    }
    let ((left_breaks, mut left_from), (right_breaks, mut right_from)) =
        (left.shape(&gaps[0])?, right.shape(&gaps[1])?);
    if left_breaks != right_breaks {
        // Under `flow`, the side with fewer line breaks has a space for each that it lacks.
        let (side, from) = if left_breaks < right_breaks {
            (&mut *left, &mut left_from)
        } else {
            (&mut *right, &mut right_from)
        };
        let spaces = side.bytes.skip(*from, |byte| byte == b' ')? - *from;
        if spacing == Spacing::Lines || spaces < left_breaks.abs_diff(right_breaks) {
            return Ok(false);
        }
        *from += left_breaks.abs_diff(right_breaks);
    }
    let length = gaps[0].end - left_from;
    if length != gaps[1].end - right_from {
        return Ok(false);
    }
    (left.at, right.at) = (left_from, right_from);
    let same = common_length(left, right, length)?;
    (left.at, right.at) = (gaps[0].end, gaps[1].end);
    Ok(same == length)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Returns `None` for AC, `Some(true)` for PE and `Some(false)` for WA.
    fn judged(expected: &str, actual: &str, spacing: Spacing, bound: Option<f64>) -> Option<bool> {
        let tolerance = bound.map(|bound| Tolerance {
            absolute: bound,
            relative: bound,
        });
        let rule = Comparison {
            spacing,
            tolerance,
            ..Comparison::default()
        };
        let found = compare(
            &expected.to_owned().into(),
            &actual.to_owned().into(),
            &rule,
        )
        .unwrap();
        found.map(|difference| difference.only_spacing)
    }

    /// Applies the rules to whole strings, as the manual words them.
    fn plainly(expected: &str, actual: &str, spacing: Spacing) -> Option<bool> {
        let lines = |text: &str| {
            text.trim_end()
                .split('\n')
                .map(str::trim_end)
                .collect::<Vec<_>>()
                .join("\n")
        };
        let same_tokens = expected.split_whitespace().eq(actual.split_whitespace());
        let accepted = match spacing {
            Spacing::Exact => expected == actual,
            Spacing::Tokens => same_tokens,
            Spacing::Ending => {
                let [expected, actual] =
                    [expected, actual].map(|text| Vec::from_iter(text.split_whitespace()));
                actual.ends_with(&expected)
            }
            Spacing::Lines => lines(expected) == lines(actual),
            Spacing::Flow => lines(expected).replace('\n', " ") == lines(actual).replace('\n', " "),
        };
        (!accepted).then_some(same_tokens)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn streaming_agrees_with_the_plain_definition(
            pieces in prop::collection::vec(("[ \n\r\t]{0,2}", "[ \n]{0,2}", "[ab]{0,2}", 0..12u8), 0..4),
        ) {
            let expected: String = pieces.iter().map(|(gap, _, word, _)| format!("{gap}{word}")).collect();
            let actual: String = pieces.iter().map(|(gap, other, word, change)| match change {
                0 => format!("{gap}{word}a"),
                1..6 => format!("{other}{word}"),
                _ => format!("{gap}{word}"),
            }).collect();
            for spacing in [Spacing::Exact, Spacing::Tokens, Spacing::Lines, Spacing::Flow, Spacing::Ending] {
                prop_assert_eq!(judged(&expected, &actual, spacing, None), plainly(&expected, &actual, spacing));
                prop_assert_eq!(judged(&actual, &expected, spacing, None), plainly(&actual, &expected, spacing));
            }
        }
    }

    #[test]
    fn tolerance_applies_to_plain_numbers_only() {
        for (expected, actual, verdict) in [
            ("0.3", "0.300001", None),
            ("0.3", "0.3000011", Some(false)),
            ("1000000", "1000000.9", None),
            ("1 2", "1.0 2e0", None),
            ("1 2", "1.0\n2.0", Some(true)),
            ("0", "-0.0", None),
            ("1", "nan", Some(false)),
            ("1e308", "inf", Some(false)),
            ("1.5 yes", "1.5 YES", Some(false)),
            ("1.5", "1.50 1", Some(false)),
        ] {
            assert_eq!(
                judged(expected, actual, Spacing::Lines, Some(1e-6)),
                verdict,
                "{expected} / {actual}"
            );
        }
    }

    #[test]
    fn a_difference_of_just_the_tolerance_passes_at_any_size_and_no_more_does() {
        let within = |bound| Tolerance {
            absolute: bound,
            relative: 0.0,
        };
        assert!(is_close(1000.1, 1000.2, within(0.1)) && is_close(0.3, 0.4, within(0.1)));
        assert!(!is_close(0.3, 0.400_000_000_001, within(0.1)));
        // Where floats are coarser than the tolerance, rounding forgives no more than a trifle of it.
        assert!(!is_close(1e15, 1e15 + 0.125, within(0.1)));
    }

    #[test]
    fn a_number_is_read_up_to_its_longest() {
        let one = |length: u64| format!("1.{}", "0".repeat(length as usize - 2));
        for (length, verdict) in [(LONGEST_NUMBER, None), (LONGEST_NUMBER + 1, Some(false))] {
            assert_eq!(
                judged("1", &one(length), Spacing::Lines, Some(1e-6)),
                verdict
            );
        }
    }

    #[test]
    fn a_prompt_may_be_joined_to_the_ending_unless_the_answer_has_such_a_mark() {
        for (expected, actual, verdict) in [
            ("3", "sum:3", None),
            ("3 4", "a? b>3 4", None),
            ("3", "13", Some(false)),
            ("3", "sum:13", Some(false)),
            ("a=3", "Enter a=3", None),
            ("a=3", "b=3", Some(false)),
            ("x", "x:", Some(false)),
            ("", "done:", None),
        ] {
            assert_eq!(
                judged(expected, actual, Spacing::Ending, None),
                verdict,
                "{expected} / {actual}"
            );
        }
    }

    #[test]
    fn case_is_ignored_in_every_script_or_in_ascii_alone_wherever_a_token_stands() {
        let far = " ".repeat(LONGEST_NUMBER as usize);
        for (expected, actual, agrees) in [
            ("Yes", "yES", [false, true, true]),
            ("Éa b", "éA b", [false, false, true]),
            ("Éa", "Éb", [false, false, false]),
            ("yes", "YESS", [false, false, false]),
        ] {
            for (case, agrees) in [
                LetterCase::Matters,
                LetterCase::IgnoredInAscii,
                LetterCase::Ignored,
            ]
            .iter()
            .zip(agrees)
            {
                let [one, other] =
                    [expected, actual].map(|text| Blob::from(format!("{far}{text}")));
                let found = compare(
                    &one,
                    &other,
                    &Comparison {
                        case: *case,
                        ..Comparison::default()
                    },
                )
                .unwrap();
                assert_eq!(
                    found.is_none(),
                    agrees,
                    "{expected} / {actual} with {case:?}"
                );
            }
        }
    }

    #[test]
    fn a_difference_has_its_place_in_both_texts() {
        let long = "x".repeat(70);
        for (expected, actual, places) in [
            ("1  2", "1", (3, 1)),
            ("1", "1\n\n2", (1, 3)),
            ("1 \n23", "1\n24", (4, 3)),
            (
                &*format!("{long}a{long}"),
                &*format!("{long}b{long}"),
                (70, 70),
            ),
            (&*format!("a{long}"), &*format!("b{long}"), (0, 0)),
        ] {
            let found = compare(
                &expected.to_owned().into(),
                &actual.to_owned().into(),
                &Comparison::default(),
            );
            assert_eq!(
                found.unwrap().map(|it| (it.expected, it.actual)),
                Some(places),
                "{expected} / {actual}"
            );
        }
    }
}
