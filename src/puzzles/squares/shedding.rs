//! Good tilings of rectangles too large to search in full: a beam search over L-shapes that shed one square a step.

use super::tiling::{Tile, greedy_count, greedy_tiles};
use crate::puzzles::gcd;

/// A rectangle less a notch at the corner furthest from the origin; a whole rectangle if the notch is empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    width: u32,
    height: u32,
    notch_width: u32,
    notch_height: u32,
}

/// Where a shape lies in the rectangle: its origin, and the steps that its own two axes take.
#[derive(Clone, Copy)]
struct Frame {
    origin: [i32; 2],
    along: [i32; 2],
    across: [i32; 2],
}

#[derive(Clone, Copy)]
struct Node {
    shape: Shape,
    frame: Frame,
    /// The last square shed, as an index into the trail.
    last: Option<usize>,
}

/// A square shed, and the index of the one before it.
type Trail = Vec<(Tile, Option<usize>)>;

impl Frame {
    fn point(self, x: u32, y: u32) -> [i32; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.along[axis] * x.cast_signed() + self.across[axis] * y.cast_signed())
    }

    fn place(self, tile: Tile) -> Tile {
        let (near, far) = (self.point(tile.x, tile.y), self.point(tile.x + tile.side, tile.y + tile.side));
        Tile { x: near[0].min(far[0]).cast_unsigned(), y: near[1].min(far[1]).cast_unsigned(), side: tile.side }
    }

    fn transposed(self) -> Self {
        Self { along: self.across, across: self.along, ..self }
    }

    fn moved(self, x: u32) -> Self {
        Self { origin: self.point(x, 0), ..self }
    }

    fn mirrored(self, width: u32) -> Self {
        Self { along: self.along.map(|step| -step), ..self.moved(width) }
    }
}

impl Shape {
    fn new(width: u32, height: u32, notch_width: u32, notch_height: u32) -> Self {
        let whole = |width, height| Self { width, height, notch_width: 0, notch_height: 0 };
        if notch_width == 0 || notch_height == 0 {
            whole(width, height)
        } else if notch_width == width {
            whole(width, height - notch_height)
        } else if notch_height == height {
            whole(width - notch_width, height)
        } else {
            Self { width, height, notch_width, notch_height }
        }
    }

    fn transposed(self) -> Self {
        Self { width: self.height, height: self.width, notch_width: self.notch_height, notch_height: self.notch_width }
    }

    /// The width of the arm that runs the whole height.
    fn arm(self) -> u32 {
        self.width - self.notch_width
    }

    /// The squares that greedy needs once that arm is cut off.
    fn greedy_count(self) -> u32 {
        greedy_count(self.arm(), self.height) + greedy_count(self.notch_width, self.height - self.notch_height)
    }

    /// A guess at how many squares are still needed, good only for ranking: small shapes without slivers come first.
    fn rank(self) -> u64 {
        u64::from(self.width.max(self.height)) * 2 + u64::from(self.width.min(self.height))
    }
}

impl Node {
    fn transposed(self) -> Self {
        Self { shape: self.shape.transposed(), frame: self.frame.transposed(), ..self }
    }

    /// Calls `shed` with each square that leaves an L-shape or a rectangle, but for those that the transpose gives.
    fn moves(self, mut shed: impl FnMut(Tile, Shape, Frame)) {
        let Self { shape, frame, .. } = self;
        let Shape { width, height, notch_width, notch_height } = shape;
        let arm = shape.arm();
        let mut shed = |x, y, side, rest, rest_frame| shed(frame.place(Tile { x, y, side }), rest, rest_frame);
        if notch_width == 0 {
            for side in (1..=height).filter(|_| width >= height) {
                shed(width - side, height - side, side, Shape::new(width, height, side, side), frame);
            }
            return;
        }
        // From the back, the whole height.
        if height <= arm {
            shed(0, 0, height, Shape::new(width - height, height, notch_width, notch_height), frame.moved(height));
        }
        // From beside the notch, which widens.
        if notch_height < arm {
            let rest = Shape::new(width, height, notch_width + notch_height, notch_height);
            shed(arm - notch_height, height - notch_height, notch_height, rest, frame);
        }
        // From the end of the arm. If it cuts deeper than the notch, the notch changes sides.
        if arm <= notch_height {
            shed(0, height - arm, arm, Shape::new(width, height - arm, notch_width, notch_height - arm), frame);
        } else if arm < height {
            let rest = Shape::new(width, height - notch_height, arm, arm - notch_height);
            shed(0, height - arm, arm, rest, frame.mirrored(width));
        }
    }

    /// The squares shed so far, and greedy's for the rest.
    fn finish(self, trail: &Trail) -> Vec<Tile> {
        let Shape { height, notch_width, notch_height, .. } = self.shape;
        let mut rest = greedy_tiles(0, 0, self.shape.arm(), height);
        rest.extend(greedy_tiles(self.shape.arm(), 0, notch_width, height - notch_height));
        let shed = std::iter::successors(self.last, |&index| trail[index].1).map(|index| trail[index].0);
        rest.into_iter().map(|tile| self.frame.place(tile)).chain(shed).collect()
    }
}

/// Replaces `best` by any better tiling of `long` by `short` that a beam of `width` shapes finds before `stop`.
#[expect(clippy::cast_possible_truncation, reason = "a divisor of a `u32`")]
pub(super) fn improve(long: u32, short: u32, width: usize, best: &mut Vec<Tile>, stop: &dyn Fn() -> bool) {
    let scale = gcd(long.into(), short.into()) as u32;
    // Full squares are best for all but the end of a long strip.
    let full = (long / short).saturating_sub(2);
    let length = long - full * short;
    let start = Node {
        shape: Shape::new(length / scale, short / scale, 0, 0),
        frame: Frame { origin: [0, 0], along: [1, 0], across: [0, 1] },
        last: None,
    };
    let (mut beam, mut trail) = (vec![start], Trail::new());
    let mut used = full as usize;
    while used + 1 < best.len() && !beam.is_empty() {
        let mut next = Vec::new();
        for nodes in beam.chunks(1024) {
            if stop() {
                return;
            }
            for node in nodes.iter().flat_map(|node| [*node, node.transposed()]) {
                if used + (node.shape.greedy_count() as usize) < best.len() {
                    let scaled = |tile: Tile| Tile { x: tile.x * scale, y: tile.y * scale, side: tile.side * scale };
                    *best = node.finish(&trail).into_iter().map(scaled).collect();
                    best.extend(greedy_tiles(length, 0, full * short, short));
                }
                node.moves(|tile, shape, frame| {
                    let child = Node { shape, frame, last: node.last };
                    next.push((if shape < shape.transposed() { child.transposed() } else { child }, tile));
                });
                if next.len() > 8 * width {
                    keep_best(&mut next, width);
                }
            }
        }
        keep_best(&mut next, width);
        beam.clear();
        for (node, tile) in next {
            beam.push(Node { last: Some(trail.len()), ..node });
            trail.push((tile, node.last));
        }
        used += 1;
    }
}

fn keep_best(nodes: &mut Vec<(Node, Tile)>, width: usize) {
    nodes.sort_by_key(|(node, _)| (node.shape.rank(), node.shape));
    nodes.dedup_by_key(|(node, _)| node.shape);
    nodes.truncate(width);
}
