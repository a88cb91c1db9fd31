//! A designer's questions about a world, in words: its loops or the proof that it has none, and its review.

mod answer;
mod proof;
mod review;
mod steps;

use super::Report;
use crate::market::loops::{Answer, Review};

/// Each loop as a flow of goods with its steps and its ledger, or else the prices at which no trade gains.
#[must_use]
pub fn loops(answer: &Answer) -> Report {
    answer::words(answer).page("Positive loops")
}

/// What [`loops`] says, as plain text with no control sequence, and without the answer's warnings.
#[must_use]
pub fn loops_text(answer: &Answer) -> String {
    answer::words(answer).text()
}

/// The findings about a world, followed by what [`loops`] shows.
#[must_use]
pub fn review(review: &Review) -> Report {
    review::words(review).page("Review of a world")
}

/// The findings about a world, as plain text with no control sequence.
#[must_use]
pub fn review_text(review: &Review) -> String {
    review::words(review).text()
}
