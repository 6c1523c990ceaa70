//! A player is a token, and is online while any of their connections lives.

use std::io::Write;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Server, TIMEOUT, eventually};

#[tokio::test]
async fn a_player_is_away_once_their_last_connection_closes() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let mut second_tab = server.connect().await;
    second_tab.resume(ada.room(), "Ada").await;
    second_tab.play(&mut bo, "5").await;
    assert_eq!(ada.next().await, second_tab.state);

    ada.ws.close(None).await.unwrap();
    assert!(ada.frame().await.unwrap().is_close());
    eventually(async || server.metric("relay_connections").await == 2.0).await;
    bo.hears_nothing().await;

    drop(second_tab);
    assert_eq!(bo.next().await["players"]["X"]["online"], false);
    let mut returned = server.connect().await;
    returned.resume(bo.room(), "Ada").await;
    assert_eq!(bo.next().await["players"]["X"]["online"], true);
}

#[tokio::test]
async fn the_ninth_connection_to_a_seat_closes_the_oldest() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let mut tabs = Vec::new();
    for _ in 0..8 {
        ada.hears_nothing().await;
        let mut tab = server.connect().await;
        tab.resume(bo.room(), "Ada").await;
        tabs.push(tab);
    }
    assert_eq!(ada.close_code().await, Some(1001));
    tabs[0].play(&mut bo, "5").await;
}

#[tokio::test]
async fn a_message_that_never_ends_counts_as_silence() {
    let server = Server::with(|config| {
        config.limits.ping_after = Duration::from_millis(100);
        config.limits.drop_after = Duration::from_millis(500);
    })
    .await;
    let mut stream = server.connect().await.ws.into_inner().into_std().unwrap();
    stream.set_nonblocking(false).unwrap();
    // On its own thread, so that the relay never runs out of bytes to read.
    let flood = tokio::task::spawn_blocking(move || {
        // An unfinished text frame, and then continuations of it, all masked and empty.
        stream.write_all(&[0x01, 0x80, 0, 0, 0, 0]).unwrap();
        let continuations = [0x00, 0x80, 0, 0, 0, 0].repeat(10_000);
        let began = Instant::now();
        while stream.write_all(&continuations).is_ok() {
            assert!(began.elapsed() < TIMEOUT, "it was never dropped");
        }
    });
    flood.await.unwrap();
}

#[tokio::test]
async fn silence_is_pinged_and_then_dropped() {
    let drop_after = Duration::from_millis(1_500);
    let server = Server::with(|config| {
        config.limits.ping_after = Duration::from_millis(100);
        config.limits.drop_after = drop_after;
    })
    .await;
    let began = Instant::now();
    let (mut ada, mut bo) = server.ada_and_bo().await;
    // Reading answers the pings, so Bo stays and Ada, who does not read, goes.
    assert_eq!(bo.next().await["players"]["X"]["online"], false);
    assert!(began.elapsed() >= drop_after);
    assert!(ada.ws.next().await.unwrap().unwrap().is_ping());
    let Some(Message::Close(Some(close))) = ada.frame().await else { panic!("no close frame") };
    assert!(close.reason.contains("ping"), "{close}");
    bo.hears_nothing().await;
}
