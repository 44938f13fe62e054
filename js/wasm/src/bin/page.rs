//! The module with all of the page's routes.

#![no_main]

/// Answers one call.
#[allow(unsafe_code, reason = "JavaScript finds it by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn call() {
    tilewright_wasm::answer_page(tilewright_web::ROUTES);
}
