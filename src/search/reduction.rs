//! The reduction solver: it solves one outer row or column at a time, as a person would, until a
//! 2x2 remains.
//!
//! It works on any size and for any goal, in time proportional to the length of its path.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::region::{OuterLine, Region};
use super::{Run, idastar};
use crate::puzzle::{Board, Move, Puzzle, Size};

/// Offers the reduction's path, and raises the lower bound to the heuristic's value.
pub(crate) fn solve(run: &mut Run<'_>) {
    run.raise_bound(idastar::heuristic_value(run.puzzle()));
    let path = path_while(run.puzzle(), || {
        run.yield_now();
        true
    });
    run.offer(path.expect("the reduction is never stopped"));
}

/// Computes the path. Calls `should_continue` before each line, and returns `None` as soon as a
/// call returns false.
pub(super) fn path_while(puzzle: &Puzzle, should_continue: impl Fn() -> bool) -> Option<Vec<Move>> {
    let mut reducer = Reducer::new(puzzle);
    let mut region = Region::whole(puzzle.size());
    while let Some((line, rest)) = region.split_outer_line(puzzle.goal().blank()) {
        if !should_continue() {
            return None;
        }
        reducer.finish_line(&line);
        region = rest;
    }
    let last_four: Vec<_> = region.cells().collect();
    let goal_cells: Vec<_> =
        last_four.iter().copied().filter(|&cell| cell != puzzle.goal().blank()).collect();
    reducer.arrange(&last_four, &goal_cells);
    Some(reducer.path)
}

/// The moves that place the first `count` tiles of an outer line. The last two tiles are always
/// placed together.
pub(super) fn place_tiles(puzzle: &Puzzle, line: &OuterLine, count: usize) -> Vec<Move> {
    let mut reducer = Reducer::new(puzzle);
    if count + 1 < line.cells.len() {
        reducer.place_singly(&line.cells[..count]);
    } else {
        reducer.finish_line(line);
    }
    reducer.path
}

/// Appends a move, or removes the last move if the new one undoes it.
pub(crate) fn push_or_cancel(path: &mut Vec<Move>, step: Move) {
    if path.pop_if(|last| *last == step.opposite()).is_none() {
        path.push(step);
    }
}

struct Reducer<'a> {
    size: Size,
    goal: &'a Board,
    board: Board,
    cell_of_tile: Vec<usize>,
    /// The cells that the blank must not enter.
    locked: Vec<bool>,
    path: Vec<Move>,
    /// For each cell, the number of the last blank search that visited it, and the move by which
    /// that search arrived.
    visits: Vec<(u32, Move)>,
    routes_searched: u32,
    frontier: VecDeque<usize>,
}

