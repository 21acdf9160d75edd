//! Shares one time budget among the puzzles of a batch.
//!
//! Every puzzle first runs its baseline steps, which give it a path, or only a lower bound if it
//! asks for a specific exact search. Proofs follow. If they cannot all finish, the remaining time
//! shortens the unproven paths instead.

use std::time::{Duration, Instant};

use super::tuning::*;
use super::{Engine, Plan, PlanStep, Role};
use crate::limits::{Activity, Budget, Limit};
use crate::search::Run;

/// Runs those steps of a plan that have one of the roles.
type RunSteps<'a> = &'a dyn Fn(&mut Run<'_>, &Plan, &[Role]) -> Result<(), Limit>;

pub(in crate::solver) struct Batch<'a> {
    pub run_steps: RunSteps<'a>,
    pub budget: &'a Budget,
    /// The number of moves that the first paths of the remaining jobs may have in total.
    pub move_quota: usize,
}

/// One puzzle of a batch.
pub(in crate::solver) struct Job<'a> {
    pub run: Run<'a>,
    pub plan: Plan,
    /// The job's final outcome. It is set once more time would not help the job.
    pub result: Option<Result<(), Limit>>,
}

/// Whether a batch must skip its remaining puzzles, apart from table answers.
pub(in crate::solver) fn is_too_late_for_first_path(budget: &Budget) -> bool {
    budget.is_cancelled() || budget.is_overdue_by(FIRST_PATH_GRACE)
}

