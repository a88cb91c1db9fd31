//! What a command gives back.

use std::fmt;

use serde::Serialize;

use super::arguments::Json;
use crate::report::Report;
use crate::{Error, Result};

/// The result of a [`call`](super::call).
pub struct Reply {
    json: String,
    pub(super) seed: Option<u64>,
    pub(super) warnings: Vec<String>,
    picture: Option<Box<dyn Fn() -> Report + Send + Sync>>,
}

impl Reply {
    /// What the command line prints with `--json`.
    #[must_use]
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The seed that was given or drawn, if the command used one.
    #[must_use]
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// What the command line prints as warnings.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Draws what the command line writes with `--report`, if the command has a report.
    #[must_use]
    pub fn report(&self) -> Option<Report> {
        self.picture.as_ref().map(|draw| draw())
    }

    /// Whether [`report`](Self::report) has one to draw.
    #[must_use]
    pub fn has_report(&self) -> bool {
        self.picture.is_some()
    }

    /// Requires text that is JSON.
    pub(super) fn raw(json: String) -> Self {
        Self { json, seed: None, warnings: Vec::new(), picture: None }
    }

    pub(super) fn plain(result: &impl Serialize) -> Result<Self> {
        encode(result).map(Self::raw)
    }

    /// The picture is drawn only if it is asked for.
    pub(super) fn drawn<T: Serialize + Send + Sync + 'static>(
        result: T,
        draw: impl Fn(&T) -> Report + Send + Sync + 'static,
    ) -> Result<Self> {
        Ok(Self::plain(&result)?.with_picture(move || draw(&result)))
    }

    /// Adds a field to the JSON, which must be an object that has others.
    pub(super) fn with_field(mut self, key: &str, value: &impl Serialize) -> Result<Self> {
        self.json.pop();
        self.json = format!("{},\"{key}\":{}}}", self.json, encode(value)?);
        Ok(self)
    }

    pub(super) fn with_picture(self, draw: impl Fn() -> Report + Send + Sync + 'static) -> Self {
        Self { picture: Some(Box::new(draw)), ..self }
    }

    /// How work can be cut up: into `count` units, given the `settled` arguments, which name no file.
    pub(super) fn plan(count: u64, settled: &impl Serialize) -> Result<Self> {
        Self::plain(&(count, settled))
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("json", &self.json).field("warnings", &self.warnings).finish_non_exhaustive()
    }
}

pub(super) fn encode(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|why| Error::input(format!("cannot write JSON: {why}")))
}

/// A value that is to be a part of other JSON.
pub(super) fn to_json(value: &impl Serialize) -> Result<Json> {
    serde_json::value::RawValue::from_string(encode(value)?).map_err(|why| Error::input(why.to_string()))
}
