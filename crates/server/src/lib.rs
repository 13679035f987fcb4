//! Serves one game to the browser on this computer, and tells the page whenever its files change.
//!
//! The engine runs in the page. The server only reads files, and gives out none that the game does not use.
//!
//! This crate is internal to Talefold and may change in any release.

mod edition;
mod routes;
mod watch;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use talefold_core::{Diagnostic, Files};

pub type SharedFiles = Arc<dyn Files + Send + Sync>;

/// A browser keeps saves by address, so the same port is used each time where it can be.
const USUAL_PORTS: std::ops::Range<u16> = 7353..7373;

/// What to serve.
pub struct Hosted {
    pub files: SharedFiles,
    pub entry: String,
    /// The folder that `files` reads, if it is one that can be edited.
    pub folder: Option<PathBuf>,
    /// The built browser player.
    pub player: SharedFiles,
    /// Keeps this game's autosave apart from those of others served at the same address.
    pub save_name: String,
    pub seed: Option<u64>,
    /// Whether the page shows the odds of each card.
    pub debug: bool,
    /// Names, and values as they were typed.
    pub set: Vec<(String, String)>,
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
    let editions = watch::editions(hosted.clone(), tell);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::router(hosted, editions)).await
    })
}
