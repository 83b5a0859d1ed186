//! The commands and their flags. The doc comments here are the text of `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

use super::console;
use super::new::scaffold::Starter;
use super::publish::flags::Reports;
use crate::discovery::Selection;
use crate::message::Locale;
use crate::plan::{Occasion, Share};
use crate::sandbox::Level;
use crate::text::units::parse_time;

/// A local online judge: grades programs in a sandbox, and shows why a wrong one is wrong
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  banrye grade                      Grade everything under submissions/
  banrye grade Main.java -p 13460   Grade one file

Exit codes: 0 passed, 1 something failed, 2 the job could not be done, 130 interrupted"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Action,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Act as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// Look here first for problems: one problem, or a folder of them (repeatable)
    #[arg(long, global = true, value_name = "DIR")]
    pub problems: Vec<PathBuf>,
    /// How many programs to run at once [default: the number of cores]
    #[arg(short, long, global = true, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// How strongly to contain programs; auto takes the strongest that works here
    #[arg(long, global = true, value_name = "LEVEL", default_value = "auto")]
    pub sandbox: SandboxChoice,
    /// The language of results [default: from LANG]
    #[arg(long, global = true, value_name = "LOCALE")]
    pub locale: Option<Locale>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Show secret tests and similar programs even in CI, or where banrye.toml hides them
    #[arg(long, global = true)]
    pub show_secrets: bool,
    /// Exit with 0 where the code would be 1
    #[arg(long, global = true)]
    pub exit_zero: bool,
}

impl Global {
    pub fn occasion(&self) -> Occasion {
        Occasion {
            is_in_ci: console::is_in_ci(),
            shows_secrets: self.show_secrets,
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum SandboxChoice {
    Auto,
    Full,
    Light,
    None,
}

impl SandboxChoice {
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Auto => None,
            Self::Full => Some(Level::Full),
            Self::Light => Some(Level::Light),
            Self::None => Some(Level::None),
        }
    }
}

#[derive(Subcommand)]
pub enum Action {
    /// Grade submissions
    #[command(after_help = "\
Examples:
  banrye grade
  banrye grade Main.java -p 13460
  banrye grade -m ant --json results.json
  banrye grade -a week1 moodle.zip --roster sheet.csv --lms grades.csv --feedback feedback.zip")]
    Grade(GradeArguments),
    /// Show what would be graded, and what not and why; runs nothing
    #[command(after_help = "Example:\n  banrye list submissions/ant")]
    List(ListArguments),
    /// Run a program on the samples or on your own input, and show all that it prints
    #[command(after_help = "\
Examples:
  banrye run Main.java -p 13460
  banrye run 1260.py --input mine.txt --watch
  echo 1 2 | banrye run sum.cpp")]
    Run(RunArguments),
    /// Find an input on which a program fails, and shrink it
    #[command(
        after_help = "Examples:\n  banrye stress Main.java -p 13460\n  banrye stress submissions/ant/1938.py --budget 2m --save\n  banrye stress 1916.cpp --slow"
    )]
    Stress(StressArguments),
    /// Write problems' expected outputs from their reference solutions
    #[command(after_help = "Examples:\n  banrye regen 13460\n  banrye regen --check")]
    Regen {
        /// The problems [default: those in problems/]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        /// Write nothing; exit with 1 if an answer is stale or missing
        #[arg(long)]
        check: bool,
    },
    /// Check that problems are sound: inputs, answers and labelled solutions
    #[command(after_help = "Example:\n  banrye verify 1938")]
    Verify {
        /// The problems [default: those in problems/]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        /// Only those that changed since the merge base with this git branch or commit
        #[arg(long, value_name = "REF")]
        changed_since: Option<String>,
    },
    /// Write what students may have of an assignment: statements, samples and starter files
    #[command(after_help = "Example:\n  banrye handout -a hw1 hw1.zip")]
    Handout {
        /// The assignment of banrye.toml
        #[arg(short, long, value_name = "NAME")]
        assignment: String,
        /// A folder, or a file that ends in .zip
        #[arg(value_name = "DIR")]
        place: PathBuf,
    },
    /// Join JSON reports: several assignments into a term, or a job's shards into its whole
    #[command(after_help = "\
