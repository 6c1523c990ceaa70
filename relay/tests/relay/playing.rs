//! A match from start to end.

use serde_json::json;

use crate::support::{Server, TIE, X_WINS, fields, token};

#[tokio::test]
async fn a_state_has_exactly_the_documented_form() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    ada.play(&mut bo, "53").await;
    let expected = json!({
        "type": "state", "room": ada.room(), "you": "O", "phase": "playing", "game": 1,
        "first": "X", "moves": [[2, 2], [1, 3]], "board": ["..O", ".X.", "..."], "to_move": "X",
        "result": null,
        "players": {
            "X": {"name": "Ada", "online": true, "wins": 0, "bot": false},
            "O": {"name": "Bo", "online": true, "wins": 0, "bot": false},
        },
        "ties": 0, "last_mover": "O", "alternate": false, "rematch_wish": false, "ended_by": null,
        "previous": null, "variant": "classic", "move_seconds": null, "ms_left": null,
        "ending": null, "legal": [[1, 1], [1, 2], [2, 1], [2, 3], [3, 1], [3, 2], [3, 3]],
    });
    assert_eq!(bo.state, expected);
}

#[tokio::test]
async fn games_follow_each_other_until_fun_times() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    ada.play(&mut bo, X_WINS).await;
    bo.play_again(&mut ada).await;
    let seen = |state: &serde_json::Value| fields(state, "phase result rematch_wish");
    assert_eq!(seen(&ada.state), json!(["finished", "X", true]));

    ada.play_again(&mut bo).await;
    assert_eq!(seen(&bo.state), json!(["playing", null, false]));
    let moves = [[1, 1], [2, 1], [1, 2], [2, 2], [1, 3]];
    assert_eq!(bo.state["previous"], json!({"first": "X", "moves": moves, "result": "X"}));

    ada.play(&mut bo, TIE).await;
    bo.ask(json!({"type": "replay", "answer": "Fun Times"})).await;
    let end = ada.next().await;
    assert_eq!(seen(&end), json!(["ended", "tie", false]));
    let score = json!([end["game"], end["players"]["X"]["wins"], end["ties"], end["ended_by"]]);
    assert_eq!(score, json!([2, 1, 1, "O"]));
    assert_eq!(server.metric("relay_moves_total").await, 14.0);
}

#[tokio::test]
async fn a_host_may_be_o_and_take_turns_going_first() {
    let server = Server::start().await;
    let mut host = server.connect().await;
    let mut guest = server.connect().await;
    let create = json!({"type": "create", "name": " Jose\u{301} ", "token": token("h"),
        "seat": "O", "alternate": true, "colour": ["unknown"]});
    let waiting = host.ask(create).await;
    assert_eq!(fields(&waiting, "you phase game"), json!(["O", "waiting", 0]));
    let host_entry = json!({"name": "José", "online": true, "wins": 0, "bot": false});
    assert_eq!(waiting["players"], json!({"X": null, "O": host_entry}));

    let code = host.room().as_str().unwrap().to_lowercase().replace('0', "o").replace('1', "l");
    let typed = json!(format!("{}- {}", &code[..4], &code[4..]));
    assert_eq!(guest.join(typed, "Bo").await["you"], "X");
    host.next().await;
    guest.play(&mut host, X_WINS).await;
    guest.play_again(&mut host).await;
    assert_eq!(fields(&host.state, "first to_move"), json!(["O", "O"]));
}

#[tokio::test]
async fn every_message_is_safe_to_send_twice() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let first_move = ada.move_at('1');
    ada.play(&mut bo, "1").await;
    let state = ada.state.clone();
    assert_eq!(ada.ask(first_move.clone()).await, state);
    for client in [&mut ada, &mut server.connect().await] {
        assert_eq!(client.create("Ada").await, state);
        assert_eq!(client.pair("Ada", Some("O")).await, state);
        assert_eq!(client.join(bo.room(), "Ada").await, state);
        assert_eq!(client.resume(bo.room(), "Ada").await, state);
    }
    bo.hears_nothing().await;

    bo.play(&mut ada, "4253").await;
    ada.play_again(&mut bo).await;
    let state = ada.state.clone();
    assert_eq!(ada.ask(first_move).await, state);
    assert_eq!(ada.ask(json!({"type": "replay", "game": 1, "answer": "Play Again"})).await, state);
    bo.hears_nothing().await;
    assert_eq!(server.metric("relay_stored_rooms").await, 1.0);
}

#[tokio::test]
async fn a_watcher_follows_every_change_and_may_take_the_free_seat() {
    let server = Server::start().await;
    let mut ada = server.connect().await;
    let mut bo = server.connect().await;
    let mut cy = server.connect().await;
    ada.create("Ada").await;
    for watcher in [&mut bo, &mut cy] {
        assert_eq!(watcher.watch(ada.room()).await["you"], json!(null));
    }
    ada.hears_nothing().await;
    assert_eq!(bo.join(ada.room(), "Bo").await["you"], "O");
    ada.next().await;
    ada.play(&mut bo, X_WINS).await;
    for moves in 0..=5 {
        assert_eq!(cy.next().await["moves"].as_array().unwrap().len(), moves);
    }
}

#[tokio::test]
async fn messages_sent_without_waiting_are_answered_in_order() {
    let server = Server::start().await;
    let (mut ada, _bo) = server.ada_and_bo().await;
    for message in [ada.move_at('5'), json!({"type": "ping"}), ada.move_at('1'), json!(7)] {
        ada.send(message).await;
    }
    for expected in [json!(["state", null]), json!(["pong", null]), json!(["error", "stale"])] {
        let answer = ada.next().await;
        assert_eq!(fields(&answer, "type code"), expected);
    }
    assert_eq!(ada.next().await["code"], "bad_message");
}
