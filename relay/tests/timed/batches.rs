//! Requests that share a flush each see what the earlier ones did, and fail together.

use std::time::Duration;

use relay::Rate;
use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS, fields, token};

const AN_HOUR: Duration = Duration::from_secs(3_600);

fn opening(kind: &str, name: &str) -> Value {
    json!({"type": kind, "name": name, "token": token(name)})
}

fn join(room: &Value, name: &str) -> Value {
    json!({"type": "join", "room": room, "name": name, "token": token(name)})
}

#[test]
fn of_two_guests_one_gets_the_seat() {
    let mut rig = Rig::new();
    let room = &rig.open(opening("create", "Ada")).1["room"];
    let [bo, cy] = rig.open_together([join(room, "Bo"), join(room, "Cy")]);
    assert_eq!(bo["you"], "O");
    assert_eq!(cy["code"], "room_full");
}

#[test]
fn a_waiter_is_paired_only_once() {
    let mut rig = Rig::new();
    let states = rig.open_together(["Ada", "Bo", "Cy", "Di"].map(|name| opening("pair", name)));
    let [ada, bo, cy, di] = states.map(|state| state["room"].clone());
    assert!(ada == bo && cy == di && ada != cy);
    assert_eq!(rig.relay.stored_rooms(), Some(2));
}

#[test]
fn a_waiter_who_leaves_while_being_called_is_shown_to_nobody() {
    let mut rig = Rig::new();
    let (ada, _) = rig.open(opening("pair", "Ada"));
    let bo = rig.relay.connect(0);
    let mut as_x = opening("pair", "Bo");
    as_x["seat"] = json!("X");
    rig.ask_together([(bo, as_x), (ada, json!({"type": "replay", "answer": "Fun Times"}))]);
    assert_eq!([ada, bo].map(|id| rig.state(id)["phase"].clone()), ["ended", "waiting"]);
}

#[test]
fn an_opening_and_its_repeat_get_one_place() {
    let mut rig = Rig::new();
    let (_, tournament, _) = rig.host([]);
    for first in [opening("create", "Ada"), opening("host", "Bo"), join(&tournament, "Cy")] {
        let [one, other] = rig.open_together([first.clone(), first]);
        assert_ne!(one["type"], "error");
        assert_eq!(fields(&one, "room you"), fields(&other, "room you"));
    }
}

#[test]
fn entrants_get_their_own_numbers_until_the_host_closes_the_entry() {
    let mut rig = Rig::new();
    let (host, code, _) = rig.host([]);
    let [ada, bo, cy] = [(); 3].map(|()| rig.relay.connect(0));
    let [ada, bo, _, cy] = rig.ask_together([
        (ada, join(&code, "Ada")),
        (bo, join(&code, "Bo")),
        (host, json!({"type": "entry", "open": false})),
        (cy, join(&code, "Cy")),
    ]);
    assert_eq!([&ada["you"]["id"], &bo["you"]["id"]], [1, 2]);
    assert_eq!(cy["reason"], "entry_closed");
}

#[test]
fn a_winning_move_just_before_the_finish_counts() {
    let mut rig = Rig::new();
    let (host, _, players) = rig.host(["Ada", "Bo"]);
    rig.start(host);
    rig.play(players, &X_WINS[..4]);
    let x = players.into_iter().find(|&id| rig.state(id)["you"] == "X").unwrap();
    let winning = rig.move_at(x, X_WINS[4]);
    let [_, finished] = rig.ask_together([(x, winning), (host, json!({"type": "finish"}))]);
    assert_eq!(finished["standings"][0]["points"], 2);
    assert_eq!(fields(rig.state(x), "result called_off"), json!(["X", null]));
}

#[test]
fn an_allowance_counts_its_own_batch_and_gets_a_failed_one_back() {
    let mut rig =
        Rig::with(|config| config.limits.new_rooms = Rate { burst: 2, interval: AN_HOUR });
    let creates = ["Ada", "Bo", "Cy"].map(|name| opening("create", name));
    rig.relay.fail_writes(true);
    let codes = rig.open_together(creates.clone()).map(|answer| answer["code"].clone());
    assert_eq!(codes, ["storage_failed"; 3]);
    rig.relay.fail_writes(false);
    let kinds = rig.open_together(creates).map(|answer| answer["type"].clone());
    assert_eq!(kinds, ["state", "state", "error"]);
}

