//! A person in a seat.

use crate::common::{outwit, outwit_with_input};

const GAME: &str = "market play --level 3 -m 30 -s 1 --json --players";

#[test]
fn a_mistyped_order_is_asked_again() {
    let run = outwit_with_input(&format!("{GAME} me=human"), b"buy\n\n9\n0 0\n0 251\n2\n\xff\n0 10\nquit\n");
    for told in ["Type a trade's number", "no trade 9", "at most ×250", "cannot pay for trade 2", "at Messina"] {
        assert!(run.stderr.contains(told), "{told}: {}", run.stderr);
    }
    let standing = &run.json()["ranking"][0];
    assert_eq!((&standing["strategy"], &standing["wallet"]["Monkey Wrench"]), (&"me".into(), &10.into()));
}

#[test]
fn the_person_is_told_what_happened_and_passes_once_the_input_ends() {
    let run = outwit_with_input(&format!("{GAME} human,greedy"), "pass 12\n0 max\n");
    assert!(run.stderr.contains("teddy 1 (greedy) makes \"Buy a wrench\""), "{}", run.stderr);
    assert!(run.stderr.contains("Time 12 of 30") && !run.stderr.contains("Time 1 of"), "{}", run.stderr);
    assert_eq!(run.json()["ranking"][1]["wallet"]["Monkey Wrench"], 150);
}

#[test]
fn only_play_seats_a_person() {
    outwit("market simulate --players human").fails(2, &["market play"]);
}

#[test]
fn a_person_is_never_left_without_a_seat() {
    outwit(&format!("{GAME} human,greedy,random -n 2")).fails(2, &["more players than seats"]);
}
