//! What `loops`, `check` and `verify` say, in text and on a page alike.

use serde_json::{Value, json};

use crate::common::{Scratch, outwit, outwit_with_input};

const TWO_SHOPS: &str = "shop,item,buy,sell\nA,Wax,10,5\nB,Wax,20,11";

/// The text and the page that a command gives for a sheet.
fn both(command: &str, sheet: &str) -> [String; 2] {
    let scratch = Scratch::new();
    scratch.write("world.csv", sheet);
    let text = scratch.outwit(&format!("market {command} world.csv --report page.html")).text().to_owned();
    [text, scratch.read("page.html")]
}

fn answer(flags: &str, sheet: &str) -> Value {
    outwit_with_input(&format!("market loops - --json {flags}"), sheet).json()
}

#[test]
fn invented_travel_is_neither_shown_nor_counted_but_stays_in_the_json() {
    for said in both("loops", TWO_SHOPS) {
        assert!(said.contains("Examined 4 of 4 trades") && !said.to_lowercase().contains("go to"), "{said}");
    }
    for said in both("check", TWO_SHOPS) {
        assert!(said.contains("2 exchanges, 4 trades") && !said.to_lowercase().contains("go to"), "{said}");
    }
    let answer = answer("", TWO_SHOPS);
    assert_eq!((&answer["trades"], &answer["examined"]), (&json!(6), &json!(6)));
    assert_eq!(answer["loops"][0]["steps"][1]["invented"], true);
}

#[test]
fn a_road_that_the_designer_wrote_is_shown_and_only_a_sheet_without_a_map_points_to_the_economy() {
    let [text, _] = both("loops", "exchange,name,give,get,to\nA,,Honey,X,B\nB,,X,2 Honey,\nB,Ferry,,,A");
    assert!(text.contains("\"Ferry\": go to A") && !text.contains("economy check"), "{text}");
    assert!(!outwit("market loops fair").text().contains("economy check"));
    for command in ["loops", "check"] {
        assert!(both(command, TWO_SHOPS)[0].contains("outwit economy check"));
    }
}

#[test]
fn trades_have_their_names_and_their_own_units() {
    let sheet = "name,give,get\nDig,,Salt\nSwap,1.5 Honey,2 Honey";
    for said in both("loops --all --ignore Dig", sheet) {
        assert!(said.contains("Ignored: Market/Dig.") && said.contains("Market/Swap") && !said.contains("Market#"));
        assert!(said.contains("1.5 Honey → 2 Honey"), "{said}");
    }
}

#[test]
fn a_loop_starts_where_money_is_spent() {
    let chain: String = (1..80).map(|link| format!("G{link},G{}\n", link + 1)).collect::<Vec<_>>().concat();
    for (sheet, money) in [
        ("give,get\nCrown,50 Coin\nOre,Crown\n10 Coin,Ore".to_owned(), "Coin"),
        (format!("give,get\n{chain}G80,9 Honey\n5 Honey,G1"), "Honey"),
    ] {
        let found = &answer("", &sheet)["loops"][0];
        assert!(found["steps"][0]["give"][money].is_number(), "{found}");
        assert_eq!(found["stake"].as_object().unwrap().len(), 1);
    }
}

#[test]
fn a_list_that_is_cut_says_so() {
    let rows: Vec<String> = (1..=15).map(|good| format!("Good {good},1,2")).collect();
    let sheet = format!("item,buy,sell\n{}", rows.join("\n"));
    for (limit, is_cut) in [(1, true), (14, true), (15, false)] {
        for said in both(&format!("loops --all --limit {limit}"), &sheet) {
            assert_eq!(said.contains(&format!("cut at --limit {limit}")), is_cut, "{limit}");
        }
    }
    assert_eq!(answer("", &sheet).get("more_loops"), None);
}

#[test]
fn a_break_even_typed_back_in_ends_the_loop() {
    let sheet = |cost: &str, price: &str| format!("give,get\n{cost} Honey,3 Ore\nOre,{price} Honey");
    for (cost, price) in [("7", "2.5"), ("7", "3.3333333333333335"), ("0.6666666666666666", "1")] {
        let steps = answer("", &sheet(cost, price))["loops"][0]["steps"].clone();
        let [at_least, at_most] = [0, 1].map(|step| steps[step]["break_even"]["amount"].to_string());
        assert!(at_least.len() <= 6 && at_most.len() <= 6, "{at_least} {at_most}");
        assert_eq!(answer("", &sheet(&at_least, price))["loops"], json!([]));
        assert_eq!(answer("", &sheet(cost, &at_most))["loops"], json!([]));
    }
}

