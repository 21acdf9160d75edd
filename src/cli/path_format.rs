//! Writes a path in one of the notations that `verify` reads.

use crate::api::Step;
use crate::puzzle::{Metric, Move};

/// These write `rrul`, `R2UL`, `4 1 2` and `Slide 4 down`.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum PathFormat {
    #[default]
    Moves,
    Runs,
    Tiles,
    Words,
}

impl PathFormat {
    /// `tile_name` gives a tile's label or number. `on_one_line` separates instructions with
    /// commas instead of line endings.
    pub fn format(
        self,
        steps: &[Step],
        metric: &Metric,
        tile_name: impl Fn(i32) -> String,
        on_one_line: bool,
    ) -> String {
        let run = |run: &[Step]| match (run[0].letter.to_ascii_uppercase(), run.len()) {
            (letter, 1) => letter.into(),
            (letter, count) => format!("{letter}{count}"),
        };
        let instruction =
            |step: &Step| format!("Slide {} {}", tile_name(step.tile), tile_direction(step).name());
        match self {
            Self::Moves => steps.iter().map(|step| step.letter).collect(),
            Self::Runs => steps.chunk_by(|a, b| a.letter == b.letter).map(run).collect(),
            Self::Tiles => {
                // A move of several tiles is written as the farthest one, which a player pushes.
                let moves =
                    steps.chunk_by(|a, b| *metric == Metric::MultiTile && a.letter == b.letter);
                let farthest = moves.filter_map(<[Step]>::last);
                Vec::from_iter(farthest.map(|step| step.tile.to_string())).join(" ")
            }
            Self::Words => Vec::from_iter(steps.iter().map(instruction)).join(if on_one_line {
                ", "
            } else {
                "\n"
            }),
        }
    }
}

fn tile_direction(step: &Step) -> Move {
    match (step.to < step.from, step.to.abs_diff(step.from)) {
        (true, 1) => Move::Left,
        (false, 1) => Move::Right,
        (true, _) => Move::Up,
        (false, _) => Move::Down,
    }
}
