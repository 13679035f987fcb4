//! A compiled table: its card code, and the designs that the code made.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use talefold_compiler::{Loader, Sources};
use talefold_core::Span;
use talefold_lisp::Program;
use talefold_messages::Terms;

use crate::board::Board;
use crate::card_files::card_files;
use crate::card_groups::CardGroups;
use crate::design::Design;
use crate::parts::Parts;
use crate::pile::CardId;
use crate::settings::Settings;
use crate::variables::SharedVars;

#[derive(Debug)]
pub struct Table {
    pub(crate) program: Program,
    pub(crate) designs: Vec<Design>,
    pub(crate) by_id: FxHashMap<Arc<str>, u16>,
    pub(crate) card_groups: CardGroups,
    pub(crate) settings: Settings,
    pub(crate) shared_vars: SharedVars,
    pub(crate) parts: Parts,
    pub(crate) terms: Terms,
    pub(crate) files: Vec<Span>,
    /// Differs whenever the cards' text does.
    pub(crate) edition: u64,
    /// Where to point for a fault that is no one card's.
    pub(crate) span: Span,
    /// The cards' own files, to say where a fault is.
    pub(crate) sources: Sources,
}

impl Table {
    /// Whether the path is a file of cards, or a folder with any in it.
    pub fn is_one(path: &str, loader: &mut Loader) -> bool {
        !card_files(path, loader).is_empty()
    }

    #[inline]
    pub(crate) fn design(&self, board: &Board, card: CardId) -> &Design {
        &self.designs[usize::from(board.card(card).design)]
    }
}
