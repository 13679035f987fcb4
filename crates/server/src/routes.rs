//! The server's three routes: the page, the game's media, and a stream of new editions.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use talefold_core::media::media_type;
use talefold_export::Page;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use crate::Hosted;
use crate::watch::Editions;

type Shared = State<(Arc<Hosted>, Editions)>;

pub(crate) fn router(hosted: Arc<Hosted>, editions: Editions) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/media/{*path}", get(media))
        .route("/editions", get(stream))
        .layer(middleware::from_fn(guard))
        .with_state((hosted, editions))
}

/// Refuses a request made under another name, which is how a web site would reach a server on loopback.
async fn guard(request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    if name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost") {
        return (StatusCode::FORBIDDEN, "This game is served only to this computer, at 127.0.0.1 or localhost.")
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("same-origin"));
    response
}

async fn page(State((hosted, editions)): Shared) -> Response {
    let launch = editions.borrow().launch.clone();
    match Page::live(launch).write(&*hosted.player) {
        Ok(html) => Html(html).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

async fn stream(State((_, editions)): Shared) -> Response {
    let events = WatchStream::new(editions)
        .map(|edition| Ok::<_, Infallible>(Event::default().data(edition.launch.to_string())));
    Sse::new(events).keep_alive(KeepAlive::default()).into_response()
}

async fn media(State((hosted, editions)): Shared, Path(path): Path<String>, request: HeaderMap) -> Response {
    let is_used = editions.borrow().media.contains(&path);
    let Some((media_type, content)) =
        media_type(&path).filter(|_| is_used).and_then(|known| Some((known, hosted.files.read(&path).ok()?)))
    else {
        return (StatusCode::NOT_FOUND, "The game has no such file.").into_response();
    };
    // A picture opened by itself must not run scripts as the game.
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, "sandbox"),
        (header::ACCEPT_RANGES, "bytes"),
    ];
    match request.get(header::RANGE).and_then(|range| byte_range(range.to_str().ok()?, content.len())) {
        None => (headers, content).into_response(),
        Some(range) => {
            let part = [(header::CONTENT_RANGE, format!("bytes {}-{}/{}", range.start, range.end - 1, content.len()))];
            (StatusCode::PARTIAL_CONTENT, headers, part, content[range].to_vec()).into_response()
        }
    }
}

/// Safari plays only sound that it can ask for in parts. Any other form of range gets the whole file.
fn byte_range(header: &str, length: usize) -> Option<Range<usize>> {
    let (first, last) = header.strip_prefix("bytes=")?.split_once('-')?;
    let end = if last.is_empty() { length } else { last.parse::<usize>().ok()?.saturating_add(1).min(length) };
    Some(first.parse().ok()?..end).filter(|range| !range.is_empty())
}
