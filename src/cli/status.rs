//! The status line, which shows a command's progress on standard error if that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::limits::{Progress, ProgressCallback, lock};
use crate::puzzle::Size;

/// The line that is on the screen, if there is one.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Erases the status line, and keeps it from being drawn until the guard is dropped.
pub(super) fn hide() -> MutexGuard<'static, Option<ProgressBar>> {
    let mut line = lock(&LINE);
    line.take().inspect(ProgressBar::finish_and_clear);
    line
}

/// What the status line reports.
#[derive(Default)]
pub(super) struct Status {
    /// When the first job arrived. The time before that was spent on waiting for input.
    started: OnceLock<Instant>,
    /// Set while the command waits for input, and once it has finished.
    is_hidden: AtomicBool,
    boards_done: AtomicU64,
    /// The progress of the first board.
    progress: Arc<Mutex<Option<Progress>>>,
}

impl Status {
    /// The line is hidden while the command waits for input, which the user may be typing.
    pub fn set_waiting_for_input(&self, is_waiting: bool) {
        self.is_hidden.store(is_waiting, Relaxed);
        if !is_waiting {
            self.started.get_or_init(Instant::now);
        }
    }

    pub fn count_board(&self) {
        self.boards_done.fetch_add(1, Relaxed);
    }

    /// A callback that shows one board's progress, or `None` if there is no status line.
    pub fn progress_callback(&self) -> Option<ProgressCallback> {
        let latest = Arc::clone(&self.progress);
        let store = move |progress: &Progress| *lock(&latest) = Some(progress.clone());
        io::stderr().is_terminal().then(|| ProgressCallback::new(store))
    }

    /// Draws the line. `building` is the size whose tables are being built.
    pub fn draw(&self, building: Option<Size>) {
        let mut line = lock(&LINE);
        match self.started.get().filter(|_| !self.is_hidden.load(Relaxed)) {
            Some(started) => line
                .get_or_insert_with(|| ProgressBar::no_length().with_style(style("{wide_msg}")))
                .set_message(self.text(started.elapsed(), building)),
            None => drop(line.take().inspect(ProgressBar::finish_and_clear)),
        }
    }

    /// Erases the line for good.
    pub fn close(&self) {
        self.is_hidden.store(true, Relaxed);
        drop(hide());
    }

    fn text(&self, elapsed: Duration, building: Option<Size>) -> String {
        let (boards, seconds) = (self.boards_done.load(Relaxed), elapsed.as_secs_f64());
        let mut parts = Vec::from_iter(building.map(|size| format!("building the {size} tables")));
        if boards > 0 {
            let (plural, rate) = (if boards == 1 { "" } else { "s" }, boards as f64 / seconds);
            parts.push(format!("{} board{plural}, {rate:.1} a second", HumanCount(boards)));
        } else if let Some(progress) = &*lock(&self.progress) {
            let length = progress.length().map(|length| format!("best length {length}"));
            parts.push(length.unwrap_or("no path yet".into()));
            parts.push(format!("lower bound {}", progress.lower_bound()));
            parts.push(format!("{} states", HumanCount(progress.explored())));
        }
        parts.push(format!("{seconds:.1} s"));
        parts.join(", ")
    }
}

pub(super) fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
