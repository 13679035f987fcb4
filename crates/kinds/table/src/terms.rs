//! Reads `[terms]`: the author's own words for masterminds, schemes and the rest.

use std::sync::Arc;

use talefold_compiler::document::{Field, Node};
use talefold_compiler::form::Shape::{self, *};
use talefold_compiler::{Loader, Problem, forms};
use talefold_core::name::nearest_of;
use talefold_core::quote;
use talefold_messages::Terms;

use crate::design::{Design, Role};

/// So that it fits a label on a phone.
const LONGEST_TERM: usize = 30;
const TERM: Shape = Either(&[Text, List(&Text)]);

forms! {
    pub(crate) SETTINGS = "a game's settings" {
        /// Your own words for a table's terms, as in `mastermind = "dragon"`.
        "terms": Form(&TERMS),
    }

    TERMS = "a table's terms" {
        /// The enemy whom the players must beat.
        "mastermind": TERM,
        /// Each of the cards under the mastermind.
        "tactic": TERM,
        /// The card that says how the players lose.
        "scheme": TERM,
        /// A card that moves the scheme on.
        "twist": TERM,
        /// A card that a player plays.
        "hero": TERM,
        /// The hero that is always on offer.
        "officer": TERM,
        /// An enemy in the city.
        "villain": TERM,
        /// A small villain.
        "henchman": TERM,
        /// Whom villains capture.
        "bystander": TERM,
        /// The card that only takes up room.
        "wound": TERM,
        /// The row of villains.
        "city": TERM,
        /// A space in the city.
        "street": TERM,
        /// The row of heroes on offer.
        "hq": TERM,
        /// The points that defeat enemies.
        "attack": TERM,
        /// The points that buy heroes.
        "recruit": TERM,
        /// Victory points.
        "vp": TERM,
        /// Where cards go that are out of the game.
        "ko_pile": TERM,
        /// To put a card out of the game.
        "ko": TERM,
        /// To buy a hero.
        "to_recruit": TERM,
        /// To spend Attack on an enemy.
        "fight": TERM,
        /// To get rid of wounds.
        "heal": TERM,
        /// What a villain does on entering.
        "ambush": TERM,
        /// What the mastermind does.
        "strike": TERM,
        /// What a villain does from the last street.
        "escape": TERM,
    }
}

/// For each key of [`TERMS`], the forms that messages ask for: the plain one, that with an s, and the past.
const FORMS: [&[&str]; 24] = [
    &["mastermind", "masterminds"],
    &["tactic", "tactics"],
    &["scheme", "schemes"],
    &["twist", "twists"],
    &["hero", "heroes"],
    &["officer", "officers"],
    &["villain", "villains"],
    &["henchman", "henchmen"],
    &["bystander", "bystanders"],
    &["wound", "wounds"],
    &["city"],
    &["street", "streets"],
    &["HQ"],
    &["Attack"],
    &["Recruit"],
    &["VP"],
    &["KO pile"],
    &["KO", "KOs", "KO'd"],
    &["to recruit", "to recruits"],
    &["fight", "fights"],
    &["heal", "heals"],
    &["ambush"],
    &["strike", "strikes"],
    &["escape", "escapes", "escaped"],
];

pub(crate) fn read(loader: &mut Loader) -> Terms {
    let mut terms = Terms::default();
    let Some(setting) = loader.settings.iter().find(|field| field.key.eq_ignore_ascii_case("terms")).cloned() else {
        return terms;
    };
    let fields = setting.value.as_fields().ok_or_else(|| {
        Problem::error("type", setting.value.span, "`terms` must be a table")
            .hint("Write `[terms]`, and under it a line such as `mastermind = \"dragon\"`.")
    });
    for field in loader.accept(fields).unwrap_or_default() {
        let added = add(field, &mut terms);
        loader.accept(added);
    }
    terms
}

fn add(Field { key, key_span, value }: &Field, terms: &mut Terms) -> Result<(), Problem> {
    let spelling = key.to_ascii_lowercase().replace([' ', '-'], "_");
    let Some(forms) = TERMS.keys.iter().zip(FORMS).find_map(|(known, forms)| (*known == spelling).then_some(forms))
    else {
        let problem = Problem::warning("unknown-key", *key_span, format!("there is no term called {}", quote(key)));
        return Err(match nearest_of(&spelling, TERMS.keys.iter().copied()) {
            Some(nearest) => problem.suggest(Some(nearest)),
            None => problem.hint(format!("The terms are: {}.", TERMS.keys.join(", "))),
        });
    };
    let wrong = |node: &Node| {
        Problem::error("type", node.span, format!("{} must be a word of 1 to {LONGEST_TERM} letters", quote(key)))
            .hint("Write it in quotes. For a plural of its own, write both, as in `hero = [\"thief\", \"thieves\"]`.")
    };
    let mut given = Vec::new();
    for node in value.items() {
        let word = node.as_snippet().map(|text| text.text.trim());
        let fits = |word: &&str| (1..=LONGEST_TERM).contains(&word.chars().count()) && !word.contains(char::is_control);
        given.push(word.filter(fits).ok_or_else(|| wrong(node))?);
    }
    let first = *given.first().ok_or_else(|| wrong(value))?;
    if given.len() > forms.len() {
        let message = format!("{} is given {} forms, and has only {}", quote(key), given.len(), forms.len());
        let usual = forms.iter().map(|form| quote(form.trim_start_matches("to "))).collect::<Vec<_>>().join(", ");
        return Err(Problem::error("type", value.span, message).hint(format!("Give your words for {usual}.")));
    }
    let (article, word) = match first.split_once(' ') {
        Some((article @ ("a" | "an"), word)) => (article, word.trim_start()),
        _ if first.starts_with(|first| "aeiouAEIOU".contains(first)) => ("an", first),
        _ => ("a", first),
    };
    for (index, form) in forms.iter().enumerate() {
        let word = match (index, given.get(index)) {
            (0, _) => word.to_owned(),
            (_, Some(own)) => (*own).to_owned(),
            (1, None) => inflected(word, "s"),
            (_, None) => inflected(word, "d"),
        };
        terms.0.insert((*form).to_owned(), word);
    }
    let usual_article = if forms[0] == "officer" { "an" } else { "a" };
    terms.0.insert(format!("{usual_article} {}", forms[0]), format!("{article} {word}"));
    Ok(())
}

/// By the regular rules of English. `ending` is `s` or `d`.
fn inflected(word: &str, ending: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|last| word.ends_with(last));
    match word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u'])) {
        Some(stem) => format!("{stem}ie{ending}"),
        None if hisses || (ending == "d" && !word.ends_with('e')) => format!("{word}e{ending}"),
        None => format!("{word}{ending}"),
    }
}

/// Rewords what Talefold prints on a card. Card code still knows the card by its usual name.
pub(crate) fn reword_face(design: &mut Design, terms: &Terms) {
    let face = Arc::make_mut(&mut design.face);
    let name = match design.role {
        Role::Bystander | Role::Wound | Role::Twist => terms.word(&face.name),
        Role::Hero if design.is_stand_in && &*face.name == "Officer" => terms.word(&face.name),
        Role::Strike => terms.word("Strike"),
        _ => None,
    };
    name.into_iter().for_each(|name| face.name = name.into());
    let mut from = 0;
    for label in &mut face.labels {
        let usual = std::mem::replace(label, terms.reword(label.clone())).text;
        let Some(at) = face.text[from..].find(&usual).map(|at| from + at) else { continue };
        face.text.replace_range(at..at + usual.len(), &label.text);
        from = at + label.text.len();
    }
}
