//! Lustre: an instance that grows, and that Google has no way to back up or protect.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{Comparison, INSTANCES, Parts, rules, same_setting, sizes};
use crate::kinds::export::ExportedSpec;
use crate::kinds::fields::{
    Field,
    Impact::{Always, Immutable},
    Set, same_count,
};
use crate::kinds::registration::Registration;
use crate::{
    api::{
        lasting::{
            LastingOutputs,
            lustre::{Lustre, LustreSpec},
        },
        reason::Explanation,
        status::Effect::{Harmless, KillsJobs},
    },
    engine::model::{
        family::Kinds,
        hold::Hold,
        json,
        kind::{Kind, KindInfo, KindInput},
        order::Write,
        order::{Order, Request},
        proposal::Proposal,
        proposal::{ObjectDiff, Teardown},
        reads::Read,
        reads::Reads,
    },
    gcp::{self, Api, Mutation, Places, ResourceName},
    kinds::{
        names::{self, same_key},
        single,
        spellings::Meaning,
    },
};

pub const API: Api = Api {
    service: "lustre",
    places: Places::Zones,
    takes_request_ids: true,
    volatile: &["state", "stateReason", "updateTime", "upcomingMaintenanceSchedule", "availableVersion"],
    ..INSTANCES
};

#[rustfmt::skip]
const TABLE: &[Field] = &[
    Field::at("filesystem", Immutable),
    Field::at("network", Immutable).meaning(&[Meaning::Under(names::NETWORKS)]),
    Field::at("perUnitStorageThroughput", Immutable).compared_by(same_count),
    Field::at("dynamicTierOptions", Immutable).compared_by(|wanted, found| wanted["mode"] == found["mode"].as_str().unwrap_or("DISABLED")),
    Field::at("kmsKey", Immutable).compared_by(same_key),
    Field::at("placementPolicy", Always(KillsJobs)).meaning(&[Meaning::Under("projects/{project}/locations/{region}/resourcePolicies")]),
    Field::at("gkeSupportEnabled", Always(KillsJobs)),
    Field::at("capacityGib", Always(Harmless)).compared_by(same_count).kept(),
    Field::at("description", Always(Harmless)),
    Field::at("labels", Always(Harmless)).per_key(),
    Field::at("accessRulesOptions", Always(KillsJobs)).compared_by(same_setting).refilled(),
    Field::at("maintenancePolicy", Always(Harmless)).compared_by(same_setting),
    Field::at("targetVersion", Always(KillsJobs)).compared_by(single::is_at_least).kept(),
];

const PARTS: Parts = &[&["mirrors"], &["directoryPolicies"]];

static SPELLINGS: LazyLock<Vec<(&str, Meaning)>> = LazyLock::new(|| {
    crate::kinds::fields::meanings(TABLE, &[("dynamicTierOptions.mode", Meaning::Default("'DISABLED'"))])
});

pub const KIND: Registration = Registration::of::<Instance>(&[("Lustre", definition)], export, super::needs::lustre);

fn definition() -> Value {
    super::definition::<Lustre>(TABLE, &SPELLINGS, |_| {})
}

/// `IP@tcp:/FILESYSTEM`
pub fn address(instance: &Value) -> Option<String> {
    single::output(&instance["mountPoint"])
}

/// The request that gives an instance another size, and changes nothing else.
pub fn resizing(size: u64) -> Mutation {
    Mutation::Update { body: json!({"capacityGib": size.to_string()}), mask: ["capacityGib".to_owned()].into() }
}

fn export(name: &ResourceName, instance: &Value, _: &Reads) -> Vec<ExportedSpec> {
    vec![super::draft("Lustre", name, instance, &SPELLINGS, &["mountPoint", "effectiveVersion", "targetVersion"])]
}

struct Instance {
    input: KindInput,
    wanted: Result<Value, Explanation>,
}

impl Kind for Instance {
    type Edit = Set;

    const INFO: KindInfo = KindInfo {
        is_referred_to: true,
        ..KindInfo::new(Kinds::only::<Lustre>, &[&API], || crate::kinds::fields::hidden(&[TABLE]))
    };

    fn new(input: KindInput) -> Self {
        let wanted = input.owner.read::<LustreSpec>().map(|spec| {
            let mut wanted = json::from(&spec.instance);
            single::complete(&mut wanted, &input.name, &SPELLINGS);
            let offered = input.cloud.as_ref().and_then(|instance| single::output(&instance["availableVersion"]));
            if let Some(offered) = offered.filter(|_| wanted["targetVersion"] == "latest") {
                wanted["targetVersion"] = offered.into();
            }
            wanted
        });
        Self { input, wanted }
    }

    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        Ok(super::reads(&self.input, PARTS))
    }

    fn propose(&self) -> Proposal<Set> {
        Proposal::only(self.diff(), None, self.teardown())
    }

    fn request(&self, order: &Order<Set>) -> Result<Request, Hold> {
        Ok(order.request(|edits| self.write(edits)))
    }
}

impl Instance {
    fn diff(&self) -> ObjectDiff<Set> {
        // The version that counts is the one that runs.
        let found = self.input.cloud.as_deref().cloned().map(|mut found| {
            found["targetVersion"] = found["effectiveVersion"].clone();
            found
        });
        let (found, size_of) = (found.as_ref(), |instance: &Value| json::count(&instance["capacityGib"]));
        let bad_size =
            self.wanted.as_ref().ok().and_then(|wanted| sizes::of_lustre(wanted, found.map(size_of), size_of(wanted)));
        let address = found.and_then(address);
        let outputs = LastingOutputs {
            mount_command: address.as_ref().map(|address| format!("mount -t lustre {address}")),
            address,
            capacity_gb: found.map(size_of),
            ..LastingOutputs::default()
        };
        super::diff(
            &self.input,
            Comparison {
                what: "instance",
                table: TABLE,
                rules: rules::LUSTRE,
                wanted: &self.wanted,
                found,
                bad_size,
                outputs,
            },
        )
    }

    fn teardown(&self) -> Teardown<Set> {
        super::teardown(&self.input, "instance", PARTS)
    }

    fn write(&self, edits: &[&Set]) -> Write {
        match self.input.cloud.as_deref().cloned() {
            Some(instance) => super::edited(instance, edits),
            None => single::whole(self.wanted.clone().unwrap_or_default()),
        }
    }
}
