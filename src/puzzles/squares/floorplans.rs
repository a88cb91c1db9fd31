//! The exhaustive search: every way in which a given number of squares can be arranged, whatever their sizes.
//!
//! A floorplan says only which rooms lie between which horizontal lines (levels) and vertical lines (walls). Asking
//! that every room be square fixes all the sizes up to scale: take the levels as nodes and the rooms as resistors of
//! one ohm; then a level's depth is its voltage, a room's side is its current, and width over height is the network's
//! conductance (Brooks, Smith, Stone and Tutte). So the work depends on the number of squares, not on the sides.

use super::tiling::{Tile, greedy_tiles, is_tiling};

/// The most rooms in a floorplan. There are 10^10 floorplans of this many.
pub(super) const MAX_ROOMS: usize = 16;
/// A plan of n rooms has n + 3 levels and walls, and is only solved if at most half of them are levels.
const MAX_LEVELS: usize = MAX_ROOMS.midpoint(3);
/// Far above the rounding error of a conductance, which is found with no subtraction. No true match is thus lost, and
/// a false one fails the check in whole numbers.
const TOLERANCE: f64 = 1e-10;
/// The cost of asking whether to stop is spread over all the plans that this many more rooms make.
const ROOMS_BETWEEN_STOPS: usize = 5;

const TOP: u8 = 0;
const BOTTOM: u8 = 1;
const LEFT: u8 = 0;
const RIGHT: u8 = 1;

#[derive(Clone, Copy, Default)]
struct Room {
    top: u8,
    bottom: u8,
    left: u8,
    right: u8,
}

#[derive(Clone, Copy)]
struct Plan {
    /// Oldest first. Each was put in at the top left, so rooms along those two edges are in order from the corner
    /// when read backwards.
    rooms: [Room; MAX_ROOMS],
    len: usize,
    levels: u8,
    walls: u8,
}

type Network = [[f64; MAX_LEVELS]; MAX_LEVELS];

/// The search was stopped before it had seen every floorplan.
pub(super) struct Stopped;

impl Plan {
    fn single() -> Self {
        let mut rooms = [Room::default(); MAX_ROOMS];
        rooms[0] = Room { top: TOP, bottom: BOTTOM, left: LEFT, right: RIGHT };
        Self { rooms, len: 1, levels: 2, walls: 2 }
    }

    fn with(mut self, room: Room) -> Self {
        self.rooms[self.len] = room;
        self.len += 1;
        self
    }

