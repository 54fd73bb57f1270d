//! Where a webhook may lead: to public addresses, and to the hosts that the operator has named.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::http::uri::Authority;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

/// First addresses, and the lengths of their prefixes.
const RESERVED_V4: [([u8; 4], u32); 15] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    // Azure's services for a virtual machine.
    ([168, 63, 129, 16], 32),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

#[derive(Clone, Debug)]
pub struct Destinations {
    /// One without a port stands for all of its ports.
    named: Arc<[Authority]>,
}

impl Destinations {
    pub fn new(named: &[Authority]) -> Self {
        Self { named: named.into() }
    }

    /// Why `url` is out of reach, where that shows without looking up a name.
    pub fn check_literal(&self, url: &Uri) -> Result<(), String> {
        self.check(url, url.host().and_then(|host| host.trim_matches(['[', ']']).parse().ok()))
    }

    fn check(&self, url: &Uri, addresses: impl IntoIterator<Item = IpAddr>) -> Result<(), String> {
        let host = url.host().unwrap_or_default();
        let port = url.port_u16().unwrap_or(if url.scheme_str() == Some("https") { 443 } else { 80 });
        let is_it =
            |named: &Authority| named.host().eq_ignore_ascii_case(host) && named.port_u16().is_none_or(|it| it == port);
        if self.named.iter().any(is_it) || addresses.into_iter().all(is_public) {
            return Ok(());
        }
        Err(format!(
            "{host} is not a public address. The operator can allow it with `pith serve --webhook-host {host}:{port}`."
        ))
    }
}

/// The connection goes to the very addresses that are checked here, so a name cannot change in between.
impl Resolver for Destinations {
    fn resolve(&self, url: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let found = DefaultResolver::default().resolve(url, config, timeout)?;
        self.check(url, found.iter().map(|address| address.ip())).map_err(|why| ureq::Error::Other(why.into()))?;
        Ok(found)
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    RESERVED_V4.iter().all(|&(first, length)| (address.to_bits() ^ u32::from_be_bytes(first)) >> (32 - length) != 0)
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // NAT64 leads to the IPv4 address at its end.
        [0x64, 0xff9b, 0, 0, 0, 0, ..] => is_public_v4(Ipv4Addr::from_bits(address.to_bits() as u32)),
        // Tunnels to IPv4, and ranges for protocols and documents.
        [0x2001, ..0x200 | 0xdb8, ..] | [0x2002 | 0x3fff, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_public_addresses_pass() {
        let public = "1.1.1.1 9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 \
            2606:4700::1111 2001:4860::8888 ::ffff:1.1.1.1 64:ff9b::101:101";
        let others = "0.0.0.0 10.255.255.255 100.100.100.200 127.0.0.2 168.63.129.16 169.254.169.254 172.31.0.1 \
            192.0.0.192 192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 \
            64:ff9b::a9fe:a9fe 64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1::1 fd00:ec2::254 fe80::1 fec0::1 ff02::1";
        for (addresses, expected) in [(public, true), (others, false)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn a_name_with_one_private_address_passes_only_if_the_operator_named_it() {
        let destinations = Destinations::new(&["Chat.corp", "ci.corp:443"].map(|host| host.parse().unwrap()));
        let addresses = ["1.1.1.1", "10.0.0.1"].map(|address| address.parse().unwrap());
        for (url, passes) in [
            ("http://chat.corp:8065/a", true),
            ("https://ci.corp/a", true),
            ("http://ci.corp/a", false),
            ("https://chat.corp.example/a", false),
            ("https://chat.corp@other.example/a", false),
        ] {
            assert_eq!(destinations.check(&url.parse().unwrap(), addresses).is_ok(), passes, "{url}");
        }
        assert!(destinations.check_literal(&"http://[fe80::1]/".parse().unwrap()).is_err());
    }
}
