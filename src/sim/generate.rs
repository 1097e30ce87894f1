//! Makes a scenario from a seed.
//!
//! Chance alone would seldom line up the four or five things that a real fault needs. So a scenario
//! mixes single actions with short stories, whose parts and timing vary and may be left out.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    catalogue::{CLUSTER, JOB, Kind, NODE_SET, POOL},
    scenario::{
        Action::{self, *},
        Calls, Effect, Ending, Scenario, Trouble, WatchFault,
    },
};

const TRAIN: &str = "Cluster/train";
const HOME: &str = "StorageResource/home";
const DATA: &str = "StorageResource/data";
const SETS: [&str; 3] = ["NodeSet/a", "NodeSet/b", "NodeSet/stockout"];
const SOLOS: [&str; 4] = ["TpuNode/tpu", "GkeNodePool/pool", "BatchJob/job", "VmwareAdminCluster/admin"];
/// Long enough for an operation to end, and for a resync to come.
const AT_LEISURE: u32 = 420;

struct Author {
    rng: Rng,
    owners: Vec<&'static str>,
    /// The families of faults that this scenario has, as bits.
    faults: u8,
    may_lag: bool,
    actions: Vec<(Action, u32)>,
}

pub fn scenario(seed: u64) -> Scenario {
    let mut rng = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut settings = settings(&mut rng);
    // Were failures both to vanish and to read as successes, nothing at all could tell them apart.
    if settings["failedUpdate"] == "intent" || settings["failedCreate"] != "nothing" {
        settings["keepOperations"] = true.into();
    }
    let owners = match rng.u8(..10) {
        0..=4 => vec![TRAIN],
        5..=8 => vec![rng.choice(SOLOS).unwrap()],
        _ => [TRAIN].into_iter().chain(SOLOS).collect(),
    };
    let (shuffles, has_standby, length) = (rng.u8(..4) == 0, rng.u8(..10) == 0, rng.usize(30..=60));
    let ending = rng
        .choice([[Ending::Nothing; 14].as_slice(), &[Ending::NoCapacity; 5], &[Ending::NoPermission]].concat())
        .unwrap();
    let may_lag = settings["keepOperations"] == true
        && settings["failedUpdate"] == "rolledBack"
        && settings["failedCreate"] == "nothing";
    let mut author = Author { faults: rng.u8(..), rng, owners, may_lag, actions: Vec::new() };
    author.opening();
    while author.actions.len() < length {
        match author.rng.u8(..10) {
            0..=3 => author.story(),
            4..=7 => author.single(),
            _ => author.fault(has_standby),
        }
    }
    if ending == Ending::NoCapacity {
        author.starve();
    }
    Scenario { seed, settings, shuffles, has_standby, ending, actions: author.actions }
}

/// For each kind without members: a create, an update and a delete, each with a kill at the same write.
/// The end-to-end tests do that to a Cluster, with a real process.
pub fn crashes() -> impl Iterator<Item = (String, Scenario)> {
    let writes = [
        (Calls::Mutations, 0),
        (Calls::KubernetesWrites, 0),
        (Calls::KubernetesWrites, 1),
        (Calls::KubernetesWrites, 2),
    ];
    let kills = writes.into_iter().flat_map(|(on, after)| {
        [Effect::KillBefore, Effect::KillAfter].map(|effect| super::scenario::Fault { on, after, times: 1, effect })
    });
    kills.flat_map(|kill| {
        SOLOS.map(|title| {
            let update =
                Kind::named(title).fields.first().map_or(Edit(title.into(), json!({"cancel": true})), |field| {
                    Set(title.into(), field.name.into(), if field.name == "size" { 5.into() } else { "v1".into() })
                });
            let phases = [Apply(title.into()), update, Delete(title.into())];
            let actions = phases.into_iter().flat_map(|action| [(Fault(kill.clone()), 0), (action, 150)]).collect();
            let settings = json!({"stepMs": 2000, "holdJobs": true});
            let scenario =
                Scenario { seed: 0, settings, shuffles: false, has_standby: false, ending: Ending::Nothing, actions };
            (format!("{title} with {kill:?}"), scenario)
        })
    })
}

