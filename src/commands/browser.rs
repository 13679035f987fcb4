//! Serves a game to the browser, for `play`, `grow` and `edit`.

use std::io::{self, Write};
use std::net::TcpListener;
use std::sync::Mutex;

use talefold_core::{HostReply, HostRequest, fingerprint};
use talefold_devserver::{Progress, RecordedInput, ServedGame, ServerConfig, ServerEvent, StartingSave, StudioOptions};
use talefold_engine::{Game, Setup};
use talefold_messages::message;
use talefold_project::library::Library;

use super::mirror::MirroredPlay;
use super::save_name;
use crate::args::Front;
use crate::failure::Failure;
use crate::files::{Storage, player, reason};
use crate::host::DiskHost;
use crate::report;
use crate::saves::{SaveFile, SavedPlay};

/// What `play` and `edit` have that `grow` has not.
#[derive(Default)]
pub(super) struct ServeOptions {
    pub(super) set: Vec<(String, String)>,
    pub(super) debug: bool,
    /// Where play starts, if not from the page's own save.
    pub(super) mirror: Option<MirroredPlay>,
    pub(super) studio: Option<StudioOptions>,
}

/// Does what the server asks for a page, through the host.
struct ServedStore {
    host: DiskHost,
    setup: Setup,
    seed: Option<u64>,
    set: Vec<(String, String)>,
    mirror: Option<MirroredPlay>,
    /// Names this run, if it is a replay or a recording. Its autosave is kept apart from the player's own.
    run: Option<String>,
    /// The library's save that a page was last given, and its file. The two differ if the save was restored and written
    /// anew.
    last_served: Option<(String, SaveFile)>,
    /// Whether the adventure has just been opened. A question in its save is then the one that led away from it.
    has_just_opened: bool,
}

impl talefold_devserver::GameStore for ServedStore {
    fn served(&self) -> ServedGame {
        let source = &self.host.source;
        ServedGame {
            files: source.files.clone(),
            entry: source.entry.clone(),
            save_name: save_name(source, self.seed, &self.set) + if self.run.is_some() { "-scripted" } else { "" },
            is_recording: self.mirror.as_ref().is_some_and(|mirror| mirror.recorder.is_some()),
            takes_edits: source.folder().is_some() || self.host.library().is_some(),
            has_library: self.host.library().is_some(),
        }
    }

    fn is_readable(&self) -> bool {
        !matches!(&self.host.source.storage, Storage::Zip(archive) if !archive.can_be_read())
    }

    fn starting_save(&mut self) -> Option<StartingSave> {
        if let Some(mirror) = &self.mirror {
            return Some(StartingSave { save: mirror.play.save(), run: self.run.clone() });
        }
        self.host.library()?;
        let has_just_opened = std::mem::take(&mut self.has_just_opened);
        let mut saved = self.host.resume(&self.setup, has_just_opened)?;
        // Or a reload would bring back the question that has been dropped.
        if has_just_opened && !saved.file.as_ref().is_some_and(SaveFile::keeps_old) {
            saved.write().ok();
        }
        // The page will be closed sooner or later, and that is to quit. It hears of a failure when it next saves.
        self.host.keep_as_current().ok();
        let SavedPlay { play, file, was_resumed, .. } = saved;
        // The page restores for itself a save that an edit sends back, so that it has the notice to show.
        let save = file.as_ref().filter(|_| was_resumed).and_then(|file| file.ahead_of(&play));
        let save = save.unwrap_or_else(|| play.save());
        self.last_served = file.map(|file| (save.clone(), file));
        Some(StartingSave { save, run: None })
    }

    fn record(&mut self, inputs: &[RecordedInput]) -> HostReply {
        self.mirror.as_mut().map_or(HostReply::Done, |mirror| mirror.record(inputs))
    }

    fn reloaded(&mut self, game: &Game) {
        self.mirror.iter_mut().for_each(|mirror| mirror.reloaded(game));
    }

    fn save_progress(&mut self, Progress { save, base, scene, score }: &Progress) -> HostReply {
        let Some(path) = self.host.save_file() else { return HostReply::Done };
        let mut assumed = SaveFile::assuming(&path, base);
        let last_served = self
            .last_served
            .as_mut()
            .filter(|(last_served, file)| last_served == base && file.path() == path && !file.has_changed());
        match last_served.map_or(&mut assumed, |(_, file)| file).write(save) {
            Ok(true) => {
                self.last_served = None;
                self.host.keep_state(scene, *score).map_or_else(HostReply::Failed, |()| HostReply::Done)
            }
            Ok(false) => HostReply::Failed(message!(host_played_elsewhere)),
            Err(error) => HostReply::Failed(message!(
                host_cannot_write,
                file = report::quote_path(&path),
                reason = reason(&error)
            )),
        }
    }

    fn write_story(&mut self, path: &str, base: &str, text: &str) -> HostReply {
        if !self.host.can_write(path, text) {
            return HostReply::Failed(message!(host_not_an_adventure));
        }
        self.host
            .write_story(path, base, text)
            .map_or_else(|unwritten| HostReply::Failed(unwritten.message), |()| HostReply::Done)
    }

