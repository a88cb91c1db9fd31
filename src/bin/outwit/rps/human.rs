//! The player `human`: a person at the keyboard, in a match or a tournament.

use outwit::rps::{Entrant, Move, Player, Round, Setup, Variant};
use outwit::{BotLimits, ErrorKind, Fault, FaultKind, Result};

use super::keyboard::Keyboard;
use super::tell_round;
use crate::interrupt;
use crate::output::counted;

pub(super) fn is_human(player: &str) -> bool {
    player.trim().eq_ignore_ascii_case("human")
}

/// Any player, `human` too.
pub(super) fn entrant(text: &str, variant: Variant, limits: BotLimits) -> Result<Entrant> {
    if !is_human(text) {
        return Entrant::open(text, variant, limits);
    }
    Ok(Entrant::new(text, move || Ok(Box::new(Human { keyboard: Keyboard::open(variant)?, rounds: 0, score: 0 }))))
}

/// A person in a match, who sees each round when the next is due.
struct Human {
    keyboard: Keyboard,
    rounds: usize,
    score: i64,
}

impl Player for Human {
    fn start(&mut self, setup: &Setup) {
        (self.rounds, self.score) = (0, 0);
        self.keyboard.aside(&format!("A game of {} begins.", counted(setup.rounds, "round")));
    }

    fn play(&mut self, last: Option<Round>) -> Result<Move, Fault> {
        if let Some(round) = last {
            self.rounds += 1;
            self.score += i64::from(round.points());
            self.keyboard.aside(&tell_round(self.rounds, round, self.score));
        }
        match self.keyboard.read() {
            Ok(played) => played.ok_or_else(|| Fault::new(FaultKind::Exited, "the person stopped")),
            Err(error) if error.kind() == ErrorKind::Cancelled => interrupt::as_by_ctrl_c(),
            Err(error) => Err(Fault::new(FaultKind::Nonsense, error.cause())),
        }
    }
}
