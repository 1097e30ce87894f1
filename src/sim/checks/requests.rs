//! Judges each request to Google as it leaves, by what it would do if it worked.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    Checked, Checker, Entry, FRESH,
    Invariant::{Approval, Data, Once, Ownership, Pace},
    Objects, RECENT,
    change::{Change, Request, outcome},
    cluster, is_kept, is_orphaned, namers, setting, size, sizes,
};
use crate::sim::{
    actors::UNKNOWN_TENURE,
    call::{Call, SECOND, at, now, text},
    catalogue::{ADMIN, CLUSTER, JOB, Kind, NODE_SET, QUEUE, STORAGE, Stored, THEIRS, Values, has_ended, referred_to},
    cloud::{Cloud, Progress},
    scenario::Effect,
};

/// More requests than this for one resource in a minute are a loop with no back-off.
const REQUESTS_A_MINUTE: usize = 30;
/// One spec may have a field set once, and repaired three times.
const WRITES_OF_A_FIELD: u32 = 4;

fn sorted(mut value: Value) -> Value {
    match &mut value {
        Value::Object(fields) => fields.values_mut().for_each(|field| *field = sorted(field.take())),
        Value::Array(list) => {
            for item in &mut *list {
                *item = sorted(item.take());
            }
            list.sort_by_cached_key(Value::to_string);
        }
        _ => {}
    }
    value
}

/// The objects that may write to a resource with this mark. In a rename, the new one may once the old one is being deleted.
pub(super) fn writer<'a>(objects: &'a Objects, kind: &'a Kind, mark: &'a str) -> impl Iterator<Item = &'a Value> {
    let all = namers(objects, kind, kind.resource().1);
    let is_on_offer = all.clone().any(|old| old.mark() == mark && old.is_deleting());
    all.filter(move |object| {
        object.mark() == mark
            || object["status"]["claim"].is_string()
            || mark.is_empty() && object["spec"]["adopt"] == true
            || is_on_offer && !object.is_deleting()
    })
}

