//! A bad message gets its code, goes to nobody else, and changes nothing.

use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::Message;

use crate::support::{Client, Server, token};

async fn refuses(client: &mut Client, cases: &[(&str, Value)]) {
    for (code, message) in cases {
        let answer = client.ask(message.clone()).await;
        assert_eq!(json!([answer["type"], answer["code"]]), json!(["error", code]), "{message}");
        assert!(answer["message"].as_str().unwrap().ends_with('.'));
    }
}

fn mv(game: i64, turn: i64, row: i64, col: i64) -> Value {
    json!({"type": "move", "game": game, "turn": turn, "row": row, "col": col})
}

#[tokio::test]
async fn a_stranger_is_refused_and_may_try_again() {
    let server = Server::start().await;
    let (ada, mut bo) = server.ada_and_bo().await;
    let room = ada.room();
    let t = token("Cy");
    let mut cy = server.connect().await;
    let cases = [
        ("bad_message", json!(["ping"])),
        ("bad_message", json!({"type": "list"})),
        ("bad_message", json!({"type": "create", "name": "Cy"})),
        ("bad_message", json!({"type": "create", "name": 7, "token": t})),
        ("bad_message", json!({"type": "pair", "name": "Cy", "token": t, "seat": "Z"})),
        ("bad_message", json!({"type": "move", "game": 1, "turn": 0, "row": "2", "col": 2})),
        ("bad_message", json!({"type": "replay", "answer": "Play Again"})),
        ("bad_message", json!({"type": "replay", "game": 1, "answer": "Maybe"})),
        ("invalid_name", json!({"type": "join", "room": "?", "name": "<b>", "token": "short"})),
        ("invalid_token", json!({"type": "join", "room": "?", "name": "Cy", "token": "short"})),
        ("invalid_token", json!({"type": "resume", "room": room, "token": ""})),
        (
            "invalid_token",
            json!({"type": "join", "room": "00000000", "name": "A", "token": token("Ada")}),
        ),
        ("no_such_room", json!({"type": "join", "room": "?", "name": "Cy", "token": t})),
        ("no_such_room", json!({"type": "watch", "room": "00000000"})),
        ("no_such_room", json!({"type": "resume", "room": room, "token": t})),
        ("no_such_room", json!({"type": "resume", "room": "00000000", "token": token("Ada")})),
        ("room_full", json!({"type": "join", "room": room, "name": "Ada", "token": t})),
        ("not_seated", mv(1, 0, 1, 1)),
    ];
    refuses(&mut cy, &cases).await;
    cy.watch(room).await;
    let cases = [
        ("not_seated", mv(1, 0, 1, 1)),
        ("not_seated", json!({"type": "replay", "answer": "Fun Times"})),
        ("bad_message", json!({"type": "create", "name": "", "token": t})),
        ("bad_message", json!({"type": "watch", "room": "00000000"})),
    ];
    refuses(&mut cy, &cases).await;
    bo.hears_nothing().await;
    assert_eq!(server.metric(r#"relay_refusals_total{code="not_seated"}"#).await, 3.0);
}

#[tokio::test]
async fn a_player_is_held_to_the_rules() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    ada.play(&mut bo, "5").await;
    let before = bo.state.clone();
    let cases = [
        ("bad_message", json!({"type": "resume", "room": bo.room(), "token": token("Ada")})),
        ("bad_message", json!({"type": "pair", "name": "Bo", "token": token("other")})),
        ("wrong_phase", json!({"type": "replay", "game": 1, "answer": "Play Again"})),
        ("stale", mv(2, 1, 1, 1)),
        ("stale", mv(1, 0, 2, 2)),
        ("off_board", mv(1, 1, -1, 257)),
        ("cell_taken", mv(1, 1, 2, 2)),
    ];
    refuses(&mut bo, &cases).await;
    refuses(&mut ada, &[("not_your_turn", mv(1, 1, 0, 0))]).await;
    for frame in [Message::text("{"), Message::binary(r#"{"type":"ping"}"#)] {
        bo.ws.send(frame).await.unwrap();
        assert_eq!(bo.next().await["code"], "bad_message");
    }
    assert_eq!(bo.resume(ada.room(), "Bo").await, before);
}

#[tokio::test]
async fn an_ended_room_has_no_free_seat() {
    let server = Server::start().await;
    let mut ada = server.connect().await;
    ada.create("Ada").await;
    refuses(&mut ada, &[("wrong_phase", mv(0, 0, 1, 1))]).await;
    ada.ask(json!({"type": "replay", "answer": "Fun Times"})).await;
    assert_eq!(server.connect().await.join(ada.room(), "Bo").await["code"], "room_full");
}

#[tokio::test]
async fn mangled_messages_and_raw_bytes_disturb_nobody() {
    let server = Server::with(|config| config.limits.lift_rate_limits()).await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let (mut cy, _di) = server.start_match("Cy", "Di").await;
    let mut random = fastrand::Rng::with_seed(3);
    let join = json!({"type": "join", "room": cy.room(), "name": "Cy", "token": token("Cy")});
    for _ in 0..2_000 {
        let mut text = random.choice([&join, &cy.move_at('5')]).unwrap().to_string();
        let at = random.usize(..text.len());
        let junk = ["", "\"", "-", "9999999999999999999999", "\\ud800", "é", "[[[[", "\0", "1"];
        text.replace_range(at..=at, random.choice(junk).unwrap());
        cy.ws.send(Message::text(text)).await.unwrap();
        assert!(matches!(cy.next().await["type"].as_str(), Some("state" | "error")));
    }
    for _ in 0..100 {
        let mut sender = server.connect().await;
        let bytes: Vec<u8> = (0..64).map(|_| random.u8(..)).collect();
        sender.ws.get_mut().write_all(&bytes).await.unwrap();
    }
    ada.play(&mut bo, "5").await;
}
