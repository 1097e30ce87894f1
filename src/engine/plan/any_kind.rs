//! A kind as a value, so that what does I/O is compiled once and can be handed any kind.

use serde_json::Value;

use crate::{
    engine::{
        model::{
            export::ExportedSpec,
            family::Kinds,
            fields::{self, Field},
            json,
            kind::Kind,
            object::Object,
        },
        plan::{decide, decision::Decision, input::PlanInput, preview::Preview},
    },
    gcp::{self, Api, ExtraRead, ResourceName},
};

pub struct AnyKind {
    pub kinds: fn() -> Kinds,
    pub apis: &'static [&'static Api],
    other_apis: &'static [&'static Api],
    pub is_referred_to: bool,
    api: fn(&Value) -> &'static Api,
    draft: fn(&ResourceName, &Value) -> Vec<ExportedSpec>,
    tables: &'static [&'static [Field]],
    secrets: &'static [&'static str],
    pub extra_reads: fn(&Value, &Value) -> Vec<ExtraRead>,
    pub version_for: fn(&Object) -> Option<&'static str>,
    pub planner: fn() -> Box<dyn Planner>,
}

impl AnyKind {
    pub const fn of<K: Kind + 'static>() -> Self {
        Self {
            kinds: K::kinds,
            apis: K::APIS,
            other_apis: K::OTHER_APIS,
            is_referred_to: K::IS_REFERRED_TO,
            api: K::api,
            draft: K::draft,
            tables: K::TABLES,
            secrets: K::SECRETS,
            extra_reads: K::extra_reads,
            version_for: K::version_for,
            planner: || Box::new(KindPlanner::<K>(K::Extra::default())),
        }
    }

    /// The name of the resource that `owner` stands for.
    pub fn name(&self, owner: &Object) -> ResourceName {
        let field = |name: &str| json::text(&owner.spec[name]).to_owned();
        let (project, location, holder) = (field("project"), field("location"), field("cluster"));
        ResourceName { api: (self.api)(&owner.spec), project, location, holder, id: owner.resource_id().to_owned() }
    }

    /// The resource that `Attempt::elsewhere` names.
    pub fn other_name(&self, in_full: &str) -> Option<ResourceName> {
        self.other_apis
            .iter()
            .filter_map(|api| ResourceName::parse(api, in_full))
            .find(|name| name.in_full() == in_full)
    }

    pub fn draft(&self, name: &ResourceName, resource: &Value) -> Vec<ExportedSpec> {
        (self.draft)(name, resource)
    }

    /// The texts in a resource that must never be shown, whoever has put them there.
    pub fn secrets_in(&self, resource: &Value) -> Vec<String> {
        let is_hidden = |key: &str| fields::hidden(self.tables).any(|path| path.rsplit('.').next() == Some(key));
        let inner = json::entries(resource)
            .flat_map(|(key, field)| if is_hidden(key) { texts(field) } else { self.secrets_in(field) });
        inner.chain(json::items(resource).iter().flat_map(|item| self.secrets_in(item))).collect()
    }

    /// The texts in `object` that must never be shown.
    pub fn secrets(&self, object: &Object) -> Vec<String> {
        let paths = fields::hidden(self.tables).chain(self.secrets.iter().copied());
        paths.flat_map(|path| json::find(&object.spec, path)).flat_map(texts).collect()
    }
}

/// A text, or those of a list or a map.
fn texts(value: &Value) -> Vec<String> {
    json::find(value, "*").into_iter().chain([value]).filter_map(Value::as_str).map(str::to_owned).collect()
}

/// Takes in a kind's extra reads, and then decides.
pub trait Planner: Send + Sync {
    fn add_extra(&mut self, item: &Value);

    fn complete_draft(&self, draft: &mut ExportedSpec, resource: &Value);

    /// `listed` says whether it has had them all.
    fn decide(&self, input: PlanInput, listed: &Result<(), gcp::Error>) -> Decision;

    fn preview(&self, input: PlanInput, listed: &Result<(), gcp::Error>) -> Vec<Preview>;
}

struct KindPlanner<K: Kind>(K::Extra);

impl<K: Kind> Planner for KindPlanner<K> {
    fn add_extra(&mut self, item: &Value) {
        K::add_extra(&mut self.0, item);
    }

    fn complete_draft(&self, draft: &mut ExportedSpec, resource: &Value) {
        K::complete_draft(draft, resource, &self.0);
    }

    fn decide(&self, input: PlanInput, listed: &Result<(), gcp::Error>) -> Decision {
        decide::decide::<K>(input, listed.clone().map(|()| self.0.clone()))
    }

    fn preview(&self, input: PlanInput, listed: &Result<(), gcp::Error>) -> Vec<Preview> {
        super::preview::preview::<K>(input, listed.clone().map(|()| self.0.clone()))
    }
}