    fn write_file(
        &mut self,
        path: &str,
        content: Option<Vec<u8>>,
        is_expected: &dyn Fn() -> bool,
    ) -> Result<bool, String> {
        let source = &mut self.host.source;
        source.change_if((path.to_owned(), content), is_expected).map_err(|error| {
            format!("{} cannot be written: {}.", report::quote_path(&source.shown_file(path)), reason(&error))
        })
    }

    fn move_file(&mut self, from: &str, to: &str) -> Result<(), String> {
        let source = &mut self.host.source;
        source.rename(from, to).map_err(|error| {
            format!("{} cannot be moved: {}.", report::quote_path(&source.shown_file(from)), reason(&error))
        })
    }

    fn set_entry(&mut self, entry: &str) {
        entry.clone_into(&mut self.host.source.entry);
    }

    fn run(&mut self, host_request: &HostRequest, upload: Option<Vec<u8>>) -> HostReply {
        self.host.inspect();
        let reply = self.host.run(host_request, upload);
        self.has_just_opened |= host_request.opens_another() && reply == HostReply::Done;
        reply
    }

    fn zip(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.host.inspect();
        self.host.copy(name, Vec::new())
    }
}

/// A port on loopback, and the secret that its page writes with.
pub(super) struct Endpoint {
    pub(super) listener: TcpListener,
    pub(super) token: String,
    pub(super) address: String,
}

impl Endpoint {
    pub(super) fn at(port: Option<u16>) -> Result<Endpoint, Failure> {
        let listener = talefold_devserver::listen(port).map_err(|error| {
            let port = port.map_or("a port".into(), |port| format!("port {port}"));
            Failure::usage(
                format!("the game cannot be served on {port}: {error}"),
                "Choose another with `--port`, or leave that out.",
            )
        })?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)
            .map_err(|error| Failure::usage(format!("no secret can be made for the page: {error}"), ""))?;
        let (token, address) =
            (format!("{:032x}", u128::from_le_bytes(secret)), format!("http://{}/", listener.local_addr()?));
        Ok(Endpoint { listener, token, address })
    }

    pub(super) fn open_browser(&self) {
        let address = self.address.clone();
        // On a thread of its own, since a browser that runs in the terminal does not return.
        std::thread::spawn(move || {
            if webbrowser::open(&address).is_err() {
                let hint = format!("Open {address} in one yourself, or play here with `talefold play -t`.");
                report::warning("no browser could be opened", &hint);
            }
        });
    }
}

pub(super) fn run(arguments: &Front, options: ServeOptions, host: DiskHost) -> Result<(), Failure> {
    let endpoint = Endpoint::at(arguments.port)?;
    let editing = match (host.library(), &host.source.storage) {
        (Some(library), _) => format!("Your adventures are in {}. ", report::quote_path(&library.adventures())),
        (None, Storage::Folder(_)) => "Save a file, and the game reloads where you are. ".to_owned(),
        (None, _) => String::new(),
    };
    let is_recording = options.mirror.as_ref().is_some_and(|mirror| mirror.recorder.is_some());
    let recording = if is_recording { "What you play is being recorded. " } else { "" };
    writeln!(anstream::stdout(), "Playing at {}\n{recording}{editing}Press Ctrl-C to stop.", endpoint.address)?;
    if !arguments.no_open {
        endpoint.open_browser();
    }
    serve(endpoint, arguments, options, host)
}

pub(super) fn serve(
    endpoint: Endpoint,
    arguments: &Front,
    options: ServeOptions,
    host: DiskHost,
) -> Result<(), Failure> {
    let (Endpoint { listener, token, .. }, ServeOptions { set, debug, mirror, studio }) = (endpoint, options);
    let (shown_root, examples) = (host.source.shown_root.clone(), host.source.examples());
    let folder = host.library().map(Library::adventures).or_else(|| host.source.folder().map(Into::into));
    let (seed, setup) = (arguments.seed, arguments.setup());
    let run = mirror.as_ref().map(|_| format!("{:x}", fingerprint([token.as_bytes()])));
    let store =
        ServedStore { host, setup, seed, set: set.clone(), mirror, run, last_served: None, has_just_opened: false };
    let store = Mutex::new(Box::new(store) as _);
    let config = ServerConfig { store, folder, player: player(), token, seed, debug, set, examples };
    let on_event = move |event: ServerEvent| match event {
        ServerEvent::Reloaded(found) => {
            report::before_play(&shown_root, found);
            let is_playable = found.iter().all(|diagnostic| diagnostic.playable);
            writeln!(
                anstream::stdout(),
                "{}",
                if is_playable { "Reloaded." } else { "Waiting for the errors to be mended." }
            )
            .ok();
        }
        ServerEvent::CannotWatch(reason) => {
            report::warning(
                &format!("the game's folder cannot be watched: {reason}"),
                "Run this command again to see your edits.",
            );
        }
    };
    Ok(talefold_devserver::serve(listener, config, studio, on_event)?)
}
