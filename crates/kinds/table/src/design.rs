//! A card's design, as the `make-` functions describe it.

use std::sync::Arc;

use talefold_core::quote;
use talefold_lisp::{Halt, Heap, Value};
use talefold_messages::message;

use crate::natives::{Maker, Modifier};
use crate::protocol::{CardType, Face};

const MAX_COPIES: i64 = 500;
/// What `set-count` can replace.
pub(crate) const COUNTS: [&str; 7] = ["heroes", "villains", "henchmen", "bystanders", "strikes", "twists", "wounds"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Hero,
    Villain,
    Henchman,
    Mastermind,
    Tactic,
    Scheme,
    Bystander,
    Wound,
    Twist,
    Strike,
}

#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) id: Arc<str>,
    pub(crate) role: Role,
    pub(crate) face: Arc<Face>,
    pub(crate) texts: CardStrings,
    pub(crate) cost: i64,
    /// For a scheme, its twists.
    pub(crate) copies: i64,
    pub(crate) attack: i64,
    pub(crate) vp: i64,
    /// The group that a mastermind always leads.
    pub(crate) leads: Arc<str>,
    /// Each with its fields, the leftmost first.
    pub(crate) modifiers: Vec<(Modifier, [Value; 3])>,
    pub(crate) is_stand_in: bool,
}

/// What card code is told.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CardStrings {
    pub(crate) name: Value,
    pub(crate) group: Value,
    pub(crate) class: Value,
    pub(crate) team: Value,
}

pub(crate) const NO_TEXT: Value = Value::Text(0);
pub(crate) const NO_STRINGS: CardStrings = CardStrings { name: NO_TEXT, group: NO_TEXT, class: NO_TEXT, team: NO_TEXT };

impl Role {
    pub(crate) fn is_villain(self) -> bool {
        matches!(self, Role::Villain | Role::Henchman)
    }

    fn card_type(self) -> CardType {
        match self {
            Role::Hero => CardType::Hero,
            Role::Villain | Role::Henchman => CardType::Enemy,
            Role::Mastermind => CardType::Mastermind,
            Role::Tactic => CardType::Tactic,
            Role::Scheme => CardType::Scheme,
            Role::Bystander => CardType::Bystander,
            Role::Wound => CardType::Wound,
            Role::Twist => CardType::Twist,
            Role::Strike => CardType::MasterStrike,
        }
    }
}

impl Modifier {
    /// The roles that it can go on, the word for those in `table-fault-wrong-modifier`, and the word for its label in
    /// `table-card-label`.
    fn usage(self) -> (&'static [Role], &'static str, Option<&'static str>) {
        use Modifier::*;
        let (villains, enemies) =
            (&[Role::Villain, Role::Henchman], &[Role::Villain, Role::Henchman, Role::Mastermind]);
        match self {
            Blank | Attack | Recruit | AttackPlus | RecruitPlus | Play | Guard | Discarded | Wounded | Starter
            | Officer => (&[Role::Hero], "heroes", None),
            Fight => (villains, "villains", Some("fight")),
            Ambush => (villains, "villains", Some("ambush")),
            Escape => (villains, "villains", Some("escape")),
            AttackBonus | VpBonus => (enemies, "enemies", None),
            Condition => (enemies, "enemies", None),
            Strike => (&[Role::Mastermind], "masterminds", Some("strike")),
            Tactic => (&[Role::Mastermind], "masterminds", None),
            Setup => (&[Role::Scheme], "schemes", Some("setup")),
            Twist => (&[Role::Scheme], "schemes", Some("twist")),
            EvilWins => (&[Role::Scheme], "schemes", Some("evil-wins")),
            Count | MinPlayers | Progress => (&[Role::Scheme], "schemes", None),
        }
    }
}

