//! What a kind of game registers with the engine. With [`Kind`] and [`Explore`], this is all that it has to write.

use serde::Serialize;
use talefold_core::explore::Explore;
use talefold_core::json::Json;
use talefold_core::{InputOf, Kind, Span, Value, VarId};
use ts_rs::{TS, TypeVisitor};

use crate::form::Form;
use crate::identity::{Comparison, PieceBuilder, RestoreContext, RestoreFailure, SaveContext};
use crate::loader::FunctionFinder;
use crate::{Loader, Problem, Sources};

/// A kind of game, as the engine's registry lists it.
pub trait Plugin: Kind + Save + Explore {
    const INFO: &'static KindInfo;
    /// The keys of `talefold.toml` that are this kind's. Their values are in [`Loader::settings`].
    const SETTINGS: Option<&'static Form> = None;

    /// Compiles the part at `path`, reporting every problem to the loader. `named_at` is the line that asked for it.
    fn compile(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Self>;

    /// Tells each `reset` what to put back, once every part has compiled. `meters` are those of the whole game.
    fn link_resets(&mut self, _first_values: &[Value], _meters: &[VarId]) {}

    /// The title that the part gives a game which has none.
    fn title(&self) -> Option<&str> {
        None
    }

    /// The [`View`] of this name as JSON, for the kind's script in a page.
    fn view_json(_: Running<Self>, _name: &str) -> Option<String> {
        None
    }

    /// Visits the type of each such view, so that TypeScript is generated for it.
    fn visit_view_types(_: &mut impl TypeVisitor) {}

    /// What a page draws many times a second, as numbers, since JSON would be too slow.
    fn view_numbers(_: Running<Self>) -> Vec<f64> {
        Vec::new()
    }
}

/// How a kind's state goes into a save, and is found again in an edited game.
pub trait Save: Kind {
    const EVIDENCE: SaveEvidence = SaveEvidence::NONE;
    /// Whether an edit can leave a saved prompt with nothing to ask, so that play goes on from it with no input.
    const CAN_RUN_ON: bool = false;

    /// Describes each piece of its content, so that saves can name it.
    fn describe(&self, pieces: &mut PieceBuilder);

    /// The state by the ids of pieces, never by index, so that it outlives edits.
    fn save(&self, state: &Self::State, pieces: &mut SaveContext) -> Json;

    /// Reads what `save` wrote, perhaps for another edition of this part.
    fn restore(&self, saved: &Json, pieces: &mut RestoreContext) -> Result<Self::State, RestoreFailure>;

    /// The id of the option that an input takes, if its answers are pieces.
    fn option_taken<'a>(
        &self,
        _: &Self::State,
        _: InputOf<Self>,
        _vars: &[Value],
        _: &mut SaveContext<'a>,
    ) -> Option<&'a str> {
        None
    }

    /// The input that takes the option which a save means by this id, if that is on offer.
    fn input_for(
        &self,
        _: &Self::State,
        _id: &str,
        _vars: &[Value],
        _: &RestoreContext,
    ) -> Option<InputOf<'static, Self>> {
        None
    }

    /// Whether play, on its way to `later`, has been everywhere that it had been by `earlier`. With `past_ending`, the part
    /// had ended at `earlier`, and that ending must be gone.
    fn continues(&self, earlier: &Self::State, later: &Self::State, past_ending: bool) -> bool {
        !past_ending && self.place(earlier).name == self.place(later).name
    }

    /// Whether a turn that was played again after an edit differs from the saved one in no more than what its text leaves
    /// behind. If so, the new text will be shown, and `saved` takes from `replayed` whatever must go with it.
    fn adopt_text(&self, saved: &mut Self::State, replayed: &Self::State) -> bool {
        saved == replayed
    }

    /// What could move a save made in `old`, or take something from it, beyond [`Comparison::losses`]. Each points into the
    /// old edition's files.
    fn losses_since(&self, _old: &Self, _: &Comparison) -> Vec<Problem> {
        Vec::new()
    }
}

/// How to tell which game made a save that has no `id` and no sample of text, beyond by the paragraphs in it.
pub struct SaveEvidence {
    /// Whether a saved state names so much of the content that it can fit no other game.
    pub names_all_content: bool,
    /// Whether the words of each option are the author's.
    pub has_authored_options: bool,
    /// Finds words of the author's in a saved state.
    pub text_in_state: fn(&Json) -> Option<&str>,
}

impl SaveEvidence {
    pub const NONE: SaveEvidence =
        SaveEvidence { names_all_content: false, has_authored_options: false, text_in_state: |_| None };
}

/// Something that a front end draws beside the prompt, such as a deck's meters. It is still there when the game has ended.
pub trait View: Sized {
    type Kind: Kind;

    fn of(running: Running<Self::Kind>) -> Option<Self>;

    fn json(running: Running<Self::Kind>) -> Option<String>
    where
        Self: Serialize,
    {
        serde_json::to_string(&Self::of(running)?).ok()
    }
}

