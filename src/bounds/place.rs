//! Names a value inside a function's arguments, such as `grid[i][0]`, and finds the values there.

use serde_json::Value;

use super::kind::{Parameter, ValueKind};

/// The letters with which a place is written, for its first index, its second and its third.
const INDEX_LETTERS: [char; 3] = ['i', 'j', 'k'];
/// Rows that all have one length up to this are records, each field of which has a range of its own.
pub const MAX_FIELDS: i128 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// To every item of a list.
    Each,
    At(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub argument: usize,
    pub steps: Vec<Step>,
}

impl Place {
    pub fn of_argument(argument: usize) -> Self {
        Self {
            argument,
            steps: Vec::new(),
        }
    }

    /// Returns every argument, then all of its items, then all of theirs.
    pub fn all(parameters: &[Parameter]) -> Vec<Self> {
        let mut places = Vec::new();
        for argument in 0..parameters.len() {
            let mut place = Self::of_argument(argument);
            while place.kind(parameters).is_list() {
                let items = place.then(Step::Each);
                places.push(place);
                place = items;
            }
            places.push(place);
        }
        places
    }

    pub fn then(&self, step: Step) -> Self {
        let mut place = self.clone();
        place.steps.push(step);
        place
    }

    /// Returns the place of the numbers, booleans or strings that lie at the bottom of this one.
    pub fn innermost(&self, parameters: &[Parameter]) -> Self {
        let mut place = self.clone();
        while place.kind(parameters).is_list() {
            place.steps.push(Step::Each);
        }
        place
    }

    /// Returns the list whose items the last [`Step::Each`] goes through.
    pub fn list(&self) -> Option<Self> {
        let position = self.steps.iter().rposition(|&step| step == Step::Each)?;
        Some(Self {
            argument: self.argument,
            steps: self.steps[..position].to_vec(),
        })
    }

    pub fn kind<'a>(&self, parameters: &'a [Parameter]) -> &'a ValueKind {
        let mut kind = &parameters[self.argument].kind;
        for _ in &self.steps {
            kind = kind.item().unwrap_or(kind);
        }
        kind
    }

    /// Returns how many indices it takes to pick one of its values.
    pub fn depth(&self) -> usize {
        self.steps
            .iter()
            .filter(|&&step| step == Step::Each)
            .count()
    }

    /// Returns whether all values at the `other` place are at this one too.
    pub fn covers(&self, other: &Self) -> bool {
        let mut pairs = self.steps.iter().zip(&other.steps);
        self.argument == other.argument
            && self.steps.len() == other.steps.len()
            && pairs.all(|(own, others)| *own == Step::Each || own == others)
    }

    pub fn name(&self, parameters: &[Parameter]) -> String {
        let mut name = parameters[self.argument].name.clone();
        for (step, letter) in self.steps.iter().zip(INDEX_LETTERS) {
            name += &match step {
                Step::Each => format!("[{letter}]"),
                Step::At(position) => format!("[{position}]"),
            };
        }
        name
    }

    /// Returns the position in each list on the way to the value that these indices pick.
    fn positions<'a>(&'a self, indices: &'a [usize]) -> impl Iterator<Item = Option<usize>> + 'a {
        let mut indices = indices.iter().copied();
        self.steps.iter().map(move |&step| match step {
            Step::Each => indices.next(),
            Step::At(position) => Some(position),
        })
    }

    pub fn get<'v>(&self, arguments: &'v [Value], indices: &[usize]) -> Option<&'v Value> {
        let mut value = arguments.get(self.argument)?;
        for position in self.positions(indices) {
            value = value.get(position?)?;
        }
        Some(value)
    }

    pub fn get_mut<'v>(
        &self,
        arguments: &'v mut [Value],
        indices: &[usize],
    ) -> Option<&'v mut Value> {
        let mut value = arguments.get_mut(self.argument)?;
        for position in self.positions(indices) {
            value = value.get_mut(position?)?;
        }
        Some(value)
    }

    /// Calls `visit` with each value at this place and the indices that pick it. It passes over a
    /// tree's missing nodes.
    pub fn for_each<'v>(&self, arguments: &'v [Value], mut visit: impl FnMut(&[usize], &'v Value)) {
        if let Some(argument) = arguments.get(self.argument) {
            descend(argument, &self.steps, &mut Vec::new(), &mut visit);
        }
    }

    /// Returns the indices that pick each of its values.
    pub fn indices_in(&self, arguments: &[Value]) -> Vec<Vec<usize>> {
        let mut all = Vec::new();
        self.for_each(arguments, |indices, _| all.push(indices.to_vec()));
        all
    }

    pub fn values<'v>(&self, arguments: &'v [Value]) -> Vec<&'v Value> {
        let mut values = Vec::new();
        self.for_each(arguments, |_, value| values.push(value));
        values
    }

    /// Returns its values, with those that come from one list together.
    pub fn values_by_list<'v>(&self, arguments: &'v [Value]) -> Vec<Vec<&'v Value>> {
        let mut lists: Vec<Vec<&Value>> = Vec::new();
        self.for_each(arguments, |indices, value| match lists.last_mut() {
            Some(list) if indices.last() != Some(&0) => list.push(value),
            _ => lists.push(vec![value]),
        });
        lists
    }
}

fn descend<'v>(
    value: &'v Value,
    steps: &[Step],
    indices: &mut Vec<usize>,
    visit: &mut impl FnMut(&[usize], &'v Value),
) {
    match steps {
        [] if value.is_null() => {}
        [] => visit(indices, value),
        [Step::At(position), rest @ ..] => {
            if let Some(item) = value.get(position) {
                descend(item, rest, indices, visit);
            }
        }
        [Step::Each, rest @ ..] => {
            for (index, item) in value.as_array().into_iter().flatten().enumerate() {
                indices.push(index);
                descend(item, rest, indices, visit);
                indices.pop();
            }
        }
    }
}
