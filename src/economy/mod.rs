//! Any game's economy, from its own files: every exploit and its mend, or a proof that there is none.

mod analysis;
mod assumptions;
pub(crate) mod bag;
pub(crate) mod draft;
mod export;
pub(crate) mod formats;
pub(crate) mod goods;
mod ignore;
mod model;
mod options;
mod read;
mod rounding;
mod settings;
pub(crate) mod trade;

pub use self::analysis::{
    Accepted, Answer, Baseline, CheckOptions, Exploit, ExploitKind, Fix, FixOptions, Headroom, Item, Items, NearMiss,
    PriceChange, RankMargin, Route, SafeYield, Side, Sort, Step, Verdict,
};
pub use self::draft::{ColumnRead, FileRead, TableRead};
pub use self::model::{Assumed, Economy, Joined, Reading};
pub use self::options::Options;
pub use self::settings::Settings;
pub use self::trade::{Rounding, TradeKind};
