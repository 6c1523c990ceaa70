//! `/healthz` fails whenever a move might not be kept, and no fault holds up the sockets.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;

use rusqlite::Connection;
use serde_json::json;

use crate::support::{Disk, Program, Server, X_WINS, eventually, startup_error, temp_database};

async fn health_becomes(server: &Server, status: u16, text: &str) {
    eventually(async || server.get("/healthz", "").await.text().contains(text)).await;
    let health = server.get("/healthz", "").await;
    assert_eq!((health.status, health.header("tictactoe-relay")), (status, Some("1")));
}

fn damage_the_first_page_of_rooms(file: &Path) {
    let db = Connection::open(file).unwrap();
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let first_page =
        "SELECT pageno FROM dbstat WHERE name = 'rooms' AND pagetype = 'leaf' ORDER BY path";
    let page: u32 = db.query_row(first_page, [], |row| row.get(0)).unwrap();
    drop(db);
    let bytes = fs::File::options().write(true).open(file).unwrap();
    bytes.write_all_at(&[0xFF; 1024], u64::from(page - 1) * 1024).unwrap();
}

#[tokio::test]
async fn no_move_is_confirmed_once_the_database_or_its_log_is_gone() {
    for name in ["relay.db", "relay.db-wal"] {
        let (folder, file) = temp_database();
        let relay = Program::start(&file).await;
        let (mut ada, mut bo) = relay.ada_and_bo().await;
        let here = folder.path().join(name);
        let away = folder.path().join("away");
        fs::rename(&here, &away).unwrap();
        assert_eq!(ada.ask(ada.move_at('5')).await["code"], "storage_failed");
        fs::copy(&away, &here).unwrap();
        assert_eq!(ada.ask(ada.move_at('5')).await["code"], "storage_failed");
        health_becomes(&relay, 503, "deleted or replaced").await;
        fs::rename(&away, &here).unwrap();
        health_becomes(&relay, 200, "ok").await;
        ada.play(&mut bo, "5").await;
        assert_eq!(relay.whole_log().await.matches("ERROR").count(), 1);
    }
}

#[tokio::test]
async fn a_failed_flush_shows_nobody_the_move_even_after_a_crash() {
    let disk = Disk::new();
    let relay = disk.relay().await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    disk.set("fails");
    assert_eq!(ada.ask(ada.move_at('5')).await["code"], "storage_failed");
    bo.hears_nothing().await;
    assert_eq!(relay.connect().await.watch(ada.room()).await["moves"], json!([]));
    health_becomes(&relay, 503, "cannot be written").await;
    disk.clear("fails");
    health_becomes(&relay, 200, "ok").await;
    ada.play(&mut bo, "1").await;

    disk.set("fails");
    assert_eq!(bo.ask(bo.move_at('5')).await["code"], "storage_failed");
    relay.kill().await;
    disk.clear("fails");
    let relay = disk.relay().await;
    assert_eq!(relay.connect().await.watch(ada.room()).await["moves"], json!([[1, 1]]));
}

#[tokio::test]
async fn a_disk_with_room_for_a_small_write_is_still_full() {
    let (folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let (mut ada, _bo) = relay.ada_and_bo().await;
    let log = folder.path().join("relay.db-wal").metadata().unwrap().len();
    relay.limit_files(log + 3_000);
    assert_eq!(relay.connect().await.create("Cy").await["code"], "storage_failed");
    ada.ask(ada.move_at('5')).await;
    let commits = async || relay.metric("relay_commit_seconds_count").await;
    let before = commits().await;
    eventually(async || commits().await >= before + 2.0).await;
    assert_eq!(relay.get("/healthz", "").await.status, 503);
}

#[tokio::test]
async fn a_damaged_page_is_logged_once_and_other_rooms_still_expire() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let mut rooms = Vec::new();
    for n in 0..100 {
        rooms.push(relay.connect().await.create(&format!("Host{n}")).await["room"].clone());
    }
    relay.kill().await;
    Connection::open(&file).unwrap().execute("UPDATE rooms SET expires = id", []).unwrap();
    damage_the_first_page_of_rooms(&file);

    let relay = Program::start(&file).await;
    eventually(async || (1.0..50.0).contains(&relay.metric("relay_stored_rooms").await)).await;
    let mut client = relay.connect().await;
    let mut failures = 0;
    for room in rooms {
        failures += usize::from(client.watch(room).await["code"] == "storage_failed");
    }
    assert!(failures > 1);
    health_becomes(&relay, 503, "damaged").await;
    assert_eq!(relay.whole_log().await.matches("ERROR").count(), 1);
}

