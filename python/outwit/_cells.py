"""Python values as the text of a sheet's cells."""

import datetime
import math
import numbers
import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

# With this many significant digits, the engine takes a decimal number for a rounded float.
_COMPUTED_DIGITS = 15
# How far arithmetic may have moved a float, in units of its last place.
_ROUNDING_ERROR = 4
# In a sheet this could also be a number of thousands.
_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
# Words that the text of a price keeps together. A lone letter could be a part of the number, as in `3 k`.
_PLAIN_NAME = re.compile(
    r"(?!.* (and|or|et|ou|und|oder|per|par|pro) )(?![a-z]$)[^\W\d]+([ '-][^\W\d]+)*", re.IGNORECASE
)
# A key of such words alone makes a dict a record, such as `{"itemId": 102, "count": 1}`, and not goods with amounts.
_FIELD_WORDS = re.compile(
    "item|id|name|type|count|amount|qty|quantity|num|number|stack|size|min|max|low|high|chance|probability|price|buy|sell"
)


def is_collection(cell: object) -> bool:
    return not isinstance(cell, str | bytes) and isinstance(cell, Iterable)


def goods(cell: Any, heading: str) -> list[tuple[Any, Any]]:
    """Each good of a dict or a list, with its amount."""
    if isinstance(cell, Mapping):
        for good, amount in cell.items():
            if _is_field(str(good)):
                raise ValueError(
                    f'the column "{heading}" holds a record with the field {good!r}: '
                    "write goods as {good: amount} and give each field a column or, if it is a good, write text"
                )
            if not text(amount, heading).strip():
                raise ValueError(f'the column "{heading}" has no amount for {good!r}: give one, or 0 for none')
        return [(good, amount) for good, amount in cell.items() if text(amount, heading) != "0"]
    if not is_collection(cell) and not text(cell, heading):
        return []
    names = list(cell) if is_collection(cell) else [cell]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f'the column "{heading}" holds {cell!r}: expected a dict from goods to amounts, or names')
    return list(Counter(names).items())


def _is_field(key: str) -> bool:
    words = re.sub("(?<=[a-z])(?=[A-Z])", "_", key).casefold().split("_")
    return words[-1] == "id" or all(map(_FIELD_WORDS.fullmatch, words))


def price(cell: Any, heading: str) -> Any:
    """A dict or a list of goods as the text of a price, `10 Gold + 2 Gem`. Any other cell is left as it is."""
    if not is_collection(cell):
        return cell
    bag = goods(cell, heading)
    if not (cell if isinstance(cell, Mapping) else bag):
        raise ValueError(f'the column "{heading}" holds {cell!r}: give 0 for what is free, or None for no price')
    for good, _ in bag:
        if not _PLAIN_NAME.fullmatch(str(good)):
            raise ValueError(f'the column "{heading}" cannot hold {good!r} as a price: write the trade as a recipe')
    return " + ".join(f"{text(amount, heading)} {good}" for good, amount in bag) or 0


def labels(cell: Any, heading: str) -> str:
    """A list of tags or notes as one text, which is never empty, as a row would then take the tags of the one above."""
    listed = ", ".join(text(label, heading) for label in (cell if is_collection(cell) else [cell]))
    return listed or ","


def text(cell: Any, heading: str) -> str:
    if _is_missing(cell):
        return ""
    if isinstance(cell, str):
        # The writer would not quote a lone carriage return, which ends a row.
        return cell.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(cell, bool) or _kind(cell) == "b":
        return "yes" if cell else "no"
    if isinstance(cell, datetime.timedelta):
        return _exact(Fraction(cell // datetime.timedelta(microseconds=1), 10**6))
    if isinstance(cell, numbers.Integral):
        return str(cell)
    if isinstance(cell, Fraction):
        return _exact(cell)
    if isinstance(cell, Decimal | numbers.Real):
        return "" if math.isnan(cell) else _decimal(cell) if isinstance(cell, Decimal) else _float(cell)
    if is_collection(cell) or isinstance(cell, bytes):
        raise TypeError(f'the column "{heading}" holds {cell!r}: expected text or a number')
    return str(cell)


def _kind(cell: Any) -> str | None:
    """NumPy's letter for the type of one of its values."""
    return getattr(getattr(cell, "dtype", None), "kind", None)


def _is_missing(cell: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if cell is None or (pandas and (cell is pandas.NA or cell is pandas.NaT)):
        return True
    return _kind(cell) in ("m", "M") and str(cell) == "NaT"


def _exact(number: Fraction) -> str:
    decimal = Decimal(number.numerator) / number.denominator
    return _decimal(decimal) if decimal == number else str(number)


def _decimal(number: Decimal) -> str:
    if number.is_finite() and len(number.as_tuple().digits) >= _COMPUTED_DIGITS:
        return str(Fraction(number))
    return _unambiguous(f"{number:f}")


def _float(number: numbers.Real) -> str:
    """As it prints if it could have been typed so, and else the simplest fraction within its rounding error."""
    printed = str(number).removesuffix(".0")
    digits = len(Decimal(printed).as_tuple().digits)
    if digits < _COMPUTED_DIGITS:
        return _unambiguous(printed)
    value = Fraction(printed)
    # A float keeps any 15 digits that are typed.
    if digits <= sys.float_info.dig:
        return _exact(value)
    slack = _ROUNDING_ERROR * Fraction(math.ulp(number))
    if abs(value - round(value)) <= slack:
        return str(round(value))
    return _exact(_simplest(value - slack, value + slack))


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from `low` to `high`."""
    if math.ceil(low) <= high:
        return Fraction(math.ceil(low))
    whole = math.floor(low)
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))


def _unambiguous(number: str) -> str:
    return number + "0" if _AMBIGUOUS.fullmatch(number) else number
