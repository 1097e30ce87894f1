//! The manifests that `plan` and `doctor` work on, as the API server would take them.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::flags;
use crate::kinds::registration::Registration;
use crate::{
    engine::model::{family::Family, json::text, object::Object},
    env,
    kinds::KINDS,
    manifests::{
        admit::Admission,
        apply::{apply, last_applied, settable},
        as_applied,
        read::{Manifest, read},
        rules::Rules,
    },
};

#[derive(clap::Args)]
pub struct Files {
    /// A file or folder of manifests, or - for standard input; up to 16 MiB in all
    #[arg(short, long, required = true, value_name = "FILE|DIR|-", value_hint = clap::ValueHint::AnyPath)]
    filename: Vec<PathBuf>,
    /// Look in the folders within a folder too
    #[arg(short = 'R', long)]
    recursive: bool,
}

/// Something that admission would refuse.
#[derive(Serialize)]
pub struct Refused {
    pub file: String,
    pub object: String,
    pub field: String,
    pub message: String,
}

/// An object's namespace, which a ProviderConfig lacks, and its `Kind/name`.
pub type Key = (String, String);

/// One object, before and after the files are applied.
pub struct Slot {
    pub before: Option<Value>,
    last_applied: Value,
    pub after: Value,
    /// What a file says of it, with the defaults. `None` unless that is admitted, and applied over a past. As JSON, since
    /// it is seldom needed.
    written: Option<Box<str>>,
    file: String,
    /// Whether a file names it, even one that is refused.
    pub is_named: bool,
    pub is_pruned: bool,
}

/// The objects that the API server would hold.
pub struct Input {
    pub slots: BTreeMap<Key, Slot>,
    pub refused: Vec<Refused>,
    /// Whether what was there before the files is known.
    pub has_past: bool,
    /// The first of the objects from before that stood for each resource. They are filed once all have been taken in.
    by_resource: OnceLock<BTreeMap<String, Key>>,
    admission: Admission,
    pub default_namespace: String,
    is_namespace_given: bool,
}

impl Files {
    /// Our objects in the files, and how many others there are.
    pub fn read(&self, may_be_empty: bool) -> anyhow::Result<(Vec<Manifest>, usize)> {
        let (ours, others) = self.read_beside(&self.filename, may_be_empty)?;
        ensure!(may_be_empty || ours.len() + others > 0, "the input has no objects");
        Ok((ours, others))
    }

    /// The same for other paths.
    pub fn read_beside(&self, paths: &[PathBuf], may_be_empty: bool) -> anyhow::Result<(Vec<Manifest>, usize)> {
        // A misspelt group is refused, and not skipped.
        let is_ours = |manifest: &Manifest| {
            text(&manifest.object["apiVersion"])
                .split(['/', '.'])
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case("hypercompute"))
        };
        let (ours, others): (_, Vec<_>) = read(paths, self.recursive, may_be_empty)?.into_iter().partition(is_ours);
        Ok((ours, others.len()))
    }
}

impl Input {
    pub fn new(kube: &flags::Kube) -> anyhow::Result<Self> {
        Ok(Self {
            slots: BTreeMap::new(),
            refused: Vec::new(),
            has_past: false,
            by_resource: OnceLock::new(),
            admission: Admission::new(),
            default_namespace: kube.default_namespace()?,
            is_namespace_given: kube.namespace.is_some(),
        })
    }

    pub fn key(&self, object: &Value) -> Key {
        let own = Some(text(&object["metadata"]["namespace"])).filter(|own| !own.is_empty());
        let title = format!("{}/{}", text(&object["kind"]), text(&object["metadata"]["name"]));
        let namespace = if object["kind"] == "ProviderConfig" { "" } else { own.unwrap_or(&self.default_namespace) };
        (namespace.to_owned(), title)
    }

    /// Takes in an object that Kubernetes holds.
    pub fn add_live(&mut self, Manifest { file, object }: Manifest) {
        let last_applied = last_applied(&object);
        self.add_past(file, object, last_applied);
    }

