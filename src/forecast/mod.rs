//! Exact odds, from the rules themselves.
