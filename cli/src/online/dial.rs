//! Opens a WebSocket, or says in plain words why it could not.

use std::io;
use std::time::Duration;

use rustls::CertificateError;
use tictactoe_core::Invite;
use tictactoe_core::protocol::MAX_REPLY_BYTES;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use url::Url;

/// The time allowed for the name lookup, TCP, TLS, any redirects and the upgrade together.
const CONNECT_WITHIN: Duration = Duration::from_secs(5);
const MOST_REDIRECTS: usize = 3;

pub type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Why a socket did not open.
#[derive(Debug, thiserror::Error)]
pub enum DialError {
    #[error("there was no answer within {} seconds", CONNECT_WITHIN.as_secs())]
    Silence,
    #[error("it redirects more than {MOST_REDIRECTS} times")]
    Redirects,
    #[error("{}", explain(.0))]
    Failed(Box<Error>),
}

/// Opens a socket. Also returns its URL after any redirects.
pub async fn dial(url: String) -> Result<(Stream, String), DialError> {
    // Left to choose, rustls would panic if another crate enabled a second provider.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is light to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    tokio::time::timeout(CONNECT_WITHIN, follow(url)).await.unwrap_or(Err(DialError::Silence))
}

async fn follow(mut url: String) -> Result<(Stream, String), DialError> {
    let limit = Some(MAX_REPLY_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let no_delay = true;
    for _ in 0..=MOST_REDIRECTS {
        match connect_async_with_config(&url, Some(config), no_delay).await {
            Ok((stream, _response)) => return Ok((stream, url)),
            Err(error) => url = redirect(&url, &error).ok_or(DialError::Failed(error.into()))?,
        }
    }
    Err(DialError::Redirects)
}

/// The socket URL that a failed handshake redirects to, if that is https.
fn redirect(from: &str, error: &Error) -> Option<String> {
    let Error::Http(response) = error else { return None };
    let location = response.headers().get("location")?.to_str().ok()?;
    let mut to = Url::parse(from).ok()?.join(location).ok()?;
    if !response.status().is_redirection() || !matches!(to.scheme(), "https" | "wss") {
        return None;
    }
    to.set_scheme("https").ok()?;
    // Some servers redirect to the socket's own address, and some to the page's.
    let folder = to.as_str().strip_suffix("/ws").map(|folder| format!("{folder}/"));
    Some(Invite::socket_of(folder.as_deref().unwrap_or(to.as_str())))
}

fn explain(error: &Error) -> String {
    match error {
        Error::Io(cause) => explain_io(cause),
        Error::Http(response) if response.status().is_redirection() => {
            format!("it redirects to an address that is not https (HTTP {})", response.status())
        }
        Error::Http(response) => format!("no game is there (HTTP {})", response.status()),
        Error::Protocol(_) | Error::HttpFormat(_) => "what answers there is not this game".into(),
        other => other.to_string(),
    }
}

fn explain_io(cause: &io::Error) -> String {
    match cause.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(problem)) => {
            format!("its certificate is not trusted: {}", explain_certificate(problem))
        }
        Some(other) => format!("no secure connection could be made ({other})"),
        None if cause.kind() == io::ErrorKind::ConnectionRefused => {
            "the connection was refused, so nothing is listening there".into()
        }
        None => cause.to_string(),
    }
}

fn explain_certificate(problem: &CertificateError) -> String {
    match problem {
        CertificateError::UnknownIssuer | CertificateError::BadSignature => {
            "it is self-signed, or its issuer is unknown here. If you trust the host, set \
             SSL_CERT_FILE to a PEM file of that certificate or of its issuer's"
                .into()
        }
        CertificateError::Other(other)
            if other.0.downcast_ref() == Some(&webpki::Error::CaUsedAsEndEntity) =>
        {
            "it is self-signed and marked as an authority (CA:TRUE), which a server's own must not \
             be, even in SSL_CERT_FILE. The host can make it again, giving openssl \
             `-addext basicConstraints=critical,CA:FALSE`"
                .into()
        }
        other => other.to_string(),
    }
}
