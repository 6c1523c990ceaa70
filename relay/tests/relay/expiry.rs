//! Rooms leave memory when their last connection does, and the database a lifetime later.

use std::time::Duration;

use crate::support::{Server, eventually};

#[tokio::test]
async fn an_empty_room_leaves_memory_and_comes_back_whole() {
    let server = Server::start().await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    ada.play(&mut bo, "53").await;
    let before = ada.state.clone();
    drop((ada, bo));
    eventually(async || server.metric("relay_rooms").await == 0.0).await;
    let mut cy = server.connect().await;
    assert_eq!(cy.join(before["room"].clone(), "Cy").await["code"], "room_full");
    assert_eq!(server.metric("relay_rooms").await, 0.0);
    assert_eq!(cy.resume(before["room"].clone(), "Ada").await["moves"], before["moves"]);
}

#[tokio::test]
async fn only_rooms_that_nobody_is_in_expire() {
    let server =
        Server::with(|config| config.limits.room_lifetime = Duration::from_millis(300)).await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    let mut left = Vec::new();
    for n in 0..40 {
        left.push(server.connect().await.create(&format!("Host{n}")).await["room"].clone());
    }
    eventually(async || server.metric("relay_stored_rooms").await == 1.0).await;
    let answer = server.connect().await.resume(left[0].clone(), "Host0").await;
    assert_eq!(answer["code"], "no_such_room");
    ada.play(&mut bo, "5").await;
    assert_eq!(server.connect().await.resume(ada.room(), "Ada").await, ada.state);
    drop((ada, bo));
    eventually(async || server.metric("relay_stored_rooms").await == 0.0).await;
}
