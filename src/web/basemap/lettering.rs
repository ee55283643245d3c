//! Measures and paints names and symbols.

use std::f64::consts::TAU;

use wasm_bindgen::JsValue;
use web_sys::{OffscreenCanvasRenderingContext2d as Pen, Path2d};

use super::ground::Tile;
use crate::city::Category;
use crate::web::mercator::Point;
use crate::web::symbols::symbol;

pub const LINE_HEIGHT: f64 = 13.0;
pub const SYMBOL_RADIUS: f64 = 9.0;
const LINE_LETTERS: usize = 17;
const MOST_LINES: usize = 3;
const FAMILY: &str = r#"-apple-system, "Segoe UI", Roboto, "Noto Sans", system-ui, sans-serif"#;

#[derive(Clone, Copy)]
pub enum Face {
    Street,
    Water,
    District,
    Stop,
    Place(Category),
}

impl Face {
    fn font(self) -> String {
        let style = match self {
            Face::Street => "10.5px",
            Face::Water => "italic 12px",
            Face::District => "600 10.5px",
            Face::Stop => "600 11px",
            Face::Place(_) => "500 11px",
        };
        format!("{style} {FAMILY}")
    }
}

#[derive(Clone)]
pub struct Label {
    pub lines: Vec<String>,
    pub face: Face,
    pub half_size: Point,
    pub centre: Point,
    /// Radians, clockwise.
    pub angle: f64,
}

impl Label {
    pub fn straight(text: &str, face: Face, pen: &Pen) -> Label {
        Label::measured(vec![text.to_owned()], face, pen)
    }

    pub fn wrapped(text: &str, face: Face, pen: &Pen) -> Label {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.chars().count() + word.chars().count() < LINE_LETTERS => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.to_owned()),
            }
        }
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1].push('…');
        }
        Label::measured(lines, face, pen)
    }

    /// Where it may stand, `gap` from a point: the best side first.
    pub fn sides(&self, [x, y]: Point, gap: f64) -> [Point; 4] {
        let [across, down] = self.half_size.map(|half| half + gap);
        [[x + across, y], [x - across, y], [x, y + down], [x, y - down]]
    }

    fn measured(lines: Vec<String>, face: Face, pen: &Pen) -> Label {
        pen.set_font(&face.font());
        let widths = lines.iter().filter_map(|line| pen.measure_text(line).ok());
        let width = widths.map(|metrics| metrics.width()).fold(0.0, f64::max);
        let half_size = [width / 2.0, lines.len() as f64 * LINE_HEIGHT / 2.0];
        Label { lines, face, half_size, centre: [0.0; 2], angle: 0.0 }
    }
}

impl Tile {
    pub fn paint_name(&self, label: &Label) -> Result<(), JsValue> {
        let reach = label.half_size[0].max(label.half_size[1]) + LINE_HEIGHT;
        if !self.window.grown(reach).contains(label.centre) {
            return Ok(());
        }
        let (pen, theme, [x, y]) = (&self.pen, self.theme, self.local(label.centre));
        pen.save();
        pen.translate(x, y)?;
        pen.rotate(label.angle)?;
        pen.set_font(&label.face.font());
        pen.set_text_align("center");
        pen.set_text_baseline("middle");
        pen.set_line_join("round");
        pen.set_line_width(2.5);
        pen.set_stroke_style_str(match label.face {
            Face::Water => theme.water(),
            _ => theme.halo(),
        });
        pen.set_fill_style_str(match label.face {
            Face::Street => theme.street_name(),
            Face::Water => theme.water_name(),
            Face::District => theme.district_name(),
            Face::Stop => theme.pick("#211e1a", "#f1eee9"),
            Face::Place(of) => theme.pick(symbol(of).colour, symbol(of).dark_colour),
        });
        for (line, row) in label.lines.iter().zip(0..) {
            let y = (f64::from(row) + 0.5) * LINE_HEIGHT - label.half_size[1];
            pen.stroke_text(line, 0.0, y)?;
            pen.fill_text(line, 0.0, y)?;
        }
        pen.restore();
        Ok(())
    }

    pub fn paint_symbol(&self, at: Point, category: Category) -> Result<(), JsValue> {
        if !self.window.grown(SYMBOL_RADIUS + 2.0).contains(at) {
            return Ok(());
        }
        let (pen, look, [x, y]) = (&self.pen, symbol(category), self.local(at));
        pen.save();
        pen.translate(x, y)?;
        pen.begin_path();
        pen.arc(0.0, 0.0, SYMBOL_RADIUS, 0.0, TAU)?;
        pen.set_fill_style_str(self.theme.pick(look.colour, look.dark_colour));
        pen.fill();
        pen.set_stroke_style_str(self.theme.pick("#ffffff", self.theme.land()));
        pen.set_line_width(1.25);
        pen.stroke();
        pen.scale(0.46, 0.46)?;
        pen.translate(-12.0, -12.0)?;
        pen.set_line_width(2.6);
        pen.set_line_cap("round");
        pen.set_line_join("round");
        pen.stroke_with_path(&Path2d::new_with_path_string(look.glyph)?);
        pen.restore();
        Ok(())
    }
}
