//! The properties that the fuzz targets in `.fuzz` check for any input. They are here because the
//! parsers are private to this crate.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::api::{self, Operation};
use crate::read::{self, Declared, Source};
use crate::{limits, puzzle, solver};

const MAX_MESSAGE_BYTES: usize = 400;

static SOLVER: LazyLock<solver::Solver> = LazyLock::new(solver::Solver::new);

/// Every parsed board must parse back from its own text, and every error must be short.
pub fn board(input: &[u8]) {
    let [options, text @ ..] = input else { return };
    let text = String::from_utf8_lossy(text);
    // `FromStr` also parses the fields that are written as settings in the text.
    let _ = text.parse::<puzzle::Board>();
    match read::boards(Source::Text(&text), declared(*options)) {
        Ok(read::ParsedBoards { start, goal, numbering, .. }) => {
            for board in goal.iter().chain([&start]) {
                assert_eq!(board.to_string().parse().as_ref(), Ok(board));
                let numbers = format!("{:?}", numbering.numbers(board));
                let again = read::goal(Source::Json(&numbers), start.size(), numbering);
                assert_eq!(again.map(|again| again.start).as_ref(), Ok(board));
            }
        }
        Err(error) => assert!(error.to_string().len() < MAX_MESSAGE_BYTES),
    }
}

/// The input is a labelled start, a `~` and a goal. The solver must solve exactly those puzzles
/// that are reported as solvable.
pub fn labels(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let (start, goal) = text.split_once('~').unwrap_or((&text, &text));
    match puzzle::Puzzle::parse_labelled(start, goal) {
        Ok(puzzle) => {
            assert!(puzzle.is_goal(puzzle.goal()));
            let solution =
                SOLVER.solve(&puzzle, &solver::Options::default().timeout(Duration::ZERO));
            assert_eq!(solution.is_ok(), puzzle.is_solvable());
            assert!(
                solution.into_iter().all(|it| {
                    puzzle.is_solved_by(it.moves()) && it.lower_bound() <= it.length()
                })
            );
        }
        Err(error) => assert!(error.to_string().len() < MAX_MESSAGE_BYTES),
    }
}

struct Lines<'a>(std::iter::Enumerate<std::str::Lines<'a>>);

impl read::cases::LineSource for Lines<'_> {
    fn next_line(&mut self) -> Option<(usize, Result<String, puzzle::BoardError>)> {
        self.0.next().map(|(index, line)| (index + 1, Ok(line.into())))
    }

    fn is_ready(&mut self) -> bool {
        self.0.clone().next().is_some()
    }
}

/// The cases of a file must come in the order of their lines, and each board must be valid.
pub fn cases(input: &[u8]) {
    let [options, text @ ..] = input else { return };
    let text = String::from_utf8_lossy(text);
    let mut lines = Lines(text.lines().enumerate());
    let Ok(mut cases) = read::cases::Cases::open(&mut lines, declared(*options)) else { return };
    let cases = Vec::from_iter(std::iter::from_fn(|| cases.next_board()));
    assert!(cases.is_sorted_by_key(|case| case.line));
    for read::ParsedBoards { start, .. } in cases.iter().flat_map(|case| &case.board) {
        assert_eq!(start.to_string().parse().as_ref(), Ok(start));
    }
}

fn declared(bits: u8) -> Declared {
    Declared {
        rows: (bits & 1 != 0).then_some(3),
        cols: (bits & 2 != 0).then_some(2),
        blank: (bits & 4 != 0).then_some(i32::from(bits >> 3) - 2),
        numbering: None,
    }
}

/// Only legal moves may be played, and every error must be short.
pub fn moves(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let source = read::json::embedded(&text).map_or(Source::Text(&text), Source::Json);
    let puzzle = &puzzle::Puzzle::parse_labelled("ABR/D_A/UFG", "blank-last").unwrap();
    let (numbering, direction) = Default::default();
    match (read::moves::MoveReader { puzzle, numbering, direction }).answer(source) {
        Ok(answer) => answer.replay().into_iter().for_each(|replay| {
            assert_eq!(puzzle.start().after(replay.played()).as_ref(), Some(replay.board()));
        }),
        Err(message) => assert!(message.len() < MAX_MESSAGE_BYTES),
    }
}

/// The input is a route's index, a query string, a line ending and a body.
pub fn request(input: &[u8]) {
    let [route, rest @ ..] = input else { return };
    let mut parts = rest.splitn(2, |&byte| byte == b'\n');
    let (query, body) = (String::from_utf8_lossy(parts.next().unwrap_or_default()), parts.next());
    let routes = api::each_operation!(checker());
    routes[usize::from(*route) % routes.len()](&query, body);
}

fn checker<O: Operation>() -> fn(&str, Option<&[u8]>) {
    check_request::<O>
}

/// Runs a request with no budget. Any error must be a short client error.
fn check_request<O: Operation>(query: &str, body: Option<&[u8]>) {
    let (now, max_timeout) = (Instant::now(), Duration::from_secs(30));
    let parsed = api::parse::<O>(query, body, now, max_timeout, &mut Default::default());
    let task = SOLVER.task(limits::Budget::until(now));
    let outcome = parsed.and_then(|(operation, _)| operation.run(&SOLVER, &task));
    if let Err(problem) = outcome {
        assert!(problem.status < 500 && problem.detail.len() < MAX_MESSAGE_BYTES, "{problem:?}");
    }
}
