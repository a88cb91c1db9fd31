//! `make` and `./project`.

use std::process::{Command, Output};

use crate::common::{BINARY, Scratch, outwit};

fn make(scratch: &Scratch, settings: &[&str]) -> Output {
    let paths = [format!("OUTWIT={BINARY}"), format!("PROJECT={}", scratch.path("project").display())];
    Command::new("make").args(paths).args(settings).output().unwrap()
}

fn project(scratch: &Scratch, arguments: &str) -> (Option<i32>, String) {
    let run =
        Command::new(scratch.path("project")).args(arguments.split_whitespace()).current_dir("/").output().unwrap();
    (run.status.code(), String::from_utf8(run.stdout).unwrap())
}

#[test]
fn the_briefs_command_lines_work_with_two_worlds() {
    let scratch = Scratch::new();
    for (world, level) in [("sicily", 5), ("fair", 0)] {
        assert!(make(&scratch, &[&format!("WORLD=examples/c/{world}"), &format!("LEVEL={level}")]).status.success());
        for arguments in ["", "-n 5 -s 156", "-m 1000", "-n 1", "-n 20"] {
            let (code, told) = project(&scratch, arguments);
            assert!(code == Some(0) && told.contains("rank"), "{arguments}: {told}");
        }
        for arguments in ["-n 21", "-n 0", "-m x", "-s", "-x", "5"] {
            assert_eq!(project(&scratch, arguments).0, Some(2), "{arguments}");
        }
    }
}

#[test]
fn the_level_and_the_seed_reach_the_game() {
    let scratch = Scratch::new();
    assert!(make(&scratch, &["LEVEL=1"]).status.success());
    let direct = outwit("market play sicily --level 1 --players explorer -n 5 -m 1000 -s 156");
    assert_eq!(project(&scratch, "-n 5 -s 156").1, direct.text());
}

#[test]
fn make_refuses_what_the_brief_does() {
    let scratch = Scratch::new();
    let (world, folder) = (scratch.argument("big.json"), scratch.argument("big"));
    outwit(&format!("market generate --goods 21 -s 1 -o {world}")).text();
    outwit(&format!("market convert {world} --to-c {folder}")).text();
    for (setting, words) in
        [(format!("WORLD={}", scratch.path("big").display()), "limit is 20"), ("LEVEL=6".into(), "0 to 5")]
    {
        assert!(String::from_utf8_lossy(&make(&scratch, &[&setting]).stderr).contains(words));
        assert!(!scratch.path("project").exists());
    }
}

#[test]
fn the_advice_on_repeating_a_run_works() {
    let scratch = Scratch::new();
    assert!(make(&scratch, &["LEVEL=1"]).status.success());
    let first = Command::new(scratch.path("project")).output().unwrap();
    let note = String::from_utf8(first.stderr).unwrap();
    let advice = note.split("with ").nth(1).unwrap().split(')').next().unwrap();
    for arguments in [advice.to_owned(), advice.replace(' ', "="), format!("-n 2 -- {advice}")] {
        assert_eq!(project(&scratch, &arguments).1.as_bytes(), first.stdout, "{arguments}");
    }
}

#[test]
fn make_test_runs_an_executable_for_each_achievement_so_far() {
    let run = make(&Scratch::new(), &["test", "CARGO=echo", "LEVEL=1"]);
    assert!(String::from_utf8_lossy(&run.stdout).contains("--locked --test achievement_0 --test achievement_1\n"));
}
