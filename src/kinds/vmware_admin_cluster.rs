//! VmwareAdminCluster: created or enrolled once, patched after a trial, and only ever unenrolled. All pure.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    crd, single,
    spellings::{
        Meaning::{AnyOrder, Presence, Under},
        Meanings,
    },
};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{
    Field,
    Impact::{Always, Immutable},
    Set, covers, same_words,
};
use crate::kinds::needs::machines;
use crate::kinds::registration::Registration;
use crate::{
    api::{
        reason::{Explanation, Reason},
        status::{
            Action,
            Effect::{Harmless, RestartsNodes},
        },
        vmware_admin_cluster::{CloudCondition, VmwareAdminCluster, VmwareAdminClusterOutputs, VmwareAdminClusterSpec},
    },
    engine::model::{
        family::Kinds,
        hold::Hold,
        json::{self, items, text},
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{Change, ObjectDiff, Teardown},
        reads::Read,
        reads::Reads,
        text,
    },
    gcp::{self, Api, Mutation, Operations, Places, Relabelling, ResourceName},
    kinds::admission::{require, same_choice},
};

const API: Api = Api {
    service: "gkeonprem",
    version: "v1",
    places: Places::Regions,
    within: None,
    collection: "vmwareAdminClusters",
    id_parameter: Some("vmwareAdminClusterId"),
    // Otherwise the record of a failed create may read as absent.
    read_parameters: &[("allowMissing", "true")],
    takes_request_ids: false,
    tries_updates: true,
    operations: Operations::AlsoNested,
    labels_at: "annotations",
    relabelling: Relabelling::MayBeRefused,
    is_busy: |cluster| cluster["reconciling"] == true || work_in(text(&cluster["state"])).is_some(),
    volatile: &["etag", "updateTime", "reconciling", "state", "status", "validationCheck"],
    ordered_lists: &[],
};

const fn restarting(path: &'static str) -> Field {
    Field::at(path, Always(RestartsNodes))
}

/// Google's sources disagree on what can change, so only what all call fixed is immutable here, and
/// the trial decides the rest. What has no safe default is `kept`.
const TABLE: &[Field] = &[
    Field::at("description", Always(Harmless)).refilled(),
    Field::at("annotations", Always(Harmless)).per_key(),
    restarting("onPremVersion").compared_by(single::is_at_least).kept(),
    restarting("platformConfig.requiredPlatformVersion").compared_by(single::is_at_least).kept(),
    restarting("imageType").kept(),
    Field::at("vcenter.address", Immutable),
    restarting("vcenter.caCertData").compared_by(same_words).kept(),
    Field::at("vcenter.datacenter", Immutable),
    Field::at("vcenter.cluster", Immutable),
    Field::at("vcenter.resourcePool", Immutable),
    Field::at("vcenter.folder", Immutable),
    Field::at("vcenter.datastore", Immutable),
    Field::at("vcenter.storagePolicyName", Immutable),
    Field::at("vcenter.dataDisk", Immutable),
    Field::at("networkConfig.serviceAddressCidrBlocks", Immutable),
    Field::at("networkConfig.podAddressCidrBlocks", Immutable),
    Field::at("networkConfig.vcenterNetwork", Immutable),
    Field::at("networkConfig.dhcpIpConfig", Immutable).compared_by(covers),
    Field::at("networkConfig.hostConfig", Immutable).compared_by(covers),
    restarting("networkConfig.staticIpConfig.ipBlocks").compared_by(covers).kept(),
    restarting("networkConfig.haControlPlaneConfig.controlPlaneIpBlock").compared_by(covers).kept(),
    restarting("controlPlaneNode.cpus").kept(),
    restarting("controlPlaneNode.memory").kept(),
    restarting("controlPlaneNode.replicas").kept(),
    restarting("loadBalancer.vipConfig.controlPlaneVip").kept(),
    restarting("loadBalancer.vipConfig.addonsVip"),
    restarting("loadBalancer.f5Config.address").kept(),
    restarting("loadBalancer.f5Config.partition").kept(),
    restarting("loadBalancer.f5Config.snatPool"),
    restarting("loadBalancer.manualLbConfig.controlPlaneNodePort").kept(),
    restarting("loadBalancer.manualLbConfig.addonsNodePort").kept(),
    restarting("loadBalancer.manualLbConfig.ingressHttpNodePort").kept(),
    restarting("loadBalancer.manualLbConfig.ingressHttpsNodePort").kept(),
    restarting("loadBalancer.manualLbConfig.konnectivityServerNodePort").kept(),
    Field::at("loadBalancer.metalLbConfig", Immutable).compared_by(covers),
    restarting("addonNode.autoResizeConfig.enabled").kept(),
    restarting("antiAffinityGroups.aagConfigDisabled").kept(),
    Field::at("authorization.viewerUsers", Always(Harmless)).compared_by(covers),
    Field::at("autoRepairConfig.enabled", Always(Harmless)).kept(),
    restarting("proxy.url").hidden(),
    restarting("proxy.noProxy"),
    restarting("privateRegistryConfig.address").kept(),
    restarting("privateRegistryConfig.caCert").compared_by(same_words).kept(),
    restarting("enableAdvancedCluster").kept(),
];

