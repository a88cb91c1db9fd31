//! Round robins, and the selection of the best.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::duel::Duel;
use super::matches::{Pair, Tally};
use super::program::automaton::Automaton;
use super::{Entrant, Faults, Program, Rules, Scoring, float, within};
use crate::arena::batch;
use crate::{Control, Error, Estimate, Result, Rng};

pub(super) const MOST_PLAYERS: usize = 2000;
/// The most rounds in all the rules of all the programs: each may take a state of 116 bytes.
const MOST_STATES: usize = 10_000_000;

/// A round robin: a match between each two players.
///
/// It can be played at once, or cut into ranges of pairs that are played anywhere and then ranked together.
///
/// ```
/// use outwit::rps::{Entrant, Rules, Tournament, Variant};
///
/// let players = ["rock", "paper", "copy"].map(|name| Entrant::built_in(name, Variant::Classic).unwrap());
/// let tournament = Tournament::new(players.to_vec(), Rules::default(), Tournament::KEEP)?;
/// let control = outwit::Control::default();
/// let parts = vec![tournament.play_part(2..3, &control)?, tournament.play_part(0..2, &control)?];
/// assert_eq!(tournament.rank(parts)?, tournament.play(&control)?);
/// assert_eq!(tournament.play(&control)?.kept, ["paper"]);
/// # Ok::<(), outwit::Error>(())
/// ```
pub struct Tournament {
    entrants: Vec<Entrant>,
    automata: Vec<Option<Automaton>>,
    rules: Rules,
    keep: f64,
}

/// The scores of a range of a tournament's pairs. Its serialised form is for passing between processes of one
/// release, not for storing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TournamentPart {
    rules: Rules,
    first: u64,
    pairs: Vec<Pair>,
}

/// The result of a tournament.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The players, best first; ties go by the order given.
    pub ranking: Vec<Standing>,
    /// The names of the best, who are selected.
    pub kept: Vec<String>,
    /// `matrix[i][j]`: the mean points a game of the `i`th of the ranking against the `j`th.
    pub matrix: Vec<Vec<f64>>,
    /// The terms, with the scoring that was used.
    #[serde(flatten)]
    pub rules: Rules,
    /// The games lost to faults.
    pub faults: Vec<Faults>,
}

/// One player's place in a tournament.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub player: String,
    /// Its place among the players as they were given, from 0.
    pub index: usize,
    /// Its mean points a game.
    pub score: f64,
    /// The 95% interval of the score, against these opponents.
    pub interval: Estimate,
}

impl Tournament {
    /// The percentage that the brief keeps.
    pub const KEEP: f64 = 10.0;

    /// A tournament that selects the best `keep` percent, rounded up.
    ///
    /// # Errors
    /// If there are not 2 to 2000 players, their rules hold over 10^7 rounds in all, `keep` is not from 0 to 100,
    /// or [`play_match`](super::play_match) would refuse the rules or a player.
    pub fn new(entrants: Vec<Entrant>, rules: Rules, keep: f64) -> Result<Self> {
        rules.check()?;
        within("the number of players", entrants.len(), 2..=MOST_PLAYERS)?;
        within("--keep", keep, 0.0..=100.0)?;
        let sizes = entrants.iter().filter_map(Entrant::as_program).flat_map(Program::rules);
        within("the number of rounds in all rules", sizes.map(|rule| rule.after.len()).sum(), 0..=MOST_STATES)?;
        let automata = entrants.iter().map(|entrant| rules.admit(entrant)).collect::<Result<_>>()?;
        Ok(Self { entrants, automata, rules, keep })
    }

    /// How many pairs there are.
    #[must_use]
    pub fn pairs(&self) -> u64 {
        let players = self.entrants.len() as u64;
        players * (players - 1) / 2
    }

    /// Plays every pair, and ranks the players.
    ///
    /// # Errors
    /// If a player cannot be started, or the work is cancelled.
    pub fn play(&self, control: &Control) -> Result<Standings> {
        self.rank(vec![self.play_part(0..self.pairs(), control)?])
    }

    /// Plays some of the pairs, numbered from 0. Each match has players of its own.
    ///
    /// # Errors
    /// If the range passes the last pair, a player cannot be started, or the work is cancelled.
    pub fn play_part(&self, pairs: Range<u64>, control: &Control) -> Result<TournamentPart> {
        within("the end of the range of pairs", pairs.end, pairs.start.min(self.pairs())..=self.pairs())?;
        let shares = batch::share(pairs.clone(), control, |share| {
            let mut duel = Duel::default();
            share.map(|pair| Ok((pair, self.play_pair(pair, &mut duel, control)?))).collect::<Result<Vec<_>>>()
        })?;
        let mut played: Vec<_> = shares.into_iter().flatten().collect();
        played.sort_by_key(|&(number, _)| number);
        let scores = played.into_iter().map(|(_, pair)| pair).collect();
        Ok(TournamentPart { rules: self.rules, first: pairs.start, pairs: scores })
    }

