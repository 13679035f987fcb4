//! What adventures register with the engine.

use talefold_compiler::Loader;
use talefold_compiler::plugin::{
    Claim, FileType, KindInfo, PageNeeds, Plugin, Running, StartFolder, Syntax, Template, View,
};
use talefold_core::media::{Medium, has_ending};
use talefold_core::{Span, Value, VarId};
use ts_rs::TypeVisitor;

use crate::names::{ADVENTURE_ENDING, WORLD_ENDING, ZIP_ENDING, adventure_of, is_world_file};
use crate::protocol::{Capabilities, Command, Import, SceneChange, SceneDraft, SceneView};
use crate::{Adventure, compile};

impl Plugin for Adventure {
    const INFO: &KindInfo = &KindInfo {
        name: "adventure",
        file_types: &[
            FileType::new(ADVENTURE_ENDING, Syntax::Grow).ranked(19, 23),
            FileType::new(WORLD_ENDING, Syntax::World),
        ],
        recognises,
        claims: Some(claims),
        finds_functions: None,
        example_input: r#"{"say":"look"}"#,
        template: Template {
            summary: "Scenes that answer typed lines",
            first_file: "main_world.txt",
            tip: "Or write it as you play, with `:extend`.",
        },
        new_file: include_str!("new_file.txt"),
        page: PageNeeds { fetches_media: true, ..PageNeeds::USUAL },
    };

    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
        compile::compile(path, named_at, loader).inspect(|adventure| loader.with_index(|index| adventure.add_to(index)))
    }

    fn link_resets(&mut self, first_values: &[Value], meters: &[VarId]) {
        self.code.link_resets(first_values, meters);
    }

    fn visit_view_types(visitor: &mut impl TypeVisitor) {
        visitor.visit::<SceneView>();
        visitor.visit::<SceneDraft>();
        visitor.visit::<SceneChange>();
        visitor.visit::<Capabilities>();
    }

    fn view_json(running: Running<Adventure>, name: &str) -> Option<String> {
        match name {
            "scene" => SceneView::json(running),
            "draft" => SceneDraft::json(running),
            "capabilities" => Capabilities::json(running),
            _ => None,
        }
    }
}

/// Judges by the name, or for another `.txt` by its first two lines.
fn recognises(path: &str, loader: &mut Loader) -> bool {
    let starts_like_one = |text: String| {
        let mut lines = text.trim_start().lines();
        ["Name: ", "Start: "].iter().all(|key| lines.next().is_some_and(|line| line.starts_with(key)))
    };
    adventure_of(path).is_some()
        || is_world_file(path)
        || (has_ending(path, "txt") && loader.peek(path).is_some_and(starts_like_one))
}

fn claims(folder: &StartFolder, _: &mut Loader) -> Option<Claim> {
    let adventures = || folder.names.iter().filter(|name| adventure_of(name).is_some());
    match adventures().find(|name| adventure_of(name) == folder.own_name) {
        // Grow names an adventure like its folder.
        Some(name) => Some(Claim { rank: 11, names: vec![name.clone()] }),
        // A `play` names a story by its file, so one that names a folder means the adventure in it.
        None if !folder.path.is_empty() => Some(Claim { rank: 20, names: adventures().cloned().collect() }),
        None => None,
    }
}

impl View for SceneView {
    type Kind = Adventure;

    fn of(Running { part, state, vars, .. }: Running<Adventure>) -> Option<Self> {
        Some(SceneView {
            adventure: part.name.clone(),
            picture: part.current_media(state, Medium::Picture).map(String::from),
            music: part.current_media(state, Medium::Sound).map(Into::into),
            score: part.score_in(vars),
            can_edit: part.can_edit,
            has_quit: state.has_quit,
            buttons: part
                .view(state)
                .filter(|view| view.world.has_buttons && state.dialogue.is_none())
                .map(|view| view.buttons()),
        })
    }
}

impl View for SceneDraft {
    type Kind = Adventure;

    fn of(Running { part, state, .. }: Running<Adventure>) -> Option<Self> {
        Some(SceneDraft {
            scene: part.text_of(state.scene).clone(),
            scenes: part.scenes.iter().map(|scene| scene.text.name.clone()).collect(),
            unanswered: part.unanswered(state).into_iter().map(String::from).collect(),
            world: part.editor(state.scene).draft(&part.view(state).map(|view| view.in_sight()).unwrap_or_default()),
        })
    }
}

impl View for Capabilities {
    type Kind = Adventure;

    fn of(_: Running<Adventure>) -> Option<Self> {
        let imports = vec![
            Import { command: Command::ImportAdventure, endings: vec![ZIP_ENDING] },
            Import { command: Command::ImportMusic, endings: Medium::Sound.endings().collect() },
            Import { command: Command::ImportImage, endings: Medium::Picture.endings().collect() },
        ];
        Some(Capabilities { commands: Command::ALL.into(), imports })
    }
}
