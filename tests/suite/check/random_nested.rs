//! Small random stories in the nested style, with every form that a search reasons about.
//!
//! Brute force can finish them because each story uses only a few of its variables, a question is told apart by only the
//! answers that [`TEXT_ANSWERS`] and [`NUMBER_ANSWERS`] list, and a jump with no prompt before it goes down the file.
//! Each section, option and block first shows a line with its own name.

use super::random_games::Writer;

/// More than the stories can tell apart: a text that each check matches, and several that none does.
pub(super) const TEXT_ANSWERS: [&str; 8] = ["", "key", "Key", "lamp", "rope", "Rope", "x", "X"];
pub(super) const NUMBER_ANSWERS: [&str; 10] = ["", "-1", "0", "0.5", "1", "1.5", "2", "2.5", "3", "7"];

const HEADING: &str = "~ var lit = false
~ var gold = 1
~ var bag = list()
~ var chest = list('rope', 'lamp')
~ var word = 'x'
~ var kept = ''
~ var age = 1
~ define TWO = 2
~ define rich = gold >= TWO
~ define holds(thing) = has(bag, thing)
~ define same(n) = n = n
~ define unless(n, check) = if(check, 0, n)
~ define more(n, by) = min(n + by, 3)";

/// The checks, statements and pieces of text that go with some variables.
struct Theme {
    checks: &'static [&'static str],
    statements: &'static [&'static str],
    words: &'static [&'static str],
}

const FLAGS: Theme = Theme {
    checks: &["lit", "not lit", "lit", "chance(0.5)"],
    statements: &["lit = true", "lit = not lit", "lit = false"],
    words: &["{lit: a|b}", "{~then: a|b}", "{~cycle: a|b}", "{@mood {lit}}"],
};
const THEMES: [Theme; 5] = [
    Theme {
        checks: &["rich", "gold = #", "same(roll(2))", "unless(2 / gold, lit) = 1", "more(roll(2), gold) > TWO"],
        statements: &[
            "gold = more(gold, 1)",
            "gold = unless(roll(2), lit)",
            "gold = max(gold - 1, 0)",
            "gold = 3 - gold + gold - gold",
        ],
        words: &["{~plural gold: a|{2 / gold}}", "{~then: a|{2 / gold}}", "{~shuffle: a|{lit: {2 / gold}}}", "{gold}"],
    },
    Theme {
        checks: &["holds('key')", "not has(bag, 'rope')", "bag", "count(bag) > #", "count(bag) = #", "bag = chest"],
        statements: &["bag += 'key'", "bag += 'rope'", "bag -= 'key'", "bag += chest", "bag -= chest", "bag = list()"],
        words: &["{bag}", "{caps(bag)}", "{bag: {pick(bag)}}", "{holds('key'): {pick(bag - 'key')}}"],
    },
    Theme {
        checks: &["holds('rope')", "holds(pick(chest))", "pick(chest) = 'lamp'", "caps(chest) = 'Rope and lamp'"],
        statements: &["bag += pick(chest)", "chest -= 'rope'", "chest += 'rope'", "chest -= bag", "bag += 'key'"],
        words: &["{chest}", "{pick(chest)}"],
    },
    Theme {
        checks: &["word = 'key'", "caps(word) = 'Key'", "kept = 'rope'", "word = kept", "has(chest, word)", "kept"],
        statements: &["ask word 'Word?'", "ask word '{~cycle: Who|What}?'", "kept = word", "chest -= word"],
        words: &["{word}", "{caps(kept)}", "{'Sir ' + word}"],
    },
    Theme {
        checks: &["age > #", "age = #", "age <= #", "age", "age < gold", "clamp(age, 0, 2) = #"],
        statements: &["ask age 'Age?'", "ask age 'Age?'", "age = min(age, 2)", "gold = #"],
        words: &["{age}", "{age + 1}", "{~plural age: year|years}"],
    },
];

