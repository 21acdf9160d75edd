//! Tests of grading: written answers, reviews and ids.

use serde_json::{Value, json};

use crate::support::{Server, assert_has_fields, hard_board, run};

const BOARD: &str = "123/405/786";

/// The standard output of a command that succeeds.
#[track_caller]
fn output(args: &[&str], input: &str) -> String {
    let (code, out, errors) = run(args, input);
    assert_eq!(code, 0, "{args:?}: {errors}");
    out
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_answer_is_correct_if_it_solves_the_board_or_rightly_calls_it_unsolvable() {
    let server = Server::start(&[]);
    for (board, moves, expected) in [
        (BOARD, "1. Slide 5 left\n2. Slide 6 up\n", json!({ "correct": true, "optimal": true })),
        (BOARD, "5 right, 6 up", json!({ "correct": false, "first_illegal": 0, "shortest": 2 })),
        (BOARD, "Unsolvable.", json!({ "correct": false, "legal": true, "shortest": 2 })),
        ("123/456/780", "unsolvable", json!({ "correct": false, "solved": false, "length": 0 })),
        ("123/456/870", "unsolvable", json!({ "correct": true, "solved": false })),
        ("123/456/870", "", json!({ "correct": false })),
    ] {
        let reply = server.call("/verify", &json!({ "board": board, "moves": moves }));
        assert_has_fields(&reply, &expected);
    }
    let prose = json!({ "board": BOARD, "moves": "not left, but right" }).to_string();
    server.post("/verify", prose).problem(422, "invalid_moves");
    server.post("/solve", "board=1203&moves=unsolvable").problem(422, "invalid_moves");
    for (board, verdict) in [(BOARD, "wrongly"), ("123/456/870", "rightly")] {
        let out = output(&["verify", board, "--moves", "unsolvable"], "");
        assert_eq!(out, format!("{verdict} called unsolvable\n"));
    }
}

#[test]
fn verify_reads_back_whatever_print_writes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut request = || {
        let (rows, cols) = (random.usize(2..7), random.usize(2..7));
        let mut tiles = Vec::from_iter(0..rows * cols);
        random.shuffle(&mut tiles);
        let label = |&tile: &usize| {
            [None, Some("R"), Some("up"), Some("a, b"), Some("é")][tile.min(1 + tile % 4)]
        };
        let mut request = match random.u8(..3) {
            0 => json!({ "board": tiles }),
            1 => json!({ "board": tiles, "blank": rows * cols - 1 }),
            _ => json!({ "board": Vec::from_iter(tiles.iter().map(label)), "labels": true }),
        };
        request["rows"] = rows.into();
        request["direction"] = ["blank", "tile"][random.usize(..2)].into();
        request
    };
    let requests = Vec::from_iter((0..120).map(|_| request()));
    let lines = |requests: &[Value]| String::from_iter(requests.iter().map(|it| format!("{it}\n")));
    let solve = |format| {
        output(
            &["solve", "--lines", "--algorithm", "reduction", "--print", format],
            &lines(&requests),
        )
    };
    let lengths = solve("length");
    for format in ["moves", "runs", "tiles", "words"] {
        let mut answers = requests.clone();
        answers
            .iter_mut()
            .zip(solve(format).lines())
            .for_each(|(it, moves)| it["moves"] = moves.into());
        let verdicts =
            output(&["verify", "--lines", "--json", "--timeout-ms", "0"], &lines(&answers));
        assert_eq!(verdicts.lines().count(), requests.len());
        for (verdict, length) in json_lines(&verdicts).iter().zip(lengths.lines()) {
            assert_has_fields(
                verdict,
                &json!({ "correct": true, "length": length.parse().unwrap_or(0) }),
            );
        }
    }
}

#[test]
fn print_writes_runs_tiles_and_words() {
    let print = |format| output(&["solve", "123/056/478", "--print", format], "");
    assert_eq!(print("runs"), "DR2\n");
    assert_eq!(print("tiles"), "4 7 8\n");
    assert_eq!(print("words"), "Slide 4 up\nSlide 7 left\nSlide 8 left\n");
    let (code, _, errors) = run(&["solve", "11/02", "--labels", "--print", "tiles"], "");
    assert!(code == 2 && errors.contains("--print words"), "{errors}");
}

