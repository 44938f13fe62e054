//! What every request passes before it is routed.
//!
//! Any site that the user visits can send requests to 127.0.0.1. The browser then names that site
//! in `Origin`, or in `Host` if the site has pointed its own name at this machine. Both are refused.

use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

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

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = answer(request, next).await.into_response();
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn answer(request: Request, next: Next) -> Result<Response, Refusal> {
    if !is_from_our_page(request.headers()) {
        let cause = "tilewright answers only its own page, at 127.0.0.1 or localhost";
        return Err(Refusal(StatusCode::FORBIDDEN, cause.into()));
    }
    tokio::time::timeout(REQUEST_TIME, next.run(request)).await.map_err(|_| {
        let cause = format!("the request took over {} s", REQUEST_TIME.as_secs());
        Refusal(StatusCode::REQUEST_TIMEOUT, cause)
    })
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
