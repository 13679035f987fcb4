//! What dungeons register with the engine.

use talefold_compiler::Loader;
use talefold_compiler::plugin::{FileType, KindInfo, PageNeeds, Plugin, Running, Syntax, Template, View};
use talefold_core::{Span, Value, VarId};
use ts_rs::TypeVisitor;

use crate::forms::DUNGEON;
use crate::packed::packed;
use crate::protocol::{Arena, FightSnapshot};
use crate::tick::EXAMPLE_TICK;
use crate::{Dungeon, compile, view};

impl Plugin for Dungeon {
    const INFO: &KindInfo = &KindInfo {
        name: "dungeon",
        file_types: &[
            FileType::new(".dungeon.toml", Syntax::Toml).ranked(15, 29).with_schema(&DUNGEON),
            FileType::new(".toml", Syntax::Toml).ranked(18, 29).with_schema(&DUNGEON),
        ],
        recognises: |path, _| Dungeon::INFO.file_type(path).is_some(),
        claims: None,
        finds_functions: None,
        example_input: EXAMPLE_TICK,
        template: Template { summary: "A real-time hack-and-slash", first_file: "main.dungeon.toml", tip: "" },
        new_file: include_str!("new_file.txt"),
        page: PageNeeds { uses_bold: true, ..PageNeeds::USUAL },
    };

    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self> {
        compile::compile(path, named_at, loader)
    }

    fn link_resets(&mut self, first_values: &[Value], meters: &[VarId]) {
        self.code.link_resets(first_values, meters);
    }

    fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    fn visit_view_types(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Arena>();
    }

    fn view_json(running: Running<Dungeon>, name: &str) -> Option<String> {
        if name == "arena" { Arena::json(running) } else { None }
    }

    fn view_numbers(running: Running<Dungeon>) -> Vec<f64> {
        FightSnapshot::of(running).as_ref().map(packed).unwrap_or_default()
    }
}

impl View for Arena {
    type Kind = Dungeon;

    fn of(Running { part, state, has_faulted, .. }: Running<Dungeon>) -> Option<Self> {
        (!has_faulted).then(|| view::arena(part, state))
    }
}

impl View for FightSnapshot {
    type Kind = Dungeon;

    fn of(Running { part, state, is_playing, .. }: Running<Dungeon>) -> Option<Self> {
        let (fight, mut snapshot) = (state.fight().filter(|_| is_playing)?, FightSnapshot::default());
        view::fill_snapshot(part, fight, &mut snapshot);
        Some(snapshot)
    }
}