    /// Visits once each plan of `rooms` rooms and at most `levels` levels that grows from this one. A new room enters
    /// at the top left corner, and pushes aside the first few rooms of the left edge or of the top edge.
    fn grow(
        &self,
        rooms: usize,
        levels: u8,
        stop: &dyn Fn() -> bool,
        visit: &mut impl FnMut(&Self) -> bool,
    ) -> Result<bool, Stopped> {
        if self.len == rooms {
            return Ok(visit(self));
        }
        if self.len + ROOMS_BETWEEN_STOPS == rooms && stop() {
            return Err(Stopped);
        }
        let mut pushed = Self { walls: self.walls + 1, ..*self };
        for index in (0..self.len).rev().filter(|&index| self.rooms[index].left == LEFT) {
            pushed.rooms[index].left = self.walls;
            let room = Room { top: TOP, bottom: self.rooms[index].bottom, left: LEFT, right: self.walls };
            if pushed.with(room).grow(rooms, levels, stop, visit)? {
                return Ok(true);
            }
        }
        if self.levels < levels {
            let mut pushed = Self { levels: self.levels + 1, ..*self };
            for index in (0..self.len).rev().filter(|&index| self.rooms[index].top == TOP) {
                pushed.rooms[index].top = self.levels;
                let room = Room { top: TOP, bottom: self.levels, left: LEFT, right: self.rooms[index].right };
                if pushed.with(room).grow(rooms, levels, stop, visit)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Takes the inner levels out one by one (the star-mesh transform). Row `i` is left holding the conductances from
    /// level `i` to the levels before it, so `[BOTTOM][TOP]` is that of the whole.
    fn reduce(&self) -> Network {
        let mut network = [[0.0; MAX_LEVELS]; MAX_LEVELS];
        for room in &self.rooms[..self.len] {
            network[usize::from(room.top.max(room.bottom))][usize::from(room.top.min(room.bottom))] += 1.0;
        }
        for level in (2..usize::from(self.levels)).rev() {
            let (rest, star) = network.split_at_mut(level);
            let star = &star[0][..level];
            let share = 1.0 / star.iter().sum::<f64>();
            for (row, (mesh, arm)) in rest.iter_mut().zip(star).enumerate().skip(1) {
                for (link, other) in mesh[..row].iter_mut().zip(star) {
                    *link += arm * share * other;
                }
            }
        }
        network
    }

    /// The plan as squares in a rectangle of this size, if they all come out whole.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "depths lie between 0 and `height`")]
    fn tiles(&self, width: u32, height: u32) -> Option<Vec<Tile>> {
        let network = self.reduce();
        let mut depths = vec![0.0, f64::from(height)];
        for star in &network[2..usize::from(self.levels)] {
            let pull: f64 = depths.iter().zip(star).map(|(depth, arm)| depth * arm).sum();
            depths.push(pull / star.iter().sum::<f64>());
        }
        let y = |level: u8| depths[usize::from(level)].round() as u32;

        // A room is newer than any room whose left wall is its right wall, so going backwards knows each left wall.
        let mut x = [0; MAX_ROOMS + 2];
        let mut tiles = Vec::new();
        for room in self.rooms[..self.len].iter().rev() {
            let side = y(room.bottom).checked_sub(y(room.top))?;
            let left = x[usize::from(room.left)];
            x[usize::from(room.right)] = left + side;
            tiles.push(Tile { x: left, y: y(room.top), side });
        }
        is_tiling(&tiles, width, height).then_some(tiles)
    }
}

/// Looks for a tiling of `long` by `short` made of a core of exactly `rooms` squares beside some squares of side
/// `short`, and replaces `best` by the one with the fewest squares, if that is fewer.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "small whole numbers, not negative")]
pub(super) fn improve(
    long: u32,
    short: u32,
    rooms: usize,
    best: &mut Vec<Tile>,
    stop: &dyn Fn() -> bool,
) -> Result<(), Stopped> {
    let ratio = f64::from(long) / f64::from(short);
    // A plan with more levels than walls is the transpose of one with fewer, so each is tried both ways round instead.
    let levels = rooms.midpoint(3) as u8;
    let mut visit = |plan: &Plan| {
        let conductance = plan.reduce()[usize::from(BOTTOM)][usize::from(TOP)];
        for (core, turned) in [(conductance, false), (1.0 / conductance, true)] {
            let full = (ratio - core + 0.5) as u32;
            if (ratio - core - f64::from(full)).abs() > TOLERANCE || full as usize + rooms >= best.len() {
                continue;
            }
            let length = long - full * short;
            let found = if turned { plan.tiles(short, length) } else { plan.tiles(length, short) };
            if let Some(tiles) = found {
                *best = tiles.into_iter().map(|tile| if turned { tile.transposed() } else { tile }).collect();
                best.extend(greedy_tiles(length, 0, full * short, short));
            }
        }
        best.len() == rooms
    };
    Plan::single().grow(rooms, levels, stop, &mut visit).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A proof is only as good as this enumeration. Floorplans are counted by the Baxter numbers (OEIS A001181).
    #[test]
    fn every_floorplan_is_visited_once() {
        for (rooms, baxter) in (1..).zip([1, 2, 6, 22, 92, 422, 2074, 10754, 58202]) {
            let mut plans = 0;
            let seen = Plan::single().grow(rooms, u8::MAX, &|| false, &mut |_| {
                plans += 1;
                false
            });
            assert!(seen.is_ok());
            assert_eq!(plans, baxter);
        }
    }
}
