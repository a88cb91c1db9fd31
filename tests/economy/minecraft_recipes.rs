//! One recipe at a time: the game's types in every version's shape, and mods' types.

use serde_json::json;

use crate::game_files::{Read, Tree};

fn read(recipe: &str) -> Read {
    let tag = |path: &str| format!("p/data/{path}.json");
    Tree::default()
        .with("p/data/t/recipe/x.json", recipe)
        .with_json(&tag("minecraft/tags/item/planks"), json!({"values": ["oak_planks", "warped_planks"]}))
        .with_json(&tag("minecraft/tags/item/non_flammable_wood"), json!({"values": ["warped_planks"]}))
        .with_json(&tag("c/tags/item/milk"), json!({"values": ["milk_bucket", "t:carton"]}))
        .with_json(&tag("c/tags/item/tin"), json!({"values": ["t:tin"]}))
        .with_json(&tag("c/tags/fluid/oil"), json!({"values": ["t:oil", "t:flowing_oil"]}))
        .read()
}

/// Lines go in pairs: a recipe, and the trade that it is.
#[track_caller]
fn assert_trades(cases: &str) {
    let lines: Vec<&str> = cases.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    for case in lines.chunks(2) {
        let read = read(case[0]);
        assert_eq!(read.doubts(), [""; 0], "{}", case[0]);
        assert_eq!(read.trade("t:x"), case[1], "{}", case[0]);
    }
}

#[test]
fn the_games_types_are_read_in_the_shape_of_every_version() {
    assert_trades(
        r##"
        {"type":"crafting_shaped","pattern":["PP"," S"],"key":{"P":{"tag":"planks"},"S":{"item":"stick"}},"result":{"item":"hoe"}}
        2 #planks + 1 stick -> 1 hoe
        {"type":"crafting_shaped","pattern":["C","S"],"key":{"C":["coal","charcoal"],"S":"stick"},"result":{"id":"torch","count":4}}
        1 coal or charcoal + 1 stick -> 4 torch
        {"type":"stonecutting","ingredient":{"item":"stone"},"result":"minecraft:stone_slab","count":2}
        1 stone -> 2 stone_slab
        {"type":"smelting","ingredient":{"item":"sand"},"result":"glass","cookingtime":400}
        2 fuel + 1 sand -> 1 glass
        {"type":"blasting","ingredient":"raw_iron","result":{"id":"iron_ingot"},"cookingtime":100}
        1 fuel + 1 raw_iron -> 1 iron_ingot
        {"type":"campfire_cooking","ingredient":"cod","result":{"id":"cooked_cod"},"cookingtime":600}
        1 cod -> 1 cooked_cod
        {"type":"smithing_transform","template":"a","base":"b","addition":"c","result":{"id":"d"}}
        1 a + 1 b + 1 c -> 1 d
        {"type":"crafting_transmute","input":"bundle","material":"red_dye","result":{"id":"red_bundle"}}
        1 bundle + 1 red_dye -> 1 red_bundle
        {"type":"crafting_shapeless","ingredients":["honey_bottle","honey_bottle"],"result":{"id":"sugar","count":6}}
        2 honey_bottle -> 2 glass_bottle + 6 sugar
        {"type":"crafting_shapeless","ingredients":["a"],"result":{"id":"stew","components":{"minecraft:effect":"speed"}}}
        1 a -> 1 stew[effect:speed]
        {"type":"crafting_shapeless","ingredients":[{"type":"forge:difference","base":{"tag":"planks"},"subtracted":{"item":"oak_planks"}}],"result":"a"}
        1 warped_planks -> 1 a
        {"type":"crafting_shapeless","ingredients":[{"type":"neoforge:intersection","children":["#planks","#non_flammable_wood"]}],"result":"a"}
        1 warped_planks -> 1 a
        "##,
    );
}

