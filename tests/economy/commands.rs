//! `check`, `items` and `export`, with their assumptions and their bad input.

use serde_json::{Value, json};

use crate::common::{Run, Scratch, outwit, outwit_with_input};

/// Trades as `key: give > get`, such as `buy Iron: 10 Coin > 1 Iron`, in the export format.
pub(crate) fn game(trades: &[&str]) -> String {
    let bag = |text: &str| -> serde_json::Map<_, _> {
        let terms = text.split('+').filter_map(|term| term.trim().split_once(' '));
        terms.map(|(amount, good)| (good.to_owned(), serde_json::from_str(amount).unwrap())).collect()
    };
    let line = |text: &&str| {
        let (key, rest) = text.split_once(':').unwrap();
        let (rest, more) =
            rest.split_once('{').map_or((rest, "{}".to_owned()), |(rest, more)| (rest, format!("{{{more}")));
        let (give, get) = rest.split_once('>').unwrap();
        let mut trade: Value = serde_json::from_str(&more).unwrap();
        trade["key"] = key.into();
        trade["give"] = bag(give).into();
        trade["get"] = bag(get).into();
        trade.to_string()
    };
    let currency = if trades.iter().any(|trade| trade.contains("Coin")) { "\"currency\":\"Coin\"," } else { "" };
    format!("{{\"format\":1,{currency}\"trades\":[\n{}\n]}}\n", trades.iter().map(line).collect::<Vec<_>>().join(",\n"))
}

/// The JSON of a run, whose exit code must fit its verdict.
#[track_caller]
pub(crate) fn answer(run: &Run) -> Value {
    let answer: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"));
    assert_eq!(run.code, Some(i32::from(answer["verdict"] != "clean")), "{run:#?}");
    answer
}

#[track_caller]
fn check(trades: &[&str], flags: &str) -> Value {
    answer(&outwit_with_input(&format!("economy check - --json {flags}"), game(trades)))
}

pub(crate) fn culprits(answer: &Value) -> Vec<&str> {
    answer["exploits"].as_array().unwrap().iter().map(|exploit| exploit["culprit"].as_str().unwrap()).collect()
}

const SMITHY: &[&str] = &["buy Iron: 10 Coin > 1 Iron", "forge: 3 Iron > 1 Sword", "sell Sword: 1 Sword > 24 Coin"];

#[test]
fn an_exploit_has_its_steps_sums_and_place() {
    let answer = check(&["buy Iron: 10 Coin > 1 Iron", "sell Nail: 1 Nail > 1.5 Coin", "cut: 1 Iron > 8 Nail"], "");
    let exploit = &answer["exploits"][0];
    let steps: Vec<_> =
        exploit["steps"].as_array().unwrap().iter().map(|step| json!([step["key"], step["times"]])).collect();
    assert_eq!(json!(steps), json!([["buy Iron", 1], ["cut", 1], ["sell Nail", 8]]));
    assert_eq!(json!([exploit["paid"], exploit["received"], exploit["gain"]]), json!(["10", "12", {"Coin": "2"}]));
    assert_eq!(json!([exploit["kind"], exploit["multiple"], exploit["line"]]), json!(["profit", 1.2, 3]));
    assert_eq!(json!([exploit["stake"], answer["proof"]["Coin"]]), json!([{"Coin": "10"}, "1"]));
}

#[test]
fn a_duplication_is_blamed_on_the_last_recipe_and_does_not_drown_the_rest() {
    let trades =
        [SMITHY, &["pack: 9 Iron > 1 Block", "unpack: 1 Block > 12 Iron", "sell Iron: 1 Iron > 11 Coin"]].concat();
    let answer = check(&trades, "");
    assert_eq!(culprits(&answer), ["unpack", "sell Iron"]);
    assert_eq!(
        json!([answer["exploits"][0]["gain"], answer["exploits"][0]["growth"]]),
        json!([{"Iron": "3"}, 4.0 / 3.0])
    );
}

