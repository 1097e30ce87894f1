//! The messages of GKE on-prem v1 that a request on a VMware admin cluster can carry.

use crate::emulator::proto::{
    Message,
    Type::{self, Bool, Int32, Int64, List, Map, Object, Text},
    choice, one_of, optional, output, required,
};

pub const ADMIN_CLUSTER: Message = &[
    optional("name", Text),
    optional("etag", Text),
    optional("description", Text),
    optional("annotations", Map(&Text)),
    optional("bootstrapClusterMembership", Text),
    optional("onPremVersion", Text),
    optional("imageType", Text),
    optional("enableAdvancedCluster", Bool),
    optional("vcenter", Object(VCENTER)),
    required("networkConfig", Object(NETWORK)),
    optional("loadBalancer", Object(LOAD_BALANCER)),
    optional(
        "controlPlaneNode",
        Object(&[optional("cpus", Int64), optional("memory", Int64), optional("replicas", Int64)]),
    ),
    optional("addonNode", Object(&[optional("autoResizeConfig", SWITCH)])),
    optional("antiAffinityGroups", Object(&[optional("aagConfigDisabled", Bool)])),
    optional("autoRepairConfig", SWITCH),
    optional("authorization", Object(&[optional("viewerUsers", List(&Object(&[required("username", Text)])))])),
    optional("platformConfig", Object(PLATFORM)),
    optional("privateRegistryConfig", Object(&[optional("address", Text), optional("caCert", Text)])),
    optional("proxy", Object(&[optional("url", Text), optional("noProxy", Text)])),
    output("uid", Text),
    output("createTime", Text),
    output("updateTime", Text),
    output("state", Text),
    output("reconciling", Bool),
    output("status", Text),
    output("endpoint", Text),
    output("fleet", Text),
    output("localName", Text),
    output("preparedSecrets", Text),
    output("validationCheck", Text),
];

pub const ENROLL: Message = &[required("membership", Text), optional("vmwareAdminClusterId", Text)];

const SWITCH: Type = Object(&[optional("enabled", Bool)]);

const PLATFORM: Message = &[
    optional("requiredPlatformVersion", Text),
    output("platformVersion", Text),
    output("bundles", Text),
    output("status", Text),
];

const VCENTER: Message = &[
    optional("address", Text),
    optional("datacenter", Text),
    optional("cluster", Text),
    optional("resourcePool", Text),
    optional("folder", Text),
    optional("dataDisk", Text),
    optional("caCertData", Text),
    choice("datastore", Text),
    choice("storagePolicyName", Text),
];

const NETWORK: Message = &[
    required("serviceAddressCidrBlocks", List(&Text)),
    required("podAddressCidrBlocks", List(&Text)),
    one_of("staticIpConfig", Object(&[optional("ipBlocks", List(&Object(IP_BLOCK)))])),
    one_of("dhcpIpConfig", SWITCH),
    optional("vcenterNetwork", Text),
    optional("hostConfig", Object(HOSTS)),
    optional("haControlPlaneConfig", Object(&[optional("controlPlaneIpBlock", Object(IP_BLOCK))])),
];

const HOSTS: Message = &[
    optional("dnsServers", List(&Text)),
    optional("ntpServers", List(&Text)),
    optional("dnsSearchDomains", List(&Text)),
];

const IP_BLOCK: Message = &[
    required("netmask", Text),
    required("gateway", Text),
    required("ips", List(&Object(&[required("ip", Text), optional("hostname", Text)]))),
];

const LOAD_BALANCER: Message = &[
    required("vipConfig", Object(&[required("controlPlaneVip", Text), optional("addonsVip", Text)])),
    one_of("f5Config", Object(&[optional("address", Text), optional("partition", Text), optional("snatPool", Text)])),
    one_of("manualLbConfig", Object(NODE_PORTS)),
    one_of("metalLbConfig", SWITCH),
    output("seesawConfig", Text),
];

const NODE_PORTS: Message = &[
    optional("ingressHttpNodePort", Int32),
    optional("ingressHttpsNodePort", Int32),
    optional("controlPlaneNodePort", Int32),
    optional("konnectivityServerNodePort", Int32),
    optional("addonsNodePort", Int32),
];
