//! Memory for a large table that is read at random.

use std::sync::atomic::AtomicU64;

/// There is no room for another entry.
#[derive(Debug)]
pub struct Full;

/// Words that are all 0, on huge pages where the system has them: with small ones, nearly every look
/// at a large table would also miss the cache of addresses.
pub(super) fn zeroed(words: usize) -> Result<Box<[AtomicU64]>, Full> {
    let mut block: Vec<AtomicU64> = Vec::new();
    block.try_reserve_exact(words).map_err(|_| Full)?;
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = block.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(PAGE);
        if let Some(length @ PAGE..) = (8 * words).checked_sub(skipped) {
            let (start, length) = (start.wrapping_add(skipped).cast(), length / PAGE * PAGE);
            // SAFETY: the range lies within the block, and this advice changes no byte of it.
            unsafe { libc::madvise(start, length, libc::MADV_HUGEPAGE) };
        }
    }
    block.resize_with(words, AtomicU64::default);
    Ok(block.into_boxed_slice())
}
