//! Tests that invalid requests get the right error, and that the error names the cause and the
//! field at fault.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::support::{SAMPLE, Server, assert_has_fields, hard_board, head, run};

#[test]
fn an_invalid_field_is_named_in_the_error() {
    let server = Server::start(&[]);
    let (board, option) = ("invalid_board", "invalid_option");
    for (target, fields, code, field, cause) in [
        ("/solve", json!({ "board": null }), board, "board", "required"),
        ("/solve", json!({ "board": 123_456_780 }), board, "board", "leading zero"),
        ("/solve", json!({ "board": {} }), board, "board", "neither an array nor a string"),
        ("/solve", json!({ "rows": 2 }), board, "board", "9 cells do not fill 2 rows"),
        ("/solve", json!({ "goal": "1230" }), board, "goal", "9 cells, but 4"),
        (
            "/solve",
            json!({ "board": "123/450", "goal": "12/34/50" }),
            board,
            "goal",
            "should be 2x3",
        ),
        ("/solve", json!({ "goal": "spiral" }), board, "goal", "snail"),
        ("/solve", json!({ "board": "012345678", "blank": 4 }), board, "goal", "required"),
        ("/solve", json!({ "algoritm": "bfs" }), option, "algoritm", "not a field"),
        ("/solve?board=1230", json!({}), option, "board", "twice"),
        ("/solve", json!({ "algorithm": "dijkstra" }), option, "algorithm", "one of auto, table"),
        ("/solve", json!({ "order": "uudl" }), option, "order", "each once"),
        ("/solve", json!({ "steps": "yes" }), option, "steps", "true or false"),
        ("/solve", json!({ "cols": 33 }), option, "cols", "from 2 to 32"),
        ("/solve", json!({ "timeout_ms": 600_001 }), option, "timeout_ms", "to 600000"),
        (
            "/solve",
            json!({ "order": "durl", "algorithm": "table" }),
            "unsupported",
            "order",
            "udlr",
        ),
        (
            "/solve",
            json!({ "board": "12345/67809", "algorithm": "table" }),
            "unsupported",
            "algorithm",
            "9 cells",
        ),
        (
            "/solve",
            json!({ "board": hard_board(), "goal": "blank-first", "algorithm": "bfs" }),
            "unsupported",
            "algorithm",
            "16 cells",
        ),
        (
            "/solutions",
            json!({ "board": hard_board(), "goal": "blank-first" }),
            "unsupported",
            "board",
            "25 cells",
        ),
        ("/solutions", json!({ "limit": 10_001 }), option, "limit", "to 10000"),
        ("/hint", json!({ "algorithm": "bfs" }), option, "algorithm", "not a field"),
        ("/verify", json!({}), "invalid_moves", "moves", "required"),
        ("/verify", json!({ "moves": "ux" }), "invalid_moves", "moves", "`ux` is not a move"),
        ("/verify", json!({ "moves": [9] }), "invalid_moves", "moves", "9 is not a tile"),
        ("/scramble", json!({}), option, "board", "not a field"),
        ("/solve/batch", json!({ "puzzles": "1230" }), option, "puzzles", "array"),
        ("/solve/batch", json!({ "puzzles": [], "order": "x" }), option, "order", "each once"),
    ] {
        let mut request = json!({ "board": SAMPLE });
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let problem = server.post(target, request.to_string()).problem(422, code);
        assert_eq!(problem["field"], field, "{request}");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
    server.post("/solve", r#"{"board": "1230", "board": "1230"}"#).problem(422, option);
    server.post("/solve", "bord=1230").problem(422, option);
    server.get("/solve").problem(422, board);
}

#[test]
fn malformed_bodies_unknown_paths_and_wrong_methods_are_rejected() {
    let server = Server::start(&[]);
    let bodies: [&[u8]; 7] =
        [b"", b" \n", b"{\"nonsense\": 1,", b"{} {}", b"12\xff30", b"\xff\xfe1", b"board=%ff"];
    for body in bodies {
        server.post("/solve", body).problem(400, "malformed_request");
    }
    let json_after_prose =
        "Try this:\n{\"goal\": \"snail\",\n\"board\":\n[[1,2,3],[4,5,6],[7,8,0]]}";
    server.post("/solve", json_after_prose).problem(400, "malformed_request");
    server.get("/nowhere").problem(404, "not_found");
    let reply = server.get("/hint");
    reply.problem(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), Some("POST"));
}

#[test]
fn an_exact_search_that_is_stopped_reports_its_lower_bound() {
    let request = json!({ "board": hard_board(), "goal": "blank-first", "algorithm": "idastar", "max_states": 5000 });
    let problem =
        Server::start(&[]).post("/solve", request.to_string()).problem(422, "search_limit");
    assert_has_fields(&problem, &json!({ "cause": "states", "explored": 5000 }));
    // The Manhattan distance heuristic alone gives a lower bound of 206.
    assert!(problem["lower_bound"].as_u64().unwrap() >= 206);
}

#[test]
fn oversized_bodies_and_batches_are_rejected_with_413() {
    let server = Server::start(&[]);
    // The body is never sent, so the server must reject the request from `Content-Length` alone.
    server.connect().send(head("POST", "/solve", "", 3 << 20)).reply().problem(413, "too_large");
    server.post("/solve", vec![b' '; (2 << 20) + 1]).problem(413, "too_large");

    let mut chunked = server.connect();
    chunked.send("POST /solve HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n");
    chunked.send(format!("100000\r\n{}\r\n", " ".repeat(1 << 20)).repeat(3));
    chunked.reply().problem(413, "too_large");

    let batch = json!({ "puzzles": vec!["1230"; 10_001] });
    server.post("/solve/batch", batch.to_string()).problem(413, "too_large");
    let batch = json!({ "puzzles": vec![json!({}); 10_000], "board": "#".repeat(1000) });
    server.post("/solve/batch", batch.to_string()).problem(413, "too_large");
}

#[test]
fn request_headers_are_limited_in_size_and_number() {
    let server = Server::start(&[]);
    let status = |headers: String| {
        let mut client = server.connect();
        // A large first request grows hyper's buffer, so hyper reads the next headers in one piece.
        client.request("POST", "/solve", "", &vec![b' '; 1 << 20]).reply();
        client.request("GET", "/healthz", &headers, b"").reply().status
    };
    let long = |bytes| format!("X-Long: {}\r\n", "a".repeat(bytes));
    assert_eq!([63 << 10, 64 << 10, 70 << 10].map(long).map(status), [200, 431, 431]);
    // The client adds three headers of its own.
    assert_eq!([97, 98].map(|count| status("X-Short: a\r\n".repeat(count))), [200, 431]);
}

#[test]
fn a_very_long_word_is_rejected_before_it_is_split_into_cells() {
    let problem =
        Server::start(&[]).post("/solve", "a".repeat(1 << 20)).problem(422, "invalid_board");
    assert!(problem["detail"].as_str().unwrap().contains("too large for one board"), "{problem}");
}

#[test]
fn a_megabyte_of_junk_gets_a_short_reply() {
    let server = Server::start(&[]);
    for piece in ["[", "{", "9", "1,", "[1],", "{\"a\":", "a=1&", "<b>"] {
        let junk = piece.repeat((1 << 20) / piece.len());
        for body in [
            format!("{{\"board\": [{junk}1]}}"),
            format!("{{\"board\": \"1230\", \"moves\": \"{junk}\"}}"),
            format!("{{\"{junk}\": 1}}"),
            junk,
        ] {
            for target in ["/solve", "/verify", "/scramble"] {
                let reply = server.post(target, &body);
                let is_read_as_moves = reply.status == 200 && body.contains("moves");
                assert!(is_read_as_moves || (400..500).contains(&reply.status), "{reply:?}");
                assert!(reply.body.len() < 600, "{reply:?}");
            }
        }
    }
}

#[test]
fn out_of_range_and_mistyped_numbers_are_rejected_in_every_scramble_field() {
    let server = Server::start(&[]);
    for number in [
        "-2147483649",
        "1.5",
        "1e400",
        "-9223372036854775808",
        "18446744073709551616",
        "\"3\"",
        "[3]",
    ] {
        for field in ["rows", "cols", "blank", "length", "seed", "timeout_ms", "max_states"] {
            let reply = server.post("/scramble", format!("{{\"{field}\": {number}}}"));
            assert_eq!(reply.problem(422, "invalid_option")["field"], field);
        }
    }
}

#[test]
fn a_compressed_or_multipart_body_is_rejected_with_its_format_named() {
    let (mut gzip, mut deflate) = (Vec::new(), Vec::new());
    GzEncoder::new(SAMPLE.as_bytes(), Compression::fast()).read_to_end(&mut gzip).unwrap();
    ZlibEncoder::new(SAMPLE.as_bytes(), Compression::fast()).read_to_end(&mut deflate).unwrap();
    let form = b"--b\r\nContent-Disposition: form-data; name=\"board\"\r\n\r\n1203\r\n--b--\r\n";

    let server = Server::start(&[]);
    for (header, body, cause) in [
        ("Content-Encoding: gzip\r\n", &*gzip, "compressed with gzip"),
        ("", &gzip, "compressed with gzip"),
        ("Content-Encoding: Deflate\r\n", &deflate, "compressed with deflate"),
        ("Content-Type: Multipart/form-data; boundary=b\r\n", form, "multipart form"),
    ] {
        let post = |target, body| server.connect().request("POST", target, header, body).reply();
        for target in ["/solve", "/solve/batch", "/scramble"] {
            let reply = post(target, body);
            assert_eq!(reply.header("accept-encoding").is_some(), cause != "multipart form");
            let problem = reply.problem(415, "unsupported_media_type");
            assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
        }
        // A plain-text body is still parsed when the header wrongly declares another format.
        assert_eq!(post("/solve", SAMPLE.as_bytes()).status, 200);
        post("/solve", b"1103").problem(422, "invalid_board");
    }
    for command in [&["solve"][..], &["solve", "--lines"]] {
        let (code, output, error) = run(command, &gzip);
        assert!(code == 2 && (output + &error).contains("compressed with gzip"), "{error}");
    }
}
