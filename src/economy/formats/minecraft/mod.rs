//! Minecraft, Java Edition: the recipes of the game, its mods and data packs, and the prices of a server's shops.

mod facts;
mod layout;
mod names;
pub(super) mod packs;
mod recipe;
pub(super) mod shops;

pub(super) use self::layout::{is_bulk, users_own_files};
