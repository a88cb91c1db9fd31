//! `fix` on files.

use outwit::economy::{Economy, FixOptions, Options};
use outwit::{Control, Files};
use serde_json::{Value, json};

use crate::commands::{answer, game};
use crate::common::Scratch;

const SHOP: &str = "\u{feff}Item;Buy;Sell;Notes\r\nBlé;1,50;;dès 12\r\n\"Pain\";; 12 ;\r\n";
const RECIPES: &str = "Input,Output\n3 Blé,Pain\n";

#[test]
fn only_the_numbers_change_and_they_are_written_as_their_file_writes_them() {
    for (flags, from, to) in
        [("", " 12 ;", " 4,50 ;"), ("--margin 10%", " 12 ;", " 4,05 ;"), ("--change buy", "1,50", "4,00")]
    {
        let scratch = Scratch::new();
        scratch.write("prices.csv", SHOP);
        scratch.write("recipes.csv", RECIPES);
        assert!(scratch.outwit(&format!("economy fix {flags}")).text().contains("+++ prices.csv"));
        assert_eq!(scratch.read("prices.csv"), SHOP);
        scratch.outwit(&format!("economy fix --write {flags}")).text();
        assert_eq!(scratch.read("prices.csv"), SHOP.replace(from, to), "{flags}");
        assert_eq!(answer(&scratch.outwit("economy check --json"))["verdict"], "clean");
    }
}

#[test]
fn toml_and_json_are_mended_in_place() {
    let world = "[[exchanges]]\nname = 'Fair' # 1_200\ntrades = [{ give = { Honey = 1_000 }, get = { Wax = 1 } },\n\
                 { give = { Wax = 1 }, get = { Honey = 1_200 } }]\n";
    let export = r#"{"currency":"Coin","trades":[{"give":{"Coin":0.25},"get":{"Wax":1}},{"give":{"Wax":1},"get":{"Coin":"1/3"}}]}"#;
    for (name, text, from, to) in [("fair.toml", world, "= 1_200", "= 1000"), ("read.json", export, "1/3", "0.25")] {
        let scratch = Scratch::new();
        scratch.write(name, text);
        scratch.outwit("economy fix --write").text();
        assert_eq!(scratch.read(name), text.replace(from, to));
    }
}

#[test]
fn a_sale_that_breaks_even_but_leaves_a_by_product_goes_a_step_lower() {
    let scratch = Scratch::new();
    scratch.write("g.json", game(&["buy: 10 Coin > 1 Ore", "smelt: 1 Ore > 1 Bar + 1 Slag", "sell: 1 Bar > 15 Coin"]));
    let change = json!({"key": "sell", "file": "g.json", "line": 4, "from": "15", "to": "9"});
    assert_eq!(scratch.outwit("economy fix --json").json()["changes"], json!([change]));
}

#[test]
fn a_price_may_fall_to_nothing() {
    let scratch = Scratch::new();
    scratch.write("g.json", game(&["buy: 1 Coin > 10 Nail", "sell: 1 Nail > 2 Coin"]));
    scratch.outwit("economy fix --write").text();
    assert_eq!(scratch.read("g.json"), game(&["buy: 1 Coin > 10 Nail", "sell: 1 Nail > 0 Coin"]));
}

#[test]
fn a_recipe_that_multiplies_its_own_input_must_give_back_no_more() {
    let scratch = Scratch::new();
    scratch.write("g.json", game(&["spread: 1 Moss > 3 Moss"]));
    assert_eq!(answer(&scratch.outwit("economy check --json"))["exploits"][0]["growth"], 3.0);
    assert!(scratch.outwit("economy fix").stdout.contains("have it give at most 1 Moss, not 3 Moss"));
}

#[test]
fn a_duplication_is_unfixed_with_the_amount_that_would_mend_it() {
    let scratch = Scratch::new();
    scratch.write("g.json", game(&["pack: 9 Iron > 1 Block", "unpack: 1 Block > 12 Iron"]));
    let run = scratch.outwit("economy fix --json");
    let fix: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json!([run.code, fix["unfixed"], fix["amounts"][0]["to"]]), json!([1, ["unpack"], {"Iron": "9"}]));
    assert!(scratch.outwit("economy fix").stdout.contains("have it give at most 9 Iron, not 12 Iron"));
}

#[test]
fn no_file_is_written_unless_all_can_be() {
    type Spoiler = fn(&Scratch);
    let spoilers: [(&str, Spoiler); 2] = [
        ("has changed", |scratch| drop(scratch.write("b.csv", "item,buy,sell\nTin,1,2\nWax,3,1\n"))),
        ("read-only", |scratch| {
            let mut permissions = scratch.path("b.csv").metadata().unwrap().permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(scratch.path("b.csv"), permissions).unwrap();
        }),
    ];
    for (cause, spoil) in spoilers {
        let scratch = Scratch::new();
        scratch.write("a.csv", "item,buy,sell\nIron,10,12\n");
        scratch.write("b.csv", "item,buy,sell\nTin,1,2\n");
        let economy = Economy::read(&Files::on_disk([scratch.path("")]), &Options::default(), &Control::default());
        let fix = economy.unwrap().fix(&FixOptions::default(), &Control::default()).unwrap();
        spoil(&scratch);
        assert!(fix.write().unwrap_err().cause().contains(cause));
        assert_eq!(scratch.read("a.csv"), "item,buy,sell\nIron,10,12\n");
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
    }
}

#[test]
fn a_file_that_changes_before_the_fix_is_worked_out_is_refused() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "item,buy,sell\nIron,10,12\n");
    let economy = Economy::read(&Files::on_disk([scratch.path("a.csv")]), &Options::default(), &Control::default());
    scratch.write("a.csv", "item,buy,sell\nWax,5,111\nIron,10,12\n");
    let fix = economy.unwrap().fix(&FixOptions::default(), &Control::default()).unwrap();
    assert!(fix.write().unwrap_err().cause().contains("has changed"));
    assert_eq!(scratch.read("a.csv"), "item,buy,sell\nWax,5,111\nIron,10,12\n");
}

#[test]
fn a_workbook_gets_its_cells_listed() {
    let scratch = Scratch::new();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Ores").unwrap();
    sheet
        .write_row(0, 0, ["Item", "Buy", "Sell"])
        .unwrap()
        .write(1, 0, "Iron")
        .unwrap()
        .write_row(1, 1, [10, 12])
        .unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    scratch.write("shop.xlsx", &bytes);
    let run = scratch.outwit("economy fix --write");
    assert!(run.text().contains("shop.xlsx Ores!C2") && run.stderr.contains("no file was written"), "{run:#?}");
    assert_eq!(std::fs::read(scratch.path("shop.xlsx")).unwrap(), bytes);
}
