//! Bots in rock-paper-scissors, and the handling of processes that both games share.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::common::{BINARY, Scratch, outwit, outwit_with_input};
use crate::{assert_all_gone, bot, eventually, has_python, on_turn};

const PAPER: &str = r#"echo '{"move":"Paper","remark":1}'"#;
const CHILD: &str = r#"sleep 100 & echo $! >> "$PIDS""#;

#[test]
fn the_example_bot_plays_both_variants() {
    for variant in ["classic", "spock"].into_iter().filter(|_| has_python()) {
        let command =
            format!("rps match 'exec:python3 examples/bots/rps.py' rock --variant {variant} --games 20 --json");
        assert!(outwit(&command).json()["score"].as_f64().unwrap() > 7.0);
    }
}

#[test]
fn a_served_player_plays_as_the_built_in_does() {
    let served = format!("\"exec:'{BINARY}' rps bot reader\"");
    let commands = [
        ("match {} markov --games 20 --variant spock", "/score"),
        ("tournament copy {} markov --games 10", "/matrix"),
        ("evaluate {} examples/rps/games.csv", "/score"),
        ("play --against {}", "/rounds"),
    ];
    for (command, field) in commands {
        let run =
            |player| outwit_with_input(&format!("rps {} -s 4 --json", command.replace("{}", player)), "r\np\ns\n");
        assert_eq!(run(&served).json().pointer(field).unwrap(), run("reader").json().pointer(field).unwrap());
    }
}

#[test]
fn a_bot_hears_the_protocol_and_its_standard_error_is_passed_on() {
    let scratch = Scratch::new();
    let script = format!("while read -r line; do echo \"$line\" >&2; case $line in *turn*) {PAPER};; esac; done");
    let run =
        outwit(&format!("rps match rock {} --rounds 2 --games 2 --threads 1 -s 1", bot(&scratch, "bot", &script)));
    let heard: Vec<Value> = run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let start = json!({"event": "start", "game": "rps", "variant": "classic", "rounds": 2, "seed": heard[0]["seed"]});
    let second = json!({"event": "turn", "last": {"own": "paper", "opponent": "rock"}});
    assert_eq!(heard[..4], [start, json!({"event": "turn", "last": null}), second, json!({"event": "end"})]);
    assert!(heard.len() == 8 && heard[0]["seed"] != heard[4]["seed"] && scratch.read("pids").lines().count() == 1);
}

