//! Fits pattern sets to a goal.
//!
//! A set serves every goal whose blank can be brought to the set's by turning or flipping the
//! board, since tiles are known only by their homes. Where two such views exist, as on any square,
//! each gives a bound and a search takes the larger.

use std::sync::Arc;

use super::pattern::{self, MAX_CELLS, PatternSet, Position, Probes, SetKey, Slide};
use super::{Edge, Pruning, partition};
use crate::puzzle::{Board, Size, Symmetry};

/// All that a search needs for one size and one cell of the goal's blank.
pub(crate) struct PatternHeuristic {
    pub views: Vec<View>,
    pub pruning: Arc<Pruning>,
}

/// A pattern set, seen through a symmetry of the board.
pub(crate) struct View {
    set: Arc<PatternSet>,
    image: CellMap,
    /// By [`Edge::slide`].
    slides: [Slide; Edge::SLIDES],
}

pub(super) type CellMap = [u8; MAX_CELLS];

impl PatternHeuristic {
    pub const MAX_CELLS: usize = MAX_CELLS;
    pub const MAX_VIEWS: usize = 2;

    /// The sets that serve a goal, and how each sees the board. Their blank is in the top left quarter.
    pub(super) fn sets(goal: &Board) -> Vec<(SetKey, CellMap)> {
        let (size, blank_home) = (goal.size(), goal.blank());
        let upright = if size.cols() > size.rows() { size.transposed() } else { size };
        let key = |image: CellMap| SetKey { size: upright, blank_home: image[blank_home].into() };
        let mut sets = Vec::from_iter(symmetries(size, upright).map(|image| (key(image), image)));
        sets.retain(|(key, _)| {
            let (row, col) = upright.row_col(key.blank_home);
            2 * row < upright.rows() && 2 * col < upright.cols()
        });
        if partition::is_large(size) {
            // A second set would not be worth its memory.
            let lowest = sets.iter().map(|(key, _)| key.blank_home).min();
            sets.retain(|(key, _)| Some(key.blank_home) == lowest);
        }
        sets.truncate(Self::MAX_VIEWS);
        sets
    }

    /// Whether a board, given by its positions and its blank, stays the same puzzle when it is
    /// mirrored in a diagonal. That turns each vertical move into a sideways one.
    pub fn is_own_transpose(&self, positions: &[Position; Self::MAX_VIEWS], start: Edge) -> bool {
        let [first, second] = &self.views[..] else { return false };
        let is_transposed = |view: &View| view.image[0].abs_diff(view.image[1]) != 1;
        Arc::ptr_eq(&first.set, &second.set)
            && is_transposed(first) != is_transposed(second)
            && first.image[start.blank()] == second.image[start.blank()]
            && positions[0] == positions[1]
    }
}

impl View {
    pub(super) fn new(size: Size, set: Arc<PatternSet>, image: CellMap) -> Self {
        let mut slides = [Slide::default(); Edge::SLIDES];
        for blank in 0..size.cells() {
            for (step, cell) in size.exits(blank) {
                slides[Edge::slide_of(step, cell)] =
                    set.slide(image[cell].into(), image[blank].into());
            }
        }
        Self { set, image, slides }
    }

    /// The position of a solvable board, given as the home of what each cell holds.
    pub fn locate(&self, homes: &[u16]) -> Position {
        let mut seen = vec![0; homes.len()];
        for (&image, &home) in self.image.iter().zip(homes) {
            seen[usize::from(image)] = self.image[usize::from(home)].into();
        }
        self.set.locate(&seen)
    }

    /// Makes the first `count` moves of `probes`.
    pub fn answer(&self, probes: &mut Probes, count: usize) {
        pattern::answer(probes, &self.set, count);
    }

    #[inline(always)]
    pub fn slide(&self, edge: Edge) -> Slide {
        self.slides[edge.slide()]
    }
}

/// Every way to lay a board of `size` onto one of `target` by turning and flipping it.
fn symmetries(size: Size, target: Size) -> impl Iterator<Item = CellMap> {
    Symmetry::all().filter(move |it| it.size(size) == target).map(move |symmetry| {
        let mut image = CellMap::default();
        for (cell, image) in image.iter_mut().enumerate().take(size.cells()) {
            *image = symmetry.cell(size, cell) as u8;
        }
        image
    })
}