/// The part that play is in, or has stopped in.
pub struct Running<'a, K: Kind> {
    pub part: &'a K,
    pub state: &'a K::State,
    pub vars: &'a [Value],
    pub sources: &'a Sources,
    /// False once the game has ended or faulted.
    pub is_playing: bool,
    pub has_faulted: bool,
}

/// All that the tools know of a kind without having a game of it.
pub struct KindInfo {
    /// It is in saves and in the play protocol. It also names the kind's folders in `templates` and `web/src/kinds`.
    pub name: &'static str,
    pub file_types: &'static [FileType],
    /// Whether the part at this path is one of this kind.
    pub recognises: fn(path: &str, &mut Loader) -> bool,
    /// A claim to start a folder that the ranks of its file types cannot express.
    pub claims: Option<fn(&StartFolder, &mut Loader) -> Option<Claim>>,
    /// Looks in its files for a function that an expression in any part calls.
    pub finds_functions: Option<FunctionFinder>,
    /// One of its inputs as JSON, to show a programmer who has sent something else.
    pub example_input: &'static str,
    pub template: Template,
    /// What the studio puts in a new file of the first of `file_types`. `{name}` stands for its name without the suffix.
    pub new_file: &'static str,
    pub page: PageNeeds,
}

/// Files with one ending.
pub struct FileType {
    /// With its dot, as in `.story`. It matches in any letter case.
    pub suffix: &'static str,
    pub syntax: Syntax,
    /// What the whole file holds, for editors and for `talefold lsp --schema`.
    pub schema: Option<&'static Form>,
    /// The [`Claim::rank`] of such a file when it is called `main`, and when it is not.
    pub rank_as_main: Option<u8>,
    pub rank: Option<u8>,
}

impl FileType {
    /// One that never starts a game unless it is named.
    pub const fn new(suffix: &'static str, syntax: Syntax) -> FileType {
        FileType { suffix, syntax, schema: None, rank_as_main: None, rank: None }
    }

    pub const fn ranked(self, as_main: u8, otherwise: u8) -> FileType {
        FileType { rank_as_main: Some(as_main), rank: Some(otherwise), ..self }
    }

    pub const fn with_schema(self, form: &'static Form) -> FileType {
        FileType { schema: Some(form), ..self }
    }

    /// The path without the suffix, if it has it.
    pub fn stem<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (stem, suffix) = path.split_at_checked(path.len().checked_sub(self.suffix.len())?)?;
        suffix.eq_ignore_ascii_case(self.suffix).then_some(stem)
    }
}

impl KindInfo {
    /// The first of its file types that the path has.
    pub fn file_type(&self, path: &str) -> Option<&'static FileType> {
        self.file_types.iter().find(|file_type| file_type.stem(path).is_some())
    }
}

/// How a file is written, which tells editors how to colour it and exports what its comments are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    Story,
    Json,
    /// Rows with commas or tabs between the cells.
    Sheet,
    Workbook,
    Grow,
    /// An adventure's things and exits.
    World,
    Lisp,
    Toml,
}

/// A folder whose first part is being looked for.
pub struct StartFolder<'a> {
    /// From the game's own folder, which is `""`.
    pub path: &'a str,
    pub own_name: Option<&'a str>,
    /// Of what is in it, but for hidden files.
    pub names: &'a [String],
    /// A claim matters only if its rank is below this.
    pub rank_to_beat: u8,
}

/// Files that could start a folder. The claim of the lowest rank wins, and it must be of one file.
pub struct Claim {
    pub rank: u8,
    /// An empty name stands for the folder itself.
    pub names: Vec<String>,
}

impl Claim {
    /// A rank below this is that of a file whose name marks it as the start, such as `main.story`.
    pub const UNNAMED: u8 = 20;
}

/// What `talefold new` says of the files in `templates/NAME`.
pub struct Template {
    /// As in "Text and choices".
    pub summary: &'static str,
    pub first_file: &'static str,
    /// A sentence on another way to write one, or nothing.
    pub tip: &'static str,
}

/// What a page needs in order to play a kind.
pub struct PageNeeds {
    pub build: WasmBuild,
    /// Whether its view is a script of its own, `NAME.js`. If not, the player's own script draws it.
    pub has_script: bool,
    pub uses_bold: bool,
    /// Whether its script reads the game's media, as an adventure's does to put them in a zip.
    pub fetches_media: bool,
}

impl PageNeeds {
    pub const USUAL: PageNeeds =
        PageNeeds { build: WasmBuild::Full, has_script: true, uses_bold: false, fetches_media: false };
}

/// A build of the engine for the browser. Each plays all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WasmBuild {
    /// It has no compiler, and is given stories that are compiled already.
    Compiled,
    Story,
    Deck,
    Full,
}

impl WasmBuild {
    pub fn name(self) -> &'static str {
        match self {
            WasmBuild::Compiled => "compiled",
            WasmBuild::Story => "story",
            WasmBuild::Deck => "deck",
            WasmBuild::Full => "full",
        }
    }
}
