//! Where a result goes: standard output, or `FILE.partial`, which becomes `FILE` when complete.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;

use super::{note, options, progress};
use crate::base::checkpoint::Checkpoint;
use crate::base::{Effort, Error, ErrorKind, Report, Result, file};
use crate::report::{Format, Mark, Writer};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// text, csv, json, jsonl, markdown, latex or bfile [default: by the file's extension, or text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file; an existing one is replaced only when the result is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The first index of a list in a b-file
    #[arg(long, value_name = "N", value_parser = options::integer, allow_negative_numbers = true)]
    offset: Option<i64>,
}

#[derive(Args)]
pub(super) struct ResumeArg {
    /// Continue an interrupted run that had -o FILE, from FILE.checkpoint
    #[arg(long, requires = "output", help_heading = "Output")]
    pub resume: bool,
}

pub(super) struct Output {
    pub format: Format,
    pub offset: Option<i64>,
    target: Target,
    checkpoint: Option<Arc<Checkpoint>>,
}

enum Target {
    Stream(Box<dyn Write>),
    File { path: PathBuf, partial: File },
}

impl OutputArgs {
    /// The file to write, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Whether an option or an extension says which format is wanted.
    pub fn names_format(&self) -> bool {
        self.format.is_some() || self.path().is_some_and(|path| path.extension().is_some())
    }

    /// The same, with `format` where the name of the file says nothing. A shard may have any name.
    pub fn or_format(&self, format: Format) -> Self {
        let named = self.path().map_or(Ok(Format::Text), Format::of).unwrap_or(format);
        Self {
            format: self.format.or(Some(named)),
            output: self.output.clone(),
            offset: self.offset,
        }
    }

    /// Fails if the result would replace one of the files that it is made from.
    pub fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let Some(output) = self.path().and_then(|path| path.canonicalize().ok()) else {
            return Ok(());
        };
        match inputs.into_iter().find(|input| input.canonicalize().is_ok_and(|path| path == output))
        {
            Some(input) if output.is_file() => Err(Error::input(format!(
                "{} is an input, and the result would replace it; give -o another name",
                input.display(),
            ))),
            _ => Ok(()),
        }
    }

    /// Tries the path, before any work is done.
    pub fn open(&self) -> Result<Output> {
        let path = self.path();
        let format = self.format.map_or_else(|| path.map_or(Ok(Format::Text), Format::of), Ok)?;
        if self.offset.is_some() && format != Format::Bfile {
            return Err(Error::input("--offset numbers the lines of a b-file; add --format bfile"));
        }
        let target = match path {
            Some(path) => Target::open(path).map_err(|cause| Error::io("write", path, cause))?,
            None => Target::Stream(Box::new(Terminal)),
        };
        Ok(Output { format, offset: self.offset, target, checkpoint: None })
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        if let Ok(metadata) = fs::metadata(&path) {
            let existing = File::options().append(true).open(&path)?;
            // A device or a pipe cannot be replaced, and a link is followed.
            if !metadata.is_file() {
                return Ok(Self::Stream(Box::new(existing)));
            }
            if path.is_symlink() {
                path = fs::canonicalize(path)?;
            }
        } else if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut options = File::options();
        let partial = options.create(true).append(true).open(file::beside(&path, "partial"))?;
        if let Err(TryLockError::WouldBlock) = partial.try_lock() {
            return Err(io::Error::other(
                "another run is writing it; wait, or choose another file",
            ));
        }
        Ok(Self::File { path, partial })
    }
}

impl Output {
    /// Lets the engines save their state beside the output file, and go on from it if `resume`. `job`
    /// holds every argument on which that state depends.
    pub fn resumable(&mut self, effort: Effort, job: &str, resume: bool) -> Result<Effort> {
        let Target::File { path, .. } = &self.target else { return Ok(effort) };
        let checkpoint = Arc::new(Checkpoint::open(path, job, resume)?);
        self.checkpoint = Some(Arc::clone(&checkpoint));
        Ok(effort.with_checkpoint(checkpoint).with_cancel(on_interrupt()))
    }

