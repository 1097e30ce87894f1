//! OpenTofu with the Google provider.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hypercompute_operator::sandbox::Tools;

use super::{confinement::Confinement, fixture};
use crate::harness::{Cloud, output_of};

const PROVIDER_VERSION: &str = "7.33.0";

pub struct Tofu {
    pub confinement: Confinement,
    program: PathBuf,
    url: String,
}

impl Tofu {
    /// Works on a copy of a folder of `tests/e2e/clients`, which needs no `init`.
    pub fn new(cloud: &Cloud, folder: &str) -> Self {
        let provider = format!("terraform-provider-google={PROVIDER_VERSION}");
        let program = Tools::pinned(&["tofu"], &["opentofu=1.11.5", &provider]).unwrap().path("tofu");
        let confinement = Confinement::new();
        for file in entries(&fixture(folder)) {
            fs::copy(&file, confinement.home().join(file.file_name().unwrap())).unwrap();
        }
        // The package's layout is plugins/HOST/hashicorp/google/VERSION/PLATFORM.
        let host = entries(&program.ancestors().nth(2).unwrap().join("plugins")).next().unwrap();
        let plugin = entries(&host.join("hashicorp/google").join(PROVIDER_VERSION)).next().unwrap();
        let overrides = format!("dev_overrides {{ \"hashicorp/google\" = \"{}\" }}", plugin.display());
        fs::write(confinement.home().join(".tofurc"), format!("provider_installation {{\n{overrides}\n}}\n")).unwrap();
        Self { confinement, program, url: cloud.url.clone() }
    }

    /// The arguments are split at white space. The project is `example-project`.
    pub fn run(&self, arguments: &str) -> Result<String, String> {
        let mut tofu = self.confinement.command(&self.program);
        tofu.env("TF_CLI_ARGS", "-no-color").env("TF_INPUT", "false");
        // Without a token, the provider would search for credentials.
        tofu.env("GOOGLE_OAUTH_ACCESS_TOKEN", "unused").env("GOOGLE_PROJECT", "example-project");
        let services = [
            ("HYPERCOMPUTECLUSTER", "hypercomputecluster/v1"),
            ("CONTAINER", "container/v1"),
            ("FILESTORE", "file/v1"),
            ("LUSTRE", "lustre/v1"),
            ("STORAGE", "storage/storage/v1"),
            ("COMPUTE", "compute/compute/v1"),
        ];
        for (service, path) in services {
            tofu.env(format!("GOOGLE_{service}_CUSTOM_ENDPOINT"), format!("{}/{path}/", self.url));
        }
        output_of(tofu.args(arguments.split_whitespace()))
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("can't read {}: {error}", folder.display()));
    entries.map(|entry| entry.unwrap().path())
}
