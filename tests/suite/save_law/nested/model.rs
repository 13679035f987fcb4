//! Random stories in the nested style, whose pieces carry hidden true identities, and the text that an author would write.

use talefold_core::{Chance, Rng};
use talefold_engine::{Game, MemoryFiles};

use crate::save_law::model::{Id, pick, words};

/// The last is a list. The one before it is asked for.
pub(super) const VARIABLES: [&str; 4] = ["gold", "fame", "age", "bag"];
pub(super) const ASKED: usize = 2;
pub(super) const BAG: usize = 3;
const DEEPEST: usize = 3;

/// It holds if the variable is below the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Check(pub(super) usize, pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// A section that goes on to another, or to the label that the other has become.
    Scene {
        next: Id,
    },
    Called,
    /// Of those that can be drawn, the one of the highest priority is.
    Storylet {
        is_once: bool,
        priority: u32,
    },
    Line,
    Varying {
        cycles: bool,
    },
    /// A line that shows the visits to a section or a label.
    Count(Id),
    Link(Id),
    /// What is left of a section that has been folded into another.
    Label,
    Pay {
        variable: usize,
        amount: u32,
    },
    Call(Id),
    Draw,
    Ask,
    /// An `~ if` and perhaps its `~ else`. With one statement in it and no words, it is written as `~ [check] statement`.
    If(Check),
    Arm,
    /// Its words lead in to its options. With no options, it is the end of a section that offers only links.
    List,
    Option {
        is_once: bool,
        lock: Option<Check>,
        jump: Option<Id>,
    },
    Fallback,
    Offer,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub(super) id: Id,
    pub(super) role: Role,
    /// A section's are its name.
    pub(super) words: String,
    /// The words by which a storylet is offered.
    pub(super) title: String,
    pub(super) is_labelled: bool,
    /// It keeps the story from looping for ever, so no edit touches it.
    pub(super) is_fixed: bool,
    pub(super) children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) struct Story {
    pub(super) sections: Vec<Node>,
    /// New names of sections with their old ones.
    pub(super) was: Vec<(String, String)>,
    /// Whether what is written next may have the words of something else, as authors' options and statements do.
    pub(super) repeats_itself: bool,
    next_id: Id,
}

impl Node {
    pub(super) fn all(&self) -> Vec<&Node> {
        [self].into_iter().chain(self.children.iter().flat_map(Node::all)).collect()
    }

    pub(super) fn is_section(&self) -> bool {
        matches!(self.role, Role::Scene { .. } | Role::Called | Role::Storylet { .. })
    }

    pub(super) fn is_entry(&self) -> bool {
        matches!(self.role, Role::Option { .. } | Role::Fallback | Role::Offer)
    }

    /// Whether steps can be put in it.
    pub(super) fn is_block(&self) -> bool {
        self.is_section() || matches!(self.role, Role::Option { .. } | Role::Fallback | Role::Arm)
    }

    /// Whether a player must meet it neither twice nor never.
    pub(super) fn has_effect(&self) -> bool {
        matches!(self.role, Role::Pay { .. } | Role::Call(_) | Role::Draw | Role::Ask | Role::Offer)
    }

    pub(super) fn ends_with_links(&self) -> bool {
        self.children.last().is_some_and(|last| last.role == Role::List && last.is_fixed && last.children.is_empty())
    }

    /// What a varying line says on its turn.
    pub(super) fn part(&self, turn: u32) -> String {
        format!("{} {turn}", self.words)
    }
}

impl Story {
    pub(crate) fn random(dice: &mut Rng) -> Story {
        std::iter::repeat_with(|| Story::draft(dice)).find(Story::has_unique_names).unwrap()
    }