#[test]
fn a_new_match_that_cannot_be_stored_spends_no_allowance() {
    let mut rig =
        Rig::with(|config| config.limits.new_rooms = Rate { burst: 2, interval: AN_HOUR });
    let (ada, bo, _) = rig.start_match(None);
    rig.ask(ada, json!({"type": "replay", "answer": "Fun Times"}));
    let offer = json!({"type": "offer", "game": 1, "variant": "ultimate"});
    rig.ask(ada, offer.clone());
    rig.relay.fail_writes(true);
    assert_eq!(rig.ask(bo, offer.clone())["code"], "storage_failed");
    rig.relay.fail_writes(false);
    assert!(rig.ask(bo, offer)["next"].is_string());
}

#[test]
fn a_failed_pairing_leaves_the_waiter_waiting_and_a_return_still_works() {
    let mut rig = Rig::new();
    let (_, _, room) = rig.start_match(None);
    let (cy, _) = rig.open(opening("pair", "Cy"));
    let resume = json!({"type": "resume", "room": room, "token": token("Ada")});
    rig.relay.fail_writes(true);
    let [di, ada] = rig.open_together([opening("pair", "Di"), resume]);
    assert_eq!(di["code"], "storage_failed");
    assert_eq!(ada["you"], "X");
    assert_eq!(rig.count(cy), 1);
    rig.relay.fail_writes(false);
    assert_eq!(rig.open(opening("pair", "Ed")).1["room"], rig.state(cy)["room"]);
}

#[test]
fn a_slow_disk_costs_nobody_a_game_on_time() {
    let mut rig = Rig::new();
    let (ada, bo, _) = rig.start_match(Some(10));
    rig.relay.set_flush_time(300);
    rig.play([ada, bo], &X_WINS[..1]);
    // Bo gets that move after its flush, and takes all his time. His own waits behind four more.
    rig.wait(300 + 9_999 + 1_200);
    let answer = rig.ask(bo, rig.move_at(bo, X_WINS[1]));
    assert_eq!(fields(&answer, "phase ms_left"), json!(["playing", 10_000]));
    rig.wait(300 + 10_000 + 1_200);
    assert_eq!(fields(rig.state(ada), "result ending"), json!(["O", "time"]));
}

#[test]
fn one_slow_flush_is_allowed_for_although_the_next_is_quick() {
    let mut rig = Rig::new();
    let (ada, _, _) = rig.start_match(Some(10));
    rig.wait(9_800);
    rig.relay.set_flush_time(300);
    rig.open(opening("create", "Cy"));
    rig.relay.set_flush_time(0);
    rig.wait(300);
    rig.open(opening("create", "Di"));
    rig.wait(20);
    assert_eq!(rig.ask(ada, rig.move_at(ada, X_WINS[0]))["phase"], "playing");
}

#[test]
fn a_repeat_is_answered_although_its_batch_begins_the_next_game() {
    let mut rig = Rig::new();
    let (host, _, players @ [ada, _]) = rig.host(["Ada", "Bo"]);
    rig.start(host);
    let first = rig.resign(ada)["room"].clone();
    let repeat = json!({"type": "resign", "room": first, "game": 1}).to_string();
    rig.all_ready(players);
    // Time moves on only with a repeat, so every tick shares its batch with one.
    while rig.state(ada)["room"] == first {
        let before = rig.states_of(ada, &first);
        rig.now += 100;
        rig.relay.receive(ada, &repeat, rig.now);
        rig.collect();
        assert_eq!(rig.states_of(ada, &first), before + 1);
    }
}

#[test]
fn a_guest_keeps_the_seat_of_a_batch_in_which_the_waiter_leaves() {
    let mut rig = Rig::new();
    let (ada, waiting) = rig.open(opening("pair", "Ada"));
    let (bo, _) = rig.open(json!({"type": "watch", "room": waiting["room"]}));
    rig.relay
        .receive_together(&[(bo, Some(&join(&waiting["room"], "Bo").to_string())), (ada, None)], 0);
    rig.collect();
    assert_eq!(rig.latest(bo, "error"), &Value::Null);
    assert_eq!(rig.state(bo)["you"], "O");
}

#[test]
fn a_waiter_can_leave_in_a_batch_that_fails() {
    let mut rig = Rig::new();
    let (ada, _) = rig.open(opening("pair", "Ada"));
    let bo = rig.relay.connect(0);
    rig.relay.fail_writes(true);
    let leave = json!({"type": "replay", "answer": "Fun Times"});
    let [_, left] = rig.ask_together([(bo, opening("create", "Bo")), (ada, leave)]);
    assert_eq!(left["phase"], "ended");
}
