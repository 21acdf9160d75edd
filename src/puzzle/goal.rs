use super::{Board, Size};

/// The goals that have a name. Any other goal is simply a [`Board`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `123/456/780`
    #[default]
    BlankLast,
    /// `012/345/678`
    BlankFirst,
    /// A clockwise spiral that ends on the blank: `123/804/765`
    Snail,
}

impl Goal {
    pub(crate) const ALL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        }
    }

    /// This goal at the given size.
    pub fn board(self, size: Size) -> Board {
        let cells = size.cells() as u16;
        let tiles = match self {
            Self::BlankLast => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => spiral(size),
        };
        Board::from_permutation(size, tiles)
    }
}

fn spiral(size: Size) -> Vec<u16> {
    use super::Move::{Down, Left, Right, Up};

    let mut tiles = vec![0; size.cells()];
    let mut headings = [Right, Down, Left, Up].into_iter().cycle().peekable();
    let mut cell = 0;
    for tile in 1..size.cells() as u16 {
        tiles[cell] = tile;
        cell = loop {
            match headings.peek().and_then(|&heading| size.step(cell, heading)) {
                Some(ahead) if tiles[ahead] == 0 => break ahead,
                _ => headings.next(),
            };
        };
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snail_winds_clockwise_on_any_rectangle() {
        for drawn in ["12/03", "123/804/765", "123/054", "12/03/54", "1234/cde5/b0f6/a987"] {
            let expected: Board = drawn.parse().unwrap();
            assert_eq!(Goal::Snail.board(expected.size()), expected);
        }
    }
}
