//! The full tables of the multi-tile metric. A table has only each board's distance from the start,
//! and a path is found by following those distances down to 0.

use std::{cmp, iter, mem};

use super::{FullTables, canonical_tile, renumbering};
use crate::puzzle::{Board, Metric, Move, Push, Puzzle, Size, inverse};
use crate::tables::PackedBoard;

/// A board, and the cell of its blank.
type State = (PackedBoard, usize);

pub(super) struct MultiTileTable {
    pushes: Pushes,
    /// Indexed by [`PackedBoard::rank`].
    distances: Vec<u8>,
    /// For each distance, the number of boards that are nearer to the start.
    nearer_counts: Vec<u64>,
}

/// The legal pushes for each cell of the blank.
struct Pushes {
    size: Size,
    by_cell: Vec<Vec<Push>>,
}

impl MultiTileTable {
    pub fn build(size: Size, blank: usize) -> Self {
        let pushes = Pushes::new(size);
        let start = PackedBoard::new((0..size.cells()).map(|cell| canonical_tile(cell, blank)));
        let mut distances = vec![0; PackedBoard::rank_count(size.cells())];
        let (mut nearer_counts, mut count) = (Vec::new(), 0);
        for (distance, level) in (0..).zip(pushes.levels((start, blank))) {
            level.iter().for_each(|&state| distances[pushes.rank(state)] = distance);
            nearer_counts.push(count);
            count += level.len() as u64;
        }
        Self { pushes, distances, nearer_counts }
    }

    /// Returns a shortest path, and the number of boards that are nearer to the start than the goal
    /// is. The table must be the one for the start's blank.
    #[inline(never)]
    pub fn solve(&self, puzzle: &Puzzle) -> (Vec<Move>, u64) {
        let mut state = self.nearest_goal(puzzle);
        let (length, mut to_start) = (self.distance(state), Vec::new());
        for distance in (0..length).rev() {
            let nearer =
                self.pushes.successors(state).find(|&(_, next)| self.distance(next) == distance);
            let (push, next) = nearer.expect("a board has a neighbour that is nearer the start");
            to_start.extend(push.steps());
            state = next;
        }
        (inverse(&to_start), self.nearer_counts[length])
    }

    /// The nearest board of the goal set, in the table's numbering.
    fn nearest_goal(&self, puzzle: &Puzzle) -> State {
        let renumber = renumbering(puzzle.start());
        let state_of = |board: &Board| (renumber(board), board.blank());
        if puzzle.goal_count() > FullTables::MAX_LOOKUPS {
            let start = (PackedBoard::of(puzzle.start()), puzzle.start().blank());
            let states = self.pushes.levels(start).flatten();
            let mut boards = states.map(|(board, _)| board.to_board(puzzle.size()));
            return state_of(&boards.find(|board| puzzle.is_goal(board)).expect("it is solvable"));
        }
        let mut nearest = state_of(puzzle.goal());
        if puzzle.has_many_goals() {
            puzzle.for_each_goal(|goal| {
                nearest = cmp::min_by_key(nearest, state_of(goal), |&state| self.distance(state));
            });
        }
        nearest
    }

    fn distance(&self, state: State) -> usize {
        self.distances[self.pushes.rank(state)].into()
    }
}

/// All boards that are exactly `distance` multi-tile moves from a goal of up to 9 cells. If there
/// is none, the error is the greatest distance of any board.
pub(crate) fn boards_at_multi_tile_distance(
    goal: &Board,
    distance: usize,
) -> Result<Vec<PackedBoard>, usize> {
    let pushes = Pushes::new(goal.size());
    let levels = pushes.levels((PackedBoard::of(goal), goal.blank())).enumerate();
    let (reached, level) =
        levels.take(distance.saturating_add(1)).last().expect("the goal is a level");
    if reached < distance { Err(reached) } else { Ok(level.iter().map(|state| state.0).collect()) }
}

impl Pushes {
    fn new(size: Size) -> Self {
        let legal = |cell| Metric::MultiTile.legal_pushes(size, cell).collect();
        Self { size, by_cell: (0..size.cells()).map(legal).collect() }
    }

    /// Each legal push, with the state that it leads to.
    fn successors(&self, state: State) -> impl Iterator<Item = (Push, State)> {
        let after_step = |(board, blank): State, step| {
            let cell = self.size.neighbour_unchecked(blank, step);
            (board.slide(cell, blank), cell)
        };
        self.by_cell[state.1].iter().map(move |&push| (push, push.steps().fold(state, after_step)))
    }

    /// The levels of a breadth-first search from `root`.
    fn levels(&self, root: State) -> impl Iterator<Item = Vec<State>> {
        let mut visited = vec![false; PackedBoard::rank_count(self.size.cells())];
        visited[self.rank(root)] = true;
        iter::successors(Some(vec![root]), move |level| {
            let children =
                level.iter().flat_map(|&state| self.successors(state)).map(|(_, child)| child);
            let is_new = |&child: &State| !mem::replace(&mut visited[self.rank(child)], true);
            Some(Vec::from_iter(children.filter(is_new))).filter(|next| !next.is_empty())
        })
    }

    fn rank(&self, (board, blank): State) -> usize {
        board.rank(blank, self.size.cells())
    }
}
