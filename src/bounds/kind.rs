//! Tells the type of each parameter from the examples.

use serde_json::Value;

/// The arguments of one example.
pub type Example = Vec<Value>;

/// Lists that are nested deeper than this get no made inputs.
const MAX_DEPTH: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Integer,
    Boolean,
    Text,
    List(Box<Self>),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: ValueKind,
}

/// Returns the arguments in a test's input, which has one on each line.
pub fn arguments_in(input: &str) -> Option<Example> {
    let lines = input.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| serde_json::from_str(line).ok()).collect()
}

/// Returns a test's input with these arguments.
pub fn input_of(arguments: &[Value]) -> String {
    arguments.iter().map(|value| format!("{value}\n")).collect()
}

/// Returns the parameters, if the examples agree on a type for each that can be made.
pub fn parameters_of(names: &[String], examples: &[Example]) -> Option<Vec<Parameter>> {
    if names.is_empty() || examples.iter().any(|example| example.len() != names.len()) {
        return None;
    }
    let mut parameters = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let values: Vec<&Value> = examples.iter().map(|example| &example[index]).collect();
        parameters.push(Parameter {
            name: name.clone(),
            kind: ValueKind::of(&values, 0)?,
        });
    }
    Some(parameters)
}

impl ValueKind {
    fn of(values: &[&Value], depth: usize) -> Option<Self> {
        let kind = match values.iter().find(|value| !value.is_null())? {
            Value::Bool(_) => Self::Boolean,
            Value::Number(_) => Self::Integer,
            Value::String(_) => Self::Text,
            Value::Array(_) if depth < MAX_DEPTH => {
                let lists = values.iter().filter_map(|value| value.as_array());
                let items: Vec<&Value> = lists.flatten().collect();
                Self::List(Box::new(Self::of(&items, depth + 1)?))
            }
            _ => return None,
        };
        values.iter().all(|value| kind.fits(value)).then_some(kind)
    }

    /// Returns whether a value is of this kind. A `null` stands for a tree's missing node.
    pub fn fits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Integer, _) => value.is_i64() || value.is_null(),
            (Self::Boolean, Value::Bool(_)) | (Self::Text, Value::String(_)) => true,
            (Self::List(kind), Value::Array(items)) => items.iter().all(|item| kind.fits(item)),
            _ => false,
        }
    }

    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) => Some(item),
            _ => None,
        }
    }

    pub fn is_list(&self) -> bool {
        self.item().is_some()
    }

    pub fn has_length(&self) -> bool {
        matches!(self, Self::Text | Self::List(_))
    }
}

/// Returns whether LeetCode gives a parameter this name when it is a binary tree.
pub fn is_tree_name(name: &str) -> bool {
    name.starts_with("root") || ["p", "q", "subRoot"].contains(&name)
}

/// Returns whether LeetCode gives a parameter this name when it is a linked list.
pub fn is_linked_list_name(name: &str) -> bool {
    name.starts_with("head") || ["l1", "l2", "list1", "list2"].contains(&name)
}
