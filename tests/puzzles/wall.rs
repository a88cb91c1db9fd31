use outwit::puzzles::wall;
use proptest::prelude::*;
use serde_json::json;

use crate::common::{outwit, outwit_with_input};

/// The least sum of mass × rows lifted, trying each brick in each row.
fn least_lift(row: u64, masses: &[u64], filled: &mut [u64]) -> Option<u128> {
    let Some((&mass, rest)) = masses.split_first() else {
        return (filled[0] <= row && filled.is_sorted_by(|below, above| below >= above)).then_some(0);
    };
    let place = |level: usize| {
        filled[level] += 1;
        let others = least_lift(row, rest, filled);
        filled[level] -= 1;
        Some(others? + level as u128 * u128::from(mass))
    };
    (0..5).filter_map(place).min()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_wall_takes_less_work(row in 1..4u64, masses in prop::collection::vec(0..20u64, 0..6)) {
        let least = least_lift(row, &masses, &mut [0; 5]).unwrap();
        prop_assert_eq!(wall::solve(row, &masses)?.work.millijoules(), 650 * least);
    }
}

#[test]
fn the_two_walls_of_the_exercise() {
    assert_eq!(
        outwit("puzzle wall --row 2 100 10 150 --json").json(),
        json!({"work": 6.5, "rows": [[150, 100], [10]]})
    );
    let masses =
        "21 15 5 9 5 7 9 11 11 11 20 3 8 21 8 10 19 15 6 5 18 6 8 17 18 12 1 10 19 5 14 16 9 15 3 5 4 5 3 6 19 1";
    assert_eq!(outwit(&format!("puzzle wall --row 7 {masses} --json")).json()["work"], 436.15);
    assert_eq!(outwit_with_input("puzzle wall --judge", format!("7\r\n42\r\n{masses}")).text(), "436.150\n");
}

#[test]
fn work_keeps_every_digit() {
    let run = outwit("puzzle wall --row 1 18446744073709551615 18446744073709551615 --json");
    assert!(run.text().contains("\"work\":11990383647911208549.75,"));
    assert!(outwit("puzzle wall --row 1 5 --json").text().contains("\"work\":0.0,"));
    let wall = wall::solve(1, &vec![u64::MAX; 1_000_000]).unwrap();
    assert_eq!(wall.work.millijoules(), 650 * 499_999_500_000 * u128::from(u64::MAX));
}

#[test]
fn bad_walls_are_refused_with_the_cause() {
    outwit("puzzle wall --row 0 1").fails(2, &["row size is 0"]);
    outwit("puzzle wall --row 2 1 -5").fails(2, &["negative"]);
    let judge = |input| outwit_with_input("puzzle wall --judge", input);
    judge("2\n3\n1 2").fails(2, &["count of masses is 3", "gives 2"]);
    judge("2\n1\n1 2").fails(2, &["count of masses is 1", "gives 2"]);
    judge("2\n2\n1 -2").fails(2, &["line 3", "negative"]);
    judge("2").fails(2, &["ends before the count"]);
    assert!(wall::solve(1, &vec![0; 1_000_001]).is_err());
}
