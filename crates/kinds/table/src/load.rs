//! Runs a folder of card code, with no board, and keeps the designs that it makes.

use rustc_hash::FxHashSet;
use talefold_compiler::{Loader, Snippet};
use talefold_core::{Span, fingerprint};
use talefold_lisp::{Builder, Program};

use crate::art::assign_art;
use crate::card_files::card_files;
use crate::card_groups::CardGroups;
use crate::design::{CardStrings, Design, NO_STRINGS, Role};
use crate::index::add_to_index;
use crate::no_board::NoBoard;
use crate::parts::Parts;
use crate::protocol::Outcome;
use crate::settings::Settings;
use crate::table::Table;
use crate::variables::SharedVars;
use crate::{lints, natives, terms};

/// Checks and runs the files as one program, and reports what is wrong with them.
pub(crate) fn load_cards(files: &[Snippet], loader: &mut Loader) -> Option<Builder> {
    let mut host = NoBoard::loading();
    let mut builder = Builder::new(natives::library(), &mut loader.sources, &mut host);
    if let Err(problems) = builder.add(files, &mut host, loader.index()) {
        problems.into_iter().for_each(|problem| loader.report(problem));
        return None;
    }
    builder.warnings.drain(..).for_each(|warning| loader.report(warning));
    Some(builder)
}

pub(crate) fn load(path: &str, named_at: Option<Span>, loader: &mut Loader) -> Option<Table> {
    Outcome::ALL.into_iter().for_each(|outcome| loader.outcomes.allow(outcome.name()));
    let texts: Vec<_> =
        card_files(path, loader).iter().map(|file| loader.read_code(file, named_at, |text| text)).collect();
    let texts: Vec<_> = texts.into_iter().collect::<Option<_>>()?;
    let files: Vec<Snippet> = texts.iter().map(|(file, text)| Snippet::whole(*file, text)).collect();
    let span = named_at.or(files.first().map(|first| first.before(0).span()))?;
    let mut symbol = None;
    loader.with_index(|index| symbol = Some(add_to_index(path, &files, index)));
    let mut builder = load_cards(&files, loader)?;
    let (authored, (file, stand_ins)) =
        (builder.program.kept.len(), loader.sources.add_built_in("the stand-ins", include_str!("stand-ins.lisp")));
    builder.forget_names();
    let mut host = NoBoard::loading();
    builder.add(&[Snippet::whole(file, &stand_ins)], &mut host, None).expect("the stand-ins are sound");
    let mut designs = designs_of(&mut builder.program, authored);
    assign_art(&mut designs, &builder.program, &files, span, loader);
    let card_groups = CardGroups::of(&mut designs);
    lints::warn_of_gaps(&designs, &card_groups, &files, span, loader);
    lints::warn_of_unused_effects(&designs, &files, span, loader);
    lints::warn_of_misspelt_classes(&designs, &files, loader);
    let terms = terms::read(loader);
    if !terms.is_empty() {
        designs.iter_mut().for_each(|design| terms::reword_face(design, &terms));
    }
    Some(Table {
        terms,
        parts: Parts::of(&files, symbol, loader),
        by_id: designs.iter().map(|design| design.id.clone()).zip(0..).collect(),
        shared_vars: SharedVars::of(&files, &builder.program, loader),
        files: files.iter().map(|file| file.span()).collect(),
        program: builder.program,
        designs,
        card_groups,
        settings: Settings::declare(span, loader),
        edition: fingerprint(files.iter().map(|file| file.text.as_bytes())),
        span: files[0].span(),
        sources: loader.sources.clone(),
    })
}

/// The first `authored` records are the folder's own. A stand-in gives way to any of those with its id.
fn designs_of(program: &mut Program, authored: usize) -> Vec<Design> {
    let others = [
        ("Bystander", Role::Bystander),
        ("Wound", Role::Wound),
        ("Twist", Role::Twist),
        ("Master Strike", Role::Strike),
    ];
    let others = others
        .map(|(name, role)| (format!("Other/{name}"), role, CardStrings { name: program.text(name), ..NO_STRINGS }));
    let heap = program.heap();
    let mut designs: Vec<Design> = others.map(|(id, role, texts)| Design::plain(id, role, texts, &heap)).into();
    let mut ids = FxHashSet::default();
    for (index, record) in program.kept.iter().enumerate() {
        let made = Design::read(*record, &heap).unwrap_or_default().into_iter();
        designs.extend(
            made.take_while(|design| ids.insert(design.id.clone()))
                .map(|design| Design { is_stand_in: index >= authored, ..design }),
        );
    }
    designs
}
