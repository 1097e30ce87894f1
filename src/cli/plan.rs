//! `hypercompute plan`

use std::{io::Write, process::ExitCode};

use clap::ValueEnum;
use futures::{StreamExt, stream};

use super::{
    flags,
    input::{Files, Input},
    report::{Entry, Report},
};
use crate::engine::plan::preview::Preview;

/// How many resources are read at once.
const CONCURRENCY: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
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
    let Input { families, refused, other_kinds, live_only } = args.files.read(&args.kube.or(earlier))?;
    let mut report = Report { refused, other_kinds, live_only, ..Report::default() };
    let all: Vec<_> = families.iter().filter_map(|(_, family)| family.owner.clone()).collect();
    let previews =
        stream::iter(&families).map(|(any_kind, family)| any_kind.preview(&cloud, &args.installation, family, &all));
    for (previews, (_, family)) in previews.buffered(CONCURRENCY).collect::<Vec<_>>().await.into_iter().zip(&families) {
        match previews {
            Ok(previews) => {
                let is_blind =
                    |preview: &Preview| preview.owns && preview.object.status.common.observed_generation.is_none();
                report.is_blind_to_removals |= previews.iter().any(is_blind);
                report.objects.extend(previews.into_iter().map(Entry::from));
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
