//! What a table needs of the page, beside inputs and frames. The builds that play none are left nothing to do.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::editing::when_full;
use crate::{Play, to_json};

#[wasm_bindgen]
impl Play {
    pub fn tabletop(&self) -> String {
        when_full(|| to_json(&self.0.tabletop()))
    }

    pub fn catalogue(&self) -> String {
        when_full(|| to_json(&self.0.catalogue()))
    }

    /// Takes pairs of a variable's name and its first value. Gives the reason, if one is refused.
    #[wasm_bindgen(js_name = restartWith)]
    pub fn restart_with(&mut self, values: &str) -> String {
        when_full(|| {
            let values: Vec<(String, String)> = serde_json::from_str(values).unwrap_or_default();
            to_json(&self.0.restart_with(&values).err().map(|error| error.to_string()))
        })
    }
}
