//! The commands with which a guest reaches this machine.

use std::net::{IpAddr, SocketAddr};

use crate::store::hosting::Code;

const MOST_LINES: usize = 4;

/// One for each of the machine's `own` addresses at which the server can be reached, IPv4 first.
/// The loopback address is given only if there is no other.
pub fn lines_to_paste(listening: SocketAddr, own: &[IpAddr], code: &Code) -> Vec<String> {
    let is_reachable = |address: &IpAddr| match address {
        IpAddr::V4(it) => !it.is_link_local(),
        IpAddr::V6(it) => !it.is_unicast_link_local() && listening.is_ipv6(),
    };
    let mut addresses = match listening.ip() {
        every if every.is_unspecified() => own.iter().copied().filter(is_reachable).collect(),
        one => vec![one],
    };
    addresses.sort_by_key(|address| (address.is_loopback(), address.is_ipv6()));
    let outward = addresses.iter().filter(|address| !address.is_loopback()).count();
    addresses.truncate(outward.clamp(1, MOST_LINES));
    let line = |address| format!("ssh -p {} {code}@{address}", listening.port());
    addresses.into_iter().map(line).collect()
}
