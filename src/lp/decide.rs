//! Whether some mix of columns gains. By Farkas's lemma, either one does or there are prices at which none does.
//!
//! A loop must begin with columns that feed each other and take nothing from outside. So the rows are split into
//! strongly connected components, and only the *inner* columns of each, which take from it alone and give back to it,
//! go to the simplex method. If no component has a loop, each one's prices are multiplied by enough to outweigh
//! whatever is made from it.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::fraction::Fraction;
use super::makers::Makers;
use super::number::Number;
use super::simplex::{End, Simplex};
use super::sparse::{Accumulator, Lines, Vector};
use super::{ColumnId, Meter, Row, components, fractions, guide, weights};
use crate::Result;

/// Without its outer columns a component may fall apart in turn. It is split again at most this many times.
const MOST_SPLITS: usize = 8;

/// The answer to [`decide`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Decision {
    /// A mix under which no row falls and a counted one rises. It is an extreme ray, in the order of columns.
    Loop(Vec<(ColumnId, RBig)>),
    /// For every row, at least 0, and above 0 if it is counted. No column gains at them.
    Prices(Vec<RBig>),
}

/// A [`Decision`], as it is worked out.
pub(super) enum Outcome {
    Loop(Vector<Fraction>),
    Prices(Vec<Fraction>),
}

/// What is asked for where there is no loop.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Prices,
    /// Only that there is none: the prices then hold within each component, but not between them.
    Verdict,
}

/// Finds a loop among the columns, each of which names a row at most once, or prices that prove that there is none.
///
/// # Errors
/// Only the meter's.
pub(crate) fn decide(columns: &[&[(Row, RBig)]], counted: &[bool], meter: &Meter<'_>) -> Result<Decision> {
    Ok(match outcome(as_lines(columns, meter)?, counted, meter)? {
        Outcome::Loop(mix) => Decision::Loop(weights(mix)),
        Outcome::Prices(prices) => Decision::Prices(prices.into_iter().map(RBig::from).collect()),
    })
}

/// The loop that [`decide`] finds, if any. It is quicker, as prices grow by a factor at each step of a long chain.
///
/// # Errors
/// Only the meter's.
pub(crate) fn find_loop(
    columns: &[&[(Row, RBig)]],
    counted: &[bool],
    meter: &Meter<'_>,
) -> Result<Option<Vec<(ColumnId, RBig)>>> {
    Ok(match search(as_lines(columns, meter)?, counted, Wanted::Verdict, meter)? {
        Outcome::Loop(mix) => Some(weights(mix)),
        Outcome::Prices(_) => None,
    })
}

/// The inner columns of each component that has any, in their order. If every row is counted and every column takes
/// something, each loop holds one that lies within one of these.
///
/// # Errors
/// Only the meter's.
pub(crate) fn tangles(rows: usize, columns: &[&[(Row, RBig)]], meter: &Meter<'_>) -> Result<Vec<Vec<ColumnId>>> {
    let columns = as_lines(columns, meter)?;
    let split = Split::new(rows, &columns, meter)?;
    let inner = |component| split.inner_columns(component, &columns).0.into_iter().map(ColumnId).collect();
    Ok((0..split.rows.len()).filter(|&component| split.rows[component].len() > 1).map(inner).collect())
}

fn as_lines(columns: &[&[(Row, RBig)]], meter: &Meter<'_>) -> Result<Lines<Fraction>> {
    let mut lines = Lines::default();
    for (done, column) in columns.iter().enumerate() {
        meter.check_at(done)?;
        lines.push(fractions(column));
    }
    Ok(lines)
}

pub(super) fn outcome(columns: Lines<Fraction>, counted: &[bool], meter: &Meter<'_>) -> Result<Outcome> {
    search(columns, counted, Wanted::Prices, meter)
}

