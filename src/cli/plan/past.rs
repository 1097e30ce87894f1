//! What was there before the files: where it comes from, what pruning takes away, and what the files do to its guards.

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Context, ensure};
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, ListParams},
};
use serde_json::json;

use super::providers;
use crate::{
    api::provider_config::ProviderConfig,
    cli::{
        flags,
        input::{Files, Input, Slot},
    },
    engine::{io::catalog::Catalog, model::object::Object},
    kinds::KINDS,
    manifests::{read::Manifest, selector::Selector},
};

#[derive(clap::Args)]
pub struct Past {
    /// The manifests as they were before the change: a file or a folder
    #[arg(long, value_name = "FILE|DIR", value_hint = clap::ValueHint::AnyPath, conflicts_with = "live")]
    base: Vec<PathBuf>,
    /// Apply the files over the objects that Kubernetes holds now
    #[arg(long)]
    live: bool,
    /// Plan the deletion of each object from --base or --live that the files lack. With --live, that is every object of
    /// ours in --namespace and in the namespaces that the files name
    #[arg(long)]
    prune: bool,
    /// As for kubectl apply: skip the manifests, and prune none of the objects, whose labels don't match this
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Option<Selector>,
}

/// What was left out.
#[derive(Default)]
pub struct Skipped {
    pub other_kinds: usize,
    pub unselected: usize,
    /// Whether Kubernetes would not list them.
    pub provider_configs: bool,
    /// The objects from before that are neither in the files nor pruned.
    pub unpruned: Vec<String>,
}

