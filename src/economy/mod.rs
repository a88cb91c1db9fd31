//! Any game's economy, from its own files: every exploit and its mend, or a proof that there is none.
//!
//! ```
//! use outwit::economy::{CheckOptions, Economy, FixOptions, Options, Verdict};
//! use outwit::{Control, Files};
//!
//! let files = Files::default()
//!     .with_bytes("prices.csv", "item,buy,sell\nIron,10,5\nSword,,40")
//!     .with_bytes("recipes.csv", "inputs,outputs\n3 Iron,Sword");
//! let control = Control::default();
//! let economy = Economy::read(&files, &Options::default(), &control)?;
//!
//! let answer = economy.check(&CheckOptions::default(), &control)?;
//! assert_eq!(answer.verdict, Verdict::Exploits);
//! assert_eq!(answer.exploits[0].gain.to_string(), "10 Coin");
//!
//! let fix = economy.fix(&FixOptions::default(), &control)?;
//! assert_eq!((&*fix.changes[0].key, fix.changes[0].to.to_f64()), ("sell Sword", 30.0));
//! # Ok::<(), outwit::Error>(())
//! ```

mod allow;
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
mod project;
mod read;
mod rounding;
mod settings;
pub(crate) mod trade;

pub(crate) use self::allow::{allow_entry, is_allowed_by};
pub use self::analysis::{
    Accepted, Answer, Baseline, CheckOptions, Exploit, ExploitKind, Fix, FixOptions, Headroom, Item, Items, NearMiss,
    PriceChange, RankMargin, Route, SafeYield, Side, Sort, Step, Verdict,
};
pub(crate) use self::analysis::{ListedPrice, Repriced, TypedPrice};
pub use self::draft::{ColumnRead, FileRead, TableRead};
pub use self::model::{Assumed, Economy, Joined, Reading};
pub use self::options::Options;
#[doc(hidden)]
pub use self::project::BaselineUpdate;
pub use self::settings::Settings;
pub use self::trade::{Rounding, TradeKind};
