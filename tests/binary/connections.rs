//! Clients that leave, idle, stall or crawl, and more of them than there is room for.

use std::thread;

use serde_json::json;

use crate::support::{
    Client, SAMPLE, SAMPLE_MOVES, Server, assert_has, endless_search, eventually, hard_board, head,
};

const LEFT_SOLVE: &str = r#"requests_total{route="/solve",status="499"}"#;
const EXPECT: &str = "Expect: 100-continue\r\n";

fn assert_healthy(client: &mut Client) {
    assert_eq!(client.request("GET", "/healthz", "", b"").reply().status, 200);
}

fn idle_client(server: &Server) -> Client {
    let mut client = server.connect();
    assert_healthy(&mut client);
    client
}

/// Connects again if a slow test is dropped before its first request is answered.
fn idle_client_despite_haste(server: &Server) -> Client {
    let mut answered = None;
    eventually("a first request is in time", || {
        let mut client = server.connect();
        let is_sent = !client.is_refused(head("GET", "/healthz", "", 0));
        answered = (is_sent && client.reply_if_any().is_some()).then_some(client);
        answered.is_some()
    });
    answered.unwrap()
}

#[test]
fn a_disconnect_frees_its_worker_and_its_place_in_the_queue_and_is_counted() {
    let server = Server::start(&["--workers", "1"]);
    let running = server.begin(&endless_search());
    server.await_searches(1, 0);
    let waiting = server.begin(&endless_search());
    server.await_searches(1, 1);
    drop(waiting);
    server.await_searches(1, 0);
    drop(running);
    server.await_searches(0, 0);
    server.await_metric(LEFT_SOLVE, 2);

    server.connect().send(head("POST", "/solve", EXPECT, 9)).await_continue().send("234");
    server.await_metric(LEFT_SOLVE, 3);
}

#[test]
fn what_follows_a_body_does_not_hide_a_disconnect() {
    let server = Server::start(&[]);
    let body = endless_search().to_string();
    for after in ["\r\n".into(), head("GET", "/healthz", "", 0)] {
        for (at_once, later) in [(&*after, ""), ("", &*after)] {
            let mut client = server.connect();
            client.send(head("POST", "/solve", "", body.len()) + &body + at_once);
            server.await_searches(1, 0);
            client.send(later);
            drop(client);
            server.await_searches(0, 0);
        }
    }
}

