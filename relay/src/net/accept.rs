//! Listens for TCP connections and serves HTTP on them.
//!
//! `axum::serve` would do, except that it has no header timeout and no cap on connections.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::JoinSet;

use super::connection_limit::ConnectionLimit;
use super::raw_callers::RawCallers;
use super::routes;
use super::shared::{Peer, Shared};
use crate::address::Address;
use crate::files;

/// Everybody reconnects at once after a restart. The kernel may cap this lower.
const BACKLOG: u32 = 4096;
/// Bounds the kernel memory that a client can hold by not reading.
const SEND_BUFFER_BYTES: u32 = 64 * 1024;
/// Bounds a request's headers.
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// A browser loads the page over as many as six connections, besides its WebSocket.
const TCP_PER_WEBSOCKET: usize = 3;
/// An HTTP connection lasts this many header timeouts, so a client that never reads is dropped.
const HTTP_LIFETIME: u32 = 6;
/// Accepting fails when files run out, and would then fail again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\nretry-after: 3\r\n\
    tictactoe-relay: 1\r\n\r\nThe relay is full.\n";

/// Why [`listen`] failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {host} port {port}: {}", explain(.cause))]
pub struct ListenError {
    host: String,
    port: u16,
    cause: io::Error,
}

fn explain(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::AddrInUse => "that port is already in use; choose another".into(),
        io::ErrorKind::AddrNotAvailable => "that is not an address of this computer".into(),
        io::ErrorKind::PermissionDenied => {
            "that port needs permission; choose one over 1023".into()
        }
        _ => cause.to_string(),
    }
}

/// Binds a listener fit for [`Relay::serve`](crate::Relay::serve). Port 0 picks a free one.
///
/// # Errors
/// The host is unknown or not this computer, or the port is taken or reserved.
pub async fn listen(host: &str, port: u16) -> Result<TcpListener, ListenError> {
    let bound = async {
        let addresses = tokio::net::lookup_host((host.trim_matches(['[', ']']), port)).await?;
        // One address only: falling back to another would hide a port that is in use.
        bind(addresses.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::AddrNotAvailable)?)
    };
    bound.await.map_err(|cause| ListenError { host: host.to_owned(), port, cause })
}

/// Returns the page's URL for a browser on the computer that is listening at `address`.
pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        let v4 = Ipv4Addr::LOCALHOST.into();
        let v6 = Ipv6Addr::LOCALHOST.into();
        address.set_ip(if address.is_ipv4() { v4 } else { v6 });
    }
    format!("http://{address}/")
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart bind at once. On Windows it would let two relays share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Accepts connections for ever. Dropping it ends plain HTTP connections, but not WebSockets.
pub async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let config = &shared.config;
    let per_address = config.limits.connections_per_address.saturating_mul(TCP_PER_WEBSOCKET);
    let per_address = if config.behind_proxy { usize::MAX } else { per_address };
    let limit = ConnectionLimit::new(files::tcp_connections_allowed(), per_address);
    let router = routes::router(Arc::clone(&shared));
    let raw_callers = config.raw_callers.clone().map(RawCallers::new).map(Arc::new);
    let mut connections = JoinSet::new();
    let header_timeout = config.limits.header_timeout;
    loop {
        let (stream, from) = tokio::select! {
            biased;
            Some(_) = connections.join_next() => continue,
            accepted = accept(&listener) => accepted,
        };
        let address = Address::of(from.ip());
        match limit.admit(address) {
            Ok(permit) => {
                let peer = Peer { address, _permit: Arc::new(permit) };
                let router = router.clone();
                let raw_callers = raw_callers.clone();
                connections.spawn(async move {
                    let stream = match raw_callers {
                        Some(raw_callers) => raw_callers.screen(stream, header_timeout).await,
                        None => Some(stream),
                    };
                    if let Some(stream) = stream {
                        serve_http(stream, peer, router, header_timeout).await;
                    }
                });
            }
            Err(refusal) => {
                shared.metrics.refused(refusal.code);
                let _ = stream.into_std().and_then(|mut stream| stream.write(BUSY));
            }
        }
        // One at a time, so that a crowd arriving neither delays moves nor piles up buffers.
        tokio::task::yield_now().await;
    }
}

async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) => tracing::warn!(%error, "cannot accept a connection"),
        }
        tokio::time::sleep(PAUSE_AFTER_ERROR).await;
    }
}

async fn serve_http(stream: TcpStream, peer: Peer, router: axum::Router, header_timeout: Duration) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(header_timeout)
        .max_buf_size(MAX_HEADER_BYTES)
        .max_header_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = std::pin::pin!(connection);
    let lifetime = header_timeout.saturating_mul(HTTP_LIFETIME);
    if tokio::time::timeout(lifetime, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = tokio::time::timeout(lifetime, connection).await;
    }
}