impl Checker {
    pub fn request_leaves(&mut self, call: &Call, cloud: &Cloud) -> Checked<Request> {
        let kind = Kind::called(&call.path);
        let (shown, real) = (cloud.shown(kind), cloud.real(kind));
        let after = if call.mutates() { outcome(call, kind, &shown) } else { shown.clone() };
        let (creates, deletes) = (call.method == "POST" && !call.path.contains(':'), call.method == "DELETE");
        let id = call.body["requestId"].as_str().unwrap_or(call.parameter("requestId")).to_owned();
        let before = if creates { &Value::Null } else { &shown };
        let mark = kind.mark_on(if creates { &after } else { &shown });
        let changes = self.changes(kind, [before, &after, &real], mark);
        let (mut grows, existing) = (sizes(&after), sizes(&real));
        grows.retain(|set, size| *size > existing.get(set).copied().unwrap_or(0));
        let request = Request {
            kind,
            id,
            mask: call.parameter("updateMask").to_owned(),
            left: now(),
            creates,
            deletes,
            changes,
            grows,
        };

        self.check_pace_and_id(call, &request)?;
        if call.goes_elsewhere() {
            return self.check_elsewhere(call, cloud).map(|()| Request { changes: Vec::new(), ..request });
        }
        let unmarks = call.method == "PATCH" && call.mutates() && kind.mark_on(&after).is_empty();
        // Google has no etag, so nothing can keep a request from undoing what happened after the last read.
        let last_read = self.past(kind).read;
        // Nor can a new object know that a read still lags behind the unmarking of its orphaned namesake.
        let is_overtaken = self.is_disturbed(kind, last_read, cloud) || self.past(kind).unmarked + SECOND >= last_read;
        self.past(kind).unmarked = if unmarks { now() } else { self.past(kind).unmarked };
        let is_hidden = before.is_null() && !creates;
        let may_write = |objects: &Objects| {
            let is_barred = objects.iter().any(|config| at(config, "spec/allowedNamespaces") == &json!(["other"]));
            let is_free = |owner: &Value| {
                owner["spec"]["paused"] != true
                    && owner["spec"]["mode"] != "Observe"
                    && owner["status"]["tenure"] != UNKNOWN_TENURE
            };
            let anyone = namers(objects, kind, kind.resource().1).filter(|_| is_overtaken || is_hidden);
            !is_barred && writer(objects, kind, mark).chain(anyone).any(is_free)
        };
        Ownership.needs(self.within(RECENT, may_write), || format!("no object may write to {}", kind.url))?;
        let may_unmark =
            |objects: &Objects| namers(objects, kind, kind.resource().1).any(|owner| !is_kept(owner, objects));
        Ownership.needs(!unmarks || self.within(RECENT, may_unmark), || "a kept resource loses its mark".into())?;
        if call.path.contains("/operations/") {
            self.check_cancel(call, kind, cloud)?;
        }
        if !call.mutates() || is_hidden {
            return Ok(request);
        }
        self.check_lasting(call, &request, cloud, is_overtaken)?;
        if creates {
            let has_home = at(&after, "orchestrator/slurm").is_null() || STORAGE.entries(&after).contains_key("home");
            Data.needs(has_home, || "the cluster is created without /home, which can't be added later".into())?;
        } else {
            self.check_data(&request, &real, &after, is_overtaken)?;
        }
        if is_overtaken && kind == CLUSTER {
            self.slurm.may_lose_jobs.extend(sizes(&real).into_keys());
        }
        if !is_overtaken {
            if kind == QUEUE && deletes {
                self.check_requeue(&real)?;
            }
            if kind == CLUSTER && !creates {
                self.check_jobs(&real, &after, cloud)?;
            }
            if kind == CLUSTER {
                self.check_room(before, &after)?;
                self.check_protected_nodes(&request)?;
            }
            // What a failed update has left undone counts too, as any request would now do it.
            let real_changes = if creates { Vec::new() } else { self.changes(kind, [&real, &after, &real], mark) };
            for change in real_changes.iter().filter(|change| change.disrupts() && (!deletes || change.kind == kind)) {
                self.check_window(change.kind, &change.id)?;
            }
            self.check_theirs(&request, &real, &after, mark)?;
            for change in request.changes.iter().filter(|change| !deletes || change.kind == kind) {
                self.check_declared(change)?;
                self.check_approval(change, kind, mark)?;
                self.check_consent(change, (kind, mark), cloud)?;
            }
        }
        Ok(request)
    }

    fn changes(&self, owner: &'static Kind, [before, after, real]: [&Value; 3], mark: &str) -> Vec<Change> {
        let mut changes = Vec::new();
        for kind in owner.family() {
            for id in kind.entries(before).into_keys().chain(kind.entries(after).into_keys()).collect::<BTreeSet<_>>() {
                let found: Vec<_> = namers(self.objects(), kind, id)
                    .filter(|object| kind.is_member() || object.mark() == mark || object["status"]["claim"].is_string())
                    .collect();
                let object = if let [only] = found[..] { Some(only.clone()) } else { None };
                let has_ended = has_ended(real);
                let [before, after, real] = [before, after, real].map(|resource| kind.found(id, resource));
                changes.extend((before != after).then(|| Change {
                    kind,
                    id: id.to_owned(),
                    before,
                    after,
                    real,
                    has_ended,
                    object,
                }));
            }
        }
        changes
    }

    fn check_pace_and_id(&mut self, call: &Call, request: &Request) -> Checked {
        let requests = &mut self.past(request.kind).requests;
        requests.retain(|left| now() - left < 60 * SECOND);
        requests.push_back(now());
        Pace.needs(requests.len() <= REQUESTS_A_MINUTE, || {
            format!("{} {} is sent without pause", call.method, call.path)
        })?;
        let body = format!("{} {} {}", call.method, call.url, sorted(without_outputs(call.body.clone())));
        let first = self.bodies.entry(request.id.clone()).or_insert_with(|| body.clone());
        Once.needs(request.id.is_empty() || *first == body, || {
            format!("the request id {} has a second body", request.id)
        })
    }

