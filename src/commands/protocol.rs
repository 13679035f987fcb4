//! `talefold play --json`: one frame out for each line in.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use talefold_core::Odds;
use talefold_engine::{Frame, Input, Playthrough, Refusal};

use crate::failure::Failure;
use crate::session::Session;
use crate::terminal::read_line;

pub(super) fn run(mut session: Session, debug: bool) -> Result<(), Failure> {
    let (mut input, mut out) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    let mut print = |play: &Playthrough, refusal: Option<Refusal>| {
        let frame = refusal.into_iter().fold(play.frame(), Frame::refusing);
        serde_json::to_writer(&mut out, &Printed { frame, debug: debug.then(|| play.odds()) })?;
        out.write_all(b"\n")?;
        out.flush()
    };
    print(session.play(), None)?;
    while let Some(line) = read_line(&mut input)? {
        let read = line.map_err(Refusal::new).and_then(|line| Input::from_json(&line));
        let refusal = read.and_then(|input| session.step(&input)).err();
        print(session.play(), refusal)?;
    }
    session.finish()
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    frame: Frame<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    debug: Option<Vec<Odds>>,
}
