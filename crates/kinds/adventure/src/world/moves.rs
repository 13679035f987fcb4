//! Works out the lines that are worth typing in a world, for bots and searches.
//!
//! They are the standard actions that change something, and a line for each rule that can be set off. Which rules a line
//! matches depends only on what is in sight, so that is worked out once, as a `Plan`. Which of them answers it depends on
//! their checks, which are tried in each state.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Fact;
use super::parser::{Action, Parser};
use super::rules::RuleId;
use super::vocabulary::Verb;
use super::{Lock, Place, Placement, Trait, View, WorldState};
use crate::item::is_check;
use crate::pattern::Examples;
use crate::program::{Adventure, Effect};

const MOST_PLANS: usize = 2_000;
/// For one rule.
const MOST_LINES: usize = 8;

/// A scene, and the things in sight there.
type Sight = (u32, Vec<(u32, Placement)>);

#[derive(Debug, Default)]
pub(crate) struct Plans {
    by_sight: Mutex<FxHashMap<Sight, Arc<Plan>>>,
    /// For each thing, whether its place can change what a rule does. A search leaves the others where they are.
    matters: OnceLock<Vec<bool>>,
}

#[derive(Debug)]
struct Plan {
    standard: Vec<Attempt>,
    rules: Vec<RulePlan>,
}

#[derive(Debug)]
pub(crate) struct Attempt {
    pub(crate) line: String,
    pub(crate) toward: Option<u32>,
    pub(crate) is_unlikely: bool,
    /// The rules that are tried before what it is meant to do.
    earlier: Vec<RuleId>,
}

#[derive(Debug)]
struct RulePlan {
    rule: RuleId,
    attempts: Vec<Attempt>,
    /// Whether no other line could get past the rules that stop all of these.
    is_complete: bool,
}

impl Adventure {
    /// Adds each attempt that is worth making, and says whether they do all that any line could. `holds` is `None` for a
    /// rule whose checks are left to chance.
    pub(crate) fn world_moves(
        &self,
        view: View,
        holds: &dyn Fn(RuleId) -> Option<bool>,
        add: &mut dyn FnMut(&Attempt),
    ) -> bool {
        let plan = self.plan(view);
        let overruled_by = |attempt: &Attempt| attempt.earlier.iter().copied().find(|rule| holds(*rule) == Some(true));
        let continues =
            |rule: RuleId| self.steps_of(self.rule(rule)).iter().any(|step| matches!(step.effect, Effect::Continue));
        // Only examining is there for a thing to be met, whichever rule answers.
        let is_of_use = |attempt: &&Attempt| {
            attempt.toward >= Some(self.thing_point(0)) || overruled_by(attempt).is_none_or(continues)
        };
        plan.standard.iter().filter(is_of_use).for_each(&mut *add);
        let mut is_complete = true;
        for RulePlan { attempts, is_complete: has_all, .. } in
            plan.rules.iter().filter(|own| holds(own.rule) != Some(false))
        {
            match attempts.iter().find(|attempt| overruled_by(attempt).is_none()) {
                Some(attempt) => add(attempt),
                None => is_complete &= has_all,
            }
        }
        is_complete
    }

    fn plan(&self, view: View) -> Arc<Plan> {
        let in_sight = view.in_sight();
        let key = (view.scene, Vec::from_iter(in_sight.iter().map(|thing| (*thing, view.state.of(*thing)))));
        let plans = || view.world.plans.by_sight.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = plans().get(&key) {
            return known.clone();
        }
        // The plan must not rest on "it" or "back", which are no part of its key.
        let state = &WorldState { things: view.state.things.clone(), ..*WorldState::at_start(view.world) };
        let parser = self.parser(View { state, ..view });
        let things = in_sight.iter().map(|thing| (self.thing_set(*thing), &*view.world.thing(*thing).name));
        let sets = [(view.scene, ""), (self.everywhere_set(), "")].into_iter().chain(things);
        let rules = sets
            .flat_map(|(set, name)| (0..self.rule_set(set).rules.len() as u32).map(move |rule| ((set, rule), name)));
        let rules = rules
            .filter(|(rule, _)| !self.rule(*rule).steps.is_empty())
            .map(|(rule, name)| self.rule_plan(&parser, rule, name));
        let plan =
            Arc::new(Plan { standard: self.standard_attempts(&parser, view, &in_sight), rules: rules.collect() });
        let mut plans = plans();
        if plans.len() >= MOST_PLANS {
            plans.clear();
        }
        plans.insert(key, plan.clone());
        plan
    }

