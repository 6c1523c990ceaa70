//! A tournament as its host runs it.

use std::time::Duration;

use relay::Rate;
use serde_json::json;

use crate::rig::{Rig, X_WINS, fields, token};

#[test]
fn only_the_host_gives_orders_and_may_return_on_another_device() {
    let mut rig = Rig::new();
    let (host, code, [ada]) = rig.host(["Ada"]);
    let (watcher, seen) = rig.open(json!({"type": "watch", "room": code}));
    assert_eq!(fields(&seen, "phase you host entrants"), json!(["lobby", null, false, 1]));
    let stranger = rig.relay.connect(0);
    for id in [ada, watcher, stranger] {
        for kind in ["start", "finish", "games", "pause", "rename", "readmit", "end_game"] {
            let order = json!({"type": kind, "paused": true, "id": 1, "name": "Bo", "room": code});
            assert_eq!(rig.ask(id, order)["code"], "not_host");
        }
    }
    assert_eq!(rig.order(host, "ready")["code"], "not_seated");
    assert_eq!(rig.join(&code, "host").1["code"], "invalid_token");
    assert_eq!(rig.resume(&code, "Cy").1["code"], "no_such_room");
    rig.restart(0);
    assert_eq!(rig.host([]).1, code, "a repeat makes no second tournament");
    let (device, seen) = rig.resume(&code, "host");
    assert_eq!(fields(&seen, "you host ms_left"), json!([null, true, 60_000]));
    assert_eq!(rig.order(device, "start")["phase"], "running");
}

#[test]
fn the_wall_follows_the_leaders_games_and_entrants_get_the_top_ten() {
    let mut rig = Rig::new();
    let names: [String; 30] = std::array::from_fn(|n| format!("P{n}"));
    let (host, _, entrants) = rig.host::<30>(std::array::from_fn(|n| names[n].as_str()));
    rig.order(host, "start");
    rig.wait(100);
    let [.., other, others_opponent, winner, loser] = entrants;
    rig.play([winner, loser], &X_WINS);
    rig.resign(others_opponent);
    rig.all_ready([winner, other]);
    rig.wait(1_000);
    rig.play([winner, other], &[[3, 3]]);
    rig.wait(1_000);
    let wall = rig.tournament(host);
    let lengths = ["standings", "boards"].map(|list| wall[list].as_array().unwrap().len());
    assert_eq!(lengths, [30, 14]);
    let leaders_game = json!([rig.state(winner)["room"], [[3, 3]]]);
    assert_eq!(fields(&wall["boards"][0], "room moves"), leaders_game);
    assert_eq!(rig.tournament(loser)["standings"].as_array().unwrap().len(), 10);
    let open_board = json!({"type": "watch", "room": wall["boards"][0]["room"]});
    assert_eq!(rig.open(open_board).1["moves"], json!([[3, 3]]));
}

#[test]
fn a_removed_entrant_loses_their_game_and_cannot_return() {
    let mut rig = Rig::new();
    let (host, code, [ada, bo]) = rig.host(["Ada", "Bo"]);
    rig.order(host, "start");
    rig.wait(100);
    for id in [2, 2, 99] {
        let answer = rig.ask(host, json!({"type": "remove", "id": id}));
        assert_eq!(answer["entrants"], 1);
        assert_eq!(fields(&answer["standings"][0], "name points"), json!(["Ada", 2]));
    }
    rig.wait(1_000);
    assert_eq!(rig.state(ada)["result"], "X");
    assert_eq!(rig.tournament(bo)["you"]["status"], "removed");
    assert_eq!(rig.order(bo, "ready")["reason"], "removed");
    rig.restart(0);
    assert_eq!(rig.join(&code, "Bo").1["reason"], "removed");
    assert_eq!(rig.resume(&code, "Bo").1["reason"], "removed");
}

