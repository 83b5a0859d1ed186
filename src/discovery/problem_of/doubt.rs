//! What is said of a file whose problem is not clear.

use crate::base::skip::{Skip, SkipCode};
use crate::reason;

pub fn nameless() -> Skip {
    SkipCode::UnknownProblem.because(reason::names_no_problem())
}

pub fn unknown(id: &str) -> Skip {
    SkipCode::UnknownProblem.because(reason::problem_not_known(id))
}

pub fn other_judge() -> Skip {
    SkipCode::OtherJudge.because(reason::for_another_judge())
}

pub fn unit_test() -> Skip {
    SkipCode::NotSource.because(reason::named_as_unit_test())
}

pub fn either(ids: &[&str]) -> Skip {
    SkipCode::AmbiguousProblem.because(reason::fits_several_problems(ids.join(", ")))
}

pub fn title_of_another(id: &str, other: &str) -> Skip {
    SkipCode::AmbiguousProblem.because(reason::title_of_another(id, other))
}

pub fn strange_title(id: &str, title: &str) -> Skip {
    SkipCode::AmbiguousProblem.because(reason::strange_title(id, title))
}

pub fn shared_title(id: &str) -> Skip {
    SkipCode::AmbiguousProblem.because(reason::shared_title(id))
}
