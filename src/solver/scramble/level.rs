//! Lists all boards at a given distance from the goal by breadth-first search. This works on any
//! size, as long as there are few such boards.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::limits::{Activity, Limit};
use crate::puzzle::{Board, Random};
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

/// The boards at `distance`. A move always changes the distance by one, so only the previous level
/// is needed to detect duplicates.
fn level_at(
    distance: usize,
    run: &mut Run<'_>,
    memory: &mut StateMemory,
) -> Result<Level, Interruption> {
    let goal = run.puzzle().goal();
    let bytes_per_board = 128 + 8 * distance.min(goal.size().cells());
    let (mut previous, mut level) = (Level::default(), Level::from_iter([SparseBoard::default()]));
    for _ in 0..distance {
        let mut next = Level::default();
        for sparse in &level {
            next.extend(sparse.neighbours(goal).filter(|neighbour| !previous.contains(neighbour)));
            let boards = previous.len() + level.len() + next.len();
            memory.reserve(boards, boards * bytes_per_board)?;
            run.count_expanded(1)?;
        }
        (previous, level) = (level, next);
    }
    Ok(level)
}

impl SparseBoard {
    fn neighbours(&self, goal: &Board) -> impl Iterator<Item = Self> {
        let moved_blank = self.0.iter().find(|&&(_, tile)| tile == 0);
        let blank = moved_blank.map_or(goal.blank(), |&(cell, _)| cell.into());
        goal.size().successors(blank).map(move |(_, cell)| {
            let mut next = self.clone();
            let tile = next.put(cell, 0, goal);
            next.put(blank, tile, goal);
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
