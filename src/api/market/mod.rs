//! `market.*`.

pub(super) mod analysis;
pub(super) mod batches;
pub(super) mod games;
pub(super) mod worlds;
