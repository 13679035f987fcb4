//! The Sublime Text syntaxes, in syntect. `editors/vscode/tests` asks the same of the grammars that are made from them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use syntect::highlighting::ScopeSelectors;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxDefinition, SyntaxSet, SyntaxSetBuilder};

struct Language {
    name: &'static str,
    ending: &'static str,
    comment: &'static str,
    /// A section stays open until its last jump, and a story's last option may do without the `!`.
    last_line: &'static str,
    /// The shortest text that ends as a whole file does.
    shortest: &'static str,
}

const STORY: Language =
    Language { name: "Talefold Story", ending: "story", comment: "//", last_line: "!END!", shortest: "<A>\n!END!" };
const CARDS: Language = Language { name: "Talefold Cards", ending: "lisp", comment: ";", last_line: "", shortest: "" };

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(|| {
    let mut builder = SyntaxSetBuilder::new();
    for Language { name, .. } in [STORY, CARDS] {
        let text = read(format!("editors/sublime/{name}.sublime-syntax"));
        builder.add(SyntaxDefinition::load_from_str(&text, true, None).unwrap());
    }
    builder.build()
});

fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The scopes of each character of each line, and the state after the last.
fn tokenise(language: &Language, text: &str) -> (Vec<Vec<Vec<Scope>>>, ParseState) {
    let mut state = ParseState::new(SYNTAXES.find_syntax_by_name(language.name).unwrap());
    let mut stack = ScopeStack::new();
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let mut changes = state.parse_line(&format!("{line}\n"), &SYNTAXES).unwrap().into_iter().peekable();
        let mut scopes_at = |at: usize| {
            while let Some((_, change)) = changes.next_if(|(start, _)| *start <= at) {
                stack.apply(&change).unwrap();
            }
            stack.as_slice().to_vec()
        };
        lines.push(line.char_indices().map(|(at, _)| scopes_at(at)).collect());
        scopes_at(usize::MAX);
    }
    (lines, state)
}

/// A test for a selector such as `meta.prose markup.bold - string - comment`.
fn selector(text: &str) -> impl Fn(&Vec<Scope>) -> bool {
    let selectors: ScopeSelectors = format!(" {text}").parse().unwrap();
    move |scopes| selectors.does_match(scopes).is_some()
}

/// The columns that a line of a syntax test points at, and the selector that they must fit.
fn assertion<'a>(language: &Language, line: &'a str) -> Option<(std::ops::Range<usize>, &'a str)> {
    let marks = line.trim_start().strip_prefix(language.comment)?.trim_start();
    if let Some(wanted) = marks.strip_prefix("<-") {
        let column = line.len() - line.trim_start().len();
        return Some((column..column + 1, wanted.trim()));
    }
    let wanted = marks.strip_prefix('^')?.trim_start_matches('^');
    Some((line.len() - marks.len()..line.len() - wanted.len(), wanted.trim()))
}

/// Runs a file in Sublime Text's format for syntax tests, and lists what fails.
fn failures(language: &Language, text: &str) -> Vec<String> {
    let (mut failed, mut subject, mut count) = (Vec::new(), Vec::new(), 0);
    for (index, (line, scopes)) in text.split('\n').zip(tokenise(language, text).0).enumerate() {
        let Some((mut columns, wanted)) = assertion(language, line) else {
            subject = scopes;
            continue;
        };
        count += 1;
        let fits = selector(wanted);
        if let Some(wrong) = columns.find(|at| wanted.is_empty() || !subject.get(*at).is_some_and(&fits)) {
            let found = subject.get(wrong);
            failed.push(format!("line {}, column {}: wanted {wanted}, found {found:?}", index + 1, wrong + 1));
        }
    }
    if count == 0 { vec!["there are no assertions".into()] } else { failed }
}

/// The code in the first column of each table whose heading starts so.
fn listed(page: &str, heading: &str) -> Vec<String> {
    let page = read(page);
    let tables = page.split("\n\n").filter(|block| block.starts_with(&format!("| {heading} |")));
    let cells = tables.flat_map(str::lines).filter_map(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

#[test]
fn the_syntax_tests_hold() {
    for language in [STORY, CARDS] {
        let path = format!("editors/tests/syntax_test.{}", language.ending);
        let failed = failures(&language, &read(&path));
        assert!(failed.is_empty(), "{path}:\n{}", failed.join("\n"));
    }
}

#[test]
fn an_assertion_that_is_wrong_or_missing_fails() {
    assert!(failures(&STORY, "<Hall>\n//^^^ markup entity.name - string\n// <- - entity").is_empty());
    for wrong in ["//^^^^ entity", "//^ - entity", "// <- entity", "//^ enti", "//^", "//    ^ - entity", ""] {
        assert_eq!(failures(&STORY, &format!("<Hall>\n{wrong}")).len(), 1, "{wrong}");
    }
}

#[test]
fn the_examples_have_nothing_invalid_and_leave_nothing_open() {
    let is_invalid = selector("invalid");
    for language in [STORY, CARDS] {
        let mut paths: Vec<_> = ["games", "templates"].map(in_repository).into_iter().flat_map(files_in).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == language.ending));
        assert!(!paths.is_empty());
        for path in paths {
            let (lines, state) = tokenise(&language, &format!("{}\n{}", read(&path), language.last_line));
            let invalid = lines.iter().position(|line| line.iter().any(&is_invalid)).map(|index| index + 1);
            assert_eq!(invalid, None, "{} has something invalid on that line", path.display());
            assert!(state == tokenise(&language, language.shortest).1, "{} leaves something open", path.display());
        }
    }
}

#[test]
fn every_built_in_in_the_manual_is_highlighted_as_one() {
    let is_built_in = selector("support.function");
    let names = listed("docs/reference/built-ins.md", "Name");
    assert!(names.len() > 100);
    for name in names {
        let (lines, _) = tokenise(&CARDS, &format!("({name}\n {name}"));
        assert!(lines.iter().all(|line| line[1..].iter().all(&is_built_in)), "{name} is not highlighted");
    }
}
