"""Text that is refused. A ‸ marks where the caret must point."""

import pytest

import tabledice as td
from tabledice.errors import DivisionByZero, InvalidType, InvalidValue

REFUSED = {
    "default": [
        ("‸", "Expected a number"),
        ("2d6+‸", "ends after an operator"),
        ("2d6+‸*2", "found '*'"),
        ("2d‸+1", "number of sides"),
        ("2‸k6", "2d6?"),
        ("2d6‸²", "found '²'"),
        ("d1‸!", "explode for ever"),
        ("1d6‸!!>0", "explode for ever"),
        ("1d6‸rr<7", "Every face would be rerolled"),
        ("7d6‸u", "cannot all differ"),
        ("4d6kh3‸u", "Put it first, as in 4d6ukh3"),
        ("3d6 ‸u", "write 3d6u."),
        ("3d6ro1‸cap2", "A cap goes straight after"),
        ("3d6‸cap2", "A cap goes straight after"),
        ("3d6!‸cap0", "1 or more"),
        ("1d‸0", "at least one side"),
        ("‸(5+(-10))d10", "negative number of dice"),
        ("‸1.5d6", "whole number, not 3/2"),
        ("4d6kh‸1.5", "whole number"),
        ("4d6‸kh(-1)", "negative"),
        ("1d6‸/0", "Division by zero"),
        ("1d6‸/(2-2)", "Division by zero"),
        ("2d6‸r2", "2d6ro2 for once, or 2d6rr2"),
        ("2d6‸r<=2+1", "2d6ro<=2+1 for once, or 2d6rr<=2+1"),
        ("3d6‸>=10", "write (3d6)>=10"),
        ("3d6‸>6", "more than 6"),
        ("3d6‸<1", "less than 1"),
        ("3d6‸<=10", "every die is under 10. To test the total, write (3d6)<=10"),
        ("3d6max4‸cs5", "no die can show 5"),
        ("4d6kh3‸>=15 # stat", "write (4d6kh3)>=15 # stat"),
        ("3d6‸!>=10", "write (3d6!)>=10"),
        ("2d6‸>1d12", "write (2d6)>1d12"),
        ("5+1d20‸>=15", "(5+1d20)>=15 to test the total, or 5+(1d20>=15)"),
        ("2d20kh1‸>=10+5", "(2d20kh1)>=10+5"),
        ("2d20dl1‸>=10+5", "(2d20dl1)>=10+5"),
        ("{3d6}‸>=10+5", "({3d6})>=10+5"),
        ("2d6+2d8‸>=7", "(2d6+2d8)>=7"),
        ("1<2‸<3", "cannot follow"),
        ("1d6 ‸!= 3", "(1d6)!=3"),
        ("1d20‸!=1d20", "not equal"),
        ("1d10‸x10", "1d10*10 to multiply, or 1d10!10"),
        ("2d6‸x>4", "write 2d6!>4"),
        ("2d6 ‸d8", "2d6 + 1d8"),
        ("1d20 ‸d", "looks like a modifier"),
        ("1d20+‸@str", "No value was given for the variable 'str'"),
        ("1d20 ‸5", "stray number"),
        ("4d6‸kj3", "kh or kl"),
        ("4d6‸z", "The modifiers are"),
        ("4d6‸pl1", "write 4d6dl1"),
        ("4d6‸mt", "has no counting of matches"),
        ("3d6 ‸e", "write 3d6!. If it is a comment, write 3d6 # e."),
        ("4d6‸!!>=7", "To count the dice that reach it, write 4d6!!cs>=7."),
        ("3d6‸>=10kh2", "write (3d6kh2)>=10."),
        ("(3d6)‸rr<19", "Every total"),
        ("(3d6)ro‸", "needs a number"),
        ("(3d6)‸kh1", "modifiers go straight after dice"),
        ("3d6cs!=1‸d6", "in brackets"),
        ("1d6‸rr!=7", "for ever"),
        ("1d20+0d0‸>=10", "write (1d20+0d0)>=10"),
        ("1d‸000", "at least one side"),
        ("/gmr [[‸/sr 1d20]]", "disagree"),
        ("1d6min‸", "as in min1"),
        ("1d6ro<‸d4", "dice in brackets"),
        ("1d20+5 ‸t6", "looks like a modifier"),
        ("1d20+5 ‸kh", "looks like a modifier"),
        ("1d20+5‸str", "1d20+5 # str"),
        ("1d20 fire ‸+ 1d6", "lost in a comment"),
        ("1d20 and ‸2d6", "lost in a comment"),
        ("1d20 ‸plus 5", "1d20 # plus 5"),
        ("4d6 ‸keep 3", "'keep 3' would be lost"),
        ("4d6 drop ‸lowest 1", "lost in a comment"),
        ("4d6 stats ‸kh 3", "lost in a comment"),
        ("2d20+5 ‸khmin10", "lost in a comment"),
        ("1d20+5 ‸t 6", "looks like a modifier"),
        ("1d20 ‸(5)", "found '('"),
        ("1d20+5 ‸dis", "Write 2d20kl1+5,"),
        ("1d20+1d4‸>=15", "write (1d20+1d4)>=15"),
        ("2*(1d8+(1)+1d4‸>=9)", "write 2*((1d8+(1)+1d4)>=9)"),
        ("2+3d6‸!>=10", "write (2+3d6!)>=10"),
        ("3d6‸>=10!", "no die can show 10"),
        ("{1d6,1d8}‸>=9", "no member can show 9. To test the total, write ({1d6,1d8})>=9"),
        ("{2d6+1,(3)[a]}‸>13", "no member can show more than 13"),
        ("{4d6+3d8}k4‸>=9", "write ({4d6+3d8}k4)>=9"),
        ("3d(2d4)‸>=9", "no die can show 9"),
        ("5d6[fire]‸>=6", "Write (5d6[fire])>=6 to test the total, or put the label last"),
        ("3d6‸=>4", "spelled == != < <= > and >="),
        ("3d6‸<>4", "spelled == !="),
        ("2d20+5‸k1", "modifiers go straight after dice"),
        ("2d20 ‸khmin 10", "lost in a comment"),
        ("1d20 ‸(adv)", "found '('"),
        ("1d6‸!!p", "!! or !p"),
        ("1d20 ‸adv", "2d20kh1"),
        ("6d10>=8‸min8", "Put it first"),
        ("6d10>=8‸cs10", "counted already"),
        ("6d10‸f1", "after a test for success"),
        ("1d6‸//2", "floor"),
        ("7‸%3", "valid in another dialect: roll20, foundry, avrae"),
        ("1+‸(1d6", "never closed"),
        ("(1d6‸]", "an operator or )"),
        ("1d6‸)", "found ')'"),
        ("1d6‸[fire", "no closing ]"),
        ("[[1d6]]+[[1d6+‸]]", "Expected a number"),
        ("(1d6‸,1d8)kh1", "{1d8,1d6}"),
        ("‸{4d6+2}kh3", "only dice added together"),
        ("‸{4d6-1d4}kh3", "only dice added together"),
        ("{1d6,1d8}‸!", "not on a group"),
        ("{1d6,1d8}cs‸", "needs a number"),
        ("‸flor(1d6)", "Did you mean 'floor'?"),
        ("‸floor(1,2)", "takes one number"),
        ("‸max(2d20)", "2d20kh1"),
        ("1‸dc", "no die 'dc'"),
        ("／ｒ ２ｄ６&nbsp;&gt;= 4 ‸5", "stray number"),
        ("1d6[İ] ‸5", "stray number"),
    ],
    "roll20": [
        ("2d20kh‸", "as in kh1"),
        ("‸d%", "unconfirmed"),
        ("3d6‸>=4", ">4 means 4 or more"),
        ("1d6‸!=3", "write !3"),
        ("1d6‸rr3", "write 1d6r3"),
        ("2d6‸x10", "To multiply, write 2d6*10"),
        ("1d20+‸?{Cover|Half,2|Full,5}", "give a value for 'Cover'"),
        ("4d6kh3‸kh2", "unconfirmed"),
        ("4d6r1‸ro2", "unconfirmed"),
        ("4d6‸kh0", "0 as 1"),
        ("‸-1d4", "0-1d4"),
        ("‸round(-2.5)", "unconfirmed"),
        ("3d6>5‸+1", "(3d6>5)+1"),
        ("1d20+1d4‸>10", "{1d20+1d4,0}>10"),
        ("(3d6)‸>10", "{3d6,0}>10"),
        ("1d2r1‸r2", "rerolled for ever"),
        ("1d2r1‸!", "explode for ever"),
        ("4dF!‸", "name the face"),
        ("4d6‸mt1", "two dice or more"),
        ("2‸^3", "Write **"),
        ("2‸**0.5", "whole exponent"),
        ("0‸**-1", "Division by zero"),
        ("1d20+‸@str", "no variable spelled like this"),
        ("1d20 and ‸1d6", "lost in a comment"),
    ],
    "foundry": [
        ("2d6‸ro<2", "write 2d6r<=2"),
        ("1d6‸!>5", "write 1d6x>=5"),
        ("1d6‸!!", "no compounding"),
        ("3d6‸>4", "3d6cs>4"),
        ("2d20‸khmin10", "2d20kh1min10"),
        ("4d6‸xkh3", "4d6x6kh3"),
        ("{4d6}‸kh3", "unconfirmed"),
        ("{1d6,1d6}‸even", "not on a group"),
        ("3d6 ‸e", "write 3d6x."),
        ("3d6cs‸!=1", "not with '!='"),
        ("3d6‸c1", "calls a coin"),
        ("3dc‸c2", "calls a coin"),
        ("2‸**3", "pow(2,3)"),
        ("‸sin(1)", "no function 'sin'"),
        ("‸sqrt(-1)", "no square root"),
        ("4d6‸x0>4", "cap of 0"),
        ("4d6cs>4‸cf1", "replace the count"),
        ("4d6cs>4‸x", "Put it first"),
        ("4d6‸df", "which dice fail"),
        ("4d6ms1‸ms2", "replace the margin"),
        ("4d6min2x6‸kh3", "Clamp last"),
        ("4d6kh3‸r1<3", "only as the first"),
    ],
    "avrae": [
        ("2d20kh‸", "as in kh1"),
        ("4d6‸d1", "write 4d6pl1"),
        ("2d6‸r<3", "2d6ro<3 for once, or 2d6rr<3"),
        ("2d6‸r", "2d6ro1 for once, or 2d6rr1"),
        ("4d6 ‸khkl1", "lost in a comment"),
        ("1d6‸!", "write 1d6e6"),
        ("1d6‸!>5", "write 1d6e>4"),
        ("1d6‸x2>4", "no way to say that"),
        ("4d6k‸>=3", ">4 means 5 or more"),
        ("3d6‸=10", "=="),
        ("4‸df", "no Fate dice"),
        ("‸(1d4)d6", "cannot be worked out"),
        ("‸{1,2}", "(1d8,1d6)"),
        ("‸floor(1)", "It has none"),
        ("‸@str", "no variables"),
        ("2d6‸rrl1", "for ever"),
        ("d%rr<50‸rr>40", "for ever"),
        ("2d6e6‸eh1", "not supported"),
        ("3d6 ‸e", "write 3d6e6."),
        ("1d20k>9 ‸adv", "does not keep yet"),
        ("2d6 ‸adv", "starts with 1d20"),
        ("1d20 adv ‸dis", "only once"),
        ("!rr ‸0 1d6", "from 1 to 100"),
    ],
}