    /// Takes in a manifest that has been applied. One that admission refuses never was.
    pub fn add_base(&mut self, Manifest { file, mut object }: Manifest) {
        // Against itself, as it may be older than some rule.
        let (as_written, itself) = (settable(&object), object.clone());
        if self.admission.admit(&mut object, None).is_empty()
            || self.admission.admit(&mut object, Some(&itself)).is_empty()
        {
            self.add_past(file, object, as_written);
        }
    }

    fn add_past(&mut self, file: String, object: Value, last_applied: Value) {
        let (key, before) = (self.key(&object), Some(object.clone()));
        self.slots.insert(
            key,
            Slot { before, last_applied, after: object, written: None, file, is_named: false, is_pruned: false },
        );
        self.has_past = true;
    }

    /// Takes the objects that have a status for live ones, and returns the rest.
    pub fn take_live(&mut self, manifests: Vec<Manifest>) -> Vec<Manifest> {
        let mut files = Vec::new();
        for mut manifest in manifests {
            let itself = manifest.object.clone();
            if !itself["status"].is_object() || self.slots.contains_key(&self.key(&itself)) {
                files.push(manifest);
            } else if self.admit(&manifest.file, &mut manifest.object, Some(&itself)) {
                self.add_live(manifest);
            }
        }
        files
    }

    pub fn apply(&mut self, Manifest { file, mut object }: Manifest) {
        let (key, mut written) = (self.key(&object), Value::Null);
        if self.has_past || self.slots.contains_key(&key) {
            written = object.clone();
            Admission::fill_in_defaults(&mut written);
        }
        let earlier = self.slots.get(&key).filter(|slot| slot.is_named);
        let as_written = |slot: &Slot| if self.has_past { slot.written() } else { Some(slot.after.clone()) };
        if let Some((earlier, other)) = earlier.and_then(|slot| Some((as_written(slot)?, &slot.file))) {
            if settable(&earlier) != settable(&written) {
                let message = format!(
                    "{other} has this object too, and says something else. Which one counts depends on the tool, so remove one"
                );
                self.admit(&file, &mut object, None);
                self.refused.push(Refused { file, object: key.1, field: "metadata.name".to_owned(), message });
            }
            return;
        }
        let mut slot = self.slots.remove(&key);
        let before = slot.as_ref().and_then(|slot| slot.before.clone());
        if let Some((slot, before)) = slot.as_ref().zip(before.as_ref()).filter(|_| object["metadata"].is_object()) {
            object = apply(before, &slot.last_applied, &object);
        } else if self.has_past && object["metadata"].is_object() {
            object["status"] = json!({"observedGeneration": -1});
            object["metadata"]["creationTimestamp"] = format!("{:.0}", env::now()).into();
        }
        // A spec that is stored already breaks no rule by staying as it is.
        let stays = before.as_ref().is_some_and(|before| {
            Admission::fill_in_defaults(&mut object).is_empty() && before["spec"] == object["spec"]
        });
        if stays && self.misplaced(&key).is_none() || self.admit(&file, &mut object, before.as_ref()) {
            if before.as_ref().is_some_and(|before| before["spec"] != object["spec"]) {
                next_generation(&mut object);
            }
            let last_applied = slot.map(|slot| slot.last_applied).unwrap_or_default();
            let written = self.has_past.then(|| written.to_string().into());
            slot = Some(Slot { before, last_applied, after: object, written, file, is_named: true, is_pruned: false });
        }
        self.slots.extend(slot.map(|slot| (key, Slot { is_named: true, ..slot })));
    }

    fn admit(&mut self, file: &str, object: &mut Value, old: Option<&Value>) -> bool {
        let (key, earlier) = (self.key(object), self.refused.len());
        let refusals = self.admission.admit(object, old).into_iter();
        let elsewhere = self.misplaced(&key).map(|message| ("metadata.namespace".to_owned(), message));
        let refusals = refusals.map(|refusal| (refusal.field.to_string(), refusal.message)).chain(elsewhere);
        self.refused.extend(refusals.map(|(field, message)| Refused {
            file: file.to_owned(),
            object: key.1.clone(),
            field,
            message,
        }));
        self.refused.len() == earlier
    }

