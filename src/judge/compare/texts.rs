//! Compares an output with an answer as text, in bounded memory.
//!
//! Both are read together, skipping whatever is byte for byte the same. Each place where they
//! differ is either inside a token or inside a gap of white space, and has its own rule.

use std::ops::Range;

use crate::course::{Comparison, LetterCase, Spacing, Tolerance};
use crate::error::IoResult;
use crate::files::blob::{Blob, Window};
use crate::text::is_space;

/// A longer token is not read into memory, so it is neither a number nor folded beyond ASCII.
const MAX_PARSED_TOKEN: u64 = 4096;
/// The characters with which a prompt such as `n:` ends.
const PROMPT_ENDINGS: &[u8] = b":>?=";
/// How many bytes are compared at a time, which lets the compiler use vector instructions.
const BLOCK_SIZE: usize = 32;

/// The first difference that matters, as a byte offset in each text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Whether the tokens agree, and only the white space does not.
    pub only_spacing: bool,
    pub expected: u64,
    pub actual: u64,
}

/// A position in one of the two texts.
struct Cursor<'a> {
    bytes: Window<'a>,
    position: u64,
}

/// A token or a gap, as a range in each of the two texts.
struct Spans {
    expected: Range<u64>,
    actual: Range<u64>,
}

/// A gap of white space, without the spaces at the ends of its lines, which never matter.
struct Gap {
    line_breaks: u64,
    /// The white space after the last line break, or all of it if there is none.
    indent: Range<u64>,
}

/// The two texts, which are read side by side.
struct Comparer<'a> {
    expected: Cursor<'a>,
    actual: Cursor<'a>,
    rule: &'a Comparison,
}

/// Returns the first wrong token. If there is none, it returns the first wrong white space.
pub fn first_difference(
    expected: &Blob,
    actual: &Blob,
    rule: &Comparison,
) -> IoResult<Option<Difference>> {
    let mut comparer = Comparer {
        expected: Cursor::new(expected)?,
        actual: Cursor::new(actual)?,
        rule,
    };
    if rule.spacing == Spacing::Ending {
        comparer.actual.position = comparer.start_of_ending()?;
    }
    comparer.run()
}

pub fn is_close(expected: f64, actual: f64, tolerance: Tolerance) -> bool {
    let bound = tolerance.absolute.max(tolerance.relative * expected.abs());
    // A difference of exactly the bound must pass, though neither number is exact in binary.
    let rounding_error = 2.0 * f64::EPSILON * expected.abs().max(actual.abs());
    (expected - actual).abs() <= bound + rounding_error.min(bound / 1024.0)
}

fn is_token(byte: u8) -> bool {
    !is_space(byte)
}

fn length(span: &Range<u64>) -> u64 {
    span.end - span.start
}

