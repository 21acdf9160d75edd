//! How each multi-tile table colours the tiles.
//!
//! A colouring gives high values if the goal cells of each colour lie close together, and several
//! colourings prune well together if they differ a lot. Straight cuts give such regions on every
//! shape: the first cut halves the board, and one more cut divides each half.

use super::GoalRow;
use super::graph::{Colours, colour_counts};

/// The three cuts of each colouring. A cut `[a, b]` sorts the cells by `a * row + b * column`. A
/// greedy search among 56 random colourings chose these four, by the number of nodes that IDA*
/// expanded on 4x4 boards. The first two were the best pair.
const CUTS: [[[isize; 2]; 3]; 4] = [
    [[-1, 1], [-1, -2], [1, -1]],
    [[-1, 0], [2, 1], [-1, 2]],
    [[-2, 1], [-1, 2], [1, 2]],
    [[1, 0], [1, 2], [1, -2]],
];

pub(super) const COUNT: usize = CUTS.len();

/// The colours of the goal's tiles in reading order, in the colouring with this `index`.
pub(super) fn of(GoalRow { size, row: blank_row }: GoalRow, index: usize) -> Colours {
    let blank = size.cell(blank_row, size.cols() - 1);
    let mut tiles = Vec::from_iter((0..size.cells()).filter(|&cell| cell != blank).enumerate());
    let sort = |tiles: &mut [(usize, usize)], [per_row, per_col]: [isize; 2]| {
        tiles.sort_by_key(|&(_, cell)| {
            // The board is stretched into a square, so that a narrow board is cut both ways too.
            let (row, col) = size.row_col(cell);
            per_row * (row * size.cols()) as isize + per_col * (col * size.rows()) as isize
        });
    };
    let (counts, [halving_cut, first_cut, second_cut]) = (colour_counts(size), CUTS[index]);
    sort(&mut tiles, halving_cut);
    let (first_half, second_half) = tiles.split_at_mut(counts[0] + counts[1]);
    sort(first_half, first_cut);
    sort(second_half, second_cut);

    let sorted_colours = (0..).zip(counts).flat_map(|(colour, count)| [colour].repeat(count));
    let mut colours = vec![0; tiles.len()];
    tiles.iter().zip(sorted_colours).for_each(|(&(tile, _), colour)| colours[tile] = colour);
    Colours::new(colours.into_iter())
}
