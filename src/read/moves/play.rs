//! Plays written moves on a puzzle's start, which gives their tiles a meaning.

use super::labels::LabelIds;
use super::sequence::check_move_count;
use super::{Subject, WrittenMove, read, says_unsolvable};
use crate::puzzle::{Direction, GivenAnswer, Numbering, Puzzle, Replay};
use crate::read::Source;

/// Longer answers are not tested for being a numbered list without punctuation.
const MAX_LIST_MOVES: usize = 4096;

/// Reads moves for one puzzle, in the caller's notation.
#[derive(Clone, Copy)]
pub(crate) struct MoveReader<'a> {
    pub puzzle: &'a Puzzle,
    pub numbering: Numbering,
    pub direction: Direction,
}

impl MoveReader<'_> {
    /// Reads moves, or the claim that the puzzle is unsolvable.
    pub fn answer(self, source: Source<'_>) -> Result<GivenAnswer, String> {
        if says_unsolvable(source) {
            return Ok(GivenAnswer::Unsolvable);
        }
        self.replay(source).map(GivenAnswer::Moves)
    }

    pub fn replay(self, source: Source<'_>) -> Result<Replay, String> {
        let label_ids = LabelIds::new(self.puzzle.labels().unwrap_or_default());
        let label_id = |tile| label_ids.get(self.puzzle.label(tile)?);
        let has_numbers_as_labels = self.puzzle.has_numbers_as_labels();
        let tile_numbered = |number| match self.numbering.tile(self.puzzle.size(), number) {
            _ if has_numbers_as_labels => Err(format!(
                "{number} could be a tile's number or its label: write `Slide {number} up`"
            )),
            tile => tile.ok_or_else(|| format!("{number} is not a tile of this board")),
        };

        let mut replay = Replay::new(self.puzzle);
        let mut first_moves = Vec::new();
        read(source, &label_ids, |written, times| {
            first_moves.extend((first_moves.len() < MAX_LIST_MOVES).then_some(written));
            match written {
                WrittenMove::Direction(step) | WrittenMove::Arrow(step) => {
                    replay.play(self.direction.translate(step), times);
                }
                WrittenMove::Tile(number) => replay.slide_tile(tile_numbered(number)?),
                WrittenMove::Slide(Subject::Blank, step) => replay.play(step, times),
                WrittenMove::Slide(Subject::Label(id), step) => {
                    replay.slide_named(&[step.opposite()], |tile| label_id(tile) == Some(id));
                }
                WrittenMove::Slide(Subject::Number(number), step) => {
                    let named = tile_numbered(number)?;
                    replay.slide_named(&[step.opposite()], |tile| tile == named);
                }
            }
            // One written move can slide a whole row, so the parser's own count is not enough.
            check_move_count(replay.step_count())
        })?;
        let solves = |replay: &Replay| replay.solution_of(self.puzzle).is_some();
        if !solves(&replay) && self.as_numbered_list(&first_moves).as_ref().is_some_and(solves) {
            return Err(
                "the numbers could be tiles or list numbers: write a list as `1. Up`".into()
            );
        }
        Ok(replay)
    }

    /// Plays `1 Right 2 Down` or `1 5 2 6` as a numbered list of two moves. Returns `None` if the
    /// moves have neither of those forms.
    fn as_numbered_list(self, mut moves: &[WrittenMove]) -> Option<Replay> {
        use WrittenMove::{Slide, Tile};

        let mut replay = Replay::new(self.puzzle);
        for item in 1.. {
            moves = match *moves {
                [] => break,
                [Slide(Subject::Number(number), step), ref rest @ ..] if number == item => {
                    replay.play(self.direction.translate(step), 1);
                    rest
                }
                [Tile(number), Tile(tile), ref rest @ ..] if number == item => {
                    replay.slide_tile(self.numbering.tile(self.puzzle.size(), tile)?);
                    rest
                }
                _ => return None,
            };
        }
        (replay.step_count() > 1).then_some(replay)
    }
}
