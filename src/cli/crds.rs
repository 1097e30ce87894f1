//! `hypercompute crds`

use std::{fs, io::Write, path::PathBuf};

use anyhow::Context;

use crate::{engine::model::json, kinds};

#[derive(clap::Args)]
pub struct Args {
    /// Write a file for each CRD into this folder, instead of printing them
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    for crd in kinds::crds() {
        let yaml = format!("---\n{}", serde_saphyr::to_string(&crd)?);
        if let Some(folder) = &args.out {
            let path = folder.join(json::text(&crd["spec"]["names"]["plural"])).with_extension("yaml");
            fs::write(&path, yaml).with_context(|| format!("writing {}", path.display()))?;
        } else {
            std::io::stdout().write_all(yaml.as_bytes())?;
        }
    }
    Ok(())
}
