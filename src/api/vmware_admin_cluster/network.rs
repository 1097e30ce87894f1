//! An admin cluster's addresses and load balancer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Switch;
use crate::api::formats::{Cidr, Ipv4};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkConfig {
    /// One private range for services. Immutable.
    #[schemars(length(min = 1, max = 1))]
    pub service_address_cidr_blocks: Vec<Cidr>,
    /// One private range for pods. Immutable.
    #[schemars(length(min = 1, max = 1))]
    pub pod_address_cidr_blocks: Vec<Cidr>,
    /// The vSphere network of the nodes. Immutable.
    pub vcenter_network: Option<String>,
    #[serde(flatten)]
    pub addressing: Addressing,
    /// The addresses of a control plane of three nodes. Changing them restarts those nodes.
    pub ha_control_plane_config: Option<HaControlPlane>,
    /// The nodes' name and time servers. Immutable.
    pub host_config: Option<HostConfig>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Addressing {
    /// The nodes get their addresses by DHCP. Immutable.
    DhcpIpConfig(Switch),
    /// The nodes take their addresses from a list. The choice of static addresses is immutable, but you can edit the list.
    StaticIpConfig(StaticIpConfig),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StaticIpConfig {
    /// Up to 16 blocks of addresses. Changing them may restart nodes.
    #[schemars(length(min = 1, max = 16))]
    pub ip_blocks: Vec<IpBlock>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HaControlPlane {
    /// An address for each of the three control plane nodes.
    pub control_plane_ip_block: IpBlock,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct IpBlock {
    /// The subnet's mask, such as `255.255.255.0`.
    pub netmask: Ipv4,
    /// The subnet's router.
    pub gateway: Ipv4,
    /// Up to 256 addresses in it.
    #[schemars(length(min = 1, max = 256))]
    pub ips: Vec<HostIp>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HostIp {
    /// One address, or a range such as `192.0.2.16/28`.
    #[schemars(length(min = 7, max = 18))]
    pub ip: String,
    /// The name of the node that gets it. Google makes one up unless set.
    pub hostname: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HostConfig {
    /// The addresses of the DNS servers.
    pub dns_servers: Option<Vec<String>>,
    /// The names or addresses of the NTP servers.
    pub ntp_servers: Option<Vec<String>>,
    /// The domains in which short names are looked up.
    pub dns_search_domains: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LoadBalancer {
    /// The addresses that the load balancer answers on.
    pub vip_config: VipConfig,
    #[serde(flatten)]
    pub product: Product,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct VipConfig {
    /// The address of the Kubernetes API. Changing it restarts the control plane.
    pub control_plane_vip: Ipv4,
    /// The address of the add-ons. Changing it restarts the add-ons.
    pub addons_vip: Option<Ipv4>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::enum_variant_names, reason = "they are Google's field names")]
pub enum Product {
    /// Have the cluster configure an F5 BIG-IP. The choice is immutable.
    F5Config(F5Config),
    /// Configure a load balancer yourself. The choice is immutable.
    ManualLbConfig(ManualLbConfig),
    /// Run MetalLB in the cluster. Immutable.
    MetalLbConfig(Switch),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct F5Config {
    /// The BIG-IP's own address.
    pub address: Option<String>,
    /// The partition that is set aside for this cluster.
    pub partition: Option<String>,
    /// The pool for source address translation, if that is in use.
    pub snat_pool: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ManualLbConfig {
    /// The node port of the Kubernetes API.
    pub control_plane_node_port: Option<u16>,
    /// The node port of the add-ons.
    pub addons_node_port: Option<u16>,
    /// The node port for HTTP ingress.
    pub ingress_http_node_port: Option<u16>,
    /// The node port for HTTPS ingress.
    pub ingress_https_node_port: Option<u16>,
    /// The node port of the Konnectivity server.
    pub konnectivity_server_node_port: Option<u16>,
}
