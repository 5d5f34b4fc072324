//! Batch simulation.
