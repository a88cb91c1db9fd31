//! Answers are checked by what they prove: a mix by adding it up, and a least cost by prices that allow no less.

use std::collections::BTreeMap;

use super::*;
use crate::{Control, ErrorKind, Rng};

type Change = Vec<(Row, RBig)>;

fn random_change(rng: &mut Rng, rows: usize, spread: u64) -> Change {
    let mut change = Vec::new();
    for row in 0..rows {
        let entry = (RBig::from(rng.below(2 * spread)) - RBig::from(spread)) / RBig::from(1 + rng.below(3));
        if rng.chance(2.5 / f64::from(u8::try_from(rows + 1).unwrap())) && !entry.is_zero() {
            change.push((Row(row), entry));
        }
    }
    change
}

fn net(rows: usize, columns: &[Change], mix: &[(ColumnId, RBig)]) -> Vec<RBig> {
    let mut net = vec![RBig::ZERO; rows];
    for (column, weight) in mix {
        assert!(*weight > RBig::ZERO);
        for (row, entry) in &columns[column.0] {
            net[row.0] += entry * weight;
        }
    }
    net
}

/// Decides, checks the evidence, and says whether there is a loop.
fn has_loop(columns: &[Change], counted: &[bool]) -> bool {
    let control = Control::default();
    let slices: Vec<&[(Row, RBig)]> = columns.iter().map(Vec::as_slice).collect();
    let meter = Meter::of_work(&control, u64::MAX);
    let found = find_loop(&slices, counted, &meter).unwrap();
    match decide(&slices, counted, &meter).unwrap() {
        Decision::Loop(mix) => {
            assert_eq!(found.as_ref(), Some(&mix));
            let net = net(counted.len(), columns, &mix);
            assert!(net.iter().all(|change| *change >= RBig::ZERO));
            assert!(net.iter().zip(counted).any(|(change, &is_counted)| is_counted && !change.is_zero()));
            true
        }
        Decision::Prices(prices) => {
            assert_eq!(found, None);
            assert!(
                prices.iter().zip(counted).all(|(price, &counts)| *price > RBig::ZERO || price.is_zero() && !counts)
            );
            let gain = |column: &Change| column.iter().fold(RBig::ZERO, |sum, (row, by)| sum + by * &prices[row.0]);
            assert!(columns.iter().all(|column| gain(column) <= RBig::ZERO));
            false
        }
    }
}

#[test]
fn either_decision_is_a_certificate() {
    let mut rng = Rng::new(1);
    let mut loops = 0;
    for case in 0..4000 {
        let rows = 1 + rng.index(12);
        let mut columns: Vec<Change> =
            (0..=case % 13).map(|_| random_change(&mut rng, rows, [2, 5, 1000][case % 3])).collect();
        columns.retain(|column| case % 7 == 0 || column.iter().any(|(_, entry)| *entry < RBig::ZERO));
        let counted: Vec<bool> = (0..rows).map(|row| case % 2 == 0 || row == 0).collect();
        loops += usize::from(has_loop(&columns, &counted));
    }
    assert!((400..3000).contains(&loops), "{loops}");
}

/// A web of recipes with by-products, each of which returns `factor` times what it pays, at hidden prices.
fn web(rng: &mut Rng, rows: usize, factor: &RBig) -> Vec<Change> {
    let prices: Vec<u64> = (0..rows).map(|_| 1 + rng.below(1 << 10)).collect();
    let recipe = |at: usize| -> Change {
        let made = at % rows;
        let mut sides = BTreeMap::from([((made + 1) % rows, -RBig::ONE)]);
        sides.entry(rng.index(rows)).or_insert(-RBig::from(1 + rng.below(9)));
        sides.entry(rng.index(rows)).or_insert(RBig::ONE / RBig::from(1 << 11));
        sides.remove(&made);
        let paid = sides.iter().fold(RBig::ZERO, |paid, (&row, amount)| paid - amount * RBig::from(prices[row]));
        sides.insert(made, paid * factor / RBig::from(prices[made]));
        sides.into_iter().map(|(row, amount)| (Row(row), amount)).collect()
    };
    (0..2 * rows).map(recipe).collect()
}

#[test]
fn a_gain_too_small_for_floats_is_found_in_a_tangle() {
    let mut rng = Rng::new(2);
    for digits in [2, 12, 20] {
        let tiny = RBig::ONE / RBig::from(10u128.pow(digits));
        for (factor, gains) in [(RBig::ONE - &tiny, false), (RBig::ONE, false), (RBig::ONE + &tiny, true)] {
            assert_eq!(has_loop(&web(&mut rng, 25, &factor), &[true; 25]), gains, "{factor}");
        }
    }
}

