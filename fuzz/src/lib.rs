//! What must hold for any input. The readers are private to slidesolve, so its modules are compiled
//! in here rather than exported for this.

#![cfg(not(test))]
#![allow(dead_code, unused_imports, reason = "only part of slidesolve is fuzzed")]

#[path = "../../src/api/mod.rs"]
mod api;
#[path = "../../src/puzzle/mod.rs"]
mod puzzle;
#[path = "../../src/read/mod.rs"]
mod read;
#[path = "../../src/search/mod.rs"]
mod search;
#[path = "../../src/solver/mod.rs"]
mod solver;
#[path = "../../src/tables/mod.rs"]
mod tables;

use std::sync::LazyLock;
use std::time::Duration;

use api::Operation;
use read::{Hints, Source};

const MAX_MESSAGE_BYTES: usize = 400;

/// A board is valid and reads back from its own text; an error is short.
pub fn board(input: &[u8]) {
    let [hint, text @ ..] = input else { return };
    let text = String::from_utf8_lossy(text);
    let hints = Hints {
        rows: (hint & 1 != 0).then_some(3),
        cols: (hint & 2 != 0).then_some(2),
        blank: (hint & 4 != 0).then_some(i32::from(hint >> 3) - 1),
    };
    match read::board(Source::Text(&text), hints) {
        Ok((board, numbering)) => {
            assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
            let numbers = format!("{:?}", numbering.numbers(&board));
            assert_eq!(read::goal(Source::Json(&numbers), board.size(), numbering), Ok(board));
        }
        Err(error) => assert!(error.to_string().len() < MAX_MESSAGE_BYTES),
    }
}

/// The count is that of the moves handed over; an error is short.
pub fn moves(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let source = read::json::embedded(&text).map_or(Source::Text(&text), Source::Json);
    let mut total = 0;
    let count = read::moves::read(source, |_, times| {
        total += times;
        Ok(())
    });
    match count {
        Ok(count) => assert_eq!(count, total),
        Err(message) => assert!(message.len() < MAX_MESSAGE_BYTES),
    }
}

/// A route's number, a query string, a line end and a body: all that the extractor hands on.
pub fn request(input: &[u8]) {
    let [route, rest @ ..] = input else { return };
    let mut parts = rest.splitn(2, |&byte| byte == b'\n');
    let (query, body) = (String::from_utf8_lossy(parts.next().unwrap_or_default()), parts.next());
    match route % 6 {
        0 => answer::<api::solve::Solve>(&query, body),
        1 => answer::<api::batch::Batch>(&query, body),
        2 => answer::<api::hint::Hint>(&query, body),
        3 => answer::<api::verify::Verify>(&query, body),
        4 => answer::<api::solutions::Solutions>(&query, body),
        _ => answer::<api::scramble::Scramble>(&query, body),
    }
}

/// Whatever parses also runs, on no budget; an error is the caller's, and short.
fn answer<O: Operation>(query: &str, body: Option<&[u8]>) {
    static SOLVER: LazyLock<solver::Solver> = LazyLock::new(solver::Solver::new);
    let outcome = api::parse::<O>(query, body, Duration::from_secs(30))
        .and_then(|(operation, _)| operation.run(&SOLVER, &search::Budget::new(Duration::ZERO)));
    if let Err(problem) = outcome {
        assert!(problem.status < 500 && problem.detail.len() < MAX_MESSAGE_BYTES, "{problem:?}");
    }
}
