//! Tests `/hint`, `/verify`, `/solutions`, `/scramble` and `/solve/batch`, and requests that supply
//! a known path.

use serde_json::{Value, json};

use crate::support::{SAMPLE, SAMPLE_MOVES, Server, assert_has_fields, hard_board};

#[test]
fn a_hint_rates_every_move() {
    let server = Server::start(&[]);
    let reply = server.call("/hint", &json!({ "board": "123456708", "direction": "tile" }));
    let choices = json!([
        { "move": "l", "tile": 8, "from": 8, "to": 7, "length": 0, "moves": "", "proven": true, "best": true },
        { "move": "d", "tile": 5, "from": 4, "to": 7, "length": 2, "moves": "ul", "proven": true, "best": false },
        { "move": "r", "tile": 7, "from": 6, "to": 7, "length": 2, "moves": "ll", "proven": true, "best": false },
    ]);
    assert_has_fields(&reply, &json!({ "moves": "l", "choices": choices }));
    assert_has_fields(
        &server.post("/hint", "2130").json(),
        &json!({ "solvable": false, "choices": [] }),
    );

    let reply = server
        .call("/hint", &json!({ "board": hard_board(), "goal": "blank-first", "timeout_ms": 0 }));
    let length = reply["length"].as_u64().unwrap();
    assert_has_fields(
        &reply["choices"][0],
        &json!({ "length": length - 1, "proven": false, "best": true }),
    );
    assert_has_fields(
        &reply["choices"][1],
        &json!({ "length": length + 1, "proven": false, "best": false }),
    );
}

#[test]
fn a_hint_is_never_longer_than_the_path_sent_back_from_the_previous_hint() {
    let server = Server::start(&[]);
    let mut request = json!({ "board": hard_board(), "goal": "blank-first", "direction": "tile" });
    request["max_states"] = 200_000.into();
    let mut reply = server.call("/hint", &request);
    request["max_states"] = 0.into();
    // Choice 0 is the best move, so each 1 simulates a mistake by the player.
    for pick in [0, 0, 1, 0, 1, 1, 0, 0] {
        let choice = reply["choices"][pick].clone();
        let [from, to] = ["from", "to"].map(|cell| choice[cell].as_u64().unwrap() as usize);
        request["board"].as_array_mut().unwrap().swap(from, to);
        request["moves"] = choice["moves"].clone();
        reply = server.call("/hint", &request);
        assert!(reply["length"].as_u64().unwrap() <= choice["length"].as_u64().unwrap());
        assert_eq!(reply["algorithm"] == "given", reply["moves"] == choice["moves"]);
    }
}

/// Follows the recipe of `docs/browser.md` for a player who mostly moves at random. Returns the
/// counter after each move, and what a separate search with `reference_states` finds.
fn play_at_random(server: &Server, side: usize, reference_states: u64) -> Vec<[Value; 2]> {
    let budget = if side * side <= 16 { "timeout_ms=600000" } else { "max_states=300000" };
    let mut board = server.get(&format!("/scramble?rows={side}&seed=1")).json()["board"].clone();
    let mut reply = server.call(&format!("/hint?{budget}"), &json!({ "board": board }));
    let mut random = fastrand::Rng::with_seed(1);
    let mut counters = Vec::new();
    for turn in 1..=30 {
        let choice = random.choice(reply["choices"].as_array().unwrap()).unwrap().clone();
        let [from, to] = ["from", "to"].map(|cell| choice[cell].as_u64().unwrap() as usize);
        board.as_array_mut().unwrap().swap(from, to);
        reply = server
            .call(&format!("/hint?{budget}"), &json!({ "board": board, "moves": choice["moves"] }));
        if turn % 10 == 0 {
            let reference = json!({ "board": board, "max_states": reference_states });
            counters.push([reply.clone(), server.call("/solve", &reference)]);
        }
    }
    counters
}

#[test]
fn during_random_play_the_counter_is_exact_on_a_4x4_and_close_on_a_5x5() {
    let server = Server::start(&[]);
    for [counter, reference] in play_at_random(&server, 4, 1 << 40) {
        assert_has_fields(&counter, &json!({ "length": reference["length"], "optimal": true }));
    }
    for replies in play_at_random(&server, 5, 2_000_000) {
        let [counter, reference] = replies.map(|reply| reply["length"].as_u64().unwrap());
        assert!(counter <= reference + 4, "{counter} against {reference}");
    }
}

