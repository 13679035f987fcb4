//! The language server, over its real standard input and output. A `‸` in a text marks the cursor.

mod editor;
mod indenting;
mod staging;
mod story_names;

use editor::{Editor, applied, within};
use serde_json::{Value as Json, json};

use crate::support::{Folder, count, files_under, repository};

#[test]
fn diagnostics_follow_edits_and_count_in_utf16() {
    let (mut editor, text) =
        (Editor::with(&[]), "<Départ>\r\n😀\tÉté {golld}\u{A0}語\r\n~ gold = 1\r\n[gold > 0] !Fin 𝄞! !END!\r\n");
    editor.open("a.story", text);
    let found = editor.diagnostics("a.story");
    let marked: Vec<_> = found
        .iter()
        .map(|diagnostic| (diagnostic["code"].as_str().unwrap(), within(text, &diagnostic["range"])))
        .collect();
    assert_eq!(marked, [("input", "golld"), ("missing-section", "Fin 𝄞")]);
    assert_eq!((&found[0]["severity"], &found[1]["severity"]), (&json!(2), &json!(1)));
    assert!(found[0]["message"].as_str().unwrap().contains("Did you mean `gold`?"));

    let changes = [(&found[1], "END"), (&found[0], "gold")]
        .map(|(diagnostic, text)| json!({ "range": diagnostic["range"], "text": text }));
    let document = json!({ "uri": editor.uri("a.story"), "version": 2 });
    editor.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    assert_eq!(editor.diagnostics("a.story"), Vec::<Json>::new());
}

#[test]
fn every_kind_has_diagnostics_and_other_files_have_none() {
    let mut editor = Editor::with(&[]);
    for (name, text, marked) in [
        ("a.json", r#"{"cards": [{"text": "\"é\" \u00e9\ud83d\ude00 {nobody}"}]}"#, "nobody"),
        ("b.csv", "text,left hint\n\"\"\"Ça\"\" {nobody}\",No\n", "nobody"),
        ("c_world.txt", "Name: c\nStart: Ici\nName: Ici\nDescription: é\n[é] -> [gLà-bas]\n```\n", "Là-bas"),
        ("d.dungeon.toml", "title = \"é\" \nlevels = [ é ]", "é"),
        ("cards/e.lisp", "(def é \"😀\") (+ 1 é)", "é"),
        ("f/talefold.toml", "start = \"ü.story\"", "\"ü.story\""),
    ] {
        editor.open(name, text);
        assert_eq!(within(text, &editor.diagnostics(name)[0]["range"]), marked, "{name}");
    }
    for (name, text) in [
        ("package.json", r#"{"keywords": ["cards"]}"#),
        ("a.csv", "context,copyright"),
        ("Cargo.toml", "[package]"),
        ("notes.txt", "Hello"),
    ] {
        editor.open(name, text);
        assert_eq!(editor.diagnostics(name), Vec::<Json>::new(), "{name}");
    }
}

#[test]
fn a_file_is_read_as_part_of_its_game_and_mistakes_elsewhere_come_and_go() {
    let mut editor = Editor::with(&[("river.story", "~ include parts/toll.story\n<Río>\n!Toll!\n")]);
    editor.open("parts/toll.story", "<Toll>\n!Río!\n");
    assert_eq!(editor.diagnostics("parts/toll.story"), Vec::<Json>::new());
    editor.open("parts/toll.story", "<Gate>\n!Río!\n");
    assert_eq!(editor.diagnostics("river.story")[0]["code"], "missing-section");
    editor.open("parts/toll.story", "<Toll>\n!Río!\n");
    assert_eq!(editor.diagnostics("river.story"), Vec::<Json>::new());

    let found = editor.ask("definition", "parts/toll.story", "<Toll>\n!Rí‸o!\n", json!({}));
    assert_eq!(found["uri"], editor.uri("river.story"));
    assert_eq!(within(&editor.saved("river.story"), &found["range"]), "Río");
}

#[test]
fn a_workbook_has_diagnostics_but_is_never_edited() {
    let (mut editor, story) = (Editor::with(&[]), "~ var oil = 1\n<A>\n~ play cards.xlsx\n{o‸il}\n!END!\n");
    editor.folder.write("my gäme/cards.xlsx", include_bytes!("../../workbooks/slips.xlsx"));
    editor.open("main.story", story);
    let found = editor.diagnostics("cards.xlsx");
    assert!(
        found.iter().any(|diagnostic| diagnostic["message"].as_str().unwrap().contains("cell A2 of the sheet")),
        "{found:?}"
    );
    assert!(editor.rename("main.story", story, "fuel").unwrap_err().contains("workbook"));

    editor.folder.write("my gäme/cards.xlsx", include_bytes!("../../workbooks/watch.xlsx"));
    editor.received.clear();
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": editor.uri("cards.xlsx"), "type": 2 }] }),
    );
    assert_eq!(editor.diagnostics("cards.xlsx"), Vec::<Json>::new());
}

#[test]
fn a_save_is_searched_for_dead_ends() {
    let text = "~ var key = false\n|Door|\n> [key] Open it\n  !END!\n";
    let mut editor = Editor::with(&[("main.story", text)]);
    editor.open("main.story", text);
    assert_eq!(editor.diagnostics("main.story"), Vec::<Json>::new());
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri("main.story") } }));
    assert_eq!(editor.diagnostics("main.story")[0]["code"], "dead-end");
}

