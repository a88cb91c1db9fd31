//! `outwit::api`, under a host that has only files in memory.

mod common;

use outwit::api::{self, Host};
use outwit::{Control, Files, Result};
use serde_json::{Value, json};

#[derive(Default)]
struct Memory(Vec<(&'static str, String)>);

impl Memory {
    /// Copies of these files of the repository.
    fn of(names: &[&'static str]) -> Self {
        Self(names.iter().map(|&name| (name, std::fs::read_to_string(name).unwrap())).collect())
    }

    fn with(mut self, name: &'static str, text: impl Into<String>) -> Self {
        self.0.push((name, text.into()));
        self
    }

    #[track_caller]
    fn answer(&self, command: &str, arguments: &Value) -> Value {
        serde_json::from_str(api::call(command, &arguments.to_string(), self).unwrap().json()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, command: &str, arguments: &Value, words: &str) {
        let message = api::call(command, &arguments.to_string(), self).unwrap_err().to_string();
        assert!(message.contains(words), "no {words:?} in {message:?}");
    }
}

impl Host for Memory {
    fn files(&self, names: &[String]) -> Result<Files> {
        let asked = names.iter().flat_map(|name| self.0.iter().filter(move |(own, _)| own == name));
        Ok(asked.fold(Files::default(), |files, (name, text)| files.with_bytes(*name, text.as_bytes())))
    }

    fn control(&self) -> Control {
        Control::default().threads(1)
    }

    fn fresh_seed(&self) -> u64 {
        7
    }
}

const SHOP: [&str; 2] = ["examples/shop/prices.csv", "examples/shop/recipes.csv"];
const GAMES: &str = "examples/rps/games.csv";
const PROGRAM: &str = "examples/rps/brief.rps";

#[test]
fn what_is_left_out_has_the_command_lines_default() {
    let (host, shop) = (Memory::of(&[SHOP[0], SHOP[1], GAMES, PROGRAM]), SHOP.join(" "));
    for (command, arguments, line) in [
        ("economy.check", json!({ "paths": SHOP, "discount": 0.1 }), format!("economy check {shop} --discount 10%")),
        ("economy.item", json!({ "paths": SHOP, "good": "Cake" }), format!("economy items {shop} --good Cake")),
        ("economy.fix", json!({ "paths": SHOP, "change": null }), format!("economy fix {shop}")),
        ("market.play", json!({}), "market play -s 7".to_owned()),
        ("market.simulate", json!({ "level": 0, "max_time": 5 }), "market simulate --level 0 -m 5 -s 7".to_owned()),
        ("market.solve", json!({ "max_time": 5 }), "market solve -m 5".to_owned()),
        ("market.convert", json!({ "world": SHOP }), format!("market convert {shop}")),
        ("market.loops", json!({ "world": "fair", "all": true }), "market loops fair --all".to_owned()),
        ("market.generate", json!({}), "market generate -s 7".to_owned()),
        ("rps.match", json!({ "a": PROGRAM, "b": "copy" }), format!("rps match {PROGRAM} copy -s 7")),
        ("rps.tournament", json!({ "players": ["rock", "copy"] }), "rps tournament rock copy -s 7".to_owned()),
        ("rps.evaluate", json!({ "player": "copy", "humans": GAMES }), format!("rps evaluate copy {GAMES} -s 7")),
        ("rps.mutate", json!({ "program": "evolved" }), "rps mutate evolved -s 7".to_owned()),
        ("wonders.cost", json!({ "build": "Baths" }), "wonders cost --build Baths".to_owned()),
        ("puzzles.search", json!({}), "puzzle search -s 7".to_owned()),
        ("puzzles.coins", json!({ "amount": 12 }), "puzzle coins 12".to_owned()),
    ] {
        let printed: Value = serde_json::from_str(&common::outwit(&format!("{line} --json")).stdout).unwrap();
        assert_eq!(host.answer(command, &arguments), printed, "{line}");
    }
}

#[test]
fn a_wrong_argument_is_named() {
    let host = Memory::default();
    host.refuses("market.play", &json!({ "max_tme": 3 }), "max_time");
    host.refuses("market.play", &json!({ "level": -1 }), "invalid value for level: expected a whole number");
    host.refuses("rps.sweep", &json!({ "length": [1, "2"] }), "invalid value for length: expected a whole number");
    host.refuses("economy.check", &json!({ "discount": "much" }), "invalid value for discount");
    host.refuses("puzzles.squares", &json!({ "width": 3 }), "missing argument `height`");
    host.refuses("puzzles.squares", &json!([3, 4]), "not a JSON object");
    host.refuses("puzzles.circles", &json!({}), "no command");
}

#[test]
fn nothing_is_read_written_or_run_but_through_the_host() {
    let host = Memory::of(&SHOP);
    host.refuses("market.check", &json!({ "world": "worlds/fair.toml" }), "cannot read");
    host.refuses("market.check", &json!({ "world": SHOP, "goods": GAMES }), "cannot read");
    host.refuses("rps.match", &json!({ "a": PROGRAM, "b": "rock" }), "cannot read");
    host.refuses("market.play", &json!({ "log": "game.jsonl" }), "needs a disk");
    host.refuses("rps.evolve", &json!({ "out": "run" }), "needs a disk");
    host.refuses("economy.fix", &json!({ "paths": SHOP, "margin": "50%", "write": true }), "needs a disk");
    host.refuses("market.play", &json!({ "players": ["bot=exec:true"] }), "cannot be run here");
    host.refuses("rps.play", &json!({ "against": { "name": "bot", "player": "exec:true" } }), "cannot be run here");
    host.refuses("market.play", &json!({ "players": [{ "name": "mine", "callable": 0 }] }), "no guest");
}

#[test]
fn the_settings_lie_under_the_request() {
    let host = Memory::of(&SHOP).with("outwit.toml", format!("paths = {SHOP:?}\ndiscount = '10%'\nfree = 'Egg'"));
    let assumed = &host.answer("economy.check", &json!({ "discount": "1/4", "free": "Milk" }))["assumed"];
    assert_eq!((&assumed["discount"], &assumed["free"]), (&json!(0.25), &json!(["Egg", "Milk"])));
    assert_eq!(
        host.answer("economy.check", &json!({ "paths": SHOP, "settings": false }))["assumed"]["free"],
        json!([])
    );
}

#[test]
fn a_log_in_memory_is_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let ending = common::outwit(&format!("market play -s 1 -m 40 --json --log '{}'", path.display())).json();
    let host = Memory::default().with("game.jsonl", std::fs::read_to_string(path).unwrap());
    assert_eq!(host.answer("market.replay", &json!({ "log": "game.jsonl" })), ending);
}

#[test]
fn a_reply_has_its_seed_and_its_report() {
    let played = api::call("market.play", r#"{"max_time": 9}"#, &Memory::default()).unwrap();
    assert_eq!(played.seed(), Some(7));
    assert!(played.report().unwrap().html().contains("<svg"));
    let paid = api::call("puzzles.coins", r#"{"amount": 9}"#, &Memory::default()).unwrap();
    assert!(paid.seed().is_none() && paid.report().is_none());
}
