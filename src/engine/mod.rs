//! The one pass that every kind goes through: read, observe, plan, act, report. It imports no kind.
//!
//! `pass` → `reading` (`listings`, `observe`) → `decide` (pure: `gates`, `batch`, `attempt`) → `kubernetes` (status)
//! → at most one cloud mutation. The I/O is in `pass`, `orphans`, `identity`, `reading`, `listings`,
//! `observe`, `send` and `kubernetes`. `forecast` is the same for the command line, and only reads.

pub mod admission;
mod attempt;
mod batch;
mod decide;
mod decision;
mod draft;
pub mod fields;
mod forecast;
mod gates;
pub mod identity;
pub mod json;
mod kind;
mod kubernetes;
mod ledger;
mod listings;
mod object;
mod observe;
mod orphans;
mod ownership;
mod packed;
mod part;
mod pass;
mod profile;
mod reading;
pub mod schedule;
mod send;
mod unseen;
mod verdict;
mod versions;
pub mod words;

pub use draft::Draft;
pub use forecast::{Busy, Forecast};
pub use gates::GO_AHEAD;
pub use identity::Identities;
pub use kind::{Kind, Scene};
pub use kubernetes::{KubeError, Kubernetes};
pub use listings::Listings;
pub use object::{Family, Kinds, Object};
pub use packed::Packed;
pub use part::{Change, Health, Need, Part, Presence, Replacement, Teardown, Write};
pub use pass::{Engine, Occasion};
pub use profile::{Profile, read_all_versions};
pub use versions::{VersionReads, Views};
