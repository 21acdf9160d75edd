//! For a goal set of many boards: finds a goal board that is near the start, and a lower bound that
//! holds for the whole set.
//!
//! Giving each tile a goal cell is an assignment problem. An exact solution would take cubic time,
//! so recursive bisection finds a first assignment in O(n log n), and rounds of pairwise swaps
//! improve it. Tiles are exchanged only within a *group*: the cells of one label, or the wildcard
//! (`?`) cells.

use super::idastar::{self, Point, point};
use super::{Run, textbook};
use crate::puzzle::{Board, Metric, Puzzle};

/// Further rounds gain almost nothing.
const MAX_ROUNDS: usize = 6;
/// In a larger group of cells, a round tries swapping each cell with only some of the others.
const MAX_CELLS_FOR_ALL_PAIRS: usize = 64;

/// A reachable board of the goal set whose tiles are near their start cells.
pub(crate) fn nearby_goal(run: &Run<'_>) -> Board {
    let puzzle = run.puzzle();
    let mut assignment = Assignment::new(puzzle);
    let has_wildcards =
        puzzle.flexible_cells().iter().any(|&cell| puzzle.required_class(cell).is_none());
    for round in 0..MAX_ROUNDS {
        // After the deadline, continue only if the run has no path yet.
        if run.check().is_err() && run.path().is_some() {
            break;
        }
        let before = assignment.goal.clone();
        // Only wildcards let a swap move a tile to another group, after which bisection can improve
        // that group.
        if round == 0 || has_wildcards {
            assignment.groups().iter().for_each(|cells| assignment.bisect(cells));
        }
        pairs(&assignment.groups(), round).for_each(|(a, b)| {
            if assignment.gain(a, b) > 0 && puzzle.can_swap(&assignment.goal, a, b) {
                assignment.goal.swap(a, b);
            }
        });
        if assignment.goal == before {
            break;
        }
    }
    if assignment.goal.parity() != puzzle.start().parity() {
        let groups = assignment.groups();
        let parity_swaps =
            pairs(&groups, 0).filter(|&(a, b)| puzzle.is_parity_swap(&assignment.goal, a, b));
        let cheapest = parity_swaps.max_by_key(|&(a, b)| assignment.gain(a, b));
        let (a, b) = cheapest.expect("a swap changed the parity, so one can change it back");
        assignment.goal.swap(a, b);
    }
    assignment.goal
}

struct Assignment<'a> {
    puzzle: &'a Puzzle,
    /// A board of the goal set, which may have the wrong parity.
    goal: Board,
    /// The coordinates of each cell.
    points: Vec<Point>,
    /// The coordinates of each tile in the start.
    starts: Vec<Point>,
}

impl<'a> Assignment<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let size = puzzle.size();
        let points = Vec::from_iter((0..size.cells()).map(|cell| point(size, cell)));
        let mut starts = points.clone();
        for (&tile, &point) in puzzle.start().tiles().iter().zip(&points) {
            starts[usize::from(tile)] = point;
        }
        Self { puzzle, goal: puzzle.goal().clone(), points, starts }
    }

    fn cost(&self, tile: u16, cell: usize) -> i32 {
        let (from, to) = (self.starts[usize::from(tile)], self.points[cell]);
        let [down, across] = [0, 1].map(|axis| i32::from(from[axis].abs_diff(to[axis])));
        // With Manhattan distance alone most swaps would be ties, so a quadratic term breaks them.
        16 * (down + across) + down * down + across * across
    }

    /// How much swapping the tiles of two cells would lower the cost.
    fn gain(&self, a: usize, b: usize) -> i32 {
        let (in_a, in_b) = (self.goal.tiles()[a], self.goal.tiles()[b]);
        self.cost(in_a, a) + self.cost(in_b, b) - self.cost(in_a, b) - self.cost(in_b, a)
    }

    /// The groups of cells whose tiles may be permuted: the cells of each tile class, and the
    /// wildcard cells.
    fn groups(&self) -> Vec<Vec<usize>> {
        let class = |&cell: &usize| self.puzzle.tile_class(self.goal.tiles()[cell]);
        let is_wildcard = |&cell: &usize| self.puzzle.required_class(cell).is_none();
        let mut cells = self.puzzle.flexible_cells().to_vec();
        let wildcards = cells.iter().copied().filter(is_wildcard).collect();
        cells.sort_unstable_by_key(|cell| (class(cell), *cell));
        let classes = cells.chunk_by(|a, b| class(a) == class(b));
        classes
            .filter(|cells| !cells.iter().all(is_wildcard))
            .map(Vec::from)
            .chain([wildcards])
            .collect()
    }

    /// Assigns a group's tiles by bisection, unless that would raise the cost.
    fn bisect(&mut self, cells: &[usize]) {
        let with_start = |tile: u16| (self.starts[usize::from(tile)], tile);
        let mut tiles =
            Vec::from_iter(cells.iter().map(|&cell| with_start(self.goal.tiles()[cell])));
        let mut targets =
            Vec::from_iter(cells.iter().map(|&cell| (self.points[cell], cell as u16)));
        pair_up(&mut tiles, &mut targets);

        let (mut new, mut gain) = (self.goal.tiles().to_vec(), 0);
        for ((_, tile), (_, cell)) in tiles.into_iter().zip(targets) {
            let old = std::mem::replace(&mut new[usize::from(cell)], tile);
            gain += self.cost(old, cell.into()) - self.cost(tile, cell.into());
        }
        if gain > 0 {
            self.goal = Board::from_permutation(self.goal.size(), new);
        }
    }
}

