//! Reads the YAML keys that hold a program's arguments, which must reach it as they were typed.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// A value whose lists hold text only, so that `[y, 007]` does not turn into true and 7.
#[derive(Default)]
pub struct AsTyped(pub Value);

/// The keys of a test or a group that hold arguments, each under its newer name.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Arguments {
    args: Option<AsTyped>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<AsTyped>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<AsTyped>,
}

impl Arguments {
    pub fn into_keys(self) -> impl Iterator<Item = (String, Value)> {
        let keys = [
            ("args", self.args),
            ("output_validator_args", self.output_validator_args),
            ("input_validator_args", self.input_validator_args),
        ];
        keys.into_iter()
            .filter_map(|(key, value)| Some((key.to_owned(), value?.0)))
    }
}

impl<'de> Deserialize<'de> for AsTyped {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AsTypedVisitor).map(Self)
    }
}

struct AsTypedVisitor;

macro_rules! visit_scalars {
    ($($method:ident($kind:ty)),+) => {
        $(fn $method<E>(self, value: $kind) -> Result<Value, E> {
            Ok(value.into())
        })+
    };
}

impl<'de> Visitor<'de> for AsTypedVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of arguments")
    }

    visit_scalars!(
        visit_str(&str),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64)
    );

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(text) = items.next_element()? {
            list.push(Value::String(text));
        }
        Ok(Value::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some((key, AsTyped(value))) = entries.next_entry()? {
            map.insert(key, value);
        }
        Ok(Value::Object(map))
    }
}
