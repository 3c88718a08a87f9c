import datetime
import random
import time
from fractions import Fraction
from itertools import pairwise

import pytest

from drsalign.text.dates import MONTHS
from drsalign.text.values import Amount, Date, Unit, find_values

PARTS = ("YearOfCentury", "MonthOfYear", "DayOfMonth", "ClockTime")


def read(text):
    """Amounts with their bounds, units in brackets, and each word of a date as `year/month/day/clock`."""
    shown = []
    for value in find_values(text):
        if isinstance(value, Amount):
            shown.append(value.bound + value.constant)
        elif isinstance(value, Unit):
            shown.append(f"({value.name})")
        elif isinstance(value, Date):
            shown.append("/".join(value.parts.get(part, "") for part in PARTS))
    return " ".join(shown)


def table(rows):
    return [tuple(side.strip() for side in row.split("=>")) for row in rows.strip().splitlines()]


AMOUNTS = """
Output fell by –0.7 per cent. => -0.7 (percent)
The account showed $-40. => (dollar) -40
The change was +3.5%. => 3.5 (percent)
Ten minus three is seven. => 10 3 7
The margin is plus or minus 3 points. => 3
It was five degrees below zero. => -5 (degree)
He batted .312 last season. => 0.312
The recipe needs 1½ cups. => 1.5
The bolt is 1-1/2 inches long. => 1.5
A third of the voters left. => 1/3
A quarter of a million people marched. => 250000
It lost money for three quarters. => 3
It took an hour and a half. => 1.5 (hour)
In 2015 300 people died. => 2015 300
It cost ₹1,25,000. => (rupee) 125000
The loss was 1.234,56 euros. => 1234.56
The rate is 1.5e-3. => 0.0015
It grossed US$2.8B. => (united states dollar) 2800000000
The ticket cost 40 CHF. => 40 (swiss franc)
It is in the TOP 10. => 10
The wall is 5m high. => 5 (meter)
The app has 5m users. => 5000000
It reached 120 km/h. => 120 (kilometer per hour)
No more than ten may come. => <=10
It has 100+ workers. => >=100
They release 300 balloons. => 300
Someone came. =>
"""
RANGES = """
It costs $2-3 million. => (dollar) 2000000..3000000
It costs between $200 and $300. => (dollar) 200..300
It ranged from -5 to 10 degrees. => -5..10 (degree)
We expect 2 or 3 hundred guests. => 200..300
Between one hundred and two hundred came. => 100..200
It seats 1500-2000 people. => 1500..2000
It costs €1250–1380. => (euro) 1250..1380
It weighs 1250-1380 kg. => 1250..1380 (kilogram)
Rates rose from 2% to 3%. => 2 (percent) 3 (percent)
Revenue fell from 9 to 2 million euros. => 9000000 2000000
Users grew from 800 to 2 million. => 800 2000000
Shares rose $2 to $40. => (dollar) 2 (dollar) 40
He gave $5 to 10 people. => (dollar) 5 10
We left at ten to eleven. => 10 11
"""
DATES = """
It ends at 2023-08-17T14:30:00Z. => 2023/8/17/14:30
She was born on 5-Mar-1999. => 1999/3/5/
It came on 03/04/2019. => 2019///
It came on 05/05/2019. => 2019/5/5/
It came on Tuesday, 05/03/2019. => 2019/3/5/
It opened on 25/12/2019 and closed on 03/04/2020. => 2019/12/25/ 2020/4/3/
It opened on 12/25/2019 and closed on 03/04/2020. => 2019/12/25/ 2020/3/4/
See 25/12/2019, 12/25/2019 and 03/04/2020. => 2019/12/25/ 2019/12/25/ 2020///
It was sent on 9/30/01. => XX01/9/30/
He left in '99. => XX99///
It ran from April to July 2015. => 2015/4// /7// 2015///
It ran from November to February 2015. => /2// 2015///
It runs 3–5 May 2021. => 2021/5/3/ //5/ /5// 2021///
She taught in 1990–95. => 1990/// 1995///
It closed in 2023-08. => 2023/8//
Plato (428–348 BC) taught. => -428/// -348///
It fell in March 15 BC. => -15///
He died in AD 14. => 14///
The 1800s were violent. => 18XX///
It runs 11-2 pm. => ///11:00 ///14:00
In May 12 people died. => 12
"""
NO_VALUES = [
    "Call me at 555-123-4567.", "Ring (713) 853-3242 or +44 20 7946 0958.", "Try 555-1234.", "We use version 3.10.",
    "We use 3.11.2 now.", "It is at 192.168.1.20.", "Arsenal lost 1-2 to Leeds.", "The order is 48213-A.",
    "It is open 24/7.", "We met on 9/11.", "It opened on 31/02/2019.", "It ran in 2005-09.", "She is in her 30s.",
    "The Boeing 737-800 landed.", "COVID-19 spread.", "As shown in [17].", "I have 1,5 litres.", "Agent 007 came.",
    "Several hundred people came.", "It has 3 x 10^8 cells.", "He won the 100m final.", "He is 5'11\" tall.",
    "She turned twenty-first.", "The second half began.", "He ran it in 2:03:59.",
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), [*table(AMOUNTS), *table(RANGES), *table(DATES)])
def test_values_are_read_whole(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("text", NO_VALUES)
def test_what_counts_nothing_or_is_doubtful_has_no_value(text):
    assert read(text) == ""


SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


def in_words(number, joint):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            tail = (joint if rest < 100 else " ") + in_words(rest, joint) if rest else ""
            return f"{in_words(count, joint)} {name}{tail}"
    if number < 20:
        return SMALL[number]
    return TENS[number // 10 - 2] + (f"-{SMALL[number % 10]}" if number % 10 else "")


def spellings(draw):
    """Pairs of a number and a way to write it."""
    whole, cents = draw.randrange(1, 10 ** draw.randint(1, 8)), draw.randrange(100)
    for separator in ("", ",", " ", "\N{NARROW NO-BREAK SPACE}"):
        grouped = f"{whole:,}".replace(",", separator)
        yield whole, grouped
        yield whole + Fraction(cents, 100), f"{grouped}.{cents:02}"
    yield whole, in_words(whole, draw.choice([" ", " and "]))
    yield Fraction(cents + 1, 1000), f".{cents + 1:03}"
    scale, size = draw.choice([(" million", 6), (" billion", 9), ("bn", 9), ("k", 3), (" lakh", 5), (" crore", 7)])
    yield Fraction(cents + 100, 100) * 10**size, f"1.{cents:02}{scale}"
    below, name = draw.choice([(3, "thirds"), (5, "fifths"), (8, "eighths"), (10, "tenths")])
    above = draw.randrange(2, below)
    yield Fraction(above, below), f"{above}/{below}"
    yield Fraction(above, below), f"{SMALL[above]}{draw.choice(' -')}{name}"
    yield cents + 1 + Fraction(above, below), f"{cents + 1} {above}/{below}"
    yield cents + 1 + Fraction(3, 4), f"{cents + 1}¾"


def amounts_in(text):
    found = [value.constant for value in find_values(text) if isinstance(value, Amount)]
    return [[float(Fraction(end)) for end in constant.split("..")] for constant in found]


@pytest.mark.parametrize("seed", range(5))
def test_numbers_written_in_many_ways_are_read_back(seed):
    draw = random.Random(seed)
    for number, written in (pair for _ in range(60) for pair in spellings(draw)):
        signs = ["", "minus ", "negative "] if written[0].isalpha() else ["", "", "-", "−", "minus "]
        sign = draw.choice(signs)
        currency = "" if written[0].isalpha() else draw.choice(["", "", "$", "EUR", "CHF ", "₹"])
        text = f"The firm holds {sign}{currency}{written} {draw.choice(['shares', 'kg', 'of it'])}."
        assert amounts_in(text) == [[pytest.approx(float(-number if sign else number), abs=5e-5, rel=0)]], text


@pytest.mark.parametrize("seed", range(5))
def test_ranges_written_in_many_ways_are_read_back(seed):
    draw = random.Random(seed)
    for _ in range(200):
        low, high = sorted(draw.sample(range(1, 100), 2))
        write = draw.choice([str, lambda number: in_words(number, " ")])
        shapes = ["{} to {}", "between {} and {}", "from {} to {}"] + (["{}-{}", "{}–{}"] if write is str else [])
        scale, size = draw.choice([("", 1), (" million", 10**6)])
        text = f"It takes {draw.choice(shapes).format(write(low), write(high))}{scale} hours."
        assert amounts_in(text) == [[low * size, high * size]], text


@pytest.mark.parametrize("seed", range(5))
def test_dates_written_in_many_ways_are_read_back_or_left_open(seed):
    draw = random.Random(seed)
    for _ in range(100):
        date = datetime.date(1500, 1, 1) + datetime.timedelta(days=draw.randrange(220_000))
        year, month, day, name = date.year, date.month, date.day, MONTHS[date.month - 1].title()
        whole = dict(zip(PARTS, map(str, (year, month, day)), strict=False))
        clear = [
            date.isoformat(), f"{year}/{month:02}/{day:02}", f"{day} {name} {year}", f"{name} {day}, {year}",
            f"{name[:3]}. {day} {year}", f"{day:02}-{name[:3].upper()}-{year}", f"the {day}th of {name}, {year}",
        ]  # fmt: skip
        mark = draw.choice("/.-")
        doubtful = [f"{day:02}{mark}{month:02}{mark}{year}", f"{month}{mark}{day}{mark}{year}"]
        for written in clear + doubtful:
            found = find_values(f"It came on {written}.")
            parts = {part: figures for value in found for part, figures in value.parts.items()}
            is_open = written in doubtful and day <= 12 and day != month
            assert parts == ({PARTS[0]: str(year)} if is_open else whole), written


@pytest.mark.parametrize("seed", range(5))
def test_any_jumble_gives_values_in_order_without_overlaps(seed):
    pieces = (
        "0|1|5|12|31|000|1999|2020|٣|²|½|.|,|-|–|/|:| | | | |$|%|€|+|'|m|k|bn|EUR|km|e|s|th|May|Sept|BC|AD|pm|T|half|"
        "one|ſix|hundred|million|thirds|third|a|of|to|and|or|from|between|minus|about|below zero|\n|İ|\0"
    ).split("|")
    draw = random.Random(seed)
    for _ in range(3000):
        text = "".join(draw.choice(pieces) + draw.choice(["", " "]) for _ in range(draw.randint(1, 9)))
        spans = [value.span for value in find_values(text)]
        assert all(0 <= start < end <= len(text) for start, end in spans), text
        assert all(left.end <= right.start for left, right in pairwise(spans)), text


@pytest.mark.parametrize("piece", ["1", "1 ", "1,", "1-", "one ", "a1", "May 1 to ", "100 "])
def test_a_long_run_takes_no_time(piece):
    start = time.process_time()
    find_values(piece * 5000)
    assert time.process_time() - start < 3