fn search(columns: Lines<Fraction>, counted: &[bool], wanted: Wanted, meter: &Meter<'_>) -> Result<Outcome> {
    // Counting every row is the quicker question, and its answer mostly serves.
    match by_components(counted.len(), &columns, MOST_SPLITS, wanted, meter)? {
        Outcome::Loop(mix) if !raises_a_counted_row(&columns, &mix, counted) => {
            let floors = counted.iter().map(|&is_counted| Fraction::whole(is_counted.into())).collect();
            by_simplex(columns, floors, None, meter)
        }
        outcome => Ok(outcome),
    }
}

fn raises_a_counted_row(columns: &Lines<Fraction>, mix: &[(usize, Fraction)], counted: &[bool]) -> bool {
    let mut net = Accumulator::new(counted.len());
    for (column, weight) in mix {
        net.subtract_multiple(&columns[*column], weight);
    }
    net.iter().any(|(row, _)| counted[row])
}

/// What some entries pay, less what they get.
fn loss<'a>(entries: impl IntoIterator<Item = &'a (usize, Fraction)>, prices: &[Fraction]) -> Fraction {
    let mut loss = Fraction::default();
    for (row, entry) in entries {
        loss.subtract_product(entry, &prices[*row]);
    }
    loss
}

/// A loop that gains at the floors, or prices that are no lower.
fn by_simplex(
    columns: Lines<Fraction>,
    mut floors: Vec<Fraction>,
    makers: Option<&Makers>,
    meter: &Meter<'_>,
) -> Result<Outcome> {
    // With each column's loss at the floors as its cost, the simplex method's prices are what to add to them.
    let costs = columns.iter().map(|column| loss(column, &floors)).collect();
    meter.check()?;
    let mut simplex = Simplex::new(floors.len(), columns, costs);
    meter.check()?;
    if let Some(makers) = makers {
        makers.start(&mut simplex);
    }
    if let End::Unbounded(mix) = guide::solve(&mut simplex, &[], meter)? {
        return Ok(Outcome::Loop(mix));
    }
    for (row, floor) in floors.iter_mut().enumerate() {
        *floor = floor.minus(&simplex.price(row).negated());
    }
    Ok(Outcome::Prices(floors))
}

/// Counts every row, and starts from what each costs in the one that most columns name: money, where there is any.
fn from_cheapest_makers(rows: usize, columns: Lines<Fraction>, meter: &Meter<'_>) -> Result<Outcome> {
    meter.check()?;
    let mut takers = vec![0usize; rows];
    for (row, entry) in columns.iter().flatten() {
        takers[*row] += usize::from(entry.is_negative());
    }
    let money = (0..rows).rev().max_by_key(|&row| takers[row]).unwrap_or(0);
    let useless = (0..rows).filter(|&row| takers[row] == 0).map(|row| (row, 0.0));
    let given: Vector<f64> = useless.chain([(money, 1.0)]).collect();
    let makers = Makers::find(rows, &columns.map(Fraction::rounded), |_| 0.0, &given, meter)?;
    // Any floors above 0 will do. With money's this high, no row costs less than its own.
    let mut floors = vec![Fraction::whole(1); rows];
    let dearness = UBig::try_from((1.0 / makers.lowest_price().magnitude()).ceil()).unwrap_or(UBig::ONE);
    floors[money] = RBig::from(dearness).into();
    by_simplex(columns, floors, Some(&makers), meter)
}

