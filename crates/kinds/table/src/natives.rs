//! The built-ins of the card language that know about a board: their names, their types, and how each is run.

use talefold_core::quote;
use talefold_lisp::{Halt, Heap, Library, Native, SetForm, Value};
use talefold_messages::{Message, message};

use crate::pile::{CardId, CardRef, PLAYER_PILES, Pile, PlayerPile, SHARED_PILES};
use crate::suggestion::with_suggestion;

/// Declares an enum whose variants can be kept as the tag of a record.
macro_rules! tags {
    ($name:ident from $first:literal: $($variant:ident),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant),+
        }

        impl $name {
            #[inline]
            pub(crate) fn of(value: Value) -> Option<$name> {
                let Value::Record(tag, _) = value else { return None };
                [$($name::$variant),+].get(usize::from(tag).checked_sub($first)?).copied()
            }

            pub(crate) fn record(self, fields: impl IntoIterator<Item = Value>, heap: &mut Heap) -> Value {
                Value::Record(self as u16 + $first, heap.add(fields))
            }
        }
    };
}

tags!(ActionTag from 0: Noop, Combine, Concurrently, Attack, Recruit, Draw, Reveal, RevealToOwner, Hide, Move, MoveTop, Ko, Discard,
    Gain, Defeat, Rescue, Capture, Wound, WoundTo, TakeWound, AtEndStep, AddTurn, Shuffle, EvilWins, PlayVillainCard, PlayHero,
    ChooseCard, MustChooseCard, ChooseYesNo, MustChoose, OnBehalf, SetVar, PlayPart);

// A template is a chain of these, the leftmost outermost. The last field of each is the rest.
tags!(Modifier from 100: Blank, Attack, Recruit, AttackPlus, RecruitPlus, Play, Guard, Discarded, Wounded, Starter, Officer, Fight,
    Ambush, Escape, AttackBonus, VpBonus, Condition, Strike, Tactic, Setup, Twist, EvilWins, Count, MinPlayers, Progress);

tags!(Maker from 200: Hero, Villain, Henchmen, Mastermind, Scheme, Art);

#[derive(Clone, Copy)]
pub(crate) enum Getter {
    CurrentPlayer,
    AllPlayers,
    PlayerLeft,
    PlayerRight,
    CurrentCard,
    CardsAt,
    HeroesAt,
    VillainsAt,
    TwistsPlayed,
    PlayedThisTurn,
    Var,
    /// This and those below it ask about one card.
    Cost,
    Class,
    Team,
    Name,
    Group,
    Owner,
    Attack,
    Vp,
    IsWound,
    IsBystander,
    IsHero,
    IsVillain,
}

#[derive(Clone, Copy)]
pub(crate) enum NativeKind {
    /// Makes an action of its arguments.
    Act(ActionTag),
    /// The same, with the current player before them.
    ActForPlayer(ActionTag),
    /// The same as `Act`, but only with a board.
    ActInPlay(ActionTag),
    Modify(Modifier),
    Make(Maker),
    Getter(Getter),
    PlayerPile,
    SharedPile,
    City,
    Position,
}

const BY_NUMBER: &str = "Int -> Template -> Template";
const BY_EFFECT: &str = "String -> @:Action -> Template -> Template";

