//! Fills a list of texts, or one text.

use std::collections::HashSet;

use super::grids::{self, GridSize, MOSTLY_ONE_IN};
use super::list::{Filled, ValueList};
use crate::inputs::hard::bounds::Bounds;
use crate::inputs::hard::constraint::Constraint;
use crate::inputs::hard::plan::WordList;
use crate::inputs::hard::random::Random;
use crate::inputs::hard::run_log::Stretch;
use crate::inputs::hard::spec::{Shape, Target};

/// No more texts are planned after this many characters. An input with more is too large anyway.
const MAX_CHARACTERS: usize = 12 << 20;
/// A longer text repeats its start. That saves memory, and a slow program is just as slow on it.
const MAX_DRAWN_LENGTH: usize = 1 << 20;
/// A larger grid is drawn row by row, as a list of texts.
const MAX_GRID_CELLS: usize = 4 << 20;
/// How often a text is drawn while it equals an earlier one.
const MAX_DISTINCT_ATTEMPTS: usize = 20;
const BRACKETS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

pub fn fill(list: &mut ValueList) -> Filled<WordList> {
    // An open cell is mostly a dot, so that comes first. A space is never the main letter.
    let mut letters = list.model.letters_of(list.field).to_vec();
    letters.sort_by_key(|&letter| (letter == b' ', letter != b'.', letter));

    let mut output = TextOutput::default();
    let mut has_shape = true;
    for (stretch_index, stretch) in list.stretches().into_iter().enumerate() {
        if output.is_full() {
            break;
        }
        let mut filler = StretchFiller::new(list, stretch_index, stretch, &letters);
        filler.fill(&mut output);
        has_shape &= filler.has_shape;
    }
    Filled {
        values: output.words,
        has_shape,
    }
}

/// Collects texts until they have [`MAX_CHARACTERS`] together, and ignores any more.
#[derive(Default)]
struct TextOutput {
    words: WordList,
    character_count: usize,
}

impl TextOutput {
    fn is_full(&self) -> bool {
        self.character_count >= MAX_CHARACTERS
    }

    fn push(&mut self, text: &[u8]) {
        if !self.is_full() {
            self.words.push(text);
            self.character_count += text.len();
        }
    }
}

/// What the constraints say that a text is made of.
#[derive(Clone, Copy, PartialEq)]
enum TextForm<'a> {
    AnyLetters,
    OneOf(&'a [String]),
    LikeExamples,
    BalancedBrackets,
}

impl<'a> TextForm<'a> {
    fn of(list: &ValueList<'a>) -> Self {
        let mut form = if list.has(&Constraint::LikeExamples) {
            Self::LikeExamples
        } else if list.has(&Constraint::Balanced) {
            Self::BalancedBrackets
        } else {
            Self::AnyLetters
        };

        // The latest list of words overrules all else.
        for constraint in list.constraints() {
            if let Constraint::OneOfWords(words) = constraint {
                form = Self::OneOf(words);
            }
        }
        form
    }
}

/// Draws the texts of one stretch.
struct StretchFiller<'a, 'list> {
    list: &'a mut ValueList<'list>,
    stretch_index: usize,
    count: usize,
    letters: &'a [u8],
    lengths: Bounds,
    length_target: Target,
    form: TextForm<'list>,
    must_differ: bool,
    /// Short hashes of the texts so far, if they must differ.
    seen: HashSet<u64>,
    /// Whether the texts so far have the list's shape.
    has_shape: bool,
}

impl<'a, 'list> StretchFiller<'a, 'list> {
    fn new(
        list: &'a mut ValueList<'list>,
        stretch_index: usize,
        stretch: Stretch,
        letters: &'a [u8],
    ) -> Self {
        let form = TextForm::of(list);
        let wants_distinct = list.shape == Shape::Distinct && stretch.count > 1;
        Self {
            stretch_index,
            count: stretch.count,
            letters,
            lengths: allowed_lengths(list, stretch_index, stretch),
            length_target: list.spec.size_target(list.field.id),
            form,
            must_differ: list.has(&Constraint::Distinct) || wants_distinct,
            seen: HashSet::new(),
            has_shape: form == TextForm::AnyLetters,
            list,
        }
    }

