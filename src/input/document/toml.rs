//! TOML as a tree.

use std::ops::Range;

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::tally::Tally;
use super::{MOST_DEPTH, Node, Value, too_deep};
use crate::{Result, Source};

pub(super) fn parse(source: &Source, tally: Tally) -> Result<Node<'_>> {
    // Each item of a list comes after a bracket or a comma.
    if tally.could_refuse(source.text().bytes().filter(|byte| b"[,".contains(byte)).count()) {
        count_items(source, tally)?;
    }
    let table = DeTable::parse(source.text()).map_err(|error| {
        source.error_at(error.span().unwrap_or(0..0), format!("not valid TOML: {}", error.message().trim()))
    })?;
    node(source, 0..0, DeValue::Table(table.into_inner()), 0)
}

fn node<'a>(source: &'a Source, span: Range<usize>, value: DeValue<'a>, depth: usize) -> Result<Node<'a>> {
    if depth > MOST_DEPTH {
        return Err(too_deep(source, span));
    }
    let child = |value: toml::Spanned<DeValue<'a>>| node(source, value.span(), value.into_inner(), depth + 1);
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
        DeValue::Table(table) => {
            let mut entries = Vec::with_capacity(table.len());
            for (key, value) in table {
                entries.push((Node { source, span: key.span(), value: Value::Text(key.into_inner()) }, child(value)?));
            }
            Value::Table(entries)
        }
    };
    Ok(Node { source, span, value })
}

/// What a bracket has opened.
#[derive(Clone, Copy, PartialEq)]
enum Open<'a> {
    Table,
    List { key: &'a str },
    Heading,
}

/// Counts the items of lists from the tokens alone, keeping none of them. The parser keeps them all, and takes about
/// seventy times the size of the file before anything can be counted. Faults of syntax are left to it.
fn count_items(source: &Source, mut tally: Tally) -> Result<()> {
    use TokenKind::{Comma, Comment, Equals, LeftSquareBracket, Newline, RightSquareBracket, Whitespace};
    let mut open: Vec<Open<'_>> = Vec::new();
    let (mut last_word, mut last_kind) = ("", Newline);
    for token in toml_parser::Source::new(source.text()).lex() {
        let (kind, span) = (token.kind(), token.span().start()..token.span().end());
        if matches!(kind, Whitespace | Comment | Newline) {
            continue;
        }
        if let Some(Open::List { key }) = open.last()
            && matches!(last_kind, LeftSquareBracket | Comma)
            && kind != RightSquareBracket
        {
            tally.count_item(source, key, span.start)?;
        }
        match kind {
            TokenKind::LeftCurlyBracket => open.push(Open::Table),
            LeftSquareBracket => open.push(match open.last() {
                _ if last_kind == Equals => Open::List { key: last_word },
                Some(&list @ Open::List { .. }) => list,
                _ => Open::Heading,
            }),
            RightSquareBracket | TokenKind::RightCurlyBracket => {
                // `[[exchanges.trades]]` adds an item to `trades`.
                if open == [Open::Heading, Open::Heading] {
                    tally.count_item(source, last_word, span.start)?;
                }
                open.pop();
            }
            TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString => {
                last_word = source.text()[span.clone()].trim_matches(['"', '\'']);
            }
            _ => {}
        }
        if open.len() > MOST_DEPTH {
            return Err(too_deep(source, span));
        }
        last_kind = kind;
    }
    Ok(())
}
