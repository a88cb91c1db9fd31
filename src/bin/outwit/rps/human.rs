//! The player `human`: a person at the keyboard, in a match or a tournament.

use outwit::rps::{Entrant, Move, Player, Round, Setup, Variant};
use outwit::{ErrorKind, Fault, FaultKind, Result};

use super::keyboard::Keyboard;
use super::tell_round;
use crate::interrupt;
use crate::output::counted;

/// A person, whose lines start with `heading` where several share the keyboard.
pub(super) fn entrant(name: &str, heading: Option<String>, variant: Variant) -> Entrant {
    Entrant::new(name, move || {
        Ok(Box::new(Human { keyboard: Keyboard::open(variant)?, heading: heading.clone(), rounds: 0, score: 0 }))
    })
}

/// A person in a match, who sees each round when the next is due.
struct Human {
    keyboard: Keyboard,
    heading: Option<String>,
    rounds: usize,
    score: i64,
}

impl Human {
    fn tell(&self, text: &str) {
        match &self.heading {
            Some(heading) => self.keyboard.aside(&format!("{heading}: {text}")),
            None => self.keyboard.aside(text),
        }
    }

    fn show(&mut self, round: Round) {
        self.rounds += 1;
        self.score += i64::from(round.points());
        self.tell(&tell_round(self.rounds, round, self.score));
    }
}

impl Player for Human {
    fn start(&mut self, setup: &Setup) {
        self.rounds = 0;
        self.score = 0;
        self.tell(&format!("A game of {} begins.", counted(setup.rounds, "round")));
    }

    fn last_round(&mut self, round: Round) {
        self.show(round);
    }

    fn play(&mut self, last: Option<Round>) -> Result<Move, Fault> {
        if let Some(round) = last {
            self.show(round);
        }
        if self.heading.is_some() {
            self.tell("your move.");
        }
        match self.keyboard.read() {
            Ok(played) => played.ok_or_else(|| Fault::new(FaultKind::Exited, "the person stopped")),
            Err(error) if error.kind() == ErrorKind::Cancelled => interrupt::as_by_ctrl_c(),
            Err(error) => Err(Fault::new(FaultKind::Nonsense, error.cause())),
        }
    }
}
