//! Flattens a deck's tree to cards, and reports what is wrong with it.

mod cards;
mod keys;
mod markup;
mod meters;
mod speakers;
mod stages;
mod swipers;

use keys::{CALL, Properties};
use rustc_hash::FxHashMap;
use stages::StageUse;
use talefold_compiler::document::{Data, Node};
use talefold_compiler::{HAS_TOOLS, Loader, Problem, Snippet};
use talefold_core::Span;
use talefold_lang::foreign_syntax::{SyntaxHints, find_foreign_syntax};
use talefold_lang::{Code, Compiler, NoPlaces, parse_expression};

use crate::forms::DECK;
use crate::program::{Amount, CardText, CompiledSwiper, Deck};
use crate::read::Origin;

struct DeckBuilder<'a, 'files> {
    compiler: Compiler<'a, 'files>,
    origin: Origin,
    deck: Deck,
    stage_uses: Vec<StageUse>,
    /// In a sheet, the first spelling of each stage, by its [`talefold_core::name::key`].
    stage_spellings: FxHashMap<String, String>,
    /// What many cards inherit is compiled once, and found again by where it was written.
    swipers: FxHashMap<Span, u32>,
    compiled_words: FxHashMap<Span, CardText>,
    expressions: FxHashMap<Span, Option<(talefold_lang::Expr, bool)>>,
    images: FxHashMap<Span, Option<Box<str>>>,
    /// By all that their cards must share, as numbers.
    buckets: FxHashMap<Vec<u64>, u32>,
    types: FxHashMap<String, u32>,
    classes: FxHashMap<String, u32>,
    /// How often each name for a card or a generated stage has been wanted.
    name_uses: FxHashMap<String, u32>,
}

const NO_PLACES: NoPlaces =
    NoPlaces { kind: "a deck", hint: "Use `limit` or `minTotalTurnsAtStage`, or count in a variable." };

const SYNTAX_HINTS: SyntaxHints = SyntaxHints {
    set: "To set a variable, give a side a `reward`, or a `do` such as `gold = 3`.",
    jump: "To go on to other cards, give a side a `stage` or a `sequence`.",
    link: "To offer a choice, give a side a `hint`, and a `stage` or a `sequence` to go on to.",
    brackets_are_usual: false,
};

