//! The emulator's pace, and its answer to each question that Google's documents leave open.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct Settings {
    pub latency_ms: u64,
    pub step_ms: u64,
    /// Operations stop short of their last step, as one that waits for capacity does.
    pub hold_operations: bool,
    pub page_size: NonZeroUsize,
    pub during_operation: DuringOperation,
    /// A DELETE is taken in mid-create, whatever `during_operation` says.
    pub delete_interrupts_create: bool,
    pub reconciling: Reconciling,
    pub read_during_operation: ReadDuringOperation,
    pub failed_update: FailedUpdate,
    pub failed_create: FailedCreate,
    pub replay: Replay,
    pub keep_operations: bool,
    pub honour_cancel: bool,
    /// Replies spell out the documented defaults, and give lists in reverse.
    pub rewrite_replies: bool,
    /// Mask paths that an update accepts but doesn't apply.
    pub ignored_paths: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            latency_ms: 0,
            step_ms: 300,
            hold_operations: false,
            page_size: NonZeroUsize::MIN.saturating_add(499),
            during_operation: DuringOperation::Aborted,
            delete_interrupts_create: true,
            reconciling: Reconciling::Truthful,
            read_during_operation: ReadDuringOperation::New,
            failed_update: FailedUpdate::RolledBack,
            failed_create: FailedCreate::Nothing,
            replay: Replay::SameOperation,
            keep_operations: true,
            honour_cancel: true,
            rewrite_replies: false,
            ignored_paths: Vec::new(),
        }
    }
}

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub enum $name { $($variant),* }
    )*};
}

choices! {
    /// The answer to a mutation while another runs.
    DuringOperation { Aborted, FailedPrecondition, Queued }
    /// When a cluster's `reconciling` flag is true.
    Reconciling { Truthful, Always }
    /// What a read shows while an operation runs. In mid-create, `Old` is NOT_FOUND.
    ReadDuringOperation { Old, New }
    /// What a failed update leaves. `Intent` changes nothing, but reads show the request.
    FailedUpdate { RolledBack, Partial, Intent }
    /// What a failed create leaves: nothing, or a cluster with no nodes that reads as requested.
    FailedCreate { Nothing, Patchable, DeleteOnly }
    /// The answer to a request ID that has been seen.
    Replay { SameOperation, Forgotten, Refused }
}