fn settings(rng: &mut Rng) -> Value {
    let choices = json!({
        "stepMs": [20_000, 5_000, 45_000],
        "pageSize": [500, 3],
        "holdJobs": [true, false],
        "duringOperation": ["aborted", "failedPrecondition", "queued"],
        "deleteInterruptsCreate": [true, false],
        "reconciling": ["truthful", "always"],
        "readDuringOperation": ["new", "old"],
        "failedUpdate": ["rolledBack", "intent", "partial"],
        "failedCreate": ["nothing", "patchable", "deleteOnly"],
        "replay": ["sameOperation", "forgotten", "refused"],
        "keepOperations": [true, true, true, false],
        "honourCancel": [true, false],
        "rewriteReplies": [false, true],
        "gkeErrors": ["error", "statusMessage"],
        "trials": ["done", "pollable", "unreadable"],
        "onPremOperations": ["location", "cluster"],
    });
    let pick = |(name, answers): (&String, &Value)| {
        let answers = answers.as_array().unwrap();
        (name.clone(), answers[if rng.u8(..3) == 0 { 0 } else { rng.usize(..answers.len()) }].clone())
    };
    choices.as_object().unwrap().iter().map(pick).collect()
}

fn fault(on: Calls, times: u32, effect: Effect) -> Action {
    Fault(super::scenario::Fault { on, after: 0, times, effect })
}

fn id(title: &str) -> String {
    title.split('/').nth(1).unwrap().to_owned()
}

