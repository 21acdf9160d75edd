//! All the boards at a given distance, on any size, where those are few.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Boards;
use crate::limits::{Activity, Limit};
use crate::puzzle::{Board, Random};
use crate::search::{Algorithm, Run, StateMemory, Stop, with_state_memory};

/// A board, as the cells in which it differs from the goal, in order, with what they hold. Near
/// the goal of a large board, that is far less than all of them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Changes(Vec<(u16, u16)>);

type Level = IndexSet<Changes, FxBuildHasher>;

/// Adds boards that are `distance` from the run's goal, until there are `count` or no more.
pub(super) fn top_up(
    boards: &mut Boards,
    count: usize,
    distance: usize,
    random: &mut Random,
    run: &mut Run<'_>,
) -> Result<(), Limit> {
    run.begin(Algorithm::Bfs, Activity::Proving);
    with_state_memory(run, |run, memory| {
        let mut level = Vec::from_iter(level_at(distance, run, memory)?);
        let mut picks = random.picks(&mut level);
        while boards.len() < count
            && let Some(changes) = picks.next()
        {
            boards.insert(changes.applied_to(run.puzzle().goal()));
        }
        Ok(())
    })
}

/// A move leads one level out or one level in, so the level before is all that must be remembered.
fn level_at(distance: usize, run: &mut Run<'_>, memory: &mut StateMemory) -> Result<Level, Stop> {
    let goal = run.puzzle().goal();
    let bytes_a_board = 128 + 8 * distance.min(goal.size().cells());
    let (mut inner, mut level) = (Level::default(), Level::from_iter([Changes::default()]));
    for _ in 0..distance {
        let mut outer = Level::default();
        for changes in &level {
            outer.extend(changes.neighbours(goal).filter(|it| !inner.contains(it)));
            let boards = inner.len() + level.len() + outer.len();
            memory.reserve(boards, boards * bytes_a_board)?;
            run.expand(1)?;
        }
        (inner, level) = (level, outer);
    }
    Ok(level)
}

impl Changes {
    fn neighbours(&self, goal: &Board) -> impl Iterator<Item = Self> {
        let moved_blank = self.0.iter().find(|&&(_, tile)| tile == 0);
        let blank = moved_blank.map_or(goal.blank(), |&(cell, _)| cell.into());
        goal.size().exits(blank).map(move |(_, cell)| {
            let mut next = self.clone();
            let tile = next.put(cell, 0, goal);
            next.put(blank, tile, goal);
            next
        })
    }

    /// Returns the tile that was there.
    fn put(&mut self, cell: usize, tile: u16, goal: &Board) -> u16 {
        let (at, old) = match self.0.binary_search_by_key(&cell, |&(cell, _)| cell.into()) {
            Ok(at) => (at, self.0.remove(at).1),
            Err(at) => (at, goal.tiles()[cell]),
        };
        if tile != goal.tiles()[cell] {
            self.0.insert(at, (cell as u16, tile));
        }
        old
    }

    fn applied_to(&self, goal: &Board) -> Board {
        let mut tiles = goal.tiles().to_vec();
        self.0.iter().for_each(|&(cell, tile)| tiles[usize::from(cell)] = tile);
        Board::from_permutation(goal.size(), tiles)
    }
}
