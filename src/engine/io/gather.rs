//! Completes a snapshot: finds out whose the resource is, and makes the reads that the planner asks for. The operator and
//! `hypercompute plan` both gather in this way. It writes nothing.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use futures::future::join_all;
use serde_json::Value;
use tokio::time::Instant;

use crate::{
    api::annotation::TAKE_OVER,
    engine::{
        io::{
            catalog::Catalog,
            kubernetes::{KubeError, Kubernetes},
        },
        model::{
            object::Object,
            reads::{Answer, Read, Reads},
        },
        plan::{
            any_kind::AnyKind,
            handover,
            ownership::{self, Ownership},
            snapshot::{Snapshot, Subject},
        },
    },
    gcp,
};

/// A plan can do without a read of Compute Engine, so it doesn't wait long for one.
const ADVICE_TIMEOUT: Duration = Duration::from_secs(5);

/// Where the objects outside the family come from.
#[derive(Clone, Copy)]
pub enum Others<'a> {
    Live(&'a Kubernetes),
    /// The command line has read them already.
    Given(&'a Catalog),
}

pub struct Gatherer<'a> {
    pub kind: &'a AnyKind,
    pub cloud: &'a gcp::Client,
    pub others: Others<'a>,
    /// When each read was last answered.
    pub answered: BTreeMap<Read, Instant>,
}

impl<'a> Gatherer<'a> {
    pub fn new(kind: &'a AnyKind, cloud: &'a gcp::Client, others: Others<'a>) -> Self {
        Self { kind, cloud, others, answered: BTreeMap::new() }
    }

    /// Makes the reads that a plan needs, until it needs no more.
    pub async fn complete(&mut self, snapshot: &mut Snapshot) -> Result<(), gcp::Error> {
        loop {
            let missing = super::aside::run(self.kind.missing_reads, snapshot).await?;
            if missing.is_empty() {
                return Ok(());
            }
            self.read(snapshot, &missing).await;
        }
    }

    /// Objects are read first. Their statuses tell of a request from before it is sent until the cloud shows it.
    pub async fn read(&mut self, snapshot: &mut Snapshot, wanted: &BTreeSet<Read>) {
        match self.others {
            Others::Given(objects) => {
                for read in wanted {
                    objects.answer(read, &snapshot.owner, &mut snapshot.reads);
                }
            }
            Others::Live(kubernetes) => {
                let answer = async |read: &Read| {
                    let found = match read {
                        Read::Objects(kind, scope) => kubernetes.look_up(&snapshot.family, kind, scope).await,
                        Read::Namesakes => kubernetes.namesakes(&snapshot.family).await,
                        _ => return None,
                    };
                    Some((
                        read.clone(),
                        found.map(Answer::Objects).map_err(|error| gcp::Error::unavailable(error.to_string())),
                    ))
                };
                let answers = join_all(wanted.iter().map(answer)).await;
                snapshot.reads.0.extend(answers.into_iter().flatten());
            }
        }
        self.answered.extend(wanted.iter().map(|read| (read.clone(), Instant::now())));
        self.read_in_the_cloud(wanted, &mut snapshot.reads).await;
    }

    /// Makes those of these reads that go to Google, side by side.
    pub async fn read_in_the_cloud(&mut self, wanted: &BTreeSet<Read>, reads: &mut Reads) {
        let answer = async |read: &Read| Some((read.clone(), self.answer(read).await?, Instant::now()));
        for (read, answer, time) in join_all(wanted.iter().map(answer)).await.into_iter().flatten() {
            self.answered.insert(read.clone(), time);
            reads.0.insert(read, answer);
        }
    }

