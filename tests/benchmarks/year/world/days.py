"""The days on which the pantry and the agency are open."""

from datetime import timedelta

import holidays
from dateutil.relativedelta import relativedelta

HOLIDAYS = holidays.US(subdiv="OH")


def is_open(day):
    return day.weekday() < 5 and day not in HOLIDAYS


def open_day(day, step=1):
    while not is_open(day):
        day += timedelta(step)
    return day


def month_end(day, months=0):
    return day + relativedelta(months=months, day=31)