#[test]
fn solve_accepts_a_known_path_only_if_it_reaches_the_goal() {
    let server = Server::start(&[]);
    let given = json!({ "moves": "rd", "algorithm": "given", "optimal": true });
    let found = json!({ "moves": "rd", "algorithm": "table" });
    for (body, expected) in [
        ("board=123405786&moves=R1,Down", &given),
        (r#"{"board": "123405786", "moves": [5, 6]}"#, &given),
        ("Moves: rd\n123405786", &given),
        ("board=123405786&moves=LR2D", &found),
        ("board=123405786&moves=", &found),
        ("Moves: up, down, left, right\n123405786", &found),
        ("Moves: none yet\n123405786", &found),
    ] {
        assert_has_fields(&server.post("/solve", body).json(), expected);
    }
    let batch = json!({ "puzzles": [{ "board": "123405786", "moves": "rd" }] });
    assert_has_fields(&server.call("/solve/batch", &batch)["results"][0], &given);

    for (body, code) in [
        ("board=123405786&moves=rr", "invalid_moves"),
        ("board=123405786&moves=r", "invalid_moves"),
        (r#"{"board": "123405786", "moves": ""}"#, "invalid_moves"),
        ("board=213405786&moves=rd", "invalid_moves"),
        ("board=123405786&moves=rd&algorithm=idastar", "unsupported"),
        ("board=123405786&moves=rd&order=rldu", "unsupported"),
    ] {
        assert_eq!(server.post("/solve", body).problem(422, code)["field"], "moves", "{body}");
    }
    server.post("/solve", "board=1203&algorithm=given").problem(422, "invalid_option");
}

#[test]
fn verify_reports_whether_moves_are_legal_complete_and_optimal() {
    let server = Server::start(&[]);
    let verify =
        |moves: Value| server.call("/verify", &json!({ "board": "123405786", "moves": moves }));
    let optimal_reply = json!({
        "solvable": true, "legal": true, "solved": true, "length": 2, "first_illegal": null,
        "end": [1, 2, 3, 4, 5, 6, 7, 8, 0], "shortest": 2, "optimal": true, "correct": true,
    });
    for moves in [json!("rd"), json!("R1, D"), json!(["Right", "Down"]), json!([5, 6])] {
        assert_eq!(verify(moves), optimal_reply);
    }
    assert_has_fields(
        &verify(json!("LR2D")),
        &json!({ "solved": true, "length": 4, "optimal": false }),
    );
    assert_has_fields(
        &verify(json!("")),
        &json!({ "legal": true, "solved": false, "optimal": false }),
    );
    assert_has_fields(&verify(json!("rdd")), &json!({ "solved": false, "first_illegal": 2 }));
    assert_has_fields(&verify(json!([5, 1])), &json!({ "legal": false, "first_illegal": 1 }));
    assert_has_fields(
        &verify(json!("U3L")),
        &json!({ "length": 4, "first_illegal": 1, "end": [1, 0, 3, 4, 2, 5, 7, 8, 6] }),
    );
    assert!(verify(json!("lu"))["note"].as_str().unwrap().contains("\"tile\""));

    let unsolvable = server.post("/verify", "board=2130&moves=u").json();
    assert_has_fields(&unsolvable, &json!({ "legal": true, "shortest": null, "optimal": false }));
}

#[test]
fn verify_reports_null_for_what_it_cannot_prove_in_time() {
    let server = Server::start(&[]);
    let mut request = json!({ "board": hard_board(), "goal": "blank-first", "timeout_ms": 0 });
    let moves = server.call("/solve", &request)["moves"].as_str().unwrap().to_owned();
    for (moves, optimal) in [(format!("{moves}dudududududu"), json!(false)), (moves, json!(null))] {
        request["moves"] = moves.into();
        let expected = json!({ "solved": true, "shortest": null, "optimal": optimal });
        assert_has_fields(&server.call("/verify", &request), &expected);
    }
}

#[test]
fn solutions_are_counted_and_listed_in_order() {
    let server = Server::start(&[]);
    for (order, first) in [("udlr", SAMPLE_MOVES), ("durl", "dlurullddrurdllurdr")] {
        let request = json!({ "board": SAMPLE, "order": order, "limit": 1, "timeout_ms": 60000 });
        let expected = json!({ "solvable": true, "length": 19, "count": 4, "solutions": [first] });
        assert_eq!(server.call("/solutions", &request), expected);
    }
    let solved = server.post("/solutions?timeout_ms=60000", "1230").json();
    assert_has_fields(&solved, &json!({ "count": 1, "solutions": [""] }));
    let unsolvable = json!({ "solvable": false, "length": null, "count": 0, "solutions": [] });
    assert_eq!(server.post("/solutions", "2130").json(), unsolvable);
}

#[test]
fn a_scramble_is_solvable_and_reproducible_from_its_seed() {
    let server = Server::start(&[]);
    let first = server.post("/scramble", "").json();
    assert_eq!(server.get(&format!("/scramble?seed={}", first["seed"])).json(), first);
    let solution = server.call("/solve", &json!({ "board": first["board"] }));
    assert_has_fields(
        &solution,
        &json!({ "rows": 3, "solvable": true, "length": first["length"] }),
    );

    for (query, expected) in [
        ("cols=5", json!({ "rows": 5, "cols": 5, "length": null })),
        ("rows=2&goal=snail&blank=4", json!({ "goal": [1, 2, 4, 3] })),
        ("rows=2&blank=-1&length=0", json!({ "board": [0, 1, 2, -1] })),
        ("goal=321/054&length=21", json!({ "rows": 2, "cols": 3, "length": 21 })),
        ("rows=4&length=30&timeout_ms=60000", json!({ "length": 30 })),
        ("rows=9&length=150&timeout_ms=60000", json!({ "cols": 9, "length": 150 })),
    ] {
        assert_has_fields(&server.get(&format!("/scramble?{query}")).json(), &expected);
    }
    server.get("/scramble?length=32").problem(422, "invalid_option");
    server.get("/scramble?rows=4&length=80&max_states=10000").problem(422, "search_limit");
}

#[test]
fn a_batch_answers_each_puzzle_independently() {
    let batch = json!({
        "goal": "blank-first",
        "timeout_ms": 60000,
        "puzzles": [
            "1023",
            { "board": SAMPLE, "goal": "blank-last", "algorithm": "bfs" },
            [[1, 1], [0, 3]],
            { "board": "1023", "steps": true },
            { "board": "1023", "timeout_ms": 5 },
            [0, 2, 1, 3],
            "4123/0567/89ab/cdef",
        ],
    });
    let results = &Server::start(&[]).call("/solve/batch", &batch)["results"];
    assert_eq!(results.as_array().unwrap().len(), 7);
    assert_has_fields(&results[0], &json!({ "moves": "l" }));
    assert_has_fields(&results[1], &json!({ "moves": SAMPLE_MOVES, "algorithm": "bfs" }));
    assert_has_fields(&results[2]["error"], &json!({ "code": "invalid_board", "status": 422 }));
    assert_has_fields(&results[3]["error"], &json!({ "field": "steps" }));
    assert_has_fields(&results[4]["error"], &json!({ "field": "timeout_ms" }));
    assert_has_fields(&results[5], &json!({ "solvable": false }));
    assert_has_fields(&results[6], &json!({ "moves": "u", "optimal": true }));
}

#[test]
fn a_batch_respects_its_timeout_and_its_reply_size_limit() {
    let server = Server::start(&[]);
    let huge = server.get("/scramble?rows=32&seed=1").json()["board"].clone();
    let intractable = json!({ "board": huge, "algorithm": "idastar" });
    let timed_out = server.call(
        "/solve/batch",
        &json!({ "puzzles": [huge, intractable, SAMPLE], "timeout_ms": 500 }),
    );
    assert_has_fields(&timed_out["results"][0], &json!({ "solvable": true }));
    assert_has_fields(
        &timed_out["results"][1]["error"],
        &json!({ "code": "search_limit", "cause": "time" }),
    );
    assert_has_fields(&timed_out["results"][2], &json!({ "moves": SAMPLE_MOVES }));

    let batch =
        json!({ "puzzles": vec![huge; 200], "algorithm": "reduction", "timeout_ms": 600_000 });
    let reply = server.post("/solve/batch", batch.to_string());
    assert!(reply.body.len() < 9 << 20);
    assert_has_fields(&reply.json()["results"][0], &json!({ "solvable": true }));
    assert_has_fields(
        &reply.json()["results"][199]["error"],
        &json!({ "code": "search_limit", "cause": "memory" }),
    );
}
