//! Games, matches and tournaments.

use outwit::rps::{
    Entrant, Move, Player, Program, Round, Rules, Scoring, Setup, Tournament, TournamentPart, Variant, play_game,
    play_match, select,
};
use outwit::{Control, ErrorKind, Fault, FaultKind, Rng};
use serde_json::json;

use crate::common::outwit;
use crate::{VARIANTS, assert_close, program};

fn rules(variant: Variant, rounds: u32, games: u64, scoring: Scoring) -> Rules {
    let mut rules = Rules::default();
    (rules.variant, rules.rounds, rules.games, rules.scoring) = (variant, rounds, games, scoring);
    rules
}

/// Two crossed programs, so that they have ties and chance plays a part.
fn pair(variant: Variant, seed: u64) -> [Entrant; 2] {
    let rng = &mut Rng::new(seed);
    ["a", "b"].map(|name| {
        let [short, long] = [1, 3].map(|length| Program::random(variant, 15, length, rng).unwrap());
        Entrant::program(name, short.cross(&long, 30, rng).unwrap())
    })
}

/// The expected points of `a`, from every history in turn.
fn brute_force(a: &Program, b: &Program, history: &mut Vec<Round>, rounds: usize) -> f64 {
    if history.len() == rounds {
        return 0.0;
    }
    let flipped: Vec<Round> = history.iter().map(|round| round.flipped()).collect();
    let (mut total, mut ways) = (0.0, 0.0);
    for own in a.choices(history) {
        for opponent in b.choices(&flipped) {
            history.push(Round { own, opponent });
            total += f64::from(own.points_against(opponent)) + brute_force(a, b, history, rounds);
            ways += 1.0;
            history.pop();
        }
    }
    total / ways
}

#[test]
fn the_exact_score_is_the_mean_over_every_history() {
    for (variant, seed) in VARIANTS.into_iter().flat_map(|variant| (0..60).map(move |seed| (variant, seed))) {
        let [a, b] = pair(variant, seed);
        let exact = play_match([&a, &b], &rules(variant, 6, 1, Scoring::Exact), &Control::default()).unwrap();
        assert_close(exact.score, brute_force(a.as_program().unwrap(), b.as_program().unwrap(), &mut Vec::new(), 6));
    }
}

#[test]
fn sampled_scores_agree_with_exact_ones_within_their_error() {
    for variant in VARIANTS {
        let mut misses = Vec::new();
        for seed in 0..100 {
            let [a, b] = pair(variant, seed);
            // Half the time one side is hidden behind the trait, so that the general referee plays.
            let hidden = b.clone();
            let other = if seed % 2 == 0 { b.clone() } else { Entrant::new("b", move || hidden.player()) };
            let mut sampled = rules(variant, 20, 400, Scoring::Sampled);
            sampled.seed = seed;
            let sampled = play_match([&a, &other], &sampled, &Control::default().threads(1)).unwrap();
            let exact = play_match([&a, &b], &rules(variant, 20, 1, Scoring::Exact), &Control::default()).unwrap();
            misses.extend((sampled.error > 0.0).then(|| ((sampled.score - exact.score) / sampled.error).abs()));
        }
        let outside = misses.iter().filter(|&&miss| miss > 1.96).count();
        assert!(
            misses.len() > 80 && (1..=12).contains(&outside) && misses.iter().all(|&miss| miss < 4.0),
            "{misses:?}"
        );
    }
}

/// Plays paper so many times, then fails.
struct Tiring(u32);

impl Player for Tiring {
    fn start(&mut self, _: &Setup) {}

    fn play(&mut self, _: Option<Round>) -> Result<Move, Fault> {
        self.0 = self.0.checked_sub(1).ok_or_else(|| Fault::new(FaultKind::Failed, "tired"))?;
        Ok(Move::Paper)
    }
}

#[test]
fn a_game_adds_to_running_scores_and_a_fault_loses_what_is_left() {
    let (setup, mut rock) =
        (Setup::new(Variant::Classic, 9, 0), Entrant::program("", program("-> r")).player().unwrap());
    assert_eq!(play_game([&mut Tiring(9), &mut *rock], [10, 20], &setup).scores, [19, 11]);
    let cut_short = play_game([&mut Tiring(2), &mut *rock], [0, 0], &setup);
    assert_eq!((cut_short.scores, cut_short.rounds, cut_short.faults[0].is_some()), ([-5, 5], 2, true));
    assert_eq!(play_game([&mut Tiring(2), &mut Tiring(2)], [0, 0], &setup).scores, [0, 0]);
    let mut lizard = Entrant::program("", program("-> lizard")).player().unwrap();
    assert_eq!(
        play_game([&mut *rock, &mut *lizard], [0, 0], &setup).faults[1].as_ref().unwrap().kind,
        FaultKind::Nonsense
    );
}