    fn draft(dice: &mut Rng) -> Story {
        let mut story = Story { sections: Vec::new(), was: Vec::new(), repeats_itself: true, next_id: 0 };
        for role in [2, 3, 1].map(|next| Role::Scene { next }).into_iter().chain([Role::Called]) {
            let section = story.node(role, words(1, dice));
            story.sections.push(section);
        }
        for at in 0..story.sections.len() {
            let (is_scene, mut steps) = (at < 3, Vec::new());
            steps.extend((0..1 + dice.below(4)).map(|_| story.step(is_scene, 0, dice)));
            let last = match dice.below(5) {
                _ if !is_scene => Vec::new(),
                0 => vec![
                    story.node(Role::Link(at as Id % 3 + 1), words(2, dice)),
                    story.node(Role::List, String::new()),
                ],
                _ => {
                    let mut list = story.list(true, 0, dice);
                    let wait = story.node(Role::Option { is_once: false, lock: None, jump: None }, "Wait".into());
                    list.children.push(Node { is_fixed: true, ..wait });
                    vec![list]
                }
            };
            steps.extend(last.into_iter().map(|node| Node { is_fixed: true, ..node }));
            story.sections[at].children = steps;
        }
        for _ in 0..3 {
            let storylet = story.storylet(dice);
            story.sections.push(storylet);
        }
        let counted = story.nodes().into_iter().filter(|node| node.is_labelled || node.is_section());
        let counted: Vec<Id> = counted.map(|node| node.id).collect();
        for at in 0..3 {
            let count = story.node(Role::Count(*pick(&counted, dice)), words(2, dice));
            story.sections[at].children.insert(0, count);
        }
        story
    }

    pub(super) fn node(&mut self, role: Role, words: String) -> Node {
        self.next_id += 1;
        let (title, is_labelled, is_fixed, children) = Default::default();
        Node { id: self.next_id, role, words, title, is_labelled, is_fixed, children }
    }

    pub(super) fn storylet(&mut self, dice: &mut Rng) -> Node {
        let role = Role::Storylet { is_once: dice.below(3) > 0, priority: dice.below(100) * 1000 + self.next_id };
        let children = (0..1 + dice.below(3)).map(|_| self.step(false, 1, dice)).collect();
        Node { title: words(2, dice), children, ..self.node(role, words(1, dice)) }
    }

    pub(super) fn line(&mut self, dice: &mut Rng) -> Node {
        let role = if dice.below(3) == 0 { Role::Varying { cycles: dice.below(2) == 0 } } else { Role::Line };
        Node { is_labelled: dice.below(3) == 0, ..self.node(role, words(3, dice)) }
    }

    pub(super) fn check(dice: &mut Rng) -> Check {
        Check(dice.below(3) as usize, 1 + dice.below(600))
    }

    fn pay(&mut self, dice: &mut Rng) -> Node {
        let role = match dice.below(4) {
            0 if self.repeats_itself => Role::Pay { variable: 0, amount: 1 },
            _ => Role::Pay { variable: *pick(&[0, 1, BAG], dice), amount: 2 + self.next_id },
        };
        self.node(role, String::new())
    }

    /// Only a scene calls, draws or jumps, so that nothing calls itself.
    pub(super) fn step(&mut self, is_scene: bool, depth: usize, dice: &mut Rng) -> Node {
        match dice.below(20) {
            0 if is_scene => self.node(Role::Call(4), String::new()),
            1 if is_scene => self.node(Role::Draw, String::new()),
            2 if is_scene => self.node(Role::Link(1 + dice.below(3)), words(2, dice)),
            3 => self.node(Role::Ask, words(3, dice)),
            4 => {
                let pay = self.pay(dice);
                self.under_a_check(pay, dice)
            }
            5..7 if depth < DEEPEST => {
                let arm = |_| {
                    let children = (0..1 + dice.below(2)).map(|_| self.step(is_scene, depth + 1, dice)).collect();
                    Node { children, ..self.node(Role::Arm, words(3, dice)) }
                };
                let children = (0..1 + depth as u32 % 2).map(arm).collect();
                Node { children, ..self.node(Role::If(Story::check(dice)), String::new()) }
            }
            7..12 if depth < DEEPEST => self.list(is_scene, depth, dice),
            12..16 => self.pay(dice),
            _ => self.line(dice),
        }
    }

    pub(super) fn under_a_check(&mut self, step: Node, dice: &mut Rng) -> Node {
        let is_short = matches!(step.role, Role::Pay { .. }) && dice.below(3) > 0;
        let arm = Node { children: vec![step], ..self.node(Role::Arm, words(if is_short { 0 } else { 3 }, dice)) };
        Node { children: vec![arm], ..self.node(Role::If(Story::check(dice)), String::new()) }
    }

