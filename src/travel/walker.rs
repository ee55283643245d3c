//! Who is walking.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Access {
    #[default]
    Any,
    /// As with a pram: lifts and ramps, but no steps or escalators.
    NoStairs,
    /// Also no steep or unpaved ways, nor any mapped as impassable.
    Wheelchair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walker {
    /// On level ground.
    pub metres_per_hour: u16,
    pub access: Access,
    /// Whether mapped ferries may be taken, with an allowance for the wait.
    pub ferries: bool,
}

impl Default for Walker {
    fn default() -> Walker {
        Walker { metres_per_hour: 4500, access: Access::Any, ferries: false }
    }
}