    fn fill(&mut self, output: &mut TextOutput) {
        if self.list.has(&Constraint::Ascending) {
            self.fill_sorted(output);
        } else if self.is_grid() {
            self.fill_grid(output);
        } else {
            self.fill_unsorted(output);
        }

        if self.list.shape == Shape::Random {
            self.has_shape = true;
        }
    }

    fn is_grid(&self) -> bool {
        self.form == TextForm::AnyLetters
            && !self.must_differ
            && self.lengths.low == self.lengths.high
            && self.count.saturating_mul(self.lengths.low as usize) <= MAX_GRID_CELLS
    }

    fn fill_grid(&mut self, output: &mut TextOutput) {
        let size = GridSize {
            rows: self.count,
            columns: self.lengths.low as usize,
        };
        let mut grid = grids::fill(self.list, self.stretch_index, self.letters, size);
        self.has_shape = grid.has_shape;

        for row in grid.values.chunks_mut(size.columns) {
            replace_stray_spaces(row, self.letters[0]);
            output.push(row);
        }
    }

    fn fill_sorted(&mut self, output: &mut TextOutput) {
        let mut texts: Vec<Vec<u8>> = (0..self.count).map(|_| self.next_text()).collect();
        texts.sort_unstable();
        for text in &texts {
            output.push(text);
        }
    }

    fn fill_unsorted(&mut self, output: &mut TextOutput) {
        for _ in 0..self.count {
            output.push(&self.next_text());
            if output.is_full() {
                break;
            }
        }
    }

    /// Returns the next text. If the texts must differ, it tries a few times to find a new one.
    fn next_text(&mut self) -> Vec<u8> {
        let mut text = Vec::new();
        for attempt in 0..MAX_DISTINCT_ATTEMPTS {
            text = self.draw_text(attempt);
            if !self.must_differ || self.seen.insert(short_hash(&text)) {
                break;
            }
        }
        text
    }

    fn draw_text(&mut self, attempt: usize) -> Vec<u8> {
        let length = self.draw_length(attempt);
        let shape = self.list.shape;
        let random = &mut self.list.random;

        match self.form {
            TextForm::OneOf(words) => pick_word(words, shape, random).into(),
            TextForm::LikeExamples => {
                let example = random.pick(&self.list.field.example_words);
                imitate(example, random)
            }
            TextForm::BalancedBrackets => balanced_brackets(self.letters, length, shape, random),
            TextForm::AnyLetters => {
                let mut text = if attempt == 0 {
                    self.shaped_letters(length)
                } else {
                    self.random_letters(length)
                };
                replace_stray_spaces(&mut text, self.letters[0]);
                text
            }
        }
    }

    fn draw_length(&mut self, attempt: usize) -> usize {
        let is_free = if attempt == 0 {
            // In these shapes, a list of long texts also has short ones.
            self.count > 1
                && self.length_target == Target::High
                && matches!(self.list.shape, Shape::Few | Shape::Notable)
        } else {
            // All texts of the target length may be taken, so every second retry has any length.
            attempt.is_multiple_of(2)
        };

        let target = if is_free {
            Target::Any
        } else {
            self.length_target
        };
        let length = target.choose(self.lengths, &mut self.list.random);
        (length as usize).min(MAX_CHARACTERS)
    }

    fn shaped_letters(&mut self, length: usize) -> Vec<u8> {
        let size = GridSize {
            rows: 1,
            columns: length.min(MAX_DRAWN_LENGTH),
        };
        let start = grids::fill(self.list, self.stretch_index, self.letters, size);
        self.has_shape &= start.has_shape || self.must_differ;
        start.values.into_iter().cycle().take(length).collect()
    }

    fn random_letters(&mut self, length: usize) -> Vec<u8> {
        self.has_shape &= matches!(self.list.shape, Shape::Random | Shape::Distinct);
        (0..length)
            .map(|_| *self.list.random.pick(self.letters))
            .collect()
    }
}

