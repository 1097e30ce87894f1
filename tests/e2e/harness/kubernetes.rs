//! What a user does in a namespace. Objects go by their title, `Kind/name`.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use reqwest::Method;
use serde_json::{Value, json};

use super::{ControlPlane, eventually, items, text};

pub struct Namespace {
    pub plane: Arc<ControlPlane>,
    pub name: String,
    /// The kinds that `all` lists: a cluster's three, and any other that has been applied.
    kinds: Mutex<BTreeSet<String>>,
}

pub fn title(object: &Value) -> String {
    format!("{}/{}", text(&object["kind"]), text(&object["metadata"]["name"]))
}

pub fn condition<'a>(object: &'a Value, kind: &str) -> &'a Value {
    items(&object["status"]["conditions"]).iter().find(|condition| condition["type"] == kind).unwrap_or_default()
}

/// The Ready condition's reason, or nothing if the status is behind the spec.
pub fn reason(object: &Value) -> &str {
    let is_current = object["status"]["observedGeneration"] == object["metadata"]["generation"];
    if is_current { text(&condition(object, "Ready")["reason"]) } else { "" }
}

impl Namespace {
    pub fn create(plane: Arc<ControlPlane>, name: &str) -> Self {
        let namespace = json!({"metadata": {"name": name}});
        plane.call(Method::POST, "/api/v1/namespaces", Some(("application/json", &namespace))).unwrap();
        let namespace = Self { plane, name: name.to_owned(), kinds: Mutex::default() };
        namespace.list_only(&["Cluster", "NodeSet", "StorageResource"]);
        namespace
    }

    pub fn list_only(&self, kinds: &[&str]) {
        *self.kinds.lock().unwrap() = kinds.iter().map(|&kind| kind.to_owned()).collect();
    }

    pub fn path(&self, title: &str) -> String {
        let (kind, name) = title.split_once('/').unwrap();
        format!("/apis/hypercompute.dev/v1alpha1/namespaces/{}/{}s/{name}", self.name, kind.to_lowercase())
    }

    pub fn kubectl(&self, arguments: &str) -> Result<String, String> {
        self.plane.kubectl(&format!("-n {} {arguments}", self.name))
    }

    /// Applies on the server. `options` are more query parameters.
    pub fn try_apply(&self, object: &Value, options: &str) -> Result<Value, String> {
        self.kinds.lock().unwrap().insert(text(&object["kind"]).to_owned());
        let path =
            format!("{}?fieldManager=test&force=true&fieldValidation=Strict{options}", self.path(&title(object)));
        self.plane.call(Method::PATCH, &path, Some(("application/apply-patch+yaml", object)))
    }

    #[track_caller]
    pub fn apply(&self, objects: &[Value]) {
        for object in objects {
            self.try_apply(object, "").unwrap();
        }
    }

    pub fn try_merge(&self, title: &str, patch: &Value) -> Result<Value, String> {
        let url = format!("{}?fieldValidation=Strict", self.path(title));
        self.plane.call(Method::PATCH, &url, Some(("application/merge-patch+json", patch)))
    }

    /// Merges into the spec.
    #[track_caller]
    pub fn patch(&self, title: &str, spec: Value) {
        self.try_merge(title, &Value::from_iter([("spec", spec)])).unwrap();
    }

    pub fn annotate(&self, title: &str, key: &str, value: &str) {
        self.try_merge(title, &json!({"metadata": {"annotations": {key: value}}})).unwrap();
    }

    pub fn delete(&self, title: &str) {
        self.plane.call(Method::DELETE, &self.path(title), None).unwrap();
    }

    pub fn delete_all(&self) {
        self.all().iter().for_each(|object| self.delete(&title(object)));
    }

    /// Makes every object disappear behind the operator's back, as losing the management cluster would.
    pub fn lose_all(&self) {
        for title in self.all().iter().map(title) {
            self.try_merge(&title, &json!({"metadata": {"finalizers": null}})).unwrap();
            self.delete(&title);
        }
    }

    pub fn find(&self, title: &str) -> Option<Value> {
        match self.plane.call(Method::GET, &self.path(title), None) {
            Err(error) if error.starts_with("404") => None,
            reply => Some(reply.unwrap()),
        }
    }

    #[track_caller]
    pub fn get(&self, title: &str) -> Value {
        self.find(title).unwrap_or_else(|| panic!("{title} is gone"))
    }

    pub fn all(&self) -> Vec<Value> {
        let kinds = self.kinds.lock().unwrap().clone();
        let lists = kinds.iter().map(|kind| self.find(&format!("{kind}/")).unwrap_or_default());
        lists.flat_map(|list| items(&list["items"]).to_vec()).collect()
    }

    #[track_caller]
    pub fn until(&self, title: &str, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(&format!("{title} {what}"), || {
            let object = self.find(title).unwrap_or_default();
            if holds(&object) { Ok(object) } else { Err(object["status"].to_string()) }
        })
    }

    /// Waits for a Ready reason that describes the present spec.
    #[track_caller]
    pub fn wait(&self, title: &str, wanted: &str) -> Value {
        self.until(title, wanted, |object| reason(object) == wanted)
    }

    /// Waits for a Ready reason, and returns its message.
    #[track_caller]
    pub fn message(&self, title: &str, wanted: &str) -> String {
        text(&condition(&self.wait(title, wanted), "Ready")["message"]).to_owned()
    }

    #[track_caller]
    pub fn gone(&self, title: &str) {
        self.until(title, "to go", Value::is_null);
    }

    /// The objects that are not Ready, each with its condition.
    pub fn unready(&self) -> Vec<String> {
        let unready = self.all().into_iter().filter(|object| reason(object) != "UpToDate");
        unready.map(|object| format!("{}: {}", title(&object), condition(&object, "Ready"))).collect()
    }

    #[track_caller]
    pub fn all_ready(&self) {
        eventually("everything to be Ready", || {
            Some(self.unready()).filter(|unready| !unready.is_empty()).map_or(Ok(()), Err)
        });
    }

    #[track_caller]
    pub fn all_gone(&self) {
        eventually("everything to go", || self.all().first().map_or(Ok(()), |left| Err(left.to_string())));
    }

    pub fn events(&self) -> Vec<Value> {
        let path = format!("/apis/events.k8s.io/v1/namespaces/{}/events", self.name);
        items(&self.plane.call(Method::GET, &path, None).unwrap()["items"]).to_vec()
    }

    /// Waits for an Event on an object, and returns it.
    #[track_caller]
    pub fn event(&self, title: &str, reason: &str) -> Value {
        eventually(&format!("the Event {reason} on {title}"), || {
            let about =
                |event: &Value| format!("{}/{}", text(&event["regarding"]["kind"]), text(&event["regarding"]["name"]));
            self.events().into_iter().find(|event| about(event) == title && event["reason"] == reason).ok_or(())
        })
    }
}
