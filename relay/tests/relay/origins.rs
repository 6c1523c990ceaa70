//! Which pages may open a socket.

use serde_json::json;

use crate::support::{Program, Server};

async fn admits(server: &Server, origin: &str, host: &str, forwarded: Option<&str>) -> bool {
    let mut headers = vec![("origin", origin), ("host", host)];
    headers.extend(forwarded.map(|host| ("x-forwarded-host", host)));
    let mut client = server.connect_with(&headers).await;
    let answer = client.ask(json!({"type": "ping"})).await;
    if answer["type"] != "pong" {
        assert_eq!(answer["code"], "forbidden_origin");
        assert_eq!(client.close_code().await, Some(1008));
    }
    answer["type"] == "pong"
}

#[tokio::test]
async fn the_relays_own_page_is_admitted_through_each_proxy() {
    let server = Server::start().await;
    for (origin, host, forwarded) in [
        ("http://localhost:3000", "localhost:3000", None),
        ("http://[::1]:3000", "[::1]:3000", None),
        ("http://localhost:8080", "127.0.0.1", Some("localhost:8080")),
        ("https://a.example:8443", "A.example", None),
        ("https://a.example", "a.example:443", None),
    ] {
        assert!(admits(&server, origin, host, forwarded).await, "{origin}");
    }
}

#[tokio::test]
async fn other_pages_are_refused_and_the_log_has_the_fix() {
    let relay = Program::start(":memory:").await;
    for (origin, host, forwarded) in [
        ("https://b.example", "a.example", None),
        ("https://a.example.b.example", "a.example", None),
        ("http://localhost:4000", "localhost:3000", None),
        ("http://127.0.0.1:4000", "127.0.0.1", Some("127.0.0.1:8080")),
        ("null", "a.example", None),
    ] {
        assert!(!admits(&relay, origin, host, forwarded).await, "{origin}");
    }
    for _ in 0..20 {
        assert!(!admits(&relay, &format!("https://{:b<9000}", ""), "a.example", None).await);
    }
    let log = relay.whole_log().await;
    assert!(log.len() < 4_000, "{log}");
    assert!(log.contains("--public-url") && log.contains("https://b.example"), "{log}");
}

#[tokio::test]
async fn the_public_url_is_admitted_and_goes_into_invites() {
    let url = "https://a.example/games/ttt".parse().ok();
    let server = Server::with(|config| config.public_url = url).await;
    assert!(admits(&server, "https://a.example", "127.0.0.1:3000", None).await);
    assert!(!admits(&server, "http://a.example", "127.0.0.1:3000", None).await);
    let state = server.connect().await.create("Ada").await;
    let code = state["room"].as_str().unwrap();
    assert_eq!(state["invite"], format!("https://a.example/games/ttt/#room={code}"));
}
