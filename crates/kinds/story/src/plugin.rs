//! What stories register with the engine.

use talefold_compiler::Loader;
use talefold_compiler::plugin::{FileType, KindInfo, PageNeeds, Plugin, Syntax, Template, WasmBuild};
use talefold_core::{Span, Value, VarId};

use crate::{Story, index, lower, outline};

impl Plugin for Story {
    const INFO: &KindInfo = &KindInfo {
        name: "story",
        file_types: &[FileType::new(".story", Syntax::Story).ranked(10, 22), FileType::new(".ss", Syntax::Story)],
        // The engine takes a file that no kind recognises for a story, since stories are also kept as `.txt`.
        recognises: |_, _| false,
        claims: None,
        finds_functions: None,
        example_input: r#"{"choose":0}"#,
        template: Template { summary: "Text and choices", first_file: "main.story", tip: "" },
        new_file: include_str!("new_file.txt"),
        page: PageNeeds { build: WasmBuild::Story, has_script: false, ..PageNeeds::USUAL },
    };

    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
        let files = outline::read_files(path, named_at, loader)?;
        let outline = outline::Outline::of(&files, loader)?;
        let story = lower::lower(&outline, loader);
        if loader.index().is_some() {
            index::add_to_index(&story, &outline.headings, loader);
        }
        Some(story)
    }

    fn link_resets(&mut self, first_values: &[Value], meters: &[VarId]) {
        self.code.link_resets(first_values, meters);
    }
}
