//! The market game.
