//! Writes the HTML page that holds the player.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};
use talefold_compiler::plugin::{KindInfo, WasmBuild};
use talefold_compiler::{Files, Loader, MemoryFiles, Snippet, preparsed, settings};
use talefold_core::media::has_ending;
use talefold_engine::tools::prelude::*;
use talefold_engine::tools::{COMPILED_NAME, KINDS, file_type};

use crate::bundle::Bundle;
use crate::fonts::{self, FontNeeds};
use crate::packing::{data_url, read};

/// In bytes of source. A compiled story compresses less well than its source, so past this length it costs a player more
/// than the compiler that it saves.
const LONGEST_COMPILED: usize = 90_000;

/// The studio opens its earlier addresses in frames, to fetch unsaved text from their browser storage.
const STUDIO_FRAMES: &str = "; frame-src 'self' http://127.0.0.1:* http://localhost:*; worker-src 'self'";

/// What the page may load from outside itself. Its content security policy refuses all else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NetworkAccess {
    Nothing,
    /// Media files beside it.
    Media,
    /// Media and updates, from the server that served the page.
    Server,
    /// Also pages and workers from that server.
    Studio,
}

pub struct Page {
    title: String,
    needs: Option<FontNeeds>,
    access: NetworkAccess,
    kinds: Vec<&'static KindInfo>,
    build: WasmBuild,
    /// If not, it carries fewer styles, and perhaps a smaller script.
    has_staging: bool,
    /// What its script starts from. For a player, that is a [`Launch`](crate::launch::Launch).
    launch: Json,
}

