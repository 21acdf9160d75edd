//! Parses boards and moves. HTTP, the command line and `FromStr` all use this module.
//!
//! [`entry`] passes a board to the fast path for [`plain`] boards, to the parser for a JSON
//! [`mod@array`], or to the parser for free [`text`]. The last two produce a [`grid`] of words,
//! which is validated in one place. [`cases`] and [`lines`] parse files of many boards, and
//! [`labels`] parses labelled boards, which [`partial_goal`] builds on. Every step takes linear
//! time and bounded memory.

mod array;
mod caption;
pub(crate) mod cases;
mod declared;
mod entry;
mod grid;
pub(crate) mod json;
pub(crate) mod labels;
mod layout;
mod lex;
pub(crate) mod lines;
pub(crate) mod moves;
mod partial_goal;
mod plain;
pub(crate) mod setting;
#[cfg(test)]
mod tests;
mod text;
mod title;
mod vocabulary;
mod word;

pub(crate) use self::caption::{BoardRole, Caption};
pub(crate) use self::declared::Declared;
pub(crate) use self::entry::{ParsedBoards, Source, board, boards, goal};
use self::grid::{GridMatch, WordGrid};
pub(crate) use self::layout::Alphabet;
pub(crate) use self::title::record_ignored;
use self::title::{Title, possible_rule_error};

type Result<T, E = crate::puzzle::BoardError> = std::result::Result<T, E>;