    fn standard_attempts(&self, parser: &Parser, view: View, in_sight: &[u32]) -> Vec<Attempt> {
        let (world, mut all) = (view.world, Vec::new());
        let mut add = |action: Action, toward, is_unlikely| {
            let line = action.line(world);
            all.push(Attempt { earlier: parser.understand(&line).rules.to_vec(), line, toward, is_unlikely });
        };
        for exit in parser.exits {
            add(Action::going(&exit.name), Some(self.rule((self.exits_set(), exit.rule)).steps.start), false);
        }
        add(Action::of(Verb::Look, None, None), None, true);
        let matters = world.plans.matters.get_or_init(|| self.things_that_matter(view));
        for &at in in_sight {
            add(Action::of(Verb::Examine, Some(at), None), Some(self.thing_point(at)), false);
            let (thing, now) = (world.thing(at), view.state.of(at));
            let is_loose = matters[at as usize] && thing.is_portable();
            let is_held = is_loose && now.place == Place::Player;
            let verbs = [
                (Verb::Take, is_loose && !is_held, false),
                (Verb::Drop, is_held, true),
                (Verb::Open, now.lock != Lock::Open, false),
                (Verb::Unlock, now.lock == Lock::Locked, true),
                (Verb::Close, now.lock == Lock::Open && thing.can_open(), true),
                (Verb::Lock, now.lock == Lock::Closed && thing.key.is_some(), true),
            ];
            for (verb, _, is_unlikely) in verbs.into_iter().filter(|(_, is_possible, _)| *is_possible) {
                add(Action::of(verb, Some(at), None), None, is_unlikely);
            }
            for &other in in_sight.iter().filter(|other| is_held && **other != at) {
                let verb = if world.thing(other).is(Trait::Person) { Verb::Give } else { Verb::Put };
                if verb == Verb::Give || world.thing(other).can_hold() {
                    add(Action::of(verb, Some(at), Some(other)), None, true);
                }
            }
        }
        all
    }

    fn things_that_matter(&self, View { world, .. }: View) -> Vec<bool> {
        let mut named = FxHashSet::default();
        for fact in &world.facts {
            match *fact {
                Fact::Within(thing, _) | Fact::InSight(thing) | Fact::HasLock(thing, _) => _ = named.insert(thing),
                Fact::At(_) => {}
            }
        }
        named.extend(world.things.iter().filter_map(|thing| thing.key));
        let moved_to = self
            .steps
            .iter()
            .filter_map(|step| if let Effect::Move(_, place) = step.effect { Some(place) } else { None });
        let places = world.start.iter().map(|start| start.place).chain(moved_to);
        named.extend(places.filter_map(|place| if let Place::Thing(holder) = place { Some(holder) } else { None }));
        let matters = |(at, thing): (u32, &super::Thing)| {
            let own = self.rule_set(self.thing_set(at));
            named.contains(&at) || thing.can_hold() || !own.rules.is_empty() || !own.description.is_fixed()
        };
        let mut all = Vec::from_iter((0..).zip(&world.things).map(matters));
        // A thing's rule is not tried on a line that names a thing which is out of sight.
        let patterns = (0..world.things.len() as u32)
            .flat_map(|at| &self.rule_set(self.thing_set(at)).text.rules)
            .flat_map(|rule| &rule.patterns);
        let parser = Parser { world, view: None, adventure: None, exits: &[] };
        for word in
            patterns.flat_map(|pattern| Vec::from_iter(world.vocabulary.phrase(pattern).split(' ').map(String::from)))
        {
            parser.with_word(&word).for_each(|thing| all[thing as usize] = true);
        }
        all
    }

    fn patterns(&self, (set, rule): RuleId) -> impl Iterator<Item = &String> {
        self.rule_set(set).text.rules[rule as usize].patterns.iter().filter(|pattern| !is_check(pattern))
    }

    /// `name` is that of the thing whose rule it is.
    fn rule_plan(&self, parser: &Parser, rule: RuleId, name: &str) -> RulePlan {
        let mut plan = RulePlan { rule, attempts: Vec::new(), is_complete: true };
        for pattern in self.patterns(rule) {
            let examples = Examples::of(pattern);
            let mut is_settled = examples.is_complete;
            for example in examples.lines.iter().map(|line| line.to_lowercase()) {
                let (first, rest) = example.split_once(' ').unwrap_or((&example, ""));
                let lines = [
                    example.clone(),
                    format!("{first} {name} {rest}"),
                    format!("{example} {name}"),
                    format!("blah {example} {name} blah"),
                ];
                for line in lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")) {
                    let rules = parser.understand(&line).rules;
                    let Some(at) = rules.iter().position(|own| *own == rule).filter(|_| !line.starts_with(':')) else {
                        continue;
                    };
                    let earlier = rules[..at].to_vec();
                    is_settled |= earlier.iter().all(|other| self.patterns(*other).any(|theirs| theirs == pattern));
                    if plan.attempts.iter().all(|known| !known.earlier.iter().all(|other| earlier.contains(other))) {
                        plan.attempts.push(Attempt {
                            line,
                            toward: Some(self.rule(rule).steps.start),
                            is_unlikely: false,
                            earlier,
                        });
                    }
                    if at == 0 || plan.attempts.len() >= MOST_LINES {
                        return RulePlan { is_complete: at == 0, ..plan };
                    }
                }
            }
            plan.is_complete &= is_settled;
        }
        plan
    }
}
