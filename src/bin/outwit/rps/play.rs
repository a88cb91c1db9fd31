//! `outwit rps play`: a person against the machine.

use std::fmt::Write;
use std::io;
use std::path::PathBuf;

use clap::Args;
use outwit::rps::{Habit, Recorder, Session, Setup, Summary};
use outwit::{Error, ErrorKind, Result};

use super::flags::{BotFlags, Game};
use super::keyboard::Keyboard;
use super::{players, tell_round};
use crate::flags::{Json, Seed};
use crate::interrupt;
use crate::output::{self, counted};

#[derive(Args)]
pub(crate) struct Play {
    /// Your opponent: a program's file, exec:COMMAND, or a built-in
    #[arg(long, value_name = "PLAYER", default_value = "reader")]
    against: String,
    /// Stop after so many rounds [default: when you press q]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Append each round to this CSV file, for extract, evolve and evaluate
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    json: Json,
}

impl Play {
    pub(super) fn run(self) -> Result<()> {
        if players::is_human(&self.against) {
            return Err(Error::input(
                "the other player must be a machine: two people cannot share one keyboard unseen",
            ));
        }
        let against = players::open(&self.against, self.game.variant, self.bots.limits())?;
        let setup = Setup::new(self.game.variant, self.rounds.unwrap_or(Session::OPEN_ENDED), self.seed.resolve());
        let mut session = Session::new(&against, setup)?;
        let mut recorder = self.record.as_ref().map(Recorder::open).transpose()?;
        let played = self.play_rounds(&mut session, recorder.as_mut());
        // Ctrl-C is a way to stop like another, and the person is owed their score.
        if played.as_ref().is_err_and(|error| error.kind() != ErrorKind::Cancelled) {
            return played;
        }
        if let Some((recorder, file)) = recorder.zip(self.record.as_ref()).filter(|_| !session.rounds().is_empty()) {
            output::note(format!("recorded as game {} of {}", recorder.game(), file.display()));
        }
        let summary = session.summary();
        drop(session);
        self.json.show(&summary, tell_summary)?;
        if played.is_err() {
            interrupt::as_by_ctrl_c();
        }
        Ok(())
    }

    fn play_rounds(&self, session: &mut Session, mut recorder: Option<&mut Recorder>) -> Result<()> {
        let mut keyboard = Keyboard::open(self.game.variant)?;
        while !session.is_over() {
            let Some(own) = keyboard.read()? else { break };
            let round = session.play(own)?;
            recorder.iter_mut().try_for_each(|recorder| recorder.record(round))?;
            let told = tell_round(session.rounds().len(), round, session.score());
            if self.json.json {
                keyboard.aside(&told);
            } else {
                output::stream(&(told + keyboard.line_end(&io::stdout())))?;
            }
        }
        Ok(())
    }
}

fn tell_summary(Summary { against, score, wins, draws, losses, rounds, habits, fault, .. }: &Summary) -> String {
    let rounds = counted(rounds.len(), "round");
    let mut text =
        format!("\nYou score {score:+} against {against} in {rounds}: {wins} won, {draws} drawn, {losses} lost.\n");
    if let Some(fault) = fault {
        let _ = writeln!(text, "It gave up the rest of the game: {fault}");
    }
    text += if habits.is_empty() { "No habit of yours stands out from chance yet." } else { "Your habits:" };
    for Habit { habit, times, out_of, chance, .. } in habits {
        let _ = write!(text, "\n- {habit}: {times} times in {out_of}, where chance gives {:.0}%", chance * 100.0);
    }
    text
}
