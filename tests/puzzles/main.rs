//! Tree search and the four puzzles.

mod coins;
#[path = "../common/mod.rs"]
mod common;
mod gift;
mod search;
mod squares;
mod wall;

use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