#[rustfmt::skip]
pub(crate) const NATIVES: &[(&str, &str, NativeKind)] = &[
    ("current-player", "Player", NativeKind::Getter(Getter::CurrentPlayer)),
    ("all-players", "[Player]", NativeKind::Getter(Getter::AllPlayers)),
    ("player-left", "Player -> Player", NativeKind::Getter(Getter::PlayerLeft)),
    ("player-right", "Player -> Player", NativeKind::Getter(Getter::PlayerRight)),
    ("current-card", "Card", NativeKind::Getter(Getter::CurrentCard)),
    ("player-location", "Player -> String -> Location", NativeKind::PlayerPile),
    ("location", "String -> Location", NativeKind::SharedPile),
    ("city-locations", "[Location]", NativeKind::City),
    ("card-location", "Location -> Int -> Card", NativeKind::Position),
    ("cards-at", "Location -> [Card]", NativeKind::Getter(Getter::CardsAt)),
    ("heroes-at", "Location -> [Card]", NativeKind::Getter(Getter::HeroesAt)),
    ("villains-at", "Location -> [Card]", NativeKind::Getter(Getter::VillainsAt)),
    ("twists-played", "Int", NativeKind::Getter(Getter::TwistsPlayed)),
    ("played-this-turn", "[Card]", NativeKind::Getter(Getter::PlayedThisTurn)),
    ("var", "String -> Int", NativeKind::Getter(Getter::Var)),
    ("card-cost", "Card -> Int", NativeKind::Getter(Getter::Cost)),
    ("card-type", "Card -> String", NativeKind::Getter(Getter::Class)),
    ("card-team", "Card -> String", NativeKind::Getter(Getter::Team)),
    ("card-name", "Card -> String", NativeKind::Getter(Getter::Name)),
    ("card-group", "Card -> String", NativeKind::Getter(Getter::Group)),
    ("card-owner", "Card -> Player", NativeKind::Getter(Getter::Owner)),
    ("card-attack", "Card -> Int", NativeKind::Getter(Getter::Attack)),
    ("card-vp", "Card -> Int", NativeKind::Getter(Getter::Vp)),
    ("is-wound", "Card -> Bool", NativeKind::Getter(Getter::IsWound)),
    ("is-bystander", "Card -> Bool", NativeKind::Getter(Getter::IsBystander)),
    ("is-hero", "Card -> Bool", NativeKind::Getter(Getter::IsHero)),
    ("is-villain", "Card -> Bool", NativeKind::Getter(Getter::IsVillain)),

    ("noop", "Action", NativeKind::Act(ActionTag::Noop)),
    ("combine", "Action -> Action -> Action", NativeKind::Act(ActionTag::Combine)),
    ("concurrently", "[Action] -> Action", NativeKind::Act(ActionTag::Concurrently)),
    ("attack", "Int -> Action", NativeKind::ActForPlayer(ActionTag::Attack)),
    ("recruit", "Int -> Action", NativeKind::ActForPlayer(ActionTag::Recruit)),
    ("draw", "Int -> Action", NativeKind::ActForPlayer(ActionTag::Draw)),
    ("draw-player", "Player -> Int -> Action", NativeKind::Act(ActionTag::Draw)),
    ("reveal", "Card -> Action", NativeKind::Act(ActionTag::Reveal)),
    ("reveal-to-owner", "Card -> Action", NativeKind::Act(ActionTag::RevealToOwner)),
    ("hide", "Card -> Action", NativeKind::Act(ActionTag::Hide)),
    ("move", "Card -> Location -> Action", NativeKind::Act(ActionTag::Move)),
    ("move-top", "Card -> Location -> Action", NativeKind::Act(ActionTag::MoveTop)),
    ("ko", "Card -> Action", NativeKind::Act(ActionTag::Ko)),
    ("discard", "Card -> Action", NativeKind::Act(ActionTag::Discard)),
    ("gain", "Card -> Action", NativeKind::ActForPlayer(ActionTag::Gain)),
    ("defeat", "Card -> Action", NativeKind::ActForPlayer(ActionTag::Defeat)),
    ("rescue-bystander", "Int -> Action", NativeKind::ActForPlayer(ActionTag::Rescue)),
    ("capture-bystander", "Card -> Int -> Action", NativeKind::Act(ActionTag::Capture)),
    ("player-gain-wound", "Player -> Int -> Action", NativeKind::Act(ActionTag::Wound)),
    ("gain-wound-to", "Location -> Int -> Action", NativeKind::ActForPlayer(ActionTag::WoundTo)),
    ("at-end-step", "Action -> Action", NativeKind::Act(ActionTag::AtEndStep)),
    ("add-turn", "Player -> Action", NativeKind::Act(ActionTag::AddTurn)),
    ("play-villain-card", "Action", NativeKind::ActInPlay(ActionTag::PlayVillainCard)),
    ("shuffle", "Location -> Action", NativeKind::Act(ActionTag::Shuffle)),
    ("set-var", "String -> Int -> Action", NativeKind::Act(ActionTag::SetVar)),
    ("evil-wins", "String -> Action", NativeKind::Act(ActionTag::EvilWins)),
    ("play", "String -> (String -> Action) -> Action", NativeKind::Act(ActionTag::PlayPart)),

    ("choose-card", "String -> [Card] -> (Card -> Action) -> Action -> Action", NativeKind::ActForPlayer(ActionTag::ChooseCard)),
    ("must-choose-card", "String -> [Card] -> (Card -> Action) -> Action", NativeKind::ActForPlayer(ActionTag::MustChooseCard)),
    ("choose-yesno", "String -> Action -> Action -> Action", NativeKind::ActForPlayer(ActionTag::ChooseYesNo)),
    ("must-choose", "[(String, Action)] -> Action", NativeKind::ActForPlayer(ActionTag::MustChoose)),
    ("player-choose-card", "Player -> String -> [Card] -> (Card -> Action) -> Action -> Action", NativeKind::Act(ActionTag::ChooseCard)),
    ("player-must-choose-card", "Player -> String -> [Card] -> (Card -> Action) -> Action", NativeKind::Act(ActionTag::MustChooseCard)),
    ("player-choose-yesno", "Player -> String -> Action -> Action -> Action", NativeKind::Act(ActionTag::ChooseYesNo)),

    ("#blank", "Template", NativeKind::Modify(Modifier::Blank)),
    ("add-attack", BY_NUMBER, NativeKind::Modify(Modifier::Attack)),
    ("add-recruit", BY_NUMBER, NativeKind::Modify(Modifier::Recruit)),
    ("add-attack-plus", BY_NUMBER, NativeKind::Modify(Modifier::AttackPlus)),
    ("add-recruit-plus", BY_NUMBER, NativeKind::Modify(Modifier::RecruitPlus)),
    ("add-play-effect", "@:Action -> Template -> Template", NativeKind::Modify(Modifier::Play)),
    ("add-play-guard", "@:(Action -> Action) -> Template -> Template", NativeKind::Modify(Modifier::Guard)),
    ("add-discarded-effect", "@:(Card -> Action) -> Template -> Template", NativeKind::Modify(Modifier::Discarded)),
    ("add-wound-effect", "@:(Action -> Card -> Action) -> Template -> Template", NativeKind::Modify(Modifier::Wounded)),
    ("as-starter", BY_NUMBER, NativeKind::Modify(Modifier::Starter)),
    ("as-officer", "Template -> Template", NativeKind::Modify(Modifier::Officer)),
    ("add-fight-effect", BY_EFFECT, NativeKind::Modify(Modifier::Fight)),
    ("add-ambush-effect", BY_EFFECT, NativeKind::Modify(Modifier::Ambush)),
    ("add-escape-effect", BY_EFFECT, NativeKind::Modify(Modifier::Escape)),
    ("add-attack-bonus", "@:Int -> Template -> Template", NativeKind::Modify(Modifier::AttackBonus)),
    ("add-vp-bonus", "@:Int -> Template -> Template", NativeKind::Modify(Modifier::VpBonus)),
    ("add-fight-condition", "String -> @:Bool -> Template -> Template", NativeKind::Modify(Modifier::Condition)),
    ("add-master-strike", BY_EFFECT, NativeKind::Modify(Modifier::Strike)),
    ("add-tactic", "String -> String -> @:Action -> Template -> Template", NativeKind::Modify(Modifier::Tactic)),
    ("add-setup-effect", BY_EFFECT, NativeKind::Modify(Modifier::Setup)),
    ("add-twist-effect", "String -> @:(Int -> Action) -> Template -> Template", NativeKind::Modify(Modifier::Twist)),
    ("add-evil-wins", "String -> @:Bool -> Template -> Template", NativeKind::Modify(Modifier::EvilWins)),
    ("add-progress", "String -> @:Int -> @:Int -> Template -> Template", NativeKind::Modify(Modifier::Progress)),
    ("set-count", "String -> (Int -> Int) -> Template -> Template", NativeKind::Modify(Modifier::Count)),
    ("set-min-players", BY_NUMBER, NativeKind::Modify(Modifier::MinPlayers)),

    ("#make-hero", "String -> String -> String -> String -> Int -> Int -> String -> Template -> Void", NativeKind::Make(Maker::Hero)),
    ("#make-villain", "String -> String -> Int -> Int -> Int -> Template -> Void", NativeKind::Make(Maker::Villain)),
    ("#make-henchmen", "String -> Int -> Int -> Template -> Void", NativeKind::Make(Maker::Henchmen)),
    ("#make-mastermind", "String -> String -> Int -> Int -> Template -> Void", NativeKind::Make(Maker::Mastermind)),
    ("#make-scheme", "String -> Int -> String -> Template -> Void", NativeKind::Make(Maker::Scheme)),
    ("set-art", "String -> String -> Void", NativeKind::Make(Maker::Art)),
];

