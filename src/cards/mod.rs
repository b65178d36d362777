//! Cards. `packet` is the physical model; the other files hold the formulas and solvers that predict it.

pub mod faro;
pub mod group;
pub mod names;
pub mod packet;
pub mod piles;
