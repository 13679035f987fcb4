//! An open arena plays as clicky-slashy does, but for its bugs. The first tests' figures are the original's.

use serde_json::json;
use talefold_engine::{Input, Point, Prompt, Tick};

use super::{Play, assert_at, assert_nothing_is_stuck, dungeon, end};

const MIDDLE: f64 = 337.5;
const CAST: &str = r#"
[hero]
hp = 100
atk = 10
spd = 0.2
agl = 1000
rad = 20
wpn = "staff"

[weapons]
staff = { rng = 100, duration = 0.7 }
fangs = { rng = 10, duration = 0.2 }
slime = { rng = 100, duration = 0.8 }
shriek = { rng = 300, duration = 0.4 }
flame = { rng = 200, duration = 1 }
slow = { rng = 100, duration = 5 }
plain = { rng = 100 }
sweep = { rng = 100, duration = 0.5, arc = 90, knockback = 30 }
spit = { rng = 300, duration = 0.5, shot = 0.5 }
ring = { rng = 300, duration = 0.5, shot = 0.5, volley = 8, arc = 360 }
rush = { rng = 300, duration = 0.5, charge = 1 }

[enemies]
spider = { hp = 30, atk = 5, spd = 0.075, agl = 5000, pcp = 200, rad = 50, wpn = "fangs" }
grub = { hp = 30, atk = 5, spd = 0.075, agl = 5000, pcp = 200, rad = 50, wpn = "slime" }
bat = { hp = 30, atk = 5, spd = 0.075, agl = 5000, pcp = 200, rad = 40, wpn = "shriek" }
dragon = { hp = 100, atk = 10, spd = 0.2, agl = 5000, pcp = 200, rad = 100, wpn = "flame" }
post = { hp = 30, atk = 5, spd = 0, agl = 5000, pcp = 200, rad = 50, wpn = "fangs" }
"#;

fn level(cast: &str, enemies: &[(&str, f64)]) -> Play {
    let entries: Vec<_> = enemies.iter().map(|(id, x)| format!("{{ type = '{id}', at = [{x}, {MIDDLE}] }}")).collect();
    Play::of(&format!("{cast}[[levels]]\nenemies = [{}]", entries.join(", ")))
}

fn against(enemy: &str, x: f64) -> Play {
    level(CAST, &[(enemy, x)])
}

/// An enemy that stands still, with this weapon.
fn armed(weapon: &str, x: f64) -> Play {
    let cast =
        format!("{CAST}foe = {{ hp = 10, atk = 5, spd = 0, agl = 5000, pcp = 200, rad = 50, wpn = {weapon} }}\n");
    level(&cast.replace("rad = 20", "rad = 20\ndash = 90"), &[("foe", x)])
}

#[test]
fn the_hero_walks_straight_to_a_click() {
    let mut play = against("post", 100.0);
    assert_at(play.click(840.0, 517.5).until(1000).hero.pos, 760.0, 457.5);
    assert_at(play.until(1490).hero.pos, 838.4, 516.3);
    assert_at(play.until(3000).hero.pos, 838.4, 516.3);
}

#[test]
fn an_enemy_chases_only_inside_its_perception() {
    assert_at(against("spider", 799.9).until(10).enemies[0].pos, 799.15, MIDDLE);
    assert_ne!(against("spider", 800.0).until(10).enemies[0].pos.1, MIDDLE);
}

#[test]
fn an_enemy_halts_in_reach_and_wears_the_hero_down() {
    let mut play = against("spider", 799.0);
    assert_at(play.until(1000).enemies[0].pos, 724.0, MIDDLE);
    assert_eq!([1590, 1600].map(|time| play.until(time).enemies[0].windup), [None, Some(200)]);
    assert_at(play.now().enemies[0].pos, 679.75, MIDDLE);
    let health = [1790, 1800, 6790, 6800, 96_790, 96_800].map(|time| play.until(time).hero.hp);
    assert_eq!(health, [100.0, 95.0, 95.0, 90.0, 5.0, 0.0]);
    assert_eq!(play.ends_at(98_800), end("lost"));
}

