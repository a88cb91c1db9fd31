//! TOML and JSON as one tree, whose every value knows its place and keeps its digits as written.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::error::{Error, Result};
use super::names;
use super::number;
use super::source::Source;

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
    let text = source.text();
    if text.trim().is_empty() {
        return Err(source.error("the file is empty"));
    }
    let extension = source.extension();
    if text.trim_start().starts_with('{') || extension == "json" {
        return parse_json(source, text);
    }
    let table = DeTable::parse(text).map_err(|error| {
        source.error_at(error.span().unwrap_or(0..0), format!("not valid TOML: {}", error.message().trim()))
    })?;
    from_toml(source, 0..0, DeValue::Table(table.into_inner()), 0)
}

/// Parses `part`, which must be a slice of the source's text (one line of a batch, say), as JSON.
pub(crate) fn parse_json<'a>(source: &'a Source, part: &'a str) -> Result<Node<'a>> {
    from_json(source, decode::<&RawValue>(source, part)?, 0)
}

fn span_of(source: &Source, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - source.text().as_ptr().addr();
    start..start + part.len()
}

fn decode<'a, T: Deserialize<'a>>(source: &Source, part: &'a str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| {
        let line: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = span_of(source, part).start + line + error.column().saturating_sub(1);
        let told = error.to_string();
        let cause = if error.is_eof() {
            "the text ends too soon: is the file cut short?"
        } else {
            told.split(" at line ").next().unwrap_or(&told)
        };
        source.error_at(at..at + 1, format!("not valid JSON: {cause}"))
    })
}

fn too_deep(source: &Source, span: Range<usize>) -> Error {
    source.error_at(span, format!("nested too deeply: the limit is {MOST_DEPTH} levels"))
}

// serde_json tells no places, but a raw value is a slice of the text, so each level is read as raw values.
fn from_json<'a>(source: &'a Source, raw: &'a RawValue, depth: usize) -> Result<Node<'a>> {
    let text = raw.get();
    let span = span_of(source, text);
    if depth > MOST_DEPTH {
        return Err(too_deep(source, span));
    }
    let child = |raw| from_json(source, raw, depth + 1);
    let value = match text.as_bytes().first() {
        Some(b'{') => {
            let RawEntries(entries) = decode(source, text)?;
            Value::Table(
                entries.into_iter().map(|(key, value)| Ok((child(key)?, child(value)?))).collect::<Result<_>>()?,
            )
        }
        Some(b'[') => {
            Value::List(decode::<Vec<&RawValue>>(source, text)?.into_iter().map(child).collect::<Result<_>>()?)
        }
        Some(b'"') if text.contains('\\') => Value::Text(decode::<String>(source, text)?.into()),
        Some(b'"') => Value::Text(text[1..text.len() - 1].into()),
        Some(b't' | b'f') => Value::Flag(text == "true"),
        Some(b'n') => Value::Null,
        _ => Value::Number(text.into()),
    };
    Ok(Node { source, span, value })
}

/// The entries of a JSON object, in order and with any repeats.
struct RawEntries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for RawEntries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawEntries(Vec::new()))
    }
}

impl<'a> Visitor<'a> for RawEntries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

fn from_toml<'a>(source: &'a Source, span: Range<usize>, value: DeValue<'a>, depth: usize) -> Result<Node<'a>> {
    if depth > MOST_DEPTH {
        return Err(too_deep(source, span));
    }
    let child = |value: toml::Spanned<DeValue<'a>>| from_toml(source, value.span(), value.into_inner(), depth + 1);
    let value = match value {
        DeValue::String(text) => Value::Text(text),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Float(number) => Value::Number(number.as_str().to_owned().into()),
        DeValue::Integer(number) => {
            let decimal = i128::from_str_radix(number.as_str(), number.radix());
            Value::Number(decimal.map_or_else(|_| number.to_string(), |number| number.to_string()).into())
        }
        DeValue::Datetime(date) => Value::Text(date.to_string().into()),
        DeValue::Array(items) => Value::List(items.into_iter().map(child).collect::<Result<_>>()?),
        DeValue::Table(entries) => {
            let entry = |(key, value): (toml::Spanned<Cow<'a, str>>, _)| {
                Ok((Node { source, span: key.span(), value: Value::Text(key.into_inner()) }, child(value)?))
            };
            Value::Table(entries.into_iter().map(entry).collect::<Result<_>>()?)
        }
    };
    Ok(Node { source, span, value })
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
    /// The value of a key, unless it is absent or null.
    pub(crate) fn get(self, name: &str) -> Option<&'n Node<'a>> {
        let entry = self.entries.iter().find(|(key, _)| key.text().is_ok_and(|key| names::same(key, name)));
        entry.map(|(_, value)| value).filter(|node| !matches!(node.value, Value::Null))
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

    #[test]
    fn deep_nesting_is_refused_without_overflowing_the_stack() {
        let nest = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
        for text in [format!("{{\"a\":{nest}}}"), format!("a = {nest}"), format!("a{} = 1", ".a".repeat(100_000))] {
            assert!(parse(&Source::new("f", text)).is_err());
        }
    }
}
