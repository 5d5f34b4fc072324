//! The sergeant in the Lost Valley.

use super::Led;
use crate::campaign::valley::{Order, Valley};

impl Led for Valley {
    fn advice(&self) -> Option<Order> {
        Some(if self.scouted { Order::March } else { Order::Scout })
    }
}
