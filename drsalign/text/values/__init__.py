"""The amounts, units and dates that a text writes, each found whole and by rule."""

from drsalign.text.values.calendar import DayOrder
from drsalign.text.values.finding import find_values
from drsalign.text.values.value import Amount, Code, Date, Unit, Value

__all__ = ["Amount", "Code", "Date", "DayOrder", "Unit", "Value", "find_values"]
