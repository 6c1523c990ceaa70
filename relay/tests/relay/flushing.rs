//! Nobody sees a change before it is on the disk, and all that is waiting shares one flush.

#![cfg(target_os = "linux")]

use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Disk, TIE, X_WINS, eventually, token};

#[tokio::test]
async fn a_move_is_shown_only_after_its_flush_and_pings_are_answered_meanwhile() {
    let disk = Disk::new();
    let relay = disk.relay().await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    disk.set("hangs");
    let earlier = disk.count("flush");
    ada.send(ada.move_at('5')).await;
    eventually(async || disk.count("flush") > earlier).await;
    bo.hears_nothing().await;
    disk.clear("hangs");
    assert_eq!(bo.next().await["moves"], json!([[2, 2]]));
}

#[tokio::test]
async fn on_a_quiet_relay_each_move_takes_one_flush() {
    let disk = Disk::new();
    let relay = disk.relay().await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let earlier = disk.count("flush");
    ada.play(&mut bo, TIE).await;
    assert_eq!(disk.count("flush") - earlier, TIE.len());
}

#[tokio::test]
async fn on_a_slow_disk_moves_joins_and_orders_share_a_few_flushes() {
    let disk = Disk::new();
    let relay = disk.relay().await;
    let mut requests = Vec::new();
    let mut opponents = Vec::new();
    for n in 0..100 {
        let (x, o) = relay.start_match(&format!("A{n}"), &format!("B{n}")).await;
        requests.push((x.move_at('5'), x));
        opponents.push(o);
    }
    for n in 0..10 {
        let mut host = relay.connect().await;
        let hosted = host.ask(json!({"type": "host", "token": token(&format!("H{n}"))})).await;
        requests.push((json!({"type": "start"}), host));
        for name in (0..5).map(|pupil| format!("P{n}x{pupil}")) {
            let join = json!({"type": "join", "room": hosted["room"], "name": name, "token": token(&name)});
            requests.push((join, relay.connect().await));
        }
    }

    disk.set("slow");
    let earlier = disk.count("flush");
    let began = Instant::now();
    for (request, client) in &mut requests {
        client.send(request.clone()).await;
    }
    assert_eq!(opponents[0].next().await["moves"], json!([[2, 2]]));
    assert!(began.elapsed() >= Duration::from_millis(300));
    for (_, client) in &mut requests {
        let answer = client.next().await;
        assert_ne!(answer["type"], "error", "{answer}");
    }
    let flushes = disk.count("flush") - earlier;
    assert!(flushes <= 5, "{flushes} flushes");
}

#[tokio::test]
async fn the_log_is_started_over_between_moves() {
    let disk = Disk::new();
    let relay = disk.relay().await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let db = rusqlite::Connection::open(disk.database()).unwrap();
    let grow = "PRAGMA wal_autocheckpoint = 0; REPLACE INTO probe VALUES (1, zeroblob(5000000))";
    db.execute_batch(grow).unwrap();
    let pages = || db.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| row.get::<_, i64>(1));
    eventually(async || pages().is_ok_and(|pages| (1..10).contains(&pages))).await;
    let earlier = disk.count("flush");
    ada.play(&mut bo, X_WINS).await;
    assert_eq!(disk.count("flush") - earlier, X_WINS.len());
}
