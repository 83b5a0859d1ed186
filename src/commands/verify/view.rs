//! What `verify` prints.

use super::finding::{Finding, Status};
use crate::commands::show::view::heading;
use crate::course::Problem;
use crate::report::terminal::style::{BAD, GOOD, WARNING, paint};
use crate::report::translate::{Translate, tr};
use crate::text::one_line;

pub fn findings(problem: &Problem, findings: &[Finding]) -> String {
    let mut text = format!("{}\n", heading(problem));
    for finding in findings {
        let label = match finding.status {
            Status::Passed => paint(GOOD, &tr!("ok     ", "정상")),
            Status::Warning => paint(WARNING, &tr!("warning", "경고")),
            Status::Failed => paint(BAD, &tr!("failed ", "실패")),
            Status::Blocked => paint(BAD, &tr!("error  ", "오류")),
        };
        text += &format!("  {label} {}\n", one_line(&finding.why.translate()));
    }
    text
}
