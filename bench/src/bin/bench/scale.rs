//! How many people one relay can serve.

use std::time::Duration;

use anyhow::Result;

use crate::plan::{Pace, Plan, Target};
use crate::server::{NO_LIMITS, Server, WARM_UP, data_folder, free_port};

const MANY: u32 = 9_000;

/// People who move at a human pace and ping in between, on one thread for sockets and on four.
pub async fn people(span: Duration) -> Result<()> {
    for threads in ["1", "4"] {
        let folder = data_folder()?;
        let data = folder.path().join("relay.db");
        let options = [NO_LIMITS, "--threads", threads];
        let server = Server::start_on(free_port()?, Target::Relay, &data, &options).await?;
        let cost = server.cost(Plan::classic(MANY, Pace::HUMAN), WARM_UP, span).await?;
        let people = 2 * MANY;
        let busy = cost.busiest_thread;
        println!("{people} people with --threads {threads}: {cost}");
        let full_at = f64::from(people) / busy;
        println!("  busiest thread {:.1}%, which is full at {full_at:.0} people", 100.0 * busy);
    }
    Ok(())
}
