//! The classroom, for its worker. Long work is done in slices, so that a new wish can cut in.

use std::rc::Rc;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, OffscreenCanvas, OffscreenCanvasRenderingContext2d as Pen};
use web_time::{Duration, Instant};

use super::{
    basemap::Painter,
    js::{Js, give, take},
    mercator::{self, MAX_ZOOM, TILE},
};
use crate::{
    city::City,
    classroom::{
        self, Board, BuiltInLesson, ClassroomError, Frame, HEIGHT, HandTour, LESSONS, Method,
        Optimum, Player, Race, RaceRules, Setup, Stage, Standings, Town, Verdict, WIDTH,
    },
};

const SLICE: Duration = Duration::from_millis(25);
/// A city's map is painted about this many pixels wide.
const MAP_PIXELS: f64 = 1400.0;

#[wasm_bindgen]
pub struct Classroom {
    setup: Setup,
    stage: Rc<Stage>,
    player: Player,
    optimum: Option<Optimum>,
    race: Option<Race>,
    town: Option<(Town, Painter)>,
}

#[derive(Serialize, Tsify)]
pub struct Syllabus {
    lessons: Vec<BuiltInLesson>,
    methods: Vec<Method>,
    setup: Setup,
}

/// A setup as it was accepted.
#[derive(Serialize, Tsify)]
pub struct Staged {
    setup: Setup,
    board: Board,
    /// Of every parameter of the solver.
    values: Vec<u32>,
    iterations: u32,
    frame: Frame,
}

fn slice() -> impl FnMut() -> bool {
    let began = Instant::now();
    move || began.elapsed() < SLICE
}

#[wasm_bindgen]
impl Classroom {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Classroom, JsError> {
        let setup = Setup::default();
        let stage = Rc::new(Stage::new(&setup, None)?);
        let player = Player::new(stage.clone(), &setup)?;
        Ok(Self { setup, stage, player, optimum: None, race: None, town: None })
    }

    pub fn syllabus(&self) -> Js<Syllabus> {
        give(&Syllabus {
            lessons: LESSONS.into(),
            methods: classroom::methods(),
            setup: Setup::default(),
        })
    }

    #[wasm_bindgen(js_name = openCity)]
    pub fn open_city(&mut self, id: String, file: &[u8]) -> Result<(), JsValue> {
        let city = City::from_bytes(file).map_err(JsError::from)?;
        self.town = Some((Town::new(id, city), Painter::new(file, "en")?));
        Ok(())
    }

    /// A setup that is refused changes nothing.
    pub fn stage(&mut self, setup: Ts<Setup>) -> Js<Staged> {
        let setup = take(&setup)?.condensed();
        let stage = Rc::new(Stage::new(&setup, self.town.as_mut().map(|town| &mut town.0))?);
        self.player = Player::new(stage.clone(), &setup)?;
        let began = Instant::now();
        self.player.measure(|| began.elapsed() < 3 * SLICE);
        if stage.problem != self.stage.problem {
            self.optimum = None;
        }
        let (board, values, iterations) = (stage.board.clone(), setup.all_values(), setup.effort());
        (self.stage, self.setup) = (stage, setup.clone());
        give(&Staged { setup, board, values, iterations, frame: self.player.frame() })
    }

    /// Backwards if `moments` is negative.
    pub fn step(&mut self, moments: i32) -> Js<Frame> {
        (0..moments).for_each(|_| self.player.forward());
        (moments..0).for_each(|_| self.player.back());
        give(&self.player.frame())
    }

    /// Gets as far as one slice allows.
    pub fn seek(&mut self, iteration: u32) -> Js<Frame> {
        self.player.seek(iteration, slice());
        give(&self.player.frame())
    }

    pub fn prove(&mut self) -> Js<Verdict> {
        let optimum = self.optimum.take().map_or_else(|| Optimum::new(&self.stage), Ok)?;
        give(&self.optimum.insert(optimum).advance(&self.stage, slice()))
    }

    pub fn toggle(&self, tour: Ts<HandTour>, place: usize, day: usize) -> Js<HandTour> {
        let mut tour = take(&tour)?;
        tour.toggle(&self.stage, place, day);
        give(&tour)
    }

    pub fn judge(&self, tour: Ts<HandTour>, optimum: Option<f64>) -> Js<Frame> {
        give(&take(&tour)?.frame(&self.stage, optimum.map(|worth| worth as i64)))
    }

    #[wasm_bindgen(js_name = startRace)]
    pub fn start_race(&mut self, rules: Ts<RaceRules>) -> Result<(), JsError> {
        self.race = Some(Race::new(self.stage.clone(), self.setup.clone(), take(&rules)?)?);
        Ok(())
    }

    pub fn race(&mut self) -> Js<Standings> {
        give(&self.race.as_mut().ok_or(ClassroomError::NoRunners)?.advance(slice())?)
    }

    #[wasm_bindgen(js_name = raceCsv)]
    pub fn race_csv(&self) -> String {
        self.race.as_ref().map(Race::csv).unwrap_or_default()
    }

    pub fn code(&self) -> Result<String, JsError> {
        Ok(classroom::write_code(&self.setup)?)
    }

    #[wasm_bindgen(js_name = readCode)]
    pub fn read_code(&self, code: &str) -> Js<Setup> {
        give(&classroom::read_code(code)?)
    }

    /// Nothing if the link is too long for a QR code.
    pub fn qr(&self, link: &str) -> Result<Option<Ts<super::qr::QrPicture>>, JsError> {
        super::qr::qr_of(link)
    }

    /// The city's map, cut to the board.
    pub fn map(&self, dark: bool) -> Result<ImageBitmap, JsValue> {
        let (town, painter) =
            self.town.as_ref().ok_or_else(|| JsError::from(ClassroomError::NoCity))?;
        let corners =
            [[0.0, 0.0], [WIDTH, HEIGHT]].map(|at| town.position(self.stage.off_board(at)));
        let share = mercator::project(corners[1])[0] - mercator::project(corners[0])[0];
        let zoom = mercator::zoom_of(MAP_PIXELS / share).round().clamp(0.0, MAX_ZOOM.into());
        let [low, high] =
            corners.map(|at| mercator::pixel(at, mercator::world_size(zoom)).map(f64::round));
        let canvas = OffscreenCanvas::new(
            (high[0] - low[0]).max(1.0) as u32,
            (high[1] - low[1]).max(1.0) as u32,
        )?;
        let pen: Pen = canvas.get_context("2d")?.ok_or("no canvas to paint on")?.unchecked_into();
        let tiles = |axis: usize| (low[axis] / TILE) as i32..=(high[axis] / TILE) as i32;
        for (x, y) in tiles(0).flat_map(|x| tiles(1).map(move |y| (x, y))) {
            let order = serde_json::json!({ "x": x, "y": y, "z": zoom as u8, "pixels": TILE as u32, "dark": dark });
            let tile =
                painter.ground(Ts::new_unchecked(js_sys::JSON::parse(&order.to_string())?))?;
            pen.draw_image_with_image_bitmap(
                &tile,
                f64::from(x) * TILE - low[0],
                f64::from(y) * TILE - low[1],
            )?;
            tile.close();
        }
        canvas.transfer_to_image_bitmap()
    }
}
