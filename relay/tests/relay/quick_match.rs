//! Pairing strangers.

use std::time::Duration;

use serde_json::json;

use crate::support::{Server, eventually, token};

#[tokio::test]
async fn the_first_to_arrive_is_x_unless_the_second_asks_for_it() {
    let server = Server::start().await;
    for (n, wish, seats) in
        [(1, None, ["X", "O"]), (2, Some("O"), ["X", "O"]), (3, Some("X"), ["O", "X"])]
    {
        let mut first = server.connect().await;
        let mut second = server.connect().await;
        assert_eq!(first.pair(&format!("First{n}"), None).await["you"], "X");
        second.meet(&mut first, &format!("Second{n}"), wish).await;
        first.next().await;
        assert_eq!(json!([first.state["you"], second.state["you"]]), json!(seats));
        assert_eq!(second.state["players"][seats[0]]["name"], format!("First{n}"));
        let again = server.connect().await.resume(first.room(), &format!("First{n}")).await;
        assert_eq!(again["you"], seats[0]);
    }
}

#[tokio::test]
async fn the_longest_compatible_waiter_is_chosen() {
    let server = Server::start().await;
    let mut waiters = Vec::new();
    for name in ["A", "B", "C"] {
        let mut waiter = server.connect().await;
        assert_eq!(waiter.pair(name, Some("O")).await["phase"], "waiting");
        waiters.push(waiter);
    }
    for (waiter, (name, wish)) in
        waiters.iter_mut().zip([("D", None), ("E", Some("X")), ("F", None)])
    {
        assert_eq!(server.connect().await.meet(waiter, name, wish).await["room"], waiter.room());
    }
}

#[tokio::test]
async fn a_waiter_is_not_stored_and_is_gone_when_they_disconnect() {
    let server = Server::start().await;
    let mut ada = server.connect().await;
    let mut watcher = server.connect().await;
    let waiting = ada.pair("Ada", None).await;
    assert_eq!(ada.pair("Ada", None).await, waiting, "nobody is paired with themselves");
    assert_eq!(server.metric("relay_stored_rooms").await, 0.0);
    watcher.watch(ada.room()).await;
    drop(ada);
    assert_eq!(watcher.next().await["code"], "no_such_room");
    eventually(async || server.metric("relay_rooms").await == 0.0).await;
    assert_eq!(watcher.pair("Bo", None).await["phase"], "waiting");
}

#[tokio::test]
async fn a_waiter_who_says_fun_times_is_offered_to_nobody() {
    let server = Server::start().await;
    let mut ada = server.connect().await;
    ada.pair("Ada", None).await;
    assert_eq!(ada.ask(json!({"type": "replay", "answer": "Fun Times"})).await["phase"], "ended");
    assert_eq!(server.connect().await.pair("Bo", None).await["phase"], "waiting");
}

#[tokio::test]
async fn a_host_of_one_match_tells_others_that_it_is_busy() {
    let server = Server::with(|config| config.single_match = Some(Default::default())).await;
    let mut host = server.connect().await;
    let mut late = server.connect().await;
    host.pair("player2", Some("O")).await;
    assert_eq!(late.create("Cy").await["code"], "room_full");
    assert_eq!(server.connect().await.meet(&mut host, "Ada", None).await["phase"], "playing");
    assert_eq!(late.pair("Cy", None).await["message"], "This host is busy with another match.");
    assert_eq!(late.pair("Ada", None).await["you"], "X");
}

#[tokio::test]
async fn fun_times_just_as_the_pairing_arrives_leaves_nobody_stranded() {
    let server = Server::start().await;
    for n in 0..40 {
        let mut ada = server.connect().await;
        let mut bo = server.connect().await;
        ada.pair(&format!("Ada{n}"), None).await;
        let pair = json!({"type": "pair", "name": "Bo", "token": token(&format!("Bo{n}"))});
        let fun_times = json!({"type": "replay", "answer": "Fun Times"});
        if n == 0 {
            tokio::join!(bo.ask(pair), ada.answer_call());
            ada.send(fun_times.clone()).await;
        } else {
            tokio::join!(bo.send(pair), ada.send(fun_times.clone()));
        }
        while ada.next().await["phase"] != "ended" {}
        ada.hears_nothing().await;
        if n > 0 {
            bo.next().await;
        }
        if bo.room() == ada.room() {
            assert_eq!(bo.next().await["ended_by"], "X");
        } else {
            assert_eq!(bo.state["phase"], "waiting");
            bo.ask(fun_times).await;
        }
    }
}

#[tokio::test]
async fn a_stalled_waiter_is_passed_over_and_keeps_their_place() {
    let stall_after = Duration::from_millis(1_000);
    let server = Server::with(|config| config.limits.stall_after = stall_after).await;
    let mut ada = server.connect().await;
    let mut bo = server.connect().await;
    let mut watcher = server.connect().await;
    ada.pair("Ada", Some("O")).await;
    // Ada reads nothing, and so answers no ping.
    watcher.watch(ada.room()).await;
    while watcher.state["players"]["O"]["online"] == true {
        watcher.next().await;
    }
    assert_eq!(bo.pair("Bo", Some("X")).await["phase"], "waiting");
    bo.ask(json!({"type": "replay", "answer": "Fun Times"})).await;

    ada.send(json!({"type": "ping"})).await;
    assert_eq!(watcher.next().await["players"]["O"]["online"], true);
    assert_eq!(server.connect().await.meet(&mut ada, "Cy", None).await["room"], ada.room());
}
