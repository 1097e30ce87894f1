//! `hypercompute plan`

use std::{collections::BTreeMap, io::Write, path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use futures::{StreamExt, stream};

use super::{
    flags,
    report::{Entry, Refused, Report},
};
use crate::{
    engine::{Family, Object, json::text},
    kinds::PROFILES,
    manifests::{
        admit::Admission,
        as_applied,
        read::{Manifest, read},
    },
};

/// How many resources are read at once.
const CONCURRENCY: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder of manifests, or - for standard input; up to 16 MiB in all
    #[arg(short, long, required = true, value_name = "FILE|DIR|-", value_hint = clap::ValueHint::AnyPath)]
    filename: Vec<PathBuf>,
    /// Look in the folders within a folder too
    #[arg(short = 'R', long)]
    recursive: bool,
    /// How to write the plan
    #[arg(short, long, default_value = "text", value_name = "FORMAT")]
    output: Format,
    /// Exit with 2 if anything would change. Errors are always 1
    #[arg(long)]
    detailed_exitcode: bool,
    /// The operator's own, which with the namespace decides whose a resource is
    #[arg(long, env = "HYPERCOMPUTE_INSTALLATION", default_value = "default", value_name = "NAME")]
    installation: String,
    #[command(flatten)]
    kube: flags::Kube,
    #[command(flatten)]
    cloud: flags::Cloud,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

pub async fn run(args: Args, earlier: flags::Kube) -> anyhow::Result<ExitCode> {
    let cloud = args.cloud.client()?;
    let mut manifests = read(&args.filename, args.recursive)?;
    let total = manifests.len();
    manifests.retain(|manifest| text(&manifest.object["apiVersion"]).split('/').next() == Some("hypercompute.dev"));
    ensure!(total > 0, "the input has no objects");
    let mut report = Report { other_kinds: total - manifests.len(), ..Report::default() };
    let objects = admit(manifests, &args.kube.or(earlier), &mut report)?;

    let families = PROFILES.iter().flat_map(|profile| {
        let families = Family::group(&(profile.kinds)(), objects.iter().cloned());
        families.into_iter().map(move |family| (profile, family))
    });
    // Without its owner a family can't be planned, and the refusal has said why.
    let is_refused = |family: &Family| {
        let title = format!("{}/{}", family.kinds.owner.kind, family.name);
        family.owner.is_none() && report.refused.iter().any(|refused| refused.object == title)
    };
    let families: Vec<_> = families.filter(|(_, family)| !is_refused(family)).collect();
    let forecasts = stream::iter(&families).map(async |(profile, family)| {
        match profile.forecast(&cloud, &args.installation, family).await {
            Ok(forecasts) => forecasts.into_iter().map(Entry::from).collect(),
            Err(trouble) => Vec::from_iter(family.objects().next().map(|object| Entry::failed(object, trouble))),
        }
    });
    report.objects = forecasts.buffered(CONCURRENCY).concat().await;

    match args.output {
        Format::Text => report.text().print()?,
        Format::Json => writeln!(std::io::stdout(), "{:#}", report.json())?,
        Format::Markdown => write!(std::io::stdout(), "{}", report.markdown())?,
    }
    Ok(ExitCode::from(match (report.errors(), report.changes().count()) {
        (0, 1..) if args.detailed_exitcode => 2,
        (0, _) => 0,
        _ => 1,
    }))
}

/// The objects that the API server would take. Of two with one name, the later is applied over
/// the earlier, and so keeps its status.
fn admit(manifests: Vec<Manifest>, kube: &flags::Kube, report: &mut Report) -> anyhow::Result<Vec<Arc<Object>>> {
    let (mut admission, default) = (Admission::new(), kube.default_namespace()?);
    let kinds: Vec<_> =
        PROFILES.iter().flat_map(|profile| (profile.kinds)().all().cloned().collect::<Vec<_>>()).collect();
    let mut objects = BTreeMap::<_, Arc<Object>>::new();
    for Manifest { file, mut object } in manifests {
        let refusals = admission.admit(&mut object).into_iter();
        let mut refusals: Vec<_> = refusals.map(|refusal| (refusal.field.to_string(), refusal.message)).collect();
        let namespace = Some(text(&object["metadata"]["namespace"])).filter(|own| !own.is_empty()).unwrap_or(&default);
        if kube.namespace.as_ref().is_some_and(|given| given != namespace) {
            refusals.push(("metadata.namespace".to_owned(), format!("differs from --namespace {default}")));
        }
        let title = format!("{}/{}", text(&object["kind"]), text(&object["metadata"]["name"]));
        if let Some(kind) = kinds.iter().find(|kind| refusals.is_empty() && object["kind"] == kind.kind) {
            let (key, mut applied) = (
                (namespace.to_owned(), title.clone()),
                as_applied(kind, &object, namespace).with_context(|| format!("reading {title} in {file}"))?,
            );
            if let Some(earlier) = objects.get(&key).filter(|_| object["status"].is_null()) {
                applied.status.clone_from(&earlier.status);
                applied.meta.annotations = applied.meta.annotations.or(earlier.meta.annotations.clone());
            }
            objects.insert(key, Arc::new(applied));
        }
        let refused = |(field, message)| Refused { file: file.clone(), object: title.clone(), field, message };
        report.refused.extend(refusals.into_iter().map(refused));
    }
    Ok(objects.into_values().collect())
}
