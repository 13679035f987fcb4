//! A game being played in the terminal or by the protocol: each input, with all that it does on disk.

use std::collections::BTreeMap;

use talefold_analysis::walkthrough::Recording;
use talefold_core::{HostReply, HostRequest};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Input, Playthrough, Refusal, Setup};
use talefold_messages::{Message, message};

use crate::failure::Failure;
use crate::host::{DiskHost, WriteFailure, scene_and_score};
use crate::recorder::Recorder;
use crate::report::{self, quote_path};
use crate::saves::{SaveFile, SavedPlay};

pub(crate) struct Session {
    pub(crate) saved: SavedPlay,
    pub(crate) recorder: Option<Recorder>,
    host: DiskHost,
    setup: Setup,
    /// Each source of a game that can be edited, as it was last seen on disk.
    on_disk: BTreeMap<String, SourceOnDisk>,
    unwritten: Option<WriteFailure>,
    /// To add to the next frame.
    notices: Vec<Message>,
    is_state_unwritten: bool,
    /// Whether a person is at the keyboard, who may stop by closing the window.
    is_interactive: bool,
    /// Off for a program with no save, which has no way back to one, and may restart very often.
    pub(crate) keeps_last_games: bool,
}

struct SourceOnDisk {
    text: String,
    revision: u64,
}

impl Session {
    pub(crate) fn new(mut saved: SavedPlay, host: DiskHost, setup: Setup) -> Session {
        if saved.play.has_quit() {
            saved.play.reopen();
        }
        let mut session = Session {
            saved,
            recorder: None,
            host,
            setup,
            on_disk: BTreeMap::new(),
            unwritten: None,
            notices: Vec::new(),
            is_state_unwritten: false,
            is_interactive: false,
            keeps_last_games: true,
        };
        session.record_sources();
        session
    }

    /// Resumes the host's open adventure. If none is open, asks for a new adventure's name.
    pub(crate) fn in_library(mut host: DiskHost, setup: Setup, is_interactive: bool) -> Result<Session, Failure> {
        let mut saved = host.resume(&setup, true).ok_or(Failure::Game)?;
        // The library always resumes, so the player need not be told.
        saved.was_resumed = false;
        let mut session = Session::new(saved, host, setup);
        session.is_interactive = is_interactive;
        session.after_opening();
        if session.host.is_at_welcome() && session.host.library().is_some_and(|library| !library.names().is_empty()) {
            session.saved.play.notify(message!(host_how_to_open));
        }
        Ok(session)
    }

