//! The graph that the studio draws as a map: the game's places, and an edge wherever play can go from one to another.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use talefold_analysis::sim::VisitCounts;
use talefold_compiler::index::{Destination, LinkKind, Noun, SymbolId};
use talefold_core::PartId;
use ts_rs::TS;

use crate::Analysis;
use crate::position::Site;

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
pub struct StoryMap {
    places: Vec<Place>,
    edges: Vec<Edge>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
struct Place {
    /// The same from one edition to the next.
    key: String,
    name: String,
    noun: Noun,
    detail: String,
    /// The path of its part, and the name of that part's kind.
    part: String,
    kind: &'static str,
    /// Where it is written, or else first named.
    site: Option<Site>,
    is_written: bool,
    is_start: bool,
    is_ending: bool,
    /// Whether it is the game's status page, which the player opens from anywhere.
    is_status: bool,
    /// Whether it is that, or any edges lead to it from the start, whatever their checks.
    is_linked: bool,
    /// Whether it stands for a whole part, which has no places of its own.
    is_whole_part: bool,
    #[serde(skip)]
    part_id: PartId,
}

#[derive(Serialize, TS)]
#[ts(export_to = "studio.ts")]
#[serde(rename_all = "camelCase")]
struct Edge {
    from: usize,
    to: usize,
    /// Whether every jump that the edge stands for rests on a check.
    is_checked: bool,
    /// Whether play comes back after every such jump.
    comes_back: bool,
    /// Whether every such jump is to a label, and so not to the top of its section.
    is_to_label: bool,
    /// What the player chooses or types to go this way, and the labels that they come to. Each has only the first few.
    words: Vec<String>,
    labels: Vec<String>,
}

const MOST_WORDS: usize = 4;

fn add_words(all: &mut Vec<String>, words: &str) {
    if !words.is_empty() && all.len() < MOST_WORDS && all.iter().all(|known| known != words) {
        all.push(words.to_owned());
    }
}

pub(crate) fn is_whole_part(noun: Noun) -> bool {
    noun == Noun::Table
}

impl Analysis {
    pub fn story_map(&self) -> StoryMap {
        let (index, mut keys, mut first_named) = (&self.index, FxHashSet::default(), FxHashMap::default());
        index.mentions.iter().for_each(|mention| _ = first_named.entry(mention.symbol).or_insert(mention.span));
        let is_drawn = |noun: Noun| noun.is_place() || noun == Noun::Pool;
        let mut symbols: Vec<SymbolId> =
            (0..index.symbols.len()).filter(|id| is_drawn(index.symbols[*id].noun)).collect();
        symbols
            .sort_by_key(|id| (index.symbols[*id].part.0, index.symbols[*id].defined.or(first_named.get(id).copied())));
        let status = index.parts.iter().find_map(|part| part.status);
        // On the status page, `!END!` ends only the page.
        let is_only_status =
            |id| status == Some(id) && index.links.iter().all(|link| link.to != Destination::Place(id));
        let place = |id: &SymbolId| {
            let (symbol, part) = (&index.symbols[*id], index.parts.get(index.symbols[*id].part.index()));
            let (path, kind) = part.map_or(("", ""), |part| (&part.path, part.kind));
            // A pool may have a section's name.
            let mark = if symbol.noun == Noun::Pool { "\n" } else { "" };
            let key = format!("{path}\n{mark}{}", symbol.noun.key(&symbol.name));
            Place {
                key: if keys.insert(key.clone()) { key } else { format!("{key}\n{id}") },
                name: symbol.name.clone(),
                noun: symbol.noun,
                detail: symbol.detail.clone(),
                part: path.to_owned(),
                kind,
                site: symbol.defined.or(first_named.get(id).copied()).map(|span| Site::of(&index.sources, span)),
                is_written: symbol.defined.is_some(),
                is_start: index.parts.first().is_some_and(|first| first.start == Some(*id)),
                is_ending: symbol.is_ending && !is_only_status(*id),
                is_status: status == Some(*id),
                is_linked: false,
                is_whole_part: is_whole_part(symbol.noun),
                part_id: symbol.part,
            }
        };
        let mut story_map = StoryMap { places: symbols.iter().map(place).collect(), edges: self.edges(&symbols) };
        story_map.mark_linked();
        story_map
    }

    /// One edge for each pair of places that any jump joins.
    fn edges(&self, symbols: &[SymbolId]) -> Vec<Edge> {
        let (mut edges, mut known) = (Vec::<Edge>::new(), FxHashMap::default());
        let places: FxHashMap<SymbolId, usize> = symbols.iter().copied().zip(0..).collect();
        let all = &self.index.symbols;
        let sections = symbols.iter().filter(|id| all[**id].noun == Noun::Section);
        let sections: FxHashMap<_, _> = sections.map(|id| ((all[*id].part, &all[*id].name), *id)).collect();
        for link in &self.index.links {
            let (to, label) = match link.to {
                Destination::Place(id) if all[id].noun == Noun::Label => {
                    (sections.get(&(all[link.from].part, &all[id].detail)).copied(), &*all[id].name)
                }
                Destination::Place(id) => (Some(id), ""),
                Destination::Part(part) => (self.index.parts.get(part.index()).and_then(|part| part.start), ""),
            };
            let place = |symbol| places.get(&symbol).copied();
            let Some((from, to)) = place(link.from).zip(to.and_then(place)) else { continue };
            let at = *known.entry((from, to)).or_insert(edges.len());
            if at == edges.len() {
                let (words, labels) = Default::default();
                edges.push(Edge { from, to, is_checked: true, comes_back: true, is_to_label: true, words, labels });
            }
            let edge = &mut edges[at];
            edge.is_checked &= link.kind == LinkKind::Checked;
            edge.comes_back &= link.kind == LinkKind::Returns;
            edge.is_to_label &= !label.is_empty();
            add_words(&mut edge.words, &link.words);
            add_words(&mut edge.labels, label);
        }
        edges
    }
}

impl StoryMap {
    /// A depth-first search from the start and the status page.
    fn mark_linked(&mut self) {
        let mut onward = vec![Vec::new(); self.places.len()];
        self.edges.iter().for_each(|edge| onward[edge.from].push(edge.to));
        let mut ahead =
            Vec::from_iter((0..self.places.len()).filter(|at| self.places[*at].is_start || self.places[*at].is_status));
        while let Some(at) = ahead.pop() {
            if !std::mem::replace(&mut self.places[at].is_linked, true) {
                ahead.extend(&onward[at]);
            }
        }
    }

    /// How many runs passed each place, by its key. Bots never open the status page.
    pub fn visits(&self, traffic: &VisitCounts) -> Vec<(String, u64)> {
        let count = |Place { key, name, part_id, is_whole_part, .. }: &Place| {
            let place = (!is_whole_part).then_some(name.as_str());
            (key.clone(), traffic.places.get(&(*part_id, place)).copied().unwrap_or(0))
        };
        self.places
            .iter()
            .filter(|place| place.is_written && place.noun != Noun::Pool && !place.is_status)
            .map(count)
            .collect()
    }
}
