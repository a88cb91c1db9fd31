use std::fmt::Write;
use std::num::NonZero;

use outwit::search::{self, Game, Move, Route, Tree};
use outwit::{Rng, Source};
use proptest::prelude::*;
use serde_json::json;

use crate::common::{cancelled_after, outwit, outwit_with_input};

/// Moves as (from, to, points). Play starts at 0.
#[derive(Debug)]
struct Graph(Vec<(u8, u8, i64)>);

impl Game for Graph {
    type State = u8;

    fn start(&self) -> u8 {
        0
    }

    fn moves(&self, state: &u8) -> impl IntoIterator<Item = Move<u8>> {
        self.0.iter().filter(|edge| edge.0 == *state).map(|edge| Move::new(edge.1, edge.2))
    }
}

/// Every line of play from a state, with its points.
fn every_line(graph: &Graph, state: u8) -> Vec<(Vec<u8>, i128)> {
    let mut lines = Vec::new();
    for step in graph.moves(&state) {
        for (path, points) in every_line(graph, step.to) {
            lines.push(([vec![state], path].concat(), points + i128::from(step.points)));
        }
    }
    if lines.is_empty() { vec![(vec![state], 0)] } else { lines }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn searches_agree_with_trying_every_line(edges in prop::collection::vec((0..6u8, 1..4u8, -3..4i64), 0..16)) {
        let graph = Graph(edges.into_iter().map(|(from, ahead, points)| (from, from + ahead, points)).collect());
        let lines = every_line(&graph, 0);
        let worth = |path: &[u8], points| (points, std::cmp::Reverse(path.len()));
        let best = lines.iter().map(|(path, points)| worth(path, *points)).max().unwrap();
        let reachable = graph.0.iter().filter(|edge| lines.iter().any(|(path, _)| path.contains(&edge.0))).count();
        let is_line = |route: &Route<u8>| lines.contains(&(route.path.clone(), route.points));
        let beam = |width| search::beam(&graph, NonZero::new(width).unwrap());

        for exact in [search::breadth(&graph)?, search::depth(&graph)?] {
            prop_assert!(is_line(&exact));
            prop_assert_eq!((worth(&exact.path, exact.points), exact.edges), (best, reachable as u64));
        }
        for route in [search::greedy(&graph), search::random(&graph, &mut Rng::new(3)), beam(2), beam(9)] {
            prop_assert!(is_line(&route));
        }
        prop_assert_eq!(beam(1), search::greedy(&graph));
        prop_assert_eq!(worth(&beam(9).path, beam(9).points), best);
    }
}

#[test]
fn the_exact_searches_refuse_a_game_with_a_cycle() {
    for edges in [vec![(0, 0, 1)], vec![(0, 1, 1), (1, 2, 1), (2, 1, 1), (2, 3, 1)]] {
        let graph = Graph(edges);
        assert!(search::breadth(&graph).is_err() && search::depth(&graph).is_err());
    }
}

#[test]
fn an_estimate_steers_the_beam() {
    struct Hinted(Graph);
    impl Game for Hinted {
        type State = u8;
        fn start(&self) -> u8 {
            0
        }
        fn moves(&self, state: &u8) -> impl IntoIterator<Item = Move<u8>> {
            self.0.moves(state)
        }
        fn estimate(&self, state: &u8) -> i128 {
            if *state == 2 { 9 } else { 0 }
        }
    }
    let game = Hinted(Graph(vec![(0, 1, 5), (0, 2, 0), (2, 3, 9)]));
    assert_eq!(search::beam(&game, NonZero::<usize>::MIN).path, [0, 2, 3]);
}

#[test]
fn a_chain_of_a_million_moves_does_not_overflow_the_stack() {
    let mut text = String::new();
    for state in 0..1_000_000 {
        writeln!(text, "{state} -> {} 1", state + 1).unwrap();
    }
    let tree = Tree::parse(&Source::new("chain", text)).unwrap();
    for outcome in search::compare(tree, &search::Options::default()).unwrap().methods {
        assert_eq!((outcome.points, outcome.moves, outcome.edges), (1_000_000, 1_000_000, 1_000_000));
    }
}

