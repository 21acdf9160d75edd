//! The readers of boards and moves, behind HTTP, the command line and `FromStr`.
//!
//! From [`entry`], a board goes to the reader of a JSON [`array`] or of free [`text`], with a
//! shortcut for [`plain`] text. Each ends in a [`grid`] of words, which makes the cells and checks
//! them. `cases` and `lines` read files of many boards on top of that, and [`labels`] has a way of
//! its own. Every step is linear in its input and keeps a bounded amount of it.

mod array;
#[cfg(feature = "server")]
pub(crate) mod cases;
mod entry;
mod grid;
pub(crate) mod json;
pub(crate) mod labels;
mod lex;
#[cfg(feature = "server")]
pub(crate) mod lines;
pub(crate) mod moves;
mod plain;
pub(crate) mod setting;
mod source;
#[cfg(all(test, feature = "server"))]
mod tests;
mod text;
mod word;

#[cfg(feature = "server")]
pub(crate) use self::{
    entry::{board, boards, check_goal, goal},
    grid::Declared,
    source::Source,
    text::Boards,
    text::role::{Role, names_a_board},
};
