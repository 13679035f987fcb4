//! Plays in a real terminal, through tmux.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::{Folder, TALEFOLD, files_under};

const STORY: &str = "|Gate|
The gate is *very* tall, and the wall beside it runs on further than anyone has walked.
> Knock
  !Yard!
|Yard|
A dog barks\u{1B}[31m.
> Look
  You look.
  !END!
";

#[test]
fn a_pause_waits_for_a_key_but_not_when_it_is_come_back_to() {
    let story =
        "~ speaker Mira\n|A|\nMira: Listen.\n~ pause\nA knock.\n~ pause 0.1\nAnother.\n> Open\n  Nobody.\n  !END!\n";
    let folder = Folder::with("main.story", story);
    let terminal = Terminal::open(&folder, "");
    let screen = terminal.shows("Press any key.");
    assert!(screen.contains("Mira: Listen.") && !screen.contains("A knock."), "{screen}");
    terminal.press(&["Space"]);
    assert!(!terminal.sees("1. Open").contains("Press any key."));
    terminal.press(&["1", "Enter"]);
    terminal.sees("Nobody.");
    terminal.press(&["u", "Enter"]);
    terminal.waits_for("Going back.", |screen, column| column > 0 && screen.matches("1. Open").count() == 2);
}

/// A terminal 40 columns wide, on a tmux server of its own.
pub(crate) struct Terminal<'a>(&'a Folder);

impl<'a> Terminal<'a> {
    pub(crate) fn open(folder: &'a Folder, environment: &str) -> Self {
        Terminal::running(folder, environment, "play . -t")
    }

    fn running(folder: &'a Folder, environment: &str, arguments: &str) -> Self {
        let home = folder.path("home").display().to_string();
        let play =
            format!("env -u NO_COLOR HOME='{home}' XDG_DATA_HOME='{home}' {environment} '{TALEFOLD}' {arguments}");
        let terminal = Terminal(folder);
        let twice = format!("{play}; echo exited $?; read again; clear; {play}; sleep 60");
        terminal.tmux(&["new-session", "-d", "-x", "40", "-y", "70", "sh", "-c", &twice]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path("tmux"))
            .args(arguments)
            .current_dir(self.0.path(""));
        String::from_utf8(tmux.output().expect("these tests need tmux").stdout).unwrap()
    }

    pub(crate) fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// Waits until the screen shows these words and the whole frame has been drawn, and returns it.
    pub(crate) fn sees(&self, words: &str) -> String {
        // Only a prompt leaves the cursor within a line. A card has no prompt, so those here end in a rising meter.
        self.waits_for(words, |screen, column| column > 0 || screen.trim_end().ends_with('▲'))
    }

    /// For a screen that has no prompt. What follows the words may not have been drawn yet.
    pub(crate) fn shows(&self, words: &str) -> String {
        self.waits_for(words, |_, _| true)
    }

