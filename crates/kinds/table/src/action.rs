//! Actions, which are the only things that change a board, and the choices that they can halt at.
//!
//! Actions form a monoid: `Action::none()` does nothing, and `Action::all` joins actions in sequence.

use std::sync::Arc;

use talefold_lisp::{Frozen, Value};

use crate::pile::{CardId, CardRef, Pile, Visibility};

/// How deep choices and the like may stand inside one another.
pub(crate) const MAX_NESTING: usize = 100;

/// What `current-player` and `current-card` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Context {
    pub(crate) player: u8,
    pub(crate) card: CardId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// A sequence never holds another sequence.
    Sequence(Arc<[Action]>),
    /// The actions left in each branch, with the next one last.
    Concurrently(Vec<Vec<Action>>),
    /// Runs a board function, on the argument if it takes one, and applies the action that it gives.
    Effect(Value, Option<Value>, Context),
    Choice(Box<PendingChoice>),
    Pool {
        player: u8,
        attack: i64,
        recruit: i64,
    },
    Draw {
        player: u8,
        count: i64,
    },
    Show(CardRef, Visibility),
    Move {
        card: CardRef,
        to: Pile,
        on_top: bool,
    },
    Ko(CardRef),
    Discard(CardRef),
    Gain {
        player: u8,
        card: CardRef,
    },
    Defeat {
        player: u8,
        card: CardRef,
    },
    Rescue {
        player: u8,
        count: i64,
    },
    Capture {
        by: CardRef,
        count: i64,
    },
    /// The player's wound effects may replace each wound. One that they let through becomes a `TakeWound`.
    Wound {
        player: u8,
        to: Pile,
        count: i64,
    },
    TakeWound {
        player: u8,
        to: Pile,
    },
    AtEndStep(Arc<Action>),
    AddTurn(u8),
    Shuffle(Pile),
    EvilWins(Arc<str>),
    /// The variable goes by its index among the board's variables.
    SetVar(usize, i64),
    PlayVillainCard,
    /// Moves a hero from the hand to the played cards, and runs its effects.
    PlayHero(CardId),
    Rule(Rule),
}

/// The steps of the game's own loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Prepare,
    StartTurn,
    AskForMove,
    EndGuard(CardId),
    RunEndStep,
    PassTurn,
    TestScheme,
    KoCheapHero,
    EveryoneDiscards,
    DeclareWin,
}

impl Action {
    pub(crate) fn none() -> Action {
        Action::Sequence(Arc::default())
    }

    /// The actions, one after another.
    pub(crate) fn all(actions: impl IntoIterator<Item = Action>) -> Action {
        let mut flat = Vec::new();
        for action in actions {
            match action {
                Action::Sequence(inner) => flat.extend(inner.iter().cloned()),
                other => flat.push(other),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Action::Sequence(flat.into()) }
    }
}

/// A question that play halts at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PendingChoice {
    pub(crate) player: u8,
    /// The card's own words.
    pub(crate) prompt: Option<Arc<str>>,
    /// The context of the card that asks. `None` when the rules ask.
    pub(crate) context: Option<Context>,
    pub(crate) question: Question,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Turn(Vec<TurnMove>),
    /// When play reaches the question, the `named` cards become `candidates`. Each stays on offer until it leaves its
    /// pile.
    Card {
        named: Vec<CardRef>,
        candidates: Vec<(CardId, Pile)>,
        on_pick: OnPick,
        pass: Option<Action>,
    },
    YesNo(Action, Action),
    Options(Vec<(Arc<str>, Action)>),
    /// Waits for one of the table's parts to be played, and then gives its outcome to the code.
    Part(usize, Frozen),
}

/// What becomes of the card that is picked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum OnPick {
    Code(Frozen),
    Ko,
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TurnMove {
    Play(CardId),
    Recruit(CardId),
    /// With the attack that it costs.
    Fight(CardId, i64),
    Heal,
    End,
}

impl PendingChoice {
    #[inline]
    pub(crate) fn option_count(&self) -> usize {
        match &self.question {
            Question::Turn(moves) => moves.len(),
            Question::Card { candidates, pass, .. } => candidates.len() + usize::from(pass.is_some()),
            Question::Part(..) => 1,
            Question::YesNo(..) => 2,
            Question::Options(options) => options.len(),
        }
    }
}

/// The first choice that the pending actions are waiting at, for this seat or for any.
#[inline]
pub(crate) fn first_open_choice(pending: &[Action], seat: Option<u8>) -> Option<&PendingChoice> {
    match pending.last()? {
        Action::Choice(choice) => seat.is_none_or(|seat| seat == choice.player).then_some(choice),
        Action::Concurrently(branches) => branches.iter().find_map(|branch| first_open_choice(branch, seat)),
        _ => None,
    }
}

/// Every choice that the pending actions are waiting at.
pub(crate) fn all_open_choices(pending: &[Action]) -> Vec<&PendingChoice> {
    match pending.last() {
        Some(Action::Choice(choice)) => vec![choice],
        Some(Action::Concurrently(branches)) => branches.iter().flat_map(|branch| all_open_choices(branch)).collect(),
        _ => Vec::new(),
    }
}

impl OnPick {
    /// What the rules do with a card, where they and not a card asked for it.
    pub(crate) fn rule_action(&self, card: CardId) -> Option<Action> {
        match self {
            OnPick::Code(_) => None,
            OnPick::Ko => Some(Action::Ko(CardRef::Id(card))),
            OnPick::Discard => Some(Action::Discard(CardRef::Id(card))),
        }
    }
}
