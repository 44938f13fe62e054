//! A request that gets no answer: a status, and a sentence that the page shows as it is.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tilewright_core::Error;

#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