#[test]
fn a_long_ring_takes_work_in_proportion() {
    let rows = 30_000;
    let step = |at: usize| vec![(Row(at), -RBig::ONE), (Row((at + 1) % rows), RBig::from(1 + u8::from(at == 77)))];
    let columns: Vec<Change> = (0..rows).map(step).collect();
    let slices: Vec<&[(Row, RBig)]> = columns.iter().map(Vec::as_slice).collect();
    let control = Control::default();
    let decision = decide(&slices, &vec![true; rows], &Meter::of_work(&control, 50 * rows as u64)).unwrap();
    assert!(matches!(decision, Decision::Loop(mix) if mix.len() == rows));
}

#[test]
fn a_long_chain_that_multiplies_is_cleared_with_work_in_proportion() {
    let rows = 30_000;
    let columns: Vec<Change> = (1..rows).map(|at| vec![(Row(at - 1), -RBig::ONE), (Row(at), RBig::from(9))]).collect();
    let slices: Vec<&[(Row, RBig)]> = columns.iter().map(Vec::as_slice).collect();
    let control = Control::default();
    assert_eq!(find_loop(&slices, &vec![true; rows], &Meter::of_work(&control, 5 * rows as u64)).unwrap(), None);
}

/// Whether some mix of the columns meets a demand with something to spare of a budget, if there is one.
fn can_supply(rows: usize, activities: &[Activity], demand: &Change, budget: Option<&RBig>) -> bool {
    let charged = |activity: &Activity| {
        let charge = budget.map(|_| (Row(rows), -&activity.cost));
        activity.change.iter().cloned().chain(charge).collect()
    };
    let allowance = (Row(rows), budget.cloned().unwrap_or(RBig::ONE));
    let delivery = demand.iter().map(|(row, amount)| (*row, -amount)).chain([allowance]).collect();
    let columns: Vec<Change> = activities.iter().map(charged).chain([delivery]).collect();
    has_loop(&columns, &(0..=rows).map(|row| row == rows).collect::<Vec<_>>())
}

#[test]
fn a_program_is_right_whatever_was_asked_changed_or_cut_short_before() {
    let mut rng = Rng::new(3);
    let control = Control::default();
    let mut kinds = [0; 3];
    for case in 0..300 {
        let rows = 1 + rng.index(8);
        let cost = |rng: &mut Rng| RBig::from(rng.below(8)) - RBig::from(case % 2);
        let activity = |_| Activity { cost: cost(&mut rng), change: random_change(&mut rng, rows, 3) };
        let mut activities: Vec<Activity> = (0..=case % 16).map(activity).collect();
        let columns: Vec<Change> = activities.iter().map(|activity| activity.change.clone()).collect();
        let mut is_enabled = vec![true; activities.len()];
        let mut program = Program::new(rows, activities.clone());
        for _ in 0..12 {
            let column = rng.index(activities.len());
            if rng.chance(0.5) {
                is_enabled[column] = !is_enabled[column];
                program.set_enabled(ColumnId(column), is_enabled[column]);
            } else {
                activities[column].cost = cost(&mut rng);
                program.set_cost(ColumnId(column), activities[column].cost.clone());
            }
            let cut_short =
                program.cheapest(&random_change(&mut rng, rows, 3), &Meter::of_work(&control, rng.below(80)));
            assert!(cut_short.err().is_none_or(|error| error.kind() == ErrorKind::TimeLimit));

            let demand = random_change(&mut rng, rows, 3);
            let enabled: Vec<Activity> =
                activities.iter().zip(&is_enabled).filter(|pair| *pair.1).map(|pair| pair.0.clone()).collect();
            let bounds = program.lower_bounds(std::slice::from_ref(&demand), &Meter::of_work(&control, u64::MAX));
            let supply = program.cheapest(&demand, &Meter::of_work(&control, u64::MAX)).unwrap();
            assert_eq!(supply != Supply::Impossible, can_supply(rows, &enabled, &demand, None));
            match supply {
                Supply::Least { cost, mix } => {
                    let mut spare = net(rows, &columns, &mix);
                    for (row, amount) in &demand {
                        spare[row.0] -= amount;
                    }
                    assert!(spare.iter().all(|amount| *amount >= RBig::ZERO));
                    assert!(mix.iter().all(|(column, _)| is_enabled[column.0]));
                    assert_eq!(cost, mix.iter().fold(RBig::ZERO, |sum, (at, by)| sum + &activities[at.0].cost * by));
                    assert!(!can_supply(rows, &enabled, &demand, Some(&cost)));
                    assert!(bounds.unwrap().unwrap()[0] <= cost);
                    kinds[0] += 1;
                }
                Supply::Impossible => kinds[1] += 1,
                Supply::Unbounded => {
                    assert!(can_supply(rows, &enabled, &Vec::new(), Some(&RBig::ZERO)));
                    kinds[2] += 1;
                }
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 100), "{kinds:?}");
}
