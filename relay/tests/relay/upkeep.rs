//! Backing up, restoring and upgrading a database, and the options of a host who stays for years.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use rusqlite::Connection;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::support::{Program, eventually, startup_error, temp_database, token};

async fn backup_of(file: &Path) -> Vec<u8> {
    let output = Program::command(file).args(["--backup", "-"]).output().await.unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

fn restoring(file: &Path, backup: &[u8]) -> Command {
    let name = file.with_file_name("backup");
    fs::write(&name, backup).unwrap();
    let mut command = Program::command(file);
    command.args(["--restore", "-"]).stdin(fs::File::open(name).unwrap());
    command
}

fn files_beside(file: &Path, start: &str) -> Vec<std::path::PathBuf> {
    let all = file.parent().unwrap().read_dir().unwrap().map(Result::unwrap);
    all.filter(|it| it.file_name().to_str().unwrap().starts_with(start))
        .map(|it| it.path())
        .collect()
}

async fn moves_in(file: &Path, room: &serde_json::Value) -> usize {
    let relay = Program::start(file).await;
    let state = relay.connect().await.resume(room.clone(), "Ada").await;
    relay.kill().await;
    state["moves"].as_array().unwrap().len()
}

#[tokio::test]
async fn a_restore_goes_back_to_a_backup_and_keeps_what_it_replaced() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let empty_board = backup_of(&file).await;
    ada.play(&mut bo, "51").await;
    let two_moves = backup_of(&file).await;
    ada.play(&mut bo, "9").await;
    assert!(startup_error(&mut restoring(&file, &two_moves)).await.contains("another relay"));
    // Killed, so that the last move is only in its log.
    relay.kill().await;
    assert!(restoring(&file, &two_moves).output().await.unwrap().status.success());
    assert_eq!(moves_in(&file, &ada.room()).await, 2);
    assert_eq!(moves_in(&files_beside(&file, "before-restore-")[0], &ada.room()).await, 3);

    fs::write(&file, "damaged beyond repair").unwrap();
    assert!(restoring(&file, &empty_board).output().await.unwrap().status.success());
    assert_eq!(moves_in(&file, &ada.room()).await, 0);
    assert!(files_beside(&file, "relay.db.partial").is_empty());
}

#[tokio::test]
async fn a_restore_that_fails_or_is_killed_loses_nothing() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    let backup = backup_of(&file).await;
    ada.play(&mut bo, "5").await;
    relay.kill().await;
    let mut newer = backup.clone();
    let mut damaged = backup.clone();
    newer[63] = 99;
    let end = damaged.len();
    damaged[end - 1024..].fill(0xFF);
    for (bad, reason) in [
        (&[][..], "empty"),
        (b"Dear diary", "not a relay's"),
        (&newer, "newer relay"),
        (&damaged, "the backup was refused"),
        (&backup[..end - 2048], "the backup was refused"),
        (&backup[..end - 1], "cut short"),
    ] {
        let error = startup_error(&mut restoring(&file, bad)).await;
        assert!(error.contains(reason), "{error}");
    }
    assert!(files_beside(&file, "relay.db.partial").is_empty());
    let mut halfway = restoring(&file, &[]).stdin(Stdio::piped()).spawn().unwrap();
    halfway.stdin.as_mut().unwrap().write_all(&backup[..end / 2]).await.unwrap();
    eventually(async || !files_beside(&file, "relay.db.partial").is_empty()).await;
    halfway.kill().await.unwrap();
    let aside = file.with_file_name("aside");
    fs::rename(&file, &aside).unwrap();
    assert!(startup_error(&mut restoring(&file, &backup)).await.contains("put the database back"));
    fs::rename(&aside, &file).unwrap();
    assert_eq!(moves_in(&file, &ada.room()).await, 1);
    assert!(restoring(&file, &backup).output().await.unwrap().status.success());
    assert!(files_beside(&file, "relay.db.partial").is_empty());
}

