//! What a designer is told beside the verdict, through the real binary.

use serde_json::json;

use crate::common::{Scratch, outwit, outwit_with_input};
use crate::fixtures::csv;
use crate::loops::asked;

#[test]
fn each_step_gives_its_row_and_the_amount_that_ends_the_loop() {
    let mends = |text| {
        let steps = asked(&csv(text), |_| {}).loops.remove(0).steps;
        steps
            .iter()
            .map(|step| (step.trade.line.unwrap(), step.break_even.as_ref().unwrap().amount))
            .collect::<Vec<_>>()
    };
    assert_eq!(mends("give,get\n85 Honey,Carton\nCarton,2 Peg\nPeg,186 Honey"), [(2, 372.0), (3, 5.0), (4, 42.0)]);
    assert_eq!(mends("item;buy;sell\nWax;1,99;2,5"), [(2, 2.5), (2, 1.99)]);
}

#[test]
fn several_files_make_one_world_and_verify_reads_them_too() {
    let scratch = Scratch::new();
    let prices = scratch.write("prices.csv", "item,buy,sell\nFlour,3,1\nBread,9,8");
    let recipes = scratch.write("recipes.csv", "give,get\n2 Flour + Water,Bread");
    let world =
        format!("{prices} {recipes} --currency Coin --goods {}", scratch.write("goods.csv", "name,free\nWater,yes"));
    let answer = outwit(&format!("market loops {world} --json")).json();
    assert_eq!((&answer["loops"][0]["gain"], &answer["assumed"]["free"]), (&json!({"Coin": 2}), &json!(["Water"])));
    assert_eq!(outwit_with_input(&format!("market verify {world} - --json"), answer.to_string()).json()["valid"], true);
    outwit_with_input("market verify fair -", answer.to_string()).fails(1, &[]);
    outwit_with_input("market verify fair -", "{").fails(2, &["JSON"]);
}

#[test]
fn a_check_in_ci_fails_on_a_loop_on_trades_out_of_reach_and_without_an_answer() {
    let island = "exchange,give,get,to\nA,Honey,X,\nB,Honey,2 Honey,";
    outwit("market loops sicily --fail-on-loop").fails(1, &["positive loop"]);
    assert!(outwit("market loops fair --fail-on-loop").text().contains("Examined 12 of 12 trades"));
    outwit_with_input("market loops - --fail-on-loop", island).fails(1, &["1 of 2 trades", "--allow-unreachable"]);
    assert!(
        outwit_with_input("market loops - --fail-on-loop --allow-unreachable", island)
            .text()
            .contains("Examined 1 of 2")
    );
    outwit("market loops fair --fail-on-loop --time-limit 0").fails(3, &["undecided"]);
    outwit("market loops --ignore 'Walk to Catane'").fails(2, &["Messina#2", "Enna#2"]);
}

#[test]
fn a_likely_typo_is_pointed_out_and_numbered_goods_are_not() {
    let warnings = |text: &str| asked(&csv(text), |_| {}).warnings;
    for typo in ["Iron Igot", "iron_ingot", "Iron Ingots", "2Iron Ingot"] {
        assert_eq!(warnings(&format!("give,get\nHoney,Iron Ingot\n{typo},9 Honey")).len(), 1, "{typo}");
    }
    let numbered = asked(&csv("give,get\nHoney,Belt 1\nBelt 2,9 Honey"), |_| {});
    assert!(numbered.diagnostics.iter().all(|doubt| doubt.code != "likely-typo"));
}

#[test]
fn check_makes_each_finding_with_its_advice() {
    let world = "exchange,give,get,to\nA,Gem,X,B\nB,,Water,\nC,Honey,Watter,A";
    let review = outwit_with_input("market check - --json", world).json();
    let findings = review["findings"].as_array().unwrap();
    let kinds: Vec<_> = findings.iter().map(|finding| finding["kind"].as_str().unwrap()).collect();
    let expected =
        "no_first_trade unreachable_exchanges dead_ends unobtainable_goods free_gifts likely_typos positive_loop";
    assert_eq!(kinds.join(" "), expected);
    assert_eq!((&findings[1]["items"], &findings[2]["items"]), (&json!(["C"]), &json!(["B"])));
    assert_eq!(outwit("market check fair --json").json()["findings"], json!([]));
}
