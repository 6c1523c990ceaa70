//! `tictactoe invite` and `tictactoe watch`.

use crate::support::{Program, Server, stats};

/// What a camera reads from the lines of blocks in `output`.
fn scan(output: &str) -> String {
    let lines = output.lines().filter(|line| line.starts_with('█'));
    let rows: Vec<Vec<char>> = lines.map(|line| line.chars().collect()).collect();
    let pixels = 4;
    let is_dark = |x: usize, y: usize| {
        let block = rows[y / pixels / 2][x / pixels];
        let is_upper = (y / pixels).is_multiple_of(2);
        block == ' ' || block == if is_upper { '▄' } else { '▀' }
    };
    let width = rows[0].len() * pixels;
    let height = rows.len() * 2 * pixels;
    let mut image = rqrr::PreparedImage::prepare_from_bitmap(width, height, is_dark);
    image.detect_grids()[0].decode().unwrap().1
}

/// Ada waiting in a new room, and its link, which the QR code must agree with.
fn invite(port: u16, options: &str) -> (Program, String) {
    let mut ada = Program::start(&format!("invite --host 127.0.0.1:{port} --name Ada {options}"));
    let picture = ada.expect("scan the code above: ");
    let link = ada.expect("\n");
    assert_eq!(scan(&picture), link);
    (ada, link)
}

#[test]
fn an_invite_brings_a_friend_to_its_game_and_clock() {
    let relay = Server::relay();
    let (mut ada, link) = invite(relay.port, "--variant ultimate --clock ٦٠");
    ada.expect("That link works only on this computer.");
    ada.expect("Waiting for player 2.");
    let mut bo = Program::start(&format!("join {link} --name Bo"));
    bo.expect("You are O, against Ada.\nThe game is ultimate");
    bo.expect("Each move has 60 seconds");
    ada.types("9 9\n");
    bo.expect("Ada played row 9, column 9.");
}

#[test]
fn an_invite_uses_the_address_that_the_relay_knows_for_itself() {
    let public_url = Some("https://games.example/ttt/".parse().unwrap());
    let relay = Server::relay_with(relay::Config { public_url, ..Default::default() });
    let (mut ada, link) = invite(relay.port, "");
    assert!(link.starts_with("https://games.example/ttt/#room="), "{link}");
    assert_eq!(ada.expect("Waiting for player 2."), "");
}

#[test]
fn a_watcher_sees_the_game_so_far_and_on_to_the_end() {
    let relay = Server::relay();
    let (mut ada, link) = invite(relay.port, "");
    let mut twin = Program::start(&format!("join {link} --name Ada"));
    twin.types("2 1\n2 2\n");
    ada.types("1 1\n").expect("Ada played row 2, column 1.");

    let mut watcher = Program::start(&format!("watch {link}"));
    watcher.end_input().expect("You are watching Ada as X and Ada as O.");
    watcher.expect("Ada (O) played row 2, column 1.");
    ada.types("1 2\n1 3\nn\n").ends_with(&stats("Ada", "Ada", [1, 1, 0, 0]));
    watcher.expect("Ada (X) wins.");
    watcher.ends_with("The match is over.\nAda (X) won the match, 1 to 0.\n");
}

#[cfg(unix)]
#[test]
fn a_watcher_who_leaves_ends_nothing() {
    let relay = Server::relay();
    let (mut ada, link) = invite(relay.port, "");
    let mut watcher = Program::start(&format!("watch {link}"));
    watcher.expect("Waiting for player 2.");
    watcher.signal(nix::sys::signal::SIGINT);
    watcher.ends_with("Waiting for player 2.\n");
    let _bo = Program::start(&format!("join {link} --name Bo"));
    ada.expect("You are X, against Bo.");
}
