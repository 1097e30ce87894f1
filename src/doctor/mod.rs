//! Whether a project can hold some manifests. It only reads, but for the short-lived key with which it logs in to a cluster.
//!
//! `needs` lists what each object takes for granted. Each need is then checked once, side by side
//! with the others, by the module for its subject.

mod access;
mod finding;
mod firewall;
mod machines;
mod network;
mod reader;
mod slurm;
mod storage;

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, stream};

use self::finding::Gcloud;
use crate::kinds::needs;
use crate::kinds::needs::{Need, Weight};
use crate::kinds::registration::Registration;
use crate::{
    api::reason::Reason,
    engine::{io::catalog::Catalog, model::family::Family},
    gcp::{self, Detail},
};

pub use self::{
    finding::{CheckResult, Finding},
    reader::Reader,
};

/// How many checks run at once.
const CONCURRENCY: usize = 32;

/// The findings, the gravest first. `account` is the service account that `cloud` acts as, if it is known to be one.
/// An error means that Google gave no answer at all.
pub async fn examine(
    cloud: &gcp::Client,
    account: Option<String>,
    families: &[(&Registration, Family)],
) -> Result<Vec<Finding>, gcp::Error> {
    let mut all: Vec<_> = families.iter().flat_map(|(kind, family)| needs::of(family, kind.needs)).collect();
    needs::share_reservations(&mut all);
    let mut needs = BTreeMap::<_, (Weight, BTreeSet<_>)>::new();
    for (object, need, weight) in all {
        let (greatest, objects) = needs.entry(need).or_insert((weight, BTreeSet::new()));
        *greatest = weight.max(*greatest);
        objects.insert(object);
    }
    let reader = Reader::new(cloud, account);
    let check_all = || {
        let checks = stream::iter(&needs).map(async |(need, (weight, objects))| {
            let findings = check(&reader, need).await.into_iter();
            findings.map(|finding| Finding { objects: objects.clone(), ..finding.weighed(*weight) }).collect::<Vec<_>>()
        });
        checks.buffered(CONCURRENCY).concat()
    };
    // The first round makes the reads. The second makes none, and each of its checks can draw on them all.
    check_all().await;
    let mut findings = Vec::<Finding>::new();
    for finding in check_all().await {
        match findings.iter_mut().find(|other| other.is_same_as(&finding)) {
            Some(other) => other.objects.extend(finding.objects),
            None => findings.push(finding),
        }
    }
    if let Some(error) = reader.silence() {
        return Err(error);
    }
    if let Some(error) = reader.credentials_fault() {
        let owners = families.iter().filter_map(|(_, family)| family.owner.as_ref());
        let project = owners.clone().find_map(|owner| owner.spec["project"].as_str()).unwrap_or_default();
        let finding = Finding::about("credentials", "Application Default Credentials")
            .fails(format!("{error}. {}.", error.advice().split(". hypercompute").next().unwrap_or_default()));
        let finding = match error.detail {
            Some(Detail::NoQuotaProject) => {
                finding.run(Gcloud::new("auth application-default set-quota-project").word(project))
            }
            Some(_) => finding,
            None => finding.run(Gcloud::new("auth application-default login")),
        };
        findings.retain(|other| !other.cause.contains(&error.message));
        findings.push(Finding { objects: owners.map(|owner| owner.key().to_string()).collect(), ..finding });
    }
    let owners = Catalog::of(families.iter().filter_map(|(_, family)| family.owner.as_ref()));
    findings.extend(families.iter().flat_map(|(any_kind, family)| in_the_specs(any_kind, family, &owners)));
    findings.sort_by_key(|finding| finding.outcome);
    Ok(findings)
}

