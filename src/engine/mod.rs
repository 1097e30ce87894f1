//! The one pass that every kind goes through. It imports no kind, and its own imports run one way:
//! `io` → `plan` → `model`. Start with `io::pass`.

pub mod io;

#[cfg(test)]
mod layout;
pub mod model;
pub mod plan;
