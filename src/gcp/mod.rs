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
mod own_text;
mod reply;
mod room;
mod throttle;
mod transport;

pub use api::{Api, ExtraRead, Mutation, Operations, Places, Relabelling, ResourceName, Versions};
pub use auth::Identity;
pub use client::{Calls, Client, Leadership, Lookup};
pub use endpoint::{Endpoint, is_loopback};
pub use error::{Cause, Detail, Error, failed_checks};
pub use operation::{Operation, Outcome};
pub use own_text::OwnText;
pub use reply::too_large_to_read;
#[cfg(test)]
pub use transport::Transport;
