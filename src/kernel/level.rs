//! The instruction set that kernels run at: the processor's best, capped by `GRUNDY_SIMD`.

use std::sync::LazyLock;

use fearless_simd::Level;

use crate::base::{Error, Result};

/// The processor is examined once.
pub(crate) fn chosen() -> Result<Level> {
    static CHOSEN: LazyLock<std::result::Result<Level, String>> = LazyLock::new(|| {
        let cap = std::env::var_os("GRUNDY_SIMD").unwrap_or_default();
        let cap = cap.to_string_lossy().trim().to_lowercase();
        capped(&cap).ok_or(cap)
    });
    CHOSEN.as_ref().copied().map_err(|cap| {
        Error::input(format!(
            "GRUNDY_SIMD is `{cap}`; set it to scalar, neon, avx2 or avx512, or unset it"
        ))
    })
}

/// The best level no wider than `cap`. On x86 `neon` means the 128-bit vectors that stand in for it.
fn capped(cap: &str) -> Option<Level> {
    let bits = match cap {
        "scalar" => 64,
        "neon" => 128,
        "avx2" => 256,
        "avx512" | "" => 512,
        _ => return None,
    };
    widths().into_iter().rfind(|&(width, _)| width <= bits).map(|(_, level)| level)
}

/// Every level that this processor has, narrowest first.
#[cfg(test)]
pub(crate) fn available() -> Vec<Level> {
    widths().into_iter().map(|(_, level)| level).collect()
}

fn widths() -> Vec<(u32, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vectors = [
        best.as_sse2().map(|token| (128, Level::Sse2(token))),
        best.as_sse4_2().map(|token| (128, Level::Sse4_2(token))),
        best.as_avx2().map(|token| (256, Level::Avx2(token))),
        avx512().map(|token| (512, Level::Avx512(token))),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let vectors = [Some((128, best))];
    [(64, Level::fallback())].into_iter().chain(vectors.into_iter().flatten()).collect()
}

/// `fearless_simd`'s own test, less `xsaves`, which some virtual machines hide.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn avx512() -> Option<fearless_simd::Avx512> {
    macro_rules! detected {
        ($($feature:tt)*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
    }
    let detected = detected!(
        "adx" "aes" "avx512bitalg" "avx512bw" "avx512cd" "avx512dq" "avx512f" "avx512ifma"
        "avx512vbmi" "avx512vbmi2" "avx512vl" "avx512vnni" "avx512vpopcntdq" "bmi1" "bmi2"
        "cmpxchg16b" "fma" "fxsr" "gfni" "lzcnt" "movbe" "pclmulqdq" "popcnt" "rdrand" "rdseed"
        "sha" "vaes" "vpclmulqdq" "xsave" "xsavec" "xsaveopt"
    );
    // SAFETY: every feature that the token names is present, except perhaps `xsaves`. Its two
    // instructions are for the operating system alone, and a compiler emits them only for their
    // own intrinsics, which nothing here calls.
    detected.then(|| unsafe { fearless_simd::Avx512::assume_supported() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_lowers_the_level() {
        assert!(capped("scalar").unwrap().is_fallback());
        assert!(capped("sse9").is_none());
        #[cfg(target_arch = "x86_64")]
        assert!(capped("avx2").unwrap().as_avx512().is_none());
    }
}
