//! One line of a game's text: `A -> B 3`.

use crate::input::{names, number};

/// The most that a move may win or lose.
const MOST_POINTS: u64 = 10u64.pow(18);
/// What people write after a name, as in `A -> B: 3`. It is no part of the name.
const SEPARATORS: [char; 4] = [':', '=', ',', ';'];
pub(super) const ARROW_TAILS: [char; 2] = ['-', '<'];
const SHAPE: &str = "expected one move, as in A -> B 3 (a name with spaces goes in double quotes)";

/// A move as it is written.
pub(super) struct Line<'a> {
    pub(super) from: &'a str,
    pub(super) to: &'a str,
    pub(super) points: Option<i64>,
    is_to_quoted: bool,
    /// Whether the arrow may start in the name before it, as in `A-->B` or `A<->B`.
    has_long_arrow: bool,
}

impl<'a> Line<'a> {
    /// The error is the cause.
    pub(super) fn parse(text: &'a str) -> Result<Self, String> {
        let (from, rest) = split_name(text).ok_or(SHAPE)?;
        let has_long_arrow = text[..text.len() - rest.len()].ends_with(ARROW_TAILS);
        let after = after_arrow(rest).ok_or(SHAPE)?.trim_start();
        let (to, rest) = split_name(after).ok_or(SHAPE)?;
        let points = rest.split('#').next().unwrap_or(rest).trim().trim_end_matches(';');
        // In `A -> B ,5` the comma may be a decimal one.
        let points = points.strip_prefix([':', '=']).or_else(|| points.strip_prefix(", ")).unwrap_or(points).trim();
        let points = if points.is_empty() { None } else { Some(parse_points(points)?) };
        Ok(Self { from, to, points, is_to_quoted: after.starts_with('"'), has_long_arrow })
    }

    /// What to tell the user if part of the arrow may have been taken into the name.
    pub(super) fn arrow_doubt(&self) -> Option<String> {
        let from = self.has_long_arrow.then(|| names::shortened(self.from))?;
        Some(format!("the arrow is ->, with one dash: write it so, or \"{from}\" in quotes if that is the name"))
    }

    /// The name that the move leads to, if nothing shows that its punctuation is meant.
    pub(super) fn unquoted_to(&self) -> Option<&'a str> {
        (!self.is_to_quoted).then_some(self.to)
    }

    /// What to tell the user if the points may have been run into the name, as in `A -> B:3`.
    pub(super) fn doubt(&self) -> Option<String> {
        let (name, points) = split_number(self.to).filter(|_| self.points.is_none() && !self.is_to_quoted)?;
        let (whole, name) = (names::shortened(self.to), names::shortened(name));
        Some(format!("{whole} may be a state and its points: write {name} {points}, or \"{whole}\" if it is one name"))
    }
}

/// The two parts of a name such as `B:3`, `B(3)`, `B+3` or `B:2.5`.
pub(super) fn split_number(name: &str) -> Option<(&str, &str)> {
    let (stem, number) = match name.strip_suffix([')', ']']) {
        Some(inside) => inside.rsplit_once(['(', '['])?,
        None => name.rsplit_once(SEPARATORS).or_else(|| name.rsplit_once('+'))?,
    };
    (!stem.is_empty() && parse_points(&number.replacen('.', "", 1)).is_ok()).then_some((stem, number))
}

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_start().chars().next().is_none_or(|first| first == '#')
}

fn after_arrow(text: &str) -> Option<&str> {
    text.strip_prefix("->").or_else(|| text.strip_prefix('→'))
}

/// The name at the start of `text`, and what follows it.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (name, rest) = if let Some(quoted) = text.strip_prefix('"') {
        quoted.split_once('"')?
    } else {
        let end = text.char_indices().find(|&(at, c)| c.is_whitespace() || after_arrow(&text[at..]).is_some());
        let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
        (word.strip_suffix(SEPARATORS).filter(|name| !name.is_empty()).unwrap_or(word), rest)
    };
    (!is_blank(text) && !name.trim().is_empty()).then(|| (name.trim(), rest.trim_start()))
}

fn parse_points(text: &str) -> Result<i64, String> {
    let loss = text.strip_prefix(['-', '−']);
    let size = loss.or_else(|| text.strip_prefix('+')).unwrap_or(text);
    if !size.starts_with(|first: char| first.is_ascii_digit()) {
        return Err(SHAPE.to_owned());
    }
    let size = number::whole(size, MOST_POINTS).map_err(|cause| format!("the points: {cause}"))?.cast_signed();
    Ok(if loss.is_some() { -size } else { size })
}
