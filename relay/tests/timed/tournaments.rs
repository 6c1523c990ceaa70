//! A tournament as its entrants see it.

use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS, fields, token};

/// Starts a tournament of Ada and Bo, in which Ada opens the first game.
fn start_with_two(rig: &mut Rig) -> (u64, Value, [u64; 2]) {
    let (host, code, players) = rig.host(["Ada", "Bo"]);
    rig.start(host);
    (host, code, players)
}

#[test]
fn a_message_has_exactly_the_documented_form() {
    let mut rig = Rig::new();
    let (_, code, [ada, bo]) = start_with_two(&mut rig);
    rig.play([ada, bo], &X_WINS);
    let row = |id: u8, name: &str, wins: u8| {
        json!({"id": id, "rank": id, "name": name, "bot": false, "points": 2 * wins, "wins": wins,
            "ties": 0, "losses": 1 - wins})
    };
    let mut yours = row(1, "Ada", 1);
    yours["status"] = json!("waiting");
    let expected = json!({
        "type": "tournament", "room": code, "phase": "running", "variant": "classic",
        "move_seconds": 10, "ms_left": 59_000, "seconds": 60, "round": 1, "entry_open": true,
        "host": false, "entrants": 2, "you": yours, "date": 1_900_000_000,
        "format": "arena", "paused": false, "games_under_way": 0,
        "standings": [row(1, "Ada", 1), row(2, "Bo", 0)],
    });
    assert_eq!(rig.order(ada, "ready"), expected);
}

#[test]
fn entrants_rest_after_a_game_until_ready_and_take_turns_to_open() {
    let mut rig = Rig::new();
    let (_, _, [ada, bo]) = start_with_two(&mut rig);
    assert_eq!(
        rig.order(ada, "ready")["you"]["status"],
        "playing",
        "a late repeat asks for nothing"
    );
    let first = rig.state(ada)["room"].clone();
    let late_move = rig.move_at(ada, [1, 1]);
    rig.play([ada, bo], &X_WINS);
    rig.order(bo, "ready");
    rig.wait(20_000);
    assert_eq!(rig.you(ada, "status pause points"), json!(["resting", null, 2]));
    rig.order(ada, "ready");
    rig.wait(100);
    assert!(rig.state(ada)["room"] != first && rig.state(ada)["you"] == "O");
    assert_eq!(rig.ask(bo, late_move)["code"], "stale");
    let unnamed = json!({"type": "move", "game": 1, "turn": 0, "row": 1, "col": 1});
    assert_eq!(rig.ask(bo, unnamed)["code"], "bad_message");
    let fun_times = json!({"type": "replay", "answer": "Fun Times"});
    assert_eq!(rig.ask(bo, fun_times)["reason"], "one_game");
    assert_eq!(rig.state(bo)["moves"], json!([]));
}

#[test]
fn a_break_or_a_clock_that_ran_out_lasts_until_they_say_so() {
    let mut rig = Rig::new();
    let (_, code, [ada, bo]) = start_with_two(&mut rig);
    assert_eq!(fields(&rig.order(bo, "rest")["you"], "status pause"), json!(["playing", "break"]));
    rig.wait(11_000);
    assert_eq!(rig.you(ada, "status pause losses"), json!(["resting", "time", 1]));
    rig.restart(0);
    for (name, pause) in [("Ada", "time"), ("Bo", "break")] {
        let (id, tournament) = rig.resume(&code, name);
        assert_eq!(fields(&tournament["you"], "status pause"), json!(["resting", pause]));
        assert_eq!(
            fields(&rig.order(id, "ready")["you"], "status pause"),
            json!(["waiting", null])
        );
    }
}

#[test]
fn the_absent_are_not_paired_and_latecomers_are_at_once() {
    let mut rig = Rig::new();
    let (host, code, [ada, bo]) = rig.host(["Ada", "Bo"]);
    rig.disconnect(bo);
    rig.order(host, "start");
    rig.wait(20_000);
    assert_eq!((rig.state(ada), rig.you(ada, "status")), (&Value::Null, json!(["waiting"])));
    assert_eq!(rig.tournament(host)["standings"][1]["away"], true);
    let namesake =
        json!({"type": "join", "room": code, "name": "Ada", "token": token("2"), "bot": true});
    let late = rig.open(namesake).0;
    rig.wait(1_000);
    assert_eq!(rig.state(late)["players"]["O"]["bot"], true);
    assert_eq!(rig.you(ada, "name namesake bot"), json!(["Ada", 1, false]));
    assert_eq!(rig.you(late, "name namesake bot"), json!(["Ada", 2, true]));
}

