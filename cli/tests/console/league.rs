//! `tictactoe league`: its games and its table.

use std::collections::HashSet;

use serde_json::Value;
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Cell, Mark};

use crate::support::{League, Program};

#[test]
fn every_pair_plays_the_same_openings_from_both_sides_whatever_the_jobs() {
    for &variant in Variant::ALL {
        let play = |more: &str| {
            let league = League::new();
            let game = variant.as_str();
            league
                .start(&format!("--variant {game} --games 4 {more}"), &["1", "easy", "medium"])
                .exits(0);
            league.games()
        };
        let games = play("--seed 7 --jobs 1");
        assert_eq!(games, play("--seed 7 --jobs 5"));
        assert_ne!(games, play("--seed 8"));
        let opening = |game: &Value| format!("{} {}", game["moves"][0], game["moves"][1]);
        let played: HashSet<_> = games.iter().map(|it| (opening(it), &it["x"], &it["o"])).collect();
        let openings: HashSet<_> = games.iter().map(opening).collect();
        assert_eq!((games.len(), played.len(), openings.len()), (12, 12, 2));
        for game in &games {
            let moves: Vec<(u8, u8)> = serde_json::from_value(game["moves"].clone()).unwrap();
            let end = AnyGame::from_moves(variant, Mark::X, moves).unwrap();
            assert_eq!(game["result"], end.outcome().unwrap().winner().map_or("tie", Mark::as_str));
            assert_eq!(game["review"], format!("http://127.0.0.1:3000/#{}", end.review_fragment()));
        }
    }
}

#[test]
fn no_opening_loses_for_perfect_play_and_two_entrants_get_a_verdict() {
    let league = League::new();
    let said = league.start("--games 48", &["hard", "perfect"]).exits(0);
    assert!(said.contains("hard and perfect cannot be told apart."), "{said}");
    let table = league.read("standings.csv");
    assert!(table.starts_with("rank,name,points,games,wins,ties,losses,faults,"), "{table}");
    assert!(
        table.contains("\n1,hard,48,48,0,48,0,0,") && table.contains("\n1,perfect,48,"),
        "{table}"
    );
    let said = Program::start("league --variant vanishing easy hard").exits(0);
    assert!(
        said.contains("easy scored 0.0% ") && said.contains("hard is better than easy."),
        "{said}"
    );
}

#[test]
fn until_decided_stops_when_the_answer_is_clear() {
    for (entrants, answer) in
        [(["6", "3"], "6 is better than 3."), (["3", "6"], "3 is not better than 6.")]
    {
        let league = League::new();
        let said = league.start("--variant ultimate --until-decided --jobs 2", &entrants).exits(0);
        let games = league.games().len();
        assert!(said.contains(answer) && games < 60, "{said}");
        assert!(
            league.start("--variant ultimate --until-decided", &entrants).exits(0).contains(answer)
        );
        assert_eq!(league.games().len(), games);
    }
    let said = Program::start("league --until-decided --games 4 easy 1").exits(0);
    assert!(said.contains("Undecided"), "{said}");
}

#[test]
fn the_levels_play_to_the_leagues_rule() {
    let moves = |rule: &str| {
        let league = League::new();
        league
            .start(&format!("--variant ultimate --games 4 --no-line {rule}"), &["6", "5"])
            .exits(0);
        Vec::from_iter(league.games().iter().map(|game| game["moves"].to_string()))
    };
    assert_eq!(moves("boards"), moves("boards"));
    assert_ne!(moves("boards"), moves("tie"));
}

#[test]
fn with_no_line_the_boards_can_decide() {
    let play = |rule: &str| {
        let league = League::new();
        league
            .start(&format!("--variant ultimate --games 40 --no-line {rule}"), &["1", "easy"])
            .exits(0);
        league.games()
    };
    let mut decided = 0;
    for (tied, counted) in play("tie").iter().zip(play("boards")) {
        let moves: Vec<(u8, u8)> = serde_json::from_value(counted["moves"].clone()).unwrap();
        let large =
            AnyGame::from_moves(Variant::Ultimate, Mark::X, moves).unwrap().deciding_board();
        let won = |mark| Cell::all().filter(|&it| large.mark_at(it) == Some(mark)).count();
        let leader = Mark::BOTH.into_iter().find(|&mark| won(mark) > won(mark.opponent()));
        assert_eq!(counted["result"], large.winner().or(leader).map_or("tie", Mark::as_str));
        assert!(counted["ending"].is_null());
        decided += usize::from(tied["result"] != counted["result"]);
    }
    assert!(decided > 0);
}

#[test]
fn against_plays_only_the_levels_and_gives_marks_and_reports() {
    let league = League::new();
    league.start("--games 8 --against easy,hard", &["1", "4", "10"]).exits(0);
    let is_a_level = |name: &Value| name == "easy" || name == "hard";
    assert!(league.games().iter().all(|it| is_a_level(&it["x"]) != is_a_level(&it["o"])));
    assert_eq!(league.games().len(), 48);
    let marks = league.marks();
    assert_eq!(marks[0][8..], ["Percent against easy", "Percent against hard", "Problem"]);
    assert_eq!(Vec::from_iter(marks[1..].iter().map(|row| &row[0])), ["'1", "'10", "'4"]);
    assert_eq!([&marks[2][3], &marks[2][6], &marks[2][9]], ["16", "0", "50"]);
    assert!(league.read("index.html").contains(r#"href="bots/4/index.html""#));
    let report = league.read("bots/1/index.html");
    let shown = report.matches("<h3>Game ").count();
    assert!((5..=10).contains(&shown), "{shown}");
    assert_eq!(report.matches("This is the move that lost.").count(), shown);
    assert_eq!(report.matches("Better: row").count(), shown);
}

#[test]
fn what_cannot_be_played_is_said_before_any_game() {
    for (args, code, reason) in [
        ("easy", 2, "two entrants"),
        ("easy easy", 2, "two entrants are called easy"),
        ("easy ada.py", 2, "NAME=COMMAND"),
        ("easy Ada=", 2, "the command is empty"),
        ("easy hard --games 3", 2, "even number"),
        ("easy Bo=codingame:bo", 2, "--variant ultimate"),
        ("easy hard --no-line boards", 2, "--variant ultimate"),
        ("easy medium hard --until-decided", 2, "exactly two"),
        ("easy --against A=b", 2, "expected easy"),
        ("--submissions no-such.zip --against easy", 1, "cannot use no-such.zip"),
        ("easy perfect --variant ultimate", 2, "nobody plays ultimate perfectly"),
        ("easy hard Ada=./no-such-bot", 1, "Ada: cannot start `./no-such-bot`"),
    ] {
        let said = Program::start(&format!("league {args}")).exits(code);
        assert!(said.contains(reason) && !said.contains("games of"), "{said}");
    }
    assert!(Program::start("league easy hard --games 2 --jobs 128").exits(0).contains("Warning"));
}
