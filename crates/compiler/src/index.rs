//! Where each name of a game is defined and used, and how its places lead to one another.
//!
//! The compilers fill it in as they go, when an editor asks, so it is there for a game with mistakes too.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use talefold_core::{FileId, PartId, Span, name};
use ts_rs::TS;

use crate::document::{Data, Field, Node};
use crate::{Sources, Speaker};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "kebab-case")]
pub enum Noun {
    Variable,
    File,
    Section,
    Label,
    /// Of storylets.
    Pool,
    /// A constant or a function that a story defines.
    Formula,
    /// Of such a function.
    Parameter,
    Stage,
    Scene,
    /// In an adventure's world.
    Thing,
    Level,
    Table,
    Card,
    Enemy,
    Weapon,
    Pickup,
    Upgrade,
    Speaker,
    Award,
    Checkpoint,
    /// These two are the card language's.
    Definition,
    BuiltIn,
    /// One that is built into expressions.
    Function,
}

impl Noun {
    pub fn word(self) -> &'static str {
        match self {
            Noun::Variable => "variable",
            Noun::File => "file",
            Noun::Section => "section",
            Noun::Label => "label",
            Noun::Pool => "pool",
            Noun::Formula => "definition",
            Noun::Parameter => "parameter",
            Noun::Stage => "stage",
            Noun::Scene => "scene",
            Noun::Thing => "thing",
            Noun::Level => "level",
            Noun::Table => "table",
            Noun::Card => "card",
            Noun::Enemy => "enemy",
            Noun::Weapon => "weapon",
            Noun::Pickup => "pickup",
            Noun::Upgrade => "upgrade",
            Noun::Speaker => "speaker",
            Noun::Award => "award",
            Noun::Checkpoint => "checkpoint",
            Noun::Definition => "definition",
            Noun::BuiltIn => "built-in",
            Noun::Function => "function",
        }
    }

    /// Whether play can be there.
    pub fn is_place(self) -> bool {
        matches!(self, Noun::Section | Noun::Stage | Noun::Scene | Noun::Level | Noun::Table)
    }

    /// Whether its names mean the same in every part.
    pub fn is_shared(self) -> bool {
        matches!(
            self,
            Noun::Variable
                | Noun::Formula
                | Noun::Parameter
                | Noun::File
                | Noun::Definition
                | Noun::BuiltIn
                | Noun::Function
        ) || self.is_staging()
    }

    /// Whether it is a speaker, an award or a checkpoint, whose names are plain words for the player.
    pub fn is_staging(self) -> bool {
        matches!(self, Noun::Speaker | Noun::Award | Noun::Checkpoint)
    }

    /// Equal for two spellings of one name.
    pub fn key(self, name: &str) -> String {
        let ignores_case = matches!(self, Noun::Variable | Noun::Section | Noun::Label | Noun::Pool | Noun::Formula);
        if ignores_case || self == Noun::Thing || self.is_staging() { name::key(name) } else { name.to_owned() }
    }
}

/// An index into [`Index::symbols`].
pub type SymbolId = usize;

#[derive(Clone, Debug)]
pub struct Symbol {
    pub noun: Noun,
    pub name: String,
    /// The first that mentions it.
    pub part: PartId,
    /// `None` if it is built in, or not written yet.
    pub defined: Option<Span>,
    /// Its type, or what sort of its noun it is.
    pub detail: String,
    /// For a local definition, the code in which it can be used.
    pub scope: Option<Span>,
    /// Why it cannot be renamed, to follow "because".
    pub rename_blocker: Option<&'static str>,
    /// Whether its part can end there.
    pub is_ending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Defines,
    Sets,
    Uses,
}

