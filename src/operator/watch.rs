//! Watches that start afresh after any error or silence, and report their health.

use std::{sync::Arc, time::Duration};

use futures::{
    StreamExt,
    stream::{self, BoxStream},
};
use kube::{
    Api, Client,
    api::ApiResource,
    runtime::watcher::{self, Event},
};
use tokio::time::Instant;

use super::health::Health;
use crate::engine::{io::kubernetes::is_namespace_gone, model::raw_object::RawObject, plan::next_pass::NextPass};

/// The longest wait before a failed watch is tried again.
const MAX_BACK_OFF: Duration = Duration::from_secs(10);
/// How long after it should have ended a watch is taken for dead.
const SILENCE_MARGIN: Duration = Duration::from_secs(4);

pub enum Update {
    Put(Box<RawObject>),
    Remove(Box<RawObject>),
    /// Everything that the watch covers.
    Listed(Vec<RawObject>),
}

pub struct Watcher {
    client: Client,
    config: watcher::Config,
    health: Arc<Health>,
}

/// The API server is asked to end each watch after this many seconds, so that even an idle one is heard from.
fn watch_seconds(resync: Duration) -> u32 {
    u32::try_from(resync.as_secs()).unwrap_or(u32::MAX).clamp(5, 60)
}

/// How long a watch may be silent.
pub fn patience(resync: Duration) -> Duration {
    Duration::from_secs(watch_seconds(resync).into()) + SILENCE_MARGIN
}

impl Watcher {
    pub fn new(client: Client, resync: Duration, health: Arc<Health>) -> Self {
        Self { client, config: watcher::Config::default().timeout(watch_seconds(resync)), health }
    }

    /// Follows a kind in one namespace, or in all. The stream never ends.
    pub fn follow(&self, kind: &Arc<ApiResource>, namespace: Option<&str>) -> BoxStream<'static, Update> {
        let (api, name) = match namespace {
            Some(namespace) => (
                Api::namespaced_with(self.client.clone(), namespace, &**kind),
                format!("{} in {namespace}", kind.plural),
            ),
            None => (Api::all_with(self.client.clone(), &**kind), kind.plural.clone()),
        };
        self.health.down(&name);
        let watch = Watch {
            api,
            name,
            config: self.config.clone(),
            health: self.health.clone(),
            events: None,
            errors: 0,
            listed_at: Instant::now(),
            is_gone: false,
        };
        stream::unfold(watch, async |mut watch| Some((watch.next().await, watch))).boxed()
    }
}

struct Watch {
    api: Api<RawObject>,
    name: String,
    config: watcher::Config,
    health: Arc<Health>,
    events: Option<BoxStream<'static, watcher::Result<Event<RawObject>>>>,
    /// Failures in a row. A listing that works doesn't end the row, as the watch after it may not.
    errors: u32,
    listed_at: Instant,
    /// Whether the namespace was last found not to exist.
    is_gone: bool,
}

impl Watch {
    async fn next(&mut self) -> Update {
        let mut listed = Vec::new();
        loop {
            let events =
                self.events.get_or_insert_with(|| watcher::watcher(self.api.clone(), self.config.clone()).boxed());
            match events.next().await.transpose() {
                Ok(Some(Event::Apply(object))) => return Update::Put(object.into()),
                Ok(Some(Event::Delete(object))) => return Update::Remove(object.into()),
                Ok(Some(Event::Init)) => listed.clear(),
                Ok(Some(Event::InitApply(object))) => listed.push(object),
                Ok(Some(Event::InitDone)) => {
                    self.health.up(&self.name);
                    (self.listed_at, self.is_gone) = (Instant::now(), false);
                    return Update::Listed(listed);
                }
                Ok(None) => self.events = None,
                Err(_) if is_namespace_gone(&self.api.clone().into_client(), self.api.namespace()).await => {
                    self.events = None;
                    self.health.up(&self.name);
                    if !std::mem::replace(&mut self.is_gone, true) {
                        tracing::warn!(watch = self.name, "the namespace does not exist; take it off --namespaces");
                        return Update::Listed(Vec::new());
                    }
                    tokio::time::sleep(MAX_BACK_OFF).await;
                }
                // A watch that resumes says nothing until something changes. A new listing shows that it works.
                Err(error) => {
                    tracing::warn!(watch = self.name, %error, "can't watch; check the API server, the CRDs and RBAC");
                    let had_worked = self.health.down(&self.name) && self.listed_at.elapsed() > MAX_BACK_OFF;
                    self.errors = if had_worked { 1 } else { self.errors.saturating_add(1) };
                    self.events = None;
                    tokio::time::sleep(NextPass::Retry.delay(self.errors, MAX_BACK_OFF).unwrap_or(MAX_BACK_OFF)).await;
                }
            }
        }
    }
}
