//! A NodeSet's diff: a compute entry, and a Slurm node set with its partitions or an instance group.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    ClusterKind,
    body::{self, Body, Host, mounts_in},
    edit::{Edit, NewNodeSet},
    gpus, harm, jobs,
    members::{Entry, Member},
    mounts, needed_versions, node_summary, partitions, reservations,
    room::{report, steps, upkeep},
    scaling::{self, DYNAMIC, REPLICAS},
    tables,
    wire::{self, Wanted, zone_of},
};
use crate::kinds::fields::{self, Field};
use crate::kinds::names::Location;
use crate::{
    api::{
        drain::DrainMode,
        node_set::{Disruption, NodeSetOutputs, NodeSetSpec},
        reason::{Explanation, Reason},
        status::{Action, Effect},
        system_folders,
    },
    engine::model::{
        hold::Cause,
        json,
        object::Object,
        proposal::{Change, Need, ObjectDiff, Presence},
        reads::Reads,
    },
};

const PARTITIONS: &str = "slurm.partitions";
pub const MOUNTS: &str = "computeEngine.mounts";
const RESERVED_PARTITION: &str = "default";
/// The machine series that boot from a persistent disk. Cluster Director lists only the first two, but has taken others.
const PERSISTENT_DISK_SERIES: [&str; 16] =
    ["custom", "f1", "g1", "n2", "ct5p", "ct5l", "ct5lp", "e2", "n1", "n2d", "c2", "c2d", "t2a", "t2d", "a2", "g2"];

fn table(body: &Body) -> &'static [Field] {
    if body.is_slurm() { tables::SLURM_NODE_SET } else { tables::GROUP }
}

impl Entry for NodeSetSpec {
    fn is_in(body: &Body, id: &str) -> bool {
        body.node_set(id).is_some()
    }

    fn validate(
        self,
        object: &Object,
        body: &Body,
        location: Location,
        now: Timestamp,
        _: &Reads,
    ) -> Result<Wanted<Self>, Explanation> {
        let invalid = |message: &str| Err(Reason::InvalidSpec.because(message));
        match (body.is_slurm(), self.compute_engine.is_some()) {
            (true, true) => return invalid("The Cluster runs Slurm. Remove spec.computeEngine."),
            (false, false) => {
                return invalid(
                    "The Cluster has no Slurm, so this NodeSet is an instance group. Set \
                     spec.computeEngine.serviceAccount, and remove any spec.slurm.",
                );
            }
            _ => {}
        }
        let size = scaling::scheduled(&self, now)?.map(|scheduled| scheduled.replicas).or(self.replicas);
        let mut wanted = wire::node_set(self, location)?;
        // A set that has vanished comes back with the size that it had.
        let last_seen = || object.outputs::<NodeSetOutputs>().replicas;
        let found = || body.node_set(object.resource_id()).map(body::replicas).or_else(last_seen).unwrap_or(0);
        wanted.wire[REPLICAS] = size.map_or_else(found, u64::from).to_string().into();
        let zone = zone_of(&wanted.wire["compute"]).unwrap_or_default();
        match location.zone {
            Some(only) if zone != only => {
                invalid(&format!("spec.compute is in {zone}, but all of a cluster's VMs are in one zone. Use {only}."))
            }
            None if !zone.starts_with(&format!("{}-", location.region)) => {
                invalid(&format!("spec.compute is in {zone}. Use a zone of the Cluster's region, {}.", location.region))
            }
            _ => Ok(wanted),
        }
    }

    fn conflicts(wanted: &Wanted<Self>, id: &str, body: &Body) -> Vec<String> {
        let entry = body.node_set(id).unwrap_or_default();
        let mut conflicts = fields::diff(table(body), &wanted.wire, entry, &BTreeSet::new()).conflicts;
        let (ours, theirs) = (fields::build(tables::COMPUTE, &wanted.wire), body.compute_of(entry));
        let option = |compute: &Value| json::entries(&compute["config"]).next().map(|(option, _)| option.to_owned());
        if option(&ours) != option(theirs) {
            conflicts.push("choice of onDemand, spot, reserved or flexStart".into());
        } else if zone_of(&ours["config"]) != zone_of(&theirs["config"]) {
            conflicts.push("zone".into());
        }
        conflicts
    }
}

