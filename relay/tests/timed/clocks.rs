//! The time for a move, and the other things in a room that are timed.

use serde_json::json;

use crate::rig::{Rig, fields, token};

#[test]
fn each_move_has_its_allowance_and_running_out_loses_once() {
    let mut rig = Rig::new();
    let (ada, bo, room) = rig.start_match(Some(10));
    assert_eq!(fields(rig.state(ada), "move_seconds ms_left"), json!([10, 10_000]));
    rig.wait(9_999);
    rig.play([ada, bo], &[[2, 2]]);
    rig.wait(4_000);
    assert_eq!(rig.resume(&room, "Bo").1["ms_left"], 6_000, "a reconnection changes nothing");
    rig.wait(5_999);
    assert_eq!(rig.state(ada)["phase"], "playing");
    rig.wait(1);
    let lost = json!(["finished", "X", "time", null, []]);
    assert_eq!(fields(rig.state(ada), "phase result ending ms_left legal"), lost);
    let received = rig.count(ada);
    assert_eq!(rig.ask(bo, rig.move_at(bo, [1, 1]))["code"], "wrong_phase");
    rig.wait(60_000);
    assert_eq!((rig.count(ada), &rig.state(ada)["players"]["X"]["wins"]), (received, &json!(1)));
    let again = rig.ask(ada, json!({"type": "replay", "game": 1, "answer": "Play Again"}));
    assert_eq!((&again["ms_left"], &again["previous"]["ending"]), (&json!(10_000), &json!("time")));
}

#[test]
fn time_runs_out_with_nobody_connected_even_after_a_restart() {
    for restarts in [false, true] {
        let mut rig = Rig::new();
        let (ada, bo, room) = rig.start_match(Some(10));
        [ada, bo].into_iter().for_each(|id| rig.disconnect(id));
        if restarts {
            rig.restart(0);
        }
        rig.wait(10_000);
        rig.restart(0);
        assert_eq!(fields(&rig.resume(&room, "Ada").1, "result ending"), json!(["O", "time"]));
    }
}

#[test]
fn downtime_costs_nobody_a_game() {
    let mut rig = Rig::new();
    let (_, _, room) = rig.start_match(Some(10));
    rig.wait(9_000);
    rig.restart(3_600_000);
    let (ada, state) = rig.resume(&room, "Ada");
    assert_eq!(fields(&state, "phase ms_left"), json!(["playing", 10_000]));

    rig.wait(9_000);
    rig.relay.fail_writes(true);
    assert_eq!(rig.ask(ada, rig.move_at(ada, [2, 2]))["code"], "storage_failed");
    rig.wait(25_000);
    rig.relay.fail_writes(false);
    assert_eq!(rig.ask(ada, rig.move_at(ada, [2, 2]))["moves"], json!([[2, 2]]));
}

#[test]
fn moves_that_share_a_commit_are_all_told_in_order_or_all_refused() {
    let mut rig = Rig::new();
    let (ada, bo, room) = rig.start_match(None);
    let watcher = rig.open(json!({"type": "watch", "room": room})).0;
    let first = json!({"type": "move", "game": 1, "turn": 0, "row": 1, "col": 1}).to_string();
    let second = json!({"type": "move", "game": 1, "turn": 1, "row": 2, "col": 2}).to_string();
    for (fails, states) in [(true, 1), (false, 3)] {
        rig.relay.fail_writes(fails);
        rig.relay.receive_together(&[(ada, Some(&first)), (bo, Some(&second))], 0);
        rig.collect();
        assert_eq!(rig.count(watcher), states);
    }
    assert!([ada, bo].iter().all(|&id| rig.latest(id, "error")["code"] == "storage_failed"));
    assert_eq!(rig.state(watcher)["moves"], json!([[1, 1], [2, 2]]));
}

#[test]
fn a_seat_has_three_reactions_and_then_one_each_two_seconds() {
    let mut rig = Rig::new();
    let (ada, bo, room) = rig.start_match(None);
    let second_tab = rig.resume(&room, "Ada").0;
    let react = json!({"type": "react", "reaction": "good_move"});
    for _ in 0..3 {
        assert_eq!(rig.ask(ada, react.clone())["type"], "reaction");
    }
    rig.wait(500);
    let refusal = rig.ask(second_tab, react.clone());
    let expected = json!(["rate_limited", "too_many_reactions", 1_500]);
    assert_eq!(fields(&refusal, "code reason retry_ms"), expected);
    assert_eq!(rig.ask(bo, react.clone())["by"], "O");
    rig.wait(1_500);
    assert_eq!(rig.ask(ada, react)["by"], "X");
}

#[test]
fn the_lobby_tells_within_a_second_which_games_people_are_waiting_for() {
    let mut rig = Rig::new();
    let (home, answer) = rig.open(json!({"type": "lobby"}));
    assert_eq!(answer, json!({"type": "lobby", "waiting": []}));
    let mut pair = |name: &str, variant: &str, bot: bool| {
        let pair = json!({"type": "pair", "name": name, "token": token(name),
            "variant": variant, "bot": bot});
        let id = rig.open(pair).0;
        rig.wait(999);
        (id, rig.latest(home, "lobby")["waiting"].clone())
    };
    assert_eq!(pair("Ada", "ultimate", false).1, json!(["ultimate"]));
    assert_eq!(pair("Bot", "vanishing", true).1, json!(["ultimate"]));
    let (bo, waiting) = pair("Bo", "classic", false);
    assert_eq!(waiting, json!(["classic", "ultimate"]));
    assert_eq!(pair("Cy", "ultimate", false).1, json!(["classic"]));
    rig.disconnect(bo);
    rig.wait(999);
    assert_eq!(rig.latest(home, "lobby")["waiting"], json!([]));
}
