//! What can be written in a dungeon.

use talefold_compiler::form::Shape::{self, *};
use talefold_compiler::forms;
use talefold_compiler::index::Noun;

const FILE: Shape = Name(Noun::File);
const WEAPON_ID: Shape = Name(Noun::Weapon);
const HOOK: Shape = Either(&[Statements, List(&Statements)]);
const HERO_STAT: Shape = Either(&[Amount, Expression]);
const REFS: Shape = ByName(None, &Anything);
const ENEMIES: Shape = Either(&[Name(Noun::Enemy), Form(&PLACING)]);
const PICKUPS: Shape = Either(&[Name(Noun::Pickup), Form(&PLACING)]);

forms! {
    pub(crate) DUNGEON = "a dungeon" {
        /// The game's name.
        "title": Text,
        /// Words for when it is won.
        "ending": Text,
        /// Whether wounds are carried from level to level.
        "carry_hp": Truth,
        /// How many milliseconds the picture holds at each hit.
        "hit_stop": Amount,
        /// Whether a body blocks the way while it dies. It does unless you say.
        "dying_blocks": Truth,
        /// What easy and hard do to the enemies' blows.
        "difficulty": Form(&DIFFICULTY),
        /// Whom the player plays.
        "hero": Needed(&Form(&HERO)),
        /// The weapons, each under its id.
        "weapons": ByName(None, &Form(&WEAPON)),
        /// The enemies, each under its id.
        "enemies": ByName(None, &Form(&ENEMY)),
        /// What can be picked up, each under its id.
        "pickups": ByName(None, &Form(&PICKUP)),
        /// What is offered between levels, each under its id.
        "upgrades": ByName(None, &Form(&UPGRADE)),
        /// The levels, in order.
        "levels": Needed(&Either(&[List(&Form(&LEVEL)), Form(&LEVEL)])),
    }

    pub(crate) HERO = "the hero" {
        /// Health.
        "hp": Needed(&HERO_STAT),
        /// The damage of one blow.
        "atk": Needed(&HERO_STAT),
        /// Speed, in pixels a millisecond.
        "spd": Needed(&HERO_STAT),
        /// Milliseconds from the start of one swing to the next.
        "agl": Needed(&HERO_STAT),
        /// The body's radius, in pixels.
        "rad": Needed(&HERO_STAT),
        /// One of the `[weapons]`.
        "wpn": Needed(&WEAPON_ID),
        /// How many pixels a dash goes.
        "dash": HERO_STAT,
        /// What players see it called.
        "name": Text,
        /// A built-in icon's name, or your own SVG.
        "icon": Icon,
        /// A picture to draw in place of an icon.
        "image": FILE,
        /// The colour of its icon.
        "color" | "colour": Text,
        /// As clicky-slashy has it. `wpnImg` in it is read as the `image`.
        "refs": REFS,
    }

    pub(crate) ENEMY = "an enemy" {
        /// Health.
        "hp": Needed(&Amount),
        /// The damage of one blow.
        "atk": Needed(&Amount),
        /// Speed, in pixels a millisecond.
        "spd": Needed(&Amount),
        /// Milliseconds from the start of one swing to the next.
        "agl": Needed(&Amount),
        /// It chases a hero who is nearer than this many pixels.
        "pcp": Needed(&Amount),
        /// The body's radius, in pixels.
        "rad": Needed(&Amount),
        /// One of the `[weapons]`, or several to use in turn.
        "wpn": Needed(&Either(&[WEAPON_ID, List(&WEAPON_ID)])),
        /// Pickups with their chances, as in `{ loaf = 0.2 }`.
        "drops": ByName(Some(Noun::Pickup), &Amount),
        /// Divides the knockback that it takes.
        "weight": Amount,
        /// Its `agl` when below half health.
        "rage": Amount,
        /// Shows its health across the top.
        "boss": Truth,
        /// Statements to run when one dies.
        "on_kill": HOOK,
        /// What players see it called.
        "name": Text,
        /// A built-in icon's name, or your own SVG.
        "icon": Icon,
        /// A picture to draw in place of an icon.
        "image": FILE,
        /// The colour of its icon.
        "color" | "colour": Text,
        /// What stands for it in a `map`.
        "letter": Text,
        /// As clicky-slashy has it. `wpnImg` in it is read as the `image`.
        "refs": REFS,
    }

    pub(crate) WEAPON = "a weapon" {
        /// Its reach in pixels, from the edge of one body to the edge of the other.
        "rng": Needed(&Amount),
        /// The wind-up before the blow, in seconds: 0.5 if not given.
        "duration": Amount,
        /// How many pixels it pushes what it hits.
        "knockback": Amount,
        /// It hits every foe in a slice this many degrees wide.
        "arc": Amount,
        /// It fires a shot at this speed, as far as `rng`.
        "shot": Amount,
        /// It fires this many shots, spread over its `arc`.
        "volley": Count,
        /// Its wielder rushes at this speed, as far as `rng`.
        "charge": Amount,
        /// What players see it called.
        "name": Text,
        /// A built-in icon's name, or your own SVG.
        "icon": Icon,
        /// A picture to draw in place of an icon.
        "image": FILE,
        /// The colour of its icon.
        "color" | "colour": Text,
        /// As clicky-slashy has it. `wpnImg` in it is read as the `image`.
        "refs": REFS,
    }

    pub(crate) PICKUP = "a pickup" {
        /// Health that it gives.
        "heal": Amount,
        /// Damage that it adds, for the rest of the run.
        "atk": Amount,
        /// Another weapon, for the rest of the run.
        "wpn": WEAPON_ID,
        /// Statements to run when it is taken.
        "on_pickup": HOOK,
        /// What players see it called.
        "name": Text,
        /// A built-in icon's name, or your own SVG.
        "icon": Icon,
        /// A picture to draw in place of an icon.
        "image": FILE,
        /// The colour of its icon.
        "color" | "colour": Text,
        /// What stands for it in a `map`.
        "letter": Text,
    }

    pub(crate) UPGRADE = "an upgrade" {
        /// Added to the hero's greatest health.
        "hp": Number,
        /// Added to the hero's damage.
        "atk": Number,
        /// Added to the hero's speed.
        "spd": Number,
        /// Added to the time between swings, so that less than 0 is sooner.
        "agl": Number,
        /// Added to the length of a dash.
        "dash": Number,
        /// Added to the weapon's reach.
        "rng": Number,
        /// Added to the weapon's sweep.
        "arc": Number,
        /// Added to the weapon's knockback.
        "knockback": Number,
        /// Health, at once.
        "heal": Amount,
        /// Health for each kill.
        "leech": Amount,
        /// Another weapon.
        "wpn": WEAPON_ID,
        /// How many times it can be taken.
        "limit": Count,
        /// What players see it called.
        "name": Text,
        /// A built-in icon's name, or your own SVG.
        "icon": Icon,
        /// A picture to draw in place of an icon.
        "image": FILE,
        /// The colour of its icon.
        "color" | "colour": Text,
    }

    pub(crate) LEVEL = "a level" {
        /// What it is called.
        "name": Text,
        /// The width and height of an open arena, in pixels.
        "size": Pair(&Amount),
        /// Its rows: `#` for wall, `.` for floor, `@` for the hero, and the `letter` of any enemy or pickup.
        "map": Either(&[Text, List(&Text)]),
        /// Makes rooms and corridors, new for each run.
        "generate": Either(&[Form(&GENERATE), Truth]),
        /// The side of a square of `map` or `grid`: 48 pixels if not given.
        "tile": Count,
        /// Each an id, `{ type, count }` or `{ type, at = [x, y] }`.
        "enemies": Either(&[List(&ENEMIES), ENEMIES]),
        /// Each an id, `{ type, count }` or `{ type, at = [x, y] }`.
        "pickups": Either(&[List(&PICKUPS), PICKUPS]),
        /// A line to read before it starts.
        "text": Text,
        /// `cellar`, `cave`, `sand`, `grass` or `snow`; or your own pictures, as `{ floor, wall }`.
        "tiles": Either(&[Text, Form(&TILES)]),
        /// The colour of its tiles.
        "color" | "colour": Text,
        /// A tune to loop.
        "music": FILE,
        /// Statements to run when it is cleared.
        "on_clear": HOOK,
    }

    pub(crate) TILES = "`tiles`" {
        /// A square picture for each tile of floor.
        "floor": FILE,
        /// A square picture for each tile of wall.
        "wall": FILE,
        /// What to draw where there is no picture: `cellar` if not given.
        "style": Text,
    }

    pub(crate) DIFFICULTY = "`difficulty`" {
        /// `{ damage = 0.75, warning = 1.15 }` if not given.
        "easy": Form(&SCALING),
        /// `{ damage = 1.2, warning = 0.95 }` if not given.
        "hard": Form(&SCALING),
    }

    pub(crate) SCALING = "a difficulty" {
        /// Multiplies each enemy's `atk`.
        "damage": Amount,
        /// Multiplies the `duration` of each enemy's wind-up.
        "warning": Amount,
    }

    pub(crate) GENERATE = "`generate`" {
        /// How many tiles wide and high: `[40, 28]` if not given.
        "grid": Pair(&Count),
        /// How many rooms.
        "rooms": Count,
    }

    pub(crate) PLACING = "an entry" {
        /// The id of what to place.
        "type": Needed(&Either(&[Name(Noun::Enemy), Name(Noun::Pickup)])),
        /// How many.
        "count": Count,
        /// Where, in pixels. Without it, they are put at random.
        "at": Pair(&Amount),
    }
}
