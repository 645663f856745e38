//! A surface's formulas as statements, each term where the variables that it needs are known.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::formula::{Code, JavaScript, Signature, Syntax, parse};
use crate::shape::parametric::terms::{COLUMN, FIRST_PARAMETER, ROW, Scope};
use crate::shape::parametric::{Field, SurfaceSpec};

/// A formula as an expression.
#[derive(Clone)]
pub struct Written {
    pub code: Code,
    /// The row variable, the column variable and the time.
    uses: [bool; 3],
    /// The numbers of the terms and functions that must be declared before it.
    needs: BTreeSet<usize>,
}

struct Term {
    /// What stands between `const` and its expression.
    head: String,
    written: Written,
}

/// Where a term is declared.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Outside,
    Row,
    Vertex,
}

impl Written {
    fn depth(&self) -> Depth {
        match self.uses {
            uses if uses[COLUMN] => Depth::Vertex,
            uses if uses[ROW] => Depth::Row,
            _ => Depth::Outside,
        }
    }
}

pub struct Formulas<'a> {
    pub program: JavaScript,
    /// By number: the inputs, the terms, and then those that have been added.
    pub names: Vec<String>,
    scope: &'a Scope<'a>,
    /// By number, each after those that it needs.
    terms: IndexMap<usize, Term>,
    /// The numbers that the formulas asked for so far lead to.
    reached: BTreeSet<usize>,
    /// By number, all that each term names, even by calling another term.
    mentions: IndexMap<usize, BTreeSet<usize>>,
    /// The terms that are called with other values of the variables, as in `f(x + 1)`.
    called: BTreeSet<usize>,
}

impl<'a> Formulas<'a> {
    /// `scope` has read all of the fields.
    pub fn new(spec: &SurfaceSpec, scope: &'a Scope<'a>, program: JavaScript) -> Self {
        let names: Vec<_> = scope.names().iter().map(|&name| name.to_owned()).collect();
        let (terms, reached, mentions, called) = Default::default();
        let (first, count) = (names.len() - spec.terms.len(), names.len());
        let mut formulas = Self { program, names, scope, terms, reached, mentions, called };
        for (number, _, syntax) in scope.syntaxes().filter(|(number, ..)| *number < count) {
            let arguments = Signature::of(&spec.terms[number - first].0).arguments;
            formulas.define(number, syntax, &arguments);
        }
        formulas
    }

    pub fn variables(&mut self) -> [String; 2] {
        [ROW, COLUMN].map(|axis| self.program.name(&self.names[axis]))
    }

    pub fn field(&mut self, field: &Field) -> Written {
        let found = self.scope.syntaxes().find(|(_, read, _)| std::ptr::eq(*read, field));
        self.asked_for(found.expect("the scope has read it").2)
    }

    /// A formula that calls no term and no function of the user's.
    pub fn text(&mut self, text: &str) -> Option<Written> {
        Some(self.asked_for(&self.parse(text)?))
    }

    /// The same as a term, for later texts to use.
    pub fn add_term(&mut self, name: &str, text: &str) -> Option<()> {
        let syntax = self.parse(text)?;
        self.names.push(name.to_owned());
        self.define(self.names.len() - 1, &syntax, &[]);
        Some(())
    }

    fn parse(&self, text: &str) -> Option<Syntax> {
        parse(text, &Vec::from_iter(self.names.iter().map(String::as_str))).ok()
    }

    fn asked_for(&mut self, syntax: &Syntax) -> Written {
        let (written, mentions) = self.write(syntax, &[]);
        self.reached.extend(mentions);
        written
    }

