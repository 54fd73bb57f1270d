//! The value of an integer constant expression.

const DEEPEST: usize = 100;

/// `value_of` gives the value of a name.
pub fn evaluate(tokens: &[&str], value_of: &dyn Fn(usize) -> Option<i64>) -> Option<i64> {
    let mut reader = Reader { tokens, at: 0, value_of };
    reader.binary(0, DEEPEST).filter(|_| reader.at == tokens.len())
}

pub fn integer(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['u', 'U', 'l', 'L', 'z', 'Z']).replace('\'', "");
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, &digits[..]),
        _ => (10, &digits[..]),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}

struct Reader<'a> {
    tokens: &'a [&'a str],
    at: usize,
    value_of: &'a dyn Fn(usize) -> Option<i64>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.at += 1;
        self.tokens.get(self.at - 1).copied()
    }

    fn operand(&mut self, depth: usize) -> Option<i64> {
        let depth = depth.checked_sub(1)?;
        match self.next()? {
            "(" => self.binary(0, depth).filter(|_| self.next() == Some(")")),
            "+" => self.operand(depth),
            "-" => self.operand(depth)?.checked_neg(),
            "~" => Some(!self.operand(depth)?),
            "!" => Some((self.operand(depth)? == 0).into()),
            "true" => Some(1),
            "false" => Some(0),
            token => integer(token).or_else(|| (self.value_of)(self.at - 1)),
        }
    }

    /// Reads operators that bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: usize, depth: usize) -> Option<i64> {
        const LEVELS: &[&[&str]] = &[
            &["?"],
            &["||"],
            &["&&"],
            &["|"],
            &["^"],
            &["&"],
            &["==", "!="],
            &["<", ">", "<=", ">="],
            &["<<", ">>"],
            &["+", "-"],
            &["*", "/", "%"],
        ];
        let depth = depth.checked_sub(1)?;
        let mut left = self.operand(depth)?;
        loop {
            let (operator, length) = match self.tokens[self.at..] {
                [">", ">", ..] => (">>", 2),
                [operator, ..] => (operator, 1),
                [] => return Some(left),
            };
            let Some(level) =
                LEVELS.iter().position(|level| level.contains(&operator)).filter(|&level| level >= loosest)
            else {
                return Some(left);
            };
            self.at += length;
            let right = self.binary(if operator == "?" { 0 } else { level + 1 }, depth)?;
            left = match operator {
                "?" => {
                    self.next().filter(|&colon| colon == ":")?;
                    let otherwise = self.binary(0, depth)?;
                    if left == 0 { otherwise } else { right }
                }
                _ => apply(operator, left, right)?,
            };
        }
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        "||" => (left != 0 || right != 0).into(),
        "&&" => (left != 0 && right != 0).into(),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.checked_shl(right.try_into().ok()?)?,
        ">>" => left.checked_shr(right.try_into().ok()?)?,
        "+" => left.checked_add(right)?,
        "-" => left.checked_sub(right)?,
        "*" => left.checked_mul(right)?,
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_precedence_of_c() {
        let value = |text: &str| evaluate(&text.split(' ').collect::<Vec<_>>(), &|_| Some(4));
        assert_eq!(value("1 + 2 * n << 1"), Some(18));
        assert_eq!(value("! 0 && n > > 2 == 1 ? 0x10u : 010"), Some(16));
        assert_eq!(value("1 / 0"), None);
        assert_eq!(value("( 1"), None);
    }
}
