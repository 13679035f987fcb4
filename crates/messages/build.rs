//! Compiles the engine's Fluent files to Rust. A misspelt id or argument is then a compile error, and a player downloads
//! no parser, and no message that their game cannot say.
#![allow(clippy::disallowed_methods, reason = "a build script reads and writes files")]

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;

const FOLDER: &str = "en/engine";
/// What a Godot export can say beside the engine's messages. The page's other files are left out, so that an edit to
/// them rebuilds no crate.
const ONLY_FOR_GODOT: [&str; 3] = ["en/godot.ftl", "en/page/ending.ftl", "en/page/story.ftl"];
/// How the ids start of the messages that an author's terms can reword.
const WITH_TERMS: [&str; 2] = ["table-", "terminal-table-"];

fn main() {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut paths = Vec::from_iter(fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let (mut code, mut for_godot, mut with_terms) = (String::new(), String::new(), String::new());
    for path in paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "ftl")) {
        each_message(path, |id, pattern| {
            write_message(id, pattern, &mut code);
            for_godot.extend(godot_entry(id, pattern));
            if WITH_TERMS.iter().any(|start| id.starts_with(start)) {
                write!(with_terms, "&{},", id.replace('-', "_").to_uppercase()).unwrap();
            }
        });
    }
    writeln!(code, "pub(crate) static WITH_TERMS: &[&Entry] = &[{with_terms}];").unwrap();
    for path in ONLY_FOR_GODOT {
        println!("cargo::rerun-if-changed={path}");
        each_message(Path::new(path), |id, pattern| for_godot.extend(godot_entry(id, pattern)));
    }
    let out = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("catalogue.rs"), code).unwrap();
    fs::write(Path::new(&out).join("for_godot.rs"), format!("&[{for_godot}]")).unwrap();
}

fn each_message(path: &Path, mut visit: impl FnMut(&str, &Pattern<&str>)) {
    let (source, area) = (fs::read_to_string(path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
    let resource = fluent_syntax::parser::parse(source.as_str()).unwrap_or_else(|(_, errors)| {
        let line = source[..errors[0].pos.start].lines().count();
        panic!("{}:{line}: {}", path.display(), errors[0])
    });
    for entry in resource.body {
        if let Entry::Message(message) = entry {
            let id = message.id.name;
            assert!(id.starts_with(&format!("{area}-")), "`{id}` should start with `{area}-`, like its file");
            visit(id, &message.value.unwrap_or_else(|| panic!("`{id}` has no text")));
        }
    }
}

/// An item of `FOR_GODOT`, unless the message has more than words and arguments.
fn godot_entry(id: &str, pattern: &Pattern<&str>) -> Option<String> {
    let mut pieces = vec![String::new()];
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { value } => pieces.last_mut()?.push_str(value),
            PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::VariableReference { id }),
            } => pieces.extend([id.name.to_owned(), String::new()]),
            PatternElement::Placeable { .. } => return None,
        }
    }
    Some(format!("({id:?}, &{pieces:?}),"))
}

/// A struct with a field for each argument, which the `message!` macro fills in.
fn write_message(id: &str, pattern: &Pattern<&str>, code: &mut String) {
    let (name, mut args) = (id.replace('-', "_"), Vec::new());
    let (pieces, entry) = (pieces(id, pattern, &mut args), name.to_uppercase());
    let each = |write: fn(&str) -> String| args.iter().map(|arg| write(arg)).collect::<String>();
    let (fields, values) = (each(|arg| format!("pub r#{arg}: Arg,")), each(|arg| format!("self.r#{arg},")));
    writeln!(
        code,
        "pub struct {name} {{ {fields} }}
        static {entry}: Entry = Entry {{ id: {id:?}, args: &{args:?}, pieces: {pieces} }};
        impl {name} {{
            pub const ID: &str = {id:?};
            #[inline]
            pub fn build(self) -> Message {{
                {entry}.message(&mut [{values}])
            }}
        }}"
    )
    .unwrap();
}

fn pieces<'a>(id: &str, pattern: &Pattern<&'a str>, args: &mut Vec<&'a str>) -> String {
    let piece = |element: &PatternElement<&'a str>| match element {
        PatternElement::TextElement { value } => format!("Piece::Text({value:?}),"),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => placeable(id, inline, args),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            let (arg, default) = (index_of(id, selector, args), variants.iter().position(|own| own.default).unwrap());
            let variants = variants.iter().map(|variant| {
                let key = match variant.key {
                    VariantKey::Identifier { name } => format!("Key::Word({name:?})"),
                    VariantKey::NumberLiteral { value } => format!("Key::Number({value}f64)"),
                };
                format!("({key}, {}),", pieces(id, &variant.value, args))
            });
            format!("Piece::Select {{ arg: {arg}, default: {default}, variants: &[{}] }},", String::from_iter(variants))
        }
    };
    format!("&[{}]", String::from_iter(pattern.elements.iter().map(piece)))
}

fn placeable<'a>(id: &str, inline: &InlineExpression<&'a str>, args: &mut Vec<&'a str>) -> String {
    match inline {
        InlineExpression::StringLiteral { value } => format!("Piece::Text({:?}),", unescape_unicode_to_string(value)),
        InlineExpression::FunctionReference { id: function, arguments } if function.name == "TERM" => {
            let InlineExpression::StringLiteral { value } = arguments.positional[0] else {
                panic!("`{id}` should give TERM a word in quotes")
            };
            format!("Piece::Term({value:?}),")
        }
        InlineExpression::FunctionReference { id: function, arguments } => {
            let style = match function.name {
                "AND" => "And",
                "OR" => "Or",
                "LIST" => "Plain",
                other => panic!("`{id}` calls `{other}`, and the functions are AND, OR, LIST and TERM"),
            };
            format!("Piece::List({}, ListStyle::{style}),", index_of(id, &arguments.positional[0], args))
        }
        _ => format!("Piece::Arg({}),", index_of(id, inline, args)),
    }
}

fn index_of<'a>(id: &str, inline: &InlineExpression<&'a str>, args: &mut Vec<&'a str>) -> usize {
    let InlineExpression::VariableReference { id: variable } = inline else {
        panic!("`{id}` uses a form of Fluent that the engine lacks: {inline:?}")
    };
    args.iter().position(|own| *own == variable.name).unwrap_or_else(|| {
        args.push(variable.name);
        args.len() - 1
    })
}
