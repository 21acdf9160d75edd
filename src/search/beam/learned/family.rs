//! Chooses the weights for a board. Each family of shapes and metrics has its own weights, which
//! are embedded in the program.

use std::sync::OnceLock;

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use super::model::Model;
use super::weights::Weights;
use crate::puzzle::{Metric, Puzzle, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Family {
    Small,
    Modest,
    Medium,
    Large,
    Huge,
    /// The board is at least twice as long as it is wide.
    Narrow,
    TwoRows,
    MultiTileSmall,
    MultiTileLarge,
    MultiTileNarrow,
    MultiTileTwoRows,
}

impl Family {
    fn of(puzzle: &Puzzle) -> Self {
        let (size, is_multi_tile) = (puzzle.size(), *puzzle.metric() == Metric::MultiTile);
        let (short, long) = (size.rows().min(size.cols()), size.rows().max(size.cols()));
        match size.cells() {
            _ if is_multi_tile && short == 2 => Self::MultiTileTwoRows,
            _ if is_multi_tile && long >= 2 * short => Self::MultiTileNarrow,
            ..=42 if is_multi_tile => Self::MultiTileSmall,
            _ if is_multi_tile => Self::MultiTileLarge,
            _ if short == 2 => Self::TwoRows,
            _ if long >= 2 * short => Self::Narrow,
            ..=30 => Self::Small,
            31..=36 => Self::Modest,
            37..=56 => Self::Medium,
            57..=168 => Self::Large,
            _ => Self::Huge,
        }
    }

    pub fn weights(self) -> Weights {
        Weights::from_bytes(match self {
            Self::Small => include_bytes!("weights/small.bin"),
            Self::Modest => include_bytes!("weights/modest.bin"),
            Self::Medium => include_bytes!("weights/medium.bin"),
            Self::Large => include_bytes!("weights/large.bin"),
            Self::Huge => include_bytes!("weights/huge.bin"),
            Self::Narrow => include_bytes!("weights/narrow.bin"),
            Self::TwoRows => include_bytes!("weights/two-rows.bin"),
            Self::MultiTileSmall => include_bytes!("weights/multi-tile-small.bin"),
            Self::MultiTileLarge => include_bytes!("weights/multi-tile-large.bin"),
            Self::MultiTileNarrow => include_bytes!("weights/multi-tile-narrow.bin"),
            Self::MultiTileTwoRows => include_bytes!("weights/multi-tile-two-rows.bin"),
        })
    }
}

/// The model for a size and a metric. It is prepared on first use, which takes a millisecond or
/// two.
pub(in crate::search::beam) fn model(puzzle: &Puzzle) -> &'static Model {
    static MODELS: [OnceLock<Model>; Family::COUNT] = [const { OnceLock::new() }; _];
    let family = Family::of(puzzle);
    MODELS[family as usize].get_or_init(|| Model::new(family.weights()))
}

/// Whether a search for the whole goal needs a [potential](super::potential).
pub(super) fn needs_potential(puzzle: &Puzzle) -> bool {
    const MAX_NARROW_SIDE_WITHOUT_POTENTIAL: usize = 18;
    let longer_side = puzzle.size().rows().max(puzzle.size().cols());
    match Family::of(puzzle) {
        Family::Huge => true,
        Family::Narrow => longer_side > MAX_NARROW_SIDE_WITHOUT_POTENTIAL,
        _ => false,
    }
}

/// The symmetries that put a puzzle in an orientation that the weights were trained on: no taller
/// than it is wide, with the blank's goal cell in the bottom right quarter. There is always at
/// least one.
pub(in crate::search::beam) fn orientations(puzzle: &Puzzle) -> Vec<Symmetry> {
    Vec::from_iter(Symmetry::all().filter(|symmetry| {
        let size = symmetry.map_size(puzzle.size());
        let (row, col) = size.row_col(symmetry.map_cell(puzzle.size(), puzzle.goal().blank()));
        size.rows() <= size.cols() && row >= size.rows() / 2 && col >= size.cols() / 2
    }))
}
