//! The writers' language: expressions, statements, and text with `{…}` in it.
//!
//! Source is parsed to a tree (`syntax`), then type-checked and flattened into a part's [`Code`] (`compile`), which
//! `eval` and `render` run.
//!
//! This crate is internal to Talefold and may change in any release. Embed `talefold-engine` instead.

mod call;
mod code;
mod compile;
mod definition;
mod element;
mod eval;
mod flow;
pub mod foreign_syntax;
mod forms;
mod functions;
mod identity;
mod lenient;
mod lexer;
mod line;
mod list;
mod parse_statement;
mod portable;
mod render;
mod rendered;
mod staging;
mod statement;
mod statement_list;
mod syntax;
mod template;
mod text_flow;
mod variations;

pub use code::{Code, Expr, Template};
pub use compile::{Compiler, NoPlaces, Places};
pub use definition::define;
pub use eval::{Counters, Env, NoCounters};
pub use flow::{once_counter, visits_counter};
pub use forms::{TextPlace, WrittenLink};
pub use lexer::{is_quote, split_check, unquoted};
pub use parse_statement::{Action, Declaration, ParsedStatement, parse_preamble, parse_statements};
pub use portable::{ExportNames, Exporter};
pub use rendered::{Glue, Rendered};
pub use statement::Statement;
pub use statement_list::StatementList;
pub use syntax::{Tree, parse_expression};
pub use variations::Variations;
