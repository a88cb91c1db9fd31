//! `outwit puzzle search`.

use std::path::PathBuf;

use outwit::search::{self, Comparison, Game, Method, Options, Outcome, Tree};
use outwit::{Result, report};

use super::{abridged, whole};
use crate::flags::read_source;
use crate::flags::{Json, Seed};
use crate::output::{self, counted, grouped};
use crate::report::ReportFlag;

/// Compare five ways to search a one-player game
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = "Example:\n  outwit puzzle search --seed 1")]
pub(crate) struct Arguments {
    /// The game, a move a line: "A -> B 3" goes from A to B and scores 3; - for standard input [default: a built-in game]
    file: Option<PathBuf>,
    /// Run only this one: breadth, depth, random, greedy or beam [default: all]
    #[arg(long)]
    method: Option<Method>,
    /// States that the beam keeps at each move
    #[arg(long, value_name = "W", value_parser = whole::<usize>, default_value_t = Options::default().width)]
    width: usize,
    /// Show the order of visits and the frontier after each, up to 1,000 visits a method
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    json: Json,
    #[command(flatten)]
    report: ReportFlag,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let tree = match &arguments.file {
        Some(file) => Tree::parse(&read_source(file)?)?,
        None => Tree::example(),
    };
    tree.warnings().iter().for_each(output::warning);
    let mut options = Options::default();
    options.method = arguments.method;
    options.width = arguments.width;
    options.trace = arguments.trace;
    if options.method.is_none_or(|method| method == Method::Random) {
        options.seed = arguments.seed.resolve();
    }
    let comparison = search::compare(tree, &options)?;
    arguments.report.beside(|| report::search(&comparison), || arguments.json.show(&comparison, text))
}

fn text(comparison: &Comparison) -> String {
    let Some(first) = comparison.methods.first() else { return String::new() };
    let label = if first.best { "Best" } else { "Found, but not the best" };
    let (points, moves) = (counted(first.points, "point"), counted(first.moves, "move"));
    let headings = ["method", ">points", ">moves", ">edges", ">peak", "complete", "optimal", "best here", "path"];
    let table = output::table(&headings, comparison.methods.iter().map(row));
    let mut parts = vec![format!("{label}: {points} in {moves}, by {}.", path(first)), table];
    parts.push("edges: moves followed (time). peak: most states held at once (memory).".to_owned());
    parts.extend(drawing(&comparison.tree));
    parts.extend(comparison.methods.iter().filter_map(trace));
    parts.join("\n\n")
}

fn name(outcome: &Outcome) -> String {
    outcome.width.map_or_else(|| outcome.method.to_string(), |width| format!("{} of {width}", outcome.method))
}

fn trace(outcome: &Outcome) -> Option<String> {
    let trace = outcome.trace.as_ref()?;
    let rows = trace.visits.iter().zip(1_usize..).map(|(visit, step)| {
        let more = if visit.frontier_complete { "" } else { ", …" };
        vec![grouped(step), visit.state.clone(), grouped(visit.held), visit.frontier.join(", ") + more]
    });
    let table = output::table(&[">step", "visits", ">held", "frontier, the next first"], rows);
    let cut =
        if trace.complete { String::new() } else { format!(", its first {} visits", grouped(trace.visits.len())) };
    Some(format!("Trace of {}{cut}:\n{table}", name(outcome)))
}

fn path(outcome: &Outcome) -> String {
    abridged(&outcome.path, " → ")
}

fn row(outcome: &Outcome) -> Vec<String> {
    let yes = |flag: bool| if flag { "yes" } else { "no" }.to_owned();
    vec![
        name(outcome),
        grouped(outcome.points),
        grouped(outcome.moves),
        grouped(outcome.edges),
        grouped(outcome.peak),
        yes(outcome.complete),
        yes(outcome.optimal),
        yes(outcome.best),
        path(outcome),
    ]
}

/// The game as an outline, if it is small.
fn drawing(tree: &Tree) -> Option<String> {
    const MOST_MOVES: usize = 40;
    if tree.states().map(|state| tree.moves(&state).into_iter().count()).sum::<usize>() > MOST_MOVES {
        return None;
    }
    let mut lines = vec![tree.name(tree.start()).to_owned()];
    outline(tree, tree.start(), "", &mut Vec::new(), &mut lines);
    Some(lines.join("\n"))
}

fn outline(tree: &Tree, state: usize, indent: &str, drawn: &mut Vec<usize>, lines: &mut Vec<String>) {
    drawn.push(state);
    let mut moves = tree.moves(&state).into_iter().peekable();
    while let Some(step) = moves.next() {
        let (branch, trunk) = if moves.peek().is_some() { ("├─", "│  ") } else { ("└─", "   ") };
        let again = drawn.contains(&step.to);
        let remark = if again { " (as above)" } else { "" };
        lines.push(format!("{indent}{branch} {} {:+}{remark}", tree.name(step.to), step.points));
        if !again {
            outline(tree, step.to, &format!("{indent}{trunk}"), drawn, lines);
        }
    }
}
