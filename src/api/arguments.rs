//! From a JSON object to a typed request.
//!
//! A request is a struct, or a tuple of structs that each take their own keys from the one object. That is how
//! commands share options: `#[serde(flatten)]` would round large numbers, and could neither name nor refuse a key.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;
use std::time::Duration;

use serde::de::value::{BorrowedStrDeserializer, Error as Wrong};
use serde::de::{DeserializeOwned, DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::input::names;
use crate::{Error, Exact, Result};

/// An argument whose form decides how it is read.
pub(super) type Json = Box<RawValue>;

pub(super) struct Arguments {
    given: BTreeMap<String, Json>,
    /// The keys of the structs that were read so far.
    known: RefCell<BTreeSet<&'static str>>,
}

impl Arguments {
    pub(super) fn parse(json: &str) -> Result<Self> {
        let wrong = |why| Error::input(format!("the arguments are not a JSON object: {why}"));
        Ok(Self { given: serde_json::from_str(json).map_err(wrong)?, known: RefCell::default() })
    }

    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self).map_err(|why| Error::input(why.to_string().replace("missing field", "missing argument")))
    }

    pub(super) fn all_but(&self, left_out: &str) -> String {
        format!("{:?}", self.given.iter().filter(|(key, _)| *key != left_out).collect::<Vec<_>>())
    }

    /// An error if a key belongs to no struct that was read.
    pub(super) fn refuse_unknown(&self) -> Result<()> {
        let known = self.known.borrow();
        match self.given.keys().find(|key| !known.contains(key.as_str())) {
            Some(key) => Err(Error::input(names::unknown("argument", key, known.iter().copied()))),
            None => Ok(()),
        }
    }
}

impl<'de> Deserializer<'de> for &'de Arguments {
    type Error = Wrong;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Wrong> {
        self.known.borrow_mut().extend(keys);
        let given = keys.iter().filter_map(|&key| Some((key, self.given.get(key)?.get())));
        visitor.visit_map(Fields(given.filter(|&(_, json)| json != "null").collect()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Wrong> {
        visitor.visit_seq(self)
    }

    /// The request `()` has no keys.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Wrong> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple_struct map enum identifier ignored_any
    }
}

/// Each member of a tuple reads the same arguments.
impl<'de> SeqAccess<'de> for &'de Arguments {
    type Error = Wrong;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, member: T) -> Result<Option<T::Value>, Wrong> {
        member.deserialize(*self).map(Some)
    }
}

/// The keys of a struct that are left to read, each with its JSON.
struct Fields<'de>(Vec<(&'de str, &'de str)>);

impl<'de> MapAccess<'de> for Fields<'de> {
    type Error = Wrong;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, field: K) -> Result<Option<K::Value>, Wrong> {
        self.0.last().map(|&(key, _)| field.deserialize(BorrowedStrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, field: V) -> Result<V::Value, Wrong> {
        let (key, json) = self.0.pop().ok_or_else(|| Wrong::custom("a value was read before its key"))?;
        field
            .deserialize(&mut serde_json::Deserializer::from_str(json))
            .map_err(|why| Wrong::custom(invalid(key, &why)))
    }
}

/// Reads the argument `key`, or a part of it.
pub(super) fn decode<T: DeserializeOwned>(key: &str, json: &RawValue) -> Result<T> {
    serde_json::from_str(json.get()).map_err(|why| Error::input(invalid(key, &why)))
}

pub(super) fn is_object(json: &RawValue) -> bool {
    json.get().starts_with('{')
}

/// serde's complaint, with no place and without Rust's names for numbers.
fn invalid(key: &str, why: &serde_json::Error) -> String {
    let why = why.to_string();
    let why = why.rsplit_once(" at line ").map_or(&*why, |(cause, _)| cause);
    let (found, expected) = why.rsplit_once(", expected ").unwrap_or((why, ""));
    let most = match expected {
        "u8" => u8::MAX.into(),
        "u32" => u32::MAX.into(),
        "usize" => usize::MAX as u64,
        "u64" => u64::MAX,
        _ => return format!("invalid value for {key}: {}", why.replace("f64", "a number")),
    };
    let found = found.split_once(": ").map_or(found, |(_, found)| found);
    format!("invalid value for {key}: expected a whole number from 0 to {most}, not {found}")
}

/// A name, such as a variant's, read as the command line reads it.
pub(super) fn parsed<T: FromStr<Err = Error>>(name: Option<&str>) -> Result<Option<T>> {
    name.map(str::parse).transpose()
}

/// A list, for which one item alone may stand.
#[derive(Debug, Clone)]
pub(super) struct List<T>(pub(super) Vec<T>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Json::deserialize(deserializer)?;
        let items = if json.get().starts_with('[') {
            serde_json::from_str(json.get())
        } else {
            serde_json::from_str(json.get()).map(|item| vec![item])
        };
        items.map(Self).map_err(D::Error::custom)
    }
}

/// A time, as a number of seconds.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Seconds(pub(super) Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        Duration::try_from_secs_f64(seconds).map(Self).map_err(|_| "expected a number of seconds, 0 or more")
    }
}

/// An exact number: the digits of a JSON number, or text such as `"20%"` or `"1/3"`.
#[derive(Debug, Clone)]
pub(super) struct Number(pub(super) Exact);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Json::deserialize(deserializer)?;
        let text: String = serde_json::from_str(json.get()).unwrap_or_else(|_| json.get().to_owned());
        text.parse().map(Self).map_err(D::Error::custom)
    }
}

/// The units of a plan, from `start` up to `stop`, that one worker is given.
#[derive(Deserialize)]
pub(super) struct Span {
    pub(super) start: u64,
    pub(super) stop: u64,
}

/// What the workers made of their spans.
#[derive(Deserialize)]
pub(super) struct Parts<T> {
    pub(super) parts: Vec<T>,
}
