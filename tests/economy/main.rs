//! `outwit economy`, through the real binary and the public API.

#[path = "../common/mod.rs"]
mod common;

mod brute_force;
mod commands;
mod fix;
mod in_ci;
mod outputs;
mod small;
