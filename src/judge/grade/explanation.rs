//! Asks a problem's `explain` program why an answer is what it is.

use crate::cache::Key;
use crate::course::Source;
use crate::error::{Diagnostic, Error, Result};
use crate::judge::case::Case;
use crate::judge::diagnosis::blame;
use crate::judge::programs::problem_programs::ProblemPrograms;
use crate::judge::warnings::Warnings;
use crate::message::{self, Locale};
use crate::text::localized::Localized;
use crate::text::units::KIB;

/// The variable that tells the program which language to write in.
const LOCALE_VARIABLE: &str = "BANRYE_LOCALE";
const MAX_EXPLANATION_SIZE: u64 = 64 * KIB;

/// Returns the explanation of a test in both languages, which may have colour codes in it. No
/// verdict depends on it, so a failure of the program is only a warning.
pub fn explain(
    programs: &ProblemPrograms,
    warnings: &Warnings,
    case: &Case,
) -> Result<Localized<String>> {
    let Some(source) = &programs.problem.explain else {
        return Ok(Localized::default());
    };
    match explain_in_both_languages(programs, source, case) {
        Ok(explanations) => return Ok(explanations),
        Err(Error::Problem(fault)) => warnings.add_fault(fault),
        Err(Error::Machine(why)) => warnings.add_fault(Diagnostic::new(source.path(), why)),
        Err(other) => return Err(other),
    }
    Ok(Localized::default())
}

fn explain_in_both_languages(
    programs: &ProblemPrograms,
    source: &Source,
    case: &Case,
) -> Result<Localized<String>> {
    let english = explain_in(Locale::En, programs, source, case)?;
    let korean = explain_in(Locale::Ko, programs, source, case)?;
    Ok(Localized {
        ko: (korean != english).then_some(korean),
        en: Some(english),
    })
}

fn explain_in(
    locale: Locale,
    programs: &ProblemPrograms,
    source: &Source,
    case: &Case,
) -> Result<String> {
    let session = programs.session;
    let explainer = programs.helper(source)?;
    let key = Key::of(&("explanation", explainer.key, case.input_key, locale.code()));
    let explanation = session.cache.data(key, || {
        let mut invocation = programs.invocation(&explainer, &[], &case.input);
        let variable = (LOCALE_VARIABLE.to_owned(), locale.code().to_owned());
        invocation.command.environment.push(variable);
        let outcome = programs.call(&invocation)?;
        if !outcome.usage.succeeded() {
            return Err(blame::helper_failure(
                session,
                &explainer,
                &outcome.usage,
                &invocation.limits,
                message::failed_to_explain,
            ));
        }
        Ok(outcome.stdout.head(MAX_EXPLANATION_SIZE)?.into())
    })?;
    Ok(String::from_utf8_lossy(&explanation.read()?).into_owned())
}