#[test]
fn a_rematch_waits_for_somebody_else_but_not_for_ten_seconds() {
    let mut rig = Rig::new();
    let (host, _, [ada, bo, cy]) = rig.host(["Ada", "Bo", "Cy"]);
    rig.order(cy, "rest");
    rig.order(host, "start");
    rig.wait(100);
    rig.play([ada, bo], &X_WINS);
    rig.all_ready([ada, bo]);
    rig.wait(7_000);
    assert_eq!(rig.state(ada)["phase"], "finished");
    rig.wait(2_000);
    assert_eq!(rig.state(ada)["phase"], "playing");
}

#[test]
fn when_time_is_up_games_under_way_finish_and_count() {
    let mut rig = Rig::new();
    let (host, code, [ada, bo]) = rig.host(["Ada", "Bo"]);
    rig.order(ada, "rest");
    rig.order(host, "start");
    rig.wait(59_000);
    rig.order(ada, "ready");
    rig.wait(5_000);
    assert_eq!(fields(&rig.order(host, "start"), "phase ms_left"), json!(["running", 0]));
    rig.play([ada, bo], &X_WINS);
    rig.all_ready([ada, bo]);
    rig.wait(1_000);
    assert_eq!(rig.tournament(ada)["phase"], "finished");
    assert_eq!(rig.tournament(host)["standings"][0]["points"], 2);
    assert_eq!(rig.join(&code, "Cy").1["reason"], "tournament_over");
}

#[test]
fn after_a_kill_the_games_the_standings_and_the_time_left_come_back() {
    let mut rig = Rig::new();
    let (_, code, players) = start_with_two(&mut rig);
    rig.play(players, &X_WINS);
    rig.all_ready(players);
    rig.wait(4_000);
    rig.play(players, &X_WINS[..2]);
    rig.restart(3_600_000);
    let (ada, tournament) = rig.resume(&code, "Ada");
    assert!((55_000..=56_100).contains(&tournament["ms_left"].as_u64().unwrap()));
    assert_eq!(rig.you(ada, "status points"), json!(["playing", 2]));
    assert_eq!(fields(rig.state(ada), "moves ms_left"), json!([&X_WINS[..2], 10_000]));
    let bo = rig.resume(&code, "Bo").0;
    rig.play([ada, bo], &X_WINS[2..]);
    rig.wait(1_000);
    assert_eq!(rig.you(bo, "rank wins losses"), json!([1, 1, 1]));
}

#[test]
fn a_result_that_cannot_be_saved_is_not_in_the_standings() {
    let mut rig = Rig::new();
    let (host, _, [ada, bo]) = start_with_two(&mut rig);
    rig.play([ada, bo], &X_WINS[..4]);
    let winning = rig.move_at(ada, X_WINS[4]);
    for (fails, points) in [(true, 0), (false, 2), (false, 2)] {
        rig.relay.fail_writes(fails);
        rig.ask(ada, winning.clone());
        assert_eq!(rig.order(host, "start")["standings"][0]["points"], points);
    }
}

#[test]
fn an_outage_of_storage_uses_up_none_of_the_time() {
    let mut rig = Rig::new();
    let (host, _, _) = start_with_two(&mut rig);
    rig.relay.fail_writes(true);
    rig.wait(300_000);
    rig.relay.fail_writes(false);
    rig.wait(2_000);
    let tournament = rig.order(host, "start");
    assert!((56_000..=59_000).contains(&tournament["ms_left"].as_u64().unwrap()), "{tournament}");
    assert_eq!(tournament["games_under_way"], 1);
}

#[test]
fn a_resignation_saves_neither_player_any_time() {
    let mut rig = Rig::new();
    let (host, _, [ada, bo, cy, di, ..]) = rig.host(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]);
    rig.start(host);
    rig.resign(di);
    rig.play([ada, bo], &X_WINS[..1]);
    rig.all_ready([cy, di]);
    rig.wait(8_500);
    assert_eq!(rig.you(di, "status after"), json!(["waiting", "resignation"]));
    assert_eq!(rig.you(cy, "status points"), json!(["waiting", 2]));
}
