//! A kind as a value, so that what does I/O is compiled once and can be handed any kind.

use serde_json::Value;

use super::{
    Kind, Kinds, Object,
    decide::Situation,
    decision::Decision,
    fields::{self, Field},
    json,
};
use crate::gcp::{self, Api, ResourceName};

pub struct Profile {
    pub kinds: fn() -> Kinds,
    api: fn(&Value) -> &'static Api,
    tables: &'static [&'static [Field]],
    secrets: &'static [&'static str],
    pub(super) survey: Option<&'static str>,
    pub(super) planner: fn() -> Box<dyn Planner>,
}

impl Profile {
    pub const fn of<K: Kind + 'static>() -> Self {
        Self {
            kinds: K::kinds,
            api: K::api,
            tables: K::TABLES,
            secrets: K::SECRETS,
            survey: K::SURVEY,
            planner: || Box::new(Tally::<K>(K::Survey::default())),
        }
    }

    /// The name of the resource that `owner` stands for.
    pub fn name(&self, owner: &Object) -> ResourceName {
        let field = |name: &str| json::text(&owner.spec[name]).to_owned();
        let (project, location, holder) = (field("project"), field("location"), field("cluster"));
        ResourceName { api: (self.api)(&owner.spec), project, location, holder, id: owner.resource_id().to_owned() }
    }

    /// The texts in `object` that must never be shown.
    pub(super) fn secrets(&self, object: &Object) -> Vec<String> {
        let paths = fields::hidden(self.tables).chain(self.secrets.iter().copied());
        let values = paths.flat_map(|path| json::find(&object.spec, path));
        let texts = values.flat_map(|value| json::find(value, "*").into_iter().chain([value]));
        texts.filter_map(Value::as_str).map(str::to_owned).collect()
    }
}

/// Takes in a survey, and then decides.
pub(super) trait Planner: Send {
    fn tally(&mut self, item: &Value);

    /// `listed` says whether the survey is whole.
    fn decide(self: Box<Self>, situation: Situation, listed: Result<(), gcp::Error>) -> Decision;
}

struct Tally<K: Kind>(K::Survey);

impl<K: Kind> Planner for Tally<K> {
    fn tally(&mut self, item: &Value) {
        K::tally(&mut self.0, item);
    }

    fn decide(self: Box<Self>, situation: Situation, listed: Result<(), gcp::Error>) -> Decision {
        situation.decide::<K>(listed.map(|()| self.0))
    }
}