Examples:
  banrye merge hw1.json hw2.json --csv term.csv
  banrye merge shard-*.json --html results.html
  banrye merge results.json --html results.html")]
    Merge {
        /// Files written by `grade --json`
        #[arg(value_name = "REPORT", required = true)]
        parts: Vec<PathBuf>,
        #[command(flatten)]
        reports: Reports,
    },
    /// Print a problem's statement, limits and samples
    #[command(after_help = "Example:\n  banrye show 13460 --locale ko")]
    Show {
        /// The problem
        id: String,
        /// Print only the input of this test, exactly; '#3' is the third secret one, and `small` a made one
        #[arg(long, value_name = "NAME")]
        test: Option<String>,
    },
    /// Make a problem in problems/: from a pasted statement, or a working one to edit into your own
    #[command(
        after_help = "Examples:\n  banrye new 2178 --from statement.txt\n  banrye new two-sum"
    )]
    New {
        /// The name of its folder
        id: String,
        /// Take its statement, limits and samples from this text, or - for standard input
        #[arg(long, value_name = "FILE", conflicts_with = "language")]
        from: Option<PathBuf>,
        /// The language of its programs [default: python, or rust where only that is installed]
        #[arg(long, value_name = "NAME", ignore_case = true)]
        language: Option<Starter>,
    },
    /// Write banrye.toml and a GitHub Actions workflow; overwrites nothing
    #[command(after_help = "Example:\n  banrye init")]
    Init,
    /// Show the sandbox level and which toolchains work on this machine
    #[command(after_help = "Example:\n  banrye doctor")]
    Doctor,
    /// Show where the cache is and how large; BANRYE_CACHE_LIMIT caps it
    #[command(after_help = "Example:\n  banrye cache --clear")]
    Cache {
        /// Remove everything in it
        #[arg(long)]
        clear: bool,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  banrye completions bash > ~/.local/share/bash-completion/completions/banrye"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Action {
    pub fn changed_since(&self) -> Option<&str> {
        match self {
            Self::Grade(arguments) => arguments.changed_since.as_deref(),
            Self::Verify { changed_since, .. } => changed_since.as_deref(),
            _ => None,
        }
    }
}

// The flags with which `grade` and `list` choose the files.
#[derive(Args)]
pub struct Choice {
    /// Files, folders or zips [default: submissions/, else the root]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only this problem (repeatable); given once, it is also the problem of named files and of
    /// a class's programs that name none
    #[arg(short, long = "problem", id = "problem", value_name = "ID")]
    pub problems: Vec<String>,
    /// Only this assignment of banrye.toml, with its weights and deadline
    #[arg(short, long, value_name = "NAME", conflicts_with = "problem")]
    pub assignment: Option<String>,
    /// Only this member (repeatable)
    #[arg(short, long)]
    pub member: Vec<String>,
    /// Use this language for the files that it can take, such as pypy for .py
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
}

impl Choice {
    pub fn selection(&self) -> std::io::Result<Selection> {
        Ok(Selection {
            paths: self
                .paths
                .iter()
                .map(std::path::absolute)
                .collect::<Result<_, _>>()?,
            problems: self.problems.clone(),
            members: self.member.clone(),
            language: self.language.clone(),
            takes_any_program: false,
            gives_grades: self.assignment.is_some(),
        })
    }
}

#[derive(Args)]
pub struct GradeArguments {
    #[command(flatten)]
    pub choice: Choice,
    /// Stop each submission at its first failing test
    #[arg(long, conflicts_with_all = ["assignment", "lms"])]
    pub fail_fast: bool,
    /// Go on after a submission's third timeout
    #[arg(long)]
    pub all_tests: bool,
    /// Leave out the hard tests
    #[arg(long)]
    pub quick: bool,
    /// Run every test again; builds stay cached
    #[arg(long)]
    pub no_cache: bool,
    /// Only what changed since the merge base with this git branch or commit
    #[arg(long, value_name = "REF", conflicts_with_all = ["assignment", "roster"])]
    pub changed_since: Option<String>,
    /// Only part I of N, from 1; `merge` joins the parts' JSON reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Share>,
    #[command(flatten)]
    pub reports: Reports,
}

#[derive(Args)]
pub struct RunArguments {
    /// The program
    pub file: PathBuf,
    /// The problem that it is for [default: from its path, else none]
    #[arg(short, long, value_name = "ID")]
    pub problem: Option<String>,
    /// The language that it is in [default: from its ending]
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// Run on this input, or - for standard input [default: the samples, else -]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Run again whenever the program or the input is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct StressArguments {
    /// The program
    pub file: PathBuf,
    /// The problem that it is for [default: from its path]
    #[arg(short, long, value_name = "ID")]
    pub problem: Option<String>,
    /// The language that it is in [default: from its ending]
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// Search for the valid input on which the program is slowest
    #[arg(long)]
    pub slow: bool,
    /// The same seed gives the same counterexample, except with --slow
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Give up after this many inputs, the problem's tests included
    #[arg(long, value_name = "N")]
    pub tries: Option<usize>,
    /// The time for searching and shrinking together; building is not counted
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_budget)]
    pub budget: Duration,
    /// Add the counterexample, or the slowest input, to the problem's tests
    #[arg(long)]
    pub save: bool,
    /// Write the result as JSON, to a file or - for standard output
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

#[derive(Args)]
pub struct ListArguments {
    #[command(flatten)]
    pub choice: Choice,
    /// The class list, as for `grade`
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Write the list as JSON, to a file or - for standard output
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

/// Reads a time. The locale is one of the flags being read, so a mistake is told in English.
fn parse_budget(typed: &str) -> Result<Duration, String> {
    parse_time(typed).map_err(|why| {
        let cause = why.cause_in(Locale::En);
        let help = why.help_in(Locale::En).unwrap_or_default();
        format!("{cause}; {help}")
    })
}
