//! The cost of a card in 7 Wonders.

mod brute_force;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod rules;
mod table;
