//! `tictactoe player2`: hosts one match on a relay of its own, and plays O.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use relay::{Config, Relay};
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::{Invite, Mark, Name};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};

use crate::address::{self, Address, AddressOptions};
use crate::computer::Computer;
use crate::console::{Console, Quit, Screen};
use crate::online::{self, Driver, Socket};
use crate::random;

/// How long the relay stays up after the match, so that a player 1 who is away can fetch the
/// result. A client that is reconnecting tries at least every 3 s.
const RELAY_STAYS_FOR: Duration = Duration::from_secs(4);

const RAW_CALLER: &str = "A program called that does not speak WebSocket, which this host does. \
    docs/protocol.md describes it, and docs/bots.md an easier way to write a player.";
/// Keeps a program that calls in a loop from filling the screen.
const BETWEEN_NOTICES: Duration = Duration::from_secs(2);

pub async fn play(
    console: &mut Console,
    given: AddressOptions,
    name: Name,
    variant: Variant,
    computer: Option<&mut Computer>,
) -> Result<()> {
    let alternate = variant.alternates_by_default();
    let opening = Opening::pair(name.as_str(), &random::token()?, Some(variant), alternate)
        .in_seat(Mark::O)
        .as_bot(computer.is_some());
    let listener = listen(console, given).await?;
    let address = listener.local_addr()?;
    let config = Config {
        single_match: Some(variant),
        raw_callers: Some(report_raw_callers()),
        ..Config::default()
    };
    let (stop, stopped) = oneshot::channel();
    let relay = Relay::open(config)?.serve(listener, async { stopped.await.unwrap_or(()) });
    let relay = tokio::spawn(relay);

    let played = take_seat(console, address, opening, computer).await;
    // Wait for the relay to stop: it still has the final state to deliver.
    let _ = stop.send(());
    relay.await??;
    played
}

fn report_raw_callers() -> mpsc::Sender<()> {
    let (sender, mut notices) = mpsc::channel(1);
    tokio::spawn(async move {
        while notices.recv().await.is_some() {
            let _ = writeln!(io::stderr(), "{RAW_CALLER}");
            tokio::time::sleep(BETWEEN_NOTICES).await;
        }
    });
    sender
}

async fn listen(console: &mut Console, mut given: AddressOptions) -> Result<TcpListener, Quit> {
    if given.host.is_none() && console.keyboard.is_attended() {
        console.screen.say("Where should player 1 call? Host 0.0.0.0 lets other computers in.");
    }
    let mut address = Address::default();
    loop {
        address = address.ask(console, std::mem::take(&mut given), address::port).await?;
        match console.wait_for(relay::listen(&address.host.to_string(), address.port)).await? {
            Ok(listener) => return Ok(listener),
            Err(reason) => console.fail(format!("Sorry, {reason}.")),
        }
    }
}

/// Joins the match as an ordinary client of this program's own relay, and plays it.
async fn take_seat(
    console: &mut Console,
    address: SocketAddr,
    opening: Opening,
    computer: Option<&mut Computer>,
) -> Result<()> {
    let page = relay::local_url(address);
    let socket = Socket::open(Invite::socket_of(&page)).await;
    let socket =
        socket.with_context(|| format!("cannot reach this match's own relay at {page}"))?;
    let mut driver = Driver::start(socket, opening)?;
    announce(&mut console.screen, address, &page);
    online::play(console, &mut driver, computer).await?;
    if driver.match_begun().is_some_and(|state| !state.online[Mark::X]) {
        console.wait_for(tokio::time::sleep(RELAY_STAYS_FOR)).await?;
    }
    Ok(())
}

fn announce(screen: &mut Screen, address: SocketAddr, page: &str) {
    screen.say(format!("Listening at {page}"));
    screen.say(relay::missing_page().unwrap_or(
        "Player 1 can run `tictactoe player1`, or open that URL and press \"Quick match\".",
    ));
    if address.ip().is_unspecified()
        && let Some(url) = relay::lan_url(address.port())
    {
        screen.say(format!("From another computer, use {url}"));
    }
}
