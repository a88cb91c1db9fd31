//! TOML and JSON as one tree, whose every value knows its place and keeps its digits as written.

mod json;
mod tally;
mod toml;

use std::borrow::Cow;
use std::ops::Range;

use self::tally::Tally;
use super::error::{Error, Result};
use super::names;
use super::number;
use super::source::Source;
use crate::Control;

/// No format of ours nests half as deep.
const MOST_DEPTH: usize = 20;

/// A value of a document. Its accessors check its type, and their errors quote its place.
#[derive(Debug, Clone)]
pub(crate) struct Node<'a> {
    source: &'a Source,
    span: Range<usize>,
    value: Value<'a>,
}

#[derive(Debug, Clone)]
enum Value<'a> {
    Null,
    Flag(bool),
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Table(Vec<(Node<'a>, Node<'a>)>),
}

/// A table whose keys have been checked against those that the format knows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fields<'n, 'a> {
    table: &'n Node<'a>,
    entries: &'n [(Node<'a>, Node<'a>)],
}

/// Parses a whole file: as JSON if its name or its first character says so, else as TOML.
pub(crate) fn parse(source: &Source) -> Result<Node<'_>> {
    parse_counting(source, Tally::unlimited())
}

/// As [`parse`], but refuses at once a file in which the lists under one key have more items in all than this.
/// The caller can cancel it, but not while the TOML parser runs.
pub(crate) fn parse_within<'a>(source: &'a Source, most_items: usize, control: &Control) -> Result<Node<'a>> {
    parse_counting(source, Tally::within(most_items, control))
}

fn parse_counting(source: &Source, tally: Tally) -> Result<Node<'_>> {
    let text = source.text();
    if text.trim().is_empty() {
        return Err(source.error("the file is empty"));
    }
    if text.trim_start().starts_with('{') || source.extension() == "json" {
        return json::parse(source, text, tally);
    }
    toml::parse(source, tally)
}

/// Parses `part`, which must be a slice of the source's text (one line of a batch, say), as JSON.
pub(crate) fn parse_json<'a>(source: &'a Source, part: &'a str) -> Result<Node<'a>> {
    json::parse(source, part, Tally::unlimited())
}

fn too_deep(source: &Source, span: Range<usize>) -> Error {
    source.error_at(span, format!("nested too deeply: the limit is {MOST_DEPTH} levels"))
}

impl<'a> Node<'a> {
    /// An error that quotes this value.
    pub(crate) fn error(&self, cause: impl Into<String>) -> Error {
        self.source.error_at(self.span.clone(), cause)
    }

    /// Where this value starts in the source's text.
    pub(crate) fn offset(&self) -> usize {
        self.span.start
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match self.value {
            Value::Null => "null",
            Value::Flag(_) => "true or false",
            Value::Number(_) => "a number",
            Value::Text(_) => "text",
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// Unlike an error from [`Self::text`], which looks for its line, this takes no time.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self.value, Value::Text(_))
    }

    pub(crate) fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub(crate) fn flag(&self) -> Result<bool> {
        match self.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    /// A number as written, with or without quotes.
    pub(crate) fn digits(&self) -> Result<&str> {
        match &self.value {
            Value::Number(text) | Value::Text(text) => Ok(text),
            _ => Err(self.expected("a number")),
        }
    }

    /// A number ≥ 0, exactly.
    pub(crate) fn decimal(&self) -> Result<dashu_ratio::RBig> {
        number::decimal(self.digits()?).map_err(|cause| self.error(cause))
    }

    /// A whole number from 0 to `most`.
    pub(crate) fn whole(&self, most: u64) -> Result<u64> {
        number::whole(self.digits()?, most).map_err(|cause| self.error(cause))
    }

    pub(crate) fn list(&self) -> Result<&[Node<'a>]> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.expected("a list")),
        }
    }

    /// The keys and values of a table whose keys are the user's own names. A key may repeat.
    pub(crate) fn entries(&self) -> Result<&[(Node<'a>, Node<'a>)]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.expected("a table")),
        }
    }

    /// A table whose keys are among `known`, in any case, each at most once.
    pub(crate) fn fields(&self, known: &[&str]) -> Result<Fields<'_, 'a>> {
        let entries = self.entries()?;
        let mut seen = 0u128;
        for (key, _) in entries {
            let name = key.text()?;
            let Some(index) = known.iter().position(|known| names::same(known, name)) else {
                return Err(key.error(names::unknown("key", name, known.iter().copied())));
            };
            if seen >> index & 1 == 1 {
                return Err(key.error(format!("the key \"{name}\" is given twice: keep one")));
            }
            seen |= 1 << index;
        }
        Ok(Fields { table: self, entries })
    }

    /// A table of a format that may gain keys, so that unknown ones are passed over.
    pub(crate) fn open_fields(&self) -> Result<Fields<'_, 'a>> {
        Ok(Fields { table: self, entries: self.entries()? })
    }
}

