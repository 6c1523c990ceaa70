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
        for kind in ["start", "finish", "games"] {
            assert_eq!(rig.order(id, kind)["code"], "not_host");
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
fn a_released_client_is_told_to_update() {
    let mut rig = Rig::new();
    let (host, code, _) = rig.host(["Ada"]);
    let old = rig.relay.connect(0);
    for (kind, name) in [("join", "Bo"), ("resume", "Ada"), ("watch", "Bo"), ("host", "Bo")] {
        let opening = json!({"type": kind, "room": code, "name": name, "token": token(name)});
        assert_eq!(rig.ask(old, opening)["code"], "needs_newer_client", "{kind}");
    }
    assert_eq!(rig.order(host, "start")["entrants"], 1);
}

#[test]
fn the_wall_follows_the_leaders_games_and_entrants_get_the_top_ten() {
    let mut rig = Rig::new();
    let names: [String; 30] = std::array::from_fn(|n| format!("P{n}"));
    let (host, _, entrants) = rig.host::<30>(std::array::from_fn(|n| names[n].as_str()));
    rig.order(host, "start");
    rig.wait(100);
    let [.., other, _, winner, loser] = entrants;
    rig.play([winner, loser], &X_WINS);
    rig.ask(other, json!({"type": "resign", "room": rig.state(other)["room"], "game": 1}));
    rig.all_ready([winner, other]);
    rig.wait(1_000);
    rig.play([winner, other], &[[3, 3]]);
    rig.wait(1_000);
    let wall = rig.tournament(host);
    let lengths = ["standings", "boards"].map(|list| wall[list].as_array().unwrap().len());
    assert_eq!(lengths, [30, 12]);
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
        assert_eq!(fields(&lobby, "phase round ms_left"), json!(["lobby", 2, 90_000]));
    }
    rig.restart(0);
    assert_eq!(fields(&rig.resume(&code, "Ada").1["you"], "status points"), json!(["waiting", 0]));
}

#[test]
fn entrants_watchers_and_tournaments_are_limited() {
    let mut rig = Rig::with(|config| {
        (config.limits.entrants, config.limits.watchers) = (2, 1);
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
