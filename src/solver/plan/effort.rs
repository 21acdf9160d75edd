#[cfg(feature = "server")]
use {
    super::{BRIEF_CELLS, Plan, Shuffle, check_listing},
    crate::puzzle::{Puzzle, Size},
    crate::solver::{Method, Recipe},
};

/// How long a piece of work can take, which decides where a server runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// Microseconds.
    Instant,
    /// Milliseconds, whatever the budget.
    Brief,
    /// Up to the whole budget, and brief once that is spent.
    Search,
}

/// A refusal is instant.
#[cfg(feature = "server")]
impl Effort {
    pub fn of_solving(puzzle: &Puzzle, method: &Method) -> Self {
        let plan = Plan::choose(puzzle, method).map_or(Self::Instant, |plan| plan.effort());
        plan.max(Self::of_replaying(method.known_path.as_ref().map_or(0, Vec::len)))
    }

    pub fn of_verifying(puzzle: &Puzzle, moves: usize) -> Self {
        Self::of_solving(puzzle, &Method::default()).max(Self::of_replaying(moves))
    }

    fn of_replaying(moves: usize) -> Self {
        if moves <= 1000 { Self::Instant } else { Self::Brief }
    }

    pub fn of_listing(puzzle: &Puzzle) -> Self {
        check_listing(puzzle).map_or(Self::Instant, |()| Self::Search)
    }

    pub fn of_shuffling(recipe: &Recipe) -> Self {
        match (Shuffle::new(recipe), recipe.boards() * recipe.goal.size().cells()) {
            (Shuffle::Uniform { .. }, ..=Size::MAX_CELLS) => Self::Instant,
            (Shuffle::Uniform { .. }, ..=BRIEF_CELLS) | (Shuffle::Pick(_), _) => Self::Brief,
            (Shuffle::Uniform { .. } | Shuffle::Search(_), _) => Self::Search,
        }
    }
}