impl Author {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        self.rng.choice(choices).unwrap().clone()
    }

    fn add(&mut self, action: Action, pause: u32) {
        let pause = self.rng.u32(pause..=pause + pause / 2);
        self.actions.push((action, pause));
    }

    fn tell(&mut self, story: impl IntoIterator<Item = (Action, u32)>) {
        for (action, pause) in story {
            if self.rng.u8(..25) > 0 {
                self.add(action, pause);
            }
        }
    }

    fn owner(&mut self) -> String {
        self.pick(&self.owners.clone()).to_owned()
    }

    /// The owner, or more often one of its members.
    fn within(&mut self, owner: &str) -> String {
        if owner == TRAIN {
            self.pick(&[TRAIN, HOME, DATA, SETS[0], SETS[0], SETS[1], SETS[1], SETS[2]])
        } else {
            owner
        }
        .to_owned()
    }

    /// An object of the family that has fields, one of them, and two values for it, the smaller first.
    fn field(&mut self, owner: &str) -> Option<(String, String, Value, Value)> {
        let object = if owner == TRAIN { self.pick(&[TRAIN, SETS[0], SETS[0], SETS[1], SETS[2]]) } else { owner };
        let field = self.rng.choice(Kind::named(object).fields)?.name;
        let (low, high) = (self.rng.u32(1..=3), self.rng.u32(4..=8));
        let value = |number: u32| match field {
            "size" => json!(number),
            "cpus" => json!(number + 3),
            "sysctl" => json!((number * 1024).to_string()),
            _ => json!(format!("v{number}")),
        };
        Some((object.to_owned(), field.to_owned(), value(low), value(high)))
    }

    fn opening(&mut self) {
        if self.rng.u8(..3) == 0 {
            self.fault(false);
        }
        for owner in self.owners.clone() {
            self.apply_family(owner);
        }
        self.actions.last_mut().unwrap().1 = self.pick(&[5, 60, 600, 600, 600]);
    }

    fn apply_family(&mut self, owner: &str) {
        let members = [HOME, DATA, SETS[0], SETS[1]].into_iter().filter(|_| owner == TRAIN);
        self.actions.extend(members.chain([owner]).map(|title| (Apply(title.into()), 0)));
    }

    /// Gives up whatever protects the family's data.
    fn unprotect(&mut self, owner: &str) {
        let storage = [HOME, DATA].into_iter().filter(|_| owner == TRAIN);
        self.actions
            .extend(storage.chain([owner]).map(|title| (Edit(title.into(), json!({"deletionProtection": false})), 0)));
    }

    fn starve(&mut self) {
        let owner = self.owner();
        self.add(Capacity(false), 0);
        match self.field(&owner) {
            Some((object, field, _, high)) if self.rng.bool() => self.add(Set(object, field, high), 60),
            _ => self.add(Apply(if owner == TRAIN { SETS[2].into() } else { owner.clone() }), 60),
        }
        if let Some((object, field, low, _)) = self.field(&owner) {
            self.tell([(Set(object.clone(), field, low), 10), (FailNode(id(&object)), 0)]);
        }
        if self.rng.u8(..3) == 0 {
            self.actions.push((fault(Calls::Cancels, 1, Effect::Error("PERMISSION_DENIED".into())), 0));
        }
    }

    fn single(&mut self) {
        let owner = self.owner();
        let (object, set, yes) = (self.within(&owner), self.pick(&SETS), self.rng.bool());
        let pause = self.pick(&[0, 1, 3, 10, 40, 120, 300]);
        let action = match (self.rng.u8(..30), self.field(&owner)) {
            (0..=4, Some((object, field, low, high))) => Set(object, field, if yes { low } else { high }),
            (5, Some((object, field, ..))) if ["script", "label"].contains(&&*field) => Set(object, field, Value::Null),
            (6..=7, Some((object, field, low, high))) => Drift(object, field, if yes { low } else { high }),
            (8..=9, _) => Delete(object),
            (10, _) => Apply(format!("{object}-2")),
            (11, _) => Edit(owner, json!({"approval": self.pick(&["Automatic", "Disruptive", "Always"])})),
            (12..=13, _) => Approve(object),
            (14, _) if Kind::named(&object) != NODE_SET => Edit(object, json!({"deletionProtection": yes})),
            (15, _) => Edit(object, json!({"deletionPolicy": if yes { "Orphan" } else { "Delete" }})),
            (16, _) if Kind::named(&owner) == JOB => Edit(owner, json!({"cancel": true})),
            (16, _) => Edit(owner, json!({"adopt": true})),
            (17, _) => Annotate(object, "check-now".into(), Some(self.rng.u16(..).to_string())),
            (18..=19, _) if owner == TRAIN => Job(id(set), yes),
            (20, _) if owner == TRAIN => {
                Edit(set.into(), json!({"disruption": if yes { "Immediate" } else { "WhenIdle" }}))
            }
            (21, _) => AddTheirs(object),
            (22, _) if Kind::named(&owner) != JOB => StartOperation(owner),
            (23, _) if yes => Vanish(owner),
            (24, _) => Restore(owner, json!({})),
            _ => Apply(object),
        };
        self.add(action, pause);
    }

    fn effect(&mut self, on: Calls) -> Effect {
        let (seconds, is_mutation) = (self.pick(&[3, 5, 10, 25, 100]), on == Calls::Mutations);
        let refusals = [
            "UNAVAILABLE",
            "INTERNAL",
            "RESOURCE_EXHAUSTED",
            "PERMISSION_DENIED",
            "FAILED_PRECONDITION",
            "ABORTED",
            "INVALID_ARGUMENT",
        ];
        match self.rng.u8(..if is_mutation { 14 } else { 8 }) {
            0 | 1 => Effect::Error(self.pick(&refusals[..if is_mutation { 7 } else { 4 }]).into()),
            2 => Effect::Hang,
            3 => Effect::Slow(seconds),
            4 => Effect::LostReply,
            5 => Effect::Late(seconds),
            6 => Effect::KillBefore,
            7 => Effect::KillAfter,
            8 => Effect::Quote,
            9 => Effect::LoseOperation,
            10 if self.may_lag => Effect::Lag(seconds),
            _ => Effect::FailOperation(self.pick(&["RESOURCE_EXHAUSTED", "INTERNAL", "INVALID_ARGUMENT"]).into()),
        }
    }

    fn fault(&mut self, has_standby: bool) {
        let (owner, family) = (self.owner(), self.rng.u8(..8));
        let (object, seconds) = (self.within(&owner), self.pick(&[5, 30, 100]));
        let on = match family {
            _ if self.faults >> family & 1 == 0 => Calls::Mutations,
            0 => Calls::Cloud,
            1 => Calls::Kubernetes,
            2 => Calls::KubernetesWrites,
            3 if has_standby => Calls::Leases,
            3 => self.pick(&[Calls::NodeListings, Calls::OtherVersions]),
            4 => return self.add(Kill(seconds), 0),
            5 | 6 => {
                let fault = self.pick(&[
                    WatchFault::Lags(seconds),
                    WatchFault::Lags(seconds),
                    WatchFault::Drops,
                    WatchFault::Expires,
                ]);
                return self.add(Watch(object, fault), 0);
            }
            _ => return self.add(Garble(object, seconds * 5), 0),
        };
        let (after, times) = (if on == Calls::Mutations { 0 } else { self.rng.u32(..8) }, self.pick(&[1, 1, 1, 2, 5]));
        let effect = self.effect(on);
        self.add(Fault(super::scenario::Fault { on, after, times, effect }), 0);
    }

    fn story(&mut self) {
        let owner = self.owner();
        match (self.rng.u8(..3), self.field(&owner)) {
            (0, Some(field)) => self.story_of_a_field(&owner, field),
            (1, _) if owner == TRAIN => self.story_of_a_cluster(),
            _ => self.story_of_a_life(&owner),
        }
    }

    fn story_of_a_field(&mut self, owner: &str, (object, field, low, high): (String, String, Value, Value)) {
        let set = |value: &Value| Set(object.clone(), field.clone(), value.clone());
        let drift = |value: &Value| Drift(object.clone(), field.clone(), value.clone());
        let edit = |spec: Value| Edit(owner.into(), spec);
        let (mishap, approve) = (fault(Calls::Mutations, 1, self.effect(Calls::Mutations)), Approve(object.clone()));
        match self.rng.u8(..8) {
            0 => {
                let (is_member, refusal) = (Kind::named(&object).is_member(), |on| Action::Trouble(object.clone(), on));
                let is_refused = is_member && self.rng.bool();
                self.tell([
                    (set(&low), AT_LEISURE),
                    (edit(json!({"approval": "Disruptive"})), 10),
                    (drift(&high), AT_LEISURE),
                ]);
                self.tell(is_refused.then(|| (refusal(Some(Trouble::StatusRefused)), 0)));
                self.tell([(approve, 200)]);
                self.tell((!is_refused).then(|| (DropMark(owner.into(), 400), 410)));
                self.tell([
                    (drift(&high), AT_LEISURE),
                    (refusal(None), 0),
                    (edit(json!({"approval": "Automatic"})), 0),
                ]);
            }
            1 => self.tell([(set(&low), 200), (Fight(object.clone(), field.clone(), high, 2400), 2400)]),
            2 if ["script", "label"].contains(&&*field) => {
                self.tell([(drift(&low), 5), (mishap, 0), (set(&high), 8), (set(&Value::Null), 200)]);
            }
            3 => {
                let backup = if object == owner {
                    super::call::patch(Kind::named(owner).field(&field).in_spec, low)
                } else {
                    json!({})
                };
                let backup = if field == "script" { json!({}) } else { backup };
                self.tell([(set(&high), AT_LEISURE), (Restore(owner.into(), backup), 60)]);
            }
            4 => {
                let [stop, go] = self.pick(&[
                    [edit(json!({"paused": true})), edit(json!({"paused": false}))],
                    [edit(json!({"mode": "Observe"})), edit(json!({"mode": "Manage"}))],
                    [Allow(false), Allow(true)],
                    [edit(json!({"approval": "Always"})), approve],
                ]);
                self.tell([(stop, 80), (set(&high), 30), (go, 10)]);
            }
            5 => self.tell([(mishap, 0), (set(&high), 4), (set(&low), 60)]),
            6 => self.tell([(StartOperation(owner.into()), 1), (set(&high), 60)]),
            _ => self.tell([(mishap, 0), (set(&high), 200)]),
        }
    }

    fn story_of_a_cluster(&mut self) {
        let (set, other) = self.pick(&[(SETS[0], SETS[1]), (SETS[1], SETS[0]), (SETS[2], SETS[0])]);
        let size = |set: &str, size: u32| Set(set.into(), "size".into(), size.into());
        let protect = |is_on: bool| Edit(DATA.into(), json!({"deletionProtection": is_on}));
        let (seconds, failure) =
            (self.pick(&[3, 10, 20]), fault(Calls::Mutations, 1, Effect::FailOperation("INTERNAL".into())));
        let stall = fault(Calls::KubernetesWrites, 2, Effect::Slow(seconds));
        match self.rng.u8(..21) {
            0..=1 => self.tell([(size(set, 5), 200), (stall, 0), (size(set, 1), 3), (Job(id(set), true), 200)]),
            2..=3 => self.tell([
                (size(set, 5), 200),
                (Job(id(set), true), 1),
                (size(set, 1), 100),
                (Job(id(set), false), 60),
            ]),
            4..=7 => {
                let trouble = self.pick(&[
                    Trouble::StatusRefused,
                    Trouble::FinalizerRefused,
                    Trouble::Rejected,
                    Trouble::Autoscaled,
                ]);
                let (harm, new) = (self.pick(&[Delete(set.into()), size(set, 7), size(set, 7)]), self.rng.u32(1..9));
                self.tell([
                    (Apply(set.into()), 0),
                    (Action::Trouble(set.into(), Some(trouble)), 0),
                    (harm, 0),
                    (size(other, new), 100),
                ]);
                if self.rng.bool() {
                    self.add(Action::Trouble(set.into(), None), 0);
                }
            }
            8..=9 => {
                let refusal = |on| Action::Trouble(SETS[2].into(), on);
                self.tell([
                    (refusal(Some(Trouble::StatusRefused)), 0),
                    (Apply(SETS[2].into()), 200),
                    (Delete(SETS[2].into()), 60),
                    (refusal(None), 0),
                ]);
            }
            10..=11 => {
                let lack = fault(Calls::Mutations, 1, Effect::FailOperation("RESOURCE_EXHAUSTED".into()));
                let withdraw = Annotate(TRAIN.into(), "approve".into(), None);
                self.tell([
                    (Vanish(TRAIN.into()), AT_LEISURE),
                    (lack, 0),
                    (Approve(TRAIN.into()), 10),
                    (withdraw, AT_LEISURE),
                ]);
                self.tell([
                    (Set(TRAIN.into(), "label".into(), "again".into()), 100),
                    (Approve(TRAIN.into()), AT_LEISURE),
                ]);
            }
            12..=13 => {
                let delay = self.pick(&[stall, Watch(DATA.into(), WatchFault::Lags(30)), Job(id(set), false)]);
                self.tell([
                    (protect(false), 10),
                    (Job(id(set), true), 0),
                    (Delete(DATA.into()), 40),
                    (Job(id(set), false), 0),
                    (delay, 1),
                    (protect(true), 100),
                ]);
            }
            14..=15 => self.tell([
                (protect(false), 5),
                (failure, 0),
                (Delete(DATA.into()), 10),
                (protect(true), 200),
                (size(other, 6), 100),
            ]),
            16..=17 => {
                let policy = self.pick(&["Disruptive", "Automatic"]);
                self.tell([
                    (Edit(TRAIN.into(), json!({"approval": policy})), 0),
                    (Capacity(false), 0),
                    (Apply(SETS[2].into()), 60),
                ]);
                let leaver = self.pick(&[TRAIN, SETS[2]]);
                self.tell([(Delete(leaver.into()), 200), (Capacity(true), 0)]);
            }
            18 => self.tell([(Apply(format!("{set}-2")), 10), (Delete(set.into()), 30)]),
            19 => self.tell([(fault(Calls::NodeListings, 1000, Effect::Slow(3)), 0), (size(set, 6), 200)]),
            _ if self.rng.u8(..4) == 0 => {
                for object in [TRAIN, SETS[0], SETS[1], "NodeSet/c", "NodeSet/d", "NodeSet/e"] {
                    self.tell([(Apply(object.into()), 0), (Set(object.into(), "script".into(), "braces".into()), 0)]);
                }
            }
            _ => self.tell([
                (fault(Calls::Mutations, 1, Effect::Quote), 0),
                (Apply(SETS[2].into()), 0),
                (Set(other.into(), "script".into(), "v9".into()), 100),
            ]),
        }
    }

    /// A deletion, and a create after it.
    fn story_of_a_life(&mut self, owner: &str) {
        let (delete, kind) = (Delete(owner.into()), Kind::named(owner));
        let mishap = fault(Calls::Mutations, self.pick(&[1, 1, 2]), self.effect(Calls::Mutations));
        match self.rng.u8(..8) {
            0 => self.tell([
                (Edit(owner.into(), json!({"deletionPolicy": "Orphan"})), 0),
                (mishap.clone(), 0),
                (delete.clone(), 100),
            ]),
            1 if kind == CLUSTER || kind == POOL => {
                return self.tell([(Edit(owner.into(), json!({"deletionProtection": true})), 0), (delete, 30)]);
            }
            choice => {
                self.unprotect(owner);
                self.tell(
                    (choice == 2)
                        .then(|| (fault(Calls::Deletes, 100, Effect::Error("NOT_FOUND".into())), 0))
                        .filter(|_| kind != CLUSTER),
                );
                self.tell((choice == 3).then(|| (mishap.clone(), 0)));
                self.add(delete.clone(), AT_LEISURE);
            }
        }
        let seconds = self.pick(&[5, 20, 100]);
        let lag = if self.may_lag { Effect::Lag(seconds) } else { Effect::LostReply };
        let mishap =
            self.pick(&[mishap, fault(Calls::Mutations, 1, Effect::Late(seconds)), fault(Calls::Mutations, 1, lag)]);
        self.tell([(mishap, 0)]);
        self.apply_family(owner);
        if self.rng.bool() {
            self.unprotect(owner);
            self.actions.last_mut().unwrap().1 = self.pick(&[3, 3, 4, 8, 30]);
            self.add(delete, AT_LEISURE);
            self.apply_family(owner);
        }
        self.actions.last_mut().unwrap().1 = AT_LEISURE;
    }
}