/// Reorders two equally long lists so that the points at each index are near each other. As in a
/// k-d tree, both lists are split at their median along the axis with the greater extent, and the
/// halves are split recursively.
fn pair_up(tiles: &mut [(Point, u16)], cells: &mut [(Point, u16)]) {
    if tiles.len() < 2 {
        return;
    }
    let extent = |list: &[(Point, u16)], axis: usize| {
        let coordinates = || list.iter().map(|(point, _)| point[axis]);
        coordinates().max().unwrap_or(0) - coordinates().min().unwrap_or(0)
    };
    let [height, width] = [0, 1].map(|axis| extent(tiles, axis).min(extent(cells, axis)));
    let key =
        |&([row, col], _): &(Point, u16)| if height >= width { [row, col] } else { [col, row] };
    let middle = tiles.len() / 2;
    tiles.select_nth_unstable_by_key(middle, key);
    cells.select_nth_unstable_by_key(middle, key);
    pair_up(&mut tiles[..middle], &mut cells[..middle]);
    pair_up(&mut tiles[middle..], &mut cells[middle..]);
}

/// The pairs of cells that one round tries to swap. As in Shell sort, the gap between the two cells
/// of a pair shrinks geometrically, so there are O(n log n) pairs. Each round uses different gaps.
fn pairs(groups: &[Vec<usize>], round: usize) -> impl Iterator<Item = (usize, usize)> {
    groups.iter().flat_map(move |cells| {
        let divisor = if cells.len() <= MAX_CELLS_FOR_ALL_PAIRS { usize::MAX } else { 4 + round };
        let next = move |&gap: &usize| (gap > 1).then(|| gap - 1 - gap / divisor);
        let gaps = std::iter::successors(Some(cells.len()), next);
        gaps.flat_map(move |gap| cells.iter().copied().zip(cells[gap..].iter().copied()))
    })
}

/// A lower bound on the distance to every board of the goal set.
pub(crate) fn lower_bound(puzzle: &Puzzle) -> usize {
    if *puzzle.metric() != Metric::SingleTile {
        return idastar::heuristic_value(puzzle);
    }
    let (size, blank) = (puzzle.size(), puzzle.start().blank());
    let by_tiles = textbook::lower_bound(puzzle).max(sorted_matching_bound(puzzle));
    // Each move takes the blank one step.
    let by_blank =
        if puzzle.has_wildcard_blank() { 0 } else { size.distance(blank, puzzle.goal().blank()) };
    puzzle.round_up_bound(by_tiles.max(by_blank))
}

/// A lower bound from matching each axis separately. On one axis, the cheapest matching pairs a
/// class's tiles and goal cells in sorted order. A class with more tiles than goal cells is left
/// out.
fn sorted_matching_bound(puzzle: &Puzzle) -> usize {
    let (size, cells) = (puzzle.size(), puzzle.size().cells());
    let steps = |axis: usize| {
        let (mut tiles, mut goal_cells) = (vec![Vec::new(); cells], vec![Vec::new(); cells]);
        let line = |cell| <[usize; 2]>::from(size.row_col(cell))[axis];
        let mut in_order = Vec::from_iter(0..cells);
        in_order.sort_by_key(|&cell| line(cell));
        for cell in in_order {
            tiles[usize::from(puzzle.tile_class(puzzle.start().tiles()[cell]))].push(line(cell));
            if let Some(class) = puzzle.required_class(cell) {
                goal_cells[usize::from(class)].push(line(cell));
            }
        }
        // Class 0 is the blank, which does not count.
        let classes = tiles
            .iter()
            .zip(&goal_cells)
            .skip(1)
            .filter(|(tiles, goal_cells)| tiles.len() == goal_cells.len());
        let pairs = classes.flat_map(|(tiles, goal_cells)| tiles.iter().zip(goal_cells));
        pairs.map(|(tile, &goal_cell)| tile.abs_diff(goal_cell)).sum::<usize>()
    };
    steps(0) + steps(1)
}
