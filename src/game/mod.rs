//! A game in progress: seats, undo and history.
