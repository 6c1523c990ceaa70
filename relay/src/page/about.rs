//! The page with a link to its host's own notice.

use std::io::{self, Write};

use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::files::{self, INDEX, accepts, language_hint};
use crate::config::AboutUrl;

const LINK: &str = r#"id="about-site""#;

/// `index.html` with the link, compressed once.
pub struct AboutPage {
    plain: Bytes,
    gzip: Bytes,
}

impl AboutPage {
    /// There is none in a build that has no page.
    pub fn new(url: &AboutUrl) -> Option<AboutPage> {
        let plain = with_link(&files::named(INDEX)?.text(), url);
        Some(AboutPage { gzip: gzip(&plain).ok()?.into(), plain: plain.into() })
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
