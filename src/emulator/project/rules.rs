//! What a create or an update needs of the project. A denial is answered at once. Google doesn't
//! say when it finds the rest, so those fail the operation at its end, which is the worst case.

use std::net::Ipv4Addr;

use ipnet::Ipv4Net;
use serde_json::Value;

use super::{
    Network, Project, Subnetwork, Visit, access::denied, cluster_director_agent, firewall::Packet, google_apis_agent,
    inventory::block_key,
};
use crate::emulator::{
    cluster_director::view::{compute, config, node_sets, slurm, zone},
    json::{at, last, list, map, number, text},
    request::{Code, Error, Request, Result, not_found},
    services::{
        Api, Store,
        name::{Name, default_account},
    },
};

const RESERVED_RANGES: [&str; 4] = ["10.20.1.0/28", "10.0.0.0/17", "192.168.64.0/18", "192.168.128.0/18"];
const VM_PERMISSIONS: [&str; 3] = ["logging.logEntries.create", "monitoring.timeSeries.create", "storage.objects.get"];
const SHARED_VPC_PERMISSIONS: [&str; 5] = [
    "compute.networks.get",
    "dns.managedZones.get",
    "dns.managedZones.list",
    "dns.networks.bindPrivateDNSZone",
    "dns.networks.targetWithPeeringZone",
];

macro_rules! need {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Code::FailedPrecondition.because(format!($($message)+)));
        }
    };
}

