//! What becomes of one picture or sound on its way into Godot.

#[derive(Default)]
pub(super) struct Prepared {
    /// `None` if the file needs no converting.
    pub(super) converted: Option<Vec<u8>>,
    /// The extension that suits its content, if that is known.
    pub(super) extension: Option<&'static str>,
    pub(super) losses: Vec<Loss>,
}

/// Something that Godot will not show or play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Loss {
    /// The start of a sentence, which the files' names finish.
    pub(super) what: &'static str,
    pub(super) hint: &'static str,
    pub(super) is_only_in_godot_3: bool,
}

impl Loss {
    pub(super) const fn new(what: &'static str, hint: &'static str) -> Loss {
        Loss { what, hint, is_only_in_godot_3: false }
    }
}
