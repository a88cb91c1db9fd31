//! Position files: one position in TOML or JSON, or a batch in JSON Lines.

use serde::de::IgnoredAny;

use super::read::{self, Placed};
use super::{Card, Deck, Player, Position};
use crate::input::document::{self, Node};
use crate::{Result, Source};

/// A card to build, and the position in which to build it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The card or stage.
    pub build: Card,
    /// The player and the neighbours.
    pub position: Position,
}

impl Query {
    /// Reads a position file, in TOML or JSON.
    ///
    /// ```
    /// use outwit::wonders::{Deck, Method, Query, cost};
    /// let file = outwit::Source::new("position.toml", "build = 'Baths'\nleft.produces = 'stone'");
    /// let query = Query::parse(&file, Deck::base())?;
    /// assert_eq!(cost(&query.position, &query.build, Method::Exact).cost, Some(2));
    /// # Ok::<(), outwit::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Position::parse`]; and if it has no `build`.
    pub fn parse(source: &Source, deck: &Deck) -> Result<Self> {
        Self::read(&document::parse(source)?, deck)
    }

    /// Reads each line of a batch in turn, or the one position of any other file. A batch is named `.jsonl` or
    /// `.ndjson`, or starts with a line of JSON that is whole and not the last. Errors are those of [`Query::parse`].
    pub fn parse_all<'a>(source: &'a Source, deck: &'a Deck) -> impl Iterator<Item = Result<Self>> + 'a {
        let is_batch = is_batch(source);
        let batch = lines(source).take_while(move |_| is_batch);
        let single = (!is_batch).then(|| Self::parse(source, deck));
        batch.map(move |line| Self::read(&document::parse_json(source, line)?, deck)).chain(single)
    }

    fn read(root: &Node<'_>, deck: &Deck) -> Result<Self> {
        let (build, position) = read_both(root, deck)?;
        let build = build.ok_or_else(|| root.error("the key \"build\" is missing: name the card to build"))?;
        Ok(Self { build, position })
    }
}

impl Position {
    /// Reads a position file, in TOML or JSON, which need not say what to build.
    ///
    /// # Errors
    /// If it is malformed or over a limit, names what the deck lacks, or has more stages built than there are.
    pub fn parse(source: &Source, deck: &Deck) -> Result<Self> {
        if lines(source).nth(1).is_some() && is_batch(source) {
            return Err(source.error("this is a batch of positions: give just one"));
        }
        read_both(&document::parse(source)?, deck).map(|(_, position)| position)
    }
}

fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text().lines().filter(|line| !line.trim().is_empty())
}

fn is_batch(source: &Source) -> bool {
    let mut lines = lines(source);
    let is_whole = |line: &str| line.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(line).is_ok();
    lines.next().is_some_and(|first| {
        matches!(source.extension().as_str(), "jsonl" | "ndjson") || (lines.next().is_some() && is_whole(first))
    })
}

fn read_both(root: &Node<'_>, deck: &Deck) -> Result<(Option<Card>, Position)> {
    let fields = root.fields(&["build", "player", "left", "right"])?;
    let build = fields.get("build").map(|node| read::card_or_name(deck, node)).transpose()?;
    let player = |seat| fields.get(seat).map_or_else(|| Ok(Player::default()), |node| read::player(deck, node));
    Ok((build, Position::new(player("player")?, player("left")?, player("right")?).at(root)?))
}
