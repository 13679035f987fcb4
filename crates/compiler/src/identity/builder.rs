//! Takes a kind's description of its content, and gives each piece its id and fingerprints.

use std::fmt::Write;

use talefold_core::name::ellipsize;
use talefold_core::{PartId, Span, VarId, fingerprint};

use super::similarity::{DIGEST, excerpt, plain, prose_excerpt, push_plain, uses_excerpt};
use super::{
    Class, EFFECT, KEYS, LABELLED, LINE, LookupKey, Piece, Pieces, REMEMBERED, VARIABLE, hash_text, mix, shorten,
};
use crate::Variables;
use crate::save_compat::Renames;

/// In characters.
const LONGEST_TITLE: usize = 60;

/// One element of what a piece does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A constant, as bits.
    Number(u64),
    /// An operator, a keyword, or the name of a function.
    Text(&'a str),
    /// The name of a place. It is no part of a piece's shape.
    Name(&'a str),
    Variable(VarId),
}

/// A piece that is still being described.
struct OpenPiece {
    at: u32,
    logic: u64,
    shape: u64,
    variables: Vec<VarId>,
    /// The words of the nearest piece that a player knows by them. Lines are reworded too often to count.
    context_words: u32,
}

/// Describes one part after another, and last the variables, which are known by how the parts use them.
pub struct PieceBuilder<'a> {
    variables: &'a Variables,
    paths: &'a [&'a str],
    renames: &'a Renames,
    pieces: Pieces,
    open: Vec<OpenPiece>,
    /// For each variable, where it is used and the shape of each use.
    uses: Vec<Vec<(u32, u32)>>,
}

impl<'a> PieceBuilder<'a> {
    /// `paths` has that of each part.
    pub fn new(variables: &'a Variables, paths: &'a [&'a str], renames: &'a Renames) -> Self {
        let uses = vec![Vec::new(); variables.list.len()];
        PieceBuilder { variables, paths, renames, pieces: Pieces::default(), open: Vec::new(), uses }
    }

    pub fn variable_name(&self, variable: VarId) -> &'a str {
        &self.variables.list[variable.index()].name
    }

