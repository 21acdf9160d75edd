//! Moves of the blank, and the order in which a search tries them.

use std::fmt::{self, Write};
use std::str::FromStr;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::ParseError;

/// One step of the blank. The tile that swaps with the blank moves in the opposite direction.
///
/// A move displays as `u`, `d`, `l` or `r`. It parses from that letter or its word, in upper or
/// lower case.
///
/// ```
/// use slidesolve::Move;
///
/// assert_eq!("Left".parse(), Ok(Move::Left));
/// assert_eq!(Move::parse_path("R2 u"), Ok(vec![Move::Right, Move::Right, Move::Up]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::from_bits(self as u64 ^ 1)
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Decodes a move from the two lowest bits of a packed path.
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self::ALL[(bits & 3) as usize]
    }

    pub(crate) fn letter(self) -> char {
        char::from(b"udlr"[self as usize])
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// The path that undoes `moves`.
pub(crate) fn inverse(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().map(|step| step.opposite()).collect()
}

/// Whether a caller's letters describe the movement of the blank or of the tile.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Direction {
    #[default]
    Blank,
    Tile,
}

impl Direction {
    pub fn other(self) -> Self {
        match self {
            Self::Blank => Self::Tile,
            Self::Tile => Self::Blank,
        }
    }

    /// Converts a move of the blank to the caller's direction, or back.
    pub fn translate(self, step: Move) -> Move {
        match self {
            Self::Blank => step,
            Self::Tile => step.opposite(),
        }
    }
}

/// The order in which a search tries the blank's four moves. The default is `udlr`.
///
/// An order displays as its four letters, and parses from them in upper or lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOrder([Move; 4]);

impl MoveOrder {
    pub(crate) const LETTERS: &str = "the letters u, d, l and r, each once";

    pub(crate) fn moves(self) -> [Move; 4] {
        self.0
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl FromStr for MoveOrder {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let moves: Option<Vec<_>> = text.trim().chars().take(5).map(Move::from_letter).collect();
        (moves.and_then(|moves| <[Move; 4]>::try_from(moves).ok()))
            .filter(|moves| Move::ALL.iter().all(|step| moves.contains(step)))
            .map(Self)
            .ok_or_else(|| ParseError::expected(Self::LETTERS, text))
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(f))
    }
}
