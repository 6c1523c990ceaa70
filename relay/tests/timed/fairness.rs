//! Nobody loses a game that they never saw, and nobody is paired by a wait that they called off.

use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS, fields, token};

const CLOCK: &str = "phase ms_left clock_held";

fn held() -> Value {
    json!(["playing", 10_000, true])
}

fn running() -> Value {
    json!(["playing", 10_000, null])
}

fn play_again(rig: &mut Rig, id: u64) -> Value {
    rig.ask(id, json!({"type": "replay", "game": 1, "answer": "Play Again"}))
}

fn offer(rig: &mut Rig, id: u64, kind: &str) -> Value {
    rig.ask(id, json!({"type": kind, "game": 1, "variant": "ultimate"}))
}

#[test]
fn a_clock_waits_for_a_host_who_has_left_even_through_a_restart() {
    let mut rig = Rig::new();
    let create =
        json!({"type": "create", "name": "Ada", "token": token("Ada"), "move_seconds": 10});
    let (ada, state) = rig.open(create);
    rig.disconnect(ada);
    assert_eq!(fields(&rig.join(&state["room"], "Bo").1, CLOCK), held());
    rig.restart(0);
    let bo = rig.resume(&state["room"], "Bo").0;
    rig.wait(60_000);
    assert_eq!(fields(rig.state(bo), CLOCK), held());
    rig.resume(&state["room"], "Ada");
    assert_eq!(fields(rig.state(bo), CLOCK), running());
    rig.restart(0);
    rig.wait(10_000);
    assert_eq!(rig.resume(&state["room"], "Bo").1["ending"], "time");
}

#[test]
fn play_again_wins_nothing_from_somebody_who_is_gone_hidden_or_on_a_dead_link() {
    for absence in ["gone", "hidden", "dead"] {
        let mut rig = Rig::new();
        let (ada, bo, room) = rig.start_match(Some(10));
        rig.play([ada, bo], &X_WINS);
        match absence {
            "gone" => rig.disconnect(bo),
            "hidden" => {
                assert_eq!(rig.ask(bo, json!({"type": "hidden", "hidden": true}))["type"], "pong")
            }
            _ => {}
        }
        play_again(&mut rig, ada);
        rig.ask(ada, rig.move_at(ada, [2, 2]));
        rig.wait(7_000);
        if absence == "dead" {
            rig.relay.set_stalled(bo, true, rig.now);
        }
        rig.wait(60_000);
        assert_eq!(fields(rig.state(ada), CLOCK), held(), "{absence}");
        // Ada has moved, so she has seen this game and need not stay.
        rig.disconnect(ada);
        let bo = rig.resume(&room, "Bo").0;
        assert_eq!(fields(rig.state(bo), CLOCK), running(), "{absence}");
    }
}

#[test]
fn the_clock_of_an_agreed_match_waits_until_both_are_in_its_room() {
    let mut rig = Rig::new();
    let (ada, bo, _) = rig.start_match(Some(10));
    rig.play([ada, bo], &X_WINS);
    offer(&mut rig, bo, "offer");
    let next = offer(&mut rig, ada, "offer")["next"].clone();
    let ada = rig.resume(&next, "Ada").0;
    rig.wait(60_000);
    assert_eq!(fields(rig.state(ada), CLOCK), held());
    rig.resume(&next, "Bo");
    assert_eq!(fields(rig.state(ada), CLOCK), running());
}

#[test]
fn an_offer_is_declined_by_the_opponent_or_withdrawn_by_its_maker() {
    let mut rig = Rig::new();
    let (ada, bo, _) = rig.start_match(None);
    rig.play([ada, bo], &X_WINS);
    for (id, kind, stands) in [
        (bo, "decline", true),
        (ada, "withdraw", true),
        (ada, "decline", false),
        (bo, "withdraw", false),
    ] {
        offer(&mut rig, bo, "offer");
        for _ in 0..2 {
            assert_eq!(
                offer(&mut rig, id, kind)["players"]["O"]["offer"].is_string(),
                stands,
                "{kind}"
            );
        }
    }
}

#[test]
fn a_wait_that_was_cancelled_from_another_connection_is_never_paired_or_shown() {
    let mut rig = Rig::new();
    let pair = |name: &str, cancels: &[String]| json!({"type": "pair", "name": name, "token": token(name), "cancels": cancels});
    let first = rig.open(pair("Ada", &[])).0;
    assert_eq!(
        rig.open(json!({"type": "lobby", "except": [token("Ada")]})).1["waiting"],
        json!([])
    );
    let (second, state) = rig.open(pair("Ada2", &[token("Ada")]));
    assert_eq!(state["phase"], "waiting");
    rig.relay.set_stalled(first, true, rig.now);
    rig.relay.set_stalled(first, false, rig.now);
    rig.open(pair("Bo", &[]));
    assert_eq!([first, second].map(|id| &rig.state(id)["phase"]), ["waiting", "playing"]);
}

#[test]
fn a_full_relay_refuses_an_agreed_match_and_keeps_the_connection() {
    let mut rig = Rig::with(|config| config.limits.stored_rooms = 1);
    let (ada, bo, _) = rig.start_match(None);
    rig.play([ada, bo], &X_WINS);
    offer(&mut rig, bo, "offer");
    assert_eq!(offer(&mut rig, ada, "offer")["code"], "relay_full");
    assert_eq!(play_again(&mut rig, ada)["game"], 2);
}
