//! Where many boards fit the goal: one that is near, and a distance that none is nearer than.

use super::textbook;
use crate::puzzle::{Board, Puzzle};

/// Later sweeps gain next to nothing.
const MAX_SWEEPS: usize = 6;

/// A board that fits and can be reached, in which the tiles have not far to go. From any such
/// board, tiles trade homes for as long as that brings them nearer.
pub(crate) fn nearby_goal(puzzle: &Puzzle) -> Board {
    let size = puzzle.size();
    let points = Vec::from_iter((0..size.cells()).map(|cell| size.row_col(cell)));
    let mut starts = points.clone();
    for (&tile, &point) in puzzle.start().tiles().iter().zip(&points) {
        starts[usize::from(tile)] = point;
    }
    let cost = |tile: u16, home: usize| {
        let (from, to) = (starts[usize::from(tile)], points[home]);
        let (down, across) = (from.0.abs_diff(to.0) as isize, from.1.abs_diff(to.1) as isize);
        // By the steps alone, most trades would be even, and the sweeps would stall on them.
        16 * (down + across) + down * down + across * across
    };
    let gain = |goal: &Board, (a, b): (usize, usize)| {
        let (in_a, in_b) = (goal.tiles()[a], goal.tiles()[b]);
        cost(in_a, a) + cost(in_b, b) - cost(in_a, b) - cost(in_b, a)
    };

    let mut goal = puzzle.goal().clone();
    for _ in 0..MAX_SWEEPS {
        let before = goal.clone();
        puzzle.free_pairs().for_each(|(a, b)| {
            if puzzle.can_trade(&goal, a, b) && gain(&goal, (a, b)) > 0 {
                goal.swap(a, b);
            }
        });
        if goal == before {
            break;
        }
    }
    if goal.parity() != puzzle.start().parity() {
        let cheapest = puzzle.flips(&goal).max_by_key(|&pair| gain(&goal, pair));
        let (a, b) = cheapest.expect("a trade changed the parity, so one can change it back");
        goal.swap(a, b);
    }
    goal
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
