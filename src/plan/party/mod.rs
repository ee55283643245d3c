//! Planning for several travellers at once.
//!
//! `needs` folds a party into one plain request, which the rest of `plan` works with. `yardstick`
//! plans each member's own best trip. `aim` has the search weigh shares of those, and `account`
//! tells each member what the result holds for them.

mod account;
mod aim;
mod needs;
mod wishes;
mod yardstick;

pub use account::Satisfaction;
pub use wishes::{Aim, Companion, MAX_MEMBERS, Party, SubGroup};
pub use yardstick::Yardstick;
