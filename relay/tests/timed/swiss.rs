//! A Swiss, as its host and its entrants see it.

use std::time::Duration;

use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS, fields, token};

fn swiss(games_each: u32) -> Value {
    json!({"format": "swiss", "games_each": games_each})
}

#[test]
fn everybody_plays_in_step_until_the_last_game_whatever_the_time() {
    let mut rig = Rig::new();
    let (host, _, [ada, bo, cy, di]) = rig.host_with(swiss(2), ["Ada", "Bo", "Cy", "Di"]);
    assert_eq!(
        fields(rig.tournament(host), "format games_each games_begun"),
        json!(["swiss", 2, 0])
    );
    rig.start(host);
    rig.play([ada, bo], &X_WINS);
    rig.all_ready([ada, bo]);
    for point in X_WINS {
        rig.wait(9_000);
        assert_eq!(fields(rig.tournament(ada), "games_begun games_under_way"), json!([1, 1]));
        assert_eq!(rig.tournament(ada)["boards"][0]["moves"], rig.state(cy)["moves"]);
        rig.play([cy, di], &[point]);
    }
    rig.wait(14_000);
    rig.all_ready([cy, di]);
    rig.wait(5_000);
    assert_eq!(rig.state(ada)["room"], rig.state(cy)["room"], "the winners meet");
    for pair in [[ada, cy], [bo, di]] {
        rig.play(pair, &X_WINS);
    }
    rig.wait(1_000);
    assert_eq!(fields(rig.tournament(host), "phase games_begun"), json!(["finished", 2]));
    assert_eq!(
        fields(&rig.tournament(host)["standings"][0], "points opponents_points"),
        json!([4, 4])
    );
}

#[test]
fn a_format_or_a_number_of_games_that_there_is_not_is_refused() {
    for mut host in [swiss(0), swiss(51), json!({"format": "knockout"})] {
        host["type"] = json!("host");
        host["token"] = json!(token("host"));
        assert_eq!(Rig::new().open(host).1["code"], "bad_message");
    }
}

#[test]
fn a_bye_is_a_tie_a_break_is_nothing_and_the_host_ends_a_slow_game_as_a_tie() {
    let mut rig = Rig::new();
    let (host, code, [ada, _, cy, di]) = rig.host_with(swiss(2), ["Ada", "Bo", "Cy", "Di"]);
    rig.order(di, "rest");
    rig.start(host);
    for _ in 0..2 {
        let answer = rig.ask(host, json!({"type": "end_game", "room": rig.state(ada)["room"]}));
        assert_eq!(answer["games_under_way"], 0);
    }
    assert_eq!(fields(rig.state(ada), "phase result"), json!(["ended", null]));
    rig.wait(1_000);
    assert_eq!(rig.you(cy, "after points byes"), json!(["bye", 1, 1]));
    assert_eq!(rig.you(di, "after points missed"), json!(["missing", 0, 1]));
    let before = rig.tournament(host)["standings"][0].clone();
    rig.restart(0);
    assert_eq!(rig.resume(&code, "Ada").1["you"], before);
    assert_eq!(fields(&before, "after points ties"), json!(["stopping", 1, 1]));
    let host = rig.resume(&code, "host").0;
    assert_eq!(
        fields(&rig.order(host, "games")["games"][0], "result stopped"),
        json!(["tie", true])
    );
}

#[test]
fn a_reload_as_the_host_starts_or_a_kill_between_games_costs_nobody_a_game() {
    let mut rig = Rig::new();
    let names = ["Ada", "Bo", "Cy", "Di"];
    let (host, code, [ada, bo, cy, di]) = rig.host_with(swiss(2), names);
    rig.wait(60_000);
    rig.disconnect(di);
    rig.start(host);
    let di = rig.resume(&code, "Di").0;
    rig.wait(1_000);
    for pair in [[ada, bo], [cy, di]] {
        rig.play(pair, &X_WINS);
    }
    rig.restart(600_000);
    let back = names.map(|name| {
        let id = rig.resume(&code, name).0;
        rig.order(id, "ready");
        rig.wait(4_000);
        id
    });
    assert!(back.iter().all(|&id| rig.you(id, "status missed") == json!(["playing", null])));
}

#[test]
fn a_heat_of_a_thousand_begins_a_few_games_at_a_time_and_outlives_a_kill() {
    let mut rig = Rig::new();
    let names: [String; 1_000] = std::array::from_fn(|n| format!("P{n}"));
    let (host, code, _) =
        rig.host_with::<1_000>(swiss(1), std::array::from_fn(|n| names[n].as_str()));
    rig.order(host, "start");
    rig.wait(500);
    let begun = rig.order(host, "start")["games_under_way"].as_u64().unwrap();
    assert!((16..100).contains(&begun), "{begun}");
    rig.ask(host, json!({"type": "remove", "id": 1_000}));
    rig.restart(0);
    let host = rig.resume(&code, "host").0;
    rig.wait(20_000);
    let rows = rig.tournament(host)["standings"].as_array().unwrap();
    assert!(rows.len() == 999 && rows.iter().all(|it| it["wins"] == 1 || it["losses"] == 1));
    assert_eq!(rig.tournament(host)["phase"], "finished");
}

#[test]
fn one_that_everybody_has_left_expires() {
    let mut rig = Rig::with(|config| config.limits.room_lifetime = Duration::from_secs(600));
    let (host, code, _) = rig.host_with(swiss(6), ["Ada", "Bo"]);
    rig.start(host);
    rig.restart(0);
    rig.wait(700_000);
    assert_eq!(rig.resume(&code, "host").1["code"], "no_such_room");
    assert_eq!(rig.relay.stored_rooms(), Some(0));
}
