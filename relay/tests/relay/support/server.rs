use std::net::SocketAddr;
use std::ops::Deref;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use relay::{Config, Relay};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, Command};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::{Client, TIMEOUT};

/// A relay to talk to. One that runs in this process stops when this is dropped.
pub struct Server {
    pub address: SocketAddr,
    _running: Option<oneshot::Sender<()>>,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

/// Builds a runtime with as many threads as the binary would take from `RELAY_THREADS`.
fn runtime() -> Runtime {
    let mut runtime = Builder::new_current_thread();
    if let Ok(threads) = std::env::var("RELAY_THREADS") {
        runtime = Builder::new_multi_thread();
        runtime.worker_threads(threads.parse().unwrap());
    }
    runtime.enable_all().build().unwrap()
}

impl Server {
    pub async fn start() -> Server {
        Server::with(|_| {}).await
    }

    pub async fn with(adjust: impl FnOnce(&mut Config)) -> Server {
        let mut config = Config { metrics: true, ..Config::default() };
        adjust(&mut config);
        let (running, stopped) = oneshot::channel();
        let (listening, address) = oneshot::channel();
        let serve = async {
            let relay = Relay::open(config);
            let listener = relay::listen("127.0.0.1", 0).await;
            let relay = relay.unwrap();
            let listener = listener.unwrap();
            listening.send(listener.local_addr().unwrap()).unwrap();
            relay.serve(listener, async { drop(stopped.await) }).await.unwrap();
        };
        std::thread::spawn(|| runtime().block_on(serve));
        Server { address: address.await.unwrap(), _running: Some(running) }
    }

    pub async fn connect(&self) -> Client {
        self.connect_with(&[]).await
    }

    pub async fn connect_with(&self, headers: &[(&'static str, &str)]) -> Client {
        Client::over(TcpStream::connect(self.address).await.unwrap(), headers).await
    }

    /// Starts a match between Ada as X and Bo as O.
    pub async fn ada_and_bo(&self) -> (Client, Client) {
        self.start_match("Ada", "Bo").await
    }

    pub async fn start_match(&self, host: &str, guest: &str) -> (Client, Client) {
        let (mut x, mut o) = (self.connect().await, self.connect().await);
        x.create(host).await;
        o.join(x.room(), guest).await;
        assert_eq!(x.next().await["phase"], "playing");
        (x, o)
    }

    /// Sends a GET request. `headers` are whole lines, each with its line end.
    pub async fn get(&self, path: &str, headers: &str) -> Response {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}\r\n");
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut bytes = Vec::new();
        timeout(TIMEOUT, stream.read_to_end(&mut bytes)).await.unwrap().unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|w| w == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics", "").await.text();
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }
}

/// The real binary, killed when this is dropped.
pub struct Program {
    server: Server,
    pub child: Child,
    pub first_line: String,
}

impl Program {
    pub fn command(data: impl AsRef<Path>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_relay"));
        command.env("RELAY_PORT", "0").env("RELAY_DATA", data.as_ref()).env_remove("RUST_LOG");
        command.arg("--metrics").stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    }

    /// Returns a command that runs a shell script, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn script(script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_relay")]);
        shell.stdout(Stdio::piped()).kill_on_drop(true);
        shell
    }

    pub async fn start(data: impl AsRef<Path>) -> Program {
        Program::spawn(&mut Program::command(data)).await
    }

    pub async fn spawn(command: &mut Command) -> Program {
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let first_line = timeout(TIMEOUT, lines.next_line()).await.unwrap().unwrap().unwrap();
        let port =
            first_line.split(':').nth(2).unwrap().split('/').next().unwrap().parse().unwrap();
        let server = Server { address: SocketAddr::from(([127, 0, 0, 1], port)), _running: None };
        Program { server, child, first_line }
    }

    /// Ends it as `kill -9` does.
    pub async fn kill(mut self) {
        self.child.kill().await.unwrap();
    }

    /// Stops it cleanly, so that it writes out its log, and returns that.
    pub async fn whole_log(mut self) -> String {
        self.signal("-TERM").await;
        String::from_utf8(self.child.wait_with_output().await.unwrap().stderr).unwrap()
    }

    /// Waits for a line of the log that has `words` in it.
    pub async fn log_until(&mut self, words: &str) {
        let mut lines = BufReader::new(self.child.stderr.as_mut().unwrap()).lines();
        let mut next = async || timeout(TIMEOUT, lines.next_line()).await.unwrap().unwrap();
        while !next().await.unwrap().contains(words) {}
    }

    /// Sends a signal such as `-TERM`, after which it must exit within two seconds.
    pub async fn signal(&mut self, signal: &str) -> ExitStatus {
        Command::new("kill").args([signal, &self.pid().to_string()]).status().await.unwrap();
        timeout(Duration::from_secs(2), self.child.wait()).await.unwrap().unwrap()
    }

    /// Has every write fail that would take a file beyond this size, as on a full disk.
    #[cfg(target_os = "linux")]
    pub fn limit_files(&self, bytes: u64) {
        let limit = Some((bytes, rlimit::INFINITY));
        rlimit::prlimit(self.pid() as i32, rlimit::Resource::FSIZE, limit, None).unwrap();
    }

    pub fn pid(&self) -> u32 {
        self.child.id().unwrap()
    }
}

impl Deref for Program {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// Runs a command that must fail to start, and returns its standard error.
pub async fn startup_error(command: &mut Command) -> String {
    let output = timeout(TIMEOUT, command.output()).await.expect("it started").unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}
