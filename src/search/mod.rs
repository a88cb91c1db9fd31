//! Search in one-player games.