    fn misplaced(&self, (namespace, _): &Key) -> Option<String> {
        (self.is_namespace_given && !["", &*self.default_namespace].contains(&&**namespace))
            .then(|| format!("differs from --namespace {}", self.default_namespace))
    }

    /// The families that the operator would see, going by one `side` of each slot.
    pub fn families(&self, side: fn(&Slot) -> Option<&Value>) -> anyhow::Result<Vec<(&'static Registration, Family)>> {
        let kinds: Vec<_> =
            KINDS.iter().flat_map(|any_kind| (any_kind.info.kinds)().all().cloned().collect::<Vec<_>>()).collect();
        let objects = self.slots.iter().filter_map(|((namespace, title), slot)| {
            let object = side(slot)?;
            let kind = kinds.iter().find(|kind| object["kind"] == kind.kind)?;
            Some(
                as_applied(kind, object, namespace)
                    .map(Arc::new)
                    .with_context(|| format!("reading {title} in {}", slot.file)),
            )
        });
        let objects: Vec<Arc<Object>> = objects.collect::<Result<_, _>>()?;
        let families = KINDS.iter().flat_map(|any_kind| {
            let families = Family::group(&(any_kind.info.kinds)(), objects.iter().cloned());
            families.into_iter().map(move |family| (any_kind, family))
        });
        // Without its owner a family can't be judged, and the refusal has said why.
        let is_refused = |family: &Family| {
            let title = format!("{}/{}", family.kinds.owner.kind, family.name);
            family.owner.is_none() && self.refused.iter().any(|refused| refused.object == title)
        };
        Ok(families.filter(|(_, family)| !is_refused(family)).collect())
    }

    /// Whether the files name or prune anything.
    pub fn has_work(&self) -> bool {
        !self.refused.is_empty() || self.slots.values().any(|slot| slot.is_named || slot.is_pruned)
    }

    pub fn rules(&self) -> &Rules {
        &self.admission.rules
    }

    /// An object from before that stood for the same resource as this one, under whatever name.
    pub fn predecessor(&self, key: &Key, slot: &Slot) -> Option<&Value> {
        let by_resource = self.by_resource.get_or_init(|| {
            let mut first = BTreeMap::new();
            for (key, before) in self.slots.iter().filter_map(|(key, slot)| Some((key, slot.before.as_ref()?))) {
                first.entry(resource_of(key, before)).or_insert_with(|| key.clone());
            }
            first
        });
        self.slots.get(by_resource.get(&resource_of(key, &slot.after))?)?.before.as_ref()
    }

    pub fn slot_of(&self, object: &Object) -> Option<&Slot> {
        self.slots.get(&(object.namespace().to_owned(), object.key().to_string()))
    }
}

impl Slot {
    pub fn written(&self) -> Option<Value> {
        serde_json::from_str(self.written.as_ref()?).ok()
    }

    pub fn is_unchanged(&self) -> bool {
        let state = |object: &Value| (object["spec"].clone(), object["metadata"]["deletionTimestamp"].is_null());
        self.before.as_ref().is_some_and(|before| state(before) == state(&self.after))
    }

    pub fn prune(&mut self) {
        self.is_pruned = true;
        if self.after["metadata"]["deletionTimestamp"].is_null() {
            self.after["metadata"]["deletionTimestamp"] = format!("{:.0}", env::now()).into();
            next_generation(&mut self.after);
        }
    }
}

/// With the live object's UID and generation, a plan has the id that the operator gives it, so approvals count as they will.
fn next_generation(object: &mut Value) {
    object["metadata"]["generation"] = json!(object["metadata"]["generation"].as_i64().map(|number| number + 1));
}

/// The same for two objects of a namespace that stand for one resource.
fn resource_of((namespace, _): &Key, object: &Value) -> String {
    let spec = &object["spec"];
    let id = spec["resourceId"].as_str().unwrap_or(text(&object["metadata"]["name"]));
    json!([namespace, object["kind"], spec["clusterRef"], spec["project"], spec["location"], spec["cluster"], id])
        .to_string()
}
