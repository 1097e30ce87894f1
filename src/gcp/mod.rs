//! One REST client for Google's APIs: credentials, errors, paging and operations.
//! It knows nothing of Kubernetes, and leaves bodies as JSON so that no field is lost.

mod api;
mod auth;
mod buckets;
mod calls;
mod client;
mod endpoint;
mod error;
mod operation;
mod path;
mod recording;
mod redaction;
mod reply;
pub mod shell;
mod ssh;
mod throttle;
mod transport;

pub use api::{Api, Mutation, Operations, Places, Relabelling, ResourceName, region_of};
pub use auth::Identity;
pub use client::{Calls, Client, Leadership, Lookup};
pub use endpoint::{Endpoint, is_loopback};
pub use error::{Detail, Error, ErrorCause, failed_checks};
pub use operation::{Operation, OperationState};
pub use path::Path;
#[cfg(test)]
pub use recording::Exchange;
pub use recording::Recorder;
pub use redaction::Redaction;
pub use shell::{Command, Exit, Shell, Vm};
pub use transport::Transport;
