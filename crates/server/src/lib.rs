//! Serves one game to the browser on this computer, and tells the page whenever its files change.
//!
//! The engine runs in the page. The server gives out no file that the game does not use, and writes only an adventure's
//! edits, only for its own page.
//!
//! This crate is internal to Talefold and may change in any release.

mod desk;
mod edition;
mod routes;
mod shelf;
mod watch;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use talefold_core::{Diagnostic, Files};

pub use desk::{Desk, Heard, Place, Served};
use edition::{Edition, Editions};

pub type SharedFiles = Arc<dyn Files + Send + Sync>;

/// A browser keeps saves by address, so the same port is used each time where it can be.
const USUAL_PORTS: std::ops::Range<u16> = 7353..7373;

/// What to serve.
pub struct Hosted {
    pub desk: Mutex<Box<dyn Desk>>,
    /// The folder that holds the game's files or its zip, unless it is built in.
    pub folder: Option<PathBuf>,
    /// The built browser player.
    pub player: SharedFiles,
    /// A secret that only the page is told, and that each write must bring.
    pub token: String,
    pub seed: Option<u64>,
    /// Whether the page shows the odds of each card.
    pub debug: bool,
    /// Names, and values as they were typed.
    pub set: Vec<(String, String)>,
    /// Other games for the title page to lead to, by name.
    pub shelf: Vec<(&'static str, SharedFiles)>,
}

impl Hosted {
    fn desk(&self) -> MutexGuard<'_, Box<dyn Desk>> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the server has to tell the person who started it.
pub enum News<'a> {
    Reloaded(&'a [Diagnostic]),
    CannotWatch(String),
}

/// Listens on loopback only: at `port`, or else at the first usual one that is free.
pub fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port),
        None => USUAL_PORTS.into_iter().find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok),
    }
}

/// Serves until the process is stopped.
pub fn serve(listener: TcpListener, hosted: Hosted, tell: impl Fn(News) + Send + 'static) -> io::Result<()> {
    let hosted = Arc::new(hosted);
    let editions = Editions::new(Arc::new(Edition::load(&hosted, &mut **hosted.desk())));
    watch::follow_in_background(hosted.clone(), editions.clone(), tell);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::router(hosted, editions)).await
    })
}