    fn list(&mut self, is_scene: bool, depth: usize, dice: &mut Rng) -> Node {
        let mut children: Vec<Node> = (0..1 + dice.below(2)).map(|_| self.option(is_scene, depth, dice)).collect();
        let mut last = self.option(is_scene, depth, dice);
        last.role = Role::Option { is_once: false, lock: None, jump: None };
        if dice.below(4) == 0 {
            (last.role, last.words, last.is_labelled) = (Role::Fallback, String::new(), false);
        }
        children.push(last);
        children.extend((is_scene && dice.below(8) == 0).then(|| self.node(Role::Offer, String::new())));
        Node { children, ..self.node(Role::List, words(3, dice)) }
    }

    pub(super) fn option(&mut self, is_scene: bool, depth: usize, dice: &mut Rng) -> Node {
        let (is_once, jump) = (dice.below(2) == 0, (is_scene && dice.below(8) == 0).then(|| 1 + dice.below(3)));
        let role = Role::Option { is_once, lock: (!is_once && dice.below(4) == 0).then(|| Story::check(dice)), jump };
        let words = if self.repeats_itself && dice.below(8) == 0 { "Go on".into() } else { words(2, dice) };
        let children = (0..dice.below(4)).map(|_| self.step(is_scene, depth + 1, dice)).collect();
        Node { children, is_labelled: dice.below(4) == 0, ..self.node(role, words) }
    }

    pub(super) fn nodes(&self) -> Vec<&Node> {
        self.sections.iter().flat_map(Node::all).collect()
    }

    /// The node, and before it those that it is inside.
    pub(super) fn path(&self, id: Id) -> Option<Vec<&Node>> {
        fn within(node: &Node, id: Id) -> Option<Vec<&Node>> {
            let mut path =
                if node.id == id { Vec::new() } else { node.children.iter().find_map(|child| within(child, id))? };
            path.insert(0, node);
            Some(path)
        }
        self.sections.iter().find_map(|section| within(section, id))
    }

    pub(super) fn find(&self, id: Id) -> Option<&Node> {
        self.path(id)?.pop()
    }

    pub(super) fn parent(&self, id: Id) -> Option<&Node> {
        self.path(id)?.into_iter().nth_back(1)
    }

    pub(super) fn change(&mut self, id: Id, change: impl FnOnce(&mut Node)) {
        fn within(nodes: &mut [Node], id: Id) -> Option<&mut Node> {
            nodes.iter_mut().find_map(|node| if node.id == id { Some(node) } else { within(&mut node.children, id) })
        }
        change(within(&mut self.sections, id).unwrap());
    }

    pub(super) fn storylets(&self) -> impl Iterator<Item = &Node> {
        self.sections.iter().filter(|section| matches!(section.role, Role::Storylet { .. }))
    }

    /// Whether it compiles, with every line within reach.
    pub(super) fn is_sound(&self) -> bool {
        let rejoins = |entry: &Node| !matches!(entry.role, Role::Option { jump: Some(_), .. });
        let is_sound = |node: &&Node| match node.role {
            Role::List => node.is_fixed || node.children.iter().any(rejoins),
            Role::Arm => !node.words.is_empty() || !node.children.is_empty(),
            Role::Count(place) => self.find(place).is_some(),
            _ => true,
        };
        self.nodes().iter().all(is_sound) && self.has_unique_names() && self.storylets().next().is_some()
    }

    fn has_unique_names(&self) -> bool {
        let named = Vec::from_iter(self.nodes().into_iter().filter(|own| own.is_section() || own.role == Role::Label));
        named.iter().all(|node| named.iter().filter(|own| own.words == node.words).count() == 1)
    }

    pub(crate) fn files(&self) -> Vec<(String, String)> {
        let mut settings = "id = 'law'\n[vars]\ngold = 0\nfame = 0\nage = 0\nbag = []\n[was]\n".to_owned();
        self.was.iter().for_each(|(new, old)| settings += &format!("{new} = '{old}'\n"));
        let mut text = "~ speaker Mira\n".to_owned();
        self.sections.iter().for_each(|section| self.write(section, 0, &mut text));
        vec![("main.story".to_owned(), text), ("talefold.toml".to_owned(), settings)]
    }

    pub(super) fn game(&self) -> Game {
        Game::load(&MemoryFiles::from_iter(self.files()), "")
            .unwrap_or_else(|error| panic!("{error}\n{}", self.listing()))
    }

    pub(super) fn listing(&self) -> String {
        format!("{}{:?}\n", self.files()[0].1, self.was)
    }

