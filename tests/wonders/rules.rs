//! Each rule, and each fault that players have reported in other implementations.

use outwit::Source;
use outwit::wonders::{Cost, Deck, Method, Query, cost};

fn solve(position: &str) -> Cost {
    let query = Query::parse(&Source::new("position", position.replace("; ", "\n")), Deck::base()).unwrap();
    cost(&query.position, &query.build, Method::Exact)
}

fn shares(position: &str) -> Vec<(u64, u64)> {
    solve(position).payments.iter().map(|payment| (payment.left, payment.right)).collect()
}

#[test]
fn one_resource_is_bought_several_times_from_one_neighbour() {
    assert_eq!(shares("build = 'Walls'; left.cards = ['Quarry', 'Stone Pit']"), [(6, 0)]);
}

#[test]
fn two_identical_either_or_cards_both_count() {
    let needs = "build = { name = 'X', needs = ['clay', 'clay'] }";
    assert_eq!(shares(&format!("{needs}; player.cards = ['Clay Pit', 'Clay Pit']")), [(0, 0)]);
    assert_eq!(shares(&format!("{needs}; right.cards = ['Clay Pit', 'Clay Pit']")), [(0, 4)]);
}

#[test]
fn either_chain_parent_makes_a_card_free() {
    for parent in ["East Trading Post", "West Trading Post"] {
        let forum = solve(&format!("build = 'Forum'; player.cards = ['{parent}']"));
        assert_eq!((forum.cost, forum.chain, forum.chained_from.as_deref()), (Some(0), true, Some(parent)));
    }
    assert_eq!(solve("build = 'Forum'; left.cards = ['East Trading Post']").cost, None);
}

#[test]
fn a_chain_waives_the_gold_too() {
    let found = solve("build = { name = 'X', gold = 5, chain = ['altar'] }; player = { gold = 0, cards = ['Altar'] }");
    assert_eq!((found.buildable, found.payments.len(), found.payments[0].total()), (true, 1, 0));
}

#[test]
fn no_unit_is_bought_twice() {
    let walls = solve("build = 'Walls'; left.cards = ['Quarry']");
    assert_eq!((walls.cost, walls.reason.as_deref()), (None, Some("1 stone missing")));
    assert_eq!(shares("build = { name = 'X', needs = ['clay', 'ore'] }; left.cards = ['Clay Pit']"), []);
}

#[test]
fn no_beaten_payment_is_listed() {
    // Buying the other way round would cost (2, 2).
    let position = "build = { name = 'X', needs = ['wood', 'glass'] }; \
        player.cards = ['West Trading Post', { name = 'D', discount = { category = 'goods', from = ['right'], price = 1 } }]; \
        left.produces = ['wood', 'glass']; right.produces = ['wood', 'glass']";
    assert_eq!(shares(position), [(1, 1), (0, 3), (3, 0)]);
}

#[test]
fn a_neighbours_forum_is_not_for_sale() {
    assert_eq!(shares("build = 'Workshop'; left.cards = ['Forum']"), []);
    assert_eq!(shares("build = 'Workshop'; player.cards = ['Forum']"), [(0, 0)]);
    assert_eq!(shares("build = 'Baths'; left = { civilization = 'Alexandria B', stages = 1 }"), []);
}

#[test]
fn a_discount_holds_on_one_side_for_one_category_and_for_its_owner() {
    let both = "left.produces = ['stone', 'glass']; right.produces = ['stone', 'glass']";
    assert_eq!(shares(&format!("build = 'Baths'; player.cards = ['East Trading Post']; {both}")), [(0, 1), (2, 0)]);
    assert_eq!(shares(&format!("build = 'Workshop'; player.cards = ['East Trading Post']; {both}")), [(0, 2), (2, 0)]);
    assert_eq!(shares(&format!("build = 'Workshop'; {both}; right.cards = ['Marketplace']")), [(0, 2), (2, 0)]);
}

#[test]
fn a_card_written_out_stands_for_itself() {
    assert_eq!(shares("build = 'Baths'; player.cards = [{ name = 'Quarry' }]"), []);
}

#[test]
fn what_is_built_cannot_be_built_again_but_keeps_its_cost() {
    for position in [
        "build = 'loom'; player.cards = ['Loom']",
        "build = 'Giza A 1'; player = { civilization = 'Giza A', stages = 1, cards = ['Quarry'] }",
    ] {
        let found = solve(position);
        assert_eq!((found.cost, found.buildable, found.reason.as_deref()), (Some(0), false, Some("already built")));
    }
}

#[test]
fn the_largest_position_is_solved() {
    let list = |entry: &str, count| vec![entry; count].join(", ");
    let cards = list("{ name = 'A', produces = ['wood/clay', 'glass/cloth'] }", 200);
    let spanning = list("'wood/glass'", 4);
    let found = solve(&format!(
        "build = {{ name = 'X', needs = [{}] }}; left = {{ produces = [{spanning}], cards = [{cards}] }}; \
         right = {{ produces = [{spanning}], cards = [{cards}] }}",
        list("'wood', 'clay', 'glass', 'cloth'", 50)
    ));
    assert_eq!((found.cost, found.payments.len()), (Some(400), 201));
    assert!(found.payments.iter().all(|payment| payment.buys.len() == 200));
}
