//! `evolve` and `sweep`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use outwit::Control;
use outwit::rps::{Cell, Entrant, Fitness, Grid, Move, RecordedGame, Settings, Sweep, Variant, evaluate, evolve};

use crate::common::{BINARY, Scratch, outwit};
use crate::{VARIANTS, assert_close, people};

const SMALL: &str = "--population 12 --humans examples/rps/games.csv --seed 3";

fn small(fitness: Fitness) -> Settings {
    let mut settings = Settings::default();
    (settings.fitness, settings.population, settings.generations) = (fitness, 20, 8);
    settings
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = [folder.to_owned(), folder.join("population")].into_iter().flat_map(|at| fs::read_dir(at).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.strip_prefix(folder).unwrap().display().to_string(), fs::read(path).unwrap())).collect()
}

#[test]
fn selection_on_people_finds_their_habit() {
    for variant in VARIANTS {
        let games = people(variant, 20, 200, 0.6, |last| if last.own == Move::Rock { Move::Paper } else { Move::Rock });
        let mut settings = small(Fitness::Humans);
        settings.variant = variant;
        let result = evolve(&settings, &games, &Control::default()).unwrap();
        assert!(result.held_out.unwrap().score > 0.45);
        assert!(result.population.iter().all(|program| program.rules().len() <= 20));
        assert!(result.history.is_sorted_by(|a, b| a.best <= b.best));
        assert_close(result.history[7].best, result.history[7].trained.as_ref().unwrap().score);
    }
}

#[test]
fn the_people_held_out_play_no_part_and_the_folds_hold_each_out_once() {
    let games = people(Variant::Classic, 11, 40, 0.5, |last| last.own);
    let mut seen = Vec::new();
    for (fold, fitness) in (0..5).zip([Fitness::Humans, Fitness::Tournament].into_iter().cycle()) {
        let mut settings = small(fitness);
        settings.fold = fold;
        let result = evolve(&settings, &games, &Control::default().threads(1)).unwrap();
        let is_out = |game: &RecordedGame| result.held_out_games.contains(&game.name);
        let out: Vec<_> = games.iter().filter(|game| is_out(game)).cloned().collect();
        let best = Entrant::program("best", result.best.clone());
        let score = evaluate(&best, &out, Variant::Classic, 0, &Control::default()).unwrap().score;
        assert_close(result.held_out.as_ref().unwrap().score, score);

        let mut changed = games.clone();
        changed.iter_mut().filter(|game| is_out(game)).for_each(|game| game.rounds.reverse());
        assert_eq!(evolve(&settings, &changed, &Control::default().threads(3)).unwrap().population, result.population);
        seen.extend(result.held_out_games);
    }
    seen.sort();
    assert!(seen.len() == 11 && seen.is_sorted_by(|a, b| a < b));
}

#[test]
fn the_output_says_how_pairs_were_scored() {
    for (games, scoring) in [(1000, "exact"), (1, "sampled")] {
        let scratch = Scratch::new();
        let command = format!("rps evolve --out {} {SMALL} --generations 1 --games {games}", scratch.argument("run"));
        assert!(outwit(&command).text().contains(scoring));
        assert_eq!(outwit(&format!("{command} --resume --json")).json()["history"][0]["scoring"], scoring);
    }
}

#[test]
fn killed_at_any_moment_it_resumes_to_the_same_files() {
    let scratch = Scratch::new();
    let command = |folder| format!("rps evolve --out {} {SMALL} --generations 40 --resume", scratch.argument(folder));
    outwit(&command("unbroken")).text();
    for wait in 0..25 {
        let mut run = Command::new(BINARY);
        run.args(shlex::split(&command("broken")).unwrap()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut run = run.spawn().unwrap();
        std::thread::sleep(Duration::from_micros(wait * 700));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    outwit(&command("broken")).text();
    assert_eq!(files(&scratch.path("broken")).len(), 14);
    assert!(files(&scratch.path("broken")) == files(&scratch.path("unbroken")));
}

#[test]
fn a_run_is_never_overwritten_or_changed_unasked() {
    let scratch = Scratch::new();
    let run = |flags: &str| outwit(&format!("rps evolve --out {} {flags}", scratch.argument("run")));
    run(&format!("{SMALL} --generations 2")).text();
    let before = files(&scratch.path("run"));
    run("").fails(2, &["--resume", "--force"]);
    run("--resume --rate 0.5").fails(2, &["--rate 0.1"]);
    run("--resume --humans tests/formats/recording.csv").fails(2, &["other games"]);
    run("--resume --generations 1").fails(2, &["2 generations already"]);
    run("--force --fitness humans").fails(2, &["--humans"]);
    assert!(files(&scratch.path("run")) == before);

    run("--resume --generations 4").text();
    let extended = files(&scratch.path("run"));
    run(&format!("{SMALL} --generations 4 --force")).text();
    assert!(files(&scratch.path("run")) == extended);

    scratch.write("run/population/notes.txt", "mine");
    run("--force --population 2 --generations 1").text();
    let left: Vec<_> = files(&scratch.path("run")).into_keys().collect();
    assert_eq!(left, ["best.rps", "checkpoint.json", "population/1.rps", "population/2.rps", "population/notes.txt"]);
}

#[test]
fn a_stored_checkpoint_still_resumes_and_a_wrong_one_is_refused() {
    let (scratch, stored) = (Scratch::new(), fs::read_to_string("tests/formats/checkpoint.json").unwrap());
    let resume = |text: &str| {
        scratch.write("run/checkpoint.json", text);
        outwit(&format!("rps evolve --out {} --resume --generations 3 --json", scratch.argument("run")))
    };
    let result = resume(&stored).json();
    assert_eq!((result["history"].as_array().unwrap().len(), &result["settings"]["seed"]), (3, &7.into()));
    resume(&stored.replace("\"format\":1", "\"format\":2")).fails(2, &["format 2"]);
    resume(&stored[..200]).fails(2, &["checkpoint.json", "cut short"]);
    resume(&stored.replace("\"population\":3", "\"population\":4")).fails(2, &["damaged"]);
}

#[test]
fn a_sweep_is_the_same_cell_by_cell() {
    let games = people(Variant::Classic, 10, 100, 0.7, |last| last.opponent);
    let mut grid = Grid::default();
    (grid.base, grid.length, grid.rate) = (small(Fitness::Humans), vec![0, 1], vec![0.0, 0.05]);
    grid.base.generations = 2;
    let whole = grid.sweep(&games, &Control::default()).unwrap();
    let apart = |settings| -> Cell {
        let cell = Cell::measure(settings, &games, &Control::default().threads(1)).unwrap();
        serde_json::from_str(&serde_json::to_string(&cell).unwrap()).unwrap()
    };
    assert_eq!(Sweep::new(grid.cells().unwrap().iter().map(apart).collect()), whole);
    let (best, worst) = (&whole.table[0], &whole.table[3]);
    assert!(best.settings.length == 1 && best.folds.len() == 5 && best.interval.low > worst.interval.high);
    outwit("rps sweep --rate 0.1,0.2").fails(2, &["--humans"]);
}
