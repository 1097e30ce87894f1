//! What a kind may ask to have read besides its own family and resource, and the answers. Any of these reads may fail.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use serde_json::Value;

use crate::{
    engine::model::object::Object,
    gcp::{self, ErrorCause, ResourceName},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Read {
    /// A resource as another version of its API shows it.
    Version(ResourceName, &'static str),
    /// A collection under a resource. It may be very long, so the kind's `Summary` takes it in page by page.
    Summary(ResourceName, &'static str),
    /// The instance group manager with this link.
    InstanceGroup(String),
    /// A path in Compute Engine.
    Compute(String),
    /// Null if there is no such resource.
    Resource(ResourceName),
    /// A project, as Resource Manager shows it.
    Project(String),
    /// The name and these fields of each resource in the same collection as this.
    Collection(ResourceName, &'static [&'static str]),
    /// The first item of a collection under a resource that a filter matches, or null.
    FirstWithin(ResourceName, &'static [&'static str], &'static str),
    /// Null if this store of files is empty.
    FirstFileIn(ResourceName),
    /// When each VM was made, in a project and a zone, for the names that are this stem and a number.
    CreationTimes(String, String, String),
    /// What a command prints. `hypercompute plan` logs in nowhere, and leaves it null.
    Shell(gcp::Command),
    /// Never asked for. A pass puts the error here if the command for a set of nodes has failed.
    CommandFailure(String),
    /// Objects of one of our kinds.
    Objects(&'static str, Scope),
    /// The other objects in the owner's namespace that name its resource, and their members.
    Namesakes,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// In the family's namespace.
    Named(String),
    Everywhere,
}

/// What a read is for. That decides whether it is made again just before a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// It shows more of the resource itself, and is made again whenever the resource is read again.
    Resource,
    /// It shows what is running. It is made again before a request that may do harm, unless it is fresh.
    Workload,
    /// It shows what is running on cordoned nodes. It may be slow, so it is made again before the other reads are.
    Cordon,
    /// A request rests on it, so it is always made again.
    Guard,
    /// A plan can do without it.
    Advice,
}

impl Read {
    pub fn purpose(&self) -> Purpose {
        match self {
            Self::Version(..) => Purpose::Resource,
            Self::Summary(..) | Self::InstanceGroup(_) => Purpose::Workload,
            Self::Shell(_) => Purpose::Cordon,
            Self::Compute(_) | Self::CreationTimes(..) | Self::CommandFailure(_) => Purpose::Advice,
            _ => Purpose::Guard,
        }
    }
}

pub trait Summary: Any + Send + Sync {
    fn add(&mut self, item: &Value);
}

#[derive(Clone)]
pub enum Answer {
    Json(Arc<Value>),
    Objects(Vec<Arc<Object>>),
    Summary(Arc<dyn Summary>),
}

#[derive(Clone, Default)]
pub struct Reads(pub BTreeMap<Read, Result<Answer, gcp::Error>>);

impl Reads {
    pub fn has(&self, read: &Read) -> bool {
        self.0.contains_key(read)
    }

    pub fn json(&self, read: &Read) -> Result<&Value, gcp::Error> {
        self.answer(read, |answer| if let Answer::Json(json) = answer { Some(&**json) } else { None })
    }

    pub fn objects(&self, read: &Read) -> Result<&[Arc<Object>], gcp::Error> {
        self.answer(read, |answer| if let Answer::Objects(objects) = answer { Some(&**objects) } else { None })
    }

    pub fn summary<S: Summary>(&self, read: &Read) -> Result<Arc<S>, gcp::Error> {
        self.answer(read, |answer| {
            let Answer::Summary(summary) = answer else { return None };
            Arc::<dyn Any + Send + Sync>::downcast(summary.clone()).ok()
        })
    }

    fn answer<'a, T>(&'a self, read: &Read, open: impl Fn(&'a Answer) -> Option<T>) -> Result<T, gcp::Error> {
        let answer = self.0.get(read).map(Result::as_ref).transpose().map_err(Clone::clone)?;
        answer.and_then(open).ok_or_else(|| gcp::Error::unavailable("it has not been read"))
    }

    pub fn errors(&self, purpose: Purpose) -> impl Iterator<Item = &gcp::Error> {
        self.0.iter().filter(move |(read, _)| read.purpose() == purpose).filter_map(|(_, answer)| answer.as_ref().err())
    }

    /// Whether a read has failed in a way that may soon pass.
    pub fn has_outage(&self, purpose: Purpose) -> bool {
        self.errors(purpose).any(|error| error.cause == ErrorCause::Unavailable)
    }
}
