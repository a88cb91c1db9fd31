//! Bad input gets exit 2 and a message that names the cause.

use crate::common::{Scratch, outwit};

#[test]
fn bad_arguments() {
    for (arguments, cause) in [
        ("play -n 0", "1 to 20"),
        ("play -n 21", "1 to 20"),
        ("play --level 6", "0 to 5"),
        ("play -m 1000000001", "10^9"),
        ("play --players gredy", "did you mean \"greedy\""),
        ("play --players swiper=random", "Swiper"),
        ("play scily", "did you mean \"sicily\""),
        ("play missing.toml", "missing.toml"),
        ("play --wallet '5 Hony'", "did you mean \"Honey\""),
        ("play --wallet '-5 Honey'", "negative"),
        ("play --wallet '1e15 Honey + Honey'", "10^15"),
        ("play sicily fair", "only CSV"),
        ("play sicily --currency Wine", "for CSV"),
        ("simulate --games 0", "at least 1"),
        ("simulate --threads 0", "--threads"),
        ("convert -o world.xml", ".toml"),
        ("generate --goods 1", "2 to 20000"),
        ("generate --exchanges 20000 --trades 11", "1 to 10"),
    ] {
        outwit(&format!("market {arguments}")).fails(2, &[cause]);
    }
}

#[test]
fn bad_worlds() {
    const WORLD: &str = "goods = [{ name = 'Wax', value = 2 },
        { name = 'Tin' }]
        [[exchanges]]
        name = 'Shop'
        trades = [{ give = { Honey = 4 }, get = { Wax = 1 }, to = 'Mine' }]
        [[exchanges]]
        name = 'Mine'";
    let scratch = Scratch::new();
    let play = |name, text: &str| outwit(&format!("market play {}", scratch.write(name, text)));
    play("world.toml", WORLD).text();
    for (old, new, line, cause) in [
        ("Honey", "Hony", 5, "unknown good \"Hony\": did you mean \"Honey\"?"),
        ("to = 'Mine'", "to = 'Mina'", 5, "unknown exchange \"Mina\": did you mean \"Mine\"?"),
        ("give", "gives", 5, "unknown key \"gives\": did you mean \"give\"?"),
        ("'Tin'", "' WAX'", 2, "named twice"),
        ("name = 'Mine'", "name = 'shop'", 7, "named twice"),
        ("Honey = 4", "Honey = 4, honey = 1", 5, "named twice"),
        ("= 4", "= -4", 5, "negative"),
        ("= 4", "= 1000000000000001", 5, "10^15"),
        ("= 4", "= 1e300", 5, "too large"),
        ("= 4", "= nan", 5, "not a number"),
        ("value = 2", "value = 2.5", 1, "whole"),
        ("'Wax', value", "'Honey', value", 1, "currency"),
        ("Wax = 1", "Honey = 1", 5, "catalysts = true"),
        ("'Tin'", "''", 2, "empty"),
        ("{ Wax = 1 }", "3", 5, "expected a table"),
    ] {
        play("world.toml", &WORLD.replace(old, new)).fails(2, &[&format!("world.toml, line {line}:"), cause]);
    }
    play("world.toml", " \n").fails(2, &["empty"]);
    play("world.toml", "exchanges = []").fails(2, &["at least one exchange"]);
    play("world.toml", &WORLD[..130]).fails(2, &["not valid TOML"]);
    play("world.json", "{\"exchanges\": [{\"na").fails(2, &["cut short"]);
    play("world.json", &format!("{}{}", "[".repeat(99_999), "]".repeat(99_999))).fails(2, &["nested"]);
}

#[test]
fn names_cannot_drive_the_terminal() {
    let scratch = Scratch::new();
    let world = scratch.write("world.csv", "give,get\nHoney,\u{1b}[2JWax]");
    let run = outwit(&format!("market play {world} -v -m 3 --players random"));
    assert!(run.text().contains("Wax") && !run.text().contains('\u{1b}'));
}

/// Parsing the file would take over 3 GB.
#[cfg(target_os = "linux")]
#[test]
fn two_million_trades_are_refused_before_they_are_in_memory() {
    let scratch = crate::common::Scratch::new();
    let trades = "{give={A=1},get={B=1}},\n".repeat(2_000_000);
    scratch.write("world.toml", format!("[[exchanges]]\nname = 'A'\ntrades = [\n{trades}]"));
    for (command, limit) in [("market loops", "200,000 trades"), ("economy check", "500,000 trades")] {
        let script = format!("ulimit -v 1000000 && exec \"$0\" {command} \"$1\"");
        let mut shell = std::process::Command::new("sh");
        let run = shell.args(["-c", &script, crate::common::BINARY]).arg(scratch.path("world.toml")).output().unwrap();
        let said = String::from_utf8_lossy(&run.stderr);
        assert!(run.status.code() == Some(2) && said.contains(limit), "{said}");
    }
}
