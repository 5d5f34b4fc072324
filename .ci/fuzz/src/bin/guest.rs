//! A guest's bytes, on the screen and in line mode. The first byte picks which, and the position.
#![no_main]

#[path = "../../../../tests/support/guest.rs"]
mod guest;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&way, rest)) = bytes.split_first() {
        guest::visit(way, rest);
    }
});
