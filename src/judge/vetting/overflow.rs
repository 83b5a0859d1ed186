//! Finds out whether a C or C++ reference's answer depends on an overflow.
//!
//! Many references fill a table for all sizes whatever the input, so they overflow on every test and
//! are wrong on a few. Such a reference is built again so that each overflow gives another value. An
//! answer that stays the same owes nothing to it.

use std::sync::Arc;

use crate::course::{Folder, Source};
use crate::error::{Result, catch_problem};
use crate::files::text_file;
use crate::judge::case::Case;
use crate::judge::helpers::Helpers;
use crate::judge::run::verdicts::run_and_judge;
use crate::judge::suite::test_set::TestSet;
use crate::text::names;
use crate::verdict::Verdict;

/// With `trapv`, GCC calls these functions for signed arithmetic. Its own would abort.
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

/// Returns whether a reference's answer to a test changes with the values of its overflows. If even a
/// sample's does, the reference counts on them wrapping around, and is right to.
pub fn decides_answer(
    helpers: &Helpers,
    tests: &TestSet,
    source: &Source,
    case: &Case,
) -> Result<bool> {
    let name = format!(
        "{}.skewed.{}",
        source.name,
        names::split_ending(&source.name).1
    );
    let mut files = source.folder.files.clone();
    files.insert(
        name.clone(),
        (PRELUDE.to_owned() + &text_file::read(source.content())?).into(),
    );
    let folder = Arc::new(Folder {
        root: source.folder.root.clone(),
        files,
    });
    let Ok(skewed) = catch_problem(helpers.reference(&Source {
        folder,
        name,
        whole: None,
        ..source.clone()
    }))?
    else {
        return Ok(false);
    };
    let changes = |case: &Case| {
        let judge = || {
            let result = catch_problem(run_and_judge(
                helpers,
                &skewed,
                case,
                helpers.limits(&skewed),
            ))?;
            Ok(result.is_ok_and(|result| matches!(result.verdict, Verdict::Wa | Verdict::Re)))
        };
        helpers
            .session
            .cache
            .get_or_make(&("skewed", skewed.key, tests.rules_key, case.key()), judge)
    };
    for sample in tests.cases.iter().filter(|case| case.is_sample()) {
        if changes(sample)? {
            return Ok(false);
        }
    }
    changes(case)
}