#[tokio::test]
async fn a_damaged_page_stops_no_clock_but_its_own() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let mut room = json!(null);
    for n in 0..30 {
        room = relay.start_match(&format!("A{n}"), &format!("B{n}")).await.0.room();
    }
    relay.kill().await;
    Connection::open(&file)
        .unwrap()
        .execute("UPDATE rooms SET move_seconds = 1, ticking = 1", [])
        .unwrap();
    damage_the_first_page_of_rooms(&file);

    let relay = Program::start(&file).await;
    let watch = json!({"type": "watch", "room": room});
    eventually(async || relay.connect().await.ask(watch.clone()).await["ending"] == "time").await;
    health_becomes(&relay, 503, "damaged").await;
}

#[tokio::test]
async fn another_programs_write_lock_is_waited_for_only_once() {
    let disk = Disk::new();
    let relay = disk.relay().await;
    // Once this is answered, the relay has made the writes of its start.
    relay.ada_and_bo().await;
    let db = Connection::open(disk.database()).unwrap();
    db.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut client = relay.connect().await;
    assert_eq!(client.create("Cy").await["code"], "storage_failed");
    let sleeps = disk.count("sleep");
    assert!(sleeps > 0, "the first request did not wait for the lock");
    for _ in 0..10 {
        assert_eq!(client.create("Cy").await["code"], "storage_failed");
    }
    assert_eq!(disk.count("sleep"), sleeps, "a later request waited too");
    db.execute_batch("ROLLBACK").unwrap();
    health_becomes(&relay, 200, "ok").await;
}

#[tokio::test]
async fn a_standard_error_that_nobody_reads_stops_nothing() {
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    let mut command = Program::command(":memory:");
    command.env("RUST_LOG", "debug").stderr(writer.try_clone().unwrap());
    let mut relay = Program::spawn(&mut command).await;
    drop(command);
    let filler = std::thread::spawn(move || writer.write_all(&vec![b'.'; 1 << 21]));
    for n in 0..200 {
        relay.start_match(&format!("A{n}"), &format!("B{n}")).await;
    }
    assert!(relay.signal("-TERM").await.success());
    assert!(!filler.is_finished(), "the pipe was never full");
    reader.read_to_end(&mut Vec::new()).unwrap();
}

#[tokio::test]
async fn a_failed_backup_leaves_nothing_and_a_good_one_is_private() {
    let (folder, file) = temp_database();
    let _relay = Program::start(&file).await;
    let copies = folder.path().join("copies");
    fs::create_dir(&copies).unwrap();
    let back_up = |limit: &str| {
        let script = format!(r#"ulimit -f {limit}; exec "$0" --data "$1" --backup "$2/copy.db""#);
        let mut shell = Program::script(&script);
        shell.arg(&file).arg(&copies);
        shell
    };
    assert!(startup_error(&mut back_up("4")).await.contains("copy.db"));
    assert_eq!(copies.read_dir().unwrap().count(), 0);
    assert!(back_up("unlimited").status().await.unwrap().success());
    assert_eq!(copies.join("copy.db").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn a_backup_or_a_second_relay_in_the_same_process_keeps_the_locks() {
    let (folder, file) = temp_database();
    let server = Server::with(|config| config.data = Some(file.clone())).await;
    let (mut ada, mut bo) = server.ada_and_bo().await;
    relay::back_up(&file, &folder.path().join("copy.db")).unwrap();
    let config = relay::Config { data: Some(file.clone()), ..Default::default() };
    assert!(relay::Relay::open(config).is_err());
    let inode = format!(":{} ", std::os::unix::fs::MetadataExt::ino(&file.metadata().unwrap()));
    assert!(fs::read_to_string("/proc/locks").unwrap().contains(&inode));
    ada.play(&mut bo, X_WINS).await;
}
