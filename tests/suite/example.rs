//! The example story.

use talefold_engine::{Game, Prompt};

use crate::laws::assert_laws;
use crate::support::{Folder, count, in_memory, played, repository};

fn night_post() -> Game {
    Game::load(&in_memory(&repository().join("games/night-post")), "").unwrap()
}

#[test]
fn it_is_built_in_and_has_no_mistakes() {
    let outcome = Folder::new().run("check night-post --strict", "");
    assert_eq!((outcome.status, outcome.out.as_str()), (0, "No mistakes found.\n"));
}

#[test]
fn it_obeys_the_laws() {
    assert!(assert_laws(&night_post(), count(8), 40).len() >= 2);
}

#[test]
fn each_of_its_five_endings_can_be_reached() {
    let to_the_hut = [
        "“Any message",
        "Take the oil",
        "Follow the railway",
        "Sit down and hear",
        "Go round by",
        "Pour her",
        "Let her open",
    ];
    let on_foot = ["Shoulder the bag", "Look back", "Tell him about"];
    let with_sledge = ["Ask for the loan", "Shoulder the bag", "Look back", "Splint the leg"];
    let endings: [(&str, &[&str], &[&str]); 5] = [
        (
            "Return of Post",
            &with_sledge,
            &["Rub his hands", "Tie him on", "Take the Spout", "Keep walking", "“The round doesn’t"],
        ),
        ("Twelve Men and a Dog", &on_foot, &["Light the lamp under", "Go down alone", "Take the Stair"]),
        ("Lost in the Post", &on_foot, &["Light the lamp under", "Button the letter", "Take the Stair"]),
        ("Poste Restante", &on_foot, &["Light the lamp under", "Get him on your back", "Leave the bag"]),
        (
            "A Clean Sheet",
            &on_foot,
            &["Rub his hands", "Go down alone", "Take the Spout", "Go in and thaw", "Hand over the letter"],
        ),
    ];
    let game = night_post();
    for (outcome, middle, end) in endings {
        assert_eq!(
            played(&game, &[&to_the_hut[..], middle, end].concat()).frame().prompt,
            Prompt::End { outcome: outcome.into() }
        );
    }
}
