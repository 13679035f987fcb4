//! `talefold play --json`: one frame out for each line in.

use std::io::{self, BufWriter, Write};

use talefold_engine::{Frame, Input, Refusal};

use crate::failure::Failure;
use crate::saves::Session;
use crate::terminal::read_line;

pub(super) fn run(mut session: Session) -> Result<(), Failure> {
    let (mut input, mut out) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    print(&mut out, &session.play.frame())?;
    while let Some(line) = read_line(&mut input)? {
        let read = line.map_err(Refusal::new).and_then(|line| Input::from_json(&line));
        match read.and_then(|input| session.play.step(&input)) {
            Err(refusal) => print(&mut out, &session.play.frame().refusing(refusal))?,
            Ok(()) => {
                // Saved first, so that a frame which has been seen is never lost.
                session.keep();
                print(&mut out, &session.play.frame())?;
            }
        }
    }
    session.finish()
}

fn print(out: &mut impl Write, frame: &Frame) -> io::Result<()> {
    serde_json::to_writer(&mut *out, frame)?;
    out.write_all(b"\n")?;
    out.flush()
}
