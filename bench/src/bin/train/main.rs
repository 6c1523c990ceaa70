//! Trains the ultimate engine's network from nothing, on games that it plays against itself.

mod checkpoint;
mod lesson;
mod model;
mod self_play;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::{Result, anyhow};
use clap::Parser;
use engine::ultimate::Network;
use fastrand::Rng;
use tictactoe_core::rules::NoLine;

use checkpoint::Checkpoint;
use model::Model;
use self_play::Game;

/// Trains the ultimate engine's network by self-play, on all cores. Each round learns from the games so
/// far while it plays more. The same options give the same weights.
#[derive(Parser)]
struct Options {
    /// Keeps the games and the weights after each round. Training goes on from what it has
    folder: PathBuf,
    /// Who gets a game with no line: nobody, or whoever won more boards
    #[arg(long, value_name = "tie|boards", default_value = "tie", value_parser = no_line)]
    no_line: NoLine,
    /// How many rounds to add
    #[arg(long, default_value_t = 20)]
    rounds: usize,
    /// The games played in a round
    #[arg(long, default_value_t = 40_000)]
    games: u64,
    /// The positions searched for each move
    #[arg(long, default_value_t = 1_500)]
    nodes: u64,
    /// How many of the latest games it learns from
    #[arg(long, default_value_t = 400_000)]
    window: usize,
    /// How many times a round goes through them
    #[arg(long, default_value_t = 8)]
    passes: usize,
    /// The size of a round's first steps, which falls to nothing by its end
    #[arg(long, default_value_t = 1e-3)]
    rate: f32,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut checkpoint = Checkpoint::open(&options.folder, options.no_line)?;
    let mut model = checkpoint.model()?;
    for _ in 0..options.rounds {
        let round = checkpoint.rounds + 1;
        let earlier = checkpoint.latest_games(options.window)?;
        let (error, games) = run_round(round, &mut model, &earlier, &options)?;
        checkpoint.add_round(&model, &games)?;
        println!(
            "round {round}: learnt from {} games, with a mean squared error of {error:.5}",
            earlier.len()
        );
    }
    Ok(())
}

/// This thread learns and then joins in the games. Returns the error, and the new games.
fn run_round(
    round: u64,
    model: &mut Model,
    earlier: &[Game],
    options: &Options,
) -> Result<(f32, Vec<Game>)> {
    let network = Network::new(model.to_weights().as_slice().try_into()?, options.no_line);
    let next_game = AtomicU64::new(0);
    let seeds = || std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
    let play = || {
        let seeds = seeds().take_while(|&game| game < options.games);
        Vec::from_iter(
            seeds.map(|game| (game, self_play::game(&network, options.nodes, round << 32 | game))),
        )
    };
    let others = thread::available_parallelism()?.get() - 1;
    thread::scope(|scope| {
        let players = Vec::from_iter((0..others).map(|_| scope.spawn(play)));
        let error = model.learn(earlier, options.passes, options.rate, &mut Rng::with_seed(round));
        let mut games = play();
        for player in players {
            games.extend(player.join().map_err(|_| anyhow!("a game failed"))?);
        }
        games.sort_by_key(|&(number, _)| number);
        Ok((error, games.into_iter().map(|(_, game)| game).collect()))
    })
}

fn no_line(text: &str) -> serde_json::Result<NoLine> {
    serde_json::from_value(text.into())
}