/// Returns the lengths that the texts of one stretch may have.
fn allowed_lengths(list: &ValueList, stretch_index: usize, stretch: Stretch) -> Bounds {
    for constraint in list.constraints() {
        if let Constraint::LengthIs(size) = *constraint
            && let Some(size) = list.size(size, stretch_index)
        {
            let length = size.max(1);
            return Bounds::new(length, length);
        }
    }

    let mut lengths = list.model.text_lengths(list.field, stretch.bounds());
    lengths.high = lengths.high.min(list.spec.cap_of(list.field.id));
    lengths.non_empty()
}

fn short_hash(text: &[u8]) -> u64 {
    let hash = blake3::hash(text);
    let start = hash.as_bytes().first_chunk().expect("a hash of 32 bytes");
    u64::from_ne_bytes(*start)
}

/// Replaces each space that is at an end of the text or follows another space. Those would test how
/// a program reads, and not its algorithm.
fn replace_stray_spaces(text: &mut [u8], letter: u8) {
    for index in 0..text.len() {
        let is_at_end = index == 0 || index + 1 == text.len();
        if text[index] == b' ' && (is_at_end || text[index - 1] == b' ') {
            text[index] = letter;
        }
    }
}

/// Picks one of the words. Under [`Shape::Mostly`], it is mostly the same one.
fn pick_word<'a>(words: &'a [String], shape: Shape, random: &mut Random) -> &'a str {
    let any_word = random.pick(words);
    match shape {
        Shape::Mostly(index) if !random.one_in(MOSTLY_ONE_IN) => &words[index % words.len()],
        _ => any_word,
    }
}

/// Returns a text with random digits and letters where `example` has digits and letters.
fn imitate(example: &str, random: &mut Random) -> Vec<u8> {
    let mut draw = |first: u8, last: u8| random.between(first.into(), last.into()) as u8;
    let mut text = Vec::new();
    let mut follows_digit = false;

    for byte in example.bytes() {
        text.push(match byte {
            b'0'..=b'9' if follows_digit => draw(b'0', b'9'),
            // A number's first digit does not grow, which keeps most numbers in their range.
            b'1'..=b'9' => draw(b'1', byte),
            b'a'..=b'z' => draw(b'a', b'z'),
            b'A'..=b'Z' => draw(b'A', b'Z'),
            _ => byte,
        });
        follows_digit = byte.is_ascii_digit();
    }
    text
}

/// Returns brackets that are all closed. They are nested if the shape is ascending, and side by
/// side if it is periodic.
fn balanced_brackets(letters: &[u8], length: usize, shape: Shape, random: &mut Random) -> Vec<u8> {
    let mut kinds = BRACKETS.to_vec();
    kinds.retain(|[opening, _]| letters.contains(opening));
    if kinds.is_empty() {
        return Vec::new();
    }

    let mut text = Vec::new();
    let mut unclosed = Vec::new();
    let mut pairs_left = (length / 2).max(1);
    while pairs_left > 0 {
        let closes = match shape {
            _ if unclosed.is_empty() => false,
            Shape::Ascending => false,
            Shape::Periodic => true,
            _ => random.one_in(2),
        };

        if closes && let Some(closing) = unclosed.pop() {
            text.push(closing);
        } else {
            let [opening, closing] = *random.pick(&kinds);
            text.push(opening);
            unclosed.push(closing);
            pairs_left -= 1;
        }
    }

    text.extend(unclosed.into_iter().rev());
    text
}

#[test]
fn a_text_that_is_made_like_another_keeps_its_form() {
    let random = &mut Random::new(1, 0);
    let texts: HashSet<_> = (0..50)
        .map(|_| String::from_utf8(imitate("Ab-07:25", random)).unwrap())
        .collect();

    let form = regex_lite::Regex::new(r"^[A-Z][a-z]-0\d:[12]\d$").unwrap();
    assert!(texts.len() > 40, "{texts:?}");
    assert!(texts.iter().all(|text| form.is_match(text)), "{texts:?}");
}
