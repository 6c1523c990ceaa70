//! The computer players that a duel can set against each other.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpu_time::ThreadTime;
use engine::Strength;
use engine::ultimate::{Move, Network, Player, Position};
use fastrand::Rng;
use tictactoe_core::rules::Variant;

use crate::external::External;
use crate::plain::Plain;

pub struct Contestant {
    kind: Kind,
    think: Duration,
    random: Rng,
    /// The nodes or playouts of each of its searches, and the time that they took.
    searches: Vec<(u64, Duration)>,
}

enum Kind {
    Random,
    Level(Strength, Box<Player>),
    Plain { plain: Plain, playouts: u64 },
    External(External),
}

impl Contestant {
    pub fn named(name: &str, think: Duration, seed: u64) -> Result<Contestant> {
        let level = |strength, network| Kind::Level(strength, Box::new(Player::new(network)));
        let plain = |playouts| Kind::Plain { plain: Plain::new(seed), playouts };
        let kind = match name.split_once('=').unwrap_or((name, "")) {
            ("random", "") => Kind::Random,
            ("hard", file) if !file.is_empty() => level(Strength::HARD, read_network(file)?),
            ("plain", "") => plain(u64::MAX),
            ("plain", playouts) => plain(playouts.parse().context("playouts are a number")?),
            ("run", command) => Kind::External(External::start(command, think)?),
            _ => match Strength::parse(name, Variant::Ultimate) {
                Some(strength) => level(strength, Network::trained()),
                None => bail!("there is no player called {name}; see --help"),
            },
        };
        Ok(Contestant { kind, think, random: Rng::with_seed(seed), searches: Vec::new() })
    }

    /// Its move in `position`, which `moves` led to.
    pub fn choose(&mut self, moves: &[Move], position: Position) -> Result<Move> {
        // The thread's own time, so that a busy machine favours nobody.
        let (started, think) = (ThreadTime::now(), self.think);
        let mut done = (0, Duration::ZERO);
        let mut is_time_up = |work| {
            done = (work, started.elapsed());
            done.1 >= think
        };
        let chosen = match &mut self.kind {
            Kind::Random => self.random.choice(position.moves()),
            Kind::Level(strength, player) => {
                player.choose(position, *strength, &mut self.random, &mut is_time_up)
            }
            Kind::Plain { plain, playouts } => {
                plain.choose(position, |work| is_time_up(work) || work >= *playouts)
            }
            Kind::External(external) => {
                let (chosen, work, time) = external.choose(moves)?;
                done = (work, time);
                Some(chosen)
            }
        };
        self.searches.extend(Some(done).filter(|&(work, _)| work > 0));
        chosen.filter(|chosen| position.moves().contains(chosen)).context("no legal move was made")
    }

    /// How fast and how long it searched, if it did.
    pub fn effort(&self) -> Option<String> {
        let mut times: Vec<_> = self.searches.iter().map(|&(_, time)| time).collect();
        times.sort();
        let median = times.get(times.len() / 2)?.as_millis();
        let work: u64 = self.searches.iter().map(|&(work, _)| work).sum();
        let speed = work as f64 / times.iter().sum::<Duration>().as_secs_f64();
        Some(format!("{speed:.0} nodes or playouts a second, and a median of {median} ms a move"))
    }
}

fn read_network(file: &str) -> Result<Network> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {file}"))?;
    let bytes =
        bytes.as_slice().try_into().with_context(|| format!("{file} has the wrong size"))?;
    Ok(Network::from_bytes(bytes))
}
