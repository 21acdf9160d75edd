//! Tables that outlast a process, and tables that are ready before they are asked for.

use std::fs;
use std::path::Path;

use crate::support::{Server, binary, eventually, finish, run};

/// A 2x7, which takes minutes without tables.
const HARD: &str = "0 13 12 11 10 9 8/7 6 5 4 3 2 1";

/// Solves it for a user whose cache directory is `home`, and gives the warnings.
fn solve(home: &Path, flags: &[&str]) -> String {
    let mut command = binary();
    command.env_remove("SLIDESOLVE_NO_CACHE").env("XDG_CACHE_HOME", home).env("LOCALAPPDATA", home);
    let (_, output, warnings) = finish(command.args(["solve", HARD, "--json"]).args(flags), "");
    assert!(output.contains(r#""optimal":true"#), "{output}{warnings}");
    warnings
}

fn files(dir: &Path) -> usize {
    fs::read_dir(dir).map_or(0, Iterator::count)
}

#[test]
fn a_command_keeps_its_tables_for_the_user_unless_told_otherwise() {
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (home, other) = (home.path(), other.path());
    solve(home, &["--no-cache"]);
    solve(home, &["--cache", other.to_str().unwrap()]);
    assert_eq!((files(home), files(other)), (0, 1));
    assert_eq!(solve(home, &[]), "");
    assert_eq!(files(&home.join("slidesolve")), 1);

    let file = fs::read_dir(other).unwrap().next().unwrap().unwrap().path();
    let warning = |dir: &Path| solve(home, &["--cache", dir.to_str().unwrap()]);
    assert_eq!(warning(other), "");
    fs::write(&file, "SLIDEPDB").unwrap();
    assert!(warning(other).contains("truncated"));
    assert!(warning(&file).contains("cannot keep"));
}

#[test]
fn a_named_cache_wins_over_the_variable_that_turns_it_off() {
    let dir = tempfile::tempdir().unwrap();
    let mut command = binary();
    command.env("SLIDESOLVE_CACHE", dir.path()).args(["solve", HARD]);
    assert!(finish(&mut command, "").0 == 0 && files(dir.path()) == 0);
    assert_eq!(finish(command.arg("--cache").arg(dir.path()), "").0, 0);
    assert_eq!(files(dir.path()), 1);
}

#[test]
fn a_server_preloads_into_its_cache_and_the_next_one_from_it() {
    let dir = tempfile::tempdir().unwrap();
    let flags = ["--preload", "3x4, 9x9", "--cache", dir.path().to_str().unwrap()];
    let first = Server::start(&flags);
    first.log.next_with("built the 4x3 tables");
    let is_whole = |entry: fs::DirEntry| entry.path().extension().is_some_and(|it| it == "pdb");
    eventually("they are saved", || fs::read_dir(&dir).unwrap().flatten().any(is_whole));
    assert!(first.metric(r#"memory_bytes{use="tables"}"#) > 0);

    assert!(Server::start(&flags).log.next_with("the 4x3 tables").contains("loaded"));
}

#[test]
fn a_build_that_fails_is_logged() {
    let server = Server::start(&["--preload", "4x4", "--memory-mb", "64"]);
    assert!(server.log.next_with("the 4x4 tables").contains("no room"));
}

#[test]
fn tables_are_put_in_the_cache_ahead_of_their_use() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().to_str().unwrap();
    assert_eq!(run(&["tables", "cache", "2x9,3x4", "--cache", path], "").0, 0);
    assert_eq!(files(dir.path()), 2);
    assert_eq!(run(&["tables", "cache", "3x4", "--goal", "snail", "--cache", path], "").0, 0);
    assert!(files(dir.path()) > 2);
    let server = Server::start(&["--preload", "9x2", "--cache", path]);
    assert!(server.log.next_with("the 9x2 tables").contains("loaded"));

    for (size, cause) in [("3x3", "10 to 25 cells"), ("6x6", "10 to 25"), ("5x5", "--cache")] {
        let (code, _, error) = run(&["tables", "cache", size, "--no-cache"], "");
        assert!(code != 0 && error.contains(cause), "{error}");
    }
}
