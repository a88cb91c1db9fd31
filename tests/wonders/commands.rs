//! The real binary, and the stored formats.

use serde_json::{Value, json};

use crate::common::{Scratch, outwit, outwit_with_input};

#[test]
fn the_stored_position_opens_and_flags_say_the_same() {
    let found = outwit("wonders cost tests/formats/wonders-position.toml --json").json();
    let stone = |from, price| json!({"resource": "stone", "from": from, "price": price});
    let expected = json!({"card": "Keep", "cost": 4, "chain": false, "buildable": false,
    "reason": "4 gold needed, 3 held", "payments": [
        {"left": 1, "right": 2, "bank": 1, "buys": [stone("left", 1), stone("right", 2)]},
        {"left": 0, "right": 4, "bank": 1, "buys": [stone("right", 2), stone("right", 2)]},
    ]});
    assert_eq!(found, expected);

    let flags = r#"wonders cost --json --civilization alexandria-b --stages 1 --gold 3 --cards marketplace
        --build '{"name": "Keep", "needs": ["stone", "stone", "wood", "glass"], "gold": 1}'
        --cards '{ name = "Ferry", discount = { category = "material", from = ["left"], price = 1 } }'
        --left-produces STONE --right-cards 'Altar, quarry'"#;
    assert_eq!(outwit(flags).json(), expected);
}

#[test]
fn the_stored_batch_gets_an_answer_a_line() {
    let from_file = outwit("wonders cost tests/formats/wonders-positions.jsonl --json");
    let answers: Vec<Value> = from_file.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.iter().map(|answer| answer["cost"].as_u64()).collect::<Vec<_>>(), [Some(0), Some(2), None]);
    assert_eq!((&answers[2]["missing"], &answers[2]["payments"]), (&json!(["clay"]), &json!([])));
    let piped = outwit_with_input("wonders cost - --json", include_str!("../formats/wonders-positions.jsonl"));
    assert_eq!(piped.text(), from_file.text());
}

#[test]
fn the_stored_deck_opens() {
    let run = outwit(
        "wonders cost --deck tests/formats/wonders-deck.json --build shrine --cards Cliff,Stall --left-cards Cliff \
         --right-civilization Petra --right-stages 1",
    );
    assert_eq!(run.text(), "Shrine costs 2 gold: buy 1 Marble from the left for 2, 1 Spice from the right for 0.\n");
}

#[test]
fn the_cards_as_json_are_a_deck_file() {
    let (scratch, base) = (Scratch::new(), outwit("wonders cards --json"));
    let count = |key: &str| base.json()[key].as_array().unwrap().len();
    assert_eq!((count("cards"), count("civilizations")), (75, 14));
    let deck = scratch.write("deck.json", base.text());
    assert_eq!(outwit(&format!("wonders cards --json --deck {deck}")).text(), base.text());
    assert!(outwit("wonders cards").text().contains("East Trading Post or West Trading Post"));
}

#[test]
fn options_price_every_card_of_an_age() {
    let found = outwit("wonders options examples/aqueduct.toml --age 2 --json").json();
    let options = found["options"].as_array().unwrap();
    assert_eq!(options.len(), outwit("wonders cards --age 2 --json").json()["cards"].as_array().unwrap().len());
    let option = |name: &str| options.iter().find(|option| option["card"] == name).unwrap();
    assert_eq!(*option("Aqueduct"), outwit("wonders cost examples/aqueduct.toml --json").json());
    assert_eq!((&option("Forum")["chain"], &found["stage"]["card"]), (&json!(true), &json!("Giza A 2")));
    outwit("wonders options examples/aqueduct.toml --age 4").fails(2, &["age 4", "1, 2, 3"]);
    outwit("wonders options tests/formats/wonders-positions.jsonl").fails(2, &["batch"]);
}

#[test]
fn pools_say_when_they_miss_the_best() {
    let command = "wonders cost --method pools --needs wood,clay --cards 'Tree Farm,Lumber Yard'";
    let found = outwit(&format!("{command} --json")).json();
    assert_eq!((&found["cost"], &found["best_cost"]), (&json!(null), &json!(0)));
    assert!(outwit(command).text().contains("miss the best"));
}

#[test]
fn bad_positions_are_refused_with_the_cause_and_the_line() {
    let cards = |count| vec![r#""Altar""#; count].join(",");
    let units = |unit: &str, count| vec![format!("\"{unit}\""); count].join(",");
    for (position, cause) in [
        (r#""build": "Aquaduct""#, r#"unknown card "Aquaduct": did you mean "Aqueduct"?"#),
        (r#""build": "Giza A 4""#, "Giza A has 3 stages"),
        (r#""build": {"name": "X", "needs": ["stoen"]}"#, r#"did you mean "stone"?"#),
        (r#""left": {"produces": "wood/gold"}"#, r#"unknown resource "gold""#),
        (r#""player": {"civilization": "Gyza A"}"#, r#"did you mean "Giza A"?"#),
        (r#""player": {"civilization": "Giza A", "stages": 4}"#, "has only 3"),
        (r#""player": {"stages": 1}"#, "no civilization"),
        (r#""player": {"civilization": "Giza A", "produces": "wood"}"#, "not both"),
        (r#""player": {"gold": -1}"#, "negative"),
        (r#""player": {"card": []}"#, r#"did you mean "cards"?"#),
        (r#""player": {}"#, r#""build" is missing"#),
        (r#""build": {"name": "X", "discount": {"category": "goods", "from": ["left"], "price": 3}}"#, "0, 1 or 2"),
        (&format!(r#""right": {{"cards": [{}]}}"#, cards(201)), "the limit is 200"),
        (&format!(r#""build": {{"name": "X", "needs": [{}]}}"#, units("ore", 201)), "the limit is 200"),
        (&format!(r#""left": {{"produces": [{}]}}"#, units("ore/glass", 9)), "the limit is 8"),
    ] {
        let batch = format!("{{\"build\": \"Altar\"}}\n\n{{{position}}}\n");
        outwit_with_input("wonders cost - --json", batch).fails(2, &["line 3", cause]);
    }
    outwit("wonders cost --build Altar --left-civilization 'Rhodes B' --left-stages 3").fails(2, &["has only 2"]);
    outwit("wonders cost examples/aqueduct.toml --gold 9").fails(2, &["cannot be used with"]);
}

#[test]
fn bad_decks_are_refused_with_the_cause() {
    for (deck, cause) in [
        ("cards = [{ name = 'A' }, { name = 'a' }]", "used twice"),
        ("cards = [{ name = 'Well' }, { name = 'B', chain = ['Wel'] }]", "did you mean \"Well\""),
        ("cards = [{ name = 'A', needs = ['marble'] }]", "unknown resource"),
        ("resources = { marble = 'materials' }", "did you mean \"material\""),
        ("resources = { 'a/b' = 'goods' }", "either-or"),
        ("civilizations = [{ name = 'A' }, { name = 'A' }]", "used twice"),
    ] {
        outwit_with_input("wonders cards --deck -", deck).fails(2, &["line 1", cause]);
    }
}
