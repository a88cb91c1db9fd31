//! Finds the tables of a sheet: under titles, stacked, side by side, and with headings of two rows.

use std::ops::Range;

use super::grid::{Origin, Sheet};
use super::heading::Heading;
use super::role::{Role, StatedRoles};
use super::table::Table;
use super::words::Word;
use super::{Request, layout};
use crate::input::names;
use crate::input::rows::Row;
use crate::{Control, Error, Result};

/// The most cells, empty ones included, that the tables of a sheet may span.
const MOST_AREA: usize = 100_000_000;

struct Header {
    /// Its one or two rows, as positions among the sheet's.
    rows: Range<usize>,
    /// One for each column from the first.
    headings: Vec<Heading>,
}

/// The row that ends the first header.
pub(super) fn first_header<'r, 'a>(rows: &'r [Row<'a>], stated: &StatedRoles) -> Option<&'r Row<'a>> {
    (0..rows.len()).find_map(|at| header_at(rows, at, stated)).map(|header| &rows[header.rows.end - 1])
}

/// The tables of a sheet, and the rows that are in none.
pub(super) fn tables<'a>(
    sheet: &'a Sheet<'a>,
    stated: &StatedRoles,
    request: &Request<'_>,
) -> Result<(Vec<Table<'a>>, Vec<&'a Row<'a>>)> {
    let rows = &sheet.rows[..];
    let headers = headers(rows, stated, request.control)?;
    let mut loose: Vec<&Row<'_>> =
        rows[..headers.first().map_or(rows.len(), |first| first.rows.start)].iter().collect();
    let (mut tables, mut area) = (Vec::new(), 0);
    let mut title = loose.last().copied();
    for (position, header) in headers.iter().enumerate() {
        let next = headers.get(position + 1).map(|next| next.rows.start);
        let mut body = &rows[header.rows.end..next.unwrap_or(rows.len())];
        let own_title = title.take();
        if let [above @ .., last] = body
            && next.is_some()
            && last.cells.len() == 1
            && last.follows_gap
        {
            body = above;
            title = Some(last);
            loose.push(last);
        }
        let length = rows[header.rows.clone()].iter().map(|row| row.length).max().unwrap_or(0);
        let body: Vec<&Row<'_>> = body.iter().filter(|row| !row.is_comment(length)).collect();
        // With nothing under it, it may be no header but a setting, such as `Haggler, Buy prices -60%`.
        if body.is_empty() {
            loose.extend(&rows[header.rows.clone()]);
        }
        let line = rows[header.rows.end - 1].line;
        if let Origin::Csv { source, separator } = sheet.origin {
            body.iter().try_for_each(|row| row.check_width(source, separator, length))?;
        }
        let mut headings = header.headings.clone();
        let width = body.iter().map(|row| row.width()).max().unwrap_or(0);
        headings.extend((headings.len()..width).map(|column| stated.heading("", column)));
        area += headings.len() * (body.len() + headings.len());
        if area > 4 * MOST_AREA || headings.len() * body.len() > MOST_AREA {
            let cause = "the tables span more cells than the limit of 100,000,000";
            return Err(Error::over_limit(cause).in_place(sheet.place(line, 0)));
        }
        for (column, heading) in headings.iter().enumerate() {
            stated.mark_used(heading, column);
        }
        for span in side_by_side(&headings, &body) {
            let mut table = Table::new(sheet, line, own_title, &headings, span, &body, request.control)?;
            layout::assign(&mut table, request.purpose);
            tables.push(table);
        }
    }
    Ok((tables, loose))
}

