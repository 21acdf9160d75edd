//! Tests the on-disk cache of pattern databases, and preloading them at startup.

use std::fs;
use std::path::Path;

use crate::support::{Server, binary, eventually, run, run_command};

/// A 2x7 board that takes minutes to solve optimally without pattern databases.
const HARD_BOARD: &str = "0 13 12 11 10 9 8/7 6 5 4 3 2 1";

/// Solves `HARD_BOARD` with `user_cache` as the user's cache directory, and returns standard error.
fn solve(user_cache: &Path, flags: &[&str]) -> String {
    let mut command = binary();
    command
        .env_remove("SLIDESOLVE_NO_CACHE")
        .env("XDG_CACHE_HOME", user_cache)
        .env("LOCALAPPDATA", user_cache);
    let (_, output, warnings) =
        run_command(command.args(["solve", HARD_BOARD, "--json"]).args(flags), "");
    assert!(output.contains(r#""optimal":true"#), "{output}{warnings}");
    warnings
}

fn file_count(dir: &Path) -> usize {
    fs::read_dir(dir).map_or(0, Iterator::count)
}

#[test]
fn solve_saves_pattern_databases_in_the_user_cache_unless_a_flag_overrides_it() {
    let [user_cache, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (user_cache, other) = (user_cache.path(), other.path());
    solve(user_cache, &["--no-cache"]);
    solve(user_cache, &["--cache", other.to_str().unwrap()]);
    assert_eq!((file_count(user_cache), file_count(other)), (0, 1));
    assert_eq!(solve(user_cache, &[]), "");
    assert_eq!(file_count(&user_cache.join("slidesolve")), 1);

    let file = fs::read_dir(other).unwrap().next().unwrap().unwrap().path();
    let warning = |dir: &Path| solve(user_cache, &["--cache", dir.to_str().unwrap()]);
    assert_eq!(warning(other), "");
    fs::write(&file, "SLIDEPDB").unwrap();
    assert!(warning(other).contains("truncated"));
    assert!(warning(&file).contains("cannot save"));
}

#[test]
fn the_cache_flag_overrides_the_no_cache_variable() {
    let dir = tempfile::tempdir().unwrap();
    let mut command = binary();
    command.env("SLIDESOLVE_CACHE", dir.path()).args(["solve", HARD_BOARD]);
    assert!(run_command(&mut command, "").0 == 0 && file_count(dir.path()) == 0);
    assert_eq!(run_command(command.arg("--cache").arg(dir.path()), "").0, 0);
    assert_eq!(file_count(dir.path()), 1);
}

#[test]
fn preloaded_pattern_databases_are_saved_and_then_loaded_by_the_next_server() {
    let dir = tempfile::tempdir().unwrap();
    let flags = ["--preload", "3x4, 9x9", "--cache", dir.path().to_str().unwrap()];
    let first = Server::start(&flags);
    first.log.next_with("built the 4x3 databases");
    let is_complete_file =
        |entry: fs::DirEntry| entry.path().extension().is_some_and(|ext| ext == "pdb");
    eventually("the pattern databases are saved", || {
        fs::read_dir(&dir).unwrap().flatten().any(is_complete_file)
    });
    assert!(first.metric(r#"memory_bytes{use="tables"}"#) > 0);

    assert!(Server::start(&flags).log.next_with("the 4x3 databases").contains("loaded"));
}

#[test]
fn a_failed_pattern_database_build_is_logged() {
    let server = Server::start(&["--preload", "4x4", "--memory-mb", "64"]);
    assert!(server.log.next_with("the 4x4 databases").contains("do not fit"));
}

#[test]
fn the_tables_cache_command_builds_pattern_databases_in_advance() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().to_str().unwrap();
    assert_eq!(run(&["tables", "cache", "2x9,3x4", "--cache", path], "").0, 0);
    assert_eq!(file_count(dir.path()), 2);
    assert_eq!(run(&["tables", "cache", "3x4", "--goal", "snail", "--cache", path], "").0, 0);
    assert!(file_count(dir.path()) > 2);
    let server = Server::start(&["--preload", "9x2", "--cache", path]);
    assert!(server.log.next_with("the 9x2 databases").contains("loaded"));

    for (size, cause) in [("3x3", "10 to 25 cells"), ("6x6", "10 to 25"), ("5x5", "--cache")] {
        let (code, _, error) = run(&["tables", "cache", size, "--no-cache"], "");
        assert!(code != 0 && error.contains(cause), "{error}");
    }
}

#[test]
fn the_tables_cache_command_can_build_every_goal_and_reports_a_cache_that_is_too_small() {
    let dir = tempfile::tempdir().unwrap();
    let cache_all = |flags: &[&str]| {
        let path = dir.path().to_str().unwrap();
        run(&[&["tables", "cache", "2x7", "--all", "--cache", path], flags].concat(), "")
    };
    // The blank has four kinds of cell, and each set takes about 7 MiB.
    let (code, _, error) = cache_all(&["--cache-mb", "16"]);
    assert!(code != 0 && error.contains("--cache-mb"), "{error}");
    assert_eq!(file_count(dir.path()), 2);
    assert_eq!((cache_all(&[]).0, file_count(dir.path())), (0, 4));
}
