//! `exec:COMMAND`: an outside program in a seat.

use std::time::Duration;

use super::Strategy;
use crate::{Error, Result};

/// The strategy that runs `command`, and gives it `move_time` for each answer, or the default.
pub(super) fn strategy(command: &str, move_time: Option<Duration>) -> Result<Box<dyn Strategy>> {
    let _ = move_time;
    Err(Error::input(format!("cannot run \"{command}\": outside programs are not supported")))
}
