//! Outside programs as players, well behaved and not. The faulty ones are shell scripts.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod market;
mod rps;

use std::process::Command;
use std::time::{Duration, Instant};

use common::Scratch;

/// `exec:` of a shell script, quoted as one argument. In the script, `$PIDS` names a file for [`assert_all_gone`].
fn bot(scratch: &Scratch, name: &str, script: &str) -> String {
    let file = scratch.write(name, format!("PIDS={}\necho $$ >> \"$PIDS\"\n{script}\n", scratch.argument("pids")));
    shlex::try_quote(&format!("exec:sh {file}")).unwrap().into_owned()
}

/// A script that runs `turn` on each turn, and counts the games of its process in `$games`.
fn on_turn(turn: &str) -> String {
    format!(
        "games=0\nwhile read -r line; do case $line in\n*'\"start\",\"game\"'*) games=$((games+1));;\n*'\"turn\"'*) {turn};;\nesac; done"
    )
}

fn has_python() -> bool {
    let found = Command::new("python3").arg("--version").output().is_ok();
    if !found {
        eprintln!("SKIPPED: there is no python3 to run the example bot with");
    }
    found
}

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(20), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A process that is dead and not yet collected by its new parent counts as gone.
fn is_running(pid: &str) -> bool {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|state| !state.contains(") Z "));
    }
    Command::new("kill").args(["-0", pid]).output().unwrap().status.success()
}

#[track_caller]
fn assert_all_gone(scratch: &Scratch) {
    for pid in scratch.read("pids").lines() {
        eventually(&format!("process {pid} ends"), || !is_running(pid));
    }
}
