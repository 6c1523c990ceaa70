//! Many matches at once, each playing seeded random games.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tictactoe_core::Mark;
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::{Action, Series, Settings};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::any_match::AnyMatch;
use crate::endpoint::Endpoint;
use crate::plan::{NAMES, Pace, Plan, Target};
use crate::sample::Sample;

/// How many matches may be connecting at one time.
const OPENING_AT_ONCE: usize = 32;
/// How long an open match waits before it checks again whether all are open, for each match in the
/// load.
const WAIT_PER_MATCH: Duration = Duration::from_micros(100);
/// Bounds every wait, so that a stuck server ends the run.
const TIMEOUT: Duration = Duration::from_secs(120);

struct Shared {
    target: Target,
    port: u16,
    plan: Plan,
    sample: RefCell<Sample>,
    opening: Semaphore,
    opened: Cell<u32>,
    /// How many matches have had an action confirmed.
    answered: Cell<u32>,
    finishing: Cell<bool>,
}

/// Matches being played against one server, each on a task of its own.
pub struct Load {
    shared: Rc<Shared>,
    matches: JoinSet<Result<()>>,
}

impl Load {
    /// Opens the matches, and returns once every one is playing.
    pub async fn start(target: Target, port: u16, plan: Plan) -> Result<Load> {
        let shared = Rc::new(Shared {
            target,
            port,
            plan,
            sample: RefCell::new(Sample::new()?),
            opening: Semaphore::new(OPENING_AT_ONCE),
            opened: Cell::new(0),
            answered: Cell::new(0),
            finishing: Cell::new(false),
        });
        let mut load = Load { shared, matches: JoinSet::new() };
        for number in 0..plan.matches {
            load.matches.spawn_local(play(number, Rc::clone(&load.shared)));
        }
        load.until_all_play().await?;
        Ok(load)
    }

    pub fn players(&self) -> u32 {
        2 * self.shared.plan.matches
    }

    /// Waits until every match has had an action confirmed.
    async fn until_all_play(&mut self) -> Result<()> {
        let Shared { plan, answered, .. } = &*self.shared;
        let began = Instant::now();
        let bar = progress("matches playing", plan.matches.into());
        while answered.get() < plan.matches {
            ensure!(began.elapsed() < TIMEOUT, "only {} matches are playing", answered.get());
            if let Some(ended) = self.matches.try_join_next() {
                ended??;
            }
            bar.set_position(answered.get().into());
            sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }

    /// Counts the moves, games and latencies of the next `span`.
    pub async fn sample(&self, span: Duration) -> Sample {
        self.shared.sample.borrow_mut().clear();
        let bar = progress("seconds measured", span.as_secs());
        for _ in 0..span.as_secs() {
            sleep(Duration::from_secs(1)).await;
            bar.inc(1);
        }
        self.shared.sample.borrow().clone()
    }

    /// Stops playing. Fails if any match disagreed with its server, was refused or was dropped.
    pub async fn finish(mut self) -> Result<()> {
        self.shared.finishing.set(true);
        while let Some(ended) = timeout(TIMEOUT, self.matches.join_next()).await? {
            ended??;
        }
        let errors = self.shared.sample.borrow().errors;
        ensure!(errors == 0, "players were refused or dropped {errors} times");
        Ok(())
    }
}

/// A progress bar. It is drawn on standard error, and only if that is a terminal.
fn progress(what: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(total).with_message(what).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

async fn play(number: u32, shared: Rc<Shared>) -> Result<()> {
    let Plan { pace, variant, .. } = shared.plan;
    let endpoint = Endpoint { port: shared.port, number };
    let opening = shared.opening.acquire().await?;
    let mut clients = AnyMatch::open(shared.target, endpoint, variant).await?;
    drop(opening);
    // Wait until all are open, since playing now would leave the driver little time to open the
    // rest. Not on the other servers: their loads are small, and an idle `PeerMatch` answers no
    // pings.
    shared.opened.set(shared.opened.get() + 1);
    while shared.target == Target::Relay && shared.opened.get() < shared.plan.matches {
        clients.idle_until(Instant::now() + WAIT_PER_MATCH * shared.plan.matches).await?;
    }
    // The match as it must be, which the server's answers are checked against.
    let mut series = new_match(variant);
    let mut random = Rng::with_seed(number.into());
    // Each match moves at its own random offset within the interval, and keeps to it after a delay.
    let began = Instant::now();
    let phase = random.f64();
    let mut is_answered = false;
    while !shared.finishing.get() {
        match pace {
            Pace::Every(interval) if series.to_move().is_some() => {
                let intervals = (began.elapsed().div_duration_f64(interval) - phase).floor() + 1.0;
                clients.idle_until(began + interval.mul_f64(intervals + phase)).await?;
            }
            Pace::Every(_) | Pace::ClosedLoop => {}
        }
        let (mark, action) = next_action(&series, &mut random)?;
        series.act(mark, action)?;
        let latency = clients.send(mark, action, &series).await?;
        let mut sample = shared.sample.borrow_mut();
        sample.errors += clients.take_errors();
        match action {
            Action::Move { .. } => sample.count_move(latency),
            _ => sample.games += 1,
        }
        if !is_answered {
            is_answered = true;
            shared.answered.set(shared.answered.get() + 1);
        }
    }
    clients.check_score(&series).await
}

pub fn new_match(variant: Variant) -> Series {
    Series::new(Settings::usual(variant).alternating(false)).seating(NAMES.x, NAMES.o)
}

/// A random legal move, or "Play Again".
pub fn next_action(series: &Series, random: &mut Rng) -> Result<(Mark, Action)> {
    let again = Action::PlayAgain { game: series.game_number() };
    let Some(mark) = series.to_move() else { return Ok((Mark::X, again)) };
    let point = random.choice(Vec::from_iter(series.game().legal())).context("no legal move")?;
    Ok((mark, series.move_to(point)))
}
