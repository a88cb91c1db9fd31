//! Which column of a recording holds what, and the games that its rows make.

use std::collections::{BTreeMap, HashMap};

use super::{Columns, RecordedGame, plain};
use crate::input::table::{Row, Table};
use crate::input::{names, number};
use crate::rps::{Move, Round, Variant};
use crate::{Diagnostic, Place, Result};

/// How a move that was not made is written.
const MISSED: [&str; 7] = ["", "none", "na", "n/a", "#n/a", "nan", "null"];
/// What tells games apart where there is no column `game`, the surest first. Each may end in one of [`NUMBERINGS`].
const GAME_STAND_INS: [&str; 8] = ["game", "partie", "match", "session", "participant", "subject", "person", "sujet"];
/// Without a numbering, this heading may as well say whether the two moves match.
const TOO_DOUBTFUL: &str = "match";
const NUMBERINGS: [&str; 7] = ["", "id", "number", "no", "num", "index", "name"];

/// Where the columns are.
pub(super) struct Layout {
    moves: [usize; 2],
    game: Option<usize>,
    /// Whether that column is `game` or was named by the user, so that one name is surely one game.
    is_game_certain: bool,
    round: Option<usize>,
}

/// A game being read. A round with a missed move is `None`.
struct Game {
    name: String,
    rounds: BTreeMap<u64, Option<Round>>,
}

impl Layout {
    pub(super) fn find(table: &Table<'_>, columns: &Columns) -> Result<Self> {
        let headings: Vec<_> = table.header.iter().map(|heading| plain(heading)).collect();
        let find = |name: &str| {
            let spellings = table.header.iter().map(String::as_str).filter(|column| plain(column) == plain(name));
            table.column(&spellings.collect::<Vec<_>>())
        };
        let require = |name: &str| {
            let cause = || names::unknown("column", name, table.header.iter().map(String::as_str));
            find(name)?.ok_or_else(|| table.source.error_on_line(table.header_line, cause()))
        };
        let moves = [require(&columns.person)?, require(&columns.opponent)?];
        let certain = columns.game.as_deref().map_or_else(|| find("game"), |name| require(name).map(Some))?;
        let stand_in = |word: &str| {
            let is_it = |heading: &str| {
                heading != TOO_DOUBTFUL && heading.strip_prefix(word).is_some_and(|rest| NUMBERINGS.contains(&rest))
            };
            (0..headings.len()).find(|column| !moves.contains(column) && is_it(&headings[*column]))
        };
        let game = certain.or_else(|| GAME_STAND_INS.into_iter().find_map(stand_in));
        Ok(Self { moves, game, is_game_certain: certain.is_some(), round: find("round")? })
    }

    pub(super) fn unread(&self, table: &Table<'_>) -> Option<Diagnostic> {
        let hint = "if a column tells the games apart, name it last in --columns MOVE,OPPONENT,GAME";
        table.unread(&[Some(self.moves[0]), Some(self.moves[1]), self.game, self.round], hint)
    }

    /// A note if a column that was only guessed tells games apart.
    pub(super) fn guess(&self, table: &Table<'_>) -> Option<Diagnostic> {
        let column = self.game.filter(|_| !self.is_game_certain)?;
        let mut cells = table.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        let first = cells.next()?;
        let heading = names::shortened(&table.header[column]);
        cells.any(|cell| !names::same(cell, first)).then(|| {
            Diagnostic::note("guessed-column", format!("the column \"{heading}\" is taken to tell the games apart"))
                .with_hint("if it does not, rename it, or name another last in --columns MOVE,OPPONENT,GAME")
                .at(Place::in_file(table.source.name()).on_line(table.header_line))
        })
    }

    pub(super) fn read(&self, table: &Table<'_>, variant: Variant) -> Result<Vec<RecordedGame>> {
        let mut games: Vec<Game> = Vec::new();
        // For each name, its games so far.
        let mut games_of: HashMap<String, Vec<usize>> = HashMap::new();
        let mut name = "";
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
            name = self.game.map(|column| row.cell(column)).filter(|cell| !cell.is_empty()).unwrap_or(name);
            let own_games = games_of.entry(names::key(name)).or_default();
            let current = match own_games.last().copied() {
                Some(last) if !games[last].rounds.contains_key(&number) => last,
                Some(last) if self.is_game_certain => {
                    let mend = "give each person's game its own name, or remove the repeated row";
                    let name = &games[last].name;
                    return Err(table.error(row, format!("game \"{name}\" has a round {number} already: {mend}")));
                }
                _ => {
                    let name = match (name, own_games.len()) {
                        ("", _) => (games.len() + 1).to_string(),
                        (name, 0) => name.to_owned(),
                        (name, earlier) => format!("{name} ({})", earlier + 1),
                    };
                    own_games.push(games.len());
                    games.push(Game { name, rounds: BTreeMap::new() });
                    games.len() - 1
                }
            };
            games[current].rounds.insert(number, round);
        }
        let played = |game: Game| RecordedGame::new(game.name, game.rounds.into_values().flatten().collect());
        Ok(games.into_iter().map(played).filter(|game| !game.rounds.is_empty()).collect())
    }
}

fn read_move(table: &Table<'_>, row: &Row, column: usize, variant: Variant) -> Result<Option<Move>> {
    let cell = row.cell(column);
    if MISSED.iter().any(|missed| missed.eq_ignore_ascii_case(cell)) {
        return Ok(None);
    }
    variant.parse_move(cell).map(Some).map_err(|error| table.error(row, error.cause()))
}
