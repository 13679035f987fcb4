//! Reads a story and the files that it includes, and divides their lines into sections.

use std::ops::Range;
use std::sync::Arc;

use talefold_compiler::text::tidy_spaces_after_indents;
use talefold_compiler::{Definition, HAS_TOOLS, Loader, Problem, Snippet, wording};
use talefold_core::media::Medium;
use talefold_core::{FileId, Span, quote};
use talefold_lang::{Declaration, ParsedStatement, define, parse_preamble, parse_statements};

use crate::directive::{Directive, Keyword};
use crate::line::{Line, LineKind, SectionKind};

pub(crate) const HEADER: &str = "A section starts with `<Name>`, or with `|Name|` if it is a choice.";
const DEEPEST_INCLUDE: usize = 100;

/// The text of every file of a story, the first file first.
#[derive(Default)]
pub(crate) struct StoryFiles {
    texts: Vec<(FileId, Arc<String>)>,
    /// Which file and statement each `~ var` and `~ keep` is, with an included file's standing where it is included.
    declarations: Vec<(usize, Span, usize)>,
    definitions: Vec<Arc<Definition>>,
    /// Each `~ expect` before a first section, and which file it is in.
    expectations: Vec<(usize, Span)>,
    /// Likewise what follows the word in each `~ speaker`, and in each `~ status`.
    speakers: Vec<(usize, Span)>,
    statuses: Vec<(usize, Span)>,
}

pub(crate) fn read_files(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<StoryFiles> {
    let mut files = StoryFiles::default();
    files.read(path, named_at, 0, loader);
    (!files.texts.is_empty()).then_some(files)
}

impl StoryFiles {
    fn read(&mut self, path: &str, named_at: Option<Span>, depth: usize, loader: &mut Loader) {
        if self.texts.iter().any(|(file, _)| loader.sources.path(*file) == path) {
            return;
        }
        let Some((file, text)) = loader.read(path, named_at, tidy_spaces_after_indents) else { return };
        let index = self.texts.len();
        self.texts.push((file, text.clone()));
        if HAS_TOOLS && text.contains("//") {
            let italics = Snippet::whole(file, &text).lines().filter_map(|line| italics_as_note(line.trim()));
            italics.for_each(|problem| loader.report(problem));
        }
        let mut stray = None;
        for line in lines(Snippet::whole(file, &text)).take_while(|line| !matches!(line.kind(), LineKind::Header(..))) {
            let statements = match line.kind() {
                LineKind::Statement(source) => self.preamble_statements(source, index, depth, loader),
                _ => false,
            };
            loader.with_index(|index| index.unshown_lines.extend((!statements).then(|| line.source.span())));
            stray = stray.or((!statements).then_some(line.source));
        }
        if let Some(stray) = stray.filter(|_| {
            lines(Snippet::whole(file, &text)).any(|line| matches!(line.kind(), LineKind::Header(..))) || depth > 0
        }) {
            let problem = Problem::warning("never-shown", stray.span(), "text before the first section is never shown");
            loader.report(problem.hint("Move it into a section, or start the line with `//` to keep it as a note."));
        }
    }

    /// Acts on a `~` line before the first section, and says whether it was statements, rather than a title's flourish.
    fn preamble_statements(&mut self, source: Snippet, index: usize, depth: usize, loader: &mut Loader) -> bool {
        match Directive::starting(source) {
            Some(Directive { keyword: Keyword::Define, rest, .. }) if rest.text.contains(['=', '(']) => {
                let definition = define(rest, loader);
                self.definitions.extend(loader.accept(definition));
                return true;
            }
            Some(Directive { keyword: Keyword::Expect, rest, .. }) if rest.text.starts_with('[') => {
                self.expectations.push((index, source.span()));
                return true;
            }
            _ => {}
        }
        let (word, rest) = source.text.split_once(char::is_whitespace).unwrap_or((source.text, ""));
        let (is_title, rest) = (source.text.ends_with('~'), source.after(source.text.len() - rest.len()).trim());
        for (keyword, lines) in [("speaker", &mut self.speakers), ("status", &mut self.statuses)] {
            if word.eq_ignore_ascii_case(keyword) && !is_title && !rest.text.contains('=') {
                lines.push((index, if rest.is_empty() { source.after(word.len()) } else { rest }.span()));
                return true;
            }
        }
        let statements = match parse_preamble(source) {
            Ok(statements)
                if is_title && matches!(&statements[0], ParsedStatement::Action(action) if action.may_be_a_title()) =>
            {
                return false;
            }
            Ok(statements) => statements,
            Err(problem) => {
                let first_word = source.text.split(' ').next().unwrap_or_default().to_ascii_lowercase();
                let was_meant = source.text.contains('=')
                    || source.text.ends_with(".story")
                    || ["var", "include"].contains(&&*first_word)
                    || (word == "keep" && !is_title);
                return was_meant && loader.accept::<()>(Err(problem)).is_none();
            }
        };
        for (position, statement) in statements.into_iter().enumerate() {
            match statement {
                ParsedStatement::Var(_) => self.declarations.push((index, source.span(), position)),
                ParsedStatement::Include(path) if depth >= DEEPEST_INCLUDE => {
                    let message = wording!("files include one another more than {DEEPEST_INCLUDE} deep");
                    loader.report(
                        Problem::error("limit", path.span(), message).hint("Include them all from the first file."),
                    );
                }
                ParsedStatement::Include(path) => {
                    let found = loader.require("story file", path.text, path.span());
                    if let Some(found) = loader.accept(found) {
                        self.read(&found, Some(path.span()), depth + 1, loader);
                    }
                }
                _ => loader.report(
                    Problem::error(
                        "misplaced",
                        source.span(),
                        "this statement is before the first section, so it would never run",
                    )
                    .hint("Move it into a section. To declare a variable here, write it like this: `~ var gold = 3`."),
                ),
            }
        }
        true
    }

    fn snippet(&self, index: usize) -> Snippet<'_> {
        let (file, text) = &self.texts[index];
        Snippet::whole(*file, text)
    }
}

