//! `market.*`.

pub(super) mod analysis;
pub(super) mod games;
pub(super) mod worlds;