#[test]
fn the_host_closes_entry_adds_time_finishes_early_and_plays_again() {
    let mut rig = Rig::new();
    let (host, code, players) = rig.host(["Ada", "Bo"]);
    rig.order(host, "start");
    rig.wait(2_000);
    assert_eq!(rig.ask(host, json!({"type": "entry", "open": false}))["entry_open"], false);
    assert_eq!(rig.join(&code, "Cy").1["reason"], "entry_closed");
    for seconds in [90, 90, 70] {
        assert_eq!(rig.ask(host, json!({"type": "length", "seconds": seconds}))["ms_left"], 88_000);
    }
    rig.play(players, &X_WINS);
    rig.all_ready(players);
    rig.wait(100);
    for _ in 0..2 {
        assert_eq!(fields(&rig.order(host, "finish"), "phase ms_left"), json!(["finished", 0]));
    }
    rig.wait(20_000);
    assert_eq!(fields(rig.state(players[0]), "phase result"), json!(["ended", null]));

    rig.restart(0);
    let host = rig.resume(&code, "host").0;
    let page = rig.ask(host, json!({"type": "games", "from": 0}));
    assert_eq!(page["total"], 1);
    assert_eq!(fields(&page["games"][0], "moves result ending"), json!([X_WINS, "X", null]));
    assert_eq!(page["games"][0]["players"]["O"], json!({"id": 2, "name": "Bo", "bot": false}));
    for _ in 0..2 {
        let lobby = rig.ask(host, json!({"type": "again", "round": 1}));
        assert_eq!(
            fields(&lobby, "phase round ms_left entry_open"),
            json!(["lobby", 2, 60_000, true])
        );
    }
    rig.restart(0);
    assert_eq!(fields(&rig.resume(&code, "Ada").1["you"], "status points"), json!(["waiting", 0]));
}

#[test]
fn entrants_watchers_and_tournaments_are_limited() {
    let mut rig = Rig::with(|config| {
        config.limits.entrants = 2;
        config.limits.watchers = 1;
        config.limits.new_tournaments = Rate { burst: 1, interval: Duration::from_secs(60) };
    });
    let (_, code, _) = rig.host(["Ada", "Bo"]);
    let refusal = rig.join(&code, "Cy").1;
    assert_eq!(fields(&refusal, "code reason"), json!(["room_full", "tournament_full"]));
    assert_eq!(rig.join(&code, "Bo").1["you"]["id"], 2);
    let watch = json!({"type": "watch", "room": code});
    assert_eq!(rig.open(watch.clone()).1["type"], "tournament");
    assert_eq!(rig.open(watch).1["code"], "room_full");
    let refusal = rig.open(json!({"type": "host", "token": token("other")})).1;
    assert_eq!(fields(&refusal, "code retry_ms"), json!(["rate_limited", 60_000]));
    assert!(relay::Limits::default().entrants >= 500);
}

#[test]
fn every_one_of_500_entrants_has_the_latest_within_a_second() {
    let mut rig = Rig::new();
    let names: [String; 500] = std::array::from_fn(|n| format!("P{n}"));
    let (host, _, entrants) = rig.host::<500>(std::array::from_fn(|n| names[n].as_str()));
    rig.order(host, "start");
    for seconds in 61..69 {
        rig.wait(seconds * 37 % 200);
        rig.ask(host, json!({"type": "length", "seconds": seconds}));
        rig.wait(999);
        assert!(entrants.iter().all(|&id| rig.tournament(id)["seconds"] == seconds));
    }
    assert!(entrants.iter().all(|&id| rig.state(id)["phase"] == "playing"));
}

#[test]
fn a_pause_stops_every_clock_and_all_pairing_and_outlives_a_kill() {
    let mut rig = Rig::new();
    let (host, code, [ada, bo]) = rig.host(["Ada", "Bo"]);
    rig.start(host);
    assert_eq!(rig.ask(host, json!({"type": "pause", "paused": true}))["paused"], true);
    rig.play([ada, bo], &X_WINS[..1]);
    rig.wait(100_000);
    rig.restart(0);
    let [host, ada, _] = ["host", "Ada", "Bo"].map(|name| rig.resume(&code, name).0);
    let late = ["Cy", "Di"].map(|name| rig.join(&code, name).0);
    rig.wait(100_000);
    assert_eq!(fields(rig.state(ada), "phase clock_held"), json!(["playing", true]));
    assert_eq!(
        fields(rig.tournament(late[0]), "paused ms_left games_under_way"),
        json!([true, 59_000, 1])
    );
    rig.ask(host, json!({"type": "pause", "paused": false}));
    rig.wait(9_900);
    assert_eq!([ada, late[0]].map(|id| rig.state(id)["phase"] == "playing"), [true; 2]);
    rig.wait(200);
    assert_eq!(fields(rig.state(ada), "result ending"), json!(["X", "time"]));
}

