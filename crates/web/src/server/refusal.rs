//! A request that gets no answer: a status, and its cause.

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tilewright_core::Error;

use crate::call;

/// A client that accepts this type gets the cause as data. Any other gets a sentence.
const NOTE: &str = "application/problem+json";

#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub Error);

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self(status, Error::new(cause))
    }

    pub fn reply_to(self, request: &HeaderMap) -> Response {
        let Self(status, error) = self;
        if request.get(header::ACCEPT).is_some_and(|accepted| accepted == NOTE) {
            return (status, [(header::CONTENT_TYPE, NOTE)], call::refusal(&error)).into_response();
        }
        (status, error.to_string()).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(StatusCode::BAD_REQUEST, error)
    }
}
