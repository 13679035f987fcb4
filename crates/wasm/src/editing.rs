//! What an adventure needs of the page, beside inputs and frames. The builds that play none are left nothing to do.

use talefold_core::Reply;
use talefold_engine::{Frame, Input};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Play, to_json};

pub(crate) fn when_full(work: impl FnOnce() -> String) -> String {
    if cfg!(feature = "full") { work() } else { "null".to_owned() }
}

#[wasm_bindgen]
impl Play {
    /// As `step`, but any errand is left for the page to run and `report` on.
    pub fn begin(&mut self, input: &str) -> String {
        let refusal = Input::from_json(input).and_then(|input| self.0.begin(&input)).err();
        to_json(&refusal.into_iter().fold(self.0.frame(), Frame::refusing))
    }

    pub fn errand(&self) -> String {
        when_full(|| to_json(&self.0.errand()))
    }

    pub fn report(&mut self, reply: &str) {
        if cfg!(feature = "full") {
            self.0.report(serde_json::from_str(reply).unwrap_or_else(|error| Reply::Failed(error.to_string())));
        }
    }

    pub fn edits(&self) -> String {
        when_full(|| to_json(&self.0.edits().collect::<Vec<_>>()))
    }

    pub fn scenery(&self) -> String {
        when_full(|| to_json(&self.0.scenery()))
    }

    pub fn draft(&self) -> String {
        when_full(|| self.0.draft().to_string())
    }

    /// Gives the refusal, or `null`.
    pub fn revise(&mut self, change: &str) -> String {
        when_full(|| to_json(&self.0.revise(&serde_json::from_str(change).unwrap_or_default()).err()))
    }

    pub fn reopen(&mut self) {
        if cfg!(feature = "full") {
            self.0.reopen();
        }
    }
}
