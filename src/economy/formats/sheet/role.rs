//! What a column can hold, and how the user says so.

use std::cell::Cell;

use globset::{GlobBuilder, GlobMatcher};

use super::grid::letters;
use super::heading::Heading;
use crate::input::names;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Item,
    Buy,
    Sell,
    /// Whether a row's price is for buying or for selling, or whether its item goes in or comes out.
    Side,
    Lot,
    Shop,
    Currency,
    Limit,
    Discount,
    Tax,
    Bonus,
    Rounding,
    Give,
    Get,
    Quantity,
    Chance,
    Productivity,
    /// Numbers of one good, money by default, that a recipe takes.
    Fee,
    /// Numbers of one good, money by default, that a recipe gives.
    Reward,
    /// Numbers of one good that a recipe takes where they are negative, and else gives.
    Signed,
    Name,
    Place,
    Time,
    Intended,
    To,
    Tag,
    /// Harmless.
    Skip,
    /// It has no role: a doubt, unless it turns out to be harmless.
    Unread,
}

const NAMES: [(Role, &str); 27] = [
    (Role::Item, "item"),
    (Role::Buy, "buy"),
    (Role::Sell, "sell"),
    (Role::Side, "side"),
    (Role::Lot, "lot"),
    (Role::Shop, "shop"),
    (Role::Currency, "currency"),
    (Role::Limit, "limit"),
    (Role::Discount, "discount"),
    (Role::Tax, "tax"),
    (Role::Bonus, "bonus"),
    (Role::Rounding, "rounding"),
    (Role::Give, "give"),
    (Role::Get, "get"),
    (Role::Quantity, "quantity"),
    (Role::Chance, "chance"),
    (Role::Productivity, "productivity"),
    (Role::Fee, "fee"),
    (Role::Reward, "reward"),
    (Role::Signed, "signed"),
    (Role::Name, "name"),
    (Role::Place, "place"),
    (Role::Time, "time"),
    (Role::Intended, "intended"),
    (Role::To, "to"),
    (Role::Tag, "tag"),
    (Role::Skip, "skip"),
];

/// The roles that a column can be given.
pub(crate) fn role_names() -> Vec<&'static str> {
    NAMES.map(|(_, name)| name).into()
}

impl Role {
    pub(super) fn name(self) -> &'static str {
        NAMES.iter().find(|(role, _)| *role == self).map_or("unread", |(_, name)| name)
    }

    fn named(name: &str) -> Result<Self> {
        let name = if names::same(name, "qty") || names::same(name, "yield") { "quantity" } else { name };
        let known = NAMES.map(|(_, name)| name);
        NAMES.iter().find(|(_, known)| names::same(known, name)).map(|&(role, _)| role).ok_or_else(|| {
            let hint = match names::closest(name, known) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None => format!("expected one of {}", known.join(", ")),
            };
            Error::input(format!("unknown role \"{}\" in --column", names::shortened(name.trim()))).with_hint(hint)
        })
    }
}

/// One `HEADING=ROLE`.
struct Statement {
    heading: String,
    /// Present if the heading has a `*`.
    glob: Option<GlobMatcher>,
    role: Role,
    was_used: Cell<bool>,
}

/// The roles that the user gave to columns.
pub(super) struct StatedRoles(Vec<Statement>);

impl StatedRoles {
    pub(super) fn parse(statements: &[String]) -> Result<Self> {
        let parse = |statement: &String| {
            let (heading, role) = statement.rsplit_once('=').ok_or_else(|| {
                Error::input(format!("--column \"{}\" names no role", names::shortened(statement)))
                    .with_hint("write HEADING=ROLE, as in --column \"Resale=sell\"")
            })?;
            let heading = Heading::read(heading).text;
            let glob = heading.contains('*').then(|| GlobBuilder::new(&heading).case_insensitive(true).build().ok());
            let glob = glob.flatten().map(|glob| glob.compile_matcher());
            Ok(Statement { heading, glob, role: Role::named(role)?, was_used: Cell::new(false) })
        };
        statements.iter().map(parse).collect::<Result<_>>().map(Self)
    }

    /// The statements that fit a column, the one that counts last: a heading wins over a pattern. A column with no
    /// heading goes by its letter.
    fn fitting(&self, text: &str, column: usize) -> impl Iterator<Item = &Statement> {
        let text = if text.is_empty() && !self.0.is_empty() { letters(column) } else { text.to_owned() };
        let by_pattern = self.0.iter().filter(|statement| statement.glob.as_ref().is_some_and(|it| it.is_match(&text)));
        let by_name = self.0.iter().filter(|statement| names::same(&statement.heading, &text));
        by_pattern.chain(by_name).collect::<Vec<_>>().into_iter()
    }

    /// Reads the heading of a column.
    pub(super) fn heading(&self, text: &str, column: usize) -> Heading {
        let mut heading = Heading::read(text);
        heading.stated = self.fitting(&heading.text, column).last().map(|statement| statement.role);
        heading
    }

    /// Records that a table has this column.
    pub(super) fn mark_used(&self, heading: &Heading, column: usize) {
        self.fitting(&heading.text, column).for_each(|statement| statement.was_used.set(true));
    }

    /// An error if a statement fits none of the headings of the tables.
    pub(super) fn check_used<'a>(&self, headings: impl Iterator<Item = &'a str>) -> Result<()> {
        let Some(unused) = self.0.iter().find(|statement| !statement.was_used.get()) else { return Ok(()) };
        let headings = headings.filter(|heading| !heading.is_empty());
        Err(Error::input(format!("--column has an {}", names::unknown("heading", &unused.heading, headings))))
    }
}
