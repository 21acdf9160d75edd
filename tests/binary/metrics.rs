//! Tests the fields `metric` and `costs` on each route and on the command line.

use serde_json::{Value, json};

use crate::support::{Server, assert_has_fields, run};

const ONE_PUSH: &str = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15";

#[test]
fn pushing_a_row_is_one_move_on_every_route() {
    let server = Server::start(&[]);
    let request = json!({ "board": ONE_PUSH, "metric": "multi-tile" });
    let solved = json!({ "moves": "rrr", "length": 1, "lower_bound": 1, "optimal": true });
    assert_has_fields(&server.call("/solve", &request), &solved);
    let as_text = server.post("/solve", format!("Metric: multi-tile\n{ONE_PUSH}"));
    assert_has_fields(&as_text.json(), &solved);

    let choices = server.call("/hint", &request)["choices"].clone();
    let tiles = choices.as_array().unwrap().iter().map(|choice| &choice["tile"]);
    assert_eq!(Vec::from_iter(tiles), [15, 13, 14, 9, 5, 1]);
    assert_has_fields(
        &choices[0],
        &json!({ "move": "r", "count": 3, "from": 15, "length": 0, "best": true }),
    );

    let puzzles = json!([ONE_PUSH, { "board": ONE_PUSH, "metric": "single-tile" }]);
    let batch = server.call("/solve/batch", &json!({ "puzzles": puzzles, "metric": "multi-tile" }));
    assert_eq!([0, 1].map(|index| &batch["results"][index]["length"]), [1, 3]);

    let scramble = server.call("/scramble", &json!({ "length": 24, "metric": "multi-tile" }));
    let scrambled = json!({ "board": scramble["board"], "metric": "multi-tile" });
    assert_has_fields(
        &server.call("/solve", &scrambled),
        &json!({ "length": 24, "algorithm": "table" }),
    );
}

#[test]
fn verify_accepts_any_tile_in_line_with_the_blank_only_in_the_multi_tile_metric() {
    let server = Server::start(&[]);
    let verify = |metric, moves: Value| {
        server.call(
            "/verify",
            &json!({ "board": ONE_PUSH, "metric": metric, "moves": moves, "review": true }),
        )
    };
    for moves in [json!([15]), json!("Slide 15 left"), json!("R3"), json!("13 14 15")] {
        assert_has_fields(&verify("multi-tile", moves), &json!({ "length": 1, "optimal": true }));
    }
    let review = json!({ "remaining": [1, 2, 1, 0], "proven": true, "wasted": [0] });
    assert_has_fields(
        &verify("multi-tile", json!([1, 9, 15])),
        &json!({ "length": 3, "shortest": 1, "review": review }),
    );
    for (metric, moves) in [("single-tile", "15"), ("multi-tile", "11"), ("multi-tile", "15 right")]
    {
        assert_eq!(verify(metric, moves.into())["first_illegal"], 0, "{metric} {moves}");
    }

    // Each of these moves slides 31 tiles.
    let board = Vec::from_iter(0..64);
    let long = json!({ "board": board, "rows": 2, "metric": "multi-tile", "moves": "31 1 ".repeat(20_000) });
    let problem = server.post("/verify", long.to_string()).problem(422, "invalid_moves");
    assert!(problem["detail"].as_str().unwrap().contains("more than 1000000"));
}

#[test]
fn costs_name_tiles_as_the_board_does() {
    let server = Server::start(&[]);
    for (request, length) in [
        (json!({ "board": "123405786", "costs": "tile-number" }), 11),
        (json!({ "board": "123405786", "costs": { "5": 30, "6": 1_000_000 } }), 1_000_030),
        (json!({ "board": "123405786", "costs": " 5: 30, 6:2" }), 32),
        (json!({ "board": "123405786", "costs": {} }), 2),
        (json!({ "board": "0 1 2/3 -1 4/6 7 5", "costs": { "4": 30 } }), 31),
        (json!({ "board": "AB/_A", "goal": "AB/A_", "labels": true, "costs": { "A": 7 } }), 7),
        (json!({ "scramble": "lu", "rows": 3, "costs": "tile-number" }), 13),
    ] {
        assert_has_fields(
            &server.call("/solve", &request),
            &json!({ "length": length, "optimal": true }),
        );
    }
    assert_eq!(server.get("/solve?board=123405786&costs=5:30,6:2").json()["length"], 32);

    let hint = server.call("/hint", &json!({ "board": "123405786", "costs": "tile-number" }));
    assert_has_fields(
        &hint["choices"][0],
        &json!({ "tile": 5, "cost": 5, "length": 6, "best": true }),
    );
    let answer = json!({ "board": "123405786", "costs": "tile-number", "moves": "lrrd" });
    assert_has_fields(
        &server.call("/verify", &answer),
        &json!({ "length": 19, "shortest": 11, "optimal": false }),
    );
}

