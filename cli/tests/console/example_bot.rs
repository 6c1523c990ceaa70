//! `examples/bot.py` against the real relay. `scripts/test` runs these, with a `python` that
//! has `websockets` first on the PATH.

use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::support::{self, Program, Proxy, RawClient, Server};

const EXAMPLE: &str = include_str!("../../../examples/bot.py");

/// Runs the example with `thinking` as the first lines of its `choose_move`.
fn bot(link: &str, thinking: &str) -> Program {
    let choice = "    return random.choice(legal)";
    assert!(EXAMPLE.contains(choice));
    let source = EXAMPLE.replace(choice, &format!("    {thinking}\n{choice}"));
    let mut command = Command::new("python");
    command.args(["-u", "-c", &source, link, "Pip"]).stdin(Stdio::piped());
    Program::spawn(command)
}

#[test]
fn it_is_under_eighty_lines() {
    assert!(EXAMPLE.lines().count() < 80);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_plays_ten_games_of_each_kind_against_the_computer() {
    for variant in ["classic", "vanishing", "ultimate"] {
        let (mut host, port) = support::host(&format!("--variant {variant} --computer easy"));
        bot(&format!("http://127.0.0.1:{port}/"), "").exits(0);
        host.expect("against Pip (bot).");
        host.expect("Games played: 10");
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_comes_back_to_its_seat_after_a_cut() {
    let relay = Server::relay();
    let proxy = Proxy::to(relay.port);
    let room = json!({"type": "create", "variant": "ultimate"});
    let (mut bo, room) = RawClient::open(relay.port, room);
    let mut pip = bot(&support::link(proxy.port(), &room), "");
    bo.until(|state| state["phase"] == "playing");
    proxy.cut();
    bo.until(|state| state["players"]["O"]["online"] == false);
    bo.send(json!({"type": "move", "game": 1, "turn": 0, "row": 5, "col": 5}));
    proxy.route_to(relay.port);
    bo.plays_out();
    bo.send(json!({"type": "replay", "answer": "Fun Times"}));
    pip.expect("The match is over");
    pip.exits(0);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_keeps_its_connection_while_it_blocks() {
    let mut config = relay::Config::default();
    config.limits.ping_after = Duration::from_millis(200);
    config.limits.drop_after = Duration::from_secs(2);
    let relay = Server::relay_with(config);
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create", "seat": "O"}));
    let _pip = bot(&support::link(relay.port, &room), "import time; time.sleep(5)");
    bo.until(|state| state["phase"] == "playing");
    // Had it been dropped, the next state would say that it is away.
    assert!(bo.until(|_| true)["moves"][0].is_array());
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_plays_a_whole_tournament() {
    let relay = Server::relay();
    let (mut host, code) = RawClient::host(relay.port, "vanishing", 60);
    let mut bots = [(); 4].map(|()| bot(&support::link(relay.port, &code), ""));
    host.runs_tournament(bots.len());
    for bot in &mut bots {
        bot.expect("The tournament is over");
        bot.exits(0);
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn it_follows_a_link_however_that_was_written_and_past_the_systems_proxy() {
    for middle in ["/index.html#room=", "/%23room=", "#room="] {
        let relay = Server::relay();
        let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
        let link = format!("http://127.0.0.1:{}{middle}{room}", relay.port);
        let dead_proxy = Proxy::to(relay.port);
        dead_proxy.cut();
        let mut command = Command::new("python");
        command.args(["-c", EXAMPLE, &link]).env_remove("no_proxy").env_remove("NO_PROXY");
        command
            .env("http_proxy", format!("http://127.0.0.1:{}", dead_proxy.port()))
            .stdin(Stdio::piped());
        let _pip = Program::spawn(command);
        bo.until(|state| state["phase"] == "playing");
    }
}