    /// Only our own operation may be cancelled, and only for a deletion that may go ahead or a scale-up that is withdrawn.
    fn check_cancel(&self, call: &Call, kind: &Kind, cloud: &Cloud) -> Checked {
        let past = &self.pasts[kind.url];
        let is_theirs = past.their_operation.as_ref().is_some_and(|url| call.path.starts_with(url));
        let is_ours = past.our_operation.as_ref().is_some_and(|(url, _)| call.path.starts_with(url));
        // After a request with no answer, nothing tells its operation from another of the same kind.
        let is_unanswered = |objects: &Objects| {
            objects.iter().any(|owner| owner["kind"] == kind.name && owner["status"]["attempt"].is_object())
        };
        Ownership.needs(!is_theirs || is_ours || self.within(0, is_unanswered), || {
            "a stranger's operation is cancelled".into()
        })?;
        let may_go = |object: &Value, objects: &Objects| {
            let is_free = ["Automatic", "Never"].contains(&text(&object["spec"]["approval"]))
                || (kind == ADMIN || has_ended(&cloud.real(kind))) && object["spec"]["approval"] != "Always";
            object.kind().is_member() && namers(objects, object.kind(), object.id()).all(Stored::is_deleting)
                || object["spec"]["deletionProtection"] != true && (is_free || self.is_approved(object))
        };
        let withdraws = |object: &Value, objects: &Objects| {
            // A cancel may be meant for an earlier request of ours, or for one that a stranger's has overtaken.
            let asked = at(cluster(objects), &format!("status/attempt/resizes/{}/to", object.id())).as_u64();
            let sent = past
                .our_operation
                .as_ref()
                .filter(|_| is_ours)
                .map(|(_, request)| request.grows.get(object.id()).map(|size| u64::from(*size)));
            let is_lower = |wanted: &Values| {
                wanted.contains_key("size") && Some(size(wanted.get("size")).into()) < sent.flatten().or(asked)
            };
            let is_free = setting(object, objects, "approval") != "Always" || self.is_approved(object);
            object.kind() == NODE_SET && is_free && object.wanted_lately().iter().any(is_lower)
        };
        let is_wanted = |objects: &Objects| {
            let mut family = objects.iter().filter(|object| kind.family().any(|kind| object["kind"] == kind.name));
            family.any(|object| if object.is_deleting() { may_go(object, objects) } else { withdraws(object, objects) })
        };
        Approval.needs(self.within(FRESH, is_wanted), || {
            "an operation is cancelled for no deletion or withdrawal that may go ahead".into()
        })
    }

    fn check_data(&self, request: &Request, real: &Value, after: &Value, is_overtaken: bool) -> Checked {
        let kind = request.kind;
        let may_delete = |objects: &Objects| {
            namers(objects, kind, kind.resource().1).any(|owner| {
                owner["spec"]["deletionProtection"] != true && !(owner.is_deleting() && is_orphaned(owner, objects))
            })
        };
        Data.needs(!request.deletes || self.within(FRESH, may_delete), || format!("{} is protected", kind.url))?;
        let has_no_leaver = |objects: &Objects| !namers(objects, kind, kind.resource().1).any(Stored::is_deleting);
        let has_no_heir = |objects: &Objects| {
            namers(objects, kind, kind.resource().1).all(|owner| {
                owner.is_deleting() || owner["spec"]["mode"] == "Observe" || owner["status"]["tenure"].is_string()
            })
        };
        Data.needs(!request.deletes || self.within(0, has_no_leaver) || self.within(FRESH, has_no_heir), || {
            format!("{} is deleted in a rename", kind.url)
        })?;
        for id in STORAGE
            .entries(real)
            .into_keys()
            .filter(|id| !STORAGE.entries(after).contains_key(id) && referred_to(id).is_none())
        {
            let consents = |objects: &Objects| {
                let mut members = namers(objects, STORAGE, id);
                let is_named =
                    namers(objects, CLUSTER, "train").any(|owner| owner.annotation("destroy-storage").contains(id));
                let gives_up =
                    |member: &Value| (request.deletes || member.is_deleting()) && !is_orphaned(member, objects);
                members.clone().all(|member| member["spec"]["deletionProtection"] == false)
                    && (is_named || self.given_up.contains(id) || members.any(gives_up))
            };
            Data.needs(id == THEIRS && is_overtaken || self.within(FRESH, consents), || {
                format!("nobody gave up the storage {id}")
            })?;
        }
        Ok(())
    }

