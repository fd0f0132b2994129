//! A guess at the optimal basis: the simplex method in floating point, by steepest edge.

use super::Matrix;
use crate::base::{Effort, Result};

/// Smaller entries are taken for rounding error.
const TOLERANCE: f64 = 1e-9;
/// Pivots allowed for each row and column; a few are usual.
const PATIENCE: usize = 20;

/// The rows and the columns that an optimum seems to use. These games are degenerate, so each
/// constraint is loosened by its own share of `noise`, which breaks the ties.
pub(super) fn basis(
    matrix: &Matrix,
    noise: f64,
    effort: &Effort,
) -> Result<Option<[Vec<usize>; 2]>> {
    let (height, width) = (matrix.len(), matrix[0].len());
    let largest = *matrix.iter().flatten().max().unwrap_or(&1) as f64;
    let golden = (5f64.sqrt() - 1.0) / 2.0;
    let mut tableau: Vec<Vec<f64>> = (matrix.iter().zip(1..))
        .map(|(row, index)| {
            let bound = 1.0 + noise * (f64::from(index * index) * golden).fract();
            row.iter().map(|&entry| 1.0 + entry as f64 / largest).chain([bound]).collect()
        })
        .collect();
    tableau.push([vec![-1.0; width], vec![0.0]].concat());
    // Variables below `width` are the columns' weights, and the others the rows' slacks.
    let mut outside: Vec<usize> = (0..width).collect();
    let mut inside: Vec<usize> = (width..width + height).collect();
    let mut lengths = vec![1.0; width + 1];

    for pivots in 0..PATIENCE * (height + width) {
        effort.tick(pivots as u64, None, "pivots")?;
        let costs = &tableau[height];
        let slope = |at: &usize| costs[*at] * costs[*at] / lengths[*at];
        let entering = (0..width).filter(|&at| costs[at] < -TOLERANCE * 1e-2);
        let Some(column) = entering.max_by(|a, b| slope(a).total_cmp(&slope(b))) else {
            let mut rows: Vec<usize> =
                outside.iter().filter_map(|it| it.checked_sub(width)).collect();
            inside.retain(|&variable| variable < width);
            rows.sort_unstable();
            inside.sort_unstable();
            return Ok(Some([rows, inside]));
        };
        let ratio = |at: &usize| tableau[*at][width].max(0.0) / tableau[*at][column];
        let leaving = (0..height).filter(|&at| tableau[at][column] > TOLERANCE);
        let Some(row) = leaving.min_by(|a, b| ratio(a).total_cmp(&ratio(b))) else { break };

        let mut pivot_row = std::mem::take(&mut tableau[row]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        for (entry, length) in pivot_row.iter_mut().zip(&mut lengths) {
            *entry /= pivot;
            *length = 1.0 + *entry * *entry;
        }
        for other in tableau.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[column]);
            for ((entry, above), length) in other.iter_mut().zip(&pivot_row).zip(&mut lengths) {
                *entry -= factor * above;
                *length += *entry * *entry;
            }
        }
        tableau[row] = pivot_row;
        std::mem::swap(&mut inside[row], &mut outside[column]);
    }
    Ok(None)
}
