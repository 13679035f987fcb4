//! Readies a story file for play, and reports what is wrong with it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use talefold_compiler::index::Noun;
use talefold_compiler::{HAS_TOOLS, Loader, Problem, Snippet, TypeSet};
use talefold_core::{Span, VarId, name, quote};
use talefold_lang::foreign_syntax::{SyntaxHints, find_foreign_syntax};
use talefold_lang::{Compiler, Expr, Statement, parse_expression};
use talefold_messages::Message;

use crate::file::{self, ParsedRule, ParsedScene, RuleText};
use crate::item::{ActionKind, action_hint, action_kind, is_check};
use crate::media::find_media;
use crate::names;
use crate::pattern::{Matcher, Pattern, plain_words};
use crate::program::{Adventure, Effect, Origin, Rule, RuleSet, Scene, Step};
use crate::world;
use crate::world::facts::Facts;
use crate::world::file::{Block, Field, Heading, WorldFile};
use crate::world::names::Names;
use crate::world::parser::Parser;

/// By [`Pattern::weight`]. Plain words do not count.
const MOST_PATTERNS: u32 = 20_000;

const SYNTAX_HINTS: SyntaxHints = SyntaxHints {
    set: "To set a variable, give a rule an action such as `~ gold = 3`.",
    jump: "To go to a scene, give a rule an action such as `gCellar`.",
    link: "To let the player go to a scene, add a rule such as `[down] -> [gCellar]`.",
    brackets_are_usual: true,
};

struct AdventureBuilder<'a, 'files, 'text> {
    compiler: Compiler<'a, 'files>,
    scenes: &'a [ParsedScene<'text>],
    scene_by_name: &'a FxHashMap<String, u32>,
    /// `None` if the adventure has no world.
    names: Option<Names<'a>>,
    steps: Vec<Step>,
    assigned_variables: Vec<(String, VarId)>,
    /// A cache, since many scenes have the same patterns.
    patterns: FxHashMap<String, Result<Arc<Pattern>, Message>>,
    weight_of_patterns: u32,
    /// The steps whose text has braces. They are compiled last, when every variable is known.
    deferred_prints: Vec<(usize, Snippet<'text>)>,
}

pub(crate) fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Adventure> {
    let (file, text) = loader.read(path, named_at, file::tidy)?;
    if let Some(stem) =
        path.get(..path.len().saturating_sub(names::WORLD_ENDING.len())).filter(|_| names::is_world_file(path))
    {
        let (span, story) = (Snippet::whole(file, &text).before(0).span(), quote(&names::story_file(stem)));
        let problem = Problem::error("syntax", named_at.unwrap_or(span), "a world cannot be played without its scenes");
        loader.report(problem.hint(format!("Name its adventure's story file, {story}, or their folder.")));
        return None;
    }
    let story = file::read(Snippet::whole(file, &text), loader)?;
    let score = declare_score(story.name.span(), loader);
    story.scenes.iter().for_each(|scene| loader.outcomes.allow(scene.name.text));
    let can_edit = !loader.forbids_editing;
    loader.with_index(|index| index.refer(Noun::Scene, story.start.text, story.start.span()));
    loader.variables.declaration_hint =
        Some("Set it with an action such as `~ lamp = true`, or under `[vars]` in `talefold.toml`.");
    let scene_by_name = name_scenes(&story.scenes, loader);
    let (world_path, has_world) = world::file::find(path, loader);
    let source = has_world.then(|| loader.read(&world_path, None, file::tidy)).flatten();
    let mut world_file =
        source.as_ref().map(|(file, text)| world::file::read(Snippet::whole(*file, text))).unwrap_or_default();
    std::mem::take(&mut world_file.problems).into_iter().for_each(|problem| loader.report(problem));
    let scenes = (&story.scenes[..], &scene_by_name);
    let compiled = source.as_ref().map(|(_, text)| world::compile::compile(text.clone(), &world_file, scenes, loader));
    let (mut world, exits) = compiled.unzip();
    let names = world.as_ref().map(|world| Names { world, scenes: &story.scenes, scene_by_name: &scene_by_name });
    let facts = Facts { names, asked: Default::default(), problems: Default::default() };
    let mut builder = AdventureBuilder {
        scene_by_name: &scene_by_name,
        compiler: Compiler::new(loader, &facts),
        scenes: &story.scenes,
        names,
        steps: Vec::new(),
        assigned_variables: Vec::new(),
        patterns: FxHashMap::default(),
        weight_of_patterns: 0,
        deferred_prints: Vec::new(),
    };
    let mut sets = builder.rule_sets(story.name.before(0), &world_file, &exits.unwrap_or_default());
    let start = scene_by_name.get(story.start.text).copied().ok_or_else(|| {
        let message = format!("there is no scene called {} to start in", quote(story.start.text));
        builder
            .suggest_scene(Problem::error("missing-scene", story.start.span(), message), story.start.text)
            .hint("Name one of the file's scenes, with the same capitals and spaces.")
    });
    let AdventureBuilder { compiler: Compiler { code, .. }, steps, assigned_variables, .. } = builder;
    facts.problems.take().into_iter().for_each(|problem| loader.report(problem));
    let asked = facts.asked.take();
    world.iter_mut().for_each(|world| world.facts.clone_from(&asked));
    loader.variables.declaration_hint = None;
    let shared = sets.split_off(story.scenes.len());
    let scene = |own: RuleSet| Scene {
        place: own.text.name.as_str().into(),
        own,
        triggers: Default::default(),
        media: Vec::new(),
    };
    let mut scenes = Vec::from_iter(sets.into_iter().map(scene));
    find_media(path, &mut scenes, loader);
    let (name, start) = (names::adventure_of(path).filter(|name| !name.is_empty()), loader.accept(start)?);
    let (name, path) = (name.unwrap_or(story.name.text).to_owned(), path.to_owned());
    Some(Adventure {
        name,
        path,
        file,
        can_edit,
        start,
        scenes,
        scene_by_name,
        shared,
        world,
        world_path,
        code,
        steps,
        score,
        assigned_variables,
    })
}

