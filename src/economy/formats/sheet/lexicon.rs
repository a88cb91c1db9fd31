//! The names that the tables use, which settle whether `Potion (4)` is one good or four.

use foldhash::{HashMap, HashSet};

use super::cell::{self, Term};
use super::role::Role;
use super::table::{Column, Table};
use super::words::{self, Word};
use super::{Purpose, Request};
use crate::Result;

#[derive(Debug, Default)]
pub(super) struct Lexicon {
    pub(super) purpose: Purpose,
    /// Names that are surely whole: those of a price list, of a game's files, or with a quantity beside them.
    listed: HashSet<String>,
    /// What is left of each good of a recipe without its quantity.
    mentioned: HashSet<String>,
}

impl Lexicon {
    pub(super) fn of_names<'n>(listed: impl Iterator<Item = &'n str>, purpose: Purpose) -> Self {
        Self { purpose, listed: listed.map(|name| purpose.key(name)).collect(), ..Self::default() }
    }

    /// Collects the names, and chooses for each price list the column whose names the recipes use.
    pub(super) fn of(tables: &mut [Table<'_>], request: &Request<'_>) -> Result<Self> {
        let purpose = request.purpose;
        let mut lexicon = Self::of_names(request.known.iter().map(|usage| &*usage.name), purpose);
        let mut bracketed = Bracketed::default();
        for table in tables.iter() {
            for column in table.with_role(Role::Give).chain(table.with_role(Role::Get)) {
                for (done, (row, text)) in table.cells(column).enumerate() {
                    request.control.check_at(done)?;
                    let is_counted = column.counted_by.is_some_and(|count| !words::is_blank(row.cell(count)));
                    lexicon.mention(text, is_counted, column.role, &mut bracketed);
                    if purpose == Purpose::World && table.has(Role::To) {
                        lexicon.list_counted(text, is_counted);
                    }
                }
            }
        }
        for table in tables.iter_mut() {
            lexicon.choose_item(table);
        }
        let items = || {
            let columns =
                tables.iter().flat_map(|table| table.with_role(Role::Item).map(move |column| (table, column)));
            columns.flat_map(|(table, column)| table.rows.iter().map(move |row| (table, row.cell(column.index))))
        };
        let mut counted = Vec::new();
        for (table, text) in items().filter(|(_, text)| !text.is_empty() && !words::is_total(text)) {
            if !table.has_prices() && !table.item_is_made {
                lexicon.mention(text, false, Role::Item, &mut bracketed);
            } else if has_count(text) {
                counted.push(text);
            } else {
                lexicon.listed.insert(purpose.key(text));
            }
        }
        counted.retain(|text| !lexicon.is_counted_item(text));
        lexicon.listed.extend(counted.iter().map(|text| purpose.key(text)));
        let names = bracketed.names(&lexicon);
        lexicon.listed.extend(names);
        Ok(lexicon)
    }

    pub(super) fn is_listed(&self, name: &str) -> bool {
        !self.listed.is_empty() && self.listed.contains(&self.purpose.key(name))
    }

    pub(super) fn is_known(&self, name: &str) -> bool {
        let key = self.purpose.key(name);
        let has = |key: &str| self.listed.contains(key) || self.mentioned.contains(key);
        has(&key) || key.strip_suffix('s').is_some_and(has)
    }

    /// Whether a cell names a good that the tables know, with or without a quantity.
    pub(super) fn names_a_good(&self, text: &str) -> bool {
        let is_good = |term: &Term<'_>| self.is_known(term.name);
        self.is_known(text) || text.len() < 500 && cell::terms(text, self).is_ok_and(|terms| terms.iter().any(is_good))
    }

    pub(super) fn names_a_listed_good(&self, text: &str) -> bool {
        cell::terms(text, self).is_ok_and(|terms| terms.iter().any(|term| self.is_listed(term.name)))
    }

    fn mention<'a>(&mut self, text: &'a str, is_counted: bool, role: Role, bracketed: &mut Bracketed<'a>) {
        if is_counted {
            if cell::bracketed_count(text).is_some() || words::is_blank(text) {
                self.listed.insert(self.purpose.key(text));
            }
            bracketed.add(text, role, self.purpose);
            self.mentioned.insert(self.purpose.key(text));
            return;
        }
        for term in cell::terms(text, &Self::default()).unwrap_or_default() {
            let key = self.purpose.key(term.name);
            let is_bracketed = term.chance.is_some() || term.count.is_some_and(|count| starts_later(count, term.name));
            match written(text, &term).filter(|_| is_bracketed) {
                Some(whole) => bracketed.add(whole, role, self.purpose),
                None => bracketed.bare.push(term.name),
            }
            if cell::bracketed_count(term.name).is_some() {
                self.listed.insert(key.clone());
            }
            self.mentioned.insert(key);
        }
    }

    /// A world is written as a map, with a quantity before each name, and reads back whatever its names hold.
    fn list_counted(&mut self, text: &str, is_counted: bool) {
        let names =
            text.split(" + ").filter_map(|term| term.split_once(' ')).filter(|(count, _)| count.parse::<u64>().is_ok());
        let is_whole = |name: &&str| {
            name.contains(['%', '&']) || name.starts_with("Any ") || name.contains(" or ") || name.contains(" and ")
        };
        let has_more_counts =
            |name: &&str| name.split(' ').skip(1).any(|word| word.parse::<u64>().is_ok()) || name.contains([',', ';']);
        let names = names
            .map(|(_, name)| name)
            .chain(is_counted.then_some(text))
            .filter(|name| is_whole(name) && !has_more_counts(name));
        let keys: Vec<String> = names.map(|name| self.purpose.key(name)).collect();
        self.listed.extend(keys);
    }

    /// Whether an item is a lot, as `Arrow x20` is and `2 Handed Sword` is not.
    fn is_counted_item(&self, text: &str) -> bool {
        let Ok(term) = cell::term(text, &Self::default()) else { return false };
        let is_marked = cell::times_count(text).is_some() || text.contains("x ") || text.contains("(x");
        !self.is_known(text) && (self.is_known(term.name) || is_marked && self.purpose == Purpose::Economy)
    }

    /// Of `ID, Name` or `Item, Name`, the column of items is the one whose cells the recipes name most.
    fn choose_item(&self, table: &mut Table<'_>) {
        let Some(item) = table.item.filter(|&item| table.columns[item].role == Role::Item) else { return };
        if table.columns[item].heading.stated.is_some() {
            return;
        }
        let score = |column: &Column| table.cells(column).filter(|(_, text)| self.is_known(text)).count();
        let is_rival = |&at: &usize| {
            let column = &table.columns[at];
            matches!(column.role, Role::Unread | Role::Name) && column.heading.is(&[Word::Item, Word::Name, Word::Id])
        };
        let rivals: Vec<usize> = (0..table.columns.len()).filter(is_rival).collect();
        let best = rivals.iter().copied().chain([item]).max_by_key(|&at| score(&table.columns[at])).unwrap_or(item);
        if best != item && score(&table.columns[item]) == 0 {
            table.columns[item].role = Role::Skip;
            table.columns[best].role = Role::Item;
            table.item = Some(best);
        }
    }
}

