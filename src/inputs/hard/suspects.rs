//! Lists the conditions that may be behind a validator's refusal, from the weakest.

use std::collections::BTreeSet;

use super::fill::{MOST_SYMBOLS, partner_of};
use super::ledger::{Kind, Ledger, Site};
use super::model::{Constraint, Field, Model, Pairing, Quota};
use super::plan::{Meaning, SiteId};

/// Conditions that are tried together, since a validator may check them in one breath.
pub type Suspect = Vec<(SiteId, Constraint)>;

/// Returns the suspects for a survey that failed. The lists that were read last before that come first.
pub fn of(model: &Model, survey: &Ledger, examples: &[Ledger]) -> Vec<Suspect> {
    let (before, after) = survey
        .sites
        .split_at((survey.blamed + 1).min(survey.sites.len()));
    let mut suspects = Vec::new();
    for site in before.iter().rev().chain(after) {
        let Some(field) = model
            .field(site.id)
            .filter(|field| model.meaning_of(field) == Meaning::Value)
        else {
            continue;
        };
        let scene = Scene {
            model,
            survey,
            examples,
            field,
            site,
        };
        let bundles = match site.kind {
            Kind::Number => scene.for_numbers(),
            Kind::Word | Kind::Line => scene.for_texts(),
            Kind::End | Kind::LineEnd => continue,
        };
        for bundle in bundles {
            let suspect: Suspect = bundle
                .into_iter()
                .map(|it| (site.id, it))
                .filter(|it| !model.conditions.contains(it))
                .collect();
            if !suspect.is_empty() && !suspects.contains(&suspect) {
                suspects.push(suspect);
            }
        }
    }
    // What holds of two numbers together asks less than the same of one alone.
    suspects
        .sort_by_key(|suspect| !matches!(suspect[0].1, Constraint::Pairs(_) | Constraint::Ordered));
    suspects
}

struct Scene<'a> {
    model: &'a Model,
    survey: &'a Ledger,
    examples: &'a [Ledger],
    field: &'a Field,
    site: &'a Site,
}

fn singly(
    conditions: impl IntoIterator<Item = Constraint>,
) -> impl Iterator<Item = Vec<Constraint>> {
    conditions.into_iter().map(|condition| vec![condition])
}

/// Returns the primes up to `most`, or those up to a few thousand.
fn primes(most: i64) -> impl Iterator<Item = i64> {
    (2..=most.min(5000)).filter(|number| (2..=number.isqrt()).all(|divisor| number % divisor != 0))
}

