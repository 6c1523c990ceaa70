//! The page with what its host has set: a link to their own notice, or the one game that they host.

use std::io::{self, Write};

use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::files::{self, INDEX, accepts, language_hint};
use crate::config::{AboutUrl, Config};

const LINK: &str = r#"id="about-site""#;

/// `index.html` as adapted, compressed once.
pub struct AdaptedPage {
    plain: Bytes,
    gzip: Bytes,
}

impl AdaptedPage {
    /// There is none if the host has set nothing, or in a build that has no page.
    pub fn new(config: &Config) -> Option<AdaptedPage> {
        if config.about_url.is_none() && config.single_match.is_none() {
            return None;
        }
        let mut plain = files::named(INDEX)?.text().to_string();
        if let Some(url) = &config.about_url {
            plain = with_link(&plain, url);
        }
        if let Some(game) = config.single_match {
            plain =
                plain.replacen("<html", &format!(r#"<html data-hosted="{}""#, game.as_str()), 1);
        }
        Some(AdaptedPage { gzip: gzip(&plain).ok()?.into(), plain: plain.into() })
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_TYPE, "text/html; charset=utf-8"),
        ];
        let encoding = accepts(request, "gzip").then_some([(header::CONTENT_ENCODING, "gzip")]);
        let body = if encoding.is_some() { &self.gzip } else { &self.plain };
        (language_hint(request), headers, encoding, body.clone()).into_response()
    }
}

pub fn with_link(html: &str, url: &AboutUrl) -> String {
    let address = url.as_str().replace('&', "&amp;").replace('"', "%22");
    html.replace(LINK, &format!(r#"{LINK} href="{address}""#))
}

fn gzip(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}
