//! What a request to Google would do if it worked.

use std::collections::BTreeMap;

use serde_json::Value;

use super::size;
use crate::sim::{
    call::{Call, Time, at},
    catalogue::{ADMIN, BUCKET, Harm, Kind, POOL, STORAGE, Values},
};

#[derive(Clone)]
pub struct Request {
    pub(super) kind: &'static Kind,
    pub(super) id: String,
    pub(super) mask: String,
    pub(super) left: Time,
    pub(super) creates: bool,
    pub(super) deletes: bool,
    pub(super) changes: Vec<Change>,
    /// The node sets that it makes larger than they really are, with their new sizes.
    pub(super) grows: BTreeMap<String, u32>,
}

/// What a request does to one resource or entry.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub kind: &'static Kind,
    pub id: String,
    pub before: Option<Values>,
    pub after: Option<Values>,
    /// After a failure, this may differ from what reads show.
    pub real: Option<Values>,
    /// Whether it is a queued resource that has ended, and so has no nodes to lose.
    pub(super) has_ended: bool,
    /// The object that it is for, if only one could be.
    pub(super) object: Option<Value>,
}

impl Change {
    pub fn title(&self) -> String {
        format!("{}/{}", self.kind.name, self.id)
    }

    /// The fields that differ, each with its value before and after.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Option<&String>, Option<&String>)> {
        let both = self.kind.fields.iter().map(|field| {
            let [before, after] = [&self.before, &self.after].map(|values| values.as_ref()?.get(field.name));
            (field.name, before, after)
        });
        both.filter(|(_, before, after)| self.after.is_some() && before != after)
    }

    pub fn disrupts(&self) -> bool {
        let is_harmful = |(name, before, after)| match self.kind.field(name).harm {
            Harm::IfLowered => size(after) < size(before).min(size(self.real.as_ref().and_then(|real| real.get(name)))),
            ref harm => *harm == Harm::Always,
        };
        self.before.is_some()
            && if self.after.is_none() { self.kind != ADMIN && !self.has_ended } else { self.fields().any(is_harmful) }
    }
}

impl Request {
    pub fn changes(&self, title: &str) -> bool {
        self.changes.iter().any(|change| change.title() == title)
    }

    /// Whether it adds this storage to the cluster.
    pub(super) fn attaches(&self, id: &str) -> bool {
        self.changes.iter().any(|change| change.kind == STORAGE && change.id == id && change.before.is_none())
    }
}

/// The resource once the call has worked.
pub(super) fn outcome(call: &Call, kind: &Kind, resource: &Value) -> Value {
    let (mut new, body) = (resource.clone(), &call.body);
    match &*call.method {
        "DELETE" => return Value::Null,
        "POST" if call.path.ends_with(":setSize") => new["size"] = body["nodeCount"].clone(),
        "POST" if call.path.contains(':') => {}
        "POST" if kind == POOL => {
            new = body["nodePool"].clone();
            new["size"] = body["nodePool"]["initialNodeCount"].clone();
        }
        "POST" => return body.clone(),
        "PATCH" if kind == BUCKET => json_patch::merge(&mut new, body),
        "PUT" if body["resourceLabels"].is_object() => {
            new["config"]["resourceLabels"] = body["resourceLabels"]["labels"].clone();
        }
        "PUT" => new["config"]["linuxNodeConfig"] = body["linuxNodeConfig"].clone(),
        _ => {
            for path in call.parameter("updateMask").split(',') {
                *path.split('.').fold(&mut new, |inner, key| &mut inner[key]) =
                    at(body, &path.replace('.', "/")).clone();
            }
        }
    }
    new
}
