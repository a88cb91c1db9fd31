//! People's games, as tables of rounds.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use super::{Move, Round, Variant};
use crate::input::table::{Row, Table};
use crate::input::{names, number};
use crate::{Error, Result, Source};

/// How a move that was not made is written.
const MISSED: [&str; 7] = ["", "none", "na", "n/a", "#n/a", "nan", "null"];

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
    /// A `round` column sets the order within a game and, where there is no `game` column, a number that comes
    /// again starts a new game. Rounds with a missed move are left out, and so are games with no other round.
    ///
    /// # Errors
    /// With the line: if a column is missing, a move is not one of `variant`, or a game has a round twice. Also if
    /// there is no round at all.
    pub fn read_all(source: &Source, columns: &Columns, variant: Variant) -> Result<Vec<Self>> {
        let Columns { person, opponent, game } = columns;
        let wanted = format!("the columns {person} and {opponent} (--columns MOVE,OPPONENT[,GAME] names others)");
        let has = |header: &[String], name| header.iter().any(|column| plain(column) == plain(name));
        let table = Table::read(source, &wanted, |header| has(header, person) && has(header, opponent))?;
        let find = |name: &str| {
            let spellings = table.header.iter().map(String::as_str).filter(|column| plain(column) == plain(name));
            table.column(&spellings.collect::<Vec<_>>())
        };
        let require = |name: &str| {
            let cause = || names::unknown("column", name, table.header.iter().map(String::as_str));
            find(name)?.ok_or_else(|| source.error_on_line(table.header_line, cause()))
        };
        let layout = Layout {
            moves: [require(person)?, require(opponent)?],
            game: game.as_deref().map_or_else(|| find("game"), |name| require(name).map(Some))?,
            round: find("round")?,
        };
        let games = layout.read(&table, variant)?;
        if games.is_empty() {
            return Err(source.error("there is no round in which both players moved"));
        }
        Ok(games)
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

/// Where the columns are.
struct Layout {
    moves: [usize; 2],
    game: Option<usize>,
    round: Option<usize>,
}

impl Layout {
    fn read(&self, table: &Table<'_>, variant: Variant) -> Result<Vec<RecordedGame>> {
        let mut games: Vec<(String, BTreeMap<u64, Option<Round>>)> = Vec::new();
        let (mut places, mut current) = (HashMap::new(), 0);
        for row in &table.rows {
            let [own, opponent] = self.moves.map(|column| read_move(table, row, column, variant));
            let round = own?.zip(opponent?).map(|(own, opponent)| Round { own, opponent });
            let number = match self.round.map(|column| number::whole(row.cell(column), u64::MAX)) {
                None => row.line as u64,
                Some(Ok(number)) => number,
                // A note or a total under the table.
                Some(Err(_)) if round.is_none() => continue,
                Some(Err(cause)) => return Err(table.error(row, format!("in the column \"round\", {cause}"))),
            };
            // An empty cell continues the game above, as merged cells are saved.
            match self.game.map(|column| row.cell(column)).filter(|name| !name.is_empty()) {
                Some(name) => {
                    current = *places.entry(names::key(name)).or_insert(games.len());
                    if current == games.len() {
                        games.push((name.to_owned(), BTreeMap::new()));
                    }
                }
                None if games.is_empty() || self.game.is_none() && games[current].1.contains_key(&number) => {
                    current = games.len();
                    games.push(((current + 1).to_string(), BTreeMap::new()));
                }
                None => {}
            }
            let (name, rounds) = &mut games[current];
            if rounds.insert(number, round).is_some() {
                let mend = "give each person's game its own name, or remove the repeated row";
                return Err(table.error(row, format!("game \"{name}\" has a round {number} already: {mend}")));
            }
        }
        let games = games.into_iter().map(|(name, rounds)| (name, rounds.into_values().flatten().collect()));
        Ok(games.map(|(name, rounds)| RecordedGame { name, rounds }).filter(|game| !game.rounds.is_empty()).collect())
    }
}

fn read_move(table: &Table<'_>, row: &Row, column: usize, variant: Variant) -> Result<Option<Move>> {
    let cell = row.cell(column);
    if MISSED.iter().any(|missed| missed.eq_ignore_ascii_case(cell)) {
        return Ok(None);
    }
    variant.parse_move(cell).map(Some).map_err(|error| table.error(row, error.cause()))
}
