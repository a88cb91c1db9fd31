//! YAML as a tree whose every value knows its place, read as Minecraft's plugins read it: of two equal keys the last
//! wins, and `<<` merges other tables in.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use saphyr_parser::{Event, Parser, ScalarStyle, Span, StrInput};

use super::error::{Error, Result};
use super::source::Source;

const MOST_DEPTH: usize = 50;

/// The most values of a file, where an alias counts as all that it stands for.
const MOST_VALUES: usize = 5_000_000;

/// A value of a YAML file. An alias is the value that it names, with that value's place.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    /// From 1. The value of a key that has a list or a table is on the key's line.
    pub(crate) line: usize,
    value: Value,
}

#[derive(Debug, Clone)]
enum Value {
    Null,
    /// With its bytes in the source's text, if it stands there as it is, with no escape or fold.
    Text(Rc<str>, Option<Range<usize>>),
    List(Rc<[Node]>),
    Table(Rc<[(Rc<str>, Node)]>),
}

/// Parses a file of one document. An empty file is a value with no entries.
pub(crate) fn parse(source: &Source) -> Result<Node> {
    let events = Parser::new_from_str(source.text());
    let line_starts = std::iter::once(0).chain(source.text().match_indices('\n').map(|(at, _)| at + 1)).collect();
    let mut builder = Builder { source, events, line_starts, cursor: (0, 0, 0), anchors: HashMap::new(), values: 0 };
    let mut root = Node { line: 1, value: Value::Null };
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => return Ok(root),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match builder.node(event, span, 0)? {
                Node { value: Value::Null, .. } => {}
                document if matches!(root.value, Value::Null) => root = document,
                _ => return Err(source.error_on_line(span.start.line(), "a second YAML document starts here")),
            },
        }
    }
}

/// How many bytes an anchor and a tag take before a value, as in `&low !!float 2`.
fn length_of_properties(node: &str) -> usize {
    let mut value = node;
    while value.starts_with(['&', '!']) {
        value = value.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    node.len() - value.len()
}

struct Builder<'a> {
    source: &'a Source,
    events: Parser<'a, StrInput<'a>>,
    line_starts: Vec<usize>,
    /// The line, column and byte offset of the last place that was looked up.
    cursor: (usize, usize, usize),
    /// Each anchor's value, and how many values it holds.
    anchors: HashMap<usize, (Node, usize)>,
    values: usize,
}

impl<'a> Builder<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span)> {
        let event = self.events.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|why| {
            let error = self.source.error_on_line(why.marker().line(), format!("not valid YAML: {}", why.info()));
            // Plugins forgive this, so the user may never have been told.
            if why.info().contains("invalid indentation") {
                return error
                    .with_hint("where a [list] or a \"text\" runs over lines, indent them further than its key");
            }
            error
        })
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node> {
        let line = span.start.line();
        if depth > MOST_DEPTH {
            return Err(self
                .source
                .error_on_line(line, format!("nested too deeply: the limit is {MOST_DEPTH} levels")));
        }
        let before = self.values;
        self.count(1, line)?;
        let (value, anchor) = match event {
            Event::Scalar(text, style, anchor, _) => (self.scalar(&text, style, span), anchor),
            Event::SequenceStart(anchor, _) => (self.list(depth)?, anchor),
            Event::MappingStart(anchor, _) => (self.table(depth)?, anchor),
            Event::Alias(anchor) => return self.alias(anchor, line),
            _ => return Err(self.source.error_on_line(line, "not valid YAML: a value is missing")),
        };
        let node = Node { line, value };
        if anchor > 0 {
            self.anchors.insert(anchor, (node.clone(), self.values - before));
        }
        Ok(node)
    }

    fn count(&mut self, values: usize, line: usize) -> Result<()> {
        self.values += values;
        if self.values > MOST_VALUES {
            let error = Error::over_limit("the file has more values than the limit of 5,000,000");
            return Err(error.at(self.source.name(), line));
        }
        Ok(())
    }

    fn alias(&mut self, anchor: usize, line: usize) -> Result<Node> {
        let Some((node, values)) = self.anchors.get(&anchor).cloned() else {
            return Err(self.source.error_on_line(line, "this alias stands inside the value that it names"));
        };
        self.count(values, line)?;
        Ok(node)
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, span: Span) -> Value {
        let is_plain = style == ScalarStyle::Plain;
        if is_plain && matches!(text, "" | "~" | "null" | "Null" | "NULL") {
            return Value::Null;
        }
        let node = self.offset(span.start.line(), span.start.col());
        let start = node + length_of_properties(&self.source.text()[node..]) + usize::from(!is_plain);
        let bytes = start..start + text.len();
        Value::Text(text.into(), (self.source.text().get(bytes.clone()) == Some(text)).then_some(bytes))
    }

    /// The parser counts columns in characters. Going on from the last place keeps a file of one long line quick.
    fn offset(&mut self, line: usize, column: usize) -> usize {
        let text = self.source.text();
        let (from_column, from) = match self.cursor {
            (last_line, last_column, offset) if last_line == line && last_column <= column => (last_column, offset),
            _ => (0, self.line_starts.get(line.saturating_sub(1)).copied().unwrap_or(text.len())),
        };
        let offset = text[from..].char_indices().nth(column - from_column).map_or(text.len(), |(at, _)| from + at);
        self.cursor = (line, column, offset);
        offset
    }

    fn list(&mut self, depth: usize) -> Result<Value> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(Value::List(items.into())),
                (event, span) => items.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    fn table(&mut self, depth: usize) -> Result<Value> {
        let (mut entries, mut own) = (Vec::new(), Vec::new());
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, _) => break,
                (event, span) => self.node(event, span, depth + 1)?,
            };
            let (event, span) = self.next()?;
            let mut value = self.node(event, span, depth + 1)?;
            if value.text().is_none() {
                value.line = key.line;
            }
            match key.text().unwrap_or("") {
                // Of the tables that are merged in, the first wins.
                "<<" => entries.extend(value.items().iter().rev().flat_map(Node::owned_entries)),
                name => own.push((Rc::from(name), value)),
            }
        }
        entries.append(&mut own);
        let mut seen = HashSet::new();
        let mut last: Vec<_> = entries.into_iter().rev().filter(|(key, _)| seen.insert(key.clone())).collect();
        last.reverse();
        Ok(Value::Table(last.into()))
    }
}

