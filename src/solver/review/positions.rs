//! The positions of a game, with bounds on their distances from the goal.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::puzzle::{Board, Push, Puzzle};
use crate::search::Run;

/// What is known about a board's distance from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: usize,
    /// The length of the best known path, or `usize::MAX` if there is none.
    pub upper: usize,
}

impl Bounds {
    const UNKNOWN: Self = Self { lower: 0, upper: usize::MAX };

    pub fn of(run: &Run<'_>) -> Self {
        Self { lower: run.lower_bound(), upper: run.incumbent_length() }
    }

    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// The bounds of a board that is one move away, if that move has this `cost`.
    fn for_neighbour(self, cost: usize) -> Self {
        Self { lower: self.lower.saturating_sub(cost), upper: self.upper.saturating_add(cost) }
    }

    /// Returns whether the bounds changed.
    fn tighten(&mut self, other: Self) -> bool {
        let old = *self;
        *self = Self { lower: old.lower.max(other.lower), upper: old.upper.min(other.upper) };
        assert!(self.lower <= self.upper, "{old:?} contradicts {other:?}");
        *self != old
    }
}

/// A position is identified by the number of moves that led to it. Positions with the same board
/// share their bounds.
pub(super) struct Positions {
    boards: IndexSet<Board, FxBuildHasher>,
    bounds: Vec<Bounds>,
    /// For each position, its index in `boards` and `bounds`.
    board_indices: Vec<usize>,
    /// The cost of the move from each position to the next.
    costs: Vec<usize>,
}

impl Positions {
    /// The moves must be legal.
    pub fn new(puzzle: &Puzzle, moves: &[Push]) -> Self {
        let (mut boards, mut board) = (IndexSet::default(), puzzle.start().clone());
        let mut board_indices = vec![boards.insert_full(board.clone()).0];
        let mut costs = Vec::new();
        for &push in moves {
            costs.push(puzzle.metric().play(&mut board, push));
            board_indices.push(boards.insert_full(board.clone()).0);
        }
        let upper = |board| if puzzle.is_goal(board) { 0 } else { usize::MAX };
        let bounds = boards.iter().map(|board| Bounds { upper: upper(board), ..Bounds::UNKNOWN });
        Self { bounds: bounds.collect(), boards, board_indices, costs }
    }

    pub fn count(&self) -> usize {
        self.board_indices.len()
    }

    pub fn board(&self, position: usize) -> &Board {
        &self.boards[self.board_indices[position]]
    }

    pub fn bounds(&self, position: usize) -> Bounds {
        self.bounds[self.board_indices[position]]
    }

    /// Whether the move from this position lowered the best known distance by less than its cost.
    pub fn is_wasted(&self, position: usize) -> bool {
        self.bounds(position + 1).upper.saturating_add(self.costs[position])
            > self.bounds(position).upper
    }

    /// The first position of each board whose distance is not proven.
    pub fn unproven(&self) -> Vec<usize> {
        // The boards are numbered in the order of their first positions.
        let mut next_board = 0;
        let mut is_first = |position: usize| {
            let is_new = self.board_indices[position] == next_board;
            next_board += usize::from(is_new);
            is_new
        };
        (0..self.count()).filter(|&at| is_first(at) && !self.bounds(at).is_exact()).collect()
    }

    /// Records the result of a search from one position. As long as its path stays within the
    /// game, the rest of that path solves the other positions too.
    pub fn record(&mut self, position: usize, run: &Run<'_>) {
        self.bounds[self.board_indices[position]].tighten(Bounds::of(run));
        let (mut board, metric) = (run.puzzle().start().clone(), run.puzzle().metric());
        let mut upper = run.incumbent_length();
        for push in metric.pushes(run.path().unwrap_or_default()) {
            upper -= metric.play(&mut board, push);
            let Some(index) = self.boards.get_index_of(&board) else { break };
            self.bounds[index].tighten(Bounds { upper, ..Bounds::UNKNOWN });
        }
    }

    /// Tightens a position's bounds with those of the position before or after it. Returns whether
    /// they changed.
    pub fn infer(&mut self, position: usize, neighbour: usize) -> bool {
        let implied = self.bounds(neighbour).for_neighbour(self.costs[position.min(neighbour)]);
        self.bounds[self.board_indices[position]].tighten(implied)
    }

    /// Repeats [`Self::infer`] until no two neighbouring distances differ by more than their move's
    /// cost.
    pub fn propagate(&mut self, run: &Run<'_>) {
        let mut has_changed = true;
        while has_changed {
            run.yield_now();
            let forward = (1..self.count()).map(|position| (position, position - 1));
            let backward = forward.clone().rev().map(|(later, earlier)| (earlier, later));
            let changes = forward.chain(backward).filter(|&(to, from)| self.infer(to, from));
            has_changed = changes.count() > 0;
        }
    }
}
