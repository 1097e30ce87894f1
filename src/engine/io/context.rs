//! What the parts of a pass share.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Mutex, MutexGuard, PoisonError},
};

use prometheus_client::metrics::{counter::Counter, family};
use tokio::{sync::OnceCell, time::Instant};

use crate::{
    engine::{
        io::{
            baseline::Baseline,
            identity::Identities,
            kubernetes::{KubeError, Kubernetes},
            slots::RecheckSlots,
        },
        model::family::Family,
        plan::{
            any_kind::AnyKind,
            memory,
            next_pass::{Clock, Pace},
            ownership::Installation,
            snapshot::Subject,
        },
    },
    env, gcp,
};

pub struct Engine {
    pub kubernetes: Kubernetes,
    pub identities: Identities,
    /// Without the ID of the Kubernetes cluster, which is read when it is first needed.
    pub installation: Installation,
    pub home: OnceCell<String>,
    pub pace: Pace,
    pub recheck_slots: RecheckSlots,
    /// The times that something was found changed or gone in the cloud, by kind.
    pub drift: family::Family<[(&'static str, String); 1], Counter>,
    /// By the UID of each owner that has an operation running. Losing one costs only a read.
    pub last_plans: Mutex<HashMap<String, LastPlan>>,
}

/// When a family was last planned for, and a digest of its specs and annotations then.
pub struct LastPlan {
    pub time: Instant,
    pub edits: String,
}

impl Engine {
    pub fn clock(&self) -> Clock {
        Clock { now: env::now(), pace: self.pace }
    }

    pub fn last_plans(&self) -> MutexGuard<'_, HashMap<String, LastPlan>> {
        self.last_plans.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Pass<'a> {
    pub engine: &'a Engine,
    pub kind: &'a AnyKind,
    /// The objects as they are stored. Each write is guarded by the version here, and brings it up to date.
    pub stored: &'a mut Family,
    /// The UIDs of the members that a write has failed for. The pass makes no other for them.
    pub failed: BTreeSet<String>,
    /// The UIDs of the objects that are being orphaned, whether or not their release has worked.
    pub orphans: BTreeSet<String>,
    /// To be kept if the pass ends well with an operation running.
    pub last_plan: Option<LastPlan>,
    /// Set if the pass has read the cloud, and has nothing to send.
    pub baseline: Option<Baseline>,
}

impl Pass<'_> {
    /// The objects to plan for, with what they remember.
    pub fn family(&self) -> Family {
        let mut family = self.stored.remaining();
        family.owner.take_if(|owner| self.orphans.contains(owner.uid()));
        family.members.retain(|member| !self.orphans.contains(member.uid()));
        memory::read_notes(&mut family);
        family
    }
}

/// The resource that an owner stands for, and the client that may reach it.
pub struct Access {
    pub subject: Subject,
    pub cloud: gcp::Client,
    /// The revisions of the ProviderConfigs that the client follows from.
    pub configs: Option<BTreeSet<String>>,
}

/// Why a pass can't go on.
pub enum Trouble {
    Kubernetes(KubeError),
    Cloud(gcp::Error),
}

impl From<KubeError> for Trouble {
    fn from(error: KubeError) -> Self {
        Self::Kubernetes(error)
    }
}

impl From<gcp::Error> for Trouble {
    fn from(error: gcp::Error) -> Self {
        Self::Cloud(error)
    }
}
