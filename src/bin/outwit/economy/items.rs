//! `economy items`.

use std::path::PathBuf;

use clap::Args;
use outwit::report::economy::{items_csv, items_text, items_xlsx};
use outwit::{Result, write_file};

use super::flags::{EconomyFlags, Opened};
use crate::flags::Json;
use crate::output;

#[derive(Args)]
pub(crate) struct Items {
    /// Show this good alone, with the way to get it and the way to sell it
    #[arg(long, value_name = "GOOD")]
    good: Option<String>,
    /// Write the table to a sheet
    #[arg(short, long, value_name = "FILE.csv|.xlsx", value_parser = sheet)]
    output: Option<Sheet>,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    economy: EconomyFlags,
}

#[derive(Clone)]
enum Sheet {
    Csv(PathBuf),
    Xlsx(PathBuf),
}

fn sheet(text: &str) -> Result<Sheet, &'static str> {
    let path = PathBuf::from(text);
    match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
        Some("csv") => Ok(Sheet::Csv(path)),
        Some("xlsx") => Ok(Sheet::Xlsx(path)),
        _ => Err("the name of the sheet must end in .csv or .xlsx"),
    }
}

impl Items {
    pub(super) fn run(self) -> Result<()> {
        let Opened { economy, control, .. } = self.economy.open()?;
        let items = match &self.good {
            Some(good) => economy.item(good, &control)?,
            None => economy.items(&control)?,
        };
        let (path, content) = match &self.output {
            None => return self.json.show(&items, items_text),
            Some(Sheet::Csv(path)) => (path, items_csv(&items).into_bytes()),
            Some(Sheet::Xlsx(path)) => (path, items_xlsx(&items)?),
        };
        items.reading.refuse_to_overwrite(path)?;
        write_file(path, content)?;
        items.reading.doubts.iter().for_each(output::warning);
        output::note(format!("the table is in {}", path.display()));
        if self.json.json { output::json(&items) } else { Ok(()) }
    }
}
