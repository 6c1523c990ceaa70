//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::HeaderName;
use clap::builder::BoolishValueParser;
use directories::ProjectDirs;
use relay::{AboutUrl, Config, PublicUrl};

pub const IN_MEMORY: &str = ":memory:";
const DEFAULT_PORT: u16 = 3000;
/// How many ports `--open` tries, before it takes any. The same one each time keeps links working.
const PORTS_TRIED: u16 = 10;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const RAISE_THE_LIMIT: &str = "raise it with `ulimit -Hn` or systemd's LimitNOFILE";

/// Serves tic-tac-toe to browsers and referees their matches.
#[derive(clap::Parser)]
#[command(
    name = "relay",
    version,
    after_help = "Logs go to standard error. RUST_LOG filters them."
)]
pub struct Options {
    /// The address to listen on
    #[arg(long, env = "RELAY_HOST", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on; 0 picks a free one [default: 3000]
    #[arg(long, env = "RELAY_PORT")]
    port: Option<u16>,

    /// Without --port, take the port from this variable if it is set, such as a platform's PORT
    #[arg(long, env = "RELAY_PORT_FROM", value_name = "VARIABLE")]
    port_from: Option<String>,

    /// How many threads serve the sockets
    #[arg(long, env = "RELAY_THREADS", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: u16,

    /// Listen on every interface, print the LAN URL and its QR code, and use it in invites
    #[arg(long, env = "RELAY_LAN", value_parser = BoolishValueParser::new())]
    pub lan: bool,

    /// Open the page in this computer's browser. Without --port, a port that is taken is passed over
    #[arg(long, env = "RELAY_OPEN", value_parser = BoolishValueParser::new())]
    pub open: bool,

    /// A link on Home, for your contact and privacy notice
    #[arg(long, env = "RELAY_ABOUT_URL", value_name = "URL")]
    pub about_url: Option<AboutUrl>,

    /// How long a room or a tournament outlasts its last visitor [default: 30, or 180 once a
    /// tournament has finished a round]
    #[arg(long, env = "RELAY_KEEP_DAYS", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=36_500))]
    keep_days: Option<u32>,

    /// The address that players use; it goes into invites and is an allowed origin
    #[arg(long, env = "RELAY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,

    /// The database; ":memory:" keeps nothing [default: in the platform's data folder]
    #[arg(long, env = "RELAY_DATA", value_name = "FILE")]
    data: Option<PathBuf>,

    /// Take each client's address from the proxy's X-Forwarded-For header
    #[arg(long, env = "RELAY_BEHIND_PROXY", value_parser = BoolishValueParser::new())]
    behind_proxy: bool,

    /// Like --behind-proxy, for a proxy that gives the address in this header, such as Fly-Client-IP
    #[arg(long, env = "RELAY_ADDRESS_HEADER", value_name = "NAME")]
    address_header: Option<HeaderName>,

    /// The most WebSockets at once [default: what the open-file limit allows]
    #[arg(long, env = "RELAY_MAX_CONNECTIONS", value_name = "N")]
    max_connections: Option<NonZeroUsize>,

    /// Lift the per-connection and per-address limits, for benchmarks
    #[arg(long, env = "RELAY_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,

    /// Serve Prometheus metrics at /metrics
    #[arg(long, env = "RELAY_METRICS", value_parser = BoolishValueParser::new())]
    metrics: bool,

    /// Copy the database to a new file, or with - to standard output, and exit; safe while a relay is using it
    #[arg(long, env = "RELAY_BACKUP", value_name = "FILE")]
    pub backup: Option<PathBuf>,

    /// Put a backup in place of the database, and exit; - reads standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["backup", "export", "check_health"])]
    pub restore: Option<PathBuf>,

    /// Write the page for a host of static files, and exit
    #[arg(long, value_name = "DIR", conflicts_with_all = ["backup", "check_health"])]
    pub export: Option<PathBuf>,

    /// Ask the relay at --host and --port whether it is healthy, and exit with 0 if it is
    #[arg(long)]
    pub check_health: bool,
}

impl Options {
    pub fn host(&self) -> &str {
        if self.lan { "0.0.0.0" } else { &self.host }
    }

    pub fn port(&self) -> Result<u16> {
        let variable = self.port_from.as_deref().unwrap_or_default();
        match (self.port, std::env::var(variable).ok().filter(|value| !value.is_empty())) {
            (Some(port), _) => Ok(port),
            (None, Some(value)) => {
                value.parse().with_context(|| format!("{variable}={value} is not a port"))
            }
            (None, None) => Ok(DEFAULT_PORT),
        }
    }

    /// Returns the ports to try if the first is taken.
    pub fn spare_ports(&self) -> Result<Vec<u16>> {
        let has_choice = self.open && self.port.is_none() && self.port()? == DEFAULT_PORT;
        let ports = (DEFAULT_PORT + 1..DEFAULT_PORT + PORTS_TRIED).chain([0]);
        Ok(if has_choice { ports.collect() } else { Vec::new() })
    }

    /// Returns the database's path, unless it is in memory.
    pub fn data_file(&self) -> Result<Option<PathBuf>> {
        if let Some(path) = &self.data {
            return Ok((path.as_os_str() != IN_MEMORY).then(|| path.clone()));
        }
        let folders = ProjectDirs::from("", "", "tictactoe");
        let folders = folders.context("there is no home folder to keep data in; give --data")?;
        Ok(Some(folders.data_local_dir().join("relay.db")))
    }

    pub fn config(&self) -> Result<Config> {
        let mut config = Config {
            data: self.data_file()?,
            public_url: self.public_url.clone(),
            about_url: self.about_url.clone(),
            behind_proxy: self.behind_proxy || self.address_header.is_some(),
            address_header: self.address_header.as_ref().map(HeaderName::to_string),
            metrics: self.metrics,
            ..Config::default()
        };
        if let Some(days) = self.keep_days {
            config.limits.room_lifetime = DAY * days;
            config.limits.club_lifetime = DAY * days;
        }
        let allowed = config.limits.connections;
        ensure!(allowed >= 2, "the open-file limit leaves no room for a match; {RAISE_THE_LIMIT}");
        if let Some(wanted) = self.max_connections.map(NonZeroUsize::get) {
            ensure!(
                wanted <= allowed,
                "--max-connections is {wanted}, but the open-file limit allows {allowed}; \
                 {RAISE_THE_LIMIT}"
            );
            config.limits.connections = wanted;
        }
        if self.no_rate_limits {
            config.limits.lift_rate_limits();
        }
        Ok(config)
    }
}
