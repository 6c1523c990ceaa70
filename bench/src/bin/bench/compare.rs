//! Compares the relay's CPU and memory with Colyseus's and with the floor, a bare forwarder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tictactoe_core::rules::Variant;

use crate::chart::{self, Row};
use crate::plan::{Pace, Plan, Target};
use crate::server::{Server, WARM_UP, data_folder};

const COLUMNS: [(&str, Target, Variant); 4] = [
    ("This relay", Target::Relay, Variant::Classic),
    ("The floor", Target::Floor, Variant::Classic),
    ("Colyseus", Target::Colyseus, Variant::Classic),
    ("Ultimate", Target::Relay, Variant::Ultimate),
];
const FLOOR: usize = 1;
const COLYSEUS: usize = 2;
/// The columns of the chart, which is of the servers.
const CHARTED: usize = 3;
const PACED: Trial = Trial { name: "Paced", matches: 1_000, pace: Pace::PACED, turn_seconds: 2 };
const TRIALS: [Trial; 2] =
    [PACED, Trial { name: "Closed loop", matches: 100, pace: Pace::ClosedLoop, turn_seconds: 1 }];

/// One load at which the servers are compared. A shared machine's speed shifts from one moment to
/// the next, so they take many short turns, and each is compared with the others in the same round.
#[derive(Clone, Copy)]
struct Trial {
    name: &'static str,
    matches: u32,
    pace: Pace,
    turn_seconds: u64,
}

impl Trial {
    fn plan(self, variant: Variant) -> Plan {
        Plan { matches: self.matches, pace: self.pace, variant }
    }
}

type Round = Vec<f64>;

/// Runs every trial and prints the results. In each, a server's turns add up to `span`. Other builds
/// of the relay can take turns `beside` this one.
pub async fn run(span: Duration, chart: Option<&Path>, beside: &[PathBuf]) -> Result<()> {
    let folder = data_folder()?;
    let mut servers = Vec::new();
    let mut rows = Vec::new();
    let others =
        beside.iter().map(|relay| (("Beside", Target::Relay, Variant::Classic), Some(relay)));
    for ((name, target, variant), other) in COLUMNS.map(|it| (it, None)).into_iter().chain(others) {
        let data = folder.path().join(servers.len().to_string());
        let server = match other {
            Some(relay) => Server::start_other(relay, &data).await?,
            None => Server::start(target, &data).await?,
        };
        let cost = server.cost(PACED.plan(variant), WARM_UP, WARM_UP).await?;
        let kib_per_player = cost.kib_per_player;
        let idle_mib = server.idle_kib / 1024.0;
        println!("{name}: {kib_per_player:.1} KiB a player, {idle_mib:.1} MiB idle");
        rows.push(Row { name, micros_per_move: 0.0, kib_per_player });
        servers.push((server, variant));
    }
    for (index, trial) in TRIALS.into_iter().enumerate() {
        let rounds = take_turns(&servers, trial, span).await?;
        println!("\n{}, CPU per move (median, and half of the rounds):", trial.name);
        for (column, row) in rows.iter_mut().enumerate() {
            let [_, micros, _] = quartiles(rounds.iter().map(|round| round[column]));
            let [low, ratio, high] =
                quartiles(rounds.iter().map(|round| round[column] / round[FLOOR]));
            let name = row.name;
            print!("  {name:10} {micros:6.1} µs  {ratio:.2}× the floor ({low:.2} to {high:.2})");
            let [low, ratio, high] =
                quartiles(rounds.iter().map(|round| round[COLYSEUS] / round[column]));
            println!("  {ratio:.2}× less than Colyseus ({low:.2} to {high:.2})");
            if index == 0 {
                row.micros_per_move = micros;
            }
        }
    }
    rows.truncate(CHARTED);
    Ok(chart.map_or(Ok(()), |path| std::fs::write(path, chart::draw(&rows)))?)
}

/// Each server's CPU per move, for each round.
async fn take_turns(
    servers: &[(Server, Variant)],
    trial: Trial,
    span: Duration,
) -> Result<Vec<Round>> {
    let turn = Duration::from_secs(trial.turn_seconds);
    let count = span.as_secs() / trial.turn_seconds;
    let mut rounds = Vec::new();
    for number in 1..=count {
        let mut round = Round::default();
        for (server, variant) in servers {
            round.push(
                server.cost(trial.plan(*variant), Duration::ZERO, turn).await?.micros_per_move,
            );
        }
        eprintln!("round {number} of {count}: {round:.1?} µs");
        rounds.push(round);
    }
    Ok(rounds)
}

fn quartiles(figures: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| {
        let quarters = (figures.len() - 1) * quarter;
        figures[quarters / 4].midpoint(figures[quarters.div_ceil(4)])
    })
}
