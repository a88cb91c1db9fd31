//! What there is to say about the recipes that were not read as plain trades, counted by type.

use std::collections::BTreeMap;

use crate::economy::formats::minecraft::recipe::Tag;
use crate::input::counts::{counted, grouped};
use crate::input::names::listed;
use crate::{Diagnostic, Place};

/// Recipes by a type, of recipe or of condition.
#[derive(Default)]
pub(super) struct Tally<'p>(BTreeMap<&'p str, Counted<'p>>);

struct Counted<'p> {
    count: usize,
    first: &'p Place,
    /// Why the first was not read.
    reason: &'p str,
}

impl<'p> Tally<'p> {
    pub(super) fn add(&mut self, kind: &'p str, place: &'p Place, reason: &'p str) {
        self.0.entry(kind).or_insert(Counted { count: 0, first: place, reason }).count += 1;
    }

    /// One note for all types: `what` is given the count, as "3 recipes".
    fn note(&self, code: &str, what: impl Fn(String) -> String) -> Option<Diagnostic> {
        let total = self.0.values().map(|kind| kind.count).sum::<usize>();
        let kinds = listed(self.0.iter().map(|(name, kind)| format!("{name} ({})", grouped(kind.count))));
        (total > 0).then(|| Diagnostic::note(code, format!("{}: {kinds}", what(counted(total, "recipe")))))
    }
}

#[derive(Default)]
pub(super) struct Remarks<'p> {
    pub(super) unread: Tally<'p>,
    pub(super) by_shape: Tally<'p>,
    pub(super) nothing_new: Tally<'p>,
    pub(super) unknown_conditions: Tally<'p>,
    /// By the reason why they do not exist.
    pub(super) absent: Tally<'p>,
}

impl Remarks<'_> {
    pub(super) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for (&kind, Counted { count, first, reason }) in &self.unread.0 {
            let message =
                format!("{} of type {kind} could not be read; in this one, {reason}", counted(*count, "recipe"));
            let hint = format!("write them in a sheet, or pass --allow unread-recipes:{kind} if they can make no loop");
            diagnostics.push(Diagnostic::doubt("unread-recipes", message, hint).about(kind).at((*first).clone()));
        }
        // A note for each mod names every type, and keeps a large modpack's notes few.
        let mut by_mod: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (kind, Counted { count, .. }) in &self.by_shape.0 {
            by_mod.entry(kind.split(':').next().unwrap_or(kind)).or_default().push(format!("{kind} ({count})"));
        }
        for (name, kinds) in by_mod {
            let message = format!("these types of recipe were read by their shape: {}", kinds.join(", "));
            diagnostics.push(Diagnostic::note("read-by-shape", message).about(name));
        }
        diagnostics.extend(self.nothing_new.note("special-recipes", |recipes| {
            format!("left out {recipes} that make nothing new, such as dyeing and repairs")
        }));
        diagnostics.extend(self.unknown_conditions.note("unknown-condition", |recipes| {
            format!("counted {recipes} under a condition that could not be tested")
        }));
        diagnostics
            .extend(self.absent.note("absent-recipes", |recipes| format!("left out {recipes} that cannot be made")));
        diagnostics
    }
}

pub(super) fn unknown_group(tag: &Tag, place: Place) -> Diagnostic {
    let name = tag.name();
    let message = format!("no file defines the tag {name}, which this recipe needs");
    let hint = "add the jar or the pack that defines it (the game's, the loader's or a mod's)";
    Diagnostic::doubt("unknown-group", message, hint).about(name).at(place)
}