/// Read by itself, so that it counts whatever else the spec holds.
pub fn is_protected(object: &Object) -> bool {
    object.spec["deletionProtection"] == true
}

pub fn diff(cluster: &ClusterKind, member: &Member<NodeSetSpec>) -> ObjectDiff<Edit> {
    let (id, entry) = (member.id(), cluster.body.node_set(member.id()));
    let presence = entry.map_or(Presence::Absent, |entry| Presence::Present { holds_data: body::has_own_disks(entry) });
    let mut diff = ObjectDiff::new(&member.object, presence);
    match (&member.wanted, entry) {
        (_, None) if member.object.is_deleting() => {}
        (_, Some(entry)) if member.object.is_deleting() => {
            diff.changes.push(removal(id, entry));
            diff.changes.extend(partitions::side_effects(cluster, id, &BTreeSet::new()));
            diff.holds.extend(is_protected(&member.object).then(|| {
                let orphan = ", or set spec.deletionPolicy: Orphan to leave them in the cluster";
                let orphan = if cluster.owner.is_deleting() { "" } else { orphan };
                let why = format!("spec.deletionProtection is true. Set it to false to remove the nodes{orphan}.");
                Cause::Protection.hold(Reason::DeletionProtected.because(why))
            }));
        }
        (Err(invalid), _) => diff.hold_if(Some(invalid.clone())),
        (Ok(wanted), _) if let Some(withdrawal) = scaling::withdrawal(cluster, id, wanted) => {
            (diff.changes, diff.withdraws) = (vec![withdrawal], true);
        }
        (Ok(wanted), _) if let Some(correction) = scaling::correction(cluster, member, wanted) => {
            diff.changes.push(correction);
        }
        _ if let Some(refusal) = needed_versions::refusal(cluster, &member.object) => diff.hold_if(Some(refusal)),
        (Ok(wanted), _) => compare(cluster, member, wanted, &mut diff),
    }
    report(cluster, member, &mut diff);
    diff
}

