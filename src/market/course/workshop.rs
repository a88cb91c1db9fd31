//! A temporary copy of a team's files, and programs run there within limits.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::layout::Layout;
use super::{FILES, ImportOptions};
use crate::arena::process::{Bot, BotLimits, FaultKind};
use crate::input::source;
use crate::{Diagnostic, Error, Result, Source};

const MOST_FILES: usize = 2000;
const DEEPEST_FOLDER: usize = 3;
const LINES_QUOTED: usize = 30;
const ENDLESS: &str = ": look for a loop that never ends";
const GET_A_COMPILER: &str = "install a C compiler, or name one in the variable CC";

/// Runs a command as a bot with one answer, its exit code, so that it is timed and ended with its children.
/// No file may pass 64 MiB (in blocks of 512 bytes), and no process 4 GiB.
const HARNESS: &str = r#"read -r go; cd "$1" || exit; said=$2; shift 2; exec 2>"$said"
({ ulimit -c 0; ulimit -f 131072; ulimit -v 4194304; } 2>/dev/null; exec "$@") </dev/null >&2
echo $?"#;

pub(super) struct Workshop {
    temporary: TempDir,
    /// Where the four files are in the copy. Programs run there, so the compiler names them as the team does.
    home: PathBuf,
    /// Each `.c` and `.h` file and each that they include, by its path in the copy.
    sources: BTreeMap<PathBuf, Source>,
    compiler: Vec<String>,
    time_limit: Duration,
    objects_named: Cell<usize>,
}

/// How a team's code failed to come to its end.
pub(super) struct Stop {
    pub(super) how: String,
    /// Empty, or a colon and where to look.
    pub(super) advice: &'static str,
    /// The start of what it printed.
    pub(super) said: String,
}

impl Workshop {
    pub(super) fn open(layout: &Layout, options: &ImportOptions) -> Result<Self> {
        let temporary = tempfile::tempdir().map_err(|why| Error::io("make", Path::new("a temporary folder"), &why))?;
        // The copy keeps the folder's name, for the likes of `#include "../src/good.h"`.
        let copy = temporary.path().join("team").join(layout.project.file_name().unwrap_or_default());
        let mut workshop = Self {
            temporary,
            home: copy.join(&layout.place),
            sources: BTreeMap::new(),
            compiler: compiler_words(options)?,
            time_limit: options.time_limit,
            objects_named: Cell::new(0),
        };
        let mut files = Vec::new();
        list_files(&layout.project, Path::new(""), &mut files)?;
        // First the C files, then whatever they include, until nothing is new.
        let mut included = BTreeSet::new();
        loop {
            let is_wanted =
                |file: &PathBuf| has_ending(file, "c") || has_ending(file, "h") || included.contains(name(file));
            let wanted: Vec<_> = files.extract_if(.., |file| is_wanted(file)).collect();
            if wanted.is_empty() {
                return Ok(workshop);
            }
            for file in wanted {
                workshop.copy(&layout.project.join(&file), copy.join(&file))?;
            }
            included.extend(workshop.sources.values().flat_map(|source| includes(source.text())).map(str::to_owned));
        }
    }

    fn copy(&mut self, from: &Path, to: PathBuf) -> Result<()> {
        if self.sources.len() == MOST_FILES {
            return Err(Error::input(format!("too many C files in this folder: the limit is {MOST_FILES}")));
        }
        match source::read_bytes(from).and_then(|(_, bytes)| Source::from_bytes(name(from), &bytes)) {
            Ok(source) => {
                put(&to, source.text())?;
                self.sources.insert(to, source);
            }
            Err(why) if FILES.iter().any(|file| to == self.home.join(file)) => {
                return Err(Error::input(format!("{}: {}", name(from), why.cause())));
            }
            // If it is needed, the compiler will say so.
            Err(_) => {}
        }
        Ok(())
    }

