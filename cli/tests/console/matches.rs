//! Whole matches.

use serde_json::json;

use crate::support::{self, EMPTY_BOARD, Program, RawClient, Server, stats};

/// The moves of X and of O.
const X_WINS: [&str; 2] = ["1\n1\n1\n2\n1\n3\n", "2\n1\n2\n2\n"];
const O_WINS: [&str; 2] = ["1 1\n1 2\n3 3\n", "2 1\n2 2\n2 3\n"];
const TIE: [&str; 2] = ["1,1\n1,3\n2,1\n3,2\n3,3\n", "1,2\n2,2\n2,3\n3,1\n"];

/// Both scripts are written and closed before the match begins.
fn scripted(games: &[[&str; 2]]) -> (Program, Program) {
    let [x, o] = [0, 1].map(|seat| games.iter().map(|game| game[seat]).collect::<Vec<_>>());
    let mut host = Program::start("player2");
    let port = host.types(format!("\n0\n{}", o.concat())).end_input().listening_port();
    let mut ada = Program::start("player1");
    ada.types(format!("127.0.0.1\n{port}\nAda\n{}n\n", x.join("y\n"))).end_input();
    (ada, host)
}

#[test]
fn each_side_of_a_match_counts_its_own_statistics() {
    let (mut ada, mut host) = scripted(&[X_WINS, TIE, X_WINS, O_WINS]);
    for line in ["You are X, against player2.", "You win!", "It is a tie.", "player2 wins."] {
        ada.expect(line);
    }
    for line in
        ["You are O, against Ada.", "Ada wins.", "Ada said Play Again.", "Ada said Fun Times."]
    {
        host.expect(line);
    }
    for output in [
        ada.ends_with(&stats("Ada", "player2", [4, 2, 1, 1])),
        host.ends_with(&stats("player2", "player2", [4, 1, 2, 1])),
    ] {
        assert_eq!(output.matches(EMPTY_BOARD).count(), 4, "{output}");
        assert_eq!(output.matches("  1 2 3\n").count(), 4 + 5 + 9 + 5 + 6, "{output}");
    }
}

/// Long enough to run into the relay's limit on messages, on a fast machine.
#[test]
fn a_long_script_loses_no_line() {
    let (mut ada, mut host) = scripted(&[X_WINS, O_WINS, TIE].repeat(20));
    ada.ends_with(&stats("Ada", "Ada", [60, 20, 20, 20]));
    host.ends_with(&stats("player2", "Ada", [60, 20, 20, 20]));
}

#[test]
fn player1_is_x_on_a_relay_even_against_an_earlier_arrival() {
    let relay = Server::relay();
    let (mut bo, _) = RawClient::open(relay.port, json!({"type": "pair"}));
    // Bo answers the relay's ping only while he reads.
    let mut ada = std::thread::scope(|scope| {
        scope.spawn(|| bo.plays(&[[2, 1], [2, 2]]));
        let mut ada = support::player1(relay.port);
        ada.types(X_WINS[0]);
        ada
    });
    ada.expect("Play again? (y/n) ");

    bo.send(json!({"type": "replay", "game": 1, "answer": "Play Again"}));
    ada.expect("Bo would like a rematch.\nPlay again? (y/n) ");
    ada.types("n\n").ends_with(&stats("Ada", "Ada", [1, 1, 0, 0]));
    assert_eq!(bo.until(|state| state["phase"] == "ended")["ended_by"], "X");
}
