//! Saves of stories whose lists nest and rejoin: particular edits, and damage to what only those saves have.

use serde_json::{Value as Json, json};
use talefold_engine::tools::prelude::*;
use talefold_engine::{Event, Game, Input, MemoryFiles, Playthrough, Setup};

use crate::properties::assert_playable;
use crate::support::{choose, options, played, repository, texts};

const HUT: &str = "~ var gold = 0
|Hut|
{~then: Cold.|Warmer.|Warm.} {#weather}
> [once] Knock {#knock}
  ~ gold += 1
> Wait
  ~ gold -= 1
He looks up.
> Sit
  ~ gold += 10
  > Talk
    > Of tea
    > Of war
      ~ gold += 100
    ~ gold += 1000
  > Stare
> Stand
So it goes.
> Again !Hut!
> Leave !END!
";

/// With an `id`, since so short a story is not known by its text after an edit.
fn story(text: &str) -> Game {
    let files = [("a.story", text), ("talefold.toml", "id = 'tale'\nstart = 'a.story'"), ("dusk.ogg", "OggS")];
    Game::load(&MemoryFiles::from_iter(files), "").unwrap()
}

/// The restored game, and the codes of what `check --since` says.
fn after_edit(before: &str, choices: &[&str], after: &str) -> (Playthrough, Vec<String>) {
    let (old, new) = (story(before), story(after));
    let play = Playthrough::restore(&new, Setup::seeded(2), &played(&old, choices).save()).unwrap();
    (play, new.losses_since(&old).iter().map(|warning| warning.code.to_string()).collect())
}

fn is_told(play: &Playthrough) -> bool {
    play.frame().events.iter().any(|event| matches!(event, Event::Notice { .. }))
}

/// As [`after_edit`], for an edit that must neither move the player nor be warned of.
#[track_caller]
fn undisturbed(before: &str, choices: &[&str], after: &str) -> Playthrough {
    let (play, warnings) = after_edit(before, choices, after);
    assert_eq!((is_told(&play), play.turn() as usize, warnings), (false, choices.len(), vec![]), "{after}");
    play
}

fn gold(play: &Playthrough) -> String {
    play.frame().vars.get("gold").unwrap().to_string()
}

#[test]
fn a_player_is_not_left_in_a_list_that_a_new_jump_has_cut_off() {
    let before = "|Gate|\n> In !Hut!\n|Hut|\nTea.\n> Sit\n> Stand\nSo it goes.\n!END!\n";
    let (play, warnings) = after_edit(before, &["In"], &before.replace("Tea.", "!END!"));
    assert!(is_told(&play) && warnings.contains(&"save-moves".to_owned()));
    assert_eq!(options(&play), ["In"]);
}

#[test]
fn a_player_three_lists_deep_comes_back_there_after_an_edit_above_them() {
    let additions = [
        ("He looks up.\n", "The fire spits.\nHe looks up. {#look}\n"),
        ("He looks up.\n", "~ gold += 5\nHe looks up.\n"),
        ("> Sit\n", "> Pace\n  > Faster\n  > Slower\n> Sit\n"),
        ("He looks up.\n", "Snow.\n> Stamp\n  ~ gold += 5\n> Drip\nHe looks up.\n"),
        ("  > Talk\n", "  > Cough\n  > Sniff\n  He waits.\n  > Talk\n"),
        ("  ~ gold += 10\n", "  ~ if [gold > 0]\n    ~ gold += 5\n    > Nod\n  ~ else\n    No.\n  ~ gold += 10\n"),
        ("  ~ gold += 10\n", "  ~ [gold < 5] gold += 10\n"),
    ];
    for (old, new) in additions {
        let mut play = undisturbed(HUT, &["Knock", "Sit", "Talk"], &HUT.replace(old, new));
        assert_eq!(options(&play), ["Of tea", "Of war"]);
        choose(&mut play, "Of war");
        assert_eq!((options(&play), gold(&play)), (vec!["Again".into(), "Leave".into()], "1111".into()));
    }
}

#[test]
fn a_step_or_a_list_that_crosses_the_player_moves_them_back() {
    let knock = "> [once] Knock {#knock}\n  ~ gold += 1\n> Wait\n  ~ gold -= 1\n";
    let crossings = [
        (HUT.replace("    ~ gold += 1000\n", "").replace("  > Talk\n", "  > Talk\n    ~ gold += 1000\n"), 2),
        (HUT.replace("  ~ gold += 1\n", "").replace("> Of tea\n", "> Of tea\n      ~ gold += 1\n"), 0),
        (HUT.replace(knock, "").replace("So it goes.\n", &format!("Now.\n{knock}So it goes.\n")), 0),
    ];
    for (edited, latest) in crossings {
        let (play, warnings) = after_edit(HUT, &["Knock", "Sit", "Talk"], &edited);
        assert!(is_told(&play) && play.turn() <= latest && warnings.contains(&"save-moves".into()), "{edited}");
    }
}

/// Stories before and after an edit, for a player who has chosen "Dig". The step crosses by way of a `once` option; or it
/// calls a section that is renamed and rewritten in the same edit.
pub(crate) fn steps_with_twins_that_cross() -> [(String, String); 3] {
    let with = |in_dig: usize, in_sell: usize| {
        let [dig, sell] = [in_dig, in_sell].map(|count| "  ~ gold += 1\n".repeat(count));
        format!("|A|\n> [once] Dig {{#dig}}\n{dig}> Rest\nDusk.\n> Sell\n{sell}> Keep\nNight.\n!END!\n")
    };
    let calling = |name: &str, is_early: bool| {
        let call = format!("~ call {name}\n");
        let (early, late) = if is_early { (&*call, "") } else { ("", &*call) };
        let rest = format!("Night.\n> Sleep\n  {call}> Wake\n  {call}!END!\n<{name}>\nAt the {name}.\n!RETURN!\n");
        format!("|A|\n> Dig\n> Rest\n{early}Dusk.\n> Sell\n> Keep\n{late}{rest}")
    };
    [(with(2, 2), with(1, 3)), (with(2, 2), with(3, 1)), (calling("Well", false), calling("Fountain", true))]
}

#[test]
fn a_step_that_has_a_twin_cannot_cross_the_player() {
    for (before, after) in steps_with_twins_that_cross() {
        let (play, warnings) = after_edit(&before, &["Dig"], &after);
        assert!(is_told(&play) && play.turn() == 0 && warnings.contains(&"save-moves".into()), "{after}");
    }
}

#[test]
fn lists_of_the_same_words_are_told_apart_by_what_leads_to_them() {
    let pages = "|Book|\nOne.\n> Go on\nTwo.\n> Go on\nThree.\n> Go on\n!END!\n";
    let mut play = undisturbed(pages, &["Go on"], &pages.replace("One.", "Preface.\n> Go on\nOne."));
    choose(&mut play, "Go on");
    assert_eq!(texts(&play.frame().events), ["Three."]);
}

#[test]
fn a_labelled_option_or_line_can_be_wholly_rewritten_and_moved() {
    let edited =
        HUT.replace("{~then: Cold.|Warmer.|Warm.} {#weather}\n> [once] Knock {#knock}\n  ~ gold += 1\n", "").replace(
            "> Stand\n",
            "> [once] Hammer {#knock}\n  ~ gold += 7\n> Stand\n  {~then: Ice.|Slush.|Mud.} {#weather}\n",
        );
    let mut play = undisturbed(HUT, &["Knock"], &edited);
    assert_eq!(options(&play), ["Sit", "Stand"]);
    choose(&mut play, "Stand");
    assert_eq!(texts(&play.frame().events), ["Slush.", "So it goes."]);
}

#[test]
fn a_player_goes_with_their_option_to_another_section_unless_that_skips_a_step() {
    let ask = "> Ask {#ask}\n  > Why\n  > How\n";
    let before = format!("|A|\n{ask}> On\n!B!\n|B|\n> Stop\n!END!\n");
    let moved = |text: &str| text.replace(ask, "").replace("> Stop\n", &format!("{ask}> Stop\n"));
    let play = undisturbed(&before, &["Ask"], &moved(&before));
    assert_eq!((play.frame().at, options(&play)), ("B", vec!["Why".into(), "How".into()]));

    let called = before.replace(ask, "> Ask\n  ~ call C\n") + &format!("|C|\n{ask}!RETURN!\n");
    assert!(is_told(&after_edit(&before, &["Ask"], &called).0), "there would be no call to return to");

    let before = before.replace("!B!", "~ gold += 1\n!B!");
    let (play, warnings) = after_edit(&before, &["Ask"], &moved(&before));
    assert_eq!((play.frame().at, is_told(&play), warnings), ("A", true, vec!["save-moves".into()]));
}

#[test]
fn since_warns_of_varying_text_that_starts_again_and_of_visits_that_are_forgotten() {
    let before = "|A|\n{~then: Cold|Warm}\nSeen {visits(\"door\")}.\n> Again {#door}\n!A!\n";
    let (mut play, warnings) = after_edit(before, &["Again"], &before.replace("Cold|Warm", "Ice|Slush"));
    choose(&mut play, "Again");
    assert_eq!((texts(&play.frame().events), warnings), (vec!["Ice", "Seen 2."], vec!["save-loses".into()]));
    let (_, warnings) = after_edit(before, &[], "|A|\n{~then: Cold|Warm}\n> Again\n!A!\n");
    assert_eq!(warnings, ["save-loses"]);
}

#[test]
fn a_section_that_is_folded_under_a_label_keeps_its_saves() {
    let shop = "~ gold += 1\n~ call Till\nVisit {visits(\"Shop\")}.\n> [once] Search\n  ~ gold += 1\n  !Shop!\n> Out\n  !END!\n";
    let road = "|Road|\n> [once] Search\n  ~ gold += 1\n  !Road!\n> In\n";
    let till = "|Till|\n> Ring\n  !RETURN!\n";
    let (before, after) = (format!("{road}  !Shop!\n|Shop|\n{shop}{till}"), format!("{road}{{#Shop}}\n{shop}{till}"));
    let mut play = undisturbed(&before, &["In", "Ring", "Search"], &after);
    choose(&mut play, "Ring");
    assert_eq!(
        (texts(&play.frame().events), options(&play), gold(&play)),
        (vec!["Visit 2."], vec!["Out".into()], "3".into())
    );
    assert_eq!(undisturbed(&before, &["In", "Ring"], &after).frame().at, "Road");
}

#[test]
fn a_used_option_of_a_folded_section_stays_used_above_the_label() {
    let dig = "> [once] Dig\n  Only stones, and a spoon.\n";
    let before = format!("|Road|\n> In !Yard!\n|Yard|\n{dig}  !Yard!\n> Rest !Yard!\n> Out !Road!\n");
    let after = format!("|Road|\n{dig}> In\n{{#Yard}}\n> Rest !Yard!\n> Out !Road!\n");
    let mut play = undisturbed(&before, &["In", "Dig"], &after);
    choose(&mut play, "Out");
    assert_eq!(options(&play), ["In"]);
}

#[test]
fn a_used_storylet_stays_used_and_does_not_pass_to_a_new_one() {
    let fair =
        "<Fair>\n~ storylet town \"To the fair\" [once]\nGeese, and a man selling string.\n~ gold += 5\n!RETURN!\n";
    let before = format!("|Town|\n~ offer town\n> Rest\n!Town!\n{fair}");
    for (old, new) in [("To the fair", "See the stalls"), ("<Fair>", "<Market>"), ("+= 5", "+= 6")] {
        assert_eq!(options(&undisturbed(&before, &["To"], &before.replace(old, new))), ["Rest"]);
    }
    let dock = "<Dock>\n~ storylet town \"To the dock\" [once]\nGulls.\n~ gold -= 1\n!RETURN!\n";
    let before = before + dock;
    let after =
        before.replace(fair, "<Mill>\n~ storylet town \"Visit the mill\" [once]\nFlour.\n~ gold += 2\n!RETURN!\n");
    assert_eq!(options(&undisturbed(&before, &["To the fair"], &after)), ["Visit the mill", "To the dock", "Rest"]);
}

/// The words of each link in the frame, and of the option that it takes.
fn links(play: &Playthrough) -> Vec<(String, String)> {
    let (frame, options) = (play.frame(), options(play));
    let runs = frame.events.iter().flat_map(|event| match event {
        Event::Text { text, markup, .. } => markup.runs(text, false),
        _ => Vec::new(),
    });
    runs.filter_map(|run| Some((run.text.to_string(), options.get(run.link? as usize)?.clone()))).collect()
}

#[test]
fn links_follow_the_text_that_is_shown() {
    let before = "|A|\n~ gold += 1\nWith {gold}: {> door !A!} or {> window !END!}.\n";
    let pair = |words: &str| (words.to_owned(), words.to_owned());
    let play = undisturbed(before, &["door"], &before.replace("With", "{~cycle: By|Near} the {> hatch !A!}, with"));
    assert_eq!(links(&play), ["hatch", "door", "window"].map(pair));

    // The new text would show a value that the player never had, so the old stands.
    let (play, warnings) = after_edit(before, &[], &before.replace("{> door !A!} or ", "").replace("+= 1", "+= 2"));
    assert_eq!((texts(&play.frame().events), links(&play)), (vec!["With 1: door or window."], vec![pair("window")]));
    assert_eq!(warnings, ["save-moves"], "a player who had only the lost link would have no option");
}

const WELL: &str = "~ var gold = 0
~ var thirsty = true
|Well|
> [once] Look
  !Well!
> [thirsty] Drink
  !Well!
> [else]
  ~ gold += 1
  Night falls, with {gold} coin.
Home.
> Sleep
!END!
";

#[test]
fn a_restore_that_runs_on_through_a_fallback_shows_what_it_passes() {
    // After the second edit, a turn that took "Drink" cannot be played again.
    for dry in [WELL.replace("[thirsty]", "[false]"), WELL.replace("> [thirsty] Drink\n  !Well!\n", "")] {
        for choices in [&["Look"][..], &["Look", "Drink"]] {
            let (mut play, new) = (undisturbed(WELL, choices, &dry), story(&dry));
            for _ in 0..2 {
                assert_eq!(texts(&play.frame().events), ["Night falls, with 1 coin.", "Home."]);
                assert_eq!((options(&play), gold(&play), is_told(&play)), (vec!["Sleep".into()], "1".into(), false));
                play = Playthrough::restore(&new, Setup::seeded(1), &play.save()).unwrap();
            }
            play.step(&Input::Undo(1)).unwrap();
            assert_eq!((options(&play), gold(&play)), (vec!["Look".into()], "0".into()));
        }
    }
}

#[test]
fn setting_a_variable_runs_on_through_a_fallback_with_its_text_and_music() {
    let mut play = played(&story(&WELL.replace("Home.", "~ music dusk.ogg")), &["Look"]);
    play.set("thirsty", false).unwrap();
    let frame = play.frame();
    assert_eq!((texts(&frame.events), frame.music), (vec!["Night falls, with 1 coin."], Some("dusk.ogg")));
    assert_eq!(options(&play), ["Sleep"]);
}

/// The sample holds the ids and the fingerprints of every new sort of piece to what they were.
#[test]
fn a_save_of_each_format_version_keeps_its_nested_place_through_an_edit() {
    let sample = |name: &str| std::fs::read_to_string(repository().join("tests/saves").join(name)).unwrap();
    let (text, save) = (sample("nested.story"), sample("nested-version-2.json"));
    let edited = text.replace("> Browse\n", "> Yawn\n  ~ gold += 9\n> Browse\n");
    for game in [story(&text), story(&edited)] {
        let mut restored = Playthrough::carry_over(&game, Setup::seeded(1), &save).unwrap();
        let mut original = played(&game, &["Knock"]);
        original.step(&Input::Say("Ana".into())).unwrap();
        ["The fair", "Browse", "Haggle"].into_iter().for_each(|words| choose(&mut original, words));
        for input in [Input::Undo(0), Input::Choose(1), Input::Choose(0), Input::Undo(6)] {
            assert_eq!(restored.step(&input), original.step(&input));
            assert_eq!((restored.frame(), restored.state()), (original.frame(), original.state()));
        }
    }
}

/// The place of every value in it, with each text and key that it has.
fn gather(json: &Json, at: String, places: &mut Vec<String>, values: &mut Vec<Json>) {
    match json {
        Json::Object(fields) => fields.iter().for_each(|(key, own)| {
            values.push(json!(key));
            gather(own, format!("{at}/{key}"), places, values);
        }),
        Json::Array(all) => {
            (0..).zip(all).for_each(|(index, own)| gather(own, format!("{at}/{index}"), places, values))
        }
        _ => values.push(json.clone()),
    }
    places.push(at);
}

#[test]
fn damage_to_a_nested_place_is_refused_or_playable() {
    let text = "|A|\n{~shuffle: x|y|z} {~then: a|b} {#top}\n> [once] In {#in}\n  ~ offer town 1\n  > Stay\n> Out\n!A!\n\
                |Fair|\n~ storylet town \"Fair\" [once]\n~ weight 2\nSee {> this !top!}.\n~ if [true]\n  > [chance(0.9)] Buy\n  > Pass\n\
                ~ ask name \"Who {roll(6)}?\"\n!RETURN!\n";
    let (game, edited) = (story(text), story(&text.replace("See", "~ n += 1\nSee")));
    let is_sound = |save: &Json| {
        let restored = [&game, &edited].map(|game| Playthrough::restore(game, Setup::seeded(1), &save.to_string()));
        restored.into_iter().flatten().map(assert_playable).count() == 2
    };
    let (mut sound, mut refused) = (0, 0);
    let mut try_with = |save: &Json, place: &str, value: Json| {
        let mut damaged = save.clone();
        *damaged.pointer_mut(place).unwrap() = value;
        *(if is_sound(&damaged) { &mut sound } else { &mut refused }) += 1;
    };
    for choices in [&["In", "Fair"][..], &["In", "Fair", "Pass"]] {
        let save: Json = serde_json::from_str(&played(&game, choices).save_without_history()).unwrap();
        let (root, mut places) = ("/now/state/parts/0/state", Vec::new());
        let mut values =
            vec![json!(null), json!(-1), json!(u32::MAX), json!(u64::MAX), json!(127), json!([]), json!({})];
        gather(save.pointer(root).unwrap(), root.into(), &mut places, &mut values);
        let ids: Vec<Json> =
            values.iter().filter(|value| value.as_str().is_some_and(|id| id.starts_with('#'))).cloned().collect();
        values.extend([json!(ids), ids.iter().map(|id| (id.as_str().unwrap().to_owned(), json!(u32::MAX))).collect()]);
        places.iter().for_each(|place| values.iter().for_each(|value| try_with(&save, place, value.clone())));

        for (index, record) in save["pieces"]["a.story"].as_array().unwrap().iter().enumerate() {
            let changes = ["0", "1", "2"].map(|depth| (0, depth)).into_iter().chain([(1, "section"), (1, "option")]);
            for (field, value) in changes.chain(["0", "9", "20", "40", "ff"].map(|flags| (2, flags))) {
                let mut fields: Vec<&str> = record.as_str().unwrap().split(' ').collect();
                fields[field] = value;
                try_with(&save, &format!("/pieces/a.story/{index}"), json!(fields.join(" ")));
            }
        }
    }
    assert!(sound > 100 && refused > 100, "{sound} were sound, and {refused} refused");
}

#[test]
fn typed_stars_stay_stars_in_an_answer_whose_option_is_gone() {
    let before = "|A|\n~ ask name \"Who?\"\n> Wave to {name}\n> Nod\nOn you go. {#on}\n> Stop !END!\n";
    let mut play = played(&story(before), &[]);
    play.step(&Input::Say("*Al*".into())).unwrap();
    play.step(&Input::Choose(0)).unwrap();
    let edited = story(&before.replace("> Wave to {name}\n", ""));
    let restored = Playthrough::restore(&edited, Setup::seeded(2), &play.save()).unwrap();
    let answer = restored.scrollback().filter_map(|passage| passage.answer).next_back().unwrap();
    assert_eq!((answer.text.as_str(), answer.markup.plain.as_slice()), ("Wave to *Al*", &[8, 11][..]));
}
