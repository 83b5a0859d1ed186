//! Checks an output with the problem's checkers, or else compares it with the answer.

use std::io::{BufWriter, Write};

use super::checker_call::{CheckerCall, Rejection, Ruling};
use super::{difference, returned, texts};
use crate::course::Source;
use crate::error::{Error, IoResult, Result, catch_problem};
use crate::files::blob::Blob;
use crate::judge::case::Case;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::text::is_space;
use crate::text::units::KIB;
use crate::verdict::Verdict;

const CHUNK_SIZE: u64 = 64 * KIB;

/// Returns the ruling on an output. If the problem has several checkers, all must accept it.
pub fn check(programs: &ProblemPrograms, case: &Case, output: &Blob) -> Result<Ruling> {
    let checkers = &programs.problem.checkers;
    if checkers.is_empty() {
        return if case.setup.comparison.as_value {
            returned::rule_on_value(programs.problem, case, output)
        } else {
            compare_texts(case, output, programs.problem.rules.wrong_spacing)
        };
    }

    let mut ruling = Ruling::ACCEPTED;
    for checker in checkers {
        ruling = ask_checker(programs, checker, case, output)?;
        if !ruling.is_accepted() {
            break;
        }
    }
    Ok(ruling)
}

fn compare_texts(case: &Case, output: &Blob, verdict_for_spacing: Verdict) -> Result<Ruling> {
    let Some(difference) = texts::first_difference(&case.answer, output, &case.setup.comparison)?
    else {
        return Ok(Ruling::ACCEPTED);
    };
    let verdict = if difference.only_spacing {
        verdict_for_spacing
    } else {
        Verdict::Wa
    };
    Ok(Ruling::Rejected(Rejection {
        verdict,
        why: difference::describe(difference, &case.answer, output)?,
        difference: Some(difference),
    }))
}

/// Asks a checker. Where the rules say so, an output that it does not accept is offered again
/// without trailing white space.
fn ask_checker(
    programs: &ProblemPrograms,
    checker: &Source,
    case: &Case,
    output: &Blob,
) -> Result<Ruling> {
    let ask = |case: &Case, output: &Blob| {
        let call = CheckerCall::new(programs, checker, case, Some(output))?;
        let outcome = programs.call(&call.invocation)?;
        catch_problem(call.ruling(programs, &outcome))
    };
    let ruling = ask(case, output)?;
    let is_accepted = ruling.as_ref().is_ok_and(Ruling::is_accepted);
    if !is_accepted && programs.problem.rules.offers_trimmed_output {
        let trimmed_case = case.clone().with_answer(trim_lines(&case.answer)?)?;
        if let Ok(second_ruling) = ask(&trimmed_case, &trim_lines(output)?)?
            && second_ruling.is_accepted()
        {
            return Ok(second_ruling);
        }
    }
    ruling.map_err(Error::Problem)
}

/// Returns the text without white space at the end of each line and of the whole.
fn trim_lines(text: &Blob) -> IoResult<Blob> {
    let mut bytes = text.window()?;
    let mut trimmed = BufWriter::new(tempfile::tempfile()?);
    let end = bytes.skip_back(bytes.len(), 0, is_space)?;
    let mut position = 0;
    while position < end {
        let line_end = bytes.skip(position, |byte| byte != b'\n')?;
        let content_end = bytes.skip_back(line_end, position, is_space)?;
        while position < content_end {
            let chunk = bytes.slice(position, (content_end - position).min(CHUNK_SIZE))?;
            trimmed.write_all(&chunk)?;
            position += chunk.len() as u64;
        }
        position = line_end + 1;
        if position < end {
            trimmed.write_all(b"\n")?;
        }
    }
    Blob::from_file(trimmed.into_inner().map_err(std::io::Error::from)?)
}
