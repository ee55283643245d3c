//! Small problems, each made to show one thing. Codes name them by position, and rely on their
//! places staying as they are.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BuiltInLesson {
    pub title: &'static str,
    pub question: &'static str,
    /// To be read once the optimum is shown.
    pub moral: &'static str,
    #[serde(skip)]
    pub(super) layout: Layout,
}

/// On a field of 100 by 62 minutes' walk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub hotel: (i32, i32),
    /// `(x, y, score)`.
    pub places: &'static [(i32, i32, i32)],
    /// `(index of the place, earliest, latest)`.
    pub windows: &'static [(usize, i32, i32)],
    pub visit: i32,
    pub budget: i32,
    pub days: usize,
}

#[rustfmt::skip]
pub const LESSONS: &[BuiltInLesson] = &[
    BuiltInLesson {
        title: "Greedy takes the bait",
        question: "Leave the hotel, collect as many points as you can, and be back in time.",
        moral: "Each near place pays best per minute, but together they eat the time for the far group, whose long walk is paid only once.",
        layout: Layout {
            hotel: (34, 32),
            places: &[
                (25, 24, 12), (14, 18, 10), (8, 32, 9), (15, 45, 10), (27, 44, 11), (30, 9, 8),
                (52, 20, 6), (56, 46, 7), (76, 20, 25), (88, 24, 30), (89, 37, 28), (77, 42, 26),
            ],
            windows: &[],
            visit: 5,
            budget: 170,
            days: 1,
        },
    },
    BuiltInLesson {
        title: "A window forces a detour",
        question: "A visit must begin within its window. Can you still walk a plain loop?",
        moral: "The windows fix an order that the map does not favour, so the best tour walks 31 minutes further than the plain loop, and still scores less.",
        layout: Layout {
            hotel: (14, 31),
            places: &[
                (26, 13, 10), (46, 8, 12), (68, 12, 30), (86, 28, 14), (72, 50, 30), (50, 54, 12),
                (28, 49, 10), (49, 31, 8),
            ],
            windows: &[(4, 60, 75), (2, 95, 125), (5, 150, 190)],
            visit: 5,
            budget: 250,
            days: 1,
        },
    },
    BuiltInLesson {
        title: "Two days are not one day twice",
        question: "Plan the best single day, then the best day from what is left. Is that the best trip?",
        moral: "The best single day skims both sides of town and strands the far ends. Two days do better with one side each.",
        layout: Layout {
            hotel: (50, 31),
            places: &[
                (36, 24, 20), (35, 38, 20), (18, 22, 12), (17, 39, 12),
                (64, 24, 20), (65, 38, 20), (82, 22, 12), (83, 39, 12), (50, 6, 5), (50, 56, 5),
            ],
            windows: &[],
            visit: 5,
            budget: 115,
            days: 2,
        },
    },
];