    /// What a jump or `visits` calls it.
    fn name(&self, id: Id) -> String {
        let node = self.find(id).unwrap();
        if node.is_labelled { format!("at{id}") } else { node.words.clone() }
    }

    fn write(&self, node: &Node, depth: usize, out: &mut String) {
        let line = |text: &str, depth: usize, out: &mut String| *out += &format!("{}{text}\n", "  ".repeat(depth));
        let inside = |depth: usize, out: &mut String| node.children.iter().for_each(|own| self.write(own, depth, out));
        let check = |Check(variable, limit)| format!("{} < {limit}", VARIABLES[variable]);
        let words = &node.words;
        let label = if node.is_labelled { format!(" {{#{}}}", self.name(node.id)) } else { String::new() };
        let text = match node.role {
            Role::Scene { .. } | Role::Called | Role::Storylet { .. } => return self.write_section(node, out),
            Role::Line => {
                // By its id, so that an edit to its words leaves this alone.
                let staged =
                    ["~ pause", "~ award \"Won {}\"", "~ checkpoint \"Chapter {}\""].get(node.id as usize % 12);
                staged.inspect(|staged| line(&staged.replace("{}", &(node.id % 36).to_string()), depth, out));
                format!("{}{words}.{label}", if node.id.is_multiple_of(5) { "Mira: " } else { "" })
            }
            Role::Varying { cycles } => {
                let parts = [0, 1, 2].map(|turn| node.part(turn)).join("|");
                format!("{{~{}: {parts}}}.{label}", if cycles { "cycle" } else { "then" })
            }
            Role::Count(place) => format!("{words} {{visits(\"{}\")}}.", self.name(place)),
            Role::Link(to) => format!("See {{> {words} !{}!}}.", self.name(to)),
            Role::Label => format!("{{#{words}}}"),
            Role::Pay { variable: BAG, amount } => format!("~ bag += \"{amount}\""),
            Role::Pay { variable, amount } => format!("~ {} += {amount}", VARIABLES[variable]),
            Role::Call(section) => format!("~ call {}", self.name(section)),
            Role::Draw => "~ draw town".into(),
            Role::Offer => "~ offer town".into(),
            Role::Ask => format!("~ ask {} \"{words}\"", VARIABLES[ASKED]),
            Role::If(test) => {
                if let [Node { words, children, .. }] = &node.children[..]
                    && let ("", [pay @ Node { role: Role::Pay { .. }, .. }]) = (&**words, &children[..])
                {
                    let mut statement = String::new();
                    self.write(pay, 0, &mut statement);
                    return line(&format!("~ [{}] {}", check(test), statement[2..].trim_end()), depth, out);
                }
                for (arm, head) in node.children.iter().zip([format!("~ if [{}]", check(test)), "~ else".into()]) {
                    line(&head, depth, out);
                    self.write(arm, depth + 1, out);
                }
                return;
            }
            Role::Arm | Role::List => {
                (!words.is_empty()).then(|| line(&format!("{words}."), depth, out));
                return inside(depth, out);
            }
            Role::Option { is_once: true, .. } => format!("> [once] {words}{label}"),
            Role::Option { lock: Some(lock), .. } => format!("> [{} else \"Too much\"] {words}{label}", check(lock)),
            Role::Option { .. } => format!("> {words}{label}"),
            Role::Fallback => "> [else]".into(),
        };
        line(&text, depth, out);
        inside(depth + 1, out);
        if let Role::Option { jump: Some(to), .. } = node.role {
            line(&format!("!{}!", self.name(to)), depth + 1, out);
        }
    }

    fn write_section(&self, section: &Node, out: &mut String) {
        let is_choice = section.all().iter().any(|own| own.role == Role::List);
        *out += &if is_choice { format!("|{}|\n", section.words) } else { format!("<{}>\n", section.words) };
        if let Role::Storylet { is_once, priority } = section.role {
            let check = if is_once { " [once]" } else { "" };
            *out += &format!("~ storylet town \"{}\"{check}\n~ priority {priority}\n", section.title);
        }
        section.children.iter().for_each(|own| self.write(own, 0, out));
        match section.role {
            _ if section.ends_with_links() => {}
            // The line keeps the jump from being read as the last option's.
            Role::Scene { next } => *out += &format!("Time passes.\n!{}!\n", self.name(next)),
            _ => *out += "That is all.\n!RETURN!\n",
        }
    }
}