    pub fn report(self, report: &impl Report) -> Result<()> {
        self.write(|writer| writer.report(report))
    }

    /// Runs `work`, and puts the file in place if it succeeds. What an undecided run knows is still
    /// printed, or left in `FILE.partial`.
    pub fn write<T>(
        self,
        work: impl FnOnce(&mut Writer<&mut dyn Write>) -> Result<T>,
    ) -> Result<T> {
        self.write_from(Mark::default(), work)
    }

    /// As [`write`](Self::write), after the bytes that an interrupted run had written at `mark`.
    pub fn write_from<T>(
        mut self,
        mark: Mark,
        work: impl FnOnce(&mut Writer<&mut dyn Write>) -> Result<T>,
    ) -> Result<T> {
        let mut durable;
        let out: &mut dyn Write = match &mut self.target {
            Target::Stream(stream) => stream,
            Target::File { path, partial } => {
                if self.checkpoint.is_none() {
                    // The partial file of an interrupted run is finished work.
                    Checkpoint::open(path, "", false)?;
                }
                check_start(path, &mark)?;
                partial.set_len(mark.bytes)?;
                durable = Durable(partial);
                &mut durable
            }
        };
        let writer = Writer::new(self.format, out).with_mark(mark);
        let mut writer = self.offset.into_iter().fold(writer, Writer::with_offset);
        let result = match work(&mut writer) {
            Err(error) if error.kind() != ErrorKind::Undecided => Err(error),
            result => writer.finish().and(result),
        };
        let Target::File { path, partial } = &self.target else { return result };
        let partial_path = file::beside(path, "partial");
        match result {
            Ok(value) => {
                let rename = || {
                    if let Ok(metadata) = fs::metadata(path) {
                        partial.set_permissions(metadata.permissions())?;
                    }
                    fs::rename(&partial_path, path)
                };
                rename().map_err(|cause| Error::io("write", path, cause))?;
                self.checkpoint.take().map_or(Ok(()), |checkpoint| checkpoint.remove())?;
                Ok(value)
            }
            Err(error) if error.kind() == ErrorKind::Io => {
                Err(error.within(partial_path.display()))
            }
            Err(error) => {
                if partial.metadata().is_ok_and(|metadata| metadata.len() > 0) {
                    note(format_args!("The rows so far are in {}.", partial_path.display()));
                }
                Err(error)
            }
        }
    }
}

/// Fails unless `FILE.partial` still begins with the bytes that `mark` records.
fn check_start(path: &Path, mark: &Mark) -> Result<()> {
    let partial = file::beside(path, "partial");
    let read = || {
        let mut start = File::open(&partial)?.take(mark.bytes);
        let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), vec![0; 1 << 16]);
        while let count @ 1.. = start.read(&mut buffer)? {
            hasher.update(&buffer[..count]);
        }
        Ok(start.limit() == 0 && hasher.finalize() == mark.checksum)
    };
    if mark.bytes == 0 || read().map_err(|cause| Error::io("read", &partial, cause))? {
        return Ok(());
    }
    Err(Error::input(format!(
        "{} is missing, cut short or changed; put it back, or delete {} to start again",
        partial.display(),
        file::beside(path, "checkpoint").display(),
    )))
}

/// A file whose flush reaches the disk, so that a checkpoint never counts bytes that a power cut loses.
struct Durable<'a>(&'a File);

impl Write for Durable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.sync_data()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Target::File { path, partial } = &self.target
            && partial.metadata().is_ok_and(|metadata| metadata.len() == 0)
        {
            let _ = fs::remove_file(file::beside(path, "partial"));
        }
        if self.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.exists()) {
            note("The work so far is saved; run the same command with --resume to go on.");
        }
    }
}

/// Set by the first Ctrl-C, so that the engines can save. The second ends the program at once.
fn on_interrupt() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&flag);
    let _ = ctrlc::set_handler(move || {
        if raised.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    flag
}

/// Standard output, which may share a terminal with the line of progress.
struct Terminal;

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if io::IsTerminal::is_terminal(&io::stdout()) {
            progress::clear();
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
