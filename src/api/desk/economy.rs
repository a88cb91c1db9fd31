//! `page.economy.*`: one economy, asked many questions while its prices are edited.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::kept_for;
use crate::api::Reply;
use crate::api::arguments::parsed;
use crate::api::call::Call;
use crate::api::economy::{Reading, read};
use crate::economy::formats::{sheet, would_list};
use crate::economy::{
    Answer, CheckOptions, Economy, FixOptions, PriceChange, Repriced, Settings, TypedPrice, allow_entry, is_allowed_by,
};
use crate::report::economy::{screen, whole_page};
use crate::{Diagnostic, Result};

/// More doubts than this would bury the answer. Settling some brings up the next.
const MOST_DOUBTS: usize = 20;

#[derive(Default)]
pub(super) struct Kept(Option<(Settings, AsWritten)>);

struct AsWritten {
    economy: Economy,
    edited: Option<(BTreeMap<String, TypedPrice>, Edited)>,
}

struct Edited {
    repriced: Repriced,
    answer: Option<Answer>,
}

impl Edited {
    fn checked(&mut self, call: &Call<'_>) -> Result<(&Repriced, &Answer)> {
        let answer = match self.answer.take() {
            Some(answer) => answer,
            None => self.repriced.economy.check(&CheckOptions::default(), &call.control())?,
        };
        Ok((&self.repriced, self.answer.insert(answer)))
    }
}

/// The prices that the user typed, by their ids.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Edits {
    prices: BTreeMap<String, TypedPrice>,
}

type Question = (Reading, Edits);

/// The culprit or the good that a row is about.
#[derive(Deserialize)]
pub(super) struct Named {
    name: String,
}

#[derive(Deserialize)]
pub(super) struct Mend {
    change: Option<String>,
    margin: Option<String>,
}

#[derive(Serialize)]
struct ToSettle<'a> {
    #[serde(flatten)]
    doubt: &'a Diagnostic,
    /// The entry of `allow` that accepts it, and how many doubts that accepts in all.
    allow: String,
    covers: usize,
}

#[derive(Serialize)]
struct EditedFile<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl Kept {
    fn as_written(&mut self, call: &Call<'_>, reading: Reading) -> Result<&mut AsWritten> {
        let read = |settings: &Settings| Ok(AsWritten { economy: read(call, settings)?, edited: None });
        kept_for(&mut self.0, reading.settings(call)?, read)
    }

    fn edited(&mut self, call: &Call<'_>, (reading, edits): Question) -> Result<&mut Edited> {
        let AsWritten { economy, edited } = self.as_written(call, reading)?;
        kept_for(edited, edits.prices, |typed| {
            Ok(Edited { repriced: economy.with_prices(typed, &call.control())?, answer: None })
        })
    }

    /// The prices as the files have them.
    pub(super) fn prices(&mut self, call: &Call<'_>, (reading,): (Reading,)) -> Result<Reply> {
        let prices = self.as_written(call, reading)?.economy.prices();
        Reply::plain(&prices.into_iter().map(screen::price).collect::<Vec<_>>())
    }

    pub(super) fn verdict(&mut self, call: &Call<'_>, question: Question) -> Result<Reply> {
        let (repriced, answer) = self.edited(call, question)?.checked(call)?;
        let reading = &answer.reading;
        let to_settle = |doubt| {
            let allow = allow_entry(doubt);
            let covers = reading.doubts.iter().filter(|other| is_allowed_by(&allow, other)).count();
            ToSettle { doubt, allow, covers }
        };
        Reply::plain(&json!({
            "verdict": answer.verdict,
            "screen": screen::verdict(answer),
            "doubts": reading.doubts.iter().take(MOST_DOUBTS).map(to_settle).collect::<Vec<_>>(),
            "doubt_count": reading.doubts.len(),
            "files": screen::files(reading),
            "tables": reading.read.iter().flat_map(|file| &file.tables).collect::<Vec<_>>(),
            "roles": sheet::role_names(),
            "discount": reading.assumed.discount,
            "edited_files": repriced.files.len(),
            "by_hand": repriced.by_hand,
        }))
    }