/// Something that `check` reports if play never comes to it.
pub(super) struct Item {
    /// The line that it first shows.
    pub(super) name: String,
    pub(super) line: u32,
    /// The index of the item that it is in.
    pub(super) within: Option<usize>,
}

pub(crate) struct NestedStory<'a> {
    writer: &'a mut Writer,
    theme: &'static Theme,
    lines: Vec<String>,
    pub(super) items: Vec<Item>,
    sections: usize,
    /// The section that is being written. Those past the last are asides and storylets, which return.
    section: usize,
    /// Each label so far, with its section.
    labels: Vec<(String, usize)>,
    /// For each section that a link leads to: its name, and the section that it goes on to.
    link_targets: Vec<(String, usize)>,
    played: Option<&'a str>,
    has_pool: bool,
}

impl<'a> NestedStory<'a> {
    pub(crate) fn write(writer: &'a mut Writer, played: Option<&'a str>) -> NestedStory<'a> {
        let (theme, sections, has_pool) =
            (&THEMES[writer.below(THEMES.len())], 1 + writer.below(3), writer.below(3) == 0);
        let (items, labels, link_targets) = Default::default();
        let lines = HEADING.lines().map(String::from).collect();
        let mut story =
            NestedStory { writer, theme, lines, items, sections, section: 0, labels, link_targets, played, has_pool };
        if story.is_one_in(4) {
            let expectation = story.expectation();
            story.lines.push(expectation);
        }
        for section in 0..sections {
            story.section = section;
            story.main_section();
        }
        story.section = sections;
        story.returning_sections();
        for (name, next) in std::mem::take(&mut story.link_targets) {
            story.item(0, format!("<{name}>"), name, None);
            story.lines.push(story.jump_to(next));
        }
        story
    }

    pub(crate) fn text(&self) -> String {
        self.lines.join("\n").replace('\'', "\"")
    }

    fn is_one_in(&mut self, count: usize) -> bool {
        self.writer.below(count) == 0
    }

    fn themed(&mut self, list: fn(&Theme) -> &'static [&'static str]) -> &'static str {
        let list = list(if self.is_one_in(3) { &FLAGS } else { self.theme });
        list[self.writer.below(list.len())]
    }

    fn simple_check(&mut self) -> String {
        if !self.labels.is_empty() && self.is_one_in(8) {
            let label = &self.labels[self.writer.below(self.labels.len())].0;
            return format!("visits('{label}') > {}", self.writer.below(2));
        }
        let check = self.themed(|theme| theme.checks);
        self.writer.one_of(&[check])
    }

    fn check(&mut self) -> String {
        match self.writer.below(8) {
            0 => format!("{} and {}", self.simple_check(), self.simple_check()),
            1 => format!("not ({} or {})", self.simple_check(), self.simple_check()),
            _ => self.simple_check(),
        }
    }

    fn expectation(&mut self) -> String {
        loop {
            let check = format!("{} or {}", self.simple_check(), self.simple_check());
            if !["chance", "roll", "pick"].iter().any(|random| check.contains(random)) {
                return format!("~ expect [{check}] 'Why'");
            }
        }
    }

    fn words(&mut self) -> String {
        if self.is_one_in(3) { self.themed(|theme| theme.words).to_owned() } else { String::new() }
    }

    /// For where the words are themselves in quotes.
    fn unquoted_words(&mut self) -> String {
        Some(self.words()).filter(|words| !words.contains('\'')).unwrap_or_default()
    }

    fn add(&mut self, depth: usize, line: String) {
        self.lines.push("  ".repeat(depth) + &line);
    }

    fn next_name(&self, letter: char) -> String {
        format!("{letter}{}", self.lines.len())
    }

    /// Adds an item's first line, and under it the line with its name.
    fn item(&mut self, depth: usize, head: String, name: String, within: Option<usize>) -> usize {
        self.items.push(Item { name: name.clone(), line: self.lines.len() as u32 + 1, within });
        self.add(depth, head);
        self.add(depth + usize::from(within.is_some()), name);
        self.items.len() - 1
    }

    fn jump_to(&self, section: usize) -> String {
        if section == self.sections { "!END!".to_owned() } else { format!("!S{section}!") }
    }

    /// Only after a prompt may it go back up the file.
    fn jump(&mut self, is_after_prompt: bool) -> String {
        if self.section == self.sections {
            return "!RETURN!".to_owned();
        }
        let labels = Vec::from_iter(self.labels.iter().filter(|(_, section)| *section < self.sections));
        if is_after_prompt && !labels.is_empty() && self.writer.below(2) == 0 {
            return format!("!{}!", labels[self.writer.below(labels.len())].0);
        }
        let first = if is_after_prompt { 0 } else { self.section + 1 };
        let section = first + self.writer.below(self.sections + 1 - first);
        self.jump_to(section)
    }

    fn label(&mut self) -> String {
        let name = self.next_name('m');
        self.labels.push((name.clone(), self.section));
        format!("{{#{name}}}")
    }

    /// Without an `~ if`, a section with one option would be read flat, and its last lines would be that option's.
    fn force_nesting(&mut self, section: usize) {
        self.item(0, "~ if [true]".to_owned(), self.next_name('B'), Some(section));
        self.add(0, "Then.".to_owned());
    }

    fn main_section(&mut self) {
        let name = format!("S{}", self.section);
        let section = self.item(0, format!("|{name}|"), name, None);
        self.force_nesting(section);
        self.some_lines(0, section, 3);
        self.list(0, section);
        self.some_lines(0, section, 2);
        let jump = self.jump(false);
        self.add(0, jump);
    }

    fn returning_sections(&mut self) {
        self.item(0, "<Aside>".to_owned(), "Aside".to_owned(), None);
        self.plain_line(0);
        self.plain_line(0);
        self.add(0, "!RETURN!".to_owned());
        for _ in 0..if self.has_pool { 2 + self.writer.below(2) } else { 0 } {
            let (name, is_choice) = (self.next_name('T'), self.is_one_in(4));
            let header = if is_choice { format!("|{name}|") } else { format!("<{name}>") };
            let storylet = self.item(0, header, name.clone(), None);
            let (words, check) = (self.option_words(&name), self.check());
            let check = self.writer.one_of(&["", "[once]", "[?]", "[?]", "[once and (?)]"]).replace('?', &check);
            let weights = ["", "", "~ weight 2", "~ weight gold", "~ weight 1 + count(bag)", "~ weight roll(2) - 1"];
            let priorities = ["", "", "", "~ priority #", "~ priority #", "~ priority if(lit, 1, 0)"];
            let (weight, priority) = (self.writer.one_of(&weights), self.writer.one_of(&priorities));
            let first = self.lines.len() - 1;
            self.lines.splice(first..first, [format!("~ storylet town '{words}' {check}"), weight, priority]);
            self.plain_line(0);
            if is_choice {
                self.force_nesting(storylet);
                self.list(0, storylet);
            }
            let last = if self.is_one_in(3) { "~ call Aside" } else { "After." };
            self.lines.extend([last, "!RETURN!"].map(String::from));
        }
    }

    fn some_lines(&mut self, depth: usize, within: usize, most: usize) {
        for _ in 0..self.writer.below(most + 1) {
            let is_main = self.section < self.sections;
            match self.writer.below(14) {
                0 | 1 if depth < 2 => self.blocks(depth, within),
                2 if is_main => self.add(depth, "~ call Aside".to_owned()),
                3 | 4 if is_main && self.has_pool => self.add(depth, "~ draw town".to_owned()),
                5 => {
                    let label = self.label();
                    self.add(depth, format!("Here. {label}"));
                }
                6 if is_main && self.played.is_some() => self.add(depth, format!("~ play {}", self.played.unwrap())),
                7 => {
                    let line = format!("[{}] {}", self.check(), self.jump(false));
                    self.add(depth, line);
                }
                8 | 9 if is_main => self.link_line(depth, within),
                _ => self.plain_line(depth),
            }
        }
    }

    fn plain_line(&mut self, depth: usize) {
        let statement = self.themed(|theme| theme.statements);
        let statement = self.writer.one_of(&[statement]);
        let line = match self.writer.below(12) {
            0 => self.expectation(),
            1 | 2 => format!("~ [{}] {statement}", self.check()),
            3 | 4 => format!("Words {}", self.words()),
            _ => format!("~ {statement}"),
        };
        self.add(depth, line);
    }

    /// A link leads to a section of its own, which shows that it was taken. If a storylet's list may offer it, it ends the
    /// game, so that calls do not pile up.
    fn link_line(&mut self, depth: usize, within: usize) {
        let name = self.next_name('L');
        let (link, check) = (format!("{{> way {name} !{name}!}}"), self.check());
        let line = match self.writer.below(6) {
            0 | 1 => format!("See {{{check}: {link}}}"),
            2 => format!("See {{~then: {link}|}}"),
            3 => format!("See {{~shuffle: nothing|{link}}}"),
            _ => format!("See {link}"),
        };
        self.items.push(Item { name: name.clone(), line: self.lines.len() as u32 + 1, within: Some(within) });
        self.add(depth, line);
        let next = self.writer.below(self.sections + 1);
        self.link_targets.push((name, if self.has_pool { self.sections } else { next }));
    }

    fn blocks(&mut self, depth: usize, within: usize) {
        let mut heads = vec![format!("~ if [{}]", self.check())];
        heads.extend(self.is_one_in(3).then(|| format!("~ else if [{}]", self.check())));
        heads.extend(self.is_one_in(2).then(|| "~ else".to_owned()));
        for head in heads {
            let block = self.item(depth, head, self.next_name('B'), Some(within));
            self.some_lines(depth + 1, block, 2);
            if self.is_one_in(6) {
                self.list(depth + 1, block);
            }
        }
        // So that the next `~ if` or list is not taken for more of this one.
        self.add(depth, "Then.".to_owned());
    }

    fn option_words(&mut self, name: &str) -> String {
        match self.writer.below(14) {
            0 => format!("{{~then: {name}|}}"),
            1 => format!("{{~shuffle: {name}|}}"),
            2 => format!("{{lit: {name}}}"),
            _ => format!("{name} {}", self.unquoted_words()),
        }
    }

    fn list(&mut self, depth: usize, within: usize) {
        let count = 1 + self.writer.below(3);
        for index in 0..count {
            if self.has_pool && self.section < self.sections && self.is_one_in(4) {
                let line = self.writer.one_of(&["~ offer town", "~ offer town 1", "~ offer town 2"]);
                self.add(depth, line);
                continue;
            }
            let (name, check) = (self.next_name('O'), self.check());
            let is_fallback = index > 0 && self.is_one_in(4);
            let head = if is_fallback {
                self.writer.one_of(&["[else]", "[else and once]", "[else and (?)]"])
            } else {
                let checks = ["", "", "", "[once] ", "[?] ", "[?] ", "[? else 'Why'] ", "[once and (?) else '%'] "];
                let reason = self.unquoted_words().replace("{@mood {lit}}", "");
                self.writer.one_of(&checks).replace('%', &reason) + &self.option_words(&name)
            };
            let label = if !is_fallback && self.is_one_in(6) { self.label() } else { String::new() };
            let option = self.item(depth, format!("> {} {label}", head.replace('?', &check)), name, Some(within));
            // With no label here or in what follows, only a prompt leads to this jump.
            if self.is_one_in(3) && label.is_empty() && !is_fallback && index + 1 < count {
                self.plain_line(depth + 1);
                let jump = self.jump(true);
                self.add(depth + 1, jump);
                continue;
            }
            self.some_lines(depth + 1, option, 2);
            if depth < 2 && self.is_one_in(5) {
                self.list(depth + 1, option);
            }
        }
        self.add(depth, "On.".to_owned());
    }
}
