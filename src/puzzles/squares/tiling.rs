//! Tiles, the greedy tiling, and the check that every tiling passes.

use serde::{Serialize, Serializer};

/// A square in its place. In JSON it is `[x, y, side]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// The distance of its left edge from the rectangle's, along the width.
    pub x: u32,
    /// The distance of its top edge from the rectangle's, along the height.
    pub y: u32,
    /// The length of its side.
    pub side: u32,
}

impl Tile {
    pub(super) fn transposed(self) -> Self {
        Self { x: self.y, y: self.x, side: self.side }
    }

    fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.side
            && other.x < self.x + self.side
            && self.y < other.y + other.side
            && other.y < self.y + self.side
    }
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y, self.side].serialize(serializer)
    }
}

/// Tiles the rectangle whose corner is at (`x`, `y`) by cutting off the largest square each time.
pub(super) fn greedy_tiles(mut x: u32, mut y: u32, mut width: u32, mut height: u32) -> Vec<Tile> {
    let mut tiles = Vec::new();
    while width > 0 && height > 0 {
        let side = width.min(height);
        tiles.push(Tile { x, y, side });
        if width > height {
            (x, width) = (x + side, width - side);
        } else {
            (y, height) = (y + side, height - side);
        }
    }
    tiles
}

/// The length of [`greedy_tiles`]: the sum of the quotients in Euclid's algorithm.
pub(super) fn greedy_count(mut width: u32, mut height: u32) -> u32 {
    let mut count = 0;
    while height > 0 {
        count += width / height;
        (width, height) = (height, width % height);
    }
    count
}

/// Whether `tiles` fill the rectangle with no overlap and no overhang.
pub(super) fn is_tiling(tiles: &[Tile], width: u32, height: u32) -> bool {
    let inside = |tile: &Tile| tile.side > 0 && tile.x + tile.side <= width && tile.y + tile.side <= height;
    let area: u64 = tiles.iter().map(|tile| u64::from(tile.side).pow(2)).sum();
    let mut by_x = tiles.to_vec();
    by_x.sort_unstable();
    let apart = |(index, tile): (usize, &Tile)| {
        by_x[index + 1..].iter().take_while(|later| later.x < tile.x + tile.side).all(|later| !tile.overlaps(*later))
    };
    tiles.iter().all(inside) && area == u64::from(width) * u64::from(height) && by_x.iter().enumerate().all(apart)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_refuses_gaps_overlaps_and_overhangs() {
        let tiles = |list: &[[u32; 3]]| list.iter().map(|&[x, y, side]| Tile { x, y, side }).collect::<Vec<_>>();
        assert!(is_tiling(&tiles(&[[0, 0, 2], [2, 0, 1], [2, 1, 1]]), 3, 2));
        assert!(!is_tiling(&tiles(&[[0, 0, 2], [2, 0, 1]]), 3, 2));
        assert!(!is_tiling(&tiles(&[[0, 0, 2], [2, 0, 1], [1, 1, 1]]), 3, 2));
        assert!(!is_tiling(&tiles(&[[0, 0, 2], [2, 0, 1], [2, 2, 1]]), 3, 2));
    }
}
