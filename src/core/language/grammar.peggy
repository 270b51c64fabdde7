// One bonus. `options.known` gives the word that was meant, or refuses it.
{{
const SPELLINGS = { '=': '==', '<>': '!=', '&&': 'and', '||': 'or' };
const chain = (head, tail) => tail.reduce((left, [op, right]) => ({ op: SPELLINGS[op] ?? op.toLowerCase(), left, right }), head);
}}
{
let depth = 0;
}

Bonus
  = _ name:Name Equals points:Number On event:Event condition:(If @Or)? amount:(Times @Or)?
    { return { name, points, event, condition: condition ?? 1, amount: amount ?? 1 }; }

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
Number "a whole number" = digits:$([0-9]+ (',' [0-9]|3|)*) !'.' Break { return options.number(digits, offset()); }
Event "an event" = word:Word _ { return options.known('event', word, offset()); }
// A hyphen is a minus, unless it spells a fact: own-score.
Fact "a value"
  = word:(pair:$(Word [ -] Word) &{ return options.isFact(pair); } { return pair; } / !(If / Times / OrSign / AndSign / NotSign / [0-9]) @Word) _
    { return options.known('fact', word, offset()); }

On '"on"' = 'on'i Break
If '"if"' = 'if'i Break
Times '"times"' = 'times'i Break
OrSign "an operator" = @'or'i Break / @'||' _
AndSign "an operator" = @'and'i Break / @'&&' _
CompareSign "an operator" = @$('<>' / '!=' / [<>=] '='?) _
SumSign "an operator" = @[+-] _
ProductSign "an operator" = @[*/%] _

Word = $Letter+
Break = !Letter _
Letter = [\p{L}0-9_]
_ "spaces" = [ \t\r\n\u00a0]*
