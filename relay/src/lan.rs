//! This computer's address on the local network, found without contacting anything.

use std::net::{IpAddr, Ipv4Addr};

use crate::config::PublicUrl;

/// How the interfaces of containers, virtual machines and VPNs are named. Other computers
/// cannot reach those, though their addresses look as local as any.
const VIRTUAL: [&str; 12] = [
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
];
/// The address of VirtualBox's adapter, which Windows may call just "Ethernet 2".
const VIRTUALBOX: Ipv4Addr = Ipv4Addr::new(192, 168, 56, 1);

/// Returns the page's URL on the local network, for a relay that listens on every interface at
/// `port`. There is none if this computer is on no network.
pub fn lan_url(port: u16) -> Option<PublicUrl> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name.as_str(), ip)),
        IpAddr::V6(_) => None,
    });
    format!("http://{}:{port}/", likeliest(addresses)?).parse().ok()
}

fn likeliest<'a>(addresses: impl Iterator<Item = (&'a str, Ipv4Addr)>) -> Option<Ipv4Addr> {
    let drawbacks = |&(name, ip): &(&str, Ipv4Addr)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        (is_virtual || ip == VIRTUALBOX, ip.is_link_local(), !ip.is_private())
    };
    addresses.filter(|(_, ip)| !ip.is_loopback()).min_by_key(drawbacks).map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::likeliest;

    #[test]
    fn a_real_private_address_is_preferred() {
        let mut interfaces = vec![
            ("lo", [127, 0, 0, 1].into()),
            ("docker0", [172, 17, 0, 1].into()),
            ("eth1", [169, 254, 3, 4].into()),
            ("eth0", [203, 0, 113, 9].into()),
            ("wlan0", [192, 168, 1, 20].into()),
        ];
        while interfaces.len() > 1 {
            let chosen = likeliest(interfaces.iter().copied());
            assert_eq!(chosen, interfaces.pop().map(|(_, ip)| ip));
        }
        assert_eq!(likeliest(interfaces.into_iter()), None);
    }

    #[test]
    fn windows_virtual_adapters_are_passed_over() {
        let interfaces = [
            ("VirtualBox Host-Only Network #2", [192, 168, 99, 1].into()),
            ("Ethernet 2", [192, 168, 56, 1].into()),
            ("VMware Network Adapter VMnet8", [192, 168, 137, 1].into()),
            ("vEthernet (WSL)", [172, 20, 0, 1].into()),
            ("Wi-Fi", [10, 0, 4, 17].into()),
        ];
        assert_eq!(likeliest(interfaces.into_iter()), Some([10, 0, 4, 17].into()));
    }
}
