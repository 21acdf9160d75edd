//! Plays written moves on a puzzle's start, which gives their tiles a meaning.

use super::{LabelIds, Subject, WrittenMove, normalized, read, says_unsolvable};
use crate::puzzle::{Answer, Direction, Move, Numbering, Puzzle, Replay};
use crate::read::Source;

/// Reads moves for one puzzle, in the caller's notation.
#[derive(Clone, Copy)]
pub(crate) struct MoveReader<'a> {
    pub puzzle: &'a Puzzle,
    pub numbering: Numbering,
    pub direction: Direction,
}

impl MoveReader<'_> {
    /// Reads moves, or the claim that the puzzle is unsolvable.
    pub fn answer(self, source: Source<'_>) -> Result<Answer, String> {
        if says_unsolvable(source) {
            return Ok(Answer::Unsolvable);
        }
        self.replay(source).map(Answer::Moves)
    }

    pub fn replay(self, source: Source<'_>) -> Result<Replay, String> {
        let labels = self.puzzle.labels().unwrap_or_default();
        let label_ids = LabelIds::from_iter(labels.iter().map(|label| normalized(label)).zip(0..));
        let label_id = |tile| self.puzzle.label(tile).map(|label| label_ids[&normalized(label)]);
        let has_numbers_as_labels = self.puzzle.has_numbers_as_labels();
        let tile_numbered = |number| match self.numbering.tile(self.puzzle.size(), number) {
            _ if has_numbers_as_labels => Err(format!(
                "{number} could be a tile's number or its label: use letters, or `Slide {number} up`"
            )),
            tile => tile.ok_or_else(|| format!("{number} is not a tile of this board")),
        };

        let mut replay = Replay::new(self.puzzle.start().clone());
        let mut list_items = Vec::new();
        read(source, &label_ids, |written, times| {
            match written {
                WrittenMove::Direction(step) | WrittenMove::Arrow(step) => {
                    replay.play(self.direction.translate(step), times);
                }
                WrittenMove::Tile(number) => replay.slide_tile(tile_numbered(number)?),
                WrittenMove::Slide(Subject::Blank, step) => replay.play(step, 1),
                WrittenMove::Slide(Subject::Label(id), step) => {
                    replay.play_if(step.opposite(), |tile| label_id(tile) == Some(id));
                }
                WrittenMove::Slide(Subject::Number(number), step) => {
                    let named = tile_numbered(number)?;
                    replay.play_if(step.opposite(), |tile| tile == named);
                    if usize::try_from(number) == Ok(list_items.len() + 1) {
                        list_items.push(self.direction.translate(step));
                    }
                }
            }
            Ok(())
        })?;
        self.refuse_unpunctuated_list(&replay, &list_items).map(|()| replay)
    }

    /// `1 Right 2 Down` names two tiles, but it is probably a numbered list if only that reading
    /// solves the puzzle. `items` are the moves whose numbers count up from 1.
    fn refuse_unpunctuated_list(self, replay: &Replay, items: &[Move]) -> Result<(), String> {
        let could_be_list = items.len() > 1 && items.len() == replay.length();
        if could_be_list
            && replay.solution_of(self.puzzle).is_none()
            && self.puzzle.is_solved_by(items)
        {
            return Err(
                "the numbers could be tiles or count the moves: write a list as `1. Up`".into()
            );
        }
        Ok(())
    }
}
