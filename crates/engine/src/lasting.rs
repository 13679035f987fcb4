//! What outlives a restart, an update and the loading of another save: kept variables, and awards.
//!
//! A kept variable is part of the state like any other. An award is not, since no rule can read it.

use talefold_core::json::{Json, map, object};
use talefold_core::{Award, Event, Value, VarId, name};

use crate::checkpoint::Checkpoint;
use crate::state::{State, Status};
use crate::{Game, Playthrough};

pub(crate) type KeptValues = Vec<(VarId, Value)>;

/// Later than any turn, and exact as a JavaScript number.
const NEVER: u64 = (1 << 53) - 1;
/// A save with more is forged.
const MOST_AWARDS: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lasting {
    /// In the order that they were won. Those of this run have their turn, so that undo can take them back.
    pub(crate) awards: Vec<(Award, Option<u64>)>,
    /// Kept values that were won on another way through the game. The checkpoints before `brought_at` lack them.
    brought: KeptValues,
    brought_at: u64,
}

impl Game {
    /// Whether a game after a restart can differ from the first by more than chance.
    pub(crate) fn has_lasting_state(&self) -> bool {
        !self.0.awards.is_empty() || self.0.variables.kept().next().is_some()
    }

    /// The award as the game now words it, unless an edit has taken it out.
    fn award(&self, saved_name: &str) -> Option<&Award> {
        let find = |wanted: &str| self.0.awards.iter().position(|award| name::key(&award.name) == name::key(wanted));
        self.0.renames.follow(saved_name, find).map(|index| &self.0.awards[index])
    }

    /// Those of some saved variables that are kept, and that can still hold their values.
    fn kept_values(&self, saved: &Json) -> KeptValues {
        let variables = &self.0.variables;
        let read = |(name, value): (&String, &Json)| {
            let variable = self.0.renames.follow(name, |name| variables.find(name))?;
            let (known, value) = (&variables.list[variable.index()], Value::from_json(value));
            let value = value.to_list().unwrap_or(value);
            (known.is_kept && known.types.allows(value.type_of())).then_some((variable, value))
        };
        saved.as_object().into_iter().flatten().filter_map(read).collect()
    }
}

impl Lasting {
    /// Takes the checkpoint's new awards, and leaves out the events of those that were won before.
    pub(crate) fn take_awards(&mut self, at: &mut Checkpoint, game: &Game) {
        if game.0.awards.is_empty() {
            return;
        }
        let mut announced = Vec::new();
        at.events.retain_mut(|event| {
            let Event::Award(award) = event else { return true };
            game.award(&award.name).inspect(|worded| (**award).clone_from(worded));
            let index = self.awards.iter().position(|(won, _)| won.name == award.name).unwrap_or_else(|| {
                self.awards.push((Award::clone(award), Some(at.turn)));
                self.awards.len() - 1
            });
            let is_new = self.awards[index].1 == Some(at.turn) && !announced.contains(&index);
            announced.push(index);
            is_new
        });
    }

    /// Puts those that were won after this turn, or with `None` all, beyond the reach of undo.
    pub(crate) fn secure_awards(&mut self, turn: Option<u64>) {
        self.awards.iter_mut().for_each(|(_, won_at)| *won_at = won_at.filter(|_| *won_at <= turn));
    }

