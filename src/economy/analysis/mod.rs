//! The questions that can be asked of an economy. Each is put to `lp` through [`solver::Solver`].

mod almost_free;
mod answer;
mod baseline;
mod check;
mod culprits;
mod exploit;
mod fix;
mod headroom;
mod items;
mod lone_sales;
mod margins;
mod mix;
mod solver;
mod steps;
mod verify;

pub use self::answer::{Accepted, Answer, Headroom, NearMiss, RankMargin, Verdict};
pub use self::baseline::Baseline;
pub use self::check::{CheckOptions, Sort};
pub use self::exploit::{Exploit, ExploitKind};
pub use self::fix::{Fix, FixOptions, PriceChange, SafeYield, Side};
pub(crate) use self::fix::{ListedPrice, Repriced, TypedPrice};
pub use self::items::{Item, Items, Route};
pub use self::steps::Step;
