//! Runs one kind. A single loop fills the store and the queue, so a trigger never arrives before
//! the change behind it. A standby keeps its store current, and starts no pass.

use std::{
    collections::HashSet,
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures::{FutureExt, StreamExt, stream};
use tokio::{sync::watch::Receiver, task::JoinSet, time::Instant};
use tracing::Instrument;

use super::{
    leader, lock,
    metrics::Metrics,
    queue::Queue,
    store::{Key, Store},
    watch::{Update, Watcher},
};
use crate::{
    engine::{Engine, Family, KubeError, Object, Profile, schedule::Wake},
    gcp::Term,
};

/// The most passes that run at once.
const CONCURRENCY: usize = 64;

#[derive(Clone)]
pub struct Controller {
    pub engine: Arc<Engine>,
    pub profile: &'static Profile,
    pub store: Arc<Mutex<Store>>,
    pub metrics: Arc<Metrics>,
    pub settle: Duration,
}

impl Controller {
    /// Returns once it is `stopping` and no pass is running.
    pub async fn run(self, watcher: &Watcher, mut term: Receiver<Term>, mut stopping: Receiver<bool>) {
        let kinds = (self.profile.kinds)();
        let scopes = self.engine.kubernetes.scopes();
        let sources: Vec<_> = kinds.all().flat_map(|kind| scopes.iter().map(move |&scope| (kind, scope))).collect();
        let streams = sources
            .iter()
            .enumerate()
            .map(|(index, (kind, scope))| watcher.follow(kind, *scope).map(move |update| (index, update)));
        let mut updates = stream::select_all(streams.collect::<Vec<_>>());

        let mut unlisted: HashSet<usize> = (0..sources.len()).collect();
        let mut configs = self.engine.identities.configs.subscribe();
        let (mut queue, mut passes, mut leading) = (self.queue(), JoinSet::new(), false);

        while !(*stopping.borrow() && passes.is_empty()) {
            let may_start = leading && !*stopping.borrow() && configs.borrow().is_some();
            let due = queue.next_due().filter(|_| may_start && passes.len() < CONCURRENCY);
            let edited = tokio::select! {
                biased;
                () = leader::until(&mut term, !leading) => {
                    leading = !leading;
                    // Dropping the passes aborts them, which is as safe as a crash.
                    (queue, passes) = (self.queue(), JoinSet::new());
                    lock(&self.store).keys()
                }
                Ok(()) = stopping.changed() => continue,
                Some(Ok((key, family, wake))) = passes.join_next() => {
                    lock(&self.store).write_through(&key, &family);
                    queue.finished(key, wake, Instant::now());
                    continue;
                }
                Ok(()) = configs.changed() => lock(&self.store).keys(),
                Some((index, update)) = updates.next() => match update {
                    Update::Put(object) => Vec::from_iter(lock(&self.store).put(object)),
                    Update::Remove(object) => vec![lock(&self.store).remove(&object)],
                    Update::Listed(objects) => {
                        unlisted.remove(&index);
                        let (kind, scope) = sources[index];
                        let covers = |object: &Object| object.kind == *kind && scope.is_none_or(|only| only == object.namespace());
                        lock(&self.store).replace(covers, objects)
                    }
                },
                () = tokio::time::sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                    let Some(key) = queue.start() else { continue };
                    // A pass that saw only some of the kinds would take a family's other objects for absent.
                    let is_listed = unlisted.iter().all(|&index| sources[index].1.is_some_and(|only| only != key.namespace));
                    match lock(&self.store).family(&key) {
                        Some(_) if !is_listed => queue.finished(key, Wake::Retry, Instant::now()),
                        Some(family) => drop(passes.spawn(self.clone().pass(key, family))),
                        None => queue.finished(key, Wake::Never, Instant::now()),
                    }
                    continue;
                }
            };
            for key in edited.into_iter().filter(|_| leading) {
                queue.edited(key, Instant::now());
            }
        }
    }

    fn queue(&self) -> Queue {
        Queue::new(self.settle, self.engine.resync)
    }

    async fn pass(self, key: Key, mut family: Family) -> (Key, Family, Wake) {
        // At this level, the span names the object on every line whatever RUST_LOG lets through.
        let span = tracing::error_span!("pass", kind = family.kinds.owner.kind, object = %key);
        span.in_scope(|| tracing::debug!("pass started"));
        let _ending = Ending(span.clone());
        let start = Instant::now();
        // A panic on one family's data must not stop the others.
        let outcome =
            AssertUnwindSafe(self.engine.pass(self.profile, &mut family)).catch_unwind().instrument(span.clone()).await;
        let entered = span.enter();
        let wake = match outcome {
            Ok(Ok(wake)) => wake,
            Ok(Err(KubeError::Stale)) => Wake::Retry,
            Ok(Err(error)) => {
                tracing::warn!(%error, "pass failed");
                Wake::Retry
            }
            Err(_) => {
                tracing::error!("pass panicked");
                Wake::Retry
            }
        };
        self.metrics.pass_ended(&family.kinds.owner.kind, wake, start.elapsed());

        drop(entered);
        (key, family, wake)
    }
}

/// Logs the end of a pass, even one that is aborted.
struct Ending(tracing::Span);

impl Drop for Ending {
    fn drop(&mut self) {
        self.0.in_scope(|| tracing::debug!("pass ended"));
    }
}
