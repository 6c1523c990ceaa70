//! The side-by-side table.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tictactoe_core::internal::Variant;

use crate::chart::{self, Row};
use crate::plan::{Pace, Plan, Target};
use crate::server::{Server, WARM_UP, scratch};

const COLUMNS: [(&str, Target, Variant); 4] = [
    ("This relay", Target::Relay, Variant::Classic),
    ("The floor", Target::Floor, Variant::Classic),
    ("Colyseus", Target::Colyseus, Variant::Classic),
    ("Ultimate", Target::Relay, Variant::Ultimate),
];
/// Each load's name, its number of matches and its pace.
const LOADS: [(&str, u32, Pace); 3] = [
    ("Paced", 1_000, Pace::PACED),
    ("Closed loop", 100, Pace::FAST),
    ("Closed loop, slow driver", 100, Pace::SLOW),
];
/// A shared machine's speed shifts from one moment to the next. So the servers take many short
/// turns, and each is compared with the others in the same round.
const TURN: Duration = Duration::from_secs(1);

type Round = [f64; COLUMNS.len()];

/// Each load has as many rounds as `span` has seconds.
pub async fn run(span: Duration, chart: Option<&Path>) -> Result<()> {
    let (folder, mut servers, mut rows) = (scratch()?, Vec::new(), Vec::new());
    for (name, target, variant) in COLUMNS {
        let server = Server::start(target, &folder.path().join(name)).await?;
        let (_, matches, pace) = LOADS[0];
        let cost = server.cost(Plan { matches, pace, variant }, WARM_UP, WARM_UP).await?;
        let (kib_per_player, idle_mib) = (cost.kib_per_player, server.idle_kib / 1024.0);
        println!("{name}: {kib_per_player:.1} KiB a player, {idle_mib:.1} MiB idle");
        rows.push(Row { name, micros_per_move: 0.0, kib_per_player });
        servers.push(server);
    }
    for (index, (name, matches, pace)) in LOADS.into_iter().enumerate() {
        let rounds = take_turns(&servers, matches, pace, span.as_secs()).await?;
        println!("\n{name}, CPU per move (median, and half of the rounds):");
        for (column, row) in rows.iter_mut().enumerate() {
            let [_, micros, _] = quartiles(rounds.iter().map(|round| round[column]));
            let [low, ratio, high] = quartiles(rounds.iter().map(|round| round[column] / round[1]));
            let name = row.name;
            println!("  {name:10} {micros:6.1} µs  {ratio:.2}× the floor ({low:.2} to {high:.2})");
            if index == 0 {
                row.micros_per_move = micros;
            }
        }
    }
    rows.pop();
    Ok(chart.map_or(Ok(()), |path| std::fs::write(path, chart::draw(&rows)))?)
}

/// Each server's CPU per move, for each round.
async fn take_turns(
    servers: &[Server],
    matches: u32,
    pace: Pace,
    count: u64,
) -> Result<Vec<Round>> {
    let mut rounds = Vec::new();
    for number in 1..=count {
        let mut round = Round::default();
        for ((server, (_, _, variant)), micros) in servers.iter().zip(COLUMNS).zip(&mut round) {
            let plan = Plan { matches, pace, variant };
            *micros = server.cost(plan, Duration::ZERO, TURN).await?.micros_per_move;
        }
        eprintln!("round {number} of {count}: {round:.1?} µs");
        rounds.push(round);
    }
    Ok(rounds)
}

fn quartiles(figures: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| figures[figures.len() * quarter / 4])
}