    /// Its picture and steps, and the ids of their prices.
    pub(super) fn exploit(&mut self, call: &Call<'_>, (question, Named { name }): (Question, Named)) -> Result<Reply> {
        let (repriced, answer) = self.edited(call, question)?.checked(call)?;
        let exploit = answer.exploits.iter().find(|exploit| exploit.culprit == name);
        Reply::plain(&exploit.map(|exploit| {
            let ids: Vec<_> = exploit.steps.iter().filter_map(|step| repriced.price_ids.get(&step.key)).collect();
            json!({ "html": screen::exploit(exploit, &answer.reading), "prices": ids })
        }))
    }

    pub(super) fn goods(&mut self, call: &Call<'_>, question: Question) -> Result<Reply> {
        Reply::plain(&screen::goods(&self.edited(call, question)?.repriced.economy.items(&call.control())?))
    }

    pub(super) fn good(&mut self, call: &Call<'_>, (question, Named { name }): (Question, Named)) -> Result<Reply> {
        Reply::plain(&screen::routes(&self.edited(call, question)?.repriced.economy.item(&name, &call.control())?))
    }

    /// The least change, and the edits that make it.
    pub(super) fn mend(&mut self, call: &Call<'_>, (question, request): (Question, Mend)) -> Result<Reply> {
        let change = parsed(request.change.as_deref())?.unwrap_or_default();
        let options = FixOptions { change, margin: parsed(request.margin.as_deref())? };
        let Repriced { economy, price_ids, .. } = &self.edited(call, question)?.repriced;
        let fix = economy.fix(&options, &call.control())?;
        let edit = |PriceChange { key, to, written, .. }: &PriceChange| {
            Some((price_ids.get(key)?, json!({ "key": key, "price": to, "file": written.file() })))
        };
        let edits: BTreeMap<_, _> = fix.changes.iter().filter_map(edit).collect();
        Reply::plain(&json!({ "screen": screen::mend(&fix), "edits": edits }))
    }

    /// The text files that the edits change, whole.
    pub(super) fn files(&mut self, call: &Call<'_>, question: Question) -> Result<Reply> {
        let files = &self.edited(call, question)?.repriced.files;
        Reply::plain(&files.iter().map(|(name, bytes)| EditedFile { name, bytes }).collect::<Vec<_>>())
    }

    /// As `economy.check`, under the edits.
    pub(super) fn answer(&mut self, call: &Call<'_>, question: Question) -> Result<Reply> {
        let (repriced, answer) = self.edited(call, question)?.checked(call)?;
        let (economy, control) = (repriced.economy.clone(), call.control());
        Reply::drawn(answer.clone(), move |answer| whole_page(&economy, answer, &control, |_| {}))
    }
}

/// An error unless the text can be a price.
pub(super) fn typed(_: &Call<'_>, (typed,): (TypedPrice,)) -> Result<Reply> {
    Reply::plain(&typed.value().map(drop)?)
}

#[derive(Deserialize)]
pub(super) struct Names {
    names: Vec<String>,
}

/// For each name, whether the file is worth loading.
pub(super) fn listed(_: &Call<'_>, Names { names }: Names) -> Result<Reply> {
    Reply::plain(&would_list(&names))
}

/// What the `outwit.toml` of this name holds, under the keys of requests.
pub(super) fn options(call: &Call<'_>, Named { name }: Named) -> Result<Reply> {
    let entries = Settings::parse(&call.text(&name)?)?.entries();
    Reply::plain(&entries.into_iter().map(|(key, value)| (key.replace('-', "_"), value)).collect::<BTreeMap<_, _>>())
}

/// The `outwit.toml` with which the command line asks the same.
pub(super) fn settings(call: &Call<'_>, (reading,): (Reading,)) -> Result<Reply> {
    Reply::plain(&reading.settings(call)?.to_toml())
}
