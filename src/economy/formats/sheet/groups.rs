//! Groups: `#tag`, `Any Scroll` and `A or B`. Each is one more good, with a trade from each of its members.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use foldhash::HashSet;

use super::entry::{Amount, Entry, Good};
use super::findings::{Findings, UNKNOWN_GROUP};
use super::lexicon::Lexicon;
use super::role::Role;
use super::table::Table;
use super::usage::{Usage, Usages};
use super::words::Word;
use super::{Entries, Purpose, cell, likeness};
use crate::economy::TradeKind;
use crate::input::{exact, names};
use crate::{Diagnostic, Place, Result};

/// One of a group's goods, and how many of it stand for one of the group.
struct Member {
    name: String,
    needed: RBig,
    place: Place,
}

/// The goods that tables put under a tag or a category, by its key.
#[derive(Default)]
pub(super) struct Tags {
    members: BTreeMap<String, Vec<(String, Place)>>,
    /// Those of a column headed `Tag`, for which a bare name will do.
    defined: HashSet<String>,
}

fn tag_key(name: &str) -> String {
    likeness::stems(name).concat()
}

impl Tags {
    pub(super) fn add(&mut self, table: &Table<'_>, lexicon: &Lexicon) {
        let Some(items) = table.item.map(|item| &table.columns[item]) else { return };
        let is_list = !table.has_prices() && !table.has_recipes();
        for column in table.columns.iter().filter(|it| it.role == Role::Tag || it.heading.is(&[Word::Category])) {
            let mut tags = "";
            for row in &table.rows {
                // In a table of groups, a tag is written once over its members.
                tags = Some(row.cell(column.index)).filter(|own| !own.is_empty() || !is_list).unwrap_or(tags);
                let text = row.cell(items.index);
                let terms = cell::terms(text, lexicon).unwrap_or_else(|_| vec![cell::Term::new(text, None)]);
                for key in
                    tags.split([',', ';']).flat_map(|tag| tag.split(" #")).map(tag_key).filter(|key| !key.is_empty())
                {
                    let place = table.sheet.place(row.line, items.index);
                    self.members
                        .entry(key.clone())
                        .or_default()
                        .extend(terms.iter().map(|it| (it.name.to_owned(), place.clone())));
                    if column.role == Role::Tag {
                        self.defined.insert(key);
                    }
                }
            }
        }
    }

    fn members(&self, tag: &str) -> Vec<Member> {
        let member =
            |(name, place): &(String, Place)| Member { name: name.clone(), needed: RBig::ONE, place: place.clone() };
        self.members.get(&tag_key(tag)).into_iter().flatten().map(member).collect()
    }
}

struct Groups<'a> {
    tags: &'a Tags,
    lexicon: &'a Lexicon,
    usages: &'a Usages,
    /// The goods by their last word, which is what `Any Scroll` looks for.
    by_ending: BTreeMap<String, Vec<&'a str>>,
}

/// Adds the trades of each group that is used. A product that is a group is the player's choice among its members.
pub(super) fn add(
    entries: &mut Entries<'_>,
    tags: &Tags,
    usages: &Usages,
    lexicon: &Lexicon,
    findings: &mut Findings,
) -> Result<()> {
    let mut groups = Groups { tags, lexicon, usages, by_ending: BTreeMap::new() };
    if usages.all().iter().any(|usage| after_any(&usage.name).is_some()) {
        for usage in
            usages.all().iter().filter(|usage| after_any(&usage.name).is_none() && !usage.name.starts_with('#'))
        {
            groups
                .by_ending
                .entry(likeness::stems(&usage.name).pop().unwrap_or_default())
                .or_default()
                .push(&usage.name);
        }
    }
    let mut wanted: Vec<(String, Option<Place>, bool)> = Vec::new();
    let may_be_group = |name: &str| {
        !tags.members.is_empty()
            || name.starts_with('#')
            || after_any(name).is_some()
            || cell::word_for_or(name).is_some()
    };
    for usage in usages.all().iter().rev().filter(|usage| may_be_group(&usage.name)) {
        let is_product = usage.is_supplied() && usage.place.is_some();
        wanted.extend(is_product.then(|| (usage.name.clone(), usage.place.clone(), true)));
        wanted.extend(usage.is_consumed().then(|| (usage.name.clone(), usage.place.clone(), false)));
    }
    let (mut seen, mut choices) = (HashSet::default(), HashSet::default());
    let written = entries.list.len();
    while let Some((name, place, is_product)) = wanted.pop() {
        entries.request.control.check_at(seen.len())?;
        let key = lexicon.purpose.key(&name);
        if !seen.insert((key.clone(), is_product)) {
            continue;
        }
        let members = groups.members(&name, place.as_ref(), findings);
        if is_product && !members.is_empty() {
            choices.insert(key);
        }
        for Member { name: member, needed, place } in members {
            let group = Amount::of(&if is_product { choice(&name) } else { name.clone() }, RBig::ONE);
            let is_nested = member.starts_with('#') || after_any(&member).is_some();
            let own = Amount::of(&if is_product && is_nested { choice(&member) } else { member.clone() }, needed);
            wanted.extend(is_nested.then(|| (member, Some(place.clone()), is_product)));
            let (give, get) = if is_product { (group, own) } else { (own, group) };
            let name = format!("{} as {}", give.name().unwrap_or_default(), get.name().unwrap_or_default());
            entries.add(Entry { name, ..Entry::new(Some(TradeKind::As), vec![give], vec![get], place) })?;
        }
    }
    for product in entries.list[..written].iter_mut().filter(|_| !choices.is_empty()).flat_map(|entry| &mut entry.get) {
        if let Some(name) = product.name().filter(|name| choices.contains(&lexicon.purpose.key(name))) {
            product.good = Good::Named(choice(name));
        }
    }
    Ok(())
}

