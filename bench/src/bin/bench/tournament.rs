//! A tournament behind one address, on the relay's default limits, with the host's wall open.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tictactoe_core::Mark;
use tictactoe_core::protocol::{EntrantStatus, Opening, Order};
use tictactoe_core::rules::Variant;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::endpoint::Endpoint;
use crate::load::next_action;
use crate::plan::Target;
use crate::relay_client::{RelayClient, fresh_token};
use crate::sample::Sample;
use crate::server::{Cost, Server, data_folder, free_port};

const SIZES: [u32; 2] = [50, 500];
/// Long enough for the first games to have ended, at different times.
const WARM_UP: Duration = Duration::from_secs(12);
const LONG_GAME_WARM_UP: Duration = Duration::from_secs(55);
/// A move takes from a half to one and a half of this.
const THINK: Duration = Duration::from_secs(1);
const LOOK_AT_RESULT: Duration = Duration::from_secs(3);

struct Shared {
    sample: RefCell<Sample>,
    is_measuring: Cell<bool>,
    is_over: Cell<bool>,
}

/// The bytes that one connection received while they were being counted, and its errors.
struct Traffic {
    bytes: u64,
    errors: u64,
}

pub async fn run(span: Duration) -> Result<()> {
    let mut cpu_per_entrant = Vec::new();
    for entrants in SIZES {
        let cost = measure(Variant::Classic, entrants, span).await?;
        cpu_per_entrant.push(cost.micros_per_move * cost.moves_per_second / f64::from(entrants));
    }
    println!("CPU per entrant: {cpu_per_entrant:.0?} µs a second, with {SIZES:?} entrants");
    // Ultimate's states are the largest.
    measure(Variant::Ultimate, SIZES[1], span).await.map(drop)
}

async fn measure(variant: Variant, entrants: u32, span: Duration) -> Result<Cost> {
    let folder = data_folder()?;
    let data = folder.path().join("relay.db");
    let server = Server::start_on(free_port()?, Target::Relay, &data, &[]).await?;
    let (is_measuring, is_over) = Default::default();
    let shared = Rc::new(Shared { sample: RefCell::new(Sample::new()?), is_measuring, is_over });
    let endpoint = Endpoint { port: server.port, number: 0 };
    let token = fresh_token()?;
    let opening = Opening::host(&token, variant, 30, 86_400);
    let mut host = RelayClient::enter(endpoint, opening).await?;
    let code = host.connection.tournament().context("no tournament")?.room;
    let mut playing = JoinSet::new();
    for number in 0..entrants {
        let opening = Opening::join(code, &format!("Pupil{number}"), &fresh_token()?);
        let entrant = RelayClient::enter(endpoint, opening).await?;
        playing.spawn_local(take_part(entrant, number, Rc::clone(&shared)));
    }
    let effects = host.connection.order(Order::Start);
    host.carry_out(effects).await;
    let wall = tokio::task::spawn_local(take_part(host, entrants, Rc::clone(&shared)));

    sleep(if variant.has_small_boards() { LONG_GAME_WARM_UP } else { WARM_UP }).await;
    shared.sample.borrow_mut().clear();
    shared.is_measuring.set(true);
    let sample = async {
        sleep(span).await;
        shared.is_measuring.set(false);
        shared.sample.borrow().clone()
    };
    let cost = server.measure(entrants, sample).await?;
    shared.is_over.set(true);
    let entrants_traffic =
        playing.join_all().await.into_iter().collect::<Result<Vec<Traffic>>>()?;
    let wall = wall.await??;
    ensure!(
        entrants_traffic.iter().chain([&wall]).all(|it| it.errors == 0),
        "somebody was refused or dropped"
    );
    let rate = |bytes: u64| bytes as f64 / span.as_secs_f64() / 1_000.0;
    let most = rate(entrants_traffic.iter().map(|traffic| traffic.bytes).max().unwrap_or_default());
    println!("{entrants} entrants of {}: {cost}", variant.as_str());
    println!(
        "  an entrant got at most {most:.2} kB a second, and the wall {:.0}",
        rate(wall.bytes)
    );
    Ok(cost)
}

/// Plays as an entrant, or only reads as the host, until the run is over.
async fn take_part(mut client: RelayClient, seed: u32, shared: Rc<Shared>) -> Result<Traffic> {
    let (mut random, mut bytes) = (Rng::with_seed(seed.into()), 0);
    let (mut act_at, mut sent_at) = (None, None);
    while !shared.is_over.get() {
        client.step(act_at.unwrap_or(Instant::now() + THINK)).await?;
        bytes += std::mem::take(&mut client.bytes_received) * u64::from(shared.is_measuring.get());
        if let Some(sent_at) = sent_at.take_if(|_| client.connection.pending().is_none()) {
            shared.sample.borrow_mut().count_move(Instant::now() - sent_at);
        }
        let connection = &mut client.connection;
        let mine = connection.state().filter(|it| it.is_your_turn() && sent_at.is_none());
        let status = connection.tournament().and_then(|it| it.you.as_ref()?.status);
        let pause = match mine {
            Some(_) => THINK.mul_f64(0.5 + random.f64()),
            None if status == Some(EntrantStatus::Resting) && connection.orders().is_empty() => {
                LOOK_AT_RESULT
            }
            None => {
                act_at = None;
                continue;
            }
        };
        if Instant::now() < *act_at.get_or_insert(Instant::now() + pause) {
            continue;
        }
        act_at = None;
        let effects = match mine.map(|state| next_action(&state.series, &mut random)) {
            Some(chosen) => {
                sent_at = Some(Instant::now());
                connection.submit(chosen?.1)?
            }
            None => {
                let opened = connection.state().is_some_and(|state| state.you == Some(Mark::X));
                shared.sample.borrow_mut().games += u64::from(opened);
                connection.order(Order::Ready)
            }
        };
        client.carry_out(effects).await;
    }
    Ok(Traffic { bytes, errors: client.errors })
}
