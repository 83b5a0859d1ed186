//! Finds out whether a C or C++ reference's answer depends on an integer overflow.
//!
//! Many references fill a table for all sizes whatever the input, so they overflow on every test and
//! are wrong on only a few. Such a reference is built again so that each overflow gives a different
//! value. If its answer stays the same, the overflow did not matter.

use std::sync::Arc;

use crate::course::{Folder, Source};
use crate::error::{Result, catch_problem};
use crate::files::text_file;
use crate::judge::case::Case;
use crate::judge::run::verdicts::Judge;
use crate::judge::suite::test_suite::TestSuite;
use crate::text::names;
use crate::verdict::Verdict;

/// With `trapv`, GCC calls these functions for signed arithmetic. Its own versions would abort.
const PRELUDE: &str = r#"
#ifdef __cplusplus
extern "C" {
#endif
#define SKEWED(name, type, check) \
  type name(type a, type b) { type result; return check(a, b, &result) ? result ^ 0x2b7e1516 : result; }
SKEWED(__addvsi3, int, __builtin_add_overflow) SKEWED(__addvdi3, long, __builtin_add_overflow)
SKEWED(__subvsi3, int, __builtin_sub_overflow) SKEWED(__subvdi3, long, __builtin_sub_overflow)
SKEWED(__mulvsi3, int, __builtin_mul_overflow) SKEWED(__mulvdi3, long, __builtin_mul_overflow)
#undef SKEWED
#ifdef __cplusplus
}
#endif
#pragma GCC optimize("O0", "trapv")
"#;

/// Returns whether a reference's answer to a test changes with the values of its overflows. If its
/// answer to a sample does too, the reference relies on them wrapping around, and is taken to be right.
pub fn decides_answer(
    judge: &Judge,
    suite: &TestSuite,
    reference: &Source,
    case: &Case,
) -> Result<bool> {
    let programs = judge.programs;
    let Ok(skewed) = catch_problem(programs.reference(&with_prelude(reference)?))? else {
        return Ok(false);
    };
    let changes_answer = |case: &Case| {
        let key = ("skewed", skewed.key, suite.rules_key, case.key());
        programs.session.cache.get_or_make(&key, || {
            let result =
                catch_problem(judge.run_and_judge(&skewed, case, programs.limits(&skewed)))?;
            Ok(result.is_ok_and(|result| matches!(result.verdict, Verdict::Wa | Verdict::Re)))
        })
    };

    for sample in suite.samples() {
        if changes_answer(sample)? {
            return Ok(false);
        }
    }
    changes_answer(case)
}

fn with_prelude(source: &Source) -> Result<Source> {
    let extension = names::split_ending(&source.name).1;
    let name = format!("{}.skewed.{extension}", source.name);
    let code = PRELUDE.to_owned() + &text_file::read(source.content())?;
    let mut files = source.folder.files.clone();
    files.insert(name.clone(), code.into());
    let folder = Arc::new(Folder {
        root: source.folder.root.clone(),
        files,
    });
    Ok(Source {
        folder,
        name,
        whole: None,
        ..source.clone()
    })
}