#[test]
fn a_click_swings_at_once_only_in_reach() {
    assert_eq!(against("spider", 770.0).click(770.0, MIDDLE).now().hero.windup, None);
    assert_eq!(against("spider", 769.9).click(769.9, MIDDLE).now().hero.windup, Some(700));
}

#[test]
fn three_blows_kill_a_spider_whether_clicked_once_or_thrice() {
    for clicks in [&[0][..], &[0, 1000, 2000]] {
        let (mut play, mut health) = (against("spider", 750.0), Vec::new());
        for time in [0, 690, 700, 1000, 1140, 1150, 1700, 2000, 2700] {
            let now = play.until(time);
            health.push((now.hero.hp as u32, now.enemies[0].hp as u32));
            if clicks.contains(&time) {
                play.click(now.enemies[0].pos.0, MIDDLE);
            }
        }
        assert_eq!(
            health,
            [(100, 30), (100, 30), (100, 20), (100, 20), (100, 20), (95, 20), (95, 10), (95, 10), (95, 0)]
        );
        assert_eq!(play.ends_at(4710), end("won"));
    }
}

#[test]
fn a_blow_misses_a_hero_who_has_left_its_reach() {
    let mut idle = against("grub", 760.0);
    assert_eq!([800, 810].map(|time| idle.until(time).hero.hp), [100.0, 95.0]);
    let fled = against("grub", 760.0).click(100.0, MIDDLE).until(810).hero;
    assert_eq!(fled.hp, 100.0);
    assert_at(fled.pos, 438.0, MIDDLE);
}

#[test]
fn reach_needs_no_perception() {
    let mut play = against("bat", 959.9);
    assert_eq!([400, 410, 5400, 5410].map(|time| play.until(time).hero.hp), [100.0, 95.0, 95.0, 90.0]);
    assert_eq!(against("bat", 960.0).until(10).enemies[0].windup, None);
}

#[test]
fn the_hero_halts_touching_a_body() {
    assert_at(against("post", 900.0).click(1100.0, MIDDLE).until(3000).hero.pos, 830.0, MIDDLE);
}

#[test]
fn the_dragon_falls_after_two_breaths() {
    let mut play = against("dragon", 800.0);
    play.click(800.0, MIDDLE);
    assert_eq!([1000, 1010, 6000, 6010].map(|time| play.until(time).hero.hp), [100.0, 90.0, 90.0, 80.0]);
    assert_eq!([9690, 9700].map(|time| play.until(time).enemies[0].hp), [10.0, 0.0]);
    assert_eq!(play.ends_at(11_710), end("won"));
}

#[test]
fn a_blocked_enemy_steps_aside() {
    let mut play = level(CAST, &[("post", 690.0), ("spider", 790.0)]);
    assert_at(play.until(10).enemies[1].pos, 790.0, MIDDLE + 0.75);
}

#[test]
fn death_cancels_a_swing_and_a_dying_body_still_blocks() {
    let mut play = armed("'slow'", 750.0);
    assert_eq!(play.click(750.0, MIDDLE).until(700).enemies[0].hp, 0.0);
    let later = play.click(750.0, MIDDLE).until(2700);
    assert_eq!((later.hero.hp, later.enemies[0].hp, later.hero.windup), (100.0, 0.0, None));
    assert_at(later.hero.pos, 680.0, MIDDLE);
    let mut soft = level(&format!("dying_blocks = false{}", CAST.replace("atk = 10", "atk = 99")), &[("post", 750.0)]);
    soft.click(750.0, MIDDLE).until(710);
    assert_at(soft.click(900.0, MIDDLE).until(2700).hero.pos, 900.0, MIDDLE);
}

#[test]
fn a_weapon_with_no_duration_takes_half_a_second() {
    let mut play = armed("'plain'", 750.0);
    assert_eq!([500, 510].map(|time| play.until(time).hero.hp), [100.0, 95.0]);
}

