//! The flags that choose the large 4x4 tables and the disk cache.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::FalseyValueParser;
use etcetera::BaseStrategy;

use super::arguments::ExplicitFlags;
use super::failure::print_message;
use super::{help, logging, memory};
use crate::solver::{Solver, SolverBuilder};
use crate::tables::{CacheDirectory, TablesError};

const TABLES_VARIABLE: &str = "SLIDESOLVE_TABLES";

#[derive(clap::Args)]
pub(super) struct TablesFlags {
    #[command(flatten)]
    cache: CacheFlags,
    /// Use the large 4x4 tables that `slidesolve tables build DIR` wrote
    #[arg(long, env = TABLES_VARIABLE, value_name = "DIR", help_heading = help::TABLES)]
    pub tables: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct CacheFlags {
    // This must come first, because clap removes each flag from the matches as it parses the flag's
    // field.
    #[command(flatten)]
    explicit: ExplicitFlags,
    /// Save built databases in DIR for later runs. Without this flag, the server has no cache, and
    /// the other commands use the user's cache directory
    #[arg(long, env = "SLIDESOLVE_CACHE", value_name = "DIR", help_heading = help::TABLES)]
    cache: Option<PathBuf>,
    /// The size limit of the cache in MiB. The least recently used databases are deleted
    #[arg(long, env = "SLIDESOLVE_CACHE_MB", value_name = "MIB", help_heading = help::TABLES)]
    #[arg(default_value_t = CacheDirectory::DEFAULT_MAX_BYTES >> 20)]
    cache_mb: u64,
    /// Do not read or write a cache directory
    #[arg(long, env = "SLIDESOLVE_NO_CACHE", value_parser = FalseyValueParser::new())]
    #[arg(help_heading = help::TABLES)]
    no_cache: bool,
}

impl TablesFlags {
    pub fn for_server(&self, memory: usize, workers: usize) -> Result<Solver, TablesError> {
        let builder = self.cache.builder(None).memory_limit(memory).threads(workers);
        self.with_tables(builder.time_slices()).build()
    }

    /// If the tables fail to load and only the environment variable names them, the command
    /// continues without them. The variable may have been set for a server, and the tables only
    /// save time.
    pub fn for_command(&self, threads: usize) -> Result<Solver, TablesError> {
        let builder = self.cache.for_command().threads(threads);
        self.with_tables(builder.clone()).build().or_else(|error| {
            if self.cache.explicit.contains("tables") {
                return Err(error);
            }
            print_message(&format!("continuing without {TABLES_VARIABLE}: {error}"));
            builder.build()
        })
    }

    fn with_tables(&self, builder: SolverBuilder) -> SolverBuilder {
        self.tables.iter().fold(builder, SolverBuilder::tables)
    }
}

impl CacheFlags {
    pub fn for_command(&self) -> SolverBuilder {
        // A user who has named a cache should be told if it does not work.
        if self.cache.is_some() {
            logging::log_warnings_to_stderr();
        }
        let user = etcetera::choose_base_strategy().ok();
        self.builder(user.map(|dirs| dirs.cache_dir().join("slidesolve")))
            .limit_for_extra_sets(memory::half_of_machine)
    }

    fn builder(&self, default: Option<PathBuf>) -> SolverBuilder {
        // A flag takes precedence over an environment variable.
        let is_off = self.no_cache
            && (self.explicit.contains("no_cache") || !self.explicit.contains("cache"));
        let dir = self.cache.clone().or(default).filter(|_| !is_off);
        let builder = Solver::builder().cache_limit(self.cache_mb.saturating_mul(1 << 20));
        dir.into_iter().fold(builder, SolverBuilder::cache)
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