#[tokio::test]
async fn a_copy_of_a_killed_relays_folder_is_restored_whole_and_left_as_it_was() {
    let (_source_folder, source) = temp_database();
    let relay = Program::start(&source).await;
    let (mut ada, mut bo) = relay.ada_and_bo().await;
    ada.play(&mut bo, "519").await;
    relay.connect().await.create("Cy").await;
    relay.connect().await.ask(serde_json::json!({"type": "host", "token": token("Di")})).await;
    relay.kill().await;
    let contents =
        || Vec::from_iter(files_beside(&source, "").iter().map(|it| fs::read(it).unwrap()));
    let before = contents();

    let (_folder, file) = temp_database();
    let piped = startup_error(&mut restoring(&file, &fs::read(&source).unwrap())).await;
    assert!(piped.contains("name its file"), "{piped}");
    let output = Program::command(&file).arg("--restore").arg(&source).output().await.unwrap();
    assert!(output.stdout.starts_with(b"Restored 2 rooms and 1 tournament to "), "{output:?}");
    assert_eq!(moves_in(&file, &ada.room()).await, 3);
    assert!(contents() == before);
}

#[tokio::test]
async fn what_an_old_backup_of_any_release_holds_gets_a_whole_new_term() {
    for schema in 1..=3 {
        let (_folder, file) = temp_database();
        let backup = file.with_file_name("old.db");
        fs::copy(
            format!("{}/tests/fixtures/schema-{schema}.db", env!("CARGO_MANIFEST_DIR")),
            &backup,
        )
        .unwrap();
        let old = Connection::open(&backup).unwrap();
        let rooms = old.execute("UPDATE rooms SET expires = 1", []).unwrap();
        if schema > 1 {
            old.execute_batch("UPDATE tournaments SET expires = 1; UPDATE totals SET date = 1")
                .unwrap();
        }
        assert!(
            Program::command(&file).arg("--restore").arg(&backup).status().await.unwrap().success()
        );

        let _relay = Program::spawn(Program::command(&file).args(["--keep-days", "365"])).await;
        let db = Connection::open(&file).unwrap();
        let count = |sql: &str| db.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize;
        let in_a_year = "unixepoch('now', '+365 days') * 1000";
        let renewed = format!("SELECT count(*) FROM rooms WHERE expires > {in_a_year}");
        eventually(async || count(&renewed) == rooms).await;
        assert_eq!(
            count(&format!("SELECT count(*) FROM tournaments WHERE expires < {in_a_year}")),
            0
        );
    }
}

#[tokio::test]
async fn a_database_that_lacks_its_last_byte_is_neither_opened_nor_backed_up() {
    let (_folder, file) = temp_database();
    copy_schema_2(&file);
    let mut bytes = fs::read(&file).unwrap();
    bytes.pop();
    fs::write(&file, &bytes).unwrap();
    assert!(startup_error(&mut Program::command(&file)).await.contains("cut short"));
    assert!(
        startup_error(Program::command(&file).args(["--backup", "-"])).await.contains("cut short")
    );
    assert!(fs::read(&file).unwrap() == bytes);
}

#[cfg(unix)]
#[tokio::test]
async fn a_hangup_stops_the_relay_cleanly_unless_it_was_ignored() {
    // If the tests run under `nohup`, the relay would inherit that. It inherits no handler.
    let _handler = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()).unwrap();
    let (_folder, file) = temp_database();
    let mut relay = Program::start(&file).await;
    let (mut ada, _bo) = relay.ada_and_bo().await;
    assert!(relay.signal("-HUP").await.success());
    assert_eq!(ada.close_code().await, Some(1001));
    assert!(files_beside(&file, "relay.db-wal").is_empty());

    let mut ignoring = Program::script(r#"trap '' HUP; exec "$0" --port 0 --data :memory:"#);
    let relay = Program::spawn(&mut ignoring).await;
    Command::new("kill").args(["-HUP", &relay.pid().to_string()]).status().await.unwrap();
    relay.ada_and_bo().await;
}

