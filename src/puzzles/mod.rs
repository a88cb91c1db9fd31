//! Four puzzles that ask when a greedy choice is enough.
//!
//! It is not for [`squares`], nor always for [`coins`], so those give the greedy answer beside the best one. For
//! [`wall`] and [`gift`] the greedy answer is the best.

pub mod coins;
pub(crate) mod exhaustive;
pub mod gift;
mod judge;
pub mod squares;
pub mod wall;

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
