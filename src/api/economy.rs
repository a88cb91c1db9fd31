//! `economy.*`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Reply;
use super::arguments::{List, Number, parsed};
use super::call::Call;
use crate::economy::formats::sheet;
use crate::economy::{Baseline, CheckOptions, Economy, FixOptions, Items, Options, Settings};
use crate::input::{names, source};
use crate::report::economy as report;
use crate::{Error, Result, write_file};

/// The paths and assumptions that every command takes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Reading {
    paths: List<String>,
    /// Whether `outwit.toml` applies, if the host has one. By default it does.
    settings: Option<bool>,
    currency: Option<String>,
    encoding: Option<String>,
    #[serde(alias = "columns")]
    column: List<String>,
    allow: List<String>,
    free: List<String>,
    gain: List<String>,
    ignore: List<String>,
    discount: Option<Number>,
    sell_bonus: Option<Number>,
    productivity: Option<Number>,
    round: Option<String>,
    max_rate: Option<Number>,
}

impl Reading {
    /// Those of `outwit.toml`, under those of the request.
    pub(super) fn settings(self, call: &Call<'_>) -> Result<Settings> {
        let mut saved = Settings::default();
        if self.settings != Some(false) && call.has_file(Settings::FILE) {
            saved = Settings::parse(&call.text(Settings::FILE)?)?;
        }
        let exact = |number: Option<Number>| number.map(|number| number.0);
        let options = Options {
            currency: self.currency,
            encoding: self.encoding,
            columns: self.column.0,
            allow: self.allow.0,
            free: self.free.0,
            gain: self.gain.0,
            ignore: self.ignore.0,
            discount: exact(self.discount),
            sell_bonus: exact(self.sell_bonus),
            productivity: exact(self.productivity),
            round: parsed(self.round.as_deref())?,
            max_rate: exact(self.max_rate),
        };
        Ok(saved.under(self.paths.0.into_iter().map(PathBuf::from).collect(), options))
    }

    pub(super) fn open(self, call: &Call<'_>) -> Result<Economy> {
        read(call, &self.settings(call)?)
    }
}

pub(super) fn read(call: &Call<'_>, settings: &Settings) -> Result<Economy> {
    let names: Vec<String> = settings.paths.iter().map(|path| name_of(path)).collect();
    Economy::read(&call.host.files(&names)?, &settings.options, &call.control())
}

fn name_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Check {
    sort: Option<String>,
    baseline: Option<String>,
    update_baseline: bool,
    /// With `text`, `github` or `sarif`, the reply is a JSON string of what the command line then prints.
    output_format: Option<String>,
}

pub(super) fn check(call: &Call<'_>, (reading, request): (Reading, Check)) -> Result<Reply> {
    let formats = [("text", report::check_text as fn(&_) -> _), ("github", report::github), ("sarif", report::sarif)];
    let tell = request.output_format.map(|name| names::choose("output format", &name, &formats));
    let tell = tell.transpose().map_err(Error::input)?;
    let mut options = CheckOptions { sort: parsed(request.sort.as_deref())?.unwrap_or_default(), ..Default::default() };
    let settings = reading.settings(call)?;
    let (economy, control) = (read(call, &settings)?, call.control());
    match (request.baseline.or(settings.baseline.as_deref().map(name_of)), request.update_baseline) {
        (Some(name), true) => {
            call.warn(economy.update_baseline(&call.host.on_disk(&name)?, &mut options, &control)?.dropped);
        }
        (Some(name), false) if call.has_file(&name) => options.baseline = Baseline::parse(&call.text(&name)?)?,
        (Some(name), false) => return Err(Baseline::missing(Path::new(&name))),
        (None, true) => return Err(Error::input("update_baseline needs baseline, the name of its file")),
        (None, false) => {}
    }
    let answer = economy.check(&options, &control)?;
    let reply = match tell {
        Some(tell) => Reply::plain(&tell(&answer))?,
        None => Reply::plain(&answer)?,
    };
    Ok(reply.with_picture(move || report::whole_page(&economy, &answer, &control, |_| {})))
}

#[derive(Deserialize)]
pub(super) struct Table {
    good: Option<String>,
    output: Option<String>,
}

pub(super) fn items(call: &Call<'_>, (reading, request): (Reading, Table)) -> Result<Reply> {
    let economy = reading.open(call)?;
    let items = match &request.good {
        Some(good) => economy.item(good, &call.control())?,
        None => economy.items(&call.control())?,
    };
    if let Some(name) = &request.output {
        write_sheet(call, name, &items)?;
    }
    Reply::drawn(items, report::items_page)
}

pub(super) fn item(call: &Call<'_>, (reading, request): (Reading, Table)) -> Result<Reply> {
    if request.good.is_none() {
        return Err(Error::input("missing argument `good`"));
    }
    items(call, (reading, request))
}

fn write_sheet(call: &Call<'_>, name: &str, items: &Items) -> Result<()> {
    let content = match &*source::extension(name) {
        "csv" => report::items_csv(items).into_bytes(),
        "xlsx" => report::items_xlsx(items)?,
        _ => return Err(Error::input("invalid value for output: the name of the sheet must end in .csv or .xlsx")),
    };
    let path = call.host.on_disk(name)?;
    items.reading.refuse_to_overwrite(&path)?;
    write_file(path, content)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fix {
    change: Option<String>,
    margin: Option<Number>,
    write: bool,
}

pub(super) fn fix(call: &Call<'_>, (reading, request): (Reading, Fix)) -> Result<Reply> {
    let options = FixOptions {
        change: parsed(request.change.as_deref())?.unwrap_or_default(),
        margin: request.margin.map(|margin| margin.0),
    };
    let fix = reading.open(call)?.fix(&options, &call.control())?;
    if request.write {
        fix.changes.iter().try_for_each(|change| call.host.on_disk(change.written.file()).map(drop))?;
        fix.write()?;
    }
    Reply::drawn(fix, report::fix_page)
}

#[derive(Deserialize)]
pub(super) struct Export {
    output: Option<String>,
}

pub(super) fn export(call: &Call<'_>, (reading, request): (Reading, Export)) -> Result<Reply> {
    let economy = reading.open(call)?;
    call.warn(&economy.reading().doubts);
    let json = economy.export();
    if let Some(name) = &request.output {
        let path = call.host.on_disk(name)?;
        economy.reading().refuse_to_overwrite(&path)?;
        write_file(path, &json)?;
    }
    Ok(Reply::raw(json))
}

#[derive(Deserialize)]
pub(super) struct Headings {
    headings: Vec<String>,
    columns: Vec<String>,
}

/// What the reader of sheets makes of a table's headings.
pub(super) fn outlines(_: &Call<'_>, Headings { headings, columns }: Headings) -> Result<Reply> {
    Reply::plain(&sheet::outlines(&headings, &columns)?)
}
