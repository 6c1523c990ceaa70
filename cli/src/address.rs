//! Where a match is hosted, in every form that people type it.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use clap::Args;
use tictactoe_core::Invite;
use tictactoe_core::identity::{fold_to_ascii, split_fragment};
use url::Url;

use crate::console::{Console, Quit};

/// The relay's own default, so that pressing Enter finds either kind of host.
const DEFAULT_PORT: u16 = 3000;

/// A host as it was typed: a name or an IP address, perhaps with a port, a scheme and a path.
#[derive(Clone, Debug)]
pub struct Host {
    name: url::Host,
    port: Option<u16>,
    /// The default port of a URL's scheme. With it the port is not asked for, but `--port`
    /// overrides it.
    usual_port: Option<u16>,
    secure: bool,
    path: String,
}

/// The `--host` and `--port` options.
#[derive(Args, Default)]
pub struct AddressOptions {
    /// Where the match is hosted: a name, an IP address, host:port or a URL
    #[arg(long)]
    pub host: Option<Host>,
    /// The host's port; for player2, 0 picks a free one
    #[arg(long, value_parser = port)]
    pub port: Option<u16>,
}

/// A host and its port.
#[derive(Clone, Debug)]
pub struct Address {
    pub host: Host,
    pub port: u16,
}

/// Why a text is not a host or a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("A host is a name or an IP address, such as localhost or 192.168.1.20.")]
    Host,
    #[error("A host's URL starts with http:// or https://.")]
    Scheme,
    #[error("That is an invite link. Use it with `tictactoe join`.")]
    Invite,
    #[error("A port is a number from 1 to 65535.")]
    Port,
}

impl Address {
    /// Asks for whatever `given` lacks, with this address as the default.
    pub async fn ask(
        &self,
        console: &mut Console,
        given: AddressOptions,
        read_port: fn(&str) -> Result<u16, AddressError>,
    ) -> Result<Address, Quit> {
        let host = match given.host {
            Some(host) => host,
            None => console.ask_or("Host", self.host.without_port(), str::parse).await?,
        };
        let port = match host.port.or(given.port).or(host.usual_port) {
            Some(port) => port,
            None => console.ask_or("Port", self.port, read_port).await?,
        };
        Ok(Address { host, port })
    }

    /// The URL of the relay's socket there.
    pub fn socket(&self) -> String {
        let Host { name, secure, path, .. } = &self.host;
        let scheme = if *secure { "https" } else { "http" };
        Invite::socket_of(&format!("{scheme}://{name}:{}{path}", self.port))
    }
}

impl Default for Address {
    fn default() -> Address {
        Address { host: Host::named(url::Host::Ipv4(Ipv4Addr::LOCALHOST)), port: DEFAULT_PORT }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} port {}", self.host, self.port)
    }
}

impl Host {
    fn named(name: url::Host) -> Host {
        Host { name, port: None, usual_port: None, secure: false, path: String::new() }
    }

    fn without_port(&self) -> Host {
        Host { port: None, usual_port: None, ..self.clone() }
    }
}

impl FromStr for Host {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Host, AddressError> {
        let text = &with_plain_digits(text);
        if Invite::room_in(split_fragment(text).1).is_ok() {
            return Err(AddressError::Invite);
        }
        if let Ok(ip) = text.parse::<Ipv6Addr>() {
            return Ok(Host::named(url::Host::Ipv6(ip)));
        }
        // A bare number is a port typed one question early, which a URL parser would take for an
        // IPv4 address.
        if !text.contains(|c: char| c.is_alphabetic() || matches!(c, '.' | '[')) {
            return Err(AddressError::Host);
        }
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        // A made-up scheme, because for `http` the parser would drop an explicit port 80.
        let url = Url::parse(&format!("host://{rest}")).map_err(|error| match error {
            url::ParseError::InvalidPort => AddressError::Port,
            _ => AddressError::Host,
        })?;
        let (secure, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "" => (false, None),
            "http" | "ws" => (false, Some(80)),
            "https" | "wss" => (true, Some(443)),
            _ => return Err(AddressError::Scheme),
        };
        let name = url.host_str().and_then(|name| url::Host::parse(name).ok());
        let path = url.path().strip_suffix("/ws").unwrap_or(url.path()).to_owned();
        Ok(Host {
            name: name.ok_or(AddressError::Host)?,
            port: url.port(),
            usual_port,
            secure,
            path,
        })
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            url::Host::Ipv6(ip) => ip.fmt(f),
            name => name.fmt(f),
        }
    }
}

/// Reads a port to listen on, where 0 picks a free one.
pub fn port(text: &str) -> Result<u16, AddressError> {
    with_plain_digits(text).parse().map_err(|_| AddressError::Port)
}

/// Reads a port to connect to, which cannot be 0.
pub fn remote_port(text: &str) -> Result<u16, AddressError> {
    port(text).ok().filter(|&port| port != 0).ok_or(AddressError::Port)
}

/// Converts the digits of any script to ASCII. A host name in another script is left as it is.
pub fn with_plain_digits(text: &str) -> String {
    let plain: String = text.trim().chars().map(fold_to_ascii).collect();
    if plain.is_ascii() { plain } else { text.trim().to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_leads_to_its_socket() {
        for (typed, socket) in [
            ("Example.ORG", "ws://example.org:3000/ws"),
            ("example.org:80", "ws://example.org:80/ws"),
            ("bücher.example", "ws://xn--bcher-kva.example:3000/ws"),
            ("192.0.2.7:81", "ws://192.0.2.7:81/ws"),
            ("١٩٢.٠.٢.٧:٨١", "ws://192.0.2.7:81/ws"),
            ("ｌｏｃａｌｈｏｓｔ：８１", "ws://localhost:81/ws"),
            ("::1", "ws://[::1]:3000/ws"),
            ("[::1]", "ws://[::1]:3000/ws"),
            ("[2001:DB8::1]:81", "ws://[2001:db8::1]:81/ws"),
            ("HTTP://example.org", "ws://example.org:80/ws"),
            ("https://example.org/games/ttt", "wss://example.org:443/games/ttt/ws"),
            ("wss://example.org:8443/ttt/ws", "wss://example.org:8443/ttt/ws"),
        ] {
            let host: Host = typed.parse().unwrap();
            let port = host.port.or(host.usual_port).unwrap_or(DEFAULT_PORT);
            assert_eq!(Address { host, port }.socket(), socket, "{typed}");
        }
    }

    #[test]
    fn a_bad_host_gets_its_own_reason() {
        for (typed, reason) in [
            ("3000", AddressError::Host),
            ("-1", AddressError::Host),
            ("my laptop", AddressError::Host),
            ("192.0.2.300", AddressError::Host),
            ("http://", AddressError::Host),
            ("example.org:65536", AddressError::Port),
            ("ftp://example.org", AddressError::Scheme),
            ("http://example.org/#room=K7QM2XAB", AddressError::Invite),
            ("(http://example.org/%23room=K7QM2XAB).", AddressError::Invite),
        ] {
            assert_eq!(typed.parse::<Host>().unwrap_err(), reason, "{typed}");
        }
    }
}
