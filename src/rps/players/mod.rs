//! The built-in players.

mod champion;
mod counter;
mod echo;
mod math;
pub(super) mod reader;

use std::sync::Arc;

use champion::Champion;
use counter::Counter;
use reader::Reader;

use super::program::LONGEST_SEQUENCE;
use super::{Fault, Move, Player, Program, Round, Rule, Setup, Variant};
use crate::{Result, Rng, Source};

/// How a built-in plays one game. It is made anew for each, so nothing can be carried over.
trait Strategy: Send {
    fn choose(&mut self, rng: &mut Rng) -> Move;

    /// Takes in a round, from its own side.
    fn observe(&mut self, round: Round);
}

/// Turns a way to make strategies into a player.
struct Fresh<F> {
    make: F,
    game: Option<(Box<dyn Strategy>, Rng)>,
}

impl<F: Fn(Variant) -> Box<dyn Strategy> + Send> Player for Fresh<F> {
    fn start(&mut self, setup: &Setup) {
        self.game = Some(((self.make)(setup.variant), Rng::new(setup.seed)));
    }

    fn play(&mut self, last: Option<Round>) -> Result<Move, Fault> {
        let (strategy, rng) = self.game.get_or_insert_with(|| ((self.make)(Variant::default()), Rng::new(0)));
        if let Some(round) = last {
            strategy.observe(round);
        }
        Ok(strategy.choose(rng))
    }
}

fn fresh(make: impl Fn(Variant) -> Box<dyn Strategy> + Send + 'static) -> Box<dyn Player> {
    Box::new(Fresh { make, game: None })
}

/// The built-in of this name, if it is one that learns as it plays.
pub(super) fn learner(name: &str) -> Option<fn() -> Box<dyn Player>> {
    Some(match name {
        "frequency" => || fresh(|variant| Box::new(Counter::frequency(variant))),
        "markov" => || fresh(|variant| Box::new(Counter::markov(variant))),
        "reader" => || {
            fresh(|variant| match variant {
                Variant::Classic => Box::new(Reader::<3>::shipped()),
                Variant::Spock => Box::new(Reader::<5>::shipped()),
            })
        },
        "champion" => || {
            fresh(|variant| match variant {
                Variant::Classic => Box::new(Champion::<3>::new()),
                Variant::Spock => Box::new(Champion::<5>::new()),
            })
        },
        _ => return None,
    })
}

/// The built-in of this name, if it is a program; an error if it is a move that the variant lacks.
pub(super) fn program(name: &str, variant: Variant) -> Result<Option<Program>> {
    let always = |play| Rule { after: Vec::new(), play };
    let any_move = || variant.moves().iter().copied().map(always);
    let replies = |reply: fn(Round, usize) -> Move| {
        variant.rounds().map(move |round| Rule { after: vec![round], play: reply(round, variant.moves().len()) })
    };
    Ok(Some(match name {
        "random" => Program::of(any_move()),
        "rock" | "paper" | "scissors" | "spock" | "lizard" => Program::of([always(variant.parse_move(name)?)]),
        "cycle" => {
            Program::of(replies(|last, moves| Move::at((last.own.index() + 1) % moves)).chain([always(Move::Rock)]))
        }
        "copy" => Program::of(replies(|last, _| last.opponent).chain(any_move())),
        "evolved" => Program::parse(&Source::new("evolved", include_str!("evolved.rps")), variant)?,
        _ => return Ok(None),
    }))
}

/// A player that follows a program.
pub(super) fn following(program: Arc<Program>) -> Box<dyn Player> {
    fresh(move |_| Box::new(Follower { program: Arc::clone(&program), recent: Vec::new() }))
}

struct Follower {
    program: Arc<Program>,
    recent: Vec<Round>,
}

impl Strategy for Follower {
    fn choose(&mut self, rng: &mut Rng) -> Move {
        self.program.play(&self.recent, rng)
    }

    fn observe(&mut self, round: Round) {
        if self.recent.len() == LONGEST_SEQUENCE {
            self.recent.remove(0);
        }
        self.recent.push(round);
    }
}
