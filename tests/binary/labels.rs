//! Tests labelled puzzles, where tiles may share a label and the goal may have wildcards (`?`).

use serde_json::{Value, json};

use crate::support::{Server, assert_has_fields, run};

fn labelled(board: impl Into<Value>, goal: impl Into<Value>) -> Value {
    json!({ "labels": true, "board": board.into(), "goal": goal.into() })
}

#[test]
fn the_reply_numbers_labelled_tiles_and_gives_their_goal_cells() {
    let server = Server::start(&[]);
    let mut request = labelled("red blue/_ red", "? red/blue ?");
    let reply = json!({
        "moves": "rul", "optimal": true, "lower_bound": 3,
        "board": [1, 2, 0, 3], "goal": [0, 1, 3, 2], "labels": [null, "red", "blue", "red"],
    });
    assert_eq!(server.call("/solve", &request)["length"], 5);
    request["goal"] = "? red/? blue".into();
    assert_has_fields(&server.call("/solve", &request), &reply);
    assert_has_fields(&server.call("/hint", &request), &reply);
    assert_has_fields(
        &server.call("/solve/batch", &json!({ "puzzles": [request] }))["results"][0],
        &reply,
    );

    request["moves"] = "rul".into();
    let verify_reply = json!({ "solvable": true, "optimal": true, "end": reply["goal"], "labels": reply["labels"] });
    assert_has_fields(&server.call("/verify", &request), &verify_reply);
    assert!(server.post("/solve", "1203").json().get("labels").is_none());
}

#[test]
fn a_named_goal_puts_the_labels_in_sorted_order() {
    let server = Server::start(&[]);
    let length =
        |board, goal: Value| server.call("/solve", &labelled(board, goal))["length"].clone();
    assert_eq!(length("9 10/_ 100", Value::Null), 1);
    assert_eq!(length("A_/AB", "blank-first".into()), 1);
    assert_has_fields(
        &server.call("/solve", &labelled("BA/C_", Value::Null)),
        &json!({ "solvable": false, "reachable_goals": ["blank-first"] }),
    );
}

#[test]
fn an_error_suggests_the_labels_option_only_where_it_would_help() {
    let server = Server::start(&[]);
    let suggests = |route, request: Value| {
        let problem = server.post(route, request.to_string()).problem(422, "invalid_board");
        problem["detail"].as_str().unwrap().contains("\"labels\": true")
    };
    for board in ["RATE/YOUR/MIND/PLA_", "1 1 2/2 3 3/4 4 0", "1 2 3/4 5 6/7 7 0", "A B/C _"] {
        assert!(suggests("/solve", json!({ "board": board })), "{board}");
        assert!(!suggests("/solutions", json!({ "board": board })), "{board}");
    }
    assert!(!suggests("/solve", json!({ "board": "1 2 3/? ? ?/? ? 0" })));
    assert!(!suggests("/solve", json!({ "board": "1 2 3/4 5 6/7 9 0" })));
}

#[test]
fn a_field_that_conflicts_with_labels_is_named_in_the_error() {
    let server = Server::start(&[]);
    for (query, code, field) in [
        ("board=AB/C_&goal=AA/C_", "invalid_board", "goal"),
        ("board=A?/C_", "invalid_board", "board"),
        ("board=AB/C_&blank=9", "unsupported", "blank"),
        ("board=31/_2&moves=3", "invalid_moves", "moves"),
    ] {
        let problem = server.get(&format!("/solve?labels=true&{query}")).problem(422, code);
        assert_eq!(problem["field"], field, "{query}");
    }
}

#[test]
fn the_command_line_reads_and_draws_labels() {
    let drawn = run(&["solve", "--labels", "--print", "boards"], "go go\n_ up\n\ngo go\nup _\n").1;
    assert_eq!(drawn, "go go\n _ up\n\ngo go\nup  _\n");

    let trace = run(&["solve", "--labels", "--trace", "1"], "dark red,red/_,red").1;
    assert!(trace.contains("0: dark red,red/_,red, g 0"), "{trace}");

    let lines = "# two boards\n#o/_#\n1 # o # _\n##/o_\n";
    let (code, answers, _) = run(&["solve", "--labels", "--lines", "--goal", "#o/#_"], lines);
    assert_eq!((code, &*answers), (2, "r\nerror\nlurd\n"));
}
