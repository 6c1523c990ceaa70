//! The `relay` program.

mod check;
mod chores;
mod environment;
mod options;
mod signals;

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::pin::pin;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, ensure};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use relay::{Config, OpenError, Relay};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use options::Options;

/// Beyond this many lines of the log, new ones are lost.
const MOST_UNWRITTEN_LINES: usize = 1_000;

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
    let _log = start_log();
    let options = environment::options();
    runtime(options.threads).context("cannot start")?.block_on(async {
        signals::survive_file_size_limit().context("cannot listen for signals")?;
        if let Some(copy) = &options.backup {
            chores::back_up(&options, copy)
        } else if let Some(backup) = &options.restore {
            chores::restore(&options, backup)
        } else if let Some(folder) = &options.export {
            chores::export(&options, folder)
        } else if options.check_health {
            check::health(options.host(), options.port()?).await
        } else {
            serve(&options).await
        }
    })
}

/// Sends `tracing` to standard error, filtered by `RUST_LOG`. It is written on a thread of its own,
/// so that a standard error which nobody reads blocks nothing. Dropping the guard flushes it.
fn start_log() -> WorkerGuard {
    let writer = NonBlockingBuilder::default().buffered_lines_limit(MOST_UNWRITTEN_LINES);
    let (writer, guard) = writer.thread_name("log").finish(io::stderr());
    let wanted = std::env::var("RUST_LOG").ok().filter(|wanted| !wanted.is_empty());
    // Warnings come first, so that only a level that was really given turns them off.
    let filter = EnvFilter::new(format!("warn,{}", wanted.as_deref().unwrap_or("relay=info")));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).init();
    guard
}

fn runtime(threads: u16) -> io::Result<Runtime> {
    let mut builder =
        if threads > 1 { Builder::new_multi_thread() } else { Builder::new_current_thread() };
    // Only the hub blocks, one batch at a time, and each further thread would grow a heap of its own.
    builder.worker_threads(threads.into()).max_blocking_threads(1).enable_all().build()
}

async fn serve(options: &Options) -> Result<()> {
    let mut shutdown = pin!(signals::shutdown().context("cannot listen for signals")?);
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the open-file limit");
    }
    let mut config = options.config()?;
    let listener = listen(options).await?;
    let address = listener.local_addr()?;
    if options.lan && config.public_url.is_none() {
        config.public_url = relay::lan_url(address.port());
        if config.public_url.is_none() {
            let advice =
                "--lan found no network address; connect to a network, or give --public-url";
            ensure!(options.open, advice);
            let _ = writeln!(io::stderr(), "This computer is on no network, so only it can play.");
        }
    }
    let relay = tokio::select! {
        opened = open(config.clone()) => match opened? {
            Err(error) if options.open && error.is_in_use() => return reopen(options, address.port(), error).await,
            opened => opened?,
        },
        // A migration is one transaction, so leaving in the middle of it changes nothing.
        () = &mut shutdown => return Ok(()),
    };

    let local = relay::local_url(address);
    let greeting = match &config.public_url {
        Some(url) if options.lan => format!("Play at {url}\n{}", qr_code(url.as_str())?),
        Some(url) => format!("Listening at {local} for players at {url}"),
        None => format!("Play at {local}"),
    };
    let _ = writeln!(io::stdout(), "{greeting}");
    if let Some(advice) = relay::missing_page() {
        tracing::warn!("{advice}");
    }
    let data = config.data.unwrap_or_else(|| options::IN_MEMORY.into());
    tracing::info!(data = %data.display(), max_connections = config.limits.connections, "started");
    if options.open {
        open_browser(local)?;
    }
    Ok(relay.serve(listener, shutdown).await?)
}

async fn listen(options: &Options) -> Result<TcpListener> {
    let mut listener = relay::listen(options.host(), options.port()?).await;
    for port in options.spare_ports()? {
        if listener.is_err() {
            listener = relay::listen(options.host(), port).await;
        }
    }
    Ok(listener?)
}

/// Opens the database on a thread of its own, since a migration can take a while.
async fn open(config: Config) -> Result<Result<Relay, OpenError>> {
    let (sender, opened) = oneshot::channel();
    thread::Builder::new().spawn(|| drop(sender.send(Relay::open(config))))?;
    Ok(opened.await?)
}

/// Opens the page of the relay that is running already, as after a second double-click.
async fn reopen(options: &Options, own_port: u16, error: OpenError) -> Result<()> {
    let ports = [options.port()?].into_iter().chain(options.spare_ports()?);
    for port in ports.filter(|&port| port != own_port) {
        if check::health(options.host(), port).await.is_ok() {
            let url = relay::local_url((Ipv4Addr::LOCALHOST, port).into());
            let _ = writeln!(io::stdout(), "It is running already. Play at {url}");
            return Ok(webbrowser::open(&url)?);
        }
    }
    Err(error.into())
}

/// On a thread of its own, since some browsers are waited for until they close.
fn open_browser(url: String) -> io::Result<()> {
    let open = move || {
        if let Err(error) = webbrowser::open(&url) {
            tracing::warn!(%error, "cannot open a browser; open {url} yourself");
        }
    };
    thread::Builder::new().spawn(open).map(drop)
}

/// Draws a QR code in half-block characters, for a terminal with light text on a dark ground.
fn qr_code(url: &str) -> Result<String> {
    let code = QrCode::new(url).context("the address is too long for a QR code")?;
    Ok(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}
