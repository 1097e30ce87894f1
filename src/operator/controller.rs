//! Runs one kind. A single loop owns the store and the queue, so a trigger never arrives before
//! the change behind it.

use std::{collections::HashSet, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures::{FutureExt, StreamExt, stream};
use kube::{
    api::{ApiResource, DynamicObject},
    runtime::{WatchStreamExt, watcher},
};
use tokio::{task::JoinSet, time::Instant};
use tracing::Instrument;

use super::{
    queue::Queue,
    store::{Key, Store},
};
use crate::engine::{Engine, Family, Kind, KubeError, Object, schedule::Wake};

/// The most passes that run at once.
const CONCURRENCY: usize = 64;

/// One kind in one namespace, or in all.
struct Watch {
    kind: Arc<ApiResource>,
    namespace: Option<String>,
    /// What a listing that is under way has returned so far.
    listed: Vec<Arc<Object>>,
}

pub async fn run<K: Kind + 'static>(engine: Arc<Engine>, settle: Duration) {
    let kinds = K::kinds();
    let (mut watches, mut streams) = (Vec::new(), Vec::new());
    for kind in kinds.all() {
        for api in engine.kubernetes.scopes(kind) {
            let index = watches.len();
            watches.push(Watch {
                kind: kind.clone(),
                namespace: api.namespace().map(str::to_owned),
                listed: Vec::new(),
            });
            streams.push(
                watcher(api, watcher::Config::default()).default_backoff().map(move |event| (index, event)).boxed(),
            );
        }
    }
    let mut events = stream::select_all(streams);
    // A pass that saw only some of the kinds would take a family's other objects for absent.
    let mut unlisted: HashSet<_> = (0..watches.len()).collect();
    let (mut store, mut queue) = (Store::new(kinds), Queue::new(settle, engine.resync));
    let mut passes = JoinSet::new();

    loop {
        let due = queue.next_due().filter(|_| unlisted.is_empty() && passes.len() < CONCURRENCY);
        tokio::select! {
            biased;
            Some(Ok((key, family, wake))) = passes.join_next() => {
                store.write_through(&key, &family);
                queue.finished(key, wake, Instant::now());
            }
            Some((index, event)) = events.next() => match event {
                Ok(event) => {
                    if matches!(event, watcher::Event::InitDone) && unlisted.remove(&index) && unlisted.is_empty() {
                        tracing::info!("watching");
                    }
                    for key in watches[index].file(event, &mut store) {
                        queue.edited(key, Instant::now());
                    }
                }
                Err(error) => tracing::warn!(kind = watches[index].kind.kind, %error, "can't watch; are the CRDs installed?"),
            },
            () = tokio::time::sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                let Some(key) = queue.start() else { continue };
                match store.family(&key) {
                    Some(family) => drop(passes.spawn(pass::<K>(engine.clone(), key, family))),
                    None => queue.finished(key, Wake::Never, Instant::now()),
                }
            }
        }
    }
}

impl Watch {
    /// Files an event, and returns the families that need a pass.
    fn file(&mut self, event: watcher::Event<DynamicObject>, store: &mut Store) -> Vec<Key> {
        let read = |object| Arc::new(Object::new(&self.kind, object));
        match event {
            watcher::Event::Apply(object) => return Vec::from_iter(store.put(read(object))),
            watcher::Event::Delete(object) => return vec![store.remove(&read(object))],
            watcher::Event::Init => self.listed.clear(),
            watcher::Event::InitApply(object) => self.listed.push(read(object)),
            watcher::Event::InitDone => {
                let covers = |object: &Object| {
                    object.kind == self.kind && self.namespace.as_deref().is_none_or(|only| only == object.namespace())
                };
                return store.replace(covers, std::mem::take(&mut self.listed));
            }
        }
        Vec::new()
    }
}

async fn pass<K: Kind>(engine: Arc<Engine>, key: Key, mut family: Family) -> (Key, Family, Wake) {
    let span = tracing::info_span!("pass", kind = family.kinds.owner.kind, object = %key);
    span.in_scope(|| tracing::debug!("pass started"));
    // A panic on one family's data must not stop the others.
    let outcome = AssertUnwindSafe(engine.pass::<K>(&mut family)).catch_unwind().instrument(span.clone()).await;
    let _entered = span.enter();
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
    tracing::debug!(?wake, "pass ended");
    (key, family, wake)
}
