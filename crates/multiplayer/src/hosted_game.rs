//! A game as the server hosts it, in one version. It is always loaded from the database's copy of its files, so a
//! restart changes nothing.

use std::collections::BTreeMap;
use std::io;

use axum::body::Bytes;
use serde::Serialize;
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use talefold_compiler::{Files, names_within};
use talefold_core::Value;
use talefold_engine::tools::prelude::*;
use talefold_engine::{Game, Playthrough};
use talefold_export::launch::PlayerBundle;
use talefold_export::{Bundle, Inspection, inspect, relative_url};
use talefold_messages::{Message, message};
use talefold_table::Table;
use talefold_table::protocol::SetupOptions;
use ts_rs::TS;

use crate::json::to_json_text;
use crate::{deal, secret};

/// A copy of every file that a game uses.
#[derive(Clone)]
pub struct GameFiles {
    pub(crate) entry: String,
    pub(crate) folder_name: Option<String>,
    pub(crate) contents: BTreeMap<String, Bytes>,
}

impl GameFiles {
    pub fn copy(bundle: &Bundle, files: &dyn Files, entry: &str) -> io::Result<GameFiles> {
        let contents = bundle.paths().map(|path| Ok((path.to_owned(), files.read(path)?.into())));
        let contents = contents.collect::<io::Result<_>>()?;
        Ok(GameFiles { entry: entry.to_owned(), folder_name: files.name().map(String::from), contents })
    }

    pub(crate) fn hash(&self) -> String {
        let names = [self.entry.as_bytes(), self.folder_name.as_deref().unwrap_or_default().as_bytes()];
        let pieces =
            names.into_iter().chain(self.contents.iter().flat_map(|(path, content)| [path.as_bytes(), content]));
        let hash = pieces.fold(Sha256::new(), |hash, piece| hash.chain_update(Sha256::digest(piece)));
        secret::hex(&hash.finalize()[..secret::ID_DIGITS / 2])
    }
}

impl Files for GameFiles {
    fn list(&self, folder: &str) -> Vec<String> {
        names_within(&self.contents, folder)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.contents.get(path).map(|content| content.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn name(&self) -> Option<&str> {
        self.folder_name.as_deref()
    }
}

/// What a table can be set up with.
#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
struct GameInfo {
    title: String,
    subtitle: Option<String>,
    language: Option<String>,
    #[serde(flatten)]
    options: SetupOptions,
}

/// What the lobby's page starts from.
#[derive(Serialize, TS)]
#[ts(export_to = "lobby.ts")]
pub(crate) struct LobbyLaunch {
    game: GameInfo,
    /// The address of each picture, by its path in the game.
    media: BTreeMap<String, String>,
    /// The SVG of each icon, by its name or path.
    icons: BTreeMap<String, String>,
    style: String,
    #[ts(type = "Record<string, unknown>")]
    vars: Json,
}

pub(crate) struct HostedGame {
    pub(crate) hash: String,
    pub(crate) game: Game,
    /// The reply to `/api/game`: a [`GameInfo`] as JSON.
    pub(crate) info: String,
    pub(crate) page: Bytes,
    /// The only files that are served.
    pub(crate) media: BTreeMap<String, Bytes>,
}

impl HostedGame {
    /// `values` are what the lobby page starts with.
    pub(crate) fn load(
        files: &GameFiles,
        values: &[(String, Value)],
        player: &dyn Files,
    ) -> Result<HostedGame, Message> {
        let Inspection { bundle, diagnostics } = inspect(files, &files.entry, player);
        let first_error = || diagnostics.iter().find(|found| !found.playable).map(ToString::to_string);
        let bundle = bundle.ok_or_else(|| message!(hosting_cannot_load, reason = first_error().unwrap_or_default()))?;
        let (hash, game, about) = (files.hash(), bundle.game.clone(), bundle.game.about());
        let table: &Table = game.first_part_as().ok_or_else(|| message!(hosting_not_a_table))?;
        if table.plays_parts() {
            return Err(message!(hosting_plays_parts));
        }
        let options = table.setup_options();
        let (title, subtitle, language) = (about.title.clone(), about.subtitle.clone(), about.language.clone());
        let game_info = GameInfo { title, subtitle, language, options };
        let info = to_json_text(&game_info);
        let page = || {
            let PlayerBundle { media, icons, style, .. } =
                bundle.for_player(|path| Ok(format!("/media/{hash}/{}", relative_url(path))))?;
            let launch = LobbyLaunch { game: game_info, media, icons, style, vars: set_up(&game, values) };
            talefold_export::lobby(&bundle, json!(launch), player)
        };
        let page = page().map_err(|error| message!(hosting_cannot_make_page, reason = error.to_string()))?.into();
        let media = bundle.media().filter_map(|path| Some((path.to_owned(), files.contents.get(path)?.clone())));
        Ok(HostedGame { media: media.collect(), hash, game, info, page })
    }

    pub(crate) fn table(&self) -> &Table {
        self.game.first_part_as::<talefold_table::Table>().expect("loading saw that there is one")
    }
}

/// The first values of the variables that set a table up.
fn set_up(game: &Game, values: &[(String, Value)]) -> Json {
    let Ok(play) = Playthrough::start(game, deal::setup(0, values)) else { return json!({}) };
    let vars = play.frame().vars.iter().filter(|(name, _)| name.starts_with("table_"));
    vars.map(|(name, value)| (name, value.to_json())).collect()
}
