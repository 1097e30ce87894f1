//! The latest listing of each project and location. At a resync it stands in for a read of each
//! resource, but only to find that nothing has changed: whatever else it suggests is read again.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde_json::Value;
use tokio::time::Instant;

use crate::{
    engine::{model::json, plan::ownership},
    gcp::{self, ResourceName},
};

/// A resource over this size, in bytes, is not kept, and so is read by itself.
const BODY_LIMIT: usize = 256 << 10;

#[derive(Default)]
pub struct ListCache(Mutex<HashMap<String, Arc<Place>>>);

#[derive(Default)]
struct Place {
    /// When the last listing began. It is held while one is made, so that one serves all who wait.
    began: tokio::sync::Mutex<Option<Instant>>,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// Every ID, with the resource as JSON if that is kept. `None` if the listing failed.
    resources: Option<HashMap<String, Option<Box<str>>>>,
    /// Those that have been read by themselves, and perhaps changed, since the listing began.
    outdated: HashSet<String>,
    /// The unmarked resources that some object looks at.
    watched: HashSet<String>,
    /// Digests of the resources that say they are busy, and were found to have no operation.
    idle: HashMap<String, String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same for the resources that one listing shows.
pub fn key(identity: &str, name: &ResourceName) -> String {
    format!("{identity} {} {}", name.api.version, ResourceName { id: String::new(), ..name.clone() })
}

impl ListCache {
    /// The resource, or its absence, in a listing that `identity` made within `max_age`. `Err` if that can't tell.
    pub async fn look_up(
        &self,
        cloud: &gcp::Client,
        identity: &str,
        name: &ResourceName,
        max_age: Duration,
    ) -> Result<Option<Value>, ()> {
        let place = {
            let mut places = lock(&self.0);
            if !places.contains_key(&key(identity, name)) {
                let is_stale = |place: &Place| {
                    place.began.try_lock().is_ok_and(|began| began.is_some_and(|began| began.elapsed() > max_age * 3))
                };
                places.retain(|_, place| !is_stale(place));
            }
            places.entry(key(identity, name)).or_default().clone()
        };
        let mut began = place.began.lock().await;
        // With a margin, or a resource that is alone here would now and then get its last resync's listing.
        if began.is_none_or(|began| began.elapsed() >= max_age * 19 / 20) {
            let now = Instant::now();
            place.refresh(cloud, name).await;
            *began = Some(now);
        }
        drop(began);

        let mut known = lock(&place.known);
        match known.resources.as_ref().filter(|_| !known.outdated.contains(&name.id)).ok_or(())?.get(&name.id) {
            None => Ok(None),
            Some(Some(body)) => serde_json::from_str(body).map(|body| Some(cloud.masked(body))).map_err(drop),
            Some(None) => {
                known.watched.insert(name.id.clone());
                Err(())
            }
        }
    }

    pub fn note_idle(&self, identity: &str, name: &ResourceName, resource: &Value) {
        if let Some(place) = lock(&self.0).get(&key(identity, name)) {
            lock(&place.known).idle.insert(name.id.clone(), json::digest_of_text(&resource.to_string(), 16));
        }
    }

    pub fn is_known_idle(&self, identity: &str, name: &ResourceName, resource: &Value) -> bool {
        let place = lock(&self.0).get(&key(identity, name)).cloned();
        place.is_some_and(|place| {
            lock(&place.known).idle.get(&name.id) == Some(&json::digest_of_text(&resource.to_string(), 16))
        })
    }

    /// The resource is being read by itself, after which the listing must not take it back in time.
    pub fn outdate(&self, identity: &str, name: &ResourceName) {
        if let Some(place) = lock(&self.0).get(&key(identity, name)) {
            lock(&place.known).outdated.insert(name.id.clone());
        }
    }
}

impl Place {
    async fn refresh(&self, cloud: &gcp::Client, name: &ResourceName) {
        let Known { mut watched, idle, .. } = std::mem::take(&mut *lock(&self.known));
        watched.insert(name.id.clone());
        let mut resources = HashMap::new();
        let mut keep = |resource: &Value| {
            let id = json::last_segment(json::text(&resource["name"]));
            let is_wanted = watched.contains(id) || ownership::mark_on(resource, name.api).is_some();
            let body = is_wanted.then(|| resource.to_string()).filter(|body| body.len() <= BODY_LIMIT);
            resources.insert(id.to_owned(), body.map(String::into_boxed_str));
        };
        let listed = cloud.list_beside(name, &mut keep).await;
        watched.retain(|id| resources.contains_key(id));
        let mut known = lock(&self.known);
        known.idle.extend(idle.into_iter().filter(|(id, _)| resources.contains_key(id)));
        (known.resources, known.watched) = (listed.ok().map(|()| resources), watched);
    }
}