#[test]
fn a_new_name_is_in_the_standings_every_game_and_the_download() {
    let mut rig = Rig::new();
    let (host, code, players @ [ada, bo]) = rig.host(["Ada", "Rude"]);
    rig.start(host);
    rig.play(players, &X_WINS);
    let first = rig.state(ada)["room"].clone();
    rig.all_ready(players);
    rig.wait(1_000);
    let rename = |name| json!({"type": "rename", "id": 2, "name": name});
    assert_eq!(
        fields(&rig.ask(host, rename("An Otter")), "code suggestion"),
        json!(["invalid_name", "AnOtter"])
    );
    assert_eq!(rig.ask(host, rename("Ada"))["standings"][1]["namesake"], 2);
    assert_eq!(
        fields(&rig.ask(host, rename("Otter"))["standings"][0], "name namesake"),
        json!(["Ada", null])
    );
    rig.wait(1_000);
    assert_eq!(rig.state(ada)["players"]["X"]["name"], "Otter");
    assert_eq!(rig.you(bo, "name"), json!(["Otter"]));
    rig.restart(0);
    assert_eq!(
        rig.open(json!({"type": "watch", "room": first})).1["players"]["O"]["name"],
        "Otter"
    );
    assert_eq!(rig.join(&code, "Rude").1["you"]["name"], "Otter");
    let host = rig.resume(&code, "host").0;
    assert_eq!(rig.order(host, "games")["games"][0]["players"]["O"]["name"], "Otter");
}

#[test]
fn with_nicknames_nobody_chooses_their_name() {
    let mut rig = Rig::new();
    let bad = json!({"type": "host", "token": token("other"), "nicknames": ["Sea Lion"]});
    assert_eq!(rig.open(bad).1["code"], "invalid_name");
    let (_, code, _) = rig.host_with(json!({"nicknames": ["Otter", "Panda"]}), ["Rude", "Ruder"]);
    rig.restart(0);
    let seen = rig.join(&code, "Rudest").1;
    let names = Vec::from_iter(seen["standings"].as_array().unwrap().iter().map(|it| &it["name"]));
    assert_eq!(
        json!([names, seen["generated_names"]]),
        json!([["Otter1", "Panda2", "Otter3"], true])
    );
}

#[test]
fn a_removal_frees_a_place_and_can_be_undone_while_there_is_one() {
    let mut rig = Rig::with(|config| config.limits.entrants = 2);
    let (host, code, players @ [ada, _]) = rig.host(["Ada", "Bo"]);
    rig.start(host);
    rig.play(players, &X_WINS);
    let order = |kind, id| json!({"type": kind, "id": id});
    assert_eq!(
        rig.ask(host, order("remove", 1))["removed"],
        json!([{"id": 1, "name": "Ada", "bot": false}])
    );
    assert_eq!(rig.join(&code, "Cy").1["you"]["id"], 3);
    assert_eq!(rig.ask(host, order("readmit", 1))["reason"], "tournament_full");
    rig.ask(host, order("remove", 3));
    for id in [1, 1, 2, 99] {
        assert_eq!(rig.ask(host, order("readmit", id))["entrants"], 2);
    }
    rig.wait(1_000);
    assert_eq!(rig.you(ada, "status points rank"), json!(["waiting", 2, 1]));
    assert_eq!(rig.resume(&code, "Ada").1["type"], "tournament");
}

#[test]
fn games_are_listed_in_the_order_that_they_ended_before_and_after_a_kill() {
    let mut rig = Rig::new();
    let (host, code, ids) = rig.host(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]);
    rig.start(host);
    for id in [ids[4], ids[0], ids[2]] {
        rig.resign(id);
    }
    let before = rig.order(host, "games");
    assert_eq!(
        [0, 1, 2].map(|at| &before["games"][at]["players"]["X"]["name"]),
        ["Ed", "Ada", "Cy"]
    );
    rig.restart(0);
    let [host, bo] = ["host", "Bo"].map(|name| rig.resume(&code, name).0);
    assert_eq!(rig.order(host, "games"), before);
    let own = rig.ask(bo, json!({"type": "games", "own": true}));
    assert_eq!(fields(&own, "total games"), json!([1, [before["games"][1]]]));
}
