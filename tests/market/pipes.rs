//! A reader that has gone changes no exit code.

use std::process::{Command, Stdio};

use crate::common::{BINARY, Scratch, outwit};

/// The exit code of a command whose standard output, and perhaps its standard error, nobody reads.
fn unheard(arguments: &str, errors_too: bool) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let errors = if errors_too { writer.try_clone().unwrap().into() } else { Stdio::null() };
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap()).stdout(writer).stderr(errors).status().unwrap().code()
}

#[test]
fn a_closed_pipe_leaves_the_exit_code_that_the_answer_has() {
    let scratch = Scratch::new();
    let answer = scratch.write("answer.json", outwit("market loops fair --json").text());
    let log = scratch.argument("game.jsonl");
    outwit(&format!("market play --players random -m 20 -s 1 --log {log}")).text();
    let forged = scratch.write("forged.jsonl", scratch.read("game.jsonl").replace("\"turns\":", "\"turns\":9"));
    let world =
        "exchanges = [{ name = 'A', trades = [{ give = { Honey = 1 }, get = { Honey = 2 } }] }]\ncatalysts = true";
    let economy = scratch.write("economy.toml", world);
    for (command, code) in [
        ("market loops sicily --fail-on-loop".to_owned(), 1),
        ("market loops fair --fail-on-loop".to_owned(), 0),
        ("market loops fair --time-limit 0".to_owned(), 3),
        ("market check fair --time-limit 0".to_owned(), 3),
        (format!("market verify sicily {answer}"), 1),
        (format!("market verify fair {answer}"), 0),
        (format!("market replay {forged}"), 1),
        (format!("market replay {log}"), 0),
        (format!("economy check {economy}"), 1),
    ] {
        for (format, errors_too) in [("", false), ("", true), ("--json", false)] {
            assert_eq!(unheard(&format!("{command} {format}"), errors_too), Some(code), "{command} {format}");
        }
    }
}

#[test]
fn a_report_is_written_though_nobody_reads_the_answer() {
    let scratch = Scratch::new();
    assert_eq!(unheard(&format!("market loops --fail-on-loop --report {}", scratch.argument("a.html")), true), Some(1));
    assert!(scratch.read("a.html").contains("Positive loop"));
}
