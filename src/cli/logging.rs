//! The server's log. A thread of its own writes it and drops lines when standard output is not
//! being read, so that logging never blocks a request.

use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, panic, thread};

use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::failure::Failure;

const MAX_BUFFERED_LINES: usize = 4096;
const MAX_FLUSH: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

/// Flushes the log when dropped.
pub(super) struct Log(Option<WorkerGuard>);

pub(super) fn start(format: Format) -> Result<Log, Failure> {
    let filter = match env::var("RUST_LOG").ok().filter(|value| !value.is_empty()) {
        Some(value) => {
            value.parse().map_err(|error| Failure::bad_input(format!("RUST_LOG: {error}")))?
        }
        None => Targets::new().with_default(Level::INFO),
    };
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_BUFFERED_LINES).finish(io::stdout());
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    let lines = match format {
        Format::Text => lines.boxed(),
        Format::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    panic::set_hook(Box::new(|panic| tracing::error!(panic = ?panic.to_string(), "a bug")));
    Ok(Log(Some(guard)))
}

/// For a command: writes warnings, and nothing else, to standard error.
pub(super) fn tell_warnings() {
    let lines = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(Level::WARN);
    // It fails only if there is a log already.
    let _ = lines.without_time().with_target(false).try_init();
}

impl Drop for Log {
    /// The guard's own drop can block on a full pipe, so it happens on a thread that may be left.
    fn drop(&mut self) {
        let (flushing, flushed) = mpsc::channel::<()>();
        let guard = self.0.take();
        thread::spawn(move || drop((guard, flushing)));
        let _ = flushed.recv_timeout(MAX_FLUSH);
    }
}
