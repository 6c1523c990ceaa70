//! Bots of ultimate for `tictactoe league`, which the engine is measured against.

mod plain;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Parser;
use engine::Strength;
use engine::ultimate::{Move, Network, Player, Position};
use fastrand::Rng;
use serde::Deserialize;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, NoLine, Variant};

use plain::Plain;

/// A bot of ultimate. A search writes its work and its microseconds to standard error.
#[derive(Parser)]
enum Opponent {
    /// Any legal move
    Random,
    /// Monte Carlo tree search with a solver
    Plain,
    /// The engine at its strongest
    Hard {
        /// Weights that `train` wrote, in place of the engine's own. `boards.bin` plays to that rule
        weights: Option<PathBuf>,
    },
}

/// What is needed of the line that a bot reads.
#[derive(Deserialize)]
struct Turn {
    first: Mark,
    moves: Vec<(u8, u8)>,
    ms_left: u64,
    seed: u64,
}

/// Is given the work done so far, and says whether time is up.
type ShouldStop<'a> = &'a mut dyn FnMut(u64) -> bool;

fn main() -> Result<()> {
    match Opponent::parse() {
        Opponent::Random => play(|position, random, _| random.choice(position.moves())),
        Opponent::Plain => {
            let mut plain = None;
            play(|position, random, stop| {
                plain.get_or_insert_with(|| Plain::new(random.u64(..))).choose(position, stop)
            })
        }
        Opponent::Hard { weights } => {
            let mut player = Player::new(
                weights.as_deref().map_or_else(|| Ok(Network::for_ties()), read_network)?,
            );
            play(|position, random, stop| player.choose(position, Strength::HARD, random, stop))
        }
    }
}

fn play(mut choose: impl FnMut(Position, &mut Rng, ShouldStop) -> Option<Move>) -> Result<()> {
    for line in io::stdin().lines() {
        let Turn { first, moves, ms_left, seed } = serde_json::from_str(&line?)?;
        let started = Instant::now();
        let mut done = 0;
        let random = &mut Rng::with_seed(seed ^ (moves.len() as u64) << 32);
        let game = AnyGame::from_moves(Variant::Ultimate, first, moves)?.ultimate();
        let position = Position::of(&game.context("the game is not ultimate")?);
        let chosen = choose(position, random, &mut |work| {
            done = work;
            started.elapsed() >= Duration::from_millis(ms_left)
        });
        let point = chosen.and_then(Move::point).context("there is no move")?;
        if done > 0 {
            eprintln!("{done} {}", started.elapsed().as_micros());
        }
        println!("{} {}", point.row(), point.col());
    }
    Ok(())
}

fn read_network(file: &Path) -> Result<Network> {
    let name = file.display();
    let bytes = fs::read(file).with_context(|| format!("cannot read {name}"))?;
    let bytes =
        bytes.as_slice().try_into().with_context(|| format!("{name} has the wrong size"))?;
    let no_line = if file.ends_with("boards.bin") { NoLine::Boards } else { NoLine::Tie };
    Ok(Network::new(bytes, no_line))
}
