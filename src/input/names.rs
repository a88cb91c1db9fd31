//! Names as people type them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: without case, surrounding space or differences of composition.
pub(crate) fn key(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// Whether two spellings are one name.
pub(crate) fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() { a.trim().eq_ignore_ascii_case(b.trim()) } else { key(a) == key(b) }
}

/// The known name that `typed` is most likely a slip for, if any is close.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = key(typed);
    let tolerance = (typed.chars().count() / 3).clamp(1, 4);
    known
        .into_iter()
        .filter(|name| typed.len() <= 200 && name.len() <= 200)
        .map(|name| (strsim::osa_distance(&typed, &key(name)), name))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Whether a word in lower case is one slip away from a known one, and starts as it does.
pub(crate) fn is_near_miss(typed: &str, known: &str) -> bool {
    let is_long_enough = known.len() > 3 && typed.len() > 2;
    is_long_enough && typed.chars().next() == known.chars().next() && strsim::osa_distance(typed, known) == 1
}

/// The cause and mend for a name that is not known: `unknown good "Hony": did you mean "Honey"?`.
pub(crate) fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 14;
    let known: Vec<&str> = known.into_iter().collect();
    let cause = format!("unknown {what} \"{}\"", shortened(typed.trim()));
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("{cause}: did you mean \"{name}\"?"),
        None if known.is_empty() => cause,
        None if known.len() <= MOST_LISTED => format!("{cause}: expected one of {}", known.join(", ")),
        None => format!("{cause}: expected one of {}, …", known[..MOST_LISTED].join(", ")),
    }
}

/// The value that has this name, in any letter case. The error is the cause, as [`unknown`] words it.
pub(crate) fn choose<T: Copy>(what: &str, typed: &str, known: &[(&str, T)]) -> Result<T, String> {
    let found = known.iter().find(|(name, _)| same(name, typed)).map(|&(_, value)| value);
    found.ok_or_else(|| unknown(what, typed, known.iter().map(|&(name, _)| name)))
}

/// `a, b, c`, or the first few and how many more.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    let shown = names.by_ref().take(8).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// At most 60 characters of a user's text, to quote in a message.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(60).map_or(Cow::Borrowed(text), |(at, _)| format!("{}…", &text[..at]).into())
}

/// Makes text safe to show on a terminal: control characters, but for line ends and tabs, become `�`. So do the
/// characters that change the direction of the text around them.
#[must_use]
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_live) { text.replace(is_live, "\u{fffd}").into() } else { text.into() }
}

fn is_live(c: char) -> bool {
    let sets_direction =
        matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    sets_direction || c.is_control() && c != '\n' && c != '\t'
}

/// A word as a shell needs it typed: in quotes, unless it is plain.
#[must_use]
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_.,/:=+".contains(c));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_whatever_their_case_space_or_composition() {
        assert!(same(" CLE\u{301} ", "clé"));
        assert!(!same("cle", "clé"));
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_a_stranger_gets_the_list() {
        assert_eq!(unknown("good", "Hony", ["Wax", "Honey"]), r#"unknown good "Hony": did you mean "Honey"?"#);
        assert_eq!(unknown("good", "Tin", ["Wax", "Honey"]), r#"unknown good "Tin": expected one of Wax, Honey"#);
    }
}