#[test]
fn a_dying_hero_does_nothing_and_shows_no_less_than_no_health() {
    let mut play = level(&CAST.replace("hp = 100\n", "hp = 3\n"), &[("grub", 760.0)]);
    play.until(810);
    let now = play.tick(json!({ "ms": 1900, "click": [760, MIDDLE], "move": [-1, 0], "attack": true })).now();
    assert_eq!((now.hero.hp, now.hero.pos, now.enemies[0].hp), (0.0, Point(600.0, MIDDLE), 30.0));
}

#[test]
fn clearing_wins_a_tie() {
    let cast = CAST.replace("hp = 100\n", "hp = 5\n").replace("atk = 10\n", "atk = 30\n").replace("0.8", "0.7");
    assert_eq!(level(&cast, &[("grub", 760.0)]).click(760.0, MIDDLE).ends_at(2710), end("won"));
}

#[test]
fn a_far_enemy_is_approached_and_then_fought() {
    let mut play = against("post", 1000.0);
    let now = play.click(1000.0, MIDDLE).until(4000);
    assert_eq!(now.enemies[0].hp, 0.0);
    assert_at(now.hero.pos, 832.0, MIDDLE);
}

#[test]
fn a_click_on_the_hero_does_nothing_and_one_outside_is_brought_in() {
    assert_at(against("post", 100.0).click(600.0, MIDDLE).until(500).hero.pos, 600.0, MIDDLE);
    for (click, corner) in [((9e9, -9e9), Point(1180.0, 20.0)), ((-5.0, 9000.0), Point(20.0, 655.0))] {
        assert!(against("post", 100.0).click(click.0, click.1).until(9000).hero.pos.distance(corner) < 2.0);
    }
}

#[test]
fn nothing_passes_through_a_body_however_fast() {
    let mut play = level(&CAST.replace("spd = 0.2\n", "spd = 200\n"), &[("post", 900.0)]);
    assert!(play.click(1100.0, MIDDLE).until(100).hero.pos.0 <= 830.0);
}

#[test]
fn a_crowd_starts_on_whole_pixels_out_of_reach_and_never_overlaps() {
    let game = dungeon(&format!("{CAST}[[levels]]\nenemies = [{{ type = 'grub', count = 25 }}]"));
    for seed in 0..20 {
        let mut play = Play::seeded(&game, seed);
        for enemy in play.now().enemies {
            assert!(enemy.pos.distance(Point(600.0, MIDDLE)) >= 170.0 && (enemy.pos.0 + enemy.pos.1).fract() == 0.0);
        }
        (0..10).for_each(|second| assert_nothing_is_stuck(&play.until(second * 1000)));
    }
}

#[test]
fn walking_by_key_is_as_fast_on_a_diagonal_and_slides_along_an_edge() {
    let mut play = against("post", 100.0);
    let pos = play.tick(json!({ "ms": 1000, "move": [1, -1] })).now().hero.pos;
    assert!((pos.distance(Point(600.0, MIDDLE)) - 200.0).abs() < 1e-6);
    assert_at(play.tick(json!({ "ms": 9000, "move": [1, -1] })).now().hero.pos, 1180.0, 20.0);
    assert_at(play.tick(json!({ "ms": 1000, "move": [-0.5, 0] })).now().hero.pos, 1080.0, 20.0);
}

#[test]
fn an_arc_hits_all_inside_it_and_knocks_them_just_so_far() {
    let places = [(700.0, MIDDLE), (660.0, 430.0), (500.0, MIDDLE)]
        .map(|(x, y)| format!("{{ type = 'post', at = [{x}, {y}] }}"));
    let cast = CAST.replace("wpn = \"staff\"", "wpn = \"sweep\"");
    let mut play = Play::of(&format!("{cast}[[levels]]\nenemies = [{}]", places.join(",")));
    let struck = play.click(700.0, MIDDLE).until(500);
    assert_eq!(struck.enemies.iter().map(|enemy| enemy.hp).collect::<Vec<_>>(), [20.0, 20.0, 30.0]);
    assert!(play.until(560).enemies[0].pos.0 > 720.0, "knockback starts fast and eases");
    assert_at(play.until(620).enemies[0].pos, 730.0, MIDDLE);
}

