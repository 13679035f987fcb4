//! Describes a story's sections, options and steps as pieces of content, which saves know them by.
//!
//! A list of options is no piece. Its options are directly inside the section, option or `~ if` that holds it, and a save
//! knows the list by those. So to add a list, or to nest one under an option, moves nothing else. A flag marks where
//! each list but a section's first begins.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use talefold_compiler::identity::{
    BLOCK, CALL, Class, EFFECT, JUMP, ORDERED, PLACE, PieceBuilder, REMEMBERED, STARTS_LIST, Token, plain,
};
use talefold_lang::{Expr, Statement, Template};

use crate::program::{BranchKind, OptionKind, Step, Story, Storylet, Target};

pub(crate) const SECTION: Class = Class { name: "section", flags: 0 };
pub(crate) const OPTION: Class = Class { name: "option", flags: 0 };
pub(crate) const LABEL: Class = Class { name: "label", flags: 0 };
pub(crate) const ASK: Class = Class { name: "ask", flags: ORDERED | EFFECT | PLACE };
const BRANCH: Class = Class { name: "if", flags: BLOCK };

pub(crate) fn describe(story: &Story, pieces: &mut PieceBuilder) {
    let (former, counted) = (story.names.former_by_section(), story.code.places_counted().collect());
    let storylets =
        story.pools.iter().flat_map(|pool| pool.storylets.iter().map(|own| (own.section, (&*pool.name, own))));
    let storylets: FxHashMap<u32, (&str, &Storylet)> = storylets.collect();
    let mut describer =
        Describer { story, counted, section: 0, first_list: None, namesakes: FxHashSet::default(), pieces };
    describer.pieces.make_sparse();
    for (index, section) in (0..).zip(&story.sections) {
        let pieces = &mut *describer.pieces;
        pieces.open(SECTION, index.into(), Some(section.header), &section.name);
        pieces.label(&section.name);
        former.get(&index).into_iter().flatten().for_each(|name| pieces.former_label(name));
        // A used storylet is known only by its section, so that must not be taken for a new one and pay again.
        let pays_once = storylets.get(&index).is_some_and(|(_, own)| story.options[own.option as usize].is_once)
            && story.steps_of(index).any(|at| story.steps[at as usize].has_effect());
        if pays_once || describer.counted.contains(&index) {
            pieces.set_flags(REMEMBERED | EFFECT);
        }
        let mut lists = story.lists_of(index);
        (describer.section, describer.first_list) = (index, lists.next());
        pieces.set_flags(if describer.first_list.is_some() { PLACE } else { 0 });
        describer.namesakes = lists.next().map(|_| namesakes(story, section.options.clone())).unwrap_or_default();
        storylets.get(&index).inspect(|(pool, storylet)| describer.storylet(pool, storylet));
        describer.steps(story.steps_of(index));
        describer.pieces.close();
    }
}

/// Those of the options whose words another of them has too.
fn namesakes(story: &Story, options: Range<u32>) -> FxHashSet<u32> {
    let mut by_words = FxHashMap::<String, Vec<u32>>::default();
    for option in options {
        by_words
            .entry(plain(&story.code.written_words(&story.options[option as usize].words)))
            .or_default()
            .push(option);
    }
    by_words.into_values().filter(|options| options.len() > 1).flatten().collect()
}

impl Step {
    fn has_effect(&self) -> bool {
        matches!(
            self,
            Step::Run(Statement::Assign(..) | Statement::Call(_) | Statement::Play(..) | Statement::Reset(_))
                | Step::Call(..)
        )
    }
}

struct Describer<'a, 'pieces> {
    story: &'a Story,
    /// The places whose visits some check reads.
    counted: FxHashSet<u32>,
    section: u32,
    first_list: Option<u32>,
    /// If the section has several lists, its options that share their words.
    namesakes: FxHashSet<u32>,
    pieces: &'a mut PieceBuilder<'pieces>,
}

