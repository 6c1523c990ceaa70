//! Every way to stop.

use crate::support::{self, Program, stats};

#[test]
fn quit_at_a_move_ends_the_match_for_both_sides() {
    let (mut host, port) = support::player2();
    let mut ada = support::player1(port);
    ada.types("2 2\n1\n QUIT \n");
    host.types("1 1\n");
    ada.ends_with(&stats("Ada", "player2", [1, 0, 0, 0]));
    host.expect("Ada said Fun Times. The match is over.");
    host.ends_with(&stats("player2", "player2", [1, 0, 0, 0]));
}

#[test]
fn the_end_of_input_counts_only_once_a_prompt_reaches_it() {
    let (mut host, port) = support::player2();
    host.end_input();
    let mut ada = support::player1(port);
    ada.types("2 2\n").expect("player2 said Fun Times. The match is over.");
    ada.ends_with(&stats("Ada", "Ada", [1, 0, 0, 0]));
    host.ends_with(&stats("player2", "Ada", [1, 0, 0, 0]));
}

#[test]
fn the_end_of_input_never_means_yes() {
    let (mut host, port) = support::player2();
    host.types("2 1\n2 2\n");
    let mut ada = support::player1(port);
    ada.types("1 1\n1 2\n1 3\n").end_input().ends_with(&stats("Ada", "Ada", [1, 1, 0, 0]));
    host.ends_with(&stats("player2", "Ada", [1, 0, 1, 0]));
}

#[test]
fn stopping_before_a_match_prints_no_statistics() {
    let (_host, port) = support::player2();
    Program::start("player2").end_input().ends_with("Host [127.0.0.1]: \n");
    Program::start("player1").types("\nquit\n").ends_with("Port [3000]: \n");
    let mut caller = Program::start(&format!("player1 --host 127.0.0.1:{port}"));
    caller.end_input().ends_with("Name: \n");
    // The seat is still free.
    support::player1(port);
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    assert_eq!(Program::unread("local").exits(0), "");

    let (mut host, port) = support::player2();
    assert_eq!(Program::unread(&support::ada_calls(port)).exits(0), "");
    host.expect("Ada said Fun Times.");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_match_even_out_of_turn() {
    use nix::sys::signal::Signal;

    // If the tests run under `nohup`, the console would inherit that. It inherits no handler.
    let handle_hangups =
        async { tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup()) };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let _handler = runtime.block_on(handle_hangups).unwrap();
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let (mut host, port) = support::player2();
        let mut ada = support::player1(port);
        host.expect("It is Ada's turn.");
        host.signal(signal);
        host.ends_with(&stats("player2", "nobody yet", [1, 0, 0, 0]));
        ada.ends_with(&stats("Ada", "nobody yet", [1, 0, 0, 0]));
    }
}
