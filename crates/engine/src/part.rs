//! A part of any kind. Each method hands the call to the part's own kind.

use std::any::Any;
use std::sync::Arc;

use talefold_compiler::identity::{Comparison, PieceBuilder, RestoreContext, RestoreFailure, SaveContext};
use talefold_compiler::plugin::{FileType, KindInfo, Plugin, Save};
use talefold_compiler::{Loader, Problem};
use talefold_core::json::Json;
use talefold_core::{
    Fault, HostReply, HostRequest, Kind, PartId, Place, Refusal, Seat, Span, Stop, Turn, Value, VarId,
};
use talefold_messages::message;

use crate::kinds::{Input, KINDS, Part, PartState, Prompt};

impl Part {
    pub(crate) fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Part> {
        let kind = KINDS.iter().find(|kind| (kind.recognises)(path, loader)).unwrap_or(&KINDS[0]);
        find_kind!(K, wrap => (K::INFO.name == kind.name).then(|| K::compile(path, named_at, loader).map(wrap)))?
    }

    pub(crate) fn info(&self) -> &'static KindInfo {
        fn info_of<K: Plugin>(_: &K) -> &'static KindInfo {
            K::INFO
        }
        with_part!(self, part, _wrap => info_of(part))
    }

    /// The name of its kind.
    pub(crate) fn kind(&self) -> &'static str {
        self.info().name
    }

    pub(crate) fn downcast<K: Kind>(&self) -> Option<&K> {
        with_part!(self, part, _wrap => part as &dyn Any).downcast_ref()
    }

    pub(crate) fn link_resets(&mut self, first_values: &[Value], meters: &[VarId]) {
        with_part!(self, part, _wrap => part.link_resets(first_values, meters))
    }

    pub(crate) fn title(&self) -> Option<&str> {
        with_part!(self, part, _wrap => part.title())
    }
}

/// As in [`Kind`].
impl Part {
    pub(crate) fn declare(&self, is_set: &mut [bool], turn: &mut Turn) -> Result<(), Fault> {
        with_part!(self, part, _wrap => part.declare(is_set, turn))
    }

    pub(crate) fn start(&self, turn: &mut Turn) -> (PartState, Stop) {
        with_part!(self, part, wrap => {
            let (state, stop) = part.start(turn);
            (wrap(state), stop)
        })
    }

    #[inline]
    pub(crate) fn answer(&self, state: &mut PartState, input: &Input, turn: &mut Turn) -> Result<Stop, Refusal> {
        with_state!(self, part, state => part.answer(state, input.for_part(), turn))
    }

    pub(crate) fn restarts(&self, state: &PartState, input: &Input) -> bool {
        with_state!(self, part, state => part.restarts(state, input.for_part()))
    }

    pub(crate) fn resume(&self, state: &mut PartState, turn: &mut Turn) -> Stop {
        with_state!(self, part, state => part.resume(state, turn))
    }

    #[inline]
    pub(crate) fn prompt(&self, state: &PartState, seat: Seat, vars: &[Value]) -> Prompt {
        with_state!(self, part, state => Prompt::from_part(part.prompt(state, seat, vars)))
    }

    pub(crate) fn place(&self, state: &PartState) -> Place<'_> {
        with_state!(self, part, state => part.place(state))
    }

    #[inline]
    pub(crate) fn is_checkpoint(&self, state: &PartState) -> bool {
        with_state!(self, part, state => part.is_checkpoint(state))
    }

    pub(crate) fn reveals(&self, state: &PartState) -> u32 {
        with_state!(self, part, state => part.reveals(state))
    }

    pub(crate) fn status_name(&self) -> Option<&str> {
        with_part!(self, part, _wrap => part.status_name())
    }

    pub(crate) fn show_status(&self, state: Option<&PartState>, turn: &mut Turn) -> Result<(), Fault> {
        with_part!(self, part, _wrap => part.show_status(state.and_then(|state| state.as_any().downcast_ref()), turn))
    }

    #[inline]
    pub(crate) fn music(&self, state: &PartState, playing: Option<Arc<str>>) -> Option<Arc<str>> {
        with_state!(self, part, state => part.music(state, playing))
    }
}

/// As in [`StartAnywhere`](talefold_core::StartAnywhere).
impl Part {
    pub(crate) fn start_at(&self, place: &str, turn: &mut Turn) -> Option<(PartState, Stop)> {
        with_part!(self, part, wrap => {
            part.as_start_anywhere()?.start_at(place, turn).map(|(state, stop)| (wrap(state), stop))
        })
    }