pub(crate) fn library() -> Library {
    Library {
        natives: NATIVES.iter().map(|(name, signature, _)| Native { name, signature }).collect(),
        aliases: &[("Card", "SpecificCard"), ("Player", "PlayerId"), ("Template", "CardTemplate")],
        prelude: include_str!("prelude.lisp"),
        set_forms: &[
            SetForm { head: "hero-set", defines: "make-hero", full: "make-hero-full", operands: &["name", "team"] },
            SetForm { head: "villain-group", defines: "make-villain", full: "make-villain-full", operands: &["name"] },
        ],
    }
}

impl Modifier {
    pub(crate) fn name(self) -> &'static str {
        NATIVES
            .iter()
            .find(|(.., kind)| matches!(kind, NativeKind::Modify(modifier) if *modifier == self))
            .map_or("", |(name, ..)| name)
    }
}

/// The kinds of [`Value::Atom`].
pub(crate) enum Atom {
    Player,
    Pile,
    CardById,
    CardAt,
}

impl Atom {
    fn number(value: Value) -> u32 {
        if let Value::Atom(_, number, _) = value { number } else { 0 }
    }

    pub(crate) fn of_seat(seat: u8) -> Value {
        Value::Atom(Atom::Player as u8, seat.into(), 0)
    }

    pub(crate) fn of_pile(pile: Pile) -> Value {
        Value::Atom(Atom::Pile as u8, pile.0.into(), 0)
    }

