//! A seat's view of the market as an observation and a mask of actions. `outwit/envs/_layout.py` names the features.

#![allow(clippy::cast_precision_loss, reason = "observations are 32-bit floats")]

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::players::Snapshot;

/// The bytes of an observation of `float32`, and of a mask of `int8`.
pub(crate) type Encoded<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>);

/// The attributes of Python's `Layout`.
#[derive(FromPyObject)]
struct Layout {
    values: Vec<u64>,
    supplies: Vec<Option<u64>>,
    worth: u128,
    exchanges: Vec<String>,
    teddies: usize,
    actions: usize,
    sizes: Vec<Option<u64>>,
    max_time: u64,
    flat: bool,
}

#[pyclass(frozen, module = "outwit._native")]
pub(crate) struct Encoder(Layout);

#[pymethods]
impl Encoder {
    #[new]
    fn new(layout: Layout) -> Self {
        Self(layout)
    }

    /// Encodes a view that Python holds, in which a seat says only whether it is still in the game.
    fn encode<'py>(
        &self,
        py: Python<'py>,
        seats: Vec<(usize, u64, usize, Vec<u64>)>,
        values: Vec<u64>,
        left: Vec<Option<u64>>,
        most: Vec<u64>,
    ) -> PyResult<Encoded<'py>> {
        let seats = seats.into_iter().map(|(seat, clock, exchange, wallet)| (seat, clock, exchange, wallet, None));
        self.arrays(py, &(seats.collect(), values, left, most))
    }
}

impl Encoder {
    pub(crate) fn arrays<'py>(&self, py: Python<'py>, snapshot: &Snapshot) -> PyResult<Encoded<'py>> {
        let misfit = || PyValueError::new_err("this game has more seats than the environment had");
        let features = self.0.features(snapshot).ok_or_else(misfit)?;
        let bytes: Vec<u8> = features.into_iter().flat_map(f32::to_ne_bytes).collect();
        Ok((PyByteArray::new(py, &bytes), PyByteArray::new(py, &self.0.mask(&snapshot.3))))
    }
}

impl Layout {
    /// `None` if a seat does not fit.
    fn features(&self, (seats, values, left, _): &Snapshot) -> Option<Vec<f32>> {
        let goods = self.values.len();
        let stride = goods + self.exchanges.len() + 1;
        let mut features = Vec::with_capacity(2 * goods + self.teddies * stride);
        features.extend(values.iter().zip(&self.values).map(|(&now, &first)| self.value(now, first)));
        features.extend(left.iter().zip(&self.supplies).map(|(&left, &supply)| self.left(left, supply)));
        features.resize(2 * goods + self.teddies * stride, 0.0);

        let (own, half_way) = (seats.first()?.0, (self.worth.max(1) as f32).ln_1p());
        for (seat, clock, exchange, wallet, _) in seats.iter().filter(|seen| seen.4 != Some("evicted")) {
            let place = if *seat == own { 0 } else { seat + usize::from(*seat < own) };
            let block = features[2 * goods..].chunks_exact_mut(stride).nth(place)?;
            for (feature, &amount) in block.iter_mut().zip(wallet) {
                *feature = if self.flat { squashed((amount as f32).ln_1p(), half_way) } else { amount as f32 };
            }
            *block.get_mut(goods + exchange)? = 1.0;
            let time_left = self.max_time.saturating_sub(*clock) as f32;
            block[stride - 1] = if self.flat { time_left / self.max_time.max(1) as f32 } else { time_left };
        }
        Some(features)
    }

    fn value(&self, now: u64, first: u64) -> f32 {
        if self.flat { squashed(now as f32, first.max(1) as f32) } else { now as f32 }
    }

    fn left(&self, left: Option<u64>, supply: Option<u64>) -> f32 {
        match (left, self.flat) {
            (None, false) => -1.0,
            (None, true) => 1.0,
            (Some(left), false) => left as f32,
            (Some(left), true) => (left as f32 / supply.unwrap_or(left).max(1) as f32).min(1.0),
        }
    }

    /// A pass, then each size of each trade, given the largest order of each.
    fn mask(&self, most: &[u64]) -> Vec<u8> {
        let sizes = |&most: &u64| self.sizes.iter().map(move |size| u8::from(most >= size.unwrap_or(1)));
        let mut mask: Vec<u8> = [1].into_iter().chain(most.iter().flat_map(sizes)).collect();
        mask.resize(self.actions, 0);
        mask
    }
}

/// From 0 towards 1 as `amount` grows without bound, and ½ at `half_way`.
fn squashed(amount: f32, half_way: f32) -> f32 {
    amount / (amount + half_way)
}
