//! The JSON between the studio and its page. The page's types are generated from these.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use talefold_compiler::index::Noun;
use talefold_core::media::Medium;
use talefold_lsp::{Completions, EditorDiagnostic, Hover, Language, OutlineItem, Position, Site, StoryMap};
use talefold_project::history::{Cause, PendingEdit};
use ts_rs::TS;

/// A host that has tasks of its own gives an enum of them and of [`Task`] for `T`.
#[derive(Deserialize)]
pub struct Request<T = Task> {
    pub task: T,
    /// The text of each file that is not yet saved.
    #[serde(default)]
    pub typed: BTreeMap<String, Arc<str>>,
}

/// What the page can ask for.
#[derive(Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Task {
    /// Looks for other programs' changes to the files.
    Scan {},
    Read {
        path: String,
    },
    /// `base` is the text that the edit was made to. With none, the file is made.
    Save {
        path: String,
        base: Option<String>,
        text: String,
    },
    Add {
        path: String,
        text: String,
    },
    Move {
        from: String,
        to: String,
    },
    /// Mends the game after another program has moved these files.
    FollowMoves {
        from: Vec<String>,
    },
    Undo {
        id: String,
    },
    Delete {
        path: String,
    },
    History {
        path: String,
    },
    /// It is answered with the version's bytes. Text comes as UTF-8.
    Version {
        path: String,
        id: String,
    },
    Restore {
        path: String,
        id: String,
    },
    PendingEdits {},
    AddPendingEdit {
        game: String,
        edit: PendingEdit,
    },
    ResolvePendingEdit {
        id: String,
    },
    /// The file's content comes with the request.
    Upload {
        path: String,
    },
    Diagnostics {},
    /// `path` is the file whose outline is wanted.
    Structure {
        path: String,
    },
    Complete(Cursor),
    Hover(Cursor),
    Definition(Cursor),
    References(Cursor),
    PrepareRename(Cursor),
    Rename {
        cursor: Cursor,
        name: String,
        keeps_saves: bool,
    },
    Check {
        seconds: u8,
    },
    Traffic {},
    Simulate(Simulation),
    Play(PlayRequest),
    /// It is answered with a file.
    Export {
        format: ExportFormat,
    },
}

pub enum Response {
    /// A [`Reply`], without its name.
    Json(Json),
    Bytes(Vec<u8>),
    Export(ExportedFile),
}

impl Response {
    /// For an enum like [`Reply`], whose variants each hold one value. The page knows what it asked, so only that value is sent.
    pub fn json(reply: &impl Serialize) -> Response {
        let tagged = serde_json::to_value(reply).unwrap_or_default();
        let Json::Object(tagged) = tagged else { return Response::Json(tagged) };
        Response::Json(tagged.into_values().next().unwrap_or_default())
    }
}

pub struct ExportedFile {
    pub name: String,
    pub content: Vec<u8>,
    /// Sentences for the writer, or nothing.
    pub warning: String,
}

/// The answer to the [`Task`] of the same name. Any other task that gives JSON is answered with `Done`.
#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    Done(()),
    /// Null while the files cannot be listed.
    Scan(Option<FolderState>),
    /// Null if there is no such file.
    Read(Option<String>),
    /// Null if it is saved.
    Save(Option<SaveConflict>),
    Add(OperationResult),
    Move(OperationResult),
    FollowMoves(OperationResult),
    Undo(OperationResult),
    Rename(OperationResult),
    /// The id of the version that has what was deleted.
    Delete(Option<String>),
    History(FileHistory),
    /// Each with its id.
    PendingEdits(Vec<(String, PendingEdit)>),
    Diagnostics(CompileReport),
    Structure(Structure),
    Complete(Option<Completions>),
    Hover(Option<Hover>),
    Definition(Option<Site>),
    References(Vec<Site>),
    PrepareRename(RenameTarget),
    Check(CheckReport),
    Traffic(Traffic),
    Simulate(SimulationReport),
    /// A save, for the page's game to load.
    Play(String),
}

/// What the page is told at its start.
#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct GameInfo {
    /// The game's folder, zip or part, as the writer would name it.
    pub shown_path: String,
    /// Tells this game from another that was served at the same address.
    pub identity: String,
    /// The identity of its folder, which outlasts a rename.
    pub folder_identity: String,
    pub new_files: Vec<NewFile>,
    /// Every suffix that a file of text may have.
    pub text_suffixes: Vec<&'static str>,
}

