//! Works out the value of a compiled expression.

use talefold_compiler::function::Function;
use talefold_core::decimal::{as_shown, comparable, remainder, sum};
use talefold_core::flow::LONGEST_TEXT;
use talefold_core::{Chance, Fault, Span, Turn, Value, shortened};
use talefold_messages::message;

use crate::code::{Code, Expr, Node, Shortcut};
use crate::functions::BuiltIn;
use crate::lexer::Operator;
use crate::list::hold_the_same;

/// What a part counts for `visits`, `once` and varying text.
pub trait Counters {
    fn visits(&self, place: u32) -> u32;
    fn is_taken(&self, option: u32) -> bool;
    /// How far this varying text has got. See [`Variations`](crate::Variations).
    fn progress(&self, variation: u32) -> u64;

    /// See [`Places::fact`](crate::Places::fact).
    fn fact(&self, _: u32) -> bool {
        false
    }
}

/// For a kind of game that has none of them.
pub struct NoCounters;

impl Counters for NoCounters {
    fn visits(&self, _: u32) -> u32 {
        0
    }

    fn is_taken(&self, _: u32) -> bool {
        false
    }

    fn progress(&self, _: u32) -> u64 {
        0
    }
}

/// All that an expression can read or use up.
pub struct Env<'a> {
    pub vars: &'a [Value],
    pub chance: &'a mut dyn Chance,
    pub counters: &'a dyn Counters,
    pub fuel: &'a mut i64,
    /// Those of the defined function whose body is being worked out.
    arguments: &'a [Value],
}

impl<'a> Env<'a> {
    #[inline]
    pub fn of(turn: &'a mut Turn, counters: &'a dyn Counters) -> Self {
        Env::new(turn.vars, turn.chance, counters, &mut turn.fuel)
    }

    #[inline]
    pub fn new(vars: &'a [Value], chance: &'a mut dyn Chance, counters: &'a dyn Counters, fuel: &'a mut i64) -> Self {
        Env { vars, chance, counters, fuel, arguments: &[] }
    }
}

/// Tells any observer that the next random pick is for what is written here.
pub(crate) fn draw_at(chance: &mut dyn Chance, span: Span) {
    if let Some(observer) = chance.observer() {
        observer.draw_at(span);
    }
}

/// `None` if the operator is no comparison.
#[inline]
fn compare(operator: Operator, left: f64, right: f64) -> Option<bool> {
    let (one, other) = comparable(left, right);
    Some(match operator {
        Operator::Equal => one == other,
        Operator::NotEqual => one != other,
        Operator::Less => one < other,
        Operator::AtMost => one <= other,
        Operator::Greater => one > other,
        Operator::AtLeast => one >= other,
        _ => return None,
    })
}

impl Shortcut {
    /// Its operator and its two numbers, if it has them. Play is quicker if those are never made a [`Value`].
    #[inline]
    pub(crate) fn on_numbers(self, vars: &[Value]) -> Option<(Operator, f64, f64)> {
        let Shortcut::VariableWith(variable, operator, right) = self else { return None };
        if let Value::Number(left) = vars[usize::from(variable)] { Some((operator, left, right.into())) } else { None }
    }
}

impl Code {
    #[inline]
    pub fn holds(&self, expr: Expr, env: &mut Env) -> Result<bool, Fault> {
        if let Some((operator, left, right)) = expr.shortcut.on_numbers(env.vars)
            && let Some(holds) = compare(operator, left, right)
        {
            *env.fuel -= 1;
            return Ok(holds);
        }
        self.value_holds(expr, env)
    }

    #[inline(never)]
    fn value_holds(&self, expr: Expr, env: &mut Env) -> Result<bool, Fault> {
        Ok(self.value(expr, env)?.holds())
    }

    #[inline]
    pub fn value(&self, expr: Expr, env: &mut Env) -> Result<Value, Fault> {
        *env.fuel -= 1;
        match expr.shortcut {
            Shortcut::Variable(variable) => Ok(env.vars[usize::from(variable)].clone()),
            Shortcut::VariableWith(variable, operator, right) => match env.vars[usize::from(variable)] {
                Value::Number(left) => self.arithmetic(expr, operator, left, right.into()),
                _ => Err(self.wrong_type(expr)),
            },
            Shortcut::None => self.node_value(expr, env),
        }
    }