impl Past {
    pub fn is_given(&self) -> bool {
        self.live || !self.base.is_empty()
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    /// The past, with the files applied over it.
    pub async fn with(&self, files: &Files, kube: &flags::Kube) -> anyhow::Result<(Input, Skipped)> {
        let (mut input, (mut manifests, other_kinds)) = (Input::new(kube)?, files.read(self.prune)?);
        let mut skipped = Skipped { other_kinds, ..Skipped::default() };
        let has_configs = manifests.iter().any(|manifest| manifest.object["kind"] == providers::KIND);
        let mut named = BTreeSet::new();
        if self.live {
            let namespaced = manifests.iter().filter(|manifest| manifest.object["kind"] != providers::KIND);
            named.extend(namespaced.map(|manifest| input.key(&manifest.object).0));
            named.extend((kube.namespace.is_some() || manifests.is_empty()).then(|| input.default_namespace.clone()));
            let client = kube.client().await?;
            live(&client, &named).await?.into_iter().for_each(|object| input.add_live(object));
            match list(Api::all_with(client.clone(), &ApiResource::erase::<ProviderConfig>(&()))).await {
                Err(kube::Error::Api(status)) if status.code == 403 && !has_configs => skipped.provider_configs = true,
                found => found
                    .context("listing the ProviderConfigs, as the chart's role view-provider-configs allows")?
                    .for_each(|config| input.add_live(config)),
            }
            // Whoever uses a ProviderConfig that the files edit may lose it, in whatever namespace.
            let edited = manifests.iter().filter(|file| file.object["kind"] == providers::KIND).filter_map(|file| {
                Some(&input.slots.get(&input.key(&file.object))?.after)
                    .filter(|live| live["spec"] != file.object["spec"])
            });
            let users =
                edited.flat_map(providers::users).filter(|user| !named.contains(*user)).map(str::to_owned).collect();
            live(&client, &users).await?.into_iter().for_each(|object| input.add_live(object));
        } else if self.base.is_empty() {
            manifests = input.take_live(manifests);
        } else {
            files.read_beside(&self.base, true)?.0.into_iter().for_each(|manifest| input.add_base(manifest));
            remember_what_was_declared(&mut input)?;
        }
        input.has_past |= self.is_given();
        ensure!(input.has_past || !self.prune, "--prune has to know what was there before; add --base or --live");
        let selector = self.selector.clone().unwrap_or_default();
        let (selected, unselected): (Vec<_>, Vec<_>) =
            manifests.into_iter().partition(|file| selector.matches(&file.object));
        for manifest in selected {
            input.apply(manifest);
        }
        let is_theirs = |namespace: &str, slot: &Slot| match namespace {
            _ if !self.live => true,
            "" => self.selector.is_some() || providers::is_from_the_files(&input, &slot.after, &named),
            _ => named.contains(namespace),
        };
        let gone = input
            .slots
            .iter()
            .filter(|(key, slot)| !slot.is_named && selector.matches(&slot.after) && is_theirs(&key.0, slot));
        let gone: BTreeSet<_> = gone.map(|(key, _)| key.clone()).collect();
        if self.prune {
            input.slots.iter_mut().filter(|(key, _)| gone.contains(key)).for_each(|(_, slot)| slot.prune());
        } else if input.slots.values().any(|slot| slot.is_named) {
            skipped.unpruned = gone.into_iter().map(|(_, title)| title).collect();
        }
        ensure!(
            unselected.is_empty() || input.has_work(),
            "the selector matches none of the objects in the files, so there is nothing to plan; correct -l, or their labels"
        );
        Ok((input, Skipped { unselected: unselected.len(), ..skipped }))
    }
}

async fn live(client: &Client, namespaces: &BTreeSet<String>) -> anyhow::Result<Vec<Manifest>> {
    let mut objects = Vec::new();
    // Admission refuses any other name, and the plan says so.
    let is_name = |name: &&String| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    for kinds in KINDS.iter().map(|any_kind| (any_kind.info.kinds)()) {
        for (kind, namespace) in
            kinds.all().flat_map(|kind| namespaces.iter().filter(is_name).map(move |namespace| (kind, namespace)))
        {
            let found = list(Api::namespaced_with(client.clone(), namespace, &**kind)).await;
            objects.extend(found.with_context(|| format!("listing the {} in the namespace {namespace}", kind.plural))?);
        }
    }
    Ok(objects)
}

async fn list(api: Api<DynamicObject>) -> kube::Result<impl Iterator<Item = Manifest>> {
    let found = match api.list(&ListParams::default()).await {
        // With no CRD, there are no objects yet.
        Err(kube::Error::Api(status)) if status.code == 404 => Vec::new(),
        found => found?.items,
    };
    Ok(found.into_iter().map(|object| Manifest { file: "Kubernetes".to_owned(), object: json!(object) }))
}

/// A file has no status. This gives it the part that tells which fields to clear once the spec has dropped them.
fn remember_what_was_declared(input: &mut Input) -> anyhow::Result<()> {
    let families = input.families(|slot| slot.before.as_ref())?;
    let all = Catalog::of(families.iter().flat_map(|(_, family)| family.objects()));
    for preview in
        families.iter().flat_map(|(any_kind, family)| crate::manifests::preview::creation(any_kind, family, &all))
    {
        let slot = input.slots.get_mut(&(preview.object.namespace().to_owned(), preview.object.key().to_string()));
        for object in slot.into_iter().flat_map(|slot| slot.before.iter_mut().chain([&mut slot.after])) {
            if object["status"].is_null() {
                object["status"] = json!({"declared": preview.declares});
            }
        }
    }
    Ok(())
}

/// The references of an object that stays: each field, the `Kind/name` that it names, and that object if there is one.
pub fn references<'a>(
    input: &'a Input,
    object: &Object,
) -> impl Iterator<Item = (&'static str, String, Option<&'a Slot>)> {
    let fields =
        [("clusterRef", "Cluster"), ("filestoreRef", "Filestore"), ("lustreRef", "Lustre"), ("bucketRef", "Bucket")];
    fields.into_iter().filter(|_| !object.is_deleting()).filter_map(|(field, kind)| {
        let target = format!("{kind}/{}", object.spec[field]["name"].as_str()?);
        Some((field, target.clone(), input.slots.get(&(object.namespace().to_owned(), target))))
    })
}

/// For each reference of an object that stays to one that is missing or goes, a sentence that says so, and whether the files
/// bring that about.
pub fn dangling(input: &Input, object: &Object) -> Vec<(String, bool)> {
    let each = references(input, object).filter_map(|(field, target, slot)| {
        let fate = match slot {
            Some(slot) if slot.is_pruned => "would be deleted. Remove this object too, or keep that one",
            Some(_) => return None,
            None if input.slot_of(object).is_some_and(Slot::is_unchanged) => {
                "does not exist, and these files don't change that"
            }
            None if input.has_past => {
                "is not in the input, and was not there before. Correct the name, or add its file"
            }
            None => "is not in the input. Correct the name, or add its file with another -f",
        };
        let is_new = slot.is_some() || !input.slot_of(object).is_some_and(Slot::is_unchanged);
        Some((format!("spec.{field} names nothing: {} {fate}.", target.replace('/', " ")), is_new))
    });
    each.collect()
}
