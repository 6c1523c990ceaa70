//! The relay alone: many matches, many people, a kill, and many stored rooms.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::Connection;
use tokio::time::Instant;

use crate::plan::{Pace, Plan, Target};
use crate::server::{NO_LIMITS, Server, WARM_UP, data_folder, free_port};

const FEW: u32 = 900;
const MANY: u32 = 9_000;
/// Long enough for every client's back-off to reach its longest.
const DOWNTIME: Duration = Duration::from_secs(8);
const STORED_ROOMS: u32 = 1_000_000;

/// Finished matches with random codes and tokens, as a week of play would leave them.
const FILL: &str = "
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1 * 1.01)
    INSERT OR IGNORE INTO rooms
        (code, expires, alternate, x_name, x_token, o_name, o_token, games, x_wins, game, ended_by)
    SELECT hex(randomblob(4)), (unixepoch() + 86400) * 1000 + i, 0,
        'Ada', randomblob(16), 'Bo', randomblob(16), 1, 1, 'X14253', 'X' FROM n";

pub async fn matches(span: Duration) -> Result<()> {
    let folder = data_folder()?;
    let server = Server::start(Target::Relay, &folder.path().join("few.db")).await?;
    println!(
        "{FEW} matches: {}",
        server.cost(Plan::classic(FEW, Pace::PACED), WARM_UP, span).await?
    );
    server.kill().await?;

    let data = folder.path().join("many.db");
    let server = Server::start(Target::Relay, &data).await?;
    let mut load = server.load(Plan::classic(MANY, Pace::PACED)).await?;
    load.sample(WARM_UP).await;
    println!("{MANY} matches: {}", server.measure(load.players(), load.sample(span)).await?);

    ensure!(load.sample(Duration::ZERO).await.errors == 0, "players were refused or dropped");
    let port = server.port;
    server.kill().await?;
    load.sample(DOWNTIME).await;
    let restarted = Instant::now();
    let server = Server::start_on(port, Target::Relay, &data, &[NO_LIMITS]).await?;
    load.until_all_play().await?;
    println!("After kill -9, every match had moved {:.1?} after the restart.", restarted.elapsed());
    load.clear_errors();
    println!("After the restart: {}", server.measure(load.players(), load.sample(span)).await?);
    load.finish().await
}

/// People who move at a human pace and ping in between, on one thread for sockets and on four.
pub async fn people(span: Duration) -> Result<()> {
    for threads in ["1", "4"] {
        let folder = data_folder()?;
        let (data, options) = (folder.path().join("relay.db"), [NO_LIMITS, "--threads", threads]);
        let server = Server::start_on(free_port()?, Target::Relay, &data, &options).await?;
        let cost = server.cost(Plan::classic(MANY, Pace::HUMAN), WARM_UP, span).await?;
        let (people, busy) = (2 * MANY, cost.busiest_thread);
        println!("{people} people with --threads {threads}: {cost}");
        let full_at = f64::from(people) / busy;
        println!("  busiest thread {:.1}%, which is full at {full_at:.0} people", 100.0 * busy);
    }
    Ok(())
}

pub async fn stored_rooms(span: Duration) -> Result<()> {
    let folder = data_folder()?;
    let data = folder.path().join("relay.db");
    play_on("No stored rooms", &data, span).await?;
    eprintln!("Storing {STORED_ROOMS} rooms");
    edit(&data, |db| db.execute(FILL, [STORED_ROOMS]))?;
    println!("The file is {} MB.", data.metadata()?.len() / 1_000_000);
    play_on("A million stored", &data, span).await?;

    edit(&data, |db| db.execute("UPDATE rooms SET expires = expires - 30 * 86400000", []))?;
    let before = count(&data)?;
    let began = Instant::now();
    play_on("A million expiring", &data, span).await?;
    let deleted = before + FEW - count(&data)?;
    println!(
        "{:.0} rooms a second were deleted.",
        f64::from(deleted) / began.elapsed().as_secs_f64()
    );
    Ok(())
}

async fn play_on(label: &str, data: &Path, span: Duration) -> Result<()> {
    let server = Server::start(Target::Relay, data).await?;
    let cost = server.cost(Plan::classic(FEW, Pace::PACED), WARM_UP, span).await?;
    println!("{label} (start-up {:.1?}): {cost}", server.start_up);
    server.kill().await
}

fn edit(data: &Path, change: impl FnOnce(&Connection) -> rusqlite::Result<usize>) -> Result<()> {
    let db = Connection::open(data)?;
    db.execute_batch("PRAGMA cache_size = -500000")?;
    change(&db)?;
    Ok(())
}

fn count(data: &Path) -> Result<u32> {
    Ok(Connection::open(data)?.query_row("SELECT rooms FROM totals", [], |row| row.get(0))?)
}
