//! Compiles a dungeon's file, and proves that each level can be laid out.

mod keys;
mod levels;
mod looks;
mod map;
mod things;
mod tiles;

use keys::{TomlTable, wrong};
use rustc_hash::FxHashMap;
use talefold_compiler::document::{Field, Node};
use talefold_compiler::index::Noun;
use talefold_compiler::{Loader, Problem, Snippet, TypeSet, settings};
use talefold_core::{Span, quote};
use talefold_lang::{Compiler, Expr, NoPlaces, StatementList};

use crate::difficulty::{self, Difficulty, Scaling};
use crate::forms;
use crate::program::{Dungeon, Stat, Weapon};
use crate::protocol::Look;

const NO_PLACES: NoPlaces =
    NoPlaces { kind: "a dungeon", hint: "Count with a variable, in an `on_kill` or an `on_clear`." };
const SYNTAX: &str = "Write each key once, like `hp = 30` or `wpn = \"claw\"`, with straight quotes round text.";

struct DungeonBuilder<'a, 'files> {
    compiler: Compiler<'a, 'files>,
    source: Snippet<'a>,
    enemies: IdTable<'a>,
    weapons: IdTable<'a>,
    pickups: IdTable<'a>,
    compiled_weapons: Vec<Weapon>,
    looks: Vec<Look>,
    formulas: Vec<(Stat, Expr, Span)>,
    /// What each letter in a map stands for, and where it was given.
    letters: FxHashMap<char, (map::MapSymbol, Span)>,
    /// In all the levels so far.
    placed: u32,
    tiles: u32,
}

/// A table of things by their ids, such as `[weapons]`.
struct IdTable<'a> {
    key: &'static str,
    noun: Noun,
    fields: &'a [Field],
    by_id: FxHashMap<&'a str, u32>,
}

impl<'a> IdTable<'a> {
    fn of(top: &TomlTable<'a>, key: &'static str, noun: Noun, loader: &mut Loader) -> Self {
        let example = format!("[{key}.NAME]");
        let read = |node: &'a Node| {
            node.as_fields().ok_or_else(|| wrong(node, key, "a table, with a name for each", &example))
        };
        let fields = top.get(key).and_then(|node| loader.accept(read(node))).unwrap_or_default();
        loader.with_index(|index| fields.iter().for_each(|field| _ = index.define(noun, &field.key, field.key_span)));
        IdTable { key, noun, fields, by_id: fields.iter().map(|field| field.key.as_str()).zip(0..).collect() }
    }

    fn find(&self, id: &str, span: Span, loader: &mut Loader) -> Option<u32> {
        loader.with_index(|index| index.refer(self.noun, id, span));
        let found = self.by_id.get(id).copied().ok_or_else(|| {
            let ids = || self.fields.iter().map(|field| field.key.as_str());
            let problem =
                Problem::error("unknown-id", span, format!("there is no {} called {}", self.noun.word(), quote(id)));
            match loader.suggester.nearest(id, self.fields.len(), ids().map(|id| (id, id))) {
                None if (1..=12).contains(&self.fields.len()) => {
                    let known = ids().map(quote).collect::<Vec<_>>().join(", ");
                    problem.hint(format!("Add it under `[{}]`, which has {known}.", self.key))
                }
                None => problem.hint(format!("Add it under `[{}]`.", self.key)),
                nearest => problem.suggest(nearest),
            }
        });
        loader.accept(found)
    }

    /// Finds the id that is the value of `key`.
    fn named_by(&self, node: &Node, key: &str, loader: &mut Loader) -> Option<u32> {
        let wanted =
            || wrong(node, key, &format!("a name from `[{}]`, in quotes", self.key), &format!("{key} = \"NAME\""));
        self.find(loader.accept(node.as_snippet().ok_or_else(wanted))?.text, node.span, loader)
    }
}

