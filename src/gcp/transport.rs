//! The port through which every call to Google leaves, and the requests that go through it.

use std::{error::Error as StdError, sync::Arc, time::Duration};

use axum::{BoxError, body::Body};
use futures::future::BoxFuture;
use http::{
    HeaderMap, HeaderValue, Method,
    header::{CONTENT_LENGTH, CONTENT_TYPE},
};
use reqwest::{Url, redirect};
use serde_json::Value;

use super::{endpoint::Endpoint, error::Error};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Takes a request, and gives its reply as a stream. Timeouts and limits are the client's business.
pub type Transport =
    Arc<dyn Fn(http::Request<Vec<u8>>) -> BoxFuture<'static, Result<http::Response<Body>, BoxError>> + Send + Sync>;

pub fn network(endpoint: &Endpoint) -> reqwest::Result<Transport> {
    let mut http = reqwest::Client::builder()
        .user_agent(concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(redirect::Policy::none());
    if endpoint.is_loopback() {
        // A proxy would carry the token off the machine in the clear.
        http = http.no_proxy();
    }
    let http = http.build()?;
    Ok(Arc::new(move |request| {
        let http = http.clone();
        Box::pin(async move {
            // A URL holds a request ID, and would make the same failure read differently each time.
            let reply = http.execute(request.try_into()?).await.map_err(reqwest::Error::without_url)?;
            Ok(http::Response::from(reply).map(Body::new))
        })
    }))
}

/// A failure of the transport, by its innermost cause.
pub fn no_reply(error: &(dyn StdError + 'static)) -> Error {
    let root = std::iter::successors(Some(error), |&cause| cause.source()).last();
    Error::unavailable(format!("no reply from the API: {}", root.unwrap_or(error)))
}

pub struct Request {
    pub method: Method,
    pub url: Url,
    pub body: Vec<u8>,
}

impl Request {
    pub fn new(method: Method, url: Option<Url>) -> Result<Self, Error> {
        let url = url.ok_or_else(|| Error::unavailable("--cloud-endpoint gives no URL for this service"))?;
        Ok(Self { method, url, body: Vec::new() })
    }

    /// Adds a parameter to the query, if it has a value.
    pub fn query(mut self, name: &str, value: Option<impl ToString>) -> Self {
        if let Some(value) = value {
            self.url.query_pairs_mut().append_pair(name, &value.to_string());
        }
        self
    }

    pub fn queries(self, parameters: &[(&str, &str)]) -> Self {
        parameters.iter().fold(self, |request, (name, value)| request.query(name, Some(value)))
    }

    pub fn json(self, body: &Value) -> Self {
        Self { body: body.to_string().into_bytes(), ..self }
    }

    pub fn into_http(self, mut headers: HeaderMap) -> Result<http::Request<Vec<u8>>, Error> {
        if !self.body.is_empty() {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        } else if self.method == Method::POST {
            // Google refuses a POST that states no length.
            headers.insert(CONTENT_LENGTH, 0.into());
        }
        let request = http::Request::builder().method(self.method).uri(self.url.as_str()).body(self.body);
        let mut request = request.map_err(|error| no_reply(&error))?;
        *request.headers_mut() = headers;
        Ok(request)
    }
}
