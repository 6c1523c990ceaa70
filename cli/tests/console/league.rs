//! `tictactoe league`: its games, its table and its folder.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Rules, Variant};

use crate::support::{self, League, Program};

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
        said.contains("easy scored 0.0% ± ") && said.contains("hard is better than easy."),
        "{said}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_played_and_the_same_command_goes_on() {
    let options = "--variant ultimate --games 200 --jobs 2";
    let entrants = ["3", "4"];
    let whole = League::new();
    let stopped = League::new();
    let mut running = stopped.start(options, &entrants);
    support::eventually(|| stopped.read("games.jsonl").contains('\n'));
    running.signal(nix::sys::signal::SIGINT);
    assert!(running.exits(1).contains("The same command goes on from there."));
    assert!(
        stopped.read("index.html").contains(&format!("{} of 200 games", stopped.games().len()))
    );
    let cut_short = stopped.read("games.jsonl") + r#"{"game":199,"x":"3"#;
    fs::write(stopped.path("games.jsonl"), cut_short).unwrap();
    stopped.start(options, &entrants).exits(0);
    whole.start(options, &entrants).exits(0);
    let mut games = stopped.games();
    games.sort_by_key(|game| game["game"].as_u64());
    assert_eq!(games, whole.games());
    assert!(stopped.start(options, &entrants).exits(0).contains("All were played before."));
}

#[test]
fn a_folder_that_holds_something_else_is_left_as_it_is() {
    let league = League::new();
    let entrants = ["easy", "hard"];
    fs::write(league.path("index.html"), "mine").unwrap();
    assert!(league.start("", &entrants).exits(1).contains("index.html that is not a league's"));
    assert_eq!(league.read("index.html"), "mine");
    fs::remove_file(league.path("index.html")).unwrap();
    league.start("--games 4", &entrants).exits(0);
    let games = league.read("games.jsonl");
    for (options, reason) in [("--seed 2", "differs in its --seed"), ("--games 2", "too few")] {
        assert!(league.start(options, &entrants).exits(1).contains(reason));
        assert_eq!(league.read("games.jsonl"), games);
    }
    league.start("--games 6 --page https://example.org/", &entrants).exits(0);
    assert!(!league.read("index.html").contains("127.0.0.1"));
    assert!(league.read("games.jsonl").starts_with(&games) && league.games().len() == 6);
    fs::write(league.path("games.jsonl"), format!("{games}{}\n", json!({"game": 0}))).unwrap();
    assert!(league.start("", &entrants).exits(1).contains("games.jsonl, line 5"));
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
        ("easy perfect --variant ultimate", 2, "nobody plays ultimate perfectly"),
        ("easy hard Ada=./no-such-bot", 1, "Ada: cannot start `./no-such-bot`"),
    ] {
        let said = Program::start(&format!("league {args}")).exits(code);
        assert!(said.contains(reason) && !said.contains("games of"), "{said}");
    }
    assert!(Program::start("league easy hard --games 2 --jobs 128").exits(0).contains("Warning"));
}
