//! Types, and the unification of them.
//!
//! An unknown has a level: how many definitions deep it was made. When a definition ends, those still deeper than it
//! belong to it alone, and become generic. A type can double in size at each step, so every walk over one is bounded.

use rustc_hash::FxHashMap;

const LARGEST: u32 = 5_000;
const DEEPEST: u32 = 500;
const GENERIC: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type(u32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Node {
    Unknown { level: u32 },
    Same(Type),
    Named(&'static str),
    List(Type),
    Board(Type),
    Pair(Type, Type),
    Function(Type, Type),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Clash {
    Differ,
    Infinite,
    TooLarge,
}

#[derive(Default)]
pub(crate) struct Types {
    nodes: Vec<Node>,
    pub(crate) level: u32,
    /// How many parts the walk under way has met.
    met: u32,
}

impl Types {
    pub(crate) fn add(&mut self, node: Node) -> Type {
        self.nodes.push(node);
        Type(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn unknown(&mut self) -> Type {
        self.add(Node::Unknown { level: self.level })
    }

    /// What fits everywhere, for something that is a mistake already.
    pub(crate) fn anything(&mut self) -> Type {
        self.add(Node::Unknown { level: GENERIC })
    }

    /// The type that this one has been found to be, and what that is.
    pub(crate) fn resolve(&mut self, start: Type) -> (Type, Node) {
        let mut found = start;
        while let Node::Same(next) = self.nodes[found.0 as usize] {
            found = next;
        }
        let mut passed = start;
        while let Node::Same(next) = &mut self.nodes[passed.0 as usize] {
            passed = std::mem::replace(next, found);
        }
        (found, self.nodes[found.0 as usize])
    }

    /// As `resolve`, as a step of a walk that starts at depth 0.
    fn visit(&mut self, part: Type, depth: u32) -> Result<(Type, Node), Clash> {
        self.met = if depth == 0 { 0 } else { self.met + 1 };
        if self.met > LARGEST || depth > DEEPEST { Err(Clash::TooLarge) } else { Ok(self.resolve(part)) }
    }

    fn each_unknown(
        &mut self,
        whole: Type,
        depth: u32,
        act: &mut dyn FnMut(Type, &mut u32) -> Result<(), Clash>,
    ) -> Result<(), Clash> {
        let (found, node) = self.visit(whole, depth)?;
        match (node, &mut self.nodes[found.0 as usize]) {
            (_, Node::Unknown { level }) => act(found, level),
            (Node::List(inner) | Node::Board(inner), _) => self.each_unknown(inner, depth + 1, act),
            (Node::Pair(one, other) | Node::Function(one, other), _) => {
                self.each_unknown(one, depth + 1, act)?;
                self.each_unknown(other, depth + 1, act)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn unify(&mut self, one: Type, other: Type, depth: u32) -> Result<(), Clash> {
        match (self.visit(one, depth)?, self.resolve(other)) {
            ((one, _), (other, _)) if one == other => Ok(()),
            ((unknown, Node::Unknown { level }), (known, _)) | ((known, _), (unknown, Node::Unknown { level })) => {
                self.each_unknown(known, depth + 1, &mut |inner, own| {
                    *own = level.min(*own);
                    if inner == unknown { Err(Clash::Infinite) } else { Ok(()) }
                })?;
                self.nodes[unknown.0 as usize] = Node::Same(known);
                Ok(())
            }
            ((_, one), (_, other)) => match (one, other) {
                (Node::Named(one), Node::Named(other)) if one == other => Ok(()),
                (Node::List(one), Node::List(other)) | (Node::Board(one), Node::Board(other)) => {
                    self.unify(one, other, depth + 1)
                }
                (Node::Pair(a, b), Node::Pair(c, d)) | (Node::Function(a, b), Node::Function(c, d)) => {
                    self.unify(a, c, depth + 1)?;
                    self.unify(b, d, depth + 1)
                }
                _ => Err(Clash::Differ),
            },
        }
    }

    pub(crate) fn generalise(&mut self, whole: Type) -> Result<(), Clash> {
        let outer = self.level;
        self.each_unknown(whole, 0, &mut |_, level| {
            *level = if *level > outer { GENERIC } else { *level };
            Ok(())
        })
    }

    /// A copy with a fresh unknown for each generic one. Parts that have none are shared.
    pub(crate) fn instance(
        &mut self,
        whole: Type,
        depth: u32,
        fresh: &mut FxHashMap<Type, Type>,
    ) -> Result<Type, Clash> {
        let (found, node) = self.visit(whole, depth)?;
        let mut copy = |part| self.instance(part, depth + 1, fresh);
        let copied = match node {
            Node::List(inner) => Node::List(copy(inner)?),
            Node::Board(inner) => Node::Board(copy(inner)?),
            Node::Pair(one, other) => Node::Pair(copy(one)?, copy(other)?),
            Node::Function(one, other) => Node::Function(copy(one)?, copy(other)?),
            Node::Unknown { level: GENERIC } => return Ok(*fresh.entry(found).or_insert_with(|| self.unknown())),
            _ => node,
        };
        Ok(if copied == node { found } else { self.add(copied) })
    }

    /// Reads a built-in's signature.
    pub(crate) fn parse(&mut self, signature: &'static str, aliases: &[(&str, &'static str)]) -> Type {
        Signature { types: self, rest: signature, aliases, letters: Vec::new() }.arrows()
    }

    /// Prints types that are to be read together, so that an unknown has one letter in all of them.
    pub(crate) fn print<const N: usize>(&mut self, wholes: [Type; N]) -> [String; N] {
        let mut letters = FxHashMap::default();
        wholes.map(|whole| {
            let mut out = String::new();
            if self.write(whole, 0, false, &mut letters, &mut out).is_err() {
                out.push('…');
            }
            out
        })
    }

    fn write(
        &mut self,
        whole: Type,
        depth: u32,
        is_tight: bool,
        letters: &mut FxHashMap<Type, usize>,
        out: &mut String,
    ) -> Result<(), Clash> {
        let (found, node) = self.visit(whole, depth)?;
        let (before, parts, between, after) = match node {
            Node::List(inner) => ("[", [Some((inner, false)), None], "", "]"),
            Node::Board(inner) => ("@:", [Some((inner, true)), None], "", ""),
            Node::Pair(one, other) => ("(", [Some((one, false)), Some((other, false))], ", ", ")"),
            Node::Function(one, other) if is_tight => ("(", [Some((one, true)), Some((other, false))], " -> ", ")"),
            Node::Function(one, other) => ("", [Some((one, true)), Some((other, false))], " -> ", ""),
            Node::Named(name) => (name, [None; 2], "", ""),
            Node::Unknown { .. } | Node::Same(_) => {
                let next = letters.len();
                let index = *letters.entry(found).or_insert(next);
                out.push(char::from(b'a' + (index % 26) as u8));
                out.extend((index >= 26).then(|| (index / 26).to_string()));
                return Ok(());
            }
        };
        for (lead, (part, is_tight)) in [before, between].into_iter().zip(parts.into_iter().flatten()) {
            out.push_str(lead);
            self.write(part, depth + 1, is_tight, letters, out)?;
        }
        out.push_str(if parts[0].is_some() { after } else { before });
        Ok(())
    }
}

/// Signatures are Talefold's own, and so are taken to be well formed.
struct Signature<'a> {
    types: &'a mut Types,
    rest: &'static str,
    aliases: &'a [(&'a str, &'static str)],
    letters: Vec<(&'static str, Type)>,
}

impl Signature<'_> {
    fn eat(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn arrows(&mut self) -> Type {
        let first = self.atom();
        if !self.eat("->") {
            return first;
        }
        let result = self.arrows();
        self.types.add(Node::Function(first, result))
    }

    fn atom(&mut self) -> Type {
        let node = if self.eat("@:") {
            Node::Board(self.atom())
        } else if self.eat("[") {
            (Node::List(self.arrows()), self.eat("]")).0
        } else if self.eat("(") {
            let first = self.arrows();
            let pair = self.eat(",").then(|| Node::Pair(first, self.arrows()));
            (pair.unwrap_or(Node::Same(first)), self.eat(")")).0
        } else {
            return self.name();
        };
        self.types.add(node)
    }

    fn name(&mut self) -> Type {
        let name;
        (name, self.rest) =
            self.rest.split_at(self.rest.find(|mark: char| !mark.is_alphabetic()).unwrap_or(self.rest.len()));
        if let Some((_, meaning)) = self.aliases.iter().find(|(alias, _)| *alias == name) {
            return self.types.parse(meaning, &[]);
        }
        if name.len() > 1 {
            return self.types.add(Node::Named(name));
        }
        self.letters.iter().find(|(letter, _)| *letter == name).map(|(_, own)| *own).unwrap_or_else(|| {
            self.letters.push((name, self.types.anything()));
            self.letters[self.letters.len() - 1].1
        })
    }
}
