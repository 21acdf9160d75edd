//! Limits that must hold when options are combined.

use serde_json::{Value, json};

use crate::support::{Server, assert_has};

/// A solved square board of equal tiles.
fn equal_tiles(side: usize) -> String {
    let mut board = vec!["A".repeat(side); side].join("/");
    board.replace_range(board.len() - 1.., "_");
    board
}

fn results(server: &Server, batch: &Value) -> (Vec<Value>, usize) {
    let reply = server.post("/solve/batch", batch.to_string());
    assert_eq!(reply.status, 200, "{}", reply.body);
    (reply.json()["results"].as_array_mut().map(std::mem::take).unwrap(), reply.body.len())
}

#[test]
fn a_small_batch_of_large_defaults_is_too_large_for_a_low_ceiling() {
    let batch =
        json!({ "labels": true, "board": equal_tiles(32), "puzzles": vec![json!({}); 3900] });
    let server = Server::start(&["--memory-mb", "64"]);
    server.post("/solve/batch?timeout_ms=600000", batch.to_string()).problem(413, "too_large");
    server.await_metric(r#"memory_bytes{use="requests"}"#, 0);
}

#[test]
fn a_batch_reply_stops_at_32_mib_and_keeps_its_table_answers() {
    let mut puzzles = vec![json!({}); 8000];
    puzzles.push("AB/_C".into());
    let batch = json!({ "labels": true, "board": equal_tiles(20), "puzzles": puzzles, "timeout_ms": 600_000 });
    let (results, bytes) = results(&Server::start(&["--memory-mb", "1536"]), &batch);
    assert!((31 << 20..=32 << 20).contains(&bytes), "{bytes}");
    assert_has(&results[0], &json!({ "length": 0 }));
    assert_has(&results[7999]["error"], &json!({ "code": "search_limit", "cause": "memory" }));
    assert_has(&results[8000], &json!({ "length": 1, "algorithm": "table" }));
}

#[test]
fn labelled_table_answers_are_given_with_no_time_at_all() {
    let puzzle = json!({ "board": "BCA/AAA/AA_", "goal": "???/???/?CB" });
    let batch = json!({ "labels": true, "timeout_ms": 0, "puzzles": vec![puzzle; 5000] });
    let (results, _) = results(&Server::start(&[]), &batch);
    assert!(results.len() == 5000 && results.iter().all(|result| result["algorithm"] == "table"));
}

#[test]
fn a_goal_that_very_many_boards_fit_is_proven_under_the_lowest_ceiling() {
    let request = json!({
        "labels": true, "board": "AAAAA/AAB_C", "goal": "AAA??/????_",
        "algorithm": "idastar", "timeout_ms": 600_000,
    });
    let reply = Server::start(&["--memory-mb", "64"]).call("/solve", &request);
    assert_has(&reply, &json!({ "moves": "r", "optimal": true }));
}

#[test]
fn a_search_does_not_wait_for_memory_that_its_own_batch_holds() {
    let mut puzzles = vec![json!("123456708"); 6000];
    puzzles.push(json!({ "board": "0xfe169b4c0a73d852", "algorithm": "bfs" }));
    let batch = json!({ "puzzles": puzzles, "timeout_ms": 600_000 });
    let (results, _) = results(&Server::start(&["--memory-mb", "64"]), &batch);
    assert_has(&results[6000]["error"], &json!({ "code": "search_limit", "cause": "memory" }));
}

#[cfg(unix)]
#[test]
fn a_goal_that_prefers_two_tables_is_proven_with_one_build_under_128_mib() {
    let mut server = Server::start(&["--memory-mb", "128"]);
    let goal = Vec::from_iter([1, 0].into_iter().chain(2..16));
    for seed in 0..4 {
        let board = &server.call("/scramble", &json!({ "goal": goal, "seed": seed }))["board"];
        let mut request = json!({ "board": board, "goal": goal, "timeout_ms": 600_000 });
        assert_has(&server.call("/solve", &request), &json!({ "optimal": true }));
        // This takes all the memory that a search may have.
        request["algorithm"] = "bfs".into();
        assert_has(&server.call("/solve", &request), &json!({ "cause": "memory" }));
    }
    server.process.signal("TERM");
    assert!(server.log.next_with("tables").contains("built the 4x4 tables"));
    assert!(server.log.next_with("").contains("stopping"));
    assert_eq!(server.process.finish().0, 0);
}

#[test]
fn a_failed_scramble_reports_the_farthest_board_and_no_lower_bound() {
    let reply = Server::start(&[]).post("/scramble", "rows=6&length=900&timeout_ms=0");
    let problem = reply.problem(422, "search_limit");
    assert!((1..900).contains(&problem["farthest"].as_u64().unwrap()), "{problem}");
    assert_eq!(problem.get("lower_bound"), None);
}