    pub fn path(&self, part: PartId) -> &'a str {
        self.paths[part.index()]
    }

    pub fn renames(&self) -> &'a Renames {
        self.renames
    }

    /// Has saves of this part record only the outermost pieces that they need. All of those must have labels.
    pub fn make_sparse(&mut self) {
        self.pieces.is_sparse = true;
    }

    /// Begins a piece inside the one that is open, with the words that a player knows it by.
    pub fn open(&mut self, class: Class, index: u64, span: Option<Span>, words: &str) {
        let (at, start) = (self.pieces.all.len() as u32, self.pieces.text.len());
        push_plain(&mut self.pieces.text, words);
        let end = self.pieces.text.len();
        let parent = self.open.last().map(|parent| parent.at);
        let (flags, class) = (class.flags, class.name.into());
        let mut piece = Piece { class, index, span, flags, parent, prose_text: end..end, ..Piece::default() };
        piece.set_words(words, &self.pieces.text[start..]);
        let outer = self.open.last().map_or(0, |parent| parent.context_words);
        let context_words = if piece.words == 0 || piece.class == LINE.name { outer } else { piece.words };
        self.pieces.all.push(piece);
        self.open.push(OpenPiece { at, logic: 0, shape: 0, variables: Vec::new(), context_words });
    }

    /// Gives the open piece words that no player reads, such as the name of what it sets or goes to.
    pub fn set_name(&mut self, name: &str) {
        self.piece().set_words(name, &plain(name));
    }

    /// What a message calls the open piece, if not by its words.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.piece().title);
    }

    /// The author's own name for the open piece. It becomes the id, and outweighs all else in a matching.
    pub fn label(&mut self, label: &str) {
        let at = self.top().at;
        let class = self.piece().class.clone();
        if self.pieces.add_key(LookupKey::Id(label).key(&class), at) == 1 {
            self.pieces.add_key(LookupKey::Name(label).key(&class), at);
            self.set_flags(LABELLED);
            label.clone_into(&mut self.piece().id);
        }
    }

    /// A label that the open piece used to have, and that no other has now.
    pub fn former_label(&mut self, label: &str) {
        self.former_id(label);
        let words = self.piece().words;
        self.pieces.renamed_words.push((hash_text(&plain(label)), words));
    }

    /// An id that the open piece may have had, with the same words.
    pub fn former_id(&mut self, id: &str) {
        let (key, at) = (LookupKey::Name(id).key(&self.piece().class), self.top().at);
        self.pieces.add_key(key, at);
    }

    /// Says that the kind lets a player carry on from the open piece, if a place of this class and label is gone.
    pub fn stand_in_for(&mut self, class: Class, label: &str) {
        let at = self.top().at;
        self.pieces.add_key(LookupKey::StandIn(label).key(class.name), at);
    }

    pub fn set_flags(&mut self, flags: u8) {
        self.piece().flags |= flags;
    }

    /// Adds to what the open piece does.
    pub fn logic(&mut self, token: Token) {
        let text = |text: &str| fingerprint([text.as_bytes()]);
        let (logic, shape) = match token {
            Token::Number(number) => (number, Some(number)),
            Token::Text(symbol) => (text(symbol), Some(text(symbol))),
            Token::Name(name) => (text(&plain(name)), None),
            Token::Variable(variable) => {
                self.top().variables.push(variable);
                (text(&plain(self.variable_name(variable))), Some(u64::MAX))
            }
        };
        let open = self.top();
        open.logic = mix(open.logic, logic);
        open.shape = shape.map_or(open.shape, |shape| mix(open.shape, shape));
    }

    /// Notes that the open piece's text shows a variable, which is no part of what the piece does.
    pub fn shows(&mut self, variable: VarId) {
        self.top().variables.push(variable);
    }

    /// Notes that the open line has no `{…}`.
    pub fn mark_fixed(&mut self) {
        let (words, at) = (self.piece().words, self.top().at);
        self.pieces.add_key(words.into(), at);
    }

    /// A whole line with no `{…}`.
    pub fn fixed_line(&mut self, span: Option<Span>, text: &str) {
        self.open(LINE, 0, span, text);
        self.mark_fixed();
        self.close();
    }

    /// For a piece that holds no text, but is known by what it goes with: a stage by its cards, say.
    pub fn add_context<'text>(&mut self, texts: impl IntoIterator<Item = &'text str>) {
        self.add_context_hashes(texts.into_iter().map(|text| hash_text(&plain(text))).collect());
    }

    fn add_context_hashes(&mut self, mut hashes: Vec<u32>) {
        talefold_core::heap_sort(&mut hashes);
        hashes.dedup();
        hashes.into_iter().for_each(|hash| _ = write!(self.pieces.text, "{:0DIGEST$x}", hash >> (32 - 4 * DIGEST)));
    }

    pub fn close(&mut self) {
        let Some(OpenPiece { at, logic, shape, variables, context_words }) = self.open.pop() else { return };
        let (end, Pieces { all, text, .. }) = (self.pieces.all.len() as u32, &mut self.pieces);
        let piece = &mut all[at as usize];
        piece.prose_text.end = text.len();
        let prose = &text[piece.prose_text.clone()];
        (piece.prose, piece.prose_excerpt) =
            (hash_text(prose), if piece.class == VARIABLE.name { uses_excerpt(prose) } else { prose_excerpt(prose) });
        (piece.end, piece.logic, piece.shape) = (end, shorten(logic), shorten(shape));
        // What only shows text adds nothing to the logic round it, so that prose can be added freely.
        if let Some(parent) = self.open.last_mut().filter(|_| piece.has(EFFECT)) {
            parent.logic = mix(parent.logic, logic);
            parent.shape = if shape == 0 { parent.shape } else { mix(parent.shape, shape) };
            all[parent.at as usize].flags |= EFFECT;
        }
        for variable in variables {
            self.uses[variable.index()].push((shorten(mix(context_words.into(), shape)), shorten(shape)));
        }
    }

    /// The pieces that have been described since this was last called.
    pub fn finish_part(&mut self) -> Pieces {
        let mut pieces = std::mem::take(&mut self.pieces);
        for rename in self.renames.0.iter() {
            // A card may be named with its stages after it.
            let words = |name: &str| hash_text(&plain(name.split(" @").next().unwrap_or(name)));
            pieces.renamed_words.push((words(&rename.old_key), words(&rename.new)));
        }
        pieces.remembered = pieces.children(None).filter(|at| pieces.at(*at).has(REMEMBERED)).collect();
        pieces.give_ids();
        pieces
    }

    pub fn finish_variables(mut self) -> Pieces {
        for (index, (variable, uses)) in (0..).zip(self.variables.list.iter().zip(std::mem::take(&mut self.uses))) {
            self.open(VARIABLE, index, Some(variable.mentioned), &variable.name);
            self.label(&variable.name);
            // A sum, because the order of its uses does not matter.
            self.logic(Token::Number(uses.iter().map(|(_, shape)| u64::from(*shape)).sum()));
            self.logic(Token::Number(variable.blank.type_of() as u64));
            // One line may show many variables, so to be shown tells little.
            let is_only_shown = uses.iter().all(|(_, shape)| *shape == 0);
            let significant = uses.into_iter().filter(|(_, shape)| is_only_shown || *shape != 0);
            self.add_context_hashes(significant.map(|(place, _)| place).collect());
            self.close();
        }
        self.finish_part()
    }

    fn top(&mut self) -> &mut OpenPiece {
        self.open.last_mut().expect("a kind opens a piece before it describes it")
    }

    fn piece(&mut self) -> &mut Piece {
        let at = self.top().at;
        &mut self.pieces.all[at as usize]
    }
}

