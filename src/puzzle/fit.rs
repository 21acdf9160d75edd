//! The boards that fit a puzzle's goal. Without labels, that is the goal alone.

use super::{Board, Move, Puzzle};

impl Puzzle {
    /// Tiles that can stand in for each other are of one kind. The blank's is 0.
    pub(crate) fn kind(&self, tile: u16) -> u16 {
        self.labels.as_ref().map_or(tile, |labels| labels.kinds[usize::from(tile)])
    }

    /// The kind that must end in a cell, unless any will do.
    pub(crate) fn wanted(&self, cell: usize) -> Option<u16> {
        self.labels.as_ref().map_or(Some(self.goal.tiles()[cell]), |labels| labels.wanted[cell])
    }

    /// How many boards fit, whether they can be reached or not, if that fits the type.
    pub(crate) fn goals(&self) -> usize {
        self.labels.as_ref().map_or(1, |labels| labels.goals)
    }

    pub(crate) fn has_many_goals(&self) -> bool {
        self.goals() > 1
    }

    /// Whether the blank may end in more than one cell.
    #[inline]
    pub(crate) fn has_open_blank(&self) -> bool {
        self.has_many_goals() && self.wanted(self.goal.blank()).is_none()
    }

    pub(crate) fn is_goal(&self, board: &Board) -> bool {
        match self.has_many_goals() {
            true => board.tiles().iter().enumerate().all(|(cell, &tile)| self.takes(cell, tile)),
            false => *board == self.goal,
        }
    }

    /// After how many of these legal moves the board fits for the first time.
    pub(crate) fn first_fit(&self, moves: &[Move]) -> Option<usize> {
        let mut board = self.start.clone();
        let wrong_in = |board: &Board, cell| usize::from(!self.takes(cell, board.tiles()[cell]));
        let mut wrong: usize = (0..self.size().cells()).map(|cell| wrong_in(&board, cell)).sum();
        for (made, &step) in moves.iter().enumerate() {
            if wrong == 0 {
                return Some(made);
            }
            let (blank, cell) = (board.blank(), self.size().step_unchecked(board.blank(), step));
            wrong -= wrong_in(&board, blank) + wrong_in(&board, cell);
            board.swap(blank, cell);
            wrong += wrong_in(&board, blank) + wrong_in(&board, cell);
        }
        (wrong == 0).then_some(moves.len())
    }

    /// Shows `visit` each board that fits and can be reached. See to it that they are few.
    pub(crate) fn for_each_goal(&self, mut visit: impl FnMut(&Board)) {
        let parity = self.start.parity();
        let mut if_reachable = |goal: &Board| {
            if goal.parity() == parity {
                visit(goal);
            }
        };
        self.fill(&mut self.goal.clone(), self.free_cells(), &mut if_reachable);
    }

    fn fill(&self, goal: &mut Board, cells: &[usize], visit: &mut impl FnMut(&Board)) {
        let [cell, rest @ ..] = cells else { return visit(goal) };
        for &other in cells {
            if self.takes(*cell, goal.tiles()[other]) {
                goal.swap(*cell, other);
                self.fill(goal, rest, visit);
                goal.swap(*cell, other);
            }
        }
    }

    /// Any two cells that can [trade](Self::can_trade), and in doing so change the parity.
    pub(super) fn first_flip(&self, goal: &Board) -> Option<(usize, usize)> {
        let free = self.free_cells();
        let mut pairs =
            free.iter().enumerate().flat_map(|(at, &a)| free[..at].iter().map(move |&b| (a, b)));
        pairs.find(|&(a, b)| self.is_flip(goal, a, b))
    }

    /// Whether two cells can [trade](Self::can_trade), and in doing so change the parity.
    pub(crate) fn is_flip(&self, goal: &Board, a: usize, b: usize) -> bool {
        // A swap with the blank is undone, as to parity, by the blank's change of colour.
        self.can_trade(goal, a, b)
            && (![a, b].contains(&goal.blank()) || self.size().distance(a, b).is_multiple_of(2))
    }

    /// Whether a board that fits still does after two cells swap.
    pub(crate) fn can_trade(&self, goal: &Board, a: usize, b: usize) -> bool {
        self.takes(a, goal.tiles()[b]) && self.takes(b, goal.tiles()[a])
    }

    /// The cells in which more than one tile could end.
    pub(crate) fn free_cells(&self) -> &[usize] {
        self.labels.as_ref().map_or(&[], |labels| &labels.free)
    }

    fn takes(&self, cell: usize, tile: u16) -> bool {
        self.wanted(cell).is_none_or(|kind| kind == self.kind(tile))
    }
}
