//! A guess at the optimal basis: the simplex method in floating point, by steepest edge.

use super::Matrix;
use crate::base::{Effort, Result};

/// Smaller entries are taken for rounding error.
const TOLERANCE: f64 = 1e-9;
/// Pivots allowed for each row and column; a few are usual.
const PATIENCE: usize = 20;

/// Variables are numbered with the game's columns first, and then its rows.
pub(super) struct Tableau {
    /// Each constraint with its bound last, and then the costs.
    rows: Vec<Vec<f64>>,
    /// The variable of each constraint, and of each cost.
    inside: Vec<usize>,
    outside: Vec<usize>,
    /// The number of the game's columns.
    columns: usize,
    /// Whether this is the tableau of the dual programme.
    turned: bool,
    /// These games are degenerate, so each bound is loosened by its own share of this.
    noise: f64,
}

impl Tableau {
    /// The tableau of the game whose payoffs are 1 more than those of `matrix` over its `largest`.
    pub fn new(matrix: &Matrix, largest: i64) -> Self {
        let (height, width) = (matrix.len(), matrix[0].len());
        let scaled = |row: &Vec<i64>| {
            row.iter().map(|&entry| 1.0 + entry as f64 / largest as f64).chain([1.0]).collect()
        };
        Self {
            rows: matrix.iter().map(scaled).chain([vec![-1.0; width + 1]]).collect(),
            inside: (width..width + height).collect(),
            outside: (0..width).collect(),
            columns: width,
            turned: false,
            noise: 1e-9,
        }
    }

    /// Pivots until no cost is negative, and gives the game's rows and columns that are then in use.
    pub fn optimise(&mut self, effort: &Effort) -> Result<Option<[Vec<usize>; 2]>> {
        let (height, width) = (self.inside.len(), self.outside.len());
        let golden = (5f64.sqrt() - 1.0) / 2.0;
        for (row, index) in self.rows.iter_mut().zip((1..).map(f64::from)) {
            row[width] = row[width].max(0.0) + self.noise * (index * index * golden).fract();
        }
        let mut lengths = vec![1.0; width + 1];
        for pivots in 0..PATIENCE * (height + width) {
            effort.tick(pivots as u64, None, "pivots")?;
            let (rows, costs) = (&self.rows, &self.rows[height]);
            let slope = |at: &usize| costs[*at] * costs[*at] / lengths[*at];
            let entering = (0..width).filter(|&at| costs[at] < -TOLERANCE);
            let Some(column) = entering.max_by(|a, b| slope(a).total_cmp(&slope(b))) else {
                return Ok(Some(self.basis()));
            };
            let ratio = |at: &usize| rows[*at][width].max(0.0) / rows[*at][column];
            let leaving = (0..height).filter(|&at| rows[at][column] > TOLERANCE * 100.0);
            let Some(row) = leaving.min_by(|a, b| ratio(a).total_cmp(&ratio(b))) else { break };
            self.pivot(row, column, &mut lengths);
        }
        Ok(None)
    }

    /// Goes on from the exact `values` of all the variables, some of which are negative. The side
    /// that is worse becomes the costs, magnified until its fault is far above rounding error.
    pub fn refine(&mut self, values: &[f64]) {
        let least =
            |side: &[usize]| side.iter().map(|&it| values[it]).fold(-f64::MIN_POSITIVE, f64::min);
        if least(&self.inside) < least(&self.outside) {
            let column = |at: usize| self.rows.iter().map(|row| -row[at]).collect();
            self.rows = (0..=self.outside.len()).map(column).collect();
            std::mem::swap(&mut self.inside, &mut self.outside);
            self.turned = !self.turned;
        }
        let (width, fault) = (self.outside.len(), -least(&self.outside));
        self.rows.iter_mut().zip(&self.inside).for_each(|(row, &it)| row[width] = values[it]);
        let costs = self.rows[self.inside.len()].iter_mut();
        costs.zip(&self.outside).for_each(|(cost, &it)| *cost = values[it] / fault);
        self.noise /= 1000.0;
    }

    /// Also finds the square of the length of each edge.
    fn pivot(&mut self, row: usize, column: usize, lengths: &mut [f64]) {
        let mut pivot_row = std::mem::take(&mut self.rows[row]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        for (entry, length) in pivot_row.iter_mut().zip(&mut *lengths) {
            *entry /= pivot;
            *length = 1.0 + *entry * *entry;
        }
        for (index, other) in self.rows.iter_mut().enumerate().filter(|(index, _)| *index != row) {
            let counts = f64::from(index < self.inside.len());
            let factor = std::mem::take(&mut other[column]);
            for ((entry, above), length) in other.iter_mut().zip(&pivot_row).zip(&mut *lengths) {
                *entry -= factor * above;
                *length += counts * *entry * *entry;
            }
        }
        self.rows[row] = pivot_row;
        std::mem::swap(&mut self.inside[row], &mut self.outside[column]);
    }

    fn basis(&self) -> [Vec<usize>; 2] {
        let (basic, others) =
            if self.turned { (&self.outside, &self.inside) } else { (&self.inside, &self.outside) };
        let rows = others.iter().filter_map(|it| it.checked_sub(self.columns));
        [rows.collect(), basic.iter().copied().filter(|&it| it < self.columns).collect()]
    }
}
