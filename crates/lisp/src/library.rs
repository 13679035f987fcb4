//! What the language is lent: the built-ins that know about a board, and whoever runs them.

use talefold_core::Span;

use crate::{Heap, Value};

pub struct Library {
    pub natives: Vec<Native>,
    /// Short names for types, for use in signatures.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Definitions that every program starts with. It may use the natives whose names start with `#`.
    pub prelude: &'static str,
    pub set_forms: &'static [SetForm],
}

pub struct Native {
    pub name: &'static str,
    /// Its type as it is printed. It is run once it has an argument for each arrow outside brackets.
    pub signature: &'static str,
}

/// `(head a b)` stands for `(def defines (full a b))`.
pub struct SetForm {
    pub head: &'static str,
    pub defines: &'static str,
    pub full: &'static str,
    /// What each of its operands is.
    pub operands: &'static [&'static str],
}

pub trait Host {
    /// Runs the library's native of this index.
    fn call(&mut self, native: usize, arguments: &[Value], heap: &mut Heap) -> Result<Value, Halt>;

    /// Compares two [`Value::Atom`]s of one type.
    fn same(&mut self, one: Value, other: Value) -> Result<bool, Halt>;

    /// How a [`Value::Record`] or [`Value::Atom`] is printed.
    fn opaque(&self, value: Value) -> &'static str;

    fn trace(&mut self, printed: &str);
}

/// Why an evaluation gave no value.
#[derive(Debug)]
pub enum Halt {
    /// The machine fills in the place: the nearest call that the author wrote.
    Fault { message: String, hint: &'static str, at: Option<Span> },
    /// The host has something to put right, which it knows by this number, and will then evaluate afresh.
    Retry(u32),
}

impl Halt {
    #[cold]
    pub fn fault(message: impl Into<String>, hint: &'static str) -> Halt {
        Halt::Fault { message: message.into(), hint, at: None }
    }
}

pub(crate) fn arity_of(signature: &str) -> u32 {
    let mut depth = 0;
    let is_outer_arrow = |byte: &u8| {
        depth += i32::from(matches!(byte, b'(' | b'[')) - i32::from(matches!(byte, b')' | b']'));
        *byte == b'>' && depth == 0
    };
    signature.bytes().filter(is_outer_arrow).count() as u32
}
