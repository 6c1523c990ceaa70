//! What an address has spent comes back with time.

use std::time::Duration;

use relay::Rate;
use serde_json::{Value, json};

use crate::rig::{Rig, fields, token};

fn create(rig: &mut Rig, name: &str) -> Value {
    rig.open(json!({"type": "create", "name": name, "token": token(name)})).1
}

#[test]
fn an_allowance_comes_back_when_the_refusal_said_that_it_would() {
    let rate = Rate { burst: 1, interval: Duration::from_secs(60) };
    let mut rig = Rig::with(|config| config.limits.new_rooms = rate);
    assert_eq!(create(&mut rig, "Ada")["type"], "state");
    assert_eq!(fields(&create(&mut rig, "Bo"), "code retry_ms"), json!(["rate_limited", 60_000]));
    rig.wait(59_999);
    assert_eq!(fields(&create(&mut rig, "Bo"), "code retry_ms"), json!(["rate_limited", 1]));
    rig.wait(1);
    assert_eq!(create(&mut rig, "Bo")["type"], "state");
    assert_eq!(create(&mut rig, "Cy")["code"], "rate_limited");
}
