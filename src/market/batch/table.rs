//! One thread's game and strategies, used again for game after game.

use super::{Batch, Deal};
use crate::market::game::{Event, Game};
use crate::market::strategy::Strategy;
use crate::market::strategy::random::Random;
use crate::{Result, Rng};

/// How many turns of `random` pass between two questions to the caller.
const TURNS_BETWEEN_CHECKS: u64 = 1 << 14;

pub(super) struct Table<'a> {
    batch: &'a Batch,
    game: Game,
    /// For each entrant. `random` has none: it is called directly, so that it is compiled into the loop.
    strategies: Vec<Option<Box<dyn Strategy>>>,
    /// For each seat of the game under way, its stream and the entrant to ask, unless it is `random`.
    seats: Vec<(Rng, Option<usize>)>,
}

impl<'a> Table<'a> {
    pub(super) fn new(batch: &'a Batch) -> Result<Self> {
        let strategies =
            batch.entrants.iter().map(|player| (!player.is_random()).then(|| player.strategy(&batch.preparation)));
        let strategies = strategies.map(Option::transpose).collect::<Result<_>>()?;
        Ok(Self { batch, game: batch.opening.clone(), strategies, seats: Vec::new() })
    }

    /// The last game played, as it ended.
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// Sets a game up, and returns the entrant of each seat.
    fn deal(&mut self, number: u64) -> Vec<usize> {
        let Deal { seating, mut rng } = self.batch.deal(number);
        let seat = |&entrant: &usize| (Rng::new(rng.bits()), self.strategies[entrant].as_ref().map(|_| entrant));
        self.seats.clear();
        self.seats.extend(seating.iter().map(seat));
        self.game.reset_to(&self.batch.opening, rng);
        seating
    }

    /// Plays a game, unless `check` fails meanwhile, and returns the entrant of each seat.
    pub(super) fn play(
        &mut self,
        number: u64,
        observe: &mut impl FnMut(&Game, Event<'_>),
        check: impl Fn() -> Result<()>,
    ) -> Result<Vec<usize>> {
        let seating = self.deal(number);
        let Self { batch, game, strategies, seats } = self;
        for (seat, &entrant) in seating.iter().enumerate() {
            if let Some(strategy) = &mut strategies[entrant] {
                strategy.start(game.view(seat), &mut seats[seat].0)?;
            }
        }

        if game.rules().has_scarcity() {
            play_turns::<true>(game, seats, strategies, observe, &check)?;
        } else {
            play_turns::<false>(game, seats, strategies, observe, &check)?;
        }
        for &entrant in &seating {
            if let Some(strategy) = &mut strategies[entrant] {
                strategy.end(&|| game.ending(&batch.labels(&seating)));
            }
        }
        check().map(|()| seating)
    }
}

/// The turn loop. It is compiled twice, so that the games below level 3 do not pay for the rules above.
#[inline(never)]
fn play_turns<const HAS_SCARCITY: bool>(
    game: &mut Game,
    seats: &mut [(Rng, Option<usize>)],
    strategies: &mut [Option<Box<dyn Strategy>>],
    observe: &mut impl FnMut(&Game, Event<'_>),
    check: &impl Fn() -> Result<()>,
) -> Result<()> {
    let rules = game.rules();
    assert!(rules.has_scarcity() == HAS_SCARCITY);
    loop {
        for _ in 0..TURNS_BETWEEN_CHECKS {
            let Some(turn) = game.begin_turn(rules, observe) else { return Ok(()) };
            let (rng, entrant) = &mut seats[turn.seat()];
            if let Some(strategy) = entrant.and_then(|entrant| strategies[entrant].as_mut()) {
                check()?;
                let action = strategy.decide(turn.view(), rng);
                turn.play(action, observe);
            } else {
                Random::play(turn, rng, observe);
            }
        }
        check()?;
    }
}
