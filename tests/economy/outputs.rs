//! The answer of `check` as text, as annotations, as SARIF and as a page.

use serde_json::{Value, json};

use crate::commands::game;
use crate::common::{Scratch, outwit_with_input};

#[test]
fn text_folds_groups_into_the_steps_that_use_them() {
    let trades = [
        "buy Oak: 8 Coin > 1 Oak",
        r#"Oak as #logs: 1 Oak > 1 #logs {"kind":"as"}"#,
        "saw: 1 #logs > 4 Plank",
        "sell Plank: 1 Plank > 3 Coin",
    ];
    let text = outwit_with_input("economy check -", game(&trades)).stdout;
    assert!(text.starts_with("1 exploit: it pays 1.5 times what it costs.\nExamined 3 trades."), "{text}");
    assert!(text.contains(" 2. Turn 0.25 Oak into 1 Plank.\n      standard input, line 4\n"), "{text}");
    assert!(!text.contains("#logs"), "{text}");
}

#[test]
fn with_no_prices_nothing_is_said_of_money() {
    let text =
        outwit_with_input("economy check -", game(&["pack: 9 Iron > 1 Block", "unpack: 1 Block > 12 Iron"])).stdout;
    assert!(
        text.starts_with("1 duplication.") && text.contains("Each round gains 3 Iron, from a stake of 9 Iron."),
        "{text}"
    );
    assert!(!["Coin", "money", "price", "discount"].iter().any(|word| text.contains(word)), "{text}");
}

const HOSTILE: &str = r#"{"currency":"Coin","trades":[
{"key":"buy","give":{"Coin":1},"get":{"<img src=x>":1}},
{"key":"sell\n::stop-commands::100% [a](b)\u001b[2J","give":{"<img src=x>":1},"get":{"Coin":2}}]}"#;

#[test]
fn a_name_cannot_start_a_workflow_command() {
    let scratch = Scratch::new();
    scratch.write("a, b.json", HOSTILE);
    let run = scratch.outwit("economy check --output-format github");
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!((run.code, lines.len()), (Some(1), 2), "{run:#?}");
    assert!(
        lines[0].starts_with("::error file=a%2C b.json,line=3,title=outwit profit::\"sell%0A::stop-commands::100%25")
    );
}

#[test]
fn sarif_marks_the_culprit_and_suppresses_what_is_accepted() {
    let scratch = Scratch::new();
    scratch.write("my shop.json", HOSTILE);
    let result = |flags: &str| {
        let run = scratch.outwit(&format!("economy check --output-format sarif {flags}"));
        serde_json::from_str::<Value>(&run.stdout).unwrap()["runs"][0]["results"][0].clone()
    };
    let place = json!({"artifactLocation": {"uri": "my%20shop.json"}, "region": {"startLine": 3}});
    let new = result("");
    assert_eq!(
        json!([new["ruleId"], new["locations"][0]["physicalLocation"], new["suppressions"]]),
        json!(["profit", place, null])
    );
    assert_eq!(result("--baseline known.toml --update-baseline")["suppressions"][0]["kind"], "external");
}

#[test]
fn the_page_has_every_part_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    scratch.write("shop.json", HOSTILE);
    assert!(!scratch.outwit("economy check --report page.html").stdout.contains('\u{1b}'));
    let page = scratch.read("page.html");
    for part in
        ["<h1>1 exploit", "class=\"flow\"", "Proposed prices", "The cost and worth of 1 good", "&lt;img src=x&gt;"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<img"));
}

#[test]
fn a_rank_that_passes_the_headroom_is_named_beside_the_verdict() {
    let scratch = Scratch::new();
    let shop = "ores:\n  items:\n    1:\n      type: item\n      item: {material: COAL}\n      buyPrice: 100\n      sellPrice: 90\n";
    scratch.write("plugins/ShopGUIPlus/shops/ores.yml", shop);
    scratch.write(
        "plugins/ShopGUIPlus/pricemodifiers.yml",
        "priceModifiers:\n  vip: {type: BUY, value: 0.5}\n  member: {type: BUY, value: 0.95}\n",
    );
    let text = scratch.outwit("economy check --allow no-recipes").stdout;
    assert!(text.lines().nth(2).unwrap().ends_with("exploits of their own: vip (buying ×0.5, selling ×1)."), "{text}");
    assert!(text.contains("stay within it: member"), "{text}");
}