    pub(crate) fn waiting_for(&self, played: PartId) -> Option<PartState> {
        with_part!(self, part, wrap => part.as_start_anywhere()?.waiting_for(played).map(wrap))
    }
}

/// As in [`Editable`](talefold_core::Editable).
impl Part {
    pub(crate) fn is_editable(&self) -> bool {
        with_part!(self, part, _wrap => part.as_editable().is_some())
    }

    pub(crate) fn editable_files(&self) -> Vec<&str> {
        with_part!(self, part, _wrap => part.as_editable().map(|editable| editable.files()).unwrap_or_default())
    }

    #[inline]
    pub(crate) fn request<'a>(&self, state: &'a PartState) -> Option<&'a HostRequest> {
        with_state!(self, part, state => part.as_editable()?.request(state))
    }

    pub(crate) fn reply(&self, state: &mut PartState, reply: HostReply, turn: &mut Turn) -> Stop {
        with_state!(self, part, state => part.as_editable().map_or(Stop::Halt, |editable| editable.reply(state, reply, turn)))
    }

    pub(crate) fn is_asking(&self, state: &PartState) -> bool {
        with_state!(self, part, state => part.as_editable().is_some_and(|editable| editable.is_asking(state)))
    }

    pub(crate) fn revise(&self, state: &PartState, change: &Json) -> Result<HostRequest, Refusal> {
        let revised =
            with_state!(self, part, state => part.as_editable().map(|editable| editable.revise(state, change)));
        revised.unwrap_or_else(|| Err(Refusal::new(message!(engine_not_editable))))
    }

    pub(crate) fn has_quit(&self, state: &PartState) -> bool {
        with_state!(self, part, state => part.as_editable().is_some_and(|editable| editable.has_quit(state)))
    }

    pub(crate) fn reopen(&self, state: &mut PartState, turn: &mut Turn) -> bool {
        with_state!(self, part, state => part.as_editable().is_some_and(|editable| editable.reopen(state, turn)))
    }
}

/// As in [`Save`].
impl Part {
    pub(crate) fn describe(&self, pieces: &mut PieceBuilder) {
        with_part!(self, part, _wrap => part.describe(pieces))
    }

    pub(crate) fn save(&self, state: &PartState, pieces: &mut SaveContext) -> Json {
        with_state!(self, part, state => part.save(state, pieces))
    }

    pub(crate) fn restore(&self, saved: &Json, pieces: &mut RestoreContext) -> Result<PartState, RestoreFailure> {
        with_part!(self, part, wrap => part.restore(saved, pieces).map(wrap))
    }

    pub(crate) fn option_taken<'a>(
        &self,
        state: &PartState,
        input: &Input,
        vars: &[Value],
        pieces: &mut SaveContext<'a>,
    ) -> Option<&'a str> {
        with_state!(self, part, state => part.option_taken(state, input.for_part(), vars, pieces))
    }

    pub(crate) fn input_for(
        &self,
        state: &PartState,
        id: &str,
        vars: &[Value],
        pieces: &RestoreContext,
    ) -> Option<Input> {
        with_state!(self, part, state => part.input_for(state, id, vars, pieces).map(Input::from_part))
    }

    pub(crate) fn continues(&self, earlier: &PartState, later: &PartState, past_ending: bool) -> bool {
        with_state!(self, part, earlier => {
            later.as_any().downcast_ref().is_some_and(|later| part.continues(earlier, later, past_ending))
        })
    }

    pub(crate) fn can_run_on(&self) -> bool {
        fn of<K: Save>(_: &K) -> bool {
            K::CAN_RUN_ON
        }
        with_part!(self, part, _wrap => of(part))
    }

    pub(crate) fn adopt_text(&self, saved: &mut PartState, replayed: &PartState) -> bool {
        with_state!(self, part, saved => {
            replayed.as_any().downcast_ref().is_some_and(|replayed| part.adopt_text(saved, replayed))
        })
    }

    pub(crate) fn losses_since(&self, old: &Part, comparison: &Comparison) -> Vec<Problem> {
        with_part!(self, part, _wrap => old.downcast().map(|old| part.losses_since(old, comparison)))
            .unwrap_or_default()
    }
}

/// The kind that has files named like this one, and which of its file types that is.
pub fn file_type(path: &str) -> Option<(&'static KindInfo, &'static FileType)> {
    KINDS.iter().find_map(|kind| Some((*kind, kind.file_type(path)?)))
}
