//! Service-account keys made on the spot. Their tokens are signed locally, with no call to anyone.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

static KEY: LazyLock<String> =
    LazyLock::new(|| rcgen::KeyPair::generate_for(&rcgen::PKCS_RSA_SHA256).unwrap().serialize_pem());

pub fn account(name: &str) -> String {
    format!("{name}@example-project.iam.gserviceaccount.com")
}

pub fn service_account_key(name: &str) -> Value {
    json!({"type": "service_account", "project_id": "example-project", "client_email": account(name), "private_key_id": name, "private_key": *KEY})
}

/// The account that signed an `authorization` header, or the token itself if it isn't signed.
pub fn signer_of(header: &str) -> String {
    let token = header.strip_prefix("Bearer ").unwrap();
    token.split('.').nth(1).map_or(token.to_owned(), |claims| {
        let claims: Value = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap();
        super::text(&claims["iss"]).to_owned()
    })
}

/// Stands in for the metadata server and for IAM. Each token tells how it was obtained.
pub fn grant(path: &str, authorization: Option<&str>) -> Option<Value> {
    let short = |account: &str| account.split('@').next().unwrap().to_owned();
    if path == "/computeMetadata/v1/instance/service-accounts/default/token" {
        return Some(json!({"access_token": "t0k3n-of-the-pod", "expires_in": 3600, "token_type": "Bearer"}));
    }
    let account =
        path.strip_prefix("/iamcredentials/v1/projects/-/serviceAccounts/")?.strip_suffix(":generateAccessToken")?;
    Some(json!({"accessToken": format!("t0k3n-of-{}-for-{}", short(account), short(&signer_of(authorization?)))}))
}
