//! One episode of self-play, which trains the cost with a pairwise ranking loss.
//!
//! A beam search solves a board. At each level, the board on the final path is the *positive*
//! example, and a few random boards of that level are the *negatives*. The positive should have the
//! lower cost.

use super::gradient::{self, Features, Gradient};
use crate::puzzle::{Puzzle, Random, Size};
use crate::search::beam::cost_function::CostFunction;
use crate::search::beam::expander::Expander;
use crate::search::beam::learned::cost::{COST_SCALE, LearnedCost};
use crate::search::beam::learned::model::Model;
use crate::search::beam::search::{BeamSearch, WidthControl, beam_search};

const NEGATIVES: usize = 3;
/// The last moves before a stall lead into a dead end, so they are not used as positive examples.
const MOVES_BEFORE_STALL: usize = 30;

struct Negatives {
    depth: usize,
    boards: [(i32, Features); NEGATIVES],
    /// The hash and the cost of each board of the level, one of which will be the positive.
    costs: Vec<(u64, i32)>,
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
        let (depth, interval) = (beam.context.depth, (self.size.cells() / 50).max(1));
        if beam.has_pruned() && depth.is_multiple_of(interval) {
            let boards = [(); NEGATIVES].map(|()| {
                let index = self.random.below(beam.level.len());
                beam.visit(index);
                (beam.level[index].cost, Features::new(self.size, &beam.expander.cursor.padded))
            });
            let costs = beam.level.iter().map(|node| (node.hash, node.cost)).collect();
            self.levels.push(Negatives { depth, boards, costs });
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

    let (mut replay, root) = Expander::<_, false>::new(puzzle, LearnedCost::new(puzzle, model));
    let goal_features = gradient::goal_features(puzzle.goal());
    let (mut depth, mut hash) = (0, root.hash);
    for negatives in &levels {
        for step in path[depth..negatives.depth].iter().flat_map(|push| push.steps()) {
            hash = replay.hash_after(hash, step);
            replay.cursor.apply(step);
        }
        depth = negatives.depth;
        // The last board of a path can be missing from its level, if it was pruned.
        let Some(&(_, positive_cost)) = negatives.costs.iter().find(|(other, _)| *other == hash)
        else {
            continue;
        };
        let positive = Features::new(size, &replay.cursor.padded);
        for (negative_cost, negative) in &negatives.boards {
            let margin = (negative_cost - positive_cost) as f32 / COST_SCALE;
            gradient.add(1.0 / (1.0 + margin.exp()), [&positive, negative], &goal_features);
        }
    }
    levels.len()
}
