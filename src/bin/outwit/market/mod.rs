//! `outwit market`.

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

#[allow(clippy::needless_pass_by_value)]
pub(crate) fn run(command: Command) -> outwit::Result<()> {
    match command {}
}