impl Comparer<'_> {
    fn run(&mut self) -> IoResult<Option<Difference>> {
        let mut wrong_spacing = None;
        loop {
            let common = self.skip_common(u64::MAX)?;
            if self.expected.is_at_end() && self.actual.is_at_end() {
                return Ok(wrong_spacing);
            }
            let mut difference = Difference {
                only_spacing: false,
                expected: self.expected.position,
                actual: self.actual.position,
            };

            if self.differs_in_token(common)? {
                let tokens = self.skip_spans(common, is_token)?;
                if !self.tokens_agree(&tokens)? {
                    return Ok(Some(difference));
                }
                continue;
            }

            let gaps = self.skip_spans(common, is_space)?;
            if self.expected.is_at_end() != self.actual.is_at_end() {
                // One text has a token too many, so point at that token.
                if self.expected.is_at_end() {
                    difference.actual = self.actual.position;
                } else {
                    difference.expected = self.expected.position;
                }
                return Ok(Some(difference));
            }
            if wrong_spacing.is_none() && !self.gaps_agree(&gaps)? {
                difference.only_spacing = true;
                wrong_spacing = Some(difference);
            }
        }
    }

    /// Moves past the bytes that both texts share, up to `limit`, and returns their number.
    fn skip_common(&mut self, limit: u64) -> IoResult<u64> {
        let mut total = 0;
        loop {
            let expected = self.expected.bytes.from(self.expected.position)?;
            let actual = self.actual.bytes.from(self.actual.position)?;
            let remaining = usize::try_from(limit - total).unwrap_or(usize::MAX);
            let available = expected.len().min(actual.len()).min(remaining);
            let common = common_prefix_length(&expected[..available], &actual[..available]);

            total += common as u64;
            self.expected.position += common as u64;
            self.actual.position += common as u64;
            if common < available || available == 0 {
                return Ok(total);
            }
        }
    }

    /// Returns whether the texts differ inside a token and not inside a gap, after `common` shared
    /// bytes. That is so if both have a token here, or if one continues a token that the other ends.
    fn differs_in_token(&mut self, common: u64) -> IoResult<bool> {
        let expected_has_token = self.expected.is_at_token()?;
        let actual_has_token = self.actual.is_at_token()?;
        if expected_has_token == actual_has_token {
            return Ok(expected_has_token);
        }
        Ok(common > 0
            && self
                .expected
                .bytes
                .byte(self.expected.position - 1)?
                .is_some_and(is_token))
    }

    /// Moves to the end of the token or the gap that each text is in, and returns those. They may
    /// have started within the `common` bytes that were just passed.
    fn skip_spans(&mut self, common: u64, belongs: impl Fn(u8) -> bool + Copy) -> IoResult<Spans> {
        let position = self.expected.position;
        let start = self
            .expected
            .bytes
            .skip_back(position, position - common, belongs)?;
        let passed = position - start;
        Ok(Spans {
            expected: self.expected.skip_span(passed, belongs)?,
            actual: self.actual.skip_span(passed, belongs)?,
        })
    }

    fn tokens_agree(&mut self, tokens: &Spans) -> IoResult<bool> {
        if self.rule.case == LetterCase::Ignored
            && let Some(expected) = self.expected.token_text(&tokens.expected)?
            && let Some(actual) = self.actual.token_text(&tokens.actual)?
            && expected.to_lowercase() == actual.to_lowercase()
        {
            return Ok(true);
        }
        if self.rule.case != LetterCase::Matters && self.agree_ignoring_ascii_case(tokens)? {
            return Ok(true);
        }
        if let Some(tolerance) = self.rule.tolerance
            && let Some(expected) = self.expected.number(&tokens.expected)?
            && let Some(actual) = self.actual.number(&tokens.actual)?
        {
            return Ok(is_close(expected, actual, tolerance));
        }
        Ok(false)
    }

    fn agree_ignoring_ascii_case(&mut self, tokens: &Spans) -> IoResult<bool> {
        if length(&tokens.expected) != length(&tokens.actual) {
            return Ok(false);
        }
        for offset in 0..length(&tokens.expected) {
            let expected = self.expected.bytes.byte(tokens.expected.start + offset)?;
            let actual = self.actual.bytes.byte(tokens.actual.start + offset)?;
            match (expected, actual) {
                (Some(expected), Some(actual)) if expected.eq_ignore_ascii_case(&actual) => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Returns whether the rule forgives the difference between the two gaps that were just passed.
    fn gaps_agree(&mut self, gaps: &Spans) -> IoResult<bool> {
        match self.rule.spacing {
            Spacing::Exact => return Ok(false),
            Spacing::Tokens | Spacing::Ending => return Ok(true),
            Spacing::Lines | Spacing::Flow if self.expected.is_at_end() => return Ok(true),
            Spacing::Lines | Spacing::Flow => {}
        }
        let mut expected = self.expected.gap(&gaps.expected)?;
        let mut actual = self.actual.gap(&gaps.actual)?;
        if expected.line_breaks != actual.line_breaks {
            if self.rule.spacing == Spacing::Lines {
                return Ok(false);
            }
            // Under `flow`, the text with fewer line breaks may have a space for each that it lacks.
            let missing = expected.line_breaks.abs_diff(actual.line_breaks);
            let (cursor, gap) = if expected.line_breaks < actual.line_breaks {
                (&mut self.expected, &mut expected)
            } else {
                (&mut self.actual, &mut actual)
            };
            let spaces =
                cursor.bytes.skip(gap.indent.start, |byte| byte == b' ')? - gap.indent.start;
            if spaces < missing {
                return Ok(false);
            }
            gap.indent.start += missing;
        }
        self.indents_agree(expected.indent, actual.indent)
    }

    /// Compares the indents with which two gaps end, and leaves both texts at the end of those.
    fn indents_agree(&mut self, expected: Range<u64>, actual: Range<u64>) -> IoResult<bool> {
        if length(&expected) != length(&actual) {
            return Ok(false);
        }
        self.expected.position = expected.start;
        self.actual.position = actual.start;
        let common = self.skip_common(length(&expected))?;
        self.expected.position = expected.end;
        self.actual.position = actual.end;
        Ok(common == length(&expected))
    }

    /// Returns where the output's last tokens start, counting as many as the answer has. A prompt
    /// that is joined to the first of them, as in `sum:3`, is left out.
    fn start_of_ending(&mut self) -> IoResult<u64> {
        let expected = &mut self.expected.bytes;
        let actual = &mut self.actual.bytes;

        // Step back through both texts, one token at a time, to the answer's first token.
        let mut expected_token = expected.len()..expected.len();
        let mut actual_token = actual.len()..actual.len();
        loop {
            let expected_end = expected.skip_back(expected_token.start, 0, is_space)?;
            if expected_end == 0 {
                break;
            }
            expected_token = expected.skip_back(expected_end, 0, is_token)?..expected_end;
            let actual_end = actual.skip_back(actual_token.start, 0, is_space)?;
            actual_token = actual.skip_back(actual_end, 0, is_token)?..actual_end;
        }

        let is_plain = |byte| !PROMPT_ENDINGS.contains(&byte);
        let answer_looks_like_prompt =
            expected.skip_back(expected_token.end, expected_token.start, is_plain)?
                > expected_token.start;
        let after_prompt = actual.skip_back(actual_token.end, actual_token.start, is_plain)?;
        if answer_looks_like_prompt || after_prompt == actual_token.end {
            return Ok(actual_token.start);
        }
        Ok(after_prompt)
    }
}

/// Returns how many bytes two slices of one length share at their start.
fn common_prefix_length(a: &[u8], b: &[u8]) -> usize {
    let blocks = a
        .as_chunks::<BLOCK_SIZE>()
        .0
        .iter()
        .zip(b.as_chunks::<BLOCK_SIZE>().0);
    let in_blocks = BLOCK_SIZE * blocks.take_while(|(a, b)| a == b).count();
    let rest = a[in_blocks..].iter().zip(&b[in_blocks..]);
    in_blocks + rest.take_while(|(a, b)| a == b).count()
}

impl<'a> Cursor<'a> {
    fn new(text: &'a Blob) -> IoResult<Self> {
        Ok(Self {
            bytes: text.window()?,
            position: 0,
        })
    }

    fn is_at_end(&self) -> bool {
        self.position == self.bytes.len()
    }

    fn is_at_token(&mut self) -> IoResult<bool> {
        Ok(self.bytes.byte(self.position)?.is_some_and(is_token))
    }

    /// Moves to the end of a span of which `passed` bytes lie behind, and returns the whole span.
    fn skip_span(&mut self, passed: u64, belongs: impl Fn(u8) -> bool) -> IoResult<Range<u64>> {
        let start = self.position - passed;
        self.position = self.bytes.skip(self.position, belongs)?;
        Ok(start..self.position)
    }

    fn gap(&mut self, span: &Range<u64>) -> IoResult<Gap> {
        let indent_start = self
            .bytes
            .skip_back(span.end, span.start, |byte| byte != b'\n')?;
        Ok(Gap {
            line_breaks: self.bytes.count_newlines(span.start..indent_start)?,
            indent: indent_start..span.end,
        })
    }

    /// Returns a token, unless it is too long or not UTF-8.
    fn token_text(&mut self, token: &Range<u64>) -> IoResult<Option<String>> {
        if length(token) > MAX_PARSED_TOKEN {
            return Ok(None);
        }
        let bytes = self.bytes.slice(token.start, length(token))?;
        Ok(String::from_utf8(bytes).ok())
    }

    /// Reads a number in decimal or scientific notation only: not `inf`, `nan` or hexadecimal.
    fn number(&mut self, token: &Range<u64>) -> IoResult<Option<f64>> {
        let number = self
            .token_text(token)?
            .and_then(|text| text.parse::<f64>().ok());
        Ok(number.filter(|number| number.is_finite()))
    }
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
        let found = first_difference(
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
        for (length, verdict) in [
            (MAX_PARSED_TOKEN, None),
            (MAX_PARSED_TOKEN + 1, Some(false)),
        ] {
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
        let far = " ".repeat(MAX_PARSED_TOKEN as usize);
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
                let found = first_difference(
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
            let found = first_difference(
                &expected.to_owned().into(),
                &actual.to_owned().into(),
                &Comparison::default(),
            );
            assert_eq!(
                found.unwrap().map(|at| (at.expected, at.actual)),
                Some(places),
                "{expected} / {actual}"
            );
        }
    }
}
