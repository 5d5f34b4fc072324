//! What one side knows.
