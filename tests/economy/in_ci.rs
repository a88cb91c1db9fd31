//! The baseline, and `outwit.toml`.

use outwit::Source;
use outwit::economy::{Baseline, Rounding, Settings};
use serde_json::json;

use crate::commands::{answer, culprits, game};
use crate::common::Scratch;

const SHOP: &[&str] = &["buy Iron: 10 Coin > 1 Iron", "sell Iron: 1 Iron > 12 Coin", "buy Tin: 3 Coin > 1 Tin"];

#[test]
fn with_a_baseline_only_new_or_grown_exploits_fail() {
    let scratch = Scratch::new();
    scratch.write("outwit.toml", "paths = 'shop.json'\nbaseline = 'known.toml'\n");
    let check = |trades: &[&str]| {
        scratch.write("shop.json", game(trades));
        answer(&scratch.outwit("economy check --json"))
    };
    scratch.write("shop.json", game(SHOP));
    scratch.outwit("economy check").fails(2, &["no baseline", "--update-baseline"]);
    assert!(scratch.outwit("economy check --update-baseline").text().starts_with("Clean: no new exploit"));
    scratch.write("known.toml", scratch.read("known.toml").replace("reason = \"\"", "reason = 'a \"starter\" loop'"));

    let inserted = check(&[&["buy Wax: 1 Coin > 1 Wax"], SHOP].concat());
    assert_eq!(json!([inserted["verdict"], inserted["accepted"]]), json!(["clean", ["sell Iron"]]));
    let new = [SHOP, &["sell Tin: 1 Tin > 4 Coin"]].concat();
    assert_eq!(culprits(&check(&new)), ["sell Tin"]);
    let grown = check(&["buy Iron: 9.99 Coin > 1 Iron", SHOP[1]]);
    assert_eq!(json!([culprits(&grown), grown["notes"][0]["code"]]), json!([["sell Iron"], "baseline-grown"]));
    let gone = check(&SHOP[..1]);
    assert_eq!(json!([gone["verdict"], gone["notes"][0]["code"]]), json!(["clean", "baseline-gone"]));

    check(&new);
    scratch.outwit("economy check --update-baseline").text();
    let known = scratch.read("known.toml");
    assert!(known.contains("a \"starter\" loop") && known.contains("multiple = 1.33333"), "{known}");
    assert_eq!(check(&new)["verdict"], "clean");
}

#[test]
fn an_accepted_duplication_that_grows_is_new() {
    let scratch = Scratch::new();
    let check = |unpacked: u32, flags: &str| {
        scratch.write("pack.json", game(&["pack: 9 Iron > 1 Block", &format!("unpack: 1 Block > {unpacked} Iron")]));
        answer(&scratch.outwit(&format!("economy check --baseline known.toml --json {flags}")))["verdict"].clone()
    };
    assert_eq!([check(11, "--update-baseline"), check(10, ""), check(12, "")], ["clean", "clean", "exploits"]);
}

#[test]
fn an_update_under_a_doubt_drops_nothing() {
    let scratch = Scratch::new();
    scratch.write("known.toml", include_str!("../formats/economy-baseline-1.toml"));
    scratch.write("read.json", include_str!("../formats/economy-export-1.json"));
    scratch.outwit("economy check --baseline known.toml --update-baseline");
    assert!(scratch.read("known.toml").contains("free bread"));
    let run = scratch.outwit("economy check --baseline known.toml --update-baseline --allow unread-column");
    assert!(run.stderr.contains("\"buy Bread\" is gone") && !scratch.read("known.toml").contains("free bread"));
}

#[test]
fn flags_add_to_the_settings_or_replace_them() {
    let scratch = Scratch::new();
    scratch.write("shop.json", game(&["buy Iron: 10 Coin > 1 Iron", "sell Iron: 1 Iron > 9 Coin"]));
    assert_eq!(answer(&scratch.outwit("economy check --json"))["read"][0]["file"], "shop.json");
    scratch.write("outwit.toml", "discount = '20%'");
    assert_eq!(answer(&scratch.outwit("economy check --json"))["verdict"], "exploits");
    assert_eq!(answer(&scratch.outwit("economy check --json --discount 5%"))["verdict"], "clean");
    scratch.write("outwit.toml", "\nsell_bonus = '20%'");
    scratch.outwit("economy check").fails(2, &["outwit.toml, line 2", "did you mean \"sell-bonus\""]);
}

#[test]
fn files_of_the_first_format_are_read_whole() {
    let text = include_str!("../formats/economy-baseline-1.toml");
    assert_eq!(Baseline::parse(&Source::new("known.toml", text)).unwrap().to_toml(), text);
    assert!(Baseline::parse(&Source::new("known.toml", "format = 2")).unwrap_err().cause().contains("format 2"));

    let settings =
        Settings::parse(&Source::new("outwit.toml", include_str!("../formats/economy-settings-1.toml"))).unwrap();
    let options = settings.options;
    assert_eq!(json!([settings.paths, settings.baseline]), json!([["plugins", "server.jar"], "known.toml"]));
    assert_eq!(
        json!([
            options.currency,
            options.encoding,
            options.columns,
            options.allow,
            options.free,
            options.gain,
            options.ignore
        ]),
        json!(["Gold", "windows-1252", ["Prix=buy"], ["unread-column:Weight"], ["Water"], ["Gold"], ["sell Admin/*"]])
    );
    assert_eq!(
        json!([options.discount, options.sell_bonus, options.productivity, options.max_rate]),
        json!(["0.2", "0.1", "0.4", "50"])
    );
    assert_eq!(options.round, Some(Rounding::Down));
}
