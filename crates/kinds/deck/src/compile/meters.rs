//! A deck's variables and meters.

use talefold_compiler::document::{Data, Node};
use talefold_compiler::{Icon, Problem, TextSource};
use talefold_core::decimal::as_shown;
use talefold_core::media::has_ending;
use talefold_core::{Span, Value, VarId, name, quote};

use super::keys::{Properties, wrong};
use super::{DeckBuilder, Origin};
use crate::forms::METER;
use crate::program::{CompiledMeter, LevelSource, MeterRange};
use crate::read::limits::{MOST_NAMED, too_many};

pub(super) fn refuse_reserved(name: &str, span: Span) -> Result<(), Problem> {
    if name != "_" {
        return Ok(());
    }
    let problem = Problem::error("reserved-name", span, "a variable cannot be called `_`");
    Err(problem.hint("The dealer keeps its own counts under that name. Choose another."))
}

impl DeckBuilder<'_, '_> {
    pub(super) fn variables_and_meters(&mut self, deck: &Properties) {
        if let Some(state) = deck.get("gameState") {
            let fields = state.as_fields().ok_or_else(|| wrong(state, "gameState", "an object", r#"{"gold": 3}"#));
            for field in self.compiler.loader.accept(fields).unwrap_or_default() {
                self.game_variable(&field.key, field.key_span, &field.value);
            }
        }
        let prefix = deck.text("meterIconPrefix", self.compiler.loader).unwrap_or_else(|| "img/".to_owned());
        // TOML reads better as `[meters.oil]`, so a table of them by name is taken too.
        let meters: Vec<(Option<Node>, &Node)> = match deck.get("meters").map(|meters| (meters, &meters.data)) {
            None => Vec::new(),
            Some((_, Data::List(items))) => items.iter().map(|item| (None, item)).collect(),
            Some((_, Data::Object(fields))) => fields
                .iter()
                .map(|field| (Some(Node { data: Data::Text(field.key.clone()), span: field.key_span }), &field.value))
                .collect(),
            Some((meters, _)) => {
                return self.report(wrong(meters, "meters", "a list", r#"[{"name": "oil", "max": 10}]"#));
            }
        };
        if let Some((_, extra)) = meters.get(MOST_NAMED) {
            return self.report(too_many(extra.span, MOST_NAMED, "meters"));
        }
        for (name, written) in &meters {
            let mut properties = Properties::of(written.as_fields().unwrap_or_default(), &METER, self.compiler.loader);
            match (name, &written.data) {
                (None, Data::Text(_)) => _ = properties.set("name", written),
                (Some(name), Data::Object(_)) => _ = properties.set("name", name),
                _ => {}
            }
            let meter = self.meter(&properties, written.span, &prefix);
            self.deck.meters.extend(self.compiler.loader.accept(meter));
        }
    }

    fn game_variable(&mut self, name: &str, span: Span, value: &Node) {
        if let Err(problem) = refuse_reserved(name, span) {
            return self.report(problem);
        }
        let (loader, value) = (&mut *self.compiler.loader, Value::from_data(&value.to_json()));
        if let Value::List(_) = value {
            loader.declare_list(name, loader.variables.find(name).is_some());
        }
        let variable = loader.variables.declare(name, span);
        loader.variables.text_flow.add(variable, value.texts().iter().cloned().map(TextSource::Written));
        if self.has_first_value(variable) {
            let problem = Problem::error("duplicate-variable", span, format!("{} is declared twice", quote(name)));
            return self.report(problem.hint("Keep one. Capitals and spacing do not make names differ."));
        }
        self.give_first_value(variable, name, span, value);
    }

    fn has_first_value(&self, variable: VarId) -> bool {
        self.deck.first_values.iter().any(|(declared, _)| *declared == variable)
    }

    fn give_first_value(&mut self, variable: VarId, name: &str, span: Span, value: Value) {
        if self.require_type(variable, name, span, value.type_of().into()) && !self.has_first_value(variable) {
            self.deck.first_values.push((variable, value));
        }
    }

    pub(super) fn require_type(
        &mut self,
        variable: VarId,
        name: &str,
        span: Span,
        wanted: talefold_compiler::TypeSet,
    ) -> bool {
        let fits = self.compiler.loader.variables.narrow(variable, wanted, span).is_ok();
        if let (false, (found, Some(since))) = (fits, self.compiler.loader.variables.types(variable)) {
            let problem =
                Problem::error("type", span, format!("{} is {found}, but here it must be {wanted}", quote(name)));
            let problem = problem.note(since, format!("this made it {found}"));
            self.report(
                problem.hint("A variable keeps one type. Meters and rewards take numbers; set others with `do`."),
            );
        }
        fits
    }

    fn meter(&mut self, properties: &Properties, span: Span, icon_prefix: &str) -> Result<CompiledMeter, Problem> {
        let no_name = || {
            Problem::error("type", span, "this meter has no `name`")
                .hint(r#"Write it like this: `{"name": "oil", "max": 10}`."#)
        };
        let name =
            properties.text("name", self.compiler.loader).filter(|name| !name.trim().is_empty()).ok_or_else(no_name)?;
        let name_span = properties.get("name").map_or(span, |name| name.span);
        if self.deck.meters.iter().any(|meter| name::key(&meter.name) == name::key(&name)) {
            return Err(Problem::error(
                "duplicate-variable",
                name_span,
                format!("there is already a meter called {}", quote(&name)),
            )
            .hint("Rename one of them."));
        }
        let level_source = match properties.get("level") {
            Some(level) => LevelSource::Level(
                self.amount(level, "a level")
                    .ok_or_else(|| wrong(level, "level", "an expression", "\"gold / 100\""))?
                    .0,
            ),
            None => LevelSource::Ranged(self.range(properties, &name, name_span)?),
        };
        let bound = properties.get("onEmpty").or(properties.get("onFull"));
        if let (LevelSource::Level(_), Some(bound)) = (&level_source, bound) {
            let problem =
                Problem::warning("misplaced", bound.span, "a meter with a `level` only shows, so it goes to no stage");
            self.report(problem.hint(
                "Give it `min` and `max` in place of `level`, or write a card with an `if` and a high `priority`.",
            ));
        }
        let icon = if self.origin != Origin::Host {
            self.icon(properties, &name, name_span, icon_prefix)
        } else {
            String::new()
        };
        Ok(CompiledMeter {
            name: name.into(),
            label: properties.text("label", self.compiler.loader),
            icon,
            level_source,
        })
    }

    fn range(&mut self, properties: &Properties, name: &str, span: Span) -> Result<MeterRange, Problem> {
        let loader = &mut *self.compiler.loader;
        let (min, max) =
            (properties.number("min", loader).unwrap_or(0.0), properties.number("max", loader).unwrap_or(1.0));
        let (first, clamp) =
            (properties.number("init", loader).unwrap_or(min / 2.0 + max / 2.0), properties.flag("clamp", loader));
        let variable = loader.variables.declare(name, span);
        self.give_first_value(variable, name, span, Value::Number(first));
        let ends_at_once =
            as_shown(max) == as_shown(min) && properties.get("onEmpty").or(properties.get("onFull")).is_some();
        if max <= min || ends_at_once || !(max - min).is_finite() {
            let span = properties.get("max").or(properties.get("min")).map_or(span, |bound| bound.span);
            let message = format!(
                "the meter {} runs from {} to {}, but its `max` must be above its `min`",
                quote(name),
                Value::Number(min),
                Value::Number(max)
            );
            self.report(
                Problem::error("range", span, message).hint("Give it both. Left out, `min` is 0 and `max` is 1."),
            );
        }
        let [on_empty, on_full] = ["onEmpty", "onFull"].map(|key| self.destinations(properties.get(key), key).pop());
        self.compiler.loader.staging.meters.push(variable);
        Ok(MeterRange { variable, min, max, clamp, on_empty, on_full })
    }

    /// The path of the author's SVG, or a name for the player to look for among its own.
    fn icon(&mut self, properties: &Properties, name: &str, span: Span, prefix: &str) -> String {
        let loader = &mut *self.compiler.loader;
        let written = properties.text("icon", loader).zip(properties.get("icon").map(|icon| icon.span));
        let guess = Icon { name: name.to_lowercase().replace([' ', '_'], "-"), named_at: None };
        let icon = match written {
            None => loader
                .optional_picture(&format!("{prefix}{name}.svg"), span)
                .map_or(guess, |name| Icon { name, named_at: None }),
            Some((name, span)) if !name.contains(['.', '/', '\\']) => {
                Icon { name: name.trim().to_lowercase().replace([' ', '_'], "-"), named_at: Some(span) }
            }
            Some((path, span)) => {
                let not_svg = || {
                    Problem::warning(
                        "not-media",
                        span,
                        format!("{} is not an SVG, so a stand-in is shown", quote(&path)),
                    )
                    .hint("An icon is filled with colour, so it must be a `.svg` file.")
                };
                let found =
                    if has_ending(&path, "svg") { loader.optional_picture(&path, span) } else { Err(not_svg()) };
                loader.accept(found).map_or(guess, |name| Icon { name, named_at: None })
            }
        };
        if properties.get("icon").is_none() {
            loader.with_index(|index| index.guessed_icons.push((span, icon.name.clone())));
        }
        loader.icons.push(icon.clone());
        icon.name
    }
}
