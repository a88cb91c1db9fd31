//! One call under way: its host, the options that every command takes, and its warnings.

use std::cell::{OnceCell, RefCell};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::arguments::{Arguments, Seconds, decode, is_object};
use super::{Host, Reply};
use crate::{Control, Error, Files, Result, Source};

#[derive(Deserialize)]
struct Common {
    seed: Option<u64>,
    threads: Option<usize>,
    time_limit: Option<Seconds>,
}

pub(super) struct Call<'h> {
    pub(super) host: &'h dyn Host,
    arguments: Arguments,
    common: Common,
    seed: OnceCell<u64>,
    warnings: RefCell<Vec<String>>,
}

impl<'h> Call<'h> {
    pub(super) fn new(arguments: &str, host: &'h dyn Host) -> Result<Self> {
        let arguments = Arguments::parse(arguments)?;
        let common: Common = arguments.read()?;
        if common.threads == Some(0) {
            return Err(Error::input("invalid value for threads: expected 1 or more"));
        }
        Ok(Self { host, arguments, common, seed: OnceCell::new(), warnings: RefCell::default() })
    }

    /// The arguments as a struct or a tuple of structs. It is an error if one is wrong, or is left over.
    pub(super) fn request<R: DeserializeOwned>(&self) -> Result<R> {
        let request = self.arguments.read()?;
        self.arguments.refuse_unknown()?;
        Ok(request)
    }

    /// Runs a command on its [request](Self::request).
    pub(super) fn run<R: DeserializeOwned>(self, command: impl FnOnce(&Self, R) -> Result<Reply>) -> Result<Reply> {
        let mut reply = command(&self, self.request()?)?;
        reply.seed = self.seed.get().copied();
        reply.warnings = self.take_warnings();
        Ok(reply)
    }

    /// The seed given, or a fresh one. The reply tells it.
    pub(super) fn seed(&self) -> u64 {
        *self.seed.get_or_init(|| self.given_seed().unwrap_or_else(|| self.host.fresh_seed()))
    }

    pub(super) fn given_seed(&self) -> Option<u64> {
        self.common.seed
    }

    pub(super) fn time_limit(&self) -> Option<std::time::Duration> {
        self.common.time_limit.map(|limit| limit.0)
    }

    /// The host's control, with the threads and the time limit that were asked for.
    pub(super) fn control(&self) -> Control {
        let control = self.common.threads.into_iter().fold(self.host.control(), Control::at_most_threads);
        self.time_limit().into_iter().fold(control, Control::time_limit)
    }

    pub(super) fn warn(&self, warnings: impl IntoIterator<Item = impl ToString>) {
        self.warnings.borrow_mut().extend(warnings.into_iter().map(|warning| warning.to_string()));
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    /// All the arguments but one, as text that is the same for the same request.
    pub(super) fn arguments_but(&self, key: &str) -> String {
        self.arguments.all_but(key)
    }

    /// What the host has under one name.
    pub(super) fn file(&self, name: &str) -> Result<Files> {
        self.host.files(&[name.to_owned()])
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        self.file(name).is_ok_and(|file| file.is_one_file())
    }

    /// The text of a file, with a warning if its encoding was guessed.
    pub(super) fn text(&self, name: &str) -> Result<Source> {
        let (name, bytes) = self.file(name)?.read_one(name)?;
        let source = Source::from_bytes(name, &bytes)?;
        self.warn(source.warning());
        Ok(source)
    }

    /// The argument `key`: a file's name, or the object that the file would hold.
    pub(super) fn document(&self, key: &str, json: &RawValue) -> Result<Source> {
        if is_object(json) {
            return Ok(Source::new(format!("<{key}>"), json.get()));
        }
        self.text(&decode::<String>(key, json)?)
    }
}
