//! One world, however it is written.

use outwit::Source;
use outwit::market::{Format, ReadOptions, World};

use crate::common::{Scratch, outwit};
use crate::fixtures::wild;
use crate::fixtures::{csv, generated, toml};

/// Each trade as `exchange: give → get > to`.
pub(crate) fn told(world: &World) -> Vec<String> {
    let name = |exchange| &world.exchange(exchange).name;
    world
        .trades()
        .map(|(id, trade)| format!("{}: {} > {}", name(id.exchange), world.tell_trade(id, 1), name(trade.to())))
        .collect()
}

#[test]
fn stored_worlds_open_whole() {
    let open = |files: &[&str], options: &ReadOptions| {
        let files: Vec<_> =
            files.iter().map(|file| format!("{}/tests/formats/{file}", env!("CARGO_MANIFEST_DIR"))).collect();
        World::open(&files, options).unwrap().to_text(Format::Json)
    };
    let json = include_str!("../formats/market-world.json");
    let mut options = ReadOptions::default();
    assert_eq!(open(&["market-world.json"], &options), json);
    assert_eq!(open(&["market-world.toml"], &options), json);
    options.goods = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/market-goods.csv").into());
    (options.currency, options.wallet) = (Some("Coin".into()), Some("50 Coin + Chisel".into()));
    assert_eq!(open(&["market-world.csv"], &options), json.replace("  \"name\": \"Two towns\",\n", ""));
}

#[test]
fn every_format_reads_back_as_it_was_written() {
    let awkward = toml(
        r#"exchanges = [{ name = "=A1", trades = [{ name = "@x", give = { "a + b, c: 2" = 2 }, get = { "-1" = 1, "é\"\n'" = 3 }, to = "End" }, {}] },
            { name = "End" }]"#,
    );
    for world in (0..12).map(wild).chain([generated(9, 5, 4, 1), World::built_in("sicily").unwrap(), awkward]) {
        for (name, format) in [("w.toml", Format::Toml), ("w.json", Format::Json), ("w.csv", Format::Csv)] {
            let text = world.to_text(format);
            let again = World::parse(&Source::new(name, &*text)).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(told(&again), told(&world));
            if format == Format::Csv {
                assert!(
                    !text.split([',', '\n']).any(|cell| cell.trim_start_matches('"').starts_with(['=', '@', '-', '+']))
                );
            } else {
                assert_eq!((again.goods(), again.wallet()), (world.goods(), world.wallet()));
            }
        }
    }
}

#[test]
fn a_world_saved_again_plays_the_same_game() {
    let (scratch, text) = (
        Scratch::new(),
        include_str!("../../worlds/sicily.toml").replace("Lemon =", "\"Lemon\" =").replace("Lemon", "Limón"),
    );
    let play = |bytes: Vec<u8>| outwit(&format!("market play {} -s 3 --json", scratch.write("w.toml", bytes))).json();
    let clean = play(text.clone().into());
    for saved in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace("give = { Honey", "GIVE = { HONEY").replace("to = \"Enna", "To = \" enna").into(),
        text.replace("Limón\" =", "limo\u{301}n\" =").into(),
    ] {
        assert_eq!(play(saved), clean);
    }
}

#[test]
fn decimals_are_scaled_exactly_and_goods_come_in_the_order_named() {
    let world =
        toml("exchanges = [{ name = 'A', trades = [{ give = { Ore = 0.25, Honey = 1.1 }, get = { Bar = 1 } }] }]");
    assert_eq!(told(&world), ["A: 5 Ore + 22 Honey → 20 Bar > A"]);
    assert_eq!(world.goods().iter().map(|good| &*good.name).collect::<Vec<_>>(), ["Honey", "Ore", "Bar"]);
}

#[test]
fn every_layout_of_a_spreadsheet_gives_the_same_recipe() {
    for text in [
        "give,get\n2 Plank + 0.5 Nail,Box",
        "Recipes, 2nd draft\n\nOUTPUTS;note;Inputs\n;;\nBox;fine;2x Plank, 0,5x Nail",
        "in\tout\nPlank: 2; Nail: 0.5\tBox: 1",
        "in1,qty1,in2,qty2,in3,qty3,out1,qty1\nPlank,2,Nail,0.5,,,Box,1",
        "qty1,in1,qty2,in2,qty1,out1\n2,Plank,1/2,Nail,1,Box",
        "in_qty2,out1,in1,in2,in_qty1\n.5,Box,Plank,Nail,2",
        "# by hand\ngive,get\n# first\nPlank + plank + 0.5 Nail,Box\ngive,get",
    ] {
        assert_eq!(told(&csv(text)), ["Market: 4 Plank + 1 Nail → 2 Box > Market"], "{text}");
    }
}

