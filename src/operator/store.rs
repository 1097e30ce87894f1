//! The watched objects, filed by family so that a pass finds its members without a scan. No I/O.

use std::{collections::BTreeMap, fmt, sync::Arc};

use kube::api::ApiResource;
use serde::Deserialize;
use serde_json::Value;

use super::{queue::Lane, signals::Role, summary::Summary};
use crate::{
    api::{FINALIZER, reason::Reason},
    engine::model::{
        family::{Family, Kinds},
        object::Object,
        raw_object::RawObject,
    },
};

/// A family is large once its specs have more bytes than this. As many smaller ones as a project may plan at once are no larger
/// together than one cluster may be.
const LARGE: usize = 256 << 10;

/// Names a family.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

pub struct Stored {
    pub kind: Arc<ApiResource>,
    pub summary: Summary,
    raw: RawObject,
}

/// What filing and queueing need of a spec.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Links {
    project: String,
    cluster_ref: BTreeMap<String, String>,
}

impl Stored {
    fn new(kind: &Arc<ApiResource>, raw: RawObject) -> Self {
        Self { kind: kind.clone(), summary: Summary::of(&raw, Role::of(&kind.kind)), raw }
    }

    pub fn name(&self) -> &str {
        self.raw.meta.name.as_deref().unwrap_or_default()
    }

    fn is(&self, kind: &Arc<ApiResource>, raw: &RawObject) -> bool {
        Arc::ptr_eq(&self.kind, kind) && self.raw.meta.name == raw.meta.name
    }
}

pub struct Store {
    pub kinds: Kinds,
    families: BTreeMap<Key, Vec<Stored>>,
    /// How many listings have been taken in.
    pub listings: u64,
}

impl Store {
    pub fn new(kinds: Kinds) -> Self {
        Self { kinds, families: BTreeMap::new(), listings: 0 }
    }

    pub fn keys(&self) -> Vec<Key> {
        self.families.keys().cloned().collect()
    }

    pub fn objects(&self) -> impl Iterator<Item = (&Key, &Stored)> {
        self.families.iter().flat_map(|(key, family)| family.iter().map(move |object| (key, object)))
    }

    pub fn key(&self, kind: &Arc<ApiResource>, raw: &RawObject) -> Key {
        let name = if *kind == self.kinds.owner {
            raw.meta.name.clone()
        } else {
            raw.spec::<Links>().cluster_ref.remove("name")
        };
        Key { namespace: raw.meta.namespace.clone().unwrap_or_default(), name: name.unwrap_or_default() }
    }

    pub fn family(&self, key: &Key) -> Option<Family> {
        let objects = self.families.get(key)?.iter().map(|stored| Arc::new(stored.raw.unpack(&stored.kind)));
        let (owners, mut members): (Vec<_>, Vec<_>) = objects.partition(|object| object.kind == self.kinds.owner);
        members.sort_by_cached_key(|member| member.key());
        let Key { namespace, name } = key.clone();
        Some(Family { kinds: self.kinds.clone(), namespace, name, owner: owners.into_iter().next(), members })
    }

    /// The families with a member that names an object of another kind, in a field such as `bucketRef`.
    pub fn referring_to(&self, kind: &str, Key { namespace, name }: &Key) -> Vec<Key> {
        let field = format!("{}Ref", kind.to_lowercase());
        let refers = |stored: &Stored| {
            stored.raw.mentions(name)
                && stored.kind != self.kinds.owner
                && stored.raw.spec::<Value>()[&field]["name"] == *name
        };
        self.families_with(namespace, refers)
    }

    /// The families whose owner names the resource that `owner` has.
    pub fn waiting_for(&self, owner: &Object) -> Vec<Key> {
        let id = owner.resource_id();
        let waits = |stored: &Stored| {
            stored.summary.reason == Some(Reason::OwnedByOther)
                && (stored.name() == id || stored.raw.mentions(id))
                && stored.raw.unpack(&stored.kind).is_namesake_of(owner)
        };
        self.families_with(owner.namespace(), waits)
    }

    fn families_with(&self, namespace: &str, is_meant: impl Fn(&Stored) -> bool) -> Vec<Key> {
        let families = self.families.range(Key { namespace: namespace.to_owned(), name: String::new() }..);
        let families = families.take_while(|(key, _)| key.namespace == namespace);
        families.filter(|(_, family)| family.iter().any(&is_meant)).map(|(key, _)| key.clone()).collect()
    }

    pub fn lane(&self, key: &Key) -> Lane {
        let family = || self.families.get(key).into_iter().flatten();
        let owner = family().find(|stored| stored.kind == self.kinds.owner);
        let project = owner.map(|owner| owner.raw.spec::<Links>().project).unwrap_or_default();
        let size: usize = family().map(|stored| stored.raw.spec_size()).sum();
        if size > LARGE { Lane::Large(project) } else { Lane::Project(project) }
    }