fn choice(group: &str) -> String {
    format!("choice of {group}")
}

/// The `Scroll` of `Any Scroll` and of `Scroll (any)`.
fn after_any(name: &str) -> Option<&str> {
    let is = |part: Option<&str>, word: &str| part.is_some_and(|part| part.eq_ignore_ascii_case(word));
    if is(name.get(..4), "any ") {
        return name.get(4..);
    }
    let start = name.len().checked_sub(6)?;
    is(name.get(start..), " (any)").then(|| &name[..start])
}

impl Groups<'_> {
    /// The members of the group of this name; none if it is an ordinary good, or a group that is not known.
    fn members(&self, name: &str, place: Option<&Place>, findings: &mut Findings) -> Vec<Member> {
        let usage = self.usages.get(name);
        let is_supplied = usage.is_some_and(Usage::is_supplied);
        let is_tag = name.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic));
        let mut members = Vec::new();
        if is_tag || !is_supplied && !self.tags.defined.is_empty() && self.tags.defined.contains(&tag_key(name)) {
            members = self.tags.members(name);
        }
        let Some(place) = place.filter(|_| members.is_empty()) else { return members };
        if let Some(choices) = cell::alternatives(name, self.lexicon) {
            let member = |choice: cell::Term<'_>| {
                let needed = choice.count.and_then(|count| exact::as_written(count).ok()).unwrap_or(RBig::ONE);
                Member { name: choice.name.to_owned(), needed, place: place.clone() }
            };
            return choices.into_iter().map(member).collect();
        }
        let kind =
            after_any(name).filter(|_| self.lexicon.purpose == Purpose::Economy || !self.lexicon.is_listed(name));
        if !is_tag && kind.is_none() && usage.is_some_and(|usage| usage.is_used && !is_supplied) {
            self.doubt_category(name, place, findings);
        }
        if !is_tag && kind.is_none() || is_supplied && usage.is_some_and(Usage::is_consumed) {
            return members;
        }
        if let Some(kind) = kind {
            members = self.of_kind(kind, place);
        }
        let found = if members.is_empty() {
            let hint = "list its goods in a table with the columns Tag and Item";
            Diagnostic::doubt(UNKNOWN_GROUP, format!("no table says which goods \"{name}\" stands for"), hint)
        } else {
            let listed = names::listed(members.iter().map(|member| member.name.clone()));
            Diagnostic::note("any-of", format!("\"{name}\" is taken to be any of {listed}"))
        };
        findings.add(found.about(name).at(place.clone()));
        members
    }

    /// Doubts an ingredient that nothing supplies, if it is no item but the category of some.
    fn doubt_category(&self, name: &str, place: &Place, findings: &mut Findings) {
        if !self.tags.members.contains_key(&tag_key(name)) {
            return;
        }
        let members = self.tags.members(name);
        if members.iter().all(|member| tag_key(&member.name) != tag_key(name)) {
            let message = format!("nothing supplies \"{name}\", which is also a category of items");
            let hint = format!("write \"Any {name}\" if any of them will do");
            findings.add(Diagnostic::doubt(UNKNOWN_GROUP, message, hint).about(name).at(place.clone()));
        }
    }

    /// The goods of a tag of this name; else those of such a category, and those whose names end so.
    fn of_kind(&self, kind: &str, place: &Place) -> Vec<Member> {
        let mut members = self.tags.members(kind);
        if self.tags.defined.contains(&tag_key(kind)) {
            return members;
        }
        let ending = likeness::stems(kind);
        let named = ending.last().and_then(|last| self.by_ending.get(last)).into_iter().flatten();
        let named = named.filter(|name| likeness::stems(name).ends_with(&ending));
        members.extend(named.map(|&name| Member { name: name.to_owned(), needed: RBig::ONE, place: place.clone() }));
        let mut seen = HashSet::default();
        members
            .retain(|member| after_any(&member.name).is_none() && seen.insert(self.lexicon.purpose.key(&member.name)));
        members
    }
}
