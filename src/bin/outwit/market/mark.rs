//! `market mark`: teams' C files against the brief.

use std::path::PathBuf;

use clap::Args;
use outwit::Result;
use outwit::market::course::{self, Assessment, Marks};

use super::import::Running;
use crate::flags::{Json, Threads};
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Mark {
    /// A team's folder: the four files are in it or in its src/, latest/ or achievN/, or so a level down
    #[arg(value_name = "C_DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

impl Mark {
    pub(super) fn run(self) -> Result<()> {
        let assessment = course::assess(&self.folders, &self.running.options(), &self.threads.control("teams"))?;
        self.json.show(&assessment, tell)
    }
}

fn tell(Assessment { teams, .. }: &Assessment) -> String {
    let mark = |passed: bool| if passed { "pass" } else { "FAIL" }.to_owned();
    let rows = teams.iter().map(|team| {
        let mut row = vec![team.team.clone()];
        row.extend(team.achievements.values().copied().map(mark));
        row.push(team.queue.map_or_else(|| "none".to_owned(), mark));
        row.push(if team.found_in.is_empty() { ".".to_owned() } else { team.found_in.clone() });
        row
    });
    let table = output::table(&["team", "achievement 0", "achievement 1", "achievement 3", "queue", "files in"], rows);
    let sound = teams.iter().filter(|team| team.findings.is_empty()).count();
    let mut parts = vec![format!("{sound} of {} passed every test.", counted(teams.len(), "team")), table];
    parts.extend(teams.iter().filter_map(advice));
    parts.join("\n\n")
}

/// What to hand back to a team.
fn advice(team: &Marks) -> Option<String> {
    let findings = team.findings.iter().map(|finding| match finding.part {
        Some(part) => format!("{part}: {}", finding.message),
        None => finding.message.clone(),
    });
    let remarks = team.remarks.iter().map(|remark| format!("remark: {remark}"));
    let lines: Vec<_> = findings.chain(remarks).map(|line| format!("  {}", line.replace('\n', "\n    "))).collect();
    (!lines.is_empty()).then(|| format!("{}\n{}", team.team, lines.join("\n")))
}