#[test]
fn shared_states_cost_nothing_extra() {
    let diamonds = (0..100).flat_map(|state| [(state, state + 1, 1), (state, state + 1, 2)]);
    let graph = Graph(diamonds.collect());
    for route in [search::breadth(&graph).unwrap(), search::depth(&graph).unwrap()] {
        assert_eq!((route.points, route.edges), (200, 200));
    }
}

#[test]
fn greedy_goes_wrong_in_the_built_in_game() {
    let found = outwit("puzzle search --seed 1 --json").json();
    let (depth, greedy) = (&found["methods"][1], &found["methods"][3]);
    assert_eq!((&depth["path"], &depth["points"]), (&json!(["A", "E", "J", "O"]), &json!(13)));
    assert_eq!((&greedy["method"], &greedy["points"], &greedy["best"]), (&json!("greedy"), &json!(9), &json!(false)));
}

#[test]
fn the_stored_sample_opens() {
    let found = outwit("puzzle search tests/formats/search-game.txt --method breadth --json").json();
    assert_eq!(found["methods"][0]["path"], json!(["Start", "Right", "Hall", "7"]));
    assert_eq!((&found["methods"][0]["points"], &found["methods"][0]["edges"]), (&json!(11), &json!(5)));
}

#[test]
fn bad_games_are_refused_with_the_cause() {
    let search = |text: &str| outwit_with_input("puzzle search -", text);
    search("A -> B\nB -> C\nC -> b 2").fails(2, &["line 3", "cycle, B -> C -> B"]);
    search("# nothing").fails(2, &["no move"]);
    search("A -> B 1.5").fails(2, &["line 1", "not a whole number"]);
    for line in ["A B 3", "A ->", "-> B", "A -> B -> C", "A -> big room", "\"A -> B", "A -> # B", "A -> B --1"] {
        search(line).fails(2, &["line 1", "expected one move"]);
    }
    outwit("puzzle search --width 0").fails(2, &["1 or more"]);
    outwit("puzzle search --method gredy").fails(2, &["did you mean \"greedy\""]);
}

#[test]
fn punctuation_before_the_points_is_no_part_of_a_name() {
    let search = |text: String| outwit_with_input("puzzle search - --method depth --json", text);
    for between in [": ", " : ", ", ", " = ", "; "] {
        let found = search(
            ["A -> B 3", "A -> C 4", "B -> D 9"].map(|line| line[..6].to_owned() + between + &line[7..]).join("\n"),
        );
        let found = &found.json()["methods"][0];
        assert_eq!((&found["path"], &found["points"]), (&json!(["A", "B", "D"]), &json!(12)), "{between}");
    }
    for glued in ["B:3", "B=3", "B(3)", "B[-3]", "B+3", "B:2.5", "B(0.5)", "B+1.5"] {
        search(format!("A -> C 4\nA -> {glued}")).fails(2, &["line 2", "a state and its points"]);
    }
    for (game, last) in
        [("9:30 -> 9:45", "9:45"), ("A -> \"B:3\"", "B:3"), ("A -> \"B:\" 3", "B:"), ("A -> (1,2)", "(1,2)")]
    {
        assert_eq!(search(game.to_owned()).json()["methods"][0]["path"][1], last);
    }
}