fn declare_score(span: Span, loader: &mut Loader) -> VarId {
    let score = loader.variables.declare("score", span);
    if loader.variables.narrow(score, TypeSet::NUMBER, span).is_err() {
        let problem =
            Problem::error("type", span, "an adventure keeps a number in `score`, but it is used as another type");
        loader.report(problem.hint("Give your own variable another name."));
    }
    score
}

fn name_scenes(scenes: &[ParsedScene], loader: &mut Loader) -> FxHashMap<String, u32> {
    let mut by_name = FxHashMap::default();
    for (index, ParsedScene { name, .. }) in (0..).zip(scenes) {
        let first = *by_name.entry(name.text.to_owned()).or_insert(index);
        if first != index {
            let problem = Problem::error(
                "duplicate-scene",
                name.span(),
                format!("there are two scenes called {}", quote(name.text)),
            );
            loader.report(
                problem.note(scenes[first as usize].name.span(), "the first is here").hint("Rename one, or join them."),
            );
        }
    }
    by_name
}

impl<'text> AdventureBuilder<'_, '_, 'text> {
    /// In the order of [`Adventure::rule_set`]. `blank` stands for a name or a description that there is none of.
    fn rule_sets(&mut self, blank: Snippet<'text>, file: &WorldFile<'text>, exits: &[Field]) -> Vec<RuleSet> {
        let rules_of = |block: &Block<'text>| Vec::from_iter(block.rules.iter().map(|(_, rule)| *rule));
        let nameless = |rules| ParsedScene { name: blank, description: blank, rules };
        let under = |heading| nameless(file.under(heading).flat_map(rules_of).collect());
        let mut shared = vec![under(Heading::Everywhere)];
        if let Some(Names { world, .. }) = self.names {
            shared.extend([nameless(Vec::new()), under(Heading::Upgrade)]);
            shared.extend(file.under(Heading::Thing).take(world.things.len()).map(|block| {
                let name = world::compile::bare_name(block.head.value, &world.vocabulary);
                ParsedScene { name, description: block.value("Description"), rules: rules_of(block) }
            }));
        }
        let all = Vec::from_iter(self.scenes.iter().chain(&shared));
        let mut sets = Vec::from_iter((0..).zip(&all).map(|(set, parsed)| self.rule_set(set, parsed)));
        for (rule, exit) in (0..).zip(exits) {
            let set = self.scenes.len() + 1;
            self.exit(Origin { set: set as u32, rule, action: 0, statement: 0 }, exit, &mut sets[set]);
        }
        for (set, parsed) in sets.iter_mut().zip(&all) {
            self.warn_of_foreign_syntax(parsed.description);
            set.description = self.compiler.lenient_template(parsed.description);
        }
        for text in all.iter().flat_map(|set| &set.rules).flat_map(ParsedRule::actions).filter(|_| HAS_TOOLS) {
            text.strip_prefix('p').into_iter().for_each(|text| self.warn_of_foreign_syntax(text));
        }
        for (step, text) in std::mem::take(&mut self.deferred_prints) {
            self.steps[step].effect = Effect::Print(self.compiler.lenient_template(text));
        }
        sets
    }

