//! What the database keeps, and what happens when it cannot.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use serde_json::{Value, json};

use crate::support::{
    Program, Server, TIE, X_WINS, eventually, startup_error, temp_database, token,
};

/// Resumes both seats, and returns the state that X then sees.
async fn resume_both(server: &Server, room: &Value, x: &str, o: &str) -> Value {
    let mut opponent = server.connect().await;
    opponent.resume(room.clone(), o).await;
    server.connect().await.resume(room.clone(), x).await
}

/// Whether `whole` has all that `part` has. Later versions may add fields.
fn contains(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(fields) => fields.iter().all(|(name, value)| contains(&whole[name], value)),
        Value::Array(items) => {
            whole.as_array().is_some_and(|all| all.len() == items.len())
                && items.iter().enumerate().all(|(index, item)| contains(&whole[index], item))
        }
        _ => whole == part,
    }
}

async fn is_refused_untouched(file: &Path, cause: &str) {
    let before = fs::read(file).ok();
    let error = startup_error(&mut Program::command(file)).await;
    assert!(error.contains(cause) && error.contains(file.to_str().unwrap()), "{error}");
    assert_eq!(fs::read(file).ok(), before);
}

#[tokio::test]
async fn a_kill_loses_no_move_that_anybody_saw() {
    let (_folder, file) = temp_database();
    let mut relay = Program::start(&file).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    for game in [X_WINS, TIE] {
        ada.play(&mut bo, game).await;
        ada.play_again(&mut bo).await;
    }
    for moves in ["51", "37", "46"] {
        ada.play(&mut bo, moves).await;
        let seen = ada.state.clone();
        let room = ada.room();
        relay.kill().await;
        relay = Program::start(&file).await;
        ada = relay.connect().await;
        bo = relay.connect().await;
        assert_eq!(bo.resume(room.clone(), "Bo").await["players"]["X"]["online"], false);
        assert_eq!(ada.resume(room, "Ada").await, seen);
        bo.next().await;
    }
}

/// Each `.db` in `fixtures` was written by a relay of its schema, and its `.json` has the states it held.
#[tokio::test]
async fn every_released_database_opens_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let mut databases: Vec<_> = fixtures.read_dir().unwrap().map(|f| f.unwrap().path()).collect();
    databases.retain(|path| path.extension().is_some_and(|extension| extension == "db"));
    assert!(!databases.is_empty());
    for database in databases {
        let (_folder, file) = temp_database();
        fs::copy(&database, &file).unwrap();
        // Its rooms expired a week after it was written.
        let db = Connection::open(&file).unwrap();
        let tables = ["rooms", "tournaments"].into_iter();
        for table in tables.filter(|&table| db.table_exists(None, table).unwrap()) {
            db.execute(&format!("UPDATE {table} SET expires = ?1"), [i64::MAX]).unwrap();
        }
        drop(db);
        let relay = Program::start(&file).await;
        let held = fs::read(database.with_extension("json")).unwrap();
        for seat in serde_json::from_slice::<Vec<Value>>(&held).unwrap() {
            let resume = json!({"type": "resume", "room": seat["state"]["room"],
                "token": seat["token"]});
            let state = relay.connect().await.ask(resume).await;
            assert!(contains(&state, &seat["state"]), "{state} is not {seat}");
        }
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_named_and_left_alone() {
    let (folder, file) = temp_database();
    fs::write(&file, "Dear diary").unwrap();
    is_refused_untouched(&file, "not a relay's database").await;
    is_refused_untouched(&file.join("inside"), "cannot use").await;
    is_refused_untouched(folder.path(), "cannot use").await;
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    fs::remove_file(&file).unwrap();
    Connection::open(&file).unwrap().execute_batch("CREATE TABLE rooms (price)").unwrap();
    is_refused_untouched(&file, "not a relay's database").await;

    fs::remove_file(&file).unwrap();
    let running = Program::start(&file).await;
    is_refused_untouched(&file, "another relay is using it").await;
    running.kill().await;

    // As a newer relay would leave it if it were killed: with the change still in the log.
    let newer = Connection::open(&file).unwrap();
    newer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    newer.execute_batch("PRAGMA user_version = 99").unwrap();
    drop(newer);
    is_refused_untouched(&file, "version 99, from a newer relay").await;
}

#[tokio::test]
async fn an_unreadable_room_is_reported_and_kept_while_others_play() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let damaged = relay.ada_and_bo().await.0.room();
    let sound = relay.start_match("Cy", "Di").await.0.room();
    relay.kill().await;
    let db = Connection::open(&file).unwrap();
    db.execute("UPDATE rooms SET game = 'X55' WHERE x_name = 'Ada'", []).unwrap();

    let relay = Program::start(&file).await;
    let mut ada = relay.connect().await;
    assert_eq!(ada.resume(damaged.clone(), "Ada").await["code"], "storage_failed");
    assert_eq!(ada.join(damaged.clone(), "Eve").await["code"], "storage_failed");
    assert_eq!(resume_both(&relay, &sound, "Cy", "Di").await["phase"], "playing");
    let repair = "UPDATE rooms SET game = 'X5' WHERE game = 'X55'";
    assert_eq!(db.execute(repair, []), Ok(1));
    assert_eq!(ada.resume(damaged.clone(), "Ada").await["moves"], json!([[2, 2]]));
    assert_eq!(relay.whole_log().await.matches(damaged.as_str().unwrap()).count(), 1);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn on_a_full_disk_nothing_changes_until_writes_work_again() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let mut cy = relay.connect().await;
    let mut di = relay.connect().await;
    cy.pair("Cy", None).await;

    relay.limit_files(0);
    assert_eq!(ada.ask(ada.move_at('1')).await["code"], "storage_failed");
    assert_eq!(di.create("Di").await["code"], "storage_failed");
    assert_eq!(di.meet(&mut cy, "Di", Some("X")).await["code"], "storage_failed");
    assert_eq!(ada.resume(bo.room(), "Ada").await["moves"], json!([]));
    bo.hears_nothing().await;
    cy.hears_nothing().await;
    assert_eq!(relay.get("/healthz", "").await.status, 503);

    relay.limit_files(rlimit::INFINITY);
    eventually(async || relay.get("/healthz", "").await.status == 200).await;
    ada.play(&mut bo, "5").await;
    assert_eq!(di.meet(&mut cy, "Di", None).await["you"], "O");
    relay.kill().await;
    let restarted = Program::start(&file).await;
    assert_eq!(resume_both(&restarted, &ada.room(), "Ada", "Bo").await, ada.state);
}

