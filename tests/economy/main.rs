//! `outwit economy`, through the real binary and the public API.

#[path = "../common/mod.rs"]
mod common;
