//! Any game's economy, from its own files: every exploit and its mend, or a proof that there is none.

pub(crate) mod bag;
pub(crate) mod draft;
pub(crate) mod formats;
pub(crate) mod goods;
mod options;
pub(crate) mod trade;

pub use self::draft::{ColumnRead, FileRead, TableRead};
pub use self::options::Options;
pub use self::trade::{Rounding, TradeKind};
