//! Starts the binary and speaks just enough HTTP to it, badly where a test wants that.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub const SAMPLE: &str = "2 3 4 1 5 x 7 6 8";
pub const SAMPLE_MOVES: &str = "ullddrurdllurdruldr";

/// Turns a hang into a failure. No test measures speed.
const GIVE_UP: Duration = Duration::from_secs(60);

/// A solvable 6x6 that no exact search will ever finish.
pub fn hard_board() -> Vec<u16> {
    (0..36).rev().collect()
}

/// A request that keeps a worker busy until something stops it.
pub fn endless_search() -> Value {
    json!({ "board": hard_board(), "goal": "blank-first", "algorithm": "idastar", "timeout_ms": 600_000 })
}

pub fn binary() -> Command {
    isolated(Command::new(env!("CARGO_BIN_EXE_slidesolve")))
}

/// Keeps the developer's own settings out of the tests.
pub fn isolated(mut command: Command) -> Command {
    let is_ours =
        |name: &str| name.starts_with("SLIDESOLVE_") || name == "PORT" || name == "RUST_LOG";
    for (name, _) in std::env::vars().filter(|(name, _)| is_ours(name)) {
        command.env_remove(name);
    }
    // Most tests need no pattern databases, and none may leave files in the developer's cache.
    command.env("SLIDESOLVE_PRELOAD", "none").env("SLIDESOLVE_NO_CACHE", "true");
    command
}

/// Runs a command to its end, for its exit code, standard output and standard error.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let piped = Stdio::piped;
    let mut child =
        binary().args(args).stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < GIVE_UP, "gave up waiting until {what}");
        sleep(Duration::from_millis(10));
    }
}

pub struct Server {
    child: Child,
    pub port: u16,
    /// Nothing reads it unless a test does.
    log: BufReader<ChildStdout>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(binary().args(["--port", "0", "--max-timeout-ms", "600000"]).args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, port: 0, log };
        let line = server.log_line_with("listening on");
        let after_host = line.split("127.0.0.1:").nth(1).unwrap();
        server.port =
            after_host.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
        server
    }

    pub fn log_line_with(&mut self, text: &str) -> String {
        let mut lines = self.log.by_ref().lines().map(Result::unwrap);
        lines.find(|line| line.contains(text)).expect("the log ended first")
    }

    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        Client(BufReader::new(stream))
    }

    pub fn get(&self, target: &str) -> Reply {
        self.connect().request("GET", target, "", b"").reply()
    }

    pub fn post(&self, target: &str, body: impl AsRef<[u8]>) -> Reply {
        self.connect().request("POST", target, "", body.as_ref()).reply()
    }

    pub fn call(&self, target: &str, request: &Value) -> Value {
        self.post(target, request.to_string()).json()
    }

    /// Sends a request to `/solve` and leaves its reply for later.
    pub fn begin(&self, request: &Value) -> Client {
        let mut client = self.connect();
        client.request("POST", "/solve", "", request.to_string().as_bytes());
        client
    }

    pub fn metric(&self, series: &str) -> u64 {
        let metrics = self.get("/metrics").body;
        let value =
            metrics.lines().find_map(|line| line.strip_prefix(&format!("slidesolve_{series} ")));
        value.unwrap_or_else(|| panic!("no {series} in {metrics}")).parse().unwrap()
    }

    pub fn await_searches(&self, running: u64, waiting: u64) {
        eventually(&format!("{running} searches run and {waiting} wait"), || {
            self.metric(r#"workers_busy{lane="search"}"#) == running
                && self.metric(r#"queue_depth{lane="search"}"#) == waiting
        });
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[cfg(unix)]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the server exits", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn try_send(&mut self, bytes: impl AsRef<[u8]>) -> std::io::Result<()> {
        self.0.get_mut().write_all(bytes.as_ref())
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.try_send(bytes).unwrap();
        self
    }

    /// Each line of `headers` ends in CRLF.
    pub fn request(&mut self, method: &str, target: &str, headers: &str, body: &[u8]) -> &mut Self {
        self.send([head(method, target, headers, body.len()).as_bytes(), body].concat())
    }

    pub fn reply(&mut self) -> Reply {
        let lines = self.0.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let status = head[0].split(' ').nth(1).unwrap().parse().unwrap();
        let mut reply = Reply { status, head, body: String::new() };
        let length = reply.header("content-length").unwrap().parse().unwrap();
        self.0.by_ref().take(length).read_to_string(&mut reply.body).unwrap();
        reply
    }

    /// Waits until the server asks for the body, which shows that the request is in flight.
    #[cfg(unix)]
    pub fn await_continue(&mut self) {
        let mut interim = [0; 25];
        self.0.read_exact(&mut interim).unwrap();
        assert_eq!(&interim, b"HTTP/1.1 100 Continue\r\n\r\n");
    }

    /// Waits for the server to close the connection.
    pub fn is_dropped(&mut self) -> bool {
        match self.0.read_to_end(&mut Vec::new()) {
            Ok(_) => true,
            Err(error) => error.kind() == std::io::ErrorKind::ConnectionReset,
        }
    }
}

pub fn head(method: &str, target: &str, headers: &str, length: usize) -> String {
    format!(
        "{method} {target} HTTP/1.1\r\nHost: test\r\nOrigin: https://game.example\r\n\
         Content-Length: {length}\r\n{headers}\r\n"
    )
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: Vec<String>,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    /// Checks all that every error has in common, and returns it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.json();
        assert_eq!(self.status, status, "{problem}");
        assert_has(&problem, &json!({ "status": status, "code": code }));
        assert!(problem["title"].is_string() && problem["detail"].is_string());
        assert!(self.body.len() < 600, "{problem}");
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        assert_eq!(self.header("access-control-allow-origin"), Some("*"));
        assert!(self.header("x-request-id").is_some());
        problem
    }
}

/// Checks that `reply` has each field of `expected`, with that value.
#[track_caller]
pub fn assert_has(reply: &Value, expected: &Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(reply.get(name), Some(value), "`{name}` of {reply}");
    }
}
