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
/// An idle HTTP/1 connection keeps the buffer of its largest reply, which is up to 400 KiB.
const IDLE_CONNECTIONS: usize = 32;
/// Over HTTP/2, how much of one reply may have arrived and not been read, in bytes.
const REPLY_WINDOW: u32 = 256 << 10;
/// The same for all the replies on a connection. Those that are not being read must never use it up, or no other could go on.
const CONNECTION_WINDOW: u32 = 1 << 30;

/// Takes a request, and gives its reply as a stream. Timeouts and limits are the client's business.
pub type Transport =
    Arc<dyn Fn(http::Request<Vec<u8>>) -> BoxFuture<'static, Result<http::Response<Body>, BoxError>> + Send + Sync>;

fn settings() -> reqwest::ClientBuilder {
    reqwest::Client::builder()
        .user_agent(concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .redirect(redirect::Policy::none())
        .pool_max_idle_per_host(IDLE_CONNECTIONS)
        .http2_initial_stream_window_size(REPLY_WINDOW)
        .http2_initial_connection_window_size(CONNECTION_WINDOW)
}

fn settings_for(endpoint: &Endpoint) -> reqwest::ClientBuilder {
    // A proxy would carry the token off the machine in the clear.
    if endpoint.is_loopback() { settings().no_proxy() } else { settings() }
}

/// With the same proxy as any other call.
pub fn for_tunnels(endpoint: &Endpoint) -> reqwest::Result<reqwest::Client> {
    settings_for(endpoint).http1_only().build()
}

pub fn network(endpoint: &Endpoint) -> reqwest::Result<Transport> {
    let http = settings_for(endpoint).build()?;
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

#[derive(Clone)]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub body: Vec<u8>,
    /// The project of a call to Cloud Storage, whose URLs name none.
    pub project: Option<String>,
}

impl Request {
    pub fn new(method: Method, url: Option<Url>) -> Result<Self, Error> {
        let url = url.ok_or_else(|| Error::unavailable("--cloud-endpoint gives no URL for this service"))?;
        Ok(Self { method, url, body: Vec::new(), project: None })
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

#[cfg(test)]
mod tests {
    use axum::body::Bytes;
    use futures::future::try_join_all;
    use tokio::net::TcpListener;

    use super::*;

    /// The emulator speaks HTTP/1, where each reply has a connection of its own.
    #[tokio::test]
    async fn over_http_2_replies_that_are_not_being_read_hold_up_no_other() {
        const SIZE: usize = 8 << 20;
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async move {
            let mut connection = h2::server::handshake(listener.accept().await.unwrap().0).await.unwrap();
            let body = Bytes::from(vec![b' '; SIZE]);
            while let Some(Ok((_, mut reply))) = connection.accept().await {
                reply.send_response(http::Response::new(()), false).unwrap().send_data(body.clone(), true).unwrap();
            }
        });
        let http = settings().no_proxy().http2_prior_knowledge().timeout(Duration::from_mins(1)).build().unwrap();
        let _waiting = try_join_all((0..100).map(|_| http.get(&url).send())).await.unwrap();
        assert_eq!(http.get(&url).send().await.unwrap().bytes().await.unwrap().len(), SIZE);
    }
}