impl Node {
    /// The text of a single value, with or without quotes.
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text, _) => Some(text),
            _ => None,
        }
    }

    /// Where [`Node::text`] stands in the source's text, without its quotes.
    pub(crate) fn span(&self) -> Option<Range<usize>> {
        match &self.value {
            Value::Text(_, span) => span.clone(),
            _ => None,
        }
    }

    /// True or false, in the words of YAML 1.1.
    pub(crate) fn flag(&self) -> Option<bool> {
        match &*self.text()?.to_ascii_lowercase() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// The items of a list. Any other value is a list of itself.
    pub(crate) fn items(&self) -> &[Self] {
        match &self.value {
            Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// The keys of a table that have a value; none, if this is no table.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.pairs().iter().filter(|(_, value)| !matches!(value.value, Value::Null)).map(|(key, value)| (&**key, value))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    fn pairs(&self) -> &[(Rc<str>, Self)] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    fn owned_entries(&self) -> impl Iterator<Item = (Rc<str>, Self)> {
        self.pairs().iter().cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_in_bytes_and_leaves_out_quotes() {
        let source = Source::new("f", "# déjà\r\né: {näme: '»', buy: \"4.50\", sell: &low 2}\nagain: *low\n");
        let root = parse(&source).unwrap();
        let item = root.get("é").unwrap();
        let written = |node: &Node| &source.text()[node.span().unwrap()];
        assert_eq!((written(item.get("buy").unwrap()), written(item.get("sell").unwrap())), ("4.50", "2"));
        assert_eq!(root.get("again").unwrap().span(), item.get("sell").unwrap().span());
    }

    #[test]
    fn the_last_key_wins_and_own_keys_win_over_merged_ones() {
        let text = "a: &a {x: 1, y: 1, z: 1}\nb: &b {y: 2, w: 2}\nc: {x: 0, x: 3, <<: [*a, *b], z: }";
        let root = parse(&Source::new("f", text)).unwrap();
        let read = ["x", "y", "w", "z"].map(|key| root.get("c").unwrap().get(key).and_then(Node::text));
        assert_eq!(read, [Some("3"), Some("1"), Some("2"), None]);
    }

    #[test]
    fn nests_and_aliases_without_end_are_refused() {
        let doubled = (1..60).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect::<Vec<_>>().concat();
        for text in [format!("a0: &a0 x\n{doubled}"), "- ".repeat(100_000), "a: &a [*a]".to_owned()] {
            assert!(parse(&Source::new("f", text)).is_err());
        }
    }
}