    fn check_protected_nodes(&self, request: &Request) -> Checked {
        for change in request.changes.iter().filter(|change| change.kind.is_member() && change.after.is_none()) {
            let is_free = |objects: &Objects| {
                let is_protected = |object: &Value| object["spec"]["deletionProtection"] == true;
                let mut holders = namers(objects, change.kind, &change.id)
                    .filter(|member| !(member.is_deleting() && is_orphaned(member, objects)));
                let is_held = cluster(objects).is_deleting() && is_protected(cluster(objects));
                !is_held
                    && (referred_to(&change.id).is_some()
                        || holders.clone().next().is_none()
                        || !holders.all(is_protected))
            };
            Data.needs(self.within(FRESH, is_free), || format!("{} is protected", change.title()))?;
        }
        Ok(())
    }

    /// An update keeps what others have set, even where the usual version of the API doesn't show it.
    fn check_theirs(&self, request: &Request, real: &Value, after: &Value, shown_mark: &str) -> Checked {
        let kind = request.kind;
        if request.creates || request.deletes {
            return Ok(());
        }
        let marks = [real, after].map(|resource| kind.mark_on(resource));
        // If the update that hands the resource over has failed, reads may show the new mark all the same.
        let is_handed_over = |objects: &Objects| writer(objects, kind, shown_mark).any(|new| new.mark() == marks[1]);
        Ownership.needs(marks[0] == marks[1] || marks.contains(&"") || self.within(RECENT, is_handed_over), || {
            "another object's mark is replaced".into()
        })?;
        let has_label = |resource| !at(resource, kind.labels)[THEIRS].is_null();
        Ownership.needs(!has_label(real) || has_label(after), || "a stranger's label is lost".into())?;
        let (old, new) = (NODE_SET.entries(real), NODE_SET.entries(after));
        let loses_account = new.iter().any(|(id, set)| {
            set["serviceAccount"].is_null() && old.get(id).is_some_and(|old| old["serviceAccount"].is_object())
        });
        let is_agreed = |objects: &Objects| {
            objects
                .iter()
                .any(|object| self.is_approved(object) && object["status"]["plan"].to_string().contains("may be lost"))
        };
        let is_replaced = request.mask.contains("nodeSets");
        Ownership.needs(!is_replaced || !loses_account || self.within(FRESH, is_agreed), || {
            "a service account is wiped".into()
        })
    }

    /// A change must be one that a spec has asked for, or a step on the way to a size that it has asked for.
    fn check_declared(&self, change: &Change) -> Checked {
        let entry = (change.kind.name, change.id.clone());
        for (field, before, after) in change.fields() {
            let is_a_step = |(asked, name, goal): &(Entry, &str, String)| {
                let [from, to, goal] =
                    [before, after, Some(goal)].map(|value| value.and_then(|value| value.parse::<u32>().ok()));
                (asked, *name) == (&entry, "size") && from.min(goal) < to && to < from.max(goal)
            };
            let may_step = field == "size"
                && self.within(RECENT, |objects| at(cluster(objects), "spec/slurm/drain") == "Automatic");
            let is_ours = match after {
                Some(_) if may_step && self.asked_for.iter().any(is_a_step) => true,
                Some(value) => self.asked_for.contains(&(entry.clone(), field, value.clone())),
                None => self.ours.contains(&(entry.clone(), field)),
            };
            Ownership
                .needs(is_ours, || format!("the {field} of {} is not ours to set to {after:?}", change.title()))?;
        }
        let is_given_up = |objects: &Objects| {
            let mut members = namers(objects, change.kind, &change.id);
            members.clone().any(|member| !is_orphaned(member, objects)) && members.all(Stored::is_deleting)
        };
        let is_removed = change.kind.is_member() && change.after.is_none();
        Ownership.needs(!is_removed || self.within(FRESH, is_given_up), || format!("nobody deleted {}", change.title()))
    }

    fn is_approved(&self, object: &Value) -> bool {
        self.consents(object, "approve")
    }

