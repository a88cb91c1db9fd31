//! Bots need process groups and pipes that can be polled, so elsewhere than on Unix none can be started.

use std::io;
use std::time::Duration;

use super::Fault;

/// Calls `then`: on this system there is no bot to end.
pub fn end_bots<T>(then: impl FnOnce() -> T) -> T {
    then()
}

pub(super) enum Running {}

impl Running {
    pub(super) fn start(_: &[String]) -> io::Result<Self> {
        Err(io::Error::other("bots run only on Unix systems (on Windows, use WSL)"))
    }

    pub(super) fn offer(&mut self, _: &mut Vec<u8>) {
        match *self {}
    }

    pub(super) fn exchange(&mut self, _: &mut Vec<u8>, _: Duration) -> Result<Vec<u8>, Fault> {
        match *self {}
    }

    pub(super) fn has_spoken(&self) -> bool {
        match *self {}
    }

    pub(super) fn unread(&self) -> usize {
        match *self {}
    }

    pub(super) fn dismiss(&mut self, _: &mut Vec<u8>) {
        match *self {}
    }
}
