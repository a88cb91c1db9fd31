//! Reading people's games, and the replay score.

use outwit::Source;
use outwit::rps::{Columns, RecordedGame, Variant};

use crate::assert_close;
use crate::common::{Scratch, outwit, outwit_with_input};

fn rounds(source: &Source, columns: &Columns) -> Vec<String> {
    let games = RecordedGame::read_all(source, columns, Variant::Classic).unwrap();
    games.iter().map(|game| game.rounds.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")).collect()
}

const CLEAN: [&str; 2] = ["rock,scissors paper,paper scissors,rock", "paper,rock paper,scissors"];

#[test]
fn a_stored_recording_still_opens() {
    assert_eq!(rounds(&Source::read("tests/formats/recording.csv").unwrap(), &Columns::default()), CLEAN);
}

#[test]
fn recordings_as_people_save_them_read_as_the_clean_one() {
    let saved = [
        "Séance du lundi;;\r\n\r\nGAME;Move;Opponent Move\r\nA;Pierre;Ciseaux\r\nB;Feuille;Pierre\r\na;PAPIER;papier\r\n\
            A;NA;Pierre\r\nB;Papier;Ciseaux\r\nA;Ciseaux;Pierre\r\n",
        "opponent_move\tnote\tmove\tround\ns\t\tr\t1\np\thm\tp\t2\n\t\tr\t3\nr\t\ts\t4\nR\t\tP\t1\nS\t\tP\t2\n",
        "game,round,move,opponent_move\nx,10,s,r\ny,2,p,s\nx,9,p,p\ny,1,p,r\nx,1,r,s\nTotal,,,\n",
        "game,move,opponent_move\nx,r,s\n,p,p\n,s,r\nabsent,none,r\ny,p,r\n,p,s",
    ];
    for text in saved {
        assert_eq!(rounds(&Source::new("games", text), &Columns::default()), CLEAN, "{text}");
    }
    let renamed = Source::new("games", "who,bot,me\n1,s,r\n1,p,p\n1,r,s\n2,r,p\n2,s,p");
    assert_eq!(rounds(&renamed, &"Me, bot,who".parse().unwrap()), CLEAN);
}

#[test]
fn a_wrong_recording_is_refused_with_its_line() {
    let cases = [
        ("1,2,rok,paper", "did you mean \"rock\""),
        ("1,2,none,well", "unknown move \"well\""),
        ("1,2,lizard,paper", "--variant spock"),
        ("1,1,rock,paper", "round 1 already"),
        ("1,two,rock,paper", "\"round\""),
    ];
    for (row, cause) in cases {
        let text = format!("game,round,move,opponent_move\n1,1,rock,rock\n{row}\n");
        outwit_with_input("rps evaluate rock -", text).fails(2, &["line 3", cause]);
    }
    outwit_with_input("rps evaluate rock -", "a,b\nrock,rock").fails(2, &["--columns"]);
    outwit_with_input("rps evaluate rock - --columns a,b,who", "a,b\nr,r").fails(2, &["unknown column \"who\""]);
    outwit_with_input("rps evaluate rock -", "move,opponent_move\nnone,rock").fails(2, &["no round"]);
    outwit("rps extract tests/formats/recording.csv").fails(2, &["2 games", "--game 1"]);
    outwit("rps extract tests/formats/recording.csv --game nobody").fails(2, &["unknown game"]);
}

#[test]
fn the_replay_score_shows_the_player_the_opponents_side() {
    // Paper wins round 1 of game 1 and draws that of game 2. The rule fits only in game 1, where it wins round 2,
    // as the opponent played scissors to the person's rock. Paper then loses round 4 and draws in game 2.
    let scratch = Scratch::new();
    let player = scratch.write("player.rps", "scissors,rock -> scissors\n-> paper");
    let result = outwit(&format!("rps evaluate {player} tests/formats/recording.csv --json")).json();
    assert_eq!(result["rounds"], 5);
    assert_close(result["score"].as_f64().unwrap(), 0.2);
    // The games make 0.4 more and less than their share: sqrt(2 × 0.32) / 5.
    assert_close(result["error"].as_f64().unwrap(), 0.16);
    let opening = outwit(&format!("rps evaluate {player} tests/formats/recording.csv --rounds 1 --json")).json();
    assert_close(opening["score"].as_f64().unwrap(), 0.5);
}

#[test]
fn other_names_of_the_game_column_tell_interleaved_games_apart() {
    for column in ["Game ID", "game_id", "participant", "Subject no.", "Match ID"] {
        let text = format!("{column},round,move,opponent_move\nx,1,r,s\ny,1,p,r\nx,2,p,p\ny,2,p,s\nx,3,s,r\n");
        assert_eq!(rounds(&Source::new("games", &text), &Columns::default()), CLEAN, "{column}");
        let note = format!("the column \"{}\" is taken to tell the games apart", column.to_lowercase());
        outwit_with_input("rps evaluate rock -", text).fails(0, &["note: ", &note]);
    }
    let twice = "participant,round,move,opponent_move\nx,1,r,s\nx,2,p,p\nx,3,s,r\nx,1,p,r\nx,2,p,s\n";
    assert_eq!(rounds(&Source::new("games", twice), &Columns::default()), CLEAN);
}

#[test]
fn each_reader_of_a_table_names_the_columns_that_it_does_not_read() {
    let text = "who,move,empty,opponent_move,\nann,r,,s,late\n";
    for command in ["evaluate rock -", "extract - -s 1"] {
        let run = outwit_with_input(&format!("rps {command}"), text);
        run.fails(0, &["line 1: the columns \"who\", number 5 are not read", "--columns"]);
    }
    let scratch = Scratch::new();
    scratch.write("world.csv", "give,get\nHoney,Wax");
    scratch.write("goods.csv", "name,worth\nWax,3");
    scratch
        .outwit("market convert world.csv --goods goods.csv")
        .fails(0, &["goods.csv, line 1", "\"worth\" is not read"]);
}

#[test]
fn a_column_that_says_whether_the_moves_match_splits_no_game() {
    let text = "round,move,opponent_move,match\n1,r,s,no\n2,p,p,yes\n3,s,r,no\n";
    assert_eq!(rounds(&Source::new("games", text), &Columns::default()), CLEAN[..1]);
    outwit_with_input("rps evaluate rock -", text).fails(0, &["\"match\" is not read"]);
    let named = outwit_with_input("rps evaluate rock - --columns move,opponent_move,match", text);
    assert_eq!((named.code, &*named.stderr), (Some(0), ""));
}