impl Scene<'_> {
    fn earlier(&self) -> impl Iterator<Item = &Site> {
        self.survey
            .sites
            .iter()
            .take_while(|site| site.id != self.site.id)
    }

    /// Returns the leading numbers that come before the list.
    fn leaders(&self) -> impl Iterator<Item = SiteId> {
        let leads = |id: &SiteId| {
            self.model.field(*id).is_some_and(|field| {
                field.meaning != Meaning::Value && !self.model.counts_cases(*id)
            })
        };
        self.earlier()
            .filter(|site| site.kind == Kind::Number)
            .map(|site| site.id)
            .filter(leads)
    }

    fn for_numbers(&self) -> Vec<Vec<Constraint>> {
        use Constraint::*;
        let stretch = self.site.stretches[0];
        let mut bundles = Vec::new();
        if partner_of(self.model, self.survey, self.site).is_some() {
            bundles.push(vec![Ordered]);
            for pairing in [
                Pairing::Different,
                Pairing::Distinct,
                Pairing::Simple,
                Pairing::Connected,
                Pairing::Rooted,
            ] {
                bundles.extend([vec![Pairs(pairing)], vec![Pairs(pairing), Ordered]]);
            }
        }
        bundles.extend(singly([NonZero, Distinct, Ascending, Descending]));
        // Among three values a parity only bans some, and a banned one can no longer be counted.
        bundles.extend(
            singly([Parity(0), Parity(1)]).filter(|_| stretch.high.abs_diff(stretch.low) != 2),
        );
        bundles.extend([vec![Distinct, Ascending], vec![Distinct, Descending]]);
        bundles.extend(singly(self.leaders().map(AtMost).chain(self.among())));
        if self.field.is_fixed && stretch.high.abs_diff(stretch.low) < MOST_SYMBOLS as u64 {
            bundles.extend(self.for_cells(Vec::from_iter(stretch.low..=stretch.high)));
        } else {
            bundles.extend(
                (stretch.count > stretch.lines && stretch.lines > 1).then(|| vec![Symmetric]),
            );
        }
        let values = || {
            self.examples
                .iter()
                .flat_map(|example| example.steps_of(self.site.id))
                .map(|step| step.value)
        };
        let stated = self
            .model
            .literals
            .numbers
            .iter()
            .copied()
            .filter(|&most| most > stretch.low && most < stretch.high)
            .take(6);
        bundles.extend(singly(
            [1, 2]
                .into_iter()
                .filter(|&least| least > stretch.low)
                .map(|least| Within(least, stretch.high)),
        ));
        for most in stated {
            bundles.extend(singly(
                [-most, 0, 1].map(|least| Within(least.max(stretch.low), most)),
            ));
        }
        let within = |value: &i64| (stretch.low..=stretch.high).contains(value);
        let listed = self.model.literals.numbers.iter().copied().chain([0, 1]);
        let sets: [BTreeSet<i64>; 3] = [
            primes(stretch.high).filter(within).collect(),
            listed.filter(within).collect(),
            values().collect(),
        ];
        bundles.extend(
            sets.into_iter()
                .filter(|set| set.len() > 1)
                .map(|set| vec![OneOf(Vec::from_iter(set))]),
        );
        bundles.extend(
            values()
                .min()
                .zip(values().max())
                .map(|(least, most)| vec![Within(least, most)]),
        );
        bundles
    }

    fn for_texts(&self) -> Vec<Vec<Constraint>> {
        use Constraint::*;
        let (field, literals) = (self.field, &self.model.literals);
        let lengths = || field.words.iter().map(|word| word.len() as i64);
        let mut bundles = Vec::from_iter(singly(
            self.leaders().map(Length).chain([Distinct, Ascending]),
        ));
        let allowed = |letters: Vec<u8>| {
            Vec::from_iter(
                letters
                    .into_iter()
                    .filter(|it| self.site.alphabet.contains(char::from(*it))),
            )
        };
        let classes = [
            (b'a'..=b'z').collect(),
            (b'A'..=b'Z').collect(),
            (b'0'..=b'9').collect(),
        ];
        let alphabets = [literals.characters.clone(), field.seen_letters()]
            .into_iter()
            .chain(classes);
        let alphabets = alphabets
            .chain(
                literals
                    .words
                    .iter()
                    .take(3)
                    .map(|word| word.clone().into_bytes()),
            )
            .map(allowed);
        let alphabets = singly(
            alphabets
                .filter(|letters| letters.len() > 1 && *letters != field.alphabet)
                .map(Letters),
        );
        // Where the pattern lists the letters, using fewer of them is a last resort.
        let (early, late) = if field.is_open {
            (Some(alphabets), None)
        } else {
            (None, Some(alphabets))
        };
        bundles.extend(early.into_iter().flatten());
        bundles.extend(
            self.site
                .alphabet
                .contains(['(', '[', '{'])
                .then(|| vec![Balanced]),
        );
        let letters = self
            .model
            .conditions_on(field.id)
            .filter_map(|it| {
                if let Letters(letters) = it {
                    Some(letters)
                } else {
                    None
                }
            })
            .last();
        let letters = letters.unwrap_or(&field.alphabet);
        if letters.len() <= MOST_SYMBOLS {
            bundles.extend(self.for_cells(letters.iter().map(|&letter| letter.into()).collect()));
        } else {
            bundles.extend(
                literals
                    .characters
                    .iter()
                    .take(4)
                    .map(|&letter| vec![Rare(letter.into(), Quota::Between(0, 0))]),
            );
        }
        bundles.extend(late.into_iter().flatten().chain(singly(self.among())));
        let stated = literals
            .numbers
            .iter()
            .copied()
            .filter(|&length| length <= 100);
        bundles.extend(singly(
            stated
                .flat_map(|length| [Long(1, length), Long(length, length)])
                .take(8),
        ));
        bundles.extend(
            lengths()
                .min()
                .zip(lengths().max())
                .map(|(least, most)| vec![Long(least, most)]),
        );
        if !field.words.is_empty() {
            bundles.extend([
                vec![Alike],
                vec![Alike, Distinct],
                vec![Words(field.words.clone())],
            ]);
        }
        bundles.extend((!literals.words.is_empty()).then(|| vec![Words(literals.words.clone())]));
        bundles
    }

    fn among(&self) -> impl Iterator<Item = Constraint> {
        let lists = self
            .earlier()
            .filter(|site| site.count > 1 && site.first_line < self.site.first_line);
        lists
            .filter(|site| site.kind.is_text() == self.site.kind.is_text())
            .map(|site| Constraint::Among(site.id))
    }

    fn for_cells(&self, symbols: Vec<i64>) -> Vec<Vec<Constraint>> {
        use Constraint::*;
        let once = |symbol: &i64| Rare(*symbol, Quota::Between(1, 1));
        let each = |constraint: fn(i64) -> Constraint| symbols.iter().copied().map(constraint);
        let mut bundles = Vec::from_iter(singly(each(Ends).chain([Symmetric]).chain(each(Border))));
        // The problem's own inputs seldom have as many of a counted symbol as the validator allows.
        for most in self
            .model
            .literals
            .numbers
            .iter()
            .filter(|most| (3..=30).contains(*most))
            .take(2)
        {
            let most = *most as usize;
            let fits = |symbol: &&i64| {
                self.counts_of(**symbol)
                    .is_none_or(|(_, seen)| seen <= most)
            };
            bundles.extend(singly(
                symbols
                    .iter()
                    .filter(fits)
                    .map(|&symbol| Rare(symbol, Quota::Capped(most))),
            ));
        }
        let seen: Vec<_> = symbols
            .iter()
            .filter_map(|&symbol| Some((symbol, self.counts_of(symbol)?)))
            .collect();
        let as_seen = |&(symbol, (least, most)): &(i64, (usize, usize))| {
            Rare(symbol, Quota::Between(least, most))
        };
        bundles.extend(singly(
            seen.iter()
                .filter(|(_, (_, most))| *most <= 20)
                .map(as_seen),
        ));
        for symbol in &symbols {
            bundles.extend(singly(
                self.leaders().map(|size| Rare(*symbol, Quota::Size(size))),
            ));
            bundles.extend(singly([
                once(symbol),
                Rare(*symbol, Quota::Between(2, 2)),
                Rare(*symbol, Quota::Between(0, 0)),
            ]));
        }
        bundles.push(
            seen.iter()
                .filter(|(_, (least, most))| least == most)
                .map(as_seen)
                .collect(),
        );
        bundles.push(
            symbols
                .iter()
                .filter(|&&symbol| (symbol as u8).is_ascii_alphabetic())
                .map(once)
                .collect(),
        );
        bundles.push(symbols.iter().skip(2).map(once).collect());
        bundles
    }

    /// Returns the fewest and the most cells that hold a symbol in the problem's own inputs.
    fn counts_of(&self, symbol: i64) -> Option<(usize, usize)> {
        let count = |example: &Ledger| -> usize {
            let in_step = |step: &super::ledger::Reading| match self.site.kind {
                Kind::Number => usize::from(step.value == symbol),
                _ => step
                    .text
                    .bytes()
                    .filter(|&byte| i64::from(byte) == symbol)
                    .count(),
            };
            example.steps_of(self.site.id).map(in_step).sum()
        };
        let counts = || self.examples.iter().map(count);
        counts().min().zip(counts().max())
    }
}
