//! Who a client is, as far as limits are concerned.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;

/// An IPv4 address, or an IPv6 /64, since one household holds all of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    pub fn of(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & !u128::from(u64::MAX)).into(),
            ip => ip,
        })
    }

    /// Reads the last entry of a header like `X-Forwarded-For`, which is the only one that our proxy wrote.
    pub fn forwarded(headers: &HeaderMap, name: &str) -> Option<Address> {
        let list = headers.get_all(name).iter().next_back()?.as_bytes();
        let last = std::str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
        let ip = last.parse().or_else(|_| last.parse::<SocketAddr>().map(|socket| socket.ip()));
        ip.ok().map(Address::of)
    }
}
