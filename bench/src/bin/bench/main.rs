//! Measures the relay against its peers. `scripts/bench` builds what this needs and runs it.
//!
//! All traffic goes to loopback, and every run ends by itself.

mod any_match;
mod chart;
mod compare;
mod endpoint;
mod load;
mod peer_match;
mod plan;
mod relay_client;
mod relay_match;
mod sample;
mod scale;
mod server;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use tictactoe_core::rules::Variant;

use load::Load;
use plan::{Pace, Plan, Target};

/// Measures the relay. With no command, runs `compare`.
///
/// BENCH_RELAY names another build of the relay to measure. `scripts/bench engine` measures the
/// computer player, and `scripts/bench league` the league.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// How long each measurement lasts
    #[arg(long, global = true, default_value_t = 10, value_parser = clap::value_parser!(u64).range(2..))]
    seconds: u64,
}

#[derive(Subcommand)]
enum Command {
    /// CPU and memory beside Colyseus and a bare forwarder
    Compare {
        /// Draw the table as an SVG chart in this file
        #[arg(long)]
        chart: Option<PathBuf>,
        /// Another build of the relay, such as an earlier release, to measure in the same run
        #[arg(long, value_name = "PROGRAM")]
        beside: Vec<PathBuf>,
    },
    /// 18,000 people at a human pace, with one thread for sockets and with four
    People,
    /// Play against a server that is already running on this computer
    Load {
        /// Its port. Start a relay with --no-rate-limits
        port: u16,
        /// How many matches are played at once
        #[arg(long, default_value_t = 100)]
        matches: u32,
        /// Move once a second, and not as fast as answers come
        #[arg(long)]
        paced: bool,
        /// The game, on a relay
        #[arg(long, default_value = "classic", value_parser = variant)]
        variant: Variant,
        /// What is listening there
        #[arg(long, value_enum, default_value_t = Target::Relay)]
        target: Target,
    },
}

fn variant(name: &str) -> Result<Variant, &'static str> {
    Variant::parse(name).ok_or("the games are classic, vanishing and ultimate")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let span = Duration::from_secs(options.seconds);
    let run = async {
        match options.command.unwrap_or(Command::Compare { chart: None, beside: Vec::new() }) {
            Command::Compare { chart, beside } => {
                compare::run(span, chart.as_deref(), &beside).await
            }
            Command::People => scale::people(span).await,
            Command::Load { port, matches, paced, variant, target } => {
                let pace = if paced { Pace::PACED } else { Pace::ClosedLoop };
                let load = Load::start(target, port, Plan { matches, pace, variant }).await?;
                let sample = load.sample(span).await;
                load.finish().await?;
                println!("{sample}");
                ensure!(sample.moves > 0, "no move was played");
                Ok(())
            }
        }
    };
    tokio::task::LocalSet::new().run_until(run).await
}
