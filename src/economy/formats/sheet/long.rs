//! Which rows of a table make one recipe: one may take a row for each ingredient or product.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::findings::ODD_ROW;
use super::role::Role;
use super::table::{Column, Table};
use super::values::{At, Values};
use super::words::{self, Word};
use super::{cell, price};
use crate::input::names;
use crate::input::rows::Row;
use crate::{Control, Diagnostic, Result};

/// What a row holds, leaving out the cells that are merged with those above.
#[derive(Clone, Copy)]
struct Outline<'a> {
    row: &'a Row<'a>,
    /// The recipe's name or, where there is none, its product or its machine if that comes first.
    label: &'a str,
    venue: &'a str,
    ingredient: &'a str,
    product: &'a str,
}

/// Whether a row belongs to a recipe above it.
enum Link {
    No,
    Yes(usize),
    /// The position of the recipe that it is joined to, if it is, and why that is in doubt.
    Unsure(Option<usize>, &'static str),
}

struct Grouping<'a> {
    table: &'a Table<'a>,
    is_world: bool,
    label: Option<&'a Column>,
    /// The column of ingredients, if there is one only and it has no number.
    ingredients: Option<&'a Column>,
    /// The labels that stand beside more than one product, as `Craft` does.
    common_labels: HashSet<&'a str>,
    /// Whether some row with no label has only an ingredient or only a product.
    has_continuations: bool,
    recipes: Vec<Vec<&'a Row<'a>>>,
    by_label: HashMap<(&'a str, &'a str, &'a str), usize>,
    /// The first row of the recipe above, and that recipe's position.
    above: Option<(Outline<'a>, usize)>,
}

/// The rows of each recipe, in the order of their first rows.
pub(super) fn recipes<'a>(values: &mut Values<'a>, control: &Control) -> Result<Vec<Vec<&'a Row<'a>>>> {
    let table = values.table;
    let mut grouping = Grouping::new(table, values.is_world(), control)?;
    let has_whole_rows = table.has(Role::To) || table.columns.iter().any(is_member_of_list);
    for (done, &row) in table.rows.iter().enumerate() {
        control.check_at(done)?;
        let outline = grouping.outline(row);
        if values.is_total_of_recipes(At { row, column: grouping.label.unwrap_or(&table.columns[0]) }) {
            continue;
        }
        let joined = match if has_whole_rows { Link::No } else { grouping.link(outline, values) } {
            Link::No => None,
            Link::Yes(recipe) => Some(recipe),
            Link::Unsure(recipe, why) => {
                let taken = if recipe.is_some() { "part of the recipe above" } else { "a recipe of its own" };
                let hint = "write each recipe in one row, as in \"3 Iron + Wood\", under a name of its own";
                let doubt = Diagnostic::doubt(ODD_ROW, format!("this row {why}, and was read as {taken}"), hint);
                values.findings.add(doubt.at(table.sheet.place(row.line, row.cells[0].column)));
                recipe
            }
        };
        grouping.add(outline, joined);
    }
    Ok(grouping.recipes)
}

/// Whether it is headed like `inputs[1]`. Such a table was flattened from records, each of which is a whole recipe.
/// The Python package writes dicts and lists of goods in this way.
fn is_member_of_list(column: &Column) -> bool {
    let place = column.heading.text.strip_suffix(']').and_then(|text| text.rsplit_once('['));
    place.is_some_and(|(_, place)| place.parse::<u32>().is_ok())
}

impl<'a> Grouping<'a> {
    fn new(table: &'a Table<'a>, is_world: bool, control: &Control) -> Result<Self> {
        let position = |role| table.columns.iter().position(|column| column.role == role);
        let product = (0..table.columns.len()).find(|&at| table.is_product(at));
        let leading = product.filter(|&product| table.item_is_made || Some(product) < position(Role::Give));
        let venue = position(Role::Place).filter(|_| !is_world);
        let mut ingredients = table.with_role(Role::Give);
        let only = ingredients.next().filter(|only| only.heading.number.is_empty() && ingredients.next().is_none());
        let mut grouping = Self {
            table,
            is_world,
            label: position(Role::Name).or(leading).or(venue).map(|label| &table.columns[label]),
            ingredients: only,
            common_labels: HashSet::default(),
            has_continuations: false,
            recipes: Vec::new(),
            by_label: HashMap::with_capacity(table.rows.len()),
            above: None,
        };
        let mut products = HashMap::with_capacity(table.rows.len());
        for (done, &row) in table.rows.iter().enumerate() {
            control.check_at(done)?;
            let Outline { label, ingredient, product, .. } = grouping.outline(row);
            grouping.has_continuations |= label.is_empty() && ingredient.is_empty() != product.is_empty();
            if !product.is_empty() && !ingredient.is_empty() && *products.entry(label).or_insert(product) != product {
                grouping.common_labels.insert(label);
            }
        }
        Ok(grouping)
    }

