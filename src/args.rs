//! The commands and their flags. `cargo xtask dist` compiles this file too, for the completions and the man pages.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use talefold_engine::tools::schemas;

use crate::templates::NamedTemplate;

/// Write narrative games in plain files, play them in the browser or the terminal, and ship them as one HTML file.
///
/// With no command, plays the showcase in the browser.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = "Example:\n  talefold play ferry.story")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a game. In the browser, it reloads in place whenever you save one of its files
    #[command(after_help = "Examples:\n  talefold play ferry.story\n  talefold play ferry.story -t --set Coins=3")]
    Play(Play),
    /// Start a game from a small one that works
    #[command(after_help = "Examples:\n  talefold new ferry\n  talefold new crypt --kind dungeon")]
    New(New),
    /// Write a game in the browser, with its map and the running game beside you
    #[command(after_help = "Examples:\n  talefold edit\n  talefold edit ferry\n  talefold edit night-post")]
    Edit(Edit),
    /// Keep a library of typed adventures, and write them while you play them
    #[command(after_help = "Examples:\n  talefold grow\n  talefold grow -t --grow-root my-adventures")]
    Grow(Grow),
    /// Find a game's mistakes, and search every way to play it for dead ends, traps and what is never shown
    #[command(
        after_help = "Examples:\n  talefold check ferry.story\n  talefold check ferry --vary Strength=0..10 --record found\n  talefold check ferry --since ferry-1.0.zip"
    )]
    Check(Check),
    /// Have bots play a game many times, and report its balance
    #[command(
        after_help = "Examples:\n  talefold sim ferry --html balance.html\n  talefold sim my-cards --bot greedy --vary table_players=1..5"
    )]
    Sim(Sim),
    /// Replay a game's walkthroughs, and show what has changed in them
    #[command(
        after_help = "Examples:\n  talefold play ferry --record ferry/paid.walkthrough\n  talefold test ferry\n  talefold test ferry --bless"
    )]
    Test(Test),
    /// Work out an expression of the card language, or with none, ask for one after another
    #[command(after_help = "Example:\n  talefold eval '(map (* 2) [1 2 3])'")]
    Eval(Eval),
    /// Pack a game for players, who will need only a browser; or a story for another engine
    #[command(
        after_help = "Examples:\n  talefold export ferry.story --to html -o ferry.html\n  talefold export ferry.story --to godot -o my-project"
    )]
    Export(Export),
    /// Host a table game for friends who are each on their own device
    #[command(after_help = "Examples:\n  talefold serve\n  talefold serve my-cards --host 0.0.0.0 --db tables.db")]
    Serve(Serve),
    /// Serve a text editor with errors, completion and renaming, by the Language Server Protocol
    #[command(after_help = "Examples:\n  talefold lsp\n  talefold lsp --schema deck > deck.schema.json")]
    Lsp(Lsp),
}

impl Default for Command {
    fn default() -> Self {
        Command::Play(Play::default())
    }
}

const GAME: &str =
    "A story, a deck, an adventure, a dungeon, a folder of cards, a game's folder or zip, or an example's name";

#[derive(Args, Default)]
pub(crate) struct Play {
    #[arg(help = format!("{GAME} [default: $CARDS_LANG, the game in this folder, or the showcase]"))]
    pub(crate) game: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) front: Front,
    #[command(flatten)]
    pub(crate) values: FirstValues,
    /// With -t or --json: resume from FILE if it exists, and write it after every input
    #[arg(long, value_name = "FILE", requires = "without_browser")]
    pub(crate) save: Option<PathBuf>,
    /// Write what you play to FILE, as a walkthrough for `talefold test`
    #[arg(long, value_name = "FILE", conflicts_with = "save")]
    pub(crate) record: Option<PathBuf>,
    /// Play the walkthrough in FILE, and carry on from its end
    #[arg(long, value_name = "FILE", conflicts_with_all = ["save", "seed", "set", "players", "draws"])]
    pub(crate) replay: Option<PathBuf>,
    /// Force the first random results, as in a finding of `talefold check --json`
    #[arg(long, value_name = "N,N,…", value_parser = draws)]
    pub(crate) draws: Option<Draws>,
    /// Show, for each card of a deck, its chance of being dealt or why it is ruled out
    #[arg(long)]
    pub(crate) debug: bool,
}

#[derive(Clone)]
pub(crate) struct Draws(pub(crate) Vec<u32>);

#[derive(Args, Default)]
pub(crate) struct FirstValues {
    /// Replace a variable's first value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub(crate) set: Vec<(String, String)>,
    /// How many are playing at a table [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    pub(crate) players: Option<u8>,
}

