use outwit::puzzles::coins::{self, Change, Options, Payment, System};
use proptest::prelude::*;
use serde_json::json;

use crate::common::outwit;

/// How many coins each way to pay takes.
fn every_way(amount: u64, coins: &[u64]) -> Vec<u64> {
    let Some((coin, rest)) = coins.split_first() else { return if amount == 0 { vec![0] } else { vec![] } };
    let with = |count: u64| every_way(amount - count * coin, rest).into_iter().map(move |others| count + others);
    (0..=amount / coin).rev().flat_map(with).collect()
}

fn listed(amount: u64, system: &System) -> Change {
    let mut options = Options::default();
    options.list = true;
    coins::solve(amount, system, &options).unwrap()
}

fn total(payment: &Payment) -> u64 {
    assert_eq!(payment.count, payment.coins.values().sum::<u64>());
    payment.coins.iter().map(|(coin, count)| coin * count).sum()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn payments_agree_with_trying_every_way(amount in 0..90u64, coins in prop::collection::vec(1..14u64, 1..5)) {
        let system = System::new(coins)?;
        let (ways, change) = (every_way(amount, system.coins()), listed(amount, &system));
        prop_assert_eq!(change.best.as_ref().map(|best| best.count), ways.iter().copied().min());
        prop_assert_eq!(change.ways, Some(ways.len().to_string()));
        let list = change.list.unwrap();
        prop_assert_eq!(list.iter().map(|way| way.count).collect::<Vec<_>>(), ways);
        prop_assert!(list.iter().chain(&change.best).chain(&change.greedy).all(|way| total(way) == amount));
    }

    #[test]
    fn the_counterexample_is_the_least(mut coins in prop::collection::vec(2..30u64, 1..5), one: bool) {
        coins.extend(one.then_some(1));
        let system = System::new(coins)?;
        let mut fewest = vec![Some(0)];
        let least = (1..1000u64).find(|&amount| {
            let before = system.coins().iter().filter_map(|coin| usize::try_from(amount.checked_sub(*coin)?).ok());
            fewest.push(before.filter_map(|before| fewest[before]).min().map(|count| count + 1));
            coins::greedy(amount, &system).map(|greedy| greedy.count) != *fewest.last().unwrap()
        });
        let change = listed(0, &system);
        prop_assert_eq!((change.counterexample, change.canonical), (least, least.is_none()));
        prop_assert_eq!(change.pays_everything, one);
    }
}

#[test]
fn forty_eight_in_both_systems() {
    let euro = outwit("puzzle coins 48 --json").json();
    assert_eq!(euro["best"], json!({"count": 5, "coins": {"20": 2, "5": 1, "2": 1, "1": 1}}));
    assert_eq!((&euro["greedy"], &euro["ways"]), (&euro["best"], &json!("394")));
    assert_eq!([&euro["pays_everything"], &euro["canonical"]], [true, true]);
    assert_eq!(euro.get("counterexample"), Some(&json!(null)));

    let british = outwit("puzzle coins 48 --coins british --list --json").json();
    assert_eq!(british["greedy"], json!({"count": 3, "coins": {"30": 1, "12": 1, "6": 1}}));
    assert_eq!(british["best"], json!({"count": 2, "coins": {"24": 2}}));
    assert_eq!((&british["ways"], british["list"].as_array().unwrap().len()), (&json!("311"), 311));
    assert_eq!([&british["pays_everything"], &british["canonical"], &british["list_complete"]], [true, false, true]);
}

#[test]
fn the_largest_amounts_are_paid_and_listed() {
    let change = listed(10u64.pow(18) - 2, &"1,3,4".parse().unwrap());
    assert_eq!(change.best.unwrap().coins, [(4, 10u64.pow(18) / 4 - 2), (3, 2)].into());
    assert_eq!((change.ways, change.list.unwrap().len(), change.list_complete), (None, 10_000, Some(false)));
    for (coins, ways) in [("1000000", 1), ("999", 0), ("6,9", 0), ("997,991", 10_000)] {
        let change = listed(10u64.pow(18), &coins.parse().unwrap());
        assert_eq!((change.best.is_some(), change.list.unwrap().len()), (ways > 0, ways), "{coins}");
    }
}

/// The partitions of 1000 into parts of at most 100 are 1.5 × 10^31; those of 100 are 190,569,292.
#[test]
fn ways_outgrow_64_bits() {
    let ways =
        |amount| coins::solve(amount, &System::new(1..=100).unwrap(), &Options::default()).unwrap().ways.unwrap();
    assert_eq!((ways(100).as_str(), ways(1000).len()), ("190569292", 32));
}

#[test]
fn an_amount_that_cannot_be_paid_is_an_answer() {
    let change = outwit("puzzle coins 3 --coins 5,10 --json").json();
    assert_eq!([&change["best"], &change["greedy"], &change["ways"]], [&json!(null), &json!(null), &json!("0")]);
    assert!(outwit("puzzle coins 6 --coins 3,4").text().contains("Greedy gets stuck"));
}

#[test]
fn bad_amounts_and_coins_are_refused_with_the_cause() {
    outwit("puzzle coins -1").fails(2, &["negative"]);
    outwit("puzzle coins 5 --coins ''").fails(2, &["no coins"]);
    outwit("puzzle coins 5 --coins -2,1").fails(2, &["negative"]);
    outwit("puzzle coins 5 --coins 0,1").fails(2, &["a coin is 0"]);
    outwit("puzzle coins 5 --coins euros").fails(2, &["did you mean \"euro\""]);
    outwit("puzzle coins 1000000000000000001").fails(2, &["10^18"]);
    outwit("puzzle coins 10000001 --coins 5000,4999").fails(2, &["10^7"]);
    assert!(System::new(1..=101).is_err());
}

#[test]
fn each_stage_of_the_work_can_be_cancelled() {
    let mut options = outwit::puzzles::coins::Options::default();
    options.list = true;
    let system = "7,5,3".parse().unwrap();
    let solve =
        |checks| outwit::puzzles::coins::solve_with(15, &system, &options, &crate::common::cancelled_after(checks));
    // Four tables, each asked once a coin, and three ways.
    assert!((0..15).all(|checks| solve(checks).is_err_and(|error| error.kind() == outwit::ErrorKind::Cancelled)));
    assert_eq!(solve(15), outwit::puzzles::coins::solve(15, &system, &options));
}
