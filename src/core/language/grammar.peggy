// A bonus, or a weighted line of a playbook. `options` gives the words that were meant, or refuses them.
{{
const SPELLINGS = { '=': '==', '<>': '!=', '≠': '!=', '≤': '<=', '≥': '>=', '×': '*', '÷': '/', '&&': 'and', '||': 'or' };
const chain = (head, tail) => tail.reduce((left, [op, right]) => ({ op: SPELLINGS[op] ?? op.toLowerCase(), left, right }), head);
}}
{
let depth = 0;
}

Bonus = _ name:Name Equals points:Size On event:Event tail:Tail { return { name, points, event, ...tail }; }
Weighted
  = _ name:Name Equals sign:Sign? size:Size each:(For Each End)? tail:Tail
    { return { name, weight: sign === '+' || !sign ? size : 0 - size, eachEnd: !!each, ...tail }; }
Tail = condition:(If @Or)? amount:(Times @Or)? { return { condition: condition ?? 1, amount: amount ?? 1 }; }

Or = head:And tail:(OrSign And)* { return chain(head, tail); }
And = head:Not tail:(AndSign Not)* { return chain(head, tail); }
Not = NotSign not:Not { return { not }; } / Comparison
Comparison = head:Sum tail:(CompareSign Sum)|..1| { return chain(head, tail); }
Sum = head:Product tail:(SumSign Product)* { return chain(head, tail); }
Product = head:Signed tail:(ProductSign Signed)* { return chain(head, tail); }
Signed = Minus right:Atom { return { op: '-', left: 0, right }; } / Atom
Atom = Number / Fact / Open inner:Or Close { depth--; return inner; }

Open "a value" = '(' _ { options.nest(++depth, offset()); }
Close '")"' = ')' _
Minus "a value" = '-' _
NotSign "a value" = 'not'i Break / '!' _
Name "a name" = @$(Letter / '-')+ _
Equals '"="' = [=:] _
Sign "a whole number" = @[+-] _
Size = digits:Digits { return options.number(digits, offset(), true); }
Number = digits:Digits { return options.number(digits, offset(), false); }
Digits "a whole number" = @$([0-9]+ (',' [0-9]|3|)*) !'.' Break
Event "an event" = word:Word _ { return options.event(word, offset()); }
// A hyphen is a minus, unless it spells a fact: own-score.
Fact "a value"
  = word:(Spelt / !(If / Times / OrSign / AndSign / NotSign / [0-9]) @Word) _ { return options.fact(word, offset()); }
Spelt
  = @words:$Word|3, [ -]| &{ return options.isFact(words); }
  / @words:$Word|2, [ -]| &{ return options.isFact(words); }

On '"on"' = 'on'i Break
For '"for"' = 'for'i Break
Each '"each"' = 'each'i Break
End '"end"' = 'end'i Break
If '"if"' = 'if'i Break
Times '"times"' = 'times'i Break
OrSign "an operator" = @'or'i Break / @'||' _
AndSign "an operator" = @'and'i Break / @'&&' _
CompareSign "an operator" = @$('<>' / '!=' / [<>=] '='? / [≠≤≥]) _
SumSign "an operator" = @[+-] _
ProductSign "an operator" = @[*/%×÷] _

Word = $Letter+
Break = !Letter _
Letter = [\p{L}0-9_]
_ "spaces" = [ \t\r\n]*
