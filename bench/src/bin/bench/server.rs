//! Runs a server on one core with this driver on another, and reads its costs from Linux's `/proc`.

use std::collections::HashMap;
use std::ffi::OsString;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::{Instant, timeout};

use crate::load::Load;
use crate::plan::{Plan, Target};
use crate::sample::Sample;

pub const NO_LIMITS: &str = "--no-rate-limits";
pub const WARM_UP: Duration = Duration::from_secs(3);

/// A server's process, which is killed when this is dropped.
pub struct Server {
    target: Target,
    pub port: u16,
    child: Child,
    pub idle_kib: f64,
}

/// What a server spent on one stretch of a load.
pub struct Cost {
    pub sample: Sample,
    pub moves_per_second: f64,
    pub micros_per_move: f64,
    /// The share of the time for which the busiest thread was running.
    pub busiest_thread: f64,
    pub kib_per_player: f64,
}

impl Server {
    /// Starts a server on a free port, with no rate limits.
    pub async fn start(target: Target, data: &Path) -> Result<Server> {
        Server::start_on(free_port()?, target, data, &[NO_LIMITS]).await
    }

    /// Starts a server and waits until it listens. Only the relay is given `data` and `options`.
    pub async fn start_on(
        port: u16,
        target: Target,
        data: &Path,
        options: &[&str],
    ) -> Result<Server> {
        let built = std::env::current_exe()?.with_file_name("relay");
        let relay = std::env::var_os("BENCH_RELAY").map_or(built, PathBuf::from);
        Server::spawn(port, target, &relay, data, options).await
    }

    /// Starts another build of the relay on a free port, with no rate limits.
    pub async fn start_other(relay: &Path, data: &Path) -> Result<Server> {
        Server::spawn(free_port()?, Target::Relay, relay, data, &[NO_LIMITS]).await
    }

    async fn spawn(
        port: u16,
        target: Target,
        relay: &Path,
        data: &Path,
        options: &[&str],
    ) -> Result<Server> {
        pin_driver()?;
        let beside = std::env::current_exe()?;
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", "0"]).env("RUST_LOG", "warn").env("NODE_ENV", "production");
        match target {
            Target::Floor => command.arg(beside.with_file_name("floor")),
            Target::Colyseus => {
                command.args(["node", concat!(env!("CARGO_MANIFEST_DIR"), "/colyseus/server.js")])
            }
            Target::Relay => command.arg(relay).arg("--data").arg(data).args(options).arg("--port"),
        };
        let mut child =
            command.arg(port.to_string()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let mut lines = BufReader::new(child.stdout.as_mut().context("no output")?).lines();
        timeout(Duration::from_secs(60), lines.next_line())
            .await??
            .context("the server did not start")?;
        let mut server = Server { target, port, child, idle_kib: 0.0 };
        server.idle_kib = server.resident_kib()?;
        Ok(server)
    }

    pub async fn load(&self, plan: Plan) -> Result<Load> {
        Load::start(self.target, self.port, plan).await
    }

    /// Measures the server while `sample` runs. The CPU time is that of all threads, in the kernel
    /// too. "Play Again" is not counted as a move, so its cost is shared among the moves.
    pub async fn measure(
        &self,
        players: u32,
        sample: impl Future<Output = Sample>,
    ) -> Result<Cost> {
        let before = self.thread_seconds()?;
        let began = Instant::now();
        let sample = sample.await;
        let after = self.thread_seconds()?;
        let seconds = began.elapsed().as_secs_f64();
        let busy =
            |(id, used): (&OsString, &f64)| (used - before.get(id).unwrap_or(&0.0)) / seconds;
        let busy = after.iter().map(busy);
        let moves_per_second = sample.moves as f64 / seconds;
        Ok(Cost {
            micros_per_move: 1e6 * busy.clone().sum::<f64>() / moves_per_second,
            busiest_thread: busy.fold(0.0, f64::max),
            kib_per_player: (self.resident_kib()? - self.idle_kib) / f64::from(players),
            moves_per_second,
            sample,
        })
    }

    /// Starts a load, lets the server warm to it, measures it and checks its results.
    pub async fn cost(&self, plan: Plan, warm_up: Duration, span: Duration) -> Result<Cost> {
        let load = self.load(plan).await?;
        load.sample(warm_up).await;
        let cost = self.measure(load.players(), load.sample(span)).await?;
        load.finish().await?;
        Ok(cost)
    }

    /// The CPU time that each thread has used.
    fn thread_seconds(&self) -> Result<HashMap<OsString, f64>> {
        let mut threads = HashMap::new();
        for thread in self.proc()?.join("task").read_dir()? {
            let thread = thread?;
            let stat = fs::read_to_string(thread.path().join("schedstat"))?;
            let nanos: f64 = stat.split(' ').next().unwrap_or_default().parse()?;
            threads.insert(thread.file_name(), nanos / 1e9);
        }
        Ok(threads)
    }

    fn resident_kib(&self) -> Result<f64> {
        let status = fs::read_to_string(self.proc()?.join("status"))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
        Ok(line.context("the server has died")?.trim_end_matches("kB").trim().parse()?)
    }

    fn proc(&self) -> Result<PathBuf> {
        Ok(format!("/proc/{}", self.child.id().context("the server has died")?).into())
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cost { sample, moves_per_second, micros_per_move, kib_per_player, .. } = self;
        write!(f, "{moves_per_second:.0} moves a second, {micros_per_move:.1} µs a move, ")?;
        write!(f, "{kib_per_player:.1} KiB a player\n  {sample}")
    }
}

pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// A temporary folder for databases, beside this program. The system's own may be in memory.
pub fn data_folder() -> Result<tempfile::TempDir> {
    Ok(tempfile::tempdir_in(std::env::current_exe()?.with_file_name(""))?)
}

fn pin_driver() -> Result<()> {
    let mut taskset = std::process::Command::new("taskset");
    let pinned =
        taskset.args(["--pid", "--cpu-list", "1", &std::process::id().to_string()]).output();
    ensure!(pinned.is_ok_and(|it| it.status.success()), "this needs Linux, taskset and two cores");
    Ok(())
}
