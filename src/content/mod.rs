//! RON in and out: reading, checking and making scenarios.
