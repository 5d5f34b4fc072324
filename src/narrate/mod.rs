//! Events and refusals, in English.
