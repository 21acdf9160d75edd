//! The fields of all requests. The parser, the OpenAPI spec and `--help` all get their names,
//! ranges and descriptions from here.

use strum::{EnumCount, IntoStaticStr};

use super::metric::MetricName;
use crate::limits::Budget;
use crate::puzzle::{Direction, Goal, MoveOrder, Size, names};
use crate::search::textbook::TextbookOptions;
use crate::search::{Algorithm, Heuristic, Ties};
use crate::solver::Sampling;

pub(super) const DEFAULT_PATH_LIMIT: usize = 100;
/// The largest whole number that JavaScript can hold exactly.
pub(super) const MAX_SEED: u64 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Field {
    Board,
    Scramble,
    Goal,
    Rows,
    Cols,
    Blank,
    Labels,
    Metric,
    Costs,
    Algorithm,
    Direction,
    Order,
    Heuristic,
    Weight,
    Ties,
    Steps,
    Stats,
    Trace,
    Moves,
    Review,
    Limit,
    Length,
    Seed,
    Count,
    Solvable,
    Sampling,
    Path,
    Puzzles,
    TimeoutMs,
    MaxStates,
    Id,
}

/// The type of a field's value.
#[derive(Clone, Copy)]
pub(crate) enum FieldType {
    Board,
    /// A board, or the name of a goal.
    Goal,
    Puzzles,
    Moves,
    MoveOrder,
    /// A cost for each tile.
    Costs,
    /// A string or a number.
    Id,
    Switch {
        default: bool,
    },
    Number {
        min: i64,
        max: i64,
    },
    /// A number that need not be whole.
    Real {
        min: f64,
        max: f64,
    },
    /// A number of boards, whose maximum is higher on the command line.
    Count,
    /// Milliseconds, from 0 to the server's maximum.
    Millis,
    OneOf(fn() -> Vec<&'static str>),
}

struct FieldInfo {
    field_type: FieldType,
    summary: &'static str,
    default: Option<fn() -> String>,
}

const OFF: FieldType = FieldType::Switch { default: false };
const SIDE: FieldType =
    FieldType::Number { min: *Size::SIDES.start() as i64, max: *Size::SIDES.end() as i64 };

impl Field {
    fn info(self) -> FieldInfo {
        let info = |field_type, summary| FieldInfo { field_type, summary, default: None };
        let up_to = |max| FieldType::Number { min: 0, max };
        match self {
            Self::Board => info(
                FieldType::Board,
                "The board to start from. A text may also contain the goal, as a second board.",
            ),
            Self::Scramble => info(
                FieldType::Moves,
                "Instead of a board: the moves that lead from the goal to the start. This needs \
                 `rows`, `cols`, or the goal as a board.",
            ),
            Self::Goal => info(
                FieldType::Goal,
                "The goal: a name, or a board with the same tiles, in which `?` accepts any tile.",
            )
            .with_default(|| Goal::default().to_string()),
            Self::Rows => {
                info(SIDE, "Number of rows. Needed only for a flat board that is not square.")
            }
            Self::Cols => info(SIDE, "Number of columns. It can be given instead of `rows`."),
            Self::Blank => info(
                FieldType::Number { min: i32::MIN.into(), max: i32::MAX.into() },
                "The number that represents the blank, if it is not 0.",
            ),
            Self::Labels => info(
                OFF,
                "Read the cells as labels, which may repeat. The blank is `_`, `.`, 0 or null.",
            ),
            Self::Metric => info(
                FieldType::OneOf(names::<MetricName>),
                "How every length is counted. In `multi-tile`, sliding any number of tiles along a \
                 row or a column is one move. A path still has one letter for each tile.",
            )
            .with_default(|| MetricName::default().to_string()),
            Self::Costs => info(
                FieldType::Costs,
                "What it costs to move each tile, such as `1:30,3:30`, or `tile-number`. A cost is \
                 a whole number from 1 to 1000000, and other tiles cost 1. Every length is then a \
                 sum of costs.",
            ),
            Self::Algorithm => info(
                FieldType::OneOf(algorithms),
                "The search to run. `auto` proves a shortest path if time allows, and otherwise \
                 gives the best path found. `table` accepts up to 9 cells. `bfs` accepts up to \
                 16, or any size with `stats` or `trace`.",
            )
            .with_default(|| Algorithm::default().to_string()),
            Self::Direction => info(
                FieldType::OneOf(names::<Direction>),
                "Whether u, d, l and r describe the movement of the blank or of the tile.",
            )
            .with_default(|| Direction::default().to_string()),
            Self::Order => info(
                FieldType::MoveOrder,
                "The order in which a search tries the blank's moves. `auto`, `bfs` and `idastar` \
                 then give the first shortest path in that order.",
            )
            .with_default(|| MoveOrder::default().to_string()),
            Self::Heuristic => info(
                FieldType::OneOf(names::<Heuristic>),
                "The heuristic of `greedy` and `astar`. `idastar` ignores the default. Naming a \
                 heuristic for `idastar` selects the textbook search instead of the optimized one.",
            )
            .with_default(|| Heuristic::default().to_string()),
            Self::Weight => info(
                FieldType::Real {
                    min: *TextbookOptions::WEIGHTS.start(),
                    max: *TextbookOptions::WEIGHTS.end(),
                },
                "Makes `astar` order its nodes by g + weight * h.",
            )
            .with_default(|| "1".into()),
            Self::Ties => info(
                FieldType::OneOf(names::<Ties>),
                "How `ucs`, `greedy` and `astar` break ties: `first` expands the oldest node, \
                 `last` the newest, and `low-h` the oldest of those with the lowest h.",
            )
            .with_default(|| Ties::default().to_string()),
            Self::Stats => {
                info(OFF, "Report a textbook search's counters. This turns `auto` into `bfs`.")
            }
            Self::Trace => info(
                up_to(TextbookOptions::MAX_TRACE as i64),
                "Report up to this many of a textbook search's first expansions. This turns \
                 `auto` into `bfs`.",
            ),
            Self::Steps => info(OFF, "Add each move's tile and cells to the JSON reply."),
            Self::Moves => info(
                FieldType::Moves,
                "A known path to the goal, such as `rru` or `R2U`. The answer is never longer.",
            ),
            Self::Review => info(
                OFF,
                "Report the distance from the goal after each move, and which moves were wasted, \
                 for up to 10000 moves.",
            ),
            Self::Limit => info(up_to(10_000), "The most paths to list.")
                .with_default(|| DEFAULT_PATH_LIMIT.to_string()),
            Self::Length => info(
                up_to(1000),
                "The exact length of the board's shortest path. Without it, every solvable board \
                 except the goal is equally likely.",
            ),
            Self::Seed => info(
                up_to(MAX_SEED as i64),
                "The same seed and options give the same boards. With `length` on more than 9 \
                 cells, they may change in a later release. Above 16 cells, they also depend on \
                 the budget, unless `sampling` or `max_states` is set.",
            )
            .with_default(|| "random".into()),
            Self::Count => info(
                FieldType::Count,
                "Make this many different boards, or all of them if fewer exist. Range: 1 to \
                 10000.",
            ),
            Self::Solvable => info(
                FieldType::Switch { default: true },
                "If false, make boards that cannot reach the goal.",
            )
            .with_default(|| "true".into()),
            Self::Sampling => info(
                FieldType::OneOf(names::<Sampling>),
                "Allow only this way of making boards. `walk` gives typical boards of a `length`. \
                 `constructed` is faster and reaches farther, but its boards are untypically easy. \
                 By default, a large board is constructed only if a walk does not fit the budget.",
            ),
            Self::Path => info(OFF, "Add the moves that lead from the goal to each board."),
            Self::Puzzles => info(
                FieldType::Puzzles,
                "The puzzles, each as a board or as a request object. The other top-level fields \
                 are their defaults.",
            ),
            Self::TimeoutMs => info(
                FieldType::Millis,
                "The time limit in milliseconds, including any wait for a worker or for tables. \
                 The server's maximum is 30000, unless its operator has changed that.",
            )
            .with_default(|| Budget::DEFAULT.as_millis().to_string()),
            Self::MaxStates => info(
                up_to(Budget::MAX_STATE_LIMIT as i64),
                "Limit the search of each board to this many expanded states, which makes the \
                 reply reproducible. `timeout_ms` is then only a safety limit, and defaults to its \
                 maximum.",
            ),
            Self::Id => info(
                FieldType::Id,
                "A string or a number of up to 256 bytes, which the reply or the error repeats.",
            ),
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn field_type(self) -> FieldType {
        self.info().field_type
    }

    /// The field's summary, followed by its allowed values and its default. The first entry for
    /// this field in `overrides` replaces the summary.
    pub fn description(self, overrides: &[(Self, &str)]) -> String {
        let FieldInfo { field_type, summary, default } = self.info();
        let summary =
            overrides.iter().find(|(field, _)| *field == self).map_or(summary, |&(_, text)| text);
        let values = match field_type {
            FieldType::Number { min: min @ 0.., max } => format!(" Range: {min} to {max}."),
            FieldType::Real { min, max } => format!(" Range: {min} to {max}."),
            FieldType::OneOf(names) => format!(" Values: {}.", names().join(", ")),
            FieldType::Goal => format!(" Names: {}.", names::<Goal>().join(", ")),
            _ => String::new(),
        };
        let default = default.map(|default| format!(" Default: {}.", default()));
        format!("{summary}{values}{}", default.unwrap_or_default())
    }
}

impl FieldInfo {
    fn with_default(self, default: fn() -> String) -> Self {
        Self { default: Some(default), ..self }
    }
}

fn algorithms() -> Vec<&'static str> {
    let given: &str = Algorithm::Given.into();
    names::<Algorithm>().into_iter().filter(|&name| name != given).collect()
}
