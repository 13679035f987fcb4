//! What can be written in a deck.

use talefold_compiler::form::Shape::{self, *};
use talefold_compiler::forms;
use talefold_compiler::index::Noun;

const NUMBER_OR_EXPRESSION: Shape = Either(&[Number, Expression]);
const STAGE: Shape = Name(Noun::Stage);
const STAGES: Shape = Either(&[STAGE, List(&STAGE)]);
/// `true` counts as 1.
const HOW_MANY: Shape = Either(&[Amount, Truth]);
const AMOUNTS: Shape = ByName(Some(Noun::Variable), &NUMBER_OR_EXPRESSION);
static CARDS: Shape = Nested("cards", &Either(&[Form(&CARD), Words, List(&CARDS)]));

/// As a list, or by name.
const METERS: Shape = Either(&[List(&Either(&[Form(&METER), Text])), ByName(None, &Form(&METER))]);

/// A card's keys for the two ends of each of its turn windows.
pub(crate) const WINDOW_KEYS: [[&str; 2]; 3] = [
    ["minTurns", "maxTurns"],
    ["minTurnsAtStage", "maxTurnsAtStage"],
    ["minTotalTurnsAtStage", "maxTotalTurnsAtStage"],
];

forms! {
    pub(crate) DECK = "a deck" {
        /// A card, a list of them to any depth, or a group.
        "cards": Needed(&CARDS),
        /// The meters, from left to right.
        "meters": METERS,
        /// Variables and their first values.
        "gameState": ByName(None, &Anything),
        /// HTML for the back of the table.
        "status": Words,
        /// Where to look for meters' icons: `img/` if not given.
        "meterIconPrefix": Text,
        /// The restart button's words.
        "resetText": Text,
        /// The question that is asked before a restart.
        "resetConfirmText": Text,
        /// Where `Dealer` keeps its save. Only JavaScript reads it.
        "localStorageKey": Text,
        /// Makes `Dealer` log each deal. Only JavaScript reads it.
        "debug": Truth,
        /// The schema for an editor to check this file by.
        "$schema": Text,
    }

    pub(crate) SETTINGS = "a game's settings" {
        /// The meters of a deck in a spreadsheet.
        "meters": METERS,
        /// The status page of a deck in a spreadsheet.
        "status": Words,
    }

    pub(crate) METER = "a meter" {
        /// The variable that holds it.
        "name": Text,
        /// The bottom of its range: 0 if not given.
        "min": Number,
        /// The top of its range: 1 if not given.
        "max": Number,
        /// Its first value: the middle if not given.
        "init": Number,
        /// A built-in icon's name, or your own SVG.
        "icon": Icon,
        /// Accepted for the sake of older decks, and not used.
        "iconName": Text,
        /// An expression from 0 to 1, for a meter that only shows something and has no variable.
        "level": NUMBER_OR_EXPRESSION,
        /// The name that is shown under it, and spoken.
        "label": Text,
        /// Whether the value is kept in range. Otherwise only the picture stops at the ends.
        "clamp": Truth,
        /// The stage to go to when a swipe leaves it empty.
        "onEmpty": STAGE,
        /// The stage to go to when a swipe leaves it full.
        "onFull": STAGE,
    }

    pub(crate) CARD = "a card" {
        /// What it says. `{gold}` shows a value, and `{check: this|that}` chooses words.
        "html" | "text": Words,
        /// Makes this a group, whose cards inherit its other keys.
        "cards": CARDS,
        /// What a swipe to the left does.
        "left": Form(&SWIPER),
        /// What a swipe to the right does.
        "right": Form(&SWIPER),
        /// Stands in for either side that is missing.
        "next": Form(&SWIPER),
        /// Its name in saves and reports.
        "id": Either(&[Text, Number]),
        /// The stages that it is for. Without any, it is for every stage.
        "when": STAGES,
        /// A check that must hold for it to be dealt.
        "if": Either(&[Expression, Truth]),
        /// Its share of the chance: 1 if not given, and 0 is never.
        "weight": NUMBER_OR_EXPRESSION,
        /// Only the highest among the cards that could be dealt counts.
        "priority": Number,
        /// The most times that it is dealt in a game.
        "limit": HOW_MANY,
        /// How many deals must pass before it comes again.
        "cool": HOW_MANY,
        /// A name that cards share, for `typeLimit` and `typeCool`.
        "type": Text,
        /// The most times that cards of its type are dealt in a game.
        "typeLimit": HOW_MANY,
        /// How many deals must pass between cards of its type.
        "typeCool": HOW_MANY,
        /// A picture for the top of the card.
        "image": Name(Noun::File),
        /// The name of whoever says it.
        "speaker": Text,
        /// The speaker's picture. Their other cards have it too, unless they give their own.
        "portrait": Name(Noun::File),
        /// Its colour: `basic`, `title`, `warning`, `bonus`, `final`, or a class of your own.
        "cssClass": Text,
        /// Puts the text at the top.
        "align": Either(&[Truth, Text]),
        /// The fewest deals that must have been made in the game.
        "minTurns": Amount,
        /// The most deals that may have been made in the game.
        "maxTurns": Amount,
        /// The fewest deals since this stage was entered.
        "minTurnsAtStage": Amount,
        /// The most deals since this stage was entered.
        "maxTurnsAtStage": Amount,
        /// The fewest deals over every visit to this stage.
        "minTotalTurnsAtStage": Amount,
        /// The most deals over every visit to this stage.
        "maxTotalTurnsAtStage": Amount,
    }

    pub(crate) SWIPER = "a side of a card" {
        /// A few plain words for this side.
        "hint": Words,
        /// HTML that is shown while the player leans this way.
        "preview": Words,
        /// Amounts to add to variables.
        "reward": AMOUNTS,
        /// Amounts to add to meters, which shrink as a meter nears the end that it is moving to.
        "scaledReward": AMOUNTS,
        /// Signs to preview in place of the true ones. 0 hides one.
        "meters": ByName(Some(Noun::Variable), &Number),
        /// Statements, such as `lit = true` or `end 'Drowned'`.
        "do": Either(&[Statements, List(&Statements)]),
        /// A function to call. Only a deck written in JavaScript can have one.
        "cb": Anything,
        /// How many stages to leave.
        "pop": HOW_MANY,
        /// Enters a stage, or several, above this one.
        "push": STAGES,
        /// Goes to a stage, and forgets all others.
        "stage": STAGE,
        /// Cards that are dealt one to a step, after which play comes back.
        "sequence": CARDS,
        /// Goes to a stage made for this card.
        "card": CARDS,
        /// Goes to a stage made for these cards.
        "cardSet": CARDS,
    }
}

/// The key that was meant, whatever its letter case and spacing. A card's `text` is its `html`.
pub(crate) fn known_key(written: &str, keys: &[&'static str]) -> Option<&'static str> {
    let letters = || {
        written.chars().filter(|ch| !ch.is_whitespace() && !matches!(ch, '_' | '-')).map(|ch| ch.to_ascii_lowercase())
    };
    let is = |key: &str| letters().eq(key.chars().map(|ch| ch.to_ascii_lowercase()));
    let find = |matches: &dyn Fn(&str) -> bool| keys.iter().copied().find(|key| matches(key));
    find(&|key| key == written).or_else(|| find(&|key| is(key) || (key == "html" && is("text"))))
}
