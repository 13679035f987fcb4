//! Writes a compiled story as the JSON of `docs/programmers/story-format.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use talefold_compiler::identity::{CALL, Class, PLAY, Pieces};
use talefold_compiler::{Problem, Sources, Speaker, Variables};
use talefold_core::json::{Json, object, to_json};
use talefold_core::spelling::composed;
use talefold_core::{PartId, TagValue, quote};
use talefold_lang::{ExportNames, Exporter, Expr, Statement};

use crate::identity::{ASK, OPTION};
use crate::program::{BranchKind, OptionKind, Step, Story, Storylet, Target};

/// What a story does not know of the game that it is in.
pub struct ExportContext<'a> {
    pub variables: &'a Variables,
    pub sources: &'a Sources,
    /// The path of each part.
    pub parts: &'a [&'a str],
}

struct StoryNames<'a>(&'a Story, &'a [&'a str], &'a Pieces);

impl ExportNames for StoryNames<'_> {
    fn place(&self, place: u32) -> (&'static str, &str) {
        (if self.0.label_at_place(place).is_some() { "label" } else { "name" }, self.0.name_of(place))
    }

    fn once(&self, option: u32) -> String {
        let Story { option_names, sections, .. } = self.0;
        let at = option_names.partition_point(|(section, _)| sections[*section as usize].options.end <= option);
        let (section, labels) = (&sections[option_names[at].0 as usize], &option_names[at].1);
        format!("{} > {}", section.name, labels[(option - section.options.start) as usize])
    }

    fn part(&self, part: PartId) -> &str {
        self.1[part.index()]
    }

    fn link(&self, link: u32) -> Json {
        id_of(self.2, OPTION, self.0.links[link as usize])
    }
}

impl Story {
    /// For the whole game: the texts that a typed answer is taken for, by their folded form. A runner may have no way to
    /// take accents apart, so each is also under that form with its accents joined.
    pub fn portable_spellings(&self) -> Option<Json> {
        let mut all = BTreeMap::<String, Vec<&str>>::new();
        for (key, text) in self.code.typed.spellings() {
            for key in BTreeSet::from([key.clone(), composed(key).collect()]) {
                all.entry(key).or_default().push(text);
            }
        }
        (!all.is_empty()).then(|| to_json(all))
    }

    /// A line names its speaker by position in this list.
    pub fn portable_speakers(&self, variables: &Variables) -> Option<Json> {
        let written = BTreeSet::from_iter(self.code.moods().written);
        let speaker = |speaker: &Arc<Speaker>| {
            let moods = speaker.moods.iter().map(|(mood, src)| {
                // A runner may have no way to take accents apart, or to fold capitals outside ASCII.
                let is_own =
                    |text: &&String| speaker.portrait_in(Some(&TagValue::Text((*text).clone()))).as_ref() == Some(src);
                let spellings = written.iter().filter(is_own).cloned().chain([composed(mood).collect()]);
                let spellings = BTreeSet::from_iter(spellings.filter(|text| !text.is_ascii() && text != mood));
                object([
                    ("mood", mood.as_str().into()),
                    ("spellings", (!spellings.is_empty()).then(|| to_json(spellings)).into()),
                    ("src", src.as_str().into()),
                ])
            });
            object([
                ("name", speaker.name.as_str().into()),
                ("variable", speaker.variable.map(|variable| variables.list[variable.index()].name.as_str()).into()),
                ("src", speaker.portrait.as_deref().into()),
                ("moods", moods.collect()),
            ])
        };
        (!self.speakers.lines.is_empty()).then(|| self.speakers.all.iter().map(speaker).collect())
    }

