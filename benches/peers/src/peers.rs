//! The other solvers, each called as its own documentation would have it.

use slidesolve::Puzzle;
use slidy::puzzle::puzzle::Puzzle as SlidyPuzzle;
use slidy::puzzle::size::Size;

/// slidy knows only the blank-last goal. A half turn makes a blank-first one that.
pub fn to_slidy(puzzle: &Puzzle) -> SlidyPuzzle {
    let size = puzzle.start().size();
    let mut tiles: Vec<_> = puzzle.start().tiles().iter().map(|&tile| u64::from(tile)).collect();
    if puzzle.goal().tiles()[0] == 0 {
        let cells = size.cells() as u64;
        tiles = tiles.into_iter().rev().map(|tile| (cells - tile) % cells).collect();
    }
    SlidyPuzzle::with_pieces(tiles, Size::new(size.cols() as u64, size.rows() as u64).unwrap())
        .unwrap()
}

/// A closure that gives a puzzle's length. It is a macro to spare spelling out slidy's trait bounds.
macro_rules! length_by_slidy {
    ($solver:expr) => {
        |puzzle| slidy::solver::solver::Solver::solve(&$solver, puzzle).unwrap().len_stm::<usize>()
    };
}
pub(crate) use length_by_slidy;

/// `pathfinding`'s breadth-first search on a 3x3, with a state that needs no allocation.
pub fn bfs(puzzle: &Puzzle) -> usize {
    let state = |tiles: &[u16]| {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        (std::array::from_fn::<u8, 9, _>(|cell| tiles[cell] as u8), blank as u8)
    };
    let successors = |&(tiles, blank): &([u8; 9], u8)| {
        let steps = [(blank >= 3, -3), (blank < 6, 3), (blank % 3 > 0, -1), (blank % 3 < 2, 1)];
        steps.into_iter().filter(|&(is_legal, _)| is_legal).map(move |(_, step)| {
            let (mut tiles, cell) = (tiles, blank.wrapping_add_signed(step));
            tiles.swap(blank.into(), cell.into());
            (tiles, cell)
        })
    };
    let goal = state(puzzle.goal().tiles());
    let path =
        pathfinding::prelude::bfs(&state(puzzle.start().tiles()), successors, |it| *it == goal);
    path.unwrap().len() - 1
}
