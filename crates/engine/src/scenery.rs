//! What stays on screen, or goes on playing, from one frame to the next.

use std::sync::Arc;

use serde::Serialize;
use talefold_core::Event;
use ts_rs::TS;

/// Each is a path from the game's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "frame.ts", optional_fields)]
#[non_exhaustive]
pub struct Scenery {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Arc<str>>,
    /// The last that a paragraph has had since the last background event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<Arc<str>>,
}

impl Scenery {
    /// `web/src/reading.ts` does the same, for part of a frame.
    #[inline]
    pub(crate) fn after(mut self, events: &[Event]) -> Scenery {
        let shared = |path: &Option<String>| path.as_deref().map(Arc::from);
        for event in events {
            match event {
                Event::Text { markup, .. } if markup.portrait.is_some() => self.portrait = shared(&markup.portrait),
                Event::Music { src, .. } => self.music = shared(src),
                Event::Background { src, .. } => (self.background, self.portrait) = (shared(src), None),
                _ => {}
            }
        }
        self
    }
}
