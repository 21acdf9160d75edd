//! The moves worth trying from each cell: the legal ones in order, but for the one that undoes the last.

use crate::puzzle::{Move, Size};

/// A move of the blank, and the cell that it leads to.
pub(super) type Exit = (Move, u16);

/// By the blank's cell and the move that brought it there, if any.
pub(super) struct Onward(Vec<[Exits; 5]>);

#[derive(Clone, Copy)]
pub(super) struct Exits {
    /// Only the first `count` are real.
    pub padded: [Exit; 4],
    pub count: u16,
}

impl Onward {
    pub fn new(size: Size, order: [Move; 4]) -> Self {
        let from = |cell| {
            let legal = order.map(|step| Some((step, size.step(cell, step)? as u16)));
            std::array::from_fn(|last| {
                let undo = Move::ALL.get(last).map(|last| last.opposite());
                let mut exits = Exits { padded: [(Move::Up, 0); 4], count: 0 };
                for exit in legal.into_iter().flatten().filter(|exit| Some(exit.0) != undo) {
                    exits.padded[usize::from(exits.count)] = exit;
                    exits.count += 1;
                }
                exits
            })
        };
        Self((0..size.cells()).map(from).collect())
    }

    #[inline]
    pub fn exits(&self, blank: usize, last: Option<Move>) -> &Exits {
        &self.0[blank][last.map_or(4, |step| step as usize)]
    }
}

impl Exits {
    #[inline]
    pub fn as_slice(&self) -> &[Exit] {
        &self.padded[..self.count.into()]
    }
}
