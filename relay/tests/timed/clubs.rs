//! A tournament that is played week after week.

use serde_json::{Value, json};

use crate::rig::{Rig, X_WINS, fields};

const DAY: i64 = 24 * 60 * 60_000;

/// Plays a round of one game, which X wins.
fn play_round(rig: &mut Rig, host: u64, players: [u64; 2]) {
    rig.start(host);
    rig.play(players, &X_WINS);
    rig.order(host, "finish");
}

fn again(rig: &mut Rig, host: u64) -> Value {
    let answer = rig.ask(host, json!({"type": "again", "round": rig.tournament(host)["round"]}));
    rig.wait(1_000);
    answer
}

fn rows(table: &Value, names: &str) -> Value {
    table.as_array().unwrap().iter().map(|row| fields(row, names)).collect()
}

#[test]
fn rounds_are_kept_and_add_up_by_name_without_those_who_did_not_come() {
    let mut rig = Rig::new();
    let (host, code, [ada, bo]) = rig.host_with(json!({"title": " Tuesday\nclub"}), ["Ada", "Bo"]);
    play_round(&mut rig, host, [ada, bo]);
    let first = rig.order(host, "games");
    assert!(first["date"].is_u64() && rig.tournament(host)["overall"].is_null());
    rig.disconnect(ada);
    again(&mut rig, host);
    rig.disconnect(bo);
    let [ada, cy] = ["Adda", "Cy"].map(|name| rig.join(&code, name).0);
    play_round(&mut rig, host, [ada, cy]);
    assert_eq!(
        rows(&rig.tournament(host)["standings"], "name points"),
        json!([["Adda", 2], ["Cy", 0]])
    );
    rig.ask(host, json!({"type": "rename", "id": 3, "name": "ADA"}));

    rig.restart(0);
    let (host, latest) = rig.resume(&code, "host");
    assert_eq!(fields(&latest, "title round earlier_rounds"), json!(["Tuesday club", 2, 1]));
    let overall = json!([[1, "ADA", 4, 2], [2, "Bo", 0, 1], [2, "Cy", 0, 1]]);
    assert_eq!(rows(&latest["overall"], "rank name points rounds"), overall);
    let kept = rig.ask(host, json!({"type": "games", "from": 0, "round": 1}));
    assert_eq!(fields(&kept, "date games total"), fields(&first, "date games total"));
    assert_eq!(rows(&kept["standings"], "name points"), json!([["Ada", 2], ["Bo", 0]]));
    assert_eq!(rig.ask(host, json!({"type": "games", "round": 3}))["reason"], "round_unknown");
}

#[test]
fn a_new_round_begins_with_everybody_who_is_there_ready() {
    let mut rig = Rig::new();
    let (host, _, [ada, bo]) = rig.host(["Ada", "Bo"]);
    rig.start(host);
    rig.order(bo, "rest");
    rig.wait(11_000);
    assert_eq!(rig.you(ada, "pause"), json!(["time"]));
    rig.order(host, "finish");
    again(&mut rig, host);
    rig.start(host);
    assert_eq!(rig.tournament(host)["games_under_way"], 1);
}

#[test]
fn a_message_grows_only_by_digits_up_to_the_limit_of_rounds() {
    let mut rig = Rig::new();
    let (host, _, players) = rig.host(["Ada", "Bo"]);
    let mut sizes = Vec::new();
    for round in 1..=100 {
        play_round(&mut rig, host, players);
        sizes.push(rig.tournament(host).to_string().len());
        let expected = if round == 100 { json!("too_many_rounds") } else { Value::Null };
        assert_eq!(again(&mut rig, host)["reason"], expected);
    }
    assert!(sizes[39] < sizes[1] + 10, "{sizes:?}");
}

