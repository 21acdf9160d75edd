//! The request for a scramble, and its result.

use std::slice;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::Sample;
use crate::puzzle::{Board, Metric, Move, ParseError};
use crate::solver::SolveError;
use crate::tables::{FullTables, PackedBoard};

/// Describes the random boards to make.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) goal: Board,
    pub(crate) metric: Metric,
    pub(crate) seed: u64,
    pub(crate) length: Option<usize>,
    pub(crate) count: Option<usize>,
    pub(crate) is_solvable: bool,
    pub(crate) sampling: Option<Sampling>,
    pub(crate) wants_path: bool,
}

/// How random boards are made. It displays as its name in lower case, and parses from that name in
/// any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = ParseError, parse_err_fn = ParseError::not_one_of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Sampling {
    /// Every board that fits the recipe is equally likely. With a length, this is possible only for
    /// up to 9 cells.
    Uniform,
    /// A random walk from the goal, whose distance is measured by a proof.
    Walk,
    /// A walk that needs no proof, because every move raises a heuristic. That heuristic gives the
    /// board's length away, so the board is untypically easy.
    Constructed,
}

/// A random board, or a set of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Scramble {
    board: Board,
    length: Option<usize>,
    sampling: Sampling,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    boards: Option<Vec<Board>>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    paths: Vec<Vec<Move>>,
}

impl Recipe {
    pub(crate) const MAX_COUNT: usize = 10_000;

    /// Asks for a uniformly random board that can reach `goal` and differs from it. A seed gives
    /// the same board in every release, except with a length on more than 9 cells.
    pub fn new(goal: Board, seed: u64) -> Self {
        Self {
            goal,
            metric: Metric::SingleTile,
            seed,
            length: None,
            count: None,
            is_solvable: true,
            sampling: None,
            wants_path: false,
        }
    }

    /// Asks for a board whose shortest path has exactly `moves` moves.
    #[must_use]
    pub fn length(self, moves: usize) -> Self {
        Self { length: Some(moves), ..self }
    }

    /// Asks for `boards` different boards, from 1 to 10,000. If fewer exist, the scramble has all
    /// of them.
    #[must_use]
    pub fn count(self, boards: usize) -> Self {
        Self { count: Some(boards), ..self }
    }

    /// Asks for a board that cannot reach the goal.
    #[must_use]
    pub fn unsolvable(self) -> Self {
        Self { is_solvable: false, ..self }
    }

    /// Allows only one way of making the boards. By default, a board with a length on more than 16
    /// cells is [constructed](Sampling::Constructed) if a [walk](Sampling::Walk) does not fit the
    /// budget.
    #[must_use]
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self }
    }

    /// Asks for the [moves](Scramble::paths) that lead from the goal to each board.
    #[must_use]
    pub fn path(self) -> Self {
        Self { wants_path: true, ..self }
    }

    pub(crate) fn board_count(&self) -> usize {
        self.count.unwrap_or(1)
    }

    pub(super) fn check(&self) -> Result<(), SolveError> {
        let needs = |option, needs| Err(SolveError::OptionUnsupported { option, needs });
        let is_small = self.goal.size().cells() <= FullTables::MAX_CELLS;
        let unsupported = |option| Err(SolveError::metric_unsupported(&self.metric, option));
        let is_multi_tile = self.metric == Metric::MultiTile;
        match (self.length, self.sampling) {
            _ if self.metric.has_costs() => unsupported("a scramble"),
            (Some(_), _) if is_multi_tile && self.goal.size().cells() > PackedBoard::MAX_CELLS => {
                unsupported("length on more than 16 cells")
            }
            (_, Some(Sampling::Constructed)) if is_multi_tile => {
                unsupported("constructed sampling")
            }
            (Some(_), _) if !self.is_solvable => needs("length", "solvable boards"),
            _ if self.wants_path && !self.is_solvable => needs("path", "solvable boards"),
            (None, Some(Sampling::Walk | Sampling::Constructed)) => {
                needs("sampling", "a length, unless it is uniform")
            }
            (Some(_), Some(Sampling::Uniform)) if !is_small => {
                needs("sampling", "walk or constructed for a length on more than 9 cells")
            }
            _ => Ok(()),
        }
    }
}

impl Scramble {
    pub(super) fn new(
        recipe: &Recipe,
        mut samples: Vec<Sample>,
        length: Option<usize>,
        sampling: Sampling,
    ) -> Self {
        let paths = samples.iter_mut().filter_map(|sample| sample.path.take()).collect();
        let boards = Vec::from_iter(samples.into_iter().map(|sample| sample.board));
        let (board, boards) = (boards[0].clone(), recipe.count.map(|_| boards));
        Self { board, length, sampling, boards, paths }
    }

    /// The first board. It is the same for any [count](Recipe::count).
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// All the boards.
    pub fn boards(&self) -> &[Board] {
        self.boards.as_deref().unwrap_or(slice::from_ref(&self.board))
    }

    /// The length of the [board](Self::board)'s shortest path, if that is known.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// How the boards were made. It is [`Sampling::Constructed`] if any of them was constructed.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// The blank's moves from the goal to each of the [boards](Self::boards), if they were
    /// [asked for](Recipe::path). They are shortest paths if the [length](Self::length) is known.
    pub fn paths(&self) -> &[Vec<Move>] {
        &self.paths
    }
}
