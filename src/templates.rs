//! The games that `talefold new` can start from: one of each kind, a visual novel, and one that mixes them.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use talefold_compiler::plugin::Template;
use talefold_engine::tools::KINDS;

const MIXED: Template = Template {
    summary: "A story that plays one of each",
    first_file: "main.story",
    tip: "It plays each of the other files.",
};

const NOVEL: Template = Template {
    summary: "A visual novel: speakers, portraits and backgrounds",
    first_file: "main.story",
    tip: "Its pictures and sounds are in the folders beside it.",
};

#[derive(Clone, Copy)]
pub(crate) struct NamedTemplate {
    /// Of its folder in `templates`.
    pub(crate) name: &'static str,
    /// What a game made from it is called in a sentence.
    pub(crate) noun: &'static str,
    pub(crate) about: &'static Template,
}

static ALL: LazyLock<Vec<NamedTemplate>> = LazyLock::new(|| {
    let kinds = KINDS.iter().map(|kind| NamedTemplate { name: kind.name, noun: kind.name, about: &kind.template });
    let novel = NamedTemplate { name: "novel", noun: "visual novel", about: &NOVEL };
    kinds.chain([novel, NamedTemplate { name: "mixed", noun: "game of all five kinds", about: &MIXED }]).collect()
});

impl ValueEnum for NamedTemplate {
    fn value_variants<'a>() -> &'a [Self] {
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.about.summary))
    }
}
