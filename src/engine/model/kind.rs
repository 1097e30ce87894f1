//! The contract between the engine and a kind: data and pure functions.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use serde_json::Value;

use crate::{
    api::{annotation::CREATED, object_key::ObjectKey, reason::Explanation, request::Verb, status::Tenure},
    engine::model::{
        cordon::{Cleared, Cordoning, Uncordon},
        family::Kinds,
        hold::Hold,
        object::Object,
        order::{Order, Request},
        outlook::Outlook,
        proposal::{Impact, Proposal, Workload},
        reads::{Read, Reads, Summary},
        trust::Trust,
    },
    gcp::{self, Api, ResourceName},
};

/// What a kind makes of one family and one read of its resource. A pass may call each function several times. It also calls
/// `request` before stage 5, to learn what an update would risk.
pub trait Kind: Sized {
    /// One alteration of a request body.
    type Edit;

    const INFO: KindInfo;

    fn new(input: KindInput) -> Self;

    /// What else has to be read. The kind is asked again, with the answers, until it names nothing new. An error means that a
    /// read has failed without which it can make no plan.
    fn reads(&self) -> Result<BTreeSet<Read>, gcp::Error> {
        Ok(BTreeSet::new())
    }

    /// What each object needs changed, and what deleting the resource would do.
    fn propose(&self) -> Proposal<Self::Edit>;

    /// What is running where some changes would hit.
    fn workload(&self, _impact: &Impact) -> Workload {
        Workload::default()
    }

    /// Of these objects, which are each free to change, the ones that have to wait for a rule about them all, such as a limit.
    fn hold_together(&self, _free: &BTreeSet<ObjectKey>) -> BTreeMap<ObjectKey, Explanation> {
        BTreeMap::new()
    }

    /// What keeps new work off the nodes that these plans need, and off no others.
    fn cordon(&self, _cleared: &Cleared) -> Cordoning {
        Cordoning::default()
    }

    /// The request that makes these changes, or why none can.
    fn request(&self, order: &Order<Self::Edit>) -> Result<Request, Hold>;

    /// The resource now, and once these edits are made.
    fn outlook(&self, _edits: &[&Self::Edit]) -> Outlook {
        Outlook::default()
    }
}

/// What is true of every object of a kind.
pub struct KindInfo {
    pub kinds: fn() -> Kinds,
    /// The APIs that serve it, the usual one first.
    pub apis: &'static [&'static Api],
    /// The place in `apis` of the one that serves an owner with this spec.
    pub choose_api: fn(&Value) -> usize,
    /// The APIs that a change may go to instead, as its `target`.
    pub other_apis: &'static [&'static Api],
    /// Whether members of other families may name its objects.
    pub is_referred_to: bool,
    /// The fields of a spec that must never be shown. A resource's fields of the same names are never shown either.
    pub hidden_fields: fn() -> Vec<&'static str>,
    /// Where else a spec may hold secrets than in those. `*` is any key or item.
    pub secrets: &'static [&'static str],
    /// What people must be told when the resource is deleted.
    pub deletion_note: &'static str,
    /// Which of an update's calls carries a path. They go out in order, one a pass.
    pub call_for: fn(&str) -> usize,
    /// Set if its nodes can be listed, and tell of their jobs.
    pub nodes: Option<NodesInfo>,
}

/// What the engine needs of a kind that watches the jobs on its nodes.
pub struct NodesInfo {
    /// Starts the answer to a `Read::Summary`.
    pub summary: fn() -> Box<dyn Summary>,
    /// The outputs that are stored even while an operation runs.
    pub live_outputs: &'static [&'static str],
    /// The outputs that come from listing the nodes. They stand for a while when that fails.
    pub counts: &'static [&'static str],
    pub uncordon: Uncordon,
}

impl KindInfo {
    pub const fn new(
        kinds: fn() -> Kinds,
        apis: &'static [&'static Api],
        hidden_fields: fn() -> Vec<&'static str>,
    ) -> Self {
        Self {
            kinds,
            apis,
            choose_api: |_| 0,
            other_apis: &[],
            is_referred_to: false,
            hidden_fields,
            secrets: &[],
            deletion_note: "",
            call_for: |_| 0,
            nodes: None,
        }
    }
}

/// Everything that a kind may base a plan on.
pub struct KindInput {
    pub name: ResourceName,
    pub owner: Arc<Object>,
    /// Without those that are being orphaned or have been released.
    pub members: Vec<Arc<Object>>,
    /// The resource as just read.
    pub cloud: Option<Arc<Value>>,
    pub reads: Reads,
    pub trust: Trust,
    pub now: Timestamp,
    /// How long nodes that were seen busy must stay idle before they count as idle.
    pub idle_period: Duration,
}

impl KindInput {
    /// What `ObjectDiff::record` last was, for the owner or for the object that it is a rename of. An annotation that was
    /// copied from another resource's object doesn't count.
    pub fn record(&self) -> Option<&str> {
        let is_deleting_it =
            |other: &Object| other.status.requests.attempt.iter().any(|attempt| attempt.verb == Verb::Delete);
        let namesakes = self.reads.objects(&Read::Namesakes).unwrap_or_default();
        let mut objects = [&self.owner].into_iter().chain(namesakes.iter().filter(|other| !is_deleting_it(other)));
        objects.find_map(|object| object.annotation(CREATED)?.strip_prefix(&self.name.to_string())?.strip_prefix(' '))
    }

    /// What has to be read before something is created that must never be created twice.
    pub fn reads_for_record(&self) -> Option<Read> {
        (self.cloud.is_none() && !self.has_existed()).then_some(Read::Namesakes)
    }

    /// Whether the owner has ever had the resource, going by its status or its record.
    pub fn has_existed(&self) -> bool {
        self.record().is_some() || self.owner.status.common.tenure.is_some_and(|tenure| tenure != Tenure::Creating)
    }
}
