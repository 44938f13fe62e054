//! The operations that both games have. A reply is JSON, or the bytes of a file.

use std::io::Cursor;

use tilewright_core::{Error, Result};
use tilewright_library::certificate::{Certificate, Provable, export};
use tilewright_library::check::Checks;
use tilewright_library::settings::Scope;
use tilewright_library::verify::Referee;
use tilewright_library::{Edges, Flood, Game, Marks, Reading, Record, Solved, json};

use crate::request::{Request, report, tell};
use crate::{edges, flood};

pub fn answer(head: &str, file: Vec<u8>) -> Result<Vec<u8>> {
    let mut request = Request::parse(head, file)?;
    let reply = match request.operation.as_str() {
        "analyse" => flood::analyse(&mut request),
        "play" => flood::play(&mut request),
        "count" => edges::count(&mut request),
        _ if request.game == Flood::NAME => return shared::<Flood>(&mut request),
        _ => return shared::<Edges>(&mut request),
    };
    reply.map(String::into_bytes)
}

fn shared<G: Provable + Referee>(request: &mut Request) -> Result<Vec<u8>> {
    let reply = match request.operation.as_str() {
        "read" => read::<G>(request),
        "solve" => solve::<G>(request),
        "solve_many" => solve_many::<G>(request),
        "verify" => verify::<G>(request),
        "generate" => generate::<G>(request),
        "certify" => certify::<G>(request),
        "check" => check::<G>(request),
        "export" => {
            export::<G>(&request.problem::<G>(&[])?.0.problem, &request.format, request.at_most)
        }
        "draw" => return draw::<G>(request),
        _ => Err(Error::new("there is no such operation")),
    };
    reply.map(String::into_bytes)
}

fn read<G: Game>(request: &mut Request) -> Result<String> {
    let problems = request.problems::<G>(&request.settings::<G>(&[Scope::Read])?)?;
    list(problems.map(|reading| {
        let reading = reading?;
        let doubts = json::line(&Marks::new(&reading, &[]).doubts)?;
        Ok(format!("[{},{doubts}]", G::to_json(&reading.problem)))
    }))
}

fn solve<G: Game>(request: &mut Request) -> Result<String> {
    let (reading, settings) = request.problem::<G>(&[])?;
    let watch = |answer: &G::Answer| {
        report(&Record::new(1, &reading, &Solved { answer: answer.clone(), notes: Vec::new() }));
    };
    let (known, watch) = (request.answer_to(&reading)?, request.is_watched.then_some(&watch as _));
    let solved = reading.solve(&settings.options(), known.as_ref(), watch);
    tell(&solved.notes);
    json::line(&Record::new(1, &reading, &solved))
}

/// Each answer is progress, and the reply is empty.
fn solve_many<G: Game>(request: &mut Request) -> Result<String> {
    let settings = request.settings::<G>(&[Scope::Read])?;
    for (index, reading) in (1..).zip(request.problems::<G>(&settings)?) {
        let reading: Reading<G> = reading?;
        let solved = reading.solve(&settings.options(), None, None);
        tell(&solved.notes);
        report(&Record::new(index, &reading, &solved));
    }
    Ok(String::new())
}

fn verify<G: Referee>(request: &mut Request) -> Result<String> {
    let (reading, _) = request.problem::<G>(&[])?;
    json::line(&G::cost_of(&reading.problem, &request.answer.take().unwrap_or_default())?)
}

fn generate<G: Game>(request: &mut Request) -> Result<String> {
    let settings = request.settings::<G>(&[Scope::Generate])?;
    let levels = G::generate(&settings, &settings.options())?;
    list((1..).zip(levels).map(|(index, level)| level?.to_json(index)))
}

fn certify<G: Provable>(request: &mut Request) -> Result<String> {
    let (reading, settings) = request.problem::<G>(&[])?;
    let answer = request.answer_to(&reading)?.ok_or_else(|| Error::new("there is no answer"))?;
    let index = request.answer.as_ref().and_then(|answer| answer["index"].as_u64()).unwrap_or(1);
    let made =
        Certificate::new::<G>(index as usize, &reading.problem, &answer, &settings.options())?;
    tell(made.note.as_slice());
    Ok(made.text)
}

/// The certificates are the file, and any values are the problems that they must be about.
fn check<G: Provable>(request: &mut Request) -> Result<String> {
    let settings = request.settings::<G>(&[])?;
    let file = Cursor::new(std::mem::take(&mut request.file));
    let mut checks = Checks::open(file, &settings.unhurried_options())?;
    if request.has_values() {
        let problems = request.problems::<G>(&settings)?;
        checks = checks.against::<G>(problems.map(|reading| Ok(reading?.problem)));
    }
    list(checks.map(|verdict| json::line(&verdict?)))
}

fn draw<G: Game>(request: &mut Request) -> Result<Vec<u8>> {
    let (reading, settings) = request.problem::<G>(&[Scope::Draw])?;
    let answer = request.answer_to(&reading)?;
    G::draw(&reading.problem, answer.as_ref(), request.format.parse()?, &settings)
}

fn list(items: impl Iterator<Item = Result<String>>) -> Result<String> {
    Ok(format!("[{}]", items.collect::<Result<Vec<_>>>()?.join(",")))
}
