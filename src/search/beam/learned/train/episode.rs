//! One episode of self-play, which trains the cost with a pairwise ranking loss.
//!
//! A beam search solves a board. At each level, the board on the final path is the *positive*
//! example, and a few random boards of that level are the *negatives*. The positive should have the
//! lower cost.

use super::gradient::{self, Features, Gradient};
use crate::puzzle::{Puzzle, Random, Size};
use crate::search::beam::cost_function::CostFunction;
use crate::search::beam::cursor::Cursor;
use crate::search::beam::learned::cost::{COST_SCALE, LearnedCost};
use crate::search::beam::learned::model::Model;
use crate::search::beam::padded_board::PaddedBoard;
use crate::search::beam::search::{BeamSearch, WidthControl, beam_search};

const NEGATIVES: usize = 3;
/// The last moves before a stall lead into a dead end, so they are not used as positive examples.
const MOVES_BEFORE_STALL: usize = 30;

struct Negatives {
    depth: usize,
    boards: [(i32, Features); NEGATIVES],
}

/// Keeps a search at a fixed width, and samples negatives from its levels.
struct Sampler<'a> {
    size: Size,
    width: usize,
    random: &'a mut Random,
    levels: Vec<Negatives>,
}

impl WidthControl for Sampler<'_> {
    fn width<C: CostFunction, const MULTI_TILE: bool>(
        &mut self,
        beam: &mut BeamSearch<C, MULTI_TILE>,
    ) -> Option<usize> {
        // On a large board, consecutive levels are so similar that only some are sampled.
        let (depth, interval) = (beam.cursor.depth(), (self.size.cells() / 50).max(1));
        if beam.has_pruned() && depth.is_multiple_of(interval) {
            let boards = [(); NEGATIVES].map(|()| {
                let negative = beam.level[self.random.below(beam.level.len())];
                beam.cursor.visit(negative.packed_path);
                (negative.cost, Features::new(self.size, &beam.cursor.padded))
            });
            self.levels.push(Negatives { depth, boards });
        }
        Some(self.width)
    }
}

/// Plays one episode, and adds the gradient of a logistic loss for each negative. Returns the
/// number of levels that were used.
pub(super) fn play(
    puzzle: &Puzzle,
    model: &Model,
    width: usize,
    random: &mut Random,
    gradient: &mut Gradient,
) -> usize {
    let size = puzzle.size();
    let mut sampler = Sampler { size, width, random, levels: Vec::new() };
    let steps = beam_search(puzzle, LearnedCost::new(puzzle, model), &mut sampler);
    let mut levels = sampler.levels;
    let mut path = Vec::from_iter(puzzle.metric().pushes(&steps));
    if !puzzle.is_solved_by(&steps) {
        path.truncate(path.len().saturating_sub(MOVES_BEFORE_STALL));
    }
    levels.retain(|negatives| negatives.depth <= path.len());

    let mut cursor = Cursor::new(PaddedBoard::new(puzzle), LearnedCost::new(puzzle, model));
    let goal_features = gradient::goal_features(puzzle.goal());
    let (mut depth, mut positive_cost) = (0, 0);
    for negatives in &levels {
        for step in path[depth..negatives.depth].iter().flat_map(|push| push.steps()) {
            positive_cost += gradient::cost_of_move(&mut cursor, step);
        }
        depth = negatives.depth;
        let positive = Features::new(size, &cursor.padded);
        for (negative_cost, negative) in &negatives.boards {
            let margin = (negative_cost - positive_cost) as f32 / COST_SCALE;
            gradient.add(1.0 / (1.0 + margin.exp()), [&positive, negative], &goal_features);
        }
    }
    levels.len()
}