#[test]
fn by_products_that_pay_only_together_are_found() {
    let trades = [
        "buy: 10 Coin > 1 Ore",
        "split: 1 Ore > 1 Tin + 1 Lead",
        "sell Tin: 1 Tin > 6 Coin",
        "sell Lead: 1 Lead > 6 Coin",
    ];
    let answer = check(&trades, "");
    assert_eq!(json!([culprits(&answer), answer["exploits"][0]["multiple"]]), json!([["sell Lead"], 1.2]));
}

#[test]
fn a_gain_of_one_in_a_million_million_is_found() {
    assert_eq!(culprits(&check(&["buy: 1 Coin > 1 Ore", "sell: 1 Ore > 1.000000000001 Coin"], "")), ["sell"]);
    assert_eq!(check(&["buy: 0.3 Coin > 1 Ore", "sell: 1 Ore > 0.30000000000000004 Coin"], "")["verdict"], "clean");
}

#[test]
fn the_headroom_is_the_discount_at_which_an_exploit_appears() {
    let answer = check(SMITHY, "");
    assert_eq!(
        json!([answer["best_multiple"], answer["safe_discount"], answer["safe_sell_bonus"]]),
        json!([0.8, 0.2, 0.25])
    );
    assert_eq!(
        json!([answer["near_misses"][0]["key"], answer["near_misses"][0]["multiple"]]),
        json!(["sell Sword", 0.8])
    );
    for (flags, verdict) in [
        ("--discount 20%", "clean"),
        ("--discount 0.201", "exploits"),
        ("--sell-bonus 25%", "clean"),
        ("--sell-bonus 26%", "exploits"),
    ] {
        assert_eq!(check(SMITHY, flags)["verdict"], verdict, "{flags}");
    }
}

#[test]
fn rounding_is_at_the_size_of_order_that_suits_the_player() {
    let shop = ["buy: 0.9 Coin > 1 Seed", "sell: 1 Seed > 0.4 Coin"];
    assert_eq!(check(&shop, "")["verdict"], "clean");
    assert_eq!(check(&shop, "--round down")["exploits"][0]["culprit"], "buy");
    assert_eq!(check(&shop, "--round up")["exploits"][0]["multiple"], 1.0 / 0.9);
    assert_eq!(check(&shop, "--round nearest")["best_multiple"], 0.6);
}