/// These only say how the cluster came to be, so they are frozen but never compared.
const ORIGIN: &[Field] = &[Field::at("bootstrapClusterMembership", Immutable), Field::at("enroll", Immutable)];

const SPELLINGS: Meanings = &[
    ("bootstrapClusterMembership", Under("projects/{project}/locations/{region}/memberships")),
    ("enroll.membership", Under("projects/{project}/locations/global/memberships")),
    ("networkConfig.dhcpIpConfig", Presence),
    ("networkConfig.hostConfig.*", AnyOrder),
    ("loadBalancer.metalLbConfig", Presence),
];

/// The record of a cluster that Google has known.
const ENROLLED: &str = "ENROLLED";
const CONDITIONS_LIMIT: usize = 16;

pub const KIND: Registration =
    Registration::of::<AdminCluster>(&[("VmwareAdminCluster", definition)], export, machines::vmware_admin_cluster);

fn definition() -> Value {
    crd::<VmwareAdminCluster>(&[TABLE, ORIGIN], SPELLINGS, |root| {
        super::admission::admit_ids::<crate::api::formats::DnsLabel>(root);
        let rule = format!(
            "!has(self.spec.loadBalancer) || !has(oldSelf.spec.loadBalancer) || ({})",
            same_choice(root, &["loadBalancer.f5Config", "loadBalancer.manualLbConfig"])
        );
        require(root, "loadBalancer", &rule, "the choice of load balancer is immutable: keep it as it was");
    })
}

fn export(name: &ResourceName, cluster: &Value, _: &Reads) -> Vec<ExportedSpec> {
    let outputs = ["endpoint", "fleet", "localName", "preparedSecrets", "platformConfig", "bootstrapClusterMembership"];
    vec![ExportedSpec {
        record: Some(ENROLLED.to_owned()),
        ..single::draft("VmwareAdminCluster", name, cluster, &[], &outputs)
    }]
}

struct AdminCluster {
    input: KindInput,
    spec: Result<VmwareAdminClusterSpec, Explanation>,
    /// The spec in the form of Google's cluster, with `enroll` beside that.
    wanted: Value,
}

impl Kind for AdminCluster {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        deletion_note: "Deleting only unenrolls the cluster: its machines keep running until someone removes them on site.",
        ..KindInfo::new(Kinds::only::<VmwareAdminCluster>, &[&API], || crate::kinds::fields::hidden(&[TABLE]))
    };

    fn new(input: KindInput) -> Self {
        let spec = input.owner.read::<VmwareAdminClusterSpec>();
        let mut wanted = spec.as_ref().map(|spec| json::from(&spec.cluster)).unwrap_or_default();
        json::set(&mut wanted, "enroll", json::from(&spec.as_ref().ok().map(|spec| &spec.enroll)));
        single::complete(&mut wanted, &input.name, SPELLINGS);
        Self { input, spec, wanted }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        Ok(self.input.reads_for_record().into_iter().collect())
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), None, self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)).translated(|usual| self.translate(usual)))
    }
}