#[test]
fn an_aimed_blow_falls_where_it_was_shown() {
    for (weapon, x, lands) in [("'sweep'", 672.0, 510), ("'spit'", 900.0, 960), ("'rush'", 900.0, 750)] {
        let mut idle = armed(weapon, x);
        assert_eq!([lands - 20, lands + 10].map(|time| idle.until(time).hero.hp), [100.0, 95.0], "{weapon}");
        let mut dodging = armed(weapon, x);
        dodging.until(10);
        assert_eq!(dodging.tick(json!({ "ms": 600, "move": [0.4, 1] })).until(2000).hero.hp, 100.0, "{weapon}");
    }
}

#[test]
fn a_volley_fans_out_and_weapons_are_used_in_turn() {
    let mut play = armed("['ring', 'spit', 'fangs']", 900.0);
    let fired =
        |play: &mut Play, time| play.until(time).shots.iter().map(|shot| shot.id.to_string()).collect::<Vec<_>>();
    assert_eq!(fired(&mut play, 520), ["ring"; 8]);
    assert_eq!(fired(&mut play, 5520), ["spit"]);
    // The fangs do not reach, and are passed over.
    assert_eq!(fired(&mut play, 10_520), ["ring"; 8]);
}

#[test]
fn a_dash_is_safe_goes_its_length_and_cools_down() {
    let mut play = armed("'plain'", 680.0);
    play.until(480);
    let dashed = play.tick(json!({ "ms": 10, "dash": true, "move": [0, 1] })).until(630);
    assert_eq!(dashed.hero.hp, 100.0);
    assert_at(dashed.hero.pos, 600.0, MIDDLE + 90.0);
    assert_at(play.tick(json!({ "ms": 10, "dash": true })).until(1200).hero.pos, 600.0, MIDDLE + 90.0);
    // Pressed 80 ms early, it waits.
    assert_at(play.tick(json!({ "ms": 10, "dash": true })).until(1500).hero.pos, 600.0, MIDDLE + 180.0);
    assert_at(against("post", 100.0).tick(json!({ "ms": 500, "dash": true })).now().hero.pos, 600.0, MIDDLE);
}

#[test]
fn attack_picks_the_enemy_ahead_and_repeats_while_held() {
    let mut play = level(CAST, &[("post", 700.0), ("post", 450.0)]);
    let health = |play: &Play| play.now().enemies.iter().map(|enemy| enemy.hp).collect::<Vec<_>>();
    assert_eq!(health(play.tick(json!({ "ms": 1800, "attack": true }))), [30.0, 10.0]);
    play.until(2500);
    assert_eq!(
        health(play.tick(json!({ "ms": 10, "attack": true, "aim": [900, MIDDLE] })).tick(json!({ "ms": 3000 }))),
        [20.0, 10.0]
    );
}

#[test]
fn time_short_of_a_tick_carries_over() {
    let mut play = against("post", 100.0);
    assert_eq!([4.0, 5.5, 0.5, 19.0].map(|ms| play.tick(json!({ "ms": ms })).now().time), [0, 0, 10, 20]);
}

#[test]
fn a_tick_that_makes_no_sense_is_refused() {
    let mut play = against("post", 100.0);
    let forms = [r#"{}"#, r#"{"ms":-1}"#, r#"{"ms":1e15}"#, r#"{"ms":1,"click":[1]}"#, r#"{"ms":1,"move":[1e300,1]}"#];
    for form in forms.into_iter().chain([r#"{"ms":1,"attack":1}"#, r#"{"ms":1,"clik":[1,1]}"#, "7"]) {
        let input = Input::from_json(&format!(r#"{{"tick":{form}}}"#));
        assert!(input.and_then(|input| play.0.step(&input)).is_err(), "{form}");
    }
    assert!(play.0.step(&Input::Tick(Tick::of(f64::NAN))).is_err());
    assert!(matches!(play.0.frame().prompt, Prompt::Dungeon(fight) if fight.time == 0) && !play.0.can_undo());
}
