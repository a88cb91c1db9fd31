//! People's games, as tables of rounds.

mod layout;

use std::str::FromStr;

use self::layout::Layout;
use super::{Round, Variant};
use crate::input::names;
use crate::input::table::Table;
use crate::{Diagnostic, Error, Result, Source};

/// The games of one file, and what to tell the user about it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The games, in the order in which they first appear.
    pub games: Vec<RecordedGame>,
    /// The column that was guessed to tell the games apart, and those that were not read.
    pub diagnostics: Vec<Diagnostic>,
}

impl Recording {
    /// As [`RecordedGame::read_all`], and names the columns that it guesses or does not read.
    ///
    /// # Errors
    /// As [`RecordedGame::read_all`].
    pub fn read(source: &Source, columns: &Columns, variant: Variant) -> Result<Self> {
        let Columns { person, opponent, .. } = columns;
        let wanted = format!("the columns {person} and {opponent} (--columns MOVE,OPPONENT[,GAME] names others)");
        let has = |header: &[String], name| header.iter().any(|column| plain(column) == plain(name));
        let table = Table::read(source, &wanted, |header| has(header, person) && has(header, opponent))?;
        let layout = Layout::find(&table, columns)?;
        let games = layout.read(&table, variant)?;
        if games.is_empty() {
            return Err(source.error("there is no round in which both players moved"));
        }
        Ok(Self { games, diagnostics: layout.guess(&table).into_iter().chain(layout.unread(&table)).collect() })
    }
}

/// One person's game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordedGame {
    /// What the `game` column calls it, or its number from 1 where there is none.
    pub name: String,
    /// The rounds in which both moved, oldest first. `own` is the person's move.
    pub rounds: Vec<Round>,
}

/// The names of a recording's columns. As text: `MOVE,OPPONENT[,GAME]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Columns {
    person: String,
    opponent: String,
    game: Option<String>,
}

impl Default for Columns {
    fn default() -> Self {
        Self { person: "move".to_owned(), opponent: "opponent_move".to_owned(), game: None }
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let given: Vec<String> = text.split(',').map(|name| name.trim().to_owned()).collect();
        match &given[..] {
            [person, opponent, game @ ..]
                if game.len() < 2 && !given.contains(&String::new()) && plain(person) != plain(opponent) =>
            {
                Ok(Self { person: person.clone(), opponent: opponent.clone(), game: game.first().cloned() })
            }
            _ => {
                Err(Error::input("expected two or three different columns, as in MOVE,OPPONENT or MOVE,OPPONENT,GAME"))
            }
        }
    }
}

/// A column's name without what people vary: `Opponent move` is `opponent_move`.
fn plain(name: &str) -> String {
    names::key(name).replace([' ', '_', '-', '.'], "")
}

impl RecordedGame {
    /// A game of these rounds, in which `own` is the person's move.
    pub fn new(name: impl Into<String>, rounds: Vec<Round>) -> Self {
        Self { name: name.into(), rounds }
    }

    /// Reads the games of a table, in the order in which they first appear; their rows may be interleaved.
    ///
    /// Where there is no `game` column, one such as `Game ID` or `participant` tells the games apart. A `round` column
    /// sets the order within a game and, where there is no `game` column, a number that comes again starts a new
    /// game. Rounds with a missed move are left out, and so are games with no other round.
    ///
    /// # Errors
    /// With the line: if a column is missing, a move is not one of `variant`, or a game has a round twice. Also if
    /// there is no round at all.
    pub fn read_all(source: &Source, columns: &Columns, variant: Variant) -> Result<Vec<Self>> {
        Recording::read(source, columns, variant).map(|recording| recording.games)
    }

    /// The game of this name or, with no name, the only one.
    ///
    /// # Errors
    /// If there is no such game, or there are several and none is named.
    pub fn pick<'a>(games: &'a [Self], name: Option<&str>) -> Result<&'a Self> {
        match (name, games) {
            (None, [only]) => Ok(only),
            (None, [first, ..]) => Err(Error::input(format!(
                "there are {} games: pick one, as in --game {}",
                games.len(),
                names::shortened(&first.name)
            ))),
            (name, _) => {
                let name = name.unwrap_or_default();
                let unknown = || Error::input(names::unknown("game", name, games.iter().map(|game| &*game.name)));
                games.iter().find(|game| names::same(&game.name, name)).ok_or_else(unknown)
            }
        }
    }

    /// An error if it has a move that the variant lacks.
    pub(super) fn check(&self, variant: Variant) -> Result<()> {
        self.rounds.iter().try_for_each(|round| variant.check(round.own.max(round.opponent)).map(drop))
    }
}
