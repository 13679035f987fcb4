//! What the manual's tables say of each built-in name, so that an editor says the same.

use std::collections::BTreeMap;

pub(crate) const FORMS: [(&str, &str, &str); 5] = [
    ("def", "(def name value)", "Names a value, for the rest of the body and the files that follow."),
    ("defn", "(defn name [parameters] body)", "Names a function."),
    ("fn", "(fn [parameters] body)", "A function with no name."),
    ("let", "(let [name value …] body)", "Names values, for this body alone."),
    ("if", "(if check then otherwise)", "One of two results."),
];

/// A word, how it is written, and what it does.
type Entry = (&'static str, &'static str, &'static str);

/// The statements that any part can run.
const SHARED: &[Entry] = &[
    ("image", "image map.png \"Description\"", "Shows a picture."),
    ("music", "music rain.mp3", "Loops a tune, until another starts or `music off`."),
    ("sound", "sound door.wav", "Plays a sound once, over any music."),
    ("background", "background cafe.png", "Puts a picture behind the game, until another comes or `background off`."),
    ("end", "end \"Drowned\"", "Ends this part, with that outcome."),
    ("play", "play duel.json", "Plays another part to its end, and puts its outcome in `outcome`."),
    (
        "award",
        "award \"Name\" \"Description\"",
        "Gives the player an award, which a restart does not take away. Describe it in only one place.",
    ),
    (
        "checkpoint",
        "checkpoint \"Chapter 2\"",
        "Names this point, so that the player can come back to it from the menu.",
    ),
    ("reset", "reset oil, crew", "Gives those variables their first values again. Alone, it does so for the meters."),
];
/// Those that only a story's sections have.
const IN_SECTIONS: &[Entry] = &[
    ("call", "call Toll", "Goes to a section or a label, and comes back at `!RETURN!`."),
    ("was", "was \"Old name\"", "Saves made at the old name resume here."),
    ("if", "if [gold > 0]", "Plays the lines that are indented under it, if the check holds."),
    ("else", "else", "Plays the lines that are indented under it, if no check above it held."),
    ("else if", "else if [gold > 0]", "Tries another check, if no check above it held."),
    ("ask", "ask name \"What is your name?\"", "Waits for the player to type an answer, and puts it in the variable."),
    ("pause", "pause 2", "Holds back the next lines for that many seconds, up to 60. Alone, it waits for the player."),
    ("storylet", "storylet street \"Words\" [once]", "Puts this section in a pool. It goes under the header."),
    ("weight", "weight 2", "How likely this storylet is to be drawn, beside the others of its pool."),
    ("priority", "priority 1", "A storylet with a higher priority is always drawn or offered first."),
    ("draw", "draw street", "Plays one storylet of the pool whose check holds, and comes back."),
    ("offer", "offer street 3", "Adds up to that many of the pool's storylets to this list of options."),
];
/// Those that go before a story's first section.
const IN_PREAMBLE: &[Entry] = &[
    ("var", "var gold = 3", "Gives a variable its first value. It goes before the first section."),
    ("keep", "keep endings = 0", "Declares a variable that outlives a restart. It goes before the first section."),
    ("include", "include toll.story", "Adds another file's sections. It goes before the first section."),
    ("define", "define half(x) = x / 2", "Names a constant or a function. It goes before the first section."),
    (
        "speaker",
        "speaker Mira \"mira.png\"",
        "Makes each line that starts `Mira:` hers, with that portrait. It goes before the first section.",
    ),
    (
        "status",
        "status Stats",
        "Makes that section a page that the player can open at any time. It goes before the first section.",
    ),
];
const EXPECT: Entry =
    ("expect", "expect [gold >= 0] \"Why\"", "A rule of your own. `talefold check` looks for a way to break it.");

/// Where a statement is written, which decides what it can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StatementPlace {
    Preamble,
    Section,
    StatusPage,
    /// A deck, an adventure or a dungeon.
    OtherKind,
}

impl StatementPlace {
    pub(crate) fn statements(self) -> impl Iterator<Item = &'static Entry> {
        let groups: &[&[Entry]] = match self {
            StatementPlace::Preamble => &[IN_PREAMBLE, &[EXPECT]],
            StatementPlace::Section | StatementPlace::StatusPage => &[SHARED, IN_SECTIONS, &[EXPECT]],
            StatementPlace::OtherKind => &[SHARED],
        };
        let only_shows = |name| matches!(name, "image" | "if" | "else" | "else if" | "was");
        groups
            .iter()
            .copied()
            .flatten()
            .filter(move |(name, ..)| self != StatementPlace::StatusPage || only_shows(*name))
    }
}

/// A statement that is out of place is explained too, since its entry says where it goes.
pub(crate) fn statement(word: &str) -> Option<&'static Entry> {
    let mut all = [SHARED, IN_SECTIONS, IN_PREAMBLE, &[EXPECT]].into_iter().flatten();
    all.find(|(name, ..)| name.eq_ignore_ascii_case(word))
}

pub(crate) const MOOD: Entry =
    ("mood", "{@mood sad}", "Shows another portrait of the speaker for this paragraph: `mira-sad.png` for `mira.png`.");

/// The forms in braces, by what follows the `{`.
pub(crate) const BRACES: [(&str, &str, &str); 8] = [
    ("~then", "{~then: first|second|ever after}", "Shows the next part each time, and stays on the last."),
    ("~cycle", "{~cycle: tick|tock}", "Shows the next part each time, round and round."),
    ("~shuffle", "{~shuffle: rain|wind|sun}", "Shows all the parts in a random order, and then shuffles them again."),
    ("~plural", "{~plural coins: # coin|# coins}", "Shows the part that suits the number. `#` stands for the number."),
    ("@", "{@tone quiet}", "A tag on this line or option, for your style sheet or your own program."),
    ("+", "{+}", "Glue, which joins two lines into one paragraph."),
    ("#", "{#name}", "A label. `!name!` jumps here, and `visits(\"name\")` counts the visits."),
    (">", "{> the door !Hall!}", "An option that is drawn as a link in the sentence."),
];
/// How many of `BRACES` any part can use. The rest are for stories alone.
pub(crate) const SHARED_BRACES: usize = 5;

pub struct Manual {
    pub(crate) built_ins: Entries,
    pub(crate) functions: Entries,
}

/// By name: how it is written, and what it does.
pub(crate) type Entries = BTreeMap<String, (String, String)>;

impl Manual {
    /// From the text of the pages on the card language's built-ins, and on expressions.
    pub fn of(built_ins: &str, expressions: &str) -> Manual {
        let mut functions = entries(expressions.split("| Function |").nth(1).unwrap_or_default());
        functions.retain(|name, (written, _)| written.contains('(') && name.chars().all(char::is_alphanumeric));
        Manual { built_ins: entries(built_ins), functions }
    }
}

fn entries(page: &str) -> Entries {
    let mut entries = Entries::new();
    for row in page.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |")) {
        let (Some((names, _)), Some((_, meaning))) = (row.split_once(" | "), row.rsplit_once(" | ")) else { continue };
        for written in names.split('`').step_by(2).filter(|written| !written.is_empty()) {
            let name = written.split('(').next().unwrap_or(written);
            entries.entry(name.to_owned()).or_insert_with(|| (written.to_owned(), without_links(meaning)));
        }
    }
    entries
}

fn without_links(text: &str) -> String {
    let link = text.split_once("](").and_then(|(head, tail)| Some((head.rsplit_once('[')?, tail.split_once(')')?.1)));
    link.map_or_else(|| text.to_owned(), |((before, words), after)| format!("{before}{words}{}", without_links(after)))
}
