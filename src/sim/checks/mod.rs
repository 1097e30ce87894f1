//! The invariants. They see only the calls, the stored JSON and the emulator, and use nothing of the
//! operator's. `requests` judges what goes to Google, with `waits` for when it may go and `room` for how far it may grow.
//! `consent` has the rule of the default `approval`, and `lasting` has the rules for storage with an API of its own.
//! `slurm` judges what goes to a login node, and `writes` judges what goes to Kubernetes.

mod change;
mod consent;
mod lasting;
mod queue;
mod requests;
mod room;
mod slurm;
mod waits;
mod writes;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fmt,
    sync::Arc,
};

use serde_json::Value;

pub use self::{change::Request, writes::states_in};
use super::{
    call::{Call, Reply, SECOND, Time, at, items, now},
    catalogue::{CLUSTER, Kind, NODE_SET, Stored},
    cloud::{Cloud, Progress},
};

/// How old the consent to a request that does harm may be.
const FRESH: Time = 5 * SECOND;
/// The same for any other request, which may follow a read of the cloud that takes its whole timeout.
const RECENT: Time = 70 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Invariant {
    Data,
    Jobs,
    Approval,
    Consent,
    Window,
    Room,
    Budget,
    Cordon,
    Ownership,
    Once,
    NoLeak,
    Status,
    Pace,
    Current,
    Isolated,
    Converges,
    Quiet,
    Deletes,
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub invariant: Invariant,
    pub what: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is violated: {}", self.invariant, self.what)
    }
}

pub type Checked<T = ()> = Result<T, Violation>;

impl Invariant {
    pub fn needs(self, holds: bool, what: impl FnOnce() -> String) -> Checked {
        if holds { Ok(()) } else { Err(Violation { invariant: self, what: what() }) }
    }
}