    async fn answer(&self, read: &Read) -> Option<Result<Answer, gcp::Error>> {
        let cloud = self.cloud;
        let json = match read {
            Read::Objects(..) | Read::Namesakes | Read::CommandFailure(_) => return None,
            Read::Shell(_) if matches!(self.others, Others::Given(_)) => Ok(Value::Null),
            Read::Shell(command) => Box::pin(cloud.run(command)).await.map(Value::String),
            Read::CreationTimes(project, zone, stem) => cloud.creation_times(project, zone, stem).await,
            Read::Summary(name, collection) => {
                let Some(mut summary) = self.kind.info.nodes.as_ref().map(|nodes| (nodes.summary)()) else {
                    return Some(Err(gcp::Error::unavailable("this kind sums nothing up")));
                };
                let listed = cloud.list_within(name, collection, &mut |item| summary.add(item)).await;
                return Some(listed.map(|()| Answer::Summary(summary.into())));
            }
            Read::Version(name, version) => cloud.get_through(version, name).await,
            Read::InstanceGroup(link) => cloud.instance_group(link).await,
            Read::Resource(name) => cloud.get(name).await.map(Option::unwrap_or_default),
            Read::FirstWithin(name, path, filter) => cloud.first_within(name, path, filter).await,
            Read::FirstFileIn(name) => cloud.any_object(name).await,
            Read::Project(id) => {
                let path = ["v3", "projects", id].map(str::to_owned).into();
                cloud.look_up(&gcp::Lookup { service: "cloudresourcemanager", path, body: None }).await
            }
            Read::Compute(path) => {
                let path = ["compute", "v1"].into_iter().chain(path.split('/')).map(str::to_owned).collect();
                let reply = tokio::time::timeout(
                    ADVICE_TIMEOUT,
                    cloud.look_up(&gcp::Lookup { service: "compute", path, body: None }),
                )
                .await;
                reply.unwrap_or_else(|_| Err(gcp::Error::unavailable("no reply from Compute Engine in 5 seconds")))
            }
            Read::Collection(name, fields) => {
                let mut found = Vec::<Value>::new();
                let mut keep = |item: &Value| {
                    found.push(fields.iter().chain(&["name"]).map(|field| (*field, item[field].clone())).collect());
                };
                cloud.list_beside(name, &mut keep).await.map(|()| found.into())
            }
        };
        Some(json.map(|json| Answer::Json(json.into())))
    }

    /// Sets the snapshot's `ownership`, and what it inherits in a rename.
    pub async fn find_owner(&mut self, snapshot: &mut Snapshot) -> Result<(), KubeError> {
        let Some(resource) = snapshot.observation.resource.clone() else { return Ok(()) };
        let Snapshot { owner, subject: Subject { name, installation, .. }, .. } = &*snapshot;
        let ownership = self.by_mark_and_claim(owner, &snapshot.subject, &resource).await?;
        let may_inherit =
            matches!(ownership, Ownership::Foreign(_)) && owner.settings.manages() && !owner.is_deleting();
        let namesakes = match self.others {
            _ if !may_inherit => Vec::new(),
            Others::Live(kubernetes) => kubernetes.namesakes(&snapshot.family).await?,
            Others::Given(objects) => objects.namesakes(owner),
        };
        (snapshot.ownership, snapshot.inherited) =
            match handover::predecessor(installation, (owner, name, &resource), &namesakes) {
                Some(old) => (Ownership::HandedOver, old.status.requests.unconfirmed.clone()),
                None => (ownership, None),
            };
        Ok(())
    }

    async fn by_mark_and_claim(
        &self,
        owner: &Object,
        subject: &Subject,
        resource: &Value,
    ) -> Result<Ownership, KubeError> {
        let Subject { name, mark, installation, .. } = subject;
        let found = installation.mark_found(owner, name, resource);
        let mut marked = None;
        if found.as_ref().is_some_and(|found| found != mark && owner.annotation(TAKE_OVER) == Some(found)) {
            marked =
                self.of_its_kind(owner, None).await?.into_iter().find(|other| Some(installation.mark(other)) == found);
        }
        let ownership = ownership::by_mark(owner, mark, found.as_deref(), marked.as_deref());
        if !ownership::may_be_claimed(owner, name.api, &ownership) {
            return Ok(ownership);
        }
        let claimants = self.of_its_kind(owner, Some(&ownership::claim(name, resource))).await?;
        // In a rename, the old object gives way as soon as the new one has claimed the resource.
        let first =
            claimants.iter().min_by_key(|other| (other.is_deleting(), &other.meta.creation_timestamp, &other.meta.uid));
        Ok(first
            .filter(|first| first.meta.uid != owner.meta.uid)
            .map_or(ownership, |first| ownership::taken_by(owner, first)))
    }

    /// Every object of the owner's kind, or those that have this claim.
    async fn of_its_kind(&self, owner: &Object, claim: Option<&str>) -> Result<Vec<Arc<Object>>, KubeError> {
        Ok(match self.others {
            Others::Live(kubernetes) => {
                let selector = claim.map(|claim| format!("status.claim={claim}"));
                kubernetes.list(&owner.kind, selector.as_deref()).await?.into_iter().map(Arc::new).collect()
            }
            Others::Given(objects) => objects.find(claim.unwrap_or(&owner.kind.kind), |other| {
                other.kind == owner.kind && (claim.is_none() || other.status.common.claim.as_deref() == claim)
            }),
        })
    }
}
