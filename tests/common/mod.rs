//! Runs the real binary.
#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_outwit");

/// What a run of the binary printed, and how it ended.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:#?}");
        &self.stdout
    }

    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// Asserts the exit code, and that standard error holds each of these words.
    #[track_caller]
    pub(crate) fn fails(&self, code: i32, words: &[&str]) {
        assert_eq!(self.code, Some(code), "{self:#?}");
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in {:?}", self.stderr);
        }
    }
}

/// Runs `outwit` from the package's root, with arguments split as a shell splits them.
pub(crate) fn outwit(arguments: &str) -> Run {
    outwit_with_input(arguments, "")
}

pub(crate) fn outwit_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input.as_ref())
}

fn run_in(folder: &Path, arguments: &str, input: &[u8]) -> Run {
    let mut child = Command::new(BINARY)
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that fails early need not read its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A temporary folder, removed when dropped.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The path of a file in the folder, quoted for [`outwit`].
    pub(crate) fn argument(&self, name: &str) -> String {
        shlex::try_quote(self.path(name).to_str().unwrap()).unwrap().into_owned()
    }

    /// Writes a file, and returns its path quoted for [`outwit`].
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.argument(name)
    }

    /// Runs `outwit` with this as its working folder.
    pub(crate) fn outwit(&self, arguments: &str) -> Run {
        run_in(self.0.path(), arguments, &[])
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

/// A control that lets the work go on this many times, and then cancels it.
pub(crate) fn cancelled_after(checks: u32) -> outwit::Control {
    let asked = std::sync::atomic::AtomicU32::new(0);
    outwit::Control::default().cancel_when(move || asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= checks)
}
