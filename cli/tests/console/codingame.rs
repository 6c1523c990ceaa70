//! Bots as they are written for CodinGame.
#![cfg(target_os = "linux")]

use std::collections::HashSet;

use serde_json::json;

use crate::support::{self, League, Program, RawClient, Server, naughty};

const JAVASCRIPT: &str = "while (true) {
    readline();
    const actions = Array.from({ length: parseInt(readline()) }, () => readline().split(' '));
    printErr('thinking');
    if (actions.length % 2) print(actions[0].join(' '));
    else console.log(+actions[0][0], +actions[0][1]);
}";
const C_THAT_NEVER_FLUSHES: &str = r#"#include <stdio.h>
int main() {
    int count, row, col, first[2];
    while (scanf("%d%d%d%d%d", &row, &col, &count, first, first + 1) == 5) {
        while (--count) scanf("%d%d", &row, &col);
        printf("%d %d\n", first[0], first[1]);
    }
}"#;
const PYTHON_THAT_OVERRUNS: &str = "import itertools, time
for turn in itertools.count():
    input()
    actions = [input() for _ in range(int(input()))]
    time.sleep(0.52 if turn == 1 else 0)
    print(actions[0])";

#[test]
#[ignore = "needs Python, Node and C: run scripts/test rust"]
fn they_run_unchanged_to_their_own_rule_and_do_not_repeat_their_games() {
    let league = League::new();
    league.put("class/js.js", JAVASCRIPT);
    league.put("class/c.c", C_THAT_NEVER_FLUSHES);
    league.put("class/py.py", PYTHON_THAT_OVERRUNS);
    let options = "--variant ultimate --submissions codingame:class --games 4 --jobs 2 --move-ms 400 --margin-ms 0";
    let said = league.start(options, &["Typed=codingame:node class/js.js"]).exits(0);
    assert_eq!(league.faults(), [""; 0]);
    assert!(said.contains("whoever has more boards wins"), "{said}");
    let games =
        HashSet::<String>::from_iter(league.games().iter().map(|it| it["moves"].to_string()));
    assert_eq!(games.len(), 24);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn one_that_is_restarted_in_a_live_game_says_that_it_has_lost_the_thread() {
    let relay = Server::relay();
    let (mut bo, room) =
        RawClient::open(relay.port, json!({"type": "create", "variant": "ultimate"}));
    let join = || {
        let mut command =
            Program::command(&format!("join {} --bot", support::link(relay.port, &room)));
        command.arg(format!("codingame:{}", naughty("codingame")));
        Program::spawn(command)
    };
    let first = join();
    bo.plays(&[[5, 5]]);
    let state = bo.until(|state| state["moves"][1].is_array());
    drop(first);
    let [row, col] = [0, 1].map(|it| &state["legal"][0][it]);
    bo.send(json!({"type": "move", "game": 1, "turn": 2, "row": row, "col": col}));
    join().expect("has lost the thread of this game");
}