fn copy_schema_2(file: &Path) {
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/schema-2.db"), file).unwrap();
}

#[cfg(unix)]
#[tokio::test]
async fn an_upgrade_says_so_and_does_not_hold_up_a_signal() {
    use tokio::io::{AsyncBufReadExt, BufReader};

    let (_folder, file) = temp_database();
    copy_schema_2(&file);
    // The migration waits for this lock, for longer than a stop may take.
    let blocker = Connection::open(&file).unwrap();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut relay = Program::command(&file).spawn().unwrap();
    let line =
        BufReader::new(relay.stderr.as_mut().unwrap()).lines().next_line().await.unwrap().unwrap();
    assert!(line.contains("upgrading the database"), "{line}");
    Command::new("kill").arg(relay.id().unwrap().to_string()).status().await.unwrap();
    let stopped = tokio::time::timeout(Duration::from_secs(2), relay.wait()).await;
    assert!(stopped.unwrap().unwrap().success());
    drop(blocker);
    assert!(Program::start(&file).await.whole_log().await.contains("upgraded the database"));
}

#[tokio::test]
async fn an_upgrade_that_fails_gives_its_cause_in_one_line() {
    let (_folder, file) = temp_database();
    copy_schema_2(&file);
    let mut bytes = fs::read(&file).unwrap();
    let find = "SELECT rootpage FROM sqlite_schema WHERE name = 'rooms'";
    let page: u32 = Connection::open(&file).unwrap().query_row(find, [], |row| row.get(0)).unwrap();
    bytes[(page as usize - 1) * 1024..][..1024].fill(0xFF);
    fs::write(&file, &bytes).unwrap();
    let error = startup_error(&mut Program::command(&file)).await;
    assert!(
        error.lines().count() == 2 && error.contains("is as it was: database disk image"),
        "{error}"
    );
    assert_eq!(fs::read(&file).unwrap(), bytes);
}

/// Not even root can write there.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_folder_that_cannot_be_written_is_named() {
    let error = startup_error(&mut Program::command("/sys/relay.db")).await;
    assert!(error.contains("its folder /sys cannot be written"), "{error}");
}

#[tokio::test]
async fn a_room_is_kept_for_thirty_days_or_as_many_as_are_asked_for() {
    for (option, days) in [("", 30), ("2", 2)] {
        let (_folder, file) = temp_database();
        let relay = Program::spawn(Program::command(&file).env("RELAY_KEEP_DAYS", option)).await;
        relay.ada_and_bo().await;
        let db = Connection::open(&file).unwrap();
        let expires: i64 = db.query_row("SELECT expires FROM rooms", [], |row| row.get(0)).unwrap();
        let expires = SystemTime::UNIX_EPOCH + Duration::from_millis(expires as u64);
        assert_eq!(expires.duration_since(SystemTime::now()).unwrap().as_secs() / 86_400, days);
    }
}

/// Other systems do not take their browser from a variable.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn open_starts_although_its_port_is_taken_and_a_second_time_finds_the_first() {
    // If this fails, something else has the port, which does as well.
    let _taken = std::net::TcpListener::bind("127.0.0.1:3000");
    let (folder, file) = temp_database();
    let browser = folder.path().join("browser");
    let opened = folder.path().join("opened");
    fs::write(&browser, format!("echo \"$1\" > '{}'", opened.display())).unwrap();
    let mut command = Program::command(&file);
    command
        .arg("--open")
        .env_remove("RELAY_PORT")
        .env("BROWSER", format!("sh {} %s", browser.display()));
    let relay = Program::spawn(&mut command).await;
    assert_ne!(relay.address.port(), 3000);
    let url = format!("http://{}/\n", relay.address);
    eventually(async || fs::read_to_string(&opened).is_ok_and(|it| it == url)).await;
    let again = command.output().await.unwrap();
    assert!(again.status.success() && again.stdout.ends_with(url.as_bytes()), "{again:?}");
}
