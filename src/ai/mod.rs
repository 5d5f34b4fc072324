//! Commanders: they look at a side's view and give orders.