#[test]
fn the_headroom_heeds_prices_in_another_currency() {
    let gems = [r#"buy Hat: 10 Gem > 1 Hat {"kind":"purchase"}"#, r#"sell Hat: 1 Hat > 9.9 Gem {"kind":"sale"}"#];
    let answer = check(&[SMITHY, &gems].concat(), "");
    assert_eq!(
        json!([answer["best_multiple"], answer["safe_discount"], answer["safe_sell_bonus"]]),
        json!([0.8, 0.01, 0.01])
    );
}

#[test]
fn an_assumption_that_meets_no_money_is_refused() {
    let farm = game(&["buy: 1 Gold > 1 Seed", r#"grow: 1 Seed > 10 Gold {"time":1}"#]);
    outwit_with_input("economy check - --max-rate 5 --currency Gld", &farm).fails(2, &["did you mean --currency Gold"]);
    outwit_with_input("economy check - --discount 5%", &farm).fails(2, &["--discount", "--currency"]);
    let unnamed = game(SMITHY).replace("\"currency\":\"Coin\",", "");
    assert_eq!(answer(&outwit_with_input("economy check - --discount 50% --json", unnamed))["verdict"], "exploits");
}

#[test]
fn an_export_cannot_narrow_the_question_unseen() {
    let gaining = |good: &str| game(SMITHY).replace("\"trades\"", &format!("\"gain\":[\"{good}\"],\"trades\""));
    outwit_with_input("economy check -", gaining("Coins")).fails(2, &["did you mean \"Coin\""]);
    let scratch = Scratch::new();
    scratch.write("a.json", gaining("Sword"));
    scratch.write("b.json", game(&["pack: 9 Tin > 1 Block", "unpack: 1 Block > 12 Tin"]));
    assert_eq!(answer(&scratch.outwit("economy check --json"))["doubts"][0]["code"], "narrowed-gain");
    scratch.write("b.json", game(SMITHY).replace("trades", "trade"));
    scratch.outwit("economy check").fails(2, &["b.json", "`trade`"]);
}

#[test]
fn crops_have_a_rate_and_a_cap() {
    let farm = [
        r#"buy Kale Seed: 10 Coin > 1 Kale Seed {"limit":5}"#,
        r#"grow Kale: 1 Kale Seed > 1 Kale {"time":2}"#,
        "sell Kale: 1 Kale > 30 Coin",
        "buy Plum Seed: 100 Coin > 1 Plum Seed",
        r#"grow Plum: 1 Plum Seed > 1 Plum {"time":20}"#,
        "sell Plum: 1 Plum > 400 Coin",
        "buy Yam Seed: 100 Coin > 1 Yam Seed",
        r#"grow Yam: 1 Yam Seed > 1 Yam {"time":1}"#,
        "sell Yam: 1 Yam > 150 Coin",
    ];
    let answer = check(&farm, "");
    assert_eq!(culprits(&answer), ["sell Plum", "sell Kale", "sell Yam"]);
    assert_eq!(json!([answer["exploits"][1]["rate"], answer["exploits"][1]["cap"]]), json!([10.0, 100.0]));
    assert_eq!(culprits(&check(&farm, "--sort gain")), ["sell Plum", "sell Yam", "sell Kale"]);
    assert_eq!(culprits(&check(&farm, "--sort rate")), ["sell Yam", "sell Plum", "sell Kale"]);
    let fast = check(&farm, "--max-rate 15");
    assert_eq!(json!([culprits(&fast), fast["exploits"][0]["rate"]]), json!([["sell Yam"], 50.0]));
}

#[test]
fn free_goods_gains_and_ignored_trades_narrow_the_question() {
    let mill = ["squeeze: 1 Ore > 12 Raw", "bind: 8 Raw + 1 Rubble > 1 Ore", "polish: 1 Gem > 1 Jewel"];
    let answer = check(&mill, "");
    assert_eq!(
        json!([answer["verdict"], answer["notes"][0]["code"], answer["notes"][0]["name"]]),
        json!(["clean", "almost-free", "Rubble"])
    );
    assert!(answer.get("currency").is_none() && answer.get("best_multiple").is_none());
    assert_eq!(culprits(&check(&mill, "--free rubble")), ["bind"]);
    assert_eq!(check(&mill, "--free rubble --gain Jewel")["verdict"], "clean");
    assert_eq!(check(&mill, "--free rubble --ignore 'SQ*'")["assumed"]["ignored"], json!(["squeeze"]));
}

#[test]
fn an_export_gives_the_same_answer_as_its_files() {
    let scratch = Scratch::new();
    let world = r#"currency = "Gold"
        goods = [{ name = "Water", free = true }, { name = "Seed" }, { name = "Crop" }]
        [[exchanges]]
        name = "Farm"
        trades = [
          { name = "daily gift", get = { Gold = 5 } },
          { give = { Gold = 3 }, get = { Seed = 1 } },
          { give = { Seed = 1, Water = 9 }, get = { Crop = 1 } },
          { give = { Crop = 3 }, get = { Gold = 8.5 } },
        ]"#;
    let (world, export) = (scratch.write("farm.toml", world), scratch.argument("read.json"));
    let flags = "--discount 10% --gain Gold";
    outwit(&format!("economy export {world} {flags} -o {export}")).text();
    let (direct, exported) = (
        answer(&outwit(&format!("economy check {world} {flags} --json"))),
        answer(&outwit(&format!("economy check {export} --json"))),
    );
    assert_eq!(json!([culprits(&direct), direct["notes"][0]["code"]]), json!([["sell Farm/Crop"], "source"]));
    for field in ["verdict", "exploits", "best_multiple", "doubts"] {
        assert_eq!(direct[field], exported[field], "{field}");
    }
    outwit(&format!("economy export {export} -o {export}")).fails(2, &["files that were read"]);
}

#[test]
fn what_outwit_wrote_into_a_folder_is_not_read_as_more_trades() {
    let scratch = Scratch::new();
    scratch.write("shop.json", game(SMITHY));
    scratch.write("answer.json", scratch.outwit("economy check --json").stdout);
    scratch.outwit("economy export -o read.json").text();
    let answer = scratch.outwit("economy check --json").json();
    assert_eq!(json!([answer["trades"], answer["notes"][0]["code"]]), json!([3, "skipped-export"]));
}

#[test]
fn an_export_of_the_first_format_is_read_whole() {
    let text = include_str!("../formats/economy-export-1.json");
    assert_eq!(outwit("economy export tests/formats/economy-export-1.json").text(), text);
    let flags = "economy check tests/formats/economy-export-1.json --json";
    assert_eq!(answer(&outwit(flags))["verdict"], "unsure");
    assert_eq!(answer(&outwit(&format!("{flags} --allow unread-column:Weight")))["verdict"], "clean");
    assert_eq!(answer(&outwit(&format!("{flags} --allow unread-column:Height")))["verdict"], "unsure");
}

#[test]
fn items_have_a_cost_and_a_worth_and_a_route_to_each() {
    let items = |flags: &str| outwit_with_input(&format!("economy items - {flags}"), game(SMITHY));
    let iron = json!({"good": "Iron", "cost": 10.0, "worth": 8.0, "buy": 10.0});
    let sword = json!({"good": "Sword", "cost": 30.0, "worth": 24.0, "sell": 24.0});
    assert_eq!(items("--json").json()["items"], json!([{"good": "Coin", "cost": 1.0, "worth": 1.0}, iron, sword]));
    assert!(items("--good iron").text().contains("Sell ≈0.3333 Sword for 8 Coin."));
    items("--good Irn").fails(2, &["did you mean \"Iron\""]);
    let scratch = Scratch::new();
    items(&format!("-o {}", scratch.argument("items.csv"))).text();
    assert_eq!(scratch.read("items.csv"), "good,cost,sell,worth,buy\nIron,10,,8,10\nSword,30,24,24,\n");
    outwit_with_input("economy items -", game(&["saw: 1 Log > 4 Plank"])).fails(2, &["no prices", "--currency"]);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (flags, words) in [
        ("--ignore 'sell Swrd'", &["fits no trade", "did you mean \"sell Sword\""][..]),
        ("--free Wter", &["unknown good \"Wter\""]),
        ("--free Iron --gain Iron", &["Iron is free"]),
        ("--discount 20", &["2000%", "20% or as 0.2"]),
        ("--sell-bonus=-5%", &["0 or more"]),
        ("--round sideways", &["down, up, nearest"]),
        ("--encoding klingon", &["unknown encoding"]),
        ("--update-baseline", &["--baseline FILE"]),
    ] {
        outwit_with_input(&format!("economy check - {flags}"), game(SMITHY)).fails(2, words);
    }
    for (export, words) in [
        (r#"{"format":2,"trades":[],"novelty":1}"#, &["format 2"][..]),
        ("{\"trades\":[\n{\"give\":{\"A\":1},\"gets\":{}}]}", &["line 2", "did you mean \"get\""]),
        (r#"{"trades":[{"give":{"A":-1}}]}"#, &["negative"]),
        (r#"{"trades":[{"give":{"Oak Log":1,"oak_log":2}}]}"#, &["named twice"]),
        (r#"{"trades":[{"give":{"A":1}}],"curency":"A"}"#, &["curency"]),
        ("{\"trades\":[\n{\"give\":", &["line 2", "cut short"]),
    ] {
        outwit_with_input("economy check -", export).fails(2, words);
    }
    outwit_with_input("economy check - --time-limit 0", game(SMITHY)).fails(3, &["--time-limit"]);
}