    pub(crate) fn examples(&self) -> Vec<&'static str> {
        self.host.source.examples().into_iter().map(|(name, _)| name).collect()
    }

    pub(crate) fn play(&self) -> &Playthrough {
        &self.saved.play
    }

    /// Takes an input. By the time that this returns, all that it changed is on disk.
    ///
    /// It is refused if another process has played on, since it was meant for a place that has been passed.
    pub(crate) fn step(&mut self, input: &Input) -> Result<(), Refusal> {
        self.saved.catch_up()?;
        let pending = self.recorder.is_some().then(|| Recording::before(self.play(), input));
        let restarts = self.play().restarts(input);
        if restarts && !self.saved.has_just_restarted && self.keeps_last_games {
            self.saved.keep_as_last_game();
        }
        self.saved.play.begin(input)?;
        self.saved.has_just_restarted = restarts && !matches!(input, Input::Checkpoint(_));
        self.write_edits();
        while let Some(host_request) = self.play().host_request().cloned() {
            let reply = self.run(&host_request);
            match (host_request.opens_another() && reply == HostReply::Done)
                .then(|| self.host.resume(&self.setup, true))
                .flatten()
            {
                Some(saved) => {
                    (self.saved, self.unwritten) = (saved, None);
                    self.after_opening();
                }
                None => self.saved.play.reply(reply),
            }
        }
        if let Some((recorder, pending)) = self.recorder.as_mut().zip(pending) {
            recorder.after(pending, &self.saved.play, input);
            recorder.write();
        }
        // To quit is not to play on from where an edit has sent the player back.
        let has_quit = self.play().has_quit();
        if !(has_quit && self.saved.file.as_ref().is_some_and(SaveFile::keeps_old)) {
            self.saved.write()?;
            self.keep_state();
        }
        std::mem::take(&mut self.notices).into_iter().for_each(|notice| self.saved.play.notify(notice));
        Ok(())
    }

    /// The latest first. A walkthrough has no way to say that another game was taken up.
    pub(crate) fn last_games(&self) -> Vec<Playthrough> {
        if self.recorder.is_some() { Vec::new() } else { self.saved.last_games() }
    }

    /// Plays on from one of the saves that the player has named. A walkthrough has no way to say so.
    pub(crate) fn load(&mut self, play: Playthrough) -> Result<(), Refusal> {
        if self.recorder.is_some() {
            return Err(Refusal::new(message!(savefile_no_loading)));
        }
        self.saved.catch_up()?;
        self.saved.load(play)?;
        self.keep_state();
        Ok(())
    }

    /// Swaps the game being played for one of the last games.
    pub(crate) fn go_back_to(&mut self, index: usize) -> Result<(), Refusal> {
        self.reload_changed_files();
        self.saved.catch_up()?;
        self.saved.go_back_to(index)?;
        if self.play().has_quit() {
            self.saved.play.reopen();
        }
        self.keep_state();
        Ok(())
    }

    fn run(&mut self, host_request: &HostRequest) -> HostReply {
        let unwritten = self.unwritten.as_ref().filter(|unwritten| match host_request {
            HostRequest::Save { .. } => true,
            // Leaving for another adventure would lose the edit.
            _ => !unwritten.is_backed_up,
        });
        let failure = unwritten.map(|unwritten| HostReply::Failed(unwritten.message.clone()));
        let reply = failure.unwrap_or_else(|| self.host.run(host_request, None));
        for (path, seen) in self
            .on_disk
            .iter_mut()
            .filter(|_| matches!(host_request, HostRequest::Save { .. } | HostRequest::Media { .. }))
        {
            seen.revision = self.host.source.files.revision(path);
        }
        reply
    }

    /// Readies an adventure that has just been opened from the library.
    fn after_opening(&mut self) {
        if !self.host.is_at_welcome() {
            self.saved.play.reopen();
        }
        self.record_sources();
        if self.is_interactive {
            self.notices.extend(self.host.keep_as_current().err());
        }
    }

    fn record_sources(&mut self) {
        let game = self.saved.play.game();
        let seen = |(path, text): (&str, &str)| {
            (path.to_owned(), SourceOnDisk { text: text.to_owned(), revision: self.host.source.files.revision(path) })
        };
        // A world file that an edit may make is watched too. If it is there, the later entry wins.
        let sources = game.sources().filter(|_| game.editable_files().next().is_some());
        self.on_disk = game.editable_files().map(|path| (path, "")).chain(sources).map(seen).collect();
    }

    /// Plays on in what another program has saved, so that the next edit is made to that and both are kept.
    pub(crate) fn reload_changed_files(&mut self) {
        let files = &self.host.source.files;
        let changed = self.on_disk.iter_mut().find(|(path, seen)| files.revision(path) != seen.revision);
        let Some((path, seen)) = changed.filter(|_| self.unwritten.is_none()) else { return };
        seen.revision = files.revision(path);
        let file = quote_path(&self.host.source.shown_file(path));
        let inspection = self.host.inspect();
        let restore = |game: &Game| Playthrough::carry_over(game, self.setup.clone(), &self.saved.play.save()).ok();
        match inspection.bundle.map(|bundle| bundle.game) {
            Some(game) if game.sources().eq(self.play().game().sources()) => {}
            game => match game.as_ref().and_then(restore) {
                Some(play) => {
                    self.saved.carry_over(play);
                    self.notices.push(message!(host_reloaded, file));
                }
                None => {
                    return self.notices.push(match inspection.diagnostics.iter().find(|found| !found.playable) {
                        Some(found) => message!(host_cannot_reload_because, file, mistake = found.to_string()),
                        None => message!(host_cannot_reload, file),
                    });
                }
            },
        }
        self.record_sources();
    }

    fn write_edits(&mut self) {
        let (was_unwritten, was_built_in) = (self.unwritten.take(), self.host.source.folder().is_none());
        for (path, text) in self.saved.play.edits() {
            let Some(seen) = self.on_disk.get_mut(path).filter(|seen| seen.text != text) else { continue };
            match self.host.write_story(path, &seen.text, text) {
                Ok(()) => {
                    *seen = SourceOnDisk { text: text.to_owned(), revision: self.host.source.files.revision(path) };
                    if was_unwritten.is_some() || was_built_in {
                        self.notices
                            .push(message!(host_edits_written, file = quote_path(&self.host.source.shown_file(path))));
                    }
                }
                Err(unwritten) => self.unwritten = Some(unwritten),
            }
        }
        let is_new = |now: &&WriteFailure| was_unwritten.as_ref().is_none_or(|was| was.message != now.message);
        self.notices.extend(self.unwritten.as_ref().filter(is_new).map(|unwritten| unwritten.message.clone()));
    }

    fn keep_state(&mut self) {
        if self.host.library().is_some() && self.saved.is_saved() {
            let (scene, score) = scene_and_score(self.play());
            let failure = self.host.keep_state(scene, score).err();
            let was_unwritten = std::mem::replace(&mut self.is_state_unwritten, failure.is_some());
            self.notices.extend(failure.filter(|_| !was_unwritten));
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.saved.is_saved() && !self.is_state_unwritten
    }

    /// Fails if anything was not saved. As a last resort an edit is printed, so that it is not lost.
    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        self.write_edits();
        match &self.unwritten {
            Some(WriteFailure { message, is_backed_up: true }) => report::warning(&message.text, ""),
            Some(_) => {
                for (path, text) in self.play().edits() {
                    report::error(&message!(host_edits_printed, path).text, "");
                    eprint!("{text}");
                }
                return Err(Failure::Unreadable);
            }
            None => {}
        }
        self.recorder.iter().try_for_each(Recorder::finish)?;
        self.saved.finish()
    }
}
