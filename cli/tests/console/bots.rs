//! `--computer` in a seat of a relay.

use serde_json::json;

use crate::support::{self, Program, RawClient, Server};

#[test]
fn two_computers_play_each_game_again_and_again_without_a_question() {
    for variant in ["classic", "vanishing", "ultimate"] {
        let (mut host, port) = support::host(&format!("--variant {variant} --computer easy"));
        let args = format!("player1 --host 127.0.0.1:{port} --computer hard --think 2");
        let mut caller = Program::start(&args);
        caller.end_input().expect("You are X, against player2 (bot).");
        host.end_input().expect("You are O, against Computer (bot).");
        let said = caller.expect("Game 4 has begun.");
        assert!(!said.contains("Row:") && !said.contains("(y/n)"), "{said}");
    }
}

#[test]
fn a_computer_that_hosts_takes_a_person_and_stops_when_they_do() {
    let (mut host, port) = support::host("--computer perfect --name Hal");
    let mut ada = support::player1(port);
    ada.types("1 1\n").expect("Hal played row 2, column 2.");
    ada.end_input();
    host.ends_with(&support::stats("Hal", "Hal", [1, 0, 0, 0]));
}

#[test]
fn a_computer_that_joins_is_labelled_keeps_within_the_clock_and_accepts_an_offer() {
    let relay = Server::relay();
    let room = json!({"type": "create", "variant": "ultimate", "move_seconds": 6});
    let (mut bo, room) = RawClient::open(relay.port, room);
    let link = support::link(relay.port, &room);
    let mut computer = Program::start(&format!("join {link} --computer hard --think 60000"));
    bo.plays(&[[5, 5]]);
    let state = bo.until(|state| state["moves"][1].is_array() || state["phase"] == "finished");
    assert_eq!((&state["ending"], &state["players"]["O"]["bot"]), (&json!(null), &json!(true)));

    bo.send(json!({"type": "resign", "game": 1}));
    bo.send(json!({"type": "offer", "game": 1, "variant": "vanishing"}));
    computer.expect("The game is vanishing");
}

#[test]
fn a_computer_that_cannot_start_fails_without_asking() {
    let (_host, port) = support::player2();
    let _ada = support::player1(port);
    for (mode, reason) in [("player1", "busy"), ("player2", "already in use")] {
        let args = format!("{mode} --host 127.0.0.1 --port {port} --computer easy");
        let output = Program::start(&args).exits(1);
        assert!(output.lines().last().unwrap().contains(reason), "{output}");
    }
}

#[test]
fn a_computer_plays_a_whole_game_of_ultimate_against_a_program() {
    let (mut host, port) = support::host("--variant ultimate --computer medium");
    let (mut bo, _) = RawClient::open(port, json!({"type": "pair", "bot": true}));
    bo.send(json!({"type": "move", "game": 1, "turn": 0, "row": 5, "col": 5}));
    assert!(bo.plays_out()["result"].is_string());
    bo.send(json!({"type": "replay", "answer": "Fun Times"}));
    assert!(host.exits(0).contains("Games played: 1"));
}