#[test]
fn a_story_completes_names_and_leaves_prose_alone() {
    let mut editor = Editor::with(&[("art/mäp.png", "x")]);
    let story = |line: &str| format!("~ var old gold = 1\n|Café|\n> Go\n{line}\n<Le quai>\n!END!\n");
    assert_eq!(editor.offers("a.story", &story("!‸")), ["Café", "Le quai", "END", "RETURN"]);
    for (typed, label, whole) in [
        ("  !le‸", "Le quai", "  !Le quai!"),
        ("[old gold > 1] !Café! !L‸x!", "Le quai", "[old gold > 1] !Café! !Le quai!"),
        ("😀 {1 > 0 and old g‸}", "old gold", "😀 {1 > 0 and old gold}"),
        ("> [o‸] Pay", "once", "> [once] Pay"),
        ("~ old gold = ro‸", "roll", "~ old gold = roll"),
        ("~ ima‸", "image", "~ image "),
        ("~ image ‸", "art/mäp.png", "~ image art/mäp.png"),
        ("~ call ‸", "Café", "~ call Café"),
        ("{visits(\"C‸\")}", "Café", "{visits(\"Café\")}"),
    ] {
        assert_eq!(editor.accept("a.story", &story(typed), label), story(whole));
    }
    for prose in ["Run!‸", "She said \"‸", "An aside (‸", "{old gold > 1: wo‸", "// !‸", "!Café!‸", "{{‸"]
    {
        assert_eq!(editor.offers("a.story", &story(prose)), Vec::<String>::new(), "{prose}");
    }
}