impl Design {
    pub(crate) fn plain(id: String, role: Role, texts: CardStrings, heap: &Heap) -> Design {
        let [name, group, class, team] =
            [texts.name, texts.group, texts.class, texts.team].map(|text| heap.text(text).clone());
        let face = Arc::new(Face { kind: role.card_type(), name, group, class, team, ..Face::default() });
        let (cost, copies, attack, vp, leads, modifiers, is_stand_in) = Default::default();
        Design { id: id.into(), role, face, texts, cost, copies, attack, vp, leads, modifiers, is_stand_in }
    }

    /// The fields of each modifier of this kind.
    #[inline]
    pub(crate) fn with(&self, wanted: Modifier) -> impl DoubleEndedIterator<Item = &[Value; 3]> {
        self.modifiers.iter().filter(move |(modifier, _)| *modifier == wanted).map(|(_, fields)| fields)
    }

    /// Where only one counts, the leftmost wins.
    #[inline]
    pub(crate) fn first(&self, wanted: Modifier) -> Option<Value> {
        self.with(wanted).next().map(|fields| fields[0])
    }

    /// The design that a `make-` call's record describes, followed by any tactics.
    pub(crate) fn read(record: Value, heap: &Heap) -> Result<Vec<Design>, Halt> {
        if Maker::of(record) == Some(Maker::Art) {
            return Ok(Vec::new());
        }
        let (text, fields) = (|value: Value| heap.text(value), heap.get(record.cells()));
        let named = |name: Value, group: Value| CardStrings { name, group, ..NO_STRINGS };
        let enemy = |id, role, texts, attack: Value, vp: Value, copies| Design {
            attack: attack.int(),
            vp: vp.int(),
            copies,
            ..Design::plain(id, role, texts, heap)
        };
        let (mut design, words) = match (Maker::of(record), fields) {
            (Some(Maker::Hero), &[group, team, name, class, cost, copies, words, _]) => {
                let hero = Design::plain(
                    format!("Hero/{}/{}", text(group), text(name)),
                    Role::Hero,
                    CardStrings { name, group, class, team },
                    heap,
                );
                (Design { cost: cost.int().max(0), copies: copies.int(), ..hero }, words)
            }
            (Some(Maker::Villain), &[group, name, attack, vp, copies, _]) => (
                enemy(
                    format!("Enemy/{}/{}", text(group), text(name)),
                    Role::Villain,
                    named(name, group),
                    attack,
                    vp,
                    copies.int(),
                ),
                NO_TEXT,
            ),
            (Some(Maker::Henchmen), &[name, attack, vp, _]) => (
                enemy(format!("Enemy/Henchmen/{}", text(name)), Role::Henchman, named(name, name), attack, vp, 10),
                NO_TEXT,
            ),
            (Some(Maker::Mastermind), &[name, leads, attack, vp, _]) => {
                let mastermind =
                    enemy(format!("Mastermind/{}", text(name)), Role::Mastermind, named(name, NO_TEXT), attack, vp, 1);
                (Design { leads: text(leads).clone(), ..mastermind }, NO_TEXT)
            }
            (Some(Maker::Scheme), &[name, twists, words, _]) => (
                Design {
                    copies: twists.int(),
                    ..Design::plain(format!("Scheme/{}", text(name)), Role::Scheme, named(name, NO_TEXT), heap)
                },
                words,
            ),
            _ => return Ok(Vec::new()),
        };
        design.modify(fields[fields.len() - 1], heap)?;
        design.check(heap)?;
        design.print(text(words), heap);
        let tactics: Vec<Design> = design.with(Modifier::Tactic).map(|fields| design.tactic(fields, heap)).collect();
        Ok([design].into_iter().chain(tactics).collect())
    }

    fn modify(&mut self, mut chain: Value, heap: &Heap) -> Result<(), Halt> {
        while let Some((modifier, (rest, fields))) = Modifier::of(chain).zip(heap.get(chain.cells()).split_last()) {
            let (roles, cards, _) = modifier.usage();
            if !roles.contains(&self.role) {
                let (modifier, name) = (modifier.name(), quote(&self.face.name));
                return Err(Halt::fault(
                    message!(table_fault_wrong_modifier, modifier, cards, name),
                    message!(table_fault_wrong_modifier_hint),
                ));
            }
            self.modifiers
                .push((modifier, std::array::from_fn(|index| fields.get(index).copied().unwrap_or(Value::Void))));
            chain = *rest;
        }
        Ok(())
    }

