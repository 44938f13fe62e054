//! Going on from earlier work: from a file of layouts, or from a checkpoint.

use std::collections::HashMap;
use std::io::Read;

use tilewright_core::{Error, Kind, Note, Options, Result};
use tilewright_edges::{
    Answer, Cluster, Context, Part, Problem, Progress, SavedCount, count_saving, solve_in, verify,
};
use tilewright_formats::edges::{Claim, read_answers};

use super::{Counted, Edges};
use crate::checkpoint::Slot;
use crate::{Checkpoint, Label, Reading, Solved, Watch};

/// The layouts of a file of answers. None of its bounds is believed.
pub struct Layouts {
    claims: Vec<Claim>,
    /// The claims that bear each fingerprint, and those at each place in the input.
    by_problem: HashMap<String, Vec<usize>>,
    by_index: HashMap<usize, Vec<usize>>,
}

impl Layouts {
    /// Reads answers in any format that `verify` reads.
    pub fn read(input: Box<dyn Read + Send>) -> Result<Self> {
        let claims: Vec<Claim> = read_answers(input)?.collect::<Result<_>>()?;
        let (mut by_problem, mut by_index) = <(HashMap<_, Vec<_>>, HashMap<_, Vec<_>>)>::default();
        let mut index = 0_usize;
        for (number, claim) in claims.iter().enumerate() {
            index = claim.index.unwrap_or(index.saturating_add(1));
            by_index.entry(index).or_default().push(number);
            if let Some(problem) = &claim.problem {
                by_problem.entry(problem.clone()).or_default().push(number);
            }
        }
        Ok(Self { claims, by_problem, by_index })
    }

    /// The cheapest layout with a problem's fingerprint, or else at its place, and a warning if
    /// there is none or it was meant for another problem. Fails if one breaks a rule.
    pub fn best(&self, index: usize, problem: &Problem) -> Result<(Option<Answer>, Option<Note>)> {
        let own = self.by_problem.get(&problem.fingerprint());
        let numbers = own.or(self.by_index.get(&index)).into_iter().flatten();
        let answer = |&number: &usize| {
            let claim = &self.claims[number];
            let is_foreign = own.is_none() && claim.problem.is_some();
            let scored = claim.layout(problem).and_then(|layout| {
                verify(problem, &layout).map(|cost| (Answer::new(layout, cost, 0), is_foreign))
            });
            scored.map_err(|error| {
                let context = format!("problem {index} cannot start from this layout: ");
                Error::from(Note::from(error).after(&context)).at_line(claim.line)
            })
        };
        let answers = numbers.map(answer).collect::<Result<Vec<_>>>()?;
        let best = answers.into_iter().min_by_key(|(answer, _)| answer.cost);
        let warning = match best {
            None => Some(format!("there is no layout here for problem {index} to start from")),
            Some((_, true)) => {
                Some(format!("problem {index} starts from another problem's layout"))
            }
            Some(_) => None,
        };
        Ok((best.map(|best| best.0), warning.map(|text| Note::new(Kind::Warning, text))))
    }
}

/// What a search of the Tile Game may go on from, and draw on.
#[derive(Clone, Copy, Default)]
pub struct Onward<'a> {
    /// Answers than which the new one is no worse, in cost or in bound.
    pub known: &'a [Answer],
    /// The file that keeps the search's progress, and the problem's place in the input.
    pub checkpoint: Option<(&'a Checkpoint, usize)>,
    /// Workers that share a long proof.
    pub cluster: Option<&'a dyn Cluster>,
}

impl Reading<Edges> {
    /// Like [`solve`](Self::solve). Fails if the checkpoint is not this problem's.
    pub fn solve_onward(
        &self,
        options: &Options,
        Onward { known, checkpoint, cluster }: Onward,
        watch: Option<Watch<Edges>>,
    ) -> Result<Solved<Edges>> {
        let work = format!("solve {}", Progress::VERSION);
        let label = |index| Label::new::<Edges>(index, &self.problem);
        let slot = checkpoint.map(|(file, index)| file.slot::<Progress>(&label(index), &work));
        let (slot, resume) = slot.transpose()?.unzip();
        let save = |progress: &Progress| slot.iter().for_each(|slot| slot.save(progress));
        let context = Context {
            known: known.iter().min_by_key(|answer| answer.cost).map(|best| &best.layout[..]),
            resume: resume.as_ref().and_then(Option::as_ref),
            save: slot.as_ref().map(|_| &save as _),
            watch,
            cluster,
        };
        let answer = solve_in(&self.problem, options, context)?;
        let mut solved = self.conclude(answer, known.iter().max_by_key(|a| a.lower_bound), options);
        solved.notes.extend(slot.and_then(Slot::warning));
        Ok(solved)
    }

    /// Like [`count`](Self::count), with a checkpoint and the problem's place in the input.
    pub fn count_onward(
        &self,
        options: &Options,
        part: Option<Part>,
        (checkpoint, index): (&Checkpoint, usize),
    ) -> Result<Counted> {
        let (label, own) = (Label::new::<Edges>(index, &self.problem), part.unwrap_or(Part::WHOLE));
        let (slot, saved) = checkpoint.slot::<SavedCount>(&label, &format!("count {own}"))?;
        let mut save = |saved: &SavedCount| {
            slot.save(saved);
            Ok(())
        };
        let count = count_saving(&self.problem, options, own, None, saved, &mut save)?;
        let mut counted = self.counted(count, part, options);
        counted.notes.extend(slot.warning());
        Ok(counted)
    }
}
