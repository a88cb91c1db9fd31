//! The shops of a Minecraft server's plugins.

use crate::game_files::{Read, Tree, shapeless};

const GUI: &str = "s/plugins/EconomyShopGUI";
const PLUS: &str = "s/plugins/ShopGUIPlus";
const WORTH: &str = "s/plugins/Essentials/worth.yml";

fn server() -> Tree {
    Tree::default().with_json("game/data/minecraft/recipe/torch.json", shapeless(&["coal", "stick"], "torch", 4))
}

/// A page with coal, and these entries.
fn page(entries: &[&str]) -> String {
    let entries = entries.iter().enumerate().map(|(slot, entry)| format!("      {slot}: {{{entry}}}\n"));
    format!("pages:\n  page1:\n    items:\n      c: {{material: COAL, buy: 8}}\n{}", entries.collect::<String>())
}

fn gui(entries: &[&str]) -> Read {
    server().with(&format!("{GUI}/shops/A.yml"), page(entries)).read()
}

#[test]
fn economy_shop_gui_prices_are_for_a_stack_and_a_side_can_be_off() {
    let read = gui(&[
        "material: torch, buy: '16.50', sell: 4, stack-size: 16, sell-limit-player: 64",
        "material: TORCH, buy: 2, sell: 0",
        "material: STICK, buy: 0, sell: -1",
        "material: DIRT, buy: , sell: 1_000",
        "material: SAND, buy: 1, display-item: true",
    ]);
    let keys = ["buy A/coal", "buy A/torch", "sell A/torch", "buy A/torch x1", "buy A/stick", "sell A/dirt"];
    assert_eq!((read.keys("A/"), read.doubts()), (keys.to_vec(), vec![]));
    assert_eq!(read.trade("buy A/torch"), "16.5 Coin -> 16 torch");
    assert_eq!(read.trade("buy A/stick"), " -> 1 stick");
    assert_eq!(read.trade("sell A/dirt"), "1 dirt -> 1000 Coin");
    let sale = read.get("sell A/torch");
    assert_eq!((sale["line"].as_u64(), sale["limit"].as_str()), (Some(5), Some("4")));
}

#[test]
fn sections_close_shops_and_set_their_currency() {
    let mut tree = server().with(&format!("{GUI}/shops.yml"), "Old: {1: {material: COAL, sell: 99}}");
    for (name, section) in [
        ("Closed", "enable: false"),
        ("Gems", "economy: 'ITEM:material:EMERALD name:&aGems'"),
        ("Hidden", "hidden: true"),
        ("Levels", "economy: EXP"),
    ] {
        tree = tree
            .with(&format!("{GUI}/shops/{name}.yml"), page(&[]))
            .with(&format!("{GUI}/sections/{name}.yml"), section);
    }
    let read = tree.with(&format!("{GUI}/ExampleShop.yml"), page(&[])).read();
    let trades: Vec<String> = read.keys("/").into_iter().map(|key| read.trade(key)).collect();
    assert_eq!(trades, ["8 emerald -> 1 coal", "8 Coin -> 1 coal", "8 exp -> 1 coal"]);
}

#[test]
fn old_layouts_and_files_that_were_named_are_told_by_their_shape() {
    let gui = "Ores:\r  1: {material: COAL, buy: 8}\rShut:\r  1: {material: COAL, buy: 1}";
    let plus = "shops:\n  ores:\n    items:\n      1: {type: item, item: {material: COAL, quantity: 4}, sellPrice: 9}";
    let read = server()
        .with(&format!("{GUI}/shops.yml"), gui)
        .with(&format!("{GUI}/sections.yml"), "ShopSections: {Shut: {enable: false}}")
        .with(&format!("{PLUS}/shops.yml"), plus)
        .read();
    assert_eq!(read.keys("/"), ["buy Ores/coal", "sell ores/coal"]);
    assert_eq!(read.trade("sell ores/coal"), "4 coal -> 9 Coin");
    let named = server().with("a.yml", plus).with("b.yml", page(&[])).with("c.yaml", "worth: {coal: 1}").read();
    assert_eq!(named.keys("/"), ["buy b/coal", "sell ores/coal", "sell Essentials/coal"]);
}

#[test]
fn what_makes_another_good_of_a_material_keeps_it_apart() {
    let shop = "a:\n  items:
    1: {item: {material: COAL, name: Fuel, damage: 0}, buyPrice: 1}
    2: {item: {material: SPAWNER, mob: PIG}, buyPrice: 1}
    3: {item: {material: POTION, potion: {type: SPEED, level: 2, extended: false}}, buyPrice: 1}
    4: {item: {material: BOW, enchantments: ['POWER:2', 'FLAME:1'], damage: 9}, buyPrice: 1}
    5: {item: {material: RED_WOOL, damage: 14}, buyPrice: 1}
    6: {item: {material: PAPER, name: '&6Token'}, compareMeta: true, buyPrice: 1}
    7: {item: {oraxen: ruby}, buyPrice: 1}
    8: {type: command, item: {material: DIAMOND}, buyPrice: 1}";
    let read = server().with(&format!("{PLUS}/shops/a.yml"), shop).read();
    let goods: Vec<&str> = read.keys("buy a/").into_iter().map(|key| &key[6..]).collect();
    let (potion, bow) = ("potion[level=2 type=speed]", "bow[damage=9, flame:1 power:2]");
    assert_eq!(
        goods,
        ["coal", "spawner[pig]", potion, bow, "red_wool", "paper[\"Token\"]", "custom_item[oraxen=ruby]"]
    );
    assert_eq!((read.keys(" as "), read.doubts()), (vec!["paper[\"Token\"] as paper"], vec![]));
}