    fn node_value(&self, expr: Expr, env: &mut Env) -> Result<Value, Fault> {
        Ok(match &self.nodes[expr.node as usize] {
            Node::Constant(value) => value.clone(),
            Node::Variable(variable) => env.vars[variable.index()].clone(),
            Node::Visits(place) => f64::from(env.counters.visits(*place)).into(),
            Node::Once(option) => (!env.counters.is_taken(*option)).into(),
            Node::Fact(fact) => env.counters.fact(*fact).into(),
            Node::Not(operand) => (!self.holds(*operand, env)?).into(),
            Node::Negate(operand) => (-self.number(*operand, env)?).into(),
            Node::If(operands) => {
                let [check, then, otherwise] = **operands;
                self.value(if self.holds(check, env)? { then } else { otherwise }, env)?
            }
            Node::Binary(Operator::And, left, right) => (self.holds(*left, env)? && self.holds(*right, env)?).into(),
            Node::Binary(Operator::Or, left, right) => (self.holds(*left, env)? || self.holds(*right, env)?).into(),
            Node::Binary(operator, left, right) => match (self.value(*left, env)?, self.value(*right, env)?) {
                (Value::Number(left), Value::Number(right)) => self.arithmetic(expr, *operator, left, right)?,
                (left, right) => self.join_or_compare(expr, *operator, left, right, env)?,
            },
            Node::Call(function, arguments) => self.call(expr, *function, arguments, env)?,
            Node::External(call) => self.call_external(expr, &call.0, &call.1, env)?,
            Node::List(op, operands) => self.list_value(expr, *op, operands, env)?,
            Node::Caps(text) => self.capitalised(expr, *text, env)?,
            Node::Bind(operands) => self.bind(operands, env)?,
            Node::Argument(index) => env.arguments[*index as usize].clone(),
        })
    }

    fn bind(&self, operands: &[Expr], env: &mut Env) -> Result<Value, Fault> {
        let (body, arguments) = operands.split_last().expect("the body is always there");
        let arguments = &arguments.iter().map(|argument| self.value(*argument, env)).collect::<Result<Vec<_>, _>>()?;
        self.value(*body, &mut Env { arguments, ..Env::new(env.vars, env.chance, env.counters, env.fuel) })
    }

    fn capitalised(&self, expr: Expr, text: Expr, env: &mut Env) -> Result<Value, Fault> {
        let value = self.value(text, env)?;
        let length: usize = value.texts().iter().map(|text| text.len()).sum();
        if length > LONGEST_TEXT {
            return Err(self.text_too_long(expr));
        }
        *env.fuel -= (length / 16) as i64;
        let mut text = if let Value::List(texts) = &value { self.language.join(texts) } else { value.to_string() };
        let first = text.char_indices().find(|(_, ch)| ch.is_alphanumeric());
        // Georgian has capitals, but never starts a word with one.
        if let Some((at, first)) = first.filter(|(_, ch)| !matches!(ch, '\u{10D0}'..='\u{10FF}')) {
            let is_dotted = first == 'i' && (self.language.is("tr") || self.language.is("az"));
            let capital = if is_dotted { "İ".to_owned() } else { first.to_uppercase().collect() };
            text.replace_range(at..at + first.len_utf8(), &capital);
        }
        Ok(Value::Text(text.into()))
    }

    #[cold]
    fn text_too_long(&self, expr: Expr) -> Fault {
        let message = message!(expression_text_too_long, bytes = LONGEST_TEXT);
        Fault::new(self.span(expr), message, message!(expression_text_too_long_hint))
    }

    pub fn number(&self, expr: Expr, env: &mut Env) -> Result<f64, Fault> {
        match self.value(expr, env)? {
            Value::Number(number) => Ok(number),
            _ => Err(self.wrong_type(expr)),
        }
    }

