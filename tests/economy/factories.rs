//! Factorio's dump and `FactorioLab`'s data.

use outwit::economy::Options;
use serde_json::{Value, json};

use crate::game_files::{Read, Tree};

fn dump(json: Value) -> Tree {
    Tree::default().with_json("script-output/data-raw-dump.json", json)
}

fn with_productivity(tree: &Tree, share: &str) -> Read {
    let mut options = Options::default();
    options.productivity = Some(share.parse().unwrap());
    tree.try_read(&options).unwrap()
}

#[test]
fn version_1_1_has_pairs_difficulties_and_modules_that_allow_productivity() {
    let tree = dump(json!({
        "module": {"p": {"effect": {"productivity": {"bonus": 0.1}}, "limitation": ["enrich", "sort"]}},
        "recipe": {
            "cable": {"normal": {"ingredients": [["plate", 1]], "result": "cable", "result_count": 2}, "expensive": false},
            "enrich": {"ingredients": [["rich", 40], ["poor", 5]], "results": [["rich", 41], ["poor", 2]]},
            "sort": {"ingredients": [["ore", 10]], "results": [{"name": "rich", "amount": 1, "probability": 0.007}]},
        },
    }));
    assert_eq!(tree.read().trade("sort"), "10 ore -> 0.007 rich");
    let boosted = with_productivity(&tree, "50%");
    assert_eq!(boosted.trade("cable"), "1 plate -> 2 cable");
    assert_eq!(boosted.trade("enrich"), "5 poor + 40 rich -> 2 poor + 41.5 rich");
}

#[test]
fn version_2_cuts_items_to_whole_numbers_and_caps_productivity() {
    let gear = json!([{"type": "item", "name": "gear", "amount": 1}]);
    let recipe = |result: Value| json!({"ingredients": gear, "results": [result], "allow_productivity": true});
    let shared = json!({"min": 0.25, "max": 0.75});
    let tree = dump(json!({
        "empty": [],
        "item": {"fruit": {"spoil_result": "mould", "spoil_ticks": 120}, "cell": {"burnt_result": "ash"}},
        "recipe": {
            "recycle": recipe(json!({"name": "plate", "amount": 0.5, "extra_count_fraction": 0.5})),
            "melt": recipe(json!({"type": "fluid", "name": "plate", "amount": 2.5, "ignored_by_productivity": 2})),
            "roll": recipe(json!({
                "name": "gem", "amount_min": 2, "amount_max": 6,
                "independent_probability": 0.5, "shared_probability": shared,
            })),
            "parameter-0": {"parameter": true, "ingredients": gear, "results": gear},
            "unknown": {"ingredients": {}, "results": {}},
        },
    }));
    let read = tree.read();
    assert_eq!(read.keys(""), ["burn cell", "spoil fruit", "melt", "recycle", "roll"]);
    let trades = ["recycle", "melt", "roll"].map(|key| read.trade(key));
    assert_eq!(trades, ["1 gear -> 0.5 plate", "1 gear -> 2.5 plate (fluid)", "1 gear -> 1 gem"]);
    assert_eq!([&read.get("spoil fruit")["time"], &read.get("melt")["time"]], ["2", "0.5"]);
    assert_eq!(with_productivity(&tree, "900%").trade("melt"), "1 gear -> 4 plate (fluid)");
    assert_eq!(Tree::default().with("dump.zip", tree.zipped()).read().trades.len(), 5);
}

#[test]
fn a_dump_has_lines_for_its_recipes_and_its_errors() {
    let text = "\u{feff}{\r\n\"recipe\": {\r\n\"a\": {\r\n\"ingredients\": [[\"x\", 1]], \"result\": \"y\"}\r\n}}";
    let named = |text: &str| Tree::default().with("mine.json", text);
    assert_eq!(named(text).read().get("a")["line"], 3);
    assert!(named(&text[..text.len() - 1]).refusal().contains("line 5: not valid JSON"));
    assert!(named(&text.replace("[[", "[[,")).refusal().contains("line 4: not valid JSON"));
    assert!(named(&text.replace('1', "-1")).refusal().contains("line 3: in the recipe a, -1 is no amount"));
}

#[test]
fn factoriolab_leaves_out_technologies_and_mining() {
    let tree = Tree::default().with_json(
        "lab/data.json",
        json!({
            "items": [{"id": "spray", "module": {"productivity": 0.25, "limitation": "sprayed"}}],
            "limitations": {"sprayed": ["crack"]},
            "recipes": [
                {"id": "mine", "time": 1, "in": {"acid": 1}, "out": {"ore": 1}, "flags": ["mining"], "cost": 100},
                {"id": "study", "time": 1, "in": {"ore": 1}, "out": {"study": 1}, "isTechnology": true},
                {"id": "smelt", "time": "1/3", "in": {"ore": "1 1/2"}, "out": {"bar": 0.333_333_333_333_333_3}},
                {"id": "crack", "time": 4, "in": {"gas": 2, "oil": 1}, "out": {"gas": 3}, "catalyst": {"gas": 2}},
            ],
        }),
    );
    let read = with_productivity(&tree, "25%");
    assert_eq!(read.keys(""), ["smelt", "crack"]);
    assert_eq!([read.trade("smelt"), read.trade("crack")], ["1.5 ore -> 1/3 bar", "2 gas + 1 oil -> 3.25 gas"]);
    assert!(read.note("source").contains("mine"));
}