impl AdminCluster {
    fn diff(&self) -> ObjectDiff<Set> {
        let mut diff = single::diff(&self.input);
        let outputs = self.outputs();
        diff.report(&outputs);
        let exists_or_did = self.input.cloud.is_some() || self.input.has_existed();
        diff.record = exists_or_did.then(|| ENROLLED.to_owned());
        if let Err(invalid) = &self.spec {
            return diff.held_by(invalid.clone());
        }
        // The required version is never sent back, so the one in effect stands for it.
        let found = self.input.cloud.as_deref().cloned().map(|mut cluster| {
            json::set(&mut cluster, "platformConfig.requiredPlatformVersion", json!(outputs.platform_version));
            cluster
        });
        single::compare(&mut diff, TABLE, &self.wanted, found.as_ref());
        let Some(cluster) = &self.input.cloud else {
            if exists_or_did {
                diff.when_done = Some(Reason::Gone.because(
                    "Google no longer has the cluster's record, though its machines may be running. The operator \
                     never creates the cluster again. Delete this object, and apply one that has spec.enroll.",
                ));
            } else {
                diff.changes.push(single::creation(
                    &self.input,
                    if self.wanted["enroll"].is_null() { "cluster" } else { "enrollment" },
                ));
            }
            return diff;
        };

        let state = self.state();
        diff.on_refusal = Some(
            "Google can't change every setting of a running admin cluster. Undo the edit, or make the change with \
             gkectl first",
        );
        diff.hold_if(work_in(state).map(|reason| single::under_way(reason, state)));
        if ["ERROR", "DEGRADED"].contains(&state) {
            let causes =
                single::output(&cluster["status"]["errorMessage"]).into_iter().chain(outputs.preflight_failures);
            let causes = Some(text::list(causes)).filter(|causes| !causes.is_empty());
            diff.when_done = Some(Reason::Unusable.because(format!(
                "Google reports the state {state}: {}. Mend that on site.",
                causes.as_deref().unwrap_or("see status.cloudConditions").trim_end_matches('.')
            )));
            if self.input.trust.is_left_over() && diff.changes.is_empty() {
                diff.changes.push(Change::new(Action::Resend, "spec", Harmless));
            }
        }
        diff
    }

    fn teardown(&self) -> Teardown<Set> {
        single::teardown(&self.input, "enrollment", Harmless, self.state() == "STOPPING")
    }

    fn write(&self, edits: &[&Set]) -> Write {
        let Some(cluster) = self.input.cloud.as_deref() else {
            return single::whole(self.wanted.clone());
        };
        let mut write = single::edited(cluster.clone(), edits);
        if self.input.trust.is_left_over() && write.mask.is_empty() {
            // Any patch has Google take up a failed create again, and this one changes nothing.
            write.mask.insert(API.labels_at.to_owned());
        }
        write
    }

    fn translate(&self, usual: Mutation) -> Mutation {
        match usual {
            Mutation::Create { body } if !body["enroll"].is_null() => Mutation::CreateBy {
                verb: "enroll",
                body: json!({"membership": body["enroll"]["membership"], "vmwareAdminClusterId": self.input.name.id}),
            },
            Mutation::Delete => {
                let etag = self.input.cloud.as_deref().and_then(|cluster| cluster["etag"].as_str());
                Mutation::DeleteBy { verb: "unenroll", etag: etag.map(str::to_owned) }
            }
            other => other,
        }
    }

    /// Empty if there is no cluster.
    fn state(&self) -> &str {
        self.input.cloud.as_deref().map_or("", |cluster| text(&cluster["state"]))
    }

    fn outputs(&self) -> VmwareAdminClusterOutputs {
        let cluster = self.input.cloud.as_deref().unwrap_or_default();
        let output = |path| single::output(json::get(cluster, path));
        // A request that fails its checks may leave no record to read them from.
        let refused = self
            .input
            .trust
            .failures
            .iter()
            .map(|failure| failure.failed_checks.clone())
            .find(|checks| !checks.is_empty());
        let conditions = items(&cluster["status"]["conditions"]).iter().take(CONDITIONS_LIMIT).map(|condition| {
            let field = |name| single::output(&condition[name]).unwrap_or_default();
            CloudCondition {
                r#type: field("type"),
                state: field("state"),
                reason: field("reason"),
                message: field("message"),
            }
        });
        let mut cloud_conditions: Vec<_> = conditions.collect();
        cloud_conditions.sort_by(|a, b| a.r#type.cmp(&b.r#type));
        VmwareAdminClusterOutputs {
            uid: output("uid"),
            state: output("state"),
            version: output("onPremVersion"),
            platform_version: output("platformConfig.platformVersion"),
            endpoint: output("endpoint"),
            fleet_membership: output("fleet.membership"),
            local_name: output("localName"),
            cloud_conditions,
            preflight_failures: refused.unwrap_or_else(|| gcp::failed_checks(&cluster["validationCheck"])),
        }
    }
}

/// What Google is doing to a cluster in this state, if anything.
fn work_in(state: &str) -> Option<Reason> {
    match state {
        "PROVISIONING" => Some(Reason::Creating),
        "RECONCILING" => Some(Reason::Updating),
        "STOPPING" => Some(Reason::Deleting),
        _ => None,
    }
}
