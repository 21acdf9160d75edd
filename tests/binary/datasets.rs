//! Tests of making puzzles: scrambles as moves, large sets, and goals with `?`.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Server, assert_has_fields, run};

#[test]
fn a_scramble_is_written_as_moves_and_read_back() {
    let server = Server::start(&[]);
    for mut request in [
        json!({ "rows": 3, "direction": "tile" }),
        json!({ "rows": 2, "cols": 5, "goal": "snail" }),
        json!({ "goal": "3 0 1/2 9 4", "blank": 9 }),
    ] {
        let mut asking = request.clone();
        (asking["path"], asking["count"], asking["seed"]) = (true.into(), 2.into(), 1.into());
        let made = server.call("/scramble", &asking);
        assert_eq!(made["moves"], made["paths"][0]);
        request["scramble"] = made["paths"][1].clone();
        let expected = json!({ "board": made["boards"][1], "goal": made["goal"] });
        assert_has_fields(&server.call("/solve", &request), &expected);
        assert_has_fields(&server.call("/hint", &request), &expected);
        let batch = server.call("/solve/batch", &json!({ "puzzles": [request] }));
        assert_has_fields(&batch["results"][0], &expected);
    }
    assert_eq!(server.post("/solve?rows=3&scramble=LU", "").json()["moves"], "dr");
    assert_eq!(server.post("/solve", "labels=true&goal=AB/C_&scramble=LU").json()["moves"], "dr");

    let (_, moves, _) = run(&["scramble", "--length", "9", "--path", "--print", "runs"], "");
    let (_, length, _) =
        run(&["solve", "--rows", "3", "--scramble", &moves, "--print", "length"], "");
    assert_eq!(length, "9\n");
}

