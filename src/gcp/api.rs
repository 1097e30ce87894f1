//! How one of Google's APIs names its resources and takes requests.

use std::{cmp::Ordering, collections::BTreeSet, fmt};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// One collection of one Google API.
#[derive(Debug)]
pub struct Api {
    pub service: &'static str,
    pub version: &'static str,
    pub places: Places,
    /// The collection of the resource that holds this one, if it isn't directly in a location.
    pub within: Option<&'static str>,
    pub collection: &'static str,
    /// The query parameter that carries a new resource's ID, unless the body does.
    pub id_parameter: Option<&'static str>,
    /// Sent with every read of a resource.
    pub read_parameters: &'static [(&'static str, &'static str)],
    pub takes_request_ids: bool,
    /// Whether an update is first sent with `validateOnly`.
    pub tries_updates: bool,
    pub operations: Operations,
    /// The map in a resource that can carry an owner mark. A number in the path is an index.
    pub labels_at: &'static str,
    pub relabelling: Relabelling,
    /// Whether a resource says that an operation is running on it.
    pub is_busy: fn(&Value) -> bool,
    /// The top-level fields that change while the configuration doesn't.
    pub volatile: &'static [&'static str],
    /// The names of the lists whose order matters. Google gives any other list in any order.
    pub ordered_lists: &'static [&'static str],
}

impl Api {
    /// If it has none, what a read shows is all that has happened.
    pub fn has_operations(&self) -> bool {
        self.operations != Operations::Buckets
    }

    /// The update that takes these labels off a resource, and changes nothing else.
    pub fn without_labels(&self, resource: &Value, labels: &[&str]) -> Mutation {
        let (at, mut body) = (self.labels_at, json!({}));
        let guard = if self.operations == Operations::Buckets {
            body[at] = labels.iter().map(|label| (*label, Value::Null)).collect();
            "metageneration"
        } else {
            let staying = resource[at].as_object().into_iter().flatten().filter(|(key, _)| !labels.contains(&&***key));
            body[at] = staying.map(|(key, value)| (key, value.clone())).collect();
            "etag"
        };
        if let Some(version) = resource.get(guard) {
            body[guard] = version.clone();
        }
        Mutation::Update { body, mask: [at.to_owned()].into() }
    }
}

/// What sort of location a resource has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Places {
    Regions,
    Zones,
    Both,
}

impl Places {
    pub fn has(self, location: &str) -> bool {
        self != if region_of(location) == location { Self::Zones } else { Self::Regions }
    }
}

pub fn region_of(location: &str) -> &str {
    location.rsplit_once('-').filter(|(region, _)| region.contains('-')).map_or(location, |(region, _)| region)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operations {
    /// `google.longrunning`, under the location.
    Standard,
    /// The same, but a create answers with the resource.
    NoneForCreate,
    /// The same, under the location or under the resource.
    AlsoNested,
    /// GKE's own message. Its listings have no pages.
    Gke,
    /// Cloud Storage has none. Its URLs have no project or location, and a patch is merged with no mask.
    Buckets,
}

/// What it takes to change the labels of a resource that exists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relabelling {
    Harmless,
    MayRestartNodes,
    /// It is harmless, but Google may refuse it.
    MayBeRefused,
    Impossible,
}

/// A resource's full name. It displays as `projects/P/locations/L/COLLECTION/ID`.
#[derive(Clone, Debug)]
pub struct ResourceName {
    pub api: &'static Api,
    pub project: String,
    pub location: String,
    /// The ID of what holds it, if the API has it `within` something.
    pub parent_id: String,
    pub id: String,
}

impl ResourceName {
    pub(super) fn parent(&self) -> [&str; 4] {
        ["projects", &self.project, "locations", &self.location]
    }

    /// The path of its collection under the location, and then `rest`.
    pub(super) fn path<'a>(&'a self, rest: &[&'a str]) -> Vec<&'a str> {
        let parent_id = self.api.within.into_iter().flat_map(|within| [within, &self.parent_id]);
        parent_id.chain([self.api.collection]).chain(rest.iter().copied()).collect()
    }

    /// The same for all resources that one listing shows. That of buckets spans all locations.
    pub fn listing(&self) -> String {
        let location = if self.api.operations == Operations::Buckets { "" } else { &self.location };
        format!(
            "{} {}",
            self.api.version,
            Self { id: String::new(), location: location.to_owned(), ..self.clone() }.in_full()
        )
    }

    /// The region that it is in, whether its location is that or a zone.
    pub fn region(&self) -> &str {
        region_of(&self.location)
    }

    /// The name with its service in front, as in `//file.googleapis.com/projects/...`.
    pub fn in_full(&self) -> String {
        format!("//{}.googleapis.com/{self}", self.api.service)
    }

    /// The resource of an API that is directly in a location, from its path.
    pub fn parse(api: &'static Api, path: &str) -> Option<Self> {
        let segments: Vec<_> = super::Path(path).from("projects").collect();
        let [_, project, "locations", location, collection, id] = segments[..] else {
            return None;
        };
        let (project, location, parent_id, id) = (project.into(), location.into(), String::new(), id.into());
        (collection == api.collection).then_some(Self { api, project, location, parent_id, id })
    }
}

impl Ord for ResourceName {
    fn cmp(&self, other: &Self) -> Ordering {
        self.in_full().cmp(&other.in_full())
    }
}

impl PartialOrd for ResourceName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ResourceName {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ResourceName {}

impl Serialize for ResourceName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.in_full().serialize(serializer)
    }
}

impl fmt::Display for ResourceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.parent().join("/"), self.path(&[&self.id]).join("/"))
    }
}

/// A request that changes a resource.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Mutation {
    Create {
        body: Value,
    },
    Update {
        body: Value,
        mask: BTreeSet<String>,
    },
    Delete,
    /// A delete that takes along what the resource has made.
    DeleteByForce,
    /// An update whose body says what changes.
    Put {
        body: Value,
    },
    /// A POST to `COLLECTION:verb`.
    CreateBy {
        verb: &'static str,
        body: Value,
    },
    /// A POST to `NAME:verb`.
    UpdateBy {
        verb: &'static str,
        body: Value,
    },
    /// A DELETE of `NAME:verb`.
    DeleteBy {
        verb: &'static str,
        etag: Option<String>,
    },
    /// A request through another version of the API than the usual one.
    Through {
        version: &'static str,
        mutation: Box<Mutation>,
    },
    /// A request for another resource than the one at hand.
    Elsewhere {
        name: ResourceName,
        mutation: Box<Mutation>,
    },
}

impl Mutation {
    /// The request itself, wherever it goes.
    pub fn inner(&self) -> &Self {
        if let Self::Through { mutation, .. } | Self::Elsewhere { mutation, .. } = self {
            mutation.inner()
        } else {
            self
        }
    }
}
