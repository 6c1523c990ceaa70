//! The `tictactoe` program: a console for the rules and the `Connection` of `tictactoe_core`.

mod address;
mod bot;
mod computer;
mod console;
mod digest;
mod invite;
mod join;
mod keyword;
mod league;
mod local;
mod move_input;
mod name;
mod online;
mod options;
mod player1;
mod player2;
mod process;
mod random;
mod seat_file;
mod submissions;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use engine::Engine;
use tictactoe_core::series::Settings;

use computer::Computer;
use console::{Console, Quit, printable};
use options::{Automatic, Mode};

fn main() -> ExitCode {
    if let Some(failure) = process::become_confined_if_asked() {
        return failure;
    }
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
    let mut computer = match mode.automatic() {
        Some(options) => start_computer(options).await?,
        None => None,
    };
    let is_attended = match mode {
        Mode::Local { .. } => true,
        Mode::League(_) => false,
        _ => computer.is_none(),
    };
    let console = &mut Console::open(is_attended).context("cannot read the keyboard")?;
    let played = play_mode(mode, console, computer.as_mut()).await;
    if let Some(computer) = computer {
        computer.close().await;
    }
    match played {
        Err(error) if !error.is::<Quit>() => Err(error),
        _ if console.has_failed => Ok(ExitCode::FAILURE),
        _ => Ok(ExitCode::SUCCESS),
    }
}

async fn play_mode(
    mode: Mode,
    console: &mut Console,
    computer: Option<&mut Computer>,
) -> Result<()> {
    match mode {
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
        Mode::League(options) => league::play(console, options).await,
    }
}

async fn start_computer(options: &Automatic) -> Result<Option<Computer>> {
    let think = Duration::from_millis(options.think);
    let seed = random::seed()?;
    Ok(match (options.computer, &options.bot) {
        (Some(level), _) => Some(Computer::level(Engine::new(seed), level.strength, think)?),
        (None, Some(command)) => {
            let mut command = command.clone();
            command.launch.shows_errors = true;
            if bot::will_confine(options.trust) {
                command.confine();
            }
            Some(Computer::program(command, think, seed).await?)
        }
        (None, None) => None,
    })
}
