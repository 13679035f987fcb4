//! A game's variables: gathered while its parts compile, then fixed.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use talefold_core::name::{self, Suggester};
use talefold_core::{Span, TaggedValue, Type, Value, VarId, quote};

use crate::index::{Index, Noun, Role};
use crate::typing::TypeGroups;
use crate::{HAS_TOOLS, Problem, TextFlow, TypeMismatch, TypeSet};

/// Each turn that can be undone holds a copy of them all.
const MOST_VARIABLES: usize = 100_000;

/// Where a variable is read, which says what else the writer may have meant by the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadContext {
    /// The whole of `[name]` at the start of an option.
    OptionCheck,
    /// The whole of `{name}`.
    Braces,
    /// Where text in quotes would also do.
    Value,
    /// The whole of what follows `end`.
    Outcome,
    Other,
}

#[derive(Debug)]
struct Entry {
    name: String,
    mentioned: Span,
    declared: bool,
    assigned: bool,
    read: Option<ReadContext>,
    checked: bool,
    is_kept: bool,
    /// [`VariableTable::declaration_hint`], when it was first mentioned.
    declaration_hint: Option<&'static str>,
}

/// The variables met so far, while loading.
#[derive(Debug, Default)]
pub struct VariableTable {
    entries: Vec<Entry>,
    by_key: FxHashMap<String, VarId>,
    groups: TypeGroups,
    pub text_flow: TextFlow,
    /// The keys of the variables that an earlier pass found to be lists. See [`crate::Loader::second_pass`].
    pub(crate) known_lists: FxHashSet<String>,
    /// How to give a variable its first value, if the part being compiled has no `~ var`.
    pub declaration_hint: Option<&'static str>,
    /// Kept only for an index.
    mentions: Option<Vec<(VarId, Span, Role)>>,
}

impl VariableTable {
    pub(crate) fn indexing() -> VariableTable {
        VariableTable { mentions: Some(Vec::new()), ..VariableTable::default() }
    }

    /// Notes where a variable is named, for an index alone.
    #[inline]
    pub fn record_mention(&mut self, id: VarId, span: Span, role: Role) {
        self.mentions.iter_mut().filter(|_| HAS_TOOLS).for_each(|mentions| mentions.push((id, span, role)));
    }

    fn mention(&mut self, name: &str, span: Span, role: Role) -> (VarId, &mut Entry) {
        let id = *self.by_key.entry(name::key(name)).or_insert_with_key(|key| {
            let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            self.entries.push(Entry {
                name,
                mentioned: span,
                declared: false,
                assigned: false,
                read: None,
                checked: false,
                is_kept: false,
                declaration_hint: self.declaration_hint,
            });
            self.groups.add(if self.known_lists.contains(key) { TypeSet::LIST } else { TypeSet::ANY });
            VarId(self.entries.len() as u32 - 1)
        });
        self.record_mention(id, span, role);
        (id, &mut self.entries[id.index()])
    }

    /// Notes that the variable is given a first value, or is looked after by the engine.
    pub fn declare(&mut self, name: &str, span: Span) -> VarId {
        let (id, entry) = self.mention(name, span, Role::Defines);
        entry.declared = true;
        id
    }

    /// Notes that the variable outlives a restart.
    pub fn keep(&mut self, id: VarId) {
        self.entries[id.index()].is_kept = true;
    }

    pub fn is_kept(&self, id: VarId) -> bool {
        self.entries[id.index()].is_kept
    }

    pub fn assign(&mut self, name: &str, span: Span) -> VarId {
        let (id, entry) = self.mention(name, span, Role::Sets);
        entry.assigned = true;
        id
    }

    pub fn read(&mut self, name: &str, span: Span, context: ReadContext) -> VarId {
        let (id, entry) = self.mention(name, span, Role::Uses);
        entry.read.get_or_insert(context);
        id
    }

    /// Notes that the variable alone is used as a check, which makes it false if nothing else gives it a type.
    pub fn check(&mut self, id: VarId) {
        self.entries[id.index()].checked = true;
    }

    pub fn find(&self, name: &str) -> Option<VarId> {
        self.by_key.get(&name::key(name)).copied()
    }

    /// Whether some part declares a list of this name, even one that is still to be compiled on this pass.
    pub fn is_declared_as_list(&self, name: &str) -> bool {
        self.known_lists.contains(&name::key(name))
    }

    /// The name as it was first written.
    pub fn spelling(&self, name: &str) -> Option<&str> {
        self.find(name).map(|id| self.entries[id.index()].name.as_str())
    }