impl Piece {
    fn set_words(&mut self, written: &str, plain: &str) {
        self.words = hash_text(plain);
        if self.class != LINE.name {
            (self.title, self.excerpt) = (ellipsize(written, LONGEST_TITLE), excerpt(plain));
        }
    }
}

impl Pieces {
    /// An id comes from a piece's words and from the outermost piece that it is in. Pieces with the same words there
    /// are told apart by what they are in, say and do; and only if all of that is the same, by their order.
    fn give_ids(&mut self) {
        let mut names: Vec<u64> = Vec::with_capacity(self.all.len());
        for at in 0..self.all.len() as u32 {
            let piece = self.at(at);
            let outermost = self.self_and_ancestors(at).skip(1).last().map_or(0, |outermost| names[outermost as usize]);
            let own_hash =
                if piece.has(LABELLED) { LookupKey::Id(&piece.id).key("") } else { piece.hash(&[piece.words]) };
            let (index, keys) =
                (LookupKey::Index(piece.index).key(&piece.class), [0, 1, 2, 3].map(|which| piece.key(which)));
            let index = (piece.class != LINE.name).then_some(index);
            names.push(mix(outermost, own_hash));
            keys.into_iter().chain([index, names.last().copied()]).flatten().for_each(|key| _ = self.add_key(key, at));
        }
        for (at, mut name) in (0..).zip(names) {
            let piece = self.at(at);
            let count = |key: u64| self.lookup.get(&key).map_or(0, |(_, count)| *count);
            let key_counts: [u32; KEYS] = std::array::from_fn(|which| piece.key(which).map_or(0, count));
            if count(name) > 1 {
                let parent = piece.parent.map_or(0, |parent| self.at(parent).words);
                name = mix(name, piece.hash(&[parent, piece.prose, piece.logic]));
                name = mix(name, self.add_key(name, at).into());
            }
            self.all[at as usize].key_counts = key_counts;
            while !self.at(at).has(LABELLED) {
                let id = format!("#{:08x}", name >> 32);
                if self.add_key(LookupKey::Id(&id).key(&self.at(at).class), at) == 1 {
                    self.all[at as usize].id = id;
                    break;
                }
                name = mix(name, 0);
            }
        }
    }
}