impl<'a> Reducer<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let cells = puzzle.size().cells();
        let mut cell_of_tile = vec![0; cells];
        for (cell, &tile) in puzzle.start().tiles().iter().enumerate() {
            cell_of_tile[usize::from(tile)] = cell;
        }
        Self {
            size: puzzle.size(),
            goal: puzzle.goal(),
            board: puzzle.start().clone(),
            cell_of_tile,
            locked: vec![false; cells],
            path: Vec::new(),
            visits: vec![(0, Move::Up); cells],
            routes_searched: 0,
            frontier: VecDeque::new(),
        }
    }

    /// The current cell of the tile that belongs in `goal_cell`.
    fn find(&self, goal_cell: usize) -> usize {
        self.cell_of_tile[usize::from(self.goal.tiles()[goal_cell])]
    }

    fn slide(&mut self, step: Move) {
        let to = self.board.blank();
        let tile = self.board.slide(step).expect("routes stay on the board");
        self.cell_of_tile[usize::from(tile)] = to;
        push_or_cancel(&mut self.path, step);
    }

    fn place_singly(&mut self, goal_cells: &[usize]) {
        for &goal_cell in goal_cells {
            self.move_tile(goal_cell, goal_cell, &[goal_cell]);
            self.locked[goal_cell] = true;
        }
    }

    fn finish_line(&mut self, line: &OuterLine) {
        let [ref first_cells @ .., second_last, last] = line.cells[..] else {
            unreachable!("a line has at least two cells")
        };
        self.place_singly(first_cells);

        // The last two tiles cannot be placed one after the other. They and the blank are brought
        // into the 2x3 window at the end of the line, and a search of at most 120 states finishes
        // the line.
        if self.find(second_last) != second_last || self.find(last) != last {
            let inward = |cell| self.size.neighbour_unchecked(cell, line.inward);
            let window = [second_last, last].map(|cell| [cell, inward(cell), inward(inward(cell))]);
            let window = window.as_flattened();
            let beside_line = inward(second_last);
            // The second-last tile waits in the corner, where fetching the last cannot disturb it.
            self.move_tile(second_last, last, &[last]);
            self.locked[last] = true;
            self.move_tile(last, beside_line, window);
            self.route_blank(beside_line, window, self.find(last));
            self.arrange(window, &[second_last, last]);
        }
        self.locked[second_last] = true;
        self.locked[last] = true;
    }

    /// Moves the tile that belongs in `goal_cell` towards `target`, until it is in one of
    /// `accepted_cells`.
    fn move_tile(&mut self, goal_cell: usize, target: usize, accepted_cells: &[usize]) {
        while !accepted_cells.contains(&self.find(goal_cell)) {
            let (size, tile_cell) = (self.size, self.find(goal_cell));
            let is_nearer = |cell| size.distance(cell, target) < size.distance(tile_cell, target);
            // Choosing the direction that is nearest to the blank makes the tile zigzag, which
            // takes 3 moves for each cell instead of 5.
            let (step, ahead) = (size.successors(tile_cell))
                .filter(|&(_, cell)| !self.locked[cell] && is_nearer(cell))
                .min_by_key(|&(_, cell)| self.blank_distance(cell, tile_cell))
                .expect("the target can be reached over unlocked cells");
            self.route_blank(ahead, &[ahead], tile_cell);
            self.slide(step.opposite());
        }
    }

    /// The blank's distance from `cell`, including the detour if `obstacle` lies directly between
    /// them.
    fn blank_distance(&self, cell: usize, obstacle: usize) -> usize {
        let (size, blank) = (self.size, self.board.blank());
        let ((row, col), (blank_row, blank_col)) = (size.row_col(cell), size.row_col(blank));
        let is_blocked = (row == blank_row || col == blank_col)
            && size.distance(blank, obstacle) < size.distance(blank, cell);
        size.distance(blank, cell) + 2 * usize::from(is_blocked)
    }

    /// Moves the blank towards `target` and around `obstacle`, until it is in one of
    /// `accepted_cells`.
    ///
    /// This is A* with a deque as its priority queue. Steps towards the target go to the front, so
    /// without obstacles the search visits only the cells of the route.
    fn route_blank(&mut self, target: usize, accepted_cells: &[usize], obstacle: usize) {
        let (size, start) = (self.size, self.board.blank());
        self.routes_searched += 1;
        self.visits[start].0 = self.routes_searched;
        self.frontier.clear();
        let mut cell = start;
        while !accepted_cells.contains(&cell) {
            for (step, next) in size.successors(cell) {
                if next == obstacle
                    || self.locked[next]
                    || self.visits[next].0 == self.routes_searched
                {
                    continue;
                }
                self.visits[next] = (self.routes_searched, step);
                if size.distance(next, target) < size.distance(cell, target) {
                    self.frontier.push_front(next);
                } else {
                    self.frontier.push_back(next);
                }
            }
            cell = self.frontier.pop_front().expect("one tile cannot cut off the unlocked cells");
        }

        let mut route = Vec::new();
        while cell != start {
            route.push(self.visits[cell].1);
            cell = size.neighbour_unchecked(cell, self.visits[cell].1.opposite());
        }
        route.into_iter().rev().for_each(|step| self.slide(step));
    }

    /// Places the tiles that belong in `goal_cells`, by a breadth-first search that stays within
    /// `window`.
    fn arrange(&mut self, window: &[usize], goal_cells: &[usize]) {
        let tile_cells: Vec<_> = goal_cells.iter().map(|&goal_cell| self.find(goal_cell)).collect();
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([(self.board.blank(), tile_cells, Vec::new())]);
        while let Some((blank, tile_cells, moves)) = queue.pop_front() {
            if tile_cells == goal_cells {
                return moves.into_iter().for_each(|step| self.slide(step));
            }
            for (step, next) in
                self.size.successors(blank).filter(|(_, next)| window.contains(next))
            {
                let slid = |&cell: &usize| if cell == next { blank } else { cell };
                let tile_cells: Vec<_> = tile_cells.iter().map(slid).collect();
                if seen.insert((next, tile_cells.clone())) {
                    queue.push_back((next, tile_cells, [&moves[..], &[step]].concat()));
                }
            }
        }
        unreachable!("the tile_cells of a solvable board can be arranged")
    }
}