/// Its span may hold more than the name, such as quotes. For a name that is only implied, it holds something else.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub symbol: SymbolId,
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub from: SymbolId,
    pub to: Destination,
    pub kind: LinkKind,
    /// What the player chooses or types.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Place(SymbolId),
    Part(PartId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkKind {
    Open,
    /// It rests on a check.
    Checked,
    /// Play comes back afterwards.
    Returns,
}

impl LinkKind {
    pub fn checked_if(has_check: bool) -> LinkKind {
        if has_check { LinkKind::Checked } else { LinkKind::Open }
    }
}

#[derive(Clone, Debug, Default)]
pub struct IndexedPart {
    pub path: String,
    /// Empty if its file cannot be read.
    pub kind: &'static str,
    pub start: Option<SymbolId>,
    /// The section that is its status page.
    pub status: Option<SymbolId>,
    /// Each with the moods that the part uses.
    pub speakers: Vec<Speaker>,
}

#[derive(Debug)]
pub struct SheetCells {
    pub file: FileId,
    pub separator: char,
    /// The headings and then the cards, each with its line. A column that is not read is empty.
    pub rows: Vec<(u32, Vec<String>)>,
}

#[derive(Debug, Default)]
pub struct Index {
    pub symbols: Vec<Symbol>,
    pub mentions: Vec<Mention>,
    pub links: Vec<Link>,
    /// The last is being compiled.
    pub parts: Vec<IndexedPart>,
    /// Each text in a file of data that is written with escapes, and what it stands for. Spans within one count in the latter.
    pub escaped: Vec<(Span, String)>,
    /// The keys in files of data that mean nothing, and the cells of each sheet that do. An export leaves the rest out.
    pub unread_keys: Vec<Span>,
    /// The lines of a story's text that play can never come to. An export leaves their words out.
    pub unshown_lines: Vec<Span>,
    pub sheets: Vec<SheetCells>,
    /// Each meter or enemy that has no `icon`: where its name is, and the icon that was guessed from that.
    pub guessed_icons: Vec<(Span, String)>,
    /// These four are as the game has them, or would have if it had no mistakes.
    pub title: String,
    pub style: Option<String>,
    pub media: Vec<String>,
    pub icons: Vec<Icon>,
    pub sources: Sources,
    by_name: FxHashMap<(Noun, PartId, String), SymbolId>,
    by_definition: FxHashMap<Span, SymbolId>,
}

impl Index {
    fn part(&self) -> PartId {
        PartId(self.parts.len().saturating_sub(1) as u32)
    }

    fn key(&self, noun: Noun, name: &str) -> (Noun, PartId, String) {
        (noun, if noun.is_shared() { PartId(0) } else { self.part() }, noun.key(name))
    }

    /// Says what the part being compiled is, and where play starts in it.
    pub fn start(&mut self, kind: &'static str, start: Option<SymbolId>) {
        if let Some(part) = self.parts.last_mut() {
            (part.kind, part.start) = (kind, start);
        }
    }

    fn add(&mut self, noun: Noun, name: &str) -> SymbolId {
        let (name, part, detail) = (name.to_owned(), self.part(), String::new());
        self.symbols.push(Symbol {
            noun,
            name,
            part,
            defined: None,
            detail,
            scope: None,
            rename_blocker: None,
            is_ending: false,
        });
        self.symbols.len() - 1
    }

    /// The one of this name, which is made if it is new.
    pub fn named(&mut self, noun: Noun, name: &str) -> SymbolId {
        let key = self.key(noun, name);
        self.by_name.get(&key).copied().unwrap_or_else(|| {
            let symbol = self.add(noun, name);
            self.by_name.insert(key, symbol);
            symbol
        })
    }

    pub fn find(&self, noun: Noun, name: &str) -> Option<SymbolId> {
        self.by_name.get(&self.key(noun, name)).copied()
    }

    /// Lets [`Index::find`] find it by another name.
    pub fn alias(&mut self, symbol: SymbolId, name: &str) {
        self.by_name.insert(self.key(self.symbols[symbol].noun, name), symbol);
    }

    /// For things that may share a name, and so are known by where they are defined.
    pub fn defined_at(&mut self, noun: Noun, name: &str, span: Span) -> SymbolId {
        self.by_definition.get(&span).copied().unwrap_or_else(|| {
            let symbol = self.add(noun, name);
            self.by_definition.insert(span, symbol);
            self.mention(symbol, span, Role::Defines);
            symbol
        })
    }

    pub fn mention(&mut self, symbol: SymbolId, span: Span, role: Role) {
        if role == Role::Defines {
            self.symbols[symbol].defined.get_or_insert(span);
        }
        self.mentions.push(Mention { symbol, span, role });
    }

    /// What a definition mentions is met again at each of its uses.
    pub(crate) fn drop_repeated_mentions(&mut self) {
        let mut seen = FxHashSet::default();
        self.mentions.retain(|mention| seen.insert((mention.symbol, mention.span, mention.role as u8)));
    }

    pub fn define(&mut self, noun: Noun, name: &str, span: Span) -> SymbolId {
        let symbol = self.named(noun, name);
        if self.symbols[symbol].defined.is_none() {
            name.clone_into(&mut self.symbols[symbol].name);
        }
        self.mention(symbol, span, Role::Defines);
        symbol
    }

    pub fn refer(&mut self, noun: Noun, name: &str, span: Span) {
        let symbol = self.named(noun, name);
        self.mention(symbol, span, Role::Uses);
    }

    /// The place that describes an award is the one that defines it.
    pub fn award(&mut self, name: &str, description: &str, span: Span) {
        let symbol = self.named(Noun::Award, name);
        if description.is_empty() {
            return self.mention(symbol, span, Role::Sets);
        }
        description.clone_into(&mut self.symbols[symbol].detail);
        self.mention(symbol, span, Role::Defines);
    }

    pub fn checkpoint(&mut self, name: &str, span: Span) {
        let symbol = self.named(Noun::Checkpoint, name);
        self.symbols[symbol].rename_blocker = Some("players' saves hold it by this name");
        self.mention(symbol, span, Role::Sets);
    }

    pub fn link(&mut self, from: SymbolId, to: Destination, kind: LinkKind, words: &str) {
        self.links.push(Link { from, to, kind, words: words.to_owned() });
    }

    pub fn note_escapes(&mut self, fields: &[Field]) {
        let mut unseen: Vec<&Node> = fields.iter().map(|field| &field.value).collect();
        while let Some(Node { data, span }) = unseen.pop() {
            match data {
                Data::Text(text) if text.len() != span.range().len() => self.escaped.push((*span, text.clone())),
                Data::List(items) => unseen.extend(items),
                Data::Object(fields) => unseen.extend(fields.iter().map(|field| &field.value)),
                _ => {}
            }
        }
    }
}

/// An icon that the game would like. Only the player knows which names are built in.
#[derive(Clone, Debug)]
pub struct Icon {
    /// The path of an SVG, or a bare name.
    pub name: String,
    /// Where it was asked for, unless it is only a guess from a meter's name.
    pub named_at: Option<Span>,
}
