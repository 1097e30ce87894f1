//! `hypercompute export`

use std::{collections::BTreeSet, io::Write, process::ExitCode};

use anyhow::{bail, ensure};
use serde_json::Value;

use super::{
    flags,
    terminal::{BAD, WARY, remark},
};
use crate::{
    api::annotation::TAKE_OVER,
    engine::model::marks::Marks,
    engine::{
        io::{
            catalog::Catalog,
            gather::{Gatherer, Others},
        },
        model::{
            json::{last_segment, text},
            reads::Reads,
        },
    },
    gcp::{self, Api, Detail, ErrorCause, ResourceName},
    kinds::{KINDS, storage::mounts},
    manifests::export::{Exporter, Tidy},
};

const FORMS: &str = "write a full name such as projects/PROJECT/locations/us-central1/clusters/ID, \
    or projects/PROJECT/locations/LOCATION for all that is there";

#[derive(clap::Args)]
pub struct Args {
    /// projects/PROJECT/locations/LOCATION for all that is there, or with clusters/ID, jobs/ID,
    /// nodes/ID, queuedResources/ID, clusters/GKE_CLUSTER/nodePools/ID, vmwareAdminClusters/ID, instances/ID or
    /// buckets/NAME after it
    name: String,
    #[command(flatten)]
    cloud: flags::Cloud,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let cloud = args.cloud.client()?;
    // A URL or a full resource name will do as well.
    let segments: Vec<_> = args
        .name
        .trim()
        .split('/')
        .skip_while(|segment| *segment != "projects")
        .filter(|segment| !segment.is_empty())
        .collect();
    let ["projects", project, "locations" | "zones", location, path @ ..] = &segments[..] else {
        bail!("{FORMS}");
    };
    ensure!(segments.iter().all(|segment| !segment.trim_matches('.').is_empty()), "{FORMS}");
    let apis = KINDS.iter().flat_map(|any_kind| any_kind.info.apis.iter().map(move |api| (any_kind, *api)));
    let names = apis.filter_map(|(any_kind, api)| Some((any_kind, name_in(api, project, location, path)?)));
    let names: Vec<_> = names.filter(|(_, name)| name.api.places.has(location)).collect();
    ensure!(
        !names.is_empty(),
        "{location} has nothing of that sort; {FORMS}. A TPU node is in a zone, and the others but for node pools in a region"
    );

    let (mut exporter, mut written, mut failed) = (Exporter::new(), 0, false);
    let mut printed = BTreeSet::new();
    for (any_kind, name) in names {
        let is_legacy = !std::ptr::eq(any_kind.info.apis[0], name.api);
        let no_others = Catalog::default();
        let mut gatherer = Gatherer::new(any_kind, &cloud, Others::Given(&no_others));
        match find(&cloud, &name).await {
            Ok(found) => {
                let makers = if any_kind.info.is_referred_to && !found.is_empty() {
                    clusters_near(&mut gatherer, &name).await
                } else {
                    Value::Null
                };
                for (name, resource) in found {
                    if let Some(cluster) = mounts::maker(&makers, &name) {
                        // An exported cluster has it among its StorageResources.
                        if !printed.contains(cluster) {
                            let note = format!("skipped {name}: {cluster} has made it, and destroys it when it goes");
                            remark(WARY, "note", &note);
                        }
                        continue;
                    }
                    let mut reads = Reads::default();
                    gatherer.read_in_the_cloud(&(any_kind.export_reads)(&name, &resource), &mut reads).await;
                    let manifests = exporter.export(any_kind, &name, &resource, &reads);
                    write(&mut exporter, &manifests, &name, &resource)?;
                    written += manifests.len();
                    printed.insert(name.to_string());
                    failed |= exporter.has_lost_a_resource;
                }
            }
            // The API is not offered in this location.
            Err(error) if path.is_empty() && !is_legacy && error.cause == ErrorCause::NotFound => {}
            // Neither a retired API nor one that is turned off holds anything. Storage takes roles that not everyone has.
            Err(error)
                if ((is_legacy || any_kind.info.is_referred_to && path.is_empty()) && error.is_refusal())
                    || (path.is_empty() && error.detail == Some(Detail::ApiDisabled)) =>
            {
                remark(WARY, "warning", &format!("skipped {}/{}: {error}", name.api.service, name.api.version));
            }
            Err(error) => {
                remark(BAD, "error", &format!("reading {} from {}: {error}", name.api.collection, name.api.service));
                failed = true;
            }
        }
    }
    ensure!(written > 0 || failed, "nothing was found at {}", segments.join("/"));
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The clusters that may have made some storage.
async fn clusters_near(gatherer: &mut Gatherer<'_>, name: &ResourceName) -> Value {
    let (listing, mut reads) = (mounts::clusters_in(&name.project, name.region()), Reads::default());
    gatherer.read_in_the_cloud(&[listing.clone()].into(), &mut reads).await;
    reads.json(&listing).cloned().unwrap_or_else(|error| {
        if error.cause == ErrorCause::NotFound {
            return Value::Null;
        }
        remark(
            WARY,
            "warning",
            &format!("can't tell whether a cluster has made this storage, and would destroy it: {error}"),
        );
        Value::Null
    })
}

/// What `path` names in an API, if anything. An empty ID, or parent's ID, stands for all.
fn name_in(api: &'static Api, project: &str, location: &str, path: &[&str]) -> Option<ResourceName> {
    let (parent_id, rest) = match (api.within, path) {
        (Some(within), [collection, parent_id, rest @ ..]) if *collection == within && !rest.is_empty() => {
            (*parent_id, rest)
        }
        (None, _) | (_, []) => ("", path),
        _ => return None,
    };
    let id = match rest {
        [] => "",
        [collection] if *collection == api.collection => "",
        [collection, id] if *collection == api.collection => id,
        _ => return None,
    };
    Some(ResourceName {
        api,
        project: project.into(),
        location: location.into(),
        parent_id: parent_id.into(),
        id: id.into(),
    })
}

async fn find(cloud: &gcp::Client, name: &ResourceName) -> Result<Vec<(ResourceName, Value)>, gcp::Error> {
    if !name.id.is_empty() {
        return Ok(Vec::from_iter(cloud.get(name).await?.map(|resource| (name.clone(), resource))));
    }
    let parent_ids = if name.api.within.is_some() && name.parent_id.is_empty() {
        cloud.parent_ids(name).await?
    } else {
        vec![name.parent_id.clone()]
    };
    let mut found = Vec::new();
    for parent_id in parent_ids {
        let name = ResourceName { parent_id, ..name.clone() };
        let named = |item: &Value| ResourceName { id: last_segment(text(&item["name"])).to_owned(), ..name.clone() };
        cloud.list_beside(&name, &mut |item| found.push((named(item), item.clone()))).await?;
    }
    found.sort_by_key(|(name, _)| name.to_string());
    Ok(found)
}

/// Prints a resource's manifests and warnings.
fn write(exporter: &mut Exporter, manifests: &[Value], name: &ResourceName, resource: &Value) -> anyhow::Result<()> {
    if let Some(Marks { owner: mark, .. }) = Marks::on(resource, name.api).filter(|_| !manifests.is_empty()) {
        exporter.warnings.push(format!(
            "{name} has an owner already. Any other object needs the annotation {TAKE_OVER}={mark}, once that one is gone"
        ));
    }
    exporter.warnings.drain(..).for_each(|warning| remark(WARY, "warning", &warning));
    for manifest in manifests {
        write!(std::io::stdout(), "---\n{}", serde_saphyr::to_string(&Tidy(manifest))?)?;
    }
    Ok(())
}
