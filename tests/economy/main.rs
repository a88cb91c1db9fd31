//! `outwit economy`, through the real binary and the public API.

#[path = "../common/mod.rs"]
mod common;

mod at_scale;
mod brute_force;
mod commands;
mod factories;
mod fix;
mod game_files;
mod in_ci;
mod minecraft_packs;
mod minecraft_recipes;
mod minecraft_shops;
mod outputs;
mod sheets;
mod small;
