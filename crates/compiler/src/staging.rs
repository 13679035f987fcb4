//! What a game's parts declare for the whole game: its speakers, awards and checkpoints, and what `reset` puts back.

use talefold_core::{Award, Span, VarId, name, quote};

use crate::{Problem, Speaker, wording};

/// Of awards, and of checkpoints. A save holds each that the player has come to.
const MOST_NAMES: usize = 500;

#[derive(Debug, Default)]
pub struct Staging {
    /// Whether any part has a speaker, a bar, or a statement that only a page with staging can draw.
    pub is_used: bool,
    /// Those of `talefold.toml`.
    pub speakers: Vec<Speaker>,
    /// In the order that they are first written.
    pub awards: Vec<Award>,
    pub checkpoints: Vec<String>,
    /// The variables of every deck's meters.
    pub meters: Vec<VarId>,
    /// The variables whose first value differs from one game to the next.
    pub uncertain: Vec<VarId>,
    /// Each variable that a `reset` names, or `None` for one that names none.
    pub resets: Vec<(Option<VarId>, Span)>,
}

fn too_many(what: &str, span: Span) -> Problem {
    Problem::error("limit", span, wording!("with this one the game has over {MOST_NAMES} {what}")).hint("Use fewer.")
}

impl Staging {
    /// Gives the name as it was first written. Only one of the places that give an award need describe it.
    pub fn award(&mut self, written: &str, description: &str, span: Span) -> Result<String, Problem> {
        let Some(known) = self.awards.iter_mut().find(|known| name::key(&known.name) == name::key(written)) else {
            if self.awards.len() >= MOST_NAMES {
                return Err(too_many("awards", span));
            }
            self.awards.push(Award::new(written.to_owned(), description.to_owned()));
            return Ok(written.to_owned());
        };
        if known.description.is_empty() {
            description.clone_into(&mut known.description);
        } else if !description.is_empty() && known.description != description {
            let message =
                wording!("the award {} is already described as {}", quote(written), quote(&known.description));
            let hint = "Leave the description out here, or give this award a name of its own.";
            return Err(Problem::error("duplicate-name", span, message).hint(hint));
        }
        Ok(known.name.clone())
    }

    /// Gives the name as it was first written.
    pub fn checkpoint(&mut self, written: &str, span: Span) -> Result<String, Problem> {
        match self.checkpoints.iter().find(|known| name::key(known) == name::key(written)) {
            Some(known) => return Ok(known.clone()),
            None if self.checkpoints.len() >= MOST_NAMES => return Err(too_many("checkpoints", span)),
            None => self.checkpoints.push(written.to_owned()),
        }
        Ok(written.to_owned())
    }

    /// Reports each `reset` that has nothing sure to go back to.
    pub(crate) fn check_resets(&self, name_of: &dyn Fn(VarId) -> String, problems: &mut Vec<Problem>) {
        for (variable, span) in &self.resets {
            let variables = if variable.is_some() { variable.as_slice() } else { &self.meters };
            if variables.is_empty() {
                let problem = Problem::error("misplaced", *span, "this game has no meters to reset");
                problems.push(problem.hint("Name the variables to put back, as in `reset gold, day`."));
            } else if let Some(variable) = variables.iter().find(|variable| self.uncertain.contains(variable)) {
                let message =
                    wording!("the first value of {} is not the same in every game", quote(&name_of(*variable)));
                problems.push(Problem::error("misplaced", *span, message).hint("Set it with `=` instead."));
            }
        }
    }
}