impl Batch<'_> {
    /// Gives each job a table answer or its baseline steps, and then divides the rest of the
    /// budget.
    pub fn solve(&mut self, mut jobs: Vec<&mut Job<'_>>) {
        let mut for_quick_tries =
            (self.budget.remaining() + FIRST_PATH_GRACE).mul_f64(FAILED_QUICK_TRIES_SHARE);
        jobs.retain_mut(|job| {
            self.run_baseline(job, &mut for_quick_tries);
            job.is_unfinished()
        });
        let (mut proofs, mut others): (Vec<_>, Vec<_>) =
            jobs.into_iter().partition(|job| job.expects_proof());
        let share = if others.is_empty() { 0.0 } else { LARGE_BOARDS_SHARE };
        let for_others = self.budget.remaining().mul_f64(share);

        // Proofs usually finish early and leave their time to later jobs, so they run first. Jobs
        // that have no path yet go first, and then the easiest.
        proofs.sort_by_key(|job| (job.run.path().is_some(), job.run.lower_bound()));
        self.try_each_proof(&mut proofs, for_others);
        if !proofs.is_empty() {
            // The remaining proofs could use up all of the time, whereas a short beam search
            // improves each path a lot.
            let each = for_others / others.len().max(1) as u32;
            others.iter_mut().for_each(|job| self.run_for(job, &[Role::Improve], each));
            proofs.iter_mut().for_each(|job| self.run_for(job, &[Role::Improve], NARROW_BEAM_TIME));
        }
        proofs.append(&mut others);
        self.run_in_rounds(proofs);
    }

    /// Runs a job's table lookup or baseline steps. `for_quick_tries` is the time that failed quick
    /// tries may still use up.
    fn run_baseline(&mut self, job: &mut Job<'_>, for_quick_tries: &mut Duration) {
        let plan = job.plan;
        if !plan.is_table_answer() && is_too_late_for_first_path(self.budget) {
            job.result = Some(job.run.check());
            return;
        }
        if !for_quick_tries.is_zero()
            && plan.steps.iter().any(|step| step.engine == Engine::IdaStar)
        {
            let (started, plan) = (Instant::now(), Plan { steps: &[PlanStep::QUICK_TRY], ..plan });
            if self.run_job(job, &plan, &[Role::QuickTry], 1.0).is_err() {
                *for_quick_tries = for_quick_tries.saturating_sub(started.elapsed());
            }
        }
        let outcome = self.run_job(job, &plan, &[Role::TableAnswer, Role::Baseline], 1.0);
        job.result = (outcome.is_err() || job.first_budgeted_step().is_none()).then_some(outcome);
    }

    /// Tries each proof once, and removes the finished jobs. The proofs leave `time_for_later`
    /// unused, plus the time for a narrow beam on each unproven path.
    fn try_each_proof(&mut self, jobs: &mut Vec<&mut Job<'_>>, time_for_later: Duration) {
        let max_for_beams = self.budget.remaining().mul_f64(NARROW_BEAMS_SHARE);
        let mut unproven_paths = jobs.iter().filter(|job| job.run.path().is_some()).count() as u32;
        for (jobs_left, job) in (1..=jobs.len()).rev().zip(&mut *jobs) {
            // A beam can take up to 1.5 times as long as it is given.
            let for_beams = max_for_beams.min(NARROW_BEAM_TIME * unproven_paths * 3 / 2);
            let Ok(time) = self.budget.check(time_for_later + for_beams) else { break };
            let had_path = job.run.path().is_some();
            self.run_for(
                job,
                &[Role::Prepare, Role::Prove],
                time.mul_f64(job.fair_share(jobs_left)),
            );
            unproven_paths -= u32::from(had_path && !job.is_unfinished());
        }
        jobs.retain(|job| job.is_unfinished());
    }

    /// Runs the searches of each job in round-robin order, until all jobs are finished or the
    /// budget ends.
    fn run_in_rounds(&mut self, mut jobs: Vec<&mut Job<'_>>) {
        use Role::{Attempt, CloseGap, Improve, Prepare, Prove};
        while !jobs.is_empty() {
            for (jobs_left, job) in (1..=jobs.len()).rev().zip(&mut jobs) {
                let Ok(time) = self.budget.check(Duration::ZERO) else { return };
                let (plan, share) = (job.plan, job.fair_share(jobs_left));
                let skips_attempt = time.mul_f64(share) < MIN_TIME_FOR_ATTEMPT;
                let roles: &[Role] = match skips_attempt {
                    true => &[Prove, CloseGap, Improve],
                    false => &[Prepare, Attempt, Prove, CloseGap, Improve],
                };
                job.result = Some(self.run_job(job, &plan, roles, share))
                    .filter(|&outcome| outcome != Err(Limit::Time));
            }
            jobs.retain(|job| job.is_unfinished());
        }
    }

    fn run_for(&mut self, job: &mut Job<'_>, roles: &[Role], time: Duration) {
        let (plan, share) = (job.plan, time.div_duration_f64(self.budget.remaining()).min(1.0));
        // A job that ran out of memory would not gain from more time.
        job.result = Some(self.run_job(job, &plan, roles, share))
            .filter(|&outcome| outcome == Err(Limit::Memory));
    }

    fn run_job(
        &mut self,
        job: &mut Job<'_>,
        plan: &Plan,
        roles: &[Role],
        share: f64,
    ) -> Result<(), Limit> {
        let had_path = job.run.path().is_some();
        if !had_path && self.move_quota == 0 && !job.plan.is_table_answer() {
            // The quota bounds the memory of the batch's paths and of its reply.
            return Err(Limit::Memory);
        }
        // Without this, a series of steps too short to poll the run would never yield to other
        // tasks.
        job.run.yield_now();
        let outcome = job.run.with_share(share, |run| (self.run_steps)(run, plan, roles));
        let first_path_length = job.run.path().filter(|_| !had_path).map_or(0, <[_]>::len);
        self.move_quota = self.move_quota.saturating_sub(first_path_length);
        outcome
    }
}

impl Job<'_> {
    fn is_unfinished(&self) -> bool {
        self.result.is_none() && !self.run.is_finished()
    }

    /// The first search step that the budget limits. Required steps run even with no budget left.
    fn first_budgeted_step(&self) -> Option<&PlanStep> {
        let mut steps = self
            .plan
            .steps
            .iter()
            .filter(|step| !matches!(step.role, Role::Prepare | Role::Preview));
        steps.find(|step| step.activity() != Activity::Required)
    }

    fn expects_proof(&self) -> bool {
        self.first_budgeted_step().is_some_and(|step| step.role == Role::Prove)
    }

    /// This job's share of the remaining budget, when `jobs` jobs, including this one, still have
    /// to run.
    fn fair_share(&self, jobs: usize) -> f64 {
        let even = 1.0 / jobs as f64;
        // An interrupted proof has little to return, so a proof may take more than an even share.
        if self.expects_proof() { even.sqrt() } else { even }
    }
}
