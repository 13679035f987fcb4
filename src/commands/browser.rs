//! Serves a game to the browser, for `play`, `grow` and `edit`.

use std::io::{self, Write};
use std::net::TcpListener;
use std::sync::Mutex;

use talefold_core::{Errand, Reply};
use talefold_engine::{Game, Setup};
use talefold_server::{Heard, Hosted, News, Place, Served, Studio};

use super::followed::Followed;
use super::save_name;
use crate::args::Front;
use crate::desk::{Desk, Library, place_of};
use crate::failure::Failure;
use crate::files::{Home, player, reason};
use crate::report;

/// What `play` and `edit` have that `grow` has not.
#[derive(Default)]
pub(super) struct Values {
    pub(super) set: Vec<(String, String)>,
    pub(super) debug: bool,
    /// Where play starts, if not from the page's own save.
    pub(super) followed: Option<Followed>,
    pub(super) studio: Option<Studio>,
}

/// The desk, as the server sees it.
struct PageDesk {
    desk: Desk,
    setup: Setup,
    seed: Option<u64>,
    set: Vec<(String, String)>,
    followed: Option<Followed>,
    /// Keeps the autosave of a replay or a recording apart from the player's own.
    is_scripted: bool,
    /// If so, the question that stands in its save is the one that led away from it.
    has_just_opened: bool,
}

impl talefold_server::Desk for PageDesk {
    fn served(&self) -> Served {
        let source = &self.desk.source;
        Served {
            files: source.files.clone(),
            entry: source.entry.clone(),
            save_name: save_name(source, self.seed, &self.set) + if self.is_scripted { "-scripted" } else { "" },
            is_recording: self.followed.as_ref().is_some_and(|own| own.recorder.is_some()),
            takes_edits: source.folder().is_some() || self.desk.library().is_some(),
            has_library: self.desk.library().is_some(),
        }
    }

    fn is_there(&self) -> bool {
        !matches!(&self.desk.source.home, Home::Zip(archive) if !archive.can_be_read())
    }

    fn resume(&mut self) -> Option<String> {
        if let Some(followed) = &self.followed {
            let save = followed.play.save();
            self.followed.take_if(|own| own.recorder.is_none());
            return Some(save);
        }
        self.desk.library()?;
        let play = self.desk.resume(&self.setup, std::mem::take(&mut self.has_just_opened))?;
        let (save, (scene, score)) = (play.save(), place_of(&play));
        // The page will be closed sooner or later, and that is to quit. It hears of a failure when it next saves.
        self.desk.keep_place(&save, scene, score).and_then(|()| self.desk.keep_as_current()).ok();
        Some(save)
    }

    fn hear(&mut self, heard: &[Heard]) -> Reply {
        self.followed.as_mut().map_or(Reply::Done, |followed| followed.hear(heard))
    }

    fn take_up(&mut self, game: &Game) {
        self.followed.iter_mut().for_each(|followed| followed.take_up(game));
    }

    fn keep_place(&mut self, Place { save, scene, score }: &Place) -> Reply {
        self.desk.keep_place(save, scene, *score).map_or_else(Reply::Failed, |()| Reply::Done)
    }

    fn write_story(&mut self, path: &str, base: &str, text: &str) -> Reply {
        if !self.desk.is_story(path) || talefold_adventure::normal_story(text.into(), "").is_none() {
            return Reply::Failed("That is not an adventure of this game, so it was not written.".into());
        }
        self.desk
            .write_story(path, base, text)
            .map_or_else(|unwritten| Reply::Failed(unwritten.message), |()| Reply::Done)
    }

    fn write_file(
        &mut self,
        path: &str,
        content: Option<Vec<u8>>,
        is_expected: &dyn Fn() -> bool,
    ) -> Result<bool, String> {
        let source = &mut self.desk.source;
        source.change_if((path.to_owned(), content), is_expected).map_err(|error| {
            format!("{} cannot be written: {}.", report::quote_path(&source.shown_file(path)), reason(&error))
        })
    }

    fn run(&mut self, errand: &Errand, upload: Option<Vec<u8>>) -> Reply {
        self.desk.inspect();
        let reply = self.desk.run(errand, upload);
        self.has_just_opened |= errand.opens_another() && reply == Reply::Done;
        reply
    }

    fn zip(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.desk.inspect();
        self.desk.copy(name, Vec::new())
    }
}

/// A port on loopback, and the secret that its page writes with.
pub(super) struct Door {
    pub(super) listener: TcpListener,
    pub(super) token: String,
    pub(super) address: String,
}

impl Door {
    pub(super) fn at(port: Option<u16>) -> Result<Door, Failure> {
        let listener = talefold_server::listen(port).map_err(|error| {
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
        Ok(Door { listener, token, address })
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

pub(super) fn run(arguments: &Front, values: Values, desk: Desk) -> Result<(), Failure> {
    let door = Door::at(arguments.port)?;
    let editing = match (desk.library(), &desk.source.home) {
        (Some(library), _) => format!("Your adventures are in {}. ", report::quote_path(&library.adventures())),
        (None, Home::Folder(_)) => "Save a file, and the game reloads where you are. ".to_owned(),
        (None, _) => String::new(),
    };
    let is_recording = values.followed.as_ref().is_some_and(|own| own.recorder.is_some());
    let recording = if is_recording { "What you play is being recorded. " } else { "" };
    writeln!(anstream::stdout(), "Playing at {}\n{recording}{editing}Press Ctrl-C to stop.", door.address)?;
    if !arguments.no_open {
        door.open_browser();
    }
    serve(door, arguments, values, desk)
}

pub(super) fn serve(door: Door, arguments: &Front, values: Values, desk: Desk) -> Result<(), Failure> {
    let (Door { listener, token, .. }, Values { set, debug, followed, studio }) = (door, values);
    let (shown_root, shelf) = (desk.source.shown_root.clone(), desk.source.shelf());
    let folder = desk.library().map(Library::adventures).or_else(|| desk.source.folder().map(Into::into));
    let (seed, setup, is_scripted) = (arguments.seed, arguments.setup(), followed.is_some());
    let desk = PageDesk { desk, setup, seed, set: set.clone(), followed, is_scripted, has_just_opened: false };
    let desk = Mutex::new(Box::new(desk) as _);
    let hosted = Hosted { desk, folder, player: player(), token, seed, debug, set, shelf, studio };
    let tell = move |news: News| match news {
        News::Reloaded(found) => {
            report::before_play(&shown_root, found);
            let is_playable = found.iter().all(|diagnostic| diagnostic.playable);
            writeln!(
                anstream::stdout(),
                "{}",
                if is_playable { "Reloaded." } else { "Waiting for the errors to be mended." }
            )
            .ok();
        }
        News::CannotWatch(reason) => {
            report::warning(
                &format!("the game's folder cannot be watched: {reason}"),
                "Run this command again to see your edits.",
            );
        }
    };
    Ok(talefold_server::serve(listener, hosted, tell)?)
}
