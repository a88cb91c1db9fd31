//! Finds the best way to play a small game, and shows why it is best.
