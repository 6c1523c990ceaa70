//! A value that only a later relay knows neither stops the console nor makes it say what is untrue.

use serde_json::{Value, json};

use crate::support::{self, EMPTY_BOARD, Program, Server};

/// Ada joins a relay that sends these messages.
fn join(messages: Vec<Value>) -> (Server, Program) {
    let relay = Server::sending(messages);
    let ada = Program::start(&format!("join {} --name Ada", support::link(relay.port, "K7QM2XAB")));
    (relay, ada)
}

#[test]
fn an_offer_of_an_unknown_game_is_not_announced_and_the_match_goes_on() {
    let mut state = support::first_state("Ada", "Bo");
    state["moves"] = json!([[1, 1], [2, 1], [1, 2], [2, 2], [1, 3]]);
    state["players"]["X"]["wins"] = json!(1);
    state["players"]["O"]["offer"] = json!("gomoku");
    let (_relay, mut ada) = join(vec![state]);
    ada.expect("3 . . .\nYou win!\nPlay again? (y/n) ");
}

#[test]
fn a_game_that_ended_in_an_unknown_way_gets_its_result_and_no_cause() {
    for (result, count, said) in [
        ("X", "/players/X/wins", "You win!"),
        ("O", "/players/O/wins", "Bo wins."),
        ("tie", "/ties", "It is a tie."),
    ] {
        let mut state = support::first_state("Ada", "Bo");
        state["ending"] = json!("ruled");
        state["result"] = json!(result);
        *state.pointer_mut(count).unwrap() = json!(1);
        let (_relay, mut ada) = join(vec![state]);
        ada.expect(&format!("{EMPTY_BOARD}{said}\nPlay again? (y/n) "));
    }
}

#[test]
fn an_unknown_status_or_pause_is_not_described_and_the_tournament_goes_on() {
    let tournament = |(phase, status): (&str, &str)| {
        let you = json!({
            "id": 1, "status": status, "pause": "lunch", "rank": 1, "name": "Ada",
            "points": 0, "wins": 0, "ties": 0, "losses": 0,
        });
        json!({
            "type": "tournament", "room": "K7QM2XAB", "phase": phase, "variant": "classic",
            "move_seconds": 30, "ms_left": 600_000, "seconds": 600, "round": 1, "entry_open": true,
            "host": false, "entrants": 1, "you": you, "standings": [you],
        })
    };
    let steps = [("running", "bye"), ("running", "resting"), ("finished", "bye")];
    let (_relay, mut ada) = join(steps.map(tournament).into());
    assert_eq!(
        ada.exits(0),
        "You have entered a tournament of classic as Ada.\n\
         The tournament is under way, with 10 minutes left.\n\
         The tournament is over.\n\
         1. Ada: 0 points (0 won, 0 tied, 0 lost)\n\
         You are in place 1 of 1, with 0 points.\n"
    );
}