    fn outline(&self, row: &'a Row<'a>) -> Outline<'a> {
        let table = self.table;
        let own = |column: &Column| row.get(column.index).filter(|cell| !cell.is_merged).map_or("", |cell| &*cell.text);
        let first = |fits: &dyn Fn(usize) -> bool| {
            let texts = (0..table.columns.len()).filter(|&at| fits(at)).map(|at| own(&table.columns[at]));
            texts.into_iter().find(|text| !text.is_empty()).unwrap_or("")
        };
        Outline {
            row,
            label: self.label.map_or("", own),
            venue: first(&|at| matches!(table.columns[at].role, Role::Place | Role::Shop)),
            ingredient: first(&|at| table.columns[at].role == Role::Give),
            product: first(&|at| table.is_product(at)),
        }
    }

    fn add(&mut self, outline: Outline<'a>, joined: Option<usize>) {
        let recipe = joined.unwrap_or(self.recipes.len());
        match self.recipes.get_mut(recipe) {
            Some(rows) => rows.push(outline.row),
            None => self.recipes.push(vec![outline.row]),
        }
        if joined.is_none() || !outline.label.is_empty() {
            self.by_label.insert(self.key(outline), recipe);
            let has_goods = !outline.ingredient.is_empty() || !outline.product.is_empty();
            self.above = (has_goods || self.table.has(Role::Name)).then_some((outline, recipe));
        }
    }

    fn key(&self, outline: Outline<'a>) -> (&'a str, &'a str, &'a str) {
        (outline.label, outline.venue, if self.table.has(Role::Side) { "" } else { outline.product })
    }

    fn link(&self, this: Outline<'a>, values: &Values<'a>) -> Link {
        let Some((above, recipe)) = self.above else { return Link::No };
        if this.ingredient.is_empty() && this.product.is_empty() {
            return Link::No;
        }
        let is_one_sided = this.ingredient.is_empty() || this.product.is_empty();
        let is_elsewhere = !this.venue.is_empty() && this.venue != above.venue;
        if this.label.is_empty() && !above.label.is_empty() && !is_elsewhere {
            return self.link_unlabelled(this, above, recipe, values);
        }
        if this.label.is_empty() {
            let sums =
                [Role::Reward, Role::Signed, Role::Fee].iter().any(|&role| values.filled(this.row, role).is_some());
            let is_good = this.ingredient.contains(char::is_numeric) || values.lexicon.is_listed(this.ingredient);
            let is_loose = this.product.is_empty() && is_good && !sums;
            // A source is meant, but one of a good that has a price may be a by-product of the row above.
            let is_spare = this.ingredient.is_empty() && !above.ingredient.is_empty() && !this.row.follows_gap;
            if is_spare && !sums && this.venue.is_empty() && values.lexicon.names_a_listed_good(this.product) {
                return Link::Unsure(None, "has no ingredient");
            }
            return if is_loose { Link::Unsure(None, "has no product") } else { Link::No };
        }
        if self.table.has(Role::Side) {
            return self.by_label.get(&self.key(this)).map_or(Link::No, |&recipe| Link::Yes(recipe));
        }
        let is_named = self.label.is_some_and(|label| label.role == Role::Name);
        let is_repeat = is_named && this.label == above.label && !is_elsewhere;
        let has_sums = [Role::Reward, Role::Signed, Role::Fee].iter().any(|&role| self.table.has(role));
        if is_repeat && is_one_sided && !has_sums && !self.common_labels.contains(this.label) {
            // Under one name, `Water` from nothing and `Ore` from nothing are two sources.
            let is_alike = (this.ingredient.is_empty(), this.product.is_empty())
                == (above.ingredient.is_empty(), above.product.is_empty());
            return if is_alike && self.is_world { Link::No } else { Link::Yes(recipe) };
        }
        if is_repeat && this.ingredient == above.ingredient && this.product != above.product {
            return Link::Unsure(None, "repeats the name and the ingredient above with another product");
        }
        match self.by_label.get(&self.key(this)) {
            Some(&recipe) if !is_one_sided => self.link_repeated(this, recipe, values),
            _ => Link::No,
        }
    }

