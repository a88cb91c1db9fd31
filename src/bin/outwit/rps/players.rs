//! Players as the command line names them: `[LABEL=]PLAYER`.

use std::path::Path;

use outwit::rps::{Entrant, Variant};
use outwit::{BotLimits, Error, Result};

use super::human;
use crate::output;

/// The label, if there is one, and the player. A command or a file's name may hold `=` too.
fn split(text: &str) -> (Option<&str>, &str) {
    match text.split_once('=').filter(|_| !text.starts_with("exec:") && !Path::new(text).exists()) {
        Some((label, player)) => (Some(label.trim()).filter(|label| !label.is_empty()), player.trim()),
        None => (None, text),
    }
}

pub(super) fn is_human(text: &str) -> bool {
    split(text).1.trim().eq_ignore_ascii_case("human")
}

/// Any player but a person.
pub(super) fn open(text: &str, variant: Variant, limits: BotLimits) -> Result<Entrant> {
    let (label, player) = split(text);
    let entrant = Entrant::open(player, variant, limits)?;
    entrant.warning().into_iter().for_each(output::warning);
    Ok(entrant.named(label.unwrap_or(player)))
}

/// Any players, people too. A lone person is "you"; of several, each is told by name.
pub(super) fn open_all(players: &[String], variant: Variant, limits: BotLimits) -> Result<Vec<Entrant>> {
    let names = shown_names(players);
    let is_shared = |label: &&str| names.iter().filter(|name| name == label).count() > 1;
    if let Some(label) = players.iter().filter_map(|text| split(text).0).find(is_shared) {
        return Err(Error::input(format!("several players are named \"{label}\": give each a label of its own")));
    }
    let are_several = players.iter().filter(|player| is_human(player)).count() > 1;
    let entrant = |(text, shown): (&String, String)| {
        if !is_human(text) {
            return open(text, variant, limits);
        }
        let (label, player) = split(text);
        Ok(human::entrant(label.unwrap_or(player), are_several.then_some(shown), variant))
    };
    players.iter().zip(names).map(entrant).collect()
}

/// What text calls each player. Several people without labels are numbered.
pub(super) fn shown_names(players: &[String]) -> Vec<String> {
    let is_nameless = |text: &str| is_human(text) && split(text).0.is_none();
    let are_several = players.iter().filter(|player| is_nameless(player)).count() > 1;
    let (mut names, mut people) = (Vec::new(), 0);
    for text in players {
        let (label, player) = split(text);
        if are_several && is_nameless(text) {
            people += 1;
            names.push(format!("{player} {people}"));
        } else {
            names.push(label.unwrap_or(player).to_owned());
        }
    }
    names
}