/// What is wrong with the machine types and reservations that a family names, and didn't name `before`.
pub async fn new_machines(
    reader: &Reader<'_>,
    kind: &Registration,
    before: Option<&Family>,
    family: &Family,
) -> Vec<Finding> {
    let named = |family: &Family| {
        let each = needs::of(family, kind.needs).into_iter().filter_map(|(object, need, _)| match need {
            // Whether the nodes fit is for the planner to say.
            Need::Reservation { reservation, within, .. } => {
                Some((object, Need::Reservation { reservation, within, nodes: 0 }))
            }
            Need::MachineType { .. } | Need::TpuType(_) => Some((object, need)),
            _ => None,
        });
        each.collect::<BTreeSet<_>>()
    };
    let mut findings = Vec::new();
    for (object, need) in named(family).difference(&before.map(named).unwrap_or_default()) {
        let faults = check(reader, need).await.into_iter().filter(|finding| finding.outcome != CheckResult::Passed);
        findings.extend(faults.map(|mut finding| {
            finding.cause.extend(finding.commands.iter().map(|command| format!(" Run: {command}")));
            Finding { objects: [object.clone()].into(), ..finding }
        }));
    }
    findings
}

async fn check(reader: &Reader<'_>, need: &Need) -> Vec<Finding> {
    match need {
        Need::Api { project, service } => vec![access::api(reader, project, service).await],
        Need::Permissions { project, permissions, grant } => {
            vec![access::permissions(reader, project, permissions, *grant).await]
        }
        Need::ActAs(account) => vec![access::act_as(reader, account).await],
        Need::VmRole { account, role } => vec![access::vm_role(reader, account, role).await],
        Need::Network(network) => vec![network::exists(reader, network).await],
        Need::Subnet { subnet, network } => vec![network::subnet(reader, subnet, network.as_ref()).await],
        Need::PrivateGoogleAccess(subnet) => network::private_google_access(reader, subnet).await,
        Need::FreeRanges(subnet) => network::free_ranges(reader, subnet).await,
        Need::Firewall { network, subnet, tags } => firewall::check(reader, network, subnet, tags).await,
        Need::PrivateServicesAccess(network) => network::private_services_access(reader, network).await,
        Need::SharedVpc { project, subnet, agent } => vec![network::shared_vpc(reader, project, subnet, *agent).await],
        Need::MachineType { project, locations, name } => {
            vec![machines::machine_type(reader, project, locations, name).await]
        }
        Need::TpuType(tpu) => vec![machines::tpu_type(reader, tpu).await],
        Need::Reservation { reservation, within, nodes } => {
            vec![machines::reservation(reader, reservation, within, *nodes).await]
        }
        Need::GkeCluster(cluster) => vec![machines::gke_cluster(reader, cluster).await],
        Need::Instance { product, instance, network } => {
            vec![storage::instance(reader, *product, instance, network).await]
        }
        Need::Slurm { cluster, asks_for_os_login } => slurm::check(reader, cluster, *asks_for_os_login).await,
        Need::AlphaVersion { project, location, fields } => {
            vec![access::alpha_version(reader, project, location, fields).await]
        }
        Need::Bucket(name) => vec![storage::bucket(reader, name).await],
        Need::Backup(backup) => vec![storage::backup(reader, backup).await],
        Need::Disk(disk) => vec![storage::disk(reader, disk).await],
        Need::Unknowable { check, resource, why } => vec![Finding::about(check, resource).not_checked(*why)],
    }
}

/// What the planner finds wrong with a family before it has read anything.
fn in_the_specs(any_kind: &Registration, family: &Family, others: &Catalog) -> Vec<Finding> {
    let on = |object: String| Finding { objects: [object].into(), ..Finding::about("spec", "its spec") };
    if family.owner.is_none() {
        let cause =
            format!("{}/{} is not in the input. Add its file with another -f.", family.kinds.owner.kind, family.name);
        return family.members.iter().map(|member| on(member.key().to_string()).fails(&cause)).collect();
    }
    let findings = crate::manifests::preview::creation(any_kind, family, others).into_iter().flat_map(|preview| {
        let finding = on(preview.object.key().to_string());
        let hold = preview.hold.and_then(|hold| match hold.reason {
            Reason::InvalidSpec => Some(finding.clone().fails(hold.message)),
            Reason::WaitingForHome | Reason::WaitingForStorage => Some(finding.clone().warns(hold.message)),
            _ => None,
        });
        hold.into_iter().chain(preview.warnings.into_iter().map(move |warning| finding.clone().warns(warning)))
    });
    findings.collect()
}
