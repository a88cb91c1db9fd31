//! Players, and the referee of one game.

use serde::{Deserialize, Serialize};

use super::{Move, Round, Variant};
use crate::{Fault, FaultKind, Rng};

/// What a player is told when a game starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Which moves there are.
    pub variant: Variant,
    /// The most rounds that the game will have.
    pub rounds: u32,
    /// The seed of the player's own random draws.
    pub seed: u64,
}

impl Setup {
    /// A game of at most `rounds` rounds.
    #[must_use]
    pub const fn new(variant: Variant, rounds: u32, seed: u64) -> Self {
        Self { variant, rounds, seed }
    }

    /// The same game with a seed drawn for one player: 32 bits, which any language's generator takes.
    pub(super) fn dealt(self, rng: &mut Rng) -> Self {
        Self { seed: rng.bits() >> 32, ..self }
    }
}

/// Anything that plays: one game after another, each a `start`, a `play` for each round, and an `end`.
///
/// ```
/// use outwit::Fault;
/// use outwit::rps::{Entrant, Move, Player, Round, Rules, Setup, Variant, play_match};
///
/// struct Stubborn;
/// impl Player for Stubborn {
///     fn start(&mut self, _: &Setup) {}
///     fn play(&mut self, _: Option<Round>) -> Result<Move, Fault> {
///         Ok(Move::Paper)
///     }
/// }
///
/// let mine = Entrant::new("stubborn", || Ok(Box::new(Stubborn)));
/// let rock = Entrant::built_in("rock", Variant::Classic)?;
/// assert_eq!(play_match([&mine, &rock], &Rules::default(), &Default::default())?.score, 9.0);
/// # Ok::<(), outwit::Error>(())
/// ```
pub trait Player: Send {
    /// Begins a game. A player that cannot do so says it in its first [`play`](Self::play).
    fn start(&mut self, setup: &Setup);

    /// The next move. `last` is the round before, from this player's side, and `None` in the first round. It is
    /// the truth even where `own` is not what the player answered: that is how recorded games are replayed.
    ///
    /// # Errors
    /// A fault loses the rounds that are left of this game.
    fn play(&mut self, last: Option<Round>) -> Result<Move, Fault>;

    /// Tells the game's last round, which no [`play`](Self::play) follows. It is not called after a fault, or in a replay.
    fn last_round(&mut self, _round: Round) {}

    /// Ends a game, also after a fault.
    fn end(&mut self) {}
}

/// Asks a player for a move, and makes sure that the variant has it.
pub(super) fn ask(player: &mut dyn Player, variant: Variant, last: Option<Round>) -> Result<Move, Fault> {
    variant.check(player.play(last)?).map_err(|error| Fault::new(FaultKind::Nonsense, error.cause()))
}

/// How a game ended, for the left player and the right.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The running scores, with this game's points added.
    pub scores: [i64; 2],
    /// How many rounds were played before any fault.
    pub rounds: u32,
    /// What stopped each player, if anything did.
    pub faults: [Option<Fault>; 2],
}

/// Plays one game between two players who have these running scores. Each is dealt a seed from `setup`'s.
///
/// A player at fault loses every round that is left; where both fail in one round, those rounds are drawn.
pub fn play_game(players: [&mut dyn Player; 2], scores: [i64; 2], setup: &Setup) -> GameResult {
    play_game_telling(players, scores, setup, |_| {}, || true)
}

/// [`play_game`], which tells each round from the left player's side, and is cut short once `goes_on` says false.
pub(super) fn play_game_telling(
    mut players: [&mut dyn Player; 2],
    scores: [i64; 2],
    setup: &Setup,
    mut tell: impl FnMut(Round),
    goes_on: impl Fn() -> bool,
) -> GameResult {
    let mut rng = Rng::new(setup.seed);
    for player in &mut players {
        player.start(&setup.dealt(&mut rng));
    }
    let (mut last, mut points, mut rounds, mut faults) = (None, 0, 0, [None, None]);
    while rounds < setup.rounds && goes_on() {
        match (ask(players[0], setup.variant, last), ask(players[1], setup.variant, last.map(Round::flipped))) {
            (Ok(own), Ok(opponent)) => {
                last = Some(Round { own, opponent });
                tell(Round { own, opponent });
                points += i64::from(own.points_against(opponent));
                rounds += 1;
            }
            (left, right) => {
                points += i64::from(setup.rounds - rounds) * (i64::from(left.is_ok()) - i64::from(right.is_ok()));
                faults = [left.err(), right.err()];
                break;
            }
        }
    }
    if let Some(round) = last.filter(|_| rounds == setup.rounds) {
        players[0].last_round(round);
        players[1].last_round(round.flipped());
    }
    for player in players {
        player.end();
    }
    GameResult { scores: [scores[0].saturating_add(points), scores[1].saturating_sub(points)], rounds, faults }
}

/// The games that one player lost to one kind of fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Faults {
    /// The player at fault.
    pub player: String,
    /// Which fault it was.
    pub reason: FaultKind,
    /// In how many games.
    pub games: u64,
    /// The first of those games, from 0, within its match or recording.
    pub first_game: u64,
    /// The round of that game, from 1.
    pub round: u32,
    /// What happened there.
    pub detail: String,
}

impl Faults {
    pub(super) fn one(player: &str, game: u64, rounds_played: u32, fault: Fault) -> Self {
        let (player, round) = (player.to_owned(), rounds_played + 1);
        Self { player, reason: fault.kind, games: 1, first_game: game, round, detail: fault.detail }
    }

    /// Adds these to a list that keeps one entry for each player and reason, the same in any order of adding.
    pub(super) fn add_to(self, list: &mut Vec<Self>) {
        match list.binary_search_by(|other| (&other.player, other.reason).cmp(&(&self.player, self.reason))) {
            Ok(at) => {
                let games = list[at].games + self.games;
                let [new, old] = [&self, &list[at]].map(|faults| (faults.first_game, faults.round, &faults.detail));
                if new < old {
                    list[at] = self;
                }
                list[at].games = games;
            }
            Err(at) => list.insert(at, self),
        }
    }
}