/// All the objects at one moment.
pub type Objects = Vec<Arc<Value>>;
/// A resource or an entry of one, by kind and ID.
type Entry = (&'static str, String);

/// What has happened to one resource.
#[derive(Default)]
struct Past {
    /// The time that the operator's last read of it describes.
    read: Time,
    /// When a stranger, or a request of ours that came late, last changed it.
    disturbed: Time,
    unmarked: Time,
    /// Whether an object has been let go that alone knew of a request which may have failed.
    is_forgotten: bool,
    /// Whether the operator has read it as ready for use since it last created it.
    was_usable: bool,
    /// Whether a stranger, or a request of ours that came late, has ever deleted it.
    has_vanished: bool,
    their_operation: Option<String>,
    our_operation: Option<(String, Request)>,
    requests: VecDeque<Time>,
}

/// What the checks remember.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Checker {
    /// Whether a failed update leaves nothing behind.
    rolls_back: bool,
    /// If not, every update is sent twice, as only a second one confirms the first.
    keeps_operations: bool,
    /// Whether a shrink takes the nodes that the operator expects it to.
    removes_the_highest: bool,
    /// The latest states of the objects, each with when it began.
    history: VecDeque<(Time, Objects)>,
    pasts: BTreeMap<&'static str, Past>,
    /// When the listing of nodes that is under way began, and when the last whole one began and ended.
    listing: (Time, (Time, Time)),
    /// By set and node: when its job started.
    pub jobs: BTreeMap<(String, u32), Time>,
    /// By set and node: when a listing that the operator has acted on last showed it busy.
    seen_busy: BTreeMap<(String, u32), Time>,
    bodies: BTreeMap<String, String>,
    /// The values that specs have given each field, and the fields that have become ours by being written or agreed with.
    asked_for: BTreeSet<(Entry, &'static str, String)>,
    ours: BTreeSet<(Entry, &'static str)>,
    /// How often one spec has had a field set.
    repairs: BTreeMap<(String, &'static str), u32>,
    /// The storage whose object gave it up on being deleted.
    given_up: BTreeSet<String>,
    /// The UID of the object that each was made for.
    made_for: BTreeMap<Entry, String>,
    // The rest are by UID.
    seen: BTreeSet<String>,
    /// Those that found what they name already there, and have not been Ready since.
    newcomers: BTreeSet<String>,
    lost_data: BTreeSet<String>,
    released: BTreeSet<String>,
    /// The largest size that each has asked for since it was last Ready.
    most_asked: BTreeMap<String, u32>,
    /// The request that ran each BatchJob.
    runs: BTreeMap<String, String>,
    /// With a plan's id: those that have let a request go, and those whose plan is done.
    used: BTreeSet<(String, String)>,
    spent: BTreeSet<(String, String)>,
    /// With the start of a wait for jobs: when the operator first told of that wait.
    waits: BTreeMap<(String, String), Time>,
    pub slurm: slurm::Past,
    pub has_lacked_capacity: bool,
    pub has_dropped_mark: bool,
}

impl Checker {
    pub fn new(settings: &Value) -> Self {
        let rolls_back = settings["failedUpdate"].as_str().is_none_or(|how| how == "rolledBack");
        Self {
            rolls_back,
            removes_the_highest: settings["scaleDown"] == "highest",
            keeps_operations: settings["keepOperations"] != false,
            history: [(0, Vec::new())].into(),
            ..Self::default()
        }
    }

    fn objects(&self) -> &Objects {
        &self.history.back().unwrap().1
    }

    /// Whether something was true of the objects at any moment in the last `span`.
    fn within(&self, span: Time, holds: impl Fn(&Objects) -> bool) -> bool {
        let first = self.history.iter().rposition(|(since, _)| *since < now() - span).unwrap_or(0);
        self.history.range(first..).any(|(_, objects)| holds(objects))
    }

    fn past(&mut self, kind: &Kind) -> &mut Past {
        self.pasts.entry(kind.url).or_default()
    }

    /// Whether anyone else may have changed the resource since then, or reads mislead in a way that no object can know of.
    pub fn is_disturbed(&self, kind: &Kind, since: Time, cloud: &Cloud) -> bool {
        let content = |resource: Value| {
            let entries = kind.family().flat_map(|kind| {
                kind.entries(&resource)
                    .into_keys()
                    .map(|id| (id.to_owned(), kind.found(id, &resource)))
                    .collect::<Vec<_>>()
            });
            entries.collect::<Vec<_>>()
        };
        self.pasts.get(kind.url).is_some_and(|past| {
            past.disturbed >= since
                || past.is_forgotten && content(cloud.real(kind)) != content(cloud.shown(kind))
                || past.their_operation.as_ref().is_some_and(|url| match cloud.progress(url) {
                    Progress::Running => true,
                    Progress::Ended { at } => at.is_none_or(|at| at >= since),
                })
        })
    }

    pub fn has_forgotten(&self, kind: &Kind) -> bool {
        self.pasts.get(kind.url).is_some_and(|past| past.is_forgotten)
    }

    pub fn objects_changed(&mut self, objects: Objects, cloud: &Cloud) -> Checked {
        let before = self.objects().clone();
        let is_new = |object: &&Arc<Value>| {
            object["kind"] != "ProviderConfig" && !before.iter().any(|old| Arc::ptr_eq(old, object))
        };
        for object in objects.iter().filter(is_new) {
            let (kind, uid) = (object.kind(), object.meta("uid").to_owned());
            let entry = (kind.name, object.id().to_owned());
            let spec = &object["spec"];
            let sizes = items(&spec["schedules"])
                .iter()
                .chain([spec])
                .map(|part| ("size", part["replicas"].as_u64().unwrap_or(0).to_string()));
            let asked_for = object.wanted_at(now()).into_iter().chain(sizes.filter(|_| kind == NODE_SET));
            self.asked_for.extend(asked_for.map(|(field, value)| (entry.clone(), field, value)));
            // Google leaves false out, so a spec that says false has agreed with it from the start.
            let declined = kind.fields.iter().filter(|field| *at(spec, field.in_spec) == false);
            self.ours.extend(declined.map(|field| (entry.clone(), field.name)));
            self.note_size(object);
            if self.seen.insert(uid.clone()) && kind.found(object.id(), &cloud.shown(kind)).is_some() {
                self.made_for.remove(&entry);
                self.newcomers.insert(uid);
            }
        }
        self.history.push_back((now(), objects));
        while self.history.get(1).is_some_and(|(since, _)| *since < now() - 4 * RECENT) {
            self.history.pop_front();
        }
        let is_gone = |old: &&Arc<Value>| self.objects().iter().all(|new| new.meta("uid") != old.meta("uid"));
        let gone: Vec<_> = before.iter().filter(is_gone).collect();
        gone.into_iter().try_for_each(|object| self.was_released(object, cloud))
    }

    /// A reply has reached the operator. Its call `left` then, and it describes the time `as_of`.
    pub fn was_told(&mut self, call: &Call, reply: &Reply, left: Time, as_of: Time) {
        let kind = Kind::called(&call.path);
        if call.is_read() && call.path == kind.url && (reply.is_ok() || reply.code == 404) {
            self.past(kind).read = as_of;
            self.past(kind).was_usable |= reply.body["state"] == "READY";
            self.was_read(kind, &reply.body);
        }
        if reply.body["out"].as_str().is_some_and(|out| out.ends_with("::end\n")) {
            self.slurm.looked = left;
        }
        if call.path.ends_with("/train/nodes") && reply.is_ok() {
            self.listing.0 = if call.parameter("pageToken").is_empty() { left } else { self.listing.0 };
            self.listing.1 =
                if reply.body["nextPageToken"].is_null() { (self.listing.0, now()) } else { self.listing.1 };
        }
    }

    pub fn job_changed(&mut self, set: &str, node: u32, is_running: bool) {
        self.jobs.remove(&(set.to_owned(), node));
        self.jobs.extend(is_running.then(|| ((set.to_owned(), node), now())));
    }

    /// Whether an annotation names the plan that the object shows, and that has not served before.
    fn consents(&self, object: &Value, annotation: &str) -> bool {
        let id = object.annotation(annotation);
        at(object, "status/plan/id") == id && !self.spent.contains(&(object.meta("uid").to_owned(), id.to_owned()))
    }

    /// These objects have a past that the checks have not seen.
    pub fn take_as_known(&mut self, objects: Objects, cloud: &Cloud) -> Checked {
        self.seen.extend(objects.iter().map(|object| object.meta("uid").to_owned()));
        self.objects_changed(objects, cloud)
    }

    /// The object is about to be replaced by a copy from a backup.
    pub fn forget(&mut self, object: &Value) {
        self.made_for.retain(|_, uid| uid != object.meta("uid"));
        self.slurm.is_forgotten = true;
    }

    /// `before` is what really existed.
    pub fn stranger_acted(&mut self, kind: &Kind, before: &Value, has_deleted: bool, operation: Option<String>) {
        let past = self.past(kind);
        past.disturbed = now();
        past.has_vanished |= has_deleted;
        past.their_operation = operation.or(past.their_operation.take());
        let mut family = self.objects().clone();
        family.retain(|object| kind.family().any(|kind| object["kind"] == kind.name));
        let is_settled = |object: &Arc<Value>| {
            ["attempt", "unconfirmed", "failures", "lateUntil"].iter().all(|key| object["status"][key].is_null())
        };
        if family.iter().all(is_settled) {
            let is_done = |uid: &str| family.iter().any(|object| object.meta("uid") == uid && object.matches(before));
            self.spent.extend(self.used.iter().filter(|(uid, _)| is_done(uid)).cloned());
        }
        if has_deleted {
            self.made_for.retain(|(name, _), _| Kind::named(name).url != kind.url);
            let had_data = family.iter().filter(|object| {
                !object.kind().is_member()
                    && at(object, "status/holdsData") == true
                    && at(object, "status/tenure") == "Established"
            });
            self.lost_data.extend(had_data.map(|object| object.meta("uid").to_owned()));
        }
    }
}

fn namers<'a>(objects: &'a Objects, kind: &'a Kind, id: &'a str) -> impl Iterator<Item = &'a Value> + Clone {
    objects.iter().map(|object| &**object).filter(move |object| object.names(kind, id))
}

/// The object that members name.
fn cluster(objects: &Objects) -> &Value {
    namers(objects, CLUSTER, "train").find(|object| object.meta("name") == "train").unwrap_or_default()
}

/// A member's own setting, or else its owner's.
fn setting<'a>(object: &'a Value, objects: &'a Objects, field: &str) -> &'a Value {
    let owner = if object.kind().is_member() { cluster(objects) } else { object };
    object["spec"].get(field).unwrap_or(&owner["spec"][field])
}

fn is_kept(object: &Value, objects: &Objects) -> bool {
    let is_asked = |object: &Value| object.annotation("keep") == "true";
    object.is_deleting() && (is_asked(object) || object.kind().is_member() && is_asked(cluster(objects)))
}

fn is_orphaned(object: &Value, objects: &Objects) -> bool {
    setting(object, objects, "deletionPolicy") == "Orphan" || is_kept(object, objects)
}

fn size(value: Option<&String>) -> u32 {
    value.map_or(0, |size| size.parse().unwrap())
}

/// The size of each node set in a cluster.
fn sizes(cluster: &Value) -> BTreeMap<String, u32> {
    let size_of = |set: &str| (set.to_owned(), size(NODE_SET.found(set, cluster).unwrap_or_default().get("size")));
    NODE_SET.entries(cluster).into_keys().map(size_of).collect()
}

fn is_busy(node: &Value) -> bool {
    node["runningJobs"] == true || node["slurmDetails"]["states"][0] != "IDLE"
}
