//! Generates a flag for each field of a request. The values stay text, so they are validated by the
//! same code as the fields of an HTTP request.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::cases::CaseFlags;
use super::help::{self, flag_name};
use super::runner::ThreadsFlag;
use super::table_flags::TablesFlags;
use crate::api::{Field, FieldType, Operation, Params, Problem};

/// A flag for each field of `O` except the board, and `--json`.
pub(super) struct FieldFlags<O> {
    given: Vec<(Field, String)>,
    pub json: bool,
    operation: PhantomData<fn() -> O>,
}

/// The flags of every command that takes a board.
#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true, about = None)]
pub(super) struct BoardFlags<O: Operation> {
    /// A board such as "2 3 4 1 5 x 7 6 8", or a whole request as JSON or a form [default: read
    /// standard input]
    pub board: Vec<String>,
    /// Read one board or request from each line of standard input
    #[arg(long, conflicts_with = "board", help_heading = help::INPUT)]
    pub lines: bool,
    #[command(flatten)]
    pub fields: FieldFlags<O>,
    #[command(flatten)]
    pub threads: ThreadsFlag,
    #[command(flatten)]
    pub tables: TablesFlags,
}

/// The flags of a command that also reads files of cases.
#[derive(clap::Args)]
#[group(skip)]
#[command(about = None)]
pub(super) struct FlagsWithCases<O: Operation> {
    #[command(flatten)]
    pub flags: BoardFlags<O>,
    #[command(flatten)]
    pub cases: CaseFlags,
}

impl<O: Operation> FieldFlags<O> {
    pub fn has(&self, field: Field) -> bool {
        self.given.iter().any(|(given, _)| *given == field)
    }

    pub fn switch_on(&mut self, field: Field) {
        if !self.has(field) {
            self.given.push((field, "true".into()));
        }
    }

    pub fn params(&self) -> Result<Params<'_>, Problem> {
        let mut params = Params::new(O::FIELDS);
        self.given.iter().try_for_each(|(field, value)| params.add_text(*field, value))?;
        Ok(params)
    }

    fn fields() -> impl Iterator<Item = Field> {
        O::FIELDS.iter().copied().filter(|&field| field != Field::Board)
    }
}

impl<O: Operation> clap::Args for FieldFlags<O> {
    fn augment_args(command: Command) -> Command {
        let flag = |field: Field| {
            let flag = Arg::new(field.name()).long(flag_name(field));
            let flag =
                flag.help(help::of_field::<O>(field)).help_heading(help::heading::<O>(field));
            match field.field_type() {
                FieldType::Switch { default: false } => {
                    flag.action(ArgAction::Set).num_args(0).default_missing_value("true")
                }
                _ => flag.value_name(help::value_name(field)),
            }
        };
        let json = Arg::new("json").long("json").action(ArgAction::SetTrue);
        let json =
            json.help("Print the whole reply of the HTTP API, as JSON").help_heading(help::OUTPUT);
        command.args(Self::fields().map(flag)).arg(json)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<O: Operation> clap::FromArgMatches for FieldFlags<O> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |field: Field| Some((field, matches.get_one::<String>(field.name())?.clone()));
        let given = Self::fields().filter_map(value).collect();
        Ok(Self { given, json: matches.get_flag("json"), operation: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
