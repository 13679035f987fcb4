//! Finds a section or a label by its name, now or before a rename.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use talefold_compiler::save_compat::Renames;
use talefold_compiler::{IS_PRECHECKED, Loader, Problem, Snippet, wording};
use talefold_core::{Span, name, quote};
use talefold_lang::Places;

use crate::labels::Labels;
use crate::outline::{Heading, Outline, former_names};
use crate::program::Target;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    current: FxHashMap<String, u32>,
    former: FxHashMap<String, u32>,
    renames: Renames,
    pub(crate) labels: Labels,
}

impl Names {
    pub(crate) fn of(outline: &Outline, loader: &mut Loader) -> Self {
        let mut names =
            Names { renames: loader.renames.clone(), labels: Labels::of(outline, loader), ..Names::default() };
        names.current.reserve(outline.headings.len());
        for (section, heading) in (0..).zip(&outline.headings) {
            let (key, written) = (name::key(heading.name.text), || quote(heading.name.text));
            if key == "end" || key == "return" {
                let message =
                    wording!("a section cannot be called {}, because that jump means something else", written());
                let problem = Problem::error("reserved-name", heading.name.span(), message);
                loader.report(problem.hint("Choose another name, such as `The End` or `Going back`."));
            } else if let first = *names.current.entry(key).or_insert(section)
                && first != section
            {
                let problem = Problem::error(
                    "duplicate-section",
                    heading.name.span(),
                    wording!("there is already a section called {}", written()),
                );
                let problem = problem.note(outline.headings[first as usize].header, "the first is here");
                loader.report(problem.hint("Rename one of them. Capitals and spacing do not make names differ."));
            }
        }
        for (section, heading) in (0..).zip(&outline.headings) {
            for former in outline.lines(heading).iter().flat_map(former_names) {
                let key = name::key(former.text);
                let owner =
                    names.current.get(&key).copied().unwrap_or_else(|| *names.former.entry(key).or_insert(section));
                if owner != section {
                    let message = wording!("saves made at {} resume at another section, not here", quote(former.text));
                    let problem = Problem::warning("name-in-use", former.span(), message)
                        .hint("Only one section can answer to a name.");
                    loader.report(problem.note(outline.headings[owner as usize].header, "they resume here"));
                }
            }
        }
        names
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.current.get(&name::key(name)).copied()
    }

    /// The section or label that a name means, in this section.
    #[inline]
    pub(crate) fn find_from(&self, name: &str, section: u32) -> Option<Target> {
        let key = name::key(name);
        let own = || self.labels.in_section(&key, section).map(Target::Label);
        let exact = || {
            let (section, label) = name.rsplit_once('.')?;
            self.labels.in_section(&name::key(label), self.find(section)?)
        };
        let section = || self.current.get(&key).map(|section| Target::Section(*section, 0));
        own().or_else(section).or_else(|| self.labels.only(name).or_else(exact).map(Target::Label))
    }

    /// The label that stands for a section of this name, which a save knows and the story no longer has.
    pub(crate) fn label_for_section(&self, name: &str) -> Option<u32> {
        self.renames.follow(name, |name| self.labels.only(name))
    }

    pub(crate) fn former_by_section(&self) -> FxHashMap<u32, Vec<&str>> {
        let mut names = FxHashMap::<u32, Vec<&str>>::default();
        self.former.iter().for_each(|(name, section)| names.entry(*section).or_default().push(name));
        names.values_mut().for_each(talefold_core::heap_sort);
        names
    }

    /// Finds the section that has this name, or that had it.
    pub(crate) fn find_saved(&self, name: &str) -> Option<u32> {
        let key = name::key(name);
        self.current
            .get(&key)
            .or_else(|| self.former.get(&key))
            .copied()
            .or_else(|| self.find(self.renames.new_name(name)?))
    }

    /// Whether a save that names a file or an option so means the one that is written so now.
    pub(crate) fn is_same_name(&self, saved: &str, written: &str) -> bool {
        self.renames.follow(saved, |saved| (name::key(saved) == name::key(written)).then_some(())).is_some()
    }
}

/// The sections, while the story compiles.
pub(crate) struct SectionTable<'a> {
    pub(crate) names: &'a Names,
    pub(crate) headings: &'a [Heading<'a>],
    /// The section being compiled, whose own labels come first.
    pub(crate) current: Cell<u32>,
}

