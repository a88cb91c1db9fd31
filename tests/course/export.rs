//! `convert --to-c`.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use outwit::market::course::{ImportOptions, import, to_c};
use outwit::market::{GoodId, ReadOptions, Shape, World};

use crate::common::{Scratch, outwit};

const AWKWARD: &str = r#"
currency = "Gold"
start = "*/ \\ /* TABLE */"
wallet = { Gold = 5 }
goods = [{ name = "Clé??/", supply = 0 }, { name = "cle" }, { name = "Gold" }, { name = "🧸 \"%s\"", value = 4294967295 }]
exchanges = [
  { name = "Island" },
  { name = "End" },
  { name = "*/ \\ /* TABLE */", trades = [{ name = "Gift", get = { cle = 4294967295 }, to = "End" }] },
]"#;

fn open(name: impl Into<std::path::PathBuf>) -> World {
    World::open(&[name.into()], &ReadOptions::default()).unwrap()
}

/// The goods, and the trades of each reachable exchange, in a form that no order of listing changes.
fn essence(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let goods: BTreeSet<_> = world.goods().iter().map(|good| (good.name.clone(), good.value, good.supply)).collect();
    let side = |side: &[(GoodId, u64)]| -> BTreeMap<_, _> {
        side.iter().map(|&(good, amount)| (world.good(good).name.clone(), amount)).collect()
    };
    let (mut reached, mut waiting) = (BTreeMap::new(), vec![world.start()]);
    while let Some(exchange) = waiting.pop().map(|id| world.exchange(id)) {
        let trades = exchange.trades.iter();
        let told = trades
            .clone()
            .map(|trade| (side(trade.give()), side(trade.get()), world.exchange(trade.to()).name.clone()));
        if reached.insert(exchange.name.clone(), told.collect::<Vec<_>>()).is_none() {
            waiting.extend(trades.map(outwit::market::Trade::to));
        }
    }
    (goods, reached, world.exchange(world.start()).name.clone(), world.good(world.currency()).name.clone())
}

#[test]
fn worlds_compile_cleanly_and_come_back_the_same() {
    let scratch = Scratch::new();
    scratch.write("awkward.toml", AWKWARD);
    let mut shape = Shape::default();
    (shape.goods, shape.exchanges, shape.trades) = (20, 30, 10);
    let others = [open(scratch.path("awkward.toml")), World::generate(&shape, 1).unwrap()];
    scratch.write(
        "c/main.c",
        "#include \"stockex.h\"\nint main(void) { good__set_value(1, 9); good__set_total_amount(1, 8);
         const struct stockex *s = starting_stockex();
         return good__value(1) != 9 || good__total_amount(1) != 8 || transac__stockex(stockex__transaction(s, 0)) != s; }",
    );
    for world in ["sicily", "catane", "fair"].map(open).iter().chain(&others) {
        to_c(world).unwrap().write(scratch.path("c")).unwrap();
        let script = "cc -std=c99 -Wall -Wextra -pedantic -Werror *.c -o ../check && ../check";
        assert!(Command::new("sh").args(["-c", script]).current_dir(scratch.path("c")).status().unwrap().success());
        assert_eq!(essence(&import(scratch.path("c"), &ImportOptions::default()).unwrap().world), essence(world));
    }
}

#[test]
fn losses_are_told_and_large_amounts_refused() {
    let scratch = Scratch::new();
    let convert = |text: &str| {
        outwit(&format!("market convert {} --to-c {}", scratch.write("w.toml", text), scratch.argument("c")))
    };
    convert(&AWKWARD.replace("cle = 4294967295", "cle = 4294967296")).fails(2, &["\"cle\"", "unsigned int"]);
    assert!(!scratch.path("c").exists());
    convert(AWKWARD).fails(0, &["wallet", "trade names", "unreachable exchanges: 1"]);
}

#[test]
fn the_examples_are_the_built_in_worlds() {
    for name in ["sicily", "fair"] {
        for (file, text) in to_c(&open(name)).unwrap().files {
            let stored = std::fs::read_to_string(format!("examples/c/{name}/{file}")).unwrap();
            assert_eq!(stored, text, "run: outwit market convert {name} --to-c examples/c/{name}");
        }
    }
}
