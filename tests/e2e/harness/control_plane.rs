//! A sandbox with the committed CRDs installed.

use std::sync::{Arc, LazyLock};

use hypercompute_operator::sandbox::Sandbox;
use reqwest::Method;
use serde_json::Value;

use super::{block_on, text};

pub struct ControlPlane {
    pub sandbox: Sandbox,
    pub http: reqwest::Client,
}

impl ControlPlane {
    /// The one that scenarios share, each in its own namespace.
    pub fn shared() -> Arc<Self> {
        static SHARED: LazyLock<Arc<ControlPlane>> = LazyLock::new(|| {
            let mut plane = ControlPlane::with_crds();
            plane.sandbox.start_controllers().unwrap();
            plane.into()
        });
        SHARED.clone()
    }

    /// For a scenario that changes something cluster-wide.
    pub fn with_crds() -> Self {
        let plane = Self::bare();
        plane.install_crds();
        plane
    }

    pub fn bare() -> Self {
        let sandbox = block_on(Sandbox::start()).unwrap_or_else(|error| panic!("{error}: {error:?}"));
        Self { http: sandbox.http().unwrap(), sandbox }
    }

    pub fn install_crds(&self) {
        self.kubectl("apply -f crds").unwrap();
        super::eventually("the CRDs", || self.kubectl("wait --for=condition=Established -f crds"));
    }

    /// What kubectl prints, or its complaint. It runs in the root of the repository.
    pub fn kubectl(&self, arguments: &str) -> Result<String, String> {
        let output = self.sandbox.kubectl().as_std_mut().args(arguments.split(' ')).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    /// A call as the administrator. The error is the API server's message.
    pub fn call(&self, method: Method, path: &str, body: Option<(&str, &Value)>) -> Result<Value, String> {
        let mut request =
            self.http.request(method, format!("{}{path}", self.sandbox.url())).bearer_auth(self.sandbox.token());
        if let Some((content_type, body)) = body {
            request = request.header("content-type", content_type).body(body.to_string());
        }
        block_on(async {
            let reply = request.send().await.map_err(|error| error.to_string())?;
            let (status, body) = (reply.status(), reply.text().await.unwrap());
            let json: Value = serde_json::from_str(&body).unwrap_or_default();
            if status.is_success() { Ok(json) } else { Err(format!("{status}: {}", text(&json["message"]))) }
        })
    }
}
