//! `--bot` in a match or a tournament, and a console's return to its seat.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::{self, Program, RawClient, Server, naughty};

fn with_bot(args: &str, habit: &str) -> Program {
    let mut command = Program::command(args);
    command.arg("--bot").arg(naughty(habit));
    Program::spawn(command)
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_is_started_for_each_game_and_gets_a_line_for_each() {
    for habit in ["windows", "codingame"] {
        let (mut host, port) = support::host("--variant ultimate --computer easy");
        let mut command =
            Program::command(&format!("player1 --host 127.0.0.1:{port} --name Pip --bot"));
        command.arg(format!(
            "{}{}",
            if habit == "codingame" { "codingame:" } else { "" },
            naughty(habit)
        ));
        let mut pip = Program::spawn(command);
        host.expect("You are O, against Pip (bot).");
        pip.expect("Game 1, as X against player2: ");
        let said = pip.expect("Game 4, as X against player2: ");
        assert!(said.lines().count() <= 8 && !said.contains("no move"), "{said}");
        assert_eq!(said.contains("input closed"), habit == "windows");
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_fault_resigns_the_game_and_three_in_a_row_stop_the_console() {
    let (_host, port) = support::host("--computer easy --variant ultimate");
    let said = with_bot(&format!("player1 --host 127.0.0.1:{port}"), "illegal").exits(1);
    assert_eq!(said.matches("The bot made no move. Row 0, column 0").count(), 3, "{said}");
    assert!(said.contains("Game 2, as X against player2: lost by resignation"), "{said}");

    let (_host, port) = support::host("--computer easy");
    let said = with_bot(&format!("player1 --host 127.0.0.1:{port}"), "crash").exits(1);
    assert!(said.contains("three games in a row. So the bot stops here."), "{said}");
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_plays_a_tournament_and_a_person() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "vanishing", 60);
    let join = format!("join {}", support::link(relay.port, &code));
    let mut bots = [(); 2].map(|()| with_bot(&join, "windows"));
    host.runs_tournament(bots.len());
    for bot in &mut bots {
        let said = bot.exits(0);
        assert!(said.contains("Game 3, as ") && !said.contains("1 2 3"), "{said}");
    }
    with_bot("local", "windows").types("2 1\n2 2\n2 3\n").ends_with("X wins.\ninput closed\n");
}

#[test]
fn a_bot_that_cannot_start_is_reported_before_connecting() {
    assert!(Program::start("player1 --bot ./no-such-bot").exits(1).contains("cannot start"));
    Program::start("player1 --bot x --computer easy").exits(2);
}

#[test]
fn a_killed_console_returns_to_its_place_and_two_at_once_stay_two() {
    let relay = Server::relay();
    let (_host, code) = RawClient::host(relay.port, "classic", 60);
    let enter = |name: &str| {
        let link = support::link(relay.port, &code);
        let mut console = Program::start(&format!("join {link} --name Ada --computer easy"));
        console.expect(&format!("as {name} (bot)."));
        console
    };
    drop(enter("Ada"));
    let _first = enter("Ada");
    drop(enter("Ada #2"));
    enter("Ada #2");
}

#[test]
fn a_killed_console_returns_to_its_game() {
    let relay = Server::relay();
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
    let join = format!("join {} --name Ada", support::link(relay.port, &room));
    let ada = Program::start(&join);
    bo.plays(&[[2, 2]]);
    drop(ada);
    Program::start(&join).types("1 1\n").expect("You played row 1, column 1.");
}

#[test]
fn a_plain_socket_is_told_what_player2_speaks_and_so_is_its_host() {
    let (mut host, port) = support::player2();
    let mut socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let mut answer = String::new();
    socket.write_all(b"Ada").unwrap();
    socket.read_to_string(&mut answer).unwrap();
    assert!(answer.contains("speaks WebSocket") && answer.contains("docs/protocol.md"), "{answer}");
    host.expect("does not speak WebSocket");
    support::player1(port);
}