#[test]
fn each_fault_loses_its_own_game_and_is_named() {
    let faults = [
        ("exit 3", "exited", "exit status: 3"),
        ("exec >&-; sleep 100", "exited", "closed its output"),
        ("sleep 100", "answered late", "0.5 s"),
        ("printf '{'; sleep 100", "answered late", "no end"),
        ("cat /dev/zero", "line too long", "1 MiB"),
        ("yes", "nonsense", "`y`"),
        (r#"echo '{"move":"lizard"}'"#, "nonsense", "lizard"),
        (r#"echo '["rock"]'"#, "nonsense", "object"),
        (r"printf '\377\033[2J\n'", "nonsense", "object"),
        (r#"printf '{"move":"rock"}\n{"move":"rock"}\n'"#, "nonsense", "more than one line"),
    ];
    let check = |(fault, reason, detail): (&str, &str, &str)| {
        let scratch = Scratch::new();
        let turn = format!("case $games$line in 2*own*) {fault};; *) {PAPER};; esac");
        // A child would hold the output open.
        let child = if detail == "closed its output" { "" } else { CHILD };
        let player = bot(&scratch, "bot", &format!("{child}\n{}", on_turn(&turn)));
        let result = outwit(&format!("rps match {player} rock --games 3 --move-time 0.5 --threads 1 --json")).json();
        let found = &result["faults"][0];
        // Two games won 9 to 0, and one round won before the other eight are lost.
        assert_eq!(result["score"], 11.0 / 3.0, "{result}");
        assert_eq!([&found["games"], &found["first_game"], &found["round"]], [1, 1, 2]);
        assert!(found["reason"] == reason && found["detail"].as_str().unwrap().contains(detail), "{found}");
        assert_all_gone(&scratch);
    };
    std::thread::scope(|scope| faults.map(|fault| scope.spawn(move || check(fault))).map(|run| run.join().unwrap()));
}

#[test]
fn a_second_line_is_not_taken_for_the_next_answer() {
    let scratch = Scratch::new();
    let talker = bot(&scratch, "talker", &on_turn(&format!("{PAPER}; sleep 0.05; {PAPER}")));
    let slow = bot(&scratch, "slow", &on_turn(&format!("sleep 0.5; {PAPER}")));
    let result = outwit(&format!("rps match {talker} {slow} --games 1 --rounds 4 --json")).json();
    assert!(result["faults"][0]["detail"].as_str().unwrap().contains("more than one line"), "{result}");
}

#[test]
fn a_bot_that_never_reads_blocks_nobody() {
    for (script, words) in [("exec yes '{\"move\":\"paper\"}'", "not reading"), ("sleep 100", "answered late")] {
        let scratch = Scratch::new();
        let flags = "--rounds 10000 --games 2 --move-time 0.3 --start-time 0.3";
        let run = outwit(&format!("rps tournament {} rock {flags}", bot(&scratch, "bot", script)));
        assert!(run.text().contains("Kept: rock") && run.text().contains("lost 2 games"), "{run:?}");
        assert!(run.text().contains(words) || !cfg!(target_os = "linux"), "{run:?}");
        assert_all_gone(&scratch);
    }
}

#[test]
fn the_first_answer_may_take_longer_and_a_lingering_bot_is_ended() {
    let scratch = Scratch::new();
    let escaped = format!("command -v setsid > /dev/null && {{ setsid {CHILD}; }}");
    let player = bot(&scratch, "bot", &format!("{escaped}\nsleep 0.7\n{}\nsleep 100", on_turn(PAPER)));
    assert_eq!(outwit(&format!("rps match {player} rock --games 1 --move-time 0.5 --json")).json()["score"], 9.0);
    assert_all_gone(&scratch);
}

#[test]
fn a_fault_in_a_replay_or_against_a_person_is_reported() {
    let replayed = outwit("rps evaluate exec:true tests/formats/recording.csv --json").json();
    assert_eq!((&replayed["score"], &replayed["faults"][0]["games"]), (&json!(-1.0), &json!(2)));
    assert!(outwit_with_input("rps play --against exec:true", "r\n").text().contains("exited"));
}

#[test]
fn a_command_that_cannot_start_is_an_input_error() {
    outwit("rps match exec:./no-such-bot rock").fails(2, &["cannot start", "./no-such-bot"]);
    outwit("rps tournament rock paper exec:").fails(2, &["no command"]);
    outwit("rps match \"exec:sh 'bot\" rock").fails(2, &["quote"]);
}

#[test]
fn serving_ignores_what_it_does_not_know_and_refuses_nonsense() {
    let start = r#"{"event":"start","game":"rps","variant":"spock","rounds":9,"seed":1,"new":1}"#;
    let lines =
        format!("{start}\n{{\"event\":\"news\"}}\n{{\"event\":\"turn\",\"last\":null}}\n{{\"event\":\"end\"}}\n");
    assert_eq!(outwit_with_input("rps bot lizard", lines).text(), "{\"move\":\"lizard\"}\n");
    outwit_with_input("rps bot rock", format!("{start}\nhello\n")).fails(2, &["line 2"]);
    outwit_with_input("rps bot rock", "{\"event\":\"turn\"}").fails(2, &["before any start"]);
}

#[test]
fn ctrl_c_leaves_no_process_behind() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let scratch = Scratch::new();
        let player = bot(&scratch, "bot", &format!("trap '' INT TERM HUP\n{CHILD}\nwait"));
        scratch.write("pids", "");
        let arguments = shlex::split(&format!("rps match {player} {player} --threads 2 -s 1")).unwrap();
        let run = Command::new(BINARY).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        eventually("four bots and their children start", || scratch.read("pids").lines().count() == 8);
        kill_process(Pid::from_child(&run), signal).unwrap();
        let ended = run.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stdout.len()), (Some(code), 0));
        assert_all_gone(&scratch);
    }
}

#[test]
fn a_first_fault_is_told_while_the_batch_goes_on_and_only_once() {
    use std::io::{BufRead, BufReader};
    let silent = "alice=exec:sh -c 'while read -r line; do :; done'";
    let limits = ["--games", "100000", "--start-time", "0.2", "--move-time", "0.2", "-s", "1"];
    for command in [&["rps", "match", silent, "rock"][..], &["market", "simulate", "--player", silent]] {
        let mut run = Command::new(BINARY).args(command).args(limits).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(run.stderr.take().unwrap());
        let mut warning = String::new();
        stderr.read_line(&mut warning).unwrap();
        kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
        run.wait().unwrap();
        assert!(warning.starts_with("warning: alice loses a game") && warning.contains("answered late"), "{warning}");
    }
    assert_eq!(outwit("rps tournament exec:true rock copy --games 5 -s 1").stderr.lines().count(), 1);
}

#[test]
fn players_take_labels_and_a_script_without_exec_gets_the_mend() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", on_turn(PAPER));
    scratch.write("a=b.rps", "-> rock");
    let standings =
        scratch.outwit("rps tournament 'alice=exec:sh bot.sh x=1' a=b.rps bob=rock --games 2 --json").json();
    assert_eq!([0, 1, 2].map(|rank| &standings["ranking"][rank]["player"]), ["alice", "a=b.rps", "bob"]);
    scratch.write("alice.py", "import sys");
    for player in ["alice.py", "'python3 alice.py'"] {
        scratch.outwit(&format!("rps tournament {player} rock")).fails(2, &["write \"exec:python3 alice.py\""]);
    }
}
