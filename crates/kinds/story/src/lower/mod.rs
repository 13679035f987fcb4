//! Compiles a story's sections to steps, and reports what is wrong with their shape.

mod blocks;
mod lines;
mod options;
mod storylets;

use std::cell::Cell;

use rustc_hash::FxHashMap;
use talefold_compiler::{HAS_TOOLS, IS_PRECHECKED, Loader, Problem, Snippet, wording};
use talefold_core::{Span, VarId, name, quote};
use talefold_lang::{Compiler, Declaration, Expr, unquoted};

use crate::diagnostics;
use crate::foreign_syntax::{LineContext, find_in_line};
use crate::line::{Line, SectionKind};
use crate::names::{Names, SectionTable};
use crate::outline::{Heading, Outline};
use crate::program::{CallSite, LabelPlace, Section, Step, Story, Target};
use crate::speakers::Speakers;
use crate::status::StatusPage;

pub(crate) fn lower(outline: &Outline, loader: &mut Loader) -> Story {
    let names = Names::of(outline, loader);
    outline.headings.iter().for_each(|heading| loader.outcomes.allow(heading.name.text));
    let section_table = SectionTable { names: &names, headings: &outline.headings, current: Cell::new(0) };
    let (sections, label_places) =
        (Vec::with_capacity(outline.headings.len()), vec![LabelPlace::default(); names.labels.all.len()]);
    let mut lowering = Lowering {
        compiler: Compiler::new(loader, &section_table),
        section_table: &section_table,
        story: Story { sections, label_places, ..Story::default() },
        pools: storylets::PoolTable::default(),
        prose_lines: Vec::new(),
        context: LineContext::Text,
        option: None,
        picture: None,
        has_open_links: false,
    };
    lowering.preamble(outline);
    for heading in &outline.headings {
        lowering.section(heading, outline.lines(heading));
    }
    if !IS_PRECHECKED {
        lowering.check_pools();
    }
    let Lowering { compiler: Compiler { loader, code, .. }, mut story, prose_lines, .. } = lowering;
    for step in &mut story.steps {
        if let Step::Jump(target) | Step::JumpIf(_, target) | Step::Call(target, _) = step
            && let Target::Section(section, first_step) = target
        {
            *first_step = story.sections[*section as usize].first_step;
        }
    }
    let sources = loader.sources.clone();
    for (line, context) in prose_lines.into_iter().filter(|_| HAS_TOOLS) {
        let line = sources.snippet(line);
        match find_in_line(line, context, &section_table, loader) {
            Some(problem) => loader.report(problem),
            None if context != LineContext::Option => {
                diagnostics::warn_if_it_looks_like_a_check(line, &section_table, loader)
            }
            None => {}
        }
    }
    story.code = code;
    story.find_moods(loader);
    if let Some(StatusPage { section, .. }) = story.status {
        loader.diagnose(|_| story.misplaced_in_status(section));
        let may_fault = HAS_TOOLS && story.status_term(story.steps_of(section)).has_effects();
        story.status = Some(StatusPage { section, may_fault });
    }
    Story { names, ..story }
}

struct Lowering<'a, 'files> {
    compiler: Compiler<'a, 'files>,
    section_table: &'a SectionTable<'a>,
    /// But for its code and its names.
    story: Story,
    pools: storylets::PoolTable<'a>,
    /// Judged last, when every variable is known.
    prose_lines: Vec<(Span, LineContext)>,
    /// That of the section being compiled.
    context: LineContext,
    /// The words of the option being compiled.
    option: Option<Snippet<'a>>,
    /// The name of the image section being compiled, until its picture is met.
    picture: Option<&'a str>,
    /// Whether a link has been written since the section's last list.
    has_open_links: bool,
}