fn read_text(player: &dyn Files, path: &str) -> io::Result<String> {
    read(player, path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// The page of `talefold serve`. It has no engine. `launch` is `LobbyLaunch` in `web/src/generated/lobby.ts`.
pub fn lobby(bundle: &Bundle, launch: Json, player: &dyn Files) -> io::Result<String> {
    let credits = ["lobby-credits.txt", "table-credits.txt", "credits.txt"].map(|path| read_text(player, path));
    let credits = credits.into_iter().collect::<io::Result<String>>()?;
    Page::for_game(bundle, NetworkAccess::Server, launch).html(player, &read_text(player, "lobby.js")?, "", &credits)
}

/// The page of the studio. `launch` is what its script starts from.
pub fn studio(launch: Json, player: &dyn Files) -> io::Result<String> {
    let credits = read_text(player, "studio-credits.txt")? + &read_text(player, "credits.txt")?;
    Page { access: NetworkAccess::Studio, ..Page::live(launch) }.html(
        player,
        &read_text(player, "studio.js")?,
        "",
        &credits,
    )
}

/// The game has compiled, so its TOML has no mistakes.
fn parsed(path: &str, text: &str) -> String {
    let files = MemoryFiles::default();
    let mut loader = Loader::new(&files);
    let (file, text) = loader.sources.add(path, text.to_owned());
    preparsed::write(&settings::read(Snippet::whole(file, &text), "", &mut loader).unwrap_or_default())
}

impl Page {
    pub(crate) fn for_game(bundle: &Bundle, access: NetworkAccess, mut launch: Json) -> Page {
        let title = &bundle.game.about().title;
        let is_played = |kind: &&KindInfo| bundle.game.kinds().any(|played| played.name == kind.name);
        let kinds = Vec::from_iter(KINDS.iter().copied().filter(is_played));
        let bold = kinds.iter().any(|kind| kind.page.uses_bold).then_some("<b>");
        let needs = FontNeeds::of(bundle.game.sources().map(|(_, text)| text).chain([title.as_str()]).chain(bold));
        // An expression can call a function in a kind's files, with no part of that kind in the game.
        let callable = bundle.game.sources().filter_map(|(path, _)| file_type(path)).map(|(kind, _)| kind);
        let needed = kinds.iter().copied().chain(callable.filter(|kind| kind.finds_functions.is_some()));
        let mut build = needed.map(|kind| kind.page.build).max().unwrap_or(WasmBuild::Story);
        let is_short = build == WasmBuild::Story
            && bundle.game.sources().map(|(_, text)| text.len()).sum::<usize>() <= LONGEST_COMPILED;
        if let Some(compiled) = is_short.then(|| bundle.game.to_compiled()).flatten() {
            (build, launch["game"]["texts"]) = (WasmBuild::Compiled, json!({ COMPILED_NAME: compiled }));
        } else if build != WasmBuild::Full {
            for (path, text) in bundle.game.sources().filter(|(path, _)| has_ending(path, "toml")) {
                launch["game"]["texts"][preparsed::path_for(path)] = parsed(path, text).into();
            }
        }
        Page {
            title: title.clone(),
            needs: Some(needs),
            access,
            kinds,
            build,
            has_staging: bundle.game.has_staging(),
            launch,
        }
    }

    /// The page for a game that is being written, and so may come to need anything.
    pub fn live(launch: Json) -> Page {
        Page {
            title: "Talefold".into(),
            needs: None,
            access: NetworkAccess::Server,
            kinds: KINDS.to_vec(),
            build: WasmBuild::Full,
            has_staging: true,
            launch,
        }
    }

    pub fn write(&self, player: &dyn Files) -> io::Result<String> {
        let read_text = |path: &str| read_text(player, path);
        let of_kinds = |ending: &str| {
            let with_scripts = self.kinds.iter().filter(|kind| kind.page.has_script);
            with_scripts.map(|kind| read_text(&format!("{}{ending}", kind.name))).collect::<io::Result<String>>()
        };
        let (views, credits) = (of_kinds(".js")?, of_kinds("-credits.txt")? + &read_text("credits.txt")?);
        let is_plain = views.is_empty() && !self.has_staging;
        let script = read_text(if is_plain { "plain-player.js" } else { "player.js" })? + &views;
        let credits = if self.build == WasmBuild::Full { read_text("full-credits.txt")? + &credits } else { credits };
        let engine = BASE64_STANDARD.encode(read(player, &format!("engine-{}.wasm.xz", self.build.name()))?);
        self.html(player, &script, &engine, &credits)
    }

    fn html(&self, player: &dyn Files, script: &str, engine: &str, credits: &str) -> io::Result<String> {
        let staging = if self.has_staging { read_text(player, "staging.css")? } else { String::new() };
        let (styles, fonts) = (read_text(player, "player.css")? + &staging, fonts::css(player, self.needs.as_ref())?);
        let icon = data_url("icon.svg", &read(player, "icon.svg")?);
        let title = self.title.replace('&', "&amp;").replace('<', "&lt;");
        // No `<` is left, so nothing that an author writes can close the element.
        let launch = self.launch.to_string().replace('<', "\\u003c");
        let hash = BASE64_STANDARD.encode(Sha256::digest(script));
        let media = if self.access == NetworkAccess::Nothing { "data:" } else { "data: 'self'" };
        let fetches = matches!(self.access, NetworkAccess::Server | NetworkAccess::Studio)
            || (self.access == NetworkAccess::Media && self.kinds.iter().any(|kind| kind.page.fetches_media));
        let connect = if fetches { "'self'" } else { "'none'" };
        let frames = if self.access == NetworkAccess::Studio { STUDIO_FRAMES } else { "" };
        let policy = format!(
            "default-src 'none'; script-src 'sha256-{hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; \
             img-src {media}; media-src {media}; font-src {media}; connect-src {connect}; base-uri 'none'; form-action 'none'{frames}"
        );
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="generator" content="Talefold">
<title>{title}</title>
<link rel="icon" href="{icon}">
<style>{fonts}{styles}</style>
</head>
<body>
<div id="talefold"><noscript><p class="fallback">This game needs JavaScript to be turned on.</p></noscript></div>
<script type="application/json" id="talefold-launch">{launch}</script>
<script type="application/octet-stream" id="talefold-engine">{engine}</script>
<script>{script}</script>
<!--
{credits}-->
</body>
</html>
"#
        ))
    }
}