impl<'n, 'a> Fields<'n, 'a> {
    fn find(self, name: &str) -> Option<&'n Node<'a>> {
        let entry = self.entries.iter().find(|(key, _)| key.text().is_ok_and(|key| names::same(key, name)));
        entry.map(|(_, value)| value)
    }

    /// Whether the key is there, if only as null.
    pub(crate) fn has(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The value of a key, unless it is absent or null.
    pub(crate) fn get(self, name: &str) -> Option<&'n Node<'a>> {
        self.find(name).filter(|node| !node.is_null())
    }

    pub(crate) fn required(self, name: &str) -> Result<&'n Node<'a>> {
        self.get(name).ok_or_else(|| self.table.error(format!("the key \"{name}\" is missing")))
    }

    /// The items of a list, none if it is absent.
    pub(crate) fn list(self, name: &str) -> Result<&'n [Node<'a>]> {
        self.get(name).map_or(Ok(&[]), Node::list)
    }

    /// A flag, false if it is absent.
    pub(crate) fn flag(self, name: &str) -> Result<bool> {
        self.get(name).map_or(Ok(false), Node::flag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_formats_keep_digits_and_places() {
        for text in ["name = 'é'\nPrice = 1_0.10", "{\"name\": \"\\u00e9\",\n \"Price\": 10.10}"] {
            let source = Source::new("f", text);
            let root = parse(&source).unwrap();
            let fields = root.fields(&["name", "price"]).unwrap();
            assert_eq!(fields.required("name").unwrap().text().unwrap(), "é");
            let price = fields.required("price").unwrap();
            assert_eq!(price.decimal().unwrap().to_string(), "101/10");
            assert_eq!(price.whole(99).unwrap_err().line(), Some(2));
            assert!(root.fields(&["name", "prices"]).unwrap_err().cause().contains("did you mean \"prices\""));
        }
    }

    fn as_json(node: &Node<'_>) -> serde_json::Value {
        let written: serde_json::Value = serde_json::from_str(&node.source.text()[node.span.clone()]).unwrap();
        let read = match &node.value {
            Value::Null => serde_json::Value::Null,
            Value::Flag(flag) => (*flag).into(),
            Value::Number(digits) => serde_json::from_str(digits).unwrap(),
            Value::Text(text) => (**text).into(),
            Value::List(items) => items.iter().map(as_json).collect(),
            Value::Table(entries) => entries.iter().map(|(key, value)| (key.text().unwrap(), as_json(value))).collect(),
        };
        assert_eq!(read, written);
        read
    }

    #[test]
    fn every_json_value_is_what_its_place_holds() {
        let awkward = r#" {"a\\":["]\",:", -1.5e3,[ ],{ },[[null,true]] ,false], "é" : {"\u00e9":""},"":0} "#;
        for text in [awkward, "12", "\"\\\\\"", "\t[1\n,2]\n"] {
            let source = Source::new("f", text);
            let root = parse_json(&source, source.text()).unwrap();
            assert_eq!(as_json(&root), serde_json::from_str::<serde_json::Value>(text).unwrap());
        }
    }

    #[test]
    fn the_items_under_one_key_count_together_however_they_are_written() {
        for text in [
            "a = [{ t = [{ x = 1, y = '[,{' }, {},] }, { 'T' = [ # 1, 2\n{ x.y = 1.5 }] }]\nb = [1, 2]",
            "[[a]]\n[[a.t]]\nx = [1]\n[[ a.t ]]\n[a.t.x]\n[[a]]\nt = [{}]",
            r#"{"a": [{"t": [{"x": 1, "y": "[,{"}, {}]}, {"T": [{}]}], "b": [1, 2]}"#,
        ] {
            let source = Source::new("f", text);
            assert!(parse_within(&source, 3, &Control::default()).is_ok(), "{text}");
            assert!(parse_within(&source, 2, &Control::default()).unwrap_err().is_over_limit(), "{text}");
        }
    }

    #[test]
    fn deep_nesting_is_refused_without_overflowing_the_stack() {
        let nest = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
        for text in [format!("{{\"a\":{nest}}}"), format!("a = {nest}"), format!("a{} = 1", ".a".repeat(100_000))] {
            assert!(parse(&Source::new("f", text)).is_err());
        }
    }
}
