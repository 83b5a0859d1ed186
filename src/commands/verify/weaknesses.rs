//! Looks for what makes a problem's tests weaker than they seem: programs that check nothing, and
//! bounds that no test reaches.

use std::collections::HashSet;

use crate::cache::Key;
use crate::course::Source;
use crate::error::{Result, catch_problem};
use crate::files::blob::Blob;
use crate::inputs::hard::{ENDLESS, Kind, Site};
use crate::judge::{Case, Helpers, Ruling};
use crate::message::Message;
use crate::threads::parallel;
use crate::{judge, message};

/// It is no input and no output of any problem.
const JUNK: &str = "?junk? -987654321987654321987654321 \x01\n\n#junk\n";
/// How many tests a checker is given junk for, and how many seeds a generator is tried with.
const TESTS_TRIED: usize = 3;
pub const SEEDS_EACH: u64 = 10;

/// Returns a warning for each weakness.
pub fn find(helpers: &Helpers, cases: &[Case]) -> Result<Vec<Message>> {
    let mut found = Vec::from_iter(lax_checker(helpers, cases)?);
    found.extend(lax_validators(helpers, cases)?);
    found.extend(constant_generators(helpers)?);
    found.extend(unreached_bounds(helpers, cases)?);
    Ok(found)
}

fn lax_checker(helpers: &Helpers, cases: &[Case]) -> Result<Option<Message>> {
    let Some(checker) = helpers
        .problem
        .checkers
        .first()
        .filter(|_| helpers.problem.interactor.is_none())
    else {
        return Ok(None);
    };
    for case in cases.iter().take(TESTS_TRIED) {
        // A checker that fails on junk passes nobody by it.
        if let Ok(Ruling::Accepted { points }) =
            catch_problem(judge::check(helpers, case, &JUNK.to_owned().into()))?
            && points.is_none_or(|points| points > 0.0)
        {
            return Ok(Some(message::checker_accepts_junk(
                checker.title(),
                &case.name,
            )));
        }
    }
    Ok(None)
}

/// Returns a warning if the validators together accept junk. One of several may well check only a part.
fn lax_validators(helpers: &Helpers, cases: &[Case]) -> Result<Option<Message>> {
    let validators = &helpers.problem.validators;
    let Some(case) = cases.first().filter(|_| !validators.is_empty()) else {
        return Ok(None);
    };
    let junk = case.derived("junk", Blob::from(JUNK.to_owned()))?;
    let names: Vec<_> = validators.iter().map(Source::title).collect();
    let accepts = matches!(catch_problem(judge::validate(helpers, &junk))?, Ok(None));
    Ok(accepts.then(|| message::validator_accepts_junk(names.join(", "))))
}

fn constant_generators(helpers: &Helpers) -> Result<Vec<Message>> {
    let (problem, mut found) = (helpers.problem, Vec::new());
    let count = problem.generators.len();
    for (first, generator) in (1..).zip(&problem.generators) {
        let tests: Vec<_> = (first..)
            .step_by(count)
            .take(SEEDS_EACH as usize)
            .map_while(|seed| problem.seeded_test(seed))
            .collect();
        let inputs = parallel::try_map(&tests, |test| -> Result<Key> {
            Ok(Key::of_content(&judge::input_of(helpers, test)?)?)
        })?;
        let is_constant = inputs.iter().collect::<HashSet<_>>().len() == 1;
        found.extend(
            is_constant.then(|| message::generator_ignores_seed(generator.title(), SEEDS_EACH)),
        );
    }
    Ok(found)
}

fn unreached_bounds(helpers: &Helpers, cases: &[Case]) -> Result<Vec<Message>> {
    let ledgers = judge::ledgers(helpers, cases)?;
    // Our header may lack something that the validator needs, and then it knows nothing of that test.
    if !ledgers.iter().all(|ledger| ledger.is_accepted()) {
        return Ok(Vec::new());
    }
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let sites = || ledgers.iter().flat_map(|ledger| &ledger.sites);
    for (index, site) in sites().filter(|site| seen.insert(site.id)).enumerate() {
        let all = || sites().filter(|other| other.id == site.id);
        let name = site
            .plain_name()
            .map_or_else(|| message::unnamed_value(index + 1), message::site_named);
        let (name, unstated) = match site.kind {
            Kind::Number => (name, [i32::MIN.into(), i32::MAX.into(), i64::MIN, i64::MAX]),
            Kind::Word | Kind::Line => (message::length_of(name), [0, ENDLESS, 0, 0]),
            Kind::End | Kind::LineEnd => continue,
        };
        for is_upper in [false, true] {
            let bound = |site: &Site, index: usize| {
                if is_upper {
                    site.stretches[index].high
                } else {
                    site.stretches[index].low
                }
            };
            if unstated.contains(&bound(site, 0))
                || all().any(|it| {
                    if is_upper {
                        it.reached_high
                    } else {
                        it.reached_low
                    }
                })
            {
                continue;
            }
            let is_fixed = all().all(|it| {
                !it.varies
                    && (0..it.stretches.len()).all(|index| bound(it, index) == bound(site, 0))
            });
            let value = if is_fixed {
                message::site_named(site.written(bound(site, 0)))
            } else {
                message::bound_varies()
            };
            found.push(if is_upper {
                message::upper_bound_unreached(&name, value)
            } else {
                message::lower_bound_unreached(&name, value)
            });
        }
    }
    Ok(found)
}
