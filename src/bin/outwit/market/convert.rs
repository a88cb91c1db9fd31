//! `market convert` and `market generate`: commands that write a world.

use std::path::{Path, PathBuf};

use clap::Args;
use outwit::market::{Format, Shape, World, course};
use outwit::{Result, write_file};
use serde::Serialize;

use super::flags::WorldFlags;
use crate::flags::{Json, Seed};
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    world: WorldFlags,
    /// File to write; its ending (.toml, .json, .csv) gives the format [default: TOML on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the course's four C files, good.h, good.c, stockex.h and stockex.c, in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "goods_output"])]
    to_c: Option<PathBuf>,
    /// Also write the table of goods that --goods reads
    #[arg(long, value_name = "FILE")]
    goods_output: Option<PathBuf>,
    #[command(flatten)]
    json: Json,
}

impl Convert {
    pub(super) fn run(self) -> Result<()> {
        let world = self.world.open()?;
        if let Some(folder) = &self.to_c {
            let c = course::to_c(&world)?;
            c.write(folder)?;
            c.warnings.iter().for_each(output::warning);
            let files: Vec<_> = c.files.iter().map(|(name, _)| folder.join(name).display().to_string()).collect();
            return self.json.show(&serde_json::json!({ "files": files }), |_| format!("Wrote {}.", files.join(", ")));
        }
        if let Some(path) = &self.goods_output {
            write_file(path, world.goods_to_csv())?;
        }
        write(&world, self.output.as_deref(), self.goods_output.is_some(), &self.json)
    }
}

#[derive(Args)]
pub(crate) struct Generate {
    /// Number of goods, the currency included
    #[arg(long, value_name = "N", default_value_t = Shape::default().goods)]
    goods: usize,
    /// Number of exchanges
    #[arg(long, value_name = "N", default_value_t = Shape::default().exchanges)]
    exchanges: usize,
    /// Number of trades at each exchange
    #[arg(long, value_name = "N", default_value_t = Shape::default().trades)]
    trades: usize,
    /// Let no trade gain value, so that there is no positive loop
    #[arg(long)]
    loop_free: bool,
    #[command(flatten)]
    seed: Seed,
    /// File to write; its ending (.toml, .json, .csv) gives the format [default: TOML on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    json: Json,
}

impl Generate {
    pub(super) fn run(self) -> Result<()> {
        let mut shape = Shape::default();
        (shape.goods, shape.exchanges, shape.trades, shape.loop_free) =
            (self.goods, self.exchanges, self.trades, self.loop_free);
        write(&World::generate(&shape, self.seed.resolve())?, self.output.as_deref(), false, &self.json)
    }
}

#[derive(Serialize)]
struct Written {
    file: String,
    goods: usize,
    exchanges: usize,
    trades: usize,
}

/// Writes a world to a file and says so, or else prints it.
pub(super) fn write(world: &World, path: Option<&Path>, with_goods: bool, json: &Json) -> Result<()> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return if json.json { output::json(world) } else { output::document(&world.to_text(Format::Toml)) };
    };
    let format = Format::of(path)?;
    write_file(path, world.to_text(format))?;
    world.losses(format, with_goods).into_iter().for_each(output::warning);
    let (goods, exchanges, trades) = (world.goods().len(), world.exchanges().len(), world.trades().count());
    json.show(&Written { file: path.display().to_string(), goods, exchanges, trades }, |written| {
        let (goods, exchanges, trades) =
            (counted(goods, "good"), counted(exchanges, "exchange"), counted(trades, "trade"));
        format!("Wrote {}: {goods}, {exchanges}, {trades}.", written.file)
    })
}
