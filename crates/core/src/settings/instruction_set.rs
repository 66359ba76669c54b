//! The instruction sets that the kernels are compiled for.

use std::fmt;
use std::str::FromStr;

/// A family of vector instructions. No result depends on which is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// 512-bit vectors and three-input gates, on x86-64.
    Avx512,
    /// 256-bit vectors, on x86-64.
    Avx2,
    /// Plain Rust, which the compiler vectorises as far as every processor of the target allows.
    Portable,
    /// 128-bit vectors, on 64-bit Arm.
    Neon,
    /// 128-bit vectors, in WebAssembly that was built with `-C target-feature=+simd128`.
    Simd128,
}

impl InstructionSet {
    /// Every instruction set, the fastest first.
    pub const ALL: &'static [Self] =
        &[Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Portable];

    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::ALL.iter().copied().find(|set| set.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor has it.
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => is_x86_feature_detected!("avx512f") && Self::Avx2.is_available(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            Self::Neon => cfg!(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            )),
            Self::Simd128 => cfg!(target_feature = "simd128"),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InstructionSet {
    type Err = SettingsError;

    fn from_str(name: &str) -> Result<Self, SettingsError> {
        let named = Self::ALL.iter().find(|set| name.trim().eq_ignore_ascii_case(set.name()));
        named.copied().ok_or_else(|| SettingsError::UnknownInstructionSet(name.to_owned()))
    }
}

/// Why a setting cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// The name is not that of an instruction set.
    #[error(
        "{0:?} is not an instruction set: the choices are avx512, avx2, neon, simd128 and portable"
    )]
    UnknownInstructionSet(String),
    /// The processor lacks the instruction set.
    #[error("this processor does not have the {0} instruction set")]
    MissingInstructionSet(InstructionSet),
}
