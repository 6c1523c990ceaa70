//! Serves the page, or writes it out for another server.

mod adapted;
mod export;
mod files;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

pub use adapted::AdaptedPage;
pub use export::export;
use files::{INDEX, language_hint};
pub use files::{is_versioned, missing_page};

pub fn serve(uri: Uri, request: HeaderMap, adapted: Option<&AdaptedPage>) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or(INDEX);
    if name == INDEX
        && let Some(page) = adapted
    {
        return page.respond(&request);
    }
    match (files::named(name), missing_page()) {
        (Some(file), _) if name == INDEX => {
            (language_hint(&request), file.respond(&request)).into_response()
        }
        (Some(file), _) => file.respond(&request),
        (None, Some(advice)) if name == INDEX => {
            (StatusCode::SERVICE_UNAVAILABLE, advice).into_response()
        }
        (None, _) => (StatusCode::NOT_FOUND, "There is nothing at this address.\n").into_response(),
    }
}

/// Returns the page with a whole URL for its preview picture, as most chat programs require.
pub fn preview(public_url: &str) -> Option<Response> {
    const PICTURE: &str = r#"property="og:image" content=""#;
    let file = files::named(INDEX)?;
    let folder = public_url.rsplit_once('/')?.0.replace('"', "%22");
    let html = file.text().replace(PICTURE, &format!("{PICTURE}{folder}/"));
    let headers = [(header::CACHE_CONTROL, "no-store"), (header::CONTENT_TYPE, file.media_type)];
    Some((headers, html).into_response())
}
