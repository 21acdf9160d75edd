//! Weights in the form that a sweep needs: what one slide changes, in integers.

use std::array;

use super::products::Vector;
use super::weights::{self, BLANK, HEADINGS, REACH, TRAITS, Weights, dot};
use crate::puzzle::Move;

/// What stands for 1 in a trait or the feature of a place, and in what those are multiplied by.
pub(super) const FEATURE_UNIT: f32 = 256.0;
pub(super) const FACTOR_UNIT: f32 = 256.0;

/// The rows and columns from a sideways slide's left cell to the others that pair with either cell.
#[rustfmt::skip]
pub(super) const NEARBY: [[i32; 2]; 24] = [
              [-2, -1], [-2, 0], [-2, 1], [-2, 2],
    [-1, -2], [-1, -1], [-1, 0], [-1, 1], [-1, 2], [-1, 3],
    [ 0, -2], [ 0, -1],                   [ 0, 2], [ 0, 3],
    [ 1, -2], [ 1, -1], [ 1, 0], [ 1, 1], [ 1, 2], [ 1, 3],
              [ 2, -1], [ 2, 0], [ 2, 1], [ 2, 2],
];

/// A way this long is still cut off after a slide, so longer ones are no different.
const FAR: i32 = REACH + 1;
const SPAN: usize = 2 * FAR as usize + 1;

pub(in crate::search::beam) struct Model {
    pub(super) weights: Weights,
    /// By the kind. Any byte is in bounds.
    pub(super) traits: [Vector; 256],
    /// By [`Model::effect_of`] and the move.
    pub(super) effects: Vec<[Effect; 4]>,
    /// By the headings of its cells column by column, four bits each from the lowest.
    pub(super) squares: Box<[i16; 1 << 16]>,
}

/// What a slide changes in the terms for pairs and kinds.
pub(super) struct Effect {
    /// For the traits of each [`NEARBY`] cell, which is transposed for a vertical slide.
    pub factors: [Vector; NEARBY.len()],
    /// For the tile and the blank themselves.
    pub constant: i32,
}

impl Model {
    pub(super) fn new(weights: Weights) -> Self {
        // By the kind, and the rows and columns from -3 to 3.
        let fields = Vec::from_iter((0..=BLANK).map(|kind| {
            let field = |row, col| weights.field(kind, [row as i32 - 3, col as i32 - 3]);
            array::from_fn(|row| array::from_fn(|col| Vector::of(field(row, col), FACTOR_UNIT)))
        }));
        let ways = (-FAR..=FAR).flat_map(|rows| (-FAR..=FAR).map(move |cols| [rows, cols]));
        let effects = ways.map(|way| Move::ALL.map(|it| Effect::new(&weights, &fields, way, it)));

        let mut squares = Box::new([0; 1 << 16]);
        for (index, &weight) in weights.squares.iter().enumerate() {
            let digit = |place: u32| {
                (index / HEADINGS.pow(place) % HEADINGS) << [12, 4, 8, 0][place as usize]
            };
            squares[(0..4).map(digit).sum::<usize>()] = (weight * FACTOR_UNIT) as i16;
        }
        let mut traits = [Vector::default(); _];
        traits
            .iter_mut()
            .zip(weights.traits)
            .for_each(|(to, it)| *to = Vector::of(it, FEATURE_UNIT));
        Self { effects: effects.collect(), traits, squares, weights }
    }

    /// For a tile whose home is so many rows and columns away.
    pub(super) fn effect_of(way: [i32; 2]) -> usize {
        let [rows, cols] = way.map(|it| (it.clamp(-FAR, FAR) + FAR) as usize);
        rows * SPAN + cols
    }
}

impl Effect {
    fn new(weights: &Weights, fields: &[[[Vector; 7]; 7]], way: [i32; 2], step: Move) -> Self {
        let minus = |a: [i32; 2], b: [i32; 2]| [a[0] - b[0], a[1] - b[1]];
        let blank_step = [[-1, 0], [1, 0], [0, -1], [0, 1]][step as usize];
        let tile_step = blank_step.map(|it: i32| -it);
        let [from, to] = [blank_step, tile_step].map(|step| step.map(|it| it.max(0)));
        let (before, after) = (weights::kind(way), weights::kind(minus(way, tile_step)));

        let factors = NEARBY.map(|[row, col]| {
            let field = |kind: usize, at| {
                let [rows, cols] =
                    minus(if step.is_vertical() { [col, row] } else { [row, col] }, at);
                fields[kind][(rows + 3) as usize][(cols + 3) as usize]
            };
            (field(after, to) - field(BLANK, to)) - (field(before, from) - field(BLANK, from))
        });
        let own = |kind, to_blank| {
            weights.kinds[kind]
                + dot::<TRAITS>(&weights.field(kind, to_blank), &weights.traits[BLANK])
        };
        let constant = own(after, blank_step) - own(before, tile_step);
        Self { factors, constant: (constant * FEATURE_UNIT * FACTOR_UNIT) as i32 }
    }
}
