//! The studio's side of the server: its page, and the one route by which it asks for everything.
//!
//! The page keeps no file to itself. It sends what is typed with each question, saves it a moment later, and looks for
//! other programs' changes by polling, since a browser allows only six open connections among all its tabs.

mod analysis;
mod papers;
mod playtest;
mod task;
mod welcome;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::json;
use talefold_core::fingerprint;
use talefold_lsp::{Draft, Kit, Study};

pub use welcome::{Welcome, Wish};

use crate::edition::Editions;
use crate::guard::{Refusal, from_own_page};
use crate::routes::{Shared, html};
use crate::{Hosted, SharedFiles};
use task::{Bench, Request};

pub struct Studio {
    kit: Arc<Kit>,
    files: SharedFiles,
    entry: String,
    /// The game's folder or file, as the user would name it.
    shown_home: String,
    /// Tells this game's unsaved text from another's that was served at the same address.
    identity: String,
    /// With a fingerprint of the text that it was made from.
    latest: Mutex<Option<(u64, Arc<Study>)>>,
    /// Each file that the game has used or the page has made. Beside a lone part, these are all that it may see.
    known: Mutex<BTreeSet<String>>,
}

impl Studio {
    pub fn new(kit: Kit, files: SharedFiles, entry: String, shown_home: String, identity: &str) -> Studio {
        let (kit, identity) = (Arc::new(kit), format!("{:016x}", fingerprint([identity.as_bytes()])));
        Studio { kit, files, entry, shown_home, identity, latest: Mutex::default(), known: Mutex::default() }
    }

    /// The game with this text in place of what is saved. Unless `is_fresh`, the last study serves if that was the same.
    fn study(&self, typed: BTreeMap<String, Arc<str>>, is_fresh: bool) -> Arc<Study> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let revisions: Vec<u8> = known.iter().flat_map(|path| self.files.revision(path).to_le_bytes()).collect();
        let texts = typed.iter().flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]);
        let mark = fingerprint(texts.chain([&revisions[..]]));
        if let Some((_, study)) = latest.as_ref().filter(|(own, _)| *own == mark && !is_fresh) {
            return study.clone();
        }
        let (files, earlier) = (Draft { saved: self.files.clone(), typed }, latest.as_ref().map(|(_, own)| &**own));
        let study = Arc::new(Study::of(files, &self.entry, &self.kit, earlier));
        known.extend(study.paths().chain(study.bundle.iter().flat_map(|own| own.media())).map(String::from));
        latest.insert((mark, study)).1.clone()
    }
}

pub(crate) fn routes() -> Router<(Arc<Hosted>, Editions)> {
    Router::new().route("/", get(page)).route("/layout.js", get(layout)).route("/studio", post(ask))
}

async fn page(State((hosted, _)): Shared) -> Response {
    let game = hosted.studio.as_ref().map(|own| json!({ "home": own.shown_home, "identity": own.identity }));
    html(talefold_export::studio(json!({ "token": hosted.token, "game": game }), &*hosted.player))
}

async fn layout(State((hosted, _)): Shared) -> Response {
    let script = hosted.player.read("layout.js").unwrap_or_default();
    ([(header::CONTENT_TYPE, "text/javascript")], script).into_response()
}

async fn ask(State((hosted, editions)): Shared, headers: HeaderMap, body: Body) -> Result<Response, Refusal> {
    let (Request { task, typed }, upload) = from_own_page(&hosted.token, &headers, body).await?;
    let work = move || {
        let studio = hosted.studio.as_ref().ok_or("There is no studio here.")?;
        Bench { hosted: &hosted, editions: &editions, studio }.carry_out(task, typed, upload.into())
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(done) => done.map_err(|why| (StatusCode::UNPROCESSABLE_ENTITY, why)),
        Err(error) => Err((StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
    }
}
