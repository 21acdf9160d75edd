//! Lists all boards at a given distance from the goal by breadth-first search. This works on any
//! size, as long as there are few such boards.

use std::mem;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::limits::{Activity, Limit};
use crate::puzzle::{Board, Puzzle, Random};
use crate::search::{Algorithm, Interruption, Run, StateMemory, with_state_memory};

/// A board as a sorted list of the cells in which it differs from the goal, with their tiles. Near
/// the goal of a large board, the list is far shorter than the board.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct SparseBoard(Vec<(u16, u16)>);

type Level = IndexSet<SparseBoard, FxBuildHasher>;

/// Picks up to `count` boards uniformly from those at `distance` from the run's goal.
pub(super) fn pick_from_level(
    count: usize,
    distance: usize,
    random: &mut Random,
    run: &mut Run<'_>,
) -> Result<impl Iterator<Item = Board> + use<>, Limit> {
    run.begin_search(Algorithm::Bfs, Activity::Proving);
    let (goal, mut picked) = (run.puzzle().goal().clone(), Vec::new());
    with_state_memory(run, |run, memory| {
        let mut level = Vec::from_iter(level_at(distance, run, memory)?);
        picked.extend(random.shuffled(&mut level).take(count).cloned());
        Ok(())
    })?;
    Ok(picked.into_iter().map(move |sparse| sparse.applied_to(&goal)))
}

/// The boards at `distance`. A move changes the distance by at most one, so only the last two
/// levels are needed to detect duplicates.
fn level_at(
    distance: usize,
    run: &mut Run<'_>,
    memory: &mut StateMemory,
) -> Result<Level, Interruption> {
    let (solved, size) = (run.puzzle(), run.puzzle().size());
    let bytes_per_board = 128 + 8 * (distance * solved.metric().max_push(size)).min(size.cells());
    let (mut previous, mut level) = (Level::default(), Level::from_iter([SparseBoard::default()]));
    for _ in 0..distance {
        let mut next = Level::default();
        for sparse in &level {
            let is_new = |board: &SparseBoard| !previous.contains(board) && !level.contains(board);
            next.extend(sparse.neighbours(solved).filter(is_new));
            let boards = previous.len() + level.len() + next.len();
            memory.reserve(boards, boards * bytes_per_board)?;
            run.count_expanded(1)?;
        }
        (previous, level) = (level, next);
    }
    Ok(level)
}

impl SparseBoard {
    fn neighbours(&self, solved: &Puzzle) -> impl Iterator<Item = Self> {
        let (goal, size) = (solved.goal(), solved.size());
        let moved_blank = self.0.iter().find(|&&(_, tile)| tile == 0);
        let blank = moved_blank.map_or(goal.blank(), |&(cell, _)| cell.into());
        solved.metric().legal_pushes(size, blank).map(move |push| {
            let (mut next, mut blank) = (self.clone(), blank);
            for step in push.steps() {
                let cell = size.neighbour_unchecked(blank, step);
                let tile = next.put(cell, 0, goal);
                next.put(mem::replace(&mut blank, cell), tile, goal);
            }
            next
        })
    }

    /// Puts a tile in a cell, and returns the tile that was there.
    fn put(&mut self, cell: usize, tile: u16, goal: &Board) -> u16 {
        let (index, old) = match self.0.binary_search_by_key(&cell, |&(cell, _)| cell.into()) {
            Ok(index) => (index, self.0.remove(index).1),
            Err(index) => (index, goal.tiles()[cell]),
        };
        if tile != goal.tiles()[cell] {
            self.0.insert(index, (cell as u16, tile));
        }
        old
    }

    fn applied_to(&self, goal: &Board) -> Board {
        let mut tiles = goal.tiles().to_vec();
        self.0.iter().for_each(|&(cell, tile)| tiles[usize::from(cell)] = tile);
        Board::from_permutation(goal.size(), tiles)
    }
}
