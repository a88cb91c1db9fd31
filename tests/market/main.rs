//! The market game and its solvers, through the library and the real binary.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod batches;
mod champion;
mod fixtures;
mod formats;
mod human;
mod logs;
mod loop_help;
mod loop_words;
mod loops;
mod pipes;
mod properties;