    fn check(&self, heap: &Heap) -> Result<(), Halt> {
        let name = quote(&self.face.name);
        if [self.copies]
            .into_iter()
            .chain(self.first(Modifier::Starter).map(Value::int))
            .any(|count| !(0..=MAX_COPIES).contains(&count))
        {
            return Err(Halt::fault(
                message!(table_fault_copies, name, limit = MAX_COPIES),
                message!(table_fault_copies_hint),
            ));
        }
        if self.role == Role::Mastermind && self.first(Modifier::Tactic).is_none() {
            return Err(Halt::fault(message!(table_fault_no_tactics, name), message!(table_fault_no_tactics_hint)));
        }
        match self.with(Modifier::Count).map(|fields| heap.text(fields[0])).find(|count| !COUNTS.contains(&&***count)) {
            Some(count) => Err(Halt::fault(
                message!(table_fault_no_count, name = quote(count)),
                message!(table_fault_no_count_hint, counts = COUNTS.to_vec()),
            )),
            None => Ok(()),
        }
    }

    /// Fills in the face.
    fn print(&mut self, words: &str, heap: &Heap) {
        let number = |number: i64, grows: bool| format!("{number}{}", if grows { "+" } else { "" });
        let printed = |plain: Modifier, plus: Modifier| {
            let (modifier, fields) =
                self.modifiers.iter().find(|(modifier, _)| *modifier == plain || *modifier == plus)?;
            Some(number(fields[0].int(), *modifier == plus))
        };
        let is_enemy = self.role.is_villain() || matches!(self.role, Role::Mastermind | Role::Tactic);
        let current = |base: i64, bonus: Modifier| is_enemy.then(|| number(base, self.first(bonus).is_some()));
        let (mut texts, mut labels) = (vec![words.to_owned()], Vec::new());
        for (modifier, fields) in &self.modifiers {
            let text = heap.text(fields[0]);
            match modifier.usage().2 {
                Some(effect) if !text.is_empty() => {
                    let label = message!(table_card_label, effect);
                    texts.push(message!(table_card_effect, label = label.clone(), text).text);
                    labels.push(label);
                }
                None if *modifier == Modifier::Condition => texts.push(text.to_string()),
                _ => {}
            }
        }
        texts.retain(|text| !text.is_empty());
        self.face = Arc::new(Face {
            cost: (self.role == Role::Hero).then_some(self.cost),
            attack: printed(Modifier::Attack, Modifier::AttackPlus)
                .or_else(|| current(self.attack, Modifier::AttackBonus)),
            recruit: printed(Modifier::Recruit, Modifier::RecruitPlus),
            vp: current(self.vp, Modifier::VpBonus),
            text: texts.join(" "),
            labels,
            ..Face::clone(&self.face)
        });
    }

    /// It has the mastermind's numbers, and its bonuses too.
    fn tactic(&self, &[name, words, effect]: &[Value; 3], heap: &Heap) -> Design {
        let id = format!("MastermindTactic/{}/{}", self.face.name, heap.text(name));
        let bonuses =
            self.modifiers.iter().filter(|(modifier, _)| matches!(modifier, Modifier::AttackBonus | Modifier::VpBonus));
        let modifiers = bonuses.copied().chain([(Modifier::Fight, [words, effect, Value::Void])]).collect();
        let plain = Design::plain(id, Role::Tactic, CardStrings { name, group: self.texts.name, ..NO_STRINGS }, heap);
        let mut tactic = Design { attack: self.attack, vp: self.vp, copies: 1, modifiers, ..plain };
        tactic.print("", heap);
        tactic
    }
}