pub(crate) fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Dungeon> {
    let (file, text) = loader.read_code(path, named_at, settings::tidy)?;
    let (source, problems) = (Snippet::whole(file, &text), loader.error_count());
    let (fields, start) = (settings::read(source, SYNTAX, loader)?, source.before(0).span());
    let top = TomlTable::of(&fields, &forms::DUNGEON, "this dungeon".into(), start, loader);
    let settings = [
        ("seed", crate::SEED, TypeSet::NUMBER, "a number"),
        ("difficulty", difficulty::VARIABLE, TypeSet::TEXT, "text"),
    ];
    let [seed, difficulty] = settings.map(|(what, name, types, sort)| {
        let variable = loader.variables.declare(name, start);
        if loader.variables.narrow(variable, types, start).is_err() {
            let message = format!("a dungeon takes its {what} from `{name}`, which is not {sort} here");
            loader.report(
                Problem::error("type", start, message).hint(format!("Make it {sort}, or give yours another name.")),
            );
        }
        variable
    });
    loader.variables.declaration_hint =
        Some("To give it a first value, put it under `[vars]` in `talefold.toml`, or play with `--set`.");
    let upgrades = IdTable::of(&top, "upgrades", Noun::Upgrade, loader);
    let mut builder = DungeonBuilder {
        source,
        enemies: IdTable::of(&top, "enemies", Noun::Enemy, loader),
        weapons: IdTable::of(&top, "weapons", Noun::Weapon, loader),
        pickups: IdTable::of(&top, "pickups", Noun::Pickup, loader),
        compiler: Compiler::new(loader, &NO_PLACES),
        compiled_weapons: Vec::new(),
        looks: Vec::new(),
        formulas: Vec::new(),
        letters: FxHashMap::default(),
        placed: 0,
        tiles: 0,
    };
    // The creatures' looks come first, though their weapons must be read before them.
    builder.looks.resize(builder.enemies.fields.len() + 1, Look::default());
    builder.compiled_weapons =
        (0..).zip(builder.weapons.fields).map(|(index, field)| builder.weapon(index, field)).collect();
    let mut creatures = Vec::from_iter(top.require("hero", builder.compiler.loader).map(|hero| builder.hero(hero)));
    creatures.extend((1..).zip(builder.enemies.fields).map(|(kind, field)| builder.enemy(kind, field)));
    let pickups = (0..).zip(builder.pickups.fields).map(|(kind, field)| builder.pickup(kind, field)).collect();
    let upgrades = upgrades.fields.iter().map(|field| builder.upgrade(field)).collect();
    let levels = builder.levels(&top);

    let DungeonBuilder { compiler: Compiler { code, loader, .. }, compiled_weapons: weapons, looks, formulas, .. } =
        builder;
    loader.variables.declaration_hint = None;
    let mut dungeon = Dungeon {
        title: top.words("title", loader),
        ending: top.words("ending", loader),
        carry_hp: top.truth("carry_hp", loader).unwrap_or(false),
        hit_stop: top.amount("hit_stop", 1000.0, loader),
        dying_blocks: top.truth("dying_blocks", loader).unwrap_or(true),
        creatures,
        formulas,
        weapons,
        pickups,
        upgrades,
        levels,
        looks: looks.into(),
        code,
        seed,
        difficulty: (difficulty, start),
        scalings: scalings(&top, loader),
    };
    loader.with_index(|index| dungeon.add_to(top.get("levels").map(Node::items).unwrap_or_default(), index));
    let levels = dungeon.levels.iter().map(|level| &*level.name);
    levels.chain(["won", "lost"]).for_each(|outcome| loader.outcomes.allow(outcome));
    (loader.error_count() == problems).then(|| {
        levels::find_fallback_seeds(&mut dungeon, loader);
        top.get("hero").inspect(|hero| warn_if_harmless(&dungeon, hero.span, loader));
        dungeon
    })
}

fn scalings(top: &TomlTable, loader: &mut Loader) -> [Scaling; 3] {
    let table = top
        .get("difficulty")
        .map(|node| TomlTable::within(node, &forms::DIFFICULTY, "`difficulty`".into(), node.span, loader));
    Difficulty::ALL.map(|difficulty| {
        let (usual, name) = (difficulty.usual_scaling(), difficulty.name());
        let Some(node) = table.as_ref().and_then(|table| table.get(name)) else { return usual };
        let own = TomlTable::within(node, &forms::SCALING, quote(name), node.span, loader);
        Scaling {
            damage: own.number("damage", 0.0, 100.0, loader).unwrap_or(usual.damage),
            warning: own.number("warning", 0.1, 10.0, loader).unwrap_or(usual.warning),
        }
    })
}

fn warn_if_harmless(dungeon: &Dungeon, span: Span, loader: &mut Loader) {
    let (hero, pickups) = (&dungeon.creatures[0], &dungeon.pickups);
    let lack = match () {
        _ if hero.stats.atk == 0.0 && pickups.iter().all(|pickup| pickup.atk == 0.0) => "its `atk`",
        _ if hero.range == 0.0 && pickups.iter().all(|pickup| pickup.weapon.is_none()) => "its weapon's `rng`",
        _ => return,
    };
    let problem = Problem::warning("harmless-hero", span, format!("the hero can hurt nothing, because {lack} is 0"));
    loader.report(problem.hint("Raise it, or no level can be cleared."));
}

impl DungeonBuilder<'_, '_> {
    /// Compiles the statements of a hook.
    fn hook(&mut self, table: &TomlTable, key: &str) -> StatementList {
        let mut statements = StatementList::default();
        for node in table.get(key).map(Node::items).unwrap_or_default() {
            let text = node
                .as_snippet()
                .ok_or_else(|| wrong(node, key, "statements in quotes", &format!("{key} = \"gold += 1\"")));
            let Some(text) = self.compiler.loader.accept(text) else { continue };
            self.compiler.data_statements(
                text,
                "Declare variables under `[vars]` in `talefold.toml`.",
                &mut statements,
            );
        }
        statements
    }
}
