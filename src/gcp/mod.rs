//! One REST client for Google's APIs: credentials, errors, paging and operations.
//! It knows nothing of Kubernetes, and leaves bodies as JSON so that no field is lost.

mod api;
mod auth;
mod calls;
mod client;
mod endpoint;
mod error;
mod operation;
mod reply;
mod secrets;
mod throttle;

pub use api::{Api, Companion, Mutation, Operations, Places, Relabelling, ResourceName};
pub use auth::Identity;
pub use client::{Calls, Client, Term};
pub use endpoint::Endpoint;
pub use error::{Cause, Error, failed_checks};
pub use operation::{Operation, Outcome};
