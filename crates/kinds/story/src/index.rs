//! A story's sections, labels and pools, and the ways between them, for editors.

use std::ops::Range;

use talefold_compiler::index::{Destination, Index, LinkKind, Noun, Role, SymbolId};
use talefold_compiler::{Loader, Snippet, Sources, Speaker};

use crate::labels::Label;
use crate::line::SectionKind;
use crate::names::SectionTable;
use crate::outline::Heading;
use crate::program::{OptionKind, Step, Story, Target};

impl SectionTable<'_> {
    /// Notes that a jump, a call or a `visits` names a section or a label.
    #[inline]
    pub(crate) fn add_mention(&self, name: Snippet, target: &Target, loader: &mut Loader) {
        let section_name = |section: u32| self.headings[section as usize].name.text;
        loader.with_index(|index| match target {
            Target::Section(section, _) => index.refer(Noun::Section, section_name(*section), name.span()),
            Target::Label(label) => {
                let label = &self.names.labels.all[*label as usize];
                let dot = name.text.rfind('.');
                dot.inspect(|dot| {
                    index.refer(Noun::Section, section_name(label.section), name.before(*dot).trim().span())
                });
                let symbol = label_symbol(label, section_name(label.section), index);
                index.mention(symbol, name.after(dot.map_or(0, |dot| dot + 1)).trim().span(), Role::Uses);
            }
            Target::Missing(missing) => index.refer(Noun::Section, &missing.1, missing.0),
            Target::End | Target::Return(_) => {}
        });
    }
}

fn label_symbol(label: &Label, section: &str, index: &mut Index) -> SymbolId {
    let symbol = index.defined_at(Noun::Label, &label.name, label.named_at);
    section.clone_into(&mut index.symbols[symbol].detail);
    symbol
}

pub(crate) fn add_to_index(story: &Story, headings: &[Heading], loader: &mut Loader) {
    let sources = &loader.sources.clone();
    let Some(index) = loader.index() else { return };
    let symbols: Vec<SymbolId> = headings.iter().map(|heading| define(heading, index)).collect();
    index.start("story", symbols.first().copied());
    let status = story.status.as_ref().map(|status| symbols[status.section as usize]);
    status.inspect(|status| index.symbols[*status].detail = "status page".into());
    if let Some(part) = index.parts.last_mut() {
        (part.status, part.speakers) = (status, story.speakers.all.iter().map(|own| Speaker::clone(own)).collect());
    }
    let labels = story.names.labels.all.iter();
    let labels = labels.map(|label| label_symbol(label, story.name_of(label.section), index)).collect();
    let pools = story.pools.iter().map(|pool| index.named(Noun::Pool, &pool.name)).collect();
    let mut linker = Linker { story, sources, symbols, labels, pools, index, section: 0 };
    (0..story.pools.len() as u32).for_each(|pool| linker.pool(pool));
    for section in 0..story.sections.len() as u32 {
        linker.section = section;
        linker.steps(story.steps_of(section), "", false);
    }
}

/// Adds the ways out of one section after another.
struct Linker<'a> {
    story: &'a Story,
    sources: &'a Sources,
    /// The symbols of the sections, labels and pools.
    symbols: Vec<SymbolId>,
    labels: Vec<SymbolId>,
    pools: Vec<SymbolId>,
    index: &'a mut Index,
    section: u32,
}

impl<'a> Linker<'a> {
    fn words_of(&self, option: u32) -> &'a str {
        self.sources.snippet(self.story.option_words[option as usize]).text
    }

    fn pool(&mut self, pool: u32) {
        let from = self.pools[pool as usize];
        for (storylet, option) in self.story.storylets(pool) {
            let (to, words) = (self.symbols[storylet.section as usize], self.words_of(storylet.option));
            self.index.symbols[to].detail = "storylet".into();
            self.index.link(from, Destination::Place(to), LinkKind::checked_if(option.check.is_some()), words);
        }
    }

    /// `words` are those of the innermost option that the steps are under.
    fn steps(&mut self, steps: Range<u32>, words: &str, has_check: bool) {
        let (story, from) = (self.story, self.symbols[self.section as usize]);
        for at in story.outermost(steps) {
            match &story.steps[at as usize] {
                Step::Jump(target) => self.jump(target, LinkKind::checked_if(has_check), words),
                Step::JumpIf(_, target) => self.jump(target, LinkKind::Checked, words),
                Step::Call(target, _) => self.jump(target, LinkKind::Returns, words),
                Step::Draw(pool, _) => {
                    self.index.link(from, Destination::Place(self.pools[*pool as usize]), LinkKind::Returns, words)
                }
                Step::Run(statement) => statement.link(from, words, self.index),
                Step::Branch { end, .. } => self.steps(at + 1..*end, words, true),
                _ => {
                    for (option, steps) in story.options_at(at) {
                        let own = &story.options[option as usize];
                        // The player chooses neither a fallback nor a `~ offer`, so those have no words.
                        let is_chosen = !matches!(own.kind, OptionKind::Fallback | OptionKind::Pool(_));
                        let words = if is_chosen { self.words_of(option) } else { words };
                        self.steps(steps, words, has_check || own.check.is_some());
                    }
                }
            }
        }
    }

    fn jump(&mut self, target: &Target, kind: LinkKind, words: &str) {
        let from = self.symbols[self.section as usize];
        let to = match target {
            Target::Section(to, _) => self.symbols[*to as usize],
            Target::Label(label) => self.labels[*label as usize],
            Target::Missing(missing) => self.index.named(Noun::Section, &missing.1),
            Target::End => return self.index.symbols[from].is_ending = true,
            Target::Return(_) => return,
        };
        self.index.link(from, Destination::Place(to), kind, words);
    }
}

fn define(heading: &Heading, index: &mut Index) -> SymbolId {
    let symbol = index.define(Noun::Section, heading.name.text, heading.name.span());
    index.symbols[symbol].detail = match heading.kind {
        SectionKind::Text => "text",
        SectionKind::Choice => "choice",
        SectionKind::Image => "picture",
    }
    .into();
    symbol
}
