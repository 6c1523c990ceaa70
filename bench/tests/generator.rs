//! The load generator runs and checks its games. Nothing here is timed.

#![cfg(test)]

use std::process::{Output, Stdio};

use futures_util::{SinkExt, StreamExt};
use tictactoe_core::protocol::{Request, State};
use tictactoe_core::series::{Action, Series, Settings};
use tictactoe_core::{Mark, PerMark};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpListener;
use tokio::process::Command;

async fn load(port: &str, target: &str) -> Output {
    let arguments = ["load", port, "--target", target, "--matches", "3", "--seconds", "2"];
    Command::new(env!("CARGO_BIN_EXE_bench")).args(arguments).output().await.unwrap()
}

fn assert_played(output: &Output) {
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(
        said.contains(" 0 errors") && said.contains("p99") && !said.contains(" 0 games"),
        "{said}"
    );
}

#[tokio::test]
async fn it_plays_on_the_relay() {
    let mut config = relay::Config::default();
    config.limits.lift_rate_limits();
    let listener = relay::listen("127.0.0.1", 0).await.unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    tokio::spawn(relay::Relay::open(config).unwrap().serve(listener, std::future::pending()));
    assert_played(&load(&port, "relay").await);
}

#[tokio::test]
async fn it_plays_on_the_floor_and_does_not_take_that_for_a_relay() {
    let mut floor = Command::new(env!("CARGO_BIN_EXE_floor"));
    let mut floor = floor.arg("0").stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let line =
        BufReader::new(floor.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let port = line.rsplit(':').next().unwrap().trim_end_matches('/');
    assert_played(&load(port, "floor").await);
    assert!(!load(port, "relay").await.status.success());
}

/// Seats two players, and then plays each move one column to the side.
async fn cheat(listener: TcpListener) {
    let series = Series::new(Settings::default()).seating("Ada", "Bo");
    let mut state = State::new("K7QM2XAB".parse().unwrap(), series, PerMark::default());
    let mut sockets = Vec::new();
    for step in 0..3 {
        if step < 2 {
            let stream = listener.accept().await.unwrap().0;
            sockets.push(tokio_tungstenite::accept_async(stream).await.unwrap());
        }
        let text = sockets[step % 2].next().await.unwrap().unwrap().into_text().unwrap();
        if let Ok(Request::Act { action: Action::Move { game, turn, row, col }, .. }) =
            Request::parse(&text)
        {
            state.series.act(Mark::X, Action::Move { game, turn, row, col: col % 3 + 1 }).unwrap();
        }
        for (socket, mark) in sockets.iter_mut().zip(Mark::BOTH) {
            socket.send(state.to_json_for_each()(Some(mark)).into()).await.unwrap();
        }
    }
    std::future::pending().await
}

#[tokio::test]
async fn it_catches_a_server_that_plays_another_move() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    tokio::spawn(cheat(listener));
    let mut bench = Command::new(env!("CARGO_BIN_EXE_bench"));
    let output = bench.args(["load", &port, "--matches", "1"]).output().await.unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the relay has"), "{output:?}");
}
