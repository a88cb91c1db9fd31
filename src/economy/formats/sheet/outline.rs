//! What headings say, for a program that has nested values to write as a sheet.

use serde::Serialize;

use super::grid::letters;
use super::role::{Role, StatedRoles};
use super::words::Word;
use crate::Result;

/// What a column's heading and the user's roles say of it, before any cell is seen.
#[derive(Serialize)]
pub(crate) struct Outline {
    /// What it goes by if it has no heading.
    letter: String,
    /// The role that the user gave it.
    role: Option<&'static str>,
    /// `None` if it may hold goods.
    holds: Option<Holds>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Holds {
    Prices,
    Labels,
}

/// The outline of each column of a table. It is an error if one of `columns` is not `HEADING=ROLE`.
pub(crate) fn outlines(headings: &[String], columns: &[String]) -> Result<Vec<Outline>> {
    use Word::{Buy, Buys, Category, Cost, Note, Price, Sell, Sells, Tag, Value};
    let stated = StatedRoles::parse(columns)?;
    let outline = |(column, text): (usize, &String)| {
        let heading = stated.heading(text, column);
        let holds = match (heading.stated, heading.gist) {
            (Some(Role::Buy | Role::Sell), _) | (None, Some(Buy | Buys | Sell | Sells | Price | Cost | Value)) => {
                Some(Holds::Prices)
            }
            (Some(Role::Tag), _) => Some(Holds::Labels),
            _ => heading.is(&[Tag, Category, Note]).then_some(Holds::Labels),
        };
        Outline { letter: letters(column), role: heading.stated.map(Role::name), holds }
    };
    Ok(headings.iter().enumerate().map(outline).collect())
}
