//! `tictactoe join` and `tictactoe watch` with a tournament's link.

use serde_json::json;

use crate::support::{self, Program, Proxy, RawClient, Server};

/// Enough for a game of classic, since a taken cell is asked again.
const EVERY_CELL: &str = "1 1\n1 2\n1 3\n2 1\n2 2\n2 3\n3 1\n3 2\n3 3\n";

fn enter(port: u16, code: &str, options: &str) -> Program {
    let mut entrant = Program::start(&format!("join {} {options}", support::link(port, code)));
    entrant.expect("Waiting for the host to start.");
    entrant
}

#[test]
fn computers_play_on_through_an_outage_until_the_host_finishes() {
    let relay = Server::relay();
    let proxy = Proxy::to(relay.port);
    let (mut host, code) = RawClient::host(relay.port, "ultimate", 60);
    let mut bots = ["easy", "medium", "hard --think 2"]
        .map(|level| enter(proxy.port(), &code, &format!("--computer {level}")));
    let mut watcher = Program::start(&format!("watch {}", support::link(relay.port, &code)));
    watcher.expect("You are watching a tournament of ultimate.");
    host.send(json!({"type": "start"}));
    watcher.expect("Leading on points: Computer #");

    proxy.cut();
    bots.iter_mut().for_each(|bot| drop(bot.expect("The connection is lost.")));
    proxy.route_to(relay.port);
    for bot in &mut bots {
        bot.expect("The connection is back.");
        bot.expect("You are in place ");
    }
    host.send(json!({"type": "finish"}));
    for program in bots.iter_mut().chain([&mut watcher]) {
        program.expect("The tournament is over.\n1. Computer #");
        program.expect(" (bot): ");
        program.exits(0);
    }
}

#[test]
fn a_person_is_paired_again_with_no_key_pressed_and_resigns_by_leaving() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "classic", 60);
    let mut ada = enter(relay.port, &code, "--name Ada");
    let mut bot = enter(relay.port, &code, "--computer perfect");
    host.send(json!({"type": "start"}));
    ada.types("resign\n").expect("against Computer (bot).");
    ada.expect("You are in place 2 of 2, with 0 points.");
    ada.expect("against Computer (bot).");
    assert!(!ada.end_input().exits(0).contains("Play again?"));
    bot.expect("You are in place 1 of 2, with 4 points.");
}

#[test]
fn somebody_whose_clock_ran_out_or_who_takes_a_break_says_when_they_are_ready() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "classic", 3);
    let mut ada = enter(relay.port, &code, "--name Ada");
    let _bot = enter(relay.port, &code, "--computer perfect");
    ada.types("break\n").expect("You will not be paired again until you type ready.");
    host.send(json!({"type": "start"}));
    ada.expect("The tournament is under way, with 10 minutes left.");
    ada.types("ready\n").expect("Your clock ran out. Type ready when you want to play on.");
    ada.types("ready\n").types(EVERY_CELL).expect("You played row 1");
}

#[test]
fn an_entrant_who_is_removed_is_told_and_stops() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "classic", 60);
    let mut ada = enter(relay.port, &code, "--name Ada");
    let id = &host.until(|tournament| tournament["entrants"] == 1)["standings"][0]["id"];
    host.send(json!({"type": "remove", "id": id}));
    ada.ends_with("The host has taken you out of this tournament.\n");
}

#[cfg(unix)]
#[test]
fn a_person_at_a_terminal_stays_for_the_next_round() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "vanishing", 60);
    let args = format!("join {} --name Ada", support::link(relay.port, &code));
    let mut ada = Program::in_terminal(&args, &[]);
    ada.expect("You have entered a tournament of vanishing as Ada.");
    host.send(json!({"type": "start"}));
    host.send(json!({"type": "finish"}));
    ada.expect("The host may play it again.");
    host.send(json!({"type": "again", "round": 1}));
    ada.expect("Waiting for the host to start.");
    ada.types("quit\n").exits(0);
}