    fn link_unlabelled(&self, this: Outline<'a>, above: Outline<'a>, recipe: usize, values: &Values<'a>) -> Link {
        let is_merged = self.label.and_then(|label| this.row.get(label.index)).is_some();
        let is_one_sided = this.ingredient.is_empty() || this.product.is_empty();
        let is_machine = self.label.is_some_and(|label| label.role == Role::Place);
        if this.row.follows_gap || is_machine && !is_one_sided {
            Link::No
        } else if self.is_world {
            if is_one_sided || is_merged { Link::Yes(recipe) } else { Link::Unsure(None, "has no name") }
        } else if is_one_sided && !is_merged && has_sum_for_other_side(this, above, values) {
            Link::Unsure(Some(recipe), "has no name")
        } else if is_one_sided {
            Link::Yes(recipe)
        } else if self.shares_an_ingredient(this, above, values) {
            Link::Unsure(None, "has no name of its own and repeats an ingredient above")
        } else if is_merged {
            Link::Yes(recipe)
        } else {
            Link::Unsure((self.has_continuations || this.product == above.product).then_some(recipe), "has no name")
        }
    }

    fn shares_an_ingredient(&self, this: Outline<'a>, above: Outline<'a>, values: &Values<'a>) -> bool {
        let ingredients = |row: &'a Row<'a>| {
            let cells = self.table.with_role(Role::Give).filter_map(|column| row.get(column.index));
            let terms = cells.filter(|cell| !cell.is_merged).flat_map(|cell| cell::terms(&cell.text, values.lexicon));
            terms.flatten().map(|term| names::key(term.name)).collect::<HashSet<String>>()
        };
        !ingredients(this.row).is_disjoint(&ingredients(above.row))
    }

    /// A row with the label and the product of an earlier one is another ingredient, or another way to make it.
    fn link_repeated(&self, this: Outline<'a>, recipe: usize, values: &Values<'_>) -> Link {
        const WHY: &str = "repeats the product of an earlier one with another ingredient";
        let (Some(ingredients), Some(label)) = (self.ingredients, self.label) else { return Link::No };
        let first = self.outline(self.recipes[recipe][0]);
        let is_single = |text| {
            ingredients.counted_by.is_some() || cell::terms(text, values.lexicon).is_ok_and(|terms| terms.len() == 1)
        };
        let is_money = |text| price::money(text).is_some() || words::unit(text).is_some();
        let is_trade =
            is_money(this.product) || self.table.has(Role::Shop) && !ingredients.heading.has(Word::Ingredient);
        let made = (0..self.table.columns.len()).find(|&at| self.table.is_product(at));
        let count =
            |row: &'a Row<'a>| made.and_then(|at| self.table.columns[at].counted_by).map_or("", |at| row.cell(at));
        let makes_more = !count(this.row).is_empty() && count(this.row) != count(first.row);
        let is_same = this.ingredient == first.ingredient || makes_more;
        if label.role == Role::Place
            || is_trade
            || is_same
            || !is_single(this.ingredient)
            || !is_single(first.ingredient)
        {
            return Link::No;
        }
        let is_one_each = ingredients.heading.has(Word::Ingredient);
        let is_counted = ingredients.counted_by.is_some();
        match label.role {
            Role::Name if self.common_labels.contains(this.label) => {
                if is_one_each {
                    Link::Unsure(Some(recipe), WHY)
                } else {
                    Link::No
                }
            }
            _ if is_one_each => Link::Yes(recipe),
            Role::Name if is_counted => Link::Yes(recipe),
            Role::Name => Link::Unsure((!self.is_world).then_some(recipe), WHY),
            _ if is_counted => Link::Unsure(None, WHY),
            _ => Link::No,
        }
    }
}

/// Whether a row with goods on one side only has a sum of its own on the other, as `3 Iron` for a reward of 40 has.
fn has_sum_for_other_side<'a>(this: Outline<'a>, above: Outline<'a>, values: &Values<'a>) -> bool {
    let other_side = if this.product.is_empty() { Role::Reward } else { Role::Fee };
    let mut sums = values.each_filled(this.row, other_side).chain(values.each_filled(this.row, Role::Signed));
    sums.any(|sum| sum.text() != above.row.cell(sum.column.index))
}