#[tokio::test]
async fn a_backup_of_a_running_relay_is_whole_and_holds_no_token() {
    let (folder, file) = temp_database();
    let copy = folder.path().join("copy.db");
    let relay = Program::start(&file).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    ada.play(&mut bo, X_WINS).await;
    let mut back_up = Program::command(&file);
    assert!(back_up.arg("--backup").arg(&copy).status().await.unwrap().success());
    assert!(startup_error(&mut back_up).await.contains("already exists"));
    assert!(!String::from_utf8_lossy(&fs::read(&copy).unwrap()).contains(&token("Ada")));
    let restarted = Program::start(&copy).await;
    assert_eq!(resume_both(&restarted, &ada.room(), "Ada", "Bo").await, ada.state);
}

#[tokio::test]
async fn a_log_without_its_database_is_left_alone() {
    let (folder, file) = temp_database();
    let relay = Program::start(&file).await;
    relay.ada_and_bo().await;
    relay.kill().await;
    fs::remove_file(&file).unwrap();
    let log = || fs::read(folder.path().join("relay.db-wal")).unwrap();
    let before = log();
    is_refused_untouched(&file, "relay.db-wal is there").await;
    fs::write(&file, "").unwrap();
    is_refused_untouched(&file, "relay.db-wal is there").await;
    assert_eq!(log(), before);
}

#[tokio::test]
async fn a_live_room_deleted_by_hand_harms_no_other_and_is_stored_again() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    Connection::open(&file).unwrap().execute("DELETE FROM rooms", []).unwrap();
    let (mut cy, mut di) = relay.start_match("Cy", "Di").await;
    cy.play(&mut di, "19").await;
    ada.play(&mut bo, "53").await;
    relay.kill().await;
    let relay = Program::start(&file).await;
    assert_eq!(resume_both(&relay, &cy.room(), "Cy", "Di").await, cy.state);
    assert_eq!(resume_both(&relay, &ada.room(), "Ada", "Bo").await, ada.state);
}

#[tokio::test]
async fn only_a_relays_database_is_backed_up() {
    let (folder, file) = temp_database();
    let back_up = || relay::back_up(&file, &folder.path().join("copy.db")).unwrap_err().to_string();
    fs::write(&file, "Dear diary").unwrap();
    assert!(back_up().contains("not a relay's database"), "{}", back_up());
    fs::remove_file(&file).unwrap();
    Connection::open(&file).unwrap().execute_batch("CREATE TABLE rooms (price)").unwrap();
    assert!(back_up().contains("not a relay's database"), "{}", back_up());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