#[test]
fn a_wrong_answer_to_a_hard_board_uses_little_or_none_of_the_budget() {
    let server = Server::start(&[]);
    let request = json!({ "board": hard_board(), "goal": "blank-first", "moves": "d" });
    let mut limited = request.clone();
    limited["max_states"] = 1_000_000.into();
    let reply = server.call("/verify", &limited);
    assert_has_fields(&reply, &json!({ "legal": false, "shortest": null, "optimal": false }));
    assert!(server.metric("states_explored_total") <= 30_000);
    // Even a small part of this budget would exceed the test's timeout.
    let out = output(&["verify", "--timeout-ms", "30000000000"], &request.to_string());
    assert_eq!(out, "illegal at move 1\n");
}

#[test]
fn a_review_lists_the_distances_and_the_wasted_moves() {
    let server = Server::start(&[]);
    let request = |board, moves| json!({ "board": board, "moves": moves, "review": true });
    let review = json!({ "remaining": [2, 3, 2, 1, 0], "proven": true, "wasted": [0] });
    assert_eq!(server.call("/verify", &request(BOARD, "LR2D"))["review"], review);
    assert_eq!(server.call("/verify", &request("213/405/786", "L")).get("review"), None);

    let (longest, too_long) = ("LR".repeat(5000), "LR".repeat(5000) + "L");
    let reply = server.call("/verify", &request(BOARD, &longest));
    assert_eq!(reply["review"]["wasted"].as_array().unwrap().len(), 5000);
    let refused = server.post("/verify", request(BOARD, &too_long).to_string());
    assert_eq!(refused.problem(422, "unsupported")["field"], "review");

    let out = output(&["verify", BOARD, "--moves", "LR2D", "--review"], "");
    assert_eq!(out, "solved in 4, shortest 2\nremaining: 2 3 2 1 0\nwasted moves: 1\n");
}

#[test]
fn every_reply_and_error_repeats_the_id() {
    let server = Server::start(&[]);
    for (route, fields) in [
        ("/solve", r#""board": "1203""#),
        ("/hint", r#""board": "1203""#),
        ("/verify", r#""board": "1203", "moves": "r""#),
        ("/solutions", r#""board": "1203""#),
        ("/scramble", r#""rows": 2"#),
        ("/solve/batch", r#""puzzles": []"#),
        ("/solve", r#""board": "1103""#),
        ("/solve", r#""unknown": 1, "board": "1203""#),
        ("/solve?unknown=1", r#""board": "1203""#),
        ("/solve", r#""board": "123456789a0b", "rows": 3, "algorithm": "table""#),
        ("/solve/stream", r#""board": "1203""#),
        ("/solve/stream", r#""board": "867254301", "algorithm": "astar", "max_states": 1"#),
    ] {
        for id in [r#""a \"b\"""#, "12345678901234567890123"] {
            let mut client = server.connect();
            client.request("POST", route, "", format!(r#"{{{fields}, "id": {id}}}"#).as_bytes());
            let expected: Value = serde_json::from_str(id).unwrap();
            let reply = if route.ends_with("stream") {
                client.reply_head();
                std::iter::from_fn(|| client.event()).last().unwrap().1
            } else {
                client.reply().json()
            };
            assert_eq!(reply["id"], expected, "{route} {fields}");
        }
    }
    assert_eq!(server.get("/solve?board=1203&id=7").json()["id"], "7");
    for id in [json!([1]), json!(true), json!("x".repeat(300))] {
        let reply = server.post("/solve", json!({ "board": "1203", "id": id }).to_string());
        assert_has_fields(&reply.problem(422, "invalid_option"), &json!({ "field": "id" }));
    }
}

#[test]
fn each_puzzle_of_a_batch_or_a_stream_has_its_own_id() {
    let puzzles = json!([
        { "board": "1203", "id": 1 },
        { "board": "1103", "id": "two" },
        { "board": "867254301", "algorithm": "given", "id": 3 },
        { "board": "123456789a0b", "rows": 3, "algorithm": "table", "id": 4 },
        { "board": "1203" },
    ]);
    let batch =
        Server::start(&[]).call("/solve/batch", &json!({ "puzzles": puzzles, "id": "all" }));
    let input = String::from_iter(puzzles.as_array().unwrap().iter().map(|it| format!("{it}\n")));
    let lines = json_lines(&run(&["solve", "--lines", "--json"], input).1);
    for results in [batch["results"].as_array().unwrap(), &lines] {
        let ids = Value::from_iter(results.iter().map(|result| result["id"].clone()));
        assert_eq!(ids, json!([1, "two", 3, 4, null]));
        assert_eq!(results[1]["error"]["id"], "two");
    }
}