fn compare(
    cluster: &ClusterKind,
    member: &Member<NodeSetSpec>,
    wanted: &Wanted<NodeSetSpec>,
    diff: &mut ObjectDiff<Edit>,
) {
    let (id, entry) = (member.id(), cluster.body.node_set(member.id()));
    let (declared, found) = (&member.object.status.common.declared, entry.unwrap_or_default());
    let own = fields::diff(table(&cluster.body), &wanted.wire, found, declared);
    let compute = fields::diff(tables::COMPUTE, &wanted.wire, cluster.body.compute_of(found), declared);
    let lists = [PARTITIONS, MOUNTS].into_iter().filter(|path| !json::get(&wanted.wire, path).is_null());
    diff.declares = Some(own.declares.into_iter().chain(compute.declares).chain(lists.map(str::to_owned)).collect());
    require_storage(cluster, wanted, diff);

    let resize = scaling::resize(member, found, scaling::size(wanted));
    if entry.is_none() {
        let addition = addition(cluster, id, wanted);
        if let Some(Edit::AddNodeSet(_, new)) = &addition.edit
            && let Some(warning) = needed_versions::lacking(cluster, &new.entry, &new.compute)
        {
            diff.notices.extend((!member.object.is_current()).then(|| Reason::SettingsMissing.because(&warning)));
            diff.warnings.push(warning);
        }
        diff.changes.push(Change { resize: Some(resize), ..addition });
        diff.changes.extend(
            partitions::side_effects(cluster, id, &partitions(id, wanted)).into_iter().filter(|_| cluster.exists),
        );
        diff.hold_if(refuse_reserved_partition(cluster, id, wanted));
        diff.hold_if(reservations::misfit(cluster, id, wanted));
        return;
    }
    let own = own.changes.into_iter().map(|change| change.by(|set| Some(Edit::NodeSet(id.to_owned(), set?))));
    let compute = compute.changes.into_iter().map(|change| change.by(|set| Some(Edit::Compute(id.to_owned(), set?))));
    // Once a list is unset, it goes back to what a new node set would get.
    let is_ours = |path| !json::get(&wanted.wire, path).is_null() || declared.contains(path);
    let moving = is_ours(PARTITIONS).then(|| partition_change(cluster, id, wanted)).flatten();
    let side_effects = moving.as_ref().map(|_| partitions::side_effects(cluster, id, &partitions(id, wanted)));
    diff.hold_if(moving.as_ref().and_then(|_| refuse_reserved_partition(cluster, id, wanted)));
    let mounts = is_ours(MOUNTS).then(|| mount_change(cluster, id, wanted)).flatten();
    diff.changes = own.chain(compute).chain(moving).chain(mounts).map(|change| change.hitting([id])).collect();
    diff.changes.extend(side_effects.into_iter().flatten());
    let shapes = |path: &str| [REPLICAS, DYNAMIC, "bootDisk.type"].contains(&path) || path.starts_with("compute.");
    if diff.changes.iter().any(|change| shapes(&change.summary.path)) {
        diff.hold_if(reservations::misfit(cluster, id, wanted));
    }

    let spares_the_rest =
        jobs::disruption(cluster, id) == Disruption::WhenRemovedNodesIdle && jobs::trusts_the_order(cluster);
    for change in &mut diff.changes {
        change.resize = (change.summary.path == REPLICAS).then(|| resize.clone());
        if spares_the_rest && [REPLICAS, DYNAMIC].contains(&&*change.summary.path) {
            let size_after = scaling::size(wanted) + scaling::dynamic_nodes(member, wanted, found);
            change.hits.0.values_mut().for_each(|first| *first = size_after);
        }
    }
    diff.part = steps::next(cluster, member, &diff.changes);
}

fn report(cluster: &ClusterKind, member: &Member<NodeSetSpec>, diff: &mut ObjectDiff<Edit>) {
    let (id, spec) = (member.id(), member.live().map(|wanted| &wanted.spec));
    let (reservation, notices) = reservations::report(cluster, member);
    let scheduled = spec.and_then(|spec| scaling::scheduled(spec, cluster.now).ok()?);
    let selector = Some(format!("hypercompute.dev/node-set={}", member.object.uid()));
    // If a set has vanished and its spec has no size, only the status knows the size to bring it back with.
    let is_unsized = spec.is_some_and(|spec| spec.replicas.is_none());
    let replicas = member.object.outputs::<NodeSetOutputs>().replicas.filter(|_| is_unsized);
    let mut outputs = NodeSetOutputs { replicas, scheduled, reservation, selector, ..NodeSetOutputs::default() };
    if let Some(entry) = cluster.body.node_set(id) {
        let size_after =
            member.live().map_or(0, |wanted| scaling::size(wanted) + scaling::dynamic_nodes(member, wanted, entry));
        outputs = NodeSetOutputs {
            most_asked: if cluster.body.is_slurm() { None } else { harm::of_group(cluster, member, entry, diff) },
            replicas: Some(body::replicas(entry)),
            compute_id: entry["computeId"].as_str().map(str::to_owned),
            instance_group_manager: entry["instanceGroupManager"].as_str().map(str::to_owned),
            nodes: node_summary::nodes(cluster, Some(id)),
            gpus: gpus::total(cluster, [(id, entry)].into_iter()),
            drain: report::drain(cluster, (id, entry), diff, size_after),
            rollout: upkeep::add(cluster, member, diff),
            ..outputs
        };
        diff.health = Some(node_summary::health(cluster, Some(id)));
    }
    diff.report(&outputs);
    diff.notices.extend(notices);
    let logs_in = spec
        .and_then(|spec| spec.slurm.as_ref())
        .is_some_and(|slurm| slurm.drain == Some(DrainMode::Automatic) || slurm.rollout.is_some());
    diff.warnings.extend((logs_in && json::get(&cluster.owner.spec, "slurm.loginNodes.enableOsLogin") != true).then(|| {
        "Its spec.slurm has the operator log in to a login node, which takes the Cluster's spec.slurm.loginNodes.enableOsLogin: true. \
         Without that, its changes wait.".to_owned()
    }));
    diff.missing_size = member.live().filter(|wanted| wanted.spec.replicas.is_none()).map(scaling::size);
    if let Some(scheduled) = scheduled {
        let before = member.object.outputs::<NodeSetOutputs>().scheduled;
        diff.is_rescheduled = before.is_some_and(|before| before.replicas != scheduled.replicas);
        diff.changes_at = scheduled.until;
        for change in diff.changes.iter_mut().filter(|change| change.resize.is_some()) {
            change.is_scheduled = diff.is_rescheduled;
        }
    }
}

