//! Users' text on its way to the terminal, in every family.

use crate::common::Scratch;

#[test]
fn no_control_of_direction_is_printed_and_data_keeps_its_names() {
    let scratch = Scratch::new();
    let name = "a\u{202e}b\u{2066}c\u{9b}d";
    scratch.write("game.txt", format!("A -> {name} 1"));
    scratch.write("world.csv", format!("give,get\nHoney,{name}"));
    for command in [
        "puzzle search game.txt --trace",
        "puzzle search game.txt --json",
        "market convert world.csv",
        "market convert world.csv --json",
        "economy export world.csv",
        "economy items world.csv --currency Honey",
        "wonders cost --build NAME",
        "rps match NAME=human b=human",
        "puzzle coins NAME",
        "NAME",
    ] {
        let run = scratch.outwit(&command.replace("NAME", name));
        let printed = run.stdout + &run.stderr;
        let shows_name = printed.contains("a\u{fffd}b") || printed.contains(r"a\u202eb");
        assert!(shows_name && !printed.contains(['\u{202e}', '\u{2066}', '\u{9b}']), "{command}: {printed}");
    }
    scratch.write("world.toml", scratch.outwit("market convert world.csv").text());
    assert_eq!(scratch.outwit("market convert world.toml --json").json()["goods"][1]["name"], name);
}

#[test]
fn a_program_that_is_not_utf_8_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("old.rps", b"-> L\xe9zard");
    for command in ["move old.rps --variant spock", "match old.rps rock --variant spock", "bot old.rps"] {
        scratch.outwit(&format!("rps {command}")).fails(0, &["warning: old.rps, line 1", "Windows-1252"]);
    }
}
