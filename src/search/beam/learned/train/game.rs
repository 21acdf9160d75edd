//! One game of self-play. The beam solves a board, and at each level the board that turns out to be
//! on its path should have cost less than its *rivals*, a few others of that level.

use super::gradient::{self, Features, Gradient};
use crate::puzzle::{Puzzle, Random, Size};
use crate::search::beam::grid::Grid;
use crate::search::beam::learned::cost::{LearnedCost, UNIT};
use crate::search::beam::learned::model::Model;
use crate::search::beam::sweep::{Cost, Pace, Sweep};

const RIVALS: usize = 3;
/// The last moves before a stall lead into a trap, so they are no example.
const MOVES_TO_A_STALL: usize = 30;

struct Rivals {
    depth: usize,
    boards: [(i32, Features); RIVALS],
}

/// Keeps a sweep at one width, and draws rivals from its levels.
struct Sampler<'a> {
    size: Size,
    width: usize,
    random: &'a mut Random,
    levels: Vec<Rivals>,
}

impl Pace for Sampler<'_> {
    fn width<C: Cost>(&mut self, sweep: &mut Sweep<C>) -> Option<usize> {
        // Neighbouring levels are much alike on a large board.
        let (depth, interval) = (sweep.walker.depth(), (self.size.cells() / 50).max(1));
        if sweep.has_narrowed() && depth.is_multiple_of(interval) {
            let boards = [(); RIVALS].map(|()| {
                let rival = sweep.level[self.random.below(sweep.level.len())];
                sweep.walker.visit(rival.trail);
                (rival.cost, Features::new(self.size, &sweep.walker.grid))
            });
            self.levels.push(Rivals { depth, boards });
        }
        Some(self.width)
    }
}

/// Adds the gradient of a logistic loss for each rival, and says at how many levels.
pub(super) fn play(
    puzzle: &Puzzle,
    model: &Model,
    width: usize,
    random: &mut Random,
    gradient: &mut Gradient,
) -> usize {
    let size = puzzle.size();
    let mut sampler = Sampler { size, width, random, levels: Vec::new() };
    let mut path = Sweep::go(puzzle, LearnedCost::new(puzzle, model), &mut sampler);
    let mut levels = sampler.levels;
    if !puzzle.is_solved_by(&path) {
        path.truncate(path.len().saturating_sub(MOVES_TO_A_STALL));
    }
    levels.retain(|rivals| rivals.depth <= path.len());

    let (mut grid, mut cost) = (Grid::new(puzzle), LearnedCost::new(puzzle, model));
    let places = gradient::places(puzzle.goal());
    let (mut depth, mut winner_cost) = (0, 0);
    for rivals in &levels {
        for &step in &path[depth..rivals.depth] {
            winner_cost += cost.make(&mut grid, step);
        }
        depth = rivals.depth;
        let winner = Features::new(size, &grid);
        for (rival_cost, rival) in &rivals.boards {
            let lead = (rival_cost - winner_cost) as f32 / UNIT;
            gradient.add(1.0 / (1.0 + lead.exp()), [&winner, rival], &places);
        }
    }
    levels.len()
}
