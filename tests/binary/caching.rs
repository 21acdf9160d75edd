//! What a browser or a CDN may keep, and what it need not fetch again.

use crate::support::Server;

#[test]
fn only_an_answer_that_its_address_settles_may_be_kept() {
    let server = Server::start(&[]);
    let (never, a_day) = ("no-store", "max-age=86400");
    for (method, target, body, expected) in [
        ("GET", "/scramble", "", never),
        ("GET", "/scramble?length=20&seed=", "", never),
        ("GET", "/healthz", "", never),
        ("GET", "/metrics", "", never),
        ("GET", "/docs/", "", never),
        ("GET", "/solve?board=1203&algorithm=idastar", "", never),
        ("GET", "/solve?board=1203", "direction=tile", never),
        ("GET", "/solve?board=1103", "", never),
        ("POST", "/solve?board=1203", "", never),
        ("OPTIONS", "/solve", "", never),
        ("GET", "/solve?board=1203", "", a_day),
        ("GET", "/scramble?seed=7", "", a_day),
        ("GET", "/scramble?seed=7&length=20", "", a_day),
    ] {
        let reply = server.connect().request(method, target, "", body.as_bytes()).reply();
        assert_eq!(reply.header("cache-control"), Some(expected), "{method} {target}");
    }
}

#[test]
fn a_file_is_compressed_and_not_sent_twice() {
    let server = Server::start(&[]);
    let mut tags = Vec::new();
    for path in ["/", "/openapi.yaml", "/assets/main.js", "/assets/swagger-ui-bundle.js"] {
        let mut client = server.connect();
        let mut get =
            |header: &str| client.request("GET", path, &format!("{header}\r\n"), b"").reply();
        let plain = get("Accept-Encoding: br, gzip;q=0.0");
        let compressed = get("Accept-Encoding: deflate, GZIP; q=0.5");
        assert_eq!(plain.header("content-encoding"), None);
        assert!(compressed.body == plain.body, "{path}");
        let sent: usize = compressed.header("content-length").unwrap().parse().unwrap();
        assert!(sent < plain.body.len() / 2, "{sent} bytes of {path}");

        let tag = compressed.header("etag").unwrap();
        let unchanged = get(&format!("If-None-Match: \"older\", {tag}"));
        assert_eq!((unchanged.status, unchanged.header("etag")), (304, Some(tag)));
        assert_eq!(get("If-None-Match: \"older\"").status, 200);
        for reply in [&plain, &compressed, &unchanged] {
            assert_eq!(reply.header("cache-control"), Some("no-cache"));
            assert_eq!(reply.header("vary"), Some("accept-encoding"));
        }
        assert!(!tags.contains(&tag.to_owned()), "{path}");
        tags.push(tag.to_owned());
    }
}