#[test]
fn a_client_that_shuts_its_sending_side_is_answered() {
    let server = Server::start(&[]);
    let ask = |target, body: &str| {
        server.connect().request("POST", target, "", body.as_bytes()).shut_sending_side().reply()
    };
    for _ in 0..200 {
        assert_has(&ask("/solve", SAMPLE).json(), &json!({ "moves": SAMPLE_MOVES }));
    }
    assert_eq!(server.metric(r#"requests_total{route="/solve",status="200"}"#), 200);
    assert_eq!(ask("/solve/batch", r#"["1203"]"#).json()["results"][0]["moves"], "r");

    // A search is cut short, as for a client that has left.
    let improving = json!({ "board": hard_board(), "goal": "blank-first", "timeout_ms": 600_000 });
    assert_has(&ask("/solve", &improving.to_string()).json(), &json!({ "solvable": true }));
    ask("/solve", &endless_search().to_string()).problem(422, "search_limit");
}

#[test]
fn slow_clients_are_dropped_while_an_idle_one_stays() {
    let server = Server::start(&["--read-timeout-ms", "300"]);
    let mut idle = idle_client_despite_haste(&server);
    idle.send("\r\n");
    server.connect().await_close();

    let dripping_head = "GET /healthz HTTP/1.1\r\nX-Slow: ";
    for (mut client, start) in [
        (server.connect(), dripping_head.into()),
        (idle_client_despite_haste(&server), dripping_head.into()),
        (idle_client_despite_haste(&server), head("POST", "/solve", "", 100_000)),
    ] {
        let mut drops = [start].into_iter().chain(std::iter::repeat("1".into()));
        eventually("a dripping client is dropped", || client.is_refused(drops.next().unwrap()));
    }

    // It has now been idle for several times the read timeout.
    idle.send(head("POST", "/solve", "", 9) + "234").reply().problem(408, "request_timeout");
    idle.await_close();
}

#[test]
fn an_idle_client_is_dropped_at_its_own_limit() {
    let server = Server::start(&["--idle-timeout-ms", "50", "--read-timeout-ms", "600000"]);
    let mut silent = server.connect();
    idle_client(&server).await_close();
    assert_healthy(&mut silent);
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let server = Server::start_verbose(&["--read-timeout-ms", "300"]);
    let mut deaf = idle_client_despite_haste(&server);
    let request = head("GET", "/assets/swagger-ui-bundle.js", "", 0);
    eventually("the connection is reset", || deaf.is_refused(&request));
    server.log.next_with("stage=Reply");
}

#[test]
fn at_the_cap_the_quietest_connection_makes_room() {
    let stalls: [fn(&mut Client); 4] = [
        |_silent| {},
        assert_healthy,
        |client| _ = client.send("GET /hea"),
        |client| _ = client.send(head("POST", "/solve", EXPECT, 9)).await_continue(),
    ];
    for stall in stalls {
        let server = Server::start(&["--max-connections", "2", "--read-timeout-ms", "600000"]);
        let mut searching = server.begin(&endless_search());
        let mut quiet = server.connect();
        stall(&mut quiet);
        assert_eq!(server.metric("connections_evicted_total"), 1);
        quiet.await_close();
        server.log.next_with("--max-connections is reached");
        searching.shut_sending_side().reply().problem(422, "search_limit");
    }
}

#[test]
fn the_longest_idle_goes_first() {
    let server = Server::start(&["--max-connections", "3"]);
    let [mut first, mut second, mut third] = [(); 3].map(|()| idle_client(&server));
    assert_healthy(&mut first);
    assert_eq!(server.metric("connections_open"), 3);
    second.await_close();
    [&mut first, &mut third].into_iter().for_each(assert_healthy);
}

#[test]
fn a_newcomer_gets_past_a_client_that_never_rests() {
    let server = Server::start(&["--max-connections", "1"]);
    let mut busy = idle_client(&server);
    let mut newcomer = server.connect();
    let newcomer = thread::spawn(move || assert_healthy(&mut newcomer));
    // Unless this thread stalls, its connection is never idle for long enough to be closed.
    eventually("the newcomer is served", || {
        if !busy.is_refused(head("GET", "/healthz", "", 0)) {
            busy.reply_if_any();
        }
        newcomer.is_finished()
    });
    newcomer.join().unwrap();
}

#[test]
fn a_newcomer_gets_past_a_client_that_drips() {
    for start in ["GET /healthz HTTP/1.1\r\nX-Slow: ".into(), head("POST", "/solve", "", 100_000)] {
        let server = Server::start(&["--max-connections", "1", "--read-timeout-ms", "600000"]);
        let mut dripping = server.connect();
        dripping.send(start);
        let mut newcomer = server.connect();
        eventually("the dripping client is dropped", || dripping.is_refused("1"));
        assert_healthy(&mut newcomer);
    }
}

#[cfg(unix)]
#[test]
fn out_of_file_descriptors_the_quietest_makes_room_too() {
    let mut shell = crate::support::isolated(std::process::Command::new("sh"));
    let script = r#"ulimit -n 40 && exec "$0" --port 0 --read-timeout-ms 600000"#;
    let server = Server::spawn(shell.args(["-c", script, env!("CARGO_BIN_EXE_slidesolve")]));
    let _crowd: Vec<_> = (0..60).map(|_| server.connect()).collect();
    server.log.next_with("cannot accept");
    server.assert_serves();
}