#[test]
fn an_enchanted_item_serves_as_its_material_in_recipes_and_not_in_shops() {
    let read = gui(&["material: STICK, enchantments: ['KNOCKBACK:1'], buy: 1", "material: STICK, sell: 5"]);
    assert_eq!(read.trade("minecraft:torch with stick[knockback:1]"), "1 coal + 1 stick[knockback:1] -> 4 torch");
    assert!(read.keys(" as ").is_empty());
}

#[test]
fn essentials_pays_by_material_as_its_own_code_does() {
    let worth = "worth:\n  coal: 1\n  coal: 2\n  stick: {'0': 3}\n  torch: {'0': 4, '*': 5}\n  sand: {'0': 1, '1': 1}\n  \
        dirt: 0\n  ironsword: 7\n  diode: 9";
    let read = server()
        .with(WORTH, worth)
        .with("s/plugins/Essentials/config.yml", "sell-multipliers: {default: 2}")
        .with(&format!("{GUI}/shops/A.yml"), page(&["material: IRON_SWORD, enchantments: ['SMITE:1'], buy: 5"]))
        .read();
    let sales: Vec<String> = read.keys("Essentials").into_iter().map(|key| read.trade(key)).collect();
    let swords = ["1 ironsword -> 14 Coin", "1 iron_sword[smite:1] -> 14 Coin"];
    assert_eq!(sales[..5], ["1 coal -> 4 Coin", "1 stick -> 6 Coin", "1 torch -> 10 Coin", swords[0], swords[1]]);
    assert!(read.doubts().is_empty() && read.note("unknown-items").contains("diode"));
}

#[test]
fn anchors_and_merges_are_followed() {
    let shop = "base: &ore {buy: &low 3, sell: 1}\npages: {p: {items: {1: {<<: *ore, material: COAL, sell: *low}}}}";
    assert_eq!(server().with(&format!("{GUI}/shops/A.yml"), shop).read().trade("sell A/coal"), "1 coal -> 3 Coin");
}

#[test]
fn what_could_hide_an_exploit_is_a_doubt() {
    for (entry, doubt) in [
        ("material: STICK, sell: '1,200'", "odd-number:1,200"),
        ("material: STICK, sell: 010", "odd-number:010"),
        ("material: STICK, sell-price: 5", "unread-setting:sell-price"),
        ("material: STICK, sell: 5, dynamic-pricing: true", "unread-setting:dynamic-pricing"),
        ("matrial: STICK, sell: 5", "unread-item:A"),
        ("material: STICK., sell: 5", "unread-item:A"),
        ("material: DIODE, sell: 5", "unjoined:old-names"),
        ("material: 'WOOL:14', sell: 5", "unjoined:old-names"),
    ] {
        assert_eq!(gui(&[entry]).doubts(), [doubt]);
    }
    let mistyped = "a: {items: {1: {type: itme, item: {material: COAL}, sellPrice: 9}}}";
    assert_eq!(server().with(&format!("{PLUS}/shops/a.yml"), mistyped).read().doubts(), ["unread-item:a"]);
    let other = server().with(WORTH, "worth: {coal: 1}").with("s/plugins/zShop/shops/a.yml", "");
    assert_eq!(other.read().doubts(), ["unread-plugin:zShop"]);
}

#[test]
fn a_stray_old_name_is_read_as_todays() {
    let mut entries = vec!["material: STICK, buy: 1"; 20];
    entries.push("material: DIODE, sell: 5");
    let read = gui(&entries);
    assert_eq!((read.trade("sell A/repeater"), read.doubts()), ("1 repeater -> 5 Coin".to_owned(), vec![]));
}

#[test]
fn a_shop_needs_the_games_recipes_and_names_that_fit_them() {
    let shop = Tree::default().with(WORTH, "worth: {coal: 1}");
    assert_eq!(shop.read().doubts(), ["no-recipes"]);
    let added = shop.with_json("s/w/datapacks/p/data/p/recipe/x.json", shapeless(&["coal"], "torch", 1));
    assert_eq!(added.read().doubts(), ["no-recipes"]);
    let foreign = server().with(WORTH, "worth: {kohle: 1, fackel: 2}").with(&format!("{GUI}/shops/A.yml"), page(&[]));
    assert_eq!(foreign.read().doubts(), ["unjoined:EssentialsX"]);
}

#[test]
fn a_broken_shop_is_named_with_its_line_and_another_plugins_is_left_alone() {
    let broken = "worth:\n  coal: 1\n stick: [2\n";
    let refusal = server().with(WORTH, broken).refusal();
    assert!(refusal.contains("worth.yml, line 3: not valid YAML"), "{refusal}");
    let read = server().with(WORTH, "worth: {coal: 1}").with("s/plugins/Other/shops.yml", broken).read();
    assert_eq!(read.doubts(), [""; 0]);
}
