//! The readers of boards and moves, which HTTP, the command line and `FromStr` share.
//!
//! [`entry`] sends a board to the fast path for [`plain`] boards, to the reader of a JSON
//! [`mod@array`], or to the reader of free [`text`]. The last two produce a [`grid`] of words, which
//! is checked in one place. [`cases`] and [`lines`] read files of many boards, and [`labels`] reads
//! boards of words. Every step takes linear time and bounded memory.

// The library alone uses only part of what the readers report.
#![cfg_attr(not(feature = "server"), expect(dead_code))]

mod array;
mod caption;
pub(crate) mod cases;
mod context;
mod entry;
mod grid;
pub(crate) mod json;
pub(crate) mod labels;
mod layout;
mod lex;
pub(crate) mod lines;
pub(crate) mod moves;
mod plain;
pub(crate) mod setting;
#[cfg(all(test, feature = "server"))]
mod tests;
mod text;
mod title;
mod vocabulary;
mod word;

#[cfg(feature = "server")]
pub(crate) use self::{
    caption::{Caption, Role},
    context::Declared,
    entry::{Boards, Source, board, boards, goal},
    layout::Alphabet,
    title::note_ignored,
};

type Result<T, E = crate::puzzle::BoardError> = std::result::Result<T, E>;
