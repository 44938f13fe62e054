//! The module that the page loads before the first move. It only plays Flood-It.

#![no_main]

/// Answers one call.
#[allow(unsafe_code, reason = "JavaScript finds it by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn call() {
    tilewright_wasm::answer_page(&tilewright_web::PLAYING_FLOOD);
}