fn headers(rows: &[Row<'_>], stated: &StatedRoles, control: &Control) -> Result<Vec<Header>> {
    let mut headers: Vec<Header> = Vec::new();
    let mut at = 0;
    while at < rows.len() {
        control.check_at(at)?;
        let found = match headers.last() {
            None => header_at(rows, at, stated),
            Some(current) => later_header(rows, at, current, stated),
        };
        at = found.as_ref().map_or(at + 1, |header| header.rows.end);
        headers.extend(found);
    }
    Ok(headers)
}

fn headings_of(row: &Row<'_>, stated: &StatedRoles) -> Vec<Heading> {
    (0..row.width()).map(|column| stated.heading(row.cell(column), column)).collect()
}

/// The header that has this row as its main one.
fn header_at(rows: &[Row<'_>], at: usize, stated: &StatedRoles) -> Option<Header> {
    let row = &rows[at];
    if row.cells.len() < 2 && rows.get(at + 1).is_none_or(|next| next.cells.len() < 2) {
        return None;
    }
    if let Some(lower) = rows.get(at + 1).filter(|lower| is_subheader(row, lower, stated)) {
        let headings = stacked(row, lower, stated);
        if is_table(&headings) {
            return Some(Header { rows: at..at + 2, headings });
        }
    }
    let headings = headings_of(row, stated);
    if !is_table(&headings) {
        return None;
    }
    // The row above names the shops, or the money, of the columns under it.
    let upper = at.checked_sub(1).map(|above| &rows[above]).filter(|_| !row.follows_gap);
    if let Some(upper) = upper.filter(|upper| upper.cells[0].column > row.cells[0].column && !has_number(upper)) {
        let both = stacked(upper, row, stated);
        let keeps_sense = |(alone, both): (&Heading, &Heading)| alone.gist == both.gist && alone.stated.is_none();
        let is_price =
            |heading: &Heading| heading.other.is_empty() || matches!(heading.gist, Some(Word::Buy | Word::Sell));
        let adds_shops = upper.cells.len() > 1 && both.iter().all(is_price);
        let adds_known_words = headings.iter().zip(&both).all(|(alone, both)| alone.other == both.other);
        if headings.iter().zip(&both).all(keeps_sense) && (adds_shops || adds_known_words) && is_table(&both) {
            return Some(Header { rows: at - 1..at + 1, headings: both });
        }
    }
    Some(Header { rows: at..at + 1, headings })
}

/// A header below another, which must not be a row of that one whose goods have names such as `Materials`.
fn later_header(rows: &[Row<'_>], at: usize, current: &Header, stated: &StatedRoles) -> Option<Header> {
    let row = &rows[at];
    let is_above = |text: &str| current.headings.iter().any(|heading| names::same(&heading.text, text));
    let is_repeat = row.cells.len() > 1 && row.cells.iter().all(|cell| is_above(&cell.text));
    if !is_repeat && (row.cells.len() < 2 || has_number(row)) {
        return None;
    }
    let header = header_at(rows, at, stated).filter(|header| header.rows.start >= current.rows.end)?;
    let is_price = |heading: &Heading| heading.is(&[Word::Buy, Word::Sell, Word::Price, Word::Cost]);
    let below = || rows[header.rows.end..].iter().take(20);
    let has_prices = header.headings.iter().enumerate().any(|(column, heading)| {
        is_price(heading) && below().any(|row| row.cell(column).contains(|c: char| c.is_ascii_digit()))
    });
    let has = |senses: &[Word]| header.headings.iter().any(|heading| heading.is(senses));
    let is_recipes = !has(&[Word::Buy, Word::Sell]) || has(&[Word::Give, Word::Ingredient]);
    let is_set_apart = row.follows_gap || rows[at - 1].cells.len() == 1 && rows[at - 1].follows_gap;
    let is_no_row = current.headings.iter().any(is_price) || has(&[Word::Give, Word::In]) && has(&[Word::Get]);
    (is_repeat || has_prices || is_recipes && (is_set_apart || is_no_row)).then_some(header)
}

fn has_number(row: &Row<'_>) -> bool {
    row.cells
        .iter()
        .any(|cell| cell.text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric))
}

/// Whether a row divides the headings above it, as `Buy, Sell` divides `Price`, and is no header by itself.
fn is_subheader(upper: &Row<'_>, lower: &Row<'_>, stated: &StatedRoles) -> bool {
    if lower.follows_gap || has_number(lower) {
        return false;
    }
    let is_spanned = |column: usize| {
        column > upper.cells[0].column && (upper.get(column).is_none() || upper.cell(column) == upper.cell(column - 1))
    };
    let own = || lower.cells.iter().filter(|cell| !cell.is_merged);
    own().any(|cell| is_spanned(cell.column))
        && own().all(|cell| Heading::read(&cell.text).sense().is_some())
        && (lower.cells.iter().any(|cell| cell.is_merged) || !is_table(&headings_of(lower, stated)))
}

/// The headings of two rows. One of the upper row goes on to the right, as a merged cell does.
fn stacked(upper: &Row<'_>, lower: &Row<'_>, stated: &StatedRoles) -> Vec<Heading> {
    let mut over = "";
    let heading = |column| {
        let under = lower.get(column).filter(|cell| !cell.is_merged).map_or("", |cell| &cell.text);
        if upper.get(column).is_some() || under.is_empty() {
            over = upper.cell(column);
        }
        stated.heading(&format!("{over} {under}"), column)
    };
    (0..upper.width().max(lower.width())).map(heading).collect()
}

/// Whether these headings are those of prices, of recipes or of groups.
fn is_table(headings: &[Heading]) -> bool {
    let has = |senses: &[Word], roles: &[Role]| {
        headings.iter().any(|heading| heading.is(senses) || heading.stated.is_some_and(|role| roles.contains(&role)))
    };
    let has_gist = |gists: &[Word]| headings.iter().any(|it| it.gist.is_some_and(|gist| gists.contains(&gist)));
    let item = has(&[Word::Item, Word::Product], &[Role::Item]);
    let subject = item || has(&[Word::Name, Word::Building], &[Role::Name]);
    let recipe = has(&[Word::Recipe], &[]);
    let give = has(&[Word::Give, Word::Ingredient, Word::In, Word::Requires, Word::Gives], &[Role::Give]);
    let get = has(&[Word::Get, Word::Reward, Word::Yield], &[Role::Get, Role::Reward]);
    let side = has(&[Word::Buy, Word::Sell, Word::Buys, Word::Sells], &[Role::Buy, Role::Sell]);
    let shops = has_gist(&[Word::Buy, Word::Buys]) && has_gist(&[Word::Sell, Word::Sells]);
    let price = has(&[Word::Price, Word::Cost], &[Role::Fee]);
    let has_unknown = headings.iter().any(|heading| heading.sense().is_none() && heading.stated.is_none());
    let is_barter = has(&[Word::Gives], &[]) && has(&[Word::Give, Word::Requires], &[])
        || has(&[Word::From], &[]) && has(&[Word::To], &[]);

    let is_recipes = give && (get || subject || recipe || has(&[Word::Energy], &[Role::Signed]))
        || recipe && (get || subject)
        || get && (item || price)
        || is_barter;
    let is_prices = (side || price) && (subject || give || has(&[Word::Id], &[]))
        || shops && subject
        || side && has_unknown && (shops || price || headings.len() == 2);
    is_recipes || is_prices || item && has(&[Word::Tag], &[Role::Tag])
}

/// The columns of each table under one header. A new one starts after an empty column, or at a second `Item`, if
/// both sides are tables.
fn side_by_side(headings: &[Heading], body: &[&Row<'_>]) -> Vec<Range<usize>> {
    let mut is_filled = vec![false; headings.len()];
    for cell in body.iter().flat_map(|row| &row.cells) {
        is_filled[cell.column] = true;
    }
    let is_gap = |column: usize| headings[column].text.is_empty() && !is_filled[column];
    let first_item = headings.iter().position(|heading| heading.is(&[Word::Item]));
    let is_repeat =
        |column: usize| first_item.is_some_and(|first| first < column && headings[first].text == headings[column].text);
    let cuts = (1..headings.len()).filter(|&column| is_gap(column - 1) && !is_gap(column) || is_repeat(column));
    let cuts: Vec<usize> = cuts.chain([headings.len()]).collect();
    let mut spans = Vec::new();
    let mut start = 0;
    for pair in cuts.windows(2) {
        if is_table(&headings[pair[0]..pair[1]]) && is_table(&headings[start..pair[0]]) {
            spans.push(start..pair[0]);
            start = pair[0];
        }
    }
    spans.push(start..headings.len());
    spans
}
