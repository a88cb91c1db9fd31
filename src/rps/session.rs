//! A person's game against a player, a round at a time.

use serde::Serialize;

use super::game::ask;
use super::habits::habits;
use super::{Entrant, Fault, Habit, MOST_ROUNDS, Move, Player, Round, Setup, within};
use crate::{Error, Result, Rng};

/// A game in which the machine's move is always fixed before the person's is given.
///
/// ```
/// use outwit::rps::{Entrant, Move, Session, Setup, Variant};
///
/// let reader = Entrant::built_in("reader", Variant::Classic)?;
/// let mut session = Session::new(&reader, Setup::new(Variant::Classic, 30, 7))?;
/// while !session.is_over() {
///     session.play(Move::Rock)?;
/// }
/// assert!(session.summary().score < -20);
/// # Ok::<(), outwit::Error>(())
/// ```
pub struct Session {
    against: String,
    setup: Setup,
    player: Box<dyn Player>,
    /// The machine's move for the next round, while there is one.
    sealed: Option<Move>,
    fault: Option<Fault>,
    rounds: Vec<Round>,
    score: i64,
}

/// How a person's game went, from their side.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Whom they played.
    pub against: String,
    /// Their wins less their losses.
    pub score: i64,
    /// The rounds that they won.
    pub wins: usize,
    /// The rounds that were drawn.
    pub draws: usize,
    /// The rounds that they lost.
    pub losses: usize,
    /// Every round; `own` is their move.
    pub rounds: Vec<Round>,
    /// What gave them away, the clearest first.
    pub habits: Vec<Habit>,
    /// The seed of the game.
    pub seed: u64,
    /// What made the machine give the game up, if anything did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
}

impl Session {
    /// The rounds of a game that lasts as long as the person likes.
    pub const OPEN_ENDED: u32 = MOST_ROUNDS;

    /// Starts a game, and fixes the machine's first move.
    ///
    /// # Errors
    /// If the rounds are not from 1 to 10^6, or the player cannot be started.
    pub fn new(against: &Entrant, setup: Setup) -> Result<Self> {
        within("--rounds", setup.rounds, 1..=MOST_ROUNDS)?;
        let mut player = against.player()?;
        player.start(&setup.dealt(&mut Rng::new(setup.seed)));
        let against = against.name().to_owned();
        let mut session = Self { against, setup, player, sealed: None, fault: None, rounds: Vec::new(), score: 0 };
        session.seal();
        Ok(session)
    }

    /// Whether every round is played, or the machine has failed.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.sealed.is_none()
    }

    /// The person's wins less their losses so far.
    #[must_use]
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The rounds so far; `own` is the person's move.
    #[must_use]
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Plays the person's move against the one that was fixed, then fixes the next.
    ///
    /// # Errors
    /// If the game is over, or the variant lacks the move. Nothing is then played.
    pub fn play(&mut self, own: Move) -> Result<Round> {
        let opponent = self.sealed.ok_or_else(|| Error::input("the game is over"))?;
        let round = Round { own: self.setup.variant.check(own)?, opponent };
        self.rounds.push(round);
        self.score += i64::from(round.points());
        self.seal();
        Ok(round)
    }

    /// The score so far, and the habits that show in it.
    #[must_use]
    pub fn summary(&self) -> Summary {
        let count = |points| self.rounds.iter().filter(|round| round.points() == points).count();
        Summary {
            against: self.against.clone(),
            score: self.score,
            wins: count(1),
            draws: count(0),
            losses: count(-1),
            rounds: self.rounds.clone(),
            habits: habits(&self.rounds, self.setup.variant),
            seed: self.setup.seed,
            fault: self.fault.clone(),
        }
    }

    fn seal(&mut self) {
        self.sealed = None;
        if self.rounds.len() < self.setup.rounds as usize {
            match ask(&mut *self.player, self.setup.variant, self.rounds.last().map(|round| round.flipped())) {
                Ok(played) => self.sealed = Some(played),
                Err(fault) => self.fault = Some(fault),
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.player.end();
    }
}
