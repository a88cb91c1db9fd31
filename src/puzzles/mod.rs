//! Greedy puzzles, each beside its exact answer.
