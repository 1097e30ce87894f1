//! Runs one kind. A single loop fills the store and the queue, so a trigger never arrives before
//! the change behind it. A standby keeps its store current, and starts no pass.

use std::{
    collections::HashSet,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures::{FutureExt, StreamExt, stream};
use tokio::{
    sync::{broadcast, watch::Receiver},
    task::JoinSet,
    time::Instant,
};
use tracing::Instrument;

use super::{
    drift::DriftChecks,
    leader, lock,
    metrics::Metrics,
    queue::{Queue, Trigger},
    store::{Key, Store},
    watch::{Update, Watcher},
};
use crate::{
    engine::{
        io::{baseline::Baseline, context::Engine, kubernetes::KubeError},
        model::family::Family,
        plan::{any_kind::AnyKind, next_pass::NextPass},
    },
    gcp::Leadership,
};

#[derive(Clone)]
pub struct Controller {
    pub engine: Arc<Engine>,
    pub any_kind: &'static AnyKind,
    pub store: Arc<Mutex<Store>>,
    pub metrics: Arc<Metrics>,
    pub settle: Duration,
    pub drift_check: Duration,
    /// Tells all controllers of each change to an object that others may refer to, by kind. One that is missed waits for the resync.
    pub referents: broadcast::Sender<(String, Key)>,
}

impl Controller {
    /// Returns once it is `stopping` and no pass is running.
    pub async fn run(self, watcher: &Watcher, mut leadership: Receiver<Leadership>, mut stopping: Receiver<bool>) {
        let kinds = lock(&self.store).kinds.clone();
        let scopes = self.engine.kubernetes.scopes();
        let sources: Vec<_> = kinds.all().flat_map(|kind| scopes.iter().map(move |&scope| (kind, scope))).collect();
        let streams = sources
            .iter()
            .enumerate()
            .map(|(index, (kind, scope))| watcher.follow(kind, *scope).map(move |update| (index, update)));
        let mut updates = stream::select_all(streams.collect::<Vec<_>>());

        let mut unlisted: HashSet<usize> = (0..sources.len()).collect();
        let mut configs = self.engine.identities.configs.subscribe();
        let mut referents = self.referents.subscribe();
        let (mut queue, mut passes, mut leading) = (self.queue(), JoinSet::new(), false);
        let mut drift = self.drift_checks();

        while !(*stopping.borrow() && passes.is_empty()) {
            let may_start = leading && !*stopping.borrow() && configs.borrow().is_some();
            let due = queue.next_due().filter(|_| may_start);
            // `found` are the families to look at afresh, with nothing known to have changed.
            let (edited, found) = tokio::select! {
                biased;
                () = leader::until(&mut leadership, !leading) => {
                    leading = !leading;
                    // Dropping the passes aborts them, which is as safe as a crash.
                    (queue, passes, drift) = (self.queue(), JoinSet::new(), self.drift_checks());
                    (Vec::new(), lock(&self.store).keys())
                }
                Ok(()) = stopping.changed() => continue,
                Some(Ok((listings, (key, family, next, baseline)))) = passes.join_next() => {
                    drift.note(&key, baseline);
                    lock(&self.store).write_through(&key, &family, listings);
                    // The new name of an object that is being renamed has been waiting for this.
                    for owner in family.owner.iter().filter(|owner| owner.is_deleting()) {
                        lock(&self.store).waiting_for(owner).into_iter().for_each(|key| queue.check(key, Instant::now()));
                    }
                    queue.finished(key, next, Instant::now());
                    continue;
                }
                Ok(()) = configs.changed() => (Vec::new(), lock(&self.store).keys()),
                changed = referents.recv(), if !kinds.members.is_empty() => {
                    (Vec::new(), changed.map(|(kind, key)| lock(&self.store).referring_to(&kind, &key)).unwrap_or_default())
                }
                Some((index, update)) = updates.next() => {
                    let ((kind, scope), mut store) = (sources[index], lock(&self.store));
                    if let (Update::Put(object) | Update::Remove(object), true) = (&update, self.any_kind.info.is_referred_to) {
                        drop(self.referents.send((kind.kind.clone(), store.key(kind, object))));
                    }
                    match update {
                        Update::Put(object) => (Vec::from_iter(store.put(kind, *object)), Vec::new()),
                        Update::Remove(object) => (vec![store.remove(kind, &object)], Vec::new()),
                        Update::Listed(objects) if unlisted.remove(&index) => {
                            store.replace(kind, scope, objects);
                            let is_whole = unlisted.iter().all(|&other| sources[other].1 != scope);
                            let in_scope = |key: &Key| is_whole && scope.is_none_or(|only| only == key.namespace);
                            (Vec::new(), store.keys().into_iter().filter(in_scope).collect())
                        }
                        Update::Listed(objects) => (store.replace(kind, scope, objects), Vec::new()),
                    }
                }
                differing = drift.next(), if may_start => (differing, Vec::new()),
                () = tokio::time::sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                    let store = lock(&self.store);
                    let Some((key, trigger)) = queue.start(Instant::now(), |key| store.lane(key)) else { continue };
                    // A pass that saw only some of the kinds would take a family's other objects for absent.
                    let is_listed = unlisted.iter().all(|&index| sources[index].1.is_some_and(|only| only != key.namespace));
                    if let Some(family) = is_listed.then(|| store.family(&key)).flatten() {
                        let listings = store.listings;
                        passes.spawn(self.clone().pass(key, family, trigger).map(move |ending| (listings, ending)));
                    } else {
                        drift.note(&key, None);
                        queue.finished(key, NextPass::Never, Instant::now());
                    }
                    continue;
                }
            };
            let (store, now) = (lock(&self.store), Instant::now());
            let (at_rest, at_work): (Vec<_>, _) =
                found.into_iter().filter(|_| leading).partition(|key| store.is_at_rest(key));
            for key in at_rest {
                queue.check(key, now);
            }
            edited.into_iter().filter(|_| leading).chain(at_work).for_each(|key| queue.edited(key, now));
        }
    }

    fn queue(&self) -> Queue {
        Queue::new(self.settle, self.engine.pace.resync, Instant::now())
    }

    fn drift_checks(&self) -> DriftChecks {
        DriftChecks::new(self.drift_check, self.engine.pace.resync)
    }

    async fn pass(self, key: Key, mut family: Family, trigger: Trigger) -> (Key, Family, NextPass, Option<Baseline>) {
        // At this level, the span names the object on every line whatever RUST_LOG lets through.
        let span = tracing::error_span!("pass", kind = family.kinds.owner.kind, object = %key);
        span.in_scope(|| tracing::debug!(?trigger, "pass started"));
        let _ending = Ending(span.clone(), trigger);
        let start = Instant::now();
        // A panic on one family's data must not stop the others.
        let outcome = AssertUnwindSafe(self.engine.pass(self.any_kind, &mut family))
            .catch_unwind()
            .instrument(span.clone())
            .await;
        let entered = span.enter();
        let (next, baseline) = match outcome {
            Ok(Ok(ending)) => ending,
            Ok(Err(KubeError::Stale)) => (NextPass::Retry, None),
            Ok(Err(error)) => {
                tracing::warn!(%error, "pass failed");
                (NextPass::Retry, None)
            }
            Err(_) => {
                tracing::error!("pass panicked");
                (NextPass::Retry, None)
            }
        };
        self.metrics.pass_ended(&family.kinds.owner.kind, next, start.elapsed());

        drop(entered);
        (key, family, next, baseline)
    }
}

/// Logs the end of a pass, even one that is aborted.
struct Ending(tracing::Span, Trigger);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.in_scope(|| tracing::debug!(trigger = ?self.1, "pass ended"));
    }
}
