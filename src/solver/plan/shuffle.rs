use super::Scale;
use crate::solver::Recipe;

/// So many cells of random boards are drawn in a few milliseconds.
pub(crate) const BRIEF_CELLS: usize = 250_000;

/// How to make a scramble.
#[derive(Clone, Copy)]
pub(crate) enum Shuffle {
    /// Any board, whose length the table can tell or not.
    Uniform { is_measured: bool },
    /// One of all the boards at this distance.
    Pick(usize),
    /// Whichever board a search finds at its distance.
    Search(Ascent),
}

/// How to get far from the goal: first by a stretch, and then by a climb.
#[derive(Clone, Copy)]
pub(crate) struct Ascent {
    pub length: usize,
    /// The steps in vain after which the stretch gives way to the climb.
    pub patience: u64,
    /// A climb's walk overshoots by at most the distance so far, divided by this.
    pub caution: usize,
}

impl Shuffle {
    pub fn new(recipe: &Recipe) -> Self {
        match (recipe.length, Scale::of(recipe.goal.size())) {
            (None, scale) => {
                Self::Uniform { is_measured: scale == Scale::Small && recipe.is_solvable }
            }
            (Some(length), Scale::Small) => Self::Pick(length),
            (Some(length), Scale::Medium) => {
                Self::Search(Ascent { length, patience: 0, caution: 2 })
            }
            (Some(length), Scale::Large) => {
                Self::Search(Ascent { length, patience: 100_000, caution: 8 })
            }
            (Some(length), Scale::Huge) => {
                Self::Search(Ascent { length, patience: u64::MAX, caution: 8 })
            }
        }
    }
}