fn removal(id: &str, entry: &Value) -> Change<Edit> {
    let effect = if body::has_own_disks(entry) { Effect::DestroysData } else { Effect::KillsJobs };
    Change::new(Action::Remove, format!("nodeSet/{id}"), effect).hitting([id]).with(Edit::RemoveNodeSet(id.to_owned()))
}

fn addition(cluster: &ClusterKind, id: &str, wanted: &Wanted<NodeSetSpec>) -> Change<Edit> {
    let mut entry = fields::build(table(&cluster.body), &wanted.wire);
    // Even when it is empty, computeInstance is what marks a Slurm node set as made of VMs.
    let vms = json::object_at(&mut entry, if cluster.body.is_slurm() { "computeInstance" } else { "" });
    if let Some(Value::Object(defaults)) = default_boot_disk(cluster, wanted) {
        let disk = json::object_at(vms.entry("bootDisk").or_insert(Value::Null), "");
        for (key, value) in defaults {
            disk.entry(key).or_insert(value);
        }
    }
    let new = NewNodeSet {
        entry,
        compute: fields::build(tables::COMPUTE, &wanted.wire),
        partitions: partitions(id, wanted),
        mounts: own_mounts(wanted),
    };
    let size = format!("replicas: {}", scaling::size(wanted));
    Change::new(Action::Add, format!("nodeSet/{id}"), Effect::Harmless)
        .showing("", &size)
        .with(Edit::AddNodeSet(id.to_owned(), new))
}

/// What gcloud gives a new set whose machines need hyperdisk. What Google would choose for them is not known.
/// A reservation hides its machine type, so it gets none.
fn default_boot_disk(cluster: &ClusterKind, wanted: &Wanted<NodeSetSpec>) -> Option<Value> {
    let (_, machines) = json::entries(&wanted.wire["compute"]).next()?;
    let series = machines["machineType"].as_str()?.split('-').next()?;
    let (project, zone) = (json::text(&cluster.owner.spec["project"]), json::text(&machines["zone"]));
    let disk_type = format!("projects/{project}/zones/{zone}/diskTypes/hyperdisk-balanced");
    (!PERSISTENT_DISK_SERIES.contains(&series)).then(|| json!({"type": disk_type, "sizeGb": "100"}))
}

/// Slurm keeps this name for the settings that all partitions share. Admission can't see a partition that
/// is named after its node set.
fn refuse_reserved_partition(cluster: &ClusterKind, id: &str, wanted: &Wanted<NodeSetSpec>) -> Option<Explanation> {
    let is_new = cluster.body.is_slurm() && !cluster.body.partitions().contains(RESERVED_PARTITION);
    (is_new && partitions(id, wanted).contains(RESERVED_PARTITION)).then(|| {
        Reason::InvalidSpec.because(format!(
            "This NodeSet would add a partition named {RESERVED_PARTITION}, which Slurm reserves. Name others in \
             spec.slurm.partitions."
        ))
    })
}

