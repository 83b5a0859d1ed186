//! Decides whether an output is right, by the problem's checkers or else by its comparison.

use std::io::{BufWriter, Write};

use super::calls;
use super::checker_call::{CheckerCall, Rejection, Ruling};
use crate::course::Source;
use crate::error::{Error, IoResult, Result, catch_problem};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::compare::difference::describe;
use crate::judge::compare::texts::compare;
use crate::judge::compare::values;
use crate::judge::helpers::Helpers;
use crate::message;
use crate::text::is_space;
use crate::verdict::Verdict;

/// Returns the ruling on an output.
pub fn check(helpers: &Helpers, case: &Case, output: &Blob) -> Result<Ruling> {
    let mut ruling = Ruling::Accepted { points: None };
    if helpers.problem.checkers.is_empty() && case.setup.comparison.as_value {
        let (answer, output) = (calls::text_of(&case.answer)?, calls::text_of(output)?);
        if let Some((difference, why)) = values::compare(&answer, &output, &case.setup.comparison) {
            return Ok(Ruling::Rejected(Rejection {
                verdict: Verdict::Wa,
                why,
                difference: Some(difference),
            }));
        }
    } else if helpers.problem.checkers.is_empty()
        && let Some(difference) = compare(&case.answer, output, &case.setup.comparison)?
    {
        let verdict = if difference.only_spacing {
            helpers.problem.rules.wrong_spacing
        } else {
            Verdict::Wa
        };
        let why = describe(difference, &case.answer, output)?;
        return Ok(Ruling::Rejected(Rejection {
            verdict,
            why,
            difference: Some(difference),
        }));
    }
    for checker in &helpers.problem.checkers {
        ruling = ask(helpers, checker, case, output)?;
        if matches!(ruling, Ruling::Rejected(_)) {
            break;
        }
    }
    Ok(ruling)
}

/// Returns the same as [`check`], but takes a checker's rejection only if it accepts the test's own answer.
pub fn check_with_sound_checker(helpers: &Helpers, case: &Case, output: &Blob) -> Result<Ruling> {
    let ruling = check(helpers, case, output)?;
    if let (Ruling::Rejected(_), Some(checker)) = (&ruling, helpers.problem.checkers.first()) {
        let on_own_answer = || match check(helpers, case, &case.answer)? {
            Ruling::Accepted { .. } => Ok::<_, Error>(None),
            Ruling::Rejected(rejection) => Ok(Some(rejection.why)),
        };
        if let Some(why) = helpers
            .rejected_answers
            .try_get(case.key(), on_own_answer)?
        {
            return Err(Error::problem(
                checker.path(),
                message::rejects_own_answer(&case.name, why),
            ));
        }
    }
    Ok(ruling)
}

fn ask(helpers: &Helpers, checker: &Source, case: &Case, output: &Blob) -> Result<Ruling> {
    let call = |case: &Case, output: &Blob| {
        let call = CheckerCall::new(helpers, checker, case, Some(output))?;
        catch_problem(call.ruling(helpers, &helpers.call(&call.invocation)?))
    };
    let mut ruling = call(case, output)?;
    if helpers.problem.rules.offers_trimmed_output && !matches!(ruling, Ok(Ruling::Accepted { .. }))
    {
        let trimmed = case.clone().with_answer(trim_lines(&case.answer)?)?;
        if let accepted @ Ok(Ruling::Accepted { .. }) = call(&trimmed, &trim_lines(output)?)? {
            ruling = accepted;
        }
    }
    ruling.map_err(Error::Problem)
}

/// Returns the text without white space at the ends of lines and of the whole.
fn trim_lines(text: &Blob) -> IoResult<Blob> {
    let mut bytes = text.window()?;
    let mut trimmed = BufWriter::new(tempfile::tempfile()?);
    let (mut at, last) = (0, bytes.skip_back(bytes.len(), 0, is_space)?);
    while at < last {
        let line_end = bytes.skip(at, |byte| byte != b'\n')?;
        let kept = bytes.skip_back(line_end, at, is_space)?;
        while at < kept {
            let chunk = bytes.slice(at, (kept - at).min(1 << 16))?;
            trimmed.write_all(&chunk)?;
            at += chunk.len() as u64;
        }
        at = line_end + 1;
        trimmed.write_all(if at < last { b"\n" } else { b"" })?;
    }
    Blob::from_file(trimmed.into_inner().map_err(std::io::Error::from)?)
}
