//! Compiles single lines: text, jumps and statements.

use talefold_compiler::{IS_PRECHECKED, Problem, Snippet, wording};
use talefold_core::{Span, quote};
use talefold_lang::{ParsedStatement, Statement, TextPlace, parse_expression, parse_statements, split_check};

use super::Lowering;
use crate::diagnostics;
use crate::directive::{Directive, Keyword};
use crate::line::{Line, LineKind};
use crate::outline::is_picture;
use crate::program::{BranchKind, Expectation, LabelPlace, Question, Step, Target};
use crate::target::Targets;

impl<'a> Lowering<'a, '_> {
    /// Compiles a line, and says whether play always leaves by it.
    pub(super) fn line(&mut self, line: &Line<'a>) -> bool {
        let span = line.source.span();
        match line.kind() {
            LineKind::Jump(None, target) => return self.jump(None, Ok((target, None)), span),
            LineKind::Jump(check, targets) => return self.jump(check, self.section_table.split_marked(targets), span),
            LineKind::Statement(source) => return self.statement_line(source, span),
            _ if self.picture.is_some() && is_picture(line) => {
                if let Some(picture) = self.compiler.picture(line.source.trim(), self.picture.take()) {
                    self.push(Step::Run(picture), span);
                }
                return false;
            }
            LineKind::Option(_) => {
                let heading = &self.section_table.headings[self.current_section() as usize];
                self.compiler.loader.diagnose(|_| Some(diagnostics::quotation_or_option(line.source, heading)));
            }
            _ if IS_PRECHECKED => {}
            _ if line.source.text.starts_with('[') && split_check(line.source).is_some() => {
                self.prose_lines.push((line.source.span(), self.context))
            }
            _ => match diagnostics::misread(line.source, self.option.is_some(), self.section_table) {
                Some(problem) => self.report(problem),
                None => self.prose_lines.push((line.source.span(), self.context)),
            },
        }
        self.text(line);
        false
    }

    fn text(&mut self, line: &Line<'a>) {
        let (speaker, words) = self.story.speakers.split(line.source, self.compiler.loader);
        let template = self.compiler.template(words, TextPlace::Line);
        let is_labelled = self.labels(line, None);
        if !(is_labelled && self.compiler.code.fixed_text(&template) == Some("")) {
            self.story.joins_lines |=
                !template.is_fixed() && ["{+}", "{@"].iter().any(|mark| line.source.text.contains(mark));
            let step = self.push(Step::Text(template), line.source.span());
            self.story.speakers.lines.extend(speaker.map(|speaker| (step, speaker)));
        }
        if self.compiler.links.len() > self.story.links.len() {
            self.links(line.source);
        }
    }

    /// Adds a step for each label of a line, and says whether there are any.
    pub(super) fn labels(&mut self, line: &Line, option: Option<u32>) -> bool {
        let (labels, before) = (&self.section_table.names.labels, self.next_step());
        if labels.all.is_empty() {
            return false;
        }
        for written in line.labels() {
            if let Some(label) = labels.written_as(written, self.current_section()) {
                let step = self.push(Step::Label(label), line.source.span());
                self.story.label_places[label as usize] = LabelPlace { step, option };
            }
        }
        self.next_step() > before
    }

    /// Compiles a jump, and says whether it is always taken.
    pub(super) fn jump(&mut self, check: Option<Snippet>, targets: Result<Targets, Problem>, line: Span) -> bool {
        let parse = |check| {
            parse_expression(check).map_err(|problem| problem.hint("If this line is text, start it with `\\`."))
        };
        let tree = check.and_then(|check| self.compiler.loader.accept(parse(check)));
        let expr = tree.map(|tree| self.compiler.check(&tree));
        let Some((first, second)) = self.compiler.loader.accept(targets) else { return true };
        let target = self.section_table.target(first, self.compiler.loader);
        let step = match expr {
            Some(expr) => Step::JumpIf(expr, target),
            None => Step::Jump(target),
        };
        self.push(step, line);
        if let Some(second) = second {
            let target = self.section_table.target(second, self.compiler.loader);
            self.push(Step::Jump(target), line);
        }
        check.is_none() || second.is_some()
    }

    /// Compiles what follows a `~`, and says whether play always leaves by it.
    fn statement_line(&mut self, source: Snippet<'a>, line: Span) -> bool {
        let Some((check, rest)) = split_check(source) else { return self.unchecked_statements(source, line) };
        let check = self.accept(parse_expression(check)).map(|tree| self.compiler.check(&tree));
        let branch = self.push(Step::Branch { check, end: 0, kind: BranchKind::Statement }, line);
        if rest.is_empty() || rest.text.starts_with('!') {
            let problem = Problem::error("syntax", source.span(), "no statement follows this check");
            let tilde = Span { end: source.span().start, ..line };
            self.report(match rest.is_empty() {
                true => problem.hint("For the lines under it, write `~ if [check]`.").fix("Add “if”", tilde, "~ if "),
                false => problem.hint("A jump needs no `~`.").fix("Take the “~” away", tilde, ""),
            });
        } else {
            self.unchecked_statements(rest, line);
        }
        self.patch(branch);
        false
    }

    fn unchecked_statements(&mut self, source: Snippet<'a>, line: Span) -> bool {
        if let Some(directive) = Directive::of(source) {
            let result = self.directive(&directive, line);
            self.accept(result);
            return false;
        }
        let earlier = self.compiler.loader.problem_count();
        let ends = self.statements(source, line);
        let names_a_file =
            source.text.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphanumeric));
        if !source.text.contains('=') && !names_a_file {
            self.compiler.loader.hint_since(earlier, "If this line is text, write `\\~`.");
        }
        ends
    }

    fn directive(&mut self, directive: &Directive<'a>, line: Span) -> Result<(), Problem> {
        let misplaced = |message: &str, hint| Err(Problem::error("misplaced", line, message).hint(hint));
        match directive.keyword {
            Keyword::Ask => {
                let (name, question) = directive.question()?;
                let (variable, words) = (self.compiler.asked_variable(name), self.compiler.data_template(question));
                self.push(Step::Ask(Box::new(Question { variable, words })), line);
            }
            Keyword::Expect => {
                if let Some(expectation) = self.expectation(directive) {
                    self.push(Step::Expect(Box::new(expectation)), line);
                }
            }
            Keyword::Draw => _ = self.draw(directive.pool()?, false, line),
            Keyword::Storylet | Keyword::Weight | Keyword::Priority => return self.storylet_line(directive),
            Keyword::Define => {
                return misplaced(
                    "`define` belongs before the first section",
                    "Move this line to the top of the file.",
                );
            }
            Keyword::If | Keyword::Else | Keyword::Offer => {
                let message = wording!("{} cannot have a check before it", quote(directive.word.text));
                return misplaced(&message, "Put it under an `~ if` of its own.");
            }
        }
        Ok(())
    }

    pub(super) fn expectation(&mut self, directive: &Directive) -> Option<Expectation> {
        let (tree, reason) = self.accept(directive.expectation())?;
        let check = self.compiler.check(&tree);
        if let Some(span) = self.compiler.code.random_part(check) {
            let problem = Problem::error("misplaced", span, "an expectation cannot be left to chance");
            self.report(problem.hint("Keep the random result in a variable, and check that."));
        }
        Some(Expectation { check, reason: reason.to_owned(), span: tree.span() })
    }

    fn statements(&mut self, source: Snippet, line: Span) -> bool {
        let statements = parse_statements(source);
        let mut ends = false;
        for statement in self.compiler.loader.accept(statements).unwrap_or_default() {
            match statement {
                ParsedStatement::Action(action) => {
                    ends |= action.is_end();
                    let Some(statement) = self.compiler.action(&action) else { continue };
                    if let Statement::Play(part, span) = statement {
                        self.call_site(span, self.compiler.loader.requested_part(part).unwrap_or_default().0);
                    }
                    self.push(Step::Run(statement), line);
                }
                ParsedStatement::Call(name) => self.call(name, line),
                ParsedStatement::Was(_)
                    if source.text.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("was")) => {}
                ParsedStatement::Was(name) => {
                    self.report(
                        Problem::error("misplaced", name.span(), "`was` must start its line")
                            .hint("Give it a line of its own, under the header."),
                    );
                }
                ParsedStatement::Var(declaration) => {
                    self.compiler.declaration(&declaration);
                    let problem = Problem::error("misplaced", source.span(), "`var` belongs before the first section");
                    self.report(
                        problem
                            .hint("Move this line to the top of the file. To set the variable here, leave out `var`."),
                    );
                }
                ParsedStatement::Include(_) => {
                    let problem =
                        Problem::error("misplaced", source.span(), "`include` belongs before the first section");
                    self.report(problem.hint("Move this line to the top of the file."));
                }
            }
        }
        ends
    }

    fn call(&mut self, name: Snippet, line: Span) {
        let table = self.section_table;
        let target = match table.names.find_from(name.text, self.current_section()).or_else(|| table.resolve(name)) {
            Some(Target::End | Target::Return(_)) => {
                let message = wording!("{} is not a section, so it cannot be called", quote(name.text));
                let problem = Problem::error("reserved-name", name.span(), message);
                return self.report(problem.suggest(Some(&wording!("!{}!", name.text.trim_matches('!')))));
            }
            Some(target) => target,
            None => {
                self.report(table.missing(name.text, name.span(), self.compiler.loader).0);
                Target::Missing(Box::new((name.span(), name.text.to_owned())))
            }
        };
        table.add_mention(name, &target, self.compiler.loader);
        let to = if let Target::Section(section, _) = target {
            table.headings[section as usize].name.text
        } else {
            name.text
        };
        let call_site = self.call_site(name.span(), to.to_owned());
        self.push(Step::Call(target, call_site), line);
    }
}
