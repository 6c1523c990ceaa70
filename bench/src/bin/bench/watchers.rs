//! How many watchers of one fast match affect the other matches.

use std::time::Duration;

use anyhow::{Result, anyhow};
use fastrand::Rng;
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use tictactoe_core::RoomCode;
use tictactoe_core::protocol::{Opening, Request, Version};
use tictactoe_core::rules::Variant;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::endpoint::Endpoint;
use crate::load::{new_match, next_action};
use crate::plan::{Pace, Plan, Target};
use crate::relay_match::RelayMatch;
use crate::server::{Server, WARM_UP, data_folder};

const WATCHERS: u32 = 1_200;
const OTHER_MATCHES: u32 = 200;
/// As fast as the default limit lets two players move.
const MOVE_EVERY: Duration = Duration::from_millis(10);

pub async fn run(span: Duration) -> Result<()> {
    let folder = data_folder()?;
    let server = Server::start(Target::Relay, &folder.path().join("relay.db")).await?;
    let (others, port) = (Plan::classic(OTHER_MATCHES, Pace::PACED), server.port);
    println!("{OTHER_MATCHES} matches alone: {}", server.cost(others, WARM_UP, span).await?.sample);

    let mut clients = RelayMatch::open(Endpoint { port, number: 0 }, Variant::Classic).await?;
    let (room, (stop, stopped)) = (clients.room()?, oneshot::channel());
    // On a thread of its own, because reading the watchers' states would delay the moves being
    // timed.
    let watchers = std::thread::spawn(move || watch_all(port, room, stopped));
    let cost = tokio::select! {
        failure = play_fast(&mut clients) => return failure,
        cost = server.cost(others, WARM_UP, span) => cost?,
    };
    drop(stop);
    watchers.join().map_err(|_| anyhow!("the watchers' thread died"))??;
    println!("Beside {WATCHERS} watchers of a fast match: {}", cost.sample);
    println!("  busiest thread {:.0}%, and no watcher was dropped", 100.0 * cost.busiest_thread);
    Ok(())
}

async fn play_fast(clients: &mut RelayMatch) -> Result<()> {
    let (mut series, mut random) = (new_match(Variant::Classic), Rng::with_seed(0));
    loop {
        let due = Instant::now() + MOVE_EVERY;
        let (mark, action) = next_action(&series, &mut random)?;
        series.act(mark, action)?;
        clients.send(mark, action, &series).await?;
        clients.idle_until(due).await?;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn watch_all(port: u16, room: RoomCode, stopped: oneshot::Receiver<()>) -> Result<()> {
    let watchers = (0..WATCHERS).map(|number| watch(Endpoint { port, number }, room));
    tokio::select! {
        failure = try_join_all(watchers) => failure.map(drop),
        _ = stopped => Ok(()),
    }
}

async fn watch(endpoint: Endpoint, room: RoomCode) -> Result<()> {
    let mut ws = endpoint.dial("/ws").await?;
    let opening = Request::Open(Opening::watch(room), Version::Two);
    ws.send(opening.to_json().into()).await?;
    while let Some(Ok(_)) = ws.next().await {}
    Err(anyhow!("a watcher was dropped"))
}
