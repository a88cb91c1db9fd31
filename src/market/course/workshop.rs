//! A temporary copy of a team's files, and programs run there within limits.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{FILES, ImportOptions};
use crate::arena::process::{Bot, BotLimits, FaultKind};
use crate::{Error, Result, Source};

const MOST_FILES: usize = 2000;
const DEEPEST_FOLDER: usize = 3;
const LINES_QUOTED: usize = 30;

/// Runs a command as a bot with one answer, its exit code, so that it is timed and ended with its children.
/// No file may pass 64 MiB (in blocks of 512 bytes), and no process 4 GiB.
const HARNESS: &str = r#"read -r go; cd "$1" || exit; said=$2; shift 2; exec 2>"$said"
({ ulimit -c 0; ulimit -f 131072; ulimit -v 4194304; } 2>/dev/null; exec "$@") </dev/null >&2
echo $?"#;

pub(super) struct Workshop {
    temporary: TempDir,
    /// Where the four files are in the copy. Programs run there, so the compiler names them as the team does.
    home: PathBuf,
    /// The text of each `.c` and `.h` file, by its path in the copy.
    sources: BTreeMap<PathBuf, String>,
    compiler: Vec<String>,
    time_limit: Duration,
}

impl Workshop {
    pub(super) fn open(folder: &Path, options: &ImportOptions) -> Result<Self> {
        let folder = folder.canonicalize().map_err(|why| Error::input(format!("cannot read this folder: {why}")))?;
        if !folder.is_dir() {
            return Err(Error::input("this is a file: give the folder that holds good.[ch] and stockex.[ch]"));
        }
        let missing =
            |place: &&str| FILES.into_iter().filter(|file| !folder.join(place).join(file).is_file()).collect();
        let places = ["", "src", "latest/src"].map(|place| (place, missing(&place)));
        let nearest: Option<(&str, Vec<&str>)> = places.into_iter().min_by_key(|place: &(_, Vec<_>)| place.1.len());
        let (place, missing) = nearest.unwrap_or_default();
        if !missing.is_empty() {
            return Err(Error::input(format!("no {} in this folder or in its src/", missing.join(", "))));
        }
        let compiler = shlex::split(&options.compiler).filter(|words| !words.is_empty());
        let compiler = compiler.ok_or_else(|| Error::input("the name of the C compiler is empty or badly quoted"))?;
        let temporary = tempfile::tempdir().map_err(|why| Error::io("make", Path::new("a temporary folder"), &why))?;
        // The copy keeps the folder's name, for the likes of `#include "../src/good.h"`.
        let copy = temporary.path().join("team").join(folder.file_name().unwrap_or_default());
        let (home, time_limit) = (copy.join(place), options.time_limit);
        let mut workshop = Self { temporary, home, sources: BTreeMap::new(), compiler, time_limit };
        workshop.copy(&folder, &copy, 0)?;
        Ok(workshop)
    }

    fn copy(&mut self, from: &Path, to: &Path, depth: usize) -> Result<()> {
        for entry in fs::read_dir(from).map_err(|why| Error::io("read", from, &why))?.flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            let copy = to.join(&name);
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if path.is_dir() && depth < DEEPEST_FOLDER {
                self.copy(&path, &copy, depth + 1)?;
            } else if path.is_file() && path.extension().is_some_and(|ending| ending == "c" || ending == "h") {
                if self.sources.len() == MOST_FILES {
                    return Err(Error::input(format!("too many C files in this folder: the limit is {MOST_FILES}")));
                }
                match Source::read(&path) {
                    Ok(source) => {
                        put(&copy, source.text())?;
                        self.sources.insert(copy, source.text().to_owned());
                    }
                    Err(why) if FILES.iter().any(|file| copy == self.home.join(file)) => {
                        return Err(Error::input(format!("{}: {}", name.display(), why.cause())));
                    }
                    // If it is needed, the compiler will say so.
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }

    /// The text of a file, by its path from the four.
    pub(super) fn text(&self, file: &str) -> Option<&str> {
        self.sources.get(&self.home.join(file)).map(String::as_str)
    }

    /// The names of the files beside the four, those included.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = &str> {
        let beside = self.sources.keys().filter(|path| path.parent() == Some(&self.home));
        beside.filter_map(|path| path.file_name()?.to_str())
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = (&Path, &str)> {
        let headers = self.sources.iter().filter(|(path, _)| path.extension().is_some_and(|ending| ending == "h"));
        headers.map(|(path, text)| (path.as_path(), text.as_str()))
    }

    /// The path of a file of ours, apart from the team's.
    pub(super) fn own(&self, name: &str) -> String {
        self.temporary.path().join(name).display().to_string()
    }

    /// Runs the compiler. The inner error is its own words.
    pub(super) fn compile(&self, arguments: &[&str]) -> Result<Result<(), String>> {
        let compiler = self.compiler.iter().map(String::as_str);
        let words: Vec<_> = compiler.chain(["-I.", "-I../include"]).chain(arguments.iter().copied()).collect();
        let mend = "install a C compiler, or name one in the variable CC";
        Ok(self.tool(&words, "the C compiler", mend)?.map(drop))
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

    /// Runs the team's code. The inner error says how it failed.
    pub(super) fn execute(&self, words: &[&str]) -> Result<Result<(), (String, String)>> {
        let (code, said) = self.run(words, self.time_limit)?;
        let how = match code {
            Some(0) => return Ok(Ok(())),
            None => format!("ran past the time limit of {} s", self.time_limit.as_secs_f64()),
            Some(153) => "wrote more than the limit of 64 MiB".to_owned(),
            Some(code @ 129..) => format!("crashed (signal {})", code - 128),
            Some(code) => format!("exited with code {code}"),
        };
        Ok(Err((how, self.quoted(&said))))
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

/// Writes a file, and the folders above it.
pub(super) fn put(path: impl AsRef<Path>, text: &str) -> Result<()> {
    let path = path.as_ref();
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, text)).map_err(|why| Error::io("write", path, &why))
}
