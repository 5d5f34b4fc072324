//! Cells, bases, distance, paths and sight.
