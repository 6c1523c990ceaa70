//! `/healthz` fails whenever a move might not be kept, and no fault holds up the sockets.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use serde_json::json;

use crate::support::{Program, Server, TIE, X_WINS, eventually, startup_error, temp_database};

async fn health_becomes(server: &Server, status: u16, text: &str) {
    eventually(async || server.get("/healthz", "").await.text().contains(text)).await;
    let health = server.get("/healthz", "").await;
    assert_eq!((health.status, health.header("tictactoe-relay")), (status, Some("1")));
}

/// Starts a relay whose flushes hang or fail while `folder` has a file named `hangs` or `fails`.
async fn on_a_bad_disk(folder: &Path) -> Program {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/relay/support/disk.c");
    let library = folder.join("disk.so");
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source, "-o"]).arg(&library);
    assert!(compiler.status().unwrap().success());
    let mut command = Program::command(folder.join("relay.db"));
    command.env("DISK_HANGS", folder.join("hangs")).env("DISK_FAILS", folder.join("fails"));
    Program::spawn(command.env("LD_PRELOAD", library)).await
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
        let (here, away) = (folder.path().join(name), folder.path().join("away"));
        fs::rename(&here, &away).unwrap();
        assert_eq!(ada.ask(ada.move_at('5')).await["code"], "storage_failed");
        fs::copy(&away, &here).unwrap();
        assert_eq!(ada.ask(ada.move_at('5')).await["code"], "storage_failed");
        health_becomes(&relay, 503, "deleted or replaced").await;
        fs::rename(&away, &here).unwrap();
        health_becomes(&relay, 200, "ok").await;
        ada.play(&mut bo, "5").await;
        assert_eq!(relay.kill().await.matches("ERROR").count(), 1);
    }
}

#[tokio::test]
async fn failed_flushes_fail_the_health_check() {
    let (folder, _) = temp_database();
    let relay = on_a_bad_disk(folder.path()).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    fs::write(folder.path().join("fails"), "").unwrap();
    ada.play(&mut bo, "53").await;
    health_becomes(&relay, 503, "cannot be flushed").await;
    fs::remove_file(folder.path().join("fails")).unwrap();
    health_becomes(&relay, 200, "ok").await;
    assert_eq!(relay.kill().await.matches("ERROR").count(), 1);
}

#[tokio::test]
async fn moves_on_a_quiet_relay_do_not_wait_for_the_disk() {
    let (folder, _) = temp_database();
    let relay = on_a_bad_disk(folder.path()).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    // Long enough for two flushes, after which a checkpoint would have restarted the log.
    tokio::time::sleep(Duration::from_millis(600)).await;
    fs::write(folder.path().join("hangs"), "").unwrap();
    ada.play(&mut bo, TIE).await;
}

#[tokio::test]
async fn pings_are_answered_while_a_commit_hangs() {
    let (folder, _) = temp_database();
    drop(Program::start(folder.path().join("relay.db")).await.kill().await);
    let relay = on_a_bad_disk(folder.path()).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let db = Connection::open(folder.path().join("relay.db")).unwrap();
    let empty_the_log = |db: &Connection| {
        db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0)).unwrap()
    };
    eventually(async || !empty_the_log(&db)).await;
    fs::write(folder.path().join("hangs"), "").unwrap();
    ada.send(ada.move_at('5')).await;
    for _ in 0..20 {
        bo.hears_nothing().await;
    }
    fs::remove_file(folder.path().join("hangs")).unwrap();
    assert_eq!(bo.next().await["moves"], json!([[2, 2]]));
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
    assert_eq!(relay.kill().await.matches("ERROR").count(), 1);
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
    let watch = json!({"type": "watch", "protocol": 2, "room": room});
    eventually(async || relay.connect().await.ask(watch.clone()).await["ending"] == "time").await;
    health_becomes(&relay, 503, "damaged").await;
}

#[tokio::test]
async fn another_programs_write_lock_is_waited_for_only_once() {
    let (_folder, file) = temp_database();
    let relay = Program::spawn(Program::command(&file).arg("--no-rate-limits")).await;
    let db = Connection::open(&file).unwrap();
    db.execute_batch("BEGIN IMMEDIATE").unwrap();
    let (mut client, mut quickest) = (relay.connect().await, Duration::MAX);
    for _ in 0..100 {
        let began = Instant::now();
        assert_eq!(client.create("Ada").await["code"], "storage_failed");
        quickest = quickest.min(began.elapsed());
    }
    assert!(quickest < Duration::from_millis(20), "every request waited for the lock");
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
    let mut config = relay::Config::default();
    config.data = Some(file.clone());
    assert!(relay::Relay::open(config).is_err());
    let inode = format!(":{} ", std::os::unix::fs::MetadataExt::ino(&file.metadata().unwrap()));
    assert!(fs::read_to_string("/proc/locks").unwrap().contains(&inode));
    ada.play(&mut bo, X_WINS).await;
}