/// Whether an item could be read as a quantity and a name. In a price list, `Potion (4)` is a name.
fn has_count(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && (cell::bracketed_count(text).is_none() || text.contains("(x"))
        && cell::term(text, &Lexicon::default()).is_ok_and(|term| term.count.is_some())
}

/// Whether one part of a text starts after another.
fn starts_later(part: &str, other: &str) -> bool {
    part.as_ptr() > other.as_ptr()
}

/// A term's name with the brackets or the percentage beside it in its cell: `Potion (4)`, `Cocoa 70%`, `70% Cocoa`.
fn written<'a>(cell: &'a str, term: &Term<'_>) -> Option<&'a str> {
    let offset = |part: &str| part.as_ptr().addr().checked_sub(cell.as_ptr().addr());
    let start = offset(term.name)?;
    let end = start + term.name.len();
    let after = cell.get(end..)?;
    match term.chance {
        _ if after.trim_start().starts_with(['(', '[']) => cell.get(start..=end + after.find([')', ']'])?),
        Some(chance) if starts_later(chance, term.name) => cell.get(start..=end + after.find('%')?),
        chance => cell.get(offset(chance?)?..end),
    }
}

/// Names with brackets or a percentage, which could be a quantity or a chance.
#[derive(Default)]
struct Bracketed<'a> {
    /// For each: its name without the brackets, and whether it is an ingredient and a product.
    uses: HashMap<String, (String, bool, bool)>,
    /// The names that are written with no such brackets.
    bare: Vec<&'a str>,
}

impl<'a> Bracketed<'a> {
    fn add(&mut self, text: &'a str, role: Role, purpose: Purpose) {
        // An economy takes brackets for a quantity wherever no name is listed with them.
        let counted = cell::bracketed_count(text).filter(|_| purpose == Purpose::World);
        let Some((stem, _)) = cell::without_chance(text).or(counted) else {
            self.bare.push(text);
            return;
        };
        let (_, is_used, is_made) = self.uses.entry(purpose.key(text)).or_insert((purpose.key(stem), false, false));
        *is_used |= role == Role::Give;
        *is_made |= role == Role::Get;
    }

    /// Those that are names all the same: `Cocoa (70%)` where it is made and used, and there is no `Cocoa`.
    fn names(&self, lexicon: &Lexicon) -> Vec<String> {
        if self.uses.is_empty() {
            return Vec::new();
        }
        let bare: HashSet<String> = self.bare.iter().map(|name| lexicon.purpose.key(name)).collect();
        let is_name = |(stem, is_used, is_made): &(String, bool, bool)| {
            *is_used && *is_made && !bare.contains(stem) && !lexicon.listed.contains(stem)
        };
        self.uses.iter().filter(|(_, uses)| is_name(uses)).map(|(name, _)| name.clone()).collect()
    }
}
