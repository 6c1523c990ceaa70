//! What counts as activity, and what a wrong date does.

use std::time::Duration;

use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS};

const MINUTE: u64 = 60_000;
const YEAR: i64 = 365 * 24 * 60 * 60_000;

fn short_lived() -> Rig {
    Rig::with(|config| {
        config.limits.room_lifetime = Duration::from_millis(10 * MINUTE);
        config.limits.club_lifetime = config.limits.room_lifetime;
    })
}

/// Whether a room exists, asked in a way that does not renew it.
fn exists(rig: &mut Rig, room: &Value) -> bool {
    rig.join(room, "Stranger").1["code"] != "no_such_room"
}

fn idle_room(rig: &mut Rig) -> Value {
    let (ada, bo, room) = rig.start_match(None);
    [ada, bo].into_iter().for_each(|id| rig.disconnect(id));
    rig.wait(2_000);
    room
}

#[test]
fn a_date_that_is_briefly_a_year_ahead_deletes_nothing() {
    for at_start in [false, true] {
        let mut rig = Rig::new();
        let room = idle_room(&mut rig);
        rig.relay.set_clock_error(YEAR);
        if at_start {
            rig.restart(0);
        }
        rig.wait(3_000);
        rig.relay.set_clock_error(0);
        rig.wait(20 * MINUTE);
        assert!(exists(&mut rig, &room));
    }
}

#[test]
fn a_date_that_holds_for_ten_minutes_is_believed() {
    let mut rig = Rig::new();
    let room = idle_room(&mut rig);
    rig.restart(YEAR.unsigned_abs());
    rig.wait(9 * MINUTE);
    assert!(exists(&mut rig, &room));
    rig.wait(2 * MINUTE);
    assert!(!exists(&mut rig, &room));
}

#[test]
fn a_room_made_while_the_date_was_behind_gets_its_whole_lifetime() {
    let mut rig = Rig::new();
    rig.wait(2_000);
    rig.relay.set_clock_error(-YEAR);
    let room = idle_room(&mut rig);
    rig.relay.set_clock_error(0);
    rig.wait(20 * MINUTE);
    assert!(exists(&mut rig, &room));
}

#[test]
fn having_been_connected_counts_after_a_crash() {
    let mut rig = short_lived();
    let (_, _, room) = rig.start_match(None);
    rig.wait(25 * MINUTE);
    rig.restart(0);
    rig.wait(10 * MINUTE);
    assert!(exists(&mut rig, &room));
    rig.wait(MINUTE);
    assert!(!exists(&mut rig, &room));
}

#[test]
fn a_tournament_expires_like_a_room_and_its_games_go_with_it() {
    let mut rig = short_lived();
    let (host, code, players) = rig.host(["Ada", "Bo"]);
    rig.order(host, "start");
    rig.wait(100);
    rig.play(players, &X_WINS);
    let game = rig.state(players[0])["room"].clone();
    players.into_iter().for_each(|id| rig.disconnect(id));
    rig.wait(25 * MINUTE);
    assert_eq!(rig.ask(host, json!({"type": "games"}))["total"], 1);
    rig.restart(0);
    rig.wait(10 * MINUTE);
    assert!(exists(&mut rig, &code) && exists(&mut rig, &game));
    rig.wait(MINUTE);
    assert!(!exists(&mut rig, &code) && !exists(&mut rig, &game));
}
