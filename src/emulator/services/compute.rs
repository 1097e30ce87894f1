//! The only calls of Compute Engine that are served: a pool's size can be read only from its instance groups.

use serde_json::json;

use super::Store;
use crate::emulator::{
    json::{last, list, text},
    request::{Request, Result, not_found},
};

/// `None` if there is no such call.
pub fn call(store: &Store, request: &Request) -> Option<Result> {
    let segments: Vec<_> = request.path.split('/').collect();
    let ("GET", ["projects", _, "zones", _, "instanceGroupManagers", name @ ..]) =
        (request.method.as_str(), &segments[..])
    else {
        return None;
    };
    let collection = format!("/{}/", segments[..5].join("/"));
    let mut groups = store.resources.values().flat_map(|pool| {
        let links = list(&pool.body["instanceGroupUrls"]).iter().map(text).filter(|link| link.contains(&collection));
        links.map(|link| json!({"name": last(link), "selfLink": link, "targetSize": pool.size}))
    });
    Some(match name {
        [] => request.takes(&["pageToken"]).and_then(|()| request.page("items", groups)),
        [name] => request
            .takes(&[])
            .and_then(|()| groups.find(|group| group["name"] == *name).ok_or_else(|| not_found(request.path))),
        _ => return None,
    })
}