    /// `is_ready` is given the screen and the cursor's column.
    fn waits_for(&self, words: &str, is_ready: impl Fn(&str, usize) -> bool) -> String {
        let started = Instant::now();
        loop {
            let seen = self.tmux(&["display-message", "-p", "#{cursor_x}", ";", "capture-pane", "-p"]);
            let (column, screen) = seen.split_once('\n').unwrap_or_default();
            if screen.contains(words) && is_ready(screen, column.parse().unwrap()) {
                return screen.to_owned();
            }
            assert!(started.elapsed() < Duration::from_secs(30), "no {words:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn styled(&self) -> String {
        self.tmux(&["capture-pane", "-p", "-e"])
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn it_asks_questions_and_marks_links_and_locked_options() {
    let story = "|Gate|
~ ask name \"Who is it?\"
{name} sees {> the *red* door !END!}.
> [false else \"No key\"] Unlock *it* now
> Wait
!Gate!
";
    let folder = Folder::with("a.story", story);
    let terminal = Terminal::open(&folder, "");
    assert!(terminal.sees("? Who is it?").contains(":u to undo"));
    terminal.press(&["q", "Enter"]);
    let screen = terminal.sees("q sees the red door[1].");
    assert!(screen.contains("\n  -  Unlock it now [locked: No key]\n  2. Wait\n"), "{screen}");
    terminal.press(&["2", "Enter"]);
    terminal.sees("Leave it empty to keep “q”.");
    terminal.press(&["*`Bo`*", "Enter"]);
    terminal.sees("*`Bo`* sees");
    terminal.press(&["2", "Enter"]);
    terminal.sees("keep “*`Bo`*”.");
    terminal.press(&[":u", "Enter"]);
    terminal.sees("Going back.");
    terminal.press(&["1", "Enter"]);
    terminal.sees("The End");
}

#[test]
fn at_a_question_only_a_colon_and_a_letter_start_a_command() {
    let story = "~ var age = 30\n<Desk>\n~ ask name \"Name?\"\n~ ask age \"Age?\"\n{name} is {age}.\n!Desk!\n";
    let typed = ":udno\n :q\nten\n\nKim\n:u\nAnn\n-2.5\n:q\nnever read\n";
    let printed = Folder::with("a.story", story).run("play a.story -t", typed).out;
    let is_news = |line: &&str| !line.starts_with("? ") && !line.starts_with("Leave it empty");
    let lines = Vec::from_iter(printed.lines().filter(is_news));
    assert!(lines[0].starts_with("Type your answer") && lines[2].starts_with("That is not a number"), "{printed}");
    assert_eq!(lines[1], "> :q");
    assert_eq!(
        lines[3..],
        ["> 30", ":q is 30.", "> Kim", "Going back.", ":q is 30.", "> Ann", "> -2.5", "Ann is -2.5."]
    );
}

#[test]
fn the_stars_of_a_name_in_a_hint_are_repeated_as_stars() {
    let folder = Folder::with("a.csv", "text,left hint\nFog.,Call {name}");
    let terminal = Terminal::running(&folder, "", "play . -t --set 'name=*Bo*'");
    terminal.shows("Call *Bo*");
    terminal.press(&["Left"]);
    terminal.shows("» Call *Bo*");
}

#[test]
fn it_wraps_edits_lines_undoes_and_resumes() {
    let folder = Folder::with("a.story", STORY);
    let terminal = Terminal::open(&folder, "");
    assert!(
        terminal.sees("1. Knock").contains("  The gate is very tall, and the wall\n  beside it runs on further than\n")
    );
    assert!(terminal.styled().contains("\u{1B}[3mvery"));
    terminal.press(&["nock", "C-a", "k", "Enter"]);
    terminal.sees("A dog barks\u{FFFD}[31m.");
    terminal.press(&["look", "Enter"]);
    terminal.sees("The End");
    terminal.press(&["u", "Enter"]);
    terminal.sees("Going back.");
    terminal.press(&["r", "Enter"]);
    terminal.sees("Start again");
    terminal.press(&["n", "Enter"]);
    terminal.sees("Carrying on.");
    terminal.press(&["C-d"]);
    assert!(terminal.shows("exited 0").contains("Your place is saved."));
    terminal.press(&["Enter"]);
    assert!(terminal.sees("Carrying on from").contains("1. Look"));
}

#[test]
fn letter_keys_work_on_russian_and_greek_keyboards() {
    let story = "|Берег|\n> К реке\n  !Река!\n> Домой\n  !END!\n|Река|\nВода.\n> Плыть\n  ~ play a.csv\n  !END!\n";
    let folder = Folder::with("a.story", story);
    folder.write("a.csv", "text,right oil\nA flare.,1\n");
    let terminal = Terminal::open(&folder, "");
    for (seen, keys) in [
        // This is the R key, but here it is an option's first word.
        ("1. К реке", &["к", "Enter"][..]),
        ("Вода.", &["г", "Enter"]),
        ("Going back.", &["1", "Enter", "ρ", "Enter"]),
        ("Start again", &["н", "Enter"]),
        ("Carrying on.", &["ρ", "Enter", "υ", "Enter", "1", "Enter", "1", "Enter"]),
        ("A flare.", &["Й"]),
    ] {
        terminal.sees(seen);
        terminal.press(keys);
    }
    terminal.shows("exited 0");
}

#[test]
fn no_color_leaves_all_styling_out() {
    let folder = Folder::with("a.story", STORY);
    let terminal = Terminal::open(&folder, "NO_COLOR=1");
    terminal.sees("*very*");
    assert!(!terminal.styled().contains('\u{1B}'));
}

#[test]
fn a_damaged_autosave_is_left_alone_and_play_is_saved_beside_it() {
    let folder = Folder::with("a.story", STORY);
    let terminal = Terminal::open(&folder, "");
    terminal.sees("1. Knock");
    terminal.press(&["1", "Enter", "q", "Enter"]);
    terminal.shows("exited 0");
    let save = format!("home/{}", files_under(&folder.path("home"))[0]);
    folder.write(&save, "{\"format\":");
    terminal.press(&["Enter"]);
    terminal.sees("warning");
    terminal.press(&["1", "Enter"]);
    terminal.sees("1. Look");
    assert_eq!((folder.read(&save), files_under(&folder.path("home")).len()), (b"{\"format\":".to_vec(), 2));
}

#[test]
fn a_deck_is_played_with_the_arrow_keys() {
    let deck = r#"{"status": "Oil is at {oil}.", "meters": [{"name": "oil", "label": "Oil", "max": 4}],
        "cards": {"html": "A flare.", "left": {"hint": "Row", "reward": {"oil": -1}}, "right": {"hint": "Wait", "reward": {"oil": 2}}}}"#;
    let folder = Folder::with("a.json", deck);
    let terminal = Terminal::open(&folder, "");
    let screen = terminal.sees("Oil ██████████░░░░░░░░░░  50%");
    assert!(screen.contains("│ A flare.") && screen.contains("← Row  Oil▼"), "{screen}");
    terminal.press(&["Left"]);
    terminal.sees("25%");
    terminal.press(&["Right"]);
    terminal.sees("75%");
    terminal.press(&["u", "s"]);
    terminal.shows("Oil is at 1.");
    terminal.press(&["q"]);
    terminal.shows("exited 0");
}

#[test]
fn an_adventure_is_written_from_nothing_with_history_and_old_text_filled_in() {
    let folder = Folder::new();
    let terminal = Terminal::running(&folder, "", "grow -t --grow-root root");
    for (seen, keys) in [
        ("adventure called", &["cave", "Enter"][..]),
        ("all begins", &["go down", "Enter"]),
        ("teach this scene", &[":extend", "Enter"]),
        ("pattern>", &["go", "Enter", "Enter"]),
        ("action>", &["gPit", "Enter", "Enter"]),
        ("rule is added", &["Up", "Up", "Up", "Up"]),
        ("> go down", &["Enter"]),
        ("Nobody has been", &["A dark pit", "Enter"]),
        ("scene is made", &[":description", "Enter"]),
        ("say?\n\n  ? A dark pit", &[", and cold.", "Enter"]),
        ("is changed", &[":quit", "Enter"]),
    ] {
        terminal.sees(seen);
        terminal.press(keys);
    }
    terminal.shows("exited 0");
    terminal.press(&["Enter"]);
    terminal.sees("  Pit\n  A dark pit, and cold.");
}

#[test]
fn a_dungeon_is_fought_by_the_clock_and_kept_when_it_is_left() {
    let dungeon = r##"hero = { name = "Pip", hp = 50, atk = 5, spd = 0.3, agl = 200, rad = 16, wpn = "paw" }
weapons.paw = { rng = 30, duration = 0.05 }
enemies.rat = { letter = "R", hp = 10, atk = 0, spd = 0, agl = 900, pcp = 0, rad = 16, wpn = "paw" }
pickups.bun = { letter = "+", atk = 1 }
levels = [{ name = "Shed", map = ["@...R", ".####", ".####", "+####"] }, { name = "Loft", map = ["@..R"] }]"##;
    let folder = Folder::with("main.dungeon.toml", dungeon);
    let terminal = Terminal::open(&folder, "");
    terminal.shows("go for the nearest");
    terminal.press(&["Down"]);
    let screen = terminal.shows("bun  +1 damage");
    assert!(screen.contains("1/2 Shed  1 left") && screen.contains("50/50") && screen.contains('R'), "{screen}");
    terminal.press(&["q"]);
    terminal.shows("exited 0");
    terminal.press(&["Enter"]);
    terminal.shows("Paused");
    terminal.press(&[":"]);
    terminal.sees("Press Enter to go");
    terminal.press(&[":save den", "Enter"]);
    terminal.sees("Saved. To come back");
    terminal.press(&["Enter"]);
    terminal.shows("Paused");
    terminal.press(&["Enter"]);
    terminal.sees("1. Next level");
    terminal.press(&["1", "Enter"]);
    terminal.shows("Loft");
    // The F key of a Greek keyboard.
    terminal.press(&["φ"]);
    terminal.sees("Game complete: 2 beaten");
}

#[test]
fn an_autosave_that_a_rewrite_has_left_behind_is_kept_and_the_player_is_told() {
    let folder = Folder::with("a.story", STORY);
    let terminal = Terminal::open(&folder, "");
    terminal.sees("1. Knock");
    terminal.press(&["1", "Enter", "q", "Enter"]);
    terminal.shows("exited 0");
    folder.write("a.story", "|Orbit|\nNeptune fills the window.\n> Land\n  !END!\n");
    terminal.press(&["Enter"]);
    assert!(terminal.sees("1. Land").contains("the game has changed too much"));
    assert_eq!(files_under(&folder.path("home")).len(), 2);
}