impl Visit<'_> {
    /// The refusal of a cluster, or else the error that its operation is to end with. `old` is null for a create.
    pub fn check_cluster(&self, old: &Value, new: &Value, store: &Store) -> Result<Option<Error>> {
        let parts = ["orchestrator", "computeResources", "storageResources"];
        if parts.iter().all(|part| old[part] == new[part]) {
            return Ok(None);
        }
        let login = Some(&slurm(new)["loginNodes"]).filter(|login| login.is_object());
        let accounts = login.into_iter().chain(node_sets(new).into_values());
        let accounts: Vec<_> = accounts.map(|vms| account(&vms["serviceAccount"]["email"])).collect();
        let storage = map(&new["storageResources"]).filter_map(|(_, entry)| match config(entry).0 {
            "newFilestore" | "existingFilestore" => Some("file"),
            "newLustre" | "existingLustre" => Some("lustre"),
            _ => None,
        });
        for api in ["compute", "logging", "monitoring"].into_iter().chain(storage) {
            self.project.require_api(api, self.id)?;
        }
        if !self.project.allows(&self.caller, "compute.instances.create", None) {
            return Err(denied("compute.instances.create", self.id));
        }
        accounts.iter().try_for_each(|account| self.require_act_as(account))?;
        let built = accounts.iter().try_for_each(|account| self.require_vm_permissions(account, &VM_PERMISSIONS));
        let built = built.and_then(|()| self.check_network(new)).and_then(|()| self.check_machines(new));
        Ok(built.and_then(|()| self.check_storage(new, store)).err())
    }

    /// As `check_cluster`, for the creation of a job, a TPU node, a node pool or an instance.
    pub fn check_other(&self, api: Api, request: &Request) -> Result<Option<Error>> {
        let Some(body) = request.json().ok().filter(|_| request.method == "POST" && self.verb.is_empty()) else {
            return Ok(None);
        };
        let (email, machine_type, permissions): (_, _, &[_]) = match api {
            Api::Batch => (
                at(&body, "allocationPolicy.serviceAccount.email"),
                &body["allocationPolicy"]["instances"][0]["policy"]["machineType"],
                &["batch.states.report"],
            ),
            Api::TpuV2 => {
                let node = body.pointer("/tpu/nodeSpec/0/node").unwrap_or(&body);
                (at(node, "serviceAccount.email"), &node["acceleratorType"], &[])
            }
            Api::Gke => (at(&body, "nodePool.config.serviceAccount"), at(&body, "nodePool.config.machineType"), &[]),
            Api::File | Api::Lustre => return Ok(self.check_instance(api, &body).err()),
            Api::TpuV1 | Api::OnPrem | Api::Storage => return Ok(None),
        };
        self.require_act_as(&account(email))?;
        let place = Name::of(request.path).location;
        let mut zones = self.project.machine_types.keys().filter(|zone| zone.starts_with(place));
        let is_offered =
            machine_type.is_null() || zones.any(|zone| self.project.has_machine_type(zone, text(machine_type)));
        let failure = self.require_vm_permissions(&account(email), permissions).err();
        Ok(failure.or((!is_offered).then(|| wrong_zone(text(machine_type), place))))
    }

    fn check_instance(&self, api: Api, instance: &Value) -> Result<()> {
        let connection = if api == Api::Lustre { instance } else { &instance["networks"][0] };
        let path = self.network_path(text(&connection["network"]));
        let Some((host, name)) = self.projects.locate(&path).filter(|_| connection.is_object()) else {
            return Ok(());
        };
        let has_access = host.networks.get(&name).ok_or_else(|| not_found(&path))?.private_services_access;
        let needs_access = api == Api::Lustre || connection["connectMode"] == "PRIVATE_SERVICE_ACCESS";
        need!(has_access || !needs_access, "The network has no private services access.");
        Ok(())
    }

    fn require_act_as(&self, account: &str) -> Result<()> {
        match self.may_act_as(account) {
            Ok(true) => Ok(()),
            _ => Err(denied("iam.serviceAccounts.actAs", account)),
        }
    }

    fn require_vm_permissions(&self, account: &str, permissions: &[&str]) -> Result<()> {
        for permission in permissions {
            let is_held = self.project.allows(&format!("serviceAccount:{account}"), permission, None);
            need!(is_held, "The VMs failed to start: {account} lacks {permission}.");
        }
        Ok(())
    }

    fn check_network(&self, cluster: &Value) -> Result<()> {
        let Some(("existingNetwork", wanted)) =
            map(&cluster["networkResources"]).next().map(|(_, entry)| config(entry))
        else {
            return Ok(());
        };
        let path = text(&wanted["subnetwork"]);
        let Some((host, key)) = self.projects.locate(path) else {
            return Ok(());
        };
        let found = host.subnetwork(&key).filter(|(name, ..)| *name == last(text(&wanted["network"])));
        let (_, network, subnetwork) = found.ok_or_else(|| not_found(path))?;
        need!(subnetwork.private_ip_google_access, "{path} has no Private Google Access.");
        let range = subnetwork.ip_cidr_range;
        for reserved in RESERVED_RANGES.iter().filter_map(|reserved| reserved.parse::<Ipv4Net>().ok()) {
            need!(!reserved.contains(&range) && !range.contains(&reserved), "{path} overlaps {reserved}.");
        }
        let is_shared = !std::ptr::eq(host, self.project);
        if is_shared {
            check_shared_vpc(host, subnetwork, path)?;
        }
        let has_lustre = map(&cluster["storageResources"]).any(|(_, entry)| config(entry).0 == "newLustre");
        need!(
            network.private_services_access || !(is_shared || has_lustre),
            "The network has no private services access."
        );
        check_firewall(cluster, network, range)
    }

    fn check_machines(&self, cluster: &Value) -> Result<()> {
        let login = Some(&slurm(cluster)["loginNodes"]).filter(|login| login.is_object());
        for machines in login.into_iter().chain(map(&cluster["computeResources"]).map(|(_, entry)| config(entry).1)) {
            match machines["machineType"].as_str() {
                Some(name) if !self.project.has_machine_type(zone(machines), name) => {
                    return Err(wrong_zone(name, zone(machines)));
                }
                _ => {}
            }
        }
        let mut taken = std::collections::BTreeMap::<_, i64>::new();
        for set in node_sets(cluster).into_values() {
            let mut sources = map(compute(cluster, set).1).filter(|(key, _)| key.starts_with("reservation"));
            let path = sources.next().map_or("", |(_, path)| text(path));
            let Some((project, key)) = self.projects.locate(path) else { continue };
            let reservation = project.reservations.get(&key).ok_or_else(|| not_found(path))?;
            let block = block_key(&path.split('/').skip(6).collect::<Vec<_>>());
            if !block.is_empty() && !reservation.blocks.contains(&block) {
                return Err(not_found(path));
            }
            need!(reservation.status.as_ref().is_none_or(|status| status == "READY"), "{path} is not ready.");
            let taken = taken.entry(key).or_default();
            *taken += number(&set["staticNodeCount"]).max(number(&set["targetSize"]));
            if *taken > reservation.count - reservation.in_use_count {
                return Err(Code::ResourceExhausted.because(format!("{path} does not have enough resources.")));
            }
        }
        let mut partitions = list(&slurm(cluster)["partitions"]).iter();
        need!(partitions.all(|partition| partition["id"] != "default"), "Slurm reserves the partition name default.");
        Ok(())
    }

    fn check_storage(&self, cluster: &Value, store: &Store) -> Result<()> {
        let network =
            map(&cluster["networkResources"]).next().map_or("", |(_, entry)| text(&config(entry).1["network"]));
        for (kind, storage) in map(&cluster["storageResources"]).map(|(_, entry)| config(entry)) {
            match kind {
                "existingFilestore" | "existingLustre" => {
                    let path = storage["filestore"].as_str().unwrap_or(text(&storage["lustre"]));
                    let Some((project, key)) = self.projects.locate(path) else { continue };
                    let (api, instances) = if kind == "existingLustre" {
                        (Api::Lustre, &project.lustres)
                    } else {
                        (Api::File, &project.filestores)
                    };
                    let own = instances.get(&key).map(|instance| &*instance.network).or(store.network_of(api, path));
                    need!(last(own.ok_or_else(|| not_found(path))?) == last(network), "{path} is in another network.");
                }
                "existingBucket" => {
                    let name = text(&storage["bucket"]);
                    if !self.projects.0.values().any(|project| project.buckets.contains(name))
                        && store.bucket(name).is_none()
                    {
                        return Err(not_found(name));
                    }
                }
                "newFilestore" => {
                    let size = number(&storage["fileShares"][0]["capacityGb"]);
                    need!(size < 10_240 || size % 2560 == 0, "A Filestore of {size} GiB is off the steps of 2560.");
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn account(email: &Value) -> String {
    email.as_str().filter(|email| *email != "default").map_or_else(default_account, str::to_owned)
}

fn wrong_zone(machine_type: &str, zone: &str) -> Error {
    Code::NotFound.because(format!("notFound: the machine type '{machine_type}' does not exist in zone '{zone}'."))
}

fn check_shared_vpc(host: &Project, subnetwork: &Subnetwork, path: &str) -> Result<()> {
    need!(host.apis.contains("dns"), "The Cloud DNS API is off in the host project of {path}.");
    for agent in [google_apis_agent(), cluster_director_agent()] {
        need!(
            host.allows(&agent, "compute.subnetworks.use", Some(&subnetwork.bindings)),
            "{agent} may not use {path}."
        );
    }
    for permission in SHARED_VPC_PERMISSIONS {
        need!(
            host.allows(&cluster_director_agent(), permission, None),
            "The service agent lacks {permission} in the host project."
        );
    }
    Ok(())
}

/// Tries a few packets of each sort on each group of Slurm VMs.
fn check_firewall(cluster: &Value, network: &Network, range: Ipv4Net) -> Result<()> {
    let internal = [("tcp", 22), ("tcp", 2049), ("tcp", 6817), ("tcp", 60_001), ("udp", 111), ("icmp", 0)];
    let outside = [([35, 235, 240, 1], 22), ([35, 191, 0, 1], 8319), ([130, 211, 0, 1], 8319)];
    let mut packets =
        Vec::from(outside.map(|(from, port)| Packet { from: Ipv4Addr::from(from), protocol: "tcp", port }));
    for from in [range.network(), range.broadcast()] {
        packets.extend(internal.map(|(protocol, port)| Packet { from, protocol, port }));
    }
    let machines = node_sets(cluster).into_values().map(|set| compute(cluster, set).1);
    for vms in machines.chain([&slurm(cluster)["loginNodes"]]).filter(|_| slurm(cluster).is_object()) {
        for packet @ Packet { from, protocol, port } in &packets {
            let is_admitted = network.admits(packet, list(&vms["networkTags"]));
            need!(is_admitted, "The cluster's health check failed: {protocol} port {port} is closed to {from}.");
        }
    }
    Ok(())
}