impl<'a> Lowering<'a, '_> {
    fn report(&mut self, problem: Problem) {
        self.compiler.loader.report(problem);
    }

    fn accept<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        self.compiler.loader.accept(result)
    }

    fn next_step(&self) -> u32 {
        self.story.steps.len() as u32
    }

    fn current_section(&self) -> u32 {
        self.section_table.current.get()
    }

    /// Adds a step that is written on this line, and gives its index.
    #[inline]
    fn push(&mut self, step: Step, line: Span) -> u32 {
        self.story.steps.push(step);
        self.story.step_lines.push(line);
        self.next_step() - 1
    }

    /// Has a step that leads on to a later one lead to the next that is added.
    fn patch(&mut self, at: u32) {
        let here = self.next_step();
        if let Step::Goto(end) | Step::Offer { end, .. } | Step::Branch { end, .. } = &mut self.story.steps[at as usize]
        {
            *end = here;
        }
    }

    /// Notes that the next step leaves and comes back.
    fn call_site(&mut self, span: Span, to: String) -> u32 {
        let (section, step, option) =
            (self.current_section(), self.next_step(), self.option.map(|words| words.text.to_owned()));
        self.story.call_sites.push(CallSite { section, step, span, to, option });
        self.story.call_sites.len() as u32 - 1
    }

    fn preamble(&mut self, outline: &Outline) {
        // No section's own labels come first here.
        self.section_table.current.set(u32::MAX);
        self.story.first_values = self.declarations(&outline.declarations);
        // After the variables, whose types decide what `+` means in a definition.
        outline.definitions.iter().for_each(|definition| self.compiler.check_definition(definition));
        self.story.speakers = Speakers::of(&outline.speakers, self.compiler.loader);
        for written in &outline.statuses {
            let status = self.status_page(*written);
            self.story.status = self.accept(status).or(self.story.status.take());
        }
        for directive in &outline.expectations {
            let expectation = self.expectation(directive);
            self.story.expectations.extend(expectation);
        }
    }

    fn status_page(&mut self, written: Snippet) -> Result<StatusPage, Problem> {
        let (table, name) = (self.section_table, unquoted(written).unwrap_or(written));
        let misplaced = |message: &str, hint| Err(Problem::error("misplaced", name.span(), message).hint(hint));
        match table.names.find(name.text) {
            _ if name.is_empty() => Err(Problem::error("syntax", name.span(), "`status` needs the name of a section")
                .hint("Write it like this: `~ status Stats`.")),
            _ if self.story.status.is_some() => misplaced("this story has a status page already", "Keep one."),
            Some(0) => misplaced(
                "play starts at the first section, so it cannot be the status page",
                "Move that section further down.",
            ),
            Some(section) => {
                table.add_mention(name, &Target::Section(section, 0), self.compiler.loader);
                Ok(StatusPage { section, may_fault: false })
            }
            None => Err(table.missing(name.text, name.span(), self.compiler.loader).0),
        }
    }

    fn declarations(&mut self, declarations: &[Declaration]) -> Vec<(VarId, Expr)> {
        let mut first: FxHashMap<String, (usize, Span)> = FxHashMap::default();
        for (position, Declaration { name, .. }) in declarations.iter().enumerate() {
            let (first_position, first_span) = *first.entry(name::key(name.text)).or_insert((position, name.span()));
            if first_position != position {
                let problem = Problem::error(
                    "duplicate-variable",
                    name.span(),
                    wording!("{} is declared twice", quote(name.text)),
                );
                self.report(
                    problem
                        .note(first_span, "the first is here")
                        .hint("Keep one. To change it during play, set it in a section."),
                );
            }
        }
        let compile = |(position, declaration): (usize, &Declaration)| {
            let (variable, value) = self.compiler.declaration(declaration);
            for (read, at) in self.compiler.code.reads(value) {
                let name = self.compiler.loader.variables.name(read);
                if let Some((_, span)) = first.get(&name::key(name)).filter(|(declared, _)| *declared >= position) {
                    let problem = Problem::error("misplaced", at, wording!("{} has no value yet", quote(name)));
                    self.report(problem.note(*span, "it gets one here").hint("Declare it on an earlier line."));
                }
            }
            (variable, value)
        };
        declarations.iter().enumerate().map(compile).collect()
    }

    fn section(&mut self, heading: &Heading<'a>, lines: &[Line<'a>]) {
        let (index, first_option) = (self.story.sections.len(), self.story.options.len() as u32);
        let (name, first_step) = (heading.name.text, self.next_step());
        self.section_table.current.set(index as u32);
        self.story.sections.push(Section { name: name.into(), header: heading.header, first_step, options: 0..0 });
        self.picture = (heading.kind == SectionKind::Image).then_some(name);
        self.context = if heading.kind == SectionKind::Choice { LineContext::Choice } else { LineContext::Text };
        self.section_body(heading, lines);
        self.story.sections[index].options = first_option..self.story.options.len() as u32;
        if self.story.options[first_option as usize..].iter().any(|option| option.is_once) {
            let sources = &self.compiler.loader.sources;
            let words = self.story.option_words[first_option as usize..].iter().map(|span| sources.snippet(*span).text);
            self.story.option_names.push((index as u32, distinct(words)));
        }
    }
}

/// The words, with a number after each repeat so that saves can tell them apart.
fn distinct<'a>(all: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen: FxHashMap<&str, u32> = FxHashMap::default();
    let numbered = all.map(|words| match *seen.entry(words).and_modify(|count| *count += 1).or_insert(1) {
        1 => words.to_owned(),
        count => format!("{words}\n{count}"),
    });
    numbered.collect()
}
