//! The HTTP routes.

use std::sync::Arc;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router, middleware};
use tokio::time::Instant;

use super::shared::{Peer, Shared};
use super::socket;
use crate::address::Address;
use crate::page;

/// Tells the page and its service worker that an answer is the relay's own, and not from a proxy
/// or another program on the same port.
const SIGNATURE: HeaderName = HeaderName::from_static("tictactoe-relay");
/// Tells the page the address to put in links, even when it is in no room.
const PUBLIC_URL: HeaderName = HeaderName::from_static("tictactoe-page");

/// The page may load its own files and open its own socket, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn router(shared: Arc<Shared>) -> Router {
    let mut router = Router::new().route("/healthz", get(health)).fallback(get(page));
    if shared.config.metrics {
        router = router.route("/metrics", get(metrics));
    }
    router
        .layer(middleware::map_response(add_security_headers))
        .route("/ws", get(upgrade))
        .with_state(shared)
}

/// Opens a WebSocket. A page cannot see why a handshake failed, so even one that is refused is
/// opened, and then told why.
async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let header = shared.config.address_header.as_deref().unwrap_or("x-forwarded-for");
    let forwarded =
        if shared.config.behind_proxy { Address::forwarded(&headers, header) } else { None };
    let address = forwarded.unwrap_or(peer.address);
    let origin = shared.origins.check(&headers, shared.uptime_at(Instant::now()));
    let admitted = origin.and_then(|()| shared.sockets.admit(address));
    let upgrade = socket::configure(upgrade);
    match admitted {
        // A task of its own, because axum's would keep the handshake's memory until it ends.
        Ok(permit) => upgrade.on_upgrade(async move |ws| {
            tokio::spawn(socket::serve(ws, shared, address, (peer, permit)));
        }),
        Err(refusal) => upgrade.on_upgrade(move |ws| socket::reject(ws, shared, refusal, peer)),
    }
}

async fn health(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let (status, text) = match shared.health.worst_fault() {
        None => (StatusCode::OK, "ok\n".to_owned()),
        Some(fault) => {
            (StatusCode::SERVICE_UNAVAILABLE, format!("storage_failed: {}\n", fault.describe()))
        }
    };
    let page = shared.config.public_url.as_ref().map(|url| [(PUBLIC_URL, url.to_string())]);
    (status, [(header::CACHE_CONTROL, "no-store")], page, text)
}

/// Serves the page, but not to a WebSocket that was opened on the page's own address.
async fn page(State(shared): State<Arc<Shared>>, uri: Uri, headers: HeaderMap) -> Response {
    if headers.contains_key(header::SEC_WEBSOCKET_KEY) {
        let hint = "WebSockets connect to /ws, beside the page.\n";
        return (StatusCode::BAD_REQUEST, hint).into_response();
    }
    let public_url = shared.config.public_url.as_ref();
    let wants_preview = uri.path() == "/" && !is_from_browser(&headers);
    if wants_preview
        && let Some(preview) = public_url.and_then(|url| page::preview(&url.to_string()))
    {
        return preview;
    }
    match repair_link(uri.path()) {
        Some(link) => (StatusCode::FOUND, [(header::LOCATION, link)]).into_response(),
        None => page::serve(uri, headers, shared.adapted_page.as_ref()),
    }
}

fn is_from_browser(headers: &HeaderMap) -> bool {
    headers.contains_key("sec-fetch-mode")
        || headers.contains_key(header::UPGRADE_INSECURE_REQUESTS)
}

/// Repairs a link whose `#` a chat program escaped. The result is relative, to work under any path.
fn repair_link(path: &str) -> Option<String> {
    let (_, rest) = path.split_once("%23")?;
    let rest = rest.replace("%3D", "=").replace("%3d", "=").replace("%26", "&");
    Some(format!("./#{rest}"))
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    shared.metrics.connections.set(shared.sockets.count() as i64);
    shared.metrics.storage_failing.set(shared.health.worst_fault().is_some().into());
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, media_type)], shared.metrics.encode())
}

/// Adds the security headers. Versioned files need no policy, since the page's own governs them.
async fn add_security_headers(uri: Uri, mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if !page::is_versioned(uri.path().trim_start_matches('/')) {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
        headers.insert(SIGNATURE, HeaderValue::from_static("1"));
    }
    response
}
