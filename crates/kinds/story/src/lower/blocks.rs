//! Compiles runs of lines and `~ if` blocks, and follows which lines play can reach and where it can run out.

use std::ops::Range;

use talefold_compiler::{HAS_TOOLS, IS_PRECHECKED, Problem};

use super::Lowering;
use crate::diagnostics;
use crate::directive::Directive;
use crate::layout::{Layout, Role};
use crate::line::{Line, LineKind, SectionKind};
use crate::outline::Heading;
use crate::program::{BranchKind, Step, Target};
use crate::slips;

/// How play gets to the end of some lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    /// It never does, since it always jumps away first.
    Never,
    /// With the line of the first option that it runs out of, if the lines end in a list.
    RunsOut(Option<usize>),
}

impl Exit {
    /// The exit of two alternatives.
    pub(super) fn or(self, other: Exit) -> Exit {
        match (self, other) {
            (Exit::Never, _) | (Exit::RunsOut(None), Exit::RunsOut(_)) => other,
            _ => self,
        }
    }
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn section_body(&mut self, heading: &Heading<'a>, lines: &[Line<'a>]) {
        let is_choice = heading.kind == SectionKind::Choice;
        let misplaced =
            (!is_choice && !IS_PRECHECKED).then(|| diagnostics::options_in_a_text_section(heading, lines)).flatten();
        let has_options = is_choice || misplaced.is_some();
        misplaced.into_iter().for_each(|problem| self.report(problem));
        let Some(layout) = &Layout::of(heading, lines, has_options, self.section_table, self.compiler.loader) else {
            return;
        };
        let links = self.story.links.len();
        self.has_open_links = false;
        let exit = self.block(layout, 0..lines.len());
        let is_bare = || self.story.links.len() == links && !(0..lines.len()).any(|at| layout.role(at).is_in_list());
        let is_status = self.story.status.as_ref().is_some_and(|status| status.section == self.current_section());
        match exit {
            // It needs no jump at its end, and other sections can still call it.
            Exit::RunsOut(_) if is_status => {
                _ = self.push(Step::Jump(Target::Return(Box::new(heading.header))), heading.header)
            }
            Exit::Never if is_status => {}
            _ if is_choice && is_bare() => {
                self.compiler.loader.diagnose(|_| Some(diagnostics::choice_has_no_options(heading, lines)))
            }
            Exit::Never => {}
            Exit::RunsOut(None) if is_choice && self.has_open_links => {
                let options = self.story.options.len() as u32;
                self.push(Step::Offer { options: options..options, end: self.next_step() + 1 }, heading.header);
            }
            Exit::RunsOut(option) => {
                let is_storylet = self.pools.is_storylet(self.current_section());
                self.compiler
                    .loader
                    .diagnose(|_| Some(slips::runs_out(layout, option, is_storylet, self.section_table)));
            }
        }
        if HAS_TOOLS && !layout.is_flat() && exit == Exit::Never {
            slips::unindented_lists(layout).into_iter().for_each(|problem| self.report(problem));
        }
    }

    /// Compiles lines, each with those under it. What follows a jump is passed over, up to a label.
    pub(super) fn block(&mut self, layout: &Layout<'a, '_>, Range { start: mut at, end }: Range<usize>) -> Exit {
        let (mut exit, mut last, mut has_warned) = (Exit::RunsOut(None), at, false);
        while at < end {
            let role = layout.role(at);
            let belongs = |next: &usize| match role {
                Role::Option | Role::Offer => layout.role(*next).is_in_list(),
                Role::If | Role::Else => layout.role(*next) == Role::Else,
                Role::Other => false,
            };
            let later = layout.siblings(layout.under(at).end..end).take_while(belongs);
            let group = at..layout.under(later.last().unwrap_or(at)).end;
            let is_labelled = || layout.lines[group.clone()].iter().any(|line| line.labels().next().is_some());
            if last < at && !layout.is_flat() {
                self.compiler.loader.diagnose(|_| slips::block_among_options(layout, last, at));
            }
            let is_reached = exit != Exit::Never || is_labelled();
            if !is_reached && !role.is_in_list() {
                // The first line under an option may be a jump with no `!`s, which decides how the section is read.
                let prose =
                    group.clone().filter(|at| layout.lines[*at].is_text() && layout.role(at - 1) != Role::Option);
                self.compiler
                    .loader
                    .with_index(|index| index.unshown_lines.extend(prose.map(|at| layout.lines[at].source.span())));
            }
            if is_reached {
                (exit, last, has_warned) = (self.group(layout, group.clone(), role), at, false);
            } else if role.is_in_list() {
                self.compiler.loader.diagnose(|_| Some(slips::options_after_a_jump(layout, at, last)));
                // The lines where such a list would rejoin are left out, so a saved player must not be put in it.
                if layout.is_flat() {
                    self.list(layout, group.clone());
                }
            } else if !std::mem::replace(&mut has_warned, true) {
                self.compiler.loader.diagnose(|_| {
                    Some(diagnostics::never_reached(&layout.lines[at], &layout.lines[last], layout.role(last)))
                });
            }
            at = group.end;
        }
        exit
    }

    /// Compiles a list, an `~ if` with its `~ else`s, or one line.
    #[inline]
    fn group(&mut self, layout: &Layout<'a, '_>, group: Range<usize>, role: Role) -> Exit {
        match role {
            Role::Option | Role::Offer => self.list(layout, group),
            Role::If | Role::Else => self.branches(layout, group),
            Role::Other if self.line(&layout.lines[group.start]) => Exit::Never,
            Role::Other => Exit::RunsOut(None),
        }
    }

    fn branches(&mut self, layout: &Layout<'a, '_>, group: Range<usize>) -> Exit {
        let (mut exit, mut gotos, mut last_else) = (Exit::Never, Vec::new(), None::<usize>);
        for at in layout.siblings(group.clone()) {
            let (line, under) = (layout.lines[at], layout.under(at));
            let LineKind::Statement(source) = line.kind() else { continue };
            let written = Directive::starting(source).map(|directive| directive.branch_check());
            let tree = written.and_then(|written| self.accept(written));
            if at == group.start && layout.role(at) == Role::Else {
                self.compiler.loader.diagnose(|_| Some(slips::else_without_if(layout, at)));
            } else if let Some(last) = last_else {
                let problem =
                    Problem::error("misplaced", line.source.span(), "nothing can come after a plain `~ else`");
                let problem = problem.note(layout.lines[last].source.span(), "this already takes all that is left");
                self.report(problem.hint("Give that one a check with `~ else if`, or move this one above it."));
            } else if under.is_empty() && tree.is_some() {
                self.compiler.loader.diagnose(|_| Some(slips::nothing_under(layout, at)));
            }
            // One that cannot be read counts as the last, so that no more mistakes follow from it.
            let is_last = tree.as_ref().map_or(under.end == group.end && at > group.start, Option::is_none);
            last_else = last_else.or(is_last.then_some(at));
            let check = tree.flatten().map(|tree| self.compiler.check(&tree));
            let kind = if at == group.start { BranchKind::If } else { BranchKind::Else };
            let branch = self.push(Step::Branch { check, end: 0, kind }, line.source.span());
            let own = self.block(layout, under.clone());
            if own != Exit::Never && (under.end < group.end || self.next_step() == branch + 1) {
                gotos.push(self.push(Step::Goto(0), line.source.span()));
            }
            self.patch(branch);
            exit = exit.or(own);
        }
        gotos.into_iter().for_each(|goto| self.patch(goto));
        if last_else.is_some() { exit } else { exit.or(Exit::RunsOut(None)) }
    }
}