#[test]
fn files_of_data_complete_their_keys_and_names_even_while_broken() {
    let mut editor = Editor::with(&[]);
    let deck = |side: &str| {
        format!(r#"{{"gameState": {{"öl": 1}}, "cards": [[{{"when": "start quay", "left": {{{side}}}}}]]}}"#)
    };
    editor.offers("a.json", &deck("‸"));
    assert_eq!(editor.accept("a.json", &deck("hi‸"), "hint"), deck(r#""hint": "#));
    assert_eq!(editor.accept("a.json", &deck(r#""stage": "‸"#), "quay"), deck(r#""stage": "quay"#));
    assert_eq!(editor.offers("a.json", &deck(r#""reward": {"‸"}"#)), ["öl"]);
    assert!(editor.hover("a.json", &deck(r#""po‸p": 1"#)).contains("How many stages to leave."));

    let dungeon =
        |line: &str| format!("[hero]\nhp = 1\n[weapons]\nclaw = {{ rng = 1 }}\n[enemies.rat]\n{line}\n[[levels]]\n");
    assert_eq!(editor.offers("b.toml", &dungeon("wpn = [\"‸\"]")), ["claw"]);
    assert_eq!(editor.accept("b.toml", &dungeon("pc‸"), "pcp"), dungeon("pcp = "));
    assert!(editor.offers("b.toml", &dungeon("icon = \"‸\"")).contains(&"cat".into()));
    let adventure = "Name: c\nStart: Ici\nName: Ici\nDescription: é\n[x] -> [pNo.`g‸]\n```\n";
    assert_eq!(editor.offers("c_world.txt", adventure), ["Ici"]);
}

#[test]
fn card_code_tells_its_inferred_types() {
    let mut editor = Editor::with(&[("prelude.lisp", "; Twice as much, n’est-ce pas?\n(defn double [n] (* 2 n))\n")]);
    let hover = editor.hover("cards.lisp", "(def x \"😀\") (dou‸ble 2)");
    assert!(hover.contains("double : Int -> Int") && hover.contains("Twice as much, n’est-ce pas?"), "{hover}");
    assert!(editor.hover("cards.lisp", "(defn f [cärd] (ko c‸ärd)) (+ 1 true)").contains("cärd : SpecificCard"));
    assert!(editor.hover("cards.lisp", "(defn ‸twice [f x] (f (f x)))").contains("twice : (a -> a) -> a -> a"));
    let hover = editor.hover("cards.lisp", "@(dr‸aw 1)");
    assert!(hover.contains("draw : Int -> Action") && hover.contains("You draw that many cards."), "{hover}");

    let offers = editor.offers("cards.lisp", "(defn f [outer] (let [inner 1] (+ ‸ 1))) (defn g [other] 1)");
    assert_eq!(offers[..3], ["inner", "outer", "double"]);
    assert!(
        offers.contains(&"add-attack".into()) && !offers.iter().any(|label| label == "other" || label.starts_with('#'))
    );
    assert!(editor.offers("cards.lisp", "(def open (do‸").contains(&"double".into()));
    assert_eq!(editor.offers("cards.lisp", "(trace \"two\n(wo‸rds\")"), Vec::<String>::new());
}

#[test]
fn an_outline_lists_sections_or_definitions_and_cards() {
    let mut editor = Editor::with(&[]);
    for (name, text, wanted) in [
        ("a.story", "~ var x = 1\n<Été>\n!二!\n\n// Next\n|二|\n> a\n!END!", ["x", "Été", "二"]),
        (
            "b/b.lisp",
            "(defn é [n] (def m n) m)\n(hero-set \"S\" \"T\")\n(make-hero \"Æ\" \"c\" 1 1 \"\" id)",
            ["é", "S", "Æ"],
        ),
    ] {
        let symbols = editor.ask("documentSymbol", name, text, json!({}));
        assert_eq!(symbols.as_array().unwrap().iter().map(|symbol| &symbol["name"]).collect::<Vec<_>>(), wanted);
        assert_eq!(
            within(text, &symbols[1]["range"]),
            if name == "a.story" { "<Été>\n!二!" } else { "(hero-set \"S\" \"T\")" }
        );
    }
}

#[test]
fn a_variable_is_found_and_renamed_in_every_kind() {
    let files = [
        (
            "a.json",
            r#"{"meters": [{"name": "Gold", "max": 9}], "cards": [{"text": "\"\"\"\"\" gold {gold}", "next": {"reward": {"gold": 1}, "meters": {"gold": 0}}}]}"#,
        ),
        ("b.csv", "text,left gold,if\n\"\"\"é\"\" {gold}\",1,gold > 1\n"),
        (
            "c_world.txt",
            "Name: c\nStart: s\nName: s\nDescription: 😀 {gold} gold\n[?gold > 1`x] -> [~ gold += 1]\n```\n",
        ),
        ("d/cards.lisp", "(def f @(var \"gold\"))"),
        ("talefold.toml", "[vars]\n\"gold\" = 1\n"),
    ];
    let story = "<A>\n~ play a.json; play b.csv; play c_world.txt; play d\nÉté: {G‸OLD} gold.\n!END!\n";
    let mut editor = Editor::with(&files);
    let places = editor.ask("references", "main.story", story, json!({ "context": { "includeDeclaration": true } }));
    assert_eq!(places.as_array().unwrap().len(), 13);
    assert_eq!(editor.ask("definition", "main.story", story, json!({}))["uri"], editor.uri("talefold.toml"));

    let renamed = editor.rename("main.story", story, "écus").unwrap();
    let in_prose = |text: &str| text.replace("\" gold {", "\" G {").replace("} gold", "} G");
    let wanted = |text: &str| {
        in_prose(text).replace("gold", "écus").replace("Gold", "écus").replace("G‸OLD", "écus").replace(" G", " gold")
    };
    let mut all: Vec<_> =
        files.iter().chain(&[("main.story", story)]).map(|(name, text)| (name.to_string(), wanted(text))).collect();
    all.sort();
    assert_eq!(renamed, all);
}

#[test]
fn a_world_is_checked_completed_and_renamed_with_its_adventure() {
    let story =
        "Name: a\nStart: Hall\nName: Hall\nDescription: é\n[?carrying(\"lämp\")`rub] -> [move lämp to nowhere]\n```\n";
    let mut editor =
        Editor::configured(&[("a_world.txt", story), ("a.world", "")], json!({ "keepSavesOnRename": false }));
    let world = |line: &str| format!("Thing: lämp\nPlace: Hall\nThing: wick\n{line}\n");
    editor.open("a.world", &world("Place: Hal"));
    assert_eq!(within(&world("Place: Hal"), &editor.diagnostics("a.world")[0]["range"]), "Hal");
    let places = editor.offers("a.world", &world("Place: ‸"));
    assert!(["Hall", "lämp", "player"].iter().all(|place| places.contains(&(*place).into())), "{places:?}");
    assert!(editor.offers("a.world", &world("Place: Hall\nIs: ‸")).contains(&"container".into()));
    let renamed = editor.rename("a.world", &world("Place: lä‸mp"), "torch").unwrap();
    let wanted = [("a.world", world("Place: lämp")), ("a_world.txt", story.into())];
    assert_eq!(renamed, wanted.map(|(name, text)| (name.to_owned(), text.replace("lämp", "torch"))));
}

#[test]
fn a_section_is_renamed_however_it_is_named() {
    let story = "|Tö‸r|\r\n> [visits(\"tör\") > 1] Tör\r\n  TÖR\r\n> Wait\r\n  ~ call Tör\r\n  [true] !Tör! !Out!\r\n<Out>\r\n!END!\r\n";
    let renamed = "|🚪 Door|\r\n> [visits(\"🚪 Door\") > 1] Tör\r\n  🚪 Door\r\n> Wait\r\n  ~ call 🚪 Door\r\n  [true] !🚪 Door! !Out!\r\n<Out>\r\n!END!\r\n";
    assert_eq!(Editor::with(&[]).rename("a.story", story, "🚪 Door").unwrap()[0].1, renamed);
    let kept = Editor::configured(&[], json!({ "keepSavesOnRename": true })).rename("a.story", story, "🚪 Door");
    assert_eq!(kept.unwrap()[0].1, renamed.replacen("\r\n", "\r\n~ was \"Tör\"\r\n", 1));
}

#[test]
fn card_names_are_renamed_by_scope_and_in_expressions() {
    let mut editor = Editor::with(&[("main.story", "<A>\n{toll_for(2)}\n!END!\n")]);
    let code = "(defn toll-‸for [n] (if (< n 1) 0 (toll-for (- n 1))))\n(defn f [toll-for] (+ toll-for 1))\n";
    let renamed = editor.rename("sums.lisp", code, "fare-of").unwrap();
    assert_eq!(renamed[0].1, "<A>\n{fare_of(2)}\n!END!\n");
    assert_eq!(
        renamed[1].1,
        "(defn fare-of [n] (if (< n 1) 0 (fare-of (- n 1))))\n(defn f [toll-for] (+ toll-for 1))\n"
    );
}

#[test]
fn a_rename_reaches_every_file_of_the_game_or_none() {
    let includers = [("tale.story", "~ include one.story\n<A>\n!Toll!\n"), ("one.story", "~ include two.story\n")];
    let renamed = Editor::with(&includers).rename("two.story", "<‸Toll>\n!END!\n", "Gate").unwrap();
    assert_eq!(renamed[0], ("tale.story".into(), "~ include one.story\n<A>\n!Gate!\n".into()));

    let (settings, story) = ("[vars]\ngold = 1\n[was]\ngold = 'money'\n", "<A>\n{‸gold}\n!END!\n");
    let renamed = Editor::with(&[("talefold.toml", settings)]).rename("main.story", story, "coins").unwrap();
    assert_eq!(renamed[1].1, "[vars]\ncoins = 1\n[was]\ncoins = \"money\"\n");
    let refusal = Editor::with(&[("talefold.toml", "x = ")]).rename("main.story", story, "coins").unwrap_err();
    assert!(refusal.contains("Mend line 1 of `talefold.toml`"), "{refusal}");
}

#[test]
fn an_editor_is_given_the_edits_that_keep_a_game_whole() {
    let story = "~ var gold = 1\r\n<A>\r\n~ image art/a.png\r\n{gold}\r\n!END!\r\n";
    let files = [("ferry.story", story), ("ferry.css", "p { background: url(art/a.png) }"), ("art/a.png", "x")];
    let mut editor = Editor::configured(&files, json!({ "keepSavesOnRename": true }));
    let edit = editor.ask("rename", "ferry.story", &story.replacen("gold", "‸gold", 1), json!({ "newName": "coins" }));
    editor.apply(&edit);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("ferry.story") } }));
    assert_eq!(editor.saved("talefold.toml"), "[was]\ncoins = \"gold\"\n");

    editor.move_file("art", "pictures");
    editor.move_file("ferry.story", "boat.story");
    assert_eq!(editor.saved("boat.story"), story.replace("gold", "coins").replace("art/", "pictures/"));
    assert_eq!(editor.saved("boat.css"), "p { background: url(\"pictures/a.png\") }");

    let reply = editor.request("workspace/willCreateFiles", json!({ "files": [{ "uri": editor.uri("main.story") }] }));
    editor.apply(&reply["result"]);
    let was = "[was]\ncoins = \"gold\"\n\"boat.story\" = \"ferry.story\"\n";
    assert_eq!(editor.saved("talefold.toml"), format!("title = \"Ferry\"\nstart = \"boat.story\"\n{was}"));
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    let mut editor = Editor::with(&[("b.story", "<B>\n!END!\n")]);
    for (name, text, new, why) in [
        ("a.story", "<‸A>\n!B!\n<B>\n!END!\n", "b", "already a section"),
        ("a.story", "<A>\n~ ‸x = 1; y = 2\n{x}{y}\n!END!\n", "y", "taken by something else"),
        ("a.story", "<A>\n~ ‸x = 1\n{x}\n!END!\n", "a + b", "will not do"),
        ("a.story", "<A>\n~ play b.story\n{out‸come}\n!END!\n", "result", "by that name"),
        ("a.story", "<A>\n~ ‸x = 1\n{x +}\n!END!\n", "y", "Mend line 3"),
        ("c/c.lisp", "(defn f [a] (fn [‸b] (+ a b)))", "a", "taken by something else"),
        ("a.story", "<‸A>\n~ play b.story\n[outcome = \"A\"] !END! !END!\n", "C", "Line 3 of `a.story` has this name"),
        ("a.story", "<A>\n~ ‸x = flor(x)\n!END!\n", "y", "Mend line 2"),
        ("c/c.lisp", "(‸length [1])", "size", "built in"),
    ] {
        let refusal = editor.rename(name, text, new).unwrap_err();
        assert!(refusal.contains(why), "{text}: {refusal}");
    }
}

#[test]
fn a_missing_section_can_be_written_or_respelt() {
    let (mut editor, text) = (Editor::with(&[]), "<A>\n!Cafe‸!\n\n// The next\n<Café>\n!END!\n");
    let actions = editor.ask("codeAction", "a.story", text, json!({}));
    let after =
        |index: usize| applied(&text.replace('‸', ""), &actions[index]["edit"]["changes"][editor.uri("a.story")]);
    assert_eq!(after(0), "<A>\n!Café!\n\n// The next\n<Café>\n!END!\n");
    assert_eq!(after(1), "<A>\n!Cafe!\n\n<Cafe>\nWrite what happens here.\n!END!\n\n// The next\n<Café>\n!END!\n");
}

#[test]
fn it_refuses_what_it_does_not_know_and_exits_as_the_protocol_says() {
    let mut editor = Editor::with(&[]);
    assert_eq!(editor.request("workspace/symbol", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!([1]))["error"]["code"], -32602);
    let unsaved =
        json!({ "uri": "untitled:Untitled-1", "languageId": "talefold-story", "version": 1, "text": "<A>\n!B!" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": unsaved }));
    let published = editor.next()["params"].clone();
    assert_eq!((&published["uri"], &published["diagnostics"][0]["code"]), (&unsaved["uri"], &json!("missing-section")));
    assert_eq!(editor.request("shutdown", Json::Null)["result"], Json::Null);
    editor.notify("exit", Json::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    let mut editor = Editor::with(&[]);
    editor.notify("exit", Json::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
    Folder::new().run("lsp", "hello\n").assert_fails(2, &["for an editor to run"]);
}

#[test]
fn every_question_is_answered_anywhere_in_a_file_cut_anywhere() {
    let template = repository().join("templates/mixed");
    let mut files: Vec<_> = files_under(&template)
        .into_iter()
        .map(|name| (std::fs::read_to_string(template.join(&name)).unwrap(), name))
        .collect();
    files.retain(|(_, name)| !name.ends_with(".walkthrough"));
    let mut editor = Editor::with(&files.iter().map(|(text, name)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    let mut answered = 0;
    for (round, (text, name)) in (0..count(12) as usize).flat_map(|round| files.iter().map(move |file| (round, file))) {
        let marks: Vec<char> = text.replace('a', "ä").replace('v', "😀").chars().collect();
        let cut = (round + 1) * 7919 % marks.len();
        let text: String = marks[..cut].iter().chain(&['‸']).chain(marks[cut..].iter().skip(round % 4 * 9)).collect();
        for method in ["completion", "hover", "definition", "references", "rename", "documentSymbol", "codeAction"] {
            let result = editor.ask(method, name, &text, json!({ "newName": "é" }));
            answered += usize::from(result.as_array().is_some_and(|all| !all.is_empty()));
        }
        editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(name) } }));
    }
    assert!(answered > 10, "{answered}");
}

#[test]
fn the_published_schemas_are_those_of_the_readers() {
    for kind in ["deck", "dungeon", "settings"] {
        let (path, now) = (
            repository().join(format!("editors/schemas/{kind}.schema.json")),
            Folder::new().run(&format!("lsp --schema {kind}"), "").out,
        );
        if std::env::var_os("TALEFOLD_BLESS").is_some() {
            std::fs::write(&path, &now).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), now, "run the tests with TALEFOLD_BLESS=1");
    }
}

#[test]
fn a_renamed_folder_is_noticed_both_ways() {
    let main = "<A>\n~ image art/map.svg\n!END!\n";
    let mut editor = Editor::with(&[("main.story", main), ("art/map.svg", "<svg/>")]);
    editor.open("main.story", main);
    assert_eq!(editor.diagnostics("main.story").len(), 0);
    for (from, to, missing) in [("art", "pictures", 1), ("pictures", "art", 0)] {
        let [old, new] = [from, to].map(|name| editor.folder.path(&format!("my gäme/{name}")));
        std::fs::rename(old, new).unwrap();
        let changes = json!([{ "uri": editor.uri(from), "type": 3 }, { "uri": editor.uri(to), "type": 1 }]);
        editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
        assert_eq!(editor.diagnostics("main.story").len(), missing);
    }
}

#[test]
fn a_searchs_findings_outlive_changes_to_other_files() {
    let main = "~ var key = false\n|A|\n> Go\n  !B!\n> Wait\n  ~ key = true\n  !A!\n|B|\n> [key] Open\n  !END!\n";
    let mut editor = Editor::with(&[("main.story", main), ("notes.md", ""), ("ideas.txt", "")]);
    editor.open("main.story", main);
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri("main.story") } }));
    while editor.diagnostics("main.story").is_empty() {}
    editor.open("notes.md", "Kill the ferryman.");
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri("notes.md") } }));
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": editor.uri("ideas.txt"), "type": 2 }] }),
    );
    // Opening it again makes the server say what it now has for the file.
    editor.open("main.story", main);
    assert_eq!(editor.diagnostics("main.story")[0]["code"], "dead-end");
    editor.open("main.story", &main.replace("[key] ", ""));
    assert!(editor.diagnostics("main.story").iter().all(|found| found["code"] != "dead-end"));
}

