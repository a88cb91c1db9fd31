//! The replay score: how a player would have fared against the moves that people made.

use serde::{Deserialize, Serialize};

use super::game::ask;
use super::program::automaton::{Automaton, Choices};
use super::{Entrant, Faults, Move, Player, RecordedGame, Round, Setup, Variant, float};
use crate::arena::batch;
use crate::{Control, Error, Estimate, Result, Rng};

/// Points are kept in sixtieths, so that the mean of up to five choices is a whole number.
pub(super) const WHOLE: i64 = 60;

/// A replay score.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The player's mean points a round.
    pub score: f64,
    /// The standard error of the score over games; over rounds if there is only one game.
    pub error: f64,
    /// The 95% interval of the score.
    pub interval: Estimate,
    /// How many rounds were scored.
    pub rounds: u64,
    /// In how many games.
    pub games: usize,
    /// The games lost to faults.
    pub faults: Vec<Faults>,
}

/// Shows a player each recorded history, as if it had made the opponent's moves, and scores its next move against
/// the person's. This is not live play: the person cannot react to it.
///
/// A program that has several choices scores their mean, so its result does not depend on `seed`.
///
/// # Errors
/// If there is no round, a game or the program has a move that `variant` lacks, the player cannot be started, or
/// the work is cancelled.
pub fn evaluate(
    entrant: &Entrant,
    games: &[RecordedGame],
    variant: Variant,
    seed: u64,
    control: &Control,
) -> Result<Evaluation> {
    games.iter().try_for_each(|game| game.check(variant))?;
    let games: Vec<&[Round]> = games.iter().map(|game| &game.rounds[..]).filter(|rounds| !rounds.is_empty()).collect();
    if games.is_empty() {
        return Err(Error::input("there is no round to replay"));
    }
    if let Some(automaton) = entrant.automaton(variant)? {
        return Ok(Evaluation::of(games.iter().map(|game| Total::of_program(&automaton, game)).collect()));
    }
    let shares = batch::share(0..games.len() as u64, control, |share| {
        let mut player = entrant.player()?;
        let replayed = share.map(|number| {
            let game = games[usize::try_from(number).unwrap_or(usize::MAX)];
            let setup = Setup::new(variant, u32::try_from(game.len()).unwrap_or(u32::MAX), 0);
            player.start(&setup.dealt(&mut Rng::stream(seed, number)));
            let total = Total::of_player(&mut *player, entrant.name(), variant, number, game, control);
            player.end();
            Ok((number, total?))
        });
        replayed.collect::<Result<Vec<_>>>()
    })?;
    let mut totals: Vec<_> = shares.into_iter().flatten().collect();
    totals.sort_by_key(|&(number, _)| number);
    Ok(Evaluation::of(totals.into_iter().map(|(_, total)| total).collect()))
}

/// What a player made of one game, in sixtieths.
#[derive(Debug, Clone, Default)]
pub(super) struct Total {
    rounds: u64,
    points: i64,
    squares: i64,
    fault: Option<Faults>,
}

/// The mean points of some choices against a move, in sixtieths.
pub(super) fn expected(choices: Choices, against: Move) -> i64 {
    choices.moves().map(|own| i64::from(own.points_against(against))).sum::<i64>()
        * (WHOLE / i64::from(choices.count()))
}

impl Total {
    pub(super) fn of_program(automaton: &Automaton, game: &[Round]) -> Self {
        let (mut total, mut state) = (Self::default(), 0);
        for round in game {
            total.add(expected(automaton.states[state].choices, round.own));
            state = automaton.after(state, round.flipped());
        }
        total
    }

    /// Replays game `number` to a player that has been started. A fault loses the rounds that are left.
    fn of_player(
        player: &mut dyn Player,
        name: &str,
        variant: Variant,
        number: u64,
        game: &[Round],
        control: &Control,
    ) -> Result<Self> {
        let (mut total, mut last) = (Self::default(), None);
        for (round, at) in game.iter().zip(0..) {
            control.check()?;
            match ask(player, variant, last) {
                Ok(chosen) => total.add_round(chosen.points_against(round.own)),
                Err(fault) => {
                    control.report_fault(name, &fault);
                    total.fault = Some(Faults::one(name, number, at, fault));
                    game[at as usize..].iter().for_each(|_| total.add_round(-1));
                    break;
                }
            }
            last = Some(round.flipped());
        }
        Ok(total)
    }

    pub(super) fn add_round(&mut self, points: i8) {
        self.add(WHOLE * i64::from(points));
    }

    fn add(&mut self, points: i64) {
        self.rounds += 1;
        self.points += points;
        self.squares += points * points;
    }
}

impl Evaluation {
    /// Requires at least one round.
    pub(super) fn of(totals: Vec<Total>) -> Self {
        let (games, rounds) = (totals.len(), totals.iter().map(|total| total.rounds).sum::<u64>());
        let mean = float(totals.iter().map(|total| total.points).sum::<i64>()) / float(rounds);
        // A person's rounds are not independent, so each game is one sample, weighted by its length.
        let (samples, spread) = if let [only] = &totals[..] {
            (float(rounds), (float(only.squares) - mean * float(only.points)).max(0.0))
        } else {
            let misses = totals.iter().map(|total| float(total.points) - mean * float(total.rounds));
            (float(games), misses.map(|miss| miss * miss).sum())
        };
        let error = (spread * samples / (samples - 1.0).max(1.0)).sqrt() / float(rounds) / float(WHOLE);
        let mut faults = Vec::new();
        totals.into_iter().filter_map(|total| total.fault).for_each(|fault| fault.add_to(&mut faults));
        let score = mean / float(WHOLE);
        let interval = if rounds > 1 { Estimate::around(score, error) } else { Estimate::anywhere(score, 1.0) };
        Self { score, error, interval, rounds, games, faults }
    }
}
