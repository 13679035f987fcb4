//! Compiles checked expressions to code.

use rustc_hash::FxHashMap;
use talefold_core::Span;

use crate::code::{Code, Op, Register};
use crate::expand::{Binding, Expr, Kind};
use crate::primitive::Primitive;
use crate::{Cells, Value};

/// Where to find what a file, the prelude or Talefold itself has bound.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Global(u32),
    /// A built-in, how many arguments it runs on, and the function that stands for it until it has them.
    BuiltIn(BuiltIn, u32, u32),
}

#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    Primitive(Primitive),
    Native(u32),
    Loop,
}

impl BuiltIn {
    /// The code of the function that stands for it.
    pub(crate) fn wrapper(self, arity: u32) -> [Op; 2] {
        let op = match self {
            BuiltIn::Primitive(primitive) => operation(primitive, 1, 1, arity),
            BuiltIn::Native(native) => Op::Native { at: 1, native, count: arity },
            BuiltIn::Loop => Op::Stop,
        };
        [op, Op::Return { from: 1 }]
    }
}

fn operation(primitive: Primitive, to: Register, left: Register, right: Register) -> Op {
    match primitive {
        Primitive::Add => Op::Add { to, left, right },
        Primitive::Subtract => Op::Subtract { to, left, right },
        Primitive::Multiply => Op::Multiply { to, left, right },
        Primitive::Modulo => Op::Modulo { to, left, right },
        Primitive::Less => Op::Less { to, left, right },
        Primitive::AtMost => Op::AtMost { to, left, right },
        Primitive::Greater => Op::Less { to, left: right, right: left },
        Primitive::AtLeast => Op::AtMost { to, left: right, right: left },
        Primitive::Equal => Op::Equal { to, left, right },
        _ => Op::Primitive { to, left, right, primitive },
    }
}

/// Compiles one function.
pub(crate) struct Emitter<'a> {
    code: &'a mut Code,
    places: &'a FxHashMap<Binding, Place>,
    is_authors: bool,
    ops: Vec<(Op, Option<Span>)>,
    locals: FxHashMap<Binding, Register>,
    /// The bindings of the functions round it that it uses.
    captured: Vec<Binding>,
    own: Option<(Binding, usize)>,
    /// The first register that is not in use, and the most that ever were.
    free: Register,
    registers: u32,
}

