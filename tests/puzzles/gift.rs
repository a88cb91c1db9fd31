use outwit::puzzles::gift;
use proptest::prelude::*;
use serde_json::json;

use crate::common::{outwit, outwit_with_input};

fn every_sharing(price: u64, budgets: &[u64]) -> Vec<Vec<u64>> {
    let Some((&budget, rest)) = budgets.split_first() else { return if price == 0 { vec![vec![]] } else { vec![] } };
    let with = |share| every_sharing(price - share, rest).into_iter().map(move |others| [vec![share], others].concat());
    (0..=budget.min(price)).flat_map(with).collect()
}

fn largest_first(shares: &[u64]) -> Vec<u64> {
    let mut shares = shares.to_vec();
    shares.sort_unstable_by(|a, b| b.cmp(a));
    shares
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_sharing_is_fairer(price in 0..16u64, budgets in prop::collection::vec(0..8u64, 0..5)) {
        let (all, shares) = (every_sharing(price, &budgets), gift::solve(price, &budgets)?.shares);
        prop_assert_eq!(shares.as_deref().map(largest_first), all.iter().map(|shares| largest_first(shares)).min());
        prop_assert!(shares.is_none_or(|shares| all.contains(&shares)));
    }
}

fn shares(arguments: &str) -> serde_json::Value {
    outwit(&format!("puzzle gift --json --price {arguments}")).json()["shares"].take()
}

#[test]
fn the_gifts_of_the_exercise() {
    assert_eq!(shares("100 3 45 100"), json!([3, 45, 52]));
    assert_eq!(shares("100 3 100 100"), json!([3, 48, 49]));
    assert_eq!(shares("100 10 100 100"), json!([10, 45, 45]));
    assert_eq!(shares("100 20 20 40"), json!(null));
    assert_eq!(shares("10 5 5 10"), json!([3, 3, 4]));
    assert_eq!(
        shares("420 10 23 24 45 91 94 94 113 120 169 181 196"),
        json!([10, 23, 24, 40, 40, 40, 40, 40, 40, 41, 41, 41])
    );
}

#[test]
fn odd_coins_fall_to_the_largest_budgets_then_to_the_later() {
    assert_eq!(shares("11 9 5 0 5"), json!([4, 3, 0, 4]));
}

#[test]
fn the_judge_gets_shares_ascending() {
    let judge = |input| outwit_with_input("puzzle gift --judge", input);
    assert_eq!(judge("3\n100\n100\n1\n60\n").text(), "1\n49\n50\n");
    assert_eq!(judge("3\n100\n20\n20\n40\n").text(), "IMPOSSIBLE\n");
    judge("3\n100\n20\n").fails(2, &["count of budgets is 3", "gives 1"]);
    judge("1\n-100\n20\n").fails(2, &["line 2", "the price", "negative"]);
    outwit("puzzle gift --price 5 -1").fails(2, &["negative"]);
}
