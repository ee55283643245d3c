//! What travellers say of themselves. Nothing here is ever inferred.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum PartyKind {
    Solo,
    Couple,
    Family,
    Friends,
}

impl PartyKind {
    pub const ALL: [PartyKind; 4] = [Self::Solo, Self::Couple, Self::Family, Self::Friends];

    pub fn name(self) -> &'static str {
        ["solo", "couple", "family", "friends"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum AgeBand {
    #[serde(rename = "0-17")]
    Under18,
    #[serde(rename = "18-29")]
    From18,
    #[serde(rename = "30-44")]
    From30,
    #[serde(rename = "45-64")]
    From45,
    #[serde(rename = "65+")]
    From65,
}

impl AgeBand {
    pub const ALL: [AgeBand; 5] =
        [Self::Under18, Self::From18, Self::From30, Self::From45, Self::From65];

    pub fn name(self) -> &'static str {
        ["0-17", "18-29", "30-44", "45-64", "65+"][self as usize]
    }

    pub fn of(years: u8) -> AgeBand {
        AgeBand::ALL[[18, 30, 45, 65].partition_point(|&first| first <= years)]
    }
}
