//! The training settings of each family: its board shapes, its number of steps and its beam widths.

use crate::puzzle::{Board, Metric, Move, Puzzle, Random, Size};
use crate::search::beam::learned::family::Family;

pub(super) struct TrainingConfig {
    /// Rows and columns. A shape that is listed several times is sampled more often.
    shapes: &'static [(usize, usize)],
    metric: Metric,
    pub steps: usize,
    /// The beam's width at the first step and at the last. A wider beam gives better examples, but
    /// is slower.
    pub widths: [f32; 2],
    /// The family whose current weights are fine-tuned, if training does not start from scratch.
    pub base: Option<Family>,
}

impl TrainingConfig {
    pub fn of(family: Family) -> Self {
        let (shapes, steps, widths): (&[_], _, _) = match family {
            Family::Small => {
                (&[(5, 5), (5, 5), (5, 5), (5, 5), (5, 5), (4, 6)], 16_000, [100.0, 800.0])
            }
            Family::Modest => (&[(6, 6)], 11_000, [100.0, 800.0]),
            Family::Medium => {
                (&[(6, 6), (6, 6), (7, 7), (7, 7), (7, 7), (5, 8)], 14_000, [100.0, 600.0])
            }
            Family::Large => {
                (&[(8, 8), (7, 11), (10, 10), (10, 10), (12, 12), (16, 16)], 4000, [80.0, 300.0])
            }
            Family::Huge => (
                &[(14, 14), (16, 16), (16, 16), (16, 16), (14, 20), (22, 22)],
                6000,
                [100.0, 400.0],
            ),
            Family::Narrow => {
                (&[(3, 8), (3, 12), (3, 18), (4, 9), (4, 16), (6, 16)], 5000, [80.0, 300.0])
            }
            Family::TwoRows => (&[(2, 10), (2, 13), (2, 16), (2, 18)], 5000, [100.0, 400.0]),
            Family::MultiTileSmall => (&[(5, 5), (5, 5), (6, 6)], 12_000, [50.0, 500.0]),
            Family::MultiTileLarge => {
                (&[(7, 7), (7, 11), (10, 10), (10, 10), (12, 12), (16, 16)], 6000, [30.0, 150.0])
            }
            Family::MultiTileNarrow => {
                (&[(3, 8), (3, 12), (3, 18), (4, 9), (4, 16), (6, 16)], 4000, [40.0, 150.0])
            }
            Family::MultiTileTwoRows => {
                (&[(2, 10), (2, 13), (2, 16), (2, 18)], 4000, [50.0, 200.0])
            }
        };
        let metric = match family {
            Family::MultiTileSmall
            | Family::MultiTileLarge
            | Family::MultiTileNarrow
            | Family::MultiTileTwoRows => Metric::MultiTile,
            _ => Metric::SingleTile,
        };
        // With untrained weights, most searches on a huge board would stall.
        let base = (family == Family::Huge).then_some(Family::Large);
        Self { shapes, metric, steps, widths, base }
    }

    /// A random training puzzle. Half of the goals have the blank in the corner, and half in a
    /// random cell. Two thirds of the starts are uniformly random, and the rest are random walks
    /// from the goal.
    pub fn puzzle(&self, random: &mut Random) -> Puzzle {
        let (rows, cols) = self.shapes[random.below(self.shapes.len())];
        let size = Size::new(rows, cols).expect("the shapes are valid");
        let is_in_corner = random.below(2) == 0;
        let [row, col] = [rows, cols]
            .map(|side| side - 1 - if is_in_corner { 0 } else { random.below(side.div_ceil(2)) });
        let mut tiles = Vec::from_iter(1..size.cells() as u16);
        tiles.insert(size.cell(row, col), 0);
        let goal = Board::from_permutation(size, tiles);

        let mut start = goal.clone();
        if random.below(3) == 0 {
            let cells = size.cells() as f32;
            let moves = cells * (5.0 * cells).powf(0.3 + 0.7 * fraction(random));
            (0..moves as usize).for_each(|_| _ = start.slide(Move::ALL[random.below(4)]));
        } else {
            start = random.scramble(&goal);
        }
        Puzzle::solved(goal).with_metric(self.metric.clone()).starting_at(start)
    }
}

/// A random number in `0.0..1.0`.
pub(super) fn fraction(random: &mut Random) -> f32 {
    random.below(1 << 24) as f32 / (1 << 24) as f32
}
