//! What a save keeps of each piece, in order to find it again after an edit.
//!
//! A record is one string, so that a save which needs no matching is quick to read. Its fields have a space between them:
//! depth, class, flags, the four fingerprints, the four counts, excerpt, prose excerpt, and last the id, which
//! may hold spaces.

use rustc_hash::FxHashSet;
use talefold_core::json::Json;

use super::{KEYS, LINE, LookupKey, Piece, Pieces};

/// Deeper than any kind's files may be nested.
const DEEPEST: usize = 1000;

impl Pieces {
    /// A piece's record, as a JSON string.
    fn record(&self, at: u32) -> &str {
        let piece = self.at(at);
        piece.record.get_or_init(|| {
            let Piece { class, flags, words, prose, logic, shape, excerpt, prose_excerpt, id, .. } = piece;
            let (depth, [a, b, c, d]) = (self.self_and_ancestors(at).count() - 1, piece.key_counts);
            let numbers = format!("{flags:x} {words:x} {prose:x} {logic:x} {shape:x} {a:x} {b:x} {c:x} {d:x}");
            Json::from(format!("{depth} {class} {numbers} {excerpt} {prose_excerpt} {id}")).to_string()
        })
    }

    /// Writes a JSON list of records. `needed` is what [`SaveContext`](super::SaveContext) gathered.
    pub fn write_records(&self, mut needed: Vec<u32>, out: &mut String) {
        needed.extend(self.remembered.iter().copied().map(alone));
        if self.is_sparse {
            talefold_core::heap_sort(&mut needed);
        } else {
            needed = self.children(None).map(whole).collect();
        }
        needed.dedup_by_key(|request| *request / 2);
        let with_contents = |request: u32| {
            request / 2..if request == whole(request / 2) { self.at(request / 2).end } else { request / 2 + 1 }
        };
        out.push('[');
        for (count, at) in
            needed.into_iter().flat_map(with_contents).filter(|at| self.at(*at).class != LINE.name).enumerate()
        {
            out.extend([if count == 0 { "" } else { "," }, self.record(at)]);
        }
        out.push(']');
    }

    /// Whether each piece that is recorded is here, under the same id.
    pub fn has_all(&self, recorded: &Pieces) -> bool {
        let ids: FxHashSet<&str> = self.all.iter().map(|piece| piece.id.as_str()).collect();
        recorded.all.iter().all(|piece| ids.contains(piece.id.as_str()))
    }

    /// `None` if they are damaged.
    pub fn from_records(records: &Json) -> Option<Pieces> {
        let (mut pieces, mut open) = (Pieces::default(), Vec::<u32>::new());
        for (at, record) in (0..).zip(records.as_array()?) {
            let mut fields = record.as_str()?.splitn(10 + KEYS, ' ');
            let depth = fields.next()?.parse().ok().filter(|depth| *depth <= open.len().min(DEEPEST))?;
            open.truncate(depth);
            let (class, parent) = (fields.next()?.to_owned().into(), open.last().copied());
            let mut piece =
                Piece { class, parent, flags: u8::from_str_radix(fields.next()?, 16).ok()?, ..Piece::default() };
            let Piece { words, prose, logic, shape, key_counts, excerpt, prose_excerpt, id, .. } = &mut piece;
            for number in [words, prose, logic, shape].into_iter().chain(key_counts) {
                *number = u32::from_str_radix(fields.next()?, 16).ok()?;
            }
            for text in [excerpt, prose_excerpt] {
                *text = fields.next().filter(|text| text.len() <= 200)?.to_owned();
            }
            *id = fields.next()?.to_owned();
            (pieces.add_key(LookupKey::Id(&piece.id).key(&piece.class), at) == 1).then_some(())?;
            pieces.all.push(piece);
            open.push(at);
            open.iter().for_each(|open| pieces.all[*open as usize].end = at + 1);
        }
        Some(pieces)
    }
}

/// Asks for the records of an outermost piece and of all that is in it. It sorts before [`alone`], which it includes.
pub(super) fn whole(at: u32) -> u32 {
    2 * at
}

/// Asks for the record of an outermost piece, without what is in it.
pub(super) fn alone(at: u32) -> u32 {
    2 * at + 1
}
