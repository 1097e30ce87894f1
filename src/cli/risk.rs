//! The effects that `plan` shows: the operator's four, and one that only a comparison of two specs can find.

use clap::ValueEnum;
use serde::Serialize;

use crate::api::status::Effect;

/// In the order in which they are listed, the last first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ValueEnum)]
#[value(rename_all = "PascalCase")]
pub enum Risk {
    Harmless,
    WeakensGuard,
    RestartsNodes,
    KillsJobs,
    DestroysData,
}

impl From<Effect> for Risk {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Harmless => Self::Harmless,
            Effect::RestartsNodes => Self::RestartsNodes,
            Effect::KillsJobs => Self::KillsJobs,
            Effect::DestroysData => Self::DestroysData,
        }
    }
}
