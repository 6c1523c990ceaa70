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

use crate::line::Line;
use crate::load::next_action;
use crate::plan::Target;
use crate::player::{Player, fresh_token};
use crate::server::{Cost, Server, free_port, scratch};
use crate::tally::Sample;

const SIZES: [u32; 2] = [50, 500];
/// Long enough for the first games to have ended, at different times.
const WARM_UP: Duration = Duration::from_secs(12);
const ULTIMATE_WARM_UP: Duration = Duration::from_secs(55);
/// A move takes from a half to one and a half of this.
const THINK: Duration = Duration::from_secs(1);
const LOOK_AT_RESULT: Duration = Duration::from_secs(3);

struct Shared {
    sample: RefCell<Sample>,
    is_measuring: Cell<bool>,
    is_over: Cell<bool>,
}

/// The bytes that one connection received while they were being counted, and its errors.
struct Visit {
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
    // Its states are the largest.
    measure(Variant::Ultimate, SIZES[1], span).await.map(drop)
}

async fn measure(variant: Variant, entrants: u32, span: Duration) -> Result<Cost> {
    let folder = scratch()?;
    let data = folder.path().join("relay.db");
    let server = Server::start_on(free_port()?, Target::Relay, &data, &[]).await?;
    let (is_measuring, is_over) = Default::default();
    let shared = Rc::new(Shared { sample: RefCell::new(Sample::new()?), is_measuring, is_over });
    let line = Line { port: server.port, number: 0 };
    let token = fresh_token()?;
    let opening = Opening::host(&token, variant, 30, 86_400);
    let mut host = Player::enter(line, opening).await?;
    let code = host.client.tournament().context("no tournament")?.room;
    let mut playing = JoinSet::new();
    for number in 0..entrants {
        let opening = Opening::join(code, &format!("Pupil{number}"), &fresh_token()?);
        let entrant = Player::enter(line, opening).await?;
        playing.spawn_local(attend(entrant, number, Rc::clone(&shared)));
    }
    let effects = host.client.order(Order::Start);
    host.carry_out(effects).await;
    let wall = tokio::task::spawn_local(attend(host, entrants, Rc::clone(&shared)));

    sleep(if variant == Variant::Ultimate { ULTIMATE_WARM_UP } else { WARM_UP }).await;
    shared.sample.borrow_mut().clear();
    shared.is_measuring.set(true);
    let sample = async {
        sleep(span).await;
        shared.is_measuring.set(false);
        shared.sample.borrow().clone()
    };
    let cost = server.measure(entrants, sample).await?;
    shared.is_over.set(true);
    let visits = playing.join_all().await.into_iter().collect::<Result<Vec<Visit>>>()?;
    let wall = wall.await??;
    ensure!(
        visits.iter().chain([&wall]).all(|it| it.errors == 0),
        "somebody was refused or dropped"
    );
    let rate = |bytes: u64| bytes as f64 / span.as_secs_f64() / 1_000.0;
    let most = rate(visits.iter().map(|visit| visit.bytes).max().unwrap_or_default());
    println!("{entrants} entrants of {}: {cost}", variant.as_str());
    println!(
        "  an entrant got at most {most:.2} kB a second, and the wall {:.0}",
        rate(wall.bytes)
    );
    Ok(cost)
}

/// Plays as an entrant, or as the host only reads.
async fn attend(mut player: Player, seed: u32, shared: Rc<Shared>) -> Result<Visit> {
    let (mut random, mut bytes) = (Rng::with_seed(seed.into()), 0);
    let (mut act_at, mut sent_at) = (None, None);
    while !shared.is_over.get() {
        player.step(act_at.unwrap_or(Instant::now() + THINK)).await?;
        bytes += std::mem::take(&mut player.bytes_received) * u64::from(shared.is_measuring.get());
        if let Some(sent_at) = sent_at.take_if(|_| player.client.pending().is_none()) {
            shared.sample.borrow_mut().count_move(Instant::now() - sent_at);
        }
        let client = &mut player.client;
        let mine = client.state().filter(|it| it.you == it.series.to_move() && sent_at.is_none());
        let status = client.tournament().and_then(|it| it.you.as_ref()?.status);
        let pause = match mine {
            Some(_) => THINK.mul_f64(0.5 + random.f64()),
            None if status == Some(EntrantStatus::Resting) && client.orders().is_empty() => {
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
                client.submit(chosen?.1)?
            }
            None => {
                let opened = client.state().is_some_and(|state| state.you == Some(Mark::X));
                shared.sample.borrow_mut().games += u64::from(opened);
                client.order(Order::Ready)
            }
        };
        player.carry_out(effects).await;
    }
    Ok(Visit { bytes, errors: player.errors })
}
