//! Keeping new work off nodes, and work that is done on nodes without a request to the cloud.
//!
//! There is no step counter. Each pass tells the kind which plans are through their gates, and the kind answers with the
//! commands that correct what it has just read. A cordon that no plan wants is released.

use std::collections::BTreeMap;

use crate::{
    api::{object_key::ObjectKey, request::Cordon},
    engine::model::{object::Object, proposal::Hits},
    gcp::{self, ResourceName},
};

/// What a plan's gates allow it so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    /// It keeps the nodes that it has cordoned, and takes no others. Its window has closed, or a read has failed.
    Keep,
    /// It waits only for jobs or for its turn.
    Cordon,
    /// A force or a deadline has ended its wait for jobs.
    Kill,
}

/// The plans that may have a cordon.
#[derive(Debug, Default)]
pub struct Cleared {
    /// The nodes that each plan for the cloud hits.
    pub hits: Vec<(Hits, Permission)>,
    /// The objects whose plan is their upkeep.
    pub upkeep: BTreeMap<ObjectKey, Permission>,
}

/// Both are by set of nodes.
#[derive(Debug, Default)]
pub struct Cordoning {
    /// For the owner's status. A set is in there before anything is done to it, and until a read shows it released.
    pub record: BTreeMap<String, Cordon>,
    pub commands: BTreeMap<String, gcp::Command>,
}

/// How a kind's cordons are released when no plan is made, as for an owner that is paused or orphaned.
pub struct Uncordon {
    /// The command that releases every cordon in an owner's status.
    pub command: fn(&Object, &ResourceName) -> gcp::Command,
    /// The output in which members tell of a cordon.
    pub output: &'static str,
}
