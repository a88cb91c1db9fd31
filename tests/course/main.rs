//! C worlds and `./project`. These need `cc`, `nm` and `make`.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod export;
mod import;
mod mark;
mod project;
