//! Marks as the cells of a grid.

use super::axis::Span;
use super::colour::Marker;
use super::scene::{Area, Image, Scene, Shape};
use super::trace::{Frame, Palette};
use super::{Colours, Mark, Marks};

const MAX_CELLS: f64 = 1400.0;
/// In a raster of cells narrower than this, a class below one in a hundred is drawn as dots.
const VISIBLE_CELL: f64 = 5.0;

/// How one side of a raster is cut into cells.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    /// The least integer of the first cell.
    first: f64,
    /// The integers in a cell: a power of two, so that the cells of [`Marks`] nest in these.
    pub(super) block: f64,
    pub(super) count: usize,
}

impl Cells {
    pub(super) fn of(marks: &Marks) -> Option<[Self; 2]> {
        let spans = marks.spans();
        (!spans[0].is_empty()).then(|| {
            spans.map(|Span { low, high }| {
                let (low, high, mut block) = (low.round(), high.round(), 1.0);
                while (high / block).floor() - (low / block).floor() >= MAX_CELLS {
                    block *= 2.0;
                }
                let count = ((high / block).floor() - (low / block).floor()) as usize + 1;
                Self { first: (low / block).floor() * block, block, count }
            })
        })
    }

    pub(super) fn span(self) -> Span {
        Span { low: self.first - 0.5, high: self.first + self.block * self.count as f64 - 0.5 }
    }

    fn index(self, at: f64) -> usize {
        (((at + 0.5 - self.first) / self.block) as usize).min(self.count - 1)
    }

    fn centre(self, index: usize) -> f64 {
        self.first - 0.5 + self.block * (index as f64 + 0.5)
    }
}

impl Frame<'_> {
    pub(super) fn raster(&self, scene: &mut Scene, marks: &Marks, colours: &Colours) {
        let Some([across, down]) = Cells::of(marks) else { return };
        let mut cells = vec![Mark::EMPTY; across.count * down.count];
        for (x, y, mark) in marks.iter() {
            cells[down.index(y) * across.count + across.index(x)].merge(mark);
        }
        let palette = Palette::new(marks, colours);
        let order = palette.order(marks);
        let total: u64 = marks.counts.iter().sum();
        let Area { left, top, .. } = self.area;
        let (width, height) = (self.area.width(), self.area.height());
        let tiny = width.min(height * across.count as f64 / down.count as f64)
            < VISIBLE_CELL * across.count as f64;
        // The pixels that each column and row of cells covers, whichever way its axis runs.
        let pixels = |side: Cells, length: f64, place: &dyn Fn(f64) -> Option<f64>| {
            let edge = |at| place(at).map_or(0, |at| at.clamp(0.0, length).round() as usize);
            let covered = |index| {
                let [a, b] = [-0.5, 0.5].map(|half| edge(side.centre(index) + half * side.block));
                a.min(b)..a.max(b)
            };
            (0..side.count).map(covered).collect::<Vec<_>>()
        };
        let columns = pixels(across, width, &|x| Some(self.across(x)? - left));
        let rows = pixels(down, height, &|y| Some(self.down(y)? - top));
        let mut image = Image::clear(width as usize, height as usize);
        let mut rare = Vec::new();
        for (index, &mark) in cells.iter().enumerate() {
            let Some(&class) = order.iter().rfind(|&&class| mark.has(class)) else { continue };
            let (i, j) = (index % across.count, index / across.count);
            let (colour, _) = palette.look(class, mark);
            for row in rows[j].clone() {
                columns[i].clone().for_each(|column| image.set(column, row, colour));
            }
            if tiny && class < colours.classes.len() && marks.counts[class] < total / 100 {
                let centre = self.inside((across.centre(i), down.centre(j)));
                rare.extend(centre.map(|at| (at, colour, Marker::Disc)));
            }
        }
        scene.shapes.push(Shape::Image(self.area, image));
        let radius = if rare.len() <= 50 { VISIBLE_CELL } else { VISIBLE_CELL / 2.0 };
        if rare.len() < cells.len() / 50 {
            self.dots(scene, rare.into_iter(), radius);
        }
    }
}
