//! The simplex method on whole numbers: start with a stock of each row, and maximise its worth at the floors.
//!
//! If that is unbounded, the edge that shows it is the mix; if not, the dual solution is the prices. The tableau
//! is kept as its edges, each sparse and in lowest terms, and a column joins it only once it gains at the prices
//! so far.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::guide::Guess;
use super::{Column, Meter, Mix, profit};
use crate::Result;

/// After this many pivots in a row that go nowhere, Bland's rule takes over, which cannot cycle.
const MOST_STALLS: usize = 50;

pub(super) enum End {
    Unbounded(Mix),
    Optimal { prices: Vec<UBig>, unit: UBig },
}

/// Solves over the columns `kept`.
pub(super) fn solve(
    columns: &[Column],
    kept: &[usize],
    floors: &[u64],
    guess: &Guess,
    meter: &Meter<'_>,
) -> Result<End> {
    let rows = floors.len();
    // Any stock leads to an answer, so any basis can start with all its variables at a level of our choosing.
    // Unequal levels make ties in the ratio test rare.
    let level = |variable: usize| RBig::from(1000 + variable * 7919 % 251);
    let mut tableau = Tableau { rows, levels: vec![RBig::ZERO; rows + columns.len()], edges: Vec::new() };
    tableau.admit(guess.columns.iter().map(|&column| (column, &columns[column])), floors, meter)?;
    tableau.adopt(&guess.rows, meter)?;
    for variable in (0..rows).chain(guess.columns.iter().map(|column| rows + column)) {
        tableau.levels[variable] = level(variable);
    }
    for edge in &tableau.edges {
        tableau.levels[edge.rising] = RBig::ZERO;
    }
    loop {
        if let Some(mix) = tableau.optimise(meter)? {
            return Ok(End::Unbounded(mix));
        }
        let (prices, unit) = tableau.prices(floors);
        meter.spend(kept.iter().map(|&column| columns[column].len()).sum::<usize>() * words(&unit))?;
        let gaining = kept.iter().filter_map(|&column| Some((appeal(&columns[column], &prices)?, column)));
        let mut gaining: Vec<_> = gaining.collect();
        if gaining.is_empty() {
            return Ok(End::Optimal { prices, unit });
        }
        gaining.sort_unstable_by(|a, b| b.0.cmp(&a.0).then(a.1.cmp(&b.1)));
        gaining.truncate(rows.max(8));
        tableau.admit(gaining.into_iter().map(|(_, column)| (column, &columns[column])), floors, meter)?;
    }
}

fn words(number: &impl BitTest) -> usize {
    1 + number.bit_len() / 64
}

/// If a column gains at these prices: its gain as a share of what it brings in, from 0 to 2^20.
fn appeal(column: &Column, prices: &[UBig]) -> Option<UBig> {
    let gain = UBig::try_from(profit(column, prices)).ok().filter(|gain| !gain.is_zero())?;
    let made = column.iter().filter(|(_, entry)| *entry > IBig::ZERO);
    Some((gain << 20) / made.map(|(row, entry)| entry.unsigned_abs() * &prices[*row]).sum::<UBig>())
}

/// How the variables move when one that is not in the basis rises. Any multiple above 0 means the same.
struct Edge {
    rising: usize,
    /// By variable, without zeros: rows first, then columns.
    moves: Vec<(usize, IBig)>,
    gain: IBig,
}

impl Edge {
    fn get(&self, variable: usize) -> Option<&IBig> {
        self.moves.binary_search_by_key(&variable, |entry| entry.0).ok().map(|at| &self.moves[at].1)
    }

    /// Adds the multiple of `other` that keeps still the variable which rises in it, and returns the work done.
    fn eliminate(&mut self, other: &Self) -> usize {
        let (Some(own), Some(pivot)) = (self.get(other.rising), other.get(other.rising)) else { return 0 };
        let common = own.gcd(pivot);
        let (keep, add) = (pivot / &common, -own / &common);
        let mut moves = Vec::with_capacity(self.moves.len() + other.moves.len());
        let mut others = other.moves.iter().peekable();
        for (variable, mut entry) in self.moves.drain(..) {
            while let Some((earlier, entry)) = others.next_if(|next| next.0 < variable) {
                moves.push((*earlier, entry * &add));
            }
            entry *= &keep;
            if let Some((_, shared)) = others.next_if(|next| next.0 == variable) {
                entry += shared * &add;
            }
            if !entry.is_zero() {
                moves.push((variable, entry));
            }
        }
        moves.extend(others.map(|(variable, entry)| (*variable, entry * &add)));
        self.moves = moves;
        self.gain = &self.gain * &keep + &other.gain * &add;
        self.reduce();
        self.moves.iter().map(|(_, entry)| words(entry)).sum()
    }

    fn reduce(&mut self) {
        let mut common = UBig::ZERO;
        for (_, entry) in &self.moves {
            common = (&common).gcd(entry);
            if common.is_one() {
                return;
            }
        }
        // The gain is a whole combination of the moves, so it divides too.
        for entry in self.moves.iter_mut().map(|(_, entry)| entry).chain([&mut self.gain]) {
            *entry /= &common;
        }
    }
}

struct Tableau {
    rows: usize,
    /// The value of each variable: 0 outside the basis.
    levels: Vec<RBig>,
    edges: Vec<Edge>,
}

