//! Rock-paper-scissors.