#[test]
fn a_byte_order_mark_in_a_buffer_shifts_nothing_on_the_first_line() {
    for (name, text, marked) in [
        ("main.story", "~ include nowhere.story\n<A>\n!END!\n", "nowhere.story"),
        ("main.json", r#"{"cards": ["A"], "colour": 1}"#, "\"colour\""),
        ("main.csv", "\"text\",left hint,colour\nA,Go,\n", "colour"),
    ] {
        let (mut editor, text) = (Editor::with(&[(name, text)]), format!("\u{FEFF}{text}"));
        editor.open(name, &text);
        let found = editor.diagnostics(name);
        assert_eq!((found.len(), within(&text, &found[0]["range"])), (1, marked));
    }
    let story = "\u{FEFF}~ var go‸ld = 1\n<A>\n{gold}\n!END!\n";
    let mut editor = Editor::with(&[("main.story", "")]);
    let renamed = editor.rename("main.story", story, "coins").unwrap();
    assert!(renamed.contains(&("main.story".to_owned(), story.replace('‸', "").replace("gold", "coins"))));
    let adventure = "\u{FEFF}Name: a\nStart: s\nName: s\nDescription: d\n[x] -> [pY.]\n```\n";
    editor.open("a_world.txt", adventure);
    assert_eq!(editor.diagnostics("a_world.txt").len(), 0);
}

#[test]
fn lock_files_and_hidden_files_are_not_listed_or_offered() {
    let files = ["~$deck.xlsx", ".old/deck.csv", "__MACOSX/deck.csv", "deck.csv"].map(|path| (path, ""));
    assert_eq!(talefold_lsp::files_under("", &talefold_engine::MemoryFiles::from_iter(files)), ["deck.csv"]);
    assert_eq!(Editor::with(&files).offers("main.story", "<A>\n~ play ‸\n!END!\n"), ["deck.csv"]);
}

#[test]
fn an_editor_shows_what_saves_would_lose_and_why_a_move_breaks_the_game() {
    let cards =
        "(hero-set \"Folk\" \"Us\")\n(make-hero \"Lamp\" \"Wits\" 3 14 \"\" (add-attack 2))\n(def f @(var \"gold\"))";
    let story = "~ var gold = 1\n~ var fame = 1\n<A>\n~ play d\n{gold} {fame}\n!END!\n";
    let files = [("main.story", story), ("d/cards.lisp", cards), ("talefold.toml", "")];
    for options in [json!({}), json!({ "keepSavesOnRename": true })] {
        let mut editor = Editor::configured(&files, options);
        editor.rename("main.story", &story.replacen("fame", "‸fame", 1), "glory").unwrap();
        assert_eq!(editor.shown(), "");
        editor.rename("main.story", &story.replacen("gold", "‸gold", 1), "coins").unwrap();
        assert!(editor.shown().starts_with("For saves, "));
        let file = json!({ "oldUri": editor.uri("d/cards.lisp"), "newUri": editor.uri("../cards.lisp") });
        editor.request("workspace/willRenameFiles", json!({ "files": [file] }));
        assert!(editor.shown().contains("The game needs `d/cards.lisp`"));
    }
}

#[test]
fn the_server_names_the_game_that_a_file_is_part_of() {
    let end = "<B>\n!END!\n";
    let games = [
        ("ferry/talefold.toml", "start = 'parts/main.story'", "ferry"),
        ("ferry/parts/main.story", end, "ferry"),
        ("ferry/notes.md", "", "ferry"),
        ("ferry/draft.story", end, "ferry/draft.story"),
        ("toll/Main.story", "<A>\n~ play parts/keeper.json\n!END!\n", "toll"),
        ("toll/parts/keeper.json", r#"{"cards": ["One"]}"#, "toll"),
        ("tale/tale.story", "~ include two.story\n<A>\n!B!\n", "tale/tale.story"),
        ("tale/two.story", end, "tale/tale.story"),
        ("cave/cave_world.txt", "Name: cave\nStart: s\nName: s\nDescription: Dark.\n```\n", "cave"),
        ("cards/prelude.lisp", "", "cards"),
        ("cards/heroes/bakers.lisp", "", "cards"),
        ("duel/cards.lisp", "", "duel"),
        ("sheets/night.xlsx", "", "sheets/night.xlsx"),
    ];
    let mut editor = Editor::with(&games.map(|(file, text, _)| (file, text)));
    let top = editor.folder.path("my gäme");
    let mut game_of = |file| editor.request("talefold/game", json!({ "textDocument": { "uri": editor.uri(file) } }));
    for (file, _, game) in games {
        let found = game_of(file)["result"].take();
        let [path, folder] = ["path", "folder"].map(|key| std::path::PathBuf::from(found[key].as_str().expect(file)));
        assert_eq!([path, folder], [game, game.split('/').next().unwrap()].map(|path| top.join(path)), "{file}");
    }
    assert_eq!(game_of("notes.md")["result"], json!(null));
}
