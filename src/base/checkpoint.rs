//! The file from which an interrupted run goes on.
//!
//! Three lines of text come first: the format version, the job, and a CRC-32 of the job and the
//! state. The state follows, as bytes that only the engine which saved them understands.

use std::fs;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Error, Result, file};

const MAGIC: &str = "grundy checkpoint ";
const VERSION: &str = "1";

/// The most work that a crash loses, unless saving is slow.
const INTERVAL: Duration = Duration::from_secs(1);
/// Saving takes at most one part in this many of the run.
const WORK_PER_SAVE: u32 = 20;

/// `FILE.checkpoint`, for one job.
#[derive(Debug)]
pub(crate) struct Checkpoint {
    path: PathBuf,
    job: String,
    saved: Mutex<Option<Vec<u8>>>,
    next_save: Mutex<Instant>,
    is_kept: AtomicBool,
}

impl Checkpoint {
    /// Opens the checkpoint beside `output`, and writes nothing. `job` is one line that holds every
    /// argument on which the output depends.
    pub(crate) fn open(output: &Path, job: &str, resume: bool) -> Result<Self> {
        Self::at(file::beside(output, "checkpoint"), job, None, resume)
    }

    /// As [`open`](Self::open), for the checkpoint at `path`. Where `ignored_from` occurs in the job,
    /// the saved job need agree only up to there.
    pub(crate) fn at(
        path: PathBuf,
        job: &str,
        ignored_from: Option<&str>,
        resume: bool,
    ) -> Result<Self> {
        let job = job.replace('\n', " ");
        let refuse = |reason: String| Error::input(format!("{} {reason}", path.display()));
        let saved = match fs::read(&path) {
            Err(cause) if cause.kind() == NotFound => None,
            Err(cause) => return Err(Error::io("read", &path, cause)),
            Ok(_) if !resume => {
                let remedy = "add [[resume]] to continue it, or delete that file to start again";
                return Err(refuse(format!("holds an interrupted run; {remedy}")));
            }
            Ok(bytes) => Some(state(&bytes, &job, ignored_from).map_err(refuse)?.to_vec()),
        };
        let next_save = Mutex::new(Instant::now() + INTERVAL);
        Ok(Self { path, job, saved: Mutex::new(saved), next_save, is_kept: false.into() })
    }

    /// Takes the state that the interrupted run saved last.
    pub(crate) fn take_saved(&self) -> Option<Vec<u8>> {
        lock(&self.saved).take()
    }

    /// The length of that state, or 0 if there is none to take.
    pub(crate) fn saved_bytes(&self) -> u64 {
        lock(&self.saved).as_ref().map_or(0, |state| state.len() as u64)
    }

    /// The refusal of a state that an engine cannot use.
    pub(crate) fn damaged(&self) -> Error {
        Error::input(format!("{} {DAMAGED}", self.path.display()))
    }

    /// Whether it is time to [`save`](Self::save). Engines also save when they are cancelled.
    pub(crate) fn due(&self) -> bool {
        Instant::now() >= *lock(&self.next_save)
    }

    /// Replaces the checkpoint. If that fails, the last one stays whole.
    pub(crate) fn save(&self, state: &[u8]) -> Result<()> {
        let start = Instant::now();
        let head = format!("{MAGIC}{VERSION}\n{}\n{}\n", self.job, checksum(&self.job, state));
        file::replace(&self.path, &[head.as_bytes(), state])?;
        *lock(&self.next_save) = Instant::now() + INTERVAL.max(start.elapsed() * WORK_PER_SAVE);
        Ok(())
    }

    /// Whether a later run could go on from here.
    pub(crate) fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Saves a run that ends with a result which more effort could improve. The file then stays.
    pub(crate) fn keep(&self, state: &[u8]) -> Result<()> {
        self.is_kept.store(true, Ordering::Relaxed);
        self.save(state)
    }

