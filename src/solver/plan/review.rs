//! Divides the budget of a verdict, and of its review.

use super::tuning::*;
use super::{Plan, Role, SizeClass};
use crate::puzzle::Puzzle;
use crate::search::Run;

/// The steps that run for moves that do not solve the puzzle. Such a verdict needs no path, and a
/// long proof would only add `shortest` to it.
pub(crate) fn wrong_answer_roles(puzzle: &Puzzle) -> &'static [Role] {
    match SizeClass::of(puzzle) {
        SizeClass::Small => Role::ALL,
        _ => &[Role::QuickTry, Role::Prepare, Role::Attempt, Role::Prove],
    }
}

/// A review solves the start, then proves one position after another, and finally runs beam
/// searches from some of the positions that remain. Each share is of the budget that is left.
pub(crate) struct ReviewPlan {
    pub start_share: f64,
    pub proofs_share: f64,
    /// Whether the proofs stop at the deadline. Table lookups for a single goal do not.
    pub is_budgeted: bool,
}

impl ReviewPlan {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size_class = SizeClass::of(puzzle);
        let (start_share, proofs_share) = match size_class {
            SizeClass::Small => (1.0, 1.0),
            SizeClass::Medium => (PROOF_SHARE, MEDIUM_PROOF_SHARE),
            SizeClass::Large | SizeClass::Huge => (REVIEW_START_SHARE, REVIEW_PROOFS_SHARE),
        };
        let is_budgeted = !Plan::proof(puzzle).is_table_answer() || puzzle.has_many_goals();
        Self { start_share, proofs_share, is_budgeted }
    }

    /// How many beam searches fit in the run's budget, for positions at about this `distance` from
    /// the goal.
    pub fn beam_count(run: &Run<'_>, distance: usize) -> usize {
        let each = REVIEW_TIME_PER_MOVE * run.puzzle().moves_for_length(distance).max(1) as u32;
        run.remaining().div_duration_f64(each).ceil() as usize
    }
}
