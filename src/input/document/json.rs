//! JSON as a tree, built in one pass.
//!
//! `serde_json` checks the syntax and reads escapes, but tells no places. So the text that it has accepted is walked
//! here, with no check of its own.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::tally::Tally;
use super::{MOST_DEPTH, Node, Value, too_deep};
use crate::{Result, Source};

/// Parses `part`, which must be a slice of the source's text.
pub(super) fn parse<'a>(source: &'a Source, part: &'a str, tally: Tally) -> Result<Node<'a>> {
    decode::<&RawValue>(source, part)?;
    Walker { source, at: offset_of(source, part), end: offset_of(source, part) + part.len(), tally }.value("", 0)
}

fn offset_of(source: &Source, part: &str) -> usize {
    part.as_ptr().addr() - source.text().as_ptr().addr()
}

fn decode<'a, T: Deserialize<'a>>(source: &Source, part: &'a str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| {
        let line: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = offset_of(source, part) + line + error.column().saturating_sub(1);
        let told = error.to_string();
        let cause = if error.is_eof() {
            "the text ends too soon: is the file cut short?"
        } else {
            told.split(" at line ").next().unwrap_or(&told)
        };
        source.error_at(at..at + 1, format!("not valid JSON: {cause}"))
    })
}

/// In valid JSON these tell nothing that brackets and quotes do not.
fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b',' || byte == b':'
}

fn is_closing(byte: u8) -> bool {
    byte == b']' || byte == b'}'
}

/// A place in valid JSON, which stops at `end`.
struct Walker<'a> {
    source: &'a Source,
    at: usize,
    end: usize,
    tally: Tally,
}

impl<'a> Walker<'a> {
    fn byte(&self) -> u8 {
        self.source.text().as_bytes()[self.at]
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        while self.at < self.end && is_skipped(self.byte()) {
            self.at += 1;
        }
    }

    /// The next value, which stands under this key.
    fn value(&mut self, key: &str, depth: usize) -> Result<Node<'a>> {
        self.skip_while(is_separator);
        let start = self.at;
        if depth > MOST_DEPTH {
            return Err(too_deep(self.source, start..start + 1));
        }
        let value = match self.byte() {
            b'{' => self.table(depth)?,
            b'[' => self.list(key, depth)?,
            b'"' => self.text()?,
            _ => self.word(),
        };
        Ok(Node { source: self.source, span: start..self.at, value })
    }

    /// Moves to the next item of a list or a table or, if there is none, past its closing bracket.
    fn has_item(&mut self) -> bool {
        self.skip_while(is_separator);
        if is_closing(self.byte()) {
            self.at += 1;
            return false;
        }
        true
    }

    fn table(&mut self, depth: usize) -> Result<Value<'a>> {
        self.at += 1;
        // Most tables are amounts of one good, and would otherwise be given room for four.
        let mut entries = Vec::with_capacity(1);
        while self.has_item() {
            let key = self.value("", depth + 1)?;
            let value = self.value(key.text()?, depth + 1)?;
            entries.push((key, value));
        }
        Ok(Value::Table(entries))
    }

    fn list(&mut self, key: &str, depth: usize) -> Result<Value<'a>> {
        self.at += 1;
        let mut items = Vec::new();
        while self.has_item() {
            self.tally.count_item(self.source, key, self.at)?;
            items.push(self.value(key, depth + 1)?);
        }
        Ok(Value::List(items))
    }

    fn text(&mut self) -> Result<Value<'a>> {
        let start = self.at;
        self.at += 1;
        while self.byte() != b'"' {
            self.at += if self.byte() == b'\\' { 2 } else { 1 };
        }
        self.at += 1;
        let quoted = &self.source.text()[start..self.at];
        if quoted.contains('\\') {
            return Ok(Value::Text(decode::<String>(self.source, quoted)?.into()));
        }
        Ok(Value::Text(quoted[1..quoted.len() - 1].into()))
    }

    fn word(&mut self) -> Value<'a> {
        let start = self.at;
        self.skip_while(|byte| !is_separator(byte) && !is_closing(byte));
        match &self.source.text()[start..self.at] {
            "true" => Value::Flag(true),
            "false" => Value::Flag(false),
            "null" => Value::Null,
            digits => Value::Number(digits.into()),
        }
    }
}
