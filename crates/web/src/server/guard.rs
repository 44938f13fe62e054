//! What every request passes before it is routed.
//!
//! Any site that the user visits can send requests to 127.0.0.1. The browser then names that site
//! in `Origin`, or in `Host` if the site has pointed its own name at this machine. Both are refused.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;

use super::refusal::Refusal;

/// The time in which a request must arrive, and its answer begin.
pub const REQUEST_TIME: Duration = Duration::from_secs(30);

/// With these, even text that slipped into the page as markup could run no script.
const RESPONSE_HEADERS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// The answer to a request, if it may have one and that comes in time.
pub async fn guard(
    headers: HeaderMap,
    answer: impl Future<Output = Result<Response, Refusal>>,
) -> Response {
    let reply = admit(&headers, answer).await;
    let mut response = reply.unwrap_or_else(|refusal| refusal.reply_to(&headers));
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn admit(
    headers: &HeaderMap,
    answer: impl Future<Output = Result<Response, Refusal>>,
) -> Result<Response, Refusal> {
    if !is_from_our_page(headers) {
        let cause = "tilewright answers only its own page, at 127.0.0.1 or localhost";
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    tokio::time::timeout(REQUEST_TIME, answer).await.map_err(|_| {
        let cause = format!("the request took over {} s", REQUEST_TIME.as_secs());
        Refusal::new(StatusCode::REQUEST_TIMEOUT, cause)
    })?
}

/// Any port will do in `Host`, so that the page works through an SSH tunnel. `Origin` must then
/// name the same one.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_local = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    let own_origin = format!("http://{host}");
    is_local
        && port.parse::<u16>().is_ok()
        && headers.get_all(header::ORIGIN).iter().all(|origin| origin == own_origin.as_str())
}
