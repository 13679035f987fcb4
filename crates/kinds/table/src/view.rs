//! The prompt and the board as one seat may see them. Nothing else about a table reaches a player, but for the log.

use std::sync::Arc;

use talefold_core::Seat;
use talefold_messages::{Arg, Message, message};

use crate::action::{OnPick, PendingChoice, Question, TurnMove, first_open_choice};
use crate::board::Board;
use crate::bot::{best_option, play_all_option};
use crate::layout::{Layout, Viewer};
use crate::parts::PART_SEAT;
use crate::pile::{CardId, player_number};
use crate::protocol::{self, Offer, OfferKind, Placed};
use crate::state::TableState;
use crate::table::Table;

/// Puts a choice into words for the seat that it asks.
pub(crate) struct ChoiceView<'a> {
    pub(crate) table: &'a Table,
    pub(crate) board: &'a Board,
    pub(crate) layout: &'a Layout,
    pub(crate) choice: &'a PendingChoice,
}

pub(crate) fn prompt(
    table: &Table,
    TableState { board, pending, .. }: &TableState,
    seat: Seat,
) -> protocol::TablePrompt {
    let waiting: Vec<u8> =
        (0..board.players).filter(|seat| first_open_choice(pending, Some(*seat)).is_some()).collect();
    let seat = match seat {
        Seat::Asked => first_open_choice(pending, None).map(|choice| choice.player),
        Seat::At(seat) => Some(seat),
        Seat::Onlooker => None,
    };
    let layout = &Layout::of(table, board);
    let asked = seat.and_then(|seat| first_open_choice(pending, Some(seat)));
    let (question, options) = match asked.map(|choice| ChoiceView { table, board, layout, choice }) {
        Some(viewer) => (viewer.question(), viewer.options()),
        None => {
            let players: Vec<Message> =
                waiting.iter().map(|seat| message!(table_player, player = player_number(*seat))).collect();
            (message!(table_question_waiting, players), Vec::new())
        }
    };
    let board = layout.board(table, seat.map_or(Viewer::Onlooker, Viewer::Seat)).0;
    protocol::TablePrompt {
        seat,
        question: question.text,
        question_message: question.message_ref,
        options,
        waiting,
        board,
    }
}

/// `bots` lists players by their numbers, with anything between them.
pub(crate) fn board_view(
    table: &Table,
    TableState { board, pending, .. }: &TableState,
    bots: &str,
) -> protocol::BoardView {
    let is_bot = |seat: &u8| bots.contains(char::from(b'1' + seat));
    let choice =
        first_open_choice(pending, None).filter(|choice| board.outcome.is_none() && choice.player != PART_SEAT);
    let asked = choice.map_or(board.current, |choice| choice.player);
    let latest_first = (0..board.players).map(|back| (asked + board.players - back) % board.players);
    let seat = latest_first.into_iter().find(|seat| !is_bot(seat)).unwrap_or(asked);
    let advice = choice.map(|choice| best_option(table, board, choice));
    protocol::BoardView {
        seat,
        board: Layout::of(table, board).board(table, Viewer::Seat(seat)).0,
        bots: (0..board.players).filter(is_bot).collect(),
        is_bot_asked: choice.is_some() && is_bot(&asked),
        terms: table.terms.clone(),
        advice,
        play_all: choice.zip(advice).and_then(|(choice, advice)| play_all_option(choice, advice)),
    }
}

impl ChoiceView<'_> {
    fn can_see(&self, card: CardId) -> bool {
        self.board.can_see(Some(self.choice.player), card)
    }

    fn name(&self, card: CardId) -> Option<&Arc<str>> {
        self.can_see(card).then(|| &self.table.design(self.board, card).face.name)
    }

    /// What the card or the rules ask, without who is asked. A turn has none, and nor has a plain list of options.
    pub(crate) fn prompt(&self) -> Option<Arg> {
        let terms = &self.table.terms;
        match &self.choice.question {
            Question::Card { on_pick: OnPick::Ko, .. } => Some(terms.reword(message!(table_prompt_ko_hero)).into()),
            Question::Card { on_pick: OnPick::Discard, .. } => {
                Some(terms.reword(message!(table_prompt_discard)).into())
            }
            _ => self.choice.prompt.as_ref().map(Arg::from),
        }
    }

    pub(crate) fn question(&self) -> Message {
        let player = player_number(self.choice.player);
        if let Question::Turn(_) = self.choice.question {
            return message!(table_question_turn, player);
        }
        let prompt = self.prompt().unwrap_or_else(|| message!(table_prompt_choose).into());
        match self.choice.context.and_then(|context| self.name(context.card)) {
            Some(card) => message!(table_question_for_card, player, card, prompt),
            None => message!(table_question, player, prompt),
        }
    }

    /// An option that is about a card. `words` is given what this seat may call the card.
    fn card_offer(&self, kind: OfferKind, card: CardId, words: impl FnOnce(Arg) -> Message) -> Offer {
        let placed = Placed {
            location: self.board.card(card).pile.wire_name(),
            index: self.board.index_of(card),
            card: self.layout.card(self.table, self.can_see(card).then(|| (card, self.board.card(card).design))),
        };
        let name = self.name(card).map_or_else(|| message!(table_face_down_card).into(), Arg::from);
        Offer { card: Some(placed), ..self.offer(kind, words(name)) }
    }

    fn move_offer(&self, turn_move: TurnMove) -> Offer {
        match turn_move {
            TurnMove::Play(card) => self.card_offer(OfferKind::Play, card, |card| message!(table_option_play, card)),
            TurnMove::Recruit(card) => {
                let cost = self.table.design(self.board, card).cost;
                self.card_offer(OfferKind::Recruit, card, |card| message!(table_option_recruit, card, cost))
            }
            TurnMove::Fight(card, attack) => {
                self.card_offer(OfferKind::Fight, card, |card| message!(table_option_fight, card, attack))
            }
            TurnMove::Heal => self.offer(OfferKind::Heal, message!(table_option_heal)),
            TurnMove::End => self.offer(OfferKind::End, message!(table_option_end)),
        }
    }

    pub(crate) fn options(&self) -> Vec<Offer> {
        match &self.choice.question {
            Question::Turn(moves) => moves.iter().map(|turn_move| self.move_offer(*turn_move)).collect(),
            Question::Card { candidates, pass, .. } => {
                let cards = candidates.iter().map(|(card, pile)| {
                    self.card_offer(OfferKind::Card, *card, |card| {
                        message!(table_option_card, card, pile = pile.in_words())
                    })
                });
                cards.chain(pass.as_ref().map(|_| self.offer(OfferKind::Pass, message!(table_option_pass)))).collect()
            }
            Question::Part(..) => Vec::new(),
            Question::YesNo(..) => {
                vec![
                    self.offer(OfferKind::Yes, message!(table_option_yes)),
                    self.offer(OfferKind::No, message!(table_option_no)),
                ]
            }
            Question::Options(options) => {
                let kind = OfferKind::Option.name();
                let labelled = |text| Offer { text, message_ref: Default::default(), kind, card: None };
                options.iter().map(|(label, _)| labelled(label.to_string())).collect()
            }
        }
    }

    fn offer(&self, kind: OfferKind, words: Message) -> Offer {
        let (text, message_ref) = self.table.terms.reword(words).into_parts();
        Offer { text, message_ref, kind: kind.name(), card: None }
    }
}
