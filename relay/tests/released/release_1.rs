use std::error::Error;
use std::fmt::{Debug, Display};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use relay::{Config, Limits, ListenError, OpenError, PublicUrl, PublicUrlError, Rate, Relay};

fn config() -> Config {
    let (rate, long) = (Rate { burst: 9u32, interval: Duration::ZERO }, Duration::from_secs(9));
    let mut limits = Limits::default();
    (limits.connections, limits.connections_per_address, limits.watchers) =
        (9usize, 9usize, 9usize);
    (limits.messages, limits.new_rooms, limits.wrong_codes) = (rate, rate, rate);
    (limits.stored_rooms, limits.room_lifetime) = (9u64, long);
    (limits.header_timeout, limits.ping_after, limits.drop_after) = (long, long, long);
    limits.lift_rate_limits();
    let mut config = Config::default();
    config.data = None::<PathBuf>;
    config.public_url = "https://a.example/t".parse().ok();
    (config.behind_proxy, config.metrics, config.single_match) = (true, true, true);
    config.limits = limits;
    config
}

#[test]
fn settings_and_errors() {
    fn is_error<T: Error + Send + Sync + 'static>() {}
    have!([Clone + Debug + Default]: Config, Limits);
    have!([Copy + Debug]: Rate);
    have!([Clone + Debug + Display + FromStr<Err = PublicUrlError>]: PublicUrl);
    have!([Copy + Error]: PublicUrlError);
    is_error::<ListenError>();
    is_error::<OpenError>();
    assert_eq!(config().public_url.unwrap().as_str(), "https://a.example/t/");
    assert!(matches!("a".parse::<PublicUrl>(), Err(PublicUrlError)));
    let _: fn(u16) -> Option<PublicUrl> = relay::lan_url;
    let _: fn() -> Option<&'static str> = relay::missing_page;
    let back_up: fn(&Path, &Path) -> Result<(), OpenError> = relay::back_up;
    assert!(back_up(Path::new("Cargo.toml"), Path::new("never-written")).is_err());
}

#[tokio::test]
async fn a_relay_is_served_on_a_task() {
    let listener: tokio::net::TcpListener = relay::listen("127.0.0.1", 0).await.unwrap();
    let address: SocketAddr = listener.local_addr().unwrap();
    assert_eq!(relay::local_url(address), format!("http://{address}/"));
    let open: fn(Config) -> Result<Relay, OpenError> = Relay::open;
    let served: std::io::Result<()> =
        tokio::spawn(open(config()).unwrap().serve(listener, async {})).await.unwrap();
    assert!(served.is_ok());
}
