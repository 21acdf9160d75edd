//! The *goal set* of a puzzle: all boards that satisfy its goal.
//!
//! Usually the set holds one board. With repeated labels or `?` wildcards it holds many, and a
//! path may end on any of them.

use super::{Board, Move, Puzzle};

impl Puzzle {
    /// A tile's equivalence class: tiles of one class are interchangeable. The blank's class is 0.
    pub(crate) fn tile_class(&self, tile: u16) -> u16 {
        self.labels.as_ref().map_or(tile, |labels| labels.classes[usize::from(tile)])
    }

    /// The class of tile that the goal requires in a cell, or `None` for a wildcard.
    pub(crate) fn required_class(&self, cell: usize) -> Option<u16> {
        self.labels.as_ref().map_or(Some(self.goal.tiles()[cell]), |labels| labels.required[cell])
    }

    /// The size of the goal set, including unreachable boards. Saturates at `usize::MAX`.
    pub(crate) fn goal_count(&self) -> usize {
        self.labels.as_ref().map_or(1, |labels| labels.goal_count)
    }

    pub(crate) fn has_many_goals(&self) -> bool {
        self.goal_count() > 1
    }

    /// Whether the goal allows the blank in more than one cell.
    #[inline]
    pub(crate) fn has_wildcard_blank(&self) -> bool {
        self.has_many_goals() && self.required_class(self.goal.blank()).is_none()
    }

    pub(crate) fn is_goal(&self, board: &Board) -> bool {
        match self.has_many_goals() {
            true => board.tiles().iter().enumerate().all(|(cell, &tile)| self.accepts(cell, tile)),
            false => *board == self.goal,
        }
    }

    /// The length of the shortest prefix of `moves` that reaches the goal. The moves must be legal.
    pub(crate) fn moves_until_goal(&self, moves: &[Move]) -> Option<usize> {
        let mut board = self.start.clone();
        let misplaced_at =
            |board: &Board, cell| usize::from(!self.accepts(cell, board.tiles()[cell]));
        let mut misplaced: usize =
            (0..self.size().cells()).map(|cell| misplaced_at(&board, cell)).sum();
        for (moves_made, &step) in moves.iter().enumerate() {
            if misplaced == 0 {
                return Some(moves_made);
            }
            let (blank, cell) =
                (board.blank(), self.size().neighbour_unchecked(board.blank(), step));
            misplaced -= misplaced_at(&board, blank) + misplaced_at(&board, cell);
            board.swap(blank, cell);
            misplaced += misplaced_at(&board, blank) + misplaced_at(&board, cell);
        }
        (misplaced == 0).then_some(moves.len())
    }

    /// Calls `visit` with each reachable board of the goal set. Check [`Self::goal_count`] first,
    /// because the set can be huge.
    pub(crate) fn for_each_goal(&self, mut visit: impl FnMut(&Board)) {
        let parity = self.start.parity();
        let mut if_reachable = |goal: &Board| {
            if goal.parity() == parity {
                visit(goal);
            }
        };
        self.permute(&mut self.goal.clone(), self.flexible_cells(), &mut if_reachable);
    }

    fn permute(&self, goal: &mut Board, cells: &[usize], visit: &mut impl FnMut(&Board)) {
        let [cell, rest @ ..] = cells else { return visit(goal) };
        for &other in cells {
            if self.accepts(*cell, goal.tiles()[other]) {
                goal.swap(*cell, other);
                self.permute(goal, rest, visit);
                goal.swap(*cell, other);
            }
        }
    }

    /// Finds two cells for a [parity swap](Self::is_parity_swap).
    pub(super) fn find_parity_swap(&self, goal: &Board) -> Option<(usize, usize)> {
        let flexible = self.flexible_cells();
        let mut pairs = flexible
            .iter()
            .enumerate()
            .flat_map(|(index, &a)| flexible[..index].iter().map(move |&b| (a, b)));
        pairs.find(|&(a, b)| self.is_parity_swap(goal, a, b))
    }

    /// Whether two cells [can swap](Self::can_swap), and the swap would change the parity.
    pub(crate) fn is_parity_swap(&self, goal: &Board, a: usize, b: usize) -> bool {
        // A swap that moves the blank an odd distance flips both terms of `Board::parity`.
        self.can_swap(goal, a, b)
            && (![a, b].contains(&goal.blank()) || self.size().distance(a, b).is_multiple_of(2))
    }

    /// Whether a board of the goal set stays in the set when two cells are swapped.
    pub(crate) fn can_swap(&self, goal: &Board, a: usize, b: usize) -> bool {
        self.accepts(a, goal.tiles()[b]) && self.accepts(b, goal.tiles()[a])
    }

    /// The cells in which the goal allows more than one tile.
    pub(crate) fn flexible_cells(&self) -> &[usize] {
        self.labels.as_ref().map_or(&[], |labels| &labels.flexible)
    }

    fn accepts(&self, cell: usize, tile: u16) -> bool {
        self.required_class(cell).is_none_or(|class| class == self.tile_class(tile))
    }
}
