//! Worlds: read, made, imported and written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::api::Reply;
use crate::api::arguments::{Json, List, decode, is_object};
use crate::api::call::Call;
use crate::market::course::{self, ImportOptions};
use crate::market::{Format, ReadOptions, Shape, World};
use crate::{Error, Result, write_file};

/// The world that a command is about, and how to read it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Reading {
    /// A built-in's name, the names of files, or the object that a JSON file would hold.
    world: Option<Json>,
    /// Text such as `50 Ore + 10 Coal`, or an object of amounts.
    wallet: Option<Json>,
    goods: Option<String>,
    currency: Option<String>,
    #[serde(alias = "column")]
    columns: List<String>,
    encoding: Option<String>,
}

impl Reading {
    pub(in crate::api) fn open(&self, call: &Call<'_>) -> Result<World> {
        let options = ReadOptions {
            wallet: self.wallet()?,
            goods: self.goods.as_ref().map(PathBuf::from),
            currency: self.currency.clone(),
            columns: self.columns.0.clone(),
            encoding: self.encoding.clone(),
            control: call.control(),
        };
        let world = match &self.world {
            Some(json) if is_object(json) => from_object(call, json, &options)?,
            names => {
                let names: Option<List<String>> = names.as_ref().map(|json| decode("world", json)).transpose()?;
                World::open_among(&names.unwrap_or_default().0, &options, &|name| call.file(&name.to_string_lossy()))?
            }
        };
        call.warn(world.warnings());
        Ok(world)
    }

    /// The wallet as the command line writes it.
    fn wallet(&self) -> Result<Option<String>> {
        let Some(json) = &self.wallet else { return Ok(None) };
        if json.get().starts_with('"') {
            return decode("wallet", json);
        }
        let held: BTreeMap<String, u64> = decode("wallet", json)?;
        let terms = held.iter().filter(|&(_, &amount)| amount > 0).map(|(good, amount)| format!("{amount} {good}"));
        Ok(Some(terms.collect::<Vec<_>>().join(" + ")))
    }
}

fn from_object(call: &Call<'_>, json: &Json, options: &ReadOptions) -> Result<World> {
    if options.goods.is_some() || options.currency.is_some() {
        return Err(Error::input("goods and currency are for CSV worlds: this one states its own"));
    }
    if !options.columns.is_empty() {
        return Err(Error::input("columns are for CSV worlds: this one has none"));
    }
    let world = World::parse(&call.document("world", json)?)?;
    match &options.wallet {
        Some(wallet) => world.with_wallet(wallet),
        None => Ok(world),
    }
}

/// Where a world is to be written.
#[derive(Deserialize)]
pub(in crate::api) struct Outputs {
    output: Option<String>,
    goods_output: Option<String>,
    to_c: Option<String>,
}

impl Outputs {
    /// Writes the world to the files that were asked for, and replies with it.
    fn deliver(&self, call: &Call<'_>, world: &World) -> Result<Reply> {
        if let Some(name) = &self.output {
            let format = Format::of(name)?;
            write_file(call.host.on_disk(name)?, world.to_text(format))?;
            call.warn(world.losses(format, self.goods_output.is_some()));
        }
        if let Some(name) = &self.goods_output {
            write_file(call.host.on_disk(name)?, world.goods_to_csv())?;
        }
        if let Some(name) = &self.to_c {
            let files = course::to_c(world)?;
            files.write(call.host.on_disk(name)?)?;
            call.warn(files.warnings);
        }
        Reply::plain(world)
    }
}

pub(in crate::api) fn convert(call: &Call<'_>, (reading, outputs): (Reading, Outputs)) -> Result<Reply> {
    outputs.deliver(call, &reading.open(call)?)
}

#[derive(Deserialize)]
pub(in crate::api) struct Generate {
    goods: Option<usize>,
    exchanges: Option<usize>,
    trades: Option<usize>,
    loop_free: Option<bool>,
}

pub(in crate::api) fn generate(call: &Call<'_>, (request, outputs): (Generate, Outputs)) -> Result<Reply> {
    let usual = Shape::default();
    let shape = Shape {
        goods: request.goods.unwrap_or(usual.goods),
        exchanges: request.exchanges.unwrap_or(usual.exchanges),
        trades: request.trades.unwrap_or(usual.trades),
        loop_free: request.loop_free.unwrap_or(usual.loop_free),
    };
    outputs.deliver(call, &World::generate(&shape, call.seed())?)
}

/// How the course's C files are compiled and judged.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::api) struct Compiling {
    swap: bool,
    strict: bool,
    brief_limits: bool,
    compiler: Option<String>,
}

impl Compiling {
    fn options(self, call: &Call<'_>) -> Result<ImportOptions> {
        call.host.allow_programs()?;
        let mut options = ImportOptions::default();
        options.swap = self.swap;
        options.strict = self.strict;
        options.brief_limits = self.brief_limits;
        options.time_limit = call.time_limit().unwrap_or(options.time_limit);
        options.compiler = self.compiler.unwrap_or(options.compiler);
        Ok(options)
    }
}

#[derive(Deserialize)]
pub(in crate::api) struct Import {
    folder: String,
}

pub(in crate::api) fn import(
    call: &Call<'_>,
    (request, compiling, outputs): (Import, Compiling, Outputs),
) -> Result<Reply> {
    let imported = course::import(call.host.on_disk(&request.folder)?, &compiling.options(call)?)?;
    call.warn(&imported.notes);
    call.warn(&imported.slips);
    outputs.deliver(call, &imported.world)
}

#[derive(Deserialize)]
pub(in crate::api) struct Mark {
    folders: List<String>,
    out_dir: String,
}

pub(in crate::api) fn mark(call: &Call<'_>, (request, compiling): (Mark, Compiling)) -> Result<Reply> {
    let folders = request.folders.0.iter().map(|name| call.host.on_disk(name)).collect::<Result<Vec<_>>>()?;
    let output = call.host.on_disk(&request.out_dir)?;
    Reply::plain(&course::mark(&folders, &output, &compiling.options(call)?, &call.control())?)
}

#[derive(Deserialize)]
pub(in crate::api) struct Assess {
    folders: List<String>,
    compiler: Option<String>,
}

pub(in crate::api) fn assess(call: &Call<'_>, Assess { folders, compiler }: Assess) -> Result<Reply> {
    let folders = folders.0.iter().map(|name| call.host.on_disk(name)).collect::<Result<Vec<_>>>()?;
    let options = Compiling { compiler, ..Compiling::default() }.options(call)?;
    Reply::plain(&course::assess(&folders, &options, &call.control())?)
}
