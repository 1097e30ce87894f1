//! The versions of the API. Each is a view of the same clusters, without the fields that only others have.

use serde_json::{Map, Value, json};

use super::schema::CLUSTER;
use crate::emulator::{
    json::{list, map},
    proto::{self, Field, Message, Role, Type, camel_case},
    request::{Result, require},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    V1,
    V1Beta,
    V1Alpha,
}

impl Version {
    pub const ALL: [Self; 3] = [Self::V1, Self::V1Beta, Self::V1Alpha];

    pub const fn name(self) -> &'static str {
        match self {
            Self::V1 => "v1",
            Self::V1Beta => "v1beta",
            Self::V1Alpha => "v1alpha",
        }
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Self::V1 => "hypercomputecluster/v1",
            Self::V1Beta => "hypercomputecluster/v1beta",
            Self::V1Alpha => "hypercomputecluster/v1alpha",
        }
    }

    pub fn package(self) -> String {
        format!("google.cloud.hypercomputecluster.{}", self.name())
    }

    fn lacks(self, field: &Field) -> bool {
        field.not_in.contains(&self.name())
    }

    pub fn hide(self, reply: &mut Value, message: Message) {
        proto::visit(reply, Type::Object(message), &mut |fields, field| {
            if self.lacks(field) {
                fields.remove(field.name);
            }
        });
    }

    /// Takes a cluster as it was sent, since an unknown field is refused even if it is empty.
    pub fn check_body(self, mut cluster: Value) -> Result<()> {
        let mut unknown = Vec::new();
        proto::visit(&mut cluster, Type::Object(CLUSTER), &mut |fields, field| {
            if self.lacks(field) {
                unknown.extend(fields.keys().filter(|name| camel_case(name) == field.name).cloned());
            }
        });
        require!(unknown.is_empty(), "unknown field {:?} in cluster", unknown[0]);
        Ok(())
    }

    /// Takes the paths that `mask::parse` gave.
    pub fn check_mask(self, mask: &[String]) -> Result<()> {
        for path in mask {
            let found = path.split('.').try_fold(CLUSTER, |message, name| {
                let field = message.iter().find(|field| field.name == name && !self.lacks(field))?;
                Some(if let Type::Object(inner) = field.kind { inner } else { &[] })
            });
            require!(found.is_some(), "updateMask has the unknown path {path:?}");
        }
        Ok(())
    }

    /// Puts back what an update could not have sent, wherever the entry that held it stays.
    pub fn restore(self, old: &Value, new: &mut Value, kind: Type) {
        match (kind, new) {
            (Type::List(item), Value::Array(items)) => {
                for new in items {
                    if let Some(old) = list(old).iter().find(|old| old["id"] == new["id"]) {
                        self.restore(old, new, *item);
                    }
                }
            }
            (Type::Map(item), Value::Object(entries)) => {
                entries.iter_mut().for_each(|(key, new)| self.restore(&old[key], new, *item));
            }
            (Type::Object(message), Value::Object(fields)) => self.restore_fields(old, fields, message),
            _ => {}
        }
    }

    fn restore_fields(self, old: &Value, new: &mut Map<String, Value>, message: Message) {
        let has_chosen = proto::choices(message).any(|field| new.contains_key(field.name));
        for field in message {
            let Some(old) = old.get(field.name) else { continue };
            if let Some(new) = new.get_mut(field.name) {
                self.restore(old, new, field.kind);
            } else if self.lacks(field) {
                if field.role == Role::Optional || !has_chosen {
                    new.insert(field.name.to_owned(), old.clone());
                }
            } else if field.role == Role::Optional {
                // A message that is left out, such as a boot disk, may have held some.
                let mut hidden = json!({});
                self.restore(old, &mut hidden, field.kind);
                new.extend((map(&hidden).count() > 0).then(|| (field.name.to_owned(), hidden)));
            }
        }
    }
}
