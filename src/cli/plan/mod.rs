//! `hypercompute plan`

mod entry;
mod gate;
mod guards;
mod later;
mod markdown;
mod past;
mod providers;
mod report;

use std::{collections::BTreeMap, io::Write, process::ExitCode};

use anyhow::ensure;
use clap::ValueEnum;
use futures::{StreamExt, stream};

use self::{entry::Entry, gate::Allowance, past::Past, report::Report};
use super::{
    flags,
    input::{Files, Input},
    risk::Risk,
};
use crate::{
    doctor::{self, CheckResult},
    engine::{
        io::catalog::Catalog,
        model::{family::Family, object::Object},
    },
    gcp,
    kinds::registration::Registration,
    manifests::preview::{self, Preview},
};

/// How many resources are read at once.
const CONCURRENCY: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    past: Past,
    /// How to write the plan
    #[arg(short, long, default_value = "text", value_name = "FORMAT")]
    output: Format,
    /// Exit with 2 if anything would change. Errors are always 1
    #[arg(long)]
    detailed_exitcode: bool,
    /// Exit with 3 if the files bring a change with one of these effects, separated by commas. It needs --live or --base
    #[arg(long, value_delimiter = ',', value_name = "EFFECTS", ignore_case = true)]
    fail_on: Vec<Risk>,
    /// Let one object's changes of one effect pass --fail-on, such as nodeset/gpu:KillsJobs. Separate several by commas
    #[arg(long, value_delimiter = ',', value_name = "KIND/NAME:EFFECT", requires = "fail_on")]
    allow: Vec<Allowance>,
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
    let (input, skipped) = args.past.with(&args.files, &args.kube.or(earlier)).await?;
    if !args.fail_on.is_empty() {
        ensure!(
            input.has_past,
            "--fail-on has to know what was there before, or it would miss what you removed; add --base or --live"
        );
        ensure!(
            input.has_work() || skipped.other_kinds == 0,
            "the files have only objects of other kinds, so --fail-on has nothing to check; give it the manifests that get applied"
        );
    }
    let mut report = Report { skipped, fail_on: args.fail_on, ..Report::default() };
    add_plans(&mut report, &input, &args.past, (&cloud, &args.installation)).await?;
    for allowance in &args.allow {
        report.allowances.push((allowance.to_string(), allowance.apply(&mut report.objects)?));
    }
    report.refused = input.refused;
    match args.output {
        Format::Text => report.text().print()?,
        Format::Json => writeln!(std::io::stdout(), "{:#}", report.json())?,
        Format::Markdown => write!(std::io::stdout(), "{}", markdown::of(&report))?,
    }
    Ok(ExitCode::from(match report.errors() {
        0 if report.failed_on().next().is_some() => 3,
        0 if args.detailed_exitcode && report.objects.iter().any(Entry::is_changed) => 2,
        0 => 0,
        _ => 1,
    }))
}

/// A namespace may hold much that the files have nothing to do with. With `--live` or `--base`, that is left out.
async fn add_plans(
    report: &mut Report,
    input: &Input,
    past: &Past,
    (cloud, installation): (&gcp::Client, &str),
) -> anyhow::Result<()> {
    let mut families = input.families(|slot| Some(&slot.after))?;
    let all = Catalog::of(families.iter().flat_map(|(_, family)| family.objects()));
    let is_touched = |object: &Object| input.slot_of(object).is_some_and(|slot| slot.is_named || slot.is_pruned);
    let earlier = input.families(|slot| slot.before.as_ref())?;
    let all_earlier = Catalog::of(earlier.iter().flat_map(|(_, family)| family.objects()));
    let earlier: BTreeMap<_, _> =
        earlier.iter().map(|(_, family)| ((&family.namespace, family.title()), family)).collect();
    let earlier = |family: &Family| earlier.get(&(&family.namespace, family.title())).copied();

    let knows_every_config = past.is_live() && !report.skipped.provider_configs;
    // Why the operator would not act on a family, and whether the files bring that about.
    let refusal = |family: &Family| {
        let now = providers::refusal(input, family.owner.as_ref()?, |slot| Some(&slot.after), knows_every_config)?;
        let owner = earlier(family).and_then(|family| family.owner.as_ref());
        let then =
            owner.and_then(|owner| providers::refusal(input, owner, |slot| slot.before.as_ref(), knows_every_config));
        let is_new = input.has_past && then.as_ref() != Some(&now);
        Some((now, is_new))
    };
    // What refers to an object that is pruned is touched too.
    let counts = |object: &Object| {
        is_touched(object) || past::references(input, object).any(|(.., slot)| slot.is_some_and(|slot| slot.is_pruned))
    };
    families.retain(|(_, family)| {
        !past.is_given()
            || family.objects().any(|object| counts(object))
            || refusal(family).is_some_and(|(_, is_new)| is_new)
    });

    let read = async |kind: &Registration, family: &Family, all: &Catalog| {
        preview::read(kind, cloud, installation, family, all).await.unwrap_or_else(|trouble| {
            let mut previews: Vec<_> = family.objects().map(Preview::of_nothing).collect();
            previews[0].hold = Some(trouble);
            previews.truncate(if input.has_past { usize::MAX } else { 1 });
            previews
        })
    };
    let reader = doctor::Reader::new(cloud, None);
    let plans = stream::iter(&families).map(async |(kind, family)| {
        let previews = read(kind, family, &all).await;
        let is_quiet = |it: &Preview| it.changes.is_empty() && it.hold.is_none() && it.outlook.dangling.is_empty();
        let before = match earlier(family).filter(|_| !previews.iter().all(is_quiet)) {
            Some(earlier) => read(kind, earlier, &all_earlier).await,
            None => Vec::new(),
        };
        let machines = if input.has_past {
            doctor::new_machines(&reader, kind, earlier(family), family).await
        } else {
            Vec::new()
        };
        (family, previews, before, machines)
    });
    let mut plans = std::pin::pin!(plans.buffered(CONCURRENCY));
    while let Some((family, previews, before, machines)) = plans.next().await {
        for preview in previews {
            report.is_blind_to_removals |= preview.owns && !input.has_past;
            report.before = report.before + preview.outlook.before;
            report.after = report.after + preview.outlook.after;
            let key = preview.object.key();
            let is_owner = family.owner.as_ref().is_some_and(|owner| owner.key() == key);
            let mut entry = Entry::new(input, preview, before.iter().find(|before| before.object.key() == key));
            let lacking = machines.iter().filter(|finding| finding.objects.contains(&key.to_string()));
            let lacking =
                lacking.map(|it| (format!("{}: {}", it.resource, it.cause), it.outcome == CheckResult::Failed));
            for (fault, is_error) in lacking.chain(refusal(family).filter(|_| is_owner)) {
                if is_error { &mut entry.errors } else { &mut entry.warnings }.push(fault);
            }
            report.objects.push(entry);
        }
    }
    let configs =
        input.slots.iter().filter(|((namespace, _), slot)| namespace.is_empty() && (slot.is_named || slot.is_pruned));
    report
        .objects
        .extend(configs.map(|(key, slot)| Entry::of_provider_config(input, key, slot)).filter(Entry::has_news));
    Ok(())
}