    /// Gives its first values, but for those that `is_set` marks as given already, and its sections.
    pub fn portable(
        &self,
        context: &ExportContext,
        pieces: &Pieces,
        is_set: &mut [bool],
        problems: &mut Vec<Problem>,
    ) -> [Json; 2] {
        let (names, former) = (&StoryNames(self, context.parts, pieces), self.names.former_by_section());
        let exporter = &mut Exporter {
            code: &self.code,
            variables: context.variables,
            sources: context.sources,
            pieces,
            names,
            file: None,
            problems,
        };
        let unset =
            self.first_values.iter().filter(|(variable, _)| !std::mem::replace(&mut is_set[variable.index()], true));
        let first_values = unset.map(|(variable, value)| {
            let file = self.code.span(*value).file;
            exporter.file = Some(file);
            let file = context.sources.path(file);
            object([("name", exporter.variable(*variable)), ("to", exporter.expression(*value)), ("file", file.into())])
        });
        let first_values = first_values.collect();
        let storylets =
            self.pools.iter().flat_map(|pool| pool.storylets.iter().map(|own| (own.section, (&*pool.name, own))));
        let storylets: FxHashMap<u32, _> = storylets.collect();
        let sections = (0..self.sections.len() as u32).map(|index| {
            self.section_json(index, former.get(&index).map(Vec::as_slice), storylets.get(&index).copied(), exporter)
        });
        [first_values, sections.collect()]
    }

    fn section_json(
        &self,
        at: u32,
        was: Option<&[&str]>,
        storylet: Option<(&str, &Storylet)>,
        exporter: &mut Exporter,
    ) -> Json {
        let section = &self.sections[at as usize];
        // A storylet's check and words are worked out while play is in some other section.
        exporter.file = None;
        let storylet = storylet.map(|(pool, storylet)| self.storylet_json(pool, storylet, exporter));
        exporter.file = Some(section.header.file);
        // As in version 1, a list that closes its section is written as the section's own.
        let own_list = self
            .outermost(self.steps_of(at))
            .last()
            .filter(|last| matches!(self.steps[*last as usize], Step::Offer { .. }));
        object([
            ("name", (*section.name).into()),
            ("was", was.into()),
            ("file", exporter.sources.path(section.header.file).into()),
            ("line", exporter.line(section.header)),
            ("storylet", storylet.into()),
            ("steps", self.steps_json(self.steps_of(at), own_list, exporter)),
            ("options", own_list.map_or(Json::Array(Vec::new()), |list| self.options_json(list, exporter))),
        ])
    }

    fn storylet_json(&self, pool: &str, storylet: &Storylet, exporter: &mut Exporter) -> Json {
        let mut json = self.option_json(storylet.option, None, exporter);
        json["pool"] = pool.into();
        for (key, expr) in [("weight", storylet.weight), ("priority", storylet.priority)] {
            expr.inspect(|expr| json[key] = exporter.expression(*expr));
        }
        json
    }

    fn options_json(&self, at: u32, exporter: &mut Exporter) -> Json {
        self.options_at(at).map(|(option, steps)| self.option_json(option, Some(steps), exporter)).collect()
    }

    fn option_json(&self, index: u32, steps: Option<Range<u32>>, exporter: &mut Exporter) -> Json {
        let option = &self.options[index as usize];
        let lock = if let OptionKind::Lockable(lock) = option.kind { Some(&self.locks[lock as usize]) } else { None };
        let offer =
            if let OptionKind::Pool(offer) = option.kind { Some(&self.pool_offers[offer as usize]) } else { None };
        object([
            ("id", id_of(exporter.pieces, OPTION, index)),
            ("if", option.check.map(|check| exporter.expression(check)).into()),
            ("once", option.is_once.then(|| exporter.names.once(index)).into()),
            ("text", exporter.text(&option.words)),
            ("escaped", flag(option.words.escaped)),
            ("fallback", flag(option.kind == OptionKind::Fallback)),
            ("reason", lock.map(|lock| exporter.text(&lock.reason)).into()),
            ("hidden_once_used", flag(lock.is_some_and(|lock| lock.ends_with_once))),
            ("offers", offer.map(|offer| self.pools[offer.pool as usize].name.as_str()).into()),
            ("most", offer.map(|offer| offer.most).filter(|most| *most < u32::MAX).into()),
            ("steps", steps.map(|steps| self.steps_json(steps, None, exporter)).into()),
        ])
    }

