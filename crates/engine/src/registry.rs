//! Turns the list in `kinds.rs` into enums of every kind's parts, states, prompts and inputs.
//!
//! They are enums and not trait objects, so that a state is plain data and a step needs no virtual call.

use talefold_core::NoOwn;

/// A kind's own prompt or input, as a variant of the engine's enum.
pub(crate) trait Variant<Enum>: Sized {
    fn wrap(self) -> Enum;

    fn within(any: &Enum) -> Option<&Self>;
}

impl<Enum> Variant<Enum> for NoOwn {
    fn wrap(self) -> Enum {
        match self {}
    }

    fn within(_: &Enum) -> Option<&Self> {
        None
    }
}

macro_rules! variant {
    ($enum:ident::$name:ident($inner:ty)) => {
        impl $crate::registry::Variant<$enum> for $inner {
            #[inline]
            fn wrap(self) -> $enum {
                $enum::$name(self)
            }

            #[inline]
            fn within(any: &$enum) -> Option<&Self> {
                if let $enum::$name(inner) = any { Some(inner) } else { None }
            }
        }
    };
}

macro_rules! register {
    ($(#[$enabled:meta] $kind:ident($type:ty) {
        $(#[doc = $prompt_doc:literal] prompt $prompt:ident($prompt_type:ty); $(#[doc = $input_doc:literal] input $input:ident($input_type:ty);)?)?
    })+) => {
        /// Every kind in this build.
        pub const KINDS: &[&talefold_compiler::plugin::KindInfo] =
            &[$(#[$enabled] <$type as talefold_compiler::plugin::Plugin>::INFO),+];

        pub(crate) const KIND_SETTINGS: &[Option<&talefold_compiler::form::Form>] =
            &[$(#[$enabled] <$type as talefold_compiler::plugin::Plugin>::SETTINGS),+];

        #[derive(Debug)]
        pub(crate) enum Part {
            $(#[$enabled] $kind($type)),+
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum PartState {
            $(#[$enabled] $kind(<$type as talefold_core::Kind>::State)),+
        }

        /// What the game is waiting for. Undo and restart can be asked for at any prompt.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
        #[ts(export_to = "frame.ts")]
        #[serde(tag = "type", rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum Prompt {
            /// Answer with [`Input::Choose`].
            #[non_exhaustive]
            Choice {
                options: Vec<talefold_core::Choice>,
                /// Those that are shown among them, and cannot be taken.
                #[serde(skip_serializing_if = "Vec::is_empty")]
                #[ts(as = "Option<_>", optional)]
                locked: Vec<talefold_core::Locked>,
            },
            $($(#[$enabled] #[doc = $prompt_doc] $prompt($prompt_type),)?)+
            /// The game is over.
            #[non_exhaustive]
            End { outcome: String },
            /// A mistake in the game stops it from going on.
            #[non_exhaustive]
            Fault {
                message: String,
                hint: String,
                file: String,
                line: u32,
                /// Which of Talefold's messages `message` is. A fault in an old save has none.
                #[serde(flatten)]
                message_ref: talefold_messages::MaybeMessageRef,
                /// Which of them `hint` is.
                #[serde(rename = "hintRef", skip_serializing_if = "Option::is_none")]
                #[ts(optional)]
                hint_ref: Option<Box<talefold_messages::MessageRef>>,
            },
        }

        /// What a player does.
        #[derive(Clone, Debug, PartialEq, Eq, ts_rs::TS)]
        #[ts(export_to = "frame.ts", rename_all = "lowercase")]
        #[non_exhaustive]
        pub enum Input {
            /// Takes an option, counted from 0 among those on offer.
            Choose(usize),
            /// The same, where several seats are asked at once. Seats are counted from 0.
            #[ts(untagged)]
            ChooseFor { seat: u8, #[ts(rename = "choose")] index: usize },
            /// Types a line.
            Say(String),
            $($($(#[$enabled] #[doc = $input_doc] $input($input_type),)?)?)+
            /// Ends a part that another has played, without playing it out. This is for walkthroughs.
            #[doc(hidden)]
            #[ts(skip)]
            Skip(Box<$crate::input::Skip>),
            /// Goes back this many inputs, or as far as is kept. In a fight it goes back to the start of the level.
            Undo(usize),
            /// Goes back to one of the frame's `checkpoints`.
            Checkpoint(String),
            /// Starts the game again. Kept variables and awards stay.
            #[ts(untagged, type = "{ restart: true }")]
            Restart,
        }

        $($(
            #[$enabled] $crate::registry::variant!(Prompt::$prompt($prompt_type));
            $(#[$enabled] $crate::registry::variant!(Input::$input($input_type));)?
        )?)+

        /// Every own input in this build.
        pub(crate) const OWN_INPUTS: &[$crate::input::InputReader] =
            &[$($($(#[$enabled] $crate::input::InputReader::of::<$input_type>(),)?)?)+];

        /// Works out `$body` with `$K` as each kind in turn, until one gives something.
        macro_rules! find_kind {
            ($K:ident, $wrap:ident => $body:expr) => {
                None$(.or_else(|| {
                    #[$enabled]
                    {
                        type $K = $type;
                        let $wrap = Part::$kind;
                        return $body;
                    }
                    #[allow(unreachable_code)]
                    None
                }))+
            };
        }

        /// Works out `$body` with the part as its own kind. `$wrap` makes a [`PartState`] of its state.
        macro_rules! with_part {
            ($any:expr, $part:ident, $wrap:ident => $body:expr) => {
                match $any {
                    $(#[$enabled] Part::$kind($part) => {
                        let $wrap = PartState::$kind;
                        $body
                    })+
                }
            };
        }

        /// Works out `$body` with the part and its state as their own kind.
        macro_rules! with_state {
            ($any:expr, $part:ident, $state:ident => $body:expr) => {
                match ($any, $state) {
                    $(#[$enabled] (Part::$kind($part), PartState::$kind($state)) => $body,)+
                    // With one kind, no pair can mismatch.
                    #[allow(unreachable_patterns)]
                    _ => unreachable!("a state is only ever given to the part that made it"),
                }
            };
        }

        /// Works out `$body` with a kind's own prompt, or else `$otherwise`.
        macro_rules! with_own_prompt {
            ($any:expr, $inner:ident => $body:expr, $otherwise:expr) => {
                match $any {
                    $($(#[$enabled] Prompt::$prompt($inner) => $body,)?)+
                    _ => $otherwise,
                }
            };
        }

        /// Works out `$body` with a kind's own input, or else `$otherwise`.
        macro_rules! with_own_input {
            ($any:expr, $inner:ident => $body:expr, $otherwise:expr) => {
                match $any {
                    $($($(#[$enabled] Input::$input($inner) => $body,)?)?)+
                    _ => $otherwise,
                }
            };
        }

        impl PartState {
            pub(crate) fn as_any(&self) -> &dyn std::any::Any {
                match self {
                    $(#[$enabled] PartState::$kind(state) => state),+
                }
            }
        }
    };
}

pub(crate) use register;
pub(crate) use variant;
