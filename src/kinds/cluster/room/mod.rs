//! Making room in Slurm: holding nodes until their jobs end, so that a change kills none.
//! Held nodes are in a Slurm reservation, which the engine calls a cordon. The engine's `Hold` is a change that waits.
//!
//! | File | What it answers |
//! |---|---|
//! | `slurm_set` | What Slurm says of one set's nodes |
//! | `reserve` | Which nodes a change needs, and whether they are held and empty |
//! | `steps` | How much of a resize can go now |
//! | `renewal`, `roll` | Which VMs are due to be replaced, and which of them go next |
//! | `cordon` | The commands that follow from all that |
//! | `report`, `upkeep` | What the status says of a drain, and of VMs that are being replaced |

pub mod cordon;
pub mod renewal;
pub mod report;
pub mod reserve;
pub mod roll;
pub mod slurm_set;
pub mod steps;
pub mod upkeep;