fn partitions(id: &str, wanted: &Wanted<NodeSetSpec>) -> BTreeSet<String> {
    let declared = wanted.spec.slurm.as_ref().and_then(|slurm| slurm.partitions.as_ref());
    declared.map_or_else(|| [id.to_owned()].into(), |names| names.iter().map(ToString::to_string).collect())
}

/// The partitions that a NodeSet's spec puts its nodes in. `None` if it leaves that as it is.
pub fn planned_partitions(cluster: &ClusterKind, member: &Member<NodeSetSpec>) -> Option<BTreeSet<String>> {
    let wanted = member.live()?;
    let has_a_say = cluster.body.node_set(member.id()).is_none()
        || !json::get(&wanted.wire, PARTITIONS).is_null()
        || member.object.status.common.declared.contains(PARTITIONS);
    has_a_say.then(|| partitions(member.id(), wanted))
}

fn partition_change(cluster: &ClusterKind, id: &str, wanted: &Wanted<NodeSetSpec>) -> Option<Change<Edit>> {
    let partitions = partitions(id, wanted);
    let change =
        list_change(PARTITIONS, &cluster.body.partitions_of(id).into_iter().map(str::to_owned).collect(), &partitions)?;
    Some(change.with(Edit::Partitions(id.to_owned(), partitions)))
}

/// An instance group's own list of mounts, if it has one.
pub fn own_mounts(wanted: &Wanted<NodeSetSpec>) -> Option<Vec<Value>> {
    json::get(&wanted.wire, MOUNTS).as_array().cloned()
}

pub fn mount_change(cluster: &ClusterKind, id: &str, wanted: &Wanted<NodeSetSpec>) -> Option<Change<Edit>> {
    let own = own_mounts(wanted);
    let show = |mounts: &[Value]| mounts_in(mounts).map(|(id, path)| format!("{id}:{path}")).collect();
    let found = cluster.body.storage_configs(&Host::NodeSet(id.to_owned()));
    let after = own.clone().unwrap_or_else(|| mounts::cluster_wide(cluster, &cluster.body));
    let mut change = list_change(MOUNTS, &show(found), &show(&after))?;
    let mut new = mounts_in(&after).filter(|mount| mounts_in(found).all(|old| old != *mount));
    if new.any(|(_, path)| mounts::hides(path, found)) {
        change.summary.effect = Effect::KillsJobs;
    }
    Some(change.with(Edit::GroupMounts(id.to_owned(), own)))
}

/// Joining a partition or gaining a mount is harmless. Losing one is not.
fn list_change(path: &str, found: &BTreeSet<String>, wanted: &BTreeSet<String>) -> Option<Change<Edit>> {
    let effect = if found.is_subset(wanted) { Effect::Harmless } else { Effect::KillsJobs };
    let show = |items: &BTreeSet<String>| items.iter().map(String::as_str).collect::<Vec<_>>().join(",");
    (found != wanted).then(|| Change::new(Action::Change, path, effect).showing(&show(found), &show(wanted)))
}

/// A group can mount only storage that the cluster has, or gets in the same request, and not over a system folder.
fn require_storage(cluster: &ClusterKind, wanted: &Wanted<NodeSetSpec>, diff: &mut ObjectDiff<Edit>) {
    let mounts = own_mounts(wanted).unwrap_or_default();
    let found = cluster.body.storage_configs(&Host::NodeSet(diff.object.resource_id().to_owned()));
    let mut new = mounts_in(&mounts).filter(|mount| mounts_in(found).all(|old| old != *mount));
    diff.hold_if(new.find_map(|(_, path)| system_folders::refusal(path)));
    for (id, _) in mounts_in(&mounts).filter(|(id, _)| cluster.body.storage_entry(id).is_none()) {
        let waiting = Reason::WaitingForStorage.because(format!(
            "spec.{MOUNTS} names {id}, which the cluster doesn't have yet. Apply a StorageResource with that ID, or see its status."
        ));
        match cluster.storage.claimant(id) {
            Some(storage) => diff.needs.push(Need { object: storage.object.key(), otherwise: waiting }),
            None => diff.hold_if(Some(waiting)),
        }
    }
}
