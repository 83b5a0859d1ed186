//! How a problem calls a solution that is a function, and which of its values are right.

use std::time::Duration;

use serde::Serialize;

use crate::statement::StatedFunction;
use crate::text::units::GIB;

/// The name that Programmers gives every function.
pub const USUAL_FUNCTION: &str = "solution";
/// Stands for the function that takes the arguments, whatever it is called.
pub const ANY_FUNCTION: &str = "*";

/// The judges state no limits for their functions. These are about what Programmers allows.
pub const FUNCTION_TIME: Duration = Duration::from_secs(10);
pub const FUNCTION_MEMORY: u64 = 2 * GIB;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Call {
    /// The function's name, or [`ANY_FUNCTION`].
    pub function: String,
    /// The name of each line of a test's input, if the problem gives them.
    pub parameters: Vec<String>,
    /// Whether a function that returns nothing is judged by its first argument.
    pub is_in_place: bool,
    /// Whether the items of a returned list may come in any order.
    pub has_any_order: bool,
    /// Whether a value other than the answer may be right too.
    pub has_several_answers: bool,
    /// Whether a number in a sample may stand for a string.
    pub lacks_quotes: bool,
}

impl Call {
    pub fn as_stated(stated: &StatedFunction) -> Self {
        let function = if stated.is_called_solution {
            USUAL_FUNCTION
        } else {
            ANY_FUNCTION
        };
        Self {
            function: function.to_owned(),
            parameters: stated.parameters.clone(),
            is_in_place: stated.is_in_place,
            has_any_order: stated.has_any_order,
            has_several_answers: stated.has_several_answers,
            lacks_quotes: stated.lacks_quotes,
        }
    }

    /// Returns the keys of `problem.toml` that describe this call, with their values.
    pub fn settings(&self) -> Vec<(&'static str, toml::Value)> {
        let mut settings = vec![("call", self.function.as_str().into())];
        if !self.parameters.is_empty() {
            settings.push(("parameters", self.parameters.clone().into()));
        }
        for (key, is_on) in self.clone().switches() {
            if *is_on {
                settings.push((key, true.into()));
            }
        }
        settings
    }

    /// Returns each key of `problem.toml` that is a switch, with its place in a call.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("in_place", &mut self.is_in_place),
            ("any_order", &mut self.has_any_order),
            ("several_answers", &mut self.has_several_answers),
            ("unquoted", &mut self.lacks_quotes),
        ]
    }
}