pub(crate) fn compile(root: &Node, origin: Origin, loader: &mut Loader) -> Option<Deck> {
    let no_cards = || {
        Problem::error("no-cards", root.span, "this deck has no `cards`")
            .hint(r#"The smallest deck is `{"cards": ["Hello."]}`."#)
    };
    let fields = loader.accept(root.as_fields().ok_or_else(no_cards))?;
    loader.outcomes.allow("done");
    let settings = loader.settings.clone();
    let mut properties = Properties::of(fields, &DECK, loader);
    properties.inherit(&Properties::of(&settings, &DECK, loader));
    loader.variables.declaration_hint =
        Some("To give it a first value, put it in `gameState`, or under `[vars]` in `talefold.toml`.");
    let mut builder = DeckBuilder::new(root.span, origin, loader);
    builder.variables_and_meters(&properties);
    match properties.get("cards") {
        Some(cards) => builder.all_cards(cards),
        None => builder.report(no_cards()),
    }
    builder.deck.status = properties.get("status").map(|status| builder.words(status, "status", true));
    builder.warn_of_varying_status();
    builder.find_portraits();
    builder.deck.reset_text = properties.text("resetText", builder.compiler.loader);
    builder.deck.reset_confirm_text = properties.text("resetConfirmText", builder.compiler.loader);
    builder.warn_of_stages(root.span);
    builder.warn_of_endless_bounds();
    if origin == Origin::Host {
        builder.generated_stage("any other stage");
    }
    let DeckBuilder { compiler: Compiler { code, loader, .. }, deck, .. } = builder;
    loader.variables.declaration_hint = None;
    Some(Deck { code, ..deck })
}

impl<'a, 'files> DeckBuilder<'a, 'files> {
    fn new(span: Span, origin: Origin, loader: &'a mut Loader<'files>) -> Self {
        let deck = Deck {
            file: span.file,
            code: Code::default(),
            first_values: Vec::new(),
            meters: Vec::new(),
            cards: Vec::new(),
            card_details: Vec::new(),
            buckets: Vec::new(),
            swipers: vec![CompiledSwiper::default()],
            stages: Vec::new(),
            everywhere: Vec::new(),
            keeps_sequences_whole: origin == Origin::Sheet,
            types: Vec::new(),
            counter_caps: Default::default(),
            classes: vec!["basic".to_owned()],
            speakers: Vec::new(),
            renames: loader.renames.clone(),
            card_by_plain_name: Default::default(),
            card_by_name: FxHashMap::default(),
            stage_by_name: FxHashMap::default(),
            status: None,
            reset_text: None,
            reset_confirm_text: None,
            pictures: Vec::new(),
        };
        let mut builder = DeckBuilder {
            compiler: Compiler::new(loader, &NO_PLACES),
            origin,
            deck,
            stage_uses: Vec::new(),
            stage_spellings: FxHashMap::default(),
            swipers: FxHashMap::default(),
            compiled_words: FxHashMap::default(),
            expressions: FxHashMap::default(),
            images: FxHashMap::default(),
            buckets: FxHashMap::default(),
            types: FxHashMap::default(),
            classes: FxHashMap::default(),
            name_uses: FxHashMap::default(),
        };
        builder.stage("start");
        builder
    }

    fn report(&mut self, problem: Problem) {
        self.compiler.loader.report(problem);
    }

    fn warn_of_varying_status(&mut self) {
        if let Some(CardText::Written(status)) = &self.deck.status
            && let Some(span) = self.compiler.code.varying_part(status)
        {
            let message = "the status is always in view, so this never gets past its first part";
            let problem = Problem::warning("never-shown", span, message);
            self.report(problem.hint("Choose its words by a variable: `{night: Dark|Light}`."));
        }
    }

    /// The number of the host's function, if that is what the value is.
    fn function(&self, value: &Node) -> Option<u32> {
        let call = value.as_fields()?.first().filter(|field| self.origin == Origin::Host && field.key == CALL)?;
        Some(call.value.as_number()? as u32)
    }

    /// `name`, with a number after it if it has been used before.
    fn distinct(&mut self, name: String) -> String {
        match *self.name_uses.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name,
            uses => self.distinct(format!("{name} #{uses}")),
        }
    }

    fn words(&mut self, value: &Node, key: &str, is_html: bool) -> CardText {
        // In a sheet nothing is inherited, and the steps of a sequence are all in one place.
        let is_shared = key == "html" && self.origin != Origin::Sheet;
        if let Some(words) = self.compiled_words.get(&value.span).filter(|_| is_shared) {
            return words.clone();
        }
        let words = match (self.function(value), value.as_snippet(), keys::text(value)) {
            (Some(function), ..) => CardText::Host(function),
            (_, Some(source), _) if self.origin != Origin::Host => {
                // Meters and `gameState` come first, so the variables that a card may show are known.
                let foreign =
                    HAS_TOOLS.then(|| find_foreign_syntax(source, &SYNTAX_HINTS, self.compiler.loader)).flatten();
                foreign.into_iter().for_each(|problem| self.report(problem));
                CardText::Written(if is_html { self.html(source) } else { self.compiler.data_template(source) })
            }
            (.., Some(text)) => CardText::Written(self.compiler.literal(&text)),
            _ => {
                self.report(keys::wrong(value, key, "text in quotes", "\"…\""));
                CardText::None
            }
        };
        self.compiled_words.insert(value.span, words.clone());
        words
    }

    /// Compiles text as a check, or as a number if `user` says what needs one. Says also whether it is random.
    fn expression(&mut self, source: Snippet, user: Option<&str>) -> Option<(talefold_lang::Expr, bool)> {
        if let Some(compiled) = self.expressions.get(&source.span()) {
            return *compiled;
        }
        let compiled = self.compiler.loader.accept(parse_expression(source)).map(|tree| {
            let expr = match user {
                Some(user) => self.compiler.number(&tree, user),
                None => self.compiler.check(&tree),
            };
            (expr, tree.is_random())
        });
        self.expressions.insert(source.span(), compiled);
        compiled
    }

    /// A number, an expression or a function, and whether it can differ each time that it is asked. `None` if it is
    /// none.
    fn amount(&mut self, value: &Node, user: &str) -> Option<(Amount, bool)> {
        match (self.function(value), value.as_number(), &value.data) {
            (Some(function), ..) => Some((Amount::Host(function), true)),
            (_, Some(number), _) => Some((Amount::Fixed(number), false)),
            (.., Data::Text(text)) => {
                let compiled = self.expression(Snippet::at(value.span, text), Some(user));
                Some(
                    compiled
                        .map_or((Amount::Fixed(0.0), false), |(expr, is_random)| (Amount::Computed(expr), is_random)),
                )
            }
            _ => None,
        }
    }
}