#[test]
fn shops_without_a_map_are_within_free_reach() {
    assert_eq!(
        told(&csv("shop;item;buy;sell\nCandles;;;\nA;Wax;1,99 €;-\nB;Wax;;2")),
        ["A: 199 Honey → 100 Wax > A", "A: travel > B", "B: 1 Wax → 2 Honey > B", "B: travel > A"]
    );
}

#[test]
fn a_quantity_that_is_swallowed_by_a_name_is_pointed_out() {
    for [paid, received] in
        [["Gold 10", "Gold 12"], ["Gold - 10", "12 Gold"], ["10kg Gold", "12 Gold"], ["1 Wood | 2 Nail", "2 Wood"]]
    {
        let world = csv(&format!("give,get\n{paid},Sword\nSword,{received}"));
        assert!(world.warnings()[0].contains("hide a loop"), "{paid}");
    }
    assert!(csv("give,get\nHoney,belt-1\n3-diethylaminophenol + Fish and Chips,belt-2").warnings().is_empty());
}

#[test]
fn a_quantity_is_read_however_it_is_written() {
    for [paid, received] in [["Gold (10)", "Gold (12)"], ["10xGold", "12 Gold"], ["4 Gold and 6 Gold", "0.012k Gold"]] {
        let world = csv(&format!("give,get\n{paid},Sword\nSword,{received}"));
        assert_eq!(told(&world), ["Market: 10 Gold → 1 Sword > Market", "Market: 1 Sword → 12 Gold > Market"]);
    }
}

#[test]
fn names_that_look_like_groups_or_chances_stay_names_where_they_are_made_and_used() {
    for name in ["Potion (4)", "Cocoa (70%)", "Trick or Treat", "Fish and Chips", "Any Key", "#tag", "c", "Na"] {
        let world = csv(&format!("give,get\nHoney,{name}\n{name},2 Honey"));
        assert_eq!((world.goods().len(), &*world.goods()[1].name), (2, name));
        assert_eq!(told(&csv(&world.to_text(Format::Csv))), told(&world));
    }
}

#[test]
fn a_column_that_is_not_understood_is_a_warning_until_it_is_given_a_role() {
    let files = outwit::Files::default().with_bytes("a.csv", "Item,Buy,Haggle\nIron,10,12");
    let mut options = ReadOptions::default();
    assert_eq!(World::read(&files, &options).unwrap().diagnostics()[0].code, "unread-column");
    options.columns = vec!["Haggle=sell".into()];
    let world = World::read(&files, &options).unwrap();
    assert_eq!((world.trades().count(), world.warnings().len()), (2, 0));
}

#[test]
fn a_computed_number_is_read_as_it_was_meant() {
    for price in 1..=100 {
        let computed = f64::from(price) * 1.1;
        let meant = told(&csv(&format!("item,buy\nWax,{}/10", 11 * price)));
        assert_eq!(told(&csv(&format!("item,buy\nWax,{computed}"))), meant);
        let trade = format!("{{ give = {{ Honey = {computed:?} }}, get = {{ Wax = 1 }} }}");
        assert_eq!(told(&toml(&format!("exchanges = [{{ name = 'Market', trades = [{trade}] }}]"))), meant);
    }
}

#[test]
fn text_that_is_not_utf_8_is_read_with_a_warning_unless_its_encoding_is_named() {
    let scratch = Scratch::new();
    let world = scratch.write("w.csv", b"give,get\nHoney,Bl\xe9\nBl\xe9,2 Honey");
    let guessed = outwit(&format!("market loops {world}"));
    guessed.fails(0, &["line 2", "Windows-1252", "--encoding"]);
    let named = outwit(&format!("market loops {world} --encoding windows-1252"));
    assert!(named.text().contains("Blé") && !named.stderr.contains("1252"));
}

#[test]
fn an_ambiguous_spreadsheet_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("item;buy;sell\nWax;5;4\nGem;1,000;900", 3, "ambiguous"),
        ("item,buy,sell\nWax,1,5,1", 2, "quotes"),
        ("item,buy,sell\nWax,-2,4", 2, "negative"),
        ("item,buy,sel\nWax,5,9", 1, "did you mean \"sell\""),
        ("give,get,to\nWax,Tin,Mrket", 2, "did you mean \"Market\""),
        ("give,get,intended\nWax,Tin,perhaps", 2, "yes or no"),
        ("in1,qty1,out1\n,2,Tin", 2, "no good"),
    ] {
        let error = World::parse(&Source::new("w.csv", text)).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{text}: {error}");
    }
}