    /// Types are checked at load and when a host or a save sets a variable, so this is a last defence.
    #[cold]
    fn wrong_type(&self, expr: Expr) -> Fault {
        Fault::new(self.span(expr), message!(expression_wrong_type), message!(expression_wrong_type_hint))
    }

    #[cold]
    fn divides_by_zero(&self, expr: Expr) -> Fault {
        Fault::new(self.span(expr), message!(expression_divides_by_zero), message!(expression_divides_by_zero_hint))
    }

    #[cold]
    fn too_large(&self, expr: Expr) -> Fault {
        Fault::new(self.span(expr), message!(expression_number_too_large), message!(expression_number_too_large_hint))
    }

    #[inline]
    fn arithmetic(&self, expr: Expr, operator: Operator, left: f64, right: f64) -> Result<Value, Fault> {
        match compare(operator, left, right) {
            Some(holds) => Ok(holds.into()),
            None => self.calculate(expr, operator, left, right).map(Value::from),
        }
    }

    #[inline]
    pub(crate) fn calculate(&self, expr: Expr, operator: Operator, left: f64, right: f64) -> Result<f64, Fault> {
        let number = match operator {
            Operator::Divide | Operator::Remainder if right == 0.0 => {
                return Err(self.divides_by_zero(expr));
            }
            Operator::Add => sum(left, right),
            Operator::Subtract => sum(left, -right),
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            Operator::Remainder => remainder(left, right),
            _ => return Err(self.wrong_type(expr)),
        };
        if !number.is_finite() {
            return Err(self.too_large(expr));
        }
        Ok(number)
    }

    fn join_or_compare(
        &self,
        expr: Expr,
        operator: Operator,
        left: Value,
        right: Value,
        env: &mut Env,
    ) -> Result<Value, Fault> {
        if let (Value::Text(left), Value::Text(right)) = (&left, &right) {
            let length = left.len() + right.len();
            *env.fuel -= (length / 16) as i64;
            if operator == Operator::Add && length > LONGEST_TEXT {
                return Err(self.text_too_long(expr));
            } else if operator == Operator::Add {
                return Ok(Value::Text([&**left, &**right].concat().into()));
            }
        }
        let is_equal = match (&left, &right) {
            (Value::List(left), Value::List(right)) => hold_the_same(left, right, env.fuel),
            _ => left == right,
        };
        match operator {
            Operator::Equal => Ok(is_equal.into()),
            Operator::NotEqual => Ok((!is_equal).into()),
            _ => Err(self.wrong_type(expr)),
        }
    }

    fn call_external(
        &self,
        expr: Expr,
        function: &Function,
        arguments: &[Expr],
        env: &mut Env,
    ) -> Result<Value, Fault> {
        let arguments = arguments.iter().map(|argument| self.value(*argument, env)).collect::<Result<Vec<_>, _>>()?;
        *env.fuel -= Turn::EVENT_COST;
        let name = || shortened(&function.name);
        let message = match (function.body)(&arguments, env.fuel, self.span(expr))? {
            Value::Number(number) if !number.is_finite() => message!(expression_result_not_finite, name = name()),
            Value::Text(text) if text.len() > LONGEST_TEXT => message!(expression_result_too_long, name = name()),
            value if value.type_of() != function.gives => message!(expression_result_wrong_type, name = name()),
            value => return Ok(value),
        };
        Err(Fault::new(self.span(expr), message, message!(expression_result_hint)))
    }

    fn call(&self, expr: Expr, function: BuiltIn, arguments: &[Expr], env: &mut Env) -> Result<Value, Fault> {
        let mut number = self.number(arguments[0], env)?;
        for (position, argument) in arguments.iter().enumerate().skip(1) {
            number = function.fold(number, position, self.number(*argument, env)?);
        }
        if matches!(function, BuiltIn::Roll | BuiltIn::Chance) {
            draw_at(env.chance, self.span(expr));
        }
        function.finish(number, env.chance).ok_or_else(|| {
            let message = message!(expression_bad_die, sides = as_shown(number));
            Fault::new(self.span(expr), message, message!(expression_bad_die_hint, most = u32::MAX))
        })
    }
}