/// The lines that mean something, with each `*words*` settled as a header or as text.
fn lines(file: Snippet<'_>) -> impl Iterator<Item = Line<'_>> {
    file.lines().filter_map(Line::of).map(move |line| match line.kind() {
        LineKind::Header(SectionKind::Image, _) if !picture_follows(file.after(line.source.span().end as usize)) => {
            Line::text(line.source)
        }
        _ => line,
    })
}

fn picture_follows(rest: Snippet) -> bool {
    let next = rest.lines().filter_map(Line::of).find(|line| former_names(line).is_empty());
    next.is_some_and(|line| is_picture(&line))
}

pub(crate) fn is_picture(line: &Line) -> bool {
    line.is_text() && Medium::of(line.source.text) == Some(Medium::Picture)
}

/// The names that a `~ was` line gives.
pub(crate) fn former_names<'a>(line: &Line<'a>) -> Vec<Snippet<'a>> {
    match line.kind() {
        LineKind::Statement(source) if source.text.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("was")) => {
            let statements = parse_statements(source).unwrap_or_default().into_iter();
            statements
                .filter_map(|statement| if let ParsedStatement::Was(name) = statement { Some(name) } else { None })
                .collect()
        }
        _ => Vec::new(),
    }
}

pub(crate) struct Heading<'a> {
    pub(crate) kind: SectionKind,
    pub(crate) name: Snippet<'a>,
    pub(crate) header: Span,
    lines: Range<usize>,
    /// Whether another header follows in the same file.
    pub(crate) is_cut_off: bool,
    /// All of its file.
    file: Snippet<'a>,
}

impl<'a> Heading<'a> {
    /// What comes before a line of its file.
    pub(crate) fn indent_of(&self, line: Span) -> Snippet<'a> {
        let before = self.file.before(line.start as usize);
        before.after(before.text.rfind('\n').map_or(0, |at| at + 1))
    }
}

pub(crate) struct Outline<'a> {
    pub(crate) declarations: Vec<Declaration<'a>>,
    pub(crate) definitions: &'a [Arc<Definition>],
    /// The `~ expect`s that hold at every prompt.
    pub(crate) expectations: Vec<Directive<'a>>,
    /// What follows the word in each `~ speaker`, and in each `~ status`.
    pub(crate) speakers: Vec<Snippet<'a>>,
    pub(crate) statuses: Vec<Snippet<'a>>,
    /// Never empty.
    pub(crate) headings: Vec<Heading<'a>>,
    lines: Vec<Line<'a>>,
}

