//! Connections that fail, players who vanish and players who take their time.

use std::io::Read;
use std::net::TcpStream;
use std::time::Duration;

use relay::Config;
use serde_json::json;

use crate::support::{self, Program, Proxy, RawClient, Server, stats};

const LOST: &str = "The connection is lost. Trying to get it back.";

/// `player2`, and Ada at her first move behind a proxy that can be cut.
fn match_by_proxy() -> (Program, u16, Proxy, Program) {
    let (mut host, port) = support::player2();
    let proxy = Proxy::to(port);
    let ada = support::player1(proxy.port());
    host.expect("It is Ada's turn.");
    (host, port, proxy, ada)
}

#[test]
fn a_move_made_while_offline_arrives_once_the_connection_is_back() {
    let (mut host, port, proxy, mut ada) = match_by_proxy();
    ada.types("2\n").expect("Column: ");
    proxy.cut();
    host.expect("Ada is away.");
    ada.expect(&format!("{LOST}\nColumn: "));
    ada.types("3\n").expect("\n");

    proxy.route_to(port);
    ada.expect("The connection is back.\nYou played row 2, column 3.");
    host.expect("Ada is back.\nAda played row 2, column 3.");
}

#[test]
fn a_player_who_comes_back_is_shown_every_move_they_missed() {
    let relay = Server::relay();
    let proxy = Proxy::to(relay.port);
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
    let mut ada = Program::start(&format!("join http://127.0.0.1:{}/#room={room}", proxy.port()));
    ada.types("Ada\n2 1\n2 2\n");
    bo.plays(&[[1, 1], [1, 2]]);
    ada.expect("You played row 2, column 2.");
    proxy.cut();
    bo.until(|state| state["players"]["O"]["online"] == false);
    bo.send(json!({"type": "move", "game": 1, "turn": 4, "row": 1, "col": 3}));
    bo.send(json!({"type": "replay", "game": 1, "answer": "Play Again"}));
    bo.plays(&[[3, 3]]);
    bo.until(|state| state["to_move"] == "O");

    proxy.route_to(relay.port);
    for line in ["1 X X X", "Bo wins.", "Game 2 has begun.", "3 . . X", "It is your turn."] {
        ada.expect(line);
    }
}

#[test]
fn a_player_who_is_away_at_the_end_can_still_collect_the_result() {
    let (mut host, port, proxy, mut ada) = match_by_proxy();
    ada.types("2 2\n").expect("It is player2's turn.");
    host.expect("Row: ");
    proxy.cut();
    host.expect("Ada is away. Wait, or type quit to stop.\nRow: ");
    host.types("quit\n").expect("Ties: 0");

    proxy.route_to(port);
    ada.expect("player2 said Fun Times.");
    host.exits(0);
}

#[test]
fn those_who_stay_gone_need_not_be_waited_for() {
    let (mut host, _, proxy, mut ada) = match_by_proxy();
    proxy.cut();
    ada.expect(LOST);
    ada.expect("The host is still gone. Keep waiting? (y/n) ");
    ada.types("y\n").expect("Row: ");
    ada.types("quit\n").expect("The host could not be told that you have left.");
    host.expect("Your opponent is still away. Keep waiting? (y/n) ");
    host.types("n\n");

    ada.ends_with(&stats("Ada", "nobody yet", [1, 0, 0, 0]));
    host.ends_with(&stats("player2", "nobody yet", [1, 0, 0, 0]));
}

#[test]
fn a_script_stays_in_step_through_a_long_outage() {
    let (mut host, port, proxy, mut ada) = match_by_proxy();
    proxy.cut();
    ada.expect(LOST);
    ada.types("1 1\n1 2\n1 3\nn\n");
    host.expect("Keep waiting? (y/n) ");
    proxy.route_to(port);
    host.expect("Ada played row 1, column 1.");
    host.types("2 1\n2 2\n");
    let output = ada.ends_with(&stats("Ada", "Ada", [1, 1, 0, 0]));
    assert!(!output.contains("Keep waiting?"), "{output}");
}

#[test]
fn a_host_that_has_forgotten_the_match_ends_it() {
    let (_host, _, proxy, mut ada) = match_by_proxy();
    let (_restarted, port) = support::player2();
    proxy.route_to(port);
    ada.expect(&stats("Ada", "nobody yet", [1, 0, 0, 0]));
    ada.expect("There is no such room.");
    ada.exits(1);
}

#[test]
fn a_long_think_at_a_prompt_keeps_the_connection() {
    let mut config = Config::default();
    config.limits.ping_after = Duration::from_millis(200);
    config.limits.drop_after = Duration::from_secs(2);
    config.limits.header_timeout = 2 * config.limits.drop_after;
    let relay = Server::relay_with(config);
    // Lasts until the relay has hung up on a silent caller, which takes twice `drop_after`.
    let think = || TcpStream::connect(("127.0.0.1", relay.port))?.read_to_end(&mut Vec::new());

    let mut ada = Program::start(&format!("player1 --host 127.0.0.1:{}", relay.port));
    ada.expect("Name: ");
    think().unwrap();
    ada.types("Ada\n").expect("Waiting for player 2.");
    let (_, room) = RawClient::open(relay.port, json!({"type": "pair"}));
    ada.expect("Row: ");
    think().unwrap();
    let (mut bo, _) = RawClient::open(relay.port, json!({"type": "resume", "room": room}));
    ada.types("2 2\n");
    bo.plays(&[[1, 1]]);

    let output = ada.types("quit\n").ends_with(&stats("Ada", "Bo", [1, 0, 0, 0]));
    assert!(!output.contains(LOST), "{output}");
}