#[test]
fn a_tournament_is_the_same_in_parts_and_on_any_threads() {
    let mut entrants: Vec<Entrant> = (0..3).flat_map(|seed| pair(Variant::Classic, seed)).collect();
    entrants.push(Entrant::built_in("markov", Variant::Classic).unwrap());
    entrants.push(Entrant::new("tiring", || Ok(Box::new(Tiring(20)))));
    let tournament = Tournament::new(entrants, rules(Variant::Classic, 9, 50, Scoring::Mixed), 30.0).unwrap();
    let whole = tournament.play(&Control::default().threads(1)).unwrap();
    let part = |range| -> TournamentPart {
        let part = tournament.play_part(range, &Control::default().threads(3)).unwrap();
        serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap()
    };
    assert_eq!(tournament.rank(vec![part(20..28), part(0..7), part(7..7), part(7..20)]).unwrap(), whole);
    assert!(tournament.rank(vec![part(0..7), part(8..28)]).is_err());
    assert_eq!((whole.kept.len(), whole.faults[0].games, whole.faults[0].first_game), (3, 7 * 48, 2));
    for (standing, row) in whole.ranking.iter().zip(&whole.matrix) {
        assert_close(standing.score, row.iter().sum::<f64>() / 7.0);
    }
    let stopped = tournament.play(&Control::default().cancel_when(|| true));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn selection_rounds_up_and_ties_go_by_the_order_given() {
    let result = outwit("rps tournament scissors Rock paper --exact --keep 34 --json").json();
    assert_eq!(result["kept"], json!(["scissors", "Rock"]));
    assert_eq!(result["matrix"][0], json!([0.0, -9.0, 9.0]));
    let programs = ["-> r", "-> p", "-> r", "-> r", "-> r", "-> r", "-> r", "-> r", "-> r", "-> r"].map(program);
    assert_eq!(select(&programs, &Rules::default(), 10.0, &Control::default()).unwrap(), [program("-> p")]);
}

#[test]
fn a_match_depends_on_its_seed_and_not_on_threads() {
    for players in ["evolved random", "reader markov"] {
        let run = |flags| outwit(&format!("rps match {players} --games 100 --json {flags}")).json();
        assert_eq!(run("-s 1 --threads 1"), run("-s 1 --threads 3"));
        assert_ne!(run("-s 1")["score"], run("-s 2")["score"]);
    }
}

#[test]
fn wrong_terms_are_refused() {
    outwit("rps match reader rock --exact").fails(2, &["\"reader\" is not a program"]);
    outwit("rps match chamion rock").fails(2, &["did you mean \"champion\""]);
    outwit("rps match missing.rps rock").fails(2, &["cannot read missing.rps"]);
    outwit("rps match lizard rock").fails(2, &["--variant spock"]);
    outwit("rps match rock rock --games 0").fails(2, &["--games"]);
    outwit("rps tournament rock").fails(2, &["from 2 to 2000"]);
    outwit("rps tournament rock paper --keep NaN").fails(2, &["--keep"]);
}

#[test]
fn one_sample_rules_out_no_score() {
    let ends = |interval: &serde_json::Value| ["low", "high"].map(|end| interval[end].to_string());
    let run = |command: &str| crate::common::outwit(command).json();
    assert_eq!(ends(&run("rps match markov random --games 1 --json")["interval"]), ["-9.0", "9.0"]);
    assert_eq!(ends(&run("rps tournament rock random --games 1 --json")["ranking"][0]["interval"]), ["-9.0", "9.0"]);
    assert_eq!(ends(&run("rps match paper rock --games 1 --exact --json")["interval"]), ["9.0", "9.0"]);
    let replay = crate::common::outwit_with_input("rps evaluate rock - --json", "move,opponent_move\nr,r").json();
    assert_eq!(ends(&replay["interval"]), ["-1.0", "1.0"]);
    assert!(crate::common::outwit("market simulate --games 1 --players random -m 9").text().contains("unknown"));
}

#[test]
fn one_long_game_can_be_cancelled() {
    use outwit::rps::{Entrant, Rules, Scoring, Variant, play_match};
    for (player, scoring) in [("markov", Scoring::Sampled), ("evolved", Scoring::Exact)] {
        let (player, mut rules) = (Entrant::built_in(player, Variant::Classic).unwrap(), Rules::default());
        (rules.games, rules.rounds, rules.scoring) = (1, 1_000_000, scoring);
        let stopped = play_match([&player, &player], &rules, &crate::common::cancelled_after(20));
        assert_eq!(stopped.unwrap_err().kind(), outwit::ErrorKind::Cancelled);
    }
}

#[test]
fn a_label_names_one_player() {
    outwit("rps tournament a=rock a=paper").fails(2, &["several players are named \"a\""]);
    outwit("rps match rock=paper rock").fails(2, &["several players are named \"rock\""]);
    assert_eq!(outwit("rps tournament rock rock a=paper -s 1 --json").json()["kept"], json!(["a"]));
}
