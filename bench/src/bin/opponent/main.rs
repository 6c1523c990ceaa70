//! Plays a match of ultimate between two computer players, and reports the score.

mod contestant;
mod external;
mod plain;

use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use engine::ultimate::{Move, Position};
use fastrand::Rng;

use contestant::Contestant;

/// Enough to make every pair of games different, and too few to decide many of them.
const RANDOM_OPENING: usize = 2;

const PLAYERS: &str = "Players:
  random
  1 to 10          a level, of which easy is 1, medium 4 and hard 10
  hard=FILE        hard, with the weights that train wrote to FILE
  plain            Monte Carlo tree search with a solver
  plain=PLAYOUTS   the same, stopping at that many playouts
  run=COMMAND      another program, such as openspiel.py";

/// Plays a match of ultimate between two computer players.
#[derive(Parser)]
#[command(after_help = PLAYERS)]
struct Options {
    /// The player whose score is reported
    first: String,
    /// Its opponent
    second: String,
    /// Each random opening is played twice, with the sides swapped
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..))]
    openings: u32,
    /// The processor time for a move, in milliseconds
    #[arg(long, default_value_t = 100)]
    think: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let Options { first, second, openings, think, seed } = Options::parse();
    let random = &mut Rng::with_seed(seed);
    let mut named = |name| Contestant::named(name, Duration::from_millis(think), random.u64(..));
    let mut players = [named(&first)?, named(&second)?];
    let mut pairs = Vec::new();
    for done in 1..=openings {
        let opening = opening(random);
        pairs.push([play(&mut players, &opening, 0)?, play(&mut players, &opening, 1)?]);
        if done % 10 == 0 && done < openings {
            eprintln!("  so far, {}", summary(&pairs));
        }
    }
    println!("{first} against {second}: {}", summary(&pairs));
    for (name, player) in [first, second].iter().zip(players) {
        if let Some(effort) = player.effort() {
            println!("  {name}: {effort}");
        }
    }
    Ok(())
}

fn opening(random: &mut Rng) -> Vec<Move> {
    let mut position = Position::START;
    let next = |_| random.choice(position.moves()).inspect(|&chosen| position.play(chosen));
    (0..RANDOM_OPENING).filter_map(next).collect()
}

/// One game, in which the first player has `side`. Returns their points: 2, 1 or 0.
fn play(players: &mut [Contestant; 2], opening: &[Move], side: usize) -> Result<u8> {
    let mut moves = opening.to_vec();
    let mut position = moves.iter().copied().fold(Position::START, Position::after);
    while !position.is_over() {
        let chosen = players[position.mover() ^ side].choose(&moves, position)?;
        position.play(chosen);
        moves.push(chosen);
    }
    Ok(match (position.is_lost(), position.mover() == side) {
        (true, false) => 2,
        (false, _) => 1,
        (true, true) => 0,
    })
}

/// The margin is two standard errors, over pairs of games since those share an opening.
fn summary(pairs: &[[u8; 2]]) -> String {
    let count = |points| pairs.as_flattened().iter().filter(|&&game| game == points).count();
    let scores = || pairs.iter().map(|[one, other]| f64::from(one + other) * 25.0);
    let number = pairs.len() as f64;
    let mean = scores().sum::<f64>() / number;
    let variance = scores().map(|score| (score - mean).powi(2)).sum::<f64>() / (number - 1.0);
    let margin = 2.0 * (variance / number).sqrt();
    format!("{mean:.1}% ± {margin:.1} ({} won, {} tied, {} lost)", count(2), count(1), count(0))
}