    fn play_pair(&self, pair: u64, duel: &mut Duel, control: &Control) -> Result<Pair> {
        let [a, b] = seats(pair);
        let own_rules = || Rules { seed: Rng::stream(self.rules.seed, pair).bits(), ..self.rules };
        let games = 0..self.rules.games;
        let tally = if let (Some(left), Some(right)) = (&self.automata[a], &self.automata[b]) {
            duel.build(left, right);
            if self.rules.solves(duel) {
                return Pair::solved(duel, &self.rules, control);
            }
            // About 10,000 rounds pass between two checks.
            let stride = u64::from(10_000 / self.rules.rounds).next_power_of_two();
            Tally::sample(
                duel,
                &own_rules(),
                games.take_while(|game| game & (stride - 1) != 0 || control.check().is_ok()),
                |_, _| {},
            )
        } else {
            Tally::play([&self.entrants[a], &self.entrants[b]], &own_rules(), games, |_, _| {}, control)?
        };
        tally.whole(self.rules.games).map(Pair::from)
    }

    /// Ranks the players from parts given in any order. Ensures the very result of [`play`](Self::play).
    ///
    /// # Errors
    /// Unless the parts hold each pair once, played on this tournament's terms.
    pub fn rank(&self, mut parts: Vec<TournamentPart>) -> Result<Standings> {
        parts.sort_by_key(|part| (part.first, part.pairs.len()));
        let follows = |end, part: &TournamentPart| {
            (part.first == end && part.rules == self.rules).then(|| end + part.pairs.len() as u64)
        };
        if parts.iter().try_fold(0, follows) != Some(self.pairs()) {
            return Err(Error::input("the parts must hold each pair of this tournament once"));
        }
        let count = self.entrants.len();
        let (mut matrix, mut variances) = (vec![vec![0.0; count]; count], vec![0.0; count]);
        let (mut faults, mut solved) = (Vec::new(), 0);
        for (pair, number) in parts.into_iter().flat_map(|part| part.pairs).zip(0..) {
            let [a, b] = seats(number);
            // Subtracted, since negating 0 would give −0.
            (matrix[a][b], matrix[b][a]) = (pair.score, 0.0 - pair.score);
            variances[a] += pair.variance;
            variances[b] += pair.variance;
            solved += u64::from(pair.is_exact);
            pair.faults.into_iter().for_each(|more| more.add_to(&mut faults));
        }
        let opponents = float(count - 1);
        let scores: Vec<f64> = matrix.iter().map(|row| row.iter().sum::<f64>() / opponents).collect();
        let order = best_first(&scores);
        let standing = |&index: &usize| Standing {
            player: self.entrants[index].name().to_owned(),
            index,
            score: scores[index],
            interval: self.rules.interval(scores[index], variances[index].sqrt() / opponents, solved == self.pairs()),
        };
        let ranking: Vec<Standing> = order.iter().map(standing).collect();
        let scoring = match solved {
            0 => Scoring::Sampled,
            all if all == self.pairs() => Scoring::Exact,
            _ => Scoring::Mixed,
        };
        Ok(Standings {
            kept: ranking[..kept_count(count, self.keep)].iter().map(|standing| standing.player.clone()).collect(),
            ranking,
            matrix: order.iter().map(|&a| order.iter().map(|&b| matrix[a][b]).collect()).collect(),
            rules: Rules { scoring, ..self.rules },
            faults,
        })
    }
}

/// The brief's `darwin`: the best `keep` percent of the programs, rounded up, after a round robin; best first.
///
/// # Errors
/// As [`Tournament::new`], or if the work is cancelled.
pub fn select(programs: &[Program], rules: &Rules, keep: f64, control: &Control) -> Result<Vec<Program>> {
    let standings = round_robin(programs, rules, keep, control)?;
    Ok(standings.ranking[..standings.kept.len()].iter().map(|standing| programs[standing.index].clone()).collect())
}

pub(super) fn round_robin(programs: &[Program], rules: &Rules, keep: f64, control: &Control) -> Result<Standings> {
    let entrants = programs.iter().map(|program| Entrant::program("a program", program.clone())).collect();
    Tournament::new(entrants, *rules, keep)?.play(control)
}

/// The two players of a pair, in the order (0, 1), (0, 2), (1, 2), (0, 3)…
fn seats(pair: u64) -> [usize; 2] {
    let second = (8 * pair + 1).isqrt().div_ceil(2);
    [pair - second * (second - 1) / 2, second].map(|seat| usize::try_from(seat).expect("there are few players"))
}

/// The places of the scores, highest first. Those that differ only by rounding are ties, and keep their order.
pub(super) fn best_first(scores: &[f64]) -> Vec<usize> {
    let rounded = |index: usize| (scores[index] * 1e11).round() + 0.0;
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| rounded(b).total_cmp(&rounded(a)));
    order
}

/// `percent` of `count`, rounded up. 1.1% of 1000 is 11, though the float is a little more.
pub(super) fn kept_count(count: usize, percent: f64) -> usize {
    (0..count).take_while(|&kept| float(kept * 100) < percent * float(count) * (1.0 - 1e-12)).count()
}
