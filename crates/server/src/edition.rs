//! The game as its files stand at one moment.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;

use serde_json::{Value as Json, json};
use talefold_core::{Diagnostic, Files, fingerprint};
use talefold_export::{Inspection, inspect, relative_url};

use crate::Hosted;

pub(crate) struct Edition {
    /// `Launch` in `web/src/protocol.ts`.
    pub(crate) launch: Json,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The only files that are served.
    pub(crate) media: BTreeSet<String>,
    /// The folders that loading looked in. A change in any of them could change the game.
    pub(crate) folders: BTreeSet<String>,
}

impl Edition {
    pub(crate) fn load(hosted: &Hosted) -> Edition {
        let files = NotingFolders { files: &*hosted.files, folders: RefCell::default() };
        let Inspection { bundle, diagnostics } = inspect(&files, &hosted.entry, &*hosted.player);
        let url = |path: &str| Ok(format!("/media/{}?{:x}", relative_url(path), revision(hosted, path)));
        let game = bundle.as_ref().and_then(|bundle| bundle.to_json(url).ok());
        let seed = hosted.seed.map(|seed| seed.to_string());
        let live = json!({ "diagnostics": diagnostics, "debug": hosted.debug });
        let setup = json!({ "seed": seed, "set": hosted.set });
        let media = bundle.iter().flat_map(|bundle| bundle.media().map(String::from)).collect();
        Edition {
            launch: json!({ "game": game, "setup": setup, "saveName": hosted.save_name, "live": live }),
            diagnostics,
            media,
            folders: files.folders.into_inner(),
        }
    }
}

/// Changes when a media file does, so that the page fetches it again.
fn revision(hosted: &Hosted, path: &str) -> u64 {
    let metadata = hosted.folder.as_ref().and_then(|folder| folder.join(path).metadata().ok());
    fingerprint([format!("{:?}", metadata.map(|metadata| (metadata.len(), metadata.modified().ok()))).as_bytes()])
}

struct NotingFolders<'a> {
    files: &'a dyn Files,
    folders: RefCell<BTreeSet<String>>,
}

impl Files for NotingFolders<'_> {
    fn list(&self, folder: &str) -> Vec<String> {
        self.folders.borrow_mut().insert(folder.to_owned());
        self.files.list(folder)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    fn name(&self) -> Option<&str> {
        self.files.name()
    }
}
