//! Serves the page's files, which `build/` compressed and embedded.

use axum::http::{HeaderMap, HeaderName, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

struct File {
    name: &'static str,
    media_type: &'static str,
    etag: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
    brotli: &'static [u8],
}

/// The files, or advice for the host if they were not built.
const PAGE: Result<&[File], &str> = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// Returns what to tell the host if this build has no web page.
pub fn missing_page() -> Option<&'static str> {
    PAGE.err()
}

/// Whether a file is in the folder named after the build's hash, where nothing ever changes.
pub fn is_versioned(name: &str) -> bool {
    name.contains('/')
}

pub async fn serve(uri: Uri, request: HeaderMap) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file = PAGE.unwrap_or_default().iter().find(|file| file.name == name);
    match (file, missing_page()) {
        (Some(file), _) if name == "index.html" => {
            (language_hint(&request), file.respond(&request)).into_response()
        }
        (Some(file), _) => file.respond(&request),
        (None, Some(advice)) if name == "index.html" => {
            (StatusCode::SERVICE_UNAVAILABLE, advice).into_response()
        }
        (None, _) => (StatusCode::NOT_FOUND, "There is nothing at this address.\n").into_response(),
    }
}

/// Returns the page with a whole URL for its preview picture, as most chat programs require.
pub fn preview(public_url: &str) -> Option<Response> {
    const PICTURE: &str = r#"property="og:image" content=""#;
    let file = PAGE.ok()?.iter().find(|file| file.name == "index.html")?;
    let folder = public_url.rsplit_once('/')?.0.replace('"', "%22");
    let html = String::from_utf8_lossy(file.plain).replace(PICTURE, &format!("{PICTURE}{folder}/"));
    let headers = [(header::CACHE_CONTROL, "no-store"), (header::CONTENT_TYPE, file.media_type)];
    Some((headers, html).into_response())
}

/// Has the browser fetch the language that the page will most likely choose, a round trip sooner.
fn language_hint(request: &HeaderMap) -> Option<[(HeaderName, String); 1]> {
    let wanted =
        items(request, header::ACCEPT_LANGUAGE).filter_map(|tag| tag.split(['-', ';']).next());
    let file = wanted.chain(["en"]).find_map(|language| {
        let ending = format!("/lang/{language}.json");
        PAGE.ok()?.iter().find(|file| file.name.ends_with(&ending))
    })?;
    Some([(header::LINK, format!("<{}>; rel=preload; as=fetch; crossorigin", file.name))])
}

impl File {
    fn respond(&self, request: &HeaderMap) -> Response {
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

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    items(request, header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !refused
    })
}

fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lists = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(str::trim)
}