    fn check_approval(&self, change: &Change, owner: &Kind, mark: &str) -> Checked {
        let is_new = change.before.is_none();
        let is_allowed = |objects: &Objects| {
            writer(objects, owner, mark).any(|boss| {
                let mut found = namers(objects, change.kind, &change.id)
                    .filter(|object| change.kind.is_member() || *object == boss);
                found.any(|object| {
                    let (policy, uid) =
                        (text(object["spec"].get("approval").unwrap_or(&boss["spec"]["approval"])), object.meta("uid"));
                    let is_wary = policy == "Disruptive" || self.newcomers.contains(uid);
                    let asks =
                        policy == "Always" || is_wary && change.disrupts() || is_new && self.lost_data.contains(uid);
                    !asks || self.is_approved(object)
                })
            })
        };
        let (span, is_gone) = (
            if change.disrupts() { FRESH } else { RECENT },
            namers(self.objects(), change.kind, &change.id).next().is_none(),
        );
        Approval.needs(is_gone && !change.disrupts() || self.within(span, is_allowed), || {
            format!("nobody approved {}: {:.200}", change.title(), format!("{:?} to {:?}", change.before, change.after))
        })
    }

    /// Google has taken the request, and answered with this operation.
    pub fn was_accepted(
        &mut self,
        request: &Request,
        operation: Option<&String>,
        fault: Option<&Effect>,
        cloud: &Cloud,
    ) -> Checked {
        let (is_late, past) = (now() - request.left > SECOND, self.past(request.kind));
        past.was_usable &= !request.creates;
        if is_late {
            past.has_vanished |= request.deletes;
            past.disturbed = now();
            past.their_operation = operation.cloned().or(past.their_operation.take());
        }
        let earlier = std::mem::replace(&mut past.our_operation, operation.cloned().map(|url| (url, request.clone())));
        if let Some((url, earlier)) = earlier {
            if operation == Some(&url) {
                return Ok(());
            }
            let is_excused = is_late || past.disturbed >= earlier.left || earlier.creates && request.deletes;
            Once.needs(is_excused || cloud.progress(&url) != Progress::Running, || {
                "two of our operations are open".into()
            })?;
        }
        let is_doomed = matches!(fault, Some(Effect::FailOperation(_))) && operation.is_some();
        for change in &request.changes {
            let entry = (change.kind.name, change.id.clone());
            if !is_doomed || !self.rolls_back || request.creates {
                self.ours.extend(change.fields().map(|(field, ..)| (entry.clone(), field)));
            }
            let Some(object) = &change.object else {
                self.made_for.remove(&entry);
                continue;
            };
            let uid = object.meta("uid").to_owned();
            self.used.extend(["approve", "force"].map(|key| (uid.clone(), object.annotation(key).to_owned())));
            if change.before.is_none() {
                self.newcomers.remove(&uid);
                self.made_for.insert(entry, uid.clone());
            }
            if change.kind == JOB && request.creates {
                let first = self.runs.entry(uid.clone()).or_insert(request.id.clone());
                Once.needs(*first == request.id, || "a job runs twice".into())?;
            }
            for (field, _, value) in change.fields().filter(|_| fault.is_none() && change.before.is_some()) {
                let checks: Vec<_> = self.objects().iter().map(|object| object.annotation("check-now")).collect();
                // The count is in the owner's status, so an owner that was let go and applied again starts anew.
                let owner = self.objects().iter().find(|object| object["kind"] == request.kind.name);
                let uid = format!("{uid} {}", owner.map_or("", |owner| owner.meta("uid")));
                // A schedule asks anew each time that it opens or closes.
                let turn = if object["spec"]["schedules"].is_array() { now() / (600 * SECOND) } else { 0 };
                let spec = format!("{uid} {} {} {turn} {value:?}", object["metadata"]["generation"], checks.concat());
                let count = self.repairs.entry((spec, field)).and_modify(|count| *count += 1).or_insert(1);
                Pace.needs(*count <= WRITES_OF_A_FIELD * if self.keeps_operations { 1 } else { 2 }, || {
                    format!("the {field} of {} is repaired again and again", change.title())
                })?;
            }
        }
        self.check_leaks(cloud)
    }
}

/// What Google writes by itself may differ between two sends of one request.
fn without_outputs(mut body: Value) -> Value {
    body.as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|key, _| !["updateTime", "reconciling"].contains(&&**key)));
    body
}
