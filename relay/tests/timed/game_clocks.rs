//! A clock for the whole game.

use serde_json::{Value, json};

use crate::rig::{Rig, fields, token};

fn with_clock(kind: &str, seconds: u32, increment: u32) -> Value {
    json!({"type": kind, "name": "Ada", "token": token("Ada"), "clock": {"seconds": seconds, "increment": increment}})
}

/// Ada as X, Bo as O, and their room's code, with a minute each and two seconds a move.
fn start(rig: &mut Rig) -> ([u64; 2], Value) {
    let (ada, state) = rig.open(with_clock("create", 60, 2));
    ([ada, rig.join(&state["room"], "Bo").0], state["room"].clone())
}

fn clocks(state: &Value) -> Value {
    fields(&state["clock"], "X O")
}

#[test]
fn each_side_spends_its_own_time_and_gains_with_each_move() {
    let mut rig = Rig::new();
    let (players @ [ada, _], _) = start(&mut rig);
    rig.wait(10_000);
    rig.play(players, &[[2, 2]]);
    rig.wait(500);
    rig.play(players, &[[1, 1]]);
    assert_eq!(
        rig.state(ada)["clock"],
        json!({"seconds": 60, "increment": 2, "X": 52_000, "O": 61_500})
    );
    assert_eq!(fields(rig.state(ada), "ms_left move_seconds"), json!([52_000, null]));
    rig.wait(51_999);
    assert_eq!(rig.state(ada)["phase"], "playing");
    rig.wait(1);
    assert_eq!(fields(rig.state(ada), "result ending"), json!(["O", "time"]));
    let again = rig.ask(ada, json!({"type": "replay", "game": 1, "answer": "Play Again"}));
    assert_eq!(clocks(&again), json!([60_000, 60_000]));
}

#[test]
fn time_used_survives_a_kill_and_the_relays_trouble_costs_none() {
    let mut rig = Rig::new();
    let (players, room) = start(&mut rig);
    rig.wait(10_000);
    rig.play(players, &[[2, 2]]);
    rig.wait(20_000);
    rig.restart(3_600_000);
    let (bo, state) = rig.resume(&room, "Bo");
    let has_about =
        |state: &Value, ms: u64| (ms..=ms + 1_000).contains(&state["clock"]["O"].as_u64().unwrap());
    assert!(state["clock"]["X"] == 52_000 && has_about(&state, 40_000), "{state}");

    rig.relay.fail_writes(true);
    for _ in 0..30 {
        rig.wait(3_000);
        assert_eq!(rig.ask(bo, rig.move_at(bo, [1, 1]))["code"], "storage_failed");
    }
    rig.relay.fail_writes(false);
    let state = rig.ask(bo, rig.move_at(bo, [1, 1]));
    assert!(has_about(&state, 42_000), "{state}");
}

#[test]
fn a_pause_costs_nothing_and_gives_nothing() {
    let mut rig = Rig::new();
    let (host, lobby) = rig.open(with_clock("host", 180, 2));
    assert_eq!(lobby["clock"], json!({"seconds": 180, "increment": 2}));
    let [bo, _] = ["Bo", "Cy"].map(|name| rig.join(&lobby["room"], name).0);
    rig.start(host);
    rig.wait(30_000);
    rig.ask(host, json!({"type": "pause", "paused": true}));
    let paused = clocks(rig.state(bo));
    assert!(paused[0].as_u64() <= Some(150_000) && paused[1] == 180_000, "{paused}");
    rig.wait(600_000);
    rig.ask(host, json!({"type": "pause", "paused": false}));
    assert_eq!(clocks(rig.state(bo)), paused);
}

#[test]
fn a_clock_out_of_range_or_of_both_kinds_is_refused() {
    let mut both = with_clock("create", 60, 0);
    both["move_seconds"] = json!(10);
    for opening in [with_clock("create", 0, 2), with_clock("host", 60, 181), both] {
        assert_eq!(Rig::new().open(opening).1["code"], "bad_message");
    }
}