    pub fn name(&self, id: VarId) -> &str {
        &self.entries[id.index()].name
    }

    /// Each name, and where it was first written.
    pub(crate) fn mentioned(&self) -> impl Iterator<Item = (&str, Span)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), entry.mentioned))
    }

    pub fn is_declared(&self, id: VarId) -> bool {
        self.entries[id.index()].declared
    }

    /// The declared variable that `name` was most likely meant to be.
    pub fn nearest_declared(&self, name: &str, suggester: &Suggester) -> Option<&str> {
        let declared = self.entries.iter().filter(|entry| entry.declared).map(|entry| (&*entry.name, &*entry.name));
        suggester.nearest(name, self.entries.len(), declared)
    }

    /// The types that the variable may still have, and the use that last narrowed them.
    pub fn types(&mut self, id: VarId) -> (TypeSet, Option<Span>) {
        let group = self.groups.of(id.index());
        (group.types, group.since)
    }

    pub fn narrow(&mut self, id: VarId, to: TypeSet, span: Span) -> Result<(), TypeMismatch> {
        self.groups.narrow(id.index(), to, span)
    }

    /// Makes two variables share a type.
    pub fn join(&mut self, one: VarId, other: VarId, span: Span) -> Result<(), TypeMismatch> {
        self.groups.join(one.index(), other.index(), span)
    }

    pub(crate) fn finish(mut self, suggester: &Suggester, problems: &mut Vec<Problem>) -> Variables {
        problems.extend(self.entries.get(MOST_VARIABLES).map(|entry| {
            Problem::error("limit", entry.mentioned, "with this one the game has over 100,000 variables")
                .hint("Use fewer. `visits` and `once` need none.")
        }));
        let roots: Vec<usize> = (0..self.entries.len()).map(|index| self.groups.root(index)).collect();
        // For each group, the type that it has if its uses leave that open.
        let mut usual = vec![Type::Number; roots.len()];
        for ((id, entry), root) in (0..).zip(&self.entries).zip(&roots) {
            if self.text_flow.is_asked(VarId(id)) {
                usual[*root] = Type::Text;
            } else if entry.checked && usual[*root] == Type::Number {
                usual[*root] = Type::Bool;
            }
        }
        self.text_flow.finish(&|id| self.name(id).to_owned(), suggester, problems);
        let mut list = Vec::with_capacity(roots.len());
        for (entry, group) in self.entries.iter().zip(roots) {
            let types = self.groups.of(group).types;
            let likeliest = [usual[group], Type::Number, Type::Bool, Type::Json, Type::Text];
            let blank = likeliest.into_iter().find(|one| types.allows(*one)).unwrap_or(Type::List).blank();
            problems.extend(self.warning_for(entry, &blank, suggester));
            let is_input = !entry.declared && !entry.assigned;
            let (name, mentioned, is_kept) = (entry.name.clone(), entry.mentioned, entry.is_kept);
            list.push(Variable { name, types, group, blank, mentioned, is_input, is_kept });
        }
        Variables { list, by_key: self.by_key, mentions: self.mentions.unwrap_or_default() }
    }

    /// Warns of `~ set gold = 3` and the like, whose first word has become part of a name.
    fn keyword_in_name(&self, entry: &Entry) -> Option<Problem> {
        let (first, rest) = entry.name.split_once(' ').filter(|_| entry.assigned && !entry.declared)?;
        let is_among = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(first));
        let hint = if is_among("if elif elseif else unless while") {
            "This line checks nothing. Put the check in square brackets: `~ if [gold = 3]`.".to_owned()
        } else if first.eq_ignore_ascii_case("define") && entry.read.is_none() {
            "To define a constant, move this line to before the first section.".to_owned()
        } else if first.eq_ignore_ascii_case("keep") && entry.read.is_none() {
            "To keep a variable through restarts, move this line to before the first section, or use `[keep]` in `talefold.toml`.".to_owned()
        } else if is_among("set let temp const create declare define default global local int float bool")
            && (entry.read.is_none() || self.find(rest).is_some())
        {
            format!("To set {}, leave out {}.", quote(rest), quote(first))
        } else {
            return None;
        };
        let message = format!("this sets a new variable called {}", quote(&entry.name));
        let problem = Problem::warning("keyword-in-name", entry.mentioned, message).hint(hint);
        Some(problem.hint("If that name is meant, declare it."))
    }

    /// Warns of a variable that nothing sets, or that looks like a misspelling of another.
    fn warning_for(&self, entry: &Entry, blank: &Value, suggester: &Suggester) -> Option<Problem> {
        if !HAS_TOOLS {
            return None;
        }
        let nearest = |wanted: fn(&Entry) -> bool| {
            let others = self.entries.iter().filter(|other| other.name != entry.name && wanted(other));
            suggester.nearest(&entry.name, self.entries.len(), others.map(|other| (other.name.as_str(), &other.name)))
        };
        let name = quote(&entry.name);
        if let Some(problem) = self.keyword_in_name(entry) {
            return Some(problem);
        }
        let context = match entry.read {
            _ if entry.declared => return None,
            Some(_) if entry.assigned => return None,
            Some(context) => context,
            None => {
                let meant = nearest(|other| other.declared || other.read.is_some())?;
                let problem =
                    Problem::warning("unread-variable", entry.mentioned, format!("{name} is set but never read"));
                return Some(problem.suggest(Some(meant)));
            }
        };
        let start = match blank.type_of() {
            Type::Text => "\"\"".to_owned(),
            Type::List => "list()".to_owned(),
            _ => blank.to_string(),
        };
        let message = format!("nothing sets {name}, so it is an input that starts as {start}");
        let meant = nearest(|other| other.declared || other.assigned).or_else(|| nearest(|_| true));
        let problem = Problem::warning("input", entry.mentioned, message).suggest(meant.map(String::as_str));
        match name::key(&entry.name).as_str() {
            "yes" | "on" => return Some(problem.hint("For a switch that is on, write `true`.")),
            "no" | "off" => return Some(problem.hint("For a switch that is off, write `false`.")),
            "else" => return Some(problem.hint("An option that is taken by itself has no words after `[else]`.")),
            key if key.starts_with("if ") => return Some(problem.hint("A check needs no `if`: take that word away.")),
            key if key.split(' ').skip(1).any(|word| ["is", "eq", "neq", "gt", "gte", "lt", "lte"].contains(&word)) => {
                return Some(problem.hint("To compare, write `=`, `!=`, `<` or `>`."));
            }
            _ => {}
        }
        let problem = match context {
            ReadContext::OptionCheck => problem.hint("If the brackets are part of the option's words, write `\\[`."),
            ReadContext::Braces => problem.hint("If the braces are part of the text, write `{{` and `}}`."),
            ReadContext::Value => problem.hint("If it is meant as text, put it in quotes."),
            ReadContext::Outcome if entry.declaration_hint.is_some() => {
                return Some(problem.hint("An outcome goes in quotes."));
            }
            ReadContext::Outcome => problem.hint("An outcome goes in quotes. If this line is text, write `\\~`."),
            ReadContext::Other => problem,
        };
        if let Some(declaration_hint) = entry.declaration_hint {
            return Some(problem.hint(declaration_hint));
        }
        let declaration = quote(&format!("~ var {} = {start}", entry.name));
        Some(problem.hint(format!(
            "To give it a first value, put {declaration} before the first section, or play with `--set`."
        )))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Variable {
    /// As it was first written.
    pub name: String,
    /// More than one where its uses leave the type open, for the host to settle.
    pub types: TypeSet,
    /// Variables of one group always have the same type.
    pub group: usize,
    #[serde(with = "TaggedValue")]
    pub blank: Value,
    pub mentioned: Span,
    /// Nothing in the game gives it a value, so a host is expected to.
    pub is_input: bool,
    /// It outlives a restart.
    pub is_kept: bool,
}

/// Every variable of a game, in order of first mention.
#[derive(Debug, Serialize, Deserialize)]
pub struct Variables {
    pub list: Vec<Variable>,
    by_key: FxHashMap<String, VarId>,
    #[serde(skip)]
    mentions: Vec<(VarId, Span, Role)>,
}

impl Variables {
    pub(crate) fn add_to(&self, index: &mut Index) {
        let symbols: Vec<_> = self.list.iter().map(|variable| index.named(Noun::Variable, &variable.name)).collect();
        for (variable, symbol) in self.list.iter().zip(&symbols) {
            index.symbols[*symbol].detail = TypeSet::from(variable.blank.type_of()).to_string();
        }
        self.mentions.iter().for_each(|(id, span, role)| index.mention(symbols[id.index()], *span, *role));
    }

    pub fn find(&self, name: &str) -> Option<VarId> {
        self.by_key.get(&name::key(name)).copied()
    }

    /// Those that outlive a restart.
    pub fn kept(&self) -> impl Iterator<Item = VarId> {
        (0..).zip(&self.list).filter(|(_, variable)| variable.is_kept).map(|(index, _)| VarId(index))
    }
}
