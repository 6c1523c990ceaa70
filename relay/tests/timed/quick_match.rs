//! Quick match shows nobody a waiter who has not just been heard from.

use serde_json::{Value, json};

use crate::rig::{Rig, fields, token};

fn pair(rig: &mut Rig, name: &str) -> u64 {
    let id = rig.relay.connect(rig.now);
    let pair = json!({"type": "pair", "name": name, "token": token(name)});
    rig.relay.receive(id, &pair.to_string(), rig.now);
    rig.collect();
    id
}

fn players(state: &Value) -> Value {
    json!([state["players"]["X"]["name"], state["players"]["O"]["name"]])
}

#[test]
fn a_waiter_whose_link_has_just_stalled_is_passed_over() {
    let mut rig = Rig::new();
    let ghost = pair(&mut rig, "Ghost");
    rig.relay.silence(ghost);
    let bo = pair(&mut rig, "Bo");
    rig.wait(1_000);
    assert_eq!((rig.count(bo), &rig.state(bo)["phase"]), (1, &json!("waiting")));
    let cy = pair(&mut rig, "Cy");
    assert_eq!(players(rig.state(cy)), json!(["Bo", "Cy"]));
}

#[test]
fn one_who_answers_late_meets_whoever_has_come_unless_they_have_cancelled() {
    for has_cancelled in [false, true] {
        let mut rig = Rig::new();
        let ada = pair(&mut rig, "Ada");
        rig.relay.silence(ada);
        let bo = pair(&mut rig, "Bo");
        rig.wait(3_000);
        if has_cancelled {
            rig.ask(ada, json!({"type": "replay", "answer": "Fun Times"}));
        }
        rig.relay.set_stalled(ada, false, rig.now);
        rig.wait(1_000);
        if has_cancelled {
            assert_eq!(rig.state(bo)["phase"], "waiting");
        } else {
            assert_eq!(players(rig.state(bo)), json!(["Bo", "Ada"]));
            assert_eq!(fields(rig.state(ada), "room phase"), fields(rig.state(bo), "room phase"));
        }
    }
}

#[test]
fn a_crowd_that_comes_at_once_is_all_paired() {
    let mut rig = Rig::new();
    let openings: [Value; 12] = std::array::from_fn(
        |number| json!({"type": "pair", "name": "Ada", "token": token(&format!("P{number}"))}),
    );
    rig.open_together(openings);
    rig.wait(1_000);
    assert_eq!(rig.relay.stored_rooms(), Some(6));
    assert!((1..=12).all(|id| rig.state(id)["phase"] == "playing"));
}
