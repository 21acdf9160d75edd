use std::fmt::{self, Write};

/// One step of the blank. The tile that it trades places with goes the opposite way.
///
/// Displays as `u`, `d`, `l` or `r`.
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

    /// Reads a move back from the two lowest bits of a packed trail.
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self::ALL[(bits & 3) as usize]
    }

    pub(crate) fn letter(self) -> char {
        char::from(b"udlr"[self as usize])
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

/// The order in which a search tries the blank's four moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveOrder([Move; 4]);

impl MoveOrder {
    /// Reads the letters `u`, `d`, `l` and `r`, each once, in any order and case.
    pub fn from_letters(letters: &str) -> Option<Self> {
        let moves: Vec<_> =
            letters.chars().take(5).map(Move::from_letter).collect::<Option<_>>()?;
        let moves: [Move; 4] = moves.try_into().ok()?;
        Move::ALL.iter().all(|step| moves.contains(step)).then_some(Self(moves))
    }

    pub fn moves(self) -> [Move; 4] {
        self.0
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}