    /// Whether the family's statuses say that nothing is waiting to be done.
    pub fn is_at_rest(&self, key: &Key) -> bool {
        self.families.get(key).is_some_and(|family| family.iter().all(|stored| stored.summary.is_at_rest))
    }

    /// Files an object from a watch. Returns its family if that needs a pass.
    pub fn put(&mut self, kind: &Arc<ApiResource>, raw: RawObject) -> Option<Key> {
        let key = self.key(kind, &raw);
        let family = self.families.entry(key.clone()).or_default();
        let Some(old) = family.iter_mut().find(|stored| stored.is(kind, &raw)) else {
            family.reserve_exact(1);
            family.push(Stored::new(kind, raw));
            return Some(key);
        };
        if old.raw.meta.uid == raw.meta.uid && version(&old.raw.meta) > version(&raw.meta) {
            return None;
        }
        let is_news = is_news(&old.raw, &raw);
        *old = Stored::new(kind, raw);
        is_news.then_some(key)
    }

    /// Takes in what a pass wrote, so that the next doesn't have to wait for the watch to see it.
    /// `listings` is the count when the pass began. A listing since then wins, as it may follow a restore of etcd, after which
    /// lower versions are the newer ones.
    pub fn write_through(&mut self, key: &Key, family: &Family, listings: u64) {
        if listings != self.listings {
            return;
        }
        for stored in self.families.get_mut(key).into_iter().flatten() {
            let old = &stored.raw;
            let new = family.objects().find(|new| new.meta.uid == old.meta.uid);
            // Releasing the last finalizer leaves the version as it was.
            if let Some(new) = new.filter(|new| version(&new.meta) >= version(&old.meta) && new.meta != old.meta) {
                *stored = Stored::new(&stored.kind, RawObject::of(new));
            }
        }
    }

    pub fn remove(&mut self, kind: &Arc<ApiResource>, raw: &RawObject) -> Key {
        let key = self.key(kind, raw);
        if let Some(family) = self.families.get_mut(&key) {
            family.retain(|stored| !stored.is(kind, raw));
            if family.is_empty() {
                self.families.remove(&key);
            }
        }
        key
    }

    /// Makes `listed` all there is of a kind, in one namespace or in all. Returns the families that need a pass.
    pub fn replace(&mut self, kind: &Arc<ApiResource>, namespace: Option<&str>, listed: Vec<RawObject>) -> Vec<Key> {
        self.listings += 1;
        let mut before = BTreeMap::new();
        self.families.retain(|key, family| {
            let covered = family
                .extract_if(.., |stored| stored.kind == *kind && namespace.is_none_or(|only| only == key.namespace));
            before.extend(covered.map(|stored| (stored.raw.meta.uid.clone(), stored.raw)));
            !family.is_empty()
        });
        let mut keys = Vec::new();
        for raw in listed {
            let unchanged = before
                .remove(&raw.meta.uid)
                .is_some_and(|old| !is_news(&old, &raw) && version(&old.meta) <= version(&raw.meta));
            keys.extend(self.put(kind, raw).filter(|_| !unchanged));
        }
        keys.extend(before.values().map(|gone| self.key(kind, gone)));
        keys
    }
}

fn version(meta: &kube::core::ObjectMeta) -> u64 {
    meta.resource_version.as_ref().and_then(|version| version.parse().ok()).unwrap_or_default()
}

/// Whether someone else changed something that matters. Our own writes must not count, or each
/// would cut a back-off short.
fn is_news(RawObject { meta: old, .. }: &RawObject, RawObject { meta: new, .. }: &RawObject) -> bool {
    let is_held = |meta: &kube::core::ObjectMeta| meta.finalizers.iter().flatten().any(|name| name == FINALIZER);
    let lost_finalizer = is_held(old) && !is_held(new) && new.deletion_timestamp.is_none();
    lost_finalizer
        || old.uid != new.uid
        || old.generation != new.generation
        || old.annotations != new.annotations
        || old.deletion_timestamp != new.deletion_timestamp
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::api::cluster::Cluster;

    fn at(version: u32, generation: u32) -> RawObject {
        let metadata =
            json!({"name": "a", "uid": "a", "resourceVersion": version.to_string(), "generation": generation});
        serde_json::from_value(json!({"metadata": metadata})).unwrap()
    }

    #[test]
    fn after_a_restore_of_etcd_the_listing_wins_over_a_pass_that_began_before() {
        let mut store = Store::new(Kinds::only::<Cluster>());
        let kind = store.kinds.owner.clone();
        let key = store.put(&kind, at(900, 1)).unwrap();
        let (listings, family) = (store.listings, store.family(&key).unwrap());
        // The status may have gone back too, so the family needs a pass.
        assert_eq!(store.replace(&kind, None, vec![at(500, 1)]), std::slice::from_ref(&key));
        store.write_through(&key, &family, listings);
        assert_eq!(store.put(&kind, at(501, 2)), Some(key));
    }
}
