//! Storage sizes that Google's documents don't list. Those limits keep moving, so they draw a warning and no refusal.

use crate::api::storage::{NewLustre, StorageConfig};

const SMALL_FILESTORE_STEP: u32 = 256;
/// From this size on, admission knows the step.
const LARGE_FILESTORE: u32 = 10_240;

pub fn warning(config: &StorageConfig) -> Option<String> {
    match config {
        StorageConfig::NewFilestore(new) => {
            let size = new.file_shares.first()?.capacity_gb;
            off_the_steps("a Filestore", size, SMALL_FILESTORE_STEP).filter(|_| size < LARGE_FILESTORE)
        }
        StorageConfig::NewLustre(NewLustre { capacity_gb, per_unit_storage_throughput, .. }) => {
            let step = match (per_unit_storage_throughput, capacity_gb) {
                (Some(1000), 2_556_001..) | (Some(125), _) => 72_000,
                (Some(500), 5_112_001..) => 144_000,
                (Some(500), _) => 18_000,
                (Some(250), _) => 36_000,
                // With no tier given, this is the step that all the tiers' sizes share.
                _ => 9000,
            };
            off_the_steps("a Lustre of this throughput", *capacity_gb, step)
        }
        _ => None,
    }
}

fn off_the_steps(what: &str, size: u32, step: u32) -> Option<String> {
    let (below, above) = (size / step * step, size.div_ceil(step).saturating_mul(step));
    let nearest = if below == 0 { above.to_string() } else { format!("{below} or {above}") };
    (below != size).then(|| {
        format!(
            "Google documents {what} in steps of {step} GiB, so a capacityGb of {size} may fail late in the create. \
             The nearest is {nearest}."
        )
    })
}
