//! The watched objects, filed by family so that a pass finds its members without a scan. No I/O.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    sync::Arc,
};

use crate::engine::{Family, Kinds, Object};

/// Names a family.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

pub struct Store {
    kinds: Kinds,
    /// Each family's objects by title.
    families: HashMap<Key, BTreeMap<String, Arc<Object>>>,
}

impl Store {
    pub fn new(kinds: Kinds) -> Self {
        Self { kinds, families: HashMap::new() }
    }

    pub fn is_owner(&self, object: &Object) -> bool {
        object.kind == self.kinds.owner
    }

    pub fn keys(&self) -> Vec<Key> {
        self.families.keys().cloned().collect()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.families.values().flat_map(BTreeMap::values)
    }

    fn key(&self, object: &Object) -> Key {
        let name = if self.is_owner(object) { object.name() } else { object.owner_name() };
        Key { namespace: object.namespace().to_owned(), name: name.to_owned() }
    }

    pub fn family(&self, key: &Key) -> Option<Family> {
        let objects = self.families.get(key)?.values().cloned();
        let (owners, members): (Vec<_>, _) = objects.partition(|object| self.is_owner(object));
        let Key { namespace, name } = key.clone();
        Some(Family { kinds: self.kinds.clone(), namespace, name, owner: owners.into_iter().next(), members })
    }

    /// Files an object from a watch. Returns its family if that needs a pass.
    pub fn put(&mut self, object: Arc<Object>) -> Option<Key> {
        let key = self.key(&object);
        let family = self.families.entry(key.clone()).or_default();
        let old = family.get(&object.title());
        if old.is_some_and(|old| old.meta.uid == object.meta.uid && version(old) > version(&object)) {
            return None;
        }
        let is_news = old.is_none_or(|old| is_news(old, &object));
        family.insert(object.title(), object);
        is_news.then_some(key)
    }

    /// Takes in what a pass wrote, so that the next doesn't have to wait for the watch to see it.
    pub fn write_through(&mut self, key: &Key, family: &Family) {
        for new in family.objects() {
            let old = self.families.get_mut(key).and_then(|objects| objects.get_mut(&new.title()));
            if let Some(old) = old.filter(|old| old.meta.uid == new.meta.uid && version(old) <= version(new)) {
                *old = new.clone();
            }
        }
    }

    pub fn remove(&mut self, object: &Object) -> Key {
        let key = self.key(object);
        if let Some(family) = self.families.get_mut(&key) {
            family.remove(&object.title());
            if family.is_empty() {
                self.families.remove(&key);
            }
        }
        key
    }

    /// Makes `listed` all there is of the objects that a watch `covers`. Returns the families that need a pass.
    pub fn replace(&mut self, covers: impl Fn(&Object) -> bool, listed: Vec<Arc<Object>>) -> Vec<Key> {
        let mut before: HashMap<_, _> = self
            .objects()
            .filter(|object| covers(object))
            .map(|object| (object.meta.uid.clone(), object.clone()))
            .collect();
        for object in before.values() {
            self.remove(object);
        }
        let mut keys = Vec::new();
        for object in listed {
            let unchanged = before.remove(&object.meta.uid).is_some_and(|old| !is_news(&old, &object));
            keys.extend(self.put(object).filter(|_| !unchanged));
        }
        keys.extend(before.values().map(|gone| self.key(gone)));
        keys
    }
}

fn version(object: &Object) -> u64 {
    object.meta.resource_version.as_ref().and_then(|version| version.parse().ok()).unwrap_or_default()
}

/// Whether someone else changed something that matters. Our own writes must not count, or each
/// would cut a back-off short.
fn is_news(old: &Object, new: &Object) -> bool {
    let lost_finalizer = old.has_finalizer() && !new.has_finalizer() && !new.is_deleting();
    lost_finalizer
        || old.meta.uid != new.meta.uid
        || old.meta.generation != new.meta.generation
        || old.meta.annotations != new.meta.annotations
        || old.is_deleting() != new.is_deleting()
}
