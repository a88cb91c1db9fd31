//! Moves, rounds and the two variants of the game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::input::names;
use crate::{Error, Result, Rng};

/// What a player shows. They stand in a circle: each beats the one before it and, among five, the third before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    /// Beats scissors and lizard.
    Rock,
    /// Beats rock and spock.
    Paper,
    /// Beats paper and lizard.
    Scissors,
    /// Beats scissors and rock.
    Spock,
    /// Beats spock and paper.
    Lizard,
}

const MOVES: [Move; 5] = [Move::Rock, Move::Paper, Move::Scissors, Move::Spock, Move::Lizard];

/// The ways to write each move: its name, its key, then the French.
const SPELLINGS: [&[&str]; 5] = [
    &["rock", "r", "pierre"],
    &["paper", "p", "papier", "feuille"],
    &["scissors", "s", "ciseaux"],
    &["spock", "k"],
    &["lizard", "l", "lezard", "lézard"],
];

impl Move {
    /// The name in lower case, as it is always written.
    #[must_use]
    pub const fn name(self) -> &'static str {
        SPELLINGS[self.index()][0]
    }

    /// The letter that stands for it: its initial, and `k` for spock.
    #[must_use]
    pub const fn key(self) -> &'static str {
        SPELLINGS[self.index()][1]
    }

    /// Every way to write it, in lower case: its name, its key, and its names in French.
    #[must_use]
    pub const fn spellings(self) -> &'static [&'static str] {
        SPELLINGS[self.index()]
    }

    /// +1 if this move beats `other`, −1 if it loses, 0 if they are the same.
    ///
    /// ```
    /// use outwit::rps::Move;
    /// assert_eq!(Move::Lizard.points_against(Move::Spock), 1);
    /// ```
    #[must_use]
    pub const fn points_against(self, other: Self) -> i8 {
        [0, 1, -1, 1, -1][(self.index() + 5 - other.index()) % 5]
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Requires an index below 5.
    pub(crate) const fn at(index: usize) -> Self {
        MOVES[index]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which moves there are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// Rock, paper and scissors.
    #[default]
    Classic,
    /// Those, spock and lizard.
    Spock,
}

impl Variant {
    /// Its moves, each of which beats the one before.
    #[must_use]
    pub fn moves(self) -> &'static [Move] {
        match self {
            Self::Classic => &MOVES[..3],
            Self::Spock => &MOVES,
        }
    }

    /// Reads a move in any case: its name, its key or its French name.
    ///
    /// # Errors
    /// If that is no move of this variant.
    pub fn parse_move(self, text: &str) -> Result<Move> {
        let find = |word: &str| SPELLINGS.iter().position(|spellings| spellings.contains(&word));
        if let Some(index) = find(text).or_else(|| find(&names::key(text))) {
            return self.check(Move::at(index));
        }
        // Every letter is one slip away from every key, so keys are not suggested.
        let words = SPELLINGS[..self.moves().len()].iter().copied().flatten().copied().filter(|word| word.len() > 1);
        Err(Error::input(match names::closest(text, words) {
            Some(word) => names::unknown("move", text, [word]),
            None => names::unknown("move", text, self.moves().iter().map(|known| known.name())),
        }))
    }

    /// Reads a round written `own,opponent`.
    ///
    /// # Errors
    /// If that is not two moves of this variant.
    pub fn parse_round(self, text: &str) -> Result<Round> {
        let (own, opponent) = text.split_once(',').filter(|(_, rest)| !rest.contains(',')).ok_or_else(|| {
            let text = names::shortened(text);
            Error::input(format!("\"{text}\" is not a round: write two moves and a comma, as in rock,paper"))
        })?;
        Ok(Round { own: self.parse_move(own)?, opponent: self.parse_move(opponent)? })
    }

    pub(crate) fn check(self, played: Move) -> Result<Move> {
        if played.index() >= self.moves().len() {
            return Err(Error::input(format!("{played} is not a move of the classic game: use --variant spock")));
        }
        Ok(played)
    }

    pub(crate) fn random_move(self, rng: &mut Rng) -> Move {
        Move::at(rng.index(self.moves().len()))
    }

    pub(crate) fn random_round(self, rng: &mut Rng) -> Round {
        Round { own: self.random_move(rng), opponent: self.random_move(rng) }
    }

    /// Every round that can be played, in the order of [`Round::index`].
    pub(crate) fn rounds(self) -> impl Iterator<Item = Round> {
        self.moves().iter().flat_map(move |&own| self.moves().iter().map(move |&opponent| Round { own, opponent }))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Classic => "classic",
            Self::Spock => "spock",
        })
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match names::key(text).as_str() {
            "classic" => Ok(Self::Classic),
            "spock" => Ok(Self::Spock),
            _ => Err(Error::input(names::unknown("variant", text, ["classic", "spock"]))),
        }
    }
}

/// A round as one of its two players saw it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Round {
    /// That player's move.
    pub own: Move,
    /// The other's move.
    pub opponent: Move,
}

impl Round {
    /// The same round as the other player saw it.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { own: self.opponent, opponent: self.own }
    }

    /// +1 for a win, 0 for a draw, −1 for a loss.
    #[must_use]
    pub const fn points(self) -> i8 {
        self.own.points_against(self.opponent)
    }

    /// Its number among the rounds of a variant of so many moves.
    pub(crate) const fn index(self, moves: usize) -> usize {
        self.own.index() * moves + self.opponent.index()
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.own, self.opponent)
    }
}

#[cfg(test)]
mod tests {
    use super::Move::{Lizard, Paper, Rock, Scissors, Spock};
    use super::*;

    #[test]
    fn each_move_beats_the_two_that_the_brief_lists() {
        let beats = [
            (Lizard, [Spock, Paper]),
            (Spock, [Scissors, Rock]),
            (Rock, [Lizard, Scissors]),
            (Paper, [Spock, Rock]),
            (Scissors, [Lizard, Paper]),
        ];
        for (winner, losers) in beats {
            assert_eq!(winner.points_against(winner), 0);
            for loser in losers {
                assert_eq!((winner.points_against(loser), loser.points_against(winner)), (1, -1));
            }
        }
    }

    #[test]
    fn moves_are_read_as_people_write_them() {
        let spelled = [("S", Scissors), (" Pierre", Rock), ("FEUILLE", Paper), ("LE\u{301}ZARD", Lizard), ("k", Spock)];
        for (text, expected) in spelled {
            assert_eq!(Variant::Spock.parse_move(text), Ok(expected));
        }
        let cause = |text| Variant::Classic.parse_move(text).unwrap_err().to_string();
        assert_eq!(cause("ciseau"), r#"unknown move "ciseau": did you mean "ciseaux"?"#);
        assert_eq!(cause("F"), r#"unknown move "F": expected one of rock, paper, scissors"#);
        assert!(cause("lizard").contains("--variant spock"));
    }
}
