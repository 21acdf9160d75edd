//! Checks whether a sequence of moves is legal, solves the puzzle and is a shortest solution.

use super::plan::{Plan, Role, wrong_answer_roles};
use super::review::Bounds;
use super::{Options, Review, Solver};
use crate::limits::{Limit, Task};
use crate::puzzle::{Board, GivenAnswer, Move, ParseError, Puzzle, Replay};
use crate::read::Source;
use crate::read::moves::MoveReader;
use crate::search::Algorithm;

/// How much a verdict must say beyond whether the answer is correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The shortest length, but only if the moves solve the puzzle.
    ShortestIfSolved,
    /// The shortest length.
    Shortest,
    /// The shortest length, and a review.
    Review,
}

/// The result of playing a sequence of moves, compared with the shortest path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Verdict {
    first_illegal: Option<usize>,
    end: Board,
    length: usize,
    is_solved: bool,
    is_correct: bool,
    shortest: Option<usize>,
    is_optimal: Option<bool>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    stopped_by: Option<Limit>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    review: Option<Review>,
}

impl Verdict {
    /// The index of the first illegal move, if there is one.
    pub fn first_illegal(&self) -> Option<usize> {
        self.first_illegal
    }

    /// The board after the last legal move.
    pub fn end(&self) -> &Board {
        &self.end
    }

    /// The length of the moves in the [metric](Options::metric). From the first illegal move on,
    /// each move adds 1.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether the moves are legal and end on the goal.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Whether the moves solve the puzzle, or the answer rightly calls the puzzle unsolvable.
    pub fn is_correct(&self) -> bool {
        self.is_correct
    }

    /// The length of the shortest path, if that is proven. If the moves do not solve a board of
    /// more than 16 cells, only a small part of the budget is spent on this.
    pub fn shortest(&self) -> Option<usize> {
        self.shortest
    }

    /// Whether the moves are a shortest solution. `None` means that no shorter path was found, but
    /// none was ruled out.
    pub fn is_optimal(&self) -> Option<bool> {
        self.is_optimal
    }

    /// The limit that stopped the search before the [shortest](Self::shortest) length, or the
    /// whole review, was proven.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// The review, if it was [asked for](Options::review). There is none if the puzzle is
    /// unsolvable, or if the answer has more than 10,000 moves.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }
}

impl Solver {
    /// Plays a sequence of moves and checks it. Of the options, only the metric, the limits,
    /// cancellation, the progress callback and [`review`](Options::review) apply.
    ///
    /// ```
    /// use slidesolve::{Goal, Move, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("123/405/786".parse()?, Goal::BlankLast);
    /// let moves = Move::parse_path("LR2D")?;
    /// let verdict = Solver::new().verify(&puzzle, &moves, &Options::default());
    /// assert!(verdict.is_solved());
    /// assert_eq!((verdict.is_optimal(), verdict.shortest()), (Some(false), Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Puzzle, moves: &[Move], options: &Options) -> Verdict {
        let puzzle = &options.puzzle_with_metric(puzzle);
        self.verify_answer(puzzle, &GivenAnswer::Moves(Replay::of(puzzle, moves)), options)
    }

    /// Like [`verify`](Self::verify), for an answer as it was written. It may be in any notation of
    /// [`Move::parse_path`], name its tiles, or be the word `unsolvable`.
    ///
    /// ```
    /// use slidesolve::{Goal, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("123/405/786".parse()?, Goal::BlankLast);
    /// let (solver, options) = (Solver::new(), Options::default());
    /// assert!(solver.verify_text(&puzzle, "Slide 5 left, slide 6 up.", &options)?.is_correct());
    /// assert!(!solver.verify_text(&puzzle, "unsolvable", &options)?.is_correct());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not such an answer.
    pub fn verify_text(
        &self,
        puzzle: &Puzzle,
        text: &str,
        options: &Options,
    ) -> Result<Verdict, ParseError> {
        let puzzle = &options.puzzle_with_metric(puzzle);
        let (numbering, direction) = Default::default();
        let answer = MoveReader { puzzle, numbering, direction }.answer(Source::Text(text));
        Ok(self.verify_answer(puzzle, &answer.map_err(ParseError)?, options))
    }

    fn verify_answer(&self, puzzle: &Puzzle, answer: &GivenAnswer, options: &Options) -> Verdict {
        let has_review = options.wants_review && answer.step_count() <= Review::MAX_MOVES;
        let scope = if has_review { Scope::Review } else { Scope::Shortest };
        options.with_task(self, |task| self.verify_with_task(puzzle, answer, scope, task))
    }

    pub(crate) fn verify_with_task(
        &self,
        puzzle: &Puzzle,
        answer: &GivenAnswer,
        scope: Scope,
        task: &Task<'_>,
    ) -> Verdict {
        let (replay, solution) = (answer.replay(), answer.solution_of(puzzle));
        let mut verdict = Verdict {
            first_illegal: replay.and_then(Replay::first_illegal),
            end: replay.map_or(puzzle.start(), Replay::board).clone(),
            length: answer.length(puzzle),
            is_solved: solution.is_some(),
            is_correct: solution.is_some() || (replay.is_none() && !puzzle.is_solvable()),
            shortest: None,
            is_optimal: Some(false),
            stopped_by: None,
            review: None,
        };
        if !puzzle.is_solvable() || (solution.is_none() && scope == Scope::ShortestIfSolved) {
            return verdict;
        }

        let (plan, mut run) =
            (Plan::of(Algorithm::Auto, puzzle), self.new_run(puzzle, solution, task));
        run.start_reporting();
        let bounds = if scope == Scope::Review {
            let reviewed = self.review(&mut run, &plan, replay.map_or(&[], Replay::played));
            (verdict.review, verdict.stopped_by) = (Some(reviewed.review), reviewed.stopped_by);
            reviewed.start
        } else {
            let roles = if solution.is_some() { Role::ALL } else { wrong_answer_roles(puzzle) };
            // The run records the limit that stops it.
            let _ = self.run_steps(&mut run, &plan, roles);
            verdict.stopped_by = run.stopped_by();
            Bounds::of(&run)
        };
        // This counts the search's path in the metrics.
        run.take_solution();
        let is_best_known = verdict.is_solved && verdict.length == bounds.upper;
        verdict.shortest = bounds.is_exact().then_some(bounds.upper);
        verdict.is_optimal = (bounds.is_exact() || !is_best_known).then_some(is_best_known);
        verdict
    }
}
