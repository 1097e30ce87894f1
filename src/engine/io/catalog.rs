//! The objects that the command line has read, filed so that a plan of many doesn't search them all for each.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use crate::engine::model::{
    object::Object,
    reads::{Answer, Read, Reads, Scope},
};

/// Each object is filed under its kind, name, resource's ID, owner's name and claim.
#[derive(Default)]
pub struct Catalog(HashMap<String, Vec<Arc<Object>>>);

impl Catalog {
    pub fn of<'a>(objects: impl IntoIterator<Item = &'a Arc<Object>>) -> Self {
        let mut catalog = Self::default();
        for object in objects {
            let claim = object.status.common.claim.as_deref().unwrap_or_default();
            let terms = [&object.kind.kind, object.name(), object.resource_id(), object.owner_name(), claim];
            for term in BTreeSet::from(terms) {
                catalog.0.entry(term.to_owned()).or_default().push(object.clone());
            }
        }
        catalog
    }

    /// Of the objects that are filed under `term`, those that are meant.
    pub fn find(&self, term: &str, is_meant: impl Fn(&Object) -> bool) -> Vec<Arc<Object>> {
        self.0.get(term).into_iter().flatten().filter(|object| is_meant(object)).cloned().collect()
    }

    /// The objects of `Read::Namesakes`.
    pub fn namesakes(&self, owner: &Object) -> Vec<Arc<Object>> {
        let owners = self.find(owner.resource_id(), |other| other.is_namesake_of(owner));
        let members = owners.iter().flat_map(|other| {
            self.find(other.name(), |it| (it.namespace(), it.owner_name()) == (other.namespace(), other.name()))
        });
        members.chain(owners.iter().cloned()).collect()
    }

    /// Answers a read of objects that `owner` has asked for. Any other read is left as it is.
    pub fn answer(&self, read: &Read, owner: &Object, reads: &mut Reads) {
        let found = match read {
            Read::Objects(kind, Scope::Everywhere) => self.find(kind, |object| object.kind.kind == *kind),
            Read::Objects(kind, Scope::Named(name)) => self.find(name, |object| {
                object.kind.kind == *kind && object.namespace() == owner.namespace() && object.name() == name
            }),
            Read::Namesakes => self.namesakes(owner),
            _ => return,
        };
        reads.0.insert(read.clone(), Ok(Answer::Objects(found)));
    }
}

#[cfg(test)]
mod tests {
    use kube::api::ApiResource;
    use serde_json::{Value, json};

    use super::*;
    use crate::api::cluster::Cluster;

    #[test]
    fn namesakes_are_the_other_owners_of_an_id_in_the_namespace_with_their_members() {
        let owners = Arc::new(ApiResource::erase::<Cluster>(&()));
        let members = Arc::new(ApiResource { kind: "Member".to_owned(), ..(*owners).clone() });
        let object = |kind, namespace: &str, name: &str, spec: Value| {
            let object = json!({"metadata": {"namespace": namespace, "name": name}, "spec": spec});
            Arc::new(Object::from_json(kind, &object).unwrap())
        };
        let objects = [
            object(&owners, "a", "new", json!({"resourceId": "old"})),
            object(&owners, "a", "old", json!({})),
            object(&members, "a", "part", json!({"clusterRef": {"name": "old"}})),
            object(&members, "a", "old", json!({"clusterRef": {"name": "new"}})),
            object(&owners, "a", "far", json!({"resourceId": "old", "project": "other"})),
            object(&owners, "b", "old", json!({})),
            object(&members, "b", "foreign", json!({"clusterRef": {"name": "old"}})),
        ];
        let catalog = Catalog::of(&objects);
        let found = |index: usize| {
            catalog.namesakes(&objects[index]).iter().map(|object| object.key().to_string()).collect::<Vec<_>>()
        };
        assert_eq!(found(0), ["Member/part", "Cluster/old"]);
        assert_eq!(found(1), ["Member/old", "Cluster/new"]);
        assert_eq!(found(5), [""; 0]);
    }
}