#[test]
fn fuels_and_groups_hand_their_buckets_back() {
    let smelting = read(r#"{"type":"smelting","ingredient":"sand","result":"glass"}"#);
    assert_eq!(smelting.trade("coal as fuel"), "1 coal -> 8 fuel");
    assert_eq!(smelting.trade("lava_bucket as fuel"), "1 lava_bucket -> 1 bucket + 100 fuel");
    assert_eq!(smelting.keys("planks"), ["oak_planks as fuel"]);
    let baking = read(r##"{"type":"crafting_shapeless","ingredients":["#c:milk"],"result":"cake"}"##);
    assert_eq!(baking.trade("milk_bucket as #c:milk"), "1 milk_bucket -> 1 #c:milk + 1 bucket");
    let quenching = read(r#"{"type":"t:quench","input":{"fluid":"lava","amount":1000},"result":"t:rock"}"#);
    assert_eq!(quenching.trade("empty lava_bucket"), "1 lava_bucket -> 1 bucket + 1000 lava (fluid)");
}

#[test]
fn types_whose_shape_misleads_have_exact_rules() {
    assert_trades(
        r#"
        {"type":"create:deploying","ingredients":[{"item":"a"},{"item":"wax"}],"keepHeldItem":true,"results":[{"item":"b"}]}
        1 a -> 1 b
        {"type":"create:crushing","ingredients":[{"item":"a"}],"results":[{"item":"b"},{"item":"b","count":2,"chance":0.10000000149011612}]}
        1 a -> 1.2 b
        {"type":"create:filling","ingredients":[{"item":"a"},{"fluidTag":"c:oil","amount":25}],"results":[{"id":"t:tea","amount":5}]}
        1 a + 25 t:oil (fluid) -> 5 t:tea (fluid)
        {"type":"create:sequenced_assembly","ingredient":{"item":"a"},"loops":3,"sequence":[{"ingredients":[{"item":"half"},{"item":"cog"}]},{"ingredients":[{"item":"half"}]}],"results":[{"item":"b","chance":3},{"item":"scrap"}]}
        1 a + 3 cog -> 0.75 b + 0.25 scrap
        {"type":"farmersdelight:cutting","ingredients":[{"item":"a"}],"tool":{"tag":"c:knives"},"result":[{"item":"b","count":2}],"sound":"minecraft:x"}
        1 a -> 2 b
        {"type":"farmersdelight:cooking","ingredients":[{"item":"a"}],"container":{"item":"pumpkin"},"result":{"item":"b","count":2}}
        1 a + 2 pumpkin -> 2 b
        {"type":"farmersdelight:cooking","ingredients":[{"item":"beef"}],"result":{"item":"farmersdelight:beef_stew"}}
        1 beef + 1 bowl -> 1 farmersdelight:beef_stew
        {"type":"thermal:press","ingredients":[{"item":"t:a","count":4},{"item":"thermal:packing_die"}],"result":[{"item":"t:b","chance":-2.5}]}
        4 t:a -> 2.5 t:b
        {"type":"ae2:inscriber","mode":"inscribe","ingredients":{"top":{"item":"t:press"},"middle":{"item":"t:a"}},"result":{"item":"t:b"}}
        1 t:a -> 1 t:b
        {"type":"immersiveengineering:fermenter","input":{"item":"t:a"},"fluid":{"fluid":"t:oil","amount":80},"result":{"item":"t:b"}}
        1 t:a -> 1 t:b + 80 t:oil (fluid)
        "#,
    );
}

#[test]
fn other_types_are_read_by_their_shape() {
    assert_trades(
        r#"
        {"type":"t:saw","input":{"amount":3,"ingredient":{"tag":"c:tin"}},"mainOutput":{"item":"t:a","count":2},"secondaryOutput":{"item":"t:b"},"secondaryChance":0.25}
        3 t:tin -> 2 t:a + 0.25 t:b
        {"type":"t:mill","input":[{"amount":2,"ingredient":{"item":"t:a"}},{"amount":2,"ingredient":{"item":"t:b"}}],"output":"t:c"}
        2 t:a or t:b -> 1 t:c
        {"type":"t:infuse","chemicalInput":{"amount":10,"tag":"c:oil"},"item_input":{"tag":"c:tin","amount":2},"output":{"id":"t:gas","amount":5}}
        10 t:oil (fluid) + 2 t:tin -> 5 t:gas (fluid)
        {"type":"t:crush","input":{"item":"t:a"},"result":{"base_ingredient":{"tag":"c:tin"},"count":2},"secondaries":[{"chance":0.1,"output":{"item":"t:b"}}],"energy":9}
        1 t:a -> 0.1 t:b + 2 t:tin
        {"type":"t:cast","cast":{"item":"t:mould"},"fluid":{"tag":"c:oil","amount":90},"result":"t:a"}
        90 t:oil (fluid) -> 1 t:a
        {"type":"t:cast","cast":{"item":"t:mould"},"cast_consumed":true,"fluid":{"name":"t:oil","amount":90},"result":"t:a"}
        1 t:mould + 90 t:oil (fluid) -> 1 t:a
        {"type":"t:squeeze","input":{"item":"t:a"},"fluid":{"fluid":"t:oil","amount":80}}
        1 t:a -> 80 t:oil (fluid)
        {"type":"t:alloy","ingredients":[{"value":[{"item":"t:a"},{"item":"t:b"}],"count":3},{"item":"t:c"}],"result":"t:d","count":4}
        3 t:a or t:b + 1 t:c -> 4 t:d
        {"type":"t:sift","ingredient":"t:a","inputCount":2,"results":[{"item":"t:b","weight":3},{"item":"t:c","weight":1,"min":1,"max":3}]}
        2 t:a -> 0.75 t:b + 0.5 t:c
        {"type":"t:react","inputs":{"item":[{"content":{"count":2,"ingredient":{"item":"t:a"}},"chance":10000,"maxChance":10000}]},"outputs":{"fluid":[{"content":{"amount":50,"value":[{"fluid":"t:oil"}]},"chance":5000,"maxChance":10000}]}}
        2 t:a -> 25 t:oil (fluid)
        {"type":"t:bench","pattern":["AAAA"],"key":{"A":{"item":"t:a"}},"result":{"item":"t:b","chance":50}}
        4 t:a -> 0.5 t:b
        "#,
    );
    assert!(read(r#"{"type":"t:mill","input":"t:a","output":"t:b"}"#).note("read-by-shape").contains("t:mill (1)"));
}

#[test]
fn what_is_not_understood_is_a_doubt_and_no_trade() {
    for (kind, rest) in [
        ("brewing_next_year", r#""ingredient":"a","result":"b""#),
        ("crafting_shaped", r#""pattern":["AB"],"key":{"A":"a"},"result":"b""#),
        ("crafting_shapeless", r#""ingredients":["a"],"result":{"id":"b","count":-1}"#),
        ("smelting", r#""ingredient":7,"result":"b""#),
        ("t:altar", r#""input":"t:a","result":"t:b","offering":{"item":"t:c"}"#),
        ("t:altar", r#""input":"t:a","results":["t:b","t:c"],"chance":0.5"#),
        ("t:altar", r#""input":"t:a","result":{"item":"t:b","bonusCount":2}"#),
        ("t:altar", r#""input":"t:a","result":{"item":"t:b","size":2}"#),
        ("t:altar", r#""input":{"item":"t:a","consume":false},"result":"t:b""#),
        ("t:altar", r#""input":"t:a","result":"t:b","outputQty":2"#),
        ("t:altar", r#""input":"t:a","result":"t:b","min":1,"max":3"#),
        ("t:altar", r#""input":"t:a""#),
    ] {
        let read = read(&format!(r#"{{"type":"{kind}",{rest}}}"#));
        assert_eq!((read.doubts(), read.keys("t:x")), (vec![format!("unread-recipes:{kind}")], vec![]), "{rest}");
    }
    let dyeing = read(r#"{"type":"minecraft:crafting_special_armordye"}"#);
    assert!(dyeing.doubts().is_empty() && dyeing.note("special-recipes").contains("1 recipe"));
}

#[test]
fn a_range_beside_a_result_and_a_by_product_with_no_namespace_are_read() {
    let trade = |rest: &str| read(&format!(r#"{{"type":"t:altar","input":"t:a","result":"t:b",{rest}}}"#)).trade("t:x");
    assert_eq!(trade(r#""count":{"min":1,"max":3}"#), "1 t:a -> 2 t:b");
    assert_eq!(trade(r#""byproduct":"flint""#), "1 t:a -> 1 flint + 1 t:b");
}
