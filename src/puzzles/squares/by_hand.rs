//! A tiling that a person is making.

use serde::Serialize;

use super::Tile;
use crate::{Error, Result};

/// The longest side of a rectangle that is tiled by hand.
const LONGEST_BY_HAND: u32 = 40;

/// What the squares laid so far leave open.
#[derive(Debug, Serialize)]
pub(crate) struct Gaps {
    /// By row, then column: the side of the largest square that fits with its top left corner on that cell.
    room: Vec<Vec<u32>>,
    /// How many cells are not covered.
    open: usize,
}

/// An error if a side is 0 or over 40, or a square sticks out or lies on another.
pub(crate) fn gaps(width: u32, height: u32, tiles: &[Tile]) -> Result<Gaps> {
    if [width, height].iter().any(|side| !(1..=LONGEST_BY_HAND).contains(side)) {
        return Err(Error::input(format!("to tile by hand, each side must be from 1 to {LONGEST_BY_HAND}")));
    }
    let mut room = vec![vec![1; width as usize]; height as usize];
    for &Tile { x, y, side } in tiles {
        let misfit = |why| Error::input(format!("the square of side {side} at ({x}, {y}) {why}"));
        if side == 0 || x.saturating_add(side) > width || y.saturating_add(side) > height {
            return Err(misfit("is not within the rectangle"));
        }
        for row in &mut room[y as usize..][..side as usize] {
            let cells = &mut row[x as usize..][..side as usize];
            if cells.contains(&0) {
                return Err(misfit("lies on another"));
            }
            cells.fill(0);
        }
    }
    for y in (0..room.len() - 1).rev() {
        for x in (0..room[y].len() - 1).rev() {
            if room[y][x] > 0 {
                room[y][x] = 1 + room[y][x + 1].min(room[y + 1][x]).min(room[y + 1][x + 1]);
            }
        }
    }
    Ok(Gaps { open: room.iter().flatten().filter(|&&side| side > 0).count(), room })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_measured_and_misfits_are_refused() {
        let tile = |x, y, side| Tile { x, y, side };
        let Gaps { room, open } = gaps(4, 3, &[tile(3, 0, 1)]).unwrap();
        assert_eq!((room, open), (vec![vec![3, 2, 1, 0], vec![2, 2, 2, 1], vec![1; 4]], 11));
        assert!(gaps(4, 3, &[tile(2, 0, 3)]).unwrap_err().cause().ends_with("not within the rectangle"));
        assert!(gaps(4, 3, &[tile(0, 0, 2), tile(1, 1, 2)]).unwrap_err().cause().ends_with("lies on another"));
    }
}
