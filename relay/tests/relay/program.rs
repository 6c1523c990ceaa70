//! The binary: its options, its output and its signals.

use crate::support::{Program, startup_error, token};

#[tokio::test]
async fn bad_options_get_a_plain_message() {
    let running = Program::start(":memory:").await;
    assert_eq!(running.first_line, format!("Play at http://{}/", running.address));
    let port = running.address.port().to_string();
    for (arguments, message) in [
        (["--port", port.as_str()], "that port is already in use"),
        (["--public-url", "example.org"], "expected an address like"),
        (["--max-connections", "999999999"], "the open-file limit allows"),
    ] {
        let error = startup_error(Program::command(":memory:").args(arguments)).await;
        assert!(error.contains(message), "{error}");
    }
}

#[tokio::test]
async fn help_names_each_options_variable_and_version_names_the_release() {
    let said = async |flag| {
        let output = Program::command(":memory:").arg(flag).output().await.unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(said("--version").await.trim(), concat!("relay ", env!("CARGO_PKG_VERSION")));
    let help = said("--help").await;
    let names = "HOST PORT LAN PUBLIC_URL DATA BEHIND_PROXY MAX_CONNECTIONS NO_RATE_LIMITS METRICS";
    assert!(names.split(' ').all(|name| help.contains(&format!("RELAY_{name}="))), "{help}");
}

#[tokio::test]
async fn lan_puts_its_address_in_the_greeting_and_in_invites() {
    let mut command = Program::command(":memory:");
    command.env("RELAY_LAN", "1");
    let interfaces = if_addrs::get_if_addrs().unwrap();
    let addresses = interfaces.iter().filter(|it| it.ip().is_ipv4() && !it.is_loopback());
    let addresses: Vec<String> = addresses.map(|it| format!("http://{}:", it.ip())).collect();
    if addresses.is_empty() {
        return assert!(startup_error(&mut command).await.contains("no network address"));
    }
    let relay = Program::spawn(&mut command).await;
    let url = relay.first_line.strip_prefix("Play at ").unwrap();
    assert!(addresses.iter().any(|address| url.starts_with(address)), "{url}");
    assert!(relay.connect().await.create("Ada").await["invite"].as_str().unwrap().starts_with(url));
}

#[tokio::test]
async fn rust_log_filters_logs_that_never_hold_a_token() {
    for (filter, expect_any) in [("off", false), ("trace", true)] {
        let relay = Program::spawn(Program::command(":memory:").env("RUST_LOG", filter)).await;
        let (mut ada, mut bo) = relay.ada_and_bo().await;
        ada.play(&mut bo, "5").await;
        let log = relay.whole_log().await;
        assert_eq!(log.contains("started a match"), expect_any, "{log}");
        assert!(!log.contains(&token("Ada")) && !log.contains("Ada"));
    }
}

#[tokio::test]
async fn only_a_real_level_silences_warnings() {
    for (filter, warns) in [("", true), ("verbose", true), ("error", false)] {
        let relay = Program::spawn(Program::command(":memory:").env("RUST_LOG", filter)).await;
        relay.connect_with(&[("origin", "https://b.example")]).await.next().await;
        assert_eq!(relay.whole_log().await.contains("WARN"), warns, "{filter}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_closes_every_socket_and_exits_within_two_seconds() {
    for signal in ["-INT", "-TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut relay = Program::start(folder.path().join("relay.db")).await;
        // Bo never answers the close, and the third connection never sends its headers.
        let (mut ada, _bo) = relay.ada_and_bo().await;
        let _idle = tokio::net::TcpStream::connect(relay.address).await.unwrap();
        assert!(relay.signal(signal).await.success());
        assert_eq!(ada.close_code().await, Some(1001));
        assert!(!folder.path().join("relay.db-wal").exists());
    }
}

#[tokio::test]
async fn an_empty_variable_is_unset_and_a_bad_one_is_named() {
    let mut command = Program::command(":memory:");
    let names = "HOST LAN PUBLIC_URL BEHIND_PROXY MAX_CONNECTIONS THREADS PORT_FROM BACKUP";
    command.envs(names.split(' ').map(|name| (format!("RELAY_{name}"), "")));
    Program::spawn(&mut command).await.ada_and_bo().await;
    for name in ["PORT", "LAN", "PUBLIC_URL", "MAX_CONNECTIONS", "THREADS"] {
        let variable = format!("RELAY_{name}");
        let error = startup_error(Program::command(":memory:").env(&variable, "soon")).await;
        assert!(error.contains(&variable) && error.contains("soon"), "{error}");
    }
    let error = startup_error(Program::command(":memory:").args(["--port", "soon"])).await;
    assert!(error.contains("--port"), "{error}");
}

#[tokio::test]
async fn the_port_that_kubernetes_injects_is_ignored_with_a_note() {
    let mut command = Program::command(":memory:");
    command.env("RELAY_PORT", "tcp://10.0.0.7:3000").env("RELAY_PORT_FROM", "PORT");
    let mut relay = Program::spawn(command.env("PORT", "0")).await;
    assert_ne!(relay.address.port(), 3000);
    relay.log_until("ignoring RELAY_PORT").await;
    assert!(startup_error(command.env("PORT", "soon")).await.contains("PORT=soon"));
}

#[tokio::test]
async fn the_health_check_passes_only_while_the_relay_answers() {
    let relay = Program::start(":memory:").await;
    let mut check = Program::command(":memory:");
    check.args(["--check-health", "--port", &relay.address.port().to_string()]);
    assert!(check.status().await.unwrap().success());
    relay.kill().await;
    assert!(startup_error(&mut check).await.contains("relay: "));
}

#[cfg(unix)]
#[tokio::test]
async fn a_file_limit_that_leaves_no_connections_stops_the_start() {
    let mut shell = Program::script(r#"ulimit -n 32; exec "$0" --port 0 --data :memory:"#);
    assert!(startup_error(&mut shell).await.contains("open-file limit"));
}
