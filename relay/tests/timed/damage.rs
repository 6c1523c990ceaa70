//! A game that cannot be read harms nothing else in its tournament.

use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS, fields};

#[test]
fn the_host_can_still_end_remove_finish_and_download() {
    let mut rig = Rig::new();
    let names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"];
    let (host, code, ids) = rig.host(names);
    rig.start(host);
    rig.play([ids[0], ids[1]], &X_WINS);
    rig.play([ids[2], ids[3]], &X_WINS);
    let slow = rig.state(ids[4])["room"].clone();
    assert!(rig.relay.tamper("UPDATE rooms SET game = 'X55' WHERE x_name != 'Cy'"));
    rig.restart(0);
    let (host, seen) = rig.resume(&code, "host");
    assert_eq!(seen["boards"].as_array().map(Vec::len), Some(3));
    assert_eq!(rig.ask(host, json!({"type": "pause", "paused": true}))["paused"], true);
    assert_eq!(rig.ask(host, json!({"type": "end_game", "room": slow}))["games_under_way"], 2);
    assert_eq!(rig.ask(host, json!({"type": "remove", "id": 7}))["games_under_way"], 1);
    assert_eq!(fields(&rig.order(host, "finish"), "phase games_under_way"), json!(["finished", 0]));
    rig.restart(0);
    let host = rig.resume(&code, "host").0;
    let page = rig.order(host, "games");
    let games =
        page["games"].as_array().unwrap().iter().map(|it| fields(it, "result moves damaged"));
    let expected =
        json!([["X", [], true], ["X", X_WINS, null], ["tie", [], true], ["O", [], true]]);
    assert_eq!(Value::from_iter(games), expected);
}

#[test]
fn a_result_that_cannot_be_read_counts_for_nothing_and_the_rest_still_do() {
    let mut rig = Rig::new();
    let (host, code, ids) = rig.host(["Ada", "Bo", "Cy", "Di"]);
    rig.start(host);
    rig.play([ids[0], ids[1]], &X_WINS);
    rig.play([ids[2], ids[3]], &X_WINS);
    rig.order(host, "finish");
    assert!(rig.relay.tamper("UPDATE games SET result = 'zz' WHERE x_entrant = 1"));
    rig.restart(0);
    let seen = rig.resume(&code, "host").1;
    let points = seen["standings"].as_array().unwrap().iter().map(|it| &it["points"]);
    assert_eq!(Vec::from_iter(points), [2, 0, 0, 0]);
}
