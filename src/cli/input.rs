//! The manifests that `plan` and `doctor` work on, as the API server would take them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::Value;

use super::flags;
use crate::{
    engine::{
        model::{
            family::Family,
            json::{entries, object_at, text},
            object::Object,
        },
        plan::any_kind::AnyKind,
    },
    kinds::KINDS,
    manifests::{
        admit::Admission,
        as_applied,
        read::{Manifest, read},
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

#[derive(Default)]
pub struct Input {
    pub families: Vec<(&'static AnyKind, Family)>,
    pub refused: Vec<Refused>,
    /// How many objects are not ours.
    pub other_kinds: usize,
    /// The live objects that no manifest beside them names.
    pub live_only: Vec<String>,
}

/// Something that admission would refuse.
#[derive(Serialize)]
pub struct Refused {
    pub file: String,
    pub object: String,
    pub field: String,
    pub message: String,
}

impl Files {
    pub fn read(&self, kube: &flags::Kube) -> anyhow::Result<Input> {
        let mut manifests = read(&self.filename, self.recursive)?;
        let total = manifests.len();
        manifests.retain(|manifest| text(&manifest.object["apiVersion"]).split('/').next() == Some("hypercompute.dev"));
        ensure!(total > 0, "the input has no objects");
        let mut input = Input { other_kinds: total - manifests.len(), ..Input::default() };
        let objects = admit(manifests, kube, &mut input)?;

        let families = KINDS.iter().flat_map(|any_kind| {
            let families = Family::group(&(any_kind.kinds)(), objects.iter().cloned());
            families.into_iter().map(move |family| (any_kind, family))
        });
        // Without its owner a family can't be judged, and the refusal has said why.
        let is_refused = |family: &Family| {
            let title = format!("{}/{}", family.kinds.owner.kind, family.name);
            family.owner.is_none() && input.refused.iter().any(|refused| refused.object == title)
        };
        input.families = families.filter(|(_, family)| !is_refused(family)).collect();
        Ok(input)
    }
}

/// The objects that the API server would take. Of two with one name, the later is applied over
/// the earlier, and if that is a live object, keeps its status and can't change what is immutable.
fn admit(manifests: Vec<Manifest>, kube: &flags::Kube, input: &mut Input) -> anyhow::Result<Vec<Arc<Object>>> {
    let (mut admission, default) = (Admission::new(), kube.default_namespace()?);
    let kinds: Vec<_> =
        KINDS.iter().flat_map(|any_kind| (any_kind.kinds)().all().cloned().collect::<Vec<_>>()).collect();
    let mut applied = BTreeMap::<_, (Value, String)>::new();
    let mut live_only = BTreeSet::new();
    for Manifest { file, mut object } in manifests {
        let namespace =
            Some(text(&object["metadata"]["namespace"])).filter(|own| !own.is_empty()).unwrap_or(&default).to_owned();
        let key = (namespace, format!("{}/{}", text(&object["kind"]), text(&object["metadata"]["name"])));
        let earlier = applied.get(&key).map(|(earlier, _)| earlier).filter(|earlier| earlier["status"].is_object());
        if let Some(earlier) = earlier.filter(|_| object["status"].is_null()) {
            object["status"] = earlier["status"].clone();
            for (name, value) in entries(&earlier["metadata"]["annotations"]) {
                object_at(&mut object, "metadata.annotations").entry(name).or_insert_with(|| value.clone());
            }
            live_only.remove(&key);
        } else if object["status"].is_object() {
            live_only.insert(key.clone());
        }
        // A live object has been admitted already, perhaps before a rule was added.
        let itself = (earlier.is_none() && object["status"].is_object()).then(|| object.clone());
        let refusals = admission.admit(&mut object, earlier.or(itself.as_ref())).into_iter();
        let mut refusals: Vec<_> = refusals.map(|refusal| (refusal.field.to_string(), refusal.message)).collect();
        if kube.namespace.as_ref().is_some_and(|given| *given != key.0) {
            refusals.push(("metadata.namespace".to_owned(), format!("differs from --namespace {default}")));
        }
        if refusals.is_empty() {
            applied.insert(key.clone(), (object, file.clone()));
        }
        let refused = |(field, message)| Refused { file: file.clone(), object: key.1.clone(), field, message };
        input.refused.extend(refusals.into_iter().map(refused));
    }
    if live_only.len() < applied.len() {
        input.live_only = live_only.into_iter().map(|(_, title)| title).collect();
    }
    let objects = applied.iter().filter_map(|((namespace, title), (object, file))| {
        let kind = kinds.iter().find(|kind| object["kind"] == kind.kind)?;
        Some(as_applied(kind, object, namespace).map(Arc::new).with_context(|| format!("reading {title} in {file}")))
    });
    objects.collect()
}