@pytest.mark.parametrize(
    ("dialect", "marked", "says"),
    [(dialect, *row) for dialect, rows in REFUSED.items() for row in rows],
)
def test_the_error_says_what_is_wrong_and_where(dialect, marked, says):
    text = marked.replace("‸", "")
    with pytest.raises(td.NotationError) as caught:
        td.parse(text, dialect=dialect)
    assert says in str(caught.value)
    assert (caught.value.text, caught.value.position) == (text, marked.index("‸"))


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("4d6kj3", ["  4d6kj3", "     ^"]),
        ("４ｄ６ｋｊ３", ["  ４ｄ６ｋｊ３", "        ^"]),
        ("1d6[e\u0301] 5", ["  1d6[e\u0301] 5", "         ^"]),
        ("1d6\t\x1b[2J", ["  1d6\\t\\x1b[2J", "       ^"]),
        ("1+" * 99 + "?" + "+1" * 99, [f"  ...{'1+' * 18}?{'+1' * 17}+...", " " * 41 + "^"]),
    ],
)
def test_the_caret_stands_under_the_text_as_typed(text, picture):
    with pytest.raises(td.NotationError) as caught:
        td.parse(text)
    assert str(caught.value).split("\n")[1:] == picture


@pytest.mark.parametrize(
    ("dialect", "text", "faces", "error"),
    [
        ("default", "1d6/(1d2-1)", [3, 1], DivisionByZero),
        ("default", "(1d4-2)d6", [1], InvalidValue),
        ("default", "(1d4/2)d6", [1], InvalidValue),
        ("default", "1d(1d4-1)", [1], InvalidValue),
        ("default", "1d6cs>(1d2/2)", [1], InvalidValue),
        ("default", "1d(1d2)!", [1], InvalidValue),
        ("default", "1d(1d2)rr1", [1], InvalidValue),
        ("roll20", "round((1d2-2)/2)", [1], InvalidValue),
    ],
)
def test_faults_that_depend_on_the_dice(dialect, text, faces, error):
    mechanic = td.parse(text, dialect=dialect)
    with pytest.raises(error):
        mechanic.roll(faces=faces)
    with pytest.raises(error):
        mechanic.odds()


def test_wrong_arguments():
    td.parse("1d6")
    with pytest.raises(InvalidType, match="is text"):
        td.parse(["1d6"])
    with pytest.raises(InvalidType, match="A dialect"):
        td.parse("1d6", dialect=None)
    with pytest.raises(InvalidType, match="mapping"):
        td.parse("1d6", variables=[("str", 3)])
    with pytest.raises(InvalidValue, match="Did you mean 'roll20'"):
        td.parse("1d6", dialect="Roll20")