    /// Of the four files and those beside or below them, each whose encoding was guessed.
    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        let own = self.sources.iter().filter(|(path, _)| path.starts_with(&self.home));
        own.filter_map(|(_, source)| source.warning()).collect()
    }

    /// The text of a file, by its path from the four.
    pub(super) fn text(&self, file: &str) -> Option<&str> {
        self.sources.get(&self.home.join(file)).map(Source::text)
    }

    /// The names of the files beside the four, those included.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = &str> {
        let beside = self.sources.keys().filter(|path| path.parent() == Some(&self.home));
        beside.filter_map(|path| path.file_name()?.to_str())
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.includable().filter(|(path, _)| has_ending(path, "h"))
    }

    /// The headers, and the files that are included under other endings.
    pub(super) fn includable(&self) -> impl Iterator<Item = (&Path, &str)> {
        let files = self.sources.iter().filter(|(path, _)| !has_ending(path, "c"));
        files.map(|(path, source)| (path.as_path(), source.text()))
    }

    /// A number that no other compiled file has.
    pub(super) fn next_number(&self) -> usize {
        self.objects_named.replace(self.objects_named.get() + 1)
    }

    /// The path of a file of ours, apart from the team's.
    pub(super) fn own(&self, name: &str) -> String {
        self.temporary.path().join(name).display().to_string()
    }

    /// Runs the compiler. The inner error is its own words.
    pub(super) fn compile(&self, arguments: &[&str]) -> Result<Result<(), String>> {
        let compiler = self.compiler.iter().map(String::as_str);
        let words: Vec<_> = compiler.chain(["-I.", "-I../include"]).chain(arguments.iter().copied()).collect();
        Ok(self.tool(&words, "the C compiler", GET_A_COMPILER)?.map(drop))
    }

    /// Runs a build tool, and returns what it printed, as an error if it failed.
    pub(super) fn tool(&self, words: &[&str], what: &str, mend: &str) -> Result<Result<String, String>> {
        match self.run(words, self.time_limit.saturating_add(Duration::from_secs(60)))? {
            (Some(0), said) => Ok(Ok(said)),
            (Some(126 | 127), _) => Err(Error::input(format!("{what} \"{}\" is missing: {mend}", words[0]))),
            (Some(_), said) => Ok(Err(self.quoted(&said))),
            (None, _) => Err(Error::input(format!("{what} did not finish in time"))),
        }
    }

    /// Runs the team's code.
    pub(super) fn execute(&self, words: &[&str]) -> Result<Result<(), Stop>> {
        let (code, said) = self.run(words, self.time_limit)?;
        let (how, advice) = match code {
            Some(0) => return Ok(Ok(())),
            None => (format!("ran past the time limit of {} s", self.time_limit.as_secs_f64()), ENDLESS),
            Some(153) => ("wrote more than the limit of 64 MiB".to_owned(), ENDLESS),
            Some(139) => {
                ("crashed (signal 11)".to_owned(), ": look for a NULL pointer, or an index past an array's end")
            }
            Some(code @ 129..) => (format!("crashed (signal {})", code - 128), ""),
            Some(code) => (format!("exited with code {code}"), ""),
        };
        Ok(Err(Stop { how, advice, said: self.quoted(&said) }))
    }

    /// The exit code, unless time ran out, and all that was printed.
    fn run(&self, words: &[&str], time: Duration) -> Result<(Option<u8>, String)> {
        let (home, said) = (self.home.to_string_lossy(), self.own("said"));
        let command = shlex::try_join(["/bin/sh", "-c", HARNESS, "sh", &home, &said].iter().chain(words).copied());
        let command = command.map_err(|why| Error::input(why.to_string()))?;
        let mut child = Bot::launch(&command, BotLimits { move_time: time, start_time: time })?;
        let code = match child.ask(&(), |code| code.trim().parse().map_err(|_| "no exit code".to_owned())) {
            Ok(code) => Some(code),
            Err(fault) if fault.kind == FaultKind::Late => None,
            Err(fault) => return Err(Error::input(format!("cannot run {}: {fault}", words[0]))),
        };
        Ok((code, String::from_utf8_lossy(&fs::read(said).unwrap_or_default()).into_owned()))
    }

    /// The start of a program's output, without the temporary paths.
    fn quoted(&self, said: &str) -> String {
        let (home, own) = (self.home.join("").display().to_string(), self.own(""));
        let tidy = |line: &str| line.chars().take(400).collect::<String>().replace(&home, "").replace(&own, "");
        said.lines().take(LINES_QUOTED).map(tidy).collect::<Vec<_>>().join("\n")
    }
}

fn compiler_words(options: &ImportOptions) -> Result<Vec<String>> {
    let words = shlex::split(&options.compiler).filter(|words| !words.is_empty());
    words.ok_or_else(|| Error::input("the name of the C compiler is empty or badly quoted"))
}

/// An error if the compiler or `nm` cannot be started, which is no team's fault.
pub(super) fn require_tools(options: &ImportOptions) -> Result<()> {
    let compiler = compiler_words(options)?;
    for (program, what, mend) in
        [(&*compiler[0], "the C compiler", GET_A_COMPILER), ("nm", "the tool", "install binutils")]
    {
        let started = Command::new(program).arg("--version").stdin(Stdio::null()).output();
        started.map_err(|_| Error::input(format!("{what} \"{program}\" is missing: {mend}")))?;
    }
    Ok(())
}

/// Adds the files of `root/folder`, as paths from `root`, without the hidden ones.
fn list_files(root: &Path, folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let whole = root.join(folder);
    for entry in fs::read_dir(&whole).map_err(|why| Error::io("read", &whole, &why))?.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.path().is_dir() && folder.iter().count() < DEEPEST_FOLDER {
            list_files(root, &folder.join(entry.file_name()), files)?;
        } else if entry.path().is_file() {
            files.push(folder.join(entry.file_name()));
        }
    }
    Ok(())
}

fn name(file: &Path) -> &str {
    file.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|own| own == ending)
}

/// The names, without their folders, of the files that a text includes in quotes.
pub(super) fn includes(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        rest.split('"').nth(1)?.rsplit('/').next()
    })
}

/// Writes a file, and the folders above it.
pub(super) fn put(path: impl AsRef<Path>, text: &str) -> Result<()> {
    let path = path.as_ref();
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, text)).map_err(|why| Error::io("write", path, &why))
}
