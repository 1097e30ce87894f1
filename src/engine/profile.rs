//! A kind as a value, so that what does I/O is compiled once and can be handed any kind.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    Draft, Family, Forecast, Kind, Kinds, Object, VersionReads,
    decide::Situation,
    decision::Decision,
    fields::{self, Field},
    json,
};
use crate::gcp::{self, Api, Companion, ResourceName};

pub struct Profile {
    pub kinds: fn() -> Kinds,
    pub apis: &'static [&'static Api],
    api: fn(&Value) -> &'static Api,
    draft: fn(&ResourceName, &Value) -> Vec<Draft>,
    tables: &'static [&'static [Field]],
    secrets: &'static [&'static str],
    companions: fn(&Value, &Value) -> Vec<Companion>,
    version_for: fn(&Object) -> Option<&'static str>,
    pub(super) planner: fn() -> Box<dyn Planner>,
}

impl Profile {
    pub const fn of<K: Kind + 'static>() -> Self {
        Self {
            kinds: K::kinds,
            apis: K::APIS,
            api: K::api,
            draft: K::draft,
            tables: K::TABLES,
            secrets: K::SECRETS,
            companions: K::companions,
            version_for: K::version_for,
            planner: || Box::new(Tally::<K>(K::Survey::default())),
        }
    }

    /// The name of the resource that `owner` stands for.
    pub fn name(&self, owner: &Object) -> ResourceName {
        let field = |name: &str| json::text(&owner.spec[name]).to_owned();
        let (project, location, holder) = (field("project"), field("location"), field("cluster"));
        ResourceName { api: (self.api)(&owner.spec), project, location, holder, id: owner.resource_id().to_owned() }
    }

    pub fn draft(&self, name: &ResourceName, resource: &Value) -> Vec<Draft> {
        (self.draft)(name, resource)
    }

    /// A planner that has taken in the resource's companions, and whether it got them all.
    pub(super) async fn survey(
        &self,
        cloud: &gcp::Client,
        owner: &Object,
        resource: Option<&Value>,
    ) -> (Box<dyn Planner>, Result<(), gcp::Error>) {
        let mut planner = (self.planner)();
        for companion in resource.map(|resource| (self.companions)(&owner.spec, resource)).unwrap_or_default() {
            let read = match companion {
                Companion::Within(collection) => {
                    cloud.list_within(&self.name(owner), collection, &mut |item| planner.tally(item)).await
                }
                Companion::InstanceGroup(link) => cloud.instance_group(&link).await.map(|group| planner.tally(&group)),
            };
            if read.is_err() {
                return (planner, read);
            }
        }
        (planner, Ok(()))
    }

    /// The resource through the versions that the family's own fields need. The plan can't do without them.
    pub(super) async fn read_needed_versions(
        &self,
        cloud: &gcp::Client,
        name: &ResourceName,
        family: &Family,
    ) -> Result<VersionReads, gcp::Error> {
        let mut reads = VersionReads::new();
        for version in family.objects().filter_map(|object| (self.version_for)(object)).collect::<BTreeSet<_>>() {
            reads.insert(version, Ok(cloud.get_through(version, name).await?));
        }
        Ok(reads)
    }

    /// The texts in `object` that must never be shown.
    pub(super) fn secrets(&self, object: &Object) -> Vec<String> {
        let paths = fields::hidden(self.tables).chain(self.secrets.iter().copied());
        let values = paths.flat_map(|path| json::find(&object.spec, path));
        let texts = values.flat_map(|value| json::find(value, "*").into_iter().chain([value]));
        texts.filter_map(Value::as_str).map(str::to_owned).collect()
    }
}

/// Reads the resource through each other version of its API that `reads` lacks.
pub async fn read_all_versions(cloud: &gcp::Client, name: &ResourceName, reads: &mut VersionReads) {
    let unread = name.api.versions.others.iter().filter(|version| !reads.contains_key(*version));
    let unread: Vec<_> = unread.map(async |&version| (version, cloud.get_through(version, name).await)).collect();
    reads.extend(futures::future::join_all(unread).await);
}

/// Takes in a survey, and then decides.
pub(super) trait Planner: Send + Sync {
    fn tally(&mut self, item: &Value);

    /// `listed` says whether the survey is whole.
    fn decide(&self, situation: Situation, listed: &Result<(), gcp::Error>) -> Decision;

    fn forecast(&self, situation: Situation, listed: &Result<(), gcp::Error>) -> Vec<Forecast>;
}

struct Tally<K: Kind>(K::Survey);

impl<K: Kind> Planner for Tally<K> {
    fn tally(&mut self, item: &Value) {
        K::tally(&mut self.0, item);
    }

    fn decide(&self, situation: Situation, listed: &Result<(), gcp::Error>) -> Decision {
        situation.decide::<K>(listed.clone().map(|()| self.0.clone()))
    }

    fn forecast(&self, situation: Situation, listed: &Result<(), gcp::Error>) -> Vec<Forecast> {
        situation.forecast::<K>(listed.clone().map(|()| self.0.clone()))
    }
}
