//! `hypercompute approve`

use std::io::{self, Write};

use anyhow::{Context, ensure};
use kube::api::{Patch, PatchParams};
use serde_json::json;

use super::{
    flags,
    objects::Reference,
    terminal::{BOLD, DIM, GOOD, Page, paint},
    tree,
};
use crate::{
    api::{annotation::APPROVE, status::Plan},
    engine::model::object::Object,
};

#[derive(clap::Args)]
pub struct Args {
    /// The object, such as nodeset/gpu
    #[arg(value_name = "KIND/NAME")]
    object: String,
    /// Don't ask
    #[arg(short, long)]
    yes: bool,
    #[command(flatten)]
    kube: flags::Kube,
}

pub async fn run(args: Args, earlier: flags::Kube) -> anyhow::Result<()> {
    let reference = Reference::parse(&args.object)?;
    let client = args.kube.or(earlier).client().await?;
    let object = reference.get(&client).await?;
    let (title, (reason, message)) = (object.title(), tree::state_of(&object));
    let plan = plan_of(&object).with_context(|| format!("{title} has no plan to approve. {reason}: {message}"))?;

    let mut page = Page::default();
    page.line("", &paint(BOLD, &format!("{title} in {}: plan {}", object.namespace(), plan.id)));
    plan.changes.iter().for_each(|change| page.change("  ", change));
    page.0.extend((plan.omitted > 0).then(|| format!("  and {} more, none of them harsher", plan.omitted)));
    page.line("  ", &paint(DIM, &format!("{reason}: {message}")));
    page.print()?;
    if object.annotation(APPROVE) == Some(&plan.id) {
        return Ok(Page(vec!["It is approved already.".to_owned()]).print()?);
    }
    if !args.yes {
        write!(io::stdout(), "Approve it? [y/N] ")?;
        io::stdout().flush()?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        ensure!(["y", "yes"].contains(&&*answer.trim().to_lowercase()), "not approved; answer y, or pass --yes");
    }

    // The id would fit no other plan anyway, but the person should know.
    let now = reference.get(&client).await?;
    ensure!(
        plan_of(&now).is_some_and(|now| now.id == plan.id),
        "the plan has changed meanwhile, so nothing was approved; run this again"
    );
    let patch = Patch::Merge(json!({"metadata": {"annotations": {APPROVE: plan.id}}}));
    reference
        .api(&client)
        .patch(object.name(), &PatchParams::default(), &patch)
        .await
        .with_context(|| format!("annotating {title}"))?;
    Ok(Page(vec![paint(GOOD, "Approved.")]).print()?)
}

/// The plan for the present spec.
fn plan_of(object: &Object) -> Option<&Plan> {
    object.status.common.plan.as_ref().filter(|_| object.status.common.observed_generation == Some(object.generation()))
}
