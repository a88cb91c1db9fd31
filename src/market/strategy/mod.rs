//! Ways to play, and the players that bring them to a game.

mod champion;
mod coping;
mod exec;
mod explorer;
mod foresight;
mod greedy;
mod looper;
mod planner;
mod player;
mod positional;
pub(super) mod random;
mod single;

pub use self::player::Player;
pub(super) use self::player::Preparation;
use super::game::{Action, Ending, View};
use crate::{Result, Rng};

/// A way to play. It sees the game and answers with an action; only the referee changes anything.
///
/// One value plays many games in a row, each opened by [`start`](Self::start). For a batch to give the same
/// result on any number of threads, it must carry nothing from game to game, and draw only from the `rng` given.
///
/// ```
/// use outwit::market::{Action, Batch, Options, Player, Strategy, View, World};
/// use outwit::{Control, Rng};
///
/// /// Makes the first trade that it can, once.
/// struct Hasty;
///
/// impl Strategy for Hasty {
///     fn decide(&mut self, view: View<'_>, _: &mut Rng) -> Action {
///         let first = view.trades().iter().position(|trade| view.most_times(trade) > 0);
///         first.map_or(Action::Pass, |index| view.order(index, 1))
///     }
/// }
///
/// let mut options = Options::default();
/// options.players = vec![Player::custom("hasty", || Hasty), "random".parse()?];
/// let control = Control::default();
/// let ending = Batch::new(&World::built_in("sicily")?, &options, &control)?.play(0, &control)?;
/// assert!(ending.evicted.is_empty());
/// # Ok::<(), outwit::Error>(())
/// ```
pub trait Strategy: Send {
    /// A game begins: forget the last one.
    ///
    /// # Errors
    /// If the strategy cannot play at all, which ends the whole batch.
    fn start(&mut self, view: View<'_>, rng: &mut Rng) -> Result<()> {
        let _ = (view, rng);
        Ok(())
    }

    /// The action of this turn.
    fn decide(&mut self, view: View<'_>, rng: &mut Rng) -> Action;

    /// The game is over. `ending` gives the ranking, to a strategy that wants it.
    fn end(&mut self, ending: &dyn Fn() -> Ending) {
        let _ = ending;
    }
}
