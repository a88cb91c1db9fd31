//! Names that are likely one good written in two ways, where that cuts a chain of trades and could hide a loop.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use foldhash::HashMap;

use super::findings::{Findings, ODD_NAME};
use super::usage::{Usage, Usages};
use super::words::{self, folded};
use super::{Purpose, Request};
use crate::{Control, Diagnostic, Result};

const MOST_WORDS: usize = 12;
const MOST_LETTERS: usize = 40;

/// Past this many, names that share a form are a series, and no slips.
const MOST_ALIKE: usize = 24;

/// Marks that a cell's grammar may have missed, and that few names hold.
const ODD_MARKS: [char; 16] = ['(', '[', '{', '/', '|', '=', '>', '→', ',', ':', '@', '%', '~', '&', '?', '*'];

/// How alike two names are, from the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// `Sword` and `Iron Sword`; `Wood` and `Food`.
    Weak,
    /// `Iron` and `Iron ingots`; `Stone` and `Stane`.
    Strong,
    /// `Blé` and `Ble`; `Iron` and `Irno`; `Seed` and `Seeds`.
    Plain,
    /// `Arrow` and `Arrow (20)`, or `Stack of Arrows`, both with prices.
    Lot,
}

/// The words and the numbers of a name, without case, accents, marks or a plural's `s`.
pub(super) fn stems(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in folded(name).chars().filter(|c| !matches!(c, '\'' | '’')) {
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if last.is_alphanumeric() && last.is_numeric() == c.is_numeric() => word.push(c),
            _ => words.push(c.to_string()),
        }
        last = c;
    }
    for word in words.iter_mut().filter(|word| word.len() > 3 && word.ends_with('s') && !word.ends_with("ss")) {
        word.pop();
    }
    words
}

struct Name<'a> {
    usage: &'a Usage,
    stems: Vec<String>,
    joined: String,
}

/// Doubts each name that seems to be another's.
pub(super) fn doubt_names<'a>(usages: &'a Usages, request: &Request<'_>, findings: &mut Findings) -> Result<()> {
    let (purpose, control) = (request.purpose, request.control);
    control.check()?;
    let name = |usage: &'a Usage| {
        let stems = stems(&usage.name);
        Name { usage, joined: stems.concat(), stems }
    };
    let names: Vec<Name<'_>> = usages.all().iter().map(name).filter(|name| !name.joined.is_empty()).collect();
    let mut pairs = BTreeMap::new();
    let mut consider = |a: usize, b: usize, likeness| {
        if a != b && would_matter(usages, names[a].usage, names[b].usage, likeness) {
            let (suspect, other) = suspect_first(&names, a, b);
            pairs.entry(suspect).or_insert(other);
        }
    };
    control.check()?;
    longer_names(&names, purpose, &mut consider);
    control.check()?;
    numbered_names(&names, &mut consider);
    // The search for loops has its own doubts of the spelling in every world.
    if purpose == Purpose::Economy {
        slips(&names, control, &mut consider)?;
    }
    for (suspect, other) in pairs {
        let (suspect, other) = (names[suspect].usage, &names[other].usage.name);
        let name = &suspect.name;
        let message = format!("\"{name}\" and \"{other}\" were taken as two goods, which can hide a loop");
        let accept = match purpose {
            Purpose::Economy => format!("accept them with --allow \"odd-name:{name}\""),
            Purpose::World => "list them with --goods".to_owned(),
        };
        let hint = format!(
            "if they are one, spell them alike, and write quantities like \"10 Gold + 2 Nail\"; if not, {accept}"
        );
        let mut doubt = Diagnostic::doubt(ODD_NAME, message, hint).about(name);
        doubt.place.clone_from(&suspect.place);
        findings.add(doubt);
    }
    Ok(())
}