/// A sort of file that the writer can add, with the least that it must hold.
#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct NewFile {
    /// The name of a kind of game, or null for a style sheet.
    pub kind: Option<&'static str>,
    pub suffix: &'static str,
    /// `{name}` stands for the file's name without its suffix.
    pub text: &'static str,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct FolderState {
    pub entries: Vec<FileEntry>,
    /// Where each file that has been moved is now.
    pub moves: BTreeMap<String, String>,
    pub pending_edit_ids: Vec<String>,
    pub shown_path: String,
    /// Why earlier versions cannot be kept.
    pub history_error: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct FileEntry {
    pub path: String,
    /// It changes whenever the file does.
    pub revision: String,
    /// These three are judged by the file's name alone.
    pub language: Option<Language>,
    pub kind: Option<&'static str>,
    pub medium: Option<Medium>,
}

/// The file no longer holds the text that the edit was made to, so nothing was saved.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct SaveConflict {
    /// What the file holds now. Null if it is gone.
    pub changed: Option<String>,
}

/// What came of a rename, a move or a new file.
#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct OperationResult {
    /// What to give to `undo`.
    pub id: String,
    /// The old path and the new path of each file that changed.
    pub files: Vec<(String, String)>,
    /// Sentences for the writer, about what could not stay as it was.
    pub notes: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct FileHistory {
    /// The newest first.
    pub versions: Vec<VersionInfo>,
    pub medium: Option<Medium>,
    /// Every file that has a history and is no longer there.
    pub deleted: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct VersionInfo {
    pub id: String,
    /// In milliseconds since 1970.
    pub time: u64,
    /// What the file was called then.
    pub path: String,
    pub cause: Cause,
}

#[derive(Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub path: String,
    pub at: Position,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct RenameTarget {
    pub name: String,
    pub noun: Noun,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Structure {
    pub story_map: StoryMap,
    pub outline: Vec<OutlineItem>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct ProblemList {
    pub problems: Vec<Problem>,
    /// How many were left out.
    pub more: usize,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    #[serde(flatten)]
    pub diagnostic: EditorDiagnostic,
    /// How play gets there, if `check` found it.
    pub route: Option<Route>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Route {
    #[ts(as = "Replay")]
    pub walkthrough: Json,
    /// How many inputs it has.
    pub length: usize,
    /// The last few of them, as a walkthrough writes them.
    pub last: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct CompileReport {
    #[serde(flatten)]
    pub list: ProblemList,
    /// Null while the game cannot be played.
    pub title: Option<String>,
    /// The files that the game is made from, in the order that they were read.
    pub used: Vec<UsedFile>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct UsedFile {
    pub path: String,
    pub language: Option<Language>,
    /// The kind of game that reads it.
    pub kind: Option<&'static str>,
    /// The names that start a spoken line in it.
    pub speakers: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct CheckReport {
    #[serde(flatten)]
    pub list: ProblemList,
    /// The file and line of everything that play cannot reach.
    pub unreachable: Vec<(String, u32)>,
    /// How many states were told apart and played.
    pub states: usize,
    pub coverage: Coverage,
    /// The kinds of the parts that bots only sampled.
    pub sampled_kinds: Vec<&'static str>,
}

/// How much of the game a search covered.
#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub enum Coverage {
    Complete,
    /// All was searched but the parts that bots can only sample.
    Sampled,
    OutOfTime,
    /// It met a limit that more time would not lift.
    Stopped,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Traffic {
    pub runs: u64,
    /// How many runs passed each place of the map, by its key.
    pub visits: Vec<(String, u64)>,
}

#[derive(Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Simulation {
    pub runs: u64,
    pub bot: BotName,
    /// Names of variables, and their first values as they were typed.
    pub set: Vec<(String, String)>,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub enum BotName {
    Usual,
    Greedy,
    Search,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct SimulationReport {
    /// Fewer than were asked for, if time ran out.
    pub runs: u64,
    /// The report, as HTML.
    pub page: String,
}

/// A change to the game that runs beside the editor.
#[derive(Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub enum PlayRequest {
    /// Starts at a part's path and a place in it, or else at the opening. `set` has first values as they were typed.
    Start {
        at: Option<(String, String)>,
        set: Vec<(String, String)>,
    },
    /// Gives a variable a new value.
    Set {
        save: String,
        name: String,
        typed: String,
    },
    Replay(Replay),
}

/// A walkthrough, as `check` gives it.
#[derive(Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    pub seed: u64,
    #[ts(type = "Record<string, unknown>")]
    pub set: serde_json::Map<String, Json>,
    #[serde(default)]
    #[ts(as = "Option<Vec<u32>>", optional)]
    pub draws: Vec<u32>,
    #[ts(type = "unknown[]")]
    pub inputs: Vec<Json>,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
pub enum ExportFormat {
    Html,
    Zip,
    Godot,
    Json,
}