    fn define(&mut self, number: usize, syntax: &Syntax, arguments: &[&str]) {
        let (written, mentions) = self.write(syntax, arguments);
        let name = self.program.name(&self.names[number]);
        let locals: Vec<_> = arguments.iter().map(|it| self.program.local(it)).collect();
        let head = match &locals[..] {
            [] => format!("{name} ="),
            [only] => format!("{name} = {only} =>"),
            _ => format!("{name} = ({}) =>", locals.join(", ")),
        };
        self.terms.insert(number, Term { head, written });
        self.mentions.insert(number, mentions);
    }

    fn write(&mut self, syntax: &Syntax, arguments: &[&str]) -> (Written, BTreeSet<usize>) {
        let Self { program, names, terms, called, .. } = self;
        let (mut uses, mut needs, mut mentions) = ([false; 3], BTreeSet::new(), BTreeSet::new());
        for (number, replaced) in syntax.mentions().filter(|(number, _)| *number < names.len()) {
            mentions.insert(number);
            mentions.extend(self.mentions.get(&number).into_iter().flatten());
            let term = terms.get(&number).map(|term| &term.written);
            for (input, is_used) in uses.iter_mut().enumerate() {
                let is_its = term.map_or(number == input, |term| term.uses[input]);
                *is_used |= is_its && replaced.iter().all(|(other, _)| *other != input);
            }
            if let Some(term) = term.filter(|_| replaced.is_empty()) {
                needs.extend(term.needs.iter().chain([&number]));
            }
        }
        let all: Vec<_> = names.iter().map(String::as_str).chain(arguments.to_vec()).collect();
        let mut substitute =
            |program: &mut JavaScript, term: usize, changes: Vec<(usize, Code)>| {
                called.insert(term);
                call_of(program, &all, term, &terms[&term].written, &changes)
            };
        let code = program.expression(syntax, (&all, names.len()), &mut substitute);
        (Written { code, uses, needs }, mentions)
    }

    /// Those at these depths that some formulas need.
    pub fn declarations(&self, of: &[Written], depths: &[Depth]) -> String {
        self.declared(&|number, term| {
            depths.contains(&term.depth()) && of.iter().any(|it| it.needs.contains(&number))
        })
    }

    fn declared(&self, is_wanted: &dyn Fn(usize, &Written) -> bool) -> String {
        let wanted = self.terms.iter().filter(|(number, term)| is_wanted(**number, &term.written));
        wanted.map(|(_, it)| format!("const {} {};\n", it.head, it.written.code.text)).collect()
    }

    /// What comes before the loops, once every formula has been asked for.
    pub fn preamble(&mut self, parameter_count: usize) -> Result<String, String> {
        let mut text = String::new();
        for &number in self.reached.range(FIRST_PARAMETER..FIRST_PARAMETER + parameter_count) {
            text.extend(self.program.alias(&self.names[number])?.map(|alias| alias + "\n"));
        }
        text += &self
            .declared(&|number, it| it.depth() == Depth::Outside && self.reached.contains(&number));
        let names: Vec<_> = self.names.iter().map(String::as_str).collect();
        for &number in self.called.intersection(&self.reached) {
            let term = &self.terms[&number].written;
            let head = call_of(&mut self.program, &names, number, term, &[]).text;
            let inner =
                self.declared(&|it, its| term.needs.contains(&it) && its.uses != [false; 3]);
            let body = super::indented(&format!("{inner}return {};\n", term.code.text));
            text += &format!("function {head} {{\n{body}}}\n");
        }
        Ok(text)
    }
}

/// The call of a term as a function of the inputs that it uses, some of which are changed.
fn call_of(
    program: &mut JavaScript,
    names: &[&str],
    number: usize,
    term: &Written,
    changes: &[(usize, Code)],
) -> Code {
    // The space makes it a name that no term has.
    let function = program.name(&format!("{} at", names[number]));
    let argument = |input: usize| match changes.iter().find(|(changed, _)| *changed == input) {
        Some((_, code)) => code.clone(),
        None => Code::atom(program.name(names[input])),
    };
    Code::call(&function, (0..3).filter(|&input| term.uses[input]).map(argument))
}
