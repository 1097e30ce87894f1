//! `hypercompute plan`

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Write,
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use futures::{StreamExt, stream};
use serde_json::Value;

use super::{
    flags,
    report::{Entry, Refused, Report},
};
use crate::{
    engine::{
        Family, Forecast, Object,
        json::{entries, object_at, text},
    },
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
    let forecasts =
        stream::iter(&families).map(|(profile, family)| profile.forecast(&cloud, &args.installation, family));
    for (forecasts, (_, family)) in forecasts.buffered(CONCURRENCY).collect::<Vec<_>>().await.into_iter().zip(&families)
    {
        match forecasts {
            Ok(forecasts) => {
                let is_blind =
                    |forecast: &Forecast| forecast.owns && forecast.object.status.common.observed_generation.is_none();
                report.is_blind_to_removals |= forecasts.iter().any(is_blind);
                report.objects.extend(forecasts.into_iter().map(Entry::from));
            }
            Err(trouble) => report.objects.extend(family.objects().next().map(|object| Entry::failed(object, trouble))),
        }
    }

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
/// the earlier, and if that is a live object, keeps its status and can't change what is immutable.
fn admit(manifests: Vec<Manifest>, kube: &flags::Kube, report: &mut Report) -> anyhow::Result<Vec<Arc<Object>>> {
    let (mut admission, default) = (Admission::new(), kube.default_namespace()?);
    let kinds: Vec<_> =
        PROFILES.iter().flat_map(|profile| (profile.kinds)().all().cloned().collect::<Vec<_>>()).collect();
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
        let refusals = admission.admit(&mut object, earlier).into_iter();
        let mut refusals: Vec<_> = refusals.map(|refusal| (refusal.field.to_string(), refusal.message)).collect();
        if kube.namespace.as_ref().is_some_and(|given| *given != key.0) {
            refusals.push(("metadata.namespace".to_owned(), format!("differs from --namespace {default}")));
        }
        if refusals.is_empty() {
            applied.insert(key.clone(), (object, file.clone()));
        }
        let refused = |(field, message)| Refused { file: file.clone(), object: key.1.clone(), field, message };
        report.refused.extend(refusals.into_iter().map(refused));
    }
    if live_only.len() < applied.len() {
        report.live_only = live_only.into_iter().map(|(_, title)| title).collect();
    }
    let objects = applied.iter().filter_map(|((namespace, title), (object, file))| {
        let kind = kinds.iter().find(|kind| object["kind"] == kind.kind)?;
        Some(as_applied(kind, object, namespace).map(Arc::new).with_context(|| format!("reading {title} in {file}")))
    });
    objects.collect()
}
