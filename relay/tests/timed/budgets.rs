//! What a tournament may cost the relay.

use std::time::Duration;

use relay::Rate;
use serde_json::json;

use crate::rig::{Rig, fields};

/// Has two entrants play so many games.
fn play_games(rig: &mut Rig, players: [u64; 2], count: usize) {
    for _ in 0..count {
        rig.all_ready(players);
        rig.wait(100);
        assert_eq!(rig.resign(players[0])["ending"], "resigned");
    }
}

#[test]
fn games_are_charged_to_an_address_and_everybody_is_told_when_that_holds_them_up() {
    let rate = Rate { burst: 2, interval: Duration::from_secs(20) };
    let mut rig = Rig::with(|config| config.limits.tournament_games = rate);
    let (host, _, players) = rig.host(["Ada", "Bo"]);
    rig.order(host, "start");
    play_games(&mut rig, players, 2);
    rig.all_ready(players);
    rig.wait(19_000);
    assert_eq!(
        fields(rig.tournament(host), "games_under_way held_by"),
        json!([0, "games_from_address"])
    );
    rig.wait(7_000);
    assert_eq!(fields(rig.tournament(players[0]), "games_under_way held_by"), json!([1, null]));
}

#[test]
fn a_full_relay_is_reported() {
    let mut rig = Rig::with(|config| config.limits.stored_rooms = 40);
    let (host, _, players) = rig.host(["Ada", "Bo"]);
    rig.order(host, "start");
    play_games(&mut rig, players, 40);
    rig.all_ready(players);
    rig.wait(1_000);
    assert_eq!(
        fields(rig.tournament(host), "games_under_way held_by"),
        json!([0, "too_many_rooms"])
    );
}

#[test]
fn a_large_tournament_is_not_read_again_at_each_visit_and_expires_a_little_at_a_time() {
    let mut rig = Rig::with(|config| {
        config.limits.room_lifetime = Duration::from_secs(600);
        config.limits.club_lifetime = config.limits.room_lifetime;
    });
    let (host, code, players) = rig.host(["Ada", "Bo"]);
    rig.order(host, "start");
    play_games(&mut rig, players, 500);
    rig.order(host, "finish");
    [host, players[0], players[1]].into_iter().for_each(|id| rig.disconnect(id));
    rig.wait(2_000);
    // Reading them again would now fail.
    assert!(rig.relay.tamper("UPDATE games SET result = 'unreadable'"));
    assert_eq!(rig.join(&code, "Cy").1["reason"], "tournament_over");
    let mut stored = 500;
    while stored > 0 {
        rig.wait(if stored == 500 && rig.now < 600_000 { 1_000 } else { 10 });
        let before = std::mem::replace(&mut stored, rig.relay.stored_rooms().unwrap());
        assert!(before - stored <= 32 && rig.now < 700_000);
    }
    assert_eq!(rig.join(&code, "Cy").1["code"], "no_such_room");
}
