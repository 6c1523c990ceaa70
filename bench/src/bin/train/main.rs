//! Trains the ultimate engine's network from nothing, on games that it plays against itself.

mod model;
mod self_play;

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use engine::ultimate::{Network, Search};
use fastrand::Rng;

use model::Model;

const GAMES_A_ROUND: usize = 500;
const BATCHES_A_ROUND: usize = 600;
const BATCH: usize = 512;
/// Small enough to stay in the processor's cache.
const TABLE_BYTES: usize = 1 << 18;
const FIRST_RATE: f32 = 2e-3;
const LAST_RATE: f32 = 5e-5;

/// Trains the ultimate engine's network by self-play.
#[derive(Parser)]
struct Options {
    /// Where to write the weights, after each round
    output: PathBuf,
    /// Each round plays 500 games, and then learns from the newer half of all games
    #[arg(long, default_value_t = 300)]
    rounds: usize,
    /// The positions searched for each move of the last round; earlier rounds search fewer
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
    /// The same seed and options give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options { output, rounds, nodes, seed } = Options::parse();
    let random = &mut Rng::with_seed(seed);
    let mut model = Model::random(random);
    let mut games = VecDeque::new();
    for round in 1..=rounds {
        let progress = round as f32 / rounds as f32;
        let network = Network::from_bytes(model.to_bytes().as_slice().try_into()?);
        let search = &mut Search::new(network, TABLE_BYTES);
        let nodes = (nodes as f32 * progress.sqrt()) as u64;
        games.drain(..games.len().min(GAMES_A_ROUND / 2));
        games.extend((0..GAMES_A_ROUND).map(|_| self_play::game(search, nodes, random)));

        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1.0 - progress).powi(2);
        let mut error = 0.0;
        for _ in 0..BATCHES_A_ROUND {
            let batch =
                (0..BATCH).filter_map(|_| games[random.usize(..games.len())].lesson(random));
            error += model.learn(batch, rate) / (BATCH * BATCHES_A_ROUND) as f32;
        }
        fs::write(&output, model.to_bytes())
            .with_context(|| format!("cannot write {}", output.display()))?;
        println!("round {round} of {rounds}: mean squared error {error:.5}");
    }
    Ok(())
}