    fn steps_json(&self, steps: Range<u32>, own_list: Option<u32>, exporter: &mut Exporter) -> Json {
        let mut all: Vec<Json> = Vec::new();
        for at in self.outermost(steps) {
            // Links and an `else` are part of the step before them.
            match (&self.steps[at as usize], all.last_mut()) {
                (Step::Links(_), Some(line)) => {
                    let file = exporter.file.take();
                    line["links"] = self.options_json(at, exporter);
                    exporter.file = file;
                }
                (Step::Branch { check, end, kind: BranchKind::Else }, Some(earlier)) => {
                    let branch = self.branch_json(*check, at + 1..*end, exporter);
                    earlier["branches"].as_array_mut().expect("an `else` follows an `if`").push(branch);
                }
                _ => all.extend(self.step_json(at, own_list == Some(at), exporter)),
            }
        }
        all.into()
    }

    fn branch_json(&self, check: Option<Expr>, steps: Range<u32>, exporter: &mut Exporter) -> Json {
        object([
            ("if", check.map(|check| exporter.expression(check)).into()),
            ("steps", self.steps_json(steps, None, exporter)),
        ])
    }

    fn step_json(&self, at: u32, is_own_list: bool, exporter: &mut Exporter) -> Option<Json> {
        let pieces = exporter.pieces;
        Some(match &self.steps[at as usize] {
            Step::Text(line) => {
                let speaker = self.speakers.of_step(at).into();
                object([
                    ("do", "say".into()),
                    ("speaker", speaker),
                    ("text", exporter.text(line)),
                    ("escaped", flag(line.escaped)),
                ])
            }
            Step::Run(statement @ Statement::Play(..)) => {
                let mut play = exporter.statement(statement);
                play["id"] = id_of(pieces, PLAY, at);
                play
            }
            Step::Run(statement) => exporter.statement(statement),
            Step::Jump(target) => self.jump_json("jump", target, exporter),
            Step::JumpIf(check, target) => {
                let mut jump = self.jump_json("jump", target, exporter);
                jump["if"] = exporter.expression(*check);
                jump
            }
            Step::Call(target, call_site) => {
                let mut call = self.jump_json("call", target, exporter);
                call["line"] = exporter.line(self.call_sites[*call_site as usize].span);
                call["id"] = id_of(pieces, CALL, at);
                call
            }
            Step::Offer { .. } => object([
                ("do", "offer".into()),
                ("options", (!is_own_list).then(|| self.options_json(at, exporter)).into()),
            ]),
            Step::Branch { check, end, .. } => object([
                ("do", "branch".into()),
                ("branches", vec![self.branch_json(*check, at + 1..*end, exporter)].into()),
            ]),
            Step::Label(label) => object([
                ("do", "label".into()),
                ("name", self.name_of(self.place_of_label(*label)).into()),
                ("of_option", flag(self.label_places[*label as usize].option.is_some())),
            ]),
            Step::Draw(pool, call_site) => object([
                ("do", "draw".into()),
                ("pool", self.pools[*pool as usize].name.as_str().into()),
                ("line", exporter.line(self.call_sites[*call_site as usize].span)),
                ("id", id_of(pieces, CALL, at)),
            ]),
            Step::Ask(question) => object([
                ("do", "ask".into()),
                ("name", exporter.variable(question.variable)),
                ("text", exporter.text(&question.words)),
                ("id", id_of(pieces, ASK, at)),
            ]),
            // The nesting says where play rejoins, and an expectation never changes play.
            Step::Goto(_) | Step::Links(_) | Step::Expect(_) => return None,
        })
    }

    fn jump_json(&self, how: &str, target: &Target, exporter: &mut Exporter) -> Json {
        match target {
            Target::Section(section, _) => object([("do", how.into()), ("to", self.name_of(*section).into())]),
            Target::Label(label) => {
                object([("do", how.into()), ("label", self.name_of(self.place_of_label(*label)).into())])
            }
            Target::End => object([("do", "end".into())]),
            Target::Return(span) => object([("do", "return".into()), ("line", exporter.line(**span))]),
            Target::Missing(missing) => {
                let message = format!("there is no section called {}", quote(&missing.1));
                exporter.problems.push(Problem::error("missing-section", missing.0, message));
                Json::Null
            }
        }
    }
}

/// A key that is left out unless it is true.
fn flag(is_set: bool) -> Json {
    is_set.then_some(true).into()
}

fn id_of(pieces: &Pieces, class: Class, index: u32) -> Json {
    pieces.numbered(class, index.into()).map(|piece| piece.id.as_str()).into()
}
