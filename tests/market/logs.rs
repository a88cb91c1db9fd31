//! Logs, and the referee that reads them again.

use outwit::market::{Batch, World, replay};
use outwit::{Control, ErrorKind};
use serde_json::Value;

use crate::common::{Scratch, outwit, outwit_with_input};
use crate::fixtures::{cheats, options};

const STORED: &str = include_str!("../formats/market-log-1.jsonl");

#[test]
fn a_stored_log_of_format_1_replays_to_its_own_end() {
    let end = outwit_with_input("market replay - --json", STORED).json();
    assert_eq!(end, serde_json::from_str::<Value>(STORED.lines().last().unwrap()).unwrap());
    for kind in ["theft", "trade", "price", "refused", "pass"] {
        assert!(STORED.contains(&format!("\"event\":\"{kind}\"")), "{kind}");
    }
}

#[test]
fn a_log_with_any_event_dropped_or_any_number_altered_is_rejected() {
    let (scratch, lines) = (Scratch::new(), STORED.lines().collect::<Vec<_>>());
    for (at, line) in lines.iter().enumerate().skip(1) {
        let event: Value = serde_json::from_str(line).unwrap();
        let numbers = event
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, value)| value.is_u64() && !(event["event"] == "refused" && *key != "time"));
        let altered = numbers.map(|(key, value)| {
            let mut event = event.clone();
            event[key] = (value.as_u64().unwrap() + 1).into();
            event.to_string()
        });
        for replacement in altered.chain([String::new()]) {
            scratch.write("log", [&lines[..at], &[&*replacement], &lines[at + 1..]].concat().join("\n"));
            let verdict = replay(scratch.path("log"), &Control::default()).map_err(|error| error.kind());
            assert_eq!(verdict, Err(ErrorKind::Check), "{line} became {replacement}");
        }
    }
}

#[test]
fn evictions_are_logged_with_their_orders_and_replayed() {
    let (scratch, control) = (Scratch::new(), Control::default());
    for (reason, cheat) in cheats() {
        let batch = Batch::new(&World::built_in("sicily").unwrap(), &options(3, 9, vec![cheat], 1), &control).unwrap();
        let mut log = batch.log(0, scratch.path("log")).unwrap();
        let ending = batch.watch(0, &control, |game, event| log.record(game, event)).unwrap();
        log.finish(&ending).unwrap();
        assert!(scratch.read("log").contains(&format!(r#""reason":"{reason}","orders":[{{"exchange":"#)));
        assert_eq!(replay(scratch.path("log"), &control), Ok(ending));
    }
}

#[test]
fn a_broken_log_is_named_with_its_line() {
    let replayed = |log: &str| outwit_with_input("market replay -", log);
    replayed(&STORED.replace("\"format\":1", "\"format\":2")).fails(2, &["format 2"]);
    replayed(&STORED.lines().take(9).collect::<Vec<_>>().join("\n")).fails(1, &["no end"]);
    replayed(&STORED.replacen("\"time\":0", "\"time\":", 1)).fails(2, &["line 2"]);
    replayed("").fails(2, &["empty"]);
    outwit("market play --log no/such/folder/log.jsonl").fails(2, &["no/such/folder"]);
    #[cfg(target_os = "linux")]
    outwit("market play --log /dev/full").fails(2, &["No space"]);
}
