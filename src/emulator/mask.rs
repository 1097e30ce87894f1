//! Update masks. A masked list or map is replaced whole, and a masked field that the body lacks
//! is cleared.

use serde_json::Value;

use super::{
    proto::{Message, Type, camel_case},
    request::{Result, invalid, require},
};

/// The paths of a mask, in camel case. They name fields only: no wildcard, map key or list index.
pub fn parse(mask: &str, message: Message) -> Result<Vec<String>> {
    require!(!mask.is_empty(), "updateMask needs at least one path");
    let check = |path: &str| {
        let path = camel_case(path);
        let field = path.split('.').try_fold(Type::Object(message), |kind, name| match kind {
            Type::Object(message) => message.iter().find(|field| field.name == name).map(|field| field.kind),
            _ => None,
        });
        field.map(|_| path.clone()).ok_or_else(|| invalid(format!("updateMask has the unknown path {path:?}")))
    };
    mask.split(',').map(check).collect()
}

/// The paths of all that a body sets, which stand in for a mask that is left out.
pub fn populated(body: &Value, message: Message) -> Vec<String> {
    let fields = message.iter().filter(|field| !body[field.name].is_null());
    let paths = fields.flat_map(|field| match field.kind {
        Type::Object(inner) if body[field.name].as_object().is_some_and(|fields| !fields.is_empty()) => {
            populated(&body[field.name], inner).iter().map(|path| format!("{}.{path}", field.name)).collect()
        }
        _ => vec![field.name.to_owned()],
    });
    paths.collect()
}

/// Whether a path is one of those listed, in either case, or lies under one.
pub fn covers(listed: &[String], path: &str) -> bool {
    listed.iter().any(|listed| format!("{path}.").starts_with(&format!("{}.", camel_case(listed))))
}

pub fn apply(resource: &mut Value, body: &Value, paths: &[String]) {
    for path in paths {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        let pointer = |path: &str| format!("/{}", path.replace('.', "/")).trim_end_matches('/').to_owned();
        match body.pointer(&pointer(path)) {
            Some(value) => *path.split('.').fold(&mut *resource, |object, name| &mut object[name]) = value.clone(),
            None => drop(
                resource.pointer_mut(&pointer(parent)).and_then(Value::as_object_mut).map(|object| object.remove(name)),
            ),
        }
    }
}
