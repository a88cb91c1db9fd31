//! `--report`, as far as it can be judged without a browser. `browser.py` does the rest.

#[path = "../common/mod.rs"]
mod common;

use common::{Scratch, outwit};
use serde_json::Value;

/// Runs a command with `--json` and `--report`, and returns both results.
#[track_caller]
fn report(command: &str) -> (Value, String) {
    let scratch = Scratch::new();
    let answer = outwit(&format!("{command} --json --report {}", scratch.argument("page.html"))).json();
    let page = scratch.read("page.html");
    assert!(!page.contains("NaN") && !page.contains("inf%") && !page.contains("http:"), "{command}");
    (answer, page)
}

/// The frames that a game's slider steps through.
fn frames(page: &str) -> Vec<Value> {
    let film = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(film).unwrap()["frames"].as_array().unwrap().clone()
}

#[test]
fn names_stay_text() {
    let scratch = Scratch::new();
    let tree = scratch.write("tree.txt", "\"<script>\" -> \"<img src=x>\" 1");
    let program = scratch.write("<img src=x>.rps", "-> rock");
    for command in [
        "market play tests/reports/hostile.toml --level 4 --players '<img>=greedy,random'",
        "market simulate tests/reports/hostile.toml --games 5 --players '<img>=greedy,random'",
        "market loops tests/reports/hostile.toml --all",
        "market loops tests/reports/hostile.toml --ignore '<script>#0'",
        "market check tests/reports/hostile.toml",
        &format!("puzzle search {tree}"),
        &format!("rps tournament paper {program}"),
    ] {
        let (_, page) = report(command);
        assert!(page.contains("&lt;img"), "{command}");
        assert!(["<img", "<b>gold", "<!--", "<script>alert"].iter().all(|live| !page.contains(live)), "{command}");
    }
}

#[test]
fn a_short_game_keeps_every_turn_and_a_long_one_stays_small() {
    for (flags, is_long) in [("-n 3 -m 100", false), ("-n 20 -m 200000", true)] {
        let (ending, page) = report(&format!("market play sicily --level 4 --players random -s 3 {flags}"));
        let (turns, frames) = (ending["turns"].as_u64().unwrap(), frames(&page));
        assert!(if is_long { turns > 1_000_000 } else { frames.len() as u64 == turns + 1 }, "{turns}");
        assert!(page.len() < 5_000_000);
        assert_eq!(frames[0]["teddies"][0][1], "1,000");
        let last = frames.last().unwrap();
        assert!(last["story"].as_str().unwrap().replace(',', "").starts_with(&format!("Turn {turns} ")));
        for standing in ending["ranking"].as_array().unwrap() {
            let shown = &last["teddies"][usize::try_from(standing["teddy"].as_u64().unwrap()).unwrap()][1];
            let shown: f64 = shown.as_str().unwrap().replace(',', "").parse().unwrap();
            assert!((shown - standing["value"].as_f64().unwrap()).abs() <= shown / 1000.0);
        }
    }
}

#[test]
fn wealth_is_on_a_log_scale_only_where_it_compounds() {
    let is_log = |time| {
        report(&format!("market play tests/reports/hostile.toml -m {time} --level 1 --players greedy -s 1"))
            .1
            .contains("gold (log scale)")
    };
    assert!(is_log(1000));
    assert!(!is_log(10));
}

#[test]
fn a_page_names_its_command_and_its_seed_even_if_drawn() {
    let (simulation, page) = report("market simulate fair --games 3 --players random");
    assert!(page.contains("outwit market simulate fair --games 3 --players random --json --report"));
    assert!(page.contains(&format!("with seed {}.", simulation["seed"])));
}

#[test]
fn the_spread_is_that_of_the_games() {
    let flags = "sicily --level 1 --players random -n 1 -m 30 -s 5";
    let value =
        |game| outwit(&format!("market play {flags} --game {game} --json")).json()["ranking"][0]["value"].as_f64();
    let mut values: Vec<f64> = (0..20).filter_map(value).collect();
    values.sort_by(f64::total_cmp);
    let (simulation, _) = report(&format!("market simulate {flags} --games 20 --threads 2"));
    for (index, rank) in [1, 5, 10, 15, 19].into_iter().enumerate() {
        let (told, exact) =
            (simulation["strategies"][0]["value_percentiles"][index].as_f64().unwrap(), values[rank - 1]);
        assert!(told <= exact && exact <= told * 1.01, "{told} for {exact}");
    }
}

#[test]
fn large_and_empty_results_give_small_pages() {
    let scratch = Scratch::new();
    let ring =
        (0..1500).map(|i| format!("{{ give = {{ g{i} = 1 }}, get = {{ g{} = {} }} }},", (i + 1) % 1500, 1 + i / 1499));
    let goods = (0..1500).map(|i| format!("{{ name = 'g{i}' }},")).collect::<Vec<_>>().concat();
    let ring =
        format!("goods = [{goods}]\nexchanges = [{{ name = 'x', trades = [{}] }}]", ring.collect::<Vec<_>>().concat());
    let chain = (0..20_000).map(|i| format!("s{i} -> s{} 1", i + 1)).collect::<Vec<_>>().join("\n");
    for (command, words) in [
        (format!("market loops {}", scratch.write("ring.toml", ring)), "10 of 1,500 steps are drawn"),
        (format!("puzzle search {}", scratch.write("chain.txt", chain)), "only the methods' paths"),
        ("market play --players random -m 0".to_owned(), "tie with 1,000"),
        ("puzzle squares 1 1".to_owned(), "1 square"),
        ("rps tournament rock rock".to_owned(), "Who beats whom"),
        (format!("rps evolve --generations 1 --population 10 --out {}", scratch.argument("run")), "no held-out score"),
    ] {
        let (_, page) = report(&command);
        assert!(page.contains(words) && page.len() < 100_000, "{command}: {}", page.len());
    }
}

#[test]
fn a_bad_path_loses_neither_the_answer_nor_a_file() {
    let run = outwit("puzzle squares 13 11 --report no/such/folder/page.html");
    run.fails(2, &["no/such/folder/page.html"]);
    assert!(run.stdout.contains("6 squares"));
    let scratch = Scratch::new();
    outwit(&format!("market loops --report {}", scratch.write("world.toml", "mine"))).fails(2, &[".html"]);
    assert_eq!(scratch.read("world.toml"), "mine");
}

#[test]
fn an_embedded_page_cannot_leave_its_frame() {
    let tilings = outwit::puzzles::squares::solve(2, 3, &outwit::Control::default()).unwrap();
    let frame = outwit::report::squares(&tilings).made_by("\"></iframe>").embedded();
    assert!(frame.starts_with("<iframe ") && frame.contains("&lt;svg") && frame.matches('<').count() == 2);
}
