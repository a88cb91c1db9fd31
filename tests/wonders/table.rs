//! At the table: a hand, added cards, the second edition, and names in French.

use serde_json::{Value, json};

use crate::common::{Scratch, outwit};

fn priced(choices: &Value) -> Vec<(&str, Option<u64>)> {
    let options = choices["options"].as_array().unwrap();
    options.iter().map(|option| (option["card"].as_str().unwrap(), option["cost"].as_u64())).collect()
}

#[test]
fn a_hand_is_priced_with_the_next_stage() {
    let found = outwit("wonders options --hand 'Palace, mine,Baths' --civilization 'Giza A' --json").json();
    assert_eq!(priced(&found), [("Baths", Some(0)), ("Mine", Some(1)), ("Palace", None)]);
    assert_eq!(found["stage"]["card"], "Giza A 1");
    assert!(outwit("wonders options examples/aqueduct.toml --hand Aqueduct").text().contains("of the 1 card"));
    outwit("wonders options --hand Bath").fails(2, &["did you mean \"Baths\""]);
    outwit("wonders options --hand ,").fails(2, &["the hand is empty"]);
    outwit("wonders options --hand Baths --age 1").fails(2, &["cannot be used with"]);
}

#[test]
fn added_decks_build_on_the_built_in_one_and_on_each_other() {
    let scratch = Scratch::new();
    scratch.write("a.toml", "resources = { marble = 'material', wood = 'material' }\ncards = [{ name = 'Spa', chain = ['Baths'], needs = ['ore'] }]");
    scratch.write("b.json", r#"{"cards": [{"name": "Tomb", "needs": ["marble"]}], "civilizations": [{"name": "Petra", "produces": "marble"}]}"#);
    let flags =
        "--add-deck a.toml --add-deck b.json --cards Baths --left-civilization Petra --right-civilization 'Giza A'";
    let found = scratch.outwit(&format!("wonders options {flags} --hand Spa,Tomb,Altar --json")).json();
    assert_eq!(priced(&found), [("Spa", Some(0)), ("Altar", Some(0)), ("Tomb", Some(2))]);
    scratch.outwit("wonders cards --add-deck a.toml --add-deck a.toml").fails(2, &["line 2", "\"Spa\" is used twice"]);
    scratch.write("c.toml", "resources = { wood = 'goods' }");
    scratch.outwit("wonders cards --add-deck c.toml").fails(2, &["\"wood\" is used twice"]);
}

#[test]
fn resources_have_their_french_names_unless_a_deck_takes_one() {
    let cost =
        |needs, produces| outwit(&format!("wonders cost --needs {needs} --left-produces {produces} --json")).json();
    let english = cost("wood,stone,clay,ore,glass,papyrus,cloth", "wood/ore,stone");
    assert_eq!(cost("Bois,pierres,argile,minerai,verre,papyrus,tissu", "bois/minerai,PIERRE"), english);
    let scratch = Scratch::new();
    scratch.write("own.toml", "resources = { bois = 'goods' }");
    let own = scratch.outwit("wonders cost --add-deck own.toml --needs bois --produces wood --json").json();
    assert_eq!(own["missing"], json!(["bois"]));
}

#[test]
fn the_second_edition_has_its_own_cards_chains_and_boards() {
    let deck = outwit("wonders cards --edition 2 --json").json();
    assert_eq!(["cards", "civilizations"].map(|key| deck[key].as_array().unwrap().len()), [77, 14]);
    let seats = "--civilization 'Babylon Night' --stages 1 --cards Well,Altar --left-cards Quarry,Foundry";
    let found =
        outwit(&format!("wonders options --edition 2 {seats} --hand Statue,Pantheon,Ludus,Temple --json")).json();
    assert_eq!(priced(&found), [("Statue", Some(0)), ("Pantheon", Some(0)), ("Ludus", Some(4)), ("Temple", None)]);
    assert_eq!(found["stage"]["missing"], json!(["clay", "clay", "clay", "glass"]));
    outwit("wonders cost --edition 2 --build Pawnshop").fails(2, &["unknown card"]);
    outwit("wonders cards --edition 3").fails(2, &["1 or 2"]);
}

#[test]
fn olympias_free_build_is_left_out_and_said_to_be() {
    let run = outwit("wonders cost --build Baths --civilization 'Olympia A' --stages 2 --left-cards Quarry");
    assert!(run.text().contains("costs 2 gold") && run.stderr.contains("for free, which these prices leave out"));
    assert_eq!(outwit("wonders options --civilization 'Olympia A' --stages 1").stderr, "");
    outwit("wonders options --edition 2 --civilization 'Olympia Night' --stages 2")
        .fails(0, &["first card", "last card"]);
    for command in ["cost --build Baths", "options"] {
        let answer =
            |stages| outwit(&format!("wonders {command} --civilization 'Olympia A' --stages {stages} --json")).json();
        assert!(answer(2)["caveats"][0].as_str().unwrap().starts_with("Olympia A 2 builds one card in each age"));
        assert_eq!(answer(2).to_string().matches("caveats").count(), 1);
        assert_eq!(answer(1).get("caveats"), None);
    }
}
