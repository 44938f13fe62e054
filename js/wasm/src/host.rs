//! All that a module asks of the JavaScript around it: a request, a way to reply, and a clock.

#![allow(unsafe_code, reason = "the host reads and writes this module's memory")]

use std::time::Duration;

use tilewright_core::Machine;

/// What a phone's tab can usually have.
const MEMORY: u64 = 512 << 20;
/// No allocation of a 32-bit module can be larger.
const MOST_MEMORY: u64 = 2 << 30;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
    /// The length of a part of the request: 0 is its head, and 1 its body.
    safe fn length(part: u32) -> usize;
    /// Copies that part to here.
    fn read(part: u32, to: *mut u8);
    /// Copies a message from here.
    fn write(message: u32, from: *const u8, length: usize);
}

/// What a module can say. `js/src/worker.js` has them in the same order.
#[derive(Clone, Copy)]
pub enum Message {
    /// The reply.
    Result,
    /// A note in JSON, in place of a reply.
    Refusal,
    /// The best reply so far.
    Progress,
    /// A warning or an assumption in JSON.
    Note,
    /// The text of a panic.
    Panic,
}

/// Makes the module ready, and gives the head and the body of the request.
pub fn receive() -> (String, Vec<u8>) {
    let now = || Duration::from_secs_f64(now() / 1000.0);
    Machine { now, cores: 1, most_threads: 1, memory: MEMORY, most_memory: MOST_MEMORY }.supply();
    std::panic::set_hook(Box::new(|panic| send(Message::Panic, panic.to_string().as_bytes())));
    let [head, body] = [0, 1].map(|part| {
        let mut bytes = vec![0; length(part)];
        // SAFETY: the host writes the part's length, and there is room for that.
        unsafe { read(part, bytes.as_mut_ptr()) };
        bytes
    });
    (String::from_utf8_lossy(&head).into_owned(), body)
}

/// Says something to the caller, without waiting for it.
pub fn send(message: Message, bytes: &[u8]) {
    // SAFETY: the host only reads these bytes, and does so before it returns.
    unsafe { write(message as u32, bytes.as_ptr(), bytes.len()) }
}
