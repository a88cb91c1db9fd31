use std::time::Duration;

use outwit::puzzles::squares::{self, Squares, Tiling};
use outwit::{Control, ErrorKind};
use proptest::prelude::*;
use serde_json::json;

use crate::common::outwit;

fn assert_tiles(tiling: &Tiling, width: u32, height: u32) {
    assert_eq!(tiling.count, tiling.tiles.len());
    assert_eq!(tiling.tiles.iter().map(|tile| tile.side.pow(2)).sum::<u32>(), width * height);
    for (index, a) in tiling.tiles.iter().enumerate() {
        assert!(a.side > 0 && a.x + a.side <= width && a.y + a.side <= height);
        for b in &tiling.tiles[..index] {
            assert!(a.x + a.side <= b.x || b.x + b.side <= a.x || a.y + a.side <= b.y || b.y + b.side <= a.y);
        }
    }
}

fn solve(width: u32, height: u32, seconds: f64) -> Squares {
    let found =
        squares::solve(width, height, &Control::default().time_limit(Duration::from_secs_f64(seconds))).unwrap();
    assert_tiles(&found.best.tiling, width, height);
    found
}

/// Whether `squares` more can raise every column to `height`, trying each square in the lowest gap.
fn can_fill(columns: &mut [u32], height: u32, squares: usize) -> bool {
    let low = *columns.iter().min().unwrap();
    if low == height || squares == 0 {
        return low == height;
    }
    let start = columns.iter().position(|&column| column == low).unwrap();
    let gap = columns[start..].iter().take_while(|&&column| column == low).count();
    (1..=height - low).take(gap).any(|side| {
        columns[start..start + side as usize].fill(low + side);
        let filled = can_fill(columns, height, squares - 1);
        columns[start..start + side as usize].fill(low);
        filled
    })
}

#[test]
fn every_small_rectangle_agrees_with_brute_force() {
    for (width, height) in (1..=14).flat_map(|width| (width..=20).map(move |height| (width, height))) {
        let fewest = (1..30).find(|&squares| can_fill(&mut vec![0; width as usize], height, squares)).unwrap();
        for found in [solve(width, height, 60.0), solve(height, width, 60.0)] {
            assert_eq!((found.best.tiling.count, found.best.proven), (fewest, true), "{width}×{height}");
            assert_tiles(&found.greedy, found.width, found.height);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, ..crate::seeded() })]

    #[test]
    fn any_rectangle_gets_a_tiling_and_a_bound(width in 1..=10_000u32, height in 1..=10_000u32) {
        let Squares { best, greedy, .. } = solve(width, height, 0.02);
        prop_assert!(best.at_least <= best.tiling.count && best.tiling.count <= greedy.count);
    }
}

#[test]
fn the_two_rectangles_of_the_exercise() {
    let small = outwit("puzzle squares 2 3 --json").json();
    assert_eq!((&small["greedy"]["squares"], &small["best"]["count"]), (&json!({"2": 1, "1": 2}), &json!(3)));
    assert_eq!(small["best"]["tiles"], json!([[0, 0, 2], [0, 2, 1], [1, 2, 1]]));
    let large = outwit("puzzle squares 11 13 --json").json();
    assert_eq!(large["greedy"]["squares"], json!({"11": 1, "2": 5, "1": 2}));
    assert_eq!(large["best"]["squares"], json!({"7": 1, "6": 1, "5": 1, "4": 2, "1": 1}));
    assert_eq!((&large["greedy"]["count"], &large["best"]["proven"]), (&json!(8), &json!(true)));
}

/// From OEIS A219158. Simpler searches give 11 for the first.
#[test]
fn published_minima_are_found_and_proven() {
    for (width, height, fewest) in [(83, 64, 10), (89, 2, 46), (90, 1, 90)] {
        let best = solve(width, height, 60.0).best;
        assert_eq!((best.tiling.count, best.proven), (fewest, true));
    }
}

#[test]
fn without_time_the_answer_is_valid_and_not_proven() {
    let best = solve(83, 64, 0.0).best;
    assert!(!best.proven && best.at_least <= 10);
    let best = solve(10_000, 9_999, 0.2).best;
    assert!(!best.proven && best.at_least < best.tiling.count);
    assert!(outwit("puzzle squares 10000 9999 --time-limit 0").text().contains("not proven"));
}

#[test]
fn the_search_can_be_cancelled() {
    let error = squares::solve(1000, 999, &Control::default().cancel_when(|| true)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn the_thinnest_rectangles_are_drawn() {
    for sides in ["1 1", "10000 1", "1 10000"] {
        assert!(outwit(&format!("puzzle squares {sides}")).text().contains('┘'));
    }
}

#[test]
fn bad_sides_are_refused_with_the_cause() {
    outwit("puzzle squares 0 3").fails(2, &["width is 0"]);
    outwit("puzzle squares 3 10001").fails(2, &["height", "10000"]);
    outwit("puzzle squares 3 -4").fails(2, &["negative"]);
}
