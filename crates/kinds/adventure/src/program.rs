//! A compiled adventure. Scenes, rules and actions are known by their index, and keep their text for editing.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use talefold_core::media::Medium;
use talefold_core::{FileId, HostRequest, Span, Value, VarId};
use talefold_lang::{Code, Expr, Statement, Template};

use crate::file::{self, SceneText};
use crate::pattern::{Matcher, NormalisedLine, plain_words};
use crate::world::{Lock, Place, World};

#[derive(Debug)]
pub struct Adventure {
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) file: FileId,
    pub(crate) can_edit: bool,
    pub(crate) start: u32,
    pub(crate) scenes: Vec<Scene>,
    pub(crate) scene_by_name: FxHashMap<String, u32>,
    /// The rules for everywhere. With a world, its exits come next, then its upgrades, and then each of its things.
    pub(crate) shared: Vec<RuleSet>,
    pub(crate) world: Option<World>,
    /// Where the world file is, or would be made.
    pub(crate) world_path: String,
    pub(crate) code: Code,
    /// The steps of each rule lie together.
    pub(crate) steps: Vec<Step>,
    pub(crate) score: VarId,
    /// The variables that its statements set, which a restart puts back.
    pub(crate) assigned_variables: Vec<(String, VarId)>,
}

#[derive(Debug)]
pub(crate) struct Scene {
    pub(crate) own: RuleSet,
    /// Its name again, for an outcome.
    pub(crate) place: Arc<str>,
    pub(crate) triggers: OnceLock<Vec<Triggers>>,
    /// The paths of the pictures and sounds that are named for it, the one to use first among each.
    pub(crate) media: Vec<String>,
}

impl Deref for Scene {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        &self.own
    }
}

/// The description and rules of a scene or a thing, or the rules for everywhere.
#[derive(Debug)]
pub(crate) struct RuleSet {
    pub(crate) text: SceneText,
    pub(crate) span: Span,
    pub(crate) description: Template,
    pub(crate) rules: Vec<Rule>,
    pub(crate) matcher: Matcher,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) checks: Box<[Expr]>,
    pub(crate) steps: Range<u32>,
    pub(crate) span: Span,
    /// It answers any words at all. In a world it gets only the lines that are not understood.
    pub(crate) is_last_resort: bool,
}

/// The lines that set off one rule.
#[derive(Debug, Default)]
pub(crate) struct Triggers {
    /// The most natural first.
    pub(crate) lines: Vec<String>,
    /// Whether one of the lines sets the rule off whenever any line could.
    pub(crate) is_complete: bool,
    /// Whether one of the lines sets it off whenever its checks hold.
    pub(crate) is_unshadowed: bool,
}

/// An action, or one of the statements in it.
#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) effect: Effect,
    /// A check that comes first, and the step after all those that it covers.
    pub(crate) check: Option<(Expr, u32)>,
    pub(crate) span: Span,
    pub(crate) origin: Origin,
}

/// Where a step's text is: which rule set, rule and action, and which of its statements.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// See [`Adventure::rule_set`].
    pub(crate) set: u32,
    pub(crate) rule: u32,
    pub(crate) action: u32,
    pub(crate) statement: u32,
}

#[derive(Debug)]
pub(crate) enum Effect {
    Print(Template),
    /// `None` if the scene is not written yet.
    Go(Option<u32>),
    Statement(Statement),
    Score(i32),
    ShowScore,
    Restart,
    Quit,
    Extend,
    View,
    Move(u32, Place),
    /// Moves a thing to the scene that the player is in.
    Bring(u32),
    SetLock(u32, Lock),
    /// These two happen once the rule's other actions have run. The first plays the line that follows its `do`.
    Do,
    Continue,
}

impl RuleSet {
    /// The first rule that answers this line whatever the variables hold.
    pub(crate) fn unconditional_rule_for(&self, line: &str) -> Option<usize> {
        let line = NormalisedLine::of(line);
        self.matcher.matches(&line).map(|rule| rule as usize).find(|rule| self.rules[*rule].checks.is_empty())
    }

    /// The first rule that would answer one of these plain patterns before a new rule could, and that pattern.
    pub(crate) fn shadowing_rule<'a>(&self, patterns: &'a [String]) -> Option<(usize, &'a String)> {
        let plain = patterns.iter().filter(|pattern| plain_words(pattern).is_some());
        plain.filter_map(|pattern| Some((self.unconditional_rule_for(pattern)?, pattern))).min()
    }
}

impl Scene {
    pub(crate) fn files(&self, medium: Medium) -> impl Iterator<Item = &str> {
        self.media.iter().map(String::as_str).filter(move |path| Medium::of(path) == Some(medium))
    }
}

impl Adventure {
    pub(crate) fn find_scene(&self, name: &str) -> Option<u32> {
        self.scene_by_name.get(name).copied()
    }

    pub(crate) fn score_in(&self, vars: &[Value]) -> f64 {
        if let Value::Number(score) = vars[self.score.index()] { score } else { 0.0 }
    }

    pub(crate) fn text_of(&self, scene: u32) -> &SceneText {
        &self.scenes[scene as usize].text
    }

    /// The scenes are numbered first, and then [`Adventure::shared`].
    pub(crate) fn rule_set(&self, set: u32) -> &RuleSet {
        self.scenes.get(set as usize).map_or_else(|| &self.shared[set as usize - self.scenes.len()], |scene| &scene.own)
    }

    pub(crate) fn everywhere_set(&self) -> u32 {
        self.scenes.len() as u32
    }

    pub(crate) fn exits_set(&self) -> u32 {
        self.everywhere_set() + 1
    }

    pub(crate) fn upgrades_set(&self) -> u32 {
        self.everywhere_set() + 2
    }

    pub(crate) fn thing_set(&self, thing: u32) -> u32 {
        self.everywhere_set() + 3 + thing
    }

    pub(crate) fn steps_of(&self, rule: &Rule) -> &[Step] {
        &self.steps[rule.steps.start as usize..rule.steps.end as usize]
    }

    /// The rule that a step is in.
    pub(crate) fn rule_of(&self, step: u32) -> &Rule {
        let Origin { set, rule, .. } = self.steps[step as usize].origin;
        &self.rule_set(set).rules[rule as usize]
    }

    pub(crate) fn action_text(&self, step: &Step) -> &str {
        let Origin { set, rule, action, .. } = step.origin;
        &self.rule_set(set).text.rules[rule as usize].actions[action as usize]
    }

    /// The request that replaces the scene of this name, or adds it.
    pub(crate) fn rewrite(&self, scene: &SceneText, is_trial: bool) -> HostRequest {
        let kept = self.scenes.iter().map(|old| if old.text.name == scene.name { scene } else { &old.text });
        let scenes = kept.chain(self.find_scene(&scene.name).is_none().then_some(scene));
        let text = file::write(&self.name, &self.text_of(self.start).name, scenes);
        HostRequest::Rewrite { path: self.path.clone(), text, is_trial }
    }
}

/// The path of a scene's media, without an ending. `story` is the path of the story file.
pub(crate) fn media_stem(story: &str, scene: &str) -> String {
    story.rsplit_once('/').map_or_else(|| scene.to_owned(), |(folder, _)| format!("{folder}/{scene}"))
}
