//! A stretch of a sequence, in a form that holds heaps and values of any size.

use num_bigint::BigUint;

use crate::base::Step;

/// `passes` passes over `terms`. In pass k, heap `first + k * terms.len() + i` has the value
/// `base + k * rise + terms[i]`. There is at least one pass and one term. Outcomes have base 0.
#[derive(Clone, Debug)]
pub(crate) struct Block<'a> {
    pub first: BigUint,
    pub terms: &'a [u32],
    pub base: BigUint,
    pub passes: BigUint,
    pub rise: u64,
}

impl<'a> Block<'a> {
    pub(crate) fn once(first: BigUint, terms: &'a [u32], base: BigUint) -> Self {
        Self { first, terms, base, passes: 1u8.into(), rise: 0 }
    }

    /// The number of heaps.
    pub(crate) fn count(&self) -> BigUint {
        &self.passes * self.terms.len()
    }

    /// Calls `visit` with the first heap and the base of each pass.
    pub(crate) fn each_pass(&self, mut visit: impl FnMut(&BigUint, &BigUint) -> Step) -> Step {
        let (mut first, mut base) = (self.first.clone(), self.base.clone());
        let end = &first + self.count();
        while first < end {
            visit(&first, &base)?;
            first += self.terms.len();
            base += self.rise;
        }
        Ok(())
    }
}