#[test]
fn a_doubt_reaches_the_warnings_the_json_the_page_and_the_review() {
    let sheet = "item,buy,sell,Wobble\nIron,10,5,12";
    let run = outwit_with_input("market loops -", sheet);
    assert_eq!(run.stderr.matches("warning:").count(), 1, "{}", run.stderr);
    let answer = answer("", sheet);
    assert!(answer["warnings"][0].as_str().unwrap().contains("Wobble"));
    assert_eq!(answer["diagnostics"][0]["severity"], "doubt");
    let ([text, page], [review, review_page]) = (both("loops", sheet), both("check", sheet));
    for said in [&text, &page, &review, &review_page] {
        assert!(said.contains("No positive loop among what was read, proved"), "{said}");
    }
    assert!(page.contains("&quot;Wobble&quot;") && review.contains("\"Wobble\""));
    assert_eq!(outwit_with_input("market check - --json", sheet).json()["findings"][0]["kind"], "doubts");
    assert!(outwit("market loops fair").text().starts_with("No positive loop, proved."));
}

#[test]
fn lots_that_cents_have_forced_are_named_as_the_cause() {
    let sheet = "item,buy,sell\nWax,19.99,5";
    assert!(outwit_with_input("market solve -", sheet).stderr.contains("lots of 100"));
    assert!(outwit_with_input("market check -", sheet).text().contains("lots of 100"));
    let dear = outwit_with_input("market solve -", "item,buy,sell\nWax,1999.99,5").stderr;
    assert!(dear.contains("nobody can afford") && !dear.contains("lots"));
}

#[test]
fn verify_checks_each_claim_or_says_that_it_did_not() {
    let verdict = |world: &str, answer: &Value| -> Value {
        let run = outwit_with_input(&format!("market verify {world} - --json"), answer.to_string());
        serde_json::from_str(&run.stdout).unwrap()
    };
    let loops = outwit("market loops sicily --best --all --json").json();
    let told = verdict("sicily", &loops);
    assert_eq!((&told["valid"], &told["unchecked"]), (&json!(true), &json!(["yield_bound", "remove", "break_even"])));
    assert!(told["reason"].as_str().unwrap().ends_with("not checked: yield_bound, remove, break_even"));
    let proof = outwit("market loops fair --json").json();
    assert_eq!(verdict("fair", &proof), json!({"valid": true, "reason": "there is no positive loop"}));
    for (world, answer, path, forged) in [
        ("sicily", &loops, "/remove", json!([])),
        ("sicily", &loops, "/remove/0/trade", json!(99)),
        ("sicily", &loops, "/yield_bound", json!(0.0001)),
        ("fair", &proof, "/fair_prices/Cake", json!(1e6)),
        ("fair", &proof, "/fair_prices", json!({})),
    ] {
        let mut answer = answer.clone();
        *answer.pointer_mut(path).unwrap() = forged;
        assert_eq!(verdict(world, &answer)["valid"], false, "{path}");
    }
}

#[test]
fn a_fair_price_of_zero_is_not_confirmed_and_hides_no_other_fault() {
    let scratch = Scratch::new();
    scratch.write("shop.csv", "item,buy,sell\nWax,10,5\nDust,3,");
    let mut answer = scratch.outwit("market loops shop.csv --json").json();
    let mut verdict = |good: &str, price: f64| -> Value {
        answer["fair_prices"][good] = json!(price);
        scratch.write("answer.json", answer.to_string());
        serde_json::from_str(&scratch.outwit("market verify shop.csv answer.json --json").stdout).unwrap()
    };
    let told = verdict("Dust", 0.0);
    assert_eq!((&told["valid"], &told["unchecked"]), (&json!(true), &json!(["fair_prices"])));
    assert_eq!(verdict("Wax", 11.0)["valid"], false);
}

#[test]
fn twelve_point_zero_is_a_whole_number() {
    fn with_points(value: Value) -> Value {
        match value {
            Value::Number(number) => json!(number.as_f64()),
            Value::Array(items) => items.into_iter().map(with_points).collect(),
            Value::Object(entries) => entries.into_iter().map(|(key, value)| (key, with_points(value))).collect(),
            other => other,
        }
    }
    let answer = with_points(outwit("market loops sicily --json").json());
    assert!(outwit_with_input("market verify sicily -", answer.to_string()).text().starts_with("Valid"));
    let scratch = Scratch::new();
    scratch.outwit("market play --players greedy,random -m 30 -s 1 --log game.jsonl").text();
    let log = scratch.read("game.jsonl");
    let events = log.lines().map(|line| with_points(serde_json::from_str(line).unwrap()).to_string());
    outwit_with_input("market replay -", events.collect::<Vec<_>>().join("\n")).text();
}
