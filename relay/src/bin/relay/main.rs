//! The `relay` program.

mod check;
mod environment;
mod log;
mod options;
mod signals;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use relay::{Config, Relay};
use tokio::runtime::{Builder, Runtime};

use log::Log;
use options::Options;

/// Replaces musl's allocator, which frees pages and faults them in again for every batch of moves.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "relay: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let log = Log::start().context("cannot start the log")?;
    let options = environment::options();
    let base = Config::default();
    runtime(options.threads, &base).context("cannot start")?.block_on(async {
        signals::survive_file_size_limit().context("cannot listen for signals")?;
        if let Some(copy) = &options.backup {
            let data = options.data_file()?.context("a database in memory cannot be backed up")?;
            Ok(relay::back_up(&data, copy)?)
        } else if options.check_health {
            check::health(options.host(), options.port()?).await
        } else {
            serve(&options, &log, base).await
        }
    })
}

fn runtime(threads: u16, config: &Config) -> io::Result<Runtime> {
    if threads > 1 {
        let mut builder = Builder::new_multi_thread();
        return builder.worker_threads(threads.into()).thread_name("sockets").enable_all().build();
    }
    let window = config.batch_window.clone();
    Builder::new_current_thread().on_thread_park(move || window.sleep()).enable_all().build()
}

async fn serve(options: &Options, log: &Log, base: Config) -> Result<()> {
    let shutdown = signals::shutdown().context("cannot listen for signals")?;
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the open-file limit");
    }
    let mut config = options.config()?;
    config.batch_window = base.batch_window;
    let listener = relay::listen(options.host(), options.port()?).await?;
    let address = listener.local_addr()?;
    if options.lan && config.public_url.is_none() {
        let advice = "--lan found no network address; connect to a network, or give --public-url";
        config.public_url = Some(relay::lan_url(address.port()).context(advice)?);
    }
    let relay = Relay::open(config.clone())?;

    let local = relay::local_url(address);
    let greeting = match &config.public_url {
        Some(url) if options.lan => format!("Play at {url}\n{}", qr_code(url.as_str())?),
        Some(url) => format!("Listening at {local} for players at {url}"),
        None => format!("Play at {local}"),
    };
    let _ = writeln!(io::stdout(), "{greeting}");
    if let Some(advice) = relay::missing_page() {
        log.say(advice);
    }
    let data = config.data.unwrap_or_else(|| options::IN_MEMORY.into());
    tracing::info!(data = %data.display(), max_connections = config.limits.connections, "started");
    Ok(relay.serve(listener, shutdown).await?)
}

/// Draws a QR code in half-block characters, for a terminal with light text on a dark ground.
fn qr_code(url: &str) -> Result<String> {
    let code = QrCode::new(url).context("the address is too long for a QR code")?;
    Ok(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}
