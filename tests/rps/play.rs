//! A person at the keyboard.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::{BINARY, Scratch, outwit, outwit_with_input};

#[test]
fn the_machines_move_does_not_depend_on_the_key() {
    let last = |key| outwit_with_input("rps play -s 1 --json", format!("r\np\nr\n{key}\n")).json()["rounds"][3].clone();
    assert_eq!(
        [last("r"), last("p")].map(|round| round["opponent"].clone()),
        [(); 2].map(|()| last("s")["opponent"].clone())
    );
}

#[test]
fn it_shows_the_running_score_and_ends_with_the_habits() {
    let text = outwit_with_input("rps play --against rock --rounds 12", "Papier\n\n".repeat(20)).text().to_owned();
    assert!(text.contains("paper against rock      you win   score +2\n"), "{text}");
    assert!(text.contains("+12 against rock in 12 rounds") && text.contains("you tend to play paper: 12 times in 12"));
    assert_eq!(outwit_with_input("rps play --json", "r\nq\nr\n").json()["against"], "reader");
    assert_eq!(outwit_with_input("rps match human rock --rounds 2 --json", "p\np\n").json()["score"], 2.0);
}

#[test]
fn play_mimic_evolve_play() {
    let scratch = Scratch::new();
    let (file, out) = (scratch.argument("games.csv"), scratch.argument("run"));
    outwit_with_input(&format!("rps play --against cycle --record {file}"), "s\n".repeat(30)).text();
    assert!(outwit(&format!("rps extract {file}")).text().ends_with("\n-> scissors\n"));
    let flags = "--fitness humans --population 10 --generations 2 --json";
    assert_eq!(outwit(&format!("rps evolve --out {out} --humans {file} {flags}")).json()["held_out"]["rounds"], 6);
    let again = format!("rps play --against {} --record {file} --json", scratch.argument("run/best.rps"));
    assert_eq!(outwit_with_input(&again, "s\ns\n").json()["score"], -2);
    assert!(scratch.read("games.csv").ends_with("1,30,scissors,scissors\n2,1,scissors,rock\n2,2,scissors,rock\n"));
}

#[test]
fn each_round_is_on_disk_before_it_is_shown() {
    let scratch = Scratch::new();
    let file = scratch.write("games.csv", "game,round,move,opponent_move\n7,1,rock,rock");
    let mut command = Command::new(BINARY);
    command.args(["rps", "play", "--against", "rock", "-s", "1", "--record"]).arg(scratch.path("games.csv"));
    let mut run = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(run.stdin.as_mut().unwrap(), "p").unwrap();
    BufReader::new(run.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    if cfg!(unix) {
        outwit(&format!("rps play --record {file}")).fails(2, &["another run"]);
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(scratch.read("games.csv"), "game,round,move,opponent_move\n7,1,rock,rock\n8,1,paper,rock\n");
}

#[test]
fn a_bad_move_or_another_kind_of_file_loses_nothing() {
    let scratch = Scratch::new();
    let command = format!("rps play --against rock --record {}", scratch.argument("games.csv"));
    outwit_with_input(&command, "r\nlizard\n").fails(2, &["line 2", "--variant spock"]);
    assert_eq!(scratch.read("games.csv"), "game,round,move,opponent_move\n1,1,rock,rock\n");
    scratch.write("games.csv", "my shopping list");
    outwit_with_input(&command, "r\n").fails(2, &["record to a new file"]);
    assert_eq!(scratch.read("games.csv"), "my shopping list");
}

#[test]
#[cfg(unix)]
fn on_a_terminal_a_key_is_a_move_and_ctrl_c_leaves_all_sound() {
    let scratch = Scratch::new();
    match Command::new("python3").args(["tests/rps/terminal.py", BINARY]).arg(scratch.path("games.csv")).status() {
        Ok(status) => assert!(status.success()),
        Err(_) => eprintln!("SKIPPED: there is no python3 to open a terminal with"),
    }
}

#[test]
fn people_in_a_match_see_every_round_under_their_names() {
    let alone = outwit_with_input("rps match human rock --rounds 2 -s 1", "s\np\n");
    assert!(alone.stderr.ends_with("  2     paper against rock      you win   score +0\n"), "{alone:?}");
    let two = outwit_with_input("rps match human human --rounds 1 -s 1", "r\np\n");
    two.fails(0, &["human 1: your move", "human 2:   1     paper against rock      you win"]);
    assert!(two.text().starts_with("human 1 scores -1.000 a game against human 2"));
    outwit_with_input("rps tournament ann=human bob=human --rounds 1", "r\np\n")
        .fails(0, &["ann:   1      rock against"]);
}
