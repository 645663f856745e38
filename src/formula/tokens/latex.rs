//! The LaTeX that graphing calculators put on the clipboard.

use super::{Comparison, Error, Function, Kind, Lexer, run};

impl Lexer<'_> {
    /// Reads what starts with a backslash.
    pub(super) fn command(&mut self) -> Result<(), Error> {
        let rest = &self.rest()[1..];
        let (name, after) = rest.split_at(run(rest, |c| c.is_ascii_alphabetic()));
        let length = 1 + name.len();
        let refusal = |advice| Err(Error::new(advice, self.next_bytes(length)));
        match name {
            "left" if after.starts_with('|') => self.push(Kind::Open('|'), length + 1),
            "right" if after.starts_with('|') => self.push(Kind::Close('|'), length + 1),
            "left" | "right" => self.at += length,
            "" if after.starts_with([' ', ',', ';', '!']) => self.at += 2,
            "" => return refusal("this `\\` has no meaning; for a choice, write `test ? a : b`"),
            "cdot" | "times" => self.push(Kind::Times, length),
            "div" => self.push(Kind::Over, length),
            "le" | "leq" => self.push(Kind::Compare(Comparison::AtMost), length),
            "ge" | "geq" => self.push(Kind::Compare(Comparison::AtLeast), length),
            "ne" | "neq" => self.push(Kind::Compare(Comparison::Unequal), length),
            "frac" | "dfrac" | "tfrac" => self.push(Kind::Fraction, length),
            "log" => {
                return refusal("programs differ on the base of `\\log`; write `ln` or `log10`");
            }
            "sqrt" if after.starts_with('[') => {
                match Function::named("cbrt").filter(|_| after.starts_with("[3]")) {
                    Some(cube_root) => self.push(Kind::Function(cube_root), length + "[3]".len()),
                    None => return refusal("write this root as a power, such as `x^(1/4)`"),
                }
            }
            "operatorname" | "mathrm" if after.starts_with('{') => {
                self.at += length + 1;
                self.word()?;
                self.at += usize::from(self.rest().starts_with('}'));
            }
            _ => {
                self.at += 1;
                self.word()?;
            }
        }
        Ok(())
    }
}
