//! The reasons for skipping a file whose problem is not clear.

use crate::course::Library;
use crate::error::skip::{Skip, SkipCode};
use crate::message;

pub fn names_no_problem() -> Skip {
    SkipCode::UnknownProblem.because(message::names_no_problem())
}

pub fn unknown_problem(id: &str, library: &Library) -> Skip {
    SkipCode::UnknownProblem.because(if library.has_catalogue() {
        message::problem_not_in_catalogue(id)
    } else {
        message::problem_not_known(id)
    })
}

pub fn swea() -> Skip {
    SkipCode::OtherJudge.because(message::for_swea())
}

pub fn other_judge() -> Skip {
    SkipCode::OtherJudge.because(message::for_another_judge())
}

pub fn unit_test() -> Skip {
    SkipCode::NotSource.because(message::named_as_unit_test())
}

pub fn fits_several(ids: &[&str]) -> Skip {
    SkipCode::AmbiguousProblem.because(message::fits_several_problems(ids.join(", ")))
}

pub fn title_of_another(id: &str, other: &str) -> Skip {
    SkipCode::AmbiguousProblem.because(message::title_of_another(id, other))
}

pub fn strange_title(id: &str, title: &str) -> Skip {
    SkipCode::AmbiguousProblem.because(message::strange_title(id, title))
}

pub fn shared_title(id: &str) -> Skip {
    SkipCode::AmbiguousProblem.because(message::shared_title(id))
}

pub fn awaits_samples() -> Skip {
    SkipCode::UnknownProblem.because(message::awaits_samples())
}
