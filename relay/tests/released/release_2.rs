use std::time::Duration;

use relay::{Config, Limits, Rate, Relay};

#[test]
fn limits() {
    let mut limits = Limits::default();
    limits.new_tournaments = Rate { burst: 9, interval: Duration::from_secs(9) };
    limits.entrants = 9usize;
    limits.stall_after = Duration::MAX;
    limits.lift_rate_limits();
    assert_eq!((limits.new_tournaments.burst, limits.entrants), (u32::MAX, 9));

    let mut config = Config::default();
    config.limits = limits;
    assert!(Relay::open(config).is_ok());
}
