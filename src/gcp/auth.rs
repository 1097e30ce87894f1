//! Credentials for requests.

use std::time::Duration;

use google_cloud_auth::credentials::{Builder, CacheableResource, Credentials};
use http::{Extensions, HeaderMap};
use tokio::sync::Mutex;

use super::{Cause, Error};

const TOKEN_TIMEOUT: Duration = Duration::from_secs(20);

/// Who the client acts as.
pub enum Auth {
    /// Nobody: for the emulator.
    None,
    /// Application Default Credentials, built on first use.
    Default(Mutex<Option<Credentials>>),
}

impl Auth {
    pub fn application_default() -> Self {
        Self::Default(Mutex::default())
    }

    pub(super) async fn headers(&self) -> Result<HeaderMap, Error> {
        let Self::Default(cached) = self else {
            return Ok(HeaderMap::new());
        };
        // The library's errors can quote the credentials, so only our own words go on.
        let denied = |what: &str| Error {
            cause: Cause::Denied,
            message: format!("the operator's Application Default Credentials {what}"),
        };
        let credentials = match &mut *cached.lock().await {
            Some(credentials) => credentials.clone(),
            empty => {
                let built = Builder::default()
                    .build()
                    .map_err(|_| denied("can't be loaded; check the file that GOOGLE_APPLICATION_CREDENTIALS names"))?;
                empty.insert(built).clone()
            }
        };
        let error = match tokio::time::timeout(TOKEN_TIMEOUT, credentials.headers(Extensions::new())).await {
            Ok(Ok(CacheableResource::New { data, .. })) => return Ok(data),
            Ok(Err(error)) if !error.is_transient() => denied("were refused a token"),
            _ => Error::unavailable("no access token could be had from the token service or the metadata server"),
        };
        self.forget().await;
        Err(error)
    }

    /// One refusal breaks a credential for good, and its file may have been replaced since.
    pub(super) async fn forget(&self) {
        if let Self::Default(cached) = self {
            *cached.lock().await = None;
        }
    }
}