#[derive(Args)]
pub(crate) struct Sim {
    #[arg(help = format!("{GAME} [default: $CARDS_LANG, the folder `cards`, or the game in this folder]"))]
    pub(crate) game: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Also write the report to FILE, as a page of charts [default: balance.html]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "balance.html")]
    pub(crate) html: Option<PathBuf>,
    /// Play all the games at each of a variable's first values, such as `gold=0..10`, `gold=0..100:25` or `mood=calm,cross`
    #[arg(long, value_name = "NAME=A..B", value_parser = name_and_values)]
    pub(crate) vary: Option<(String, String)>,
    /// Print run N of the same command as a walkthrough, in place of the report
    #[arg(long, value_name = "N", conflicts_with = "html", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) replay: Option<u64>,
    /// The ending that the greedy and search bots play for [default: won]
    #[arg(long, value_name = "ENDING")]
    pub(crate) aim: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub(crate) runs: u64,
    /// The same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Who plays [default: random, but greedy in a dungeon]
    #[arg(long, value_name = "BOT", ignore_case = true)]
    pub(crate) bot: Option<Bot>,
    /// Count a game as unfinished after this many inputs
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub(crate) max_steps: u64,
    /// Build all text and options as real play does, and count their characters
    #[arg(long)]
    pub(crate) with_text: bool,
    #[command(flatten)]
    pub(crate) values: FirstValues,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Bot {
    /// Takes any option, each as likely
    Random,
    /// Takes what looks best just now; in a dungeon, fights and dodges
    Greedy,
    /// Plays many games ahead in its head before each move, and so is slow; in a dungeon, as greedy
    Search,
    /// As greedy, but in a dungeon has a person's reaction time and aim
    Human,
    /// As greedy, but in a dungeon only clicks the nearest enemy, and never dodges
    Reckless,
}

#[derive(Args)]
pub(crate) struct Eval {
    /// One form or several; the last gives the result
    #[arg(allow_negative_numbers = true)]
    pub(crate) expression: Option<String>,
    /// Print the type and the value as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

/// How a game is shown.
#[derive(Args, Default)]
pub(crate) struct Front {
    /// Play in the terminal
    #[arg(short, long, group = "without_browser")]
    pub(crate) terminal: bool,
    /// Speak the play protocol: read an input from each line, and print a frame
    #[arg(long, group = "without_browser")]
    pub(crate) json: bool,
    /// Make chance fall the same way every time
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Print the address, but do not open the browser
    #[arg(long)]
    pub(crate) no_open: bool,
    /// Serve on this port; 0 takes any that is free [default: 7353, or the next that is free]
    #[arg(long, value_name = "N", conflicts_with = "without_browser")]
    pub(crate) port: Option<u16>,
}

impl Front {
    pub(crate) fn is_browser(&self) -> bool {
        !self.json && !self.terminal
    }
}

#[derive(Args)]
pub(crate) struct Grow {
    #[command(flatten)]
    pub(crate) front: Front,
    /// Keep the library in DIR, for this run only [default: the remembered folder, or `grow` in your home]
    #[arg(long, value_name = "DIR")]
    pub(crate) grow_root: Option<PathBuf>,
    /// Remember DIR as the library's folder, and exit
    #[arg(long, value_name = "DIR", exclusive = true)]
    pub(crate) set_root: Option<PathBuf>,
    /// Forget the remembered folder, and exit
    #[arg(long, exclusive = true)]
    pub(crate) reset_root: bool,
}

#[derive(Args)]
pub(crate) struct Edit {
    /// A game, an example to copy, or a folder to start one in [default: the game in this folder, or a new one]
    pub(crate) game: Option<PathBuf>,
    /// Print the address, but do not open the browser
    #[arg(long)]
    pub(crate) no_open: bool,
    /// Serve on this port; 0 takes any that is free [default: 7353, or the next that is free]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
}

#[derive(Args)]
pub(crate) struct New {
    /// The folder to make. Its name is the game's title
    pub(crate) dir: PathBuf,
    #[arg(long, default_value = "story", ignore_case = true)]
    pub(crate) kind: NamedTemplate,
}

#[derive(Args)]
pub(crate) struct Check {
    #[arg(help = format!("{GAME} [default: $CARDS_LANG, the folder `cards`, or the game in this folder]"))]
    pub(crate) game: Option<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Also warn of what saves made in OLD_GAME would move or lose in this one
    #[arg(long, value_name = "OLD_GAME")]
    pub(crate) since: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub(crate) strict: bool,
    /// Stop searching after this long; 0 only reads the game
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    pub(crate) seconds: Duration,
    /// Search from each of a variable's first values, such as `Strength=0..10` or `mood=calm,cross`; may be repeated
    #[arg(long, value_name = "NAME=A..B", value_parser = name_and_values)]
    pub(crate) vary: Vec<(String, String)>,
    /// Write the way to each finding into DIR, for `talefold play --replay`
    #[arg(long, value_name = "DIR")]
    pub(crate) record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) values: FirstValues,
}

