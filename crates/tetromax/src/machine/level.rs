//! The vector instructions to use: the best that the CPU has, or those that `TETROMAX_SIMD` names.

use fearless_simd::{Level, Simd};

use crate::message::{Error, Result};

const VARIABLE: &str = "TETROMAX_SIMD";

/// Every level that this CPU has, best first.
pub(crate) fn supported_levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("avx512", best.as_avx512().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        ("sse2", best.as_sse2().map(Simd::level)),
    ];
    #[cfg(target_arch = "aarch64")]
    let levels = [("neon", best.as_neon().map(Simd::level))];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
    let levels = [("portable", Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

pub(super) fn chosen() -> Result<Level> {
    let Some(wanted) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
        return Ok(Level::new());
    };
    let levels = supported_levels();
    let found = levels.iter().find(|(name, _)| wanted.eq_ignore_ascii_case(name));
    found.map(|&(_, level)| level).ok_or_else(|| {
        let names: Vec<&str> = levels.iter().map(|&(name, _)| name).collect();
        Error::query(format!("{VARIABLE} is {wanted:?}, but this CPU has: {}", names.join(", ")))
    })
}
