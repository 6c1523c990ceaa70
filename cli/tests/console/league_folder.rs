//! A league's folder never holds a stale or a false result.

use std::fs;

use serde_json::{Value, json};

use crate::support::{self, League, example};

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
    assert_eq!(stopped.games(), whole.games());
    assert!(stopped.start(options, &entrants).exits(0).contains("All were played before"));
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
    assert!(!league.read("bots/easy/index.html").contains("127.0.0.1"));
    assert!(league.read("games.jsonl").starts_with(&games) && league.games().len() == 6);
    fs::write(league.path("games.jsonl"), format!("{games}{}\n", json!({"game": 0}))).unwrap();
    assert!(league.start("", &entrants).exits(1).contains("games.jsonl, line 5"));
}

#[test]
fn a_full_disk_or_an_editor_spoils_no_folder() {
    let league = League::new();
    let entrants = ["easy", "hard"];
    fs::write(league.path("league.json"), "").unwrap();
    league.start("--games 4", &entrants).exits(0);
    let games = league.read("games.jsonl");
    let edited = format!("\u{FEFF}{}", games.trim_end().replace('\n', "\r\n\r\n"));
    fs::write(league.path("games.jsonl"), edited).unwrap();
    fs::write(league.path("league.json"), "").unwrap();
    assert!(league.start("--games 4", &entrants).exits(0).contains("All were played before"));
    assert_eq!(league.read("games.jsonl"), games);
}

/// The lines of `games.jsonl` that do not name an entrant. Their times show if they were played again.
fn games_without(league: &League, name: &str) -> Vec<String> {
    let name = format!("\"{name}\"");
    league.read("games.jsonl").lines().filter(|it| !it.contains(&name)).map(String::from).collect()
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn exactly_the_games_of_a_changed_or_new_entrant_are_played_again() {
    let league = League::new();
    let options = "--games 2 --move-ms 20000";
    league.put("ada.py", "raise KeyError(7)");
    let entrants = ["Ada=python ada.py .", "easy", "hard"];
    league.start(options, &entrants).exits(0);
    assert!(league.path("bots/Ada/game-1.txt").exists());
    let others = games_without(&league, "Ada");

    league.put("ada.py", example("starter.py"));
    let said = league.start(options, &entrants).exits(0);
    assert!(said.contains("Ada has changed, so its 4 games are played again."), "{said}");
    assert_eq!((games_without(&league, "Ada"), league.games().len()), (others, 6));
    assert!(league.faults().is_empty() && !league.path("bots/Ada/game-1.txt").exists());
    let before = games_without(&league, "medium");
    league.put("notes.txt", "");

    league.put("ada.py", example("starter.py"));
    let said = league.start(options, &["medium", "hard", "easy", "Ada=python ada.py ."]).exits(0);
    assert!(said.contains("New, with no game so far: medium."), "{said}");
    assert_eq!((games_without(&league, "medium"), league.games().len()), (before, 12));

    league.start(options, &["medium", "hard", "easy"]).exits(0);
    assert!(league.games().len() == 6 && !league.path("bots/Ada/index.html").exists());
    assert_eq!(league.read("replaced.jsonl").lines().count(), 4 + 6);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_folder_of_the_third_release_goes_on() {
    let league = League::new();
    for name in ["league.json", "games.jsonl", "standings.csv"] {
        let fixture = format!("{}/tests/fixtures/league-3/{name}", env!("CARGO_MANIFEST_DIR"));
        fs::copy(fixture, league.path(name)).unwrap();
    }
    league.put("starter.py", example("starter.py"));
    let as_released = |league: &League| {
        let fields = ["game", "x", "o", "moves", "opening", "result", "ending", "review", "fault"];
        Vec::<[Value; 9]>::from_iter(
            league.games().iter().map(|game| fields.map(|it| game[it].clone())),
        )
    };
    let stored = as_released(&league);
    let entrants = ["Py=python3 starter.py", "Bad=python3 -c exit(3)", "easy"];
    assert!(league.start("--games 6", &entrants).exits(0).contains("Going on after the 12"));
    assert_eq!((&as_released(&league)[..12], league.games().len()), (&stored[..], 18));
    league.put("starter.py", example("lookahead.py"));
    assert!(league.start("--games 6", &entrants).exits(0).contains("Py has changed"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn the_leagues_own_trouble_stops_it_and_is_no_bots_fault() {
    let league = League::new();
    let options = "--games 30 --move-ms 20000";
    let entrants = ["Ada=python ada.py", "easy"];
    league.put("ada.py", example("starter.py"));
    let mut running = league.start(options, &entrants);
    support::eventually(|| league.read("games.jsonl").contains('\n'));
    fs::rename(league.beside("ada.py"), league.beside("away")).unwrap();
    assert!(running.exits(1).contains("ada.py was moved or changed"));
    fs::rename(league.beside("away"), league.beside("ada.py")).unwrap();

    let short_of_files = support::after_shell(
        "ulimit -n 24",
        league.command("--jobs 8 --games 30 --move-ms 20000", &entrants),
    );
    assert!(support::Program::spawn(short_of_files).exits(1).contains("Too many open files"));

    let mut running = support::Program::spawn(support::after_shell(
        "trap '' HUP",
        league.command(options, &entrants),
    ));
    running.expect("Going on after");
    running.signal(nix::sys::signal::SIGHUP);
    running.exits(0);
    assert_eq!((league.games().len(), league.faults()), (30, Vec::new()));
}
