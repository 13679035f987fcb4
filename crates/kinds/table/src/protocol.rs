//! A table's prompt: what one seat is asked, and the board as that seat may see it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use talefold_core::{Choice, NoOwn, OwnPrompt, PartInput};
use talefold_messages::{MaybeMessageRef, Message, MessageRef, Terms};
use ts_rs::TS;

/// What one seat is asked at a table.
///
/// Answer with `Input::Choose`, or for another seat `Input::ChooseFor`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
#[non_exhaustive]
pub struct TablePrompt {
    /// Whose view this is, from 0. An onlooker has none.
    pub seat: Option<u8>,
    pub question: String,
    /// Which of Talefold's messages the question is.
    #[serde(rename = "questionMessage")]
    pub question_message: MessageRef,
    /// Every legal answer. There are none for a seat that is not being asked.
    pub options: Vec<Offer>,
    /// Every seat that is being asked something.
    pub waiting: Vec<u8>,
    #[doc(hidden)]
    pub board: Board,
}

impl OwnPrompt for Box<TablePrompt> {
    type Input = NoOwn;
    /// They are many, and the log tells the same story.
    const LISTS_OFFERS: bool = false;
    const HAS_SEATS: bool = true;

    fn offers(&self) -> Vec<(PartInput<'static, NoOwn>, Choice)> {
        let words = |offer: &Offer| {
            let mut words = Choice::new(offer.text.clone(), false);
            words.message_ref.clone_from(&offer.message_ref);
            words
        };
        (0..).map(PartInput::Choose).zip(self.options.iter().map(words)).collect()
    }
}

/// One legal answer at a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
#[non_exhaustive]
pub struct Offer {
    pub text: String,
    /// Which of Talefold's messages it is, unless the words are the author's.
    #[serde(flatten)]
    pub message_ref: MaybeMessageRef,
    /// `play`, `recruit`, `fight`, `heal`, `end`, `card`, `pass`, `yes`, `no` or `option`.
    #[ts(as = "OfferKind")]
    pub kind: &'static str,
    #[doc(hidden)]
    pub card: Option<Placed>,
}

impl Offer {
    #[doc(hidden)]
    pub fn is(&self, kind: OfferKind) -> bool {
        self.kind == kind.name()
    }
}

/// What an option does. [`Offer::kind`] is its name, since embedders match on that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TS)]
#[ts(export_to = "table.ts", rename_all = "lowercase")]
pub enum OfferKind {
    Play,
    Recruit,
    Fight,
    Heal,
    End,
    Card,
    Pass,
    Yes,
    No,
    Option,
}

impl OfferKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            OfferKind::Play => "play",
            OfferKind::Recruit => "recruit",
            OfferKind::Fight => "fight",
            OfferKind::Heal => "heal",
            OfferKind::End => "end",
            OfferKind::Card => "card",
            OfferKind::Pass => "pass",
            OfferKind::Yes => "yes",
            OfferKind::No => "no",
            OfferKind::Option => "option",
        }
    }
}

/// What sort of answer a question takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    Turn,
    Card,
    YesNo,
    Option,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
