//! Everything that awaits: the pass, and its calls to Kubernetes and Google.

pub mod aside;
pub mod baseline;
pub mod catalog;
mod config_map;
pub mod context;
mod cordon;
pub mod gather;
pub mod identity;
mod keep;
pub mod kubernetes;
mod observe;
mod orphans;
mod pass;
mod recheck;
mod report;
mod send;
mod shared_read;
pub mod slots;
