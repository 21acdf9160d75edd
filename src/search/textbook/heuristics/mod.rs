//! The textbook heuristics: misplaced tiles, Manhattan distance and linear conflicts.
//!
//! With labels, a tile may have several goal cells. The heuristics then use the nearest one.

mod costs;

pub(super) use self::costs::{CostedTile, costed_tiles};
use super::{Heuristic, to_length};
use crate::puzzle::{Metric, Puzzle, Size};
use crate::search::idastar::{NO_GOAL_CELL, Point, count_conflicts, point};

pub(super) struct HeuristicEvaluator {
    size: Size,
    /// The Manhattan distance to the nearest goal cell, indexed by tile class and then by cell.
    distances: Vec<u8>,
    /// For each tile class, its goal cell if it has exactly one.
    unique_goal_cells: Vec<Point>,
    points: Vec<Point>,
    tiles: Vec<CostedTile>,
}

impl HeuristicEvaluator {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, cells) = (puzzle.size(), puzzle.size().cells());
        let point = |cell| point(size, cell);
        let (mut goal_cells, mut wildcards) = (vec![Vec::new(); cells], Vec::new());
        let mut tiles = vec![0; cells];
        for cell in 0..cells {
            tiles[usize::from(puzzle.tile_class(cell as u16))] += 1;
            let required = puzzle.required_class(cell);
            required
                .map_or(&mut wildcards, |class| &mut goal_cells[usize::from(class)])
                .push(point(cell));
        }
        let has_surplus = |class: usize| tiles[class] > goal_cells[class].len();

        let points = Vec::from_iter((0..cells).map(point));
        let (rows, cols): (Vec<u8>, Vec<u8>) = points.iter().map(|&[row, col]| (row, col)).unzip();
        let to_nearest = |distances: &mut [u8], goal_cells: &[Point]| {
            for &[row, col] in goal_cells {
                // Separate slices of rows and columns let the compiler vectorize this loop.
                for (distance, (r, c)) in distances.iter_mut().zip(rows.iter().zip(&cols)) {
                    *distance = (*distance).min(r.abs_diff(row) + c.abs_diff(col));
                }
            }
        };
        let mut to_wildcard = vec![u8::MAX; cells];
        to_nearest(&mut to_wildcard, &wildcards);
        let mut distances = vec![0; cells * cells];
        for (class, distances) in distances.chunks_mut(cells).enumerate().skip(1) {
            if has_surplus(class) {
                distances.copy_from_slice(&to_wildcard);
            } else if tiles[class] > 0 {
                distances.fill(u8::MAX);
            }
            to_nearest(distances, &goal_cells[class]);
        }
        let unique_goal_cell = |class: usize| match goal_cells[class][..] {
            [goal_cell] if class != 0 && !has_surplus(class) => goal_cell,
            _ => NO_GOAL_CELL,
        };
        let unique_goal_cells = (0..cells).map(unique_goal_cell).collect();
        Self { size, distances, unique_goal_cells, points, tiles: costed_tiles(puzzle) }
    }

    #[inline(never)]
    pub fn heuristic_value(
        &self,
        heuristic: Heuristic,
        class_at: impl Fn(usize) -> usize,
    ) -> usize {
        let cells = self.unique_goal_cells.len();
        let steps =
            (0..cells).map(|cell| usize::from(self.distances[class_at(cell) * cells + cell]));
        match heuristic {
            Heuristic::Misplaced => steps.filter(|&steps| steps > 0).count(),
            Heuristic::Manhattan => steps.sum(),
            Heuristic::LinearConflict => steps.sum::<usize>() + 2 * self.conflicts(&class_at),
        }
    }

    /// The heuristic's value after a slide, given its value `before`. Only linear conflicts need to
    /// look at more than the moved tile.
    #[inline(always)]
    pub fn after_slide(
        &self,
        heuristic: Heuristic,
        before: u32,
        [from, to]: [usize; 2],
        class_at: impl Fn(usize) -> usize,
    ) -> u32 {
        let steps = |cell: usize| {
            u32::from(self.distances[class_at(to) * self.unique_goal_cells.len() + cell])
        };
        match heuristic {
            Heuristic::Misplaced => before + steps(to).min(1) - steps(from).min(1),
            Heuristic::Manhattan => before + steps(to) - steps(from),
            Heuristic::LinearConflict => self.heuristic_value(heuristic, class_at) as u32,
        }
    }

    pub fn of_start(&self, puzzle: &Puzzle, heuristic: Heuristic) -> u64 {
        let tile_at = |cell: usize| puzzle.start().tiles()[cell];
        match puzzle.metric() {
            Metric::Costs(_) => self.cost_estimate(heuristic, |cell| tile_at(cell).into()),
            _ => self.heuristic_value(heuristic, |cell| puzzle.tile_class(tile_at(cell)).into())
                as u64,
        }
    }

    /// How many tiles must leave their goal row or column.
    fn conflicts(&self, class_at: &impl Fn(usize) -> usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let goal_cell = |row, col| self.unique_goal_cells[class_at(row * cols + col)];
        let in_row = |row| count_conflicts((0..cols).map(|col| goal_cell(row, col)), 0, row as u8);
        let in_col = |col| count_conflicts((0..rows).map(|row| goal_cell(row, col)), 1, col as u8);
        (0..rows).map(in_row).sum::<usize>() + (0..cols).map(in_col).sum::<usize>()
    }
}

/// The strongest of the three heuristics, for the start.
pub(crate) fn lower_bound(puzzle: &Puzzle) -> usize {
    to_length(HeuristicEvaluator::new(puzzle).of_start(puzzle, Heuristic::LinearConflict))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::{Goal, Move};

    #[test]
    fn no_heuristic_overestimates_on_any_3x3() {
        use Heuristic::{LinearConflict, Manhattan, Misplaced};

        for goal in [Goal::BlankLast, Goal::Snail].map(|goal| goal.board(Size::new(3, 3).unwrap()))
        {
            let evaluator = HeuristicEvaluator::new(&Puzzle::solved(goal.clone()));
            let (mut seen, mut level) = (HashSet::from([goal.clone()]), vec![goal]);
            for distance in 0..32 {
                for board in &level {
                    let class_at = |cell: usize| board.tiles()[cell].into();
                    let values = [Misplaced, Manhattan, LinearConflict]
                        .map(|heuristic| evaluator.heuristic_value(heuristic, class_at));
                    assert!(values.is_sorted() && values[2] <= distance, "{board}");
                }
                let next =
                    level.iter().flat_map(|board| Move::ALL.map(|step| board.after(&[step])));
                level = next.flatten().filter(|board| seen.insert(board.clone())).collect();
            }
            assert_eq!(seen.len(), 181_440);
        }
    }
}
