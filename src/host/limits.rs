//! What one connection may cost. `docs/hosting.md` states each of these.

use std::time::Duration;

use ratatui::layout::Size;

/// Connections that have yet to start playing. One more pushes out the oldest from the address
/// that has most.
pub const STRANGERS: usize = 256;
/// Between one new connection and the next, so that key exchanges leave time for the guests.
pub const CONNECTION_GAP: Duration = Duration::from_millis(2);
/// From connecting to playing. It leaves time to compare the fingerprint.
pub const LOGIN: Duration = Duration::from_secs(60);
pub const LOGIN_ATTEMPTS: usize = 3;
/// Of a larger window, only this much is used.
pub const WINDOW: Size = Size::new(320, 90);
/// The bytes that are read from a connection in a second. One second's worth may come at once.
pub const INPUT_RATE: u32 = 64 << 10;
/// The bytes of input that may wait to be read.
pub const QUEUED_INPUT: u32 = 32 << 10;
/// The bytes of output that wait in the system, and as many again here. Then drawing waits too, so
/// a slow guest skips frames.
pub const QUEUED_OUTPUT: usize = 128 << 10;
/// A guest who takes no output for so long, or whose line is dead for so long, is dropped.
pub const STALL: Duration = Duration::from_secs(90);
/// How long a guest who is sent away has to take the last words.
pub const FAREWELL: Duration = Duration::from_secs(1);
