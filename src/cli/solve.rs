use std::io::{self, BufRead, Cursor, Read};

use super::request::{SharedFlags, answer, print_line};
use super::tables::TablesFlag;
use super::{Failure, tell};
use crate::api::batch::BatchResult;
use crate::api::solve::{Solve, SolveReply};
use crate::api::{Field, MAX_BODY_BYTES, Operation, Problem, decode, to_json};
use crate::solver::Solver;

/// The values stay text, so that they are checked exactly as the request's fields are.
#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub(super) struct Args {
    /// The board, such as "2 3 4 1 5 x 7 6 8" [default: standard input]
    board: Vec<String>,
    /// Solve each line of standard input as a board of its own
    #[arg(long, conflicts_with = "board")]
    lines: bool,
    /// Print the whole reply of /solve
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    shared: SharedFlags,
    /// auto, table, bfs, idastar, beam or reduction [default: auto]
    #[arg(long)]
    algorithm: Option<String>,
    /// Whose movement the letters name: blank or tile [default: blank]
    #[arg(long)]
    direction: Option<String>,
    /// The order in which bfs tries the blank's moves [default: udlr]
    #[arg(long)]
    order: Option<String>,
    /// With --json, spell out each move
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    tables: TablesFlag,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let solver = args.tables.solver()?;
    if args.lines {
        return args.solve_lines(&solver);
    }
    let input = match &args.board[..] {
        [] => read_all(io::stdin())?,
        [dash] if dash == "-" => read_all(io::stdin())?,
        words => words.join(" ").into_bytes(),
    };
    args.print(&args.solve(&decode(&input)?, &solver)?, "")
}

impl Args {
    fn solve(&self, input: &str, solver: &Solver) -> Result<SolveReply, Problem> {
        let mut fields = self.shared.fields::<Solve>(&[
            (Field::Algorithm, self.algorithm.as_deref()),
            (Field::Direction, self.direction.as_deref()),
            (Field::Order, self.order.as_deref()),
            (Field::Steps, self.steps.then_some("true")),
        ])?;
        fields.add_body(input, Solve::BARE_BODY)?;
        fields.lift_titles()?;
        if Solve::parse(&fields)?.goal_place().is_some() {
            tell("found two boards, and took them for a start and its goal");
        }
        answer::<Solve>(&fields, solver)
    }

    fn print(&self, reply: &SolveReply, place: &str) -> Result<(), Failure> {
        if let (false, Some(bound)) = (reply.optimal, reply.lower_bound) {
            tell(&format!("{place}this path is not proven shortest; none is under {bound} moves"));
        }
        let moves = reply.moves.as_deref().unwrap_or("unsolvable");
        Ok(if self.json { print_line(&to_json(reply)) } else { print_line(moves.as_bytes()) }?)
    }

    /// Prints one line for each board, a failed one too, so that the output stays in step.
    fn solve_lines(&self, solver: &Solver) -> Result<(), Failure> {
        let mut input = utf8_stdin()?;
        let (mut failures, mut exit_code) = (0, 0);
        for number in 1.. {
            let Some(line) = read_line(&mut input)? else { break };
            let place = format!("line {number}: ");
            let line = decode(&line);
            if line
                .as_ref()
                .is_ok_and(|line| line.trim().is_empty() || line.trim().starts_with('#'))
            {
                continue;
            }
            match line.and_then(|line| self.solve(&line, solver)) {
                Ok(reply) => self.print(&reply, &place)?,
                Err(problem) => {
                    let json = to_json(&BatchResult::Failure { error: problem.clone() });
                    print_line(if self.json { &json } else { b"error" })?;
                    let failure = Failure::from(problem);
                    tell(&format!("{place}{}", failure.message));
                    (failures, exit_code) = (failures + 1, exit_code.max(failure.exit_code));
                }
            }
        }
        match failures {
            0 => Ok(()),
            _ => Err(Failure { message: format!("{failures} of the lines failed"), exit_code }),
        }
    }
}

/// Standard input as a stream of UTF-8. UTF-16 cannot be split on a byte, so it is read whole.
fn utf8_stdin() -> Result<Box<dyn BufRead>, Failure> {
    let mut stdin = io::stdin().lock();
    if !matches!(stdin.fill_buf()?, [0xff | 0xfe, ..]) {
        return Ok(Box::new(stdin));
    }
    Ok(Box::new(Cursor::new(decode(&read_all(stdin)?)?.into_owned())))
}

fn read_all(input: impl Read) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    input.take(MAX_BODY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    within_limit(bytes)
}

fn read_line(input: impl BufRead) -> Result<Option<Vec<u8>>, Failure> {
    let mut line = Vec::new();
    input.take(MAX_BODY_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    Ok(Some(within_limit(line)?).filter(|line| !line.is_empty()))
}

fn within_limit(bytes: Vec<u8>) -> Result<Vec<u8>, Failure> {
    if bytes.len() > MAX_BODY_BYTES { Err(Problem::body_too_large().into()) } else { Ok(bytes) }
}