impl SectionTable<'_> {
    /// Reports that a name leads nowhere, and says whether it had a near miss to suggest.
    pub(crate) fn missing(&self, name: &str, span: Span, loader: &Loader) -> (Problem, bool) {
        if IS_PRECHECKED {
            return (Problem::error("missing-section", span, "").playable(), false);
        }
        if let namesakes @ [first, _, ..] = self.names.labels.with_key(&name::key(name)) {
            let id = |label: &u32| &self.names.labels.all[*label as usize].id;
            let ids: Vec<String> = namesakes.iter().take(4).map(|label| quote(id(label))).collect();
            let problem =
                Problem::error("unclear-label", span, wording!("several sections have a label called {}", quote(name)));
            let problem = problem.playable().hint(wording!("Say which: {}.", ids.join(" or ")));
            return (problem.fix(wording!("Change it to “{}”", id(first)), span, id(first)), true);
        }
        let labels = &self.names.labels.all;
        let noun = if labels.is_empty() { "section" } else { "section or label" };
        let problem =
            Problem::error("missing-section", span, wording!("there is no {noun} called {}", quote(name))).playable();
        if let Some(inside) = name.strip_prefix('!').filter(|inside| self.names.find(inside).is_some()) {
            return (
                problem.hint(wording!("A jump needs a `!` on both sides: {}.", quote(&wording!("!{inside}!")))),
                true,
            );
        }
        if let Some(inside) =
            name.strip_prefix("->").or(name.strip_prefix("[[")).map(|link| link.trim_matches([' ', ']']))
        {
            let target = inside.rsplit(['>', '|']).next().unwrap_or(inside).trim();
            return (problem.hint(wording!("A jump is written {}.", quote(&wording!("!{target}!")))), true);
        }
        let sections =
            self.headings.iter().map(|heading| (heading.name.text, (heading.name.text, Some(heading.header))));
        let is_near = |label: &'_ crate::labels::Label| label.section == self.current.get() && !name.contains('.');
        let labels = labels.iter().map(|label| {
            let name = if is_near(label) { &label.name } else { &label.id };
            (name.as_str(), (name.as_str(), Some(label.named_at)))
        });
        let count = self.headings.len() + labels.len();
        let candidates = sections.chain(labels).chain(
            ["END", "RETURN"]
                .map(|word| (word, (word, None)))
                .into_iter()
                .filter(|(word, _)| !word.eq_ignore_ascii_case(name)),
        );
        let renamed = self.names.find_saved(name).map(|section| &self.headings[section as usize]);
        let renamed = renamed.map(|heading| (heading.name.text, Some(heading.header)));
        match renamed.or_else(|| loader.suggester.nearest(name, count, candidates)) {
            Some((nearest, Some(header))) => {
                let file = if header.file == span.file {
                    String::new()
                } else {
                    wording!(" of {}", loader.sources.path(header.file))
                };
                (
                    problem.with_suggestion(nearest).hint(wording!(
                        "Did you mean {}, on line {}{file}?",
                        quote(nearest),
                        loader.sources.line(header)
                    )),
                    true,
                )
            }
            Some((word, None)) => (problem.suggest(Some(word)), true),
            None if name.contains(['<', '>']) => {
                (problem.hint("A text section's name cannot have `<` or `>` in it."), false)
            }
            None => (problem.hint(wording!("To write it, start a line with {}.", quote(&wording!("<{name}>")))), false),
        }
    }
}

impl Places for SectionTable<'_> {
    fn find(&self, written: Snippet, name: &str, loader: &mut Loader) -> Result<u32, Problem> {
        let name = written.text.find(name).map_or(written, |at| written.slice(at..at + name.len()));
        let target = self.names.find_from(name.text, self.current.get());
        let target = target.unwrap_or_else(|| Target::Missing(Box::new((written.span(), name.text.to_owned()))));
        self.add_mention(if matches!(target, Target::Label(_)) { name } else { written }, &target, loader);
        match target {
            Target::Section(section, _) => Ok(section),
            Target::Label(label) => Ok(self.headings.len() as u32 + label),
            _ => Err(self.missing(name.text, written.span(), loader).0),
        }
    }
}