#[test]
fn a_scramble_that_describes_no_board_is_refused_by_name() {
    let server = Server::start(&[]);
    for (route, form, code, field, cause) in [
        ("/solve", "scramble=LU", "invalid_moves", "scramble", "needs `rows`"),
        ("/solve", "scramble=LUU&rows=2", "invalid_moves", "scramble", "move 3 is illegal"),
        ("/solve", "scramble=L&board=1230", "unsupported", "scramble", "either"),
        ("/solve", "scramble=L&goal=1?/?0", "unsupported", "goal", "without `?`"),
        ("/scramble", "goal=1?/?0", "unsupported", "goal", "without `?`"),
        ("/scramble", "direction=tile", "unsupported", "direction", "path"),
        ("/scramble", "count=10001", "invalid_option", "count", "to 10000"),
    ] {
        let problem = server.post(route, form).problem(422, code);
        assert_eq!(problem["field"], field, "{form}");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
    // Above a board, such a line is a title.
    let titled = server.post("/solve", "Id: first\n1 2\n0 3").json();
    assert_has_fields(&titled, &json!({ "moves": "r", "ignored": ["Id: first"] }));
}

#[test]
fn a_constructed_board_is_reported_and_is_not_cached_if_the_clock_chose_it() {
    let server = Server::start(&[]);
    for (options, sampling, cache_control) in [
        ("length=20&timeout_ms=60000", "walk", "max-age=86400"),
        ("length=20&sampling=constructed&timeout_ms=60000", "constructed", "max-age=86400"),
        ("length=60&max_states=5000", "constructed", "max-age=86400"),
        ("length=60&timeout_ms=0", "constructed", "no-store"),
    ] {
        let reply = server.get(&format!("/scramble?rows=6&seed=1&{options}"));
        assert_eq!(reply.json()["sampling"], sampling, "{options}");
        assert_eq!(reply.header("cache-control"), Some(cache_control), "{options}");
    }
    let command = "scramble --rows 6 --length 60 --count 50 --max-states 5000 --seed 1";
    let (_, boards, note) = run(&Vec::from_iter(command.split(' ')), "");
    assert!(boards.lines().count() == 50 && note.contains("constructed"), "{note}");
}

#[test]
fn the_command_line_makes_larger_sets_than_the_server() {
    let (code, boards, _) = run(&["scramble", "--rows", "4", "--count", "50000"], "");
    assert_eq!((code, HashSet::<_>::from_iter(boards.lines()).len()), (0, 50_000));
    let (code, boards, note) =
        run(&["scramble", "--rows", "4", "--length", "5", "--count", "1000000"], "");
    assert_eq!((code, boards.lines().count()), (0, 54));
    assert!(note.contains("only 54 of the 1000000"), "{note}");
    for (flags, cause) in
        [(&["1000001"][..], "1 to 1000000"), (&["1000000", "--json"], "--json allows")]
    {
        let (code, _, error) = run(&[&["scramble", "--rows", "32", "--count"], flags].concat(), "");
        assert!(code == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn stages_with_wildcards_keep_the_tile_numbers_and_can_be_chained() {
    let server = Server::start(&[]);
    let (mut board, mut moves) = (json!("867/254/301"), String::new());
    for goal in [
        json!("123/???/???"),
        json!([[1, 2, 3], [4, "?", "?"], [7, "?", "?"]]),
        json!("blank-last"),
    ] {
        let reply = server.call("/solve", &json!({ "board": board, "goal": goal }));
        assert!(reply["optimal"] == true && reply.get("labels").is_none(), "{reply}");
        assert_eq!(reply["goal"].as_array().unwrap()[..3], [1, 2, 3]);
        moves += reply["moves"].as_str().unwrap();
        board = reply["goal"].clone();
    }
    assert_eq!(
        server.call("/verify", &json!({ "board": "867/254/301", "moves": moves }))["solved"],
        true
    );
}

#[test]
fn a_numbered_goal_with_wildcards_equals_the_labelled_goal() {
    let server = Server::start(&[]);
    let labelled = json!({ "labels": true, "board": "867/254/301", "goal": "1?3/???/??_" });
    let expected = json!({ "moves": server.call("/solve", &labelled)["moves"] });
    for request in [
        json!({ "board": "867/254/301", "goal": "1 ? 3\r\n? ? ?\r\n? ? x\r\n" }),
        json!({ "board": "867/254/301", "goal": "1?3?????0" }),
        json!({ "board": "867/254/301", "goal": [1, "?", 3, "?", "?", "?", "?", "?", null] }),
        json!({ "board": "867/254/391", "goal": "1?3/???/??9", "blank": 9 }),
        json!({ "board": "7 5 6/1 4 3/2 -1 0", "goal": "0 ? 2/? ? ?/? ? _" }),
        json!({ "board": "8 6 7\n2 5 4\n3 0 1\n\n1 ? 3\n? ? ?\n? ? 0" }),
        json!({ "board": "Goal: 1?3/???/??0\nStart: 867/254/301" }),
    ] {
        assert_has_fields(&server.call("/solve", &request), &expected);
    }
    for (goal, cause) in [
        ("11?/???/???", "repeated_tile"),
        ("19?/???/???", "not_a_tile"),
        ("1q?/???/???", "not_a_tile"),
        ("0x?/???/???", "two_blanks"),
        ("1??/???", "size_mismatch"),
    ] {
        let reply =
            server.post("/solve", json!({ "board": "867/254/301", "goal": goal }).to_string());
        assert_has_fields(
            &reply.problem(422, "invalid_board"),
            &json!({ "field": "goal", "cause": cause }),
        );
    }
}

#[test]
fn hint_and_solutions_read_cases_and_pairs() {
    let cases = "2\n1 2\n0 3\n\n0 3\n2 1\n";
    assert_eq!(run(&["hint", "--cases"], cases).1, "r 0, u 2\nd 5, r 5\n");
    assert_eq!(run(&["solutions", "--cases"], cases).1, "r\ndruldr rdlurd\n");
    assert_eq!(run(&["hint", "--pairs"], "1230\n1203\n").1, "l 0, u 2\n");
    assert_eq!(run(&["solutions", "--pairs"], "1230\n1203\n").1, "l\n");
}