    pub(crate) fn of_card(card: CardId) -> Value {
        Value::Atom(Atom::CardById as u8, card.into(), 0)
    }

    pub(crate) fn seat(value: Value) -> u8 {
        Atom::number(value) as u8
    }

    pub(crate) fn pile(value: Value) -> Pile {
        Pile(Atom::number(value) as u8)
    }

    pub(crate) fn card(value: Value) -> CardRef {
        match value {
            Value::Atom(kind, _, index) if kind == Atom::CardAt as u8 => CardRef::At(Atom::pile(value), index),
            _ => CardRef::Id(Atom::number(value) as CardId),
        }
    }

    pub(crate) fn is_card(value: Value) -> bool {
        matches!(value, Value::Atom(kind, ..) if kind >= Atom::CardById as u8)
    }
}

pub(crate) fn opaque(value: Value) -> &'static str {
    match value {
        Value::Atom(kind, ..) if kind == Atom::Player as u8 => "<player>",
        Value::Atom(kind, ..) if kind == Atom::Pile as u8 => "<location>",
        Value::Atom(..) => "<card>",
        _ if ActionTag::of(value).is_some() => "<action>",
        _ => "<template>",
    }
}

#[cold]
fn no_pile(native: usize, written: &str, piles: &[&str], hint: Message) -> Halt {
    let fault = message!(table_fault_no_pile, function = NATIVES[native].0, name = quote(written));
    Halt::fault(with_suggestion(fault, written, piles.iter().copied()), hint)
}

/// Runs a native if it means the same with a board or without.
#[inline]
pub(crate) fn run_without_board(native: usize, arguments: &[Value], heap: &mut Heap) -> Option<Result<Value, Halt>> {
    Some(Ok(match NATIVES[native].2 {
        NativeKind::Act(act) => act.record(arguments.iter().copied(), heap),
        NativeKind::Modify(modifier) => modifier.record(arguments.iter().copied(), heap),
        NativeKind::City => Value::List(heap.add(Pile::CITY.map(Atom::of_pile))),
        NativeKind::Position => Value::Atom(Atom::CardAt as u8, Atom::number(arguments[0]), arguments[1].int()),
        NativeKind::PlayerPile => {
            let name = &**heap.text(arguments[1]);
            let found = PLAYER_PILES
                .iter()
                .find(|entry| entry.2 == name)
                .map(|entry| entry.0)
                .or((name == "PlayerDeck").then_some(PlayerPile::Deck));
            let Some(found) = found else {
                let piles = PLAYER_PILES.map(|(.., name)| name).to_vec();
                return Some(Err(no_pile(
                    native,
                    name,
                    &piles,
                    message!(table_fault_player_piles_hint, piles = piles.clone()),
                )));
            };
            Atom::of_pile(Pile::of(Atom::seat(arguments[0]), found))
        }
        NativeKind::SharedPile => {
            let name = &**heap.text(arguments[0]);
            let Some(index) = SHARED_PILES.iter().position(|shared| shared.1 == name).filter(|_| !name.is_empty())
            else {
                let piles: Vec<&str> =
                    SHARED_PILES.iter().map(|(_, name)| *name).filter(|name| !name.is_empty()).collect();
                return Some(Err(no_pile(
                    native,
                    name,
                    &piles,
                    message!(table_fault_shared_piles_hint, piles = piles.clone()),
                )));
            };
            Atom::of_pile(Pile(index as u8))
        }
        NativeKind::ActForPlayer(_) | NativeKind::ActInPlay(_) | NativeKind::Make(_) | NativeKind::Getter(_) => {
            return None;
        }
    }))
}