    fn rule_set(&mut self, set: u32, parsed: &ParsedScene<'text>) -> RuleSet {
        let mut own = RuleSet {
            text: parsed.owned(),
            span: parsed.name.span(),
            description: self.compiler.literal(""),
            rules: Vec::with_capacity(parsed.rules.len()),
            matcher: Matcher::default(),
        };
        for (rule, parsed) in (0..).zip(&parsed.rules) {
            self.rule(Origin { set, rule, action: 0, statement: 0 }, parsed, &mut own);
        }
        own
    }

    /// An exit is a rule that no line matches, and whose one action is a `g`.
    fn exit(&mut self, origin: Origin, Field { key, value, .. }: &Field, exits: &mut RuleSet) {
        let (first, effect) = (self.steps.len() as u32, Effect::Go(self.destination(*value)));
        self.steps.push(Step { effect, check: None, span: value.span(), origin });
        exits.rules.push(Rule {
            checks: Box::default(),
            steps: first..first + 1,
            span: key.span(),
            is_last_resort: false,
        });
        exits
            .text
            .rules
            .push(RuleText { patterns: vec![key.text.to_owned()], actions: vec![format!("g{}", value.text)] });
    }

    fn rule(&mut self, origin: Origin, parsed: &ParsedRule<'text>, scene: &mut RuleSet) {
        let (mut checks, first) = (Vec::new(), self.steps.len() as u32);
        for (action, item) in (0..).zip(parsed.actions()) {
            self.action(item, Origin { action, ..origin });
        }
        let can_match = self.steps.len() as u32 > first;
        for item in parsed.patterns() {
            if is_check(item.text) {
                checks.extend(self.check(item.after(1)));
            } else {
                self.pattern(item, can_match.then_some(origin), &mut scene.matcher);
            }
        }
        let has_only_checks = parsed.patterns().all(|item| is_check(item.text));
        if origin.set as usize == self.scenes.len() + 2 {
            let is_other =
                |step: &&Step| !matches!(step.effect, Effect::Move(..) | Effect::Bring(_) | Effect::SetLock(..));
            let pattern = parsed.patterns().find(|item| !is_check(item.text)).map(Snippet::span);
            if let Some(span) = pattern.or(self.steps[first as usize..].iter().find(is_other).map(|step| step.span)) {
                let problem =
                    Problem::error("misplaced", span, "an upgrade can only check, and move, open or lock things");
                self.compiler.loader.report(problem.hint("Write it as `[?has_lamp] -> [move lamp to player]`."));
            }
        } else if let Some(check) = parsed.patterns().next().filter(|_| has_only_checks) {
            let problem =
                Problem::warning("never-shown", check.span(), "this rule has only checks, so no line matches it");
            self.compiler.loader.report(problem.hint("Add a pattern. `.*` matches any words."));
        }
        let span = parsed.patterns().find(|item| !is_check(item.text)).map_or(scene.span, Snippet::span);
        // Under a thing, `.*` is how to answer everything that is done to it.
        let is_last_resort =
            origin.set as usize <= self.scenes.len() && parsed.patterns().all(|item| [".*", ".+"].contains(&item.text));
        scene.rules.push(Rule { checks: checks.into(), steps: first..self.steps.len() as u32, span, is_last_resort });
    }

    fn warn_of_foreign_syntax(&mut self, text: Snippet) {
        let problem = HAS_TOOLS.then(|| find_foreign_syntax(text, &SYNTAX_HINTS, self.compiler.loader)).flatten();
        problem.into_iter().for_each(|problem| self.compiler.loader.report(problem));
    }

    fn check(&mut self, source: Snippet) -> Option<Expr> {
        self.compiler.loader.accept(parse_expression(source)).map(|tree| self.compiler.check(&tree))
    }

    /// `origin` is `None` for a rule that never matches.
    fn pattern(&mut self, item: Snippet<'text>, origin: Option<Origin>, matcher: &mut Matcher) {
        let (rule, world) = (origin.map(|origin| origin.rule), self.names.map(|names| names.world));
        let Some(words) = plain_words(item.text) else {
            let same = world.and_then(|world| world.vocabulary.same_pattern(item.text));
            if self.regex(item, rule, matcher) {
                same.inspect(|same| _ = self.regex(Snippet::at(item.span(), same), rule, matcher));
            }
            return;
        };
        let Some(Origin { set, rule, .. }) = origin else { return };
        matcher.add_words(words, rule);
        if let Some(world) = world {
            let exits = world.exits.get(set as usize).map_or(&[][..], Vec::as_slice);
            let forms = Parser { world, view: None, adventure: None, exits }.standard_forms(item.text);
            forms.iter().for_each(|form| matcher.add_line(form, rule));
        }
    }