#[derive(Args)]
pub(crate) struct Test {
    #[arg(help = format!("{GAME} [default: the game in this folder]"))]
    pub(crate) game: Option<PathBuf>,
    /// The walkthroughs to replay [default: all in the game's folder]
    pub(crate) files: Vec<PathBuf>,
    /// Accept what the game shows now, and write it into the walkthroughs
    #[arg(long)]
    pub(crate) bless: bool,
}

#[derive(Args)]
pub(crate) struct Export {
    #[arg(help = GAME)]
    pub(crate) game: PathBuf,
    /// Take GAME for any one of a game's files, and export the game that uses it
    #[arg(long)]
    pub(crate) whole_game: bool,
    /// What to make [default: zip or json if PATH ends so, or else html]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub(crate) to: Option<Format>,
    /// Where to write it [default: a file named for the game, in this folder]
    #[arg(short, long, value_name = "PATH")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// One file, with the pictures and music inside
    Html,
    /// index.html with the pictures and music beside it, as itch.io takes it
    Zip,
    /// A story as scripts, pictures and music in the Godot project at PATH, which is made if it is not there
    Godot,
    /// A story, compiled, for other engines
    Json,
}

#[derive(Args)]
pub(crate) struct Serve {
    /// A folder of cards, or its zip [default: $CARDS_LANG, the folder `cards`, or the example tallow-hill]
    pub(crate) game: Option<PathBuf>,
    /// Listen at this address; 0.0.0.0 lets in everyone who can reach this computer
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    pub(crate) host: IpAddr,
    /// Listen on this port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8080)]
    pub(crate) port: u16,
    /// Keep the tables in this SQLite file [default: one for each game, in your data folder]
    #[arg(long, value_name = "FILE")]
    pub(crate) db: Option<PathBuf>,
    /// Answer under any host name, and take each client's address from X-Forwarded-For
    #[arg(long)]
    pub(crate) behind_proxy: bool,
    /// Also serve game 1 by legendary-bench's routes, with no tokens and every hand shown
    #[arg(long, conflicts_with = "behind_proxy")]
    pub(crate) open_table: bool,
    /// Trust this web site, such as https://cards.example.org: answer under its name, and let its pages use --open-table
    #[arg(long, value_name = "ORIGIN", conflicts_with = "behind_proxy")]
    pub(crate) allow_origin: Vec<String>,
    /// With --open-table: throw game 1 away, and deal it afresh
    #[arg(long, requires = "open_table")]
    pub(crate) new_deal: bool,
    /// Make every deal fall the same way, for testing
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) values: FirstValues,
    /// How many tables to keep
    #[arg(long, value_name = "N", default_value_t = 10_000, help_heading = "Limits", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) max_tables: u32,
    /// How many connections to hold at once
    #[arg(long, value_name = "N", default_value_t = 4096, help_heading = "Limits", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) max_connections: u32,
    /// How many requests to take from one address in a second; 0 takes any number
    #[arg(long, value_name = "N", default_value_t = 100, help_heading = "Limits", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub(crate) max_rate: u32,
    /// Seconds before a table that nobody is at leaves memory
    #[arg(long, value_name = "N", default_value_t = 60, help_heading = "Limits", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) idle: u32,
    /// Taken for the sake of scripts: `serve` never opens a browser
    #[arg(long, hide = true)]
    pub(crate) no_open: bool,
}

#[derive(Args)]
pub(crate) struct Lsp {
    /// Print the JSON Schema of this kind of file, and exit. `settings` is talefold.toml
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = PossibleValuesParser::new(schemas().map(|(name, _)| name)))]
    pub(crate) schema: Option<String>,
    /// Taken for the sake of editors: there is no other way
    #[arg(long, hide = true)]
    stdio: bool,
}

fn address(written: &str) -> Result<IpAddr, &'static str> {
    let written =
        if written.eq_ignore_ascii_case("localhost") { "127.0.0.1" } else { written.trim_matches(['[', ']']) };
    written.parse().map_err(|_| "write an address of this computer with no port, such as 0.0.0.0 for all of them")
}

fn name_and_value(written: &str) -> Result<(String, String), &'static str> {
    let (name, value) = written.split_once('=').ok_or("write a name, `=` and a value, as in `--set Coins=3`")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn name_and_values(written: &str) -> Result<(String, String), &'static str> {
    name_and_value(written).map_err(|_| "write a name, `=` and a range, as in `--vary Strength=0..10`")
}

fn draws(written: &str) -> Result<Draws, &'static str> {
    let picks = written.split(',').map(str::trim).filter(|pick| !pick.is_empty()).map(str::parse);
    picks
        .collect::<Result<_, _>>()
        .map(Draws)
        .map_err(|_| "write whole numbers with commas between, as in `--draws 0,2,1`")
}

fn seconds(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds, from 0 to 1000000")
}