/// A number small enough to go in an op, with room to add 1.
fn small(expr: &Expr) -> Option<i32> {
    let Kind::Constant(Value::Int(number)) = expr.kind else { return None };
    i32::try_from(number).ok().filter(|number| number.unsigned_abs() < 1 << 30)
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(code: &'a mut Code, places: &'a FxHashMap<Binding, Place>, is_authors: bool) -> Self {
        let (ops, locals, captured) = Default::default();
        Emitter { code, places, is_authors, ops, locals, captured, own: None, free: 1, registers: 1 }
    }

    /// Gives the function's index, and what it captures.
    pub(crate) fn function(mut self, own: Option<Binding>, parameters: &[Binding], body: &Expr) -> (u32, Vec<Binding>) {
        self.own = own.map(|own| (own, parameters.len()));
        self.locals.extend(own.map(|own| (own, 0)));
        for parameter in parameters {
            let register = self.take_register();
            self.locals.insert(*parameter, register);
        }
        self.finish_with(body);
        (self.code.add_function(self.ops, parameters.len() as u32, self.registers), self.captured)
    }

    fn take_register(&mut self) -> Register {
        self.free += 1;
        self.registers = self.registers.max(self.free);
        self.free - 1
    }

    fn push(&mut self, op: Op, span: Span) -> usize {
        self.ops.push((op, self.is_authors.then_some(span)));
        self.ops.len() - 1
    }

    fn land_here(&mut self, jump: usize) {
        let here = self.ops.len() as u32;
        if let Some(target) = self.ops[jump].0.target() {
            *target = here;
        }
    }

    /// Returns the expression's value from the function.
    fn finish_with(&mut self, expr: &Expr) {
        let free = self.free;
        match &expr.kind {
            Kind::If(parts) if expr.forces.get() == 0 => {
                let otherwise = self.jump_unless(&parts[0]);
                self.finish_with(&parts[1]);
                self.land_here(otherwise);
                self.finish_with(&parts[2]);
            }
            Kind::Body(all) if expr.forces.get() == 0 => {
                let last = self.all_but_last(all);
                self.finish_with(last);
            }
            Kind::Call(function, arguments)
                if expr.forces.get() == 0
                    && matches!(function.kind, Kind::Name(name) if self.own == Some((name, arguments.len()))) =>
            {
                let at = self.take_register();
                arguments.iter().for_each(|argument| _ = self.on_top(argument));
                self.push(Op::Again { at, count: arguments.len() as u32, target: 0 }, expr.span);
            }
            _ => {
                let from = self.anywhere(expr);
                self.push(Op::Return { from }, expr.span);
            }
        }
        self.free = free;
    }

    /// Leaves what they define in registers.
    fn all_but_last<'e>(&mut self, body: &'e [Expr]) -> &'e Expr {
        for expr in &body[..body.len() - 1] {
            match &expr.kind {
                Kind::Define(binding, value) => {
                    let register = self.on_top(value);
                    self.locals.insert(*binding, register);
                }
                _ => self.free = self.on_top(expr),
            }
        }
        &body[body.len() - 1]
    }

    /// The register that holds the value: a variable's own, or else the next free one.
    fn anywhere(&mut self, expr: &Expr) -> Register {
        let local = if let Kind::Name(binding) = expr.kind { self.locals.get(&binding) } else { None };
        local.copied().filter(|_| expr.forces.get() == 0).unwrap_or_else(|| self.on_top(expr))
    }

    /// Puts the value in the next free register, and takes that.
    fn on_top(&mut self, expr: &Expr) -> Register {
        let (to, span) = (self.free, expr.span);
        match &expr.kind {
            Kind::Constant(value) => self.constant(*value, span),
            Kind::Name(binding) => self.name(*binding, span),
            Kind::List(items) => {
                let mark = self.take_register();
                self.push(Op::Open { mark }, span);
                for item in items {
                    let from = self.anywhere(item);
                    self.push(Op::Push { from }, span);
                    self.free = mark + 1;
                }
                self.push(Op::Collect { mark }, span);
            }
            Kind::Call(function, arguments) => self.call(function, arguments, span),
            Kind::Function { own, parameters, body } => self.closure(*own, parameters, body, span),
            Kind::Board(body) => self.closure(None, &[], body, span),
            Kind::If(parts) => {
                let otherwise = self.jump_unless(&parts[0]);
                self.free = self.on_top(&parts[1]);
                let onward = self.push(Op::Jump { target: 0 }, span);
                self.land_here(otherwise);
                self.on_top(&parts[2]);
                self.land_here(onward);
            }
            Kind::Body(all) => {
                let last = self.all_but_last(all);
                let from = self.anywhere(last);
                if from != to {
                    self.push(Op::Move { to, from }, span);
                }
            }
            Kind::Define(_, value) => {
                self.free = self.on_top(value);
                self.constant(Value::Void, span);
            }
            Kind::Mistake => self.constant(Value::Void, span),
        }
        self.free = to;
        for _ in 0..expr.forces.get() {
            self.push(Op::Call { at: to, count: 0 }, span);
        }
        self.take_register()
    }

    fn constant(&mut self, value: Value, span: Span) {
        self.code.constants.push(value);
        self.push(Op::Constant { to: self.free, index: self.code.constants.len() as u32 - 1 }, span);
    }

    fn name(&mut self, binding: Binding, span: Span) {
        let to = self.free;
        let op = match (self.locals.get(&binding), self.places.get(&binding)) {
            (Some(from), _) => Op::Move { to, from: *from },
            (_, Some(Place::Global(index))) => Op::Global { to, index: *index },
            (_, Some(Place::BuiltIn(BuiltIn::Native(native), 0, _))) => {
                Op::Native { at: to, native: *native, count: 0 }
            }
            (_, Some(Place::BuiltIn(.., function))) => {
                return self.constant(Value::Function(*function, Cells::default()), span);
            }
            (None, None) => {
                let index = self.captured.iter().position(|own| *own == binding).unwrap_or(self.captured.len());
                self.captured.extend((index == self.captured.len()).then_some(binding));
                Op::Captured { to, index: index as u32 }
            }
        };
        self.push(op, span);
    }

    fn closure(&mut self, own: Option<Binding>, parameters: &[Binding], body: &Expr, span: Span) {
        let (function, captured) =
            Emitter::new(self.code, self.places, self.is_authors).function(own, parameters, body);
        let (to, is_board) = (self.free, parameters.is_empty());
        if captured.is_empty() {
            return self
                .constant(if is_board { Value::Board } else { Value::Function }(function, Cells::default()), span);
        }
        for binding in &captured {
            self.name(*binding, span);
            self.take_register();
        }
        self.push(Op::Close { to, function, count: captured.len() as u32, is_board }, span);
    }

    /// The built-in, if this calls one with just the arguments that it runs on.
    fn built_in(&self, function: &Expr, arguments: &[Expr]) -> Option<BuiltIn> {
        let Kind::Name(binding) = function.kind else { return None };
        let Place::BuiltIn(built_in, arity, _) = self.places.get(&binding)? else { return None };
        (*arity as usize == arguments.len()).then_some(*built_in)
    }

    fn call(&mut self, function: &Expr, arguments: &[Expr], span: Span) {
        let (to, count, last) = (self.free, arguments.len() as u32, &arguments[arguments.len() - 1]);
        let op = match (self.built_in(function, arguments), small(last)) {
            (Some(BuiltIn::Primitive(Primitive::Add)), Some(right)) => {
                Op::AddInt { to, left: self.anywhere(&arguments[0]), right }
            }
            (Some(BuiltIn::Primitive(Primitive::Subtract)), Some(right)) => {
                Op::AddInt { to, left: self.anywhere(&arguments[0]), right: -right }
            }
            (Some(BuiltIn::Primitive(primitive)), _) => {
                let left = self.anywhere(&arguments[0]);
                operation(primitive, to, left, if count > 1 { self.anywhere(last) } else { left })
            }
            (Some(BuiltIn::Native(native)), _) => {
                arguments.iter().for_each(|argument| _ = self.on_top(argument));
                Op::Native { at: to, native, count }
            }
            (Some(BuiltIn::Loop) | None, _) => {
                [function].into_iter().chain(arguments).for_each(|each| _ = self.on_top(each));
                Op::Call { at: to, count }
            }
        };
        self.push(op, span);
    }

    /// Gives the jump, for the caller to say where it lands.
    fn jump_unless(&mut self, check: &Expr) -> usize {
        let (free, target) = (self.free, 0);
        let comparison = match &check.kind {
            Kind::Call(function, arguments) => {
                self.built_in(function, arguments).zip(arguments.get(1).and_then(small)).zip(arguments.first())
            }
            _ => None,
        };
        let op = match comparison {
            Some(((BuiltIn::Primitive(primitive @ (Primitive::Less | Primitive::AtMost)), right), left)) => {
                Op::JumpUnlessBelow {
                    left: self.anywhere(left),
                    right: right + i32::from(primitive == Primitive::AtMost),
                    target,
                }
            }
            Some(((BuiltIn::Primitive(primitive @ (Primitive::Greater | Primitive::AtLeast)), right), left)) => {
                Op::JumpIfBelow {
                    left: self.anywhere(left),
                    right: right + i32::from(primitive == Primitive::Greater),
                    target,
                }
            }
            Some(((BuiltIn::Primitive(Primitive::Equal), right), left)) => {
                Op::JumpUnlessInt { left: self.anywhere(left), right, target }
            }
            _ => Op::JumpUnless { check: self.anywhere(check), target },
        };
        self.free = free;
        self.push(op, check.span)
    }
}
