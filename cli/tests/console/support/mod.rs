//! The programs, servers and clients that the tests set up.

mod league;
mod program;
mod proxy;
mod raw_client;
mod server;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub use league::{EXAMPLES, League, example, naughty};
pub use program::Program;
pub use proxy::Proxy;
pub use raw_client::RawClient;
pub use server::Server;

/// Bounds every wait. Only a failing test takes this long.
pub const DEADLINE: Duration = Duration::from_secs(60);

pub const EMPTY_BOARD: &str = "  1 2 3\n1 . . .\n2 . . .\n3 . . .\n";

/// Waits for something that sends no event, such as a file's growth.
pub fn eventually(is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + DEADLINE;
    while !is_so() {
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// The same command, in a shell that has first run `setting`.
#[cfg(unix)]
pub fn after_shell(setting: &str, command: std::process::Command) -> std::process::Command {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!(r#"{setting}; exec "$@""#), "sh"]);
    shell.arg(command.get_program()).args(command.get_args()).stdin(std::process::Stdio::piped());
    shell.current_dir(command.get_current_dir().unwrap());
    shell
}

/// The six statistics, with the counts as games, wins, losses and ties.
pub fn stats(player: &str, last_mover: &str, [games, wins, losses, ties]: [u32; 4]) -> String {
    format!(
        "Player: {player}\nLast move by: {last_mover}\nGames played: {games}\n\
         Wins: {wins}\nLosses: {losses}\nTies: {ties}\n"
    )
}

/// A `player2` that is waiting for player 1, and its port.
pub fn player2() -> (Program, u16) {
    host("")
}

/// A `player2` with more options that is waiting for player 1, and its port.
pub fn host(options: &str) -> (Program, u16) {
    let mut host = Program::start(&format!("player2 --host 127.0.0.1 --port 0 {options}"));
    let port = host.listening_port();
    host.expect("Waiting for player 1.");
    (host, port)
}

/// The arguments with which Ada calls `port`.
pub fn ada_calls(port: u16) -> String {
    format!("player1 --host 127.0.0.1 --port {port} --name Ada")
}

/// Ada as `player1`, at her first move against the host at `port`.
pub fn player1(port: u16) -> Program {
    let mut ada = Program::start(&ada_calls(port));
    ada.expect("Row: ");
    ada
}

/// The state that X gets when a classic match between these two begins.
pub fn first_state(x: &str, o: &str) -> Value {
    let player = |name| json!({"name": name, "online": true, "wins": 0});
    json!({
        "type": "state", "room": "K7QM2XAB", "you": "X", "game": 1, "first": "X", "moves": [],
        "players": {"X": player(x), "O": player(o)}, "ties": 0, "alternate": false,
        "rematch_wish": false,
    })
}

/// The link to a room on the relay at `port`.
pub fn link(port: u16, room: &str) -> String {
    format!("http://127.0.0.1:{port}/#room={room}")
}
