//! Asks a problem's `explain` program why an answer is what it is.

use crate::cache::Key;
use crate::course::Source;
use crate::error::{Diagnostic, Error, Result};
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::blame;
use crate::message;
use crate::message::Locale;
use crate::text::localized::Localized;
use crate::text::units::KIB;

/// The variable that tells the program which language to speak.
const LOCALE_VARIABLE: &str = "BANRYE_LOCALE";
const LONGEST: u64 = 64 * KIB;

/// Returns the explanation of a test in both languages, which may have colour codes in it.
/// An explanation is an extra, so a failure is only a warning.
pub fn explain(helpers: &Helpers, case: &Case) -> Result<Localized<String>> {
    let Some(source) = &helpers.problem.explain else {
        return Ok(Localized::default());
    };
    let both = || {
        let (en, ko) = (
            ask(helpers, source, case, Locale::En)?,
            ask(helpers, source, case, Locale::Ko)?,
        );
        Ok(Localized {
            ko: (ko != en).then_some(ko),
            en: Some(en),
        })
    };
    match both() {
        Err(Error::Problem(fault)) => helpers.warn(fault),
        Err(Error::Machine(why)) => helpers.warn(Diagnostic::new(source.path(), why)),
        other => return other,
    }
    Ok(Localized::default())
}

fn ask(helpers: &Helpers, source: &Source, case: &Case, locale: Locale) -> Result<String> {
    let helper = helpers.get(source)?;
    let explanation = helpers.session.cache.data(
        Key::of(&("explanation", helper.key, case.input_key, locale.code())),
        || {
            let mut invocation = helpers.invocation(&helper, &[], &case.input);
            invocation
                .command
                .environment
                .push((LOCALE_VARIABLE.to_owned(), locale.code().to_owned()));
            let outcome = helpers.call(&invocation)?;
            if !outcome.usage.succeeded() {
                return Err(blame::helper_failure(
                    helpers.session,
                    &helper,
                    &outcome.usage,
                    &invocation.limits,
                    message::failed_to_explain,
                ));
            }
            Ok(outcome.stdout.head(LONGEST)?.into())
        },
    )?;
    Ok(String::from_utf8_lossy(&explanation.read()?).into_owned())
}
