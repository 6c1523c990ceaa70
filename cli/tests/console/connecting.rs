//! What `player1` does when the other end is not a willing host.

use std::net::TcpListener;

use serde_json::json;
use tokio::net::TcpSocket;

use crate::support::{self, Program, Server};

#[test]
fn a_failed_call_can_be_tried_again_elsewhere() {
    // Bound, so that no other test gets the port, but not listening.
    let nobody = TcpSocket::new_v4().unwrap();
    nobody.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let dead = nobody.local_addr().unwrap().port();
    let failure = format!("Cannot connect to 127.0.0.1 port {dead}: ");
    let mut ada = Program::start(&support::ada_calls(dead));
    ada.expect(&failure);
    assert!(ada.expect("Try again? (y/n) ").contains("nothing is listening"));

    ada.types("y\n\n\n").expect(&format!("Host [127.0.0.1]: \nPort [{dead}]: \n{failure}"));
    let (_host, port) = support::player2();
    ada.types(format!("Y\n\n{port}\n")).expect("You are X, against player2.");
}

#[test]
fn a_host_that_never_answers_is_given_five_seconds() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = silent.local_addr().unwrap().port();
    let mut ada = Program::start(&format!("player1 --host 127.0.0.1:{port}"));
    let output = ada.types("n\n").ends_with("no answer within 5 seconds.\nTry again? (y/n) \n");
    assert!(!output.contains("Name"), "{output}");
}

#[test]
fn a_full_relay_is_a_failed_call_which_fails_a_script() {
    let mut config = relay::Config::default();
    config.limits.connections = 0;
    let relay = Server::relay_with(config);
    let output = Program::start(&support::ada_calls(relay.port)).end_input().exits(1);
    assert!(output.contains("The relay is full at the moment.\nTry again?"), "{output}");
}

#[test]
fn a_host_that_leaves_before_the_name_is_given_is_a_failed_call() {
    let (_host, port) = support::player2();
    let proxy = support::Proxy::to(port);
    let mut ada = Program::start(&format!("player1 --host 127.0.0.1:{}", proxy.port()));
    ada.expect("Name: ");
    proxy.cut();
    ada.types("Ada\n").expect("The host has gone.\nTry again? (y/n) ");
}

#[test]
fn text_from_the_host_cannot_command_the_terminal() {
    let state = support::first_state("A\u{9b}2J\r", "B\x1b]0;title\x07\u{202e}");
    let error = json!({"type": "error", "code": "new", "message": "No\x1b[2J\x08 way."});
    let host = Server::sending(vec![state, error]);

    let mut ada = support::player1(host.port);
    ada.expect("No\u{FFFD}[2J\u{FFFD} way.");
    let output = ada.end_input().exits(0);
    assert!(output.contains("against B\u{FFFD}]0;title\u{FFFD}\u{FFFD}."), "{output:?}");
    assert!(output.contains("Player: A\u{FFFD}2J"), "{output:?}");
    assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
}

#[test]
fn a_state_that_cannot_be_read_stops_the_program_and_asks_for_an_update() {
    let mut state = support::first_state("Ada", "Bo");
    state["moves"] = json!([[4, 4]]);
    let host = Server::sending(vec![state]);

    let join = format!("join {} --name Ada", support::link(host.port, "K7QM2XAB"));
    for args in [support::ada_calls(host.port), join] {
        let output = Program::start(&args).exits(1);
        assert!(output.contains("update the program") && !output.contains("Try"), "{output}");
    }
}
