//! Bots in the market game.

use serde_json::{Value, json};

use crate::common::{Scratch, outwit};
use crate::{assert_all_gone, bot, has_python, on_turn};

const WORLD: &str = r#"
wallet = { Honey = 10 }
goods = [{ name = "Wrench", value = 5, supply = 40 }]
[[exchanges]]
name = "Catane"
trades = [{ give = { Honey = 4 }, get = { Wrench = 1 } }, { to = "Palermo" }]
[[exchanges]]
name = "Palermo"
trades = [{ get = { Honey = 1 } }]
"#;
const PASS: &str = r#"echo '{"orders":[]}'"#;

fn order(exchange: &str, trade: &str, times: &str) -> String {
    format!(r#"{{"exchange":"{exchange}","trade":{trade},"times":{times}}}"#)
}

fn answer(orders: &[String]) -> String {
    format!(r#"echo '{{"orders":[{}]}}'"#, orders.join(","))
}

#[test]
fn the_example_bot_gains_and_is_never_evicted() {
    for world in ["sicily", "catane", "fair"].into_iter().filter(|_| has_python()) {
        let players = "--player 'mine=exec:python3 examples/bots/market.py' --player random";
        let result = outwit(&format!("market simulate {world} {players} --games 6 -m 100 -s 1 --json")).json();
        let mine = &result["strategies"][0];
        assert_eq!(mine["evictions"], json!([]), "{world}");
        assert!(world != "sicily" || mine["mean_value"].as_f64().unwrap() > 1000.0, "{mine}");
    }
}

#[test]
fn a_bot_hears_the_protocol() {
    let scratch = Scratch::new();
    let turn = format!(
        "case $line in *'\"teddy\":0,\"time\":0'*) {};; *) {PASS};; esac",
        answer(&[order("catane", "0", "2.0")])
    );
    let script = format!("while read -r line; do echo \"$line\" >&2; case $line in *'\"turn\"'*) {turn};; esac; done");
    let (world, player) = (scratch.write("world.toml", WORLD), bot(&scratch, "bot", &script));
    let other = bot(&scratch, "other", &on_turn(PASS));
    let run = outwit(&format!("market play {world} --player {player} --player {other} -m 3 --level 3 -s 1 --json"));
    let heard: Vec<Value> = run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [start, first, second, end] = &heard[..] else { panic!("{run:?}") };
    assert_eq!(json!([start["game"], start["teddy"], start["level"], start["max_time"]]), json!(["market", 0, 3, 3]));
    assert!(start["seed"].is_u64() && start["world"]["exchanges"][1]["name"] == "Palermo");
    assert_eq!(json!([first["last"], first["wallet"], first["left"]]), json!([null, {"Honey": 10}, {"Wrench": 40}]));
    assert_eq!(json!([second["time"], second["last"], second["exchange"]]), json!([2, "trade", "Catane"]));
    assert_eq!(
        json!([second["wallet"], second["values"]]),
        json!([{"Honey": 2, "Wrench": 2}, {"Honey": 1, "Wrench": 5}])
    );
    assert_eq!(json!([second["rivals"][0]["teddy"], second["rivals"][0]["wallet"]]), json!([1, {"Honey": 10}]));
    assert_eq!(*end, run.json());
}

#[test]
fn each_offence_evicts_from_one_game_which_can_be_played_again() {
    let one = |exchange, trade, times| answer(&[order(exchange, trade, times)]);
    let offences = [
        ("exit 1".to_owned(), "exited"),
        ("sleep 100".to_owned(), "answered late"),
        ("cat /dev/zero".to_owned(), "line too long"),
        ("echo {}".to_owned(), "nonsense"),
        (one("Catane", "0", "0"), "nonsense"),
        (one("Catane", "0", "-1"), "nonsense"),
        (one("Catane", "0", "1.5"), "nonsense"),
        (answer(&[order("Catane", "0", "1"), order("Catane", "0", "1")]), "several orders"),
        (one("Catane", "0", "3"), "cannot pay"),
        (one("Catane", "0", "100000000000000000000000"), "cannot pay"),
        (one("Palermo", "0", "1"), "trade elsewhere"),
        (one("Catane", "2", "1"), "trade elsewhere"),
        (one("Atlantis", "0", "1"), "trade elsewhere"),
    ];
    let check = |(offence, reason): (String, &str)| {
        let scratch = Scratch::new();
        // It offends on its second turn, in games in which it has the second seat.
        let turn = format!("case $line in *'turn\",\"teddy\":1,\"time\":1'*) {offence};; *) {PASS};; esac");
        let (world, player) = (scratch.write("world.toml", WORLD), bot(&scratch, "bot", &on_turn(&turn)));
        let flags =
            format!("{world} --players random,greedy --player {player} -n 2 -m 3 -s 2 --level 3 --move-time 0.5");
        let result = outwit(&format!("market simulate {flags} --games 6 --json")).json();
        let (row, eviction) = (&result["strategies"][2], &result["strategies"][2]["evictions"][0]);
        assert!(eviction["reason"] == reason && eviction["count"].as_u64() < row["games"].as_u64(), "{offence}: {row}");
        let log = scratch.argument("log");
        let again = outwit(&format!("market play {flags} --game {} --log {log} --json", eviction["first_game"])).json();
        assert_eq!(json!([again["evicted"][0]["reason"], again["evicted"][0]["time"]]), json!([reason, 1]));
        assert_eq!(outwit(&format!("market replay {log} --json")).json(), again);
        assert_all_gone(&scratch);
    };
    std::thread::scope(|scope| offences.map(|case| scope.spawn(move || check(case))).map(|run| run.join().unwrap()));
}

#[test]
fn a_world_too_large_for_the_pipe_does_not_block_on_a_bot_that_never_reads() {
    let scratch = Scratch::new();
    let trades = "{ give = { Honey = 1 }, get = { Wax = 1 } },".repeat(5000);
    let world = scratch.write("world.toml", format!("[[exchanges]]\nname = 'Big'\ntrades = [{trades}]"));
    let (deaf, sound) = (bot(&scratch, "deaf", &format!("{PASS}; sleep 100")), bot(&scratch, "sound", &on_turn(PASS)));
    let run = outwit(&format!("market play {world} --player {deaf} --player {sound} -m 2 --level 0"));
    assert!(run.text().contains("not reading: it answered a turn") && run.text().starts_with("Teddy 1"), "{run:?}");
    assert_all_gone(&scratch);
}

#[test]
fn a_class_of_thirty_holds_a_tournament() {
    let scratch = Scratch::new();
    let script = scratch.write("bot", format!("echo $$ >> {}\n{}", scratch.argument("pids"), on_turn(PASS)));
    let team = |team| format!("--player \"team{team}=exec:sh {script}\"");
    let teams = (0..30).map(team).collect::<Vec<_>>().join(" ");
    let run = |threads| {
        outwit(&format!("market simulate {teams} -n 4 -m 5 --games 60 -s 1 --threads {threads} --json")).json()
    };
    let result = run(1);
    assert_eq!(scratch.read("pids").lines().count(), 30);
    let rows = &result["strategies"].as_array().unwrap()[..30];
    assert_eq!(rows.iter().map(|row| row["games"].as_u64().unwrap()).sum::<u64>(), 240);
    assert!(rows.iter().all(|row| row["evictions"] == json!([])) && run(2) == result);
    assert_all_gone(&scratch);
    outwit("market simulate --players random,exec:./no-such-bot").fails(2, &["cannot start"]);
}
