//! A bot for a match or a tournament of any game, on the public API of `tictactoe_core`.
//!
//! Run it as `cargo run -p cli --no-default-features --example bot -- LINK [NAME]`.

use std::env;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use tictactoe_core::connection::{Connection, Effect, Event, Millis, Status};
use tictactoe_core::protocol::{EntrantStatus, Opening, Order, Stage};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::series::Action;
use tictactoe_core::{Invite, Phase, Token};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

/// How many games it plays when it is the one who decides.
const GAMES: u32 = 10;

/// Fill this in. It wins at once if it can, and otherwise plays at random.
fn choose_move(game: AnyGame) -> Result<Point> {
    let legal: Vec<Point> = game.legal().collect();
    let wins = |&&point: &&Point| {
        let mut next = game;
        next.advance(point).is_ok() && next.outcome().is_some_and(|it| it.winner().is_some())
    };
    let random = getrandom::u32()? as usize % legal.len().max(1);
    legal.iter().find(wins).or(legal.get(random)).copied().context("the game is over")
}

fn main() -> Result<()> {
    let link = env::args().nth(1).context("usage: bot LINK [NAME]")?;
    println!("{}", play(&link, &env::args().nth(2).unwrap_or("Bot".into()))?);
    Ok(())
}

/// Plays the match or the tournament at `link` to its end, and says how it went.
#[tokio::main(flavor = "current_thread")]
pub async fn play(link: &str, name: &str) -> Result<String> {
    let invite: Invite = link.parse()?;
    let url = Invite::socket_of(invite.page());
    let mut random = [0; 22];
    getrandom::fill(&mut random)?;
    let opening = Opening::join(invite.room(), name, Token::from_random(random).as_str());

    // The connection decides when to dial, ping and resend. This loop does what it says.
    let (mut connection, mut effects) =
        Connection::start(opening.as_bot(true), getrandom::u64()?, 0);
    let (started, mut socket) = (Instant::now(), Socket::Closed);
    loop {
        for effect in effects {
            match effect {
                Effect::Connect => socket = Socket::Dialing,
                Effect::Disconnect => socket = Socket::Closed,
                Effect::Send(text) => socket.send(text).await,
                Effect::Refused(refusal) if connection.status() == Status::Stopped => {
                    return Err(refusal.into());
                }
                Effect::Refused(refusal) => eprintln!("{refusal}"),
                _ => {}
            }
        }
        if let Some(summary) = summary(&connection) {
            return Ok(summary);
        }
        let deadline = connection.deadline().context("the connection has stopped")?;
        let event = timeout_at(started + Duration::from_millis(deadline), socket.next(&url)).await;
        let now = started.elapsed().as_millis() as Millis;
        effects = connection.handle(event.unwrap_or(Event::Tick), now);
        effects.extend(respond(&mut connection)?);
    }
}

/// Moves, answers "play again?" or asks a tournament for a game, if the relay is waiting for that.
fn respond(connection: &mut Connection) -> Result<Vec<Effect>> {
    let status = connection.tournament().and_then(|it| it.you.as_ref()?.status);
    if status == Some(EntrantStatus::Resting) && connection.orders().is_empty() {
        return Ok(connection.order(Order::Ready));
    }
    let is_free = connection.status() == Status::Online && connection.pending().is_none();
    let state = connection.state().filter(|it| is_free && it.series.awaited() == it.you);
    let Some(series) = state.map(|state| &state.series) else { return Ok(Vec::new()) };
    let action = match series.game_number() {
        _ if series.phase() == Phase::Playing => series.move_to(choose_move(*series.game())?),
        game @ ..GAMES => Action::PlayAgain { game },
        _ => Action::FunTimes,
    };
    Ok(connection.submit(action)?)
}

/// The result of the match or the tournament, once it is over for this bot.
fn summary(connection: &Connection) -> Option<String> {
    if let Some(tournament) = connection.tournament() {
        let you = tournament.you.as_ref()?;
        let is_over =
            tournament.phase == Stage::Finished || you.status == Some(EntrantStatus::Removed);
        return is_over.then(|| format!("The tournament is over, with {} points.", you.points));
    }
    let state = connection.state().filter(|state| !state.series.is_one_game())?;
    let wins = state.series.statistics(state.you?).wins;
    (state.series.phase() == Phase::Ended).then(|| format!("The match is over, with {wins} won."))
}

enum Socket {
    Closed,
    Dialing,
    Open(Box<WebSocketStream<MaybeTlsStream<TcpStream>>>),
}

impl Socket {
    /// Sends a message. A failure shows at the next read.
    async fn send(&mut self, text: String) {
        if let Socket::Open(stream) = self {
            let _ = stream.send(Message::text(text)).await;
        }
    }

    /// Waits for the next thing that happens to the socket.
    async fn next(&mut self, url: &str) -> Event {
        match self {
            Socket::Closed => std::future::pending().await,
            Socket::Dialing => match connect_async(url).await {
                Ok((stream, _)) => {
                    *self = Socket::Open(Box::new(stream));
                    Event::Opened
                }
                Err(error) => {
                    eprintln!("No connection to {url}, trying again: {error}");
                    Event::Closed
                }
            },
            Socket::Open(stream) => match stream.next().await {
                Some(Ok(Message::Text(text))) => Event::Received(text.to_string()),
                Some(Ok(_)) => Event::Tick,
                Some(Err(_)) | None => Event::Closed,
            },
        }
    }
}
