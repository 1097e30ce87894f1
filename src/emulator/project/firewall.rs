//! Whether a network's rules let one packet in.

use std::net::Ipv4Addr;

use ipnet::Ipv4Net;
use serde_json::Value;

use super::Network;
use crate::emulator::json::{has, list, text};

pub struct Packet {
    pub from: Ipv4Addr,
    pub protocol: &'static str,
    pub port: u16,
}

impl Network {
    /// `tags` are those of the VM that it goes to. The lowest priority decides, and on a tie the denial.
    pub(super) fn admits(&self, packet: &Packet, tags: &[Value]) -> bool {
        let applies = |rule: &&Value| {
            let is_source = |range: &Value| {
                text(range).parse().is_ok_and(|range: Ipv4Net| range.contains(&packet.from))
                    || text(range).parse() == Ok(packet.from)
            };
            rule["disabled"] != true
                && rule["direction"] != "EGRESS"
                && list(&rule["sourceRanges"]).iter().any(is_source)
                && (!has(rule, "targetTags") || list(&rule["targetTags"]).iter().any(|tag| tags.contains(tag)))
                && list(&rule["allowed"]).iter().chain(list(&rule["denied"])).any(|traffic| carries(traffic, packet))
        };
        let rank = |rule: &&Value| (rule["priority"].as_u64().unwrap_or(1000), has(rule, "allowed"));
        self.firewalls.values().filter(applies).min_by_key(rank).is_some_and(|rule| has(rule, "allowed"))
    }
}

fn carries(traffic: &Value, packet: &Packet) -> bool {
    let has_port = |ports: &Value| {
        let (first, last) = text(ports).split_once('-').unwrap_or((text(ports), text(ports)));
        first.parse().is_ok_and(|first: u16| first <= packet.port)
            && last.parse().is_ok_and(|last: u16| packet.port <= last)
    };
    ["all", packet.protocol].contains(&text(&traffic["IPProtocol"]))
        && (list(&traffic["ports"]).is_empty() || list(&traffic["ports"]).iter().any(has_port))
}
