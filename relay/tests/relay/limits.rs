//! Each limit gives a clear refusal when it is passed, and real use stays below them all.

use std::time::Duration;

use futures_util::SinkExt;
use futures_util::future::join_all;
use relay::Rate;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Client, Server, TIE, TIMEOUT, X_WINS, eventually};

fn only(burst: u32) -> Rate {
    Rate { burst, interval: Duration::from_secs(3_600) }
}

#[tokio::test]
async fn a_message_may_be_4_kib_and_no_more() {
    let server = Server::start().await;
    let mut client = server.connect().await;
    let ping = |size: usize| Message::text(format!("{:size$}", r#"{"type":"ping"}"#));
    client.ws.send(ping(4096)).await.unwrap();
    assert_eq!(client.next().await["type"], "pong");
    client.ws.send(ping(4097)).await.unwrap();
    assert_eq!(client.next().await["code"], "bad_message");
    assert_eq!(client.close_code().await, Some(1009));
}

#[tokio::test]
async fn a_burst_is_slowed_and_a_sustained_flood_is_closed() {
    let server = Server::with(|config| config.limits.messages = only(3)).await;
    let mut client = server.connect().await;
    for _ in 0..3 {
        client.hears_nothing().await;
    }
    for _ in 0..4 {
        let refusal = client.ask(json!({"type": "ping"})).await;
        assert_eq!(refusal["code"], "rate_limited");
        assert!((3_500_000..=3_600_000).contains(&refusal["retry_ms"].as_u64().unwrap()));
    }
    assert_eq!(client.close_code().await, Some(1008));
}

#[tokio::test]
async fn a_full_relay_says_so_until_somebody_leaves() {
    let server = Server::with(|config| config.limits.connections = 2).await;
    let (ada, _bo) = server.ada_and_bo().await;
    let mut late = server.connect().await;
    assert_eq!(late.next().await["code"], "relay_full");
    assert_eq!(late.close_code().await, Some(1013));
    assert_eq!(server.get("/healthz", "").await.status, 200);
    drop(ada);
    eventually(async || server.metric("relay_connections").await == 1.0).await;
    server.connect().await.hears_nothing().await;
}

#[tokio::test]
async fn a_forwarded_address_counts_only_behind_a_proxy() {
    for behind_proxy in [true, false] {
        let server = Server::with(|config| {
            config.behind_proxy = behind_proxy;
            config.limits.connections_per_address = 1;
        })
        .await;
        let from = async |list| server.connect_with(&[("x-forwarded-for", list)]).await;
        let _first = from("2001:db8::1").await;
        assert_eq!(from("192.0.2.9, 2001:db8::2").await.next().await["code"], "rate_limited");
        let mut other = from("192.0.2.9").await;
        if behind_proxy {
            other.hears_nothing().await;
        } else {
            assert_eq!(other.next().await["code"], "rate_limited");
        }
    }
}

#[tokio::test]
async fn limits_on_rooms_and_codes_never_keep_a_player_from_their_seat() {
    let server = Server::with(|config| {
        config.limits.new_rooms = only(1);
        config.limits.wrong_codes = only(2);
    })
    .await;
    let (ada, _bo) = server.ada_and_bo().await;
    let mut cy = server.connect().await;
    for _ in 0..3 {
        let answer = cy.resume(json!("00000000"), "Ada").await;
        assert_eq!(answer["code"], "no_such_room", "what is not limited runs up no debt");
    }
    assert_eq!(cy.create("Cy").await["code"], "rate_limited");
    assert_eq!(cy.pair("Cy", None).await["code"], "rate_limited");
    for code in ["no_such_room", "no_such_room", "rate_limited"] {
        assert_eq!(cy.watch(json!("00000000")).await["code"], code);
    }
    assert_eq!(cy.watch(ada.room()).await["code"], "rate_limited", "a right guess looks the same");
    assert_eq!(cy.resume(ada.room(), "Ada").await["you"], "X");
    assert_eq!(cy.create("Ada").await["you"], "X");
}

#[tokio::test]
async fn a_quick_match_counts_as_one_new_room() {
    let server = Server::with(|config| config.limits.new_rooms = only(1)).await;
    let mut ada = server.connect().await;
    let mut bo = server.connect().await;
    ada.pair("Ada", None).await;
    assert_eq!(bo.meet(&mut ada, "Bo", None).await["phase"], "playing");
    assert_eq!(server.connect().await.pair("Cy", None).await["code"], "rate_limited");
}

#[test]
fn the_default_timings_are_the_documented_ones() {
    let documented = |page: &str, words: String| {
        let path = format!("{}/../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(text.contains(&words), "docs/{page}.md does not say: {words}");
    };
    let limits = relay::Limits::default();
    let [ping, stall, headers, lifetime] =
        [limits.ping_after, limits.stall_after, limits.header_timeout, limits.room_lifetime]
            .map(|it| it.as_secs_f64());
    let probe = stall / 2.0;
    let drop = limits.drop_after.as_secs() + 1;
    let days = lifetime / 86_400.0;
    documented("protocol", format!("ping after {ping} s of silence"));
    documented("protocol", format!("drops the connection just before {drop} s"));
    documented("protocol", format!("pinged after {probe} s, and count as offline from {stall} s"));
    documented("hosting", format!("sent within {headers} s"));
    documented("hosting", format!("is deleted {days} days"));
}

#[cfg(unix)]
#[tokio::test]
async fn the_open_file_limit_is_raised_and_the_database_keeps_its_share() {
    use crate::support::{Program, temp_database};

    let (_folder, file) = temp_database();
    let script = r#"ulimit -Sn 40; ulimit -Hn 128; exec "$0" --port 0 --data "$1""#;
    let relay = Program::spawn(Program::script(script).arg(file)).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let mut crowd = Vec::new();
    for _ in 2..90 {
        let mut client = relay.connect().await;
        client.hears_nothing().await;
        crowd.push(client);
    }
    assert_eq!(relay.connect().await.next().await["code"], "relay_full");
    let mut idle = Vec::new();
    for _ in 0..50 {
        idle.push(TcpStream::connect(relay.address).await.unwrap());
    }
    let mut answer = String::new();
    idle[49].read_to_string(&mut answer).await.unwrap();
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("\ntictactoe-relay: 1\r"));
    ada.play(&mut bo, X_WINS).await;
}

#[tokio::test]
async fn one_address_cannot_take_every_tcp_connection_or_send_endless_headers() {
    let server = Server::with(|config| config.limits.connections_per_address = 1).await;
    let mut streams = Vec::new();
    for _ in 0..4 {
        streams.push(TcpStream::connect(server.address).await.unwrap());
    }
    let mut status = [0; 12];
    streams[3].read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 503");
    streams[0].write_all(format!("GET / HTTP/1.1\r\nX: {:32768}", "").as_bytes()).await.unwrap();
    streams[0].read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
}

#[tokio::test]
async fn a_school_of_500_watches_one_match_and_reconnects_at_once() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start().await;
    let (ada, _bo) = server.ada_and_bo().await;
    let mut sockets = Vec::new();
    for _ in 0..2 * 500 {
        let mut watcher = server.connect().await;
        assert_eq!(watcher.watch(ada.room()).await["type"], "state");
        sockets.push(watcher);
    }
}

#[tokio::test]
async fn watchers_and_stored_rooms_are_capped() {
    let server = Server::with(|config| {
        config.limits.watchers = 1;
        config.limits.stored_rooms = 1;
    })
    .await;
    let (ada, _bo) = server.ada_and_bo().await;
    let mut cy = server.connect().await;
    let mut di = server.connect().await;
    for _ in 0..2 {
        assert_eq!(cy.watch(ada.room()).await["type"], "state");
    }
    assert_eq!(di.watch(ada.room()).await["code"], "room_full");
    assert_eq!(di.create("Di").await["code"], "relay_full");
    assert_eq!(di.close_code().await, Some(1013));
}

#[tokio::test]
async fn slow_headers_are_cut_off() {
    let server =
        Server::with(|config| config.limits.header_timeout = Duration::from_millis(300)).await;
    for beginning in ["", "GET / HTTP/1.1\r\nHost:"] {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        stream.write_all(beginning.as_bytes()).await.unwrap();
        let read = timeout(Duration::from_secs(9), stream.read(&mut [0; 64])).await;
        assert_eq!(read.unwrap().unwrap(), 0);
    }
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_and_holds_nobody_up() {
    let server = Server::with(|config| config.limits.lift_rate_limits()).await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(2048).unwrap();
    let mut stalled = Client::over(socket.connect(server.address).await.unwrap(), &[]).await;
    stalled.watch(ada.room()).await;
    for _ in 0..200 {
        ada.play(&mut bo, TIE).await;
        ada.play_again(&mut bo).await;
    }
    let mut states = 0;
    while let Some(Message::Text(text)) = stalled.frame().await {
        states += 1;
        let state: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(state["moves"].as_array().unwrap().len(), states % 10, "none is skipped");
    }
    assert!(states < 2_000, "it was never dropped");
}

#[tokio::test]
async fn a_school_of_500_behind_one_address_joins_and_reconnects_at_once() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = Server::start().await;
    let desk = async |n: u32| {
        let names = [format!("A{n}"), format!("B{n}")];
        // Somebody mistypes a code first, and the old sockets linger after the reconnection.
        assert_eq!(server.connect().await.watch(json!("0000000")).await["code"], "no_such_room");
        let (x, o) = server.start_match(&names[0], &names[1]).await;
        let mut new_x = server.connect().await;
        let mut new_o = server.connect().await;
        new_x.resume(x.room(), &names[0]).await;
        new_o.resume(x.room(), &names[1]).await;
        new_x.play(&mut new_o, X_WINS).await;
        [x, o, new_x, new_o]
    };
    let desks = timeout(TIMEOUT, join_all((0..250).map(desk))).await.unwrap();
    assert!(desks.iter().all(|desk| desk[3].state["result"] == "X"));
}

#[tokio::test]
async fn headers_that_arrive_whole_are_limited_too() {
    let server = Server::start().await;
    for (size, status) in [(32_000, b"200"), (33_000, b"431"), (40_000, b"431")] {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        let request = format!("GET /healthz HTTP/1.1\r\nX: {}\r\n\r\n", "x".repeat(size));
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut line = [0; 12];
        stream.read_exact(&mut line).await.unwrap();
        assert_eq!(&line[9..], status);
    }
}

#[tokio::test]
async fn the_longest_duration_in_every_limit_panics_nothing() {
    let server = Server::with(|config| {
        let limits = &mut config.limits;
        let rate = Rate { burst: 20, interval: Duration::MAX };
        limits.messages = rate;
        limits.new_rooms = rate;
        limits.wrong_codes = rate;
        limits.room_lifetime = Duration::MAX;
        limits.header_timeout = Duration::MAX;
        limits.ping_after = Duration::MAX;
        limits.drop_after = Duration::MAX;
        limits.stall_after = Duration::MAX;
    })
    .await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    ada.play(&mut bo, X_WINS).await;
    assert_eq!(server.connect().await.pair("Cy", None).await["phase"], "waiting");
    let mut di = server.connect().await;
    for _ in 0..20 {
        assert_eq!(di.watch(json!("00000000")).await["code"], "no_such_room");
    }
    assert_eq!(di.watch(json!("00000000")).await["code"], "rate_limited");
    assert_eq!(server.connect().await.watch(ada.room()).await["code"], "rate_limited");
}

#[tokio::test]
async fn a_bot_that_only_answers_states_is_slowed_and_never_refused() {
    let rate = Rate { burst: 2, interval: Duration::from_millis(20) };
    let server = Server::with(|config| config.limits.messages = rate).await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let began = tokio::time::Instant::now();
    for _ in 0..5 {
        ada.play(&mut bo, TIE).await;
        ada.play_again(&mut bo).await;
    }
    assert_eq!(ada.state["game"], 6);
    assert!(began.elapsed() >= 25 * rate.interval);
}

#[tokio::test]
async fn an_address_can_come_from_another_header() {
    let server = Server::with(|config| {
        config.behind_proxy = true;
        config.address_header = Some("Fly-Client-IP".into());
        config.limits.connections_per_address = 1;
    })
    .await;
    let from = async |client| {
        server.connect_with(&[("fly-client-ip", client), ("x-forwarded-for", "192.0.2.1")]).await
    };
    let _first = from("192.0.2.8").await;
    from("192.0.2.9").await.hears_nothing().await;
    assert_eq!(from("192.0.2.8").await.next().await["code"], "rate_limited");
}