impl<'a> Outline<'a> {
    pub(crate) fn of(files: &'a StoryFiles, loader: &mut Loader) -> Option<Self> {
        let expectation = |(index, span): &(usize, Span)| Directive::starting(files.snippet(*index).within(*span));
        let (definitions, expectations) =
            (&files.definitions, files.expectations.iter().filter_map(expectation).collect());
        let (declarations, headings, lines) = Default::default();
        let [speakers, statuses] = [&files.speakers, &files.statuses]
            .map(|lines| lines.iter().map(|(index, span)| files.snippet(*index).within(*span)).collect());
        let mut outline = Outline { declarations, definitions, expectations, speakers, statuses, headings, lines };
        for index in 0..files.texts.len() {
            outline.add_sections(files.snippet(index));
        }
        let mut parsed = (None, Vec::new());
        for (index, span, position) in &files.declarations {
            if parsed.0.replace(*span) != Some(*span) {
                let statements = parse_preamble(files.snippet(*index).within(*span)).unwrap_or_default();
                parsed.1 = statements.into_iter().map(Some).collect();
            }
            if let Some(ParsedStatement::Var(declaration)) = parsed.1[*position].take() {
                outline.declarations.push(declaration);
            }
        }
        if outline.headings.is_empty() {
            loader.report(no_sections(files.snippet(0), loader));
            return None;
        }
        Some(outline)
    }

    fn add_sections(&mut self, file: Snippet<'a>) {
        let first = self.headings.len();
        for line in lines(file) {
            let end = self.lines.len();
            match (line.kind(), self.headings[first..].last_mut()) {
                (LineKind::Header(kind, name), previous) => {
                    if let Some(previous) = previous {
                        previous.is_cut_off = true;
                    }
                    self.headings.push(Heading {
                        kind,
                        name,
                        header: line.source.span(),
                        lines: end..end,
                        is_cut_off: false,
                        file,
                    });
                }
                (_, Some(heading)) => {
                    self.lines.push(line);
                    heading.lines.end += 1;
                }
                (_, None) => {}
            }
        }
    }

    pub(crate) fn lines(&self, heading: &Heading) -> &[Line<'a>] {
        &self.lines[heading.lines.clone()]
    }
}

fn no_sections(file: Snippet, loader: &Loader) -> Problem {
    let path = quote(loader.sources.path(file.span().file));
    let message = if file.trim().is_empty() { wording!("{path} is empty") } else { wording!("{path} has no sections") };
    if let Some((header, hint)) = HAS_TOOLS.then(|| foreign_header(file)).flatten() {
        return Problem::error(
            "no-sections",
            header.span(),
            wording!("{message}, since this is another tool's header"),
        )
        .hint(hint);
    }
    Problem::error("no-sections", lines(file).next().map_or(file.before(0), |line| line.source).span(), message)
        .hint("The smallest story is three lines: `<Start>`, a line of text, and `!END!`.")
}

/// The first header that ink, Twine or Yarn would find, in a file that has none of its own.
fn foreign_header(file: Snippet) -> Option<(Snippet, &'static str)> {
    let is_header = |line: &Snippet| {
        ["::", "==", "title:"].iter().any(|start| line.text.starts_with(start))
            && line.text.contains(char::is_alphanumeric)
    };
    file.lines().map(Snippet::trim).find(is_header).map(|line| (line, HEADER))
}

/// Warns of a line that starts with Twine's `//italics//`, and so is lost as a note.
pub(crate) fn italics_as_note(line: Snippet) -> Option<Problem> {
    let (words, after) = line.text.strip_prefix("//")?.split_once("//")?;
    let is_italic = !words.is_empty()
        && words.trim() == words
        && !words.starts_with('/')
        && !words.ends_with(':')
        && !after.starts_with(char::is_alphanumeric);
    is_italic.then(|| {
        Problem::warning("never-shown", line.span(), "this looks like italics from Twine, but the line is a note")
            .hint("Write `*words*` for italics. If it is a note, put a space after the first `//`.")
    })
}
