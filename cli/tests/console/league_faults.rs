//! No bot can spoil a league.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::sys::signal::{SIGCONT, SIGINT, SIGSTOP};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::support::{self, League, Program, naughty};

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
        assert!(league.read("stderr/Pip/game-1.txt").len() < 25_000);
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn what_a_bot_writes_stays_text_and_is_in_its_own_report_alone() {
    let league = League::new();
    let entrants = [("+&lt;", "crash"), ("Bo", "debug"), ("../<i>", "echo")];
    let entrants = entrants.map(|(name, habit)| format!("{name}={} ''", naughty(habit)));
    let said = league.start("--games 2 --move-ms 20000", &entrants).exits(0);
    let folders = std::fs::read_dir(league.path("bots")).unwrap().map(|it| it.unwrap().path());
    let mut pages =
        Vec::from_iter(folders.map(|it| std::fs::read_to_string(it.join("index.html")).unwrap()));
    assert_eq!(pages.len(), 3);
    pages.push(league.read("index.html"));
    for words in ["&lt;script&gt;alert(1)", "&lt;b&gt;hm"] {
        assert_eq!(pages.iter().filter(|page| page.contains(words)).count(), 1);
    }
    let all = pages.concat();
    assert!(!all.contains("<script") && !all.contains("<i>") && !all.contains("<b>hm"));
    assert!(![said, all, league.read("stderr/+&lt;/game-1.txt")].concat().contains('\x1b'));
    assert!(league.read("standings.csv").contains(",'+&lt;,") && league.marks()[1][0] == "'+&lt;");
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn what_a_bot_was_sent_shows_its_fault_again_and_its_errors_stand_beside_their_moves() {
    let league = League::new();
    league.put(
        "ada.py",
        "import json, sys
for turn, line in enumerate(sys.stdin):
    print(f'thought {turn}', file=sys.stderr)
    print(*json.loads(line)['legal'][0 // (3 - turn)], flush=True)",
    );
    league
        .start("--variant ultimate --games 2 --move-ms 20000", &["Ada=python ada.py", "easy"])
        .exits(0);
    let report = league.read("bots/Ada/index.html");
    assert!(
        report.contains("crash, in 2 games") && league.faults()[0].contains("ZeroDivisionError")
    );
    let step = report.split("Move 5: it played").nth(1).unwrap().split("</pre>").next().unwrap();
    assert!(step.ends_with("<pre>thought 1"), "{step}");
    let log = league.read("stderr/Ada/game-2.txt");
    assert!(
        log.starts_with("Turn 1\n  thought 0\nTurn 2\n  thought 1\nTurn 3\n  thought 2\nTurn 4")
    );
    let mut at_home = Command::new("python");
    at_home.arg(league.beside("ada.py")).stdin(Stdio::piped());
    let said = Program::spawn(at_home).types(league.read("bots/Ada/game-1.txt")).exits(1);
    assert!(said.contains("thought 3") && said.contains("ZeroDivisionError"), "{said}");
}

/// The processes that have `marker` among their arguments.
fn processes_with(marker: &str) -> usize {
    let commands = std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|it| std::fs::read(it.path().join("cmdline")));
    commands
        .flatten()
        .filter(|it| it.split(|&byte| byte == 0).any(|word| word == marker.as_bytes()))
        .count()
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn no_process_outlives_its_game_or_a_ctrl_c() {
    for (habit, ending) in
        [("children", None), ("crash-with-children", Some("crash")), ("stuck-with-children", None)]
    {
        let league = League::new();
        let seconds = format!("100.{}", std::process::id());
        let bot = format!("Pip={} {seconds}", naughty(habit));
        let mut running = league.start("--games 2 --jobs 1 --move-ms 50000", &[&bot, "easy"]);
        if habit.starts_with("stuck") {
            support::eventually(|| processes_with(&seconds) == 3);
            running.signal(SIGINT);
            assert!(running.exits(1).contains("Stopped after 0 of 2 games."));
        } else {
            running.exits(0);
            assert_eq!(league.games()[1]["ending"].as_str(), ending);
        }
        support::eventually(|| processes_with(&seconds) == 0);
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn waiting_for_a_core_is_not_charged_but_thinking_is() {
    // The league, the bot and six busy loops share one core.
    let core =
        (0..).find(|&it| sched_getaffinity(Pid::from_raw(0)).unwrap().is_set(it).unwrap()).unwrap();
    let mut one_core = CpuSet::new();
    one_core.set(core).unwrap();
    sched_setaffinity(Pid::from_raw(0), &one_core).unwrap();
    let _busy = [(); 6].map(|()| {
        let mut busy = Command::new("setsid");
        busy.args(["sh", "-c", "while :; do :; done"]).stdin(Stdio::piped());
        Program::spawn(busy)
    });
    for (thinking_ms, ending) in [(40, None), (400, Some("time"))] {
        let league = League::new();
        let entrants = [format!("Pip={} {thinking_ms}", naughty("thinks-once")), "easy".into()];
        let said = league
            .start("--variant ultimate --games 2 --move-ms 120 --margin-ms 0 --jobs 1", &entrants)
            .exits(0);
        assert!(league.games().iter().all(|it| it["ending"].as_str() == ending), "{said}");
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn time_in_which_the_league_is_suspended_is_not_charged() {
    let league = League::new();
    let entrants = [
        format!("Pip={} '{}'", naughty("waits-for"), league.beside("go").display()),
        "hard".into(),
    ];
    let mut running = league.start("--games 2 --jobs 1 --move-ms 1000 --trust", &entrants);
    support::eventually(|| league.beside("go.asked").exists());
    running.signal(SIGSTOP);
    // Only real time can pass for a stopped process.
    std::thread::sleep(Duration::from_millis(1_200));
    running.signal(SIGCONT);
    std::thread::sleep(Duration::from_millis(100));
    league.put("go", "");
    running.exits(0);
    assert_eq!(league.faults(), [""; 0]);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_bot_reads_its_turn_and_a_codingame_bot_sees_the_whole_game() {
    let league = League::new();
    let entrants =
        [format!("Pip={}", naughty("echo")), format!("Cg=codingame:{}", naughty("codingame"))];
    league.start("--variant ultimate --games 2 --move-ms 20000", &entrants).exits(0);
    assert!(league.games().iter().all(|game| game["ending"].is_null() && game["opening"] == 0));
    let log = league.read("stderr/Pip/game-1.txt");
    let mut first: Value = serde_json::from_str(log.lines().nth(1).unwrap()).unwrap();
    assert!(first["seed"].take().is_u64() && first["legal"].take()[80] == json!([9, 9]));
    let expected = json!({
        "variant": "ultimate", "you": "X", "first": "X", "moves": [], "board": vec!["........."; 9],
        "boards": ".........", "no_line": "tie", "ms_left": 20_000, "seed": null, "legal": null,
    });
    assert_eq!(first, expected);
    let second: Value = serde_json::from_str(log.lines().nth(3).unwrap()).unwrap();
    assert_eq!(second["moves"], json!(league.games()[0]["moves"].as_array().unwrap()[..2]));
    assert!(
        second["board"][0].as_str().unwrap().starts_with('X') && log.ends_with("input closed\n")
    );
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn one_game_played_over_and_over_proves_nothing() {
    let entrants = [format!("Pip={}", naughty("illegal")), "Cg=codingame:echo 4 4".into()];
    let said =
        League::new().start("--variant ultimate --games 12 --move-ms 20000", &entrants).exits(0);
    assert!(said.contains("10 games repeated") && said.contains("cannot be told apart"), "{said}");
}
