//! Keeps other sites' pages from opening sockets.

use std::sync::Mutex;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::uri::Authority;
use tictactoe_core::{Reason, Refusal};
use url::Url;

use crate::config::{PublicUrl, Rate};
use crate::rate::Bucket;

/// Anybody can cause the warning, so it is rationed and what it quotes is cut short.
const WARNINGS: Rate = Rate { burst: 5, interval: Duration::from_secs(10) };
const QUOTED_CHARS: usize = 100;

pub struct Origins {
    public: Option<url::Origin>,
    warnings: Mutex<Bucket>,
}

impl Origins {
    pub fn new(public_url: Option<&PublicUrl>) -> Origins {
        Origins { public: public_url.map(PublicUrl::origin), warnings: Mutex::default() }
    }

    /// Admits programs, which send no `Origin`, and pages that came from this relay.
    ///
    /// `X-Forwarded-Host` is believed from anyone: a page cannot set headers on a WebSocket, and a
    /// program could just leave `Origin` out.
    pub fn check(&self, headers: &HeaderMap, now: Duration) -> Result<(), Refusal> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(origin) = text("origin") else { return Ok(()) };
        let host = text("x-forwarded-host").or(text("host")).unwrap_or_default();
        let is_ours = |page: Url| self.public == Some(page.origin()) || is_host_of(&page, host);
        if Url::parse(origin).is_ok_and(is_ours) {
            return Ok(());
        }
        if self.warnings.lock().is_ok_and(|mut left| left.take(WARNINGS, now).is_ok()) {
            let [origin, host] =
                [origin, host].map(|text| text.get(..QUOTED_CHARS).unwrap_or(text));
            tracing::warn!(
                origin,
                host,
                "refused a socket from another site's page; if the page is yours, start the relay \
                 with --public-url and the page's address, or have the proxy pass on the Host header"
            );
        }
        Err(Reason::ForeignPage.into())
    }
}

/// Whether a header names a page's host. It need not have a port, which nginx's `$host` drops.
fn is_host_of(page: &Url, header: &str) -> bool {
    let outermost = header.split(',').next().unwrap_or_default().trim();
    outermost.parse::<Authority>().is_ok_and(|host| {
        page.host_str().is_some_and(|name| name.eq_ignore_ascii_case(host.host()))
            && host.port_u16().is_none_or(|port| Some(port) == page.port_or_known_default())
    })
}
