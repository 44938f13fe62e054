//! The flags of certificates and exports.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct CertificateArgs {
    /// Also write proofs of the answers to this file, for `tilewright check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
}

/// One problem in, and a file for another solver out.
#[derive(Args)]
pub struct ExportArgs {
    /// A file, or `-` for standard input; for Flood-It also a game ID or a screenshot
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: PathBuf,

    /// The file to write: .cnf for a SAT solver, or for the Tile Game also .lp
    #[arg(long, short, value_name = "FILE")]
    pub output: PathBuf,

    /// Ask for a solution of this cost or less; .cnf needs it
    #[arg(long, value_name = "COST")]
    pub at_most: Option<u64>,

    /// Which of the input's problems to export [default: 1]
    #[arg(long, value_name = "N")]
    pub index: Option<NonZeroUsize>,
}
