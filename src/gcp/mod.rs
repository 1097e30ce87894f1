//! One REST client for Google's APIs: credentials, errors, paging and operations.
//! It knows nothing of Kubernetes, and leaves bodies as JSON so that no field is lost.

mod auth;
mod client;
mod endpoint;
mod error;
mod operation;
mod secrets;

pub use auth::Identity;
pub use client::{Calls, Client, Mutation, Term};
pub use endpoint::{Api, Endpoint, ResourceName};
pub use error::{Cause, Error};
pub use operation::{Operation, Outcome};
