//! No bot can spoil a league.
#![cfg(target_os = "linux")]

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{self, League, naughty};

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn each_fault_loses_its_game_under_its_true_name() {
    for (habit, ending, move_ms) in [
        ("windows", None, 20_000),
        ("floods-errors", None, 20_000),
        ("crash", Some("crash"), 20_000),
        ("illegal", Some("illegal"), 20_000),
        ("debug", Some("unreadable"), 20_000),
        ("floods-output", Some("unreadable"), 20_000),
        ("slow", Some("time"), 300),
        ("no-flush", Some("time"), 300),
        ("never-reads", Some("time"), 300),
    ] {
        let league = League::new();
        let entrants = [format!("Pip={}", naughty(habit)), "hard".into()];
        let said =
            league.start(&format!("--games 2 --jobs 2 --move-ms {move_ms}"), &entrants).exits(0);
        let games = league.games();
        assert_eq!(
            Vec::from_iter(games.iter().map(|it| it["ending"].as_str())),
            [ending; 2],
            "{said}"
        );
        if ending.is_some() {
            assert_eq!([&games[0]["result"], &games[1]["result"]], ["O", "X"]);
            assert!(league.read("standings.csv").contains("\n2,Pip,0,2,0,0,2,2,"));
        }
        assert!(league.read("stderr/1-Pip.txt").len() < 70_000);
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn what_a_bot_writes_stays_text_and_its_losses_come_first() {
    let league = League::new();
    let entrants = [("+<i>", "crash"), ("Bo", "debug"), ("Cy", "")];
    let entrants = entrants.map(|(name, habit)| format!("{name}={} ''", naughty(habit)));
    let said = league.start("--games 2 --move-ms 20000", &entrants).exits(0);
    let page = league.read("index.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;b&gt;hm"));
    assert!(!page.contains("<script") && !page.contains("<i>") && !page.contains("<b>hm"));
    assert!(![said, page.clone(), league.read("stderr/1-i.txt")].concat().contains('\x1b'));
    assert!(league.read("standings.csv").contains(",'+<i>,"));
    let games_of_bo = page.split("id=\"games-1\"").nth(1).unwrap().split("</ol>").next().unwrap();
    assert!(games_of_bo.rfind(">Lost<").unwrap() < games_of_bo.find(">Won<").unwrap());
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn no_process_outlives_its_game_or_a_ctrl_c() {
    for (habit, ending) in
        [("children", None), ("crash-with-children", Some("crash")), ("stuck-with-children", None)]
    {
        let league = League::new();
        let bot = format!("Pip={} '{}'", naughty(habit), league.path("ids").display());
        let mut running = league.start("--games 2 --jobs 1 --move-ms 50000", &[&bot, "easy"]);
        if habit.starts_with("stuck") {
            support::eventually(|| league.read("ids").lines().count() == 2);
            running.signal(nix::sys::signal::SIGINT);
            assert!(running.exits(1).contains("Stopped after 0 of 2 games."));
        } else {
            running.exits(0);
            assert_eq!(league.games()[1]["ending"].as_str(), ending);
        }
        let ids = league.read("ids");
        assert!(!ids.is_empty());
        assert!(ids.split_whitespace().all(|id| !Path::new("/proc").join(id).exists()), "{habit}");
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_bot_reads_its_turn_and_a_codingame_bot_sees_the_whole_game() {
    let league = League::new();
    let entrants =
        [format!("Pip={}", naughty("echo")), format!("Cg=codingame:{}", naughty("codingame"))];
    league.start("--variant ultimate --games 2 --move-ms 20000", &entrants).exits(0);
    assert!(league.games().iter().all(|game| game["ending"].is_null() && game["opening"] == 0));
    let log = league.read("stderr/1-Pip.txt");
    let mut second: Value = serde_json::from_str(log.lines().nth(2).unwrap()).unwrap();
    assert!(second["seed"].take().is_u64());
    let expected = json!({
        "variant": "ultimate", "you": "X", "first": "X", "moves": [[1, 1], [3, 3]],
        "board": ["X........", ".........", "..O......", ".........", ".........", ".........",
            ".........", ".........", "........."],
        "boards": ".........", "ms_left": 20_000, "seed": null,
        "legal": [[7, 7], [7, 8], [7, 9], [8, 7], [8, 8], [8, 9], [9, 7], [9, 8], [9, 9]],
    });
    assert_eq!(second, expected);
    assert_eq!(log.matches("input closed").count(), 2);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn one_game_played_over_and_over_proves_nothing() {
    let entrants =
        [format!("Pip={}", naughty("illegal")), format!("Cg=codingame:{}", naughty("codingame"))];
    let said =
        League::new().start("--variant ultimate --games 12 --move-ms 20000", &entrants).exits(0);
    assert!(said.contains("10 games repeated") && said.contains("cannot be told apart"), "{said}");
}