impl Tableau {
    /// The dual solution of an optimal tableau, in whole numbers, and their unit.
    fn prices(&self, floors: &[u64]) -> (Vec<UBig>, UBig) {
        let premium = |edge: &Edge| {
            let rise = edge.get(edge.rising).filter(|_| edge.rising < self.rows)?;
            Some((edge.rising, RBig::from_parts(-&edge.gain, rise.unsigned_abs())))
        };
        let premiums: Vec<(usize, RBig)> = self.edges.iter().filter_map(premium).collect();
        let unit = premiums.iter().map(|(_, premium)| premium.denominator());
        let unit = unit.fold(UBig::ONE, |unit, denominator| denominator / (&unit).gcd(denominator) * unit);
        let mut prices: Vec<UBig> = floors.iter().map(|&floor| &unit * floor).collect();
        for (row, premium) in premiums {
            prices[row] += &unit / premium.denominator() * premium.numerator().unsigned_abs();
        }
        (prices, unit)
    }

    fn admit<'a>(
        &mut self,
        new: impl Iterator<Item = (usize, &'a Column)>,
        floors: &[u64],
        meter: &Meter<'_>,
    ) -> Result<()> {
        let mut edge_of_row = vec![None; self.rows];
        for (at, edge) in self.edges.iter().enumerate().filter(|(_, edge)| edge.rising < self.rows) {
            edge_of_row[edge.rising] = Some(at);
        }
        for (index, column) in new {
            let gain = column.iter().map(|(row, entry)| entry * floors[*row]).sum();
            let mut edge = Edge { rising: self.rows + index, moves: column.clone(), gain };
            edge.moves.push((edge.rising, IBig::ONE));
            edge.moves.sort_unstable_by_key(|entry| entry.0);
            for at in column.iter().filter_map(|(row, _)| edge_of_row[*row]) {
                meter.spend(edge.eliminate(&self.edges[at]))?;
            }
            self.edges.push(edge);
        }
        Ok(())
    }

    /// Swaps the variable that rises in an edge, which is out of the tableau, for one that moves along it.
    fn pivot(&mut self, mut edge: Edge, leaving: usize, meter: &Meter<'_>) -> Result<()> {
        if edge.get(leaving).is_some_and(|entry| *entry < IBig::ZERO) {
            for entry in edge.moves.iter_mut().map(|(_, entry)| entry).chain([&mut edge.gain]) {
                *entry = -&*entry;
            }
        }
        edge.rising = leaving;
        for other in &mut self.edges {
            meter.spend(other.eliminate(&edge))?;
        }
        self.edges.push(edge);
        Ok(())
    }

    /// Brings the columns admitted into the basis in place of these rows, in an order that keeps edges sparse.
    fn adopt(&mut self, is_wanted: &[bool], meter: &Meter<'_>) -> Result<()> {
        loop {
            let waiting = || self.edges.iter().enumerate().filter(|(_, edge)| edge.rising >= self.rows);
            let wanted = |edge: &Edge| {
                edge.moves
                    .iter()
                    .map(|entry| entry.0)
                    .filter(|&row| is_wanted.get(row) == Some(&true))
                    .collect::<Vec<_>>()
            };
            let choices: Vec<(usize, Vec<usize>)> = waiting().map(|(at, edge)| (at, wanted(edge))).collect();
            let mut crowd = vec![0; self.rows];
            for &row in choices.iter().flat_map(|(_, rows)| rows) {
                crowd[row] += 1;
            }
            let crowd = &crowd;
            let pivots = choices
                .iter()
                .flat_map(|(at, rows)| rows.iter().map(move |&row| ((rows.len() - 1) * (crowd[row] - 1), *at, row)));
            let Some((_, at, row)) = pivots.min() else { return Ok(()) };
            let edge = self.edges.swap_remove(at);
            self.pivot(edge, row, meter)?;
        }
    }

    /// Pivots until no edge gains, or one gains without end, whose mix it returns.
    fn optimise(&mut self, meter: &Meter<'_>) -> Result<Option<Mix>> {
        let (mut stalls, mut has_moved) = (0, false);
        loop {
            meter.spend(1 + self.edges.len() / 8)?;
            // The sparsest edge keeps the tableau sparse, and leads to mixes of few columns.
            let gaining = self.edges.iter().enumerate().filter(|(_, edge)| edge.gain > IBig::ZERO);
            let chosen = gaining.min_by_key(|(_, edge)| {
                let is_bounded = edge.moves.iter().any(|(_, entry)| *entry < IBig::ZERO);
                (is_bounded, if stalls < MOST_STALLS { edge.moves.len() } else { edge.rising })
            });
            let Some((at, _)) = chosen else { break };
            let edge = self.edges.swap_remove(at);
            let falling = edge.moves.iter().filter(|(_, entry)| *entry < IBig::ZERO);
            let Some((step, leaving)) =
                falling.map(|(variable, entry)| (&self.levels[*variable] / -entry, *variable)).min()
            else {
                let columns = edge.moves.into_iter().filter(|entry| entry.0 >= self.rows);
                return Ok(Some(
                    columns.map(|(variable, entry)| (variable - self.rows, entry.unsigned_abs())).collect(),
                ));
            };
            meter.spend(4 * edge.moves.len() * words(step.denominator()))?;
            (stalls, has_moved) = if step.is_zero() { (stalls + 1, has_moved) } else { (0, true) };
            for (variable, entry) in &edge.moves {
                self.levels[*variable] += &step * entry;
            }
            self.pivot(edge, leaving, meter)?;
        }
        // Columns that left can join again. Dropping them only after progress keeps the method finite.
        if has_moved {
            self.edges.retain(|edge| edge.rising < self.rows);
        }
        Ok(None)
    }
}