/// The likelier slip is the name that a table has, that has no price, and that is the longer.
fn suspect_first(names: &[Name<'_>], a: usize, b: usize) -> (usize, usize) {
    let rank =
        |at: usize| (names[at].usage.place.is_some(), !names[at].usage.is_priced(), names[at].usage.name.len(), at);
    if rank(a) > rank(b) { (a, b) } else { (b, a) }
}

/// Whether making two goods one would mend a chain of trades that is cut.
fn would_matter(usages: &Usages, a: &Usage, b: &Usage, likeness: Likeness) -> bool {
    if a.place.is_none() && b.place.is_none() || likeness < Likeness::Plain && a.meets(b) {
        return false;
    }
    if a.is_priced() && b.is_priced() {
        let may_be_one = likeness == Likeness::Lot || likeness == Likeness::Plain && a.shop != b.shop;
        return may_be_one && !(a.is_in_recipe() && b.is_in_recipe());
    }
    let one_way = |a: &Usage, b: &Usage| {
        let is_mended = a.is_consumed() && !a.is_supplied() && b.is_supplied()
            || a.is_supplied() && !a.is_consumed() && b.is_consumed();
        let is_only_priced = b.is_priced() && !b.is_in_recipe();
        match likeness {
            // `Stone`, which nothing makes, is not the `Stone Wall` that it ends up in.
            Likeness::Weak => {
                let are_loose_ends = !a.is_supplied() && !b.is_consumed() && !a.is_priced() && !b.is_priced();
                is_mended && (is_only_priced || are_loose_ends && !usages.leads_to(a, b))
            }
            Likeness::Strong => is_mended || is_only_priced && b.place.is_some() && a.is_in_recipe(),
            Likeness::Plain | Likeness::Lot => a.is_in_recipe() || is_mended,
        }
    };
    one_way(a, b) || one_way(b, a)
}

/// Names that hold another's: `3kg Iron`, `Iron ingots`, `Iron | Wood`, `Iron Sword`.
fn longer_names(names: &[Name<'_>], purpose: Purpose, consider: &mut impl FnMut(usize, usize, Likeness)) {
    let by_words: HashMap<&str, usize> = names.iter().enumerate().rev().map(|(at, name)| (&*name.joined, at)).collect();
    for (at, Name { usage, stems, joined }) in names.iter().enumerate() {
        // `Sword +1` is a sword of its own, and a group's name holds its members'.
        let is_upgrade = usage.name.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('+');
        if is_upgrade
            || stems.len() > MOST_WORDS
            || usage.name.starts_with('#')
            || usage.place.is_none() && !usage.is_in_recipe()
        {
            continue;
        }
        let offset = |words: usize| stems[..words].iter().map(String::len).sum::<usize>();
        let has_marks = || usage.place.is_some() && (usage.name.contains(ODD_MARKS) || holds_list(stems));
        for (start, end) in (0..stems.len()).flat_map(|start| (start + 1..=stems.len()).map(move |end| (start, end))) {
            let Some(&inner) = by_words.get(&joined[offset(start)..offset(end)]).filter(|_| end - start < stems.len())
            else {
                continue;
            };
            let is_measured = stems[..start].iter().chain(&stems[end..]).all(|word| words::is_measure(word));
            let is_count_only = names[inner].joined.chars().all(char::is_numeric);
            // `2Iron` is one slip from `Iron`, which the search for loops doubts in a world.
            let is_stuck =
                purpose == Purpose::World && usage.name.trim_start_matches(char::is_numeric) == names[inner].usage.name;
            if is_count_only || is_stuck {
                continue;
            }
            let is_lot = is_measured && (usage.name.ends_with([')', ']']) || end == stems.len());
            if is_lot && usage.is_priced() && names[inner].usage.is_priced() {
                consider(at, inner, Likeness::Lot);
            } else if is_measured || has_marks() {
                consider(at, inner, Likeness::Strong);
            } else {
                consider(at, inner, Likeness::Weak);
            }
        }
    }
}

/// `2 Iron 1 Wood`, `Iron and Wood`.
fn holds_list(stems: &[String]) -> bool {
    let inner = stems.get(1..stems.len().saturating_sub(1)).unwrap_or_default();
    inner.iter().any(|word| words::is_among("and or plus with", word) || word.chars().all(char::is_numeric))
}

/// `Gold 10` and `Gold 12`, unless some name of their series is a good beyond doubt, as `Belt 2` may be.
fn numbered_names(names: &[Name<'_>], consider: &mut impl FnMut(usize, usize, Likeness)) {
    let mut series = BTreeMap::<String, Vec<usize>>::new();
    for (at, Name { usage, stems, .. }) in names.iter().enumerate() {
        let ends_in_count = usage.name.rsplit_once(' ').is_some_and(|(_, last)| super::number::is_numeral(last));
        if ends_in_count || usage.name.starts_with(|c: char| c.is_numeric()) {
            let words = stems.iter().filter(|word| !word.chars().all(char::is_numeric));
            series.entry(words.map(String::as_str).collect()).or_default().push(at);
        }
    }
    let is_loose = |&at: &usize| !names[at].usage.is_priced() && names[at].usage.is_made != names[at].usage.is_used;
    for (_, alike) in series.iter().filter(|(stem, alike)| !stem.is_empty() && alike.iter().all(is_loose)) {
        let made = alike.iter().find(|&&at| names[at].usage.is_made);
        if let Some((&made, &used)) = made.zip(alike.iter().find(|&&at| names[at].usage.is_used)) {
            consider(made, used, Likeness::Strong);
        }
    }
}

/// Names that differ by accents, by the order of their words, or by one slip of the keys.
fn slips(names: &[Name<'_>], control: &Control, consider: &mut impl FnMut(usize, usize, Likeness)) -> Result<()> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut forms: Vec<(u64, usize)> = Vec::new();
    for (at, name) in names.iter().enumerate() {
        control.check_at(at)?;
        // Two names within one slip share a form with at most one letter left out.
        let letters = name.joined.char_indices().filter(|(_, c)| !c.is_numeric() && name.joined.len() <= MOST_LETTERS);
        let shorter = letters.map(|(at, c)| [&name.joined[..at], &name.joined[at + c.len_utf8()..]].concat());
        let whole = [name.joined.clone(), sorted(name), ascii_only(name)];
        forms.extend(shorter.chain(whole).map(|form| (hasher.hash_one(form), at)));
    }
    forms.sort_unstable();
    forms.dedup();
    for (done, alike) in forms.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() <= MOST_ALIKE).enumerate() {
        control.check_at(done)?;
        for (position, &(_, a)) in alike.iter().enumerate() {
            for &(_, b) in &alike[position + 1..] {
                if let Some(likeness) = slip(&names[a], &names[b]) {
                    consider(a, b, likeness);
                }
            }
        }
    }
    Ok(())
}

fn sorted(name: &Name<'_>) -> String {
    let mut stems: Vec<&str> = name.stems.iter().map(String::as_str).filter(|&word| word != "of").collect();
    stems.sort_unstable();
    stems.concat()
}

/// What a wrong encoding leaves alone: `Bl` of `Blé` and of `BlÃ©`.
fn ascii_only(name: &Name<'_>) -> String {
    name.usage.name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn slip(a: &Name<'_>, b: &Name<'_>) -> Option<Likeness> {
    let (first, second) = (&a.usage.name, &b.usage.name);
    let is_garbled = |name: &str| name.contains(['Ã', 'Â', '\u{fffd}', '?', '√']) || name.contains("â€");
    let numbers = |name: &Name<'_>| {
        name.stems.iter().filter(|word| word.starts_with(char::is_numeric)).cloned().collect::<Vec<_>>()
    };
    if first.starts_with('#') != second.starts_with('#')
        || numbers(a) != numbers(b)
        || first.contains('+') != second.contains('+')
    {
        return None;
    }
    if a.joined == b.joined || (is_garbled(first) || is_garbled(second)) && ascii_only(a) == ascii_only(b) {
        return Some(Likeness::Plain);
    }
    if sorted(a) == sorted(b) {
        return Some(Likeness::Strong);
    }
    if strsim::osa_distance(&a.joined, &b.joined) > 1 {
        return None;
    }
    // `Potion A` and `Potion B`, or `Tier I` and `Tier II`, are a series; so are codes such as `AL` and `AR`.
    let changed = |name: &Name<'_>, other: &Name<'_>| {
        name.stems.iter().filter(|word| !other.stems.contains(word)).map(|word| word.chars().count()).max()
    };
    let length = changed(a, b).max(changed(b, a)).unwrap_or(0);
    let is_code = |name: &str| name.len() < 5 && !name.contains(char::is_lowercase);
    let is_swap = strsim::levenshtein(&a.joined, &b.joined) > 1;
    match length {
        _ if length < 3 || is_code(first) && is_code(second) => None,
        _ if is_swap => Some(Likeness::Plain),
        3 => Some(Likeness::Weak),
        _ if a.joined.chars().next() != b.joined.chars().next() && a.joined.len() == b.joined.len() => {
            Some(Likeness::Weak)
        }
        _ => Some(Likeness::Strong),
    }
}
