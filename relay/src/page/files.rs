//! The page's files, which `build/` compressed and embedded.

use std::borrow::Cow;

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};

pub const INDEX: &str = "index.html";

pub struct File {
    pub name: &'static str,
    pub media_type: &'static str,
    etag: &'static str,
    pub plain: &'static [u8],
    gzip: &'static [u8],
    brotli: &'static [u8],
}

/// The files, or advice for the host if they were not built.
const PAGE: Result<&[File], &str> = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// Returns what to tell the host if this build has no web page.
pub fn missing_page() -> Option<&'static str> {
    PAGE.err()
}

pub fn all() -> &'static [File] {
    PAGE.unwrap_or_default()
}

pub fn named(name: &str) -> Option<&'static File> {
    all().iter().find(|file| file.name == name)
}

/// Whether a file is in the folder named after the build's hash, where nothing ever changes.
pub fn is_versioned(name: &str) -> bool {
    name.contains('/')
}

impl File {
    pub fn text(&self) -> Cow<'static, str> {
        String::from_utf8_lossy(self.plain)
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let caching =
            if is_versioned(self.name) { "max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CACHE_CONTROL, caching),
            (header::ETAG, self.etag),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_TYPE, self.media_type),
        ];
        if items(request, header::IF_NONE_MATCH).any(|etag| etag == self.etag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let encodings = [("br", self.brotli), ("gzip", self.gzip)];
        match encodings.into_iter().find(|(encoding, _)| accepts(request, encoding)) {
            Some((name, body)) => {
                (headers, [(header::CONTENT_ENCODING, name)], body).into_response()
            }
            None => (headers, self.plain).into_response(),
        }
    }
}

pub fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    items(request, header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !refused
    })
}

pub fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lists = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(str::trim)
}

/// Has the browser fetch the language that the page will most likely choose, a round trip sooner.
pub fn language_hint(request: &HeaderMap) -> Option<[(HeaderName, String); 1]> {
    let wanted =
        items(request, header::ACCEPT_LANGUAGE).filter_map(|tag| tag.split(['-', ';']).next());
    let file = wanted.chain(["en"]).find_map(|language| {
        let ending = format!("/lang/{language}.json");
        all().iter().find(|file| file.name.ends_with(&ending))
    })?;
    Some([(header::LINK, format!("<{}>; rel=preload; as=fetch; crossorigin", file.name))])
}