#[test]
fn a_stream_reports_lengths_in_the_metric() {
    let server = Server::start(&[]);
    for (field, value) in [("metric", "multi-tile"), ("costs", "tile-number")] {
        let mut request = json!({ "board": crate::support::hard_board(), "goal": "blank-first", "algorithm": "beam", "timeout_ms": 600_000, field: value });
        let mut client = server.connect();
        client.request("POST", "/solve/stream", "", request.to_string().as_bytes()).reply_head();
        let mut events = std::iter::from_fn(|| client.event());
        let (_, progress) = events.find(|(_, data)| data.get("moves").is_some()).unwrap();
        request.as_object_mut().unwrap().remove("algorithm");
        (request["moves"], request["max_states"]) = (progress["moves"].clone(), 0.into());
        assert_eq!(server.call("/verify", &request)["length"], progress["length"]);
        assert_ne!(progress["length"], progress["moves"].as_str().unwrap().len());
    }
}

#[test]
fn bad_values_and_unsupported_combinations_are_refused_by_name() {
    let server = Server::start(&[]);
    let multi_tile = "board=123405786&metric=multi-tile";
    for (target, code, field, words) in [
        ("/solve?board=123405786&metric=mtm".into(), "invalid_option", "metric", "multi-tile"),
        (format!("/solve?{multi_tile}&costs=1:2"), "unsupported", "costs", "multi-tile"),
        (format!("/solve?{multi_tile}&algorithm=bfs"), "unsupported", "metric", "bfs"),
        (format!("/solve?{multi_tile}&algorithm=astar"), "unsupported", "metric", "astar"),
        (
            format!("/solve?{multi_tile}&algorithm=idastar&heuristic=manhattan"),
            "unsupported",
            "metric",
            "heuristic",
        ),
        (format!("/solve?{multi_tile}&order=rldu"), "unsupported", "metric", "order"),
        (format!("/solve?{multi_tile}&trace=1"), "unsupported", "metric", "trace"),
        ("/solve?board=1203&costs=1:2&algorithm=table".into(), "unsupported", "costs", "table"),
        ("/solve?board=1203&costs=1:2&stats=true".into(), "unsupported", "costs", "stats"),
        ("/solve?board=1203&costs=1:0".into(), "invalid_option", "costs", "from 1 to 1000000"),
        ("/solve?board=1203&costs=1:1000001".into(), "invalid_option", "costs", "from 1 to"),
        ("/solve?board=1203&costs=1:1.5".into(), "invalid_option", "costs", "whole number"),
        ("/solve?board=1203&costs=1:2,1:2".into(), "invalid_option", "costs", "twice"),
        ("/solve?board=1203&costs=4:2".into(), "invalid_option", "costs", "not a tile"),
        ("/solve?board=1203&costs=0:2".into(), "invalid_option", "costs", "not a tile"),
        ("/solve?board=1203&costs=heavy".into(), "invalid_option", "costs", "tile-number"),
        ("/solve?board=0,1,-1,2&costs=tile-number".into(), "invalid_option", "costs", "tile 0"),
        (
            "/solve?board=AB/_A&labels=true&costs=tile-number".into(),
            "unsupported",
            "costs",
            "labels",
        ),
        ("/scramble?rows=5&length=9&metric=multi-tile".into(), "unsupported", "metric", "16 cells"),
        (
            "/scramble?length=9&sampling=constructed&metric=multi-tile".into(),
            "unsupported",
            "metric",
            "constructed",
        ),
        ("/scramble?costs=1:2".into(), "invalid_option", "costs", "not a field"),
    ] {
        let problem = server.get(&target).problem(422, code);
        assert_eq!(problem["field"], field, "{target}");
        assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
    }
}

#[test]
fn a_stopped_search_reports_a_lower_bound_that_exceeds_32_bits() {
    let costs = Value::from_iter((1..1024).map(|tile| (tile.to_string(), 1_000_000)));
    let request = json!({ "board": Vec::from_iter((0..1024).rev()), "goal": "blank-first", "costs": costs, "algorithm": "astar", "max_states": 1 });
    let problem =
        Server::start(&[]).post("/solve", request.to_string()).problem(422, "search_limit");
    assert!(problem["lower_bound"].as_u64().unwrap() > 32_000_000_000);
    assert!(problem["detail"].as_str().unwrap().contains("no path costs less than"));
}

#[test]
fn the_command_line_prints_lengths_and_tiles_in_the_metric() {
    let multi_tile = ["--metric", "multi-tile", "123/045/786"];
    for (command, options, expected) in [
        (&["solve", "--print", "length"][..], &multi_tile, "2\n"),
        (&["solve", "--print", "tiles"], &multi_tile, "5 6\n"),
        (&["verify", "--moves", "5 6"], &multi_tile, "optimal in 2\n"),
        (&["hint"], &multi_tile, "rr 1, r 2, u 3, d 3\n"),
        (&["hint"], &["--costs", "3:9", "12/03"], "r 9+0, u 1+10\n"),
        (&["hint"], &["--costs", "3:1", "12/03"], "r 1+0, u 1+2\n"),
        (&["solve", "--print", "length"], &["--costs", "4:10,6:5", "123/045/786"], "16\n"),
    ] {
        assert_eq!(run(&[command, options].concat(), ""), (0, expected.into(), String::new()));
    }
}
