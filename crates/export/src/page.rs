//! Writes the HTML page that holds the player.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value as Json;
use sha2::{Digest, Sha256};
use talefold_core::Files;

use crate::fonts::{self, Needs};
use crate::{Bundle, read};

/// What the page may load from outside itself. Its content security policy refuses all else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    /// Media that lies beside it.
    Media,
    /// Media, and news of edits, from the local server.
    Server,
}

pub struct Page {
    title: String,
    needs: Option<Needs>,
    reach: Reach,
    /// Whether it needs only the story view and the light engine.
    is_light: bool,
    /// What the player starts from: `Launch` in `web/src/protocol.ts`.
    launch: Json,
}

impl Page {
    pub(crate) fn for_game(bundle: &Bundle, reach: Reach, launch: Json) -> Page {
        let title = &bundle.game.about().title;
        let needs = Needs::of(bundle.game.sources().map(|(_, text)| text).chain([title.as_str()]));
        Page { title: title.clone(), needs: Some(needs), reach, is_light: bundle.is_light(), launch }
    }

    /// The page for a game that is being written, and so may come to need anything.
    pub fn live(launch: Json) -> Page {
        Page { title: "Talefold".into(), needs: None, reach: Reach::Server, is_light: false, launch }
    }

    pub fn write(&self, player: &dyn Files) -> io::Result<String> {
        let text = |path| read(player, path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let whole = |all: &'static str, decks: &'static str| {
            Ok::<_, io::Error>(if self.is_light { String::new() } else { text(decks)? } + &text(all)?)
        };
        let (script, credits) = (whole("player.js", "deck.js")?, whole("credits.txt", "deck-credits.txt")?);
        let styles = text("player.css")?;
        let fonts = fonts::css(player, self.needs.as_ref())?;
        let engine = BASE64_STANDARD
            .encode(read(player, if self.is_light { "engine-light.wasm.xz" } else { "engine-full.wasm.xz" })?);
        let icon = crate::data_url("icon.svg", &read(player, "icon.svg")?);
        let title = self.title.replace('&', "&amp;").replace('<', "&lt;");
        // No `<` is left, so nothing that an author writes can close the element.
        let launch = self.launch.to_string().replace('<', "\\u003c");
        let hash = BASE64_STANDARD.encode(Sha256::digest(&script));
        let media = if self.reach == Reach::Nothing { "data:" } else { "data: 'self'" };
        let connect = if self.reach == Reach::Server { "'self'" } else { "'none'" };
        let policy = format!(
            "default-src 'none'; script-src 'sha256-{hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; \
             img-src {media}; media-src {media}; font-src {media}; connect-src {connect}; base-uri 'none'; form-action 'none'"
        );
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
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
