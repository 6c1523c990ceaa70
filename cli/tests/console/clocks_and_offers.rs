//! Clocks, resigning, reactions and offers of a new match.

use serde_json::{Value, json};

use crate::support::{self, Program, RawClient, Server, stats};

/// Bo's room with these settings, which Ada has joined.
fn joined_room(mut settings: Value) -> (Server, RawClient, Program) {
    let relay = Server::relay();
    settings["type"] = json!("create");
    let (bo, room) = RawClient::open(relay.port, settings);
    let mut ada = Program::start(&format!("join {} --name Ada", support::link(relay.port, &room)));
    ada.expect("against Bo.");
    (relay, bo, ada)
}

#[test]
fn a_clock_warns_once_and_then_loses_the_game() {
    let (_relay, _bo, mut ada) = joined_room(json!({"seat": "O", "move_seconds": 4}));
    ada.expect("Each move has 4 seconds");
    let said = ada.expect("You ran out of time.\nBo wins.\nPlay again? (y/n) ");
    assert_eq!(said.matches("You have ").count(), 1, "{said}");
    ada.types("n\n").ends_with(&stats("Ada", "nobody yet", [1, 0, 1, 0]));
}

#[test]
fn the_opponents_clock_is_told_too() {
    let (_relay, _bo, mut ada) = joined_room(json!({"move_seconds": 4}));
    ada.expect("Bo has ");
    ada.expect(" left.\nBo ran out of time.\nYou win!");
}

#[test]
fn either_side_can_resign() {
    let (_relay, mut bo, mut ada) = joined_room(json!({"seat": "O"}));
    ada.types("Resign\ny\n").expect("You resigned.\nBo wins.");
    bo.until(|state| state["game"] == 2);
    bo.send(json!({"type": "resign", "game": 2}));
    ada.expect("Bo resigned.\nYou win!");
    ada.types("n\n").expect("The match ended level, 1 to 1.");
}

#[test]
fn a_reaction_is_shown_and_the_question_goes_on() {
    let (_relay, mut bo, mut ada) = joined_room(json!({"seat": "O"}));
    ada.types("2\n").expect("Column: ");
    bo.send(json!({"type": "react", "reaction": "your_turn"}));
    ada.expect("Bo said: Your turn 👉\nColumn: ");
    ada.types("3\n").expect("You played row 2, column 3.");
}

#[test]
fn an_offer_is_accepted_from_either_seat_and_leads_to_the_new_match() {
    for seat in ["X", "O"] {
        let (_relay, mut bo, mut ada) = joined_room(json!({"seat": seat, "variant": "vanishing"}));
        bo.send(json!({"type": "resign", "game": 1}));
        bo.send(json!({"type": "offer", "game": 1, "variant": "ultimate"}));
        ada.expect("Bo offered a new match of ultimate. Type accept to play it.");
        ada.types("accept\n").expect("A new match of ultimate is agreed.");
        ada.expect(&stats("Ada", "nobody yet", [1, 1, 0, 0]));
        ada.expect("The game is ultimate");
        assert!(!ada.expect(" turn.").contains("away"), "Bo is only still on the way");
        assert!(bo.until(|state| state["phase"] == "ended")["next"].is_string());
    }
}

#[test]
fn two_consoles_can_change_their_game() {
    let (mut host, port) = support::host("--variant vanishing");
    host.types("accept\n");
    let mut ada = support::player1(port);
    ada.types("resign\naccept\n").expect("No new match has been offered.");
    ada.types("offer classic\n").expect("A new match of classic is agreed.");
    ada.types("2 2\n");
    host.expect("Ada played row 2, column 2.");
    host.end_input().ends_with(&stats("player2", "Ada", [1, 0, 0, 0]));
}

#[test]
fn both_clocks_of_a_game_are_told() {
    let (_relay, _bo, mut ada) =
        joined_room(json!({"seat": "O", "clock": {"seconds": 180, "increment": 2}}));
    ada.expect("Each side has 3:00 for the game, and gains 2 seconds with each move.");
    ada.expect("Clocks: Ada 3:00, Bo 3:00.");
}

#[test]
fn the_computer_spreads_its_time_over_the_game() {
    let relay = Server::relay();
    let create = json!({"type": "create", "variant": "ultimate", "seat": "O", "clock": {"seconds": 20, "increment": 0}});
    let (mut bo, room) = RawClient::open(relay.port, create);
    let link = support::link(relay.port, &room);
    let _computer = Program::start(&format!("join {link} --computer hard --think 60000"));
    let state = bo.until(|state| state["to_move"] == "O");
    assert!(state["clock"]["X"].as_u64() > Some(15_000), "{state}");
}