#[test]
fn a_club_outlasts_a_holiday_with_its_games() {
    for (days, is_kept) in [(179, true), (181, false)] {
        let mut rig = Rig::new();
        let (host, code, players) = rig.host(["Ada", "Bo"]);
        play_round(&mut rig, host, players);
        again(&mut rig, host);
        [host, players[0], players[1]].into_iter().for_each(|id| rig.disconnect(id));
        rig.wait(2_000);
        rig.relay.set_clock_error(days * DAY);
        rig.wait(3_600_000);
        let (host, answer) = rig.resume(&code, "host");
        assert_eq!(answer["type"] == "tournament", is_kept);
        if is_kept {
            let kept = rig.ask(host, json!({"type": "games", "round": 1}));
            assert_eq!(kept["games"][0]["moves"], json!(X_WINS));
        }
    }
}

#[test]
fn only_the_host_deletes_it_and_everybody_is_told() {
    let mut rig = Rig::new();
    let (host, code, players) = rig.host(["Ada", "Bo"]);
    play_round(&mut rig, host, players);
    assert_eq!(
        fields(&rig.order(players[0], "delete"), "code order"),
        json!(["not_host", "delete"])
    );
    rig.order(host, "delete");
    for id in [host, players[0]] {
        assert_eq!(rig.latest(id, "error")["reason"], "deleted");
    }
    rig.wait(60_000);
    assert_eq!(rig.relay.stored_rooms(), Some(0));
    rig.restart(0);
    assert_eq!(rig.resume(&code, "host").1["code"], "no_such_room");
}

#[test]
fn finishing_a_swiss_early_leaves_everybody_with_as_many_games() {
    let mut rig = Rig::new();
    let swiss = json!({"format": "swiss", "games_each": 3});
    let (host, _, [ada, bo, cy]) = rig.host_with(swiss, ["Ada", "Bo", "Cy"]);
    rig.start(host);
    rig.ask(host, json!({"type": "end_game", "room": rig.state(ada)["room"]}));
    rig.all_ready([ada, bo]);
    rig.wait(6_000);
    assert_eq!(rig.you(cy, "status"), json!(["playing"]));
    let last = rig.order(host, "finish");
    assert_eq!(rows(&last["standings"], "points ties"), json!([[2, 2], [2, 2], [2, 2]]));
}

#[test]
fn a_new_name_restarts_no_clock_and_a_removal_is_no_resignation() {
    let mut rig = Rig::new();
    let (host, _, [ada, _]) = rig.host(["Sam", "sam"]);
    rig.start(host);
    assert_eq!(rows(&rig.tournament(host)["standings"], "namesake"), json!([[1], [2]]));
    rig.wait(4_000);
    rig.ask(host, json!({"type": "rename", "id": 2, "name": "Rude"}));
    assert_eq!(rig.state(ada)["players"]["O"]["name"], "Rude");
    assert!(rig.state(ada)["ms_left"].as_u64() <= Some(6_000));
    rig.ask(host, json!({"type": "remove", "id": 2}));
    assert_eq!(fields(rig.state(ada), "result ending"), json!(["X", "removed"]));
    rig.order(host, "finish");
    let games = rig.order(host, "games");
    assert_eq!(games["games"][0]["ending"], "removed");
    assert!(!format!("{games}{}{}", rig.state(ada), rig.tournament(ada)).contains("Rude"));
}

#[test]
fn a_name_that_is_changed_or_removed_leaves_the_earlier_rounds_too() {
    let mut rig = Rig::new();
    let (host, _, players) = rig.host(["Cara", "Rude"]);
    play_round(&mut rig, host, players);
    again(&mut rig, host);
    rig.ask(host, json!({"type": "rename", "id": 1, "name": "Kara"}));
    let latest = rig.ask(host, json!({"type": "remove", "id": 2}));
    assert_eq!(rows(&latest["overall"], "name points"), json!([["Kara", 2]]));
    let kept = rig.ask(host, json!({"type": "games", "round": 1}));
    assert_eq!(rows(&kept["standings"], "name"), json!([["Kara"], ["Player2"]]));
    assert_eq!(kept["games"][0]["players"]["O"]["name"], "Player2");
}
