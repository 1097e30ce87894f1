//! Google's own clients, pointed at an emulator and kept from reaching anything else.

mod confinement;
mod gcloud;
mod python;
mod tofu;

use std::path::{Path, PathBuf};

pub use self::{gcloud::Gcloud, python::Python, tofu::Tofu};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/e2e/clients").join(name)
}
