//! `examples/bot.rs` against the real relay. It is compiled in as a module, so that these tests run
//! its current source whichever targets Cargo was asked to build.

#[path = "../../../examples/bot.rs"]
#[expect(dead_code, reason = "its `main` only reads the arguments")]
mod example;

use std::sync::mpsc;
use std::thread;

use serde_json::json;

use crate::support::{self, DEADLINE, Proxy, RawClient, Server};

/// Starts the bot. The function that comes back waits for its summary, or its error.
fn bot(port: u16, room: &str) -> impl Fn() -> String + use<> {
    let link = support::link(port, room);
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(example::play(&link, "Pip")));
    move || result.recv_timeout(DEADLINE).unwrap().unwrap_or_else(|error| error.to_string())
}

#[test]
fn it_plays_ten_games_of_each_kind() {
    for variant in ["classic", "vanishing", "ultimate"] {
        let mut config = relay::Config::default();
        config.limits.lift_rate_limits();
        let relay = Server::relay_with(config);
        let room = json!({"type": "create", "variant": variant, "seat": "O"});
        let (mut bo, room) = RawClient::open(relay.port, room);
        let pip = bot(relay.port, &room);
        (1..=10).for_each(|game| assert_eq!(bo.plays_out()["game"], game));
        let x = &bo.until(|state| state["phase"] == "ended")["players"]["X"];
        assert_eq!(x["bot"], true);
        assert_eq!(pip(), format!("The match is over, with {} won.", x["wins"]));
    }
}

#[test]
fn it_returns_to_its_seat_after_the_relay_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let data = Some(folder.path().join("relay.db"));
    let config = relay::Config { data, ..Default::default() };
    let (relay, stop) = Server::stoppable_relay(config.clone());
    let proxy = Proxy::to(relay.port);
    let room = json!({"type": "create", "variant": "ultimate"});
    let (mut bo, room) = RawClient::open(relay.port, room);
    let pip = bot(proxy.port(), &room);
    bo.plays(&[[5, 5]]);
    bo.until(|state| state["moves"][1].is_array());

    stop();
    let relay = Server::relay_with(config);
    let resume = json!({"type": "resume", "room": room});
    let (mut bo, _) = RawClient::open(relay.port, resume);
    proxy.route_to(relay.port);
    assert!(bo.plays_out()["result"].is_string());
    bo.send(json!({"type": "replay", "answer": "Fun Times"}));
    assert!(pip().starts_with("The match is over"));
}

#[test]
fn it_plays_a_whole_tournament() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "vanishing", 60);
    let bots = [(); 2].map(|()| bot(relay.port, &code));
    host.runs_tournament(bots.len());
    bots.iter().for_each(|bot| assert!(bot().starts_with("The tournament is over")));
}

#[test]
fn it_gives_the_reason_when_it_gets_no_seat() {
    let relay = Server::relay();
    assert!(bot(relay.port, "K7QM2XAB")().starts_with("There is no such room."));
}
