//! The starters in `examples`, held against `core` and played in a league.

use std::process::{Command, Stdio};

use serde_json::json;
use tictactoe_core::Mark;
use tictactoe_core::protocol::Turn;
use tictactoe_core::rules::{AnyGame, NoLine, Rules, Variant};

use crate::support::{EXAMPLES, League, Program};

const CHECK: &str = "
import json, sys, lookahead
for line in sys.stdin:
    turns, result = json.loads(line)
    for before, after in zip(turns, turns[1:]):
        assert lookahead.winner(before) is None, before
        assert lookahead.play(before, after['moves'][-1]) == after, after
    assert lookahead.winner(turns[-1]) == result, turns[-1]
";

/// With an even seed it avoids winning, so that there are ties and long games too.
fn random_game(variant: Variant, seed: u64) -> Vec<AnyGame> {
    let mut random = fastrand::Rng::with_seed(seed);
    let first = AnyGame::new(variant, Mark::BOTH[random.usize(..2)]);
    let next = |game: &AnyGame| {
        let after = |point| {
            let mut after = *game;
            after.advance(point).ok().map(|()| after)
        };
        let mut games = Vec::from_iter(game.legal().filter_map(after));
        random.shuffle(&mut games);
        games.into_iter().min_by_key(|it| seed.is_multiple_of(2) && it.outcome().is_some())
    };
    std::iter::successors(Some(first), next).collect()
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn play_and_winner_agree_with_core() {
    for &variant in Variant::ALL {
        let mut python = Command::new("python");
        python.args(["-B", "-c", CHECK]).current_dir(EXAMPLES).stdin(Stdio::piped());
        let mut python = Program::spawn(python);
        let mut results = Vec::new();
        for positions in (0..200).map(|seed| random_game(variant, seed)) {
            let rule = [NoLine::Tie, NoLine::Boards][results.len() % 3 / 2];
            let winner = rule.outcome(positions.last().unwrap()).unwrap().winner();
            let turns = Vec::from_iter(positions.iter().map(|game| Turn::new(game, rule, 0, 0)));
            python.types(format!("{}\n", json!([turns, winner.map_or("tie", Mark::as_str)])));
            results.push(winner);
        }
        python.end_input().exits(0);
        assert!([Some(Mark::X), Some(Mark::O), None].iter().all(|it| results.contains(it)));
    }
}

#[test]
#[ignore = "needs Python and Node: run scripts/test rust"]
fn they_play_every_game_repeatably_and_looking_ahead_wins() {
    let entrants = [
        ("Py", "python", "starter.py"),
        ("Js", "node", "starter.mjs"),
        ("Ahead", "python", "lookahead.py"),
    ];
    let entrants =
        entrants.map(|(name, program, file)| format!("{name}={program} '{EXAMPLES}/{file}'"));
    for variant in Variant::ALL {
        let options = format!("--variant {} --games 2 --move-ms 20000", variant.as_str());
        let leagues = [League::new(), League::new()];
        for league in &leagues {
            league.start(&options, &entrants).exits(0);
            assert!(league.games().iter().all(|game| game["ending"].is_null()));
            assert!(league.read("standings.csv").contains("\n1,Ahead,"));
        }
        assert_eq!(leagues[0].games(), leagues[1].games());
    }
}