#[test]
fn the_peak_and_the_trace_tell_breadth_from_depth() {
    let found = outwit("puzzle search --seed 1 --trace --json").json();
    let order = |method: usize| -> String {
        let visits = found["methods"][method]["trace"]["visits"].as_array().unwrap();
        visits.iter().map(|visit| visit["state"].as_str().unwrap()).collect()
    };
    assert_eq!([0, 1, 3, 4].map(order), ["ABCDEFGHIJKLMON", "ABFKGCHLDIMNEJO", "ABFK", "ABCFHLK"]);
    assert_eq!([0, 1, 3, 4].map(|method| found["methods"][method]["peak"].as_u64().unwrap()), [15, 8, 4, 7]);
    let after_b = |method: usize| &found["methods"][method]["trace"]["visits"][1]["frontier"];
    assert_eq!([after_b(0), after_b(1)], [&json!(["C", "D", "E", "F", "G"]), &json!(["F", "G", "C", "D", "E"])]);
    assert!(outwit("puzzle search --method depth --trace").text().contains("B          7  F, G, C, D, E\n"));
    assert_eq!(outwit("puzzle search -s 1 --json").json()["methods"][0].get("trace"), None);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_visit_is_to_the_first_state_of_the_frontier(edges in prop::collection::vec((0..6u8, 1..4u8), 1..16)) {
        let lines: Vec<_> = edges.iter().map(|(from, ahead)| format!("{from} -> {} {ahead}", from + ahead)).collect();
        let mut options = search::Options::default();
        options.trace = true;
        for outcome in search::compare(Tree::parse(&Source::new("game", lines.join("\n")))?, &options)?.methods {
            let visits = outcome.trace.unwrap().visits;
            prop_assert!(visits.windows(2).all(|pair| pair[0].frontier[0] == pair[1].state));
            prop_assert!(visits.last().unwrap().frontier.is_empty());
            prop_assert_eq!(visits.iter().map(|visit| visit.held).max(), Some(outcome.peak));
        }
    }
}

#[test]
fn a_trace_keeps_to_its_limits() {
    let star: Vec<_> = (1..3000).map(|leaf| format!("0 -> {leaf}")).collect();
    let found = outwit_with_input("puzzle search - --method breadth --trace --json", star.join("\n")).json();
    let (trace, first) = (&found["methods"][0]["trace"], &found["methods"][0]["trace"]["visits"][0]);
    let lengths = [&trace["visits"], &first["frontier"]].map(|list| list.as_array().unwrap().len());
    assert_eq!(lengths, [search::MAX_TRACED, search::MAX_FRONTIER]);
    assert_eq!([&trace["complete"], &first["frontier_complete"]], [false, false]);
}

#[test]
fn every_method_can_be_cancelled_in_a_game_without_end() {
    struct Counting;
    impl Game for Counting {
        type State = u64;
        fn start(&self) -> u64 {
            0
        }
        fn moves(&self, state: &u64) -> impl IntoIterator<Item = Move<u64>> {
            [Move::new(state + 1, 1)]
        }
    }
    let options = search::Options::default();
    for method in ["breadth", "depth", "random", "greedy", "beam"] {
        let stopped = method.parse::<search::Method>().unwrap().run(&Counting, &options, &cancelled_after(3));
        assert_eq!(stopped.unwrap_err().kind(), outwit::ErrorKind::Cancelled);
    }
    assert!(search::compare_with(Tree::example(), &options, &cancelled_after(0)).is_err());
}

#[test]
fn a_long_arrow_is_refused_unless_names_end_in_a_dash() {
    let search = |text: &str| outwit_with_input("puzzle search - --method depth --json", text);
    for game in ["A-->B 3\nB-->C 9\nA-->D 4", "A--->B", "A<->B"] {
        search(game).fails(2, &["line 1", "with one dash"]);
    }
    for game in ["A->B- 3\nB-->C 9", "A- -> B 12", "\"A-\"->B 12", "x -> x+1\nx+1 -> x+2 12"] {
        let run = search(game);
        assert_eq!((&run.json()["methods"][0]["points"], &*run.stderr), (&json!(12), ""), "{game}");
    }
}

#[test]
fn moves_out_of_reach_and_odd_ends_are_warned_of() {
    let search = |text: &str| outwit_with_input("puzzle search - --method depth", text);
    search("A -> B. 3\nA -> E\nC -> D\nB -> C 9").fails(0, &["line 3", "cannot reach \"C\"", "2 moves"]);
    search("A -> B. 3\nA -> B 1\nB -> C 9").fails(0, &["line 1", "\"B.\" is read as a state of its own"]);
    search("A -> D\nA -> B,C").fails(0, &["line 2", "\"B,C\" is read as a state of its own"]);
    for game in ["A -> \"B,C\"", "A -> (1,2)", "A -> Jr. 3", "A -> a,b\na,b -> b,c"] {
        assert_eq!(search(game).stderr, "", "{game}");
    }
}
