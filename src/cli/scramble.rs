//! `slidesolve scramble`.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::answers::write_json;
use super::draw::one_line;
use super::failure::Failure;
use super::flags::FieldFlags;
use super::help;
use super::output::Output;
use super::path_format::PathFormat;
use super::pipeline::{self, Jobs};
use super::runner::{Runner, ThreadsFlag};
use super::table_flags::CacheFlags;
use crate::api::scramble::ScrambleRequest;
use crate::limits::{Budget, BudgetOptions, Task};
use crate::solver::{BoardSet, PendingBoard, Sample, SampleResult, Sampling, Solver};

const MAX_COUNT: usize = 1_000_000;
/// `--json` holds the whole set in memory. This allows a million 5x5 boards.
const MAX_JSON_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub(super) struct Args {
    #[command(flatten)]
    fields: FieldFlags<ScrambleRequest>,
    /// How to write the moves of --path: rrul, R2UL, 4 1 2 or Slide 4 down [default: moves]
    #[arg(long, ignore_case = true, requires = "path", conflicts_with = "json")]
    #[arg(value_name = "WHAT", help_heading = help::OUTPUT)]
    print: Option<PathFormat>,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    cache: CacheFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let (params, threads) = (args.fields.params()?, args.threads.count());
    let request = ScrambleRequest::parse_up_to(MAX_COUNT, &params)?;
    let max_json_count = MAX_JSON_BYTES / request.bytes_per_board();
    if args.fields.json && request.recipe.board_count() > max_json_count {
        let message =
            format!("--json allows a --count of at most {max_json_count} for these boards");
        return Err(Failure::bad_input(message));
    }
    let budget = params.budget(Budget::MAX)?;
    Runner::with(args.cache.for_command().threads(threads).build()?, threads, |runner| {
        let set =
            runner.run(budget, false, |solver, task| BoardSet::new(&request.recipe, solver, task));
        let set = set.map_err(|error| request.problem(&error))?;
        Command { args, request, budget, set, for_json: Vec::new() }.run(runner)
    })
}

struct Command<'a> {
    args: &'a Args,
    request: ScrambleRequest,
    /// The budget of each board.
    budget: BudgetOptions,
    set: BoardSet,
    for_json: Vec<Sample>,
}

impl Command<'_> {
    fn run(&mut self, runner: &Arc<Runner>) -> Result<(), Failure> {
        runner.status.set_waiting_for_input(false);
        let requested = self.request.recipe.board_count();
        loop {
            let round = runner.run(self.budget, false, |solver, task| {
                // Starting a round can mean listing all of the missing boards at once.
                task.budget.multiply_time((requested - self.set.found()).max(1) as u32);
                self.set.next_round(solver, task)
            });
            match round.map_err(|error| self.request.problem(&error))? {
                Some(round) => self.run_round(round, runner)?,
                None => break,
            }
        }
        let mut out = Output::new();
        if self.args.fields.json {
            let scramble = self.set.finish(std::mem::take(&mut self.for_json), &runner.solver);
            write_json(&self.request.reply(&scramble), &mut out.answers)?;
        }
        self.notes().try_for_each(|note| out.note(&note))?;
        out.flush_answers()
    }

    /// Completes the pending boards in parallel, and prints each board when it is found.
    fn run_round(
        &mut self,
        round: impl Iterator<Item = PendingBoard> + Send + 'static,
        runner: &Arc<Runner>,
    ) -> Result<(), Failure> {
        let (sampler, is_over) =
            (Arc::new(self.set.sampler.clone()), Arc::new(AtomicBool::new(false)));
        let (budget, footprint, is_over_in_producer) =
            (self.budget, self.request.bytes_per_board(), Arc::clone(&is_over));
        let submit_round = move |jobs: &Jobs<Option<SampleResult>>| {
            round.take_while(|_| !is_over_in_producer.load(Relaxed)).try_for_each(|pending| {
                let (needs_search, sampler) =
                    (sampler.needs_search(&pending), Arc::clone(&sampler));
                let is_over = Arc::clone(&is_over_in_producer);
                let job = move |solver: &Solver, task: &Task<'_>| {
                    let time = sampler.time_for_constructing(1, task);
                    (!is_over.load(Relaxed)).then(|| sampler.complete(pending, solver, task, time))
                };
                if needs_search {
                    jobs.submit(budget, footprint, job)
                } else {
                    jobs.run_now(budget, job)
                }
            })
        };
        pipeline::run(runner, submit_round, |outcome, out| {
            let Some(outcome) = outcome.filter(|_| !self.set.is_round_over()) else {
                return Ok(());
            };
            let sample = self.set.add(outcome).map_err(|error| self.request.problem(&error))?;
            is_over.store(self.set.is_round_over(), Relaxed);
            let Some(sample) = sample else { return Ok(()) };
            runner.status.count_board();
            match self.args.fields.json {
                true => self.for_json.push(sample),
                false => writeln!(out.answers, "{}", self.line(&sample))?,
            }
            Ok(())
        })
    }

    fn line(&self, Sample { board, path, .. }: &Sample) -> String {
        let ScrambleRequest { recipe, notation, .. } = &self.request;
        let Some(path) = path else {
            return one_line(&notation.numbering.numbers(board), board.size().cols());
        };
        let steps = notation.steps(&recipe.goal, path);
        self.args.print.unwrap_or_default().format(
            &steps,
            &recipe.metric,
            |tile| tile.to_string(),
            true,
        )
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let (recipe, found, slow_walks) =
            (&self.request.recipe, self.set.found(), self.set.slow_walks());
        let requested = recipe.board_count();
        let sampling = if self.set.sampling() == Sampling::Constructed && recipe.sampling.is_none()
        {
            Some(
                "a random walk did not fit the budget, so boards were constructed, which makes \
                 them untypically easy; see --sampling"
                    .into(),
            )
        } else {
            (slow_walks > 0 && self.budget.max_states.is_none()).then(|| {
                format!(
                    "{slow_walks} of the walks ran out of time and were replaced; for the same \
                     set on every machine, use --max-states"
                )
            })
        };
        let shortage = (found < requested)
            .then(|| format!("only {found} of the {requested} requested boards exist"));
        sampling.into_iter().chain(shortage)
    }
}
