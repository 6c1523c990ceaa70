//! What only `player2` does.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::json;

use crate::support::{self, Program, RawClient, stats};

#[test]
fn a_port_in_use_is_explained_and_asked_again() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let mut host = Program::start(&format!("player2 --host 127.0.0.1 --port {port}"));
    host.expect("that port is already in use; choose another.\nHost [127.0.0.1]: ");
    assert_ne!(host.types("\n0\n").listening_port(), port);
}

#[test]
fn a_second_caller_is_told_that_the_host_is_busy() {
    let (mut host, port) = support::player2();
    let mut ada = support::player1(port);
    let mut late = Program::start(&support::ada_calls(port));
    late.types("n\n").ends_with("This host is busy with another match.\nTry again? (y/n) \n");

    ada.types("2 2\n");
    host.expect("Ada played row 2, column 2.");
}

#[test]
fn a_quick_match_finds_the_host_and_hears_how_it_ended() {
    let mut host = Program::start("player2 --host 127.0.0.1:0 --name Cy");
    let port = host.listening_port();
    host.expect("Waiting for player 1.");
    let (mut bo, _) = RawClient::open(port, json!({"type": "pair"}));
    bo.send(json!({"type": "move", "game": 1, "turn": 0, "row": 2, "col": 2}));

    let ending = format!("One game was unfinished.\n{}", stats("Cy", "Bo", [1, 0, 0, 0]));
    host.types("quit\n").ends_with(&ending);
    assert_eq!(bo.until(|state| state["phase"] == "ended")["ended_by"], "O");
}

#[test]
fn the_url_serves_the_page_unless_that_feature_is_off() {
    let (_host, port) = support::player2();
    let mut browser = TcpStream::connect(("127.0.0.1", port)).unwrap();
    browser.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
    let mut page = String::new();
    browser.read_to_string(&mut page).unwrap();
    let expected = if cfg!(feature = "page") {
        "<title id=\"title\">Tic-tac-toe"
    } else {
        "built without the web page"
    };
    assert!(page.contains(expected), "{page}");
}
