//! The fewest whole-sided squares that tile a rectangle.

mod bounds;
mod by_hand;
mod floorplans;
mod shedding;
mod tiling;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use self::bounds::Bounds;
pub(crate) use self::by_hand::gaps;
pub use self::tiling::Tile;
use crate::{Control, Error, Result};

/// The longest side.
const MAX_SIDE: u32 = 10_000;
/// How long [`solve`] may search, unless its [`Control`] says otherwise.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The beam searches: each width is tried before the floorplans of that many rooms, which cost about as much.
const BEAMS: [(usize, usize); 4] = [(1, 1 << 8), (11, 1 << 12), (13, 1 << 14), (13, 1 << 16)];

/// Squares that fill a rectangle, with no overlap and no overhang.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tiling {
    /// How many squares there are.
    pub count: usize,
    /// How many there are of each side.
    pub squares: BTreeMap<u32, usize>,
    /// The squares in their places, by rows from the top left.
    pub tiles: Vec<Tile>,
}

impl Tiling {
    fn checked(mut tiles: Vec<Tile>, width: u32, height: u32) -> Self {
        assert!(tiling::is_tiling(&tiles, width, height), "the search made a faulty tiling of {width}×{height}");
        tiles.sort_unstable_by_key(|tile| (tile.y, tile.x));
        let mut squares = BTreeMap::new();
        for tile in &tiles {
            *squares.entry(tile.side).or_default() += 1;
        }
        Self { count: tiles.len(), squares, tiles }
    }
}

/// The best tiling found, and how sure that is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Best {
    /// The tiling. In JSON its fields stand beside the two below.
    #[serde(flatten)]
    pub tiling: Tiling,
    /// Whether the search ruled out every tiling with fewer squares.
    pub proven: bool,
    /// No tiling has fewer squares than this.
    pub at_least: usize,
}

/// A rectangle's greedy tiling, beside its best.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Squares {
    /// The rectangle's width.
    pub width: u32,
    /// The rectangle's height.
    pub height: u32,
    /// What cutting off the largest square each time gives.
    pub greedy: Tiling,
    /// The fewest squares found.
    pub best: Best,
}

/// Cuts off the largest square each time.
///
/// ```
/// let tiling = outwit::puzzles::squares::greedy(2, 3)?;
/// assert_eq!(tiling.squares, [(2, 1), (1, 2)].into());
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If a side is 0 or over 10,000.
pub fn greedy(width: u32, height: u32) -> Result<Tiling> {
    for (name, side) in [("width", width), ("height", height)] {
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(Error::input(format!("the {name} is {side}: it must be from 1 to {MAX_SIDE}")));
        }
    }
    Ok(Tiling::checked(tiling::greedy_tiles(0, 0, width, height), width, height))
}

/// The greedy tiling, and the one with the fewest squares. When the time limit passes (10 s by default), or
/// a proof is out of all reach, it gives the best found, not `proven`.
///
/// ```
/// let squares = outwit::puzzles::squares::solve(11, 13, &outwit::Control::default())?;
/// assert_eq!((squares.greedy.count, squares.best.tiling.count, squares.best.proven), (8, 6, true));
/// # Ok::<(), outwit::Error>(())
/// ```
///
/// # Errors
/// If a side is 0 or over 10,000, or the caller cancels.
pub fn solve(width: u32, height: u32, control: &Control) -> Result<Squares> {
    let greedy = greedy(width, height)?;
    let deadline = control.deadline(TIME_LIMIT);
    let stop = || deadline.passed().unwrap_or(true);
    let (long, short) = (width.max(height), width.min(height));
    let mut best = tiling::greedy_tiles(0, 0, long, short);
    let mut bounds = Bounds::new(long, short);
    let mut beams = BEAMS.iter().peekable();

    while let Some(open) = bounds.open(best.len()) {
        let rooms = *open.start();
        if let Some(&(_, beam)) = beams.next_if(|(before, _)| *before <= rooms) {
            shedding::improve(long, short, beam, &mut best, &stop);
            continue;
        }
        let in_reach = beams.peek().is_some() || *open.end() <= floorplans::MAX_ROOMS;
        if !in_reach || floorplans::improve(long, short, rooms, &mut best, &stop).is_err() {
            break;
        }
        bounds.rule_out(rooms);
    }
    control.check()?;

    let at_least = bounds.at_least(best.len());
    let tiles = best.into_iter().map(|tile| if width < height { tile.transposed() } else { tile }).collect();
    let tiling = Tiling::checked(tiles, width, height);
    Ok(Squares { width, height, greedy, best: Best { proven: at_least == tiling.count, at_least, tiling } })
}