impl<'a> Describer<'a, '_> {
    fn expression(&mut self, expr: Expr) {
        let story = self.story;
        story.code.describe(expr, &|place| story.name_of(place), self.pieces);
    }

    /// The id of the label at this step, if it is one.
    fn label_at(&self, at: u32) -> Option<&'a str> {
        if let Step::Label(label) = self.story.steps[at as usize] {
            Some(&self.story.names.labels.all[label as usize].id)
        } else {
            None
        }
    }

    /// The id of the label on the line of this step.
    fn label_of_line(&self, at: u32) -> Option<&'a str> {
        let lines = &self.story.step_lines;
        self.label_at(at.checked_sub(1).filter(|before| lines[*before as usize] == lines[at as usize])?)
    }

    fn steps(&mut self, steps: Range<u32>) {
        let (story, code) = (self.story, &self.story.code);
        let (mut lead_in, mut subject) = (None, "");
        for at in story.outermost(steps) {
            let line = Some(story.step_lines[at as usize]);
            match &story.steps[at as usize] {
                Step::Text(text) => {
                    lead_in = Some(text);
                    code.describe_line(text, line, self.pieces);
                    code.describe_variations(text, self.label_of_line(at), self.pieces);
                }
                Step::Run(statement) => {
                    code.describe_statement(statement, at.into(), line, &|place| story.name_of(place), self.pieces)
                }
                Step::Jump(target) => self.jump(JUMP, at, None, target),
                Step::JumpIf(check, target) => self.jump(JUMP, at, Some(*check), target),
                Step::Call(target, _) => self.jump(CALL, at, None, target),
                Step::Draw(pool, _) => {
                    self.pieces.open(CALL, at.into(), line, "");
                    self.pieces.set_name(&story.pools[*pool as usize].name);
                    self.pieces.logic(Token::Text("draw"));
                    self.pieces.logic(Token::Name(&story.pools[*pool as usize].name));
                    self.pieces.close();
                }
                Step::Offer { options, .. } => {
                    let lead_in = lead_in.take();
                    for (option, steps) in story.options_at(at) {
                        let starts_list = option == options.start && self.first_list != Some(at);
                        self.option(option, steps, if starts_list { STARTS_LIST } else { 0 }, lead_in);
                    }
                }
                Step::Links(_) => story.options_at(at).for_each(|(option, steps)| self.option(option, steps, 0, None)),
                Step::Branch { check, end, kind } => {
                    // It is known by what it asks about, so that all that is under it can be rewritten.
                    let read = check.and_then(|check| code.reads(check).first().copied());
                    let own = read.map_or("if", |(variable, _)| self.pieces.variable_name(variable));
                    subject = if *kind == BranchKind::Else { subject } else { own };
                    self.pieces.open(BRANCH, at.into(), line, "");
                    self.pieces.set_name(&if check.is_some() { own.to_owned() } else { format!("else {subject}") });
                    check.inspect(|check| self.expression(*check));
                    self.steps(at + 1..*end);
                    self.pieces.close();
                }
                Step::Label(label) => self.label(*label),
                Step::Ask(question) => {
                    self.pieces.open(ASK, at.into(), line, "");
                    self.pieces.set_name(self.pieces.variable_name(question.variable));
                    self.pieces.logic(Token::Variable(question.variable));
                    code.describe_line(&question.words, line, self.pieces);
                    self.pieces.close();
                    code.describe_variations(&question.words, None, self.pieces);
                }
                Step::Goto(_) | Step::Expect(_) => {}
            }
        }
    }

    /// `lead_in` is the last line of text before its list.
    fn option(&mut self, index: u32, steps: Range<u32>, flags: u8, lead_in: Option<&Template>) {
        let (story, option) = (self.story, &self.story.options[index as usize]);
        let is_own = |at: &u32| matches!(story.steps[*at as usize], Step::Label(label) if story.label_places[label as usize].option == Some(index));
        let label = steps.clone().next().filter(is_own).and_then(|at| self.label_at(at));
        self.open_option(index, &option.words, label);
        self.pieces.set_flags(flags);
        // Only what it answers tells one bare "Yes" or "Go on" from the next.
        let is_bare = || !steps.clone().any(|at| matches!(story.steps[at as usize], Step::Text(_)));
        if let Some(lead_in) = lead_in.filter(|_| self.namesakes.contains(&index) && is_bare()) {
            self.pieces.add_context([story.code.written_words(lead_in).as_str()]);
        }
        match option.kind {
            OptionKind::Pool(offer) => {
                self.pieces.set_name(&story.pools[story.pool_offers[offer as usize].pool as usize].name)
            }
            OptionKind::Fallback => self.pieces.set_name("else"),
            OptionKind::Lockable(lock) => {
                story.code.describe_values(&story.locks[lock as usize].reason, self.pieces);
                story.code.describe_variations(&story.locks[lock as usize].reason, None, self.pieces);
            }
            _ => {}
        }
        story.code.describe_variations(&option.words, label, self.pieces);
        self.steps(steps);
        self.pieces.close();
    }

    fn open_option(&mut self, index: u32, words: &Template, label: Option<&str>) {
        let (story, option) = (self.story, &self.story.options[index as usize]);
        self.pieces.open(
            OPTION,
            index.into(),
            Some(story.option_words[index as usize]),
            &story.code.written_words(words),
        );
        label.inspect(|label| self.set_label(label));
        self.pieces.set_flags(if option.is_once { REMEMBERED } else { 0 });
        option.check.inspect(|check| self.expression(*check));
        story.code.describe_values(words, self.pieces);
    }

    /// A storylet's `once` goes with its section, whatever its words become.
    fn storylet(&mut self, pool: &str, storylet: &Storylet) {
        let words = &self.story.options[storylet.option as usize].words;
        self.open_option(storylet.option, words, None);
        self.pieces.set_name(&self.story.sections[storylet.section as usize].name);
        self.pieces.logic(Token::Name(pool));
        [storylet.weight, storylet.priority].into_iter().flatten().for_each(|expr| self.expression(expr));
        self.pieces.set_flags(EFFECT);
        self.pieces.add_context(Some(self.story.code.written_words(words).as_str()).filter(|words| !words.is_empty()));
        self.story.code.describe_variations(words, None, self.pieces);
        self.pieces.close();
    }

    fn set_label(&mut self, id: &str) {
        self.pieces.label(id);
        // Its id had its section's name in it while another label shared its name.
        if !id.contains('.') {
            self.pieces.former_id(&format!("{}.{id}", self.story.name_of(self.section)));
        }
    }

    fn label(&mut self, index: u32) {
        let (story, label) = (self.story, &self.story.names.labels.all[index as usize]);
        self.pieces.open(LABEL, index.into(), Some(label.named_at), "");
        self.pieces.set_name(&label.name);
        self.set_label(&label.id);
        if self.counted.contains(&story.place_of_label(index)) {
            self.pieces.set_flags(REMEMBERED | EFFECT);
        }
        if label.id == label.name {
            self.pieces.stand_in_for(SECTION, &label.name);
        }
        self.pieces.close();
    }

    fn jump(&mut self, class: Class, at: u32, check: Option<Expr>, target: &Target) {
        let story = self.story;
        let name = match target {
            Target::Section(section, _) => story.name_of(*section),
            Target::Label(label) => &story.names.labels.all[*label as usize].name,
            Target::End => "END",
            Target::Return(_) => "RETURN",
            Target::Missing(missing) => &missing.1,
        };
        self.pieces.open(class, at.into(), Some(story.step_lines[at as usize]), "");
        self.pieces.set_name(name);
        self.pieces.logic(Token::Name(name));
        check.inspect(|check| self.expression(*check));
        // An option that only shows text and comes back has no effect.
        let comes_back = story.step_of(target).is_some_and(|step| story.steps_of(self.section).contains(&step));
        self.pieces.set_flags(if comes_back { 0 } else { EFFECT });
        self.pieces.close();
    }
}
