//! The page's files and the other routes.

use crate::support::Server;

#[cfg(not(feature = "page"))]
#[tokio::test]
async fn a_build_without_the_page_says_so() {
    let index = Server::start().await.get("/", "").await;
    assert_eq!((index.status, Some(index.text().as_str())), (503, relay::missing_page()));
}

#[cfg(feature = "page")]
#[tokio::test]
async fn the_page_is_compressed_and_cached() {
    let server = Server::start().await;
    let index = server.get("/", "").await;
    assert_eq!(index.status, 200, "{}", index.text());
    assert_eq!(index.header("cache-control"), Some("no-cache"));
    let known = format!("If-None-Match: {}\r\n", index.header("etag").unwrap());
    assert_eq!(server.get("/?from=chat", &known).await.status, 304);

    let html = index.text();
    let wasm = format!("/{}", html.split('"').find(|part| part.ends_with(".wasm")).unwrap());
    let mut sizes = Vec::new();
    for (accepted, used) in [("gzip, br", Some("br")), ("br;q=0, gzip", Some("gzip")), ("", None)] {
        let file = server.get(&wasm, &format!("Accept-Encoding: {accepted}\r\n")).await;
        assert_eq!(file.header("content-encoding"), used);
        assert_eq!(file.header("content-type"), Some("application/wasm"));
        assert!(file.header("cache-control").unwrap().ends_with("immutable"));
        sizes.push(file.body.len());
    }
    assert!(sizes[0] < sizes[1] && sizes[1] < sizes[2]);
    assert_eq!(server.get("/000000000000/web_bg.wasm", "").await.status, 404);
}

#[cfg(feature = "page")]
#[tokio::test]
async fn the_page_names_the_language_file_that_it_will_need() {
    let server = Server::start().await;
    for (accepted, language) in [("pt-BR,en;q=0.5", "pt"), ("xx, de;q=0.8", "de"), ("xx", "en")] {
        let index = server.get("/", &format!("Accept-Language: {accepted}\r\n")).await;
        let file = index.header("link").unwrap().split(['<', '>']).nth(1).unwrap();
        assert!(file.ends_with(&format!("/lang/{language}.json")), "{accepted}: {file}");
        assert_eq!(server.get(&format!("/{file}"), "").await.status, 200);
    }
}

#[tokio::test]
async fn every_document_carries_a_strict_policy() {
    let server = Server::start().await;
    for path in ["/", "/sw.js", "/nothing"] {
        let response = server.get(path, "").await;
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'"), "{policy}");
        assert!(!policy.contains("'unsafe-"), "{policy}");
    }
}

#[tokio::test]
async fn nothing_else_is_served() {
    let server = Server::with(|config| config.metrics = false).await;
    for path in ["/metrics", "/rooms", "/../Cargo.toml"] {
        assert_eq!(server.get(path, "").await.status, 404, "{path}");
    }
    assert_eq!(server.get("/ws", "").await.status, 400);
}

#[tokio::test]
async fn the_relay_signs_its_own_answers() {
    let server = Server::start().await;
    for path in ["/", "/index.html", "/healthz"] {
        assert_eq!(server.get(path, "").await.header("tictactoe-relay"), Some("1"), "{path}");
    }
}

#[tokio::test]
async fn a_socket_opened_on_the_page_is_told_where_to_go() {
    let headers = "Upgrade: websocket\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    let answer = Server::start().await.get("/", headers).await;
    assert!(answer.status == 400 && answer.text().contains("/ws"), "{}", answer.text());
}

#[tokio::test]
async fn an_invite_whose_hash_was_escaped_is_redirected() {
    let server = Server::start().await;
    for (path, link) in [
        ("/%23review=X15", "./#review=X15"),
        ("/%23room=K7QM2XAB", "./#room=K7QM2XAB"),
        ("/index.html%23room%3DK7QM2XAB%26seat%3dabc?from=chat", "./#room=K7QM2XAB&seat=abc"),
    ] {
        let answer = server.get(path, "").await;
        assert_eq!((answer.status, answer.header("location")), (302, Some(link)));
    }
}

#[tokio::test]
async fn the_health_check_names_the_public_address_if_there_is_one() {
    for url in [None, Some("https://example.org/ttt/")] {
        let server =
            Server::with(|config| config.public_url = url.map(|it| it.parse().unwrap())).await;
        assert_eq!(server.get("/healthz", "").await.header("tictactoe-page"), url);
    }
}
