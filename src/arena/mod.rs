//! What every game needs to be played many times: seeded streams, parallel batches, statistics and bot
//! processes. Knows no game.

pub(crate) mod batch;
pub(crate) mod control;
pub(crate) mod process;
pub(crate) mod rng;
pub(crate) mod stats;
