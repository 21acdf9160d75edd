//! `/verify`: checks someone's moves.

use serde::Serialize;

use super::notation::{Direction, Notation};
use super::{Field, Operation, Params, Place, Problem};
use crate::puzzle::{Puzzle, Replay};
use crate::read::moves::{self, Play};
use crate::search::Budget;
use crate::solver::{Effort, Method, Solver};

pub(crate) struct VerifyRequest {
    puzzle: Puzzle,
    notation: Notation,
    length: usize,
    replay: Replay,
    other_direction_solves: bool,
}

/// What became of the moves, and how they compare with the shortest path.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct VerifyReply {
    /// Whether every move could be made.
    legal: bool,
    /// Whether the moves are legal and end on the goal.
    pub solved: bool,
    /// How many single moves were given.
    pub length: usize,
    /// The index, from 0 among single moves, of the first that could not be made.
    #[cfg_attr(test, schema(required))]
    pub first_illegal: Option<usize>,
    /// The board after the last legal move.
    end: Vec<i32>,
    /// The length of the shortest path from the start; null unless it is proven.
    #[cfg_attr(test, schema(required))]
    pub shortest: Option<usize>,
    /// Whether the moves are a shortest solution; null if that is not known.
    #[cfg_attr(test, schema(required))]
    pub optimal: Option<bool>,
    /// Only if the moves would solve the board under the other `direction`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    note: Option<String>,
    /// The direction that `note` speaks of.
    #[serde(skip)]
    pub solving_direction: Option<Direction>,
}

impl Operation for VerifyRequest {
    const FIELDS: &'static [Field] = &[
        Field::Board,
        Field::Moves,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Direction,
        Field::TimeoutMs,
    ];

    type Reply = VerifyReply;

    fn parse(params: &Params<'_>) -> Result<Self, Problem> {
        let (puzzle, notation) = params.puzzle()?;
        let mut replay = Replay::new(puzzle.start().clone());
        let mut mirrored = replay.clone();
        let play = |play, times| {
            match play {
                Play::Towards(step) => {
                    let step = notation.direction.translate(step);
                    replay.step(step, times);
                    mirrored.step(step.opposite(), times);
                }
                Play::Tile(number) => {
                    let tile = notation.numbering.tile(puzzle.size(), number);
                    let tile =
                        tile.ok_or_else(|| format!("{number} is not a tile of this board"))?;
                    replay.tile(tile);
                    mirrored.tile(tile);
                }
            }
            Ok(())
        };
        let length = moves::read(params.require(Field::Moves)?, play)
            .map_err(|cause| Problem::invalid(Field::Moves, cause))?;
        let other_direction_solves = mirrored.path_to(puzzle.goal()).is_some();
        Ok(Self { puzzle, notation, length, replay, other_direction_solves })
    }

    fn effort(&self) -> Effort {
        Method::default().effort(&self.puzzle)
    }

    fn goal_place(&self) -> Option<Place> {
        self.notation.goal_place
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<VerifyReply, Problem> {
        let answer = self.replay.path_to(self.puzzle.goal());
        let judgement = solver.judge(&self.puzzle, answer, budget);
        let other = match self.notation.direction {
            Direction::Blank => Direction::Tile,
            Direction::Tile => Direction::Blank,
        };
        let solving_direction = (answer.is_none() && self.other_direction_solves).then_some(other);
        Ok(VerifyReply {
            legal: self.replay.first_illegal().is_none(),
            solved: answer.is_some(),
            length: self.length,
            first_illegal: self.replay.first_illegal(),
            end: self.notation.numbering.numbers(self.replay.end()),
            shortest: judgement.shortest,
            optimal: judgement.is_optimal,
            solving_direction,
            note: solving_direction.map(|other| {
                format!("These moves solve the board with \"direction\": \"{}\".", other.name())
            }),
        })
    }
}