/// Counts every row.
fn by_components(
    rows: usize,
    columns: &Lines<Fraction>,
    splits: usize,
    wanted: Wanted,
    meter: &Meter<'_>,
) -> Result<Outcome> {
    meter.spend(20 + columns.entry_count())?;
    let is_gift = |column: &[(usize, Fraction)]| !column.is_empty() && column.iter().all(|entry| entry.1.is_positive());
    if let Some(gift) = columns.iter().position(is_gift) {
        return Ok(Outcome::Loop(vec![(gift, Fraction::whole(1))]));
    }
    let split = Split::new(rows, columns, meter)?;
    let mut prices = vec![Fraction::whole(1); rows];
    let mut tangled: Vec<usize> = (0..split.rows.len()).filter(|&component| split.rows[component].len() > 1).collect();
    // Small components come first, since their loops are short.
    tangled.sort_by_key(|&component| split.rows[component].len());
    for component in tangled {
        let own_rows = &split.rows[component];
        let (inner, part) = split.inner_columns(component, columns);
        let is_whole = own_rows.len() + 1 >= rows && inner.len() == columns.len();
        let outcome = if is_whole || splits == 0 {
            from_cheapest_makers(own_rows.len() + 1, part, meter)?
        } else {
            by_components(own_rows.len() + 1, &part, splits - 1, wanted, meter)?
        };
        match outcome {
            Outcome::Loop(mix) => {
                return Ok(Outcome::Loop(mix.into_iter().map(|(at, weight)| (inner[at], weight)).collect()));
            }
            Outcome::Prices(own) => own_rows.iter().zip(own).for_each(|(&(row, ()), price)| prices[row] = price),
        }
    }
    if wanted == Wanted::Prices {
        for component in 0..split.rows.len() {
            split.outweigh_products(component, columns, &mut prices, meter)?;
        }
    }
    Ok(Outcome::Prices(prices))
}

/// Rows by component. What a component makes is in itself or in lower ones.
struct Split {
    component_of: Vec<usize>,
    /// Each row's position among those of its component.
    positions: Vec<usize>,
    rows: Lines<()>,
    /// For each component, the columns that take from it and from no higher one.
    takers: Lines<()>,
}

impl Split {
    fn new(row_count: usize, columns: &Lines<Fraction>, meter: &Meter<'_>) -> Result<Self> {
        let (component_of, count) = components::of_rows(row_count, columns, meter)?;
        let rows = Lines::gather(count, component_of.iter().enumerate().map(|(row, &component)| (component, row, &())));
        let mut positions = vec![0; row_count];
        for (position, &(row, ())) in rows.iter().flat_map(|own| own.iter().enumerate()) {
            positions[row] = position;
        }
        let takers = columns.iter().enumerate().filter_map(|(column, entries)| {
            let inputs = entries.iter().filter(|(_, entry)| entry.is_negative());
            Some((inputs.map(|(row, _)| component_of[*row]).max()?, column, &()))
        });
        let takers = Lines::gather(count, takers);
        meter.check()?;
        Ok(Self { component_of, positions, rows, takers })
    }

    /// A component's inner columns, and their entries in its rows. One more row stands for all that leaves it.
    fn inner_columns(&self, component: usize, columns: &Lines<Fraction>) -> (Vec<usize>, Lines<Fraction>) {
        let mut inner = Vec::new();
        let mut part = Lines::default();
        for &(column, ()) in &self.takers[component] {
            let own = columns[column].iter().filter(|(row, _)| self.component_of[*row] == component);
            if own.clone().any(|(_, entry)| entry.is_positive()) {
                let leaks = own.clone().count() < columns[column].len();
                let leak = leaks.then(|| (self.rows[component].len(), Fraction::whole(1)));
                part.push(own.map(|(row, entry)| (self.positions[*row], entry.clone())).chain(leak));
                inner.push(column);
            }
        }
        (inner, part)
    }

    /// Multiplies a component's prices until none of its takers gains. Those of lower components must be final.
    fn outweigh_products(
        &self,
        component: usize,
        columns: &Lines<Fraction>,
        prices: &mut [Fraction],
        meter: &Meter<'_>,
    ) -> Result<()> {
        let is_own = |entry: &&(usize, Fraction)| self.component_of[entry.0] == component;
        let mut factor = Fraction::whole(1);
        for &(column, ()) in &self.takers[component] {
            let gain = loss(columns[column].iter().filter(|entry| !is_own(entry)), prices).negated();
            meter.spend(gain.work(columns[column].len()))?;
            // A column that gains outside the component loses within: it only takes there, or it leaks.
            if gain.is_positive() {
                let needed = gain.over(&loss(columns[column].iter().filter(is_own), prices));
                if needed.compare(&factor).is_gt() {
                    factor = needed.ceiling();
                }
            }
        }
        for &(row, ()) in &self.rows[component] {
            prices[row] = prices[row].times(&factor);
        }
        Ok(())
    }
}
