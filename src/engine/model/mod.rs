//! Data, and the contract with kinds. Nothing here awaits, or reads a clock.

pub mod calendar;
pub mod cordon;
pub mod family;
pub mod hold;
pub mod json;
pub mod kind;
pub mod marks;
pub mod object;
pub mod order;
pub mod outlook;
pub mod proposal;
pub mod raw_object;
pub mod reads;
pub mod text;
pub mod trust;
