//! The `tictactoe` program: a console for the rules and the `Connection` of `tictactoe_core`.

mod address;
mod computer;
mod console;
mod invite;
mod join;
mod keyword;
mod local;
mod move_input;
mod name;
mod online;
mod options;
mod player1;
mod player2;
mod random;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use tictactoe_core::series::Settings;

use computer::Computer;
use console::{Console, Quit, printable};
use options::{Bot, Mode};

fn main() -> ExitCode {
    run(Mode::read()).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "tictactoe: {}", printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

fn run(mode: Mode) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let played = runtime.block_on(play(mode));
    // Dropping it would wait for any name lookup that has hung.
    runtime.shutdown_background();
    played
}

async fn play(mode: Mode) -> Result<ExitCode> {
    let computer = mode.bot().map_or(Ok(None), computer)?;
    let is_attended = computer.is_none() || matches!(mode, Mode::Local { .. });
    let console = &mut Console::open(is_attended).context("cannot read the keyboard")?;
    let played = match mode {
        Mode::Local { variant, mark, .. } => local::play(console, variant, computer, mark).await,
        Mode::Player1 { address, name, variant, .. } => {
            player1::play(console, address, name, variant, computer).await
        }
        Mode::Player2 { address, name, variant, .. } => {
            player2::play(console, address, name, variant, computer).await
        }
        Mode::Invite { address, name, variant, clock, .. } => {
            let settings = Settings::usual(variant).with_clock(clock);
            invite::play(console, address, name, settings, computer).await
        }
        Mode::Join { target, name, .. } => join::play(console, target, name, computer).await,
        Mode::Watch { target } => join::watch(console, target).await,
    };
    match played {
        Err(error) if !error.is::<Quit>() => Err(error),
        _ if console.has_failed => Ok(ExitCode::FAILURE),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn computer(bot: Bot) -> Result<Option<Computer>> {
    let Some(level) = bot.computer else { return Ok(None) };
    Ok(Some(Computer::start(level.strength, Duration::from_millis(bot.think), random::seed()?)?))
}