pub struct Placed {
    pub location: &'static str,
    pub index: usize,
    #[serde(flatten)]
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
#[serde(rename_all = "camelCase")]
pub struct Board {
    /// From 1, or 0 before the first.
    pub turn: u32,
    pub players: Vec<Player>,
    /// Whose turn it is comes last, after any extra turns that are queued.
    pub turn_stack: Vec<u8>,
    pub twists: u32,
    /// How many cards lie face down under the mastermind.
    pub tactics_left: usize,
    /// How near the scheme is to making the players lose, if it says.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub progress: Vec<Progress>,
    /// Whether the player has healed this turn, and so can neither recruit nor fight.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub has_healed: bool,
    /// Each pile, from its top.
    pub cards: BTreeMap<&'static str, Vec<Card>>,
    /// The design of each card in sight, by its `templateId`.
    pub templates: BTreeMap<Arc<str>, Arc<Face>>,
}

/// Something that a scheme counts, in the author's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts", rename = "SchemeProgress")]
pub struct Progress {
    pub label: Arc<str>,
    pub count: i64,
    /// The count at which the players lose.
    pub limit: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts", rename = "TablePlayer")]
pub struct Player {
    pub id: u8,
    pub resources: Resources,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(export_to = "table.ts")]
pub struct Resources {
    pub attack: i64,
    /// Recruit points.
    pub money: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts", rename = "TableCard")]
#[serde(tag = "visible")]
pub enum Card {
    Hidden,
    #[serde(rename = "All")]
    Seen(Seen),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts", rename = "SeenCard")]
#[serde(rename_all = "camelCase")]
pub struct Seen {
    pub id: u16,
    #[serde(rename = "type")]
    pub kind: CardType,
    pub name: Arc<str>,
    pub template_id: Arc<str>,
    /// What it would cost to fight just now, for an enemy that can be fought.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub attack: Option<i64>,
}

/// What sort of card it is. An enemy is a villain or a henchman.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
#[serde(rename_all = "lowercase")]
pub enum CardType {
    #[default]
    Hero,
    Enemy,
    Mastermind,
    #[serde(rename = "mastermind-tactic")]
    Tactic,
    Scheme,
    Bystander,
    Wound,
    Twist,
    MasterStrike,
}

/// What is printed on a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
pub struct Face {
    #[serde(rename = "type")]
    pub kind: CardType,
    pub name: Arc<str>,
    /// A hero's set, an enemy's group, or a tactic's mastermind.
    pub group: Arc<str>,
    pub class: Arc<str>,
    pub team: Arc<str>,
    pub cost: Option<i64>,
    /// Each with a `+` after it if it can grow.
    pub attack: Option<String>,
    pub recruit: Option<String>,
    pub vp: Option<String>,
    pub text: String,
    /// The words in `text` that say when an effect happens, such as "Fight:", in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub labels: Vec<Message>,
    /// The name of a built-in icon, or the path of a picture.
    pub art: Arc<str>,
}

/// What a front end needs for play at one screen, beside the prompt. It is there after the game has ended, too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    /// The seat that the board is shown to: the one that is asked, or a person's while a bot is asked.
    pub seat: u8,
    pub board: Board,
    /// The seats that the front end is to play, by following the advice.
    pub bots: Vec<u8>,
    /// Whether one of those seats is asked. Undo goes back past such a question, since the bot would answer the same.
    pub is_bot_asked: bool,
    /// The option that the greedy bot would take.
    pub advice: Option<usize>,
    /// The option that "play all" takes next, while there is a card worth playing.
    pub play_all: Option<usize>,
    pub terms: Terms,
}

impl BoardView {
    /// The option to take without asking anyone: a bot's, or with `plays_all` the next card of the hand.
    pub fn automatic(&self, plays_all: bool) -> Option<usize> {
        if self.is_bot_asked { self.advice } else { self.play_all.filter(|_| plays_all) }
    }
}

/// What a game can be set up with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
pub struct SetupOptions {
    pub masterminds: Vec<Listing>,
    pub schemes: Vec<Listing>,
    pub heroes: Vec<Listing>,
    pub villains: Vec<Listing>,
    pub henchmen: Vec<Listing>,
    pub terms: Terms,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "table.ts")]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub name: Arc<str>,
    pub min_players: i64,
    /// Each design once.
    pub faces: Vec<Arc<Face>>,
}

/// One change to a board, or the edge of a group of them. It never tells which card has moved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum LedgerEntry {
    /// `target` is the pile that the card left, and its place there.
    Move {
        target: (&'static str, usize),
        to: &'static str,
        order: Order,
    },
    Resources {
        player: u8,
        amount: Resources,
    },
    Shuffle {
        target: &'static str,
    },
    /// Starts a group, and ends all that are open.
    Heading {
        tag: String,
    },
    /// Starts a group inside the last.
    Open {
        tag: String,
    },
    Close,
}

/// Where in a pile a card is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Front,
    Back,
    #[serde(untagged)]
    At(usize),
}

/// How a game came out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(export_to = "table.ts")]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: String,
    /// Which of Talefold's messages the reason is, unless the words are the scheme's.
    #[serde(rename = "reasonMessage", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub reason_message: Option<MessageRef>,
    /// By seat.
    pub scores: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(export_to = "table.ts", rename = "TableOutcome")]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Draw,
}

impl Outcome {
    pub(crate) const ALL: [Outcome; 3] = [Outcome::Won, Outcome::Lost, Outcome::Draw];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Draw => "draw",
        }
    }
}
