//! `faro order` and `faro recheck`.

use super::flags::{Allowance, Weave};
use super::output::{Output, Status};
use crate::arith::Activity;
use crate::arith::certificate::certify;
use crate::arith::recheck::{self, Certificate, Objection};
use crate::cards::faro;
use crate::error::{Error, Result};
use crate::files;
use crate::language::argument;
use crate::render::text::{BAD, GOOD, paint, wrap};
use crate::studies::orders::sheet::{factored, knowledge};
use crate::studies::orders::study::Leads;
use crate::sweep::Progress;
use crate::words::{brief, commas, count, excerpt, list};
use clap::Args;
use num_bigint::BigUint;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct OrderQuery {
    /// The size of the deck, odd or even
    #[arg(value_parser = argument::positive)]
    cards: BigUint,
    #[command(flatten)]
    weave: Weave,
    #[command(flatten)]
    allowance: Allowance,
    /// Write a certificate that `faro recheck` can confirm without factoring
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl OrderQuery {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let file = self.certificate.as_deref();
        output.admit_file("--certificate", file)?;
        file.map(files::probe).transpose()?;
        let cards = &self.cards;
        let shuffle = self.weave.faro();
        let budget = self.allowance.start();
        let modulus = faro::modulus(cards, shuffle);
        let progress = Progress::spinner("looking for a small order");
        let note = |activity: Activity| progress.relabel(&activity.to_string());
        let mut json = json!({ "cards": cards.to_string(), "shuffle": shuffle.to_string(), "order": null });
        let order = match faro::order(cards, shuffle, budget, &note) {
            Ok(order) => order,
            Err(unfinished) => {
                drop(progress);
                let known = Leads::from(&unfinished);
                json["known"] = json!(known);
                let text = format!("The order is not known. The modulus is {}.\n{}", brief(modulus), knowledge(&known));
                output.verdict_beside(file, Status::OutOfTime, json, &text)?;
                let seconds = self.allowance.budget.as_secs_f64();
                return Err(Error::Budget(format!("gave up after {seconds} s; a larger --budget may finish")));
            }
        };
        let value = order.value();
        let verb = if value == 1u8.into() { "restores" } else { "restore" };
        let shuffles = format!("{} {shuffle}-faro{}", commas(&value), if verb == "restore" { "s" } else { "" });
        let mut text = format!("{shuffles} {verb} a deck of {}.\n", count(cards, "card"));
        if value.bits() > 20 && order.factors.values().sum::<u32>() > 1 {
            text += &wrap(&format!("That is {}.", factored(order.factors.iter())), "");
        }
        let probable = if let Some(path) = file {
            progress.relabel("proving primes for the certificate");
            let certificate = certify(cards, &shuffle.to_string(), &modulus, &order, budget);
            files::write(path, &files::versioned("certificate", json!(certificate)))?;
            if !files::is_stdout(path) {
                text += &format!("The certificate is in {}.\n", path.display());
            }
            text += &reliance(&certificate);
            !certificate.probable_primes.is_empty()
        } else {
            if order.probable {
                text += "This rests on a probable prime (Baillie–PSW); --certificate looks for a proof.\n";
            }
            order.probable
        };
        drop(progress);
        json["order"] = value.to_string().into();
        json["probable"] = probable.into();
        output.verdict_beside(file, Status::Done, json, &text)
    }
}

fn reliance(certificate: &Certificate) -> String {
    if certificate.probable_primes.is_empty() {
        return String::new();
    }
    let primes = list(certificate.probable_primes.iter().map(|prime| brief(&prime.0)), "and");
    wrap(&format!("That no smaller number works rests on a probable prime, as no proof was in reach for {primes}."), "")
}

pub fn recheck(path: &Path, allowance: &Allowance, output: &mut Output) -> Result<Status> {
    let certificate: Certificate = files::open(path, "certificate")?;
    let progress = Progress::spinner("rechecking");
    let fault = match recheck::recheck(&certificate, allowance.start()) {
        Ok(()) => None,
        Err(Objection::Invalid(fault)) => Some(fault),
        Err(Objection::OutOfTime) => {
            let seconds = allowance.budget.as_secs_f64();
            return Err(Error::Budget(format!(
                "gave up after {seconds} s with no fault found so far; a larger --budget will finish"
            )));
        }
    };
    drop(progress);
    let Certificate { cards, shuffle, order, probable_primes, .. } = &certificate;
    let claim =
        format!("the order of the {}-faro on {} is {}", excerpt(shuffle), count(&cards.0, "card"), brief(&order.0));
    let text = match &fault {
        None => format!("{} {claim}.\n{}", paint(GOOD, "valid:"), reliance(&certificate)),
        Some(fault) => format!("{} it says that {claim}, but {fault}.\n", paint(BAD, "invalid:")),
    };
    let json = json!({
        "valid": fault.is_none(),
        "cards": cards,
        "shuffle": shuffle,
        "order": order,
        "probable": !probable_primes.is_empty(),
        "fault": fault,
    });
    output.verdict(Status::of_check(fault.is_none()), json, &text)
}
