//! Memory stays flat under abuse. It is read from `/proc`.

#![cfg(target_os = "linux")]

use std::path::Path;

use futures_util::{SinkExt, StreamExt};
use rusqlite::Connection;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Program, eventually, temp_database};

/// A sound relay grows by up to 80 KiB in these tests, and one that forgets no address by over 200.
const SLACK_KIB: u64 = 150;

/// Starts a relay with one thread for its sockets: each further one grows a stack and a heap of its
/// own whenever it first happens to be used.
async fn start(data: impl AsRef<Path>) -> Program {
    let options = ["--threads", "1", "--behind-proxy", "--no-rate-limits"];
    Program::spawn(Program::command(data).args(options)).await
}

fn heap_kib(relay: &Program) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", relay.pid())).unwrap();
    let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

async fn heap_kib_at_rest(relay: &Program) -> u64 {
    eventually(async || relay.metric("relay_connections").await == 0.0).await;
    heap_kib(relay)
}

/// The first round fills the relay's buffers, and five more must add nothing.
async fn stays_flat(relay: &Program, mut abuse: impl AsyncFnMut(u32)) {
    abuse(0).await;
    let before = heap_kib_at_rest(relay).await;
    for round in 1..=5 {
        abuse(round).await;
    }
    let after = heap_kib_at_rest(relay).await;
    assert!(after < before + SLACK_KIB, "from {before} KiB to {after} KiB");
}

/// Waits for the sweep that forgets idle addresses. It shows by deleting a room that has expired.
async fn next_sweep(relay: &Program, database: &Path) {
    relay.connect().await.create("Ada").await;
    eventually(async || relay.metric("relay_stored_rooms").await == 1.0).await;
    Connection::open(database).unwrap().execute("UPDATE rooms SET expires = 0", []).unwrap();
    eventually(async || relay.metric("relay_stored_rooms").await == 0.0).await;
}

#[tokio::test]
async fn under_connection_churn() {
    let (_folder, file) = temp_database();
    // Without limits an address is idle at once. So the relay never holds more than one round's
    // addresses, however fast the machine is.
    let relay = start(&file).await;
    stays_flat(&relay, async |round| {
        for n in 0..500 {
            let address = format!("2001:db8:{round}:{n}::1");
            let mut client = relay.connect_with(&[("x-forwarded-for", &address)]).await;
            client.watch(json!("00000000")).await;
            client.pair(&format!("P{round}x{n}"), Some("X")).await;
        }
        next_sweep(&relay, &file).await;
    })
    .await;
}

#[tokio::test]
async fn under_a_flood() {
    let relay = start(":memory:").await;
    stays_flat(&relay, async |_| {
        let mut client = relay.connect().await;
        client.create("Ada").await;
        let flood = json!({"type": "watch", "room": client.room(), "padding": "x".repeat(500)});
        let (mut out, answers) = client.ws.split();
        let mut flood =
            futures_util::stream::repeat(Message::text(flood.to_string())).take(3_000).map(Ok);
        let (sent, answered) = tokio::join!(out.send_all(&mut flood), answers.take(3_000).count());
        assert!(sent.is_ok() && answered == 3_000);
    })
    .await;
}