    /// Deletes the checkpoint, once the output is complete, unless it is [kept](Self::keep).
    pub(crate) fn remove(&self) -> Result<()> {
        if self.is_kept.load(Ordering::Relaxed) {
            return Ok(());
        }
        match fs::remove_file(&self.path) {
            Err(cause) if cause.kind() != NotFound => Err(Error::io("delete", &self.path, cause)),
            _ => Ok(()),
        }
    }
}

const DAMAGED: &str = "is damaged; delete it to start again";

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn checksum(job: &str, state: &[u8]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(job.as_bytes());
    hasher.update(state);
    format!("{:08x}", hasher.finalize())
}

/// The state in a checkpoint of `job`, or what is wrong with the file.
fn state<'a>(
    bytes: &'a [u8],
    job: &str,
    ignored_from: Option<&str>,
) -> std::result::Result<&'a [u8], String> {
    let mut parts = bytes.splitn(4, |&byte| byte == b'\n');
    let mut line = || parts.next().and_then(|line| str::from_utf8(line).ok()).ok_or(DAMAGED);
    let version = line()?.strip_prefix(MAGIC).ok_or(DAMAGED)?;
    if version != VERSION {
        version.parse::<u32>().map_err(|_| DAMAGED)?;
        return Err(format!(
            "has format version {version}, and this grundy reads version {VERSION}; resume with the grundy that wrote it"
        ));
    }
    let (saved_job, sum) = (line()?, line()?);
    let state = parts.next().filter(|state| checksum(saved_job, state) == sum).ok_or(DAMAGED)?;
    let length = |job: &str| ignored_from.and_then(|mark| job.rfind(mark)).unwrap_or(job.len());
    if saved_job[..length(saved_job)] != job[..length(job)] {
        return Err(format!(
            "belongs to another run; resume with the same arguments, or choose another output file\n  saved: {saved_job}\n  asked: {job}"
        ));
    }
    Ok(state)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_job_resumes_and_only_from_a_whole_file() {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join("out.csv");
        let first = Checkpoint::open(&output, "job", true).unwrap();
        assert_eq!(first.take_saved(), None);
        first.save(b"a\nb").unwrap();

        let open = |job, resume| Checkpoint::open(&output, job, resume);
        assert_eq!(open("job", true).unwrap().take_saved().unwrap(), b"a\nb");
        assert!(open("job", false).unwrap_err().to_string().contains("`resume`"));
        assert!(open("other", true).unwrap_err().to_string().contains("another run"));

        let whole = fs::read(&first.path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x40;
            for bytes in [&flipped[..], &whole[..at]] {
                fs::write(&first.path, bytes).unwrap();
                assert!(open("job", true).unwrap_err().to_string().contains("damaged"));
            }
        }
    }

    #[test]
    fn any_job_and_state_read_back_and_no_bytes_cause_a_panic() {
        let folder = tempfile::tempdir().unwrap();
        let (output, mut random) = (folder.path().join("out"), fastrand::Rng::with_seed(1));
        for _ in 0..30 {
            let letters = ['a', ' ', '\n', '\r', 'é', '#', '1'];
            let job: String =
                (0..random.usize(..20)).filter_map(|_| random.choice(letters)).collect();
            let saved: Vec<u8> = (0..random.usize(..40)).map(|_| random.u8(..32)).collect();
            let checkpoint = Checkpoint::open(&output, &job, false).unwrap();
            checkpoint.save(&saved).unwrap();
            assert_eq!(Checkpoint::open(&output, &job, true).unwrap().take_saved().unwrap(), saved);

            let whole = fs::read(&checkpoint.path).unwrap();
            for _ in 0..200 {
                let mut bytes = whole.clone();
                let start = random.usize(..bytes.len());
                let noise: Vec<u8> = (0..random.usize(..4)).map(|_| random.u8(..)).collect();
                bytes.splice(start..random.usize(start..=whole.len().min(start + 4)), noise);
                assert_eq!(state(&bytes, &checkpoint.job, None).is_ok(), bytes == whole);
            }
            checkpoint.remove().unwrap();
        }
    }
}
