//! What a host can set.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use tictactoe_core::rules::Variant;
use url::Url;

/// How a relay runs. The default keeps its rooms in memory.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The database file; `None` keeps nothing.
    pub data: Option<PathBuf>,
    /// The address that players use. It goes into invites and is an allowed origin.
    pub public_url: Option<PublicUrl>,
    /// Take each client's address from `X-Forwarded-For`.
    pub behind_proxy: bool,
    /// The header to read in its place, for a proxy that gives the client's address in another.
    pub address_header: Option<String>,
    /// What Home links to, for the host's contact and privacy notice.
    pub about_url: Option<AboutUrl>,
    /// Serve Prometheus metrics at `/metrics`.
    pub metrics: bool,
    /// Host one quick match of this game, which the page opens on. Everybody else is told that the host
    /// is busy.
    pub single_match: Option<Variant>,
    /// If set, a caller that speaks neither HTTP nor WebSocket is told so, and a notice comes here.
    pub raw_callers: Option<tokio::sync::mpsc::Sender<()>>,
    /// Limits and timeouts.
    pub limits: Limits,
}

/// How often something may happen: `burst` times at once, and then once each `interval`.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many at once.
    pub burst: u32,
    /// How long it takes to earn one more.
    pub interval: Duration,
}

/// A relay's limits. The defaults leave room for a school of 500 behind one address.
#[derive(Clone, Debug)]
pub struct Limits {
    /// WebSockets in all. The default is what the process's open-file limit allows.
    pub connections: usize,
    /// WebSockets from one address, counting dead ones that have not yet timed out.
    pub connections_per_address: usize,
    /// Messages on one connection.
    pub messages: Rate,
    /// Rooms made from one address.
    pub new_rooms: Rate,
    /// Tournaments made from one address.
    pub new_tournaments: Rate,
    /// Games of tournaments, each charged to the address of its X.
    pub tournament_games: Rate,
    /// Entrants of one tournament, not counting those who were removed.
    pub entrants: usize,
    /// Wrong room codes from one address.
    pub wrong_codes: Rate,
    /// Watchers of one room or tournament, counting dead connections that have not yet timed out.
    pub watchers: usize,
    /// Rooms in the database.
    pub stored_rooms: u64,
    /// How long a room is kept after its last activity.
    pub room_lifetime: Duration,
    /// The same for a tournament with a round that has finished, which must outlast a summer holiday.
    pub club_lifetime: Duration,
    /// How long a client may take to send its HTTP headers.
    pub header_timeout: Duration,
    /// How long a connection may be silent before it is pinged.
    pub ping_after: Duration,
    /// How long it may be silent, or refuse to read, before it is dropped.
    pub drop_after: Duration,
    /// How long somebody who is waiting to be paired may be silent before they are passed over.
    pub stall_after: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            connections: crate::files::websockets_allowed(),
            connections_per_address: 2_000,
            messages: Rate { burst: 200, interval: Duration::from_millis(20) },
            new_rooms: Rate { burst: 2_000, interval: Duration::from_millis(400) },
            new_tournaments: Rate { burst: 100, interval: Duration::from_secs(60) },
            tournament_games: Rate { burst: 30_000, interval: Duration::from_secs(1) },
            entrants: 1_000,
            wrong_codes: Rate { burst: 2_000, interval: Duration::from_secs(1) },
            watchers: 1_200,
            stored_rooms: 2_000_000,
            room_lifetime: Duration::from_secs(30 * 24 * 60 * 60),
            club_lifetime: Duration::from_secs(180 * 24 * 60 * 60),
            header_timeout: Duration::from_secs(10),
            ping_after: Duration::from_secs(10),
            // Just short of 30 s, so that the opponent has been told by then.
            drop_after: Duration::from_millis(29_800),
            stall_after: Duration::from_secs(7),
        }
    }
}

impl Limits {
    /// Lifts the limits on each connection and each address, for benchmarks.
    pub fn lift_rate_limits(&mut self) {
        let unlimited = Rate { burst: u32::MAX, interval: Duration::ZERO };
        self.connections_per_address = usize::MAX;
        self.messages = unlimited;
        self.new_rooms = unlimited;
        self.new_tournaments = unlimited;
        self.tournament_games = unlimited;
        self.wrong_codes = unlimited;
    }

    /// Shortens the timeouts to what can be added to any moment without overflowing.
    pub(crate) fn cap_timeouts(&mut self) {
        const FOR_EVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
        let Limits { header_timeout, ping_after, drop_after, stall_after, .. } = self;
        for timeout in [header_timeout, ping_after, drop_after, stall_after] {
            *timeout = FOR_EVER.min(*timeout);
        }
    }
}

/// The http or https address of the page, always ending in a slash.
#[derive(Clone, Debug)]
pub struct PublicUrl(Url);

/// A text is not a [`PublicUrl`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected an address like https://example.org/games/ttt/, with no user, ? or #")]
pub struct PublicUrlError;

impl PublicUrl {
    /// Returns the whole address.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub(crate) fn origin(&self) -> url::Origin {
        self.0.origin()
    }
}

impl FromStr for PublicUrl {
    type Err = PublicUrlError;

    fn from_str(text: &str) -> Result<PublicUrl, PublicUrlError> {
        let mut url = Url::parse(text).map_err(|_| PublicUrlError)?;
        let bare = url.query().is_none() && url.fragment().is_none() && url.username().is_empty();
        if !bare || !matches!(url.scheme(), "http" | "https") {
            return Err(PublicUrlError);
        }
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        Ok(PublicUrl(url))
    }
}

/// A web page or an email address that is safe to link to.
#[derive(Clone, Debug)]
pub struct AboutUrl(Url);

/// A text is not an [`AboutUrl`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected an address like https://example.org/privacy or mailto:ada@example.org")]
pub struct AboutUrlError;

impl AboutUrl {
    /// Returns the whole address.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for AboutUrl {
    type Err = AboutUrlError;

    fn from_str(text: &str) -> Result<AboutUrl, AboutUrlError> {
        let url =
            Url::parse(text).ok().filter(|it| matches!(it.scheme(), "http" | "https" | "mailto"));
        url.map(AboutUrl).ok_or(AboutUrlError)
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
