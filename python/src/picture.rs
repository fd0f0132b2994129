//! Pictures, and the choices that shape them.

use std::path::PathBuf;

use grundy::draw::{self, PlotKind, PowerLaw};
use grundy::num_bigint::BigInt;
use grundy::{Cell, Sink};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::call::{Effort, raise};

/// A picture. A notebook shows it, and `save` writes it as PNG or SVG.
#[pyclass(frozen, module = "grundy")]
pub struct Picture(pub grundy::Picture);

#[pymethods]
impl Picture {
    /// Writes a `.png` or `.svg` file.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).map_err(raise)
    }

    /// The bytes of a PNG file.
    fn png(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.png())
    }

    /// The text of an SVG file.
    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.svg())
    }

    fn _repr_png_(&self, py: Python<'_>) -> Vec<u8> {
        self.png(py)
    }

    fn __repr__(&self) -> &'static str {
        "<grundy.Picture>"
    }
}

#[pyclass(frozen, module = "grundy._native")]
pub struct Plot {
    subject: String,
    kind: Option<PlotKind>,
    /// x, y, the colour and the title.
    words: [Option<String>; 4],
}

#[derive(FromPyObject)]
enum Value {
    Integer(i64),
    Big(BigInt),
    Float(f64),
    Text(String),
}

#[pymethods]
impl Plot {
    #[new]
    fn new(subject: String, kind: Option<&str>, words: [Option<String>; 4]) -> PyResult<Self> {
        let kind = kind.map(|kind| kind.parse().map_err(raise)).transpose()?;
        Ok(Self { subject, kind, words })
    }

    /// The picture of a table.
    fn table(
        &self,
        py: Python<'_>,
        columns: Vec<String>,
        rows: Vec<Vec<Option<Value>>>,
        effort: &Effort,
    ) -> PyResult<Picture> {
        let cell = |value: Option<Value>| match value {
            None => Cell::Absent,
            Some(Value::Integer(value)) => value.into(),
            Some(Value::Big(value)) => value.into(),
            Some(Value::Float(value)) => Cell::Float(value),
            Some(Value::Text(text)) => text.into(),
        };
        effort.run(py, |_| {
            let mut plot = self.plot();
            plot.columns(&columns.iter().map(String::as_str).collect::<Vec<_>>())?;
            for row in rows {
                plot.row(&row.into_iter().map(cell).collect::<Vec<_>>())?;
            }
            plot.finish().map(Picture)
        })
    }
}

impl Plot {
    pub fn plot(&self) -> draw::Plot {
        let [x, y, color, title] = &self.words;
        let mut plot =
            self.kind.into_iter().fold(draw::Plot::new(&self.subject), draw::Plot::with_kind);
        plot = x.iter().fold(plot, draw::Plot::with_x);
        plot = y.iter().fold(plot, draw::Plot::with_y);
        plot = color.iter().fold(plot, draw::Plot::with_color);
        title.iter().fold(plot, draw::Plot::with_title)
    }
}

/// The coefficient and the exponent that Siegel's repeated medians fit to points on log-log axes.
#[pyfunction]
pub fn power_law(points: Vec<(f64, f64)>) -> PyResult<(f64, f64)> {
    let law = PowerLaw::fit(&points)
        .ok_or_else(|| PyValueError::new_err("too few positive points to fit"))?;
    Ok((law.coefficient, law.exponent))
}