    /// Empty if there is nothing to save.
    pub(crate) fn to_fields(&self, game: &Game) -> String {
        let award = |(award, turn): &(Award, Option<u64>)| {
            let (name, description) = (award.name.as_str().into(), award.description.as_str().into());
            object([("name", name), ("description", description), ("turn", (*turn).into())])
        };
        let mut fields = String::new();
        if !self.awards.is_empty() {
            fields += &format!(r#""awards":{},"#, Json::from_iter(self.awards.iter().map(award)));
        }
        if !self.brought.is_empty() {
            let name = |variable: &VarId| game.0.variables.list[variable.index()].name.as_str();
            let vars = map(self.brought.iter().map(|(variable, value)| (name(variable), value.to_json())));
            fields += &format!(r#""brought":{{"turn":{},"vars":{vars}}},"#, self.brought_at);
        }
        fields
    }

    /// Passes over whatever of a save it cannot read, since a damaged save should still give what it has.
    pub(crate) fn from_save(save: &Json, game: &Game) -> Lasting {
        let award = |saved: &Json| {
            let (name, description) = (saved["name"].as_str()?, saved["description"].as_str().unwrap_or_default());
            let as_saved = || Award::new(name.to_owned(), description.to_owned());
            Some((game.award(name).cloned().unwrap_or_else(as_saved), saved["turn"].as_u64()))
        };
        Lasting {
            awards: save["awards"].as_array().into_iter().flatten().take(MOST_AWARDS).filter_map(award).collect(),
            brought: game.kept_values(&save["brought"]["vars"]),
            brought_at: save["brought"]["turn"].as_u64().unwrap_or(NEVER),
        }
    }

    /// The kept values that a new game takes from a save. One with no input in it gives what it started with, so that an
    /// opening which counts runs does not count it twice.
    pub(crate) fn kept_in(&self, save: &Json, game: &Game) -> KeptValues {
        let turn = save["now"]["turn"].as_u64().unwrap_or(0);
        match turn {
            0 => [game.kept_values(&save["origin"]["vars"]), self.brought.clone()].concat(),
            _ => [game.kept_values(&save["now"]["state"]["vars"]), self.lacking_at(turn).to_vec()].concat(),
        }
    }

    /// Gives the variables that had been brought.
    pub(crate) fn forget_brought(&mut self) -> Vec<VarId> {
        self.brought.drain(..).map(|(variable, _)| variable).collect()
    }

    fn lacking_at(&self, turn: u64) -> &[(VarId, Value)] {
        if turn < self.brought_at { &self.brought } else { &[] }
    }
}

impl Playthrough {
    /// Takes in the awards and kept values of a save of the same game, which this playthrough is about to replace.
    ///
    /// No award is lost. Each kept variable takes whichever of its two values is further from its first, and a list takes
    /// the changes of both. Text that is no save gives nothing.
    pub fn inherit(&mut self, save: &str) {
        let Some((save, _)) = self.game.has_lasting_state().then(|| crate::save::parse(save).ok()).flatten() else {
            return;
        };
        let theirs = Lasting::from_save(&save, &self.game);
        let first = State::origin(&self.game, &self.setup, &self.presets).vars;
        let (own, mut changes) = (self.legacy(), KeptValues::new());
        for (variable, value) in theirs.kept_in(&save, &self.game) {
            let Some((_, own)) = own.iter().rfind(|(own, _)| *own == variable) else { continue };
            let merged = further(&first[variable.index()], own, value);
            changes.extend((merged != *own).then_some((variable, merged)));
        }
        for (award, _) in theirs.awards {
            match self.lasting.awards.iter_mut().find(|(own, _)| own.name == award.name) {
                Some((_, won_at)) => *won_at = None,
                None => self.lasting.awards.push((award, None)),
            }
        }
        if self.turn() > 0 {
            self.bring(changes);
        } else if !changes.is_empty() {
            self.begin([own, changes].concat());
        }
    }

    /// What [`Lasting::kept_in`] would find in a save of this playthrough. Of two values for a variable, the last counts.
    fn legacy(&self) -> KeptValues {
        if self.turn() > 0 {
            return self.kept_values();
        }
        let first = self.game.0.variables.kept().map(|variable| (variable, self.origin.vars[variable.index()].clone()));
        first.chain(self.lasting.brought.iter().cloned()).collect()
    }

    /// Plays on from the latest checkpoint of this save that still fits the game, or with none starts again.
    pub(crate) fn resume_at(&mut self, now: Option<Checkpoint>, save: &Json) {
        self.lasting = Lasting::from_save(save, &self.game);
        let Some(now) = now else { return self.begin(self.lasting.kept_in(save, &self.game)) };
        self.lasting.secure_awards(Some(now.turn));
        self.now = now;
    }

    /// What a restart would carry over.
    pub(crate) fn kept_values(&self) -> KeptValues {
        let own =
            self.game.0.variables.kept().map(|variable| (variable, self.now.state.vars[variable.index()].clone()));
        own.chain(self.lasting.lacking_at(self.turn()).iter().cloned()).collect()
    }

    /// Starts the game with these kept values, and the awards that it has.
    pub(crate) fn begin(&mut self, kept: KeptValues) {
        let mut presets = self.presets.clone();
        kept.iter().for_each(|(variable, value)| _ = presets.set(&self.game, *variable, value));
        self.origin = State::origin(&self.game, &self.setup, &presets);
        (self.earlier, self.named, self.lasting.brought) = Default::default();
        self.lasting.secure_awards(None);
        self.set_now(Checkpoint::opening(&self.game, &self.origin));
    }

    /// Gives the state these kept values, which no undo then takes back.
    pub(crate) fn bring(&mut self, values: KeptValues) {
        if values.is_empty() {
            return self.restore_brought();
        }
        let (lasting, vars) = (&mut self.lasting, &self.now.state.vars);
        if self.now.turn >= lasting.brought_at {
            lasting.brought.iter_mut().for_each(|(variable, value)| *value = vars[variable.index()].clone());
        }
        lasting.brought.retain(|(earlier, _)| values.iter().all(|(variable, _)| variable != earlier));
        lasting.brought.extend(values);
        lasting.brought_at = NEVER;
        self.restore_brought();
    }

    /// If the values would leave this prompt with no way on, they wait for an undo or a restart.
    pub(crate) fn restore_brought(&mut self) {
        let lacking = self.lasting.lacking_at(self.turn()).to_vec();
        if lacking.is_empty() {
            return;
        }
        let before = self.now.clone();
        self.update_now(|state, game, events| {
            lacking.into_iter().for_each(|(variable, value)| state.vars[variable.index()] = value);
            state.resume(game, events);
        });
        self.lasting.brought_at = self.turn();
        if matches!((&before.state.status, &self.now.state.status), (Status::Playing, Status::Faulted(_))) {
            (self.now, self.lasting.brought_at) = (before, NEVER);
        }
    }
}

/// A save holds no time, so which value is the later cannot be known. Most kept values only ever move away from their first.
fn further(first: &Value, own: &Value, other: Value) -> Value {
    match (first, own, &other) {
        (Value::Number(first), Value::Number(own), Value::Number(theirs))
            if (theirs - first).abs() > (own - first).abs() =>
        {
            other
        }
        (Value::List(first), Value::List(own), Value::List(theirs)) => {
            let kept = own.iter().filter(|item| theirs.contains(item) || !first.contains(item));
            let added = theirs.iter().filter(|item| !first.contains(item) && !own.contains(item));
            Value::list(kept.chain(added).map(|item| &**item))
        }
        _ if own == first => other,
        _ => own.clone(),
    }
}