    /// Says whether it can be used.
    fn regex(&mut self, item: Snippet, rule: Option<u32>, matcher: &mut Matcher) -> bool {
        if self.weight_of_patterns > MOST_PATTERNS {
            return false;
        } else if !self.patterns.contains_key(item.text) {
            self.weight_of_patterns += Pattern::weight(item.text);
            if self.weight_of_patterns > MOST_PATTERNS {
                let problem =
                    Problem::error("limit", item.span(), "with this one, the adventure's patterns are too large");
                self.compiler
                    .loader
                    .report(problem.hint("Use plain words where you can, and `+` in place of a count."));
                return false;
            }
            self.patterns.insert(item.text.to_owned(), Pattern::new(item.text).map(Arc::new));
        }
        match &self.patterns[item.text] {
            Ok(pattern) => rule.map_or((), |rule| matcher.add_pattern(pattern.clone(), rule)),
            Err(reason) => {
                let message = format!("the pattern {} never matches, because {reason}", quote(item.text));
                self.compiler
                    .loader
                    .report(Problem::warning("invalid-pattern", item.span(), message).hint(Pattern::hint().text));
            }
        }
        self.patterns[item.text].is_ok()
    }

    fn action(&mut self, item: Snippet<'text>, origin: Origin) {
        let not_an_action = |hint: Message| {
            Problem::error("invalid-action", item.span(), format!("{} is not an action", quote(item.text)))
                .hint(hint.text)
        };
        let Some(kind) = self.compiler.loader.accept(action_kind(item.text).map_err(not_an_action)) else { return };
        let rest = item.after(1);
        let effect = match kind {
            ActionKind::Statements => return self.statements(rest, origin),
            ActionKind::Print => {
                self.deferred_prints.extend(rest.text.contains('{').then_some((self.steps.len(), rest)));
                Effect::Print(self.compiler.literal(rest.text))
            }
            ActionKind::Go => Effect::Go(self.destination(rest)),
            ActionKind::Score(points) => Effect::Score(points),
            ActionKind::ShowScore => Effect::ShowScore,
            ActionKind::Restart => Effect::Restart,
            ActionKind::Quit => Effect::Quit,
            ActionKind::Extend => Effect::Extend,
            ActionKind::View => Effect::View,
            ActionKind::Move | ActionKind::SetLock(_) | ActionKind::Do | ActionKind::Continue => {
                let lacks_world = || {
                    not_an_action(action_hint(item.text))
                        .hint("An action such as `move` needs a world with things in it.")
                };
                let effect =
                    self.names.ok_or_else(lacks_world).and_then(|names| names.effect(kind, item, self.compiler.loader));
                let Some(effect) = self.compiler.loader.accept(effect) else { return };
                effect
            }
        };
        self.steps.push(Step { effect, check: None, span: item.span(), origin });
    }

    fn destination(&mut self, name: Snippet) -> Option<u32> {
        self.compiler.loader.with_index(|index| index.refer(Noun::Scene, name.text, name.span()));
        let found = self.scene_by_name.get(name.text).copied();
        if found.is_none() {
            let problem = Problem::warning(
                "missing-scene",
                name.span(),
                format!("there is no scene called {} yet", quote(name.text)),
            );
            let problem =
                self.suggest_scene(problem, name.text).hint("The first player to go there is asked to describe it.");
            self.compiler.loader.report(problem);
        }
        found
    }

    fn suggest_scene(&self, problem: Problem, typed: &str) -> Problem {
        let names = self.scenes.iter().map(|scene| (scene.name.text, scene.name.text));
        match self.compiler.loader.suggester.nearest(typed, self.scenes.len(), names) {
            Some(name) if name.trim() == typed.trim() => problem.hint(format!(
                "There is a scene called {}, but one of the two names has a stray space at its start or its end.",
                quote(name.trim())
            )),
            nearest => problem.suggest(nearest),
        }
    }

    fn statements(&mut self, source: Snippet, origin: Origin) {
        let hint = "A variable needs no declaring: write `~ lamp = true`.";
        let (check, statements) = self.compiler.statement_line(source, hint);
        let mut check = check.map(|check| (check, (self.steps.len() + statements.len()) as u32));
        for (statement, compiled) in (0..).zip(statements) {
            if let Statement::Assign(variable, _) = compiled
                && self.assigned_variables.iter().all(|(_, known)| *known != variable)
            {
                self.assigned_variables.push((name::key(self.compiler.loader.variables.name(variable)), variable));
            }
            let (effect, origin) = (Effect::Statement(compiled), Origin { statement, ..origin });
            self.steps.push(Step { effect, check: check.take(), span: source.span(), origin });
        }
    }
}
