//! Where many boards fit the goal: one that is near the start, and a lower bound for all of them.
//!
//! Giving each tile a goal cell is an assignment problem. An exact solution would take cubic time,
//! so recursive bisection gives a first assignment in O(n log n), and swaps of two tiles improve it.

use super::idastar::{Point, point};
use super::{Run, textbook};
use crate::puzzle::{Board, Puzzle};

/// Later sweeps gain next to nothing.
const MAX_SWEEPS: usize = 6;
/// In a larger group of cells, a sweep compares a cell with only some of the others.
const MAX_CELLS_FOR_ALL_PAIRS: usize = 64;

/// A board that fits the run's goal and can be reached, and whose tiles are near their start cells.
pub(crate) fn nearby_goal(run: &Run<'_>) -> Board {
    let puzzle = run.puzzle();
    let mut assignment = Assignment::new(puzzle);
    let has_open_cells = puzzle.free_cells().iter().any(|&cell| puzzle.wanted(cell).is_none());
    for sweep in 0..MAX_SWEEPS {
        // Only a first path is worth time after the deadline.
        if run.check().is_err() && run.path().is_some() {
            break;
        }
        let before = assignment.goal.clone();
        // Only open cells let a swap move a tile to another group, which bisection can then improve.
        if sweep == 0 || has_open_cells {
            assignment.groups().iter().for_each(|cells| assignment.bisect(cells));
        }
        pairs(&assignment.groups(), sweep).for_each(|(a, b)| {
            if assignment.gain(a, b) > 0 && puzzle.can_trade(&assignment.goal, a, b) {
                assignment.goal.swap(a, b);
            }
        });
        if assignment.goal == before {
            break;
        }
    }
    if assignment.goal.parity() != puzzle.start().parity() {
        let groups = assignment.groups();
        let flips = pairs(&groups, 0).filter(|&(a, b)| puzzle.is_flip(&assignment.goal, a, b));
        let cheapest = flips.max_by_key(|&(a, b)| assignment.gain(a, b));
        let (a, b) = cheapest.expect("a swap changed the parity, so one can change it back");
        assignment.goal.swap(a, b);
    }
    assignment.goal
}

struct Assignment<'a> {
    puzzle: &'a Puzzle,
    /// A board that fits, but may have the wrong parity.
    goal: Board,
    /// By cell.
    points: Vec<Point>,
    /// By tile, its point in the start.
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
        // By Manhattan distance alone most swaps would be ties, and the sweeps would stall on them.
        16 * (down + across) + down * down + across * across
    }

    /// By how much a swap of two cells' tiles would lower the cost.
    fn gain(&self, a: usize, b: usize) -> i32 {
        let (in_a, in_b) = (self.goal.tiles()[a], self.goal.tiles()[b]);
        self.cost(in_a, a) + self.cost(in_b, b) - self.cost(in_a, b) - self.cost(in_b, a)
    }

    /// Groups of cells whose tiles may be permuted: the cells that hold one kind, and the open cells.
    fn groups(&self) -> Vec<Vec<usize>> {
        let kind = |&cell: &usize| self.puzzle.kind(self.goal.tiles()[cell]);
        let is_open = |&cell: &usize| self.puzzle.wanted(cell).is_none();
        let mut cells = self.puzzle.free_cells().to_vec();
        let open = cells.iter().copied().filter(is_open).collect();
        cells.sort_unstable_by_key(|cell| (kind(cell), *cell));
        let kinds = cells.chunk_by(|a, b| kind(a) == kind(b));
        kinds.filter(|cells| !cells.iter().all(is_open)).map(Vec::from).chain([open]).collect()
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

/// Reorders two equally long lists so that the points at each index are near each other. As in a k-d
/// tree, both lists are split at their median along the longer side, and then each half again.
fn pair_up(tiles: &mut [(Point, u16)], cells: &mut [(Point, u16)]) {
    if tiles.len() < 2 {
        return;
    }
    let extent = |list: &[(Point, u16)], axis: usize| {
        let sides = || list.iter().map(|(point, _)| point[axis]);
        sides().max().unwrap_or(0) - sides().min().unwrap_or(0)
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

/// The pairs of cells that one sweep compares. As in Shell sort, the gap between the two cells in
/// their group shrinks geometrically, so there are O(n log n) pairs. Each sweep uses other gaps.
fn pairs(groups: &[Vec<usize>], sweep: usize) -> impl Iterator<Item = (usize, usize)> {
    groups.iter().flat_map(move |cells| {
        let divisor = if cells.len() <= MAX_CELLS_FOR_ALL_PAIRS { usize::MAX } else { 4 + sweep };
        let next = move |&gap: &usize| (gap > 1).then(|| gap - 1 - gap / divisor);
        let gaps = std::iter::successors(Some(cells.len()), next);
        gaps.flat_map(move |gap| cells.iter().copied().zip(cells[gap..].iter().copied()))
    })
}

/// A length that no path to any board that fits the goal is shorter than.
pub(crate) fn lower_bound(puzzle: &Puzzle) -> usize {
    let (size, blank) = (puzzle.size(), puzzle.start().blank());
    let by_tiles = textbook::lower_bound(puzzle).max(in_ranks(puzzle));
    match (0..size.cells()).find(|&cell| puzzle.wanted(cell) == Some(0)) {
        // Each move is a step of the blank.
        Some(home) => {
            let steps = size.distance(blank, home);
            steps + by_tiles.saturating_sub(steps).next_multiple_of(2)
        }
        None => by_tiles,
    }
}

/// The steps down if the highest tile of each kind takes its highest home, the next the next, and
/// so on, plus the same across. No matching needs fewer. A kind with tiles to spare is left out.
fn in_ranks(puzzle: &Puzzle) -> usize {
    let (size, cells) = (puzzle.size(), puzzle.size().cells());
    let steps = |axis: usize| {
        let (mut tiles, mut homes) = (vec![Vec::new(); cells], vec![Vec::new(); cells]);
        let line = |cell| <[usize; 2]>::from(size.row_col(cell))[axis];
        let mut in_order = Vec::from_iter(0..cells);
        in_order.sort_by_key(|&cell| line(cell));
        for cell in in_order {
            tiles[usize::from(puzzle.kind(puzzle.start().tiles()[cell]))].push(line(cell));
            if let Some(kind) = puzzle.wanted(cell) {
                homes[usize::from(kind)].push(line(cell));
            }
        }
        let kinds = tiles.iter().zip(&homes).skip(1).filter(|(it, homes)| it.len() == homes.len());
        let pairs = kinds.flat_map(|(tiles, homes)| tiles.iter().zip(homes));
        pairs.map(|(tile, &home)| tile.abs_diff(home)).sum::<usize>()
    };
    steps(0) + steps(1)
}
